// The functions that catch errors, changed so that none can catch a limit being reached; and
// coroutines, which cannot be saved and so may not outlive the call that made them.
#include "script/lua/sandbox.h"

#include <lualib.h>
#include <string.h>

static bool is_limit_error(lua_State *state, int index)
{
    const bool is_text = lua_type(state, index) == LUA_TSTRING;
    return cir_lua_of(state)->budget < 0 ||
           (is_text && strcmp(lua_tostring(state, index), "not enough memory") == 0);
}

// `below` values lie under the `true` that was pushed before the call.
static int finish_protected_call(lua_State *state, int status, lua_KContext below)
{
    if (status == LUA_OK || status == LUA_YIELD) {
        return lua_gettop(state) - (int)below;
    }
    if (is_limit_error(state, -1)) {
        return lua_error(state);
    }

    lua_pushboolean(state, false);
    lua_insert(state, -2);
    return 2;
}

static int protected_call(lua_State *state)
{
    luaL_checkany(state, 1);
    lua_pushboolean(state, true);
    lua_insert(state, 1);

    const int count = lua_gettop(state) - 2;
    const int status = lua_pcallk(state, count, LUA_MULTRET, 0, 0, finish_protected_call);
    return finish_protected_call(state, status, 0);
}

// The upvalue is the script's handler. It would run uncounted for an error raised by the counter.
static int handle_error(lua_State *state)
{
    if (!is_limit_error(state, 1)) {
        lua_pushvalue(state, lua_upvalueindex(1));
        lua_insert(state, 1);
        lua_call(state, 1, 1);
    }
    return 1;
}

static int handled_call(lua_State *state)
{
    luaL_checktype(state, 2, LUA_TFUNCTION);
    const int count = lua_gettop(state) - 2;

    // From (function, handler, arguments) to (handler, true, function, arguments).
    lua_rotate(state, 2, -1);
    lua_pushcclosure(state, handle_error, 1);
    lua_pushboolean(state, true);
    lua_rotate(state, 1, 2);

    const int status = lua_pcallk(state, count, LUA_MULTRET, 1, 1, finish_protected_call);
    return finish_protected_call(state, status, 1);
}

static uintptr_t *birth_of(lua_State *coroutine)
{
    return lua_getextraspace(coroutine);
}

static int create(lua_State *state)
{
    cir_lua_call_replaced(state);
    *birth_of(lua_tothread(state, -1)) = cir_lua_of(state)->call_number;
    return 1;
}

static void check_birth(lua_State *state, uintptr_t birth)
{
    if (birth != cir_lua_of(state)->call_number) {
        luaL_error(state, "this coroutine is from an earlier call; one cannot be saved, so keep "
                          "what lasts longer than a tick in `state`");
    }
}

// For `resume` and `close`, which both give false and the error when the coroutine fails.
static int run_coroutine(lua_State *state)
{
    luaL_checktype(state, 1, LUA_TTHREAD);
    check_birth(state, *birth_of(lua_tothread(state, 1)));

    const int count = cir_lua_call_replaced(state);
    const bool has_failed = !lua_toboolean(state, -count);
    return has_failed && is_limit_error(state, -1) ? lua_error(state) : count;
}

// The upvalues are what the stock `wrap` gave, and the call that it was made in.
static int call_wrapped(lua_State *state)
{
    check_birth(state, (uintptr_t)lua_tointeger(state, lua_upvalueindex(2)));

    lua_pushvalue(state, lua_upvalueindex(1));
    lua_insert(state, 1);
    lua_call(state, lua_gettop(state) - 1, LUA_MULTRET);
    return lua_gettop(state);
}

static int wrap(lua_State *state)
{
    cir_lua_call_replaced(state);
    lua_pushinteger(state, (lua_Integer)cir_lua_of(state)->call_number);
    lua_pushcclosure(state, call_wrapped, 2);
    return 1;
}

void cir_lua_open_protected(lua_State *state)
{
    // New threads copy the main one's extra space, and no call has the number 0.
    *birth_of(cir_lua_of(state)->main) = 0;
    *birth_of(state) = 0;

    static const luaL_Reg base[] = {
        {"pcall", protected_call},
        {"xpcall", handled_call},
        {NULL, NULL},
    };
    static const luaL_Reg coroutine[] = {
        {"create", create}, {"resume", run_coroutine}, {"close", run_coroutine}, {"wrap", wrap},
        {NULL, NULL},
    };
    cir_lua_replace_functions(state, LUA_GNAME, base);
    cir_lua_replace_functions(state, LUA_COLIBNAME, coroutine);
}
