// string.find, match, gmatch and gsub, as the manual has them, over a matcher that counts its
// steps.
#include "script/lua/pattern.h"
#include "script/lua/sandbox.h"

#include <lualib.h>
#include <string.h>

enum {
    SUBJECT = 1,
    PATTERN,
    REPLACEMENT,
};

// The upvalues of the function that gmatch gives, after the subject and the pattern.
enum {
    NEXT_OFFSET = PATTERN + 1,
    HAS_MATCHED,
};

static CirLuaSlice check_slice(lua_State *state, int index)
{
    size_t size = 0;
    const char *text = luaL_checklstring(state, index, &size);
    return (CirLuaSlice){text, text + size};
}

static CirLuaMatcher check_matcher(lua_State *state, int subject, int pattern)
{
    CirLuaMatcher matcher = {state, check_slice(state, subject)};
    matcher.pattern = check_slice(state, pattern);
    return matcher;
}

// How many bytes come before the position in the third argument, which may be past the end.
static size_t check_start(const CirLuaMatcher *matcher)
{
    const lua_Integer size = (lua_Integer)cir_lua_slice_size(matcher->subject);
    const lua_Integer position = luaL_optinteger(matcher->state, 3, 1);
    const lua_Integer offset = position < 0 ? size + position : position - 1;
    return (size_t)CIR_MAX(0, offset);
}

static bool remove_anchor(CirLuaMatcher *matcher)
{
    const bool is_anchored = *matcher->pattern.begin == '^';
    matcher->pattern.begin += is_anchored ? 1 : 0;
    return is_anchored;
}

// Finds the first match from `offset` on. It may not be an empty one at the end of the last match.
static bool search(CirLuaMatcher *matcher, size_t offset, bool is_anchored, bool follows_match)
{
    const size_t size = cir_lua_slice_size(matcher->subject);
    const size_t last = is_anchored ? CIR_MIN(offset, size) : size;

    bool is_found = false;
    for (size_t at = offset; at <= last && !is_found; at++) {
        is_found = cir_lua_match_at(matcher, matcher->subject.begin + at) &&
                   !(follows_match && matcher->whole.end == matcher->subject.begin + offset);
    }

    cir_lua_charge_bytes(matcher->state, matcher->unpaid_bytes);
    matcher->unpaid_bytes = 0;
    return is_found;
}

// Looks for the pattern as it stands. Even this can take the product of the two sizes.
static bool search_plain(CirLuaMatcher *matcher, size_t offset)
{
    const size_t subject_size = cir_lua_slice_size(matcher->subject);
    const size_t size = cir_lua_slice_size(matcher->pattern);

    bool is_found = false;
    size_t compared = 0;
    for (size_t at = offset; at + size <= subject_size && !is_found; at++) {
        const char *text = matcher->subject.begin + at;
        size_t same = 0;
        while (same < size && text[same] == matcher->pattern.begin[same]) {
            same++;
        }

        is_found = same == size;
        matcher->whole = (CirLuaSlice){text, text + size};
        compared += same + 1;
        if (compared > size + LUAL_BUFFERSIZE) {
            cir_lua_charge_bytes(matcher->state, compared);
            compared = 0;
        }
    }

    cir_lua_charge_bytes(matcher->state, compared);
    return is_found;
}

static bool has_magic(const CirLuaMatcher *matcher)
{
    cir_lua_charge_bytes(matcher->state, cir_lua_slice_size(matcher->pattern));
    for (const char *at = matcher->pattern.begin; at < matcher->pattern.end; at++) {
        if (*at != '\0' && strchr("^$(%.[*+-?", *at) != NULL) {
            return true;
        }
    }
    return false;
}

static int push_captures(const CirLuaMatcher *matcher, uint32_t least)
{
    const uint32_t count = CIR_MAX(matcher->capture_count, least);
    luaL_checkstack(matcher->state, (int)count, NULL);
    for (uint32_t i = 0; i < count; i++) {
        cir_lua_push_capture(matcher, i);
    }
    return (int)count;
}

static int find(lua_State *state)
{
    CirLuaMatcher matcher = check_matcher(state, SUBJECT, PATTERN);
    const size_t start = check_start(&matcher);
    const bool is_plain = lua_toboolean(state, 4) || !has_magic(&matcher);
    const bool is_found = is_plain ? search_plain(&matcher, start)
                                   : search(&matcher, start, remove_anchor(&matcher), false);
    if (!is_found) {
        lua_pushnil(state);
        return 1;
    }

    lua_pushinteger(state, matcher.whole.begin - matcher.subject.begin + 1);
    lua_pushinteger(state, matcher.whole.end - matcher.subject.begin);
    return 2 + push_captures(&matcher, 0);
}

static int match(lua_State *state)
{
    CirLuaMatcher matcher = check_matcher(state, SUBJECT, PATTERN);
    const size_t start = check_start(&matcher);
    if (!search(&matcher, start, remove_anchor(&matcher), false)) {
        lua_pushnil(state);
        return 1;
    }
    return push_captures(&matcher, 1);
}

static int next_match(lua_State *state)
{
    CirLuaMatcher matcher =
        check_matcher(state, lua_upvalueindex(SUBJECT), lua_upvalueindex(PATTERN));
    const size_t offset = (size_t)lua_tointeger(state, lua_upvalueindex(NEXT_OFFSET));
    if (!search(&matcher, offset, false, lua_toboolean(state, lua_upvalueindex(HAS_MATCHED)))) {
        return 0;
    }

    lua_pushinteger(state, matcher.whole.end - matcher.subject.begin);
    lua_replace(state, lua_upvalueindex(NEXT_OFFSET));
    lua_pushboolean(state, true);
    lua_replace(state, lua_upvalueindex(HAS_MATCHED));
    return push_captures(&matcher, 1);
}

static int each_match(lua_State *state)
{
    const CirLuaMatcher matcher = check_matcher(state, SUBJECT, PATTERN);
    const size_t start = check_start(&matcher);

    lua_settop(state, PATTERN);
    lua_pushinteger(state, (lua_Integer)start);
    lua_pushboolean(state, false);
    lua_pushcclosure(state, next_match, HAS_MATCHED);
    return 1;
}

static void add_slice(lua_State *state, luaL_Buffer *result, CirLuaSlice slice)
{
    cir_lua_charge_bytes(state, cir_lua_slice_size(slice));
    luaL_addlstring(result, slice.begin, cir_lua_slice_size(slice));
}

// `name` is what follows a `%` in the replacement.
static void add_escape(const CirLuaMatcher *matcher, luaL_Buffer *result, char name)
{
    lua_State *state = matcher->state;
    if (name == '%') {
        luaL_addchar(result, '%');
    } else if (name == '0') {
        add_slice(state, result, matcher->whole);
    } else if (name < '1' || name > '9') {
        luaL_error(state, "invalid use of '%%' in replacement string; write %%%% for the sign");
    } else if ((uint32_t)(name - '0') > CIR_MAX(matcher->capture_count, 1U)) {
        luaL_error(state, "invalid capture index %%%c in replacement string", name);
    } else {
        cir_lua_push_capture(matcher, (uint32_t)(name - '1'));
        luaL_addvalue(result);
    }
}

static void add_expanded(const CirLuaMatcher *matcher, luaL_Buffer *result)
{
    const CirLuaSlice text = check_slice(matcher->state, REPLACEMENT);
    cir_lua_charge_bytes(matcher->state, cir_lua_slice_size(text));

    // A `%` at the very end finds the zero that follows each of Lua's strings.
    for (const char *at = text.begin; at < text.end; at++) {
        if (*at == '%') {
            add_escape(matcher, result, *++at);
        } else {
            luaL_addchar(result, *at);
        }
    }
}

// Asks the table or the function. Nil or false keeps the match.
static void add_answer(const CirLuaMatcher *matcher, luaL_Buffer *result)
{
    lua_State *state = matcher->state;
    if (lua_istable(state, REPLACEMENT)) {
        cir_lua_push_capture(matcher, 0);
        lua_gettable(state, REPLACEMENT);
    } else {
        lua_pushvalue(state, REPLACEMENT);
        lua_call(state, push_captures(matcher, 1), 1);
    }

    if (!lua_toboolean(state, -1)) {
        lua_pop(state, 1);
        add_slice(state, result, matcher->whole);
    } else if (lua_isstring(state, -1)) {
        cir_lua_charge_bytes(state, cir_lua_slice_size(check_slice(state, -1)));
        luaL_addvalue(result);
    } else {
        luaL_error(state, "invalid replacement value (a %s); give text, a number, nil or false",
                   luaL_typename(state, -1));
    }
}

static int substitute(lua_State *state)
{
    CirLuaMatcher matcher = check_matcher(state, SUBJECT, PATTERN);
    const bool is_text = lua_isstring(state, REPLACEMENT);
    luaL_argexpected(
        state, is_text || lua_istable(state, REPLACEMENT) || lua_isfunction(state, REPLACEMENT),
        REPLACEMENT, "string/function/table");

    const bool is_anchored = remove_anchor(&matcher);
    const lua_Integer asked = luaL_optinteger(state, 4, LUA_MAXINTEGER);
    const lua_Integer most = is_anchored ? CIR_MIN(asked, 1) : asked;

    luaL_Buffer result;
    luaL_buffinit(state, &result);
    const char *copied = matcher.subject.begin;
    lua_Integer count = 0;
    while (count < most &&
           search(&matcher, (size_t)(copied - matcher.subject.begin), is_anchored, count > 0)) {
        add_slice(state, &result, (CirLuaSlice){copied, matcher.whole.begin});
        if (is_text) {
            add_expanded(&matcher, &result);
        } else {
            add_answer(&matcher, &result);
        }
        copied = matcher.whole.end;
        count++;
    }

    add_slice(state, &result, (CirLuaSlice){copied, matcher.subject.end});
    luaL_pushresult(&result);
    lua_pushinteger(state, count);
    return 2;
}

void cir_lua_open_patterns(lua_State *state)
{
    static const luaL_Reg string[] = {
        {"find", find},   {"gmatch", each_match}, {"gsub", substitute},
        {"match", match}, {NULL, NULL},
    };
    cir_lua_replace_functions(state, LUA_STRLIBNAME, string);
}
