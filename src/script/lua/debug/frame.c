#include "script/lua/debug/frame.h"

#include <string.h>

#include "script/lua/length.h"
#include "script/lua/view.h"

#define CHUNK_NAME "expression"

// What the names in an expression are looked up through.
typedef struct Environment {
    CirLuaFrame frame;
    bool may_write;
    uintptr_t call_number; // A function that outlives the expression no longer sees its frame.
} Environment;

// What `next` remembers. Losing it would cost the stopped call instructions.
static const CirLuaSlot next_slots[] = {CIR_LUA_SLOT_NEXT_TABLE, CIR_LUA_SLOT_NEXT_KEYS};

static void push_next_slots(lua_State *main)
{
    for (uint32_t i = 0; i < CIR_COUNT(next_slots); i++) {
        lua_rawgeti(main, LUA_REGISTRYINDEX, next_slots[i]);
    }
}

// Each slot is as it was, or has been filled since, so this allocates nothing.
static void pop_next_slots(lua_State *main)
{
    for (uint32_t i = CIR_COUNT(next_slots); i-- > 0;) {
        lua_rawseti(main, LUA_REGISTRYINDEX, next_slots[i]);
    }
}

// The call's own line and stack would only say that the expression is where it is.
static void tidy_message(CirError *error)
{
    static const char place[] = CHUNK_NAME ":1: ";
    if (strncmp(error->message, place, strlen(place)) == 0) {
        const char *rest = error->message + strlen(place);
        memmove(error->message, rest, strlen(rest) + 1);
    }
}

bool cir_lua_debug_run(CirLua *lua, lua_CFunction function, void *argument, bool may_write,
                       CirError *error)
{
    CirContext *context = lua->context;
    const CirPhase phase = context->phase;
    const lua_Integer next_position = lua->next_position;
    const CirRandom local_random = lua->local_random;
    const bool has_reached_limit = lua->has_reached_limit;
    push_next_slots(lua->main);

    // Never a tool's rights, with which it could replace the game that is stopped.
    context->phase = may_write && phase != CIR_PHASE_DRAW ? CIR_PHASE_TICK : CIR_PHASE_DRAW;
    const CirLuaCall call = {function, argument, "the expression", .is_reload = true};
    const bool succeeded = cir_lua_run(lua, &call, error);
    if (!succeeded) {
        tidy_message(error);
    }

    pop_next_slots(lua->main);
    lua->has_reached_limit = has_reached_limit;
    lua->local_random = local_random;
    lua->next_position = next_position;
    context->phase = phase;
    return succeeded;
}

// Also makes room to work on the frame's thread. False if there is no frame.
static bool find_record(lua_State *state, CirLuaFrame frame, lua_Debug *record)
{
    if (frame.thread != NULL && !lua_checkstack(frame.thread, 1)) {
        luaL_error(state, "the stack is too full to look at");
    }
    return frame.thread != NULL && lua_getstack(frame.thread, frame.level, record);
}

static bool push_function(lua_State *state, CirLuaFrame frame)
{
    lua_Debug record;
    if (!find_record(state, frame, &record)) {
        return false;
    }

    lua_getinfo(frame.thread, "f", &record);
    lua_xmove(frame.thread, state, 1);
    return true;
}

const char *cir_lua_frame_push_local(lua_State *state, CirLuaFrame frame, int index)
{
    lua_Debug record;
    const char *name =
        find_record(state, frame, &record) ? lua_getlocal(frame.thread, &record, index) : NULL;
    if (name != NULL) {
        lua_xmove(frame.thread, state, 1);
    }
    return name;
}

const char *cir_lua_frame_push_upvalue(lua_State *state, CirLuaFrame frame, int index)
{
    if (!push_function(state, frame)) {
        return NULL;
    }

    const char *name = lua_getupvalue(state, -1, index);
    lua_remove(state, name == NULL ? -1 : -2);
    return name;
}

// The last of a name hides those before it.
static int find_last(lua_State *state, CirLuaFrame frame, const char *wanted,
                     const char *(*push)(lua_State *state, CirLuaFrame frame, int index))
{
    int found = 0;
    const char *name = NULL;
    for (int i = 1; (name = push(state, frame, i)) != NULL; i++) {
        found = name[0] != '(' && strcmp(name, wanted) == 0 ? i : found;
        lua_pop(state, 1);
    }
    return found;
}

int cir_lua_frame_find_local(lua_State *state, CirLuaFrame frame, const char *name)
{
    return find_last(state, frame, name, cir_lua_frame_push_local);
}

int cir_lua_frame_find_upvalue(lua_State *state, CirLuaFrame frame, const char *name)
{
    return find_last(state, frame, name, cir_lua_frame_push_upvalue);
}

void cir_lua_frame_set_local(lua_State *state, CirLuaFrame frame, int index)
{
    lua_Debug record;
    if (find_record(state, frame, &record)) {
        lua_xmove(state, frame.thread, 1);
        lua_setlocal(frame.thread, &record, index);
    }
}

void cir_lua_frame_set_upvalue(lua_State *state, CirLuaFrame frame, int index)
{
    if (push_function(state, frame)) {
        lua_insert(state, -2);
        lua_setupvalue(state, -2, index);
        lua_pop(state, 1);
    }
}

static Environment environment_of(lua_State *state)
{
    Environment environment = *(const Environment *)lua_touserdata(state, lua_upvalueindex(1));
    if (environment.call_number != cir_lua_of(state)->call_number) {
        environment.frame.thread = NULL;
    }
    return environment;
}

// A vector is shown as `vec3(1, 2, 3)`, so that must do as a value to set.
static void push_global(lua_State *state, const char *name)
{
    const bool is_absent = lua_getglobal(state, name) == LUA_TNIL;
    if (is_absent && strncmp(name, "vec", 3) == 0 && lua_getglobal(state, "cir") == LUA_TTABLE) {
        lua_pushstring(state, name);
        lua_rawget(state, -2);
    }
}

static int get_name(lua_State *state)
{
    const Environment environment = environment_of(state);
    const char *name = luaL_checkstring(state, 2);
    const int local = cir_lua_frame_find_local(state, environment.frame, name);
    const int upvalue = cir_lua_frame_find_upvalue(state, environment.frame, name);

    if (local != 0) {
        cir_lua_frame_push_local(state, environment.frame, local);
    } else if (upvalue != 0) {
        cir_lua_frame_push_upvalue(state, environment.frame, upvalue);
    } else if (strcmp(name, "state") == 0) {
        lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_STATE);
    } else {
        push_global(state, name);
    }

    if (!environment.may_write) {
        cir_lua_wrap_view(state);
    }
    return 1;
}

static int set_name(lua_State *state)
{
    const Environment environment = environment_of(state);
    const char *name = luaL_checkstring(state, 2);
    const int local = cir_lua_frame_find_local(state, environment.frame, name);
    const int upvalue = cir_lua_frame_find_upvalue(state, environment.frame, name);

    if (!environment.may_write) {
        return luaL_error(state, "cannot change \"%s\" from here; use the debug console", name);
    }
    if (local != 0) {
        cir_lua_frame_set_local(state, environment.frame, local);
    } else if (upvalue != 0) {
        cir_lua_frame_set_upvalue(state, environment.frame, upvalue);
    } else {
        lua_setglobal(state, name);
    }
    return 0;
}

static void push_environment(lua_State *state, CirLuaFrame frame, bool may_write)
{
    static const luaL_Reg metamethods[] = {
        {"__index", get_name},
        {"__newindex", set_name},
        {NULL, NULL},
    };
    lua_newtable(state);
    lua_newtable(state);

    Environment *environment = lua_newuserdatauv(state, sizeof *environment, 0);
    *environment = (Environment){frame, may_write, frame.lua->call_number};
    luaL_setfuncs(state, metamethods, 1);
    lua_pushboolean(state, false);
    lua_setfield(state, -2, "__metatable");
    lua_setmetatable(state, -2);
}

// Pushes the compiled code, or else why it does not compile.
static bool compile(lua_State *state, const char *lead, const char *code)
{
    const char *rewritten = cir_lua_push_rewritten(state, code, strlen(code));
    const char *chunk = lua_pushfstring(state, "%s%s", lead, rewritten);
    return luaL_loadbufferx(state, chunk, strlen(chunk), "=" CHUNK_NAME, "t") == LUA_OK;
}

void cir_lua_frame_evaluate(lua_State *state, CirLuaFrame frame, CirDebugQuestion question)
{
    const int result = lua_gettop(state) + 1;
    const bool is_expression = compile(state, "return ", question.text);
    if (!is_expression && !(question.may_write && compile(state, "", question.text))) {
        lua_error(state);
    }

    push_environment(state, frame, question.may_write);
    lua_setupvalue(state, -2, 1);
    if (question.may_write) {
        cir_debug_note_write(frame.lua->probe);
    }

    lua_call(state, 0, 1);
    cir_lua_unwrap_view(state, -1);
    lua_replace(state, result);
    lua_settop(state, result);
}
