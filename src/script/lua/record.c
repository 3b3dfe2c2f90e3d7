#include "script/lua/record.h"

#include "base/schema_type.h"
#include "base/suggest.h"
#include "script/lua/keys.h"
#include "script/lua/marshal.h"
#include "script/lua/view.h"

#include <string.h>

static char *allocate(lua_State *state, size_t size)
{
    cir_lua_charge_bytes(state, size);
    char *memory = cir_arena_push(&cir_lua_of(state)->trees, size);
    if (memory == NULL) {
        cir_lua_raise_memory(state);
    }
    return memory;
}

// Reads the value on top of the stack. Text stays valid while its table is an argument.
static void read_item(lua_State *state, const CirFunction *function, const char *name,
                      const CirType *type, void *item)
{
    CirValue value = {.any = {0}};
    if (!cir_lua_to_value(state, lua_gettop(state), type, &value)) {
        cir_lua_refuse_value(state, function, name, type, lua_gettop(state));
    }
    cir_scalar_store(type, &value.scalar, item);
}

static void read_list(lua_State *state, const CirFunction *function, const CirField *field,
                      CirSpan *list)
{
    const CirType *element = field->type->element;
    cir_lua_unwrap_view(state, lua_gettop(state));
    const bool is_table = lua_istable(state, -1);
    const uint32_t count = is_table ? (uint32_t)lua_rawlen(state, -1) : 1;
    char *items = allocate(state, (size_t)count * element->size);
    *list = (CirSpan){.pointer = items, .count = count};

    if (!is_table) {
        read_item(state, function, field->name, element, items);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(state, -1, (lua_Integer)i + 1);
        read_item(state, function, field->name, element, items + (size_t)i * element->size);
        lua_pop(state, 1);
    }
}

// Gives whether the table has the key.
static bool read_field(lua_State *state, const CirFunction *function, const CirField *field,
                       int table, char *record)
{
    lua_pushstring(state, field->name);
    const bool is_given = lua_rawget(state, table) != LUA_TNIL;
    if (is_given && field->type->kind == CIR_KIND_LIST) {
        read_list(state, function, field, (CirSpan *)(record + field->offset));
    } else if (is_given) {
        read_item(state, function, field->name, field->type, record + field->offset);
    }
    lua_pop(state, 1);

    CirError error;
    if (is_given && !cir_field_check_range(field, record + field->offset, &error)) {
        luaL_error(state, "cir.%s.%s: %s", function->group, function->name, error.message);
    }
    return is_given;
}

static uint32_t count_keys(lua_State *state, int table)
{
    uint32_t count = 0;
    for (lua_pushnil(state); lua_next(state, table) != 0; lua_pop(state, 1)) {
        count++;
    }
    return count;
}

// In sorted order, so that every peer names the same key.
static void refuse_unknown_key(lua_State *state, const CirFunction *function,
                               const CirParameter *parameter, int table)
{
    const CirLua *lua = cir_lua_of(state);
    const CirType *type = parameter->type;
    const bool is_sorted = cir_lua_sort_keys(state, table);
    for (uint32_t i = 0; is_sorted && i < lua->keys.count; i++) {
        const CirLuaKey *key = cir_lua_sorted_key(lua, i);
        if (key->kind != CIR_LUA_KEY_TEXT || cir_type_find_field(type, key->text) != NULL) {
            continue;
        }

        CirSuggestion suggestion = {.typed = key->text};
        for (uint32_t j = 0; j < type->field_count; j++) {
            cir_suggestion_offer(&suggestion, type->fields[j].name);
        }
        luaL_error(state, "cir.%s.%s: unknown key \"%s\" in \"%s\"%s", function->group,
                   function->name, key->text, parameter->name, cir_suggestion_hint(&suggestion));
    }
    cir_lua_refuse_value(state, function, parameter->name, type, table);
}

const void *cir_lua_check_record(lua_State *state, const CirFunction *function,
                                 const CirParameter *parameter, int index)
{
    const CirType *type = parameter->type;
    if (!lua_istable(state, index)) {
        cir_lua_refuse_value(state, function, parameter->name, type, index);
    }
    cir_lua_unwrap_view(state, index);

    char *record = allocate(state, type->size);
    cir_type_initialize(type, record);
    uint32_t known_count = 0;
    const char *missing = NULL;
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (read_field(state, function, &type->fields[i], index, record)) {
            known_count++;
        } else if (type->fields[i].required) {
            missing = type->fields[i].name;
        }
    }

    if (count_keys(state, index) != known_count) {
        refuse_unknown_key(state, function, parameter, index);
    }
    if (missing != NULL) {
        luaL_error(state, "cir.%s.%s: \"%s\" needs the key \"%s\"", function->group, function->name,
                   parameter->name, missing);
    }
    return record;
}

void cir_lua_push_record(lua_State *state, const CirType *type, const void *record)
{
    if (record == NULL) {
        lua_pushnil(state);
        return;
    }

    luaL_checkstack(state, LUA_MINSTACK, NULL);
    lua_createtable(state, 0, (int)type->field_count);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        const CirAny value = cir_any_load(field->type, (const char *)record + field->offset);
        cir_lua_push_value(state, field->type, &value.as);
        lua_setfield(state, -2, field->name);
    }
}
