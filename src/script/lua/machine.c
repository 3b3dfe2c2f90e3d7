#include "script/lua/machine.h"

#include "script/lua/bind.h"
#include "script/lua/failure.h"
#include "script/lua/sandbox.h"
#include "script/lua/view.h"

#include <inttypes.h>

enum {
    DEFAULT_INSTRUCTIONS = 100 * 1000 * 1000,
    DEFAULT_MEMORY = 256 << 20,
    INSTRUCTIONS_BETWEEN_CHECKS = 1000,
    BYTES_PER_INSTRUCTION = 4,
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

static void count_instructions(lua_State *state, lua_Debug *where)
{
    (void)where;
    cir_lua_charge(state, INSTRUCTIONS_BETWEEN_CHECKS);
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
    return lua_error(state);
}

static int make_thread(lua_State *state)
{
    lua_State *thread = lua_newthread(state);
    lua_rawseti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_THREAD);
    cir_lua_of(state)->thread = thread;
    return 0;
}

static bool prepare_thread(CirLua *lua)
{
    if (lua->thread == NULL) {
        lua_pushcfunction(lua->main, make_thread);
        if (lua_pcall(lua->main, 0, 0, 0) != LUA_OK) {
            lua_pop(lua->main, 1);
        }
    }
    return lua->thread != NULL;
}

static void describe_failure(CirLua *lua, const CirLuaCall *call, int status, CirError *error)
{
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
        cir_lua_describe_error(lua->thread, call->name, NULL, error);
        return;
    }

    cir_lua_describe_error(lua->thread, call->name, message, error);
    error->code = CIR_ERROR_LIMIT;
}

// A call runs as a coroutine, because one that fails keeps its stack. So even a lack of memory,
// for which Lua calls no message handler, is reported with its line.
bool cir_lua_run(CirLua *lua, const CirLuaCall *call, CirError *error)
{
    if (!prepare_thread(lua)) {
        return cir_fail_memory(error);
    }

    lua->argument = call->argument;
    lua->call_number++;
    lua->is_loading = false;
    lua->next_position = 0;
    lua->budget = INT64_MAX;
    if (call->name != NULL) {
        const size_t limit = memory_limit(lua);
        lua->pool.limit = call->is_reload ? limit + limit / 4 : limit;
        lua->budget = (int64_t)instruction_limit(lua);
    }

    // Setting the hook restarts its count, so a call stops at the same place on every machine.
    lua_sethook(lua->thread, count_instructions, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_CHECKS);
    lua_pushcfunction(lua->thread, call->function);
    int result_count = 0;
    const int status = lua_resume(lua->thread, NULL, 0, &result_count);
    lua->pool.limit = SIZE_MAX;

    if (status == LUA_OK) {
        lua_settop(lua->thread, 0);
        return true;
    }

    if (error != NULL) {
        describe_failure(lua, call, status, error);
    }
    lua->thread = NULL;
    return false;
}

static int open_everything(lua_State *state)
{
    lua_newtable(state);
    lua_rawseti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_STATE);
    lua_newtable(state);
    lua_rawseti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_MODULES);

    cir_lua_open_sandbox(state);
    cir_lua_open_views(state);
    cir_lua_open_api(state);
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
    cir_map_free(&lua->table_numbers);
    cir_arena_free(&lua->pool.arena);
    cir_heap_free(heap, lua);
}
