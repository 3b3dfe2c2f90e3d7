#include "script/lua/version.h"

#include "base/suggest.h"
#include "script/lua/failure.h"
#include "script/lua/keys.h"
#include "script/lua/marshal.h"
#include "script/lua/require.h"
#include "script/lua/resource.h"
#include "script/lua/runtime.h"
#include "script/lua/sandbox.h"

static const char *const callbacks[] = {"init", "update", "draw", "migrate", "rewound"};

static uint32_t last_line(const CirResource *file)
{
    const CirScriptData *script = cir_resource_data(file);
    const char *text = cir_text(&script->source);

    uint32_t line = 1;
    for (; *text != '\0'; text++) {
        line += text[0] == '\n' && text[1] != '\0';
    }
    return line;
}

// Raises an error at the end of the script, where its `return` is or should be.
static void refuse_game(lua_State *state, const char *message)
{
    const CirResource *file = cir_lua_of(state)->files.items[0].resource;
    lua_pushfstring(state, "%s:%d: %s", cir_name_text(cir_resource_name(file)),
                    (int)last_line(file), message);
    lua_error(state);
}

// A callback that is misspelt would otherwise just never run.
static void warn_of_misspelling(lua_State *state, const char *callback)
{
    const CirLua *lua = cir_lua_of(state);
    const bool is_sorted = cir_lua_sort_keys(state, 1);

    for (uint32_t i = 0; is_sorted && i < lua->keys.count; i++) {
        const CirLuaKey *key = cir_lua_sorted_key(lua, i);
        if (key->kind != CIR_LUA_KEY_TEXT) {
            continue;
        }

        CirSuggestion suggestion = {.typed = key->text};
        cir_suggestion_offer(&suggestion, callback);
        if (suggestion.distance <= 1 && lua_getfield(state, 1, key->text) == LUA_TFUNCTION) {
            CirError warning;
            cir_error_set(&warning, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                          "the engine never calls \"%s\"%s", key->text,
                          cir_suggestion_hint(&suggestion));
            cir_lua_place_error(state, lua_gettop(state), 1, &warning);
            warning.is_warning = true;
            cir_diagnostics_add(lua->context->diagnostics, &warning);
            return;
        }
        lua_settop(state, 1);
    }
}

// The game's table is the only thing on the stack.
static void check_game(lua_State *state)
{
    if (!lua_istable(state, 1)) {
        refuse_game(state, lua_pushfstring(state,
                                           "the script must return a table of its functions, not "
                                           "%s; end it with `return game`",
                                           cir_lua_describe(state, 1)));
    }

    for (uint32_t i = 0; i < CIR_COUNT(callbacks); i++) {
        const int kind = lua_getfield(state, 1, callbacks[i]);
        if (kind != LUA_TNIL && kind != LUA_TFUNCTION) {
            refuse_game(state, lua_pushfstring(state, "\"%s\" must be a function, not %s",
                                               callbacks[i], cir_lua_describe(state, 2)));
        }

        lua_settop(state, 1);
        if (kind == LUA_TNIL) {
            warn_of_misspelling(state, callbacks[i]);
            lua_settop(state, 1);
        }
    }
}

// The new version gets a copy of the globals, so that one which fails half way changes none.
static void copy_globals(lua_State *state)
{
    lua_newtable(state);
    lua_pushglobaltable(state);
    lua_pushnil(state);
    while (lua_next(state, 2)) {
        lua_pushvalue(state, -2);
        lua_insert(state, -2);
        lua_rawset(state, 1);
    }

    lua_settop(state, 1);
    lua_pushvalue(state, 1);
    lua_setfield(state, 1, LUA_GNAME);
    lua_rawseti(state, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}

static void call_with_classes(lua_State *state, const char *entry)
{
    cir_lua_push_entry(state, entry);
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_CLASSES_IN_USE);
    lua_call(state, 1, 0);
}

static int run_script(lua_State *state)
{
    const CirLua *lua = cir_lua_of(state);
    call_with_classes(state, "begin_version");
    copy_globals(state);
    lua_newtable(state);
    lua_rawseti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_MODULES);

    if (lua->script == 0) {
        lua_newtable(state);
    } else {
        cir_lua_run_file(state, lua->files.items[0].resource);
        cir_lua_check_metatables(state);
        if (lua->limits.runs_alone && !lua_istable(state, 1)) {
            lua_settop(state, 0);
            lua_newtable(state);
        }
        check_game(state);
    }

    call_with_classes(state, "finish_version");
    lua_rawseti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_GAME);
    return 0;
}

// The argument is the name of the entry.
static int run_class_entry(lua_State *state)
{
    call_with_classes(state, cir_lua_of(state)->argument);
    return 0;
}

bool cir_lua_define_missing_classes(CirLua *lua, CirError *error)
{
    return cir_lua_run(lua, &(CirLuaCall){run_class_entry, "define_missing", "the script"}, error);
}

bool cir_lua_mend_scripts(CirLua *lua, CirError *error)
{
    return cir_lua_run(lua, &(CirLuaCall){run_class_entry, "mend_scripts", "the script"}, error);
}

bool cir_lua_check_classes(CirLua *lua, CirError *error)
{
    return cir_lua_run(lua, &(CirLuaCall){run_class_entry, "check_classes"}, error);
}

bool cir_lua_load_version(CirLua *lua, CirError *error)
{
    // Reading and replacing keys that exist allocates nothing, so it needs no protection.
    lua_pushglobaltable(lua->main);
    lua_rawgeti(lua->main, LUA_REGISTRYINDEX, CIR_LUA_SLOT_MODULES);

    cir_lua_mark_files_unused(lua);
    if (cir_lua_run(lua, &(CirLuaCall){run_script, .name = "the script", .is_reload = true},
                    error)) {
        cir_lua_release_unused_files(lua);
        lua_pop(lua->main, 2);
        return true;
    }

    lua_rawseti(lua->main, LUA_REGISTRYINDEX, CIR_LUA_SLOT_MODULES);
    lua_rawseti(lua->main, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    cir_lua_run(lua, &(CirLuaCall){run_class_entry, "abandon_version"}, NULL);
    return false;
}
