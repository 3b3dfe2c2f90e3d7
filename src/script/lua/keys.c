#include "script/lua/keys.h"

#include "script/lua/handle.h"

#include <string.h>

bool cir_lua_to_key(lua_State *state, int index, CirLuaKey *key)
{
    size_t length = 0;
    switch (lua_type(state, index)) {
    case LUA_TNUMBER:
        if (lua_isinteger(state, index)) {
            *key = (CirLuaKey){CIR_LUA_KEY_INTEGER, .integer = lua_tointeger(state, index)};
        } else {
            *key = (CirLuaKey){CIR_LUA_KEY_FLOAT, .number = lua_tonumber(state, index)};
        }
        return true;
    case LUA_TSTRING:
        *key = (CirLuaKey){CIR_LUA_KEY_TEXT, .text = lua_tolstring(state, index, &length)};
        key->bits = length;
        return true;
    case LUA_TBOOLEAN:
        *key = (CirLuaKey){CIR_LUA_KEY_BOOLEAN, .bits = lua_toboolean(state, index) ? 1 : 0};
        return true;
    case LUA_TLIGHTUSERDATA:
        *key = (CirLuaKey){CIR_LUA_KEY_HANDLE, .bits = cir_lua_handle_bits(state, index)};
        return true;
    default:
        return false;
    }
}

void cir_lua_push_key(lua_State *state, const CirLuaKey *key)
{
    switch (key->kind) {
    case CIR_LUA_KEY_INTEGER:
        lua_pushinteger(state, key->integer);
        break;
    case CIR_LUA_KEY_FLOAT:
        lua_pushnumber(state, key->number);
        break;
    case CIR_LUA_KEY_TEXT:
        lua_pushlstring(state, key->text, key->bits);
        break;
    case CIR_LUA_KEY_BOOLEAN:
        lua_pushboolean(state, key->bits != 0);
        break;
    case CIR_LUA_KEY_HANDLE:
        cir_lua_push_handle_bits(state, key->bits);
        break;
    }
}

bool cir_lua_key_is_before(const CirLuaKey *left, const CirLuaKey *right)
{
    // A float key is never a whole number that an integer could be, so rounding cannot tie these.
    if (left->kind == CIR_LUA_KEY_INTEGER && right->kind == CIR_LUA_KEY_FLOAT) {
        return (lua_Number)left->integer <= right->number;
    }
    if (left->kind == CIR_LUA_KEY_FLOAT && right->kind == CIR_LUA_KEY_INTEGER) {
        return left->number < (lua_Number)right->integer;
    }
    if (left->kind != right->kind) {
        return left->kind < right->kind;
    }

    if (left->kind == CIR_LUA_KEY_INTEGER) {
        return left->integer < right->integer;
    }
    if (left->kind == CIR_LUA_KEY_FLOAT) {
        return left->number < right->number;
    }

    const bool is_text = left->kind == CIR_LUA_KEY_TEXT;
    const int order =
        is_text ? memcmp(left->text, right->text, CIR_MIN(left->bits, right->bits)) : 0;
    return order != 0 ? order < 0 : left->bits < right->bits;
}

static bool is_key_before(void *context, uint32_t left, uint32_t right)
{
    const CirLuaKey *keys = context;
    return cir_lua_key_is_before(&keys[left], &keys[right]);
}

bool cir_lua_sort_keys(lua_State *state, int table)
{
    CirLua *lua = cir_lua_of(state);
    CirHeap *heap = lua->context->heap;
    table = lua_absindex(state, table);

    lua->keys.count = 0;
    lua_pushnil(state);
    while (lua_next(state, table)) {
        lua_pop(state, 1);
        if (!CIR_ARRAY_RESERVE(heap, lua->keys, lua->keys.count + 1)) {
            return cir_lua_raise_memory(state);
        }
        if (!cir_lua_to_key(state, -1, &lua->keys.items[lua->keys.count++])) {
            return false;
        }
    }

    if (!CIR_ARRAY_RESERVE(heap, lua->key_order, 2 * (size_t)lua->keys.count)) {
        return cir_lua_raise_memory(state);
    }
    cir_lua_merge_sort(lua->key_order.items, lua->keys.count, is_key_before, lua->keys.items);
    return true;
}

typedef struct Sort {
    uint32_t *order;
    uint32_t *spare;
    CirLuaIsBefore *is_before;
    void *context;
} Sort;

static void sort_range(const Sort *sort, uint32_t begin, uint32_t end)
{
    if (end - begin < 2) {
        return;
    }

    uint32_t *order = sort->order;
    const uint32_t middle = begin + (end - begin) / 2;
    sort_range(sort, begin, middle);
    sort_range(sort, middle, end);

    // A list's keys come in order already, and this makes them cost one comparison each.
    if (!sort->is_before(sort->context, order[middle], order[middle - 1])) {
        return;
    }

    memcpy(&sort->spare[begin], &order[begin], (middle - begin) * sizeof *order);
    uint32_t left = begin;
    uint32_t right = middle;
    for (uint32_t i = begin; left < middle; i++) {
        const bool takes_right =
            right < end && sort->is_before(sort->context, order[right], sort->spare[left]);
        order[i] = takes_right ? order[right++] : sort->spare[left++];
    }
}

void cir_lua_merge_sort(uint32_t *order, uint32_t count, CirLuaIsBefore *is_before, void *context)
{
    for (uint32_t i = 0; i < count; i++) {
        order[i] = i;
    }
    if (count > 1) {
        sort_range(&(Sort){order, order + count, is_before, context}, 0, count);
    }
}
