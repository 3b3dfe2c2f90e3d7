// A local script in Lua. It runs in the game's machine, so it shares the game's modules and sees
// `state` through the same views as `draw`. The machine keeps a record for each, by its address.
#include "script/local/language.h"

#include "base/suggest.h"
#include "script/local/lua_peek.h"
#include "script/lua/length.h"
#include "script/lua/marshal.h"
#include "script/lua/require.h"
#include "script/lua/resource.h"
#include "script/lua/view.h"

// The items of a record.
enum {
    RETURNED = 1, // The script's table.
    MODULES,      // The machine's table of modules, which each new version of the game replaces.
};

// Keeps the latest value that was read alive, beside the records.
#define LATEST_VALUE "latest"

typedef struct Errand {
    CirLocalScript *script; // NULL for `state`.
    const char *name;
    const CirAny *arguments;
    uint32_t argument_count;
    const CirValueQuery *query;
    CirAny *value;

    // For a fault of the asker's, which has no place in any script.
    CirError *error;
    bool has_failed;
    bool has_changed;
} Errand;

static Errand *errand_of(lua_State *state)
{
    return cir_lua_of(state)->argument;
}

// With a NULL `name`, it is the engine's own work. With no machine, there is nothing to do.
static bool run(CirContext *context, lua_CFunction function, const char *name, Errand *errand)
{
    CirLua *lua = cir_lua_game_machine_if_any(context);
    CirLocalScript *script = errand->script;
    const CirLuaCall call = {function,  errand,
                             name,      .file = script == NULL ? NULL : cir_name_text(script->file),
                             .line = 1, .is_local = true};
    if (lua == NULL || cir_lua_run(lua, &call, errand->error)) {
        return !errand->has_failed;
    }

    if (script != NULL && errand->error != NULL && errand->error->code == CIR_ERROR_LIMIT) {
        script->has_run_away = true;
    }
    return false;
}

static void push_state(lua_State *state)
{
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_STATE);
    cir_lua_wrap_view(state);
}

// Makes it, if need be.
static void push_record(lua_State *state, const CirLocalScript *script)
{
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_LOCAL_SCRIPTS);
    if (lua_rawgetp(state, -1, script) == LUA_TNIL) {
        lua_pop(state, 1);
        lua_createtable(state, MODULES, 0);
        lua_pushvalue(state, -1);
        lua_rawsetp(state, -3, script);
    }
    lua_remove(state, -2);
}

// Nil if the machine has been replaced since it ran.
static bool push_returned(lua_State *state, const CirLocalScript *script)
{
    push_record(state, script);
    const bool is_table = lua_rawgeti(state, -1, RETURNED) == LUA_TTABLE;
    lua_remove(state, -2);
    return is_table;
}

// The words last for as long as the table does.
static void offer_keys(lua_State *state, int table, bool only_functions, CirSuggestion *suggestion)
{
    lua_pushvalue(state, table);
    cir_lua_unwrap_view(state, -1);
    lua_pushnil(state);
    while (lua_next(state, -2)) {
        if (lua_type(state, -2) == LUA_TSTRING && (!only_functions || lua_isfunction(state, -1))) {
            cir_suggestion_offer(suggestion, lua_tostring(state, -2));
        }
        lua_pop(state, 1);
    }
    lua_pop(state, 1);
}

// Starting and stopping

static int note_modules(lua_State *state)
{
    Errand *errand = errand_of(state);
    push_record(state, errand->script);
    lua_rawgeti(state, 1, MODULES);
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_MODULES);
    errand->has_changed = !lua_rawequal(state, -1, -2);
    lua_rawseti(state, 1, MODULES);
    return 0;
}

static int run_top_level(lua_State *state)
{
    const CirLocalScript *script = errand_of(state)->script;
    note_modules(state);
    cir_lua_run_file(state, script->resource);
    if (!lua_istable(state, -1)) {
        return luaL_error(state,
                          "the script must return a table of its functions, not %s; end it with "
                          "`return` and that table's name",
                          cir_lua_describe(state, lua_gettop(state)));
    }

    lua_rawseti(state, 1, RETURNED);
    return 0;
}

static bool start(CirLocalScript *script, CirError *error)
{
    CirLua *lua = cir_lua_game_machine(script->context, error);
    return lua != NULL && cir_lua_note_local_file(lua, script->file) &&
           run(script->context, run_top_level, "the script", &(Errand){script, .error = error});
}

static int forget(lua_State *state)
{
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_LOCAL_SCRIPTS);
    lua_pushnil(state);
    lua_rawsetp(state, 1, errand_of(state)->script);
    return 0;
}

static void stop(CirLocalScript *script)
{
    if (script->context->world != NULL) {
        run(script->context, forget, NULL, &(Errand){script});
    }
}

static bool take_change(CirLocalScript *script)
{
    // A new world may have no machine yet, and then nothing would show that the old one has gone.
    CirError error;
    Errand errand = {script};
    return script->version != 0 && cir_lua_game_machine(script->context, &error) != NULL &&
           run(script->context, note_modules, NULL, &errand) && errand.has_changed;
}

// Functions

static int find_function(lua_State *state)
{
    Errand *errand = errand_of(state);
    if (!push_returned(state, errand->script) ||
        lua_getfield(state, 1, errand->name) == LUA_TFUNCTION) {
        return 0;
    }

    CirSuggestion suggestion = {.typed = errand->name};
    offer_keys(state, 1, true, &suggestion);
    errand->has_failed = true;
    cir_error_set(errand->error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                  "the table that \"%s\" returns has no function \"%s\"%s",
                  cir_name_text(errand->script->file), errand->name,
                  cir_suggestion_hint(&suggestion));
    return 0;
}

static bool check_function(CirLocalScript *script, const char *name, uint32_t argument_count,
                           CirError *error)
{
    (void)argument_count; // Any function takes any.
    return run(script->context, find_function, name, &(Errand){script, name, .error = error});
}

static int call_function(lua_State *state)
{
    const Errand *errand = errand_of(state);
    if (!push_returned(state, errand->script) ||
        lua_getfield(state, 1, errand->name) != LUA_TFUNCTION) {
        return 0;
    }

    push_state(state);
    for (uint32_t i = 0; i < errand->argument_count; i++) {
        cir_lua_push_value(state, &cir_type_any, &errand->arguments[i]);
    }
    lua_call(state, 1 + (int)errand->argument_count, 0);
    return 0;
}

static bool call(CirLocalScript *script, const char *name, const CirAny *arguments, uint32_t count,
                 CirError *error)
{
    Errand errand = {script, name, arguments, count, .error = error};
    return run(script->context, call_function, name, &errand);
}

// Values. The one that has been reached is the only thing on the stack.

static void look_for_slip(lua_State *state, Errand *errand, const char *key)
{
    CirSuggestion suggestion = {.typed = key};
    offer_keys(state, 1, false, &suggestion);
    if (suggestion.nearest != NULL && suggestion.distance <= 1) {
        errand->has_failed = true;
        cir_error_set(errand->error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "there is no \"%s\"%s", key,
                      cir_suggestion_hint(&suggestion));
        errand->error->is_warning = true;
    }
}

static void replace_with_result(lua_State *state, int32_t row)
{
    push_state(state);
    if (row >= 0) {
        lua_pushinteger(state, row);
    }
    lua_call(state, row >= 0 ? 2 : 1, 1);
}

// Only a view keeps a table's `__index` from changing the state, but most keys need none.
static void push_field(lua_State *state, const CirValueStep *step, bool is_state)
{
    cir_lua_push_step(state, step);
    if (lua_istable(state, 1) && lua_rawget(state, 1) != LUA_TNIL) {
        return;
    }

    lua_settop(state, 1);
    lua_pushvalue(state, 1);
    if (is_state) {
        cir_lua_wrap_view(state);
    }
    cir_lua_push_step(state, step);
    lua_gettable(state, 2);
    lua_remove(state, 2);
}

// Stops at nil.
static void follow(lua_State *state, Errand *errand, uint32_t step_count)
{
    const CirValueQuery *query = errand->query;
    for (uint32_t i = 0; i < step_count && lua_toboolean(state, 1); i++) {
        const CirValueStep *step = &query->path->steps[i];
        if (!lua_istable(state, 1) && lua_type(state, 1) != LUA_TUSERDATA) {
            errand->has_failed = true;
            cir_error_set(errand->error, CIR_ERROR_TYPE, CIR_NOWHERE, "it looks inside %s",
                          cir_lua_describe(state, 1));
            return;
        }

        push_field(state, step, errand->script == NULL);
        const bool is_absent = lua_isnil(state, 2) && lua_istable(state, 1);
        if (is_absent && query->looks_for_slips && step->kind == CIR_STEP_KEY) {
            look_for_slip(state, errand, step->key);
        }

        lua_remove(state, 1);
        if (lua_isfunction(state, 1) && errand->script != NULL) {
            replace_with_result(state, query->row);
        }
    }
}

static void take_value(lua_State *state, Errand *errand)
{
    if (lua_istable(state, 1)) {
        cir_lua_unwrap_view(state, 1);
        const lua_Integer length = cir_lua_raw_length(state, 1);
        *errand->value = (CirAny){&cir_type_int, {.integer = (int32_t)CIR_MIN(length, INT32_MAX)}};
        return;
    }

    CirValue value = {.any = {0}};
    if (!cir_lua_to_value(state, 1, &cir_type_any, &value)) {
        errand->has_failed = true;
        cir_error_set(errand->error, CIR_ERROR_TYPE, CIR_NOWHERE, "%s cannot be shown",
                      cir_lua_describe(state, 1));
        return;
    }

    *errand->value = value.any;
    if (lua_type(state, 1) == LUA_TSTRING) {
        lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_LOCAL_SCRIPTS);
        lua_pushvalue(state, 1);
        lua_setfield(state, -2, LATEST_VALUE);
    }
}

static int read_value(lua_State *state)
{
    Errand *errand = errand_of(state);
    if (errand->script == NULL) {
        lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_STATE);
    } else {
        push_returned(state, errand->script);
    }

    follow(state, errand, errand->query->path->count);
    if (!errand->has_failed) {
        take_value(state, errand);
    }
    return 0;
}

// False if it takes a call into Lua. `script` is NULL for `state`.
static bool peek(CirContext *context, const CirLocalScript *script, const CirValueQuery *query,
                 CirAny *value)
{
    const CirLua *lua = cir_lua_game_machine_if_any(context);
    if (lua == NULL || query->looks_for_slips ||
        !lua_checkstack(lua->main, 3 + CIR_LUA_PEEK_SLOTS)) {
        return false;
    }

    lua_State *state = lua->main;
    const int top = lua_gettop(state);
    lua_rawgeti(state, LUA_REGISTRYINDEX,
                script == NULL ? CIR_LUA_SLOT_STATE : CIR_LUA_SLOT_LOCAL_SCRIPTS);
    if (script != NULL && lua_rawgetp(state, -1, script) == LUA_TTABLE) {
        lua_rawgeti(state, -1, RETURNED);
    }

    const bool is_plain = cir_lua_peek(state, query->path, value);
    lua_settop(state, top);
    return is_plain;
}

static bool read_path(CirLocalScript *script, const CirValueQuery *query, CirAny *value,
                      CirError *error)
{
    return peek(script->context, script, query, value) ||
           run(script->context, read_value, "a binding",
               &(Errand){script, .query = query, .value = value, .error = error});
}

bool cir_local_lua_read_state(CirContext *context, const CirValueQuery *query, CirAny *value,
                              CirError *error)
{
    return peek(context, NULL, query, value) ||
           run(context, read_value, "a binding",
               &(Errand){.query = query, .value = value, .error = error});
}

static int write_value(lua_State *state)
{
    Errand *errand = errand_of(state);
    const CirValuePath *path = errand->query->path;
    push_returned(state, errand->script);
    follow(state, errand, path->count - 1);
    if (errand->has_failed) {
        return 0;
    }
    if (!lua_istable(state, 1)) {
        errand->has_failed = true;
        cir_error_set(errand->error, CIR_ERROR_TYPE, CIR_NOWHERE,
                      "there is no table to keep the value in, but %s", cir_lua_describe(state, 1));
        return 0;
    }

    cir_lua_push_step(state, &path->steps[path->count - 1]);
    cir_lua_push_value(state, &cir_type_any, errand->value);
    lua_settable(state, 1);
    return 0;
}

static bool write_path(CirLocalScript *script, const CirValuePath *path, CirAny value,
                       CirError *error)
{
    Errand errand = {script, .query = &(CirValueQuery){path, -1}, .value = &value, .error = error};
    return run(script->context, write_value, "a binding", &errand);
}

const CirLocalLanguage cir_local_lua = {
    .extension = ".lua",
    .type = &cir_script_resource,
    .start = start,
    .stop = stop,
    .take_change = take_change,
    .check_function = check_function,
    .call = call,
    .read = read_path,
    .write = write_path,
};
