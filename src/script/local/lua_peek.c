#include "script/local/lua_peek.h"

#include "script/lua/length.h"
#include "script/lua/marshal.h"

static lua_Integer index_of(const CirValueStep *step)
{
    return (lua_Integer)step->index + (step->kind == CIR_STEP_ROW);
}

// Where a key's string is kept, beside the local scripts' records.
static lua_Integer slot_of(const CirValueStep *step)
{
    return (lua_Integer)step->name;
}

void cir_lua_push_step(lua_State *state, const CirValueStep *step)
{
    if (step->kind != CIR_STEP_KEY) {
        lua_pushinteger(state, index_of(step));
        return;
    }

    lua_pushstring(state, step->key);
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_LOCAL_SCRIPTS);
    lua_pushvalue(state, -2);
    lua_rawseti(state, -2, slot_of(step));
    lua_pop(state, 1);
}

static bool take_plain(lua_State *state, int type, CirAny *value)
{
    // A table with a metatable may be a view, whose items are in another.
    if (type == LUA_TTABLE && !lua_getmetatable(state, -1)) {
        const lua_Integer length = cir_lua_raw_length(state, lua_gettop(state));
        *value = (CirAny){&cir_type_int, {.integer = (int32_t)CIR_MIN(length, INT32_MAX)}};
        return true;
    }

    CirValue plain;
    plain.any = (CirAny){0};
    const bool is_scalar = type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING;
    if (!is_scalar || !cir_lua_to_value(state, -1, &cir_type_any, &plain)) {
        return false;
    }
    *value = plain.any;
    return true;
}

bool cir_lua_peek(lua_State *state, const CirValuePath *path, CirAny *value)
{
    int table = lua_gettop(state);
    int type = lua_type(state, table);
    const int keys = table + 1;
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_LOCAL_SCRIPTS);

    for (uint32_t i = 0; i < path->count; i++) {
        const CirValueStep *step = &path->steps[i];
        if (type != LUA_TTABLE) {
            return false;
        }

        if (step->kind != CIR_STEP_KEY) {
            type = lua_rawgeti(state, table, index_of(step));
        } else if (lua_rawgeti(state, keys, slot_of(step)) == LUA_TSTRING) {
            type = lua_rawget(state, table);
        } else {
            return false;
        }

        if (type == LUA_TNIL) {
            *value = (CirAny){0};
            return !lua_getmetatable(state, table);
        }
        table = keys + 1 + (int)i;
    }
    return take_plain(state, type, value);
}
