// cirrate/raster.h: how what a pass draws meets what its targets already hold.
#pragma once

#include "cirrate/schema.h"

// Passes when the new value stands in this relation to the stored one.
typedef enum CirCompare {
    CIR_COMPARE_NONE, // No test is made.
    CIR_COMPARE_LESS,
    CIR_COMPARE_LESS_EQUAL,
    CIR_COMPARE_EQUAL,
    CIR_COMPARE_NOT_EQUAL,
    CIR_COMPARE_GREATER_EQUAL,
    CIR_COMPARE_GREATER,
    CIR_COMPARE_ALWAYS,
    CIR_COMPARE_NEVER,
} CirCompare;

typedef enum CirShaderBlend {
    CIR_SHADER_BLEND_NONE,
    CIR_SHADER_BLEND_ALPHA,
    CIR_SHADER_BLEND_PREMULTIPLIED,
    CIR_SHADER_BLEND_ADD,
    CIR_SHADER_BLEND_MULTIPLY,
} CirShaderBlend;

extern const CirType cir_type_compare;
extern const CirType cir_type_shader_blend;
