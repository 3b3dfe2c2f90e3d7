// asset/material.h: a shader, and the parameters and textures that differ from its defaults.
//
// A material knows nothing of its shader's layout. All is matched by name when both are loaded, so
// an importer can build one directly, and either can be reloaded without the other.
#pragma once

#include "asset/shader.h"

#define CIR_STANDARD_SHADER "core/shaders/standard.shader"
#define CIR_DEFAULT_MATERIAL "core/materials/default.material"

// Each row, dotted with (u, v, 1), gives one coordinate to sample at.
typedef struct CirUvTransform {
    CirVec3 rows[2];
} CirUvTransform;

#define CIR_UV_IDENTITY ((CirUvTransform){{{{1, 0, 0}}, {{0, 1, 0}}}})

enum {
    CIR_MATERIAL_UV_SETS = 2
};

typedef struct CirMaterialTexture {
    CirName slot;
    CirName texture; // 0: as if the slot were not listed.
    uint32_t uv_set;
    CirUvTransform uv_transform; // Zero is not the identity: see CIR_UV_IDENTITY.

    // Which parts of `sampler` replace the texture's own: see cir_material_sampler.
    bool sets_filter; // `filter` and `mip_filter`.
    bool sets_wrap;   // `wrap_u` and `wrap_v`.
    CirSamplerDesc sampler;
} CirMaterialTexture;

typedef struct CirMaterial {
    CirName shader;
    CIR_LIST(CirNamedLiteral) parameters; // Only those that are given. A choice is a word.
    CIR_LIST(CirMaterialTexture) textures;
} CirMaterial;

extern const CirResourceType cir_material_resource;

// Scales, then turns by `radians`, then moves, as KHR_texture_transform does.
CirUvTransform cir_uv_transform(CirVec2 offset, float radians, CirVec2 scale);

// The sampler for a slot. `texture` is what is bound there; `use` may be NULL.
CirSamplerDesc cir_material_sampler(const CirMaterialTexture *use, const CirTexture *texture);

// The functions below search lists, so they belong where a material loads, not in a frame.

// NULL if the material leaves the slot to its shader.
const CirMaterialTexture *cir_material_find_texture(const CirMaterial *material, CirName slot);

// The material's value for a parameter of its shader, as cir_shader_parameter_convert gives it.
// The shader's default stands in for a value that is absent or that no longer fits.
CirVec4 cir_material_value(const CirMaterial *material, const CirShaderParameter *parameter);

// The first number of a parameter's value; 0 if the shader has no such parameter.
float cir_material_number(const CirMaterial *material, const CirShader *shader, CirName name);

// Whether every condition in the `when` of one of the shader's passes holds.
bool cir_material_uses_pass(const CirMaterial *material, const CirShader *shader,
                            const CirShaderPass *pass);

// Whether the shader has `tessellation`, and every condition in its `when` holds.
bool cir_material_is_tessellated(const CirMaterial *material, const CirShader *shader);
