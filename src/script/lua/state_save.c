#include "script/lua/state.h"

#include "script/lua/failure.h"
#include "script/lua/marshal.h"
#include "script/lua/vector.h"

#include <ctype.h>
#include <math.h>

// What is on the stack while a table is written.
enum {
    TABLES = 1, // All that have been met, by number plus 1.
    TABLE,
    VALUE,
};

typedef struct Saver {
    CirLua *lua;
    CirBuffer *bytes;
    CirError *error;
    bool is_refused;
} Saver;

static bool is_name(const CirLuaKey *key)
{
    bool is_valid = key->kind == CIR_LUA_KEY_TEXT && key->bits > 0 && !isdigit((uint8_t)*key->text);
    for (size_t i = 0; is_valid && i < key->bits; i++) {
        is_valid = isalnum((uint8_t)key->text[i]) || key->text[i] == '_';
    }
    return is_valid;
}

// Puts a step before the path on top of the stack.
static void prepend_key(lua_State *state, const CirLuaKey *key)
{
    const int path = lua_gettop(state);
    cir_lua_push_key(state, key);

    const char *text = luaL_tolstring(state, -1, NULL);
    const char *rest = lua_tostring(state, path);
    if (is_name(key)) {
        lua_pushfstring(state, ".%s%s", text, rest);
    } else if (key->kind == CIR_LUA_KEY_TEXT) {
        lua_pushfstring(state, "[\"%s\"]%s", text, rest);
    } else {
        lua_pushfstring(state, "[%s]%s", text, rest);
    }
    lua_replace(state, path);
    lua_settop(state, path);
}

// Refuses the value on top of the stack, which is at `key` of a table, or else one of its keys.
static void refuse(lua_State *state, Saver *saver, uint32_t table, const CirLuaKey *key,
                   const char *fault, const char *advice)
{
    enum {
        LONGEST_PATH = 200
    };
    const int value = lua_gettop(state);
    lua_pushliteral(state, "");
    if (key != NULL) {
        prepend_key(state, key);
    }

    const CirLuaOrigin *origins = saver->lua->origins.items;
    for (; table != 0 && lua_rawlen(state, -1) < LONGEST_PATH; table = origins[table].parent) {
        prepend_key(state, &origins[table].key);
    }

    cir_error_set(saver->error, CIR_ERROR_SCRIPT, CIR_NOWHERE,
                  "state%s%.400s %s, which cannot be saved; %s", table != 0 ? ".." : "",
                  lua_tostring(state, -1), fault, advice);
    cir_lua_place_error(state, value, 1, saver->error);
    saver->is_refused = true;
}

static void write_tagged(Saver *saver, uint8_t tag, const void *bytes, size_t size)
{
    cir_buffer_write(saver->bytes, &tag, sizeof tag);
    cir_buffer_write(saver->bytes, bytes, size);
}

static void write_key(Saver *saver, CirLuaKey key)
{
    // The bits of a NaN differ between processors.
    if (key.kind == CIR_LUA_KEY_FLOAT && isnan(key.number)) {
        key.number = NAN;
    }

    write_tagged(saver, (uint8_t)key.kind, &key.bits, sizeof key.bits);
    if (key.kind == CIR_LUA_KEY_TEXT) {
        cir_buffer_write(saver->bytes, key.text, key.bits);
    }
}

static void write_vector(Saver *saver, CirLuaVector vector)
{
    for (int i = 0; i < 4; i++) {
        vector.numbers.raw[i] = isnan(vector.numbers.raw[i]) ? NAN : vector.numbers.raw[i];
    }

    const int tag = vector.type == &cir_type_rotation
                        ? CIR_LUA_TAG_ROTATION
                        : CIR_LUA_TAG_VEC2 + cir_lua_vector_size(&vector) - 2;
    write_tagged(saver, (uint8_t)tag, &vector.numbers, vector.type->size);
}

// Gives the number of the table on top of the stack, and queues it if it is new.
static uint32_t number_table(lua_State *state, CirLua *lua, CirLuaOrigin origin)
{
    const uintptr_t address = (uintptr_t)lua_topointer(state, -1);
    const CirMapValue *known = cir_map_find(&lua->table_numbers, address);
    if (known != NULL) {
        return (uint32_t)known->number;
    }

    const uint32_t number = lua->origins.count;
    CirLuaOrigin *added = CIR_ARRAY_PUSH(lua->context->heap, lua->origins);
    if (added == NULL ||
        !cir_map_put(&lua->table_numbers, address, (CirMapValue){.number = number})) {
        return (uint32_t)cir_lua_raise_memory(state);
    }

    *added = origin;
    lua_pushvalue(state, -1);
    lua_rawseti(state, TABLES, (lua_Integer)number + 1);
    return number;
}

static void write_value(lua_State *state, Saver *saver, uint32_t table, const CirLuaKey *key)
{
    CirLuaKey plain;
    const CirLuaVector *vector = cir_lua_test_vector(state, VALUE);

    if (vector != NULL) {
        write_vector(saver, *vector);
    } else if (cir_lua_to_key(state, VALUE, &plain)) {
        write_key(saver, plain);
    } else if (lua_istable(state, VALUE)) {
        const uint32_t number = number_table(state, saver->lua, (CirLuaOrigin){table, *key});
        write_tagged(saver, CIR_LUA_TAG_TABLE, &number, sizeof number);
    } else {
        refuse(state, saver, table, key,
               lua_isfunction(state, VALUE) ? "is a function" : "is a coroutine",
               "keep a name in `state`, and look the code up by it");
    }
}

static void write_table(lua_State *state, Saver *saver, uint32_t table)
{
    if (lua_getmetatable(state, TABLE)) {
        refuse(state, saver, table, NULL, "has a metatable", "keep plain tables in `state`");
        return;
    }
    if (!cir_lua_sort_keys(state, TABLE)) {
        const int key = lua_gettop(state);
        const char *fault = lua_pushfstring(state, "has %s as a key", cir_lua_describe(state, key));
        refuse(state, saver, table, NULL, fault, "use booleans, numbers, strings or handles");
        return;
    }

    const uint32_t count = saver->lua->keys.count;
    cir_buffer_write(saver->bytes, &count, sizeof count);
    for (uint32_t i = 0; i < count && !saver->is_refused; i++) {
        const CirLuaKey *key = cir_lua_sorted_key(saver->lua, i);
        write_key(saver, *key);

        cir_lua_push_key(state, key);
        lua_rawget(state, TABLE);
        write_value(state, saver, table, key);
        lua_settop(state, TABLE);
    }
}

static int write_state(lua_State *state)
{
    CirLua *lua = cir_lua_of(state);
    Saver *saver = lua->argument;

    // As many tables as last time is a good guess.
    lua_createtable(state, (int)lua->origins.count, 0);
    lua->origins.count = 0;
    cir_map_clear(&lua->table_numbers);

    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_STATE);
    number_table(state, lua, (CirLuaOrigin){0});
    for (uint32_t i = 0; i < lua->origins.count && !saver->is_refused; i++) {
        lua_settop(state, TABLES);
        lua_rawgeti(state, TABLES, (lua_Integer)i + 1);
        write_table(state, saver, i);
    }
    return 0;
}

bool cir_lua_save_state(CirLua *lua, CirBuffer *bytes, CirError *error)
{
    cir_buffer_clear(bytes);

    Saver saver = {lua, bytes, error};
    if (!cir_lua_run(lua, &(CirLuaCall){write_state, &saver}, error) || saver.is_refused) {
        return false;
    }
    return !bytes->failed || cir_fail_memory(error);
}
