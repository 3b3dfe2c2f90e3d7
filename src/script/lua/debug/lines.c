// Lua's API gives the lines of one function, but no way to the functions inside it until they have
// been made. So the file is compiled in a state of its own, and the lines are read from its dump.
#include "script/lua/debug/lines.h"

#include <lauxlib.h>
#include <string.h>

#include "base/buffer.h"
#include "script/lua/column.h"
#include "script/lua/pool.h"

_Static_assert(LUA_VERSION_NUM == 504, "this file reads the dumps of Lua 5.4");

enum {
    HEADER_BYTES = 15 + sizeof(lua_Integer) + sizeof(lua_Number) + 1,
    INSTRUCTION_BYTES = 4,
    UPVALUE_BYTES = 3,
    LINE_IS_ABSOLUTE = -128, // In place of an instruction's distance from the line before.
};

typedef struct Reader {
    const uint8_t *at;
    const uint8_t *end;
} Reader;

typedef struct Search {
    uint32_t from;
    uint32_t found;      // 0: none so far.
    bool opens_function; // One of several lines starts on `from`.
} Search;

static void skip(Reader *reader, size_t size)
{
    reader->at += CIR_MIN(size, (size_t)(reader->end - reader->at));
}

static uint8_t read_byte(Reader *reader)
{
    return reader->at < reader->end ? *reader->at++ : 0;
}

// Seven bits to a byte, highest first. The last byte has its top bit set.
static uint32_t read_size(Reader *reader)
{
    uint32_t size = 0;
    for (uint8_t byte = 0; (byte & 0x80) == 0 && reader->at < reader->end;) {
        byte = read_byte(reader);
        size = size << 7 | (byte & 0x7F);
    }
    return size;
}

static void skip_string(Reader *reader)
{
    const uint32_t size = read_size(reader);
    skip(reader, size == 0 ? 0 : size - 1);
}

static void skip_constants(Reader *reader)
{
    for (uint32_t left = read_size(reader); left > 0; left--) {
        const int type = read_byte(reader) & 0x0F;
        if (type == LUA_TNUMBER) {
            skip(reader, sizeof(lua_Number));
        } else if (type == LUA_TSTRING) {
            skip_string(reader);
        }
    }
}

static void read_lines(Reader *reader, Search *search, uint32_t line, bool is_vararg)
{
    const uint32_t count = read_size(reader);
    Reader distances = *reader;
    skip(reader, count);
    read_size(reader); // The number of absolute lines, each of which is met below.

    for (uint32_t i = 0; i < count; i++) {
        const int8_t distance = (int8_t)read_byte(&distances);
        if (distance == LINE_IS_ABSOLUTE) {
            read_size(reader); // Its instruction.
            line = read_size(reader);
        } else {
            line += (uint32_t)(int32_t)distance;
        }

        // No hook is called for the instruction that gathers `...`.
        const bool can_stop = i > 0 || !is_vararg;
        if (can_stop && line >= search->from && (search->found == 0 || line < search->found)) {
            search->found = line;
        }
    }
}

static void skip_names(Reader *reader)
{
    for (uint32_t locals = read_size(reader); locals > 0; locals--) {
        skip_string(reader);
        read_size(reader); // Where its scope begins and ends.
        read_size(reader);
    }
    for (uint32_t upvalues = read_size(reader); upvalues > 0; upvalues--) {
        skip_string(reader);
    }
}

// Lua's parser has limited how deeply functions nest.
static void read_function(Reader *reader, Search *search)
{
    skip_string(reader); // The file's name.
    const uint32_t first_line = read_size(reader);
    const uint32_t last_line = read_size(reader);
    search->opens_function |= first_line == search->from && last_line > first_line;

    read_byte(reader); // The number of parameters.
    const bool is_vararg = read_byte(reader) != 0;
    read_byte(reader); // The size of its stack.
    skip(reader, (size_t)read_size(reader) * INSTRUCTION_BYTES);
    skip_constants(reader);
    skip(reader, (size_t)read_size(reader) * UPVALUE_BYTES);

    for (uint32_t inner = read_size(reader); inner > 0; inner--) {
        read_function(reader, search);
    }
    read_lines(reader, search, first_line, is_vararg);
    skip_names(reader);
}

static Search search_dump(const CirBuffer *dump, uint32_t from)
{
    Search search = {from};
    Reader reader = {dump->bytes, dump->bytes + dump->size};
    skip(&reader, HEADER_BYTES);
    read_function(&reader, &search);
    return search;
}

static int append(lua_State *state, const void *bytes, size_t size, void *dump)
{
    (void)state;
    cir_buffer_write(dump, bytes, size);
    return 0;
}

static bool compile(const CirText *source, CirBuffer *dump)
{
    CirLuaPool pool = {.arena = {.heap = dump->heap}, .limit = SIZE_MAX};
    lua_State *state = lua_newstate(cir_lua_pool_allocate, &pool);
    const bool is_compiled =
        state != NULL &&
        luaL_loadbufferx(state, cir_text(source), source->span.count, "=", "t") == LUA_OK &&
        lua_dump(state, append, dump, false) == 0;

    if (state != NULL) {
        lua_close(state);
    }
    cir_arena_free(&pool.arena);
    return is_compiled && !dump->failed;
}

static bool is_heading(const CirText *source, uint32_t line)
{
    const char *text = cir_lua_line(cir_text(source), line).text;
    text += strspn(text, " \t");
    return strncmp(text, "function ", strlen("function ")) == 0 ||
           strncmp(text, "local function ", strlen("local function ")) == 0;
}

uint32_t cir_lua_find_line(CirHeap *heap, const CirText *source, uint32_t line)
{
    CirBuffer dump = {.heap = heap};
    uint32_t found = compile(source, &dump) ? search_dump(&dump, line).found : 0;

    // A heading runs once, as its file loads. Whoever stops there means each call.
    if (found != 0 && is_heading(source, found) && search_dump(&dump, found).opens_function) {
        found = search_dump(&dump, found + 1).found;
    }
    cir_buffer_free(&dump);
    return found;
}
