// One light, and what arrives from it.
#ifndef LIGHT_TYPE_GLSL
#define LIGHT_TYPE_GLSL

#include "shadows.glsl"
#include "surface_type.glsl"

struct Light {
    vec4 position; // With w = 1; or, with w = 0, the direction towards a directional light.
    vec3 color;    // In candela; or, if directional, in lux.
    float inverse_range_2; // 0 if directional.
    vec4 cone;             // Dotted with (direction towards it, 1), gives a spot's fade.
    uint light_sets;
    int shadow_index; // Below 0: it has no shadow map.
};

uniform Sun {
    vec3 sun_direction; // Towards it.
    uint sun_light_sets;
    vec3 sun_color; // In lux. Black if there is no sun.
};

// The side from which a surface looks for shadows. A leaf that is lit from behind would otherwise
// lie in its own.
vec3 lit_side(Surface surface, vec3 to_light)
{
    bool is_behind = surface.translucency > 0.0 && dot(surface.geometric_normal, to_light) < 0.0;
    return is_behind ? -surface.geometric_normal : surface.geometric_normal;
}

// The lux that arrive from the sun, which is in `sun_direction`.
vec3 sunlight_arriving(Surface surface)
{
    float lit = sun_shadow(surface.world_position, lit_side(surface, sun_direction));
    return sun_color * (lit * float((sun_light_sets & surface.light_sets) != 0u));
}

// The lux that arrive from any other light, and where they come from.
vec3 light_arriving(Light light, Surface surface, out vec3 to_light)
{
    vec3 offset = light.position.xyz - surface.world_position * light.position.w;
    float distance_2 = max(dot(offset, offset), 1e-4);
    float inverse_distance = inversesqrt(distance_2);
    to_light = offset * inverse_distance;

    float reach_2 = distance_2 * light.inverse_range_2;
    float within_range = max(1.0 - reach_2 * reach_2, 0.0);
    float within_cone = clamp(dot(light.cone, vec4(to_light, 1.0)), 0.0, 1.0) * inverse_distance;
    float in_set = float((light.light_sets & surface.light_sets) != 0u);
    vec3 side = lit_side(surface, to_light);
    float lit = local_shadow(light.shadow_index, surface.world_position, side);
    return light.color * (within_range * within_cone * within_cone * in_set * lit);
}

#endif
