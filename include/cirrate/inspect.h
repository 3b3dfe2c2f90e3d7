// cirrate/inspect.h: what the console, inspector, profiler, timeline and frame tools ask of a
// running game. docs/tools/inspecting_api.md gives the shape of each answer.
//
//     cir_timeline_seek(context, 120);
//     const CirNode *changes = cir_timeline_compare(context, 119);
//
// Ownership: an answer lasts until the next of these calls.
#pragma once

#include "cirrate/api.h"

// clang-format off
#define CIR_INSPECT_ENTITIES_API(API)                                                              \
    API(inspect, entities, TOOL, TREE,                                                             \
        "Lists the entities of every world, each after its parent, with a `version` of the list.", \
        (TEXT, known, "A version. While it is current, the list is left out.", .optional = true))  \
    API(inspect, entity, TOOL, TREE,                                                               \
        "Gives an entity's local pose, tags and components, in the units of a level file.",        \
        (ENTITY, entity, "The entity. If it has gone, there is no result."))                       \
    API(inspect, set, TOOL, VOID, "Changes one of the values that `inspect.entity` gives.",        \
        (ENTITY, entity, "The entity."),                                                           \
        (TEXT, field, "`position`, `rotation`, `scale`, or a component's, such as `light.color`."),\
        (TREE, value, "In the same units."))

#define CIR_INSPECT_ENGINE_API(API)                                                                \
    API(inspect, variables, TOOL, TREE,                                                            \
        "Lists the variables, each with its value, default, range and documentation.")             \
    API(inspect, log, TOOL, TREE, "Gives the latest lines of the log, oldest first.")              \
    API(inspect, errors, TOOL, TREE, "Lists the errors in content and scripts that still hold.")   \
    API(inspect, id, TOOL, TREE,                                                                   \
        "Gives the `hash` of a text; and, if that text is a hash, the `name` that has it.",        \
        (TEXT, text, "A name, or a hash in hex or decimal digits."))

#define CIR_INSPECT_FRAME_API(API)                                                                 \
    API(inspect, frame, TOOL, TREE,                                                                \
        "Gives the last frame's passes and resources, as `cirrate graph --json` does.")            \
    API(inspect, pick, TOOL, ENTITY,                                                               \
        "Gives the entity whose mesh is at a pixel of the last frame's largest view, or none.",    \
        (VEC2, pixel, "From the top left of the picture."))                                        \
    API(inspect, locate, TOOL, TREE,                                                               \
        "Gives the pixel, as `[x, y]`, where that view shows an entity's origin, if it does.",     \
        (ENTITY, entity, "The entity."))

#define CIR_INSPECT_SCOPES_API(API)                                                                \
    API(profiler, take, TOOL, TREE,                                                                \
        "Gives the frames and scopes timed since the last call. Nothing, while it is stopped.")

#define CIR_INSPECT_TIMELINE_API(API)                                                              \
    API(timeline, status, TOOL, TREE,                                                              \
        "Gives the present `tick`, and the `first` and `last` that `timeline.seek` can reach.")    \
    API(timeline, seek, TOOL, TREE,                                                                \
        "Pauses at a tick, and gives the status. Later ticks are kept until one runs anew.",       \
        (UINT, tick, "Before or after the present one."))                                          \
    API(timeline, values, TOOL, TREE,                                                              \
        "Lists the values of the present state, by the paths that `cirrate diff` prints.",         \
        (TEXT, containing, "Only paths with this in them, such as `state.`.", .optional = true))   \
    API(timeline, compare, TOOL, TREE,                                                             \
        "Lists the values that differ between another tick and the present one.",                  \
        (UINT, tick, "Any that `timeline.seek` can reach."),                                       \
        (TEXT, containing, "Only paths with this in them.", .optional = true))
// clang-format on

CIR_INSPECT_ENTITIES_API(CIR_API_DECLARE)
CIR_INSPECT_ENGINE_API(CIR_API_DECLARE)
CIR_INSPECT_FRAME_API(CIR_API_DECLARE)
CIR_INSPECT_SCOPES_API(CIR_API_DECLARE)
CIR_INSPECT_TIMELINE_API(CIR_API_DECLARE)
