#include "script/lua/locals.h"

#include "script/lua/image.h"
#include "script/lua/locals_list.h"

// Where the registry keeps each image.
#define FRESH "locals.fresh"
#define BEFORE_TICK "locals.before_tick"
#define AFTER_TICK "locals.after_tick"
#define BEFORE_MODULE "locals.before_module"

// The table of modules that the fresh image is of. Each version of a script has its own.
#define VERSION "locals.version"

static void take_image(lua_State *state, const char *name, bool has_state)
{
    lua_newtable(state);
    cir_lua_image_extend(state, lua_gettop(state), has_state);
    lua_setfield(state, LUA_REGISTRYINDEX, name);
}

// Gives its index, or 0 with nothing pushed if there is none.
static int push_image(lua_State *state, const char *name)
{
    if (lua_getfield(state, LUA_REGISTRYINDEX, name) == LUA_TTABLE) {
        return lua_gettop(state);
    }
    lua_pop(state, 1);
    return 0;
}

static void drop_image(lua_State *state, const char *name)
{
    lua_pushnil(state);
    lua_setfield(state, LUA_REGISTRYINDEX, name);
}

static bool is_watched(lua_State *state)
{
    lua_getfield(state, LUA_REGISTRYINDEX, VERSION);
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_MODULES);
    const bool is_same = lua_rawequal(state, -1, -2);
    lua_pop(state, 2);
    return is_same;
}

static int begin_tick(lua_State *state)
{
    if (!is_watched(state)) {
        take_image(state, FRESH, false);
        lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_MODULES);
        lua_setfield(state, LUA_REGISTRYINDEX, VERSION);
    }
    take_image(state, BEFORE_TICK, false);
    return 0;
}

typedef struct Lists {
    CirLuaLocals *changed;
    CirLuaLocals *stale;
} Lists;

static int end_tick(lua_State *state)
{
    const Lists *lists = cir_lua_of(state)->argument;
    const int before = push_image(state, BEFORE_TICK);
    if (before != 0) {
        cir_lua_locals_list(state, before, lists->changed);
        cir_lua_locals_list(state, push_image(state, FRESH), lists->stale);
    }

    drop_image(state, BEFORE_TICK);
    take_image(state, AFTER_TICK, true);
    return 0;
}

static void restore(lua_State *state, const char *name)
{
    const int image = push_image(state, name);
    if (image != 0) {
        cir_lua_image_restore(state, image);
    }
}

static int make_fresh(lua_State *state)
{
    restore(state, FRESH);
    return 0;
}

static int put_back(lua_State *state)
{
    restore(state, AFTER_TICK);
    drop_image(state, AFTER_TICK);
    return 0;
}

static bool run(CirContext *context, lua_CFunction function, void *argument, CirError *error)
{
    CirLua *lua = cir_lua_game_machine(context, error);
    return lua != NULL && cir_lua_run(lua, &(CirLuaCall){function, argument}, error);
}

bool cir_lua_locals_begin_tick(CirContext *context, CirError *error)
{
    return run(context, begin_tick, NULL, error);
}

bool cir_lua_locals_end_tick(CirContext *context, CirLuaLocals *changed, CirLuaLocals *stale,
                             CirError *error)
{
    changed->count = 0;
    stale->count = 0;
    return run(context, end_tick, &(Lists){changed, stale}, error);
}

bool cir_lua_locals_make_fresh(CirContext *context, CirError *error)
{
    return run(context, make_fresh, NULL, error);
}

bool cir_lua_locals_put_back(CirContext *context, CirError *error)
{
    return run(context, put_back, NULL, error);
}

// A module that another requires counts as part of that one's top level.
static bool is_late_module(lua_State *state)
{
    return !cir_lua_of(state)->is_loading && is_watched(state);
}

void cir_lua_locals_begin_module(lua_State *state)
{
    if (is_late_module(state)) {
        take_image(state, BEFORE_MODULE, false);
    }
}

// The context is the index of the image that takes the change.
static void adopt_change(lua_State *state, int object, int key, int value, void *context)
{
    const int top = lua_gettop(state);
    lua_pushvalue(state, object);
    if (lua_rawget(state, *(const int *)context) == LUA_TTABLE) {
        lua_rawgeti(state, -1, CIR_LUA_IMAGE_VALUES);
        lua_pushvalue(state, key);
        lua_pushvalue(state, value);
        lua_rawset(state, -3);
    }
    lua_settop(state, top);
}

static void adopt_module(lua_State *state, int before_module, const char *name)
{
    int image = push_image(state, name);
    if (image != 0) {
        cir_lua_image_compare(state, before_module, adopt_change, &image);
        cir_lua_image_extend(state, image, false);
        lua_pop(state, 1);
    }
}

void cir_lua_locals_end_module(lua_State *state)
{
    const int before_module = is_late_module(state) ? push_image(state, BEFORE_MODULE) : 0;
    if (before_module != 0) {
        adopt_module(state, before_module, FRESH);
        adopt_module(state, before_module, BEFORE_TICK);
        drop_image(state, BEFORE_MODULE);
        lua_pop(state, 1);
    }
}
