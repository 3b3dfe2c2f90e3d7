#include "script/lua/failure.h"

#include "script/lua/column.h"
#include "script/lua/resource.h"
#include "script/lua/runtime.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_FRAMES_SHOWN = 6,
    MOST_FRAMES_SEARCHED = 64,
};

typedef struct Site {
    const CirResource *file; // NULL: unknown.
    uint32_t line;
} Site;

static const char *name_of(const CirResource *file)
{
    return cir_name_text(cir_resource_name(file));
}

// In messages, Lua cuts a long path down to "..." and its end.
static const CirResource *find_file(const CirLua *lua, const char *name, size_t length)
{
    const bool is_cut = length > 3 && memcmp(name, "...", 3) == 0;
    const size_t known_length = is_cut ? length - 3 : length;

    for (uint32_t i = 0; i < lua->files.count; i++) {
        const char *path = name_of(lua->files.items[i].resource);
        const size_t path_length = strlen(path);
        const bool fits = is_cut ? path_length >= known_length : path_length == length;
        if (fits && memcmp(path + path_length - known_length, name + length - known_length,
                           known_length) == 0) {
            return lua->files.items[i].resource;
        }
    }
    return NULL;
}

// NULL for a function in C, or one made by `load`.
static const CirResource *file_of(const CirLua *lua, const lua_Debug *frame)
{
    const bool is_file = frame->source[0] == '@';
    return is_file ? find_file(lua, frame->source + 1, frame->srclen - 1) : NULL;
}

// Steps over each `path:line: ` that starts a message. An error that was caught and raised again
// has several, of which the last is where it began.
static const char *skip_sites(const CirLua *lua, const char *message, Site *site)
{
    for (;;) {
        const char *colon = strchr(message, ':');
        if (colon == NULL) {
            return message;
        }

        char *end = NULL;
        const unsigned long line = strtoul(colon + 1, &end, 10);
        const CirResource *file = find_file(lua, message, (size_t)(colon - message));
        const bool is_runtime =
            strncmp(message, CIR_LUA_RUNTIME_MARK, strlen(CIR_LUA_RUNTIME_MARK)) == 0;
        if ((file == NULL && !is_runtime) || line == 0 || strncmp(end, ": ", 2) != 0) {
            return message;
        }

        *site = is_runtime ? *site : (Site){file, (uint32_t)line};
        message = end + 2;
    }
}

// Writes the stack trace, and gives the innermost place that is in a script.
static Site trace_stack(lua_State *thread, const char *outermost, char *trace, size_t size)
{
    const CirLua *lua = cir_lua_of(thread);
    Site innermost = {0};
    uint32_t shown = 0;

    lua_Debug frame;
    for (int i = 0; i < MOST_FRAMES_SEARCHED && lua_getstack(thread, i, &frame); i++) {
        lua_getinfo(thread, "Slnt", &frame);
        const CirResource *file = file_of(lua, &frame);
        if (file == NULL || frame.currentline <= 0) {
            continue;
        }

        const size_t used = strlen(trace);
        if (shown == MOST_FRAMES_SHOWN) {
            snprintf(trace + used, size - used, ", ...");
            break;
        }
        if (shown++ == 0) {
            innermost = (Site){file, (uint32_t)frame.currentline};
        }

        // The engine's own function is the last frame, and has no name for the one that it calls.
        lua_Debug unused;
        const bool is_outermost = !frame.istailcall && !lua_getstack(thread, i + 2, &unused);
        const char *name = is_outermost ? outermost : frame.name;
        const bool has_name = name != NULL && strcmp(frame.what, "main") != 0;
        snprintf(trace + used, size - used, "%s%s:%d%s%s", used == 0 ? "" : ", ", name_of(file),
                 frame.currentline, has_name ? " in " : "", has_name ? name : "");
    }
    return innermost;
}

static uint32_t column_of_quoted(CirLuaLine line, const char *message, char quote)
{
    const char *start = strchr(message, quote);
    const char *end = start == NULL ? NULL : strchr(start + 1, quote);
    return end == NULL ? 0 : cir_lua_column_of_word(line, start + 1, (size_t)(end - start - 1));
}

// Points at the function that refused, or else at the name that the message quotes.
static uint32_t guess_column(CirLuaLine line, const char *function, const char *message)
{
    uint32_t column = cir_lua_column_of_word(line, function, strlen(function));
    column = column != 0 ? column : column_of_quoted(line, message, '\'');
    column = column != 0 ? column : column_of_quoted(line, message, '"');
    return column != 0 ? column : cir_lua_first_column(line);
}

static void set_position(const CirLua *lua, Site site, const char *function, CirError *error)
{
    if (site.file == NULL && lua->call->file != NULL) {
        site = (Site){find_file(lua, lua->call->file, strlen(lua->call->file)), lua->call->line};
    }
    if (site.file == NULL && lua->files.count > 0) {
        site = (Site){lua->files.items[0].resource, 1};
    }
    if (site.file == NULL || error == NULL) {
        return;
    }

    const CirScriptData *script = cir_resource_data(site.file);
    const CirLuaLine line =
        cir_lua_line(script == NULL ? "" : cir_text(&script->source), site.line);
    error->place = (CirPlace){site.line, guess_column(line, function, error->message)};

    const CirPath path = cir_assets_locate(lua->context->assets, name_of(site.file));
    snprintf(error->path, sizeof error->path, "%.*s", (int)sizeof error->path - 1, path.text);
}

static const char *refusing_function(lua_State *thread)
{
    lua_Debug frame;
    const bool is_c = lua_getstack(thread, 0, &frame) && lua_getinfo(thread, "Sn", &frame) &&
                      strcmp(frame.what, "C") == 0;
    return is_c && frame.name != NULL && strcmp(frame.namewhat, "metamethod") != 0 ? frame.name
                                                                                   : "";
}

void cir_lua_describe_error(lua_State *thread, const char *outermost, const char *message,
                            CirError *error)
{
    char about_value[96];
    if (message == NULL && lua_type(thread, -1) == LUA_TSTRING) {
        message = lua_tostring(thread, -1);
    } else if (message == NULL) {
        snprintf(about_value, sizeof about_value,
                 "an error was raised with a %s value; give `error` some text",
                 luaL_typename(thread, -1));
        message = about_value;
    }

    const CirLua *lua = cir_lua_of(thread);
    char trace[320] = "";
    Site site = trace_stack(thread, outermost, trace, sizeof trace);
    message = skip_sites(lua, message, &site);

    const bool has_trace = trace[0] != '\0';
    cir_error_set(error, CIR_ERROR_SCRIPT, CIR_NOWHERE, "%.420s%s%s%s", message,
                  has_trace ? " [stack: " : "", trace, has_trace ? "]" : "");
    set_position(lua, site, refusing_function(thread), error);
}

void cir_lua_place_error(lua_State *state, int index, uint32_t line, CirError *error)
{
    const CirLua *lua = cir_lua_of(state);
    Site site = {lua->files.count > 0 ? lua->files.items[0].resource : NULL, line};

    if (lua_isfunction(state, index)) {
        lua_Debug function;
        lua_pushvalue(state, index);
        lua_getinfo(state, ">S", &function);
        if (file_of(lua, &function) != NULL && function.linedefined > 0) {
            site = (Site){file_of(lua, &function), (uint32_t)function.linedefined};
        }
    }
    set_position(lua, site, "", error);
}

CirAssetsBlame cir_lua_blame_caller(void *machine, const CirResourceType *type)
{
    (void)type;
    const CirLua *lua = machine;
    lua_State *thread = lua->threads[lua->depth - 1];
    char trace[320] = "";
    const Site site = trace_stack(thread, NULL, trace, sizeof trace);
    if (site.file == NULL) {
        return (CirAssetsBlame){0};
    }

    CirError error = {0};
    set_position(lua, site, refusing_function(thread), &error);
    return (CirAssetsBlame){cir_resource_name(site.file), error.place};
}

CirPlace cir_lua_place_in_chunk(const char *name, const char *source, const char *message)
{
    const size_t length = strlen(name);
    if (strncmp(message, name, length) != 0 || message[length] != ':') {
        return (CirPlace){0};
    }

    const uint32_t line = (uint32_t)strtoul(message + length + 1, NULL, 10);
    return (CirPlace){line, guess_column(cir_lua_line(source, line), "", message)};
}
