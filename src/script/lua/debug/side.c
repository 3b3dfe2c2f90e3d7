#include "script/lua/debug/side.h"

#include <string.h>

#include "base/name.h"
#include "script/lua/debug/lines.h"
#include "script/lua/debug/scopes.h"
#include "script/lua/resource.h"

enum {
    MOST_NESTED_COROUTINES = 200 // As deep as Lua lets C calls go.
};

// Goes through the frames that are in a script's file, from the innermost.
typedef struct Walk {
    CirLua *lua;
    CirDebugStack *stack; // NULL: only count.
    uint32_t limit;
    uint32_t count;
} Walk;

static bool is_in_file(const lua_Debug *frame)
{
    return frame->source[0] == '@';
}

// Takes the value on top of the stack. NULL unless it is a coroutine that is running.
static lua_State *pop_running(lua_State *thread)
{
    lua_State *other = lua_tothread(thread, -1);
    lua_pop(thread, 1);

    lua_Debug frame;
    const bool is_running = other != NULL && other != thread && lua_status(other) == LUA_OK &&
                            lua_getstack(other, 0, &frame);
    return is_running ? other : NULL;
}

// Lua keeps no link to it. But the thread is then inside `resume`, whose first argument it is, or
// inside what `wrap` gave, whose upvalue it is.
static lua_State *find_resumed(lua_State *thread)
{
    lua_Debug frame;
    if (!lua_getstack(thread, 0, &frame) || !lua_checkstack(thread, 2)) {
        return NULL;
    }

    lua_State *resumed = NULL;
    lua_getinfo(thread, "f", &frame);
    const bool is_in_c = lua_iscfunction(thread, -1);
    if (is_in_c && lua_getupvalue(thread, -1, 1) != NULL) {
        resumed = pop_running(thread);
    }
    lua_pop(thread, 1);

    if (is_in_c && resumed == NULL && lua_getlocal(thread, &frame, 1) != NULL) {
        resumed = pop_running(thread);
    }
    return resumed;
}

static const char *name_frame(const CirLua *lua, lua_State *thread, uint32_t depth, int level)
{
    lua_Debug frame;
    lua_Debug unused;
    lua_getstack(thread, level, &frame);
    lua_getinfo(thread, "Snt", &frame);
    if (strcmp(frame.what, "main") == 0) {
        return "(top level)";
    }
    if (frame.name != NULL) {
        return cir_debug_text(lua->probe, "%s", frame.name);
    }

    // The engine's own function is the last frame, and has no name for the one that it calls.
    const bool is_outermost = thread == lua->threads[depth] && !frame.istailcall &&
                              !lua_getstack(thread, level + 2, &unused);
    const char *name = is_outermost ? lua->watched[depth].name : NULL;
    return name != NULL ? cir_debug_text(lua->probe, "%s", name)
                        : cir_debug_text(lua->probe, "(function at line %d)", frame.linedefined);
}

static void walk_thread(Walk *walk, lua_State *thread, uint32_t depth)
{
    lua_Debug frame;
    for (int level = 0; walk->count < walk->limit && lua_getstack(thread, level, &frame); level++) {
        lua_getinfo(thread, "Sl", &frame);
        if (!is_in_file(&frame)) {
            continue;
        }

        walk->count++;
        if (walk->stack != NULL) {
            const CirDebugFrame added = {
                .name = name_frame(walk->lua, thread, depth, level),
                .file = cir_name_hash(frame.source + 1),
                .place = {(uint32_t)CIR_MAX(frame.currentline, 1), 1},
                .moment = walk->lua->watched[depth].moment,
                .scopes = cir_lua_debug_scopes((CirLuaFrame){walk->lua, thread, level}),
            };
            cir_debug_add_frame(walk->lua->probe, walk->stack, added);
        }
    }
}

static void walk_calls(Walk *walk)
{
    for (uint32_t depth = walk->lua->depth; depth-- > 0;) {
        lua_State *chain[MOST_NESTED_COROUTINES];
        uint32_t length = 0;
        lua_State *thread = walk->lua->threads[depth];
        for (; thread != NULL && length < CIR_COUNT(chain); thread = find_resumed(thread)) {
            chain[length++] = thread;
        }

        while (length > 0) {
            walk_thread(walk, chain[--length], depth);
        }
    }
}

static void list_frames(void *machine, CirDebugStack *stack)
{
    walk_calls(&(Walk){machine, stack, stack->limit});
}

static uint32_t count_frames(void *machine, uint32_t limit)
{
    Walk walk = {machine, .limit = limit + 1};
    walk_calls(&walk);
    return walk.count;
}

static const CirScriptData *script_of(const CirLuaFile *file)
{
    const bool is_script = cir_resource_type(file->resource) == &cir_script_resource;
    return is_script ? cir_resource_data(file->resource) : NULL;
}

static void visit_files(void *machine, CirDebugFileVisitor *visit, void *data)
{
    const CirLua *lua = machine;
    for (uint32_t i = 0; i < lua->files.count; i++) {
        const CirLuaFile *file = &lua->files.items[i];
        if (script_of(file) != NULL) {
            visit(data, cir_resource_name(file->resource), cir_resource_checksum(file->resource));
        }
    }
}

static uint32_t find_line(void *machine, CirName name, uint32_t line)
{
    const CirLua *lua = machine;
    for (uint32_t i = 0; i < lua->files.count; i++) {
        const CirLuaFile *file = &lua->files.items[i];
        if (cir_resource_name(file->resource) == name && script_of(file) != NULL) {
            return cir_lua_find_line(lua->context->heap, &script_of(file)->source, line);
        }
    }
    return 0;
}

static CirDebugBranch find_globals(void *machine)
{
    return cir_lua_debug_scopes((CirLuaFrame){machine});
}

static void forget(void *machine)
{
    cir_lua_debug_let_go(machine);
}

void cir_lua_debug_join(CirLua *lua)
{
    static const CirDebugLanguage language = {
        .visit_files = visit_files,
        .find_line = find_line,
        .list_frames = list_frames,
        .count_frames = count_frames,
        .find_globals = find_globals,
        .forget = forget,
    };
    lua->probe = cir_debug_join(lua->context, &language, lua);
}

void cir_lua_debug_reach_line(lua_State *state, lua_Debug *where)
{
    lua_getinfo(state, "S", where);
    if (is_in_file(where)) {
        const CirDebugLine line = {cir_name_hash(where->source + 1), (uint32_t)where->currentline};
        cir_debug_reach_line(cir_lua_of(state)->probe, &line);
    }
}

void cir_lua_debug_reach_fault(CirLua *lua, const CirError *fault)
{
    // The failed call counts as under way, so that it is listed and its thread is not reused.
    lua->depth++;
    if (count_frames(lua, 0) > 0) {
        cir_debug_reach_fault(lua->probe, fault);
    }
    lua->depth--;
}
