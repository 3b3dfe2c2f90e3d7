// compile/shader/shader_source.h: a .shader file as it is typed.
//
// Each `path` is the file that the item was typed in, which shader_files.c fills.
#pragma once

#include "asset/shader.h"

typedef struct CirParameterSource {
    CirLiteral initial; // Its count is 0 if it was left out.
    float min;
    float max;
    CIR_LIST(CirWord) choices;
} CirParameterSource;

typedef struct CirNamedParameterSource {
    CirWord key;
    CirParameterSource value;
    CirName path;
} CirNamedParameterSource;

typedef CIR_LIST(CirNamedParameterSource) CirParameterSources;

// A value that may be left out, in which case the line of its place is 0.
typedef struct CirTypedChoice {
    uint32_t value;
    CirPlace place;
} CirTypedChoice;

typedef struct CirTypedBool {
    bool value;
    CirPlace place;
} CirTypedBool;

typedef struct CirSlotSource {
    uint32_t usage;
    CirTypedChoice fallback;
    CirWord image;
    uint32_t part;
} CirSlotSource;

typedef struct CirNamedSlotSource {
    CirWord key;
    CirSlotSource value;
    CirName path;
} CirNamedSlotSource;

typedef struct CirConditionSource {
    CirWord key;
    CIR_LIST(CirLiteral) values;
} CirConditionSource;

typedef CIR_LIST(CirConditionSource) CirConditionSources;

typedef struct CirPassSource {
    CirName path;
    CirPlace place;
    CirWord layer;
    CirWord vertex; // Paths, as typed.
    CirWord fragment;
    CIR_LIST(CirWord) defines;
    CirConditionSources when;
    uint32_t blend;
    uint32_t depth_test;
    CirTypedBool depth_write;
    uint32_t cull;
} CirPassSource;

typedef struct CirHookSource {
    CirWord file;
    CirName path;
} CirHookSource;

typedef struct CirTessellationSource {
    CirName path;
    CirPlace place; // Its line is 0 if there is none.
    CirWord control;
    CirWord evaluation;
    CirConditionSources when;
    CirWord reach;
} CirTessellationSource;

typedef struct CirShaderSource {
    CirWord extend;
    CirHookSource surface;
    CirHookSource deform;
    CirTessellationSource tessellation;
    CirParameterSources parameters;
    CIR_LIST(CirNamedSlotSource) textures;
    CIR_LIST(CirPassSource) passes;

    // How many of each, from the first, some file that it extends has too.
    uint32_t inherited_parameters;
    uint32_t inherited_textures;
} CirShaderSource;

extern const CirType cir_type_shader_source;
extern const CirType cir_type_parameter_sources;
extern const CirType cir_type_hook_source;
