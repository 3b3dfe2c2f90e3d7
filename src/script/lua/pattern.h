// script/lua/pattern.h: matches the patterns of section 6.4.1 of Lua's manual, and counts each step
// against the budget. Lua's own matcher cannot be interrupted, however long it backtracks.
#pragma once

#include "script/lua/machine.h"

#define CIR_LUA_MOST_CAPTURES 32

typedef struct CirLuaSlice {
    const char *begin;
    const char *end;
} CirLuaSlice;

// Fill in the first three fields.
typedef struct CirLuaMatcher {
    lua_State *state;
    CirLuaSlice subject;
    CirLuaSlice pattern; // A `^` at its start is an ordinary character.
    size_t unpaid_bytes;

    // The latest match.
    CirLuaSlice whole;
    CirLuaSlice captures[CIR_LUA_MOST_CAPTURES]; // One of a position has no end.
    uint32_t capture_count;
    uint32_t open_captures; // A bit for each whose `)` is missing.
} CirLuaMatcher;

// Whether the pattern matches exactly at `start`. A fault in it is an error once it is reached.
bool cir_lua_match_at(CirLuaMatcher *matcher, const char *start);

// Pushes a capture of the latest match. If the pattern has none, capture 0 is the whole match.
void cir_lua_push_capture(const CirLuaMatcher *matcher, uint32_t index);

static inline size_t cir_lua_slice_size(CirLuaSlice slice)
{
    return (size_t)(slice.end - slice.begin);
}
