// render/surroundings/steps.h: runs a modifier's own list of modifiers as the steps of a layer
// cache.
#pragma once

#include "render/modifier.h"
#include "render/surroundings/layer_cache.h"

typedef struct CirMapSteps {
    CirPlace place;
    CirWord maps;
    CirModifierList modifiers;
    uint32_t steps_per_frame;
} CirMapSteps;

// The keys of a modifier whose struct has a CirMapSteps named `steps`.
// clang-format off
#define CIR_MAP_STEP_FIELDS(Struct)                                                                \
    {CIR_FIELD_NAMED("place", Struct, steps.place, &cir_type_place)},                              \
    {CIR_FIELD_NAMED("maps", Struct, steps.maps, &cir_type_word), .required = true,                \
     .doc = "An array with `keep = true`, which `modifiers` fill. Up to 32 layers are used."},     \
    {CIR_FIELD_NAMED("modifiers", Struct, steps.modifiers, &cir_type_modifier_list),               \
     .required = true, .doc = "Each pass is a step, and draws only to the layers that need it."},  \
    {CIR_FIELD_NAMED("steps_per_frame", Struct, steps.steps_per_frame, &cir_type_uint), .min = 1,  \
     .max = 1024, .doc = "How fast a layer that is out of date is made again."}
// clang-format on

// The owner's first pass. It never runs, but lets `prepare` ask about the maps.
void cir_map_steps_declare_first(CirGraphBuilder *builder, const CirMapSteps *steps);

// As cir_graph_use, for a target that needs a layer for each of the maps'.
void cir_map_steps_use(CirGraphBuilder *builder, CirGraphPass *pass, const CirMapSteps *steps,
                       CirGraphAccess access, const CirWord *target);

// Adds the passes of the modifiers, and reports any that cannot be a step.
void cir_map_steps_declare(CirGraphBuilder *builder, const CirMapSteps *steps);

// Fits the cache to the array, and empties it if the array has lost its contents.
void cir_map_steps_begin(const CirViewCall *call, const CirMapSteps *steps, CirLayerCache *cache);

// The owner has `own_passes` of its own, and `own_steps`, which both come before the modifiers'.
// This leaves out those of the modifiers' passes, and their layers, that are not due.
CirLayerWork cir_map_steps_plan(const CirViewCall *call, const CirMapSteps *steps,
                                CirLayerCache *cache, uint32_t claimed, uint32_t own_passes,
                                uint32_t own_steps);
