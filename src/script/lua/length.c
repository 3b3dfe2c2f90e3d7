#include "script/lua/length.h"

#include <ctype.h>
#include <lualib.h>
#include <string.h>

static bool has_item(lua_State *state, int table, lua_Integer position)
{
    const bool is_present = lua_rawgeti(state, table, position) != LUA_TNIL;
    lua_pop(state, 1);
    return is_present;
}

// Gallops past the end and then bisects, always by the same steps.
lua_Integer cir_lua_raw_length(lua_State *state, int table)
{
    lua_Integer present = 0;
    lua_Integer absent = 1;
    while (absent <= LUA_MAXINTEGER / 8 && has_item(state, table, absent)) {
        present = absent;
        absent *= 8;
    }

    while (absent - present > 1) {
        const lua_Integer middle = present + (absent - present) / 2;
        *(has_item(state, table, middle) ? &present : &absent) = middle;
    }
    return present;
}

static bool is_plain_table(lua_State *state, int index)
{
    if (!lua_istable(state, index)) {
        return false;
    }

    const bool has_own_length = luaL_getmetafield(state, index, "__len") != LUA_TNIL;
    lua_pop(state, has_own_length ? 1 : 0);
    return !has_own_length;
}

lua_Integer cir_lua_length(lua_State *state, int index)
{
    return is_plain_table(state, index) ? cir_lua_raw_length(state, index) : luaL_len(state, index);
}

lua_Integer cir_lua_extent(lua_State *state, int index)
{
    if (!is_plain_table(state, index)) {
        return luaL_len(state, index);
    }

    lua_Integer last = 0;
    int64_t count = 0;
    lua_pushnil(state);
    for (; lua_next(state, index); count++) {
        lua_pop(state, 1);
        last = lua_isinteger(state, -1) ? CIR_MAX(last, lua_tointeger(state, -1)) : last;
    }
    cir_lua_charge(state, count);
    return last;
}

// The upvalue is the `__pow` that strings had.
static int measure(lua_State *state)
{
    const char *mark = lua_type(state, 1) == LUA_TSTRING ? lua_tostring(state, 1) : "";
    if (mark[0] != '#') {
        return lua_tocfunction(state, lua_upvalueindex(1))(state);
    }

    if (is_plain_table(state, 2)) {
        lua_pushinteger(state, cir_lua_raw_length(state, 2));
    } else if (lua_type(state, 2) == LUA_TSTRING || lua_istable(state, 2) || mark[1] == '\0') {
        lua_len(state, 2);
    } else {
        luaL_error(state, "attempt to get length of a %s value ('%s')", luaL_typename(state, 2),
                   mark + 1);
    }
    return 1;
}

void cir_lua_open_length(lua_State *state)
{
    lua_pushliteral(state, "");
    lua_getmetatable(state, -1);
    lua_getfield(state, -1, "__pow");
    lua_pushcclosure(state, measure, 1);
    lua_setfield(state, -2, "__pow");
    lua_pop(state, 2);
}

// The number of `=` in the long bracket, made of `edge`, that starts at `at`; or else -1.
static ptrdiff_t bracket_level(const char *at, const char *end, char edge)
{
    if (at == end || *at != edge) {
        return -1;
    }

    const char *second = at + 1;
    while (second < end && *second == '=') {
        second++;
    }
    return second < end && *second == edge ? second - at - 1 : -1;
}

// Each `skip_` function gives what follows the thing that starts at `at`.
static const char *skip_long_text(const char *at, const char *end, ptrdiff_t level)
{
    for (at += level + 2; at < end; at++) {
        if (bracket_level(at, end, ']') == level) {
            return at + level + 2;
        }
    }
    return end;
}

static const char *skip_quoted(const char *at, const char *end)
{
    const char quote = *at++;
    while (at < end && *at != quote) {
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    }
    return at < end ? at + 1 : end;
}

static const char *skip_comment(const char *at, const char *end)
{
    const ptrdiff_t level = bracket_level(at + 2, end, '[');
    if (level >= 0) {
        return skip_long_text(at + 2, end, level);
    }

    while (at < end && *at != '\n' && *at != '\r') {
        at++;
    }
    return at;
}

// A string or a comment is stepped over whole, and anything else by a byte.
static const char *skip_token(const char *at, const char *end)
{
    if (*at == '"' || *at == '\'') {
        return skip_quoted(at, end);
    }
    if (*at == '-' && at + 1 < end && at[1] == '-') {
        return skip_comment(at, end);
    }

    const ptrdiff_t level = bracket_level(at, end, '[');
    return level >= 0 ? skip_long_text(at, end, level) : at + 1;
}

static const char *skip_path(const char *at, const char *end)
{
    while (at < end && (isalnum((uint8_t)*at) || *at == '_' || *at == '.')) {
        at++;
    }
    return at;
}

const char *cir_lua_push_rewritten(lua_State *state, const char *source, size_t size)
{
    luaL_Buffer out;
    luaL_buffinit(state, &out);

    const char *end = source + size;
    const char *copied = source;
    for (const char *at = source; at < end; at = skip_token(at, end)) {
        if (*at == '#') {
            luaL_addlstring(&out, copied, (size_t)(at - copied));
            luaL_addchar(&out, '"');
            luaL_addlstring(&out, at, (size_t)(skip_path(at + 1, end) - at));
            luaL_addstring(&out, "\"^");
            copied = at + 1;
        }
    }

    luaL_addlstring(&out, copied, (size_t)(end - copied));
    luaL_pushresult(&out);
    return lua_tostring(state, -1);
}
