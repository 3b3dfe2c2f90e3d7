// script/cplus/game/game.h: runs the scripts of `cplus` components, as a system of the world.
//
//     while (running) {
//         cir_cplus_game_reload(context); // After the assets and the level have been updated.
//         cir_world_step(world, &input, 1);
//     }
//
// Faults go to the context's diagnostics, and the game goes on.
#pragma once

#include "base/context.h"
#include "script/cplus/threads/runtime.h"

// NULL until some entity has had a script. A restore or a restart may replace it, so never keep it.
CirCplusRuntime *cir_cplus_game_runtime(CirContext *context);

// As the variables set them.
CirCplusLimits cir_cplus_game_limits(const CirContext *context);

// What `cplus.at_fault` chooses for an interactive run.
bool cir_cplus_game_pauses_at_faults(const CirContext *context, bool has_window);

// Starts the scripts of a first level, so that they need not wait for the first tick.
void cir_cplus_game_start(CirContext *context);

// Takes edits to scripts, and says whether there were any. Call it between ticks, each frame.
bool cir_cplus_game_reload(CirContext *context);

// Warns of each waiting thread that a save made now could not bring back in another process.
void cir_cplus_game_note_save(CirContext *context);

// Names the script that is being run by itself, which a component with no `script` then gets. It
// takes the place of the one that a save was made with, whatever that was called.
void cir_cplus_game_set_main(CirContext *context, CirName script);

// Makes an entity with that script, and runs nothing. NULL, with the cause reported, if it cannot.
CirCplusInstance *cir_cplus_game_add_main(CirContext *context);

// Raises that entity's `engine::init`, and calls its `main`.
bool cir_cplus_game_call_main(CirContext *context, CirError *error);

// The resource type, the component, the system, its variables and its functions.
extern const CirModule cir_cplus_module;
