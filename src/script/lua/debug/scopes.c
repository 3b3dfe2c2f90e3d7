#include "script/lua/debug/scopes.h"

#include <string.h>

#include "base/sort.h"
#include "script/lua/handle.h"
#include "script/lua/length.h"
#include "script/lua/sandbox.h"
#include "script/lua/vector.h"
#include "script/lua/view.h"

typedef enum Kind {
    KIND_FRAME,
    KIND_LOCALS,
    KIND_UPVALUES,
    KIND_TABLE,
} Kind;

typedef struct Branch {
    CirLuaFrame frame; // For a table, the one that it was reached from.
    Kind kind;
    lua_Integer held; // A table's place among those that are held.
} Branch;

// One request, for the function that does it inside Lua.
typedef struct Errand {
    const Branch *branch;
    CirDebugPage *page;
    const char *name;
    CirDebugQuestion question;
    CirDebugValue *result;
} Errand;

typedef struct Field {
    const char *name;
    lua_Integer position; // Of its key, in a list of them.
} Field;

static const CirDebugBranchType branch_type;

// Its address is the registry's key for the list of tables that are held.
static const char held_key;

void cir_lua_debug_let_go(CirLua *lua)
{
    lua_pushnil(lua->main);
    lua_rawsetp(lua->main, LUA_REGISTRYINDEX, &held_key);
}

static void push_held_list(lua_State *state)
{
    if (lua_rawgetp(state, LUA_REGISTRYINDEX, &held_key) != LUA_TTABLE) {
        lua_pop(state, 1);
        lua_newtable(state);
        lua_pushvalue(state, -1);
        lua_rawsetp(state, LUA_REGISTRYINDEX, &held_key);
    }
}

// Of the value on top of the stack.
static lua_Integer hold(lua_State *state)
{
    push_held_list(state);
    const lua_Integer place = (lua_Integer)lua_rawlen(state, -1) + 1;
    lua_pushvalue(state, -2);
    lua_rawseti(state, -2, place);
    lua_pop(state, 1);
    return place;
}

// Gives its index on the stack.
static int push_held(lua_State *state, lua_Integer place)
{
    push_held_list(state);
    lua_rawgeti(state, -1, place);
    lua_remove(state, -2);
    return lua_gettop(state);
}

static CirDebugBranch make_branch(CirLuaFrame frame, Kind kind, lua_Integer held)
{
    const Branch branch = {frame, kind, held};
    return cir_debug_branch(frame.lua->probe, &branch_type, &branch, sizeof branch);
}

static bool is_item_key(lua_State *state, int index, lua_Integer length)
{
    const lua_Integer key = lua_isinteger(state, index) ? lua_tointeger(state, index) : 0;
    return key >= 1 && key <= length;
}

static lua_Integer count_items(lua_State *state, int table)
{
    return CIR_MIN(cir_lua_raw_length(state, table), INT32_MAX);
}

static uint32_t count_fields(lua_State *state, int table)
{
    const lua_Integer length = count_items(state, table);
    uint32_t count = 0;
    for (lua_pushnil(state); lua_next(state, table); lua_pop(state, 1)) {
        count += !is_item_key(state, -2, length);
    }
    return count;
}

static const char *class_of(lua_State *state, int table)
{
    const int top = lua_gettop(state);
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_CLASSES);
    const bool has_class = lua_getmetatable(state, table) && lua_rawget(state, -2) == LUA_TTABLE &&
                           lua_getfield(state, -1, "name") == LUA_TSTRING;

    CirDebugProbe *probe = cir_lua_of(state)->probe;
    const char *name = has_class ? cir_debug_text(probe, "%s", lua_tostring(state, -1)) : "table";
    lua_settop(state, top);
    return name;
}

static const char *count_text(CirDebugProbe *probe, uint32_t count, const char *noun)
{
    return count == 0 ? "" : cir_debug_text(probe, "%u %s%s", count, noun, count == 1 ? "" : "s");
}

static CirDebugValue describe_table(lua_State *state, CirLuaFrame frame)
{
    CirDebugProbe *probe = frame.lua->probe;
    cir_lua_unwrap_view(state, -1);
    const int table = lua_gettop(state);
    const uint32_t items = (uint32_t)count_items(state, table);
    const uint32_t fields = count_fields(state, table);
    const char *type = class_of(state, table);

    return (CirDebugValue){
        .type = type,
        .text =
            cir_debug_text(probe, "%s {%s%s%s}", type, count_text(probe, items, "item"),
                           items > 0 && fields > 0 ? ", " : "", count_text(probe, fields, "field")),
        .children = make_branch(frame, KIND_TABLE, hold(state)),
        .item_count = items,
    };
}

// Of anything but a table. It runs none of the script's code, and leaves the value as it is.
static const char *plain_text(lua_State *state, int index)
{
    CirDebugProbe *probe = cir_lua_of(state)->probe;
    const int kind = lua_type(state, index);
    if (kind == LUA_TFUNCTION || kind == LUA_TTHREAD || kind == LUA_TTABLE) {
        return lua_typename(state, kind);
    }
    if (kind == LUA_TSTRING) {
        return cir_debug_text(probe, "%s", lua_tostring(state, index));
    }

    const char *text = cir_debug_text(probe, "%s", luaL_tolstring(state, index, NULL));
    lua_pop(state, 1);
    return text;
}

// Pops the value.
static CirDebugValue describe(lua_State *state, CirLuaFrame frame)
{
    CirDebugValue value = {0};
    CirEntity handle = {0};
    const CirType *handle_type = cir_lua_to_handle(state, -1, &handle);
    const CirLuaVector *vector = cir_lua_test_vector(state, -1);

    if (lua_istable(state, -1)) {
        value = describe_table(state, frame);
    } else if (vector != NULL) {
        value = cir_debug_vector(frame.lua->probe, vector->type->name, vector->numbers.raw,
                                 (uint32_t)cir_lua_vector_size(vector));
    } else {
        value.type = handle_type != NULL ? handle_type->name : luaL_typename(state, -1);
        value.text = plain_text(state, -1);
        value.is_string = lua_type(state, -1) == LUA_TSTRING;
        value.entity = handle_type == &cir_type_entity ? handle : (CirEntity){0};
    }

    value.is_true = lua_toboolean(state, -1);
    lua_pop(state, 1);
    return value;
}

// No two keys of a table have the same one.
static const char *name_key(lua_State *state, int index)
{
    CirDebugProbe *probe = cir_lua_of(state)->probe;
    const char *text = plain_text(state, index);
    switch (lua_type(state, index)) {
    case LUA_TSTRING:
        return text[0] == '[' || text[0] == '\0' ? cir_debug_text(probe, "[\"%s\"]", text) : text;
    case LUA_TNUMBER:
    case LUA_TBOOLEAN:
    case LUA_TLIGHTUSERDATA:
        return cir_debug_text(probe, "[%s]", text);
    default:
        return cir_debug_text(probe, "[%s %p]", text, lua_topointer(state, index));
    }
}

static int compare_fields(const void *left, const void *right)
{
    return strcmp(((const Field *)left)->name, ((const Field *)right)->name);
}

static void list_fields(lua_State *state, int table, const Errand *errand)
{
    CirDebugProbe *probe = cir_lua_of(state)->probe;
    Field *fields = CIR_ARENA_NEW(&probe->arena, Field, count_fields(state, table));
    if (fields == NULL) {
        cir_lua_raise_memory(state);
    }

    const lua_Integer length = count_items(state, table);
    uint32_t count = 0;
    lua_newtable(state);
    const int keys = lua_gettop(state);
    for (lua_pushnil(state); lua_next(state, table); lua_pop(state, 1)) {
        if (!is_item_key(state, -2, length)) {
            fields[count] = (Field){name_key(state, -2), count + 1};
            lua_pushvalue(state, -2);
            lua_rawseti(state, keys, ++count);
        }
    }

    cir_sort(fields, count, sizeof *fields, compare_fields);
    for (uint32_t i = 0; i < count; i++) {
        if (cir_debug_page_wants(errand->page, false)) {
            lua_rawgeti(state, keys, fields[i].position);
            lua_rawget(state, table);
            cir_debug_add_value(probe, errand->page, fields[i].name,
                                describe(state, errand->branch->frame));
        }
    }
}

static void list_table(lua_State *state, const Errand *errand)
{
    CirDebugProbe *probe = cir_lua_of(state)->probe;
    const int table = push_held(state, errand->branch->held);
    const lua_Integer length = count_items(state, table);

    for (lua_Integer i = 1; i <= length; i++) {
        if (cir_debug_page_wants(errand->page, true)) {
            lua_rawgeti(state, table, i);
            cir_debug_add_value(probe, errand->page, cir_debug_text(probe, "[%d]", (int)i),
                                describe(state, errand->branch->frame));
        }
    }
    if (!errand->page->skips_fields) {
        list_fields(state, table, errand);
    }
}

static const char *push_variable(lua_State *state, const Branch *branch, int index)
{
    return branch->kind == KIND_LOCALS ? cir_lua_frame_push_local(state, branch->frame, index)
                                       : cir_lua_frame_push_upvalue(state, branch->frame, index);
}

static int find_variable(lua_State *state, const Branch *branch, const char *name)
{
    return branch->kind == KIND_LOCALS ? cir_lua_frame_find_local(state, branch->frame, name)
                                       : cir_lua_frame_find_upvalue(state, branch->frame, name);
}

static void list_variables(lua_State *state, const Errand *errand)
{
    const Branch *branch = errand->branch;
    const char *name = NULL;
    for (int i = 1; (name = push_variable(state, branch, i)) != NULL; i++) {
        const bool is_shown = find_variable(state, branch, name) == i && strcmp(name, "_ENV") != 0;
        if (is_shown && cir_debug_page_wants(errand->page, false)) {
            cir_debug_add_value(cir_lua_of(state)->probe, errand->page, name,
                                describe(state, branch->frame));
        }
        lua_settop(state, 0);
    }
}

static void list_scopes(lua_State *state, const Errand *errand)
{
    const CirLuaFrame frame = errand->branch->frame;
    CirDebugProbe *probe = frame.lua->probe;
    if (frame.thread != NULL) {
        cir_debug_add_value(probe, errand->page, "Locals",
                            (CirDebugValue){.children = make_branch(frame, KIND_LOCALS, 0)});
        cir_debug_add_value(probe, errand->page, "Upvalues",
                            (CirDebugValue){.children = make_branch(frame, KIND_UPVALUES, 0)});
    }

    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_STATE);
    cir_debug_add_value(probe, errand->page, "State", describe(state, frame));
    lua_pushglobaltable(state);
    cir_debug_add_value(probe, errand->page, "Globals", describe(state, frame));
}

static int list_in_lua(lua_State *state)
{
    const Errand *errand = cir_lua_of(state)->argument;
    switch (errand->branch->kind) {
    case KIND_FRAME:
        list_scopes(state, errand);
        break;
    case KIND_TABLE:
        list_table(state, errand);
        break;
    default:
        list_variables(state, errand);
    }
    return 0;
}

// Pushes the key that has this name.
static bool push_key(lua_State *state, int table, const char *name)
{
    for (lua_pushnil(state); lua_next(state, table);) {
        lua_pop(state, 1);
        if (strcmp(name_key(state, -1), name) == 0) {
            return true;
        }
    }
    return false;
}

static int set_in_lua(lua_State *state)
{
    enum {
        VALUE = 1,
        TABLE
    };
    const Errand *errand = cir_lua_of(state)->argument;
    const Branch *branch = errand->branch;
    cir_lua_frame_evaluate(state, branch->frame, errand->question);

    const bool is_field = branch->kind == KIND_TABLE;
    const int index = is_field ? 0 : find_variable(state, branch, errand->name);
    if (is_field ? !push_key(state, push_held(state, branch->held), errand->name) : index == 0) {
        return luaL_error(state, "there is no \"%s\" here", errand->name);
    }

    lua_pushvalue(state, VALUE);
    if (is_field) {
        lua_rawset(state, TABLE);
    } else if (branch->kind == KIND_LOCALS) {
        cir_lua_frame_set_local(state, branch->frame, index);
    } else {
        cir_lua_frame_set_upvalue(state, branch->frame, index);
    }

    cir_lua_check_metatables(state);
    lua_settop(state, VALUE);
    *errand->result = describe(state, branch->frame);
    return 0;
}

static int evaluate_in_lua(lua_State *state)
{
    const Errand *errand = cir_lua_of(state)->argument;
    cir_lua_frame_evaluate(state, errand->branch->frame, errand->question);
    *errand->result = describe(state, errand->branch->frame);
    return 0;
}

static bool list(CirDebugProbe *probe, void *data, CirDebugPage *page, CirError *error)
{
    (void)probe;
    Errand errand = {data, page};
    return cir_lua_debug_run(errand.branch->frame.lua, list_in_lua, &errand, false, error);
}

static bool set(CirDebugProbe *probe, void *data, const char *name, const char *expression,
                CirDebugValue *result, CirError *error)
{
    // The brackets keep out statements.
    const CirDebugQuestion question = {cir_debug_text(probe, "(%s\n)", expression), true};
    Errand errand = {data, .name = name, .question = question, .result = result};
    return cir_lua_debug_run(errand.branch->frame.lua, set_in_lua, &errand, true, error);
}

// Only an assignment or a call can change anything.
static bool could_write(const char *code)
{
    for (const char *at = strchr(code, '='); at != NULL; at = strchr(at + 1, '=')) {
        if (at[1] != '=' && (at == code || strchr("=~<>", at[-1]) == NULL)) {
            return true;
        }
    }
    return strpbrk(code, "({") != NULL;
}

static bool evaluate(CirDebugProbe *probe, void *data, CirDebugQuestion question,
                     CirDebugValue *result, CirError *error)
{
    (void)probe;
    question.may_write = question.may_write && could_write(question.text);
    Errand errand = {data, .question = question, .result = result};
    return cir_lua_debug_run(errand.branch->frame.lua, evaluate_in_lua, &errand, question.may_write,
                             error);
}

static const CirDebugBranchType branch_type = {list, set, evaluate};

CirDebugBranch cir_lua_debug_scopes(CirLuaFrame frame)
{
    return make_branch(frame, KIND_FRAME, 0);
}
