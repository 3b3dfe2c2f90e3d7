#include "script/lua/bind.h"

#include "base/error_filter.h"
#include "script/lua/failure.h"
#include "script/lua/handle.h"
#include "script/lua/marshal.h"
#include "script/lua/vector.h"

#include <stdio.h>
#include <string.h>

enum {
    INSTRUCTIONS_PER_STEPPED_TICK = 2000
};

static int raise_call_error(lua_State *state, const CirFunction *function)
{
    CirError error;
    cir_call_take_error(cir_lua_of(state)->context, &error);

    // A refusal for the time of the call starts with the function's name already.
    const char *name = lua_pushfstring(state, "%s.%s", function->group, function->name);
    if (strncmp(error.message, name, strlen(name)) == 0) {
        return luaL_error(state, "cir.%s", error.message);
    }
    return luaL_error(state, "cir.%s: %s", name, error.message);
}

// The API table has kept the failure from the script. Reported now, it gets the script's line.
static void report_failed_effect(lua_State *state)
{
    CirLua *lua = cir_lua_of(state);
    CirError error = lua->context->effect_error;
    lua->context->effect_error.code = CIR_OK;

    char message[sizeof error.message];
    snprintf(message, sizeof message, "cir.%.480s", error.message);
    cir_lua_describe_error(state, lua->is_loading ? NULL : lua->call->name, message, &error);
    cir_diagnostics_add_once(lua->context->diagnostics, &lua->failed_effects, CIR_SAME_CAUSE,
                             &error);
}

// Some functions, such as engine.save, know only from their arguments whether a game may call
// them. Ticks use what a file's top level reads, so it is held to their rules.
static void invoke(const CirLua *lua, const CirFunction *function, const CirValue *arguments,
                   CirValue *result)
{
    CirContext *context = lua->context;
    const CirPhase phase = context->phase;
    if (lua->is_loading && phase != CIR_PHASE_TICK_AGAIN) {
        context->phase = CIR_PHASE_TICK;
    }

    // A file's top level does not run again when a guessed tick does, so it has nothing to wait
    // for.
    const CirCertainty certainty = context->certainty;
    if (lua->is_loading && certainty != CIR_TICK_ORDINARY) {
        context->certainty = CIR_TICK_CONFIRMING;
    }

    function->call(context, arguments, result);
    context->certainty = certainty;
    context->phase = phase;
}

// The one C function behind all of the API. The upvalue is its entry in the table.
static int call_function(lua_State *state)
{
    const CirFunction *function = lua_touserdata(state, lua_upvalueindex(1));
    CirLua *lua = cir_lua_of(state);

    if (lua->is_loading && function->access == CIR_ACCESS_WRITES) {
        return luaL_error(state,
                          "cir.%s.%s changes the game, which the top level of a file may not do, "
                          "since it runs again at each reload; call it from init",
                          function->group, function->name);
    }
    if (lua->is_loading && function->access == CIR_ACCESS_LOCAL) {
        return luaL_error(state,
                          "cir.%s.%s depends on this machine, which the top level of a file may "
                          "not do, since a tick could use the result; call it from draw",
                          function->group, function->name);
    }
    if (lua->is_loading && function->access == CIR_ACCESS_READS) {
        return luaL_error(state,
                          "cir.%s.%s reads the game, which the top level of a file may not do, "
                          "since no save would hold the result; call it inside a callback",
                          function->group, function->name);
    }

    const int count = (int)function->parameter_count;
    for (int given = lua_gettop(state); given > count; given--) {
        if (!lua_isnil(state, given)) {
            return luaL_error(state, "cir.%s.%s takes %d argument%s, not %d", function->group,
                              function->name, count, count == 1 ? "" : "s", given);
        }
    }
    lua_settop(state, count);

    CirValue arguments[CIR_MAX_PARAMETERS];
    cir_arena_reset(&lua->trees);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        cir_lua_check_argument(state, function, i, &arguments[i]);
    }

    CirValue result;
    const uint64_t stepped_before = lua->context->stepped_ticks;
    invoke(lua, function, arguments, &result);
    if (lua->context->effect_error.code != CIR_OK) {
        report_failed_effect(state);
    }
    if (lua->context->call_error.code != CIR_OK) {
        return raise_call_error(state, function);
    }

    // Each tick has a budget of its own, so a loop of steps would hardly use up the caller's.
    const uint64_t stepped = lua->context->stepped_ticks - stepped_before;
    if (stepped > 0) {
        cir_lua_charge(state, (int64_t)stepped * INSTRUCTIONS_PER_STEPPED_TICK);
    }
    if (function->result->kind == CIR_KIND_VOID) {
        return 0;
    }

    cir_lua_push_value(state, function->result, &result);
    return 1;
}

// The upvalue is the table's name.
static int refuse_name(lua_State *state)
{
    const char *typed = lua_type(state, 2) == LUA_TSTRING ? lua_tostring(state, 2) : "?";
    return luaL_error(state, "%s has no \"%s\"%s", lua_tostring(state, lua_upvalueindex(1)), typed,
                      cir_lua_push_hint(state, typed, 1));
}

// Replaces the name on top of the stack with a table in which a missing key is an error.
static void make_strict_table(lua_State *state)
{
    lua_newtable(state);
    lua_newtable(state);
    lua_rotate(state, -3, -1);
    lua_pushcclosure(state, refuse_name, 1);
    lua_setfield(state, -2, "__index");
    lua_pushboolean(state, false);
    lua_setfield(state, -2, "__metatable");
    lua_setmetatable(state, -2);
}

const CirType *cir_lua_receiver(const CirFunction *function, bool *has_prefix)
{
    const CirType *type = function->parameter_count > 0 ? function->parameters[0].type : NULL;
    if (type == NULL || type->kind != CIR_KIND_ENTITY) {
        return NULL;
    }

    *has_prefix = strcmp(function->group, type->name) != 0;
    return type;
}

// The function is on top of the stack.
static void bind_method(lua_State *state, const CirFunction *function)
{
    bool has_prefix = false;
    const CirType *receiver = cir_lua_receiver(function, &has_prefix);
    if (receiver != NULL) {
        cir_lua_push_methods(state, receiver);
        lua_pushfstring(state, "%s%s%s", has_prefix ? function->group : "", has_prefix ? "_" : "",
                        function->name);
        lua_pushvalue(state, -3);
        lua_rawset(state, -3);
        lua_pop(state, 1);
    }
}

// Adds a function to the `cir` table, which is on top of the stack.
static void bind_function(lua_State *state, const CirFunction *function)
{
    lua_pushstring(state, function->group);
    if (lua_rawget(state, -2) != LUA_TTABLE) {
        lua_pop(state, 1);
        lua_pushfstring(state, "cir.%s", function->group);
        make_strict_table(state);
        lua_pushvalue(state, -1);
        lua_setfield(state, -3, function->group);
    }

    lua_pushlightuserdata(state, (void *)function);
    lua_pushcclosure(state, call_function, 1);
    bind_method(state, function);
    lua_setfield(state, -2, function->name);
    lua_pop(state, 1);

    // Numbering handle types now keeps their bits from depending on what a game calls first.
    if (function->result->kind == CIR_KIND_ENTITY) {
        cir_lua_number_handle_type(state, function->result);
    }
}

void cir_lua_open_api(lua_State *state)
{
    cir_lua_open_handles(state);

    lua_pushliteral(state, "cir");
    make_strict_table(state);
    cir_lua_open_vectors(state);

    const CirRegistry *registry = cir_lua_of(state)->context->registry;
    const CirApi *api = NULL;
    for (uint32_t i = 0; (api = cir_registry_api(registry, i)) != NULL; i++) {
        for (uint32_t j = 0; j < api->function_count; j++) {
            bind_function(state, &api->functions[j]);
        }
    }
    lua_setglobal(state, "cir");
}
