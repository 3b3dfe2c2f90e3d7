// The light that comes from all around: the sky's, and that of reflection probes.
#ifndef AMBIENT_GLSL
#define AMBIENT_GLSL

#include "brdf.glsl"
#include "probes/probes.glsl"
#include "sky.glsl"

// The mean radiance around a normal, weighted by the cosine.
vec3 ambient_diffuse(vec3 position, vec3 normal)
{
    vec3 light = sky_diffuse(normal);
    if (HAS_PROBES) {
        light = under_probes(light, position, normal, 1.0);
    }
    return light;
}

// The radiance along a direction, blurred as a surface of this roughness blurs it.
vec3 ambient_specular(vec3 position, vec3 direction, float roughness)
{
    vec3 light = sky_specular(direction, roughness);
    if (HAS_PROBES) {
        light = under_probes(light, position, direction, roughness);
    }
    return light;
}

// A rough reflection leans from the mirror direction towards the normal.
vec3 ambient_direction(Shading shading)
{
    vec3 mirrored = reflect(-shading.to_eye, shading.normal);
    return normalize(mix(mirrored, shading.normal, shading.width));
}

// What ambient_light multiplies the mirrored radiance by. The numbers are least-squares fits to
// integrals of GGX with Smith's masking.
vec3 ambient_specular_weight(Surface surface, Shading shading)
{
    float facing = shading.facing_eye;
    float width = shading.width;
    float grazing = 1.0 - facing;
    float grazing_5 = grazing * grazing * grazing * grazing * grazing;

    // Schlick's Fresnel term, averaged over the lobe.
    float at_edge = grazing_5 / (1.0 + width * (2.8 + 10.6 * grazing_5));
    vec3 fresnel = mix(shading.reflectance, vec3(1.0), at_edge);

    // The share that meets a second facet. It leaves too, but tinted once more (Turquin 2019).
    float rescattered = width * (0.469 + 0.092 * facing + width * (0.404 * facing - 0.195));
    vec3 escaping = mix(vec3(1.0), shading.reflectance, rescattered);
    return fresnel * escaping * (surface.reflection * surface.occlusion);
}

// What is not mirrored goes on to the diffuse layer, so a white surface loses nothing.
Lit ambient_reflected(Surface surface, Shading shading, vec3 diffuse, vec3 specular)
{
    vec3 weight = ambient_specular_weight(surface, shading);
    return Lit(diffuse * shading.diffuse_color * (surface.occlusion - weight), specular * weight);
}

Lit ambient_light(Surface surface, Shading shading)
{
    vec3 position = surface.world_position;
    return ambient_reflected(
        surface, shading, ambient_diffuse(position, shading.normal),
        ambient_specular(position, ambient_direction(shading), surface.roughness));
}

#endif
