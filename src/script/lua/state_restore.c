// Two passes: the first checks the bytes and makes each table at its full size, and only then does
// the second touch the roots.
#include "script/lua/handle.h"
#include "script/lua/runtime.h"
#include "script/lua/state_read.h"
#include "script/lua/vector.h"

#include <string.h>

// What is on the stack.
enum {
    TABLES = 1, // By number plus 1.
    CLASSES,
    RECORDS,
    TABLE,
};

typedef struct Restorer {
    CirLuaParser start;
    CirError *error;
    bool is_refused;
} Restorer;

// NULL if this engine has no such type.
static const CirType *find_handle_type(const CirLua *lua, const CirLuaStored *value)
{
    for (uint32_t i = 0; i < lua->handle_types.count; i++) {
        const CirType *type = lua->handle_types.items[i];
        if (strlen(type->name) == value->text.length &&
            memcmp(type->name, value->text.bytes, value->text.length) == 0) {
            return type;
        }
    }
    return NULL;
}

static void check_value(lua_State *state, CirLuaStored value)
{
    if (value.tag == CIR_LUA_TAG_HANDLE && find_handle_type(cir_lua_of(state), &value) == NULL) {
        luaL_error(state, "the saved `state` holds a handle of the unknown type \"%s\"",
                   lua_pushlstring(state, value.text.bytes, value.text.length));
    }
}

static void add_class(lua_State *state, const CirLuaHeader *header)
{
    cir_lua_push_entry(state, "class_named");
    lua_pushlstring(state, header->class_name.bytes, header->class_name.length);
    lua_pushlstring(state, header->class_file.bytes, header->class_file.length);
    lua_call(state, 2, 1);

    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_CLASSES);
    lua_pushvalue(state, -2);
    lua_rawget(state, -2);
    lua_rawseti(state, RECORDS, header->class_number);
    lua_pop(state, 1);
    lua_rawseti(state, CLASSES, header->class_number);
}

static bool make_tables(lua_State *state, CirLuaParser parser, CirError *error)
{
    for (uint32_t i = 0; i < parser.table_count && !parser.is_damaged; i++) {
        const CirLuaHeader header = cir_lua_parse_header(&parser);
        for (uint32_t j = 0; j < header.count; j++) {
            check_value(state, cir_lua_parse_key(&parser));
            check_value(state, cir_lua_parse_value(&parser));
        }

        if (header.is_new_class && !parser.is_damaged) {
            add_class(state, &header);
        }
        if (i < CIR_LUA_ROOT_COUNT) {
            lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_STATE + i);
        } else {
            lua_createtable(state, (int)header.listed, (int)(header.count - header.listed));
        }
        lua_rawseti(state, TABLES, (lua_Integer)i + 1);
    }
    return cir_lua_parse_end(&parser, error);
}

static void push_value(lua_State *state, CirLuaStored value)
{
    switch (value.tag) {
    case CIR_LUA_TAG_FALSE:
    case CIR_LUA_TAG_TRUE:
        lua_pushboolean(state, value.tag == CIR_LUA_TAG_TRUE);
        break;
    case CIR_LUA_TAG_INTEGER:
        lua_pushinteger(state, value.integer);
        break;
    case CIR_LUA_TAG_FLOAT:
        lua_pushnumber(state, value.number);
        break;
    case CIR_LUA_TAG_TEXT:
        lua_pushlstring(state, value.text.bytes, value.text.length);
        break;
    case CIR_LUA_TAG_ENTITY:
        cir_lua_push_handle(state, &cir_type_entity, value.handle);
        break;
    case CIR_LUA_TAG_HANDLE:
        cir_lua_push_handle(state, find_handle_type(cir_lua_of(state), &value), value.handle);
        break;
    case CIR_LUA_TAG_TABLE:
        lua_rawgeti(state, TABLES, (lua_Integer)value.table + 1);
        break;
    default:
        cir_lua_push_vector(state, cir_lua_vector_type(value.tag), value.numbers);
    }
}

static void empty_root(lua_State *state, int root)
{
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_STATE + root);
    lua_pushnil(state);
    lua_setmetatable(state, TABLE);

    lua_pushnil(state);
    while (lua_next(state, TABLE)) {
        lua_copy(state, -2, -1);
        lua_pushnil(state);
        lua_rawset(state, TABLE);
    }
    lua_pop(state, 1);
}

static void fill_tables(lua_State *state, CirLuaParser parser)
{
    for (uint32_t i = 0; i < parser.table_count; i++) {
        lua_rawgeti(state, TABLES, (lua_Integer)i + 1);
        const CirLuaHeader header = cir_lua_parse_header(&parser);
        for (uint32_t j = 0; j < header.count; j++) {
            push_value(state, cir_lua_parse_key(&parser));
            push_value(state, cir_lua_parse_value(&parser));
            lua_rawset(state, TABLE);
        }

        if (header.class_number != 0) {
            lua_rawgeti(state, CLASSES, header.class_number);
            lua_setmetatable(state, TABLE);
        }
        lua_pop(state, 1);
    }
}

static int read_state(lua_State *state)
{
    CirLua *lua = cir_lua_of(state);
    Restorer *restorer = lua->argument;

    // As many tables as were last saved is a good guess.
    lua_createtable(state, (int)lua->origins.count, 0);
    lua_newtable(state);
    lua_newtable(state);
    restorer->is_refused = !make_tables(state, restorer->start, restorer->error);
    if (restorer->is_refused) {
        return 0;
    }

    for (int i = 0; i < CIR_LUA_ROOT_COUNT; i++) {
        empty_root(state, i);
    }
    fill_tables(state, restorer->start);
    lua_rawseti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_CLASSES_IN_USE);
    return 0;
}

bool cir_lua_restore_state(CirLua *lua, CirStateReader bytes, CirError *error)
{
    Restorer restorer = {.error = error};
    return cir_lua_parse_begin(&restorer.start, bytes, error) &&
           cir_lua_run(lua, &(CirLuaCall){read_state, &restorer}, error) && !restorer.is_refused;
}
