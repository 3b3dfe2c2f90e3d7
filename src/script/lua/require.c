#include "script/lua/require.h"

#include "base/name.h"
#include "script/debug/probe.h"
#include "script/lua/length.h"
#include "script/lua/locals.h"
#include "script/lua/resource.h"

#include <string.h>

enum {
    MOST_FRAMES_SEARCHED = 16
};

CirLuaFile *cir_lua_watch_file(CirLua *lua, CirName name)
{
    return cir_lua_watch_typed(lua, &cir_script_resource, name);
}

CirLuaFile *cir_lua_watch_typed(CirLua *lua, const CirResourceType *type, CirName name)
{
    for (uint32_t i = 0; i < lua->files.count; i++) {
        if (cir_resource_name(lua->files.items[i].resource) == name) {
            lua->files.items[i].is_used = true;
            lua->files.items[i].is_local = false;
            return &lua->files.items[i];
        }
    }

    const CirContext *context = lua->context;
    if (!CIR_ARRAY_RESERVE(context->heap, lua->files, lua->files.count + 1)) {
        cir_diagnostics_error(context->diagnostics, CIR_ERROR_MEMORY, CIR_NOWHERE, "out of memory");
        return NULL;
    }

    CirResource *resource = cir_assets_acquire(context->assets, type, name);
    if (resource == NULL) {
        return NULL;
    }

    cir_assets_wait(context->assets, resource);
    CirLuaFile *file = &lua->files.items[lua->files.count++];
    *file = (CirLuaFile){resource, cir_resource_version(resource), .is_used = true};
    return file;
}

bool cir_lua_note_local_file(CirLua *lua, CirName name)
{
    for (uint32_t i = 0; i < lua->files.count; i++) {
        if (cir_resource_name(lua->files.items[i].resource) == name) {
            return true;
        }
    }

    CirLuaFile *file = cir_lua_watch_file(lua, name);
    if (file != NULL) {
        file->is_local = true;
    }
    return file != NULL;
}

bool cir_lua_take_changes(CirLua *lua)
{
    bool has_changed = false;
    for (uint32_t i = 0; i < lua->files.count; i++) {
        CirLuaFile *file = &lua->files.items[i];
        const uint32_t version = cir_resource_version(file->resource);
        has_changed |= version != file->version && !file->is_local;
        file->version = version;
    }
    return has_changed;
}

void cir_lua_mark_files_unused(CirLua *lua)
{
    for (uint32_t i = 0; i < lua->files.count; i++) {
        CirLuaFile *file = &lua->files.items[i];
        file->is_used = file->is_local || cir_resource_name(file->resource) == lua->script;
    }
}

void cir_lua_release_unused_files(CirLua *lua)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < lua->files.count; i++) {
        if (lua->files.items[i].is_used) {
            lua->files.items[kept++] = lua->files.items[i];
        } else {
            cir_assets_release(lua->context->assets, lua->files.items[i].resource);
        }
    }
    lua->files.count = kept;
}

static void push_chunk(lua_State *state, const CirResource *file)
{
    const CirScriptData *script = cir_resource_data(file);
    const char *name = lua_pushfstring(state, "@%s", cir_name_text(cir_resource_name(file)));
    const char *source =
        cir_lua_push_rewritten(state, cir_text(&script->source), script->source.span.count);
    if (luaL_loadbufferx(state, source, lua_rawlen(state, -1), name, "t") != LUA_OK) {
        lua_error(state);
    }
    lua_replace(state, -3);
    lua_pop(state, 1);
}

// A file's random numbers do not depend on when it is loaded, nor on what was loaded before it.
static void begin_loading(CirLua *lua, const CirResource *file)
{
    lua->is_loading = !lua->is_guest;
    lua->loading_file = cir_resource_name(file);
    lua->local_random = (CirRandom){cir_resource_name(file)};
    if (lua->probe != NULL) {
        lua->probe->has_new_code = true;
    }
}

void cir_lua_run_file(lua_State *state, const CirResource *file)
{
    push_chunk(state, file);
    begin_loading(cir_lua_of(state), file);
    lua_call(state, 0, 1);
}

// Pushes the path that a module's name stands for.
static const char *push_path(lua_State *state, const char *module)
{
    if (!cir_path_has_extension(module, ".lua")) {
        const bool is_path = strpbrk(module, "/\\") != NULL;
        module =
            lua_pushfstring(state, "%s.lua", is_path ? module : luaL_gsub(state, module, ".", "/"));
    }

    const CirPath path = cir_path_normalize(module);
    if (cir_path_leaves_root(path.text) || strpbrk(path.text, "?|") != NULL) {
        luaL_error(state, "cannot require \"%s\"; name a file within the project",
                   lua_tostring(state, 1));
    }
    return lua_pushstring(state, path.text);
}

static const CirResource *load_module(lua_State *state, const char *path)
{
    CirLua *lua = cir_lua_of(state);
    CirName name = 0;
    const bool is_named = cir_name_intern_made(path, &name, NULL);
    const CirLuaFile *file = is_named ? cir_lua_watch_file(lua, name) : NULL;

    if (file == NULL || cir_resource_data(file->resource) == NULL) {
        luaL_error(state, "cannot require \"%s\", since \"%s\" is missing or has an error",
                   lua_tostring(state, 1), path);
        return NULL;
    }
    return file->resource;
}

// The stack of a module that fails is gone by the time that its error is described.
static int add_site(lua_State *state)
{
    const char *message = lua_type(state, 1) == LUA_TSTRING ? lua_tostring(state, 1) : NULL;
    if (message == NULL || strstr(message, ".lua:") != NULL ||
        strcmp(message, "not enough memory") == 0) {
        return 1;
    }

    lua_Debug frame;
    for (int level = 1; level < MOST_FRAMES_SEARCHED && lua_getstack(state, level, &frame);
         level++) {
        if (lua_getinfo(state, "Sl", &frame) && frame.source[0] == '@') {
            lua_pushfstring(state, "%s:%d: %s", frame.source + 1, frame.currentline, message);
            break;
        }
    }
    return 1;
}

int cir_lua_require(lua_State *state)
{
    enum {
        PATH = 2,
        MODULES,
    };
    const char *path = push_path(state, luaL_checkstring(state, 1));
    lua_copy(state, -1, PATH);
    lua_settop(state, PATH);

    // The table stands for itself in the place of a module that is still running.
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_MODULES);
    if (lua_getfield(state, MODULES, path) != LUA_TNIL) {
        if (lua_rawequal(state, -1, MODULES)) {
            return luaL_error(state,
                              "\"%s\" is required while it is still loading; break the circle by "
                              "requiring it inside a function",
                              lua_tostring(state, 1));
        }
        return 1;
    }

    const CirResource *file = load_module(state, path);
    cir_lua_locals_begin_module(state);
    lua_pushcfunction(state, add_site);
    push_chunk(state, file);
    lua_pushvalue(state, 1);
    lua_pushvalue(state, MODULES);
    lua_setfield(state, MODULES, path);

    CirLua *lua = cir_lua_of(state);
    const bool was_loading = lua->is_loading;
    const CirName outer_file = lua->loading_file;
    const CirRandom outer_random = lua->local_random;
    begin_loading(lua, file);
    const int status = lua_pcall(state, 1, 1, -3);
    lua->is_loading = was_loading;
    lua->loading_file = outer_file;
    lua->local_random = outer_random;

    if (status != LUA_OK) {
        lua_pushnil(state);
        lua_setfield(state, MODULES, path);
        return lua_error(state);
    }

    if (lua_isnil(state, -1)) {
        lua_pushboolean(state, true);
    }
    lua_pushvalue(state, -1);
    lua_setfield(state, MODULES, path);
    cir_lua_locals_end_module(state);
    return 1;
}
