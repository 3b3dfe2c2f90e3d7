// The functions that go through text in C, where no instruction is counted. Each pays for the bytes
// that it reads or makes. Memory bounds one call, so most can pay afterwards.
#include "script/lua/sandbox.h"

#include <lualib.h>

static size_t text_length(lua_State *state, int index)
{
    return lua_type(state, index) == LUA_TSTRING ? lua_rawlen(state, index) : 0;
}

static void charge_top_values(lua_State *state, int count)
{
    cir_lua_charge(state, count);
    for (int i = 1; i <= count; i++) {
        cir_lua_charge_bytes(state, text_length(state, -i));
    }
}

// For a function whose work follows what it gives, however long its subject is.
static int pay_for_results(lua_State *state)
{
    for (int i = 1; i <= lua_gettop(state); i++) {
        cir_lua_hide_nan_sign(state, i);
    }

    const int count = cir_lua_call_replaced(state);
    charge_top_values(state, count);
    return count;
}

// For a function that reads the whole of its first argument.
static int pay_for_subject(lua_State *state)
{
    cir_lua_charge_bytes(state, text_length(state, 1));
    return pay_for_results(state);
}

static int repeat(lua_State *state)
{
    // Repeating nothing takes time, and no memory that would stop it.
    size_t length = 0;
    size_t separator_length = 0;
    cir_lua_hide_nan_sign(state, 1);
    luaL_checklstring(state, 1, &length);
    const lua_Integer count = luaL_checkinteger(state, 2);
    luaL_optlstring(state, 3, "", &separator_length);
    if (length + separator_length == 0 && count > 0) {
        cir_lua_charge(state, count);
    }
    return pay_for_results(state);
}

// How many bytes of the subject come before the position that an argument gives.
static size_t offset_of(lua_State *state, int argument, lua_Integer fallback)
{
    const lua_Integer length = (lua_Integer)text_length(state, 1);
    const lua_Integer position = luaL_optinteger(state, argument, fallback);
    const lua_Integer offset = position < 0 ? length + position : position - 1;
    return (size_t)CIR_MAX(0, CIR_MIN(offset, length));
}

static int count_characters(lua_State *state)
{
    const size_t start = offset_of(state, 2, 1);
    const size_t end = offset_of(state, 3, -1);
    cir_lua_charge_bytes(state, end > start ? end - start : 0);
    return cir_lua_call_replaced(state);
}

static int find_character(lua_State *state)
{
    const lua_Integer steps = luaL_checkinteger(state, 2);
    const uint64_t distance = steps < 0 ? 0 - (uint64_t)steps : (uint64_t)steps;
    cir_lua_charge_bytes(state, CIR_MIN(distance, text_length(state, 1)));
    return cir_lua_call_replaced(state);
}

void cir_lua_open_text(lua_State *state)
{
    static const luaL_Reg base[] = {{"tonumber", pay_for_subject}, {NULL, NULL}};
    static const luaL_Reg string[] = {
        {"byte", pay_for_results},
        {"char", pay_for_results},
        {"lower", pay_for_results},
        {"pack", pay_for_subject},
        {"packsize", pay_for_subject},
        {"rep", repeat},
        {"reverse", pay_for_results},
        {"sub", pay_for_results},
        {"unpack", pay_for_subject},
        {"upper", pay_for_results},
        {NULL, NULL},
    };
    static const luaL_Reg utf8[] = {
        {"char", pay_for_results},
        {"codepoint", pay_for_results},
        {"len", count_characters},
        {"offset", find_character},
        {NULL, NULL},
    };
    cir_lua_replace_functions(state, LUA_GNAME, base);
    cir_lua_replace_functions(state, LUA_STRLIBNAME, string);
    cir_lua_replace_functions(state, LUA_UTF8LIBNAME, utf8);
}
