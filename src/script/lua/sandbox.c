#include "script/lua/sandbox.h"

#include "base/log.h"
#include "cirrate/api_table.h"
#include "script/lua/length.h"
#include "script/lua/require.h"

#include <lualib.h>
#include <math.h>
#include <string.h>

void cir_lua_replace_functions(lua_State *state, const char *table, const luaL_Reg *functions)
{
    lua_getglobal(state, table);
    for (; functions->name != NULL; functions++) {
        lua_getfield(state, -1, functions->name);
        lua_pushcclosure(state, functions->func, 1);
        lua_setfield(state, -2, functions->name);
    }
    lua_pop(state, 1);
}

void cir_lua_hide_nan_sign(lua_State *state, int index)
{
    if (lua_type(state, index) == LUA_TNUMBER && isnan(lua_tonumber(state, index))) {
        lua_pushnumber(state, NAN);
        lua_replace(state, index);
    }
}

// Whether Lua would show the value by its address.
static bool shows_address(lua_State *state, int index)
{
    const int kind = lua_type(state, index);
    if (kind != LUA_TTABLE && kind != LUA_TFUNCTION && kind != LUA_TTHREAD) {
        return false;
    }

    const bool has_own_text = luaL_getmetafield(state, index, "__tostring") != LUA_TNIL;
    lua_pop(state, has_own_text ? 1 : 0);
    return !has_own_text;
}

static void hide_address(lua_State *state, int index)
{
    if (index <= lua_gettop(state) && shows_address(state, index)) {
        lua_pushstring(state, luaL_typename(state, index));
        lua_replace(state, index);
    }
}

static int to_text(lua_State *state)
{
    hide_address(state, 1);
    cir_lua_hide_nan_sign(state, 1);
    return cir_lua_call_replaced(state);
}

static int format(lua_State *state)
{
    size_t length = 0;
    const char *text = luaL_checklstring(state, 1, &length);

    int argument = 1;
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '%') {
            continue;
        }

        i += 1 + strspn(text + i + 1, "-+ #0123456789.");
        luaL_argcheck(state, text[i] != 'p', 1, "%p gives an address, which differs each run");
        argument += text[i] != '%';
        if (text[i] == 's') {
            hide_address(state, argument);
        }
    }
    for (int i = 2; i <= lua_gettop(state); i++) {
        cir_lua_hide_nan_sign(state, i);
    }

    cir_lua_call_replaced(state);
    cir_lua_charge_bytes(state, length + lua_rawlen(state, -1));
    return 1;
}

static int print(lua_State *state)
{
    // The text is made even when it is dropped, since a __tostring may change the game.
    const int count = lua_gettop(state);
    luaL_Buffer line;
    luaL_buffinit(state, &line);
    for (int i = 1; i <= count; i++) {
        hide_address(state, i);
        cir_lua_hide_nan_sign(state, i);
        luaL_addstring(&line, i > 1 ? "\t" : "");
        luaL_tolstring(state, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');
    cir_lua_charge_bytes(state, luaL_bufflen(&line));

    CirContext *context = cir_lua_of(state)->context;
    if (!context->awaits_load && cir_call_is_allowed(context, CIR_ACCESS_EFFECT, "print")) {
        cir_log_output(luaL_buffaddr(&line), luaL_bufflen(&line));
    }
    return 0;
}

// Replaces the function that gives `load` its pieces, which may be in C and never end, with them.
static void gather_pieces(lua_State *state)
{
    luaL_Buffer whole;
    luaL_buffinit(state, &whole);
    for (;;) {
        lua_pushvalue(state, 1);
        lua_call(state, 0, 1);
        if (lua_type(state, -1) != LUA_TSTRING || lua_rawlen(state, -1) == 0) {
            break;
        }
        cir_lua_charge(state, 1 + (int64_t)lua_rawlen(state, -1));
        luaL_addvalue(&whole);
    }

    lua_pop(state, 1);
    luaL_pushresult(&whole);
    lua_replace(state, 1);
}

static int load_text(lua_State *state)
{
    if (lua_isfunction(state, 1)) {
        gather_pieces(state);
    }

    // Compiling costs about an instruction a byte.
    size_t size = 0;
    const char *source = luaL_checklstring(state, 1, &size);
    cir_lua_charge(state, (int64_t)size);
    cir_lua_push_rewritten(state, source, size);
    lua_replace(state, 1);

    // The fourth argument, an environment, must stay absent if it was.
    lua_settop(state, CIR_MAX(lua_gettop(state), 3));
    lua_pushliteral(state, "t");
    lua_replace(state, 3);
    const int count = cir_lua_call_replaced(state);

    // `load` catches errors, so raise it again if the budget has run out.
    cir_lua_charge(state, 0);
    return count;
}

static void remove_field(lua_State *state, const char *table, const char *name)
{
    lua_getglobal(state, table);
    lua_pushnil(state);
    lua_setfield(state, -2, name);
    lua_pop(state, 1);
}

void cir_lua_open_sandbox(lua_State *state)
{
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
        {LUA_MATHLIBNAME, luaopen_math}, {LUA_STRLIBNAME, luaopen_string},
        {LUA_TABLIBNAME, luaopen_table}, {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    for (uint32_t i = 0; i < CIR_COUNT(libraries); i++) {
        luaL_requiref(state, libraries[i].name, libraries[i].func, true);
        lua_pop(state, 1);
    }

    remove_field(state, LUA_GNAME, "collectgarbage");
    remove_field(state, LUA_GNAME, "dofile");
    remove_field(state, LUA_GNAME, "loadfile");
    remove_field(state, LUA_GNAME, "warn");
    remove_field(state, LUA_STRLIBNAME, "dump");

    static const luaL_Reg base[] = {
        {"load", load_text},   {"print", print}, {"require", cir_lua_require},
        {"tostring", to_text}, {NULL, NULL},
    };
    static const luaL_Reg string[] = {{"format", format}, {NULL, NULL}};
    cir_lua_replace_functions(state, LUA_GNAME, base);
    cir_lua_replace_functions(state, LUA_STRLIBNAME, string);

    cir_lua_open_ordered(state);
    cir_lua_open_random(state);
    cir_lua_open_protected(state);
    cir_lua_open_length(state);
    cir_lua_open_lists(state);
    cir_lua_open_patterns(state);
    cir_lua_open_text(state);
    cir_lua_open_metatables(state);
}
