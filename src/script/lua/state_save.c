// Each table is read in one pass of Lua's own order, sorted, and then written with no more calls
// into Lua: a rewind's snapshots spend most of their time here.
#include "script/lua/failure.h"
#include "script/lua/handle.h"
#include "script/lua/marshal.h"
#include "script/lua/state_read.h"
#include "script/lua/vector.h"
#include "script/lua/view.h"

#include <math.h>
#include <string.h>

// What is on the stack while a table is written.
enum {
    TABLES = 1, // All that have been met, by the index of their origin plus 1.
    RECORDS,    // Of the classes, by number.
    TABLE,
    KEY,
    VALUE,
};

enum {
    MOST_BYTES_OF_A_VALUE = 24, // Apart from its text.
    LONGEST_PATH = 200,
};

typedef struct Saver {
    CirLua *lua;
    CirBuffer *bytes;
    CirError *error;
    uint32_t origin; // Of the table being written.
    uint32_t class_count;
    bool has_content;
    bool is_refused;
} Saver;

// Puts a step before the path on top of the stack.
static void prepend_key(lua_State *state, const CirLuaKey *key)
{
    const int path = lua_gettop(state);
    cir_lua_push_key(state, key);

    const char *text = luaL_tolstring(state, -1, NULL);
    const char *rest = lua_tostring(state, path);
    if (key->kind != CIR_LUA_KEY_TEXT) {
        lua_pushfstring(state, "[%s]%s", text, rest);
    } else if (cir_lua_is_name((CirLuaText){key->text, key->bits})) {
        lua_pushfstring(state, ".%s%s", text, rest);
    } else {
        lua_pushfstring(state, "[\"%s\"]%s", text, rest);
    }
    lua_replace(state, path);
    lua_settop(state, path);
}

// Refuses the value on top of the stack, which is at `key` of the table, or else part of it.
static void refuse(lua_State *state, Saver *saver, const CirLuaKey *key, const char *fault,
                   const char *advice)
{
    const int value = lua_gettop(state);
    lua_pushliteral(state, "");
    if (key != NULL) {
        prepend_key(state, key);
    }

    const CirLuaOrigin *origins = saver->lua->origins.items;
    uint32_t table = saver->origin;
    bool is_cut = false;
    for (; table >= CIR_LUA_ROOT_COUNT; table = origins[table].parent) {
        is_cut = is_cut || lua_rawlen(state, -1) >= LONGEST_PATH;
        if (!is_cut) {
            prepend_key(state, &origins[table].key);
        }
    }

    cir_error_set(saver->error, CIR_ERROR_SCRIPT, CIR_NOWHERE,
                  "%s%s%.400s %s, which cannot be saved; %s", cir_lua_root_names[table],
                  is_cut ? ".." : "", lua_tostring(state, -1), fault, advice);
    cir_lua_place_error(state, value, 1, saver->error);
    saver->is_refused = true;
}

// Each `put_` function writes into room that has been made, and gives the end of what it wrote.
static uint8_t *put_whole(uint8_t *out, uint64_t number)
{
    for (; number >= 0x80; number >>= 7) {
        *out++ = (uint8_t)(number | 0x80);
    }
    *out = (uint8_t)number;
    return out + 1;
}

static uint8_t *put_bytes(uint8_t *out, const void *bytes, size_t size)
{
    memcpy(out, bytes, size);
    return out + size;
}

static uint8_t *put_text(uint8_t *out, const char *text, size_t length)
{
    return put_bytes(put_whole(out, length), text, length);
}

static uint8_t *put_handle(const CirLua *lua, uint8_t *out, uint64_t bits)
{
    CirEntity handle;
    const CirType *type = cir_lua_split_handle(lua, bits, &handle);
    *out++ = type == &cir_type_entity ? CIR_LUA_TAG_ENTITY : CIR_LUA_TAG_HANDLE;
    out = put_whole(put_whole(out, handle.index), handle.generation);
    return type == &cir_type_entity ? out : put_text(out, type->name, strlen(type->name));
}

static uint8_t *put_plain(const CirLua *lua, uint8_t *out, const CirLuaKey *plain)
{
    switch (plain->kind) {
    case CIR_LUA_KEY_INTEGER:
        *out++ = CIR_LUA_TAG_INTEGER;
        return put_whole(out, plain->integer < 0 ? ~(plain->bits << 1) : plain->bits << 1);
    case CIR_LUA_KEY_FLOAT: {
        // The bits of a NaN differ between processors.
        const double number = isnan(plain->number) ? NAN : plain->number;
        *out++ = CIR_LUA_TAG_FLOAT;
        return put_bytes(out, &number, sizeof number);
    }
    case CIR_LUA_KEY_TEXT:
        *out++ = CIR_LUA_TAG_TEXT;
        return put_text(out, plain->text, plain->bits);
    case CIR_LUA_KEY_BOOLEAN:
        *out++ = plain->bits != 0 ? CIR_LUA_TAG_TRUE : CIR_LUA_TAG_FALSE;
        return out;
    default:
        return put_handle(lua, out, plain->bits);
    }
}

static uint8_t *put_vector(uint8_t *out, CirLuaVector vector)
{
    for (int i = 0; i < 4; i++) {
        vector.numbers.raw[i] = isnan(vector.numbers.raw[i]) ? NAN : vector.numbers.raw[i];
    }

    const int tag = vector.type == &cir_type_rotation
                        ? CIR_LUA_TAG_ROTATION
                        : CIR_LUA_TAG_VEC2 + cir_lua_vector_size(&vector) - 2;
    *out++ = (uint8_t)tag;
    return put_bytes(out, &vector.numbers, vector.type->size);
}

// A table gets its number, and its place in the queue, when it is first written.
static uint8_t *put_table(Saver *saver, uint8_t *out, const CirLuaEntry *entry)
{
    CirLua *lua = saver->lua;
    CirLuaOrigin *origin = &lua->origins.items[entry->origin];
    if (origin->number == UINT32_MAX) {
        *origin = (CirLuaOrigin){lua->table_queue.count, saver->origin, entry->key};
        lua->table_queue.items[lua->table_queue.count++] = entry->origin;
    }

    *out++ = CIR_LUA_TAG_TABLE;
    return put_whole(out, origin->number);
}

static size_t most_bytes(const CirLua *lua, const CirLuaKey *plain)
{
    CirEntity handle;
    if (plain->kind == CIR_LUA_KEY_HANDLE) {
        return MOST_BYTES_OF_A_VALUE +
               strlen(cir_lua_split_handle(lua, plain->bits, &handle)->name);
    }
    return MOST_BYTES_OF_A_VALUE + (plain->kind == CIR_LUA_KEY_TEXT ? plain->bits : 0);
}

static uint8_t *make_room(lua_State *state, Saver *saver, size_t size)
{
    uint8_t *room = cir_buffer_extend(saver->bytes, size);
    if (room == NULL) {
        cir_lua_raise_memory(state);
    }
    return room;
}

static void keep_until(Saver *saver, const uint8_t *end)
{
    saver->bytes->size = (size_t)(end - saver->bytes->bytes);
}

// Gives the index of the origin of the table on top of the stack, and pops it.
static uint32_t meet_table(lua_State *state, CirLua *lua)
{
    const uintptr_t address = (uintptr_t)lua_topointer(state, -1);
    const CirMapValue *known = cir_map_find(&lua->table_numbers, address);
    if (known != NULL) {
        lua_pop(state, 1);
        return (uint32_t)known->number;
    }

    CirHeap *heap = lua->context->heap;
    const uint32_t index = lua->origins.count;
    CirLuaOrigin *added = CIR_ARRAY_PUSH(heap, lua->origins);
    if (added == NULL || !CIR_ARRAY_RESERVE(heap, lua->table_queue, lua->origins.count) ||
        !cir_map_put(&lua->table_numbers, address, (CirMapValue){.number = index})) {
        return (uint32_t)cir_lua_raise_memory(state);
    }

    added->number = UINT32_MAX;
    lua_rawseti(state, TABLES, (lua_Integer)index + 1);
    return index;
}

// Pops the value, and gives the most bytes that it can take.
static size_t take_value(lua_State *state, CirLua *lua, CirLuaEntry *entry)
{
    size_t size = MOST_BYTES_OF_A_VALUE;
    entry->type = lua_type(state, VALUE);
    if (entry->type == LUA_TTABLE) {
        entry->origin = meet_table(state, lua);
        return size;
    }

    if (entry->type == LUA_TUSERDATA) {
        entry->vector = cir_lua_test_vector(state, VALUE);
        entry->type = entry->vector == NULL ? LUA_TNONE : entry->type;
    } else if (cir_lua_to_key(state, VALUE, &entry->plain)) {
        size = most_bytes(lua, &entry->plain);
    } else {
        entry->type = LUA_TNONE;
    }
    lua_settop(state, KEY);
    return size;
}

// Fills the machine's `entries`, and gives the most bytes that they can take.
static size_t read_entries(lua_State *state, Saver *saver)
{
    CirLua *lua = saver->lua;
    size_t size = 0;
    lua->entries.count = 0;

    lua_pushnil(state);
    while (lua_next(state, TABLE)) {
        if (lua->entries.count == lua->entries.capacity &&
            !CIR_ARRAY_RESERVE(lua->context->heap, lua->entries, lua->entries.count + 1)) {
            cir_lua_raise_memory(state);
        }

        CirLuaEntry *entry = &lua->entries.items[lua->entries.count++];
        if (!cir_lua_to_key(state, KEY, &entry->key)) {
            const char *fault =
                lua_pushfstring(state, "has %s as a key", cir_lua_describe(state, KEY));
            refuse(state, saver, NULL, fault, "use booleans, numbers, strings or handles");
            break;
        }
        size += most_bytes(lua, &entry->key) + take_value(state, lua, entry);
    }
    return size;
}

static void refuse_metatable(lua_State *state, Saver *saver)
{
    lua_pushvalue(state, TABLE);
    if (cir_lua_unwrap_view(state, -1)) {
        refuse(state, saver, NULL, "is part of a data file",
               "keep its name, and look it up in cir.data each time");
    } else {
        refuse(state, saver, NULL, "has a metatable", "give it a class made by cir.class");
    }
}

// The metatable is on top of the stack.
static void write_new_class(lua_State *state, Saver *saver, uintptr_t address)
{
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_CLASSES);
    lua_pushvalue(state, -2);
    if (lua_rawget(state, -2) != LUA_TTABLE) {
        refuse_metatable(state, saver);
        return;
    }

    const int record = lua_gettop(state);
    size_t name_length = 0;
    size_t file_length = 0;
    lua_getfield(state, record, "name");
    lua_getfield(state, record, "file");
    const char *name = lua_tolstring(state, -2, &name_length);
    const char *file = lua_tolstring(state, -1, &file_length);

    const uint32_t number = ++saver->class_count;
    uint8_t *out = make_room(state, saver, MOST_BYTES_OF_A_VALUE + name_length + file_length);
    out = put_text(put_whole(out, number), name, name_length);
    keep_until(saver, put_text(out, file, file_length));

    lua_pushvalue(state, record);
    lua_rawseti(state, RECORDS, number);
    if (!cir_map_put(&saver->lua->class_numbers, address, (CirMapValue){.number = number})) {
        cir_lua_raise_memory(state);
    }
}

static void write_class(lua_State *state, Saver *saver)
{
    const bool has_class = lua_getmetatable(state, TABLE);
    const uintptr_t address = has_class ? (uintptr_t)lua_topointer(state, -1) : 0;
    const CirMapValue *known = has_class ? cir_map_find(&saver->lua->class_numbers, address) : NULL;
    if (has_class && known == NULL) {
        write_new_class(state, saver, address);
    } else {
        uint8_t *out = make_room(state, saver, MOST_BYTES_OF_A_VALUE);
        keep_until(saver, put_whole(out, has_class ? known->number : 0));
    }
    lua_settop(state, TABLE);
}

static void refuse_code(lua_State *state, Saver *saver, const CirLuaKey *key)
{
    cir_lua_push_key(state, key);
    const bool is_function = lua_rawget(state, TABLE) == LUA_TFUNCTION;
    refuse(state, saver, key, is_function ? "is a function" : "is a coroutine",
           "keep a name in `state`, and look the code up by it");
}

static bool is_entry_before(void *context, uint32_t left, uint32_t right)
{
    const CirLuaEntry *entries = context;
    return cir_lua_key_is_before(&entries[left].key, &entries[right].key);
}

static uint32_t count_listed(const CirLuaEntry *entries, uint32_t count)
{
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; i++) {
        const CirLuaKey *key = &entries[i].key;
        listed += key->kind == CIR_LUA_KEY_INTEGER && key->integer >= 1 && key->integer <= count;
    }
    return listed;
}

static void write_entries(lua_State *state, Saver *saver, size_t size)
{
    CirLua *lua = saver->lua;
    const uint32_t count = lua->entries.count;
    if (!CIR_ARRAY_RESERVE(lua->context->heap, lua->key_order, 2 * (size_t)count)) {
        cir_lua_raise_memory(state);
    }
    cir_lua_merge_sort(lua->key_order.items, count, is_entry_before, lua->entries.items);

    uint8_t *out = make_room(state, saver, MOST_BYTES_OF_A_VALUE + size);
    out = put_whole(put_whole(out, count), count_listed(lua->entries.items, count));
    for (uint32_t i = 0; i < count && !saver->is_refused; i++) {
        const CirLuaEntry *entry = &lua->entries.items[lua->key_order.items[i]];
        out = put_plain(lua, out, &entry->key);

        if (entry->type == LUA_TNONE) {
            refuse_code(state, saver, &entry->key);
        } else if (entry->type == LUA_TTABLE) {
            out = put_table(saver, out, entry);
        } else if (entry->type == LUA_TUSERDATA) {
            out = put_vector(out, *entry->vector);
        } else {
            out = put_plain(lua, out, &entry->plain);
        }
    }
    keep_until(saver, out);
    saver->has_content = saver->has_content || count > 0 || saver->class_count > 0;
}

static void queue_roots(lua_State *state, CirLua *lua)
{
    lua->origins.count = 0;
    lua->table_queue.count = 0;
    cir_map_clear(&lua->table_numbers);
    cir_map_clear(&lua->class_numbers);

    for (uint32_t i = 0; i < CIR_LUA_ROOT_COUNT; i++) {
        lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_STATE + i);
        meet_table(state, lua);
        lua->origins.items[i].number = i;
        lua->table_queue.items[lua->table_queue.count++] = i;
    }
}

static int write_state(lua_State *state)
{
    CirLua *lua = cir_lua_of(state);
    Saver *saver = lua->argument;

    // As many tables as last time is a good guess.
    lua_createtable(state, (int)lua->origins.count, 0);
    lua_newtable(state);
    queue_roots(state, lua);
    *make_room(state, saver, 1) = CIR_LUA_STATE_FORMAT;

    for (uint32_t i = 0; i < lua->table_queue.count && !saver->is_refused; i++) {
        saver->origin = lua->table_queue.items[i];
        lua_rawgeti(state, TABLES, (lua_Integer)saver->origin + 1);
        write_class(state, saver);
        const size_t size = saver->is_refused ? 0 : read_entries(state, saver);
        if (!saver->is_refused) {
            write_entries(state, saver, size);
        }
        lua_settop(state, RECORDS);
    }

    lua_rawseti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_CLASSES_IN_USE);
    return 0;
}

bool cir_lua_save_state(CirLua *lua, CirBuffer *bytes, CirError *error)
{
    cir_buffer_clear(bytes);

    Saver saver = {lua, bytes, error};
    if (!cir_lua_run(lua, &(CirLuaCall){write_state, &saver}, error) || saver.is_refused) {
        return false;
    }

    // A machine that holds nothing must hash as no machine does, since a console may make one.
    if (!saver.has_content) {
        cir_buffer_clear(bytes);
    }
    return true;
}
