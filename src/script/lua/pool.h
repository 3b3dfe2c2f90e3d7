// script/lua/pool.h: Lua's memory, in size classes, so that garbage is reused and not returned.
//
//     CirLuaPool pool = {.arena = {.heap = heap}, .limit = SIZE_MAX};
//     lua_State *state = lua_newstate(cir_lua_pool_allocate, &pool);
//
// Once the collector has been through a few cycles, a steady script takes nothing from the heap.
#pragma once

#include "base/arena.h"

enum {
    CIR_LUA_POOL_CLASS_COUNT = 56
};

typedef struct CirLuaPool {
    CirArena arena; // Free it once the Lua state is closed.
    void *free_blocks[CIR_LUA_POOL_CLASS_COUNT];
    size_t live_bytes;
    size_t limit; // A request that would take `live_bytes` past this fails.
} CirLuaPool;

// A lua_Alloc, whose first argument is the pool.
void *cir_lua_pool_allocate(void *context, void *block, size_t old_size, size_t size);
