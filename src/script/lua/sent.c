#include "script/lua/sent.h"

#include "script/lua/handle.h"
#include "script/lua/marshal.h"
#include "script/lua/runtime.h"

enum {
    MOST_ARGUMENTS = 32,
    COST_OF_SENDING = 1000, // In instructions.
};

// The arguments of `send`.
enum {
    TARGET = 1,
    NAME,
    FIRST_ARGUMENT,
};

int cir_lua_send(lua_State *state)
{
    CirEntity target = CIR_NO_ENTITY;
    cir_lua_to_handle(state, TARGET, &target);
    const char *name = lua_tostring(state, NAME);
    const int count = lua_gettop(state) - NAME;
    if (count > MOST_ARGUMENTS) {
        return luaL_error(state, "an event takes at most %d arguments", MOST_ARGUMENTS);
    }

    CirAny arguments[MOST_ARGUMENTS];
    for (int i = 0; i < count; i++) {
        CirValue value = {.any = {0}};
        if (!cir_lua_to_value(state, FIRST_ARGUMENT + i, &cir_type_any, &value)) {
            return luaL_error(state,
                              "argument %d of %s must be a boolean, a number, text, a vector or a "
                              "handle, not %s",
                              i + 1, name, cir_lua_describe(state, FIRST_ARGUMENT + i));
        }
        arguments[i] = value.any;
    }

    CirError error;
    CirContext *context = cir_lua_of(state)->context;
    cir_lua_charge(state, COST_OF_SENDING);
    cir_event_send(context, target, name, arguments, (uint32_t)count);
    return cir_call_take_error(context, &error) ? luaL_error(state, "%s", error.message) : 0;
}

static int call_entry(lua_State *state)
{
    const CirEntityEvent *event = cir_lua_of(state)->argument;
    luaL_checkstack(state, (int)event->argument_count + LUA_MINSTACK, NULL);

    cir_lua_push_entry(state, "hear");
    cir_lua_push_handle(state, &cir_type_entity, event->entity);
    lua_pushstring(state, cir_name_text(event->name));
    for (uint32_t i = 0; i < event->argument_count; i++) {
        cir_lua_push_value(state, &cir_type_any, &event->arguments[i]);
    }
    lua_call(state, NAME + (int)event->argument_count, 0);
    return 0;
}

bool cir_lua_hear(CirLua *lua, const CirEntityEvent *event, CirError *error)
{
    // If Lua has led to this event, it pays for what follows.
    const bool is_nested = lua->call != NULL && lua->call->name != NULL;
    const CirLuaCall call = {call_entry, (void *)event, cir_name_text(event->name),
                             .is_entry = !is_nested, .shares_budget = is_nested};
    return cir_lua_run(lua, &call, error);
}
