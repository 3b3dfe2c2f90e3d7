// The light that comes straight from the sun and from the other lights.
//
//     LightRange range = lights_at(surface.world_position);
//     for (int i = 0; i < range.count; i++) {
//         vec3 to_light;
//         vec3 lux = light_arriving(light_in(range, i), surface, to_light);
//     }
#ifndef LIGHTS_GLSL
#define LIGHTS_GLSL

#include "brdf.glsl"
#include "light_type.glsl"

const int MAX_LIGHTS = 128;

uniform Lights {
    int light_count;
    vec4 light_position[MAX_LIGHTS];
    vec4 light_color[MAX_LIGHTS];
    vec4 light_cone[MAX_LIGHTS];
};

// The lights that may reach a point. The sun is not one of them.
struct LightRange {
    int first;
    int count;
};

LightRange lights_at(vec3 world_position)
{
    // The subtraction takes off nothing. Given a loop that only a uniform bounds, Mesa 22's
    // lavapipe compiles the shader again for every draw, and leaks a megabyte each time.
    return LightRange(0, light_count - int(world_position.x > 1e38));
}

Light light_in(LightRange range, int index)
{
    int i = range.first + index;
    return Light(light_position[i], light_color[i].rgb, light_color[i].w, light_cone[i], 1u, -1);
}

Lit direct_light(Surface surface, Shading shading)
{
    Lit lit = reflected(shading, sun_direction, sunlight_arriving(surface));

    LightRange range = lights_at(surface.world_position);
    for (int i = 0; i < range.count; i++) {
        vec3 to_light;
        vec3 lux = light_arriving(light_in(range, i), surface, to_light);
        add_lit(lit, reflected(shading, to_light, lux));
    }
    return lit;
}

#endif
