// cirrate/timeline.h: stepping, pausing, saving, loading and rewinding the running game.
//
//     cir_engine_save(context, "before.save");
//     cir_engine_rewind(context, 60, NULL);
//
// Between ticks, as from a console, a socket or a test, each of these acts at once. From the game's
// own code, saving, loading and rewinding wait for the end of the tick, and a path is the name of a
// slot in the user's data folder.
#pragma once

#include "cirrate/api.h"

// clang-format off
#define CIR_TIMELINE_API(API)                                                                      \
    API(engine, pause, EFFECT, VOID, "Stops ticking, other than by `engine.step`.")                \
    API(engine, resume, EFFECT, VOID, "Undoes `engine.pause` or `--paused`.")                      \
    API(engine, save, EFFECT, VOID, "Writes the whole state to a save file.",                      \
        (TEXT, path, "The file. From a game's script, a slot's name, such as `quick`."))           \
    API(engine, load, EFFECT, VOID,                                                                \
        "Replaces the state with a save file's. If that is refused, the game is untouched.",       \
        (TEXT, path, "The file. From a game's script, a slot's name, such as `quick`."))           \
    API(engine, has_save, LOCAL, BOOL, "Whether a slot has been saved to.",                        \
        (TEXT, slot, "Such as `quick`."))                                                          \
    API(engine, rewind, EFFECT, VOID, "Goes back in time, and lets the game go on from there.",    \
        (UINT, ticks, "How far. From a game's script, at most the project's `rewind_reach`."),      \
        (TREE, carry, "Values to keep, for `rewound` and `engine.carried`.", .optional = true))            \
    API(engine, carried, READS, TREE, "Gives the values that the latest rewind carried, if any.")
// clang-format on

CIR_TIMELINE_API(CIR_API_DECLARE)

// The API table's engine.step, engine.stats and engine.screenshot. In C they have these names,
// since cirrate/engine.h uses the plain ones. Only between ticks.
uint32_t cir_timeline_step(CirContext *context, uint32_t ticks); // Gives the tick reached.
const CirNode *cir_timeline_stats(CirContext *context);
void cir_timeline_screenshot(CirContext *context, const char *path);
