// render/graph/switches.h: the comparisons that a graph's branches make, one bit each.
#pragma once

#include "render/condition.h"

typedef struct CirGraph CirGraph;

enum {
    CIR_GRAPH_MAX_SWITCHES = 64,
    CIR_SUBJECT_MAX_CASES = 2 * CIR_GRAPH_MAX_SWITCHES + 1,
};

// Bit N stands for the graph's switch N.
typedef uint64_t CirSwitches;

// What some switches test: a setting, a value of the view or, with no device, a capability.
typedef struct CirSubject {
    CirName name;
    uint32_t row;                          // In the view's table: see view/values.h.
    const struct CirNamedSetting *setting; // May be NULL.
    float initial;
    float min;
    float max;
    bool is_whole;
    uint32_t feature_bit; // If it is a scene feature: 1 << its CirSceneFeature.
    CirSwitches switches;
} CirSubject;

typedef struct CirSwitch {
    uint32_t subject;
    CirRelation relation;
    float number;
} CirSwitch;

// The switches as a view's table of rows sets them.
CirSwitches cir_graph_switches(const CirGraph *graph, const CirVec4 *rows);

// Likewise, as the config itself does, in an empty scene.
CirSwitches cir_graph_initial_switches(const CirGraph *graph);

// A bit for each CirSceneFeature without which the switches cannot be so.
uint32_t cir_graph_needed_features(const CirGraph *graph, CirSwitches on, CirSwitches off);

// Those of one subject, when it has this value.
CirSwitches cir_subject_switches(const CirGraph *graph, uint32_t subject, float value);

// Writes a value for each way in which the subject can set its switches, its initial one first.
uint32_t cir_subject_cases(const CirGraph *graph, uint32_t subject,
                           float cases[CIR_SUBJECT_MAX_CASES]);

// Whether any values give these switches: "msaa == 4" cannot be on while "msaa > 1" is off.
bool cir_graph_switches_can_be(const CirGraph *graph, CirSwitches on, CirSwitches off);
