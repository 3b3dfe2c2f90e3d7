// script/lua/machine.h: one Lua state, and the only way into it: a call with a budget that ends in
// success or in a CirError.
//
// Lua raises errors with longjmp. So a function that takes a lua_State may not return, runs only
// inside cir_lua_run, and keeps its working memory in the machine or in Lua, never on the heap.
#pragma once

#include "asset/assets.h"
#include "base/array.h"
#include "base/buffer.h"
#include "base/map.h"
#include "script/lua/game.h"
#include "script/lua/pool.h"
#include "world/random.h"

#include <lauxlib.h>
#include <lua.h>

// What the engine keeps in Lua's registry.
typedef enum CirLuaSlot {
    CIR_LUA_SLOT_THREADS = LUA_RIDX_LAST + 2, // The one before is luaL_ref's.
    CIR_LUA_SLOT_GAME,                        // The table that the script returned.
    CIR_LUA_SLOT_STATE,                       // With the next three, the roots of state.h.
    CIR_LUA_SLOT_SCRIPTS,
    CIR_LUA_SLOT_TASKS,
    CIR_LUA_SLOT_LISTENERS,
    CIR_LUA_SLOT_CLASSES,        // From a class to its record: see runtime/classes.lua.
    CIR_LUA_SLOT_CLASSES_IN_USE, // A list of records: see state.h.
    CIR_LUA_SLOT_METHODS,        // From the number of a type of handle to its methods.
    CIR_LUA_SLOT_LOANS,          // See guest.c.
    CIR_LUA_SLOT_LOCAL_SCRIPTS,  // See script/local/lua.c.
    CIR_LUA_SLOT_MODULES, // From a path to what `require` gives for it. The last plain table.
    CIR_LUA_SLOT_VECTOR_METATABLE,
    CIR_LUA_SLOT_VIEW_METATABLE,
    CIR_LUA_SLOT_VIEWS,      // From a table to its view, and from a view to its table.
    CIR_LUA_SLOT_METATABLES, // From each of the script's metatables to where it was first set.
    CIR_LUA_SLOT_NEXT_TABLE, // The table that `next` is going through, and its keys.
    CIR_LUA_SLOT_NEXT_KEYS,
    CIR_LUA_SLOT_ENTRIES, // See runtime.h.
    CIR_LUA_SLOT_PARCEL,
    CIR_LUA_SLOT_PROXY_METATABLE,
} CirLuaSlot;

// A file that has been asked for, whether or not it loaded.
typedef struct CirLuaFile {
    CirResource *resource;
    uint32_t version; // The last one that was tried.
    bool is_used;     // By the latest attempt to load the game.
    bool is_local;    // Only a local script runs it, so an edit of it leaves the game alone.
} CirLuaFile;

enum {
    CIR_LUA_MAX_DEPTH = 16
};

// What a debugger needs to know of a call in progress.
typedef struct CirLuaWatchedCall {
    const char *name;
    uint64_t moment;
} CirLuaWatchedCall;

typedef struct CirLua {
    CirLuaPool pool; // First, since Lua hands back the pool's address.
    CirContext *context;
    CirLuaLimits limits;
    lua_State *main;
    lua_State *threads[CIR_LUA_MAX_DEPTH]; // One runs the calls at each depth. NULL after an error.
    uint32_t depth;    // Of calls in progress: an API function may call back in.
    bool is_abandoned; // Destroyed during a call, so it goes once that returns.
    bool is_guest;     // See guest.h.
    lua_Integer loan_count;
    uintptr_t call_count;

    // The call in progress.
    const struct CirLuaCall *call;
    void *argument;
    int64_t budget;
    uintptr_t call_number;
    bool is_loading; // The top level of a file is running.
    CirName loading_file;
    lua_Integer next_position;
    const struct CirEntityEvent *event; // The one that is being delivered.
    bool has_reached_limit;             // In the latest cir_lua_run_entry.

    CirMap failed_effects; // Those that have been reported: see base/error_filter.h.

    struct CirDebugProbe *probe; // NULL unless this is the machine of an engine's game.
    CirLuaWatchedCall watched[CIR_LUA_MAX_DEPTH];

    CirRandom local_random; // For loading and drawing, which leave the world's numbers alone.
    CirName script;         // The game's own, which is then the first file. 0: none.
    CIR_ARRAY(CirLuaFile) files;
    CIR_ARRAY(const CirType *) handle_types;
    const void *vector_metatable;
    const void *view_metatable;

    // Working memory: see keys.h and state.h.
    CIR_ARRAY(struct CirLuaKey) keys;
    CIR_ARRAY(uint32_t) key_order;
    CIR_ARRAY(struct CirLuaOrigin) origins;
    CIR_ARRAY(struct CirLuaEntry) entries;
    CIR_ARRAY(uint32_t) table_queue;
    CirMap table_numbers;
    CirMap class_numbers;
    CirArena trees;
} CirLua;

typedef struct CirLuaCall {
    lua_CFunction function; // Gets nothing on its stack.
    void *argument;         // For it to find in the machine.

    // What a stack trace calls the script's function. NULL for the engine's own work, which has no
    // limits.
    const char *name;
    bool is_reload;     // May go past the memory cap a little, since it may be the cure.
    bool is_entry;      // The runtime's own, which makes a call of each callback.
    bool is_local;      // A menu's, and not the game's own.
    bool shares_budget; // With the call that it interrupts.

    // Where to put an error that no line of a script has led to. NULL: the top of the first file.
    const char *file;
    uint32_t line;
} CirLuaCall;

// With the sandbox, the `cir` table and an empty `state`.
CirLua *cir_lua_create(CirContext *context, CirError *error);

// The machine of the context's game. One is made if the game has no script.
CirLua *cir_lua_game_machine(CirContext *context, CirError *error);

// The same, but NULL if there is none.
CirLua *cir_lua_game_machine_if_any(CirContext *context);

// Reports an error in the game's code, once for each line, and marks the game as failed.
void cir_lua_game_fail(CirContext *context, const CirError *error);

// Accepts NULL.
void cir_lua_destroy(CirLua *lua);

// A script that runs out of instructions or of memory fails with CIR_ERROR_LIMIT.
bool cir_lua_run(CirLua *lua, const CirLuaCall *call, CirError *error);

// Counts work done in C against the budget, and raises an error if that runs out.
void cir_lua_charge(lua_State *state, int64_t instructions);

// The same, for text that is read or made.
void cir_lua_charge_bytes(lua_State *state, size_t size);

// Fills a slot with a table that does not keep its keys alive.
void cir_lua_make_weak_slot(lua_State *state, CirLuaSlot slot);

// Raises Lua's own error for a lack of memory.
int cir_lua_raise_memory(lua_State *state) __attribute__((noreturn));

static inline CirLua *cir_lua_of(lua_State *state)
{
    void *pool = NULL;
    lua_getallocf(state, &pool);
    return pool;
}
