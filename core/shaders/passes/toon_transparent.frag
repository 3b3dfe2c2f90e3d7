// The toon pipeline's transparent surfaces, premultiplied by alpha.
#version 450
#include "../fog.glsl"
#include "../pass.glsl"
#include "../toon/ramp.glsl"

layout(location = 0) out vec4 radiance;

void main()
{
    Surface surface = whole_surface();
    vec3 color = unlit ? surface.base_color : toon_shade(surface);
    radiance = premultiplied(alpha == ALPHA_ADD ? dimmed_by_fog(color, surface.world_position)
                                                : fogged(color, surface.world_position),
                             surface.alpha);
}
