#include "script/lua/state.h"

#include "script/lua/vector.h"

// What is on the stack while a table is filled.
enum {
    TABLES = 1, // All that have been met, by number plus 1.
    TABLE,
};

static void require_that(lua_State *state, bool condition)
{
    if (!condition) {
        luaL_error(state, "the saved `state` is damaged");
    }
}

static void read_bytes(lua_State *state, CirStateReader *reader, void *bytes, size_t size)
{
    require_that(state, cir_state_read(reader, bytes, size, NULL));
}

static void push_table(lua_State *state, CirStateReader *reader)
{
    uint32_t number = 0;
    read_bytes(state, reader, &number, sizeof number);
    if (lua_rawgeti(state, TABLES, (lua_Integer)number + 1) == LUA_TTABLE) {
        return;
    }

    require_that(state, number == lua_rawlen(state, TABLES));
    lua_pop(state, 1);
    lua_newtable(state);
    lua_pushvalue(state, -1);
    lua_rawseti(state, TABLES, (lua_Integer)number + 1);
}

static void push_plain(lua_State *state, CirStateReader *reader, CirLuaKeyKind kind)
{
    CirLuaKey key = {kind};
    read_bytes(state, reader, &key.bits, sizeof key.bits);
    if (kind == CIR_LUA_KEY_TEXT) {
        CirStateReader text = {0};
        require_that(state, cir_state_read_part(reader, key.bits, &text, NULL));
        key.text = (const char *)text.bytes;
    }
    cir_lua_push_key(state, &key);
}

static void push_value(lua_State *state, CirStateReader *reader)
{
    static const CirType *const vector_types[] = {&cir_type_vec2, &cir_type_vec3, &cir_type_vec4,
                                                  &cir_type_rotation};
    uint8_t tag = 0;
    read_bytes(state, reader, &tag, sizeof tag);

    if (tag < CIR_LUA_TAG_TABLE) {
        push_plain(state, reader, tag);
    } else if (tag == CIR_LUA_TAG_TABLE) {
        push_table(state, reader);
    } else if (tag <= CIR_LUA_TAG_ROTATION) {
        const CirType *type = vector_types[tag - CIR_LUA_TAG_VEC2];
        CirVec4 numbers;
        read_bytes(state, reader, &numbers, type->size);
        cir_lua_push_vector(state, type, numbers.raw);
    } else {
        require_that(state, false);
    }
}

static void empty_table(lua_State *state)
{
    lua_pushnil(state);
    lua_setmetatable(state, TABLE);

    lua_pushnil(state);
    while (lua_next(state, TABLE)) {
        lua_copy(state, -2, -1);
        lua_pushnil(state);
        lua_rawset(state, TABLE);
    }
}

static int read_state(lua_State *state)
{
    CirStateReader *reader = cir_lua_of(state)->argument;

    lua_newtable(state);
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_STATE);
    empty_table(state);
    lua_rawseti(state, TABLES, 1);

    for (lua_Integer i = 1; reader->size > 0; i++) {
        require_that(state, lua_rawgeti(state, TABLES, i) == LUA_TTABLE);

        uint32_t count = 0;
        read_bytes(state, reader, &count, sizeof count);
        for (uint32_t j = 0; j < count; j++) {
            push_value(state, reader);
            push_value(state, reader);
            lua_rawset(state, TABLE);
        }
        lua_pop(state, 1);
    }
    return 0;
}

bool cir_lua_restore_state(CirLua *lua, CirStateReader bytes, CirError *error)
{
    return cir_lua_run(lua, &(CirLuaCall){read_state, &bytes}, error);
}
