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

// Baked light is taken as a share of the unbaked light around, which keeps its sharp reflections,
// and a rest that comes from all sides alike. So a room does not gleam with the daylight outside.
float unbaked_share(vec3 baked, vec3 unbaked)
{
    vec3 ratio = (baked + 1e-5) / (unbaked + 1e-5);
    return min(min(ratio.r, ratio.g), min(ratio.b, 1.0));
}

// The diffuse light from all around, given what it would be with none baked.
vec3 with_baked_light(Surface surface, vec3 unbaked)
{
    if (has_baked_light) {
        return mix(unbaked, surface.baked_light, surface.baked_share);
    }
    return unbaked;
}

// What is not mirrored goes on to the diffuse layer, so a white surface loses nothing.
Lit ambient_reflected(Surface surface, Shading shading, vec3 diffuse, vec3 specular)
{
    if (has_baked_light) {
        vec3 baked = with_baked_light(surface, diffuse);
        specular = max(baked + (specular - diffuse) * unbaked_share(baked, diffuse), 0.0);
        diffuse = baked;
    }
    if (matte) {
        return Lit(diffuse * shading.diffuse_color * surface.occlusion, vec3(0.0));
    }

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

// For a surface that is stored and lit later: the share becomes occlusion, and the rest emission.
void fold_baked_light(inout Surface surface)
{
    vec3 unbaked = ambient_diffuse(surface.world_position, surface.world_normal);
    vec3 baked = with_baked_light(surface, unbaked);

    // Occlusion is stored in 8 bits.
    float occlusion = floor(surface.occlusion * unbaked_share(baked, unbaked) * 255.0 + 1e-3) / 255.0;
    vec3 rest = max(baked - unbaked * (occlusion / max(surface.occlusion, 1e-6)), 0.0);

    surface.baked_share = 0.0;
    Lit lit = ambient_reflected(surface, shading_of(surface), rest, rest);
    surface.emission = finite_radiance(surface.emission + lit.diffuse + lit.specular);
    surface.occlusion = occlusion;
}

#endif
