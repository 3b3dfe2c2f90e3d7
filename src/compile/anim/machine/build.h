// compile/anim/machine/build.h: the steps of compiling a state machine.
//
// Each reports what is wrong, gives false, and leaves its result safe to go on with.
#pragma once

#include "compile/anim/machine/compiler.h"

typedef struct CirMachineBuild {
    CirCompileJob *job;
    const CirMachineSource *source;
    const CirAnimationSet *set;
    CirMachine *machine;
    CirMachineEvent events[CIR_MAX_MACHINE_EVENTS];
    uint32_t event_count;
} CirMachineBuild;

#define CIR_BUILD_AT(build, place) ((CirPosition){(build)->job->path, (place)})
#define cir_build_fail(build, code, place, ...)                                                    \
    cir_report((build)->job->diagnostics, code, CIR_BUILD_AT(build, place), __VA_ARGS__)
#define cir_build_warn(build, place, ...)                                                          \
    cir_warn((build)->job->diagnostics, CIR_ERROR_VALUE, CIR_BUILD_AT(build, place), __VA_ARGS__)

// Only a formula within a layer may name `state.time` and `state.phase`. Accepts a NULL source.
bool cir_build_formula(CirMachineBuild *build, CirFormulaSource source, bool is_in_layer,
                       CirFormula *formula);

bool cir_build_is_variable_name(const char *text);
bool cir_build_need_name(CirMachineBuild *build, CirWord word, const char *kind);

// All but its exits.
bool cir_build_state(CirMachineBuild *build, const CirStateSource *source, bool is_additive,
                     CirMachineState *state);

// Joins points, no two of which coincide, by edges and triangles. False when memory runs out.
bool cir_triangulate_blend_space(CirArena *arena, CirBlendSpace *space);

// The layer's start, its transitions and each state's exits, with the warnings about them.
bool cir_build_transitions(CirMachineBuild *build, const CirLayerSource *source,
                           CirMachineLayer *layer, CirMachineState *states);
