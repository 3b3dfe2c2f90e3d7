#include "script/lua/eval.h"

#include "cirrate/api_table.h"
#include "cirrate/system.h"
#include "script/lua/failure.h"
#include "script/lua/length.h"
#include "script/lua/sandbox.h"
#include "script/lua/tree.h"
#include "world/world.h"

#include <string.h>

typedef struct Evaluation {
    const char *code;
    const CirNode *result;
} Evaluation;

// Replaces the stack with the compiled code, or else with why it does not compile.
static bool compile(lua_State *state, const char *lead, const char *code)
{
    lua_settop(state, 0);
    const char *chunk = lua_pushfstring(state, "local state = ...; %s%s", lead,
                                        cir_lua_push_rewritten(state, code, strlen(code)));
    const int status = luaL_loadbufferx(state, chunk, strlen(chunk), "=eval", "t");
    lua_replace(state, 1);
    lua_settop(state, 1);
    return status == LUA_OK;
}

// Replaces everything on the stack with one list of it.
static void gather(lua_State *state)
{
    const int count = lua_gettop(state);
    luaL_checkstack(state, 1, NULL);
    lua_createtable(state, count, 0);
    lua_insert(state, 1);
    for (int i = count; i > 0; i--) {
        lua_rawseti(state, 1, i);
    }
}

static int evaluate(lua_State *state)
{
    CirLua *lua = cir_lua_of(state);
    Evaluation *evaluation = lua->argument;
    if (!compile(state, "return ", evaluation->code) && !compile(state, "", evaluation->code)) {
        return lua_error(state);
    }

    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_STATE);
    lua_call(state, 1, LUA_MULTRET);
    if (lua_gettop(state) > 1) {
        gather(state);
    }
    lua_settop(state, 1);
    cir_lua_check_metatables(state);

    cir_arena_reset(&lua->trees);
    evaluation->result = lua_isnil(state, 1) ? NULL : cir_lua_to_tree(state, 1, NULL);
    return 0;
}

static const CirNode *run_code(CirContext *context, const char *code)
{
    cir_state_note_write(context);

    CirError error;
    Evaluation evaluation = {code};
    CirLua *lua = cir_lua_game_machine(context, &error);
    const bool has_run =
        lua != NULL && cir_lua_run(lua, &(CirLuaCall){evaluate, &evaluation, "eval"}, &error);

    // An engine.step in the code has used up the note that was made before it.
    cir_state_note_write(context);
    if (!has_run) {
        cir_call_fail(context, error.code, "%s", error.message);
        context->call_error.place = cir_lua_place_in_chunk("eval", code, error.message);
        return NULL;
    }
    return evaluation.result;
}

// Nothing can stop code from writing to `state`, so what it has written is taken back.
static const CirNode *run_without_writes(CirContext *context, const char *code)
{
    CirWorld *world = context->world;
    CirSnapshot before = {0};
    uint64_t old_hash = 0;
    CirError error;
    if (!cir_world_hash(world, &old_hash, &error) || !cir_world_snapshot(world, &before, &error)) {
        cir_snapshot_free(&before);
        cir_call_fail_with(context, &error);
        return NULL;
    }

    const CirNode *result = run_code(context, code);
    uint64_t hash = 0;
    if (context->refuses_writes && (!cir_world_hash(world, &hash, &error) || hash != old_hash)) {
        CirError failure = {0};
        cir_call_take_error(context, &failure);
        cir_world_restore(world, &before, &error);
        context->call_error = failure;
        cir_call_fail(context, CIR_ERROR_ACCESS,
                      "the code changed the game, which in network play only a tick may do, so "
                      "that has been undone; leave the match first");
        result = NULL;
    }

    cir_snapshot_free(&before);
    return result;
}

static const CirNode *lua_eval(CirContext *context, const char *code)
{
    return context->refuses_writes ? run_without_writes(context, code) : run_code(context, code);
}

CIR_API_DEFINE(cir_lua_api, CIR_LUA_API);
