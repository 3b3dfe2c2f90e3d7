#version 450
// A surface that lets the scene show through, lit as an opaque one is. The colour is premultiplied.

#include "../fog.glsl"
#include "../lighting.glsl"
#include "../pass.glsl"

layout(location = 0) out vec4 radiance;

// Its alpha is the share of the surface that it covers, so that thins its highlights too.
layout(constant_id = 92) const bool decal = false;

// Glass mirrors as much however clear it is. Below this alpha its highlights fade too, so that a
// texel or an object with no alpha leaves no trace.
const float CLEAREST_GLASS = 0.1;

// The light that, multiplied by alpha, has a thinned body and whole highlights.
vec3 shade_glass(Surface surface)
{
    float body = decal ? 1.0 : max(surface.alpha, CLEAREST_GLASS);
    surface.base_color *= body;
    surface.emission *= body;
    return shade(surface) / body;
}

void main()
{
    Surface surface = pass_surface();
    vec3 color = unlit ? surface.base_color : shade_glass(surface);
    radiance = premultiplied(alpha == ALPHA_ADD ? dimmed_by_fog(color, surface.world_position)
                                                : fogged(color, surface.world_position),
                             surface.alpha);
}
