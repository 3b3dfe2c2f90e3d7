// asset/shader.h: a compiled .shader file: what a material may set, and the passes that draw it.
//
// Each CirWord's place is within the .shader file that it was typed in, which may be one that
// this one extends.
#pragma once

#include "asset/program.h"
#include "asset/texture.h"
#include "base/literal.h"

typedef struct CirShaderParameter {
    CirWord key;
    CirLiteral initial; // Also gives the type. A word if, and only if, there are choices.
    float min;          // The range of each number; -FLT_MAX and FLT_MAX where none is given.
    float max;
    CIR_LIST(CirWord) choices; // GLSL sees a choice as its index.
} CirShaderParameter;

// The one pixel that is sampled where there is no image.
typedef enum CirTextureFallback {
    CIR_FALLBACK_WHITE,
    CIR_FALLBACK_BLACK,
    CIR_FALLBACK_NORMAL, // A normal that points straight out: (0.5, 0.5, 1), linear.
} CirTextureFallback;

// A slot that a material may fill.
typedef struct CirShaderTexture {
    CirWord key;
    uint32_t usage;    // CirTextureUsage
    uint32_t fallback; // CirTextureFallback
    CirName image;     // The texture for materials that name none. 0: the fallback.
    uint32_t part;     // CirTexturePart: what it takes of a .procedural file.
} CirShaderTexture;

// Holds if a bool or choice parameter has one of the accepted values.
typedef struct CirShaderCondition {
    CirWord key;
    uint32_t parameter; // An index into the shader's parameters.
    uint32_t accepted;  // Bit N stands for choice N; for a bool, bit 0 is false and bit 1 is true.
} CirShaderCondition;

typedef CIR_LIST(CirShaderCondition) CirShaderConditions; // All must hold.

enum {
    CIR_SHADER_MAX_CHOICES = 32
};

typedef enum CirShaderCull {
    CIR_SHADER_CULL_BACK,
    CIR_SHADER_CULL_FRONT,
    CIR_SHADER_CULL_NONE,
} CirShaderCull;

typedef struct CirShaderPass {
    CirName path; // Of the file that it was typed in.
    CirPlace place;
    CirWord layer;

    // Programs, with the pass's defines as their options. They are not loaded with the shader.
    CirName vertex;
    CirName fragment; // 0: the pass writes only depth.
    CirName control;  // Both 0, unless the shader has `tessellation`.
    CirName evaluation;

    CirShaderConditions when; // See cir_material_uses_pass.
    uint32_t blend;           // CirShaderBlend
    uint32_t depth_test;      // CirCompare, never NONE. As the author means it: less is nearer.
    uint32_t cull;            // CirShaderCull
    bool depth_write;
} CirShaderPass;

typedef struct CirShader {
    CIR_LIST(CirShaderParameter) parameters;
    CIR_LIST(CirShaderTexture) textures;
    CIR_LIST(CirShaderPass) passes;

    CirShaderConditions tessellation_when; // See cir_material_is_tessellated.
    CirName tessellation_reach; // The parameter that holds how far it moves a vertex, or 0.
    bool deforms;               // Its vertex stages have a hook.
} CirShader;

extern const CirResourceType cir_shader_resource;

// The resource types of textures, programs, shaders, materials and recipes.
extern const CirModule cir_shading_module;

// These search a list, so they belong where a material loads. NULL if there is no such name.
const CirShaderParameter *cir_shader_find_parameter(const CirShader *shader, CirName name);
const CirShaderTexture *cir_shader_find_texture(const CirShader *shader, CirName name);

// A value of the parameter as GLSL sees it: a bool is 0 or 1, a choice is its index, and numbers
// past the parameter's count are 0. Three numbers fit four, with 1 as the last. False if the value
// has another type or is not among the choices; the range is not checked.
bool cir_shader_parameter_convert(const CirShaderParameter *parameter, const CirLiteral *value,
                                  CirVec4 *numbers);

// The words that a .shader file uses for the enums above.
extern const CirType cir_type_texture_fallback;
extern const CirType cir_type_shader_cull;
