// The light that comes from all around.
#ifndef AMBIENT_GLSL
#define AMBIENT_GLSL

#include "brdf.glsl"
#include "sky.glsl"

// The mean radiance around a normal, weighted by the cosine.
vec3 ambient_diffuse(vec3 position, vec3 normal)
{
    return sky_diffuse(normal);
}

// The radiance along a direction, blurred as a surface of this roughness blurs it.
vec3 ambient_specular(vec3 position, vec3 direction, float roughness)
{
    return mix(sky_radiance(direction), sky_diffuse(direction), min(roughness * 1.6, 1.0));
}

// What ambient_light multiplies the mirrored radiance by.
vec3 ambient_specular_weight(Surface surface, Shading shading)
{
    // Schlick's Fresnel term, with its rise at the edge held down as the surface roughens.
    float grazing = 1.0 - shading.facing_eye;
    float grazing_5 = grazing * grazing * grazing * grazing * grazing;
    vec3 at_edge = max(vec3(1.0 - surface.roughness), shading.reflectance);
    return mix(shading.reflectance, at_edge, grazing_5) * surface.reflection * surface.occlusion;
}

Lit ambient_light(Surface surface, Shading shading)
{
    vec3 weight = ambient_specular_weight(surface, shading);

    // A rough reflection blurs, and leans from the mirror direction towards the normal.
    vec3 mirrored = reflect(-shading.to_eye, shading.normal);
    vec3 diffuse = ambient_diffuse(surface.world_position, shading.normal);
    vec3 blurred = mix(sky_diffuse(mirrored), diffuse, shading.width);
    vec3 specular = mix(sky_radiance(mirrored), blurred, min(surface.roughness * 1.6, 1.0));
    return Lit(diffuse * shading.diffuse_color * (surface.occlusion - weight), specular * weight);
}

#endif
