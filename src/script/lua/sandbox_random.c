// math.random and math.randomseed, over the world's generator.
#include "script/lua/sandbox.h"
#include "world/state.h"

#include <lualib.h>

// Drawing and loading do not happen alike on every machine, so they may not use up its numbers.
static CirRandom *generator(lua_State *state)
{
    CirLua *lua = cir_lua_of(state);
    const bool is_local = lua->is_guest || lua->is_loading || lua->context->phase == CIR_PHASE_DRAW;
    return is_local ? &lua->local_random : &lua->context->world->globals.random;
}

static int random_number(lua_State *state)
{
    const int count = lua_gettop(state);
    if (count == 0) {
        lua_pushnumber(state, (lua_Number)(cir_random_next(generator(state)) >> 11) * 0x1p-53);
        return 1;
    }

    luaL_argcheck(state, count <= 2, 3, "there can be at most two");
    lua_Integer low = count == 2 ? luaL_checkinteger(state, 1) : 1;
    lua_Integer high = luaL_checkinteger(state, count);
    if (count == 1 && high == 0) {
        // As in stock Lua, math.random(0) gives any integer.
        low = LUA_MININTEGER;
        high = LUA_MAXINTEGER;
    }
    luaL_argcheck(state, low <= high, count, "interval is empty");

    const uint64_t offset = cir_random_up_to(generator(state), (uint64_t)high - (uint64_t)low);
    const uint64_t bits = (uint64_t)low + offset;
    lua_pushinteger(state, (lua_Integer)bits);
    return 1;
}

static int set_seed(lua_State *state)
{
    *generator(state) = (CirRandom){(uint64_t)luaL_checkinteger(state, 1)};
    return 0;
}

void cir_lua_open_random(lua_State *state)
{
    static const luaL_Reg math[] = {
        {"random", random_number},
        {"randomseed", set_seed},
        {NULL, NULL},
    };
    cir_lua_replace_functions(state, LUA_MATHLIBNAME, math);
}
