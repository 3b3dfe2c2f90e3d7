// script/lua/locals.h: watches what a script keeps outside `state`, for --check-determinism.
//
// A *local* here is any such thing: an upvalue, a global, or a field of a module or a class, with
// all the tables under it. A *fresh* local is as a game that has just been loaded would have it.
//
//     cir_lua_locals_begin_tick(...);
//     ...                              // The tick.
//     cir_lua_locals_end_tick(...);
//     ...                              // Trials of it, before or after cir_lua_locals_make_fresh.
//     cir_lua_locals_put_back(...);    // The game goes on as if there had been no trials.
#pragma once

#include "base/context.h"

typedef struct CirLuaLocal {
    char name[96];
    char file[256]; // As the project names it; "" if unknown.
    uint32_t line;  // 0 if unknown.
} CirLuaLocal;

// The first few, by file, line and name.
typedef struct CirLuaLocals {
    CirLuaLocal items[16];
    uint32_t count;
} CirLuaLocals;

// The locals count as fresh at the first call for each version of the script.
bool cir_lua_locals_begin_tick(CirContext *context, CirError *error);

// Lists those that the tick has changed, and those that are no longer fresh.
bool cir_lua_locals_end_tick(CirContext *context, CirLuaLocals *changed, CirLuaLocals *stale,
                             CirError *error);

bool cir_lua_locals_make_fresh(CirContext *context, CirError *error);

// Also puts back the very tables that `state` had, since a local may be holding one of them.
bool cir_lua_locals_put_back(CirContext *context, CirError *error);

// Around the top level of a file that is required late, whose work any new game would do too.
struct lua_State;
void cir_lua_locals_begin_module(struct lua_State *state);
void cir_lua_locals_end_module(struct lua_State *state);
