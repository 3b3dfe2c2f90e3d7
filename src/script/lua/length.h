// script/lua/length.h: a length for lists with holes that is the same in every process.
//
// Lua's `#` may give any border of such a list, and which one depends on how the table grew, which
// no save can hold. The length here depends only on which keys are there. Lua offers no hook for
// the `#` of a plain table, so source text is rewritten as it loads: `#list` becomes
// `"#list"^list`. That binds as tightly, keeps every line's number, and reaches the `__pow` of
// strings with the operand's name at hand for an error.
#pragma once

#include "script/lua/machine.h"

void cir_lua_open_length(lua_State *state);

// Pushes the source, rewritten.
const char *cir_lua_push_rewritten(lua_State *state, const char *source, size_t size);

// As lua_rawlen, for a table.
lua_Integer cir_lua_raw_length(lua_State *state, int table);

// As luaL_len.
lua_Integer cir_lua_length(lua_State *state, int index);

// The same, but a list with holes reaches to its last item: for `table.unpack({ 1, nil, 3 })`.
lua_Integer cir_lua_extent(lua_State *state, int index);
