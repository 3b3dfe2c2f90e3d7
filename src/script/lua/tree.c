#include "script/lua/tree.h"

#include "base/sjson.h"
#include "script/lua/handle.h"
#include "script/lua/keys.h"
#include "script/lua/marshal.h"
#include "script/lua/vector.h"
#include "script/lua/view.h"

#include <math.h>
#include <string.h>

// A table that is shared is copied each time, so a small value can stand for a huge tree.
enum {
    MOST_BYTES = 128 << 20
};

typedef struct Builder {
    lua_State *state;
    const char *what;
    size_t bytes;
    const void *open_tables[CIR_SJSON_MAX_DEPTH];
    uint32_t depth;
} Builder;

static CirNode *build(Builder *builder, int index);

static void *allocate(Builder *builder, size_t size)
{
    builder->bytes += size;
    if (builder->bytes > MOST_BYTES) {
        luaL_error(builder->state, "%s is too large, at over %d MiB",
                   builder->what == NULL ? "the result" : builder->what, MOST_BYTES >> 20);
    }

    cir_lua_charge_bytes(builder->state, size);
    void *memory = cir_arena_push(&cir_lua_of(builder->state)->trees, size);
    if (memory == NULL) {
        cir_lua_raise_memory(builder->state);
    }
    return memory;
}

static CirNode *make_node(Builder *builder, CirNodeKind kind, const char *text, size_t length)
{
    CirNode *node = allocate(builder, sizeof *node + length + 1);
    node->kind = kind;
    node->text = memcpy(node + 1, text, length);
    node->length = (uint32_t)length;
    return node;
}

static CirNode *make_number(Builder *builder, double number, int digits)
{
    char text[32];
    const int length = snprintf(text, sizeof text, "%.*g", digits, number);
    CirNode *node = make_node(builder, CIR_NODE_NUMBER, text, (size_t)length);
    node->number = number;
    return node;
}

// The text keeps what a double cannot: each digit of an integer, and the point of a whole float.
static CirNode *build_number(Builder *builder, int index)
{
    const double number = lua_tonumber(builder->state, index);
    char text[32];
    if (lua_isinteger(builder->state, index)) {
        snprintf(text, sizeof text, LUA_INTEGER_FMT, lua_tointeger(builder->state, index));
    } else if (fabs(number) < 1e17 && number == floor(number)) {
        snprintf(text, sizeof text, "%.1f", number);
    } else {
        return make_number(builder, number, 17);
    }

    CirNode *node = make_node(builder, CIR_NODE_NUMBER, text, strlen(text));
    node->number = number;
    return node;
}

static CirNode *refuse(Builder *builder, const char *value)
{
    if (builder->what != NULL) {
        luaL_error(builder->state, "%s holds %s; give it plain values only", builder->what, value);
    }

    const char *text = lua_pushfstring(builder->state, "(%s)", value);
    return make_node(builder, CIR_NODE_STRING, text, strlen(text));
}

static void append(CirNode *parent, CirNode **last, CirNode *child)
{
    *(*last == NULL ? &parent->first_child : &(*last)->next) = child;
    *last = child;
    parent->child_count++;
}

static CirNode *build_vector(Builder *builder, const CirLuaVector *vector)
{
    CirNode *list = make_node(builder, CIR_NODE_ARRAY, "", 0);
    CirNode *last = NULL;
    for (int i = 0; i < cir_lua_vector_size(vector); i++) {
        append(list, &last, make_number(builder, vector->numbers.raw[i], 9));
    }
    return list;
}

static CirNode *build_key(Builder *builder, int index)
{
    if (lua_isboolean(builder->state, index)) {
        const char *text = lua_toboolean(builder->state, index) ? "true" : "false";
        return make_node(builder, CIR_NODE_STRING, text, strlen(text));
    }

    CirNode *key = build(builder, index);
    key->kind = CIR_NODE_STRING;
    return key;
}

// Pushes the sorted keys as a list of their own, since a nested table reuses the machine's.
static bool push_keys(lua_State *state)
{
    const CirLua *lua = cir_lua_of(state);
    bool is_list = lua->keys.count > 0;

    lua_createtable(state, (int)lua->keys.count, 0);
    for (uint32_t i = 0; i < lua->keys.count; i++) {
        const CirLuaKey *key = cir_lua_sorted_key(lua, i);
        is_list = is_list && key->kind == CIR_LUA_KEY_INTEGER && key->integer == i + 1;
        cir_lua_push_key(state, key);
        lua_rawseti(state, -2, (lua_Integer)i + 1);
    }
    return is_list;
}

static CirNode *build_table(Builder *builder, int index)
{
    lua_State *state = builder->state;
    lua_pushvalue(state, index);
    const int table = lua_gettop(state);
    cir_lua_unwrap_view(state, table);

    for (uint32_t i = 0; i < builder->depth; i++) {
        if (builder->open_tables[i] == lua_topointer(state, table)) {
            return refuse(builder, "a table that holds itself");
        }
    }
    if (builder->depth == CIR_COUNT(builder->open_tables)) {
        return refuse(builder, "tables nested too deeply");
    }
    if (!cir_lua_sort_keys(state, table)) {
        return refuse(builder, "a table with a key that is no number, text, boolean or handle");
    }

    const bool is_list = push_keys(state);
    CirNode *node = make_node(builder, is_list ? CIR_NODE_ARRAY : CIR_NODE_OBJECT, "", 0);
    CirNode *last = NULL;

    builder->open_tables[builder->depth++] = lua_topointer(state, table);
    for (lua_Integer i = 1; lua_rawgeti(state, table + 1, i) != LUA_TNIL; i++) {
        const CirNode *key = is_list ? NULL : build_key(builder, table + 2);
        lua_rawget(state, table);
        CirNode *child = build(builder, table + 2);
        child->key = key;
        append(node, &last, child);
        lua_settop(state, table + 1);
    }
    builder->depth--;
    return node;
}

static CirNode *build(Builder *builder, int index)
{
    lua_State *state = builder->state;
    luaL_checkstack(state, 8, NULL);

    const CirLuaVector *vector = cir_lua_test_vector(state, index);
    if (vector != NULL) {
        return build_vector(builder, vector);
    }

    CirEntity handle = {0};
    size_t length = 0;
    switch (lua_type(state, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return make_node(builder, CIR_NODE_NULL, "", 0);
    case LUA_TBOOLEAN: {
        CirNode *node = make_node(builder, CIR_NODE_BOOL, "", 0);
        node->boolean = lua_toboolean(state, index);
        return node;
    }
    case LUA_TNUMBER:
        return build_number(builder, index);
    case LUA_TSTRING: {
        const char *text = lua_tolstring(state, index, &length);
        return make_node(builder, CIR_NODE_STRING, text, length);
    }
    case LUA_TLIGHTUSERDATA:
        cir_lua_to_handle(state, index, &handle);
        return make_number(builder, cir_handle_to_number(handle), 17);
    case LUA_TTABLE:
        return build_table(builder, index);
    default:
        return refuse(builder, cir_lua_describe(state, index));
    }
}

const CirNode *cir_lua_to_tree(lua_State *state, int index, const char *what)
{
    const int top = lua_gettop(state);
    Builder builder = {state, what};
    const CirNode *tree = build(&builder, lua_absindex(state, index));
    lua_settop(state, top);
    return tree;
}

static void push_number(lua_State *state, const CirNode *node)
{
    const bool has_point = node->text != NULL && strchr(node->text, '.') != NULL;
    const bool is_exact = fabs(node->number) < 0x1p53;
    if (!has_point && is_exact && node->number == floor(node->number)) {
        lua_pushinteger(state, (lua_Integer)node->number);
    } else if (is_exact || node->text == NULL || lua_stringtonumber(state, node->text) == 0) {
        lua_pushnumber(state, node->number);
    }
}

static void push_children(lua_State *state, const CirNode *parent)
{
    const bool is_list = parent->kind == CIR_NODE_ARRAY;
    const int count = (int)parent->child_count;
    lua_createtable(state, is_list ? count : 0, is_list ? 0 : count);

    lua_Integer position = 0;
    for (const CirNode *child = parent->first_child; child != NULL; child = child->next) {
        if (is_list) {
            lua_pushinteger(state, ++position);
        } else {
            lua_pushlstring(state, child->key->text, child->key->length);
        }
        cir_lua_push_tree(state, child);
        lua_rawset(state, -3);
    }
}

void cir_lua_push_tree(lua_State *state, const CirNode *tree)
{
    luaL_checkstack(state, 3, NULL);
    switch (tree == NULL ? CIR_NODE_NULL : tree->kind) {
    case CIR_NODE_NULL:
        lua_pushnil(state);
        break;
    case CIR_NODE_BOOL:
        lua_pushboolean(state, tree->boolean);
        break;
    case CIR_NODE_NUMBER:
        push_number(state, tree);
        break;
    case CIR_NODE_STRING:
        lua_pushlstring(state, tree->text, tree->length);
        break;
    case CIR_NODE_ARRAY:
    case CIR_NODE_OBJECT:
        push_children(state, tree);
        break;
    }
}
