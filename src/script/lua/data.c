#include "script/lua/data.h"

#include "base/name.h"
#include "base/sjson.h"
#include "script/lua/require.h"
#include "script/lua/resource.h"
#include "script/lua/tree.h"
#include "script/lua/view.h"

#include <string.h>

static void ignore(void *context, const CirError *error)
{
    (void)context;
    (void)error;
}

static void push_contents(lua_State *state, const char *path)
{
    CirLua *lua = cir_lua_of(state);
    CirName name = 0;
    const bool is_named = cir_name_intern_made(path, &name, NULL);
    const CirLuaFile *file = is_named ? cir_lua_watch_typed(lua, &cir_data_resource, name) : NULL;
    const CirScriptData *data = file == NULL ? NULL : cir_resource_data(file->resource);
    if (data == NULL) {
        luaL_error(state, "cir.data cannot read \"%s\", which is missing or has an error", path);
        return;
    }

    // The compiler has reported what there is to say about the text.
    CirDiagnostics silence = {.receive = ignore};
    const CirSource source = {path, cir_text(&data->source), data->source.span.count};
    cir_arena_reset(&lua->trees);
    const CirNode *root = cir_sjson_parse(&lua->trees, source, &silence);
    if (root == NULL) {
        cir_lua_raise_memory(state);
    }
    cir_lua_push_tree(state, root);
}

int cir_lua_data(lua_State *state)
{
    const char *typed = luaL_checkstring(state, 1);
    const CirPath path = cir_path_normalize(typed);
    if (cir_path_leaves_root(path.text) || strpbrk(path.text, "?|") != NULL ||
        !cir_path_has_extension(path.text, ".sjson")) {
        return luaL_error(state, "cir.data cannot read \"%s\"; name a .sjson file of the project",
                          typed);
    }

    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_MODULES);
    const int modules = lua_gettop(state);
    if (lua_getfield(state, modules, path.text) == LUA_TNIL) {
        push_contents(state, path.text);
        cir_lua_wrap_view(state);
        lua_pushvalue(state, -1);
        lua_setfield(state, modules, path.text);
    }
    return 1;
}
