#include "script/lua/image.h"

#include "script/lua/state.h"

#include <math.h>

enum {
    STACK_ROOM = 32
};

// Breadth first, so that no depth of nesting needs a stack.
typedef struct Walk {
    int image;
    int queue;
    lua_Integer queued;
    const void *left_out[CIR_LUA_ROOT_COUNT];
} Walk;

static bool belongs_to_script(lua_State *state, const Walk *walk, int index)
{
    if (lua_type(state, index) == LUA_TFUNCTION) {
        lua_Debug function;
        lua_pushvalue(state, index);
        lua_getinfo(state, ">S", &function);
        return function.source[0] != '=';
    }

    for (int i = 0; i < CIR_LUA_ROOT_COUNT; i++) {
        if (lua_topointer(state, index) == walk->left_out[i]) {
            return false;
        }
    }
    return lua_istable(state, index);
}

// Pushes a new record for the value. False, with nothing pushed, if it needs none.
static bool push_new_record(lua_State *state, Walk *walk, int value)
{
    lua_pushvalue(state, value);
    const bool is_known = lua_rawget(state, walk->image) != LUA_TNIL;
    lua_pop(state, 1);
    if (is_known || !belongs_to_script(state, walk, value)) {
        return false;
    }

    lua_pushvalue(state, value);
    lua_rawseti(state, walk->queue, ++walk->queued);
    lua_createtable(state, CIR_LUA_IMAGE_KEY, 0);
    lua_pushvalue(state, value);
    lua_pushvalue(state, -2);
    lua_rawset(state, walk->image);
    return true;
}

// Pops the value.
static void start_from(lua_State *state, Walk *walk, const char *title, const char *file)
{
    if (push_new_record(state, walk, lua_gettop(state))) {
        lua_pushstring(state, title);
        lua_rawseti(state, -2, CIR_LUA_IMAGE_TITLE);
        lua_pushstring(state, file);
        lua_rawseti(state, -2, CIR_LUA_IMAGE_FILE);
        lua_pop(state, 1);
    }
    lua_pop(state, 1);
}

static void start_from_classes(lua_State *state, Walk *walk)
{
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_CLASSES);
    const int classes = lua_gettop(state);
    for (lua_pushnil(state); lua_next(state, classes); lua_settop(state, classes + 1)) {
        lua_getfield(state, classes + 2, "name");
        lua_getfield(state, classes + 2, "file");
        lua_pushvalue(state, classes + 1);
        start_from(state, walk, lua_tostring(state, -3), lua_tostring(state, -2));
    }
    lua_pop(state, 1);
}

static void start_from_modules(lua_State *state, Walk *walk)
{
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_MODULES);
    const int modules = lua_gettop(state);
    for (lua_pushnil(state); lua_next(state, modules); lua_settop(state, modules + 1)) {
        // The table stands for itself in the place of a module that is still running.
        if (!lua_rawequal(state, -1, modules)) {
            start_from(state, walk, "module", lua_tostring(state, modules + 1));
        }
    }
    lua_pop(state, 1);
}

static void start_from_roots(lua_State *state, Walk *walk, bool has_state)
{
    for (int i = 0; i < CIR_LUA_ROOT_COUNT; i++) {
        lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_STATE + i);
        walk->left_out[i] = has_state ? NULL : lua_topointer(state, -1);
        start_from(state, walk, cir_lua_root_names[i], NULL);
    }

    const CirName script = cir_lua_of(state)->script;
    lua_pushglobaltable(state);
    start_from(state, walk, "", NULL);
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_GAME);
    start_from(state, walk, "game", script == 0 ? NULL : cir_name_text(script));
    start_from_classes(state, walk);
    start_from_modules(state, walk);
}

// The object that is being copied, and what goes with it, from `object` up the stack.
enum {
    RECORD = 1,
    VALUES,
    KEY,
    VALUE,
};

// What a nested table holds is put down to whatever holds that table.
static void follow(lua_State *state, Walk *walk, int object, int value)
{
    const int top = lua_gettop(state);
    if (!push_new_record(state, walk, value)) {
        return;
    }

    if (lua_istable(state, object) &&
        lua_rawgeti(state, object + RECORD, CIR_LUA_IMAGE_HOLDER) != LUA_TNIL) {
        lua_rawgeti(state, object + RECORD, CIR_LUA_IMAGE_KEY);
    } else {
        lua_pushvalue(state, object);
        lua_pushvalue(state, object + KEY);
    }
    lua_rawseti(state, top + 1, CIR_LUA_IMAGE_KEY);
    lua_rawseti(state, top + 1, CIR_LUA_IMAGE_HOLDER);
    lua_settop(state, top);
}

// Pops the value, and leaves the key.
static void copy_value(lua_State *state, Walk *walk, int object)
{
    follow(state, walk, object, object + KEY);
    follow(state, walk, object, object + VALUE);
    lua_pushvalue(state, object + KEY);
    lua_insert(state, -2);
    lua_rawset(state, object + VALUES);
}

static void copy_object(lua_State *state, Walk *walk, int object)
{
    lua_pushvalue(state, object);
    lua_rawget(state, walk->image);
    lua_newtable(state);
    lua_pushvalue(state, -1);
    lua_rawseti(state, object + RECORD, CIR_LUA_IMAGE_VALUES);

    if (!lua_istable(state, object)) {
        for (int i = 1; lua_getupvalue(state, object, i) != NULL; i++) {
            lua_pushinteger(state, i);
            lua_insert(state, -2);
            copy_value(state, walk, object);
            lua_pop(state, 1);
        }
        return;
    }

    for (lua_pushnil(state); lua_next(state, object);) {
        copy_value(state, walk, object);
    }
    lua_pushliteral(state, "(metatable)");
    if (lua_getmetatable(state, object)) {
        follow(state, walk, object, object + VALUE);
        lua_rawseti(state, object + RECORD, CIR_LUA_IMAGE_METATABLE);
    }
}

void cir_lua_image_extend(lua_State *state, int image, bool has_state)
{
    luaL_checkstack(state, STACK_ROOM, NULL);
    lua_newtable(state);
    Walk walk = {.image = image, .queue = lua_gettop(state)};
    start_from_roots(state, &walk, has_state);

    for (lua_Integer i = 1; i <= walk.queued; i++) {
        lua_rawgeti(state, walk.queue, i);
        copy_object(state, &walk, walk.queue + 1);
        lua_settop(state, walk.queue);
    }
    lua_pop(state, 1);
}

// Steps through an image, and leaves an object, its record and its values above `base`.
static bool next_object(lua_State *state, int image, int base)
{
    lua_settop(state, base + 1);
    if (!lua_next(state, image)) {
        return false;
    }
    lua_rawgeti(state, -1, CIR_LUA_IMAGE_VALUES);
    return true;
}

static void restore_table(lua_State *state, int object)
{
    for (lua_pushnil(state); lua_next(state, object); lua_settop(state, object + KEY)) {
        lua_pushvalue(state, object + KEY);
        if (lua_rawget(state, object + VALUES) == LUA_TNIL) {
            lua_pushvalue(state, object + KEY);
            lua_pushnil(state);
            lua_rawset(state, object);
        }
    }

    for (lua_pushnil(state); lua_next(state, object + VALUES);) {
        lua_pushvalue(state, object + KEY);
        lua_insert(state, -2);
        lua_rawset(state, object);
    }
    lua_rawgeti(state, object + RECORD, CIR_LUA_IMAGE_METATABLE);
    lua_setmetatable(state, object);
}

void cir_lua_image_restore(lua_State *state, int image)
{
    luaL_checkstack(state, STACK_ROOM, NULL);
    const int base = lua_gettop(state);
    const int object = base + 1;

    while (next_object(state, image, base)) {
        if (lua_istable(state, object)) {
            restore_table(state, object);
            continue;
        }

        int number = 0;
        do {
            lua_rawgeti(state, object + VALUES, ++number);
        } while (lua_setupvalue(state, object, number) != NULL);
    }
}

static bool is_not_a_number(lua_State *state, int index)
{
    return lua_type(state, index) == LUA_TNUMBER && isnan(lua_tonumber(state, index));
}

static bool has_changed(lua_State *state, int object)
{
    lua_pushvalue(state, object + KEY);
    lua_rawget(state, object + VALUES);
    const bool is_same = lua_rawequal(state, -1, object + VALUE) ||
                         (is_not_a_number(state, -1) && is_not_a_number(state, object + VALUE));
    lua_pop(state, 1);
    return !is_same;
}

static void compare_table(lua_State *state, int object, CirLuaImageVisit *visit, void *context)
{
    for (lua_pushnil(state); lua_next(state, object); lua_settop(state, object + KEY)) {
        if (has_changed(state, object)) {
            visit(state, object, object + KEY, object + VALUE, context);
        }
    }

    for (lua_pushnil(state); lua_next(state, object + VALUES); lua_settop(state, object + KEY)) {
        lua_copy(state, object + KEY, object + VALUE);
        if (lua_rawget(state, object) == LUA_TNIL) {
            visit(state, object, object + KEY, object + VALUE, context);
        }
    }
}

void cir_lua_image_compare(lua_State *state, int image, CirLuaImageVisit *visit, void *context)
{
    luaL_checkstack(state, STACK_ROOM, NULL);
    const int base = lua_gettop(state);
    const int object = base + 1;

    while (next_object(state, image, base)) {
        if (lua_istable(state, object)) {
            compare_table(state, object, visit, context);
            continue;
        }

        for (int i = 1; lua_getupvalue(state, object, i) != NULL; i++) {
            lua_pushinteger(state, i);
            lua_insert(state, -2);
            if (has_changed(state, object)) {
                visit(state, object, object + KEY, object + VALUE, context);
            }
            lua_settop(state, object + VALUES);
        }
    }
}
