#include "compile/script/script_compiler.h"

#include "script/lua/column.h"
#include "script/lua/pool.h"
#include "script/lua/resource.h"

#include <lua.h>
#include <stdlib.h>
#include <string.h>

typedef struct Text {
    char *bytes;
    size_t size;
    size_t read_size; // How far Lua has come.
} Text;

// Ends every line with \n, as Lua would, and empties a first line such as `#!/usr/bin/lua`.
static void clean(const CirSource *source, Text *text)
{
    size_t i = source->bytes[0] == '#' ? strcspn(source->bytes, "\r\n") : 0;
    for (; i < source->size; i++) {
        const char byte = source->bytes[i];
        if (byte != '\r') {
            text->bytes[text->size++] = byte;
        } else if (source->bytes[i + 1] != '\n') {
            text->bytes[text->size++] = '\n';
        }
    }
}

// A byte at a time, so that `read_size` tells which token Lua stopped at.
static const char *read_byte(lua_State *state, void *context, size_t *size)
{
    (void)state;
    Text *text = context;
    *size = text->read_size < text->size ? 1 : 0;
    text->read_size += *size;
    return &text->bytes[text->read_size - *size];
}

// Finds the token that a message ending in `near 'TOKEN'` quotes.
static uint32_t find_column(const Text *text, CirLuaLine line, const char *message)
{
    static const char lead[] = " near '";
    const char *near = strstr(message, lead);
    if (near == NULL) {
        const bool is_at_end = strstr(message, "<eof>") != NULL;
        return is_at_end ? cir_lua_column_at(line, line.length) : cir_lua_first_column(line);
    }

    // Lua has read one byte past the token, unless the file ends there.
    const char *token = near + strlen(lead);
    const size_t length = strlen(token) - 1;
    const size_t stop = text->read_size - (text->read_size < text->size ? 1 : 0);
    const size_t line_start = CIR_MIN((size_t)(line.text - text->bytes), stop);
    for (size_t end = CIR_MIN(stop - line_start, line.length); end >= length && end > 0; end--) {
        if (memcmp(line.text + end - length, token, length) == 0) {
            return cir_lua_column_at(line, end - length);
        }
    }
    return cir_lua_column_at(line, CIR_MAX(stop - line_start, 1) - 1);
}

// Lua puts the end of a file on the empty line after its last, which an editor may not even show.
static uint32_t last_written_line(const Text *text)
{
    uint32_t line = 1;
    uint32_t written = 1;
    for (size_t i = 0; i < text->size; i++) {
        line += text->bytes[i] == '\n';
        written = text->bytes[i] == '\n' ? written : line;
    }
    return written;
}

static bool report_syntax(CirCompileJob *job, const Text *text, const char *message)
{
    // The chunk has no name, so a message with a place starts with `:LINE: `.
    const CirSource source = {job->path, text->bytes, text->size};
    CirPosition position = cir_source_position(&source, text->read_size);
    if (message[0] == ':') {
        char *end = NULL;
        const uint32_t named_line = (uint32_t)strtoul(message + 1, &end, 10);
        const uint32_t last_line = last_written_line(text);
        const uint32_t line = CIR_MIN(named_line, last_line);
        message = end + strspn(end, ": ");
        position.place =
            (CirPlace){line, find_column(text, cir_lua_line(text->bytes, line), message)};
    }
    return cir_report(job->diagnostics, CIR_ERROR_SYNTAX, position, "%s", message);
}

static bool check_syntax(CirCompileJob *job, Text *text)
{
    CirLuaPool pool = {.arena = {.heap = job->heap}, .limit = SIZE_MAX};
    lua_State *state = lua_newstate(cir_lua_pool_allocate, &pool);
    const int status = state == NULL ? LUA_ERRMEM : lua_load(state, read_byte, text, "=", "t");

    bool is_valid = true;
    if (status == LUA_ERRMEM) {
        is_valid = cir_report_memory(job->diagnostics);
    } else if (status != LUA_OK) {
        is_valid = report_syntax(job, text, lua_tostring(state, -1));
    }

    if (state != NULL) {
        lua_close(state);
    }
    cir_arena_free(&pool.arena);
    return is_valid;
}

static bool compile_script(CirCompileJob *job)
{
    CirSource source;
    if (!cir_job_read_text(job, job->path, CIR_NOWHERE, &source)) {
        return false;
    }

    Text text = {.bytes = cir_arena_push(job->arena, source.size + 1)};
    if (text.bytes == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    clean(&source, &text);

    const CirScriptData script = {{{.pointer = text.bytes, .count = (uint32_t)text.size}}};
    return check_syntax(job, &text) && cir_job_emit(job, &script);
}

const CirCompiler cir_script_compiler = {&cir_script_resource, .compile = compile_script};
