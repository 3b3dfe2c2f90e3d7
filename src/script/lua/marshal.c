#include "script/lua/marshal.h"

#include "base/name.h"
#include "base/schema_type.h"
#include "base/suggest.h"
#include "script/lua/handle.h"
#include "script/lua/keys.h"
#include "script/lua/record.h"
#include "script/lua/tree.h"
#include "script/lua/vector.h"
#include "script/lua/view.h"

#include <math.h>
#include <string.h>

static const char *with_article(lua_State *state, const char *noun)
{
    return lua_pushfstring(state, "%s %s", strchr("aeio", noun[0]) != NULL ? "an" : "a", noun);
}

static const char *describe_table(lua_State *state, int index)
{
    CirLuaVector vector;
    if (cir_lua_to_vector(state, index, &vector)) {
        return lua_pushfstring(state, "a table of %d numbers", cir_lua_vector_size(&vector));
    }

    lua_pushvalue(state, index);
    index = lua_gettop(state);
    cir_lua_unwrap_view(state, index);

    // A misspelt variable leaves a nil in a list, which is worth pointing out.
    const lua_Integer length = (lua_Integer)lua_rawlen(state, index);
    for (lua_Integer i = 1; i <= length && i <= 4; i++) {
        const int kind = lua_rawgeti(state, index, i);
        lua_pop(state, 1);
        if (kind != LUA_TNUMBER) {
            return lua_pushfstring(state, "a list whose item %I is of type %s", i,
                                   lua_typename(state, kind));
        }
    }
    return length == 0 ? "a table" : lua_pushfstring(state, "a list of length %I", length);
}

const char *cir_lua_describe(lua_State *state, int index)
{
    CirEntity handle;
    const CirType *handle_type = cir_lua_to_handle(state, index, &handle);
    const CirLuaVector *vector = cir_lua_test_vector(state, index);
    if (handle_type != NULL || vector != NULL) {
        return with_article(state, vector != NULL ? vector->type->name : handle_type->name);
    }

    switch (lua_type(state, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return "nil";
    case LUA_TBOOLEAN:
        return lua_toboolean(state, index) ? "true" : "false";
    case LUA_TNUMBER:
        if (isnan(lua_tonumber(state, index))) {
            return "the number nan";
        }
        return lua_pushfstring(state, "the number %s", luaL_tolstring(state, index, NULL));
    case LUA_TSTRING:
        return lua_pushfstring(state, "the text \"%s\"", lua_tostring(state, index));
    case LUA_TTABLE:
        return describe_table(state, index);
    default:
        return with_article(state, luaL_typename(state, index));
    }
}

const char *cir_lua_push_hint(lua_State *state, const char *typed, int table)
{
    const CirLua *lua = cir_lua_of(state);
    CirSuggestion suggestion = {.typed = typed};
    const bool is_sorted = lua_istable(state, table) && cir_lua_sort_keys(state, table);
    for (uint32_t i = 0; is_sorted && i < lua->keys.count; i++) {
        const CirLuaKey *key = cir_lua_sorted_key(lua, i);
        if (key->kind == CIR_LUA_KEY_TEXT) {
            cir_suggestion_offer(&suggestion, key->text);
        }
    }
    return lua_pushstring(state, cir_suggestion_hint(&suggestion));
}

int cir_lua_concatenate(lua_State *state)
{
    for (int i = 1; i <= 2; i++) {
        if (!lua_isstring(state, i) && !lua_isuserdata(state, i)) {
            return luaL_error(state, "cannot join %s to text", cir_lua_describe(state, i));
        }
        luaL_tolstring(state, i, NULL);
    }
    lua_concat(state, 2);
    return 1;
}

static const char *describe_type(lua_State *state, const CirType *type)
{
    switch (type->kind) {
    case CIR_KIND_BOOL:
        return "true or false";
    case CIR_KIND_INT:
        return "a whole number of 32 bits";
    case CIR_KIND_UINT:
        return "a whole number from 0 to 4294967295";
    case CIR_KIND_FLOAT:
        return "a number";
    case CIR_KIND_FLOATS:
        return lua_pushfstring(state, "a vector of %d numbers", (int)(type->size / sizeof(float)));
    case CIR_KIND_ROTATION:
        return "a rotation, such as cir.rotation.from_angles gives";
    case CIR_KIND_ENTITY:
        return with_article(state, type->name);
    case CIR_KIND_ENUM:
        return lua_pushfstring(state, "the name of %s", with_article(state, type->name));
    case CIR_KIND_STRUCT:
        return "a table with named fields";
    case CIR_KIND_ANY:
        return "a boolean, a number, text, a vector or a handle";
    default:
        return "text";
    }
}

// NULL unless the value is a string that C can hold.
static const char *to_text(lua_State *state, int index)
{
    if (lua_type(state, index) != LUA_TSTRING) {
        return NULL;
    }

    size_t length = 0;
    const char *text = lua_tolstring(state, index, &length);
    return strlen(text) == length ? text : NULL;
}

static bool to_whole(lua_State *state, int index, lua_Integer min, lua_Integer max, uint32_t *bits)
{
    int is_whole = 0;
    const lua_Integer number = lua_tointegerx(state, index, &is_whole);
    *bits = (uint32_t)number;
    return lua_type(state, index) == LUA_TNUMBER && is_whole && number >= min && number <= max;
}

// Each enum gets a table from its words to their numbers, so that no call searches the list.
static bool to_choice(lua_State *state, int index, const CirType *type, uint32_t *choice)
{
    if (lua_rawgetp(state, LUA_REGISTRYINDEX, type) == LUA_TNIL) {
        lua_pop(state, 1);
        lua_newtable(state);
        for (lua_Integer i = 0; type->choices[i] != NULL; i++) {
            lua_pushinteger(state, i);
            lua_setfield(state, -2, type->choices[i]);
        }
        lua_pushvalue(state, -1);
        lua_rawsetp(state, LUA_REGISTRYINDEX, type);
    }

    lua_pushvalue(state, index);
    const bool is_known = lua_rawget(state, -2) == LUA_TNUMBER;
    *choice = (uint32_t)lua_tointeger(state, -1);
    lua_pop(state, 2);
    return is_known;
}

static bool to_floats(lua_State *state, int index, const CirType *type, CirScalar *scalar)
{
    CirLuaVector vector;
    if (!cir_lua_to_vector(state, index, &vector) || vector.type->size != type->size) {
        return false;
    }

    scalar->vec4 = vector.numbers;
    return true;
}

static bool to_any(lua_State *state, int index, CirAny *any)
{
    CirLuaVector vector;
    switch (lua_type(state, index)) {
    case LUA_TNIL:
        return true;
    case LUA_TBOOLEAN:
        *any = (CirAny){&cir_type_bool, {.boolean = lua_toboolean(state, index)}};
        return true;
    case LUA_TNUMBER:
        if (to_whole(state, index, INT32_MIN, UINT32_MAX, &any->as.natural)) {
            any->type = lua_tonumber(state, index) <= INT32_MAX ? &cir_type_int : &cir_type_uint;
        } else {
            *any = (CirAny){&cir_type_float, {.number = (float)lua_tonumber(state, index)}};
        }
        return true;
    case LUA_TSTRING:
        *any = (CirAny){&cir_type_text, {.text = to_text(state, index)}};
        return any->as.text != NULL;
    case LUA_TLIGHTUSERDATA:
        any->type = cir_lua_to_handle(state, index, &any->as.entity);
        return true;
    default:
        if (!cir_lua_to_vector(state, index, &vector)) {
            return false;
        }
        *any = (CirAny){vector.type, {.vec4 = vector.numbers}};
        return true;
    }
}

bool cir_lua_to_value(lua_State *state, int index, const CirType *type, CirValue *value)
{
    CirScalar *scalar = &value->scalar;
    const char *text = NULL;

    switch (type->kind) {
    case CIR_KIND_BOOL:
        scalar->boolean = lua_toboolean(state, index);
        return lua_isboolean(state, index);
    case CIR_KIND_INT:
        return to_whole(state, index, INT32_MIN, INT32_MAX, &scalar->natural);
    case CIR_KIND_UINT:
        return to_whole(state, index, 0, UINT32_MAX, &scalar->natural);
    case CIR_KIND_FLOAT:
        scalar->number = (float)lua_tonumber(state, index);
        return lua_type(state, index) == LUA_TNUMBER;
    case CIR_KIND_FLOATS:
    case CIR_KIND_ROTATION:
        if (type == &cir_type_scale && lua_type(state, index) == LUA_TNUMBER) {
            const float scale = (float)lua_tonumber(state, index);
            scalar->vec3 = (CirVec3){{scale, scale, scale}};
            return true;
        }
        return to_floats(state, index, type, scalar);
    case CIR_KIND_ENUM:
        return to_choice(state, index, type, &scalar->natural);
    case CIR_KIND_NAME:
    case CIR_KIND_RESOURCE:
        text = to_text(state, index);
        return text != NULL && cir_name_intern(text, strlen(text), &scalar->name, NULL);
    case CIR_KIND_ENTITY:
        return cir_lua_to_handle(state, index, &scalar->entity) == type;
    case CIR_KIND_TEXT:
        scalar->text = to_text(state, index);
        return scalar->text != NULL;
    case CIR_KIND_ANY:
        return to_any(state, index, &value->any);
    default:
        return false;
    }
}

void cir_lua_refuse_value(lua_State *state, const CirFunction *function, const char *name,
                          const CirType *type, int index)
{
    CirSuggestion suggestion = {.typed = to_text(state, index)};
    if (type->kind == CIR_KIND_ENUM) {
        // What is not text is near to no choice, so all are listed.
        suggestion.typed = suggestion.typed == NULL ? "" : suggestion.typed;
        for (uint32_t i = 0; type->choices[i] != NULL; i++) {
            cir_suggestion_offer(&suggestion, type->choices[i]);
        }
    }

    const char *given = cir_lua_describe(state, index);
    luaL_error(state, "cir.%s.%s: \"%s\" must be %s, not %s%s", function->group, function->name,
               name, describe_type(state, type), given, cir_suggestion_hint(&suggestion));
}

void cir_lua_check_argument(lua_State *state, const CirFunction *function, uint32_t parameter,
                            CirValue *value)
{
    const CirParameter *wanted = &function->parameters[parameter];
    const int index = (int)parameter + 1;

    memset(value, 0, sizeof *value);
    if (wanted->optional && lua_isnil(state, index)) {
        value->scalar.text = wanted->type->kind == CIR_KIND_TEXT ? "" : NULL;
    } else if (wanted->type->kind == CIR_KIND_TREE) {
        const char *what = lua_pushfstring(state, "cir.%s.%s: \"%s\"", function->group,
                                           function->name, wanted->name);
        value->scalar.tree = cir_lua_to_tree(state, index, what);
        lua_pop(state, 1);
    } else if (wanted->type->kind == CIR_KIND_STRUCT) {
        value->scalar.record = cir_lua_check_record(state, function, wanted, index);
    } else if (!cir_lua_to_value(state, index, wanted->type, value)) {
        cir_lua_refuse_value(state, function, wanted->name, wanted->type, index);
    }
}

static void push_list(lua_State *state, const CirType *element, const CirSpan *list)
{
    const char *items = cir_span_items(list);
    lua_createtable(state, (int)list->count, 0);
    for (uint32_t i = 0; i < list->count; i++) {
        const CirAny item = cir_any_load(element, items + (size_t)i * element->size);
        cir_lua_push_value(state, element, &item.as);
        lua_rawseti(state, -2, (lua_Integer)i + 1);
    }
}

void cir_lua_push_value(lua_State *state, const CirType *type, const void *value)
{
    const CirScalar *scalar = value;
    const CirAny *any = value;

    switch (type == NULL ? CIR_KIND_VOID : type->kind) {
    case CIR_KIND_BOOL:
        lua_pushboolean(state, scalar->boolean);
        break;
    case CIR_KIND_INT:
        lua_pushinteger(state, scalar->integer);
        break;
    case CIR_KIND_UINT:
        lua_pushinteger(state, scalar->natural);
        break;
    case CIR_KIND_FLOAT:
        lua_pushnumber(state, scalar->number);
        break;
    case CIR_KIND_FLOATS:
    case CIR_KIND_ROTATION:
        cir_lua_push_vector(state, type, scalar->vec4.raw);
        break;
    case CIR_KIND_ENUM:
        lua_pushstring(state, type->choices[scalar->natural]);
        break;
    case CIR_KIND_NAME:
    case CIR_KIND_RESOURCE:
        lua_pushstring(state, scalar->name == 0 ? "" : cir_name_text(scalar->name));
        break;
    case CIR_KIND_ENTITY:
        cir_lua_push_handle(state, type, scalar->entity);
        break;
    case CIR_KIND_TEXT:
        lua_pushstring(state, scalar->text);
        break;
    case CIR_KIND_LIST:
        push_list(state, type->element, &scalar->list);
        break;
    case CIR_KIND_STRUCT:
        cir_lua_push_record(state, type, scalar->record);
        break;
    case CIR_KIND_TREE:
        cir_lua_push_tree(state, scalar->tree);
        break;
    case CIR_KIND_ANY:
        cir_lua_push_value(state, any->type, &any->as);
        break;
    default:
        lua_pushnil(state);
    }
}
