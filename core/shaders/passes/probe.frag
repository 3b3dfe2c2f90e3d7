// A surface as a reflection probe sees it. The colour is premultiplied.
#version 450
#include "../pass.glsl"
#include "../probes/capture.glsl"

layout(location = 0) out vec4 radiance;

void main()
{
    Surface surface = pass_surface();
    vec3 color = unlit ? surface.base_color : shade_captured(surface);
    radiance = premultiplied(color, surface.alpha);
}
