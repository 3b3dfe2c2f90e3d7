// compile/anim/machine/source.h: the keys `variables` and `layers` of an `.animation` file.
#pragma once

#include "cirrate/node.h"

// A formula stays as it was typed until all the variables are known. NULL: left out.
typedef const CirNode *CirFormulaSource;

typedef struct CirVariableSource {
    CirWord name;
    struct CirVariableKeys {
        CirFormulaSource from;
        float start;
        float smoothing;
    } keys;
} CirVariableSource;

typedef struct CirPointSource {
    CirWord name;
    struct CirPointKeys {
        const CirNode *at;
        CirWord clip;
        float offset;
        bool reverse;
    } keys;
} CirPointSource;

typedef struct CirStateSource {
    CirWord name;
    struct CirStateKeys {
        CirWord clip;
        const CirNode *blend; // A formula, or a list of them.
        CIR_LIST(CirPointSource) points;
        CirFormulaSource rate;
        const CirNode *loop;
        CirName enter;
        CirName leave;
        bool match_speed;
        bool forced;
    } keys;
} CirStateSource;

typedef struct CirTransitionSource {
    CirPlace place;
    CIR_LIST(CirWord) from;
    CirWord to;
    CirWord on;
    CirFormulaSource when;
    float fade;
    bool at_end;
    bool keep_phase;
} CirTransitionSource;

typedef struct CirLayerSource {
    CirWord name;
    struct CirLayerKeys {
        CIR_LIST(CirStateSource) states;
        CIR_LIST(CirTransitionSource) transitions;
        CirWord start;
        CirWord mask;
        CirFormulaSource weight;
        bool additive;
    } keys;
} CirLayerSource;

typedef struct CirMachineSource {
    CIR_LIST(CirVariableSource) variables;
    CIR_LIST(CirLayerSource) layers;
} CirMachineSource;

extern const CirType cir_variable_sources_type;
extern const CirType cir_layer_sources_type;
