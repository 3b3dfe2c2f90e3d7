// Lights a Surface as glTF's metal-roughness model says: Lambert diffuse and GGX specular.
#ifndef LIGHTING_GLSL
#define LIGHTING_GLSL

#include "frame.glsl"
#include "sky.glsl"
#include "surface.glsl"

const float PI = 3.14159265;
const int MAX_LIGHTS = 128;

uniform Lights {
    vec3 sun_direction; // Towards the first directional light.
    int light_count;    // Of the others.
    vec3 sun_color;     // In lux.
    vec4 light_position[MAX_LIGHTS]; // With w = 1; or, with w = 0, the direction towards it.
    vec4 light_color[MAX_LIGHTS];    // In candela or lux. w is 1 / range squared, or 0 for no limit.
    vec4 light_cone[MAX_LIGHTS];     // Dotted with (direction towards it, 1), gives a spot's fade.
};

// What does not depend on the light.
struct Shading {
    vec3 normal;
    vec3 to_eye;
    float facing_eye;
    vec3 diffuse_color;
    vec3 reflectance; // Head on.
    float width;      // GGX's alpha.
};

Shading shading_of(Surface surface)
{
    vec3 to_eye = direction_to_eye(surface.world_position);

    // A perfect mirror would show a point of light in no pixel at all.
    float roughness = max(surface.roughness, 0.045);
    return Shading(surface.world_normal, to_eye, max(dot(surface.world_normal, to_eye), 1e-4),
                   surface.base_color * (1.0 - surface.metallic),
                   mix(vec3(0.04), surface.base_color, surface.metallic), roughness * roughness);
}

// The radiance sent to the eye for each lux that arrives from `to_light`.
vec3 reflected(Shading shading, vec3 to_light)
{
    float facing_light = max(dot(shading.normal, to_light), 0.0);
    vec3 halfway = to_light + shading.to_eye;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-8));
    float facing_halfway = clamp(dot(shading.normal, halfway), 0.0, 1.0);

    float grazing = 1.0 - clamp(dot(shading.to_eye, halfway), 0.0, 1.0);
    float grazing_5 = grazing * grazing * grazing * grazing * grazing;
    vec3 fresnel = mix(shading.reflectance, vec3(1.0), grazing_5);

    float width_2 = shading.width * shading.width;
    float spread = facing_halfway * facing_halfway * (width_2 - 1.0) + 1.0;

    // Hammon's (2017) close fit to height-correlated Smith masking, which needs no square root.
    float masking = 2.0 * mix(2.0 * facing_light * shading.facing_eye,
                              facing_light + shading.facing_eye, shading.width);
    float specular = width_2 / max(spread * spread * masking, 1e-12);
    return mix(shading.diffuse_color, vec3(specular), fresnel) * (facing_light / PI);
}

// The lux that arrive at a position from one of the lights, and where they come from.
vec3 light_arriving(int index, vec3 world_position, out vec3 to_light)
{
    vec3 offset = light_position[index].xyz - world_position * light_position[index].w;
    float distance_2 = max(dot(offset, offset), 1e-4);
    to_light = offset * inversesqrt(distance_2);

    float reach_2 = distance_2 * light_color[index].w;
    float within_range = clamp(1.0 - reach_2 * reach_2, 0.0, 1.0);
    float within_cone = clamp(dot(light_cone[index], vec4(to_light, 1.0)), 0.0, 1.0);
    return light_color[index].rgb * (within_range * within_cone * within_cone / distance_2);
}

vec3 sky_light(Shading shading, float roughness)
{
    // Schlick's Fresnel term, with its rise at the edge held down as the surface roughens.
    float grazing = 1.0 - shading.facing_eye;
    float grazing_5 = grazing * grazing * grazing * grazing * grazing;
    vec3 at_edge = max(vec3(1.0 - roughness), shading.reflectance);
    vec3 fresnel = mix(shading.reflectance, at_edge, grazing_5);

    // A rough reflection blurs, and leans from the mirror direction towards the normal.
    vec3 mirrored = reflect(-shading.to_eye, shading.normal);
    vec3 diffuse = sky_diffuse(shading.normal);
    vec3 blurred = mix(sky_diffuse(mirrored), diffuse, shading.width);
    vec3 specular = mix(sky_radiance(mirrored), blurred, min(roughness * 1.6, 1.0));
    return mix(diffuse * shading.diffuse_color, specular, fresnel);
}

// All the light that a surface sends to the eye.
vec3 shade(Surface surface)
{
    Shading shading = shading_of(surface);
    vec3 radiance = surface.emission + sky_light(shading, surface.roughness) * surface.occlusion;
    radiance += reflected(shading, sun_direction) * sun_color;

    // The subtraction takes off nothing. Given a loop that only a uniform bounds, Mesa 22's
    // lavapipe compiles the shader again for every draw, and leaks a megabyte each time.
    int count = light_count - int(surface.world_position.x > 1e38);
    for (int i = 0; i < count; i++) {
        vec3 to_light;
        vec3 lux = light_arriving(i, surface.world_position, to_light);
        radiance += reflected(shading, to_light) * lux;
    }

    // More would be infinite in a half-float target.
    return min(radiance, vec3(60000.0));
}

#endif
