// The parameters of standard.shader, and the surface that they describe.
#ifndef STANDARD_GLSL
#define STANDARD_GLSL

#include "surface.glsl"

// Constants are set when a material loads, so the driver drops the code that it does not use.
layout(constant_id = 0) const int alpha = 0;
layout(constant_id = 1) const bool unlit = false;
layout(constant_id = 2) const bool has_base_color_texture = false;
layout(constant_id = 3) const bool has_metallic_roughness_texture = false;
layout(constant_id = 4) const bool has_normal_texture = false;
layout(constant_id = 5) const bool has_occlusion_texture = false;
layout(constant_id = 6) const bool has_emissive_texture = false;

const int ALPHA_MASK = 1;
const int ALPHA_BLEND = 2;

uniform Material {
    vec4 base_color;
    vec3 emissive;
    float emissive_strength;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float alpha_cutoff;
    mat2x4 base_color_texture_uv;
    mat2x4 metallic_roughness_texture_uv;
    mat2x4 normal_texture_uv;
    mat2x4 occlusion_texture_uv;
    mat2x4 emissive_texture_uv;
} material;

uniform sampler2D base_color_texture;
uniform sampler2D metallic_roughness_texture;
uniform sampler2D normal_texture;
uniform sampler2D occlusion_texture;
uniform sampler2D emissive_texture;

Surface standard_surface()
{
    Surface surface = plain_surface();

    vec4 color = material.base_color * vertex_color;
    if (has_base_color_texture) {
        color *= texture(base_color_texture, mapped_uv(material.base_color_texture_uv));
    }
    surface.base_color = color.rgb;
    surface.alpha = alpha == ALPHA_BLEND ? color.a : 1.0;

    surface.metallic = material.metallic;
    surface.roughness = material.roughness;
    if (has_metallic_roughness_texture) {
        vec2 uv = mapped_uv(material.metallic_roughness_texture_uv);
        vec4 texel = texture(metallic_roughness_texture, uv);
        surface.metallic *= texel.b;
        surface.roughness *= texel.g;
    }

    if (has_normal_texture) {
        vec2 texel = texture(normal_texture, mapped_uv(material.normal_texture_uv)).xy;
        surface.world_normal = mapped_normal(surface, texel, material.normal_scale);
    }
    if (has_occlusion_texture) {
        float texel = texture(occlusion_texture, mapped_uv(material.occlusion_texture_uv)).r;
        surface.occlusion = mix(1.0, texel, material.occlusion_strength);
    }

    surface.emission = material.emissive * material.emissive_strength;
    if (has_emissive_texture) {
        surface.emission *= texture(emissive_texture, mapped_uv(material.emissive_texture_uv)).rgb;
    }

    // Last, since sampling needs the neighbouring pixels to be still running.
    if (alpha == ALPHA_MASK && color.a < material.alpha_cutoff) {
        discard;
    }
    return surface;
}

#endif
