#include "script/lua/locals_list.h"

#include "base/name.h"
#include "script/lua/image.h"
#include "script/lua/resource.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct Listing {
    int image;
    int listed; // From a holder to the set of its keys that have been dealt with.
    CirLuaLocals *locals;
} Listing;

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    return length;
}

// Whether the line starts as `local a, b, name` does.
static bool declares(const char *line, const char *name)
{
    const char *word = line + strspn(line, " \t");
    if (strncmp(word, "local ", strlen("local ")) != 0) {
        return false;
    }

    for (size_t length = word_length(word); length > 0; length = word_length(word)) {
        if (length == strlen(name) && memcmp(word, name, length) == 0) {
            return true;
        }
        word += length + strspn(word + length, " \t,");
    }
    return false;
}

// Lua keeps no line for a local, so this takes the last that declares one of its name, up to the
// function that uses it. Failing that, it gives the function's.
static uint32_t find_declaration(const CirLua *lua, const CirLuaLocal *local, uint32_t use_line)
{
    const CirScriptData *script =
        cir_assets_data(lua->context->assets, &cir_script_resource, cir_name_hash(local->file));
    const char *text = script == NULL ? NULL : cir_text(&script->source);

    uint32_t found = use_line;
    for (uint32_t line = 1; text != NULL && line <= use_line; line++) {
        found = declares(text, local->name) ? line : found;
        text = strchr(text, '\n');
        text = text == NULL ? NULL : text + 1;
    }
    return found;
}

static void describe_upvalue(lua_State *state, int holder, int key, CirLuaLocal *local)
{
    const char *name = lua_getupvalue(state, holder, (int)lua_tointeger(state, key));
    lua_Debug function;
    lua_pushvalue(state, holder);
    lua_getinfo(state, ">S", &function);

    snprintf(local->name, sizeof local->name, "%s", name);
    if (function.source[0] == '@') {
        snprintf(local->file, sizeof local->file, "%s", function.source + 1);
        local->line = find_declaration(cir_lua_of(state), local, (uint32_t)function.linedefined);
    }
}

static void describe_field(lua_State *state, int image, int holder, int key, CirLuaLocal *local)
{
    lua_pushvalue(state, holder);
    lua_rawget(state, image);
    lua_rawgeti(state, -1, CIR_LUA_IMAGE_TITLE);
    const char *title = lua_tostring(state, -1);
    if (lua_type(state, key) == LUA_TSTRING) {
        snprintf(local->name, sizeof local->name, "%s%s%s", title, title[0] == '\0' ? "" : ".",
                 lua_tostring(state, key));
    } else {
        snprintf(local->name, sizeof local->name, "%s[...]", title[0] == '\0' ? "_G" : title);
    }

    if (lua_rawgeti(state, -2, CIR_LUA_IMAGE_FILE) == LUA_TSTRING) {
        snprintf(local->file, sizeof local->file, "%s", lua_tostring(state, -1));
    }
}

static int compare(const CirLuaLocal *left, const CirLuaLocal *right)
{
    const int by_file = strcmp(left->file, right->file);
    if (by_file != 0) {
        return by_file;
    }
    if (left->line != right->line) {
        return left->line < right->line ? -1 : 1;
    }
    return strcmp(left->name, right->name);
}

// In order, since Lua visits them in one that differs from run to run.
static void insert(CirLuaLocals *locals, const CirLuaLocal *local)
{
    uint32_t at = 0;
    while (at < locals->count && compare(&locals->items[at], local) < 0) {
        at++;
    }
    if (at == CIR_COUNT(locals->items) ||
        (at < locals->count && compare(&locals->items[at], local) == 0)) {
        return;
    }

    locals->count = CIR_MIN(locals->count + 1, CIR_COUNT(locals->items));
    memmove(&locals->items[at + 1], &locals->items[at], (locals->count - 1 - at) * sizeof *local);
    locals->items[at] = *local;
}

// True only the first time.
static bool mark(lua_State *state, int listed, int holder, int key)
{
    lua_pushvalue(state, holder);
    if (lua_rawget(state, listed) == LUA_TNIL) {
        lua_newtable(state);
        lua_pushvalue(state, holder);
        lua_pushvalue(state, -2);
        lua_rawset(state, listed);
    }

    lua_pushvalue(state, key);
    const bool is_new = lua_rawget(state, -2) == LUA_TNIL;
    lua_pushvalue(state, key);
    lua_pushboolean(state, true);
    lua_rawset(state, -4);
    return is_new;
}

static void add_change(lua_State *state, int object, int key, int value, void *context)
{
    (void)value;
    const Listing *listing = context;
    const int top = lua_gettop(state);

    int holder = object;
    lua_pushvalue(state, object);
    lua_rawget(state, listing->image);
    if (lua_istable(state, object) && lua_rawgeti(state, -1, CIR_LUA_IMAGE_HOLDER) != LUA_TNIL) {
        holder = lua_gettop(state);
        lua_rawgeti(state, -2, CIR_LUA_IMAGE_KEY);
        key = lua_gettop(state);
    }

    if (mark(state, listing->listed, holder, key)) {
        CirLuaLocal local = {0};
        if (lua_istable(state, holder)) {
            describe_field(state, listing->image, holder, key, &local);
        } else {
            describe_upvalue(state, holder, key, &local);
        }
        insert(listing->locals, &local);
    }
    lua_settop(state, top);
}

void cir_lua_locals_list(lua_State *state, int image, CirLuaLocals *locals)
{
    lua_newtable(state);
    Listing listing = {image, lua_gettop(state), locals};
    cir_lua_image_compare(state, image, add_change, &listing);
    lua_pop(state, 1);
}
