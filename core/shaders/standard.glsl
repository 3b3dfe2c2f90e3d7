// The surface that the parameters of standard.shader describe.
#ifndef STANDARD_GLSL
#define STANDARD_GLSL

#include "standard/motion.glsl"
#include "standard/relief.glsl"

#ifdef SKY_FACE
#include "standard/clouds.glsl"
#endif

// The textures' factors, which are 1 where there is no texture.
struct Texels {
    vec4 color;
    vec4 finish; // Occlusion, roughness, metal and specular.
    vec4 glow;   // Emission, and the reflection mask.
    vec3 bend;   // What is added to the normal.
};

const Texels NO_TEXELS = Texels(vec4(1.0), vec4(1.0), vec4(1.0), vec3(0.0));

const bool HAS_BUMPS = has_normal_texture || has_height_texture || has_detail_normal_texture;
const bool HAS_MAPS = HAS_BUMPS || has_base_color_texture || has_metallic_roughness_texture ||
                      has_occlusion_texture || has_emissive_texture || has_specular_texture ||
                      has_reflection_texture || has_detail_color_texture || has_second_texture;

vec3 bend_of(vec2 texel, float strength, Chart chart)
{
    // A compressed map holds no Z.
    vec2 tilt = texel * 2.0 - 1.0;
    return chart.plane * (tilt * strength * inversesqrt(max(1.0 - dot(tilt, tilt), 1e-4)));
}

float mask_in(vec4 texel)
{
    return mask_channel == 0 ? texel.r : texel.a;
}

void add_detail(inout Texels texels, Chart chart)
{
    float strength = material.detail_strength * nearness(vertex_world_position);
    if (has_detail_color_texture) {
        vec3 texel = texel_at(detail_color_texture, material.detail_color_texture_uv, chart).rgb;
        texels.color.rgb *= mix(vec3(1.0), texel * 2.0, strength);
    }
    if (has_detail_normal_texture) {
        vec2 texel = texel_at(detail_normal_texture, material.detail_normal_texture_uv, chart).xy;
        texels.bend += bend_of(texel, strength, chart);
    }
}

Texels texels_at(Chart chart, vec3 normal)
{
    chart.uvs.xy = moved_uv(chart.uvs.xy);
    if (HAS_PARALLAX) {
        chart.uvs += parallax_offset(chart, normal);
    }

    Texels texels = NO_TEXELS;
    if (has_base_color_texture) {
        texels.color = frame_texel_at(base_color_texture, material.base_color_texture_uv, chart);
    }
    if (has_second_texture) {
        vec4 second = texel_at(second_texture, material.second_texture_uv, chart);
        texels.color = mix(texels.color, second, vertex_color.a);
    }
    if (has_occlusion_texture) {
        float texel = texel_at(occlusion_texture, material.occlusion_texture_uv, chart).r;
        texels.finish.r = mix(1.0, texel, material.occlusion_strength);
    }
    if (has_metallic_roughness_texture) {
        mat2x4 transform = material.metallic_roughness_texture_uv;
        texels.finish.gb = texel_at(metallic_roughness_texture, transform, chart).gb;
    }
    if (has_specular_texture) {
        texels.finish.a = mask_in(texel_at(specular_texture, material.specular_texture_uv, chart));
    }
    if (has_emissive_texture) {
        mat2x4 transform = material.emissive_texture_uv;
        texels.glow.rgb = frame_texel_at(emissive_texture, transform, chart).rgb;
    }
    if (has_reflection_texture) {
        mat2x4 transform = material.reflection_texture_uv;
        texels.glow.a = mask_in(texel_at(reflection_texture, transform, chart));
    }

    if (has_normal_texture) {
        vec2 texel = texel_at(normal_texture, material.normal_texture_uv, chart).xy;
        texels.bend = bend_of(texel, material.normal_scale, chart);
    } else if (has_height_texture) {
        texels.bend = height_bend(chart, normal) * material.normal_scale;
    }
    if (!is_distant) {
        add_detail(texels, chart);
    }
    return texels;
}

Texels triplanar_texels(vec3 normal)
{
    vec3 weights = triplanar_weights(normal);
    Texels total = Texels(vec4(0.0), vec4(0.0), vec4(0.0), vec3(0.0));
    for (int axis = 0; axis < 3; axis++) {
        Texels texels = texels_at(projected_chart(axis, normal), normal);
        total.color += texels.color * weights[axis];
        total.finish += texels.finish * weights[axis];
        total.glow += texels.glow * weights[axis];
        total.bend += texels.bend * weights[axis];
    }
    return total;
}

Texels mapped_texels(vec3 normal)
{
    if (mapping == MAPPING_TRIPLANAR) {
        return triplanar_texels(normal);
    }
    if (mapping == MAPPING_BOX) {
        return texels_at(projected_chart(facing_axis(normal), normal), normal);
    }
    return texels_at(mesh_chart(normal), normal);
}

Surface standard_surface()
{
#ifdef SKY_FACE
    return sky_surface();
#else
    Surface surface = plain_surface();
    vec3 normal = surface.geometric_normal;

    Texels texels = NO_TEXELS;
    if (HAS_MAPS) {
        texels = mapped_texels(normal);
    }
    if (HAS_BUMPS) {
        surface.world_normal = normalize(normal + texels.bend);
    }
    if (has_second_texture) {
        surface.alpha = 1.0;
    }
    surface.base_color *= material.base_color.rgb * texels.color.rgb;
    surface.alpha *= material.base_color.a * texels.color.a;
    surface.occlusion = texels.finish.r;
    surface.roughness = material.roughness * texels.finish.g;
    surface.metallic = material.metallic * texels.finish.b;
    surface.specular = material.specular * texels.finish.a;
    surface.reflection = material.reflection * texels.glow.a;
    surface.translucency = material.translucency;
    surface.emission = material.emissive * material.emissive_strength * texels.glow.rgb;
    return surface;
#endif
}

#endif
