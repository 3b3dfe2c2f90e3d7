#include "script/lua/machine.h"

#include "script/lua/bind.h"
#include "script/lua/debug/side.h"
#include "script/lua/failure.h"
#include "script/lua/runtime.h"
#include "script/lua/sandbox.h"
#include "script/lua/view.h"

#include <inttypes.h>

enum {
    DEFAULT_INSTRUCTIONS = 100 * 1000 * 1000,
    DEFAULT_MEMORY = 256 << 20,
    INSTRUCTIONS_BETWEEN_CHECKS = 1000,
    BYTES_PER_INSTRUCTION = 4,
    BYTES_TO_START_A_THREAD = 4096,
};

static uint64_t instruction_limit(const CirLua *lua)
{
    const uint64_t limit = lua->limits.instructions;
    return limit == 0 ? DEFAULT_INSTRUCTIONS : CIR_MIN(limit, INT64_MAX);
}

static size_t memory_limit(const CirLua *lua)
{
    return lua->limits.memory == 0 ? DEFAULT_MEMORY : CIR_MIN(lua->limits.memory, SIZE_MAX / 2);
}

static void run_hook(lua_State *state, lua_Debug *where)
{
    if (where->event == LUA_HOOKCOUNT) {
        cir_lua_charge(state, INSTRUCTIONS_BETWEEN_CHECKS);
    } else if (cir_debug_is_watching(cir_lua_of(state)->probe)) {
        cir_lua_debug_reach_line(state, where);
    }
}

// Setting the hook restarts its count, so a call stops at the same place on every machine. For the
// same reason, a debugger never changes it during a call.
static void set_hook(CirLua *lua, lua_State *thread)
{
    int events = LUA_MASKCOUNT;
    lua->watched[lua->depth] = (CirLuaWatchedCall){lua->call->name};
    if (cir_debug_is_watching(lua->probe)) {
        lua->watched[lua->depth].moment = cir_debug_moment(lua->probe);
        events |= LUA_MASKLINE;
    }
    lua_sethook(thread, run_hook, events, INSTRUCTIONS_BETWEEN_CHECKS);
}

void cir_lua_charge(lua_State *state, int64_t instructions)
{
    CirLua *lua = cir_lua_of(state);
    if (instructions > lua->budget) {
        lua->budget = -1;

        // A function with many results may have filled its stack.
        luaL_checkstack(state, 1, NULL);
        lua_pushliteral(state, "out of instructions");
        lua_error(state);
    }
    lua->budget -= instructions;
}

void cir_lua_charge_bytes(lua_State *state, size_t size)
{
    cir_lua_charge(state, (int64_t)(size / BYTES_PER_INSTRUCTION));
}

void cir_lua_make_weak_slot(lua_State *state, CirLuaSlot slot)
{
    lua_newtable(state);
    lua_newtable(state);
    lua_pushliteral(state, "k");
    lua_setfield(state, -2, "__mode");
    lua_setmetatable(state, -2);
    lua_rawseti(state, LUA_REGISTRYINDEX, slot);
}

int cir_lua_raise_memory(lua_State *state)
{
    // Lua knows this text, and gives the error the status LUA_ERRMEM.
    lua_pushliteral(state, "not enough memory");
    lua_error(state);
    __builtin_unreachable();
}

static int make_thread(lua_State *state)
{
    CirLua *lua = cir_lua_of(state);
    if (lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_THREADS) != LUA_TTABLE) {
        lua_newtable(state);
        lua_pushvalue(state, -1);
        lua_rawseti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_THREADS);
    }

    lua_State *thread = lua_newthread(state);
    lua_rawseti(state, -2, (lua_Integer)lua->depth + 1);
    lua->threads[lua->depth] = thread;
    return 0;
}

static lua_State *prepare_thread(CirLua *lua)
{
    if (lua->threads[lua->depth] == NULL) {
        lua_pushcfunction(lua->main, make_thread);
        if (lua_pcall(lua->main, 0, 0, 0) != LUA_OK) {
            lua_pop(lua->main, 1);
        }
    }
    return lua->threads[lua->depth];
}

static void describe_failure(lua_State *thread, const CirLuaCall *call, int status, CirError *error)
{
    const CirLua *lua = cir_lua_of(thread);
    if (call->name == NULL && status == LUA_ERRMEM) {
        cir_error_set(error, CIR_ERROR_MEMORY, CIR_NOWHERE, "out of memory");
        return;
    }

    char message[256];
    if (lua->budget < 0) {
        snprintf(message, sizeof message,
                 "%s has run %" PRIu64 " instructions without returning; look for an endless loop",
                 call->name, instruction_limit(lua));
    } else if (status == LUA_ERRMEM) {
        snprintf(message, sizeof message,
                 "the script is out of memory, of which it may use %zu MiB; look for a table or a "
                 "string that keeps growing",
                 memory_limit(lua) >> 20);
    } else {
        cir_lua_describe_error(thread, call->name, NULL, error);
        return;
    }

    cir_lua_describe_error(thread, call->name, message, error);
    error->code = CIR_ERROR_LIMIT;
}

// A script that is at its cap must still be able to reach the code that lets memory go.
static size_t memory_for(const CirLua *lua, const CirLuaCall *call, bool is_new_thread)
{
    const size_t limit = memory_limit(lua);
    const size_t utmost = limit + limit / 4;
    if (call->is_reload || call->is_entry) {
        return utmost;
    }

    const size_t room_to_start = CIR_MIN(lua->pool.live_bytes + BYTES_TO_START_A_THREAD, utmost);
    return is_new_thread ? CIR_MAX(limit, room_to_start) : limit;
}

// A call runs as a coroutine, because one that fails keeps its stack. So even a lack of memory,
// for which Lua calls no message handler, is reported with its line.
static bool resume(CirLua *lua, const CirLuaCall *call, CirError *error)
{
    lua->pool.limit = SIZE_MAX;
    const bool is_new_thread = lua->threads[lua->depth] == NULL;
    lua_State *thread = prepare_thread(lua);
    if (thread == NULL) {
        return cir_fail_memory(error);
    }

    const int64_t outer_budget = lua->budget;
    lua->call = call;
    lua->argument = call->argument;
    lua->call_number = ++lua->call_count;
    lua->is_loading = false;
    lua->next_position = 0;
    lua->budget = INT64_MAX;
    if (call->name != NULL) {
        lua->pool.limit = memory_for(lua, call, is_new_thread);
        lua->budget = call->shares_budget ? outer_budget : (int64_t)instruction_limit(lua);
    }

    set_hook(lua, thread);
    lua_pushcfunction(thread, call->function);
    int result_count = 0;
    lua->depth++;
    const int status = lua_resume(thread, NULL, 0, &result_count);
    lua->depth--;
    lua->pool.limit = SIZE_MAX;

    if (status == LUA_OK) {
        lua_settop(thread, 0);
        return true;
    }

    if (error != NULL) {
        describe_failure(thread, call, status, error);
    }
    if (error != NULL && call->name != NULL && cir_debug_is_watching(lua->probe)) {
        cir_lua_debug_reach_fault(lua, error);
    }
    lua->threads[lua->depth] = NULL;
    return false;
}

bool cir_lua_run(CirLua *lua, const CirLuaCall *call, CirError *error)
{
    if (lua->depth == CIR_COUNT(lua->threads)) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "Lua and the engine have called each other too deeply; look for an "
                        "init that spawns its own unit");
    }

    // What belongs to the call that this one interrupts.
    const CirLuaCall *outer_call = lua->call;
    void *argument = lua->argument;
    const int64_t budget = lua->budget;
    const uintptr_t call_number = lua->call_number;
    const bool is_loading = lua->is_loading;
    const size_t memory = lua->pool.limit;

    CirAssets *assets = lua->context->assets;
    const CirAssetsAsker asker =
        cir_assets_set_asker(assets, (CirAssetsAsker){cir_lua_blame_caller, lua});
    const bool succeeded = resume(lua, call, error);
    cir_assets_set_asker(assets, asker);

    lua->call = outer_call;
    lua->argument = argument;
    lua->budget = call->shares_budget ? lua->budget : budget;
    lua->call_number = call_number;
    lua->is_loading = is_loading;
    lua->pool.limit = memory;
    lua->next_position = 0;

    if (lua->is_abandoned && lua->depth == 0) {
        cir_lua_destroy(lua);
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                        "the game was replaced while this Lua ran in it");
    }
    return succeeded;
}

static int open_everything(lua_State *state)
{
    for (int slot = CIR_LUA_SLOT_GAME; slot <= CIR_LUA_SLOT_MODULES; slot++) {
        lua_newtable(state);
        lua_rawseti(state, LUA_REGISTRYINDEX, slot);
    }

    cir_lua_open_sandbox(state);
    cir_lua_open_views(state);
    cir_lua_open_api(state);
    cir_lua_open_runtime(state);
    return 0;
}

CirLua *cir_lua_create(CirContext *context, CirError *error)
{
    CirLua *lua = cir_heap_allocate(context->heap, sizeof *lua);
    if (lua != NULL) {
        *lua = (CirLua){
            .pool = {.arena = {.heap = context->heap}, .limit = SIZE_MAX},
            .context = context,
            .table_numbers = {.heap = context->heap},
            .failed_effects = {.heap = context->heap},
            .class_numbers = {.heap = context->heap},
            .trees = {.heap = context->heap},
        };
        lua->main = lua_newstate(cir_lua_pool_allocate, &lua->pool);
    }

    const bool has_state = (lua != NULL && lua->main != NULL) || cir_fail_memory(error);
    if (!has_state || !cir_lua_run(lua, &(CirLuaCall){open_everything}, error)) {
        cir_lua_destroy(lua);
        return NULL;
    }
    return lua;
}

void cir_lua_destroy(CirLua *lua)
{
    if (lua == NULL) {
        return;
    }

    if (lua->depth > 0) {
        lua->is_abandoned = true;
        return;
    }

    cir_debug_leave(lua->probe, lua);
    if (lua->main != NULL) {
        lua_close(lua->main);
    }
    for (uint32_t i = 0; i < lua->files.count; i++) {
        cir_assets_release(lua->context->assets, lua->files.items[i].resource);
    }

    CirHeap *heap = lua->context->heap;
    CIR_ARRAY_FREE(heap, lua->files);
    CIR_ARRAY_FREE(heap, lua->handle_types);
    CIR_ARRAY_FREE(heap, lua->keys);
    CIR_ARRAY_FREE(heap, lua->key_order);
    CIR_ARRAY_FREE(heap, lua->origins);
    CIR_ARRAY_FREE(heap, lua->entries);
    CIR_ARRAY_FREE(heap, lua->table_queue);
    cir_map_free(&lua->table_numbers);
    cir_map_free(&lua->failed_effects);
    cir_map_free(&lua->class_numbers);
    cir_arena_free(&lua->trees);
    cir_arena_free(&lua->pool.arena);
    cir_heap_free(heap, lua);
}
