// How a Surface reflects light, as glTF's metal-roughness model says: Lambert and GGX.
#ifndef BRDF_GLSL
#define BRDF_GLSL

#include "frame.glsl"
#include "surface_type.glsl"

const float PI = 3.14159265;

// What does not depend on the light.
struct Shading {
    vec3 normal;
    vec3 to_eye;
    float facing_eye;
    vec3 diffuse_color;
    vec3 reflectance; // Head on.
    float width;      // GGX's alpha.
    float specular;
    float translucency;
};

// Radiance sent to the eye. The surface's colours are already in both parts.
struct Lit {
    vec3 diffuse;
    vec3 specular;
};

Shading shading_of(Surface surface)
{
    vec3 to_eye = direction_to_eye(surface.world_position);

    // A perfect mirror would show a point of light in no pixel at all.
    float roughness = max(surface.roughness, 0.045);
    return Shading(surface.world_normal, to_eye, max(dot(surface.world_normal, to_eye), 1e-4),
                   surface.base_color * (1.0 - surface.metallic),
                   mix(vec3(0.04), surface.base_color, surface.metallic), roughness * roughness,
                   surface.specular, surface.translucency);
}

// What is sent to the eye of the `lux` that arrive from `to_light`.
Lit reflected(Shading shading, vec3 to_light, vec3 lux)
{
    float cosine = dot(shading.normal, to_light);
    float facing_light = max(cosine, 0.0);
    float facing_away = facing_light - cosine;
    if (matte) {
        float taken = facing_light + shading.translucency * facing_away;
        return Lit(shading.diffuse_color * lux * (taken / PI), vec3(0.0));
    }

    vec3 halfway = to_light + shading.to_eye;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-8));
    float facing_halfway = clamp(dot(shading.normal, halfway), 0.0, 1.0);

    float grazing = 1.0 - clamp(dot(shading.to_eye, halfway), 0.0, 1.0);
    float grazing_5 = grazing * grazing * grazing * grazing * grazing;
    vec3 fresnel = mix(shading.reflectance, vec3(1.0), grazing_5) * shading.specular;

    float width_2 = shading.width * shading.width;
    float spread = facing_halfway * facing_halfway * (width_2 - 1.0) + 1.0;

    // Hammon's (2017) close fit to height-correlated Smith masking, which needs no square root.
    float masking = 2.0 * mix(2.0 * facing_light * shading.facing_eye,
                              facing_light + shading.facing_eye, shading.width);
    float highlight = width_2 / max(spread * spread * masking, 1e-12);

    // Light from behind comes through a thin surface scattered, and tinted by it.
    vec3 scattered = (1.0 - fresnel) * facing_light + shading.translucency * facing_away;
    vec3 radiance = lux * (1.0 / PI);
    return Lit(shading.diffuse_color * scattered * radiance,
               fresnel * (highlight * facing_light) * radiance);
}

void add_lit(inout Lit total, Lit more)
{
    total.diffuse += more.diffuse;
    total.specular += more.specular;
}

// What a half-float target can hold and a blur can spread: NaN gives 0, and infinity a limit.
vec3 finite_radiance(vec3 radiance)
{
    return mix(clamp(radiance, 0.0, 60000.0), vec3(0.0), isnan(radiance));
}

#endif
