// The parameters and textures of standard.shader.
#ifndef STANDARD_PARAMETERS_GLSL
#define STANDARD_PARAMETERS_GLSL

layout(constant_id = 3) const bool is_distant = false;
layout(constant_id = 4) const int mapping = 0;
layout(constant_id = 5) const int relief = 0;
layout(constant_id = 6) const int mask_channel = 0;
layout(constant_id = 10) const bool has_base_color_texture = false;
layout(constant_id = 11) const bool has_metallic_roughness_texture = false;
layout(constant_id = 12) const bool has_normal_texture = false;
layout(constant_id = 13) const bool has_occlusion_texture = false;
layout(constant_id = 14) const bool has_emissive_texture = false;
layout(constant_id = 15) const bool has_specular_texture = false;
layout(constant_id = 16) const bool has_reflection_texture = false;
layout(constant_id = 17) const bool has_height_texture = false;
layout(constant_id = 18) const bool has_detail_color_texture = false;
layout(constant_id = 19) const bool has_detail_normal_texture = false;
layout(constant_id = 94) const bool has_second_texture = false;
layout(constant_id = 95) const float warp = 0.0;
layout(constant_id = 96) const int frames = 1;

const int MAPPING_UV = 0;
const int MAPPING_BOX = 1;
const int MAPPING_TRIPLANAR = 2;

const int RELIEF_PARALLAX = 0;
const int RELIEF_DISPLACEMENT = 1;

uniform Material {
    vec4 base_color;
    vec3 emissive;
    float emissive_strength;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float specular;
    float reflection;
    float translucency;
    float detail_strength;
    float detail_distance;
    float height_scale;
    vec2 scroll;
    float warp_speed;
    float frame_rate;
    mat2x4 second_texture_uv;
    mat2x4 base_color_texture_uv;
    mat2x4 metallic_roughness_texture_uv;
    mat2x4 normal_texture_uv;
    mat2x4 occlusion_texture_uv;
    mat2x4 emissive_texture_uv;
    mat2x4 specular_texture_uv;
    mat2x4 reflection_texture_uv;
    mat2x4 height_texture_uv;
    mat2x4 detail_color_texture_uv;
    mat2x4 detail_normal_texture_uv;
} material;

// In a shadow map too, this is the eye that the picture is for.
uniform Viewer {
    vec3 main_camera_position;
} viewer;

uniform sampler2D base_color_texture;
uniform sampler2D metallic_roughness_texture;
uniform sampler2D normal_texture;
uniform sampler2D occlusion_texture;
uniform sampler2D emissive_texture;
uniform sampler2D specular_texture;
uniform sampler2D reflection_texture;
uniform sampler2D height_texture;
uniform sampler2D detail_color_texture;
uniform sampler2D detail_normal_texture;
uniform sampler2D second_texture;

// How much relief and detail a point has. It falls to 0 at `detail_distance`, so nothing pops when
// a mesh changes to the variant that has neither.
float nearness(vec3 world_position)
{
    float limit = material.detail_distance > 0.0 ? material.detail_distance : 1e30;
    float fraction = distance(world_position, viewer.main_camera_position) / limit;
    return clamp(4.0 * (1.0 - fraction), 0.0, 1.0);
}

#endif
