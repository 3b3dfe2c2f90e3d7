// Tints what is behind a surface by its base colour, as far as its alpha says. It takes no light.
#version 450
#include "../fog.glsl"
#include "../pass.glsl"

layout(location = 0) out vec4 factor;

void main()
{
    Surface surface = pass_surface();
    float strength = surface.alpha * (1.0 - fog_before(surface.world_position).a);
    factor = vec4(mix(vec3(1.0), surface.base_color, strength), 1.0);
}
