// What one point or spot light adds to a stored surface.
#version 450
#include "../light_volume.glsl"
#include "gbuffer.glsl"

layout(location = 0) out vec4 added;

void main()
{
    Surface surface = stored_surface(ivec2(gl_FragCoord.xy));
    Lit lit = light_volume_lit(surface, shading_of(surface));
    added = vec4(finite_radiance(lit.diffuse + lit.specular), 0.0);
}
