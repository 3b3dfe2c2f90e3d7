// script/lua/game.h: runs a game's Lua script as a system of the context's world.
//
//     cir_world_load_level(world, level);
//     cir_lua_game_load(context, cir_name("main.lua")); // Runs `init`.
//     while (running) {
//         cir_world_reload_level(world); // Both after the assets have been updated.
//         cir_lua_game_reload(context);
//         if (!cir_lua_game_has_failed(context)) {
//             cir_world_step(world, &input, 1); // Runs `update`.
//         }
//         cir_lua_game_draw(context);
//     }
//
// Errors go to the context's diagnostics, each once until the next reload. The world owns the
// script, and its snapshots and hash cover the script's `state`. Without a script, the functions
// other than cir_lua_game_load do nothing.
#pragma once

#include "base/context.h"

typedef struct CirLuaLimits {
    uint64_t instructions; // For one call of init, update or draw. 0: 100 million.
    size_t memory;         // In bytes, for the script as a whole. 0: 256 MiB.
    bool runs_alone;       // The script is a program, which need not return a table.
} CirLuaLimits;

// Waits for the script to load, runs it and calls its `init`. False after reporting an error; the
// game then starts at the first cir_lua_game_reload after the mend. While the world's level is
// broken, `init` waits for it in the same way.
bool cir_lua_game_load(CirContext *context, CirName name);

// The same without `init`, for a world that a save is about to be read into.
bool cir_lua_game_load_code(CirContext *context, CirName name);

// Runs the script afresh if it, or a module that it requires, has been edited, and says whether a
// new version is running. Call between ticks, each frame, paused or not.
bool cir_lua_game_reload(CirContext *context);

// Calls the script's `draw` in CIR_PHASE_DRAW, with a read-only view of `state`.
void cir_lua_game_draw(CirContext *context);

// Calls the script's `migrate(state, from_version)`, if it has one, once an older save has loaded.
// False after reporting an error.
bool cir_lua_game_migrate(CirContext *context, uint32_t from_version);

// Follows each load, after any migration. Brings the entities' scripts up to date with renamed
// classes and files, and fails if some object's class is still defined nowhere.
bool cir_lua_game_finish_load(CirContext *context, CirError *error);

// Calls the script's `rewound(state, carried)`, if it has one.
void cir_lua_game_rewound(CirContext *context, bool has_carried);

// Whether a tick would run any of the script: it has an `update`, a timer or a sequence, and has
// not failed.
bool cir_lua_game_has_work(CirContext *context);

// Whether the game has a script whose `init` is still to succeed.
bool cir_lua_game_awaits_init(CirContext *context);

// Whether `init`, `update` or `draw` has met an error since the script or the level last reloaded.
// An interactive run pauses while this holds. A reload that fails does not set it.
bool cir_lua_game_has_failed(CirContext *context);

// The latest such error. Only while cir_lua_game_has_failed.
const CirError *cir_lua_game_failure(CirContext *context);

// Forgets those errors, so that the game may try again. A game that has not started stays failed.
void cir_lua_game_forgive(CirContext *context);

// False if this error has been met since the last reload. A snapshot and a tick's own check both
// find a function in `state`, and only the first should say so.
bool cir_lua_game_is_new_error(CirContext *context, const CirError *error);

void cir_lua_game_set_limits(CirContext *context, CirLuaLimits limits);

// The script system, and the script resource type.
extern const CirModule cir_lua_module;
