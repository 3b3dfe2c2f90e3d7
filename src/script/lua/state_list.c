// Lists saved bytes as paths and values. A table goes by the first path that leads to it.
#include "script/lua/state_read.h"

#include <inttypes.h>
#include <string.h>

// Past this, a table is called by its number, so that a long chain costs no more than a list.
enum {
    LONGEST_PATH = 400
};

typedef struct Listing {
    CirLuaParser parser;
    CirStateLister *lister;
    CirHeap heap;
    CirArena arena;
    CIR_ARRAY(const char *) paths; // By table number.
    CIR_ARRAY(CirLuaText) classes;
    CirBuffer path;
    CirBuffer value;
} Listing;

static void write_quoted(CirBuffer *out, CirLuaText text)
{
    cir_buffer_write_text(out, "\"");
    for (size_t i = 0; i < text.length; i++) {
        const uint8_t byte = (uint8_t)text.bytes[i];
        if (byte == '"' || byte == '\\') {
            cir_buffer_format(out, "\\%c", byte);
        } else if (byte < ' ') {
            cir_buffer_format(out, "\\%03u", byte);
        } else {
            cir_buffer_write(out, &byte, 1);
        }
    }
    cir_buffer_write_text(out, "\"");
}

// A float keeps its point, since 1 and 1.0 are different states.
static void write_float(CirBuffer *out, double number)
{
    char text[40];
    snprintf(text, sizeof text, "%.17g", number);
    cir_buffer_format(out, "%s%s", text, strpbrk(text, ".en") == NULL ? ".0" : "");
}

static void write_vector(CirBuffer *out, const CirLuaStored *value)
{
    const CirType *type = cir_lua_vector_type(value->tag);
    cir_buffer_write_text(out, type->name);
    for (size_t i = 0; i < type->size / sizeof(float); i++) {
        cir_buffer_format(out, "%s%.9g", i == 0 ? "(" : ", ", (double)value->numbers[i]);
    }
    cir_buffer_write_text(out, ")");
}

static void write_value(const Listing *listing, CirBuffer *out, const CirLuaStored *value)
{
    switch (value->tag) {
    case CIR_LUA_TAG_FALSE:
    case CIR_LUA_TAG_TRUE:
        cir_buffer_write_text(out, value->tag == CIR_LUA_TAG_TRUE ? "true" : "false");
        break;
    case CIR_LUA_TAG_INTEGER:
        cir_buffer_format(out, "%" PRId64, value->integer);
        break;
    case CIR_LUA_TAG_FLOAT:
        write_float(out, value->number);
        break;
    case CIR_LUA_TAG_TEXT:
        write_quoted(out, value->text);
        break;
    case CIR_LUA_TAG_ENTITY:
        cir_buffer_format(out, "entity(%u:%u)", value->handle.index, value->handle.generation);
        break;
    case CIR_LUA_TAG_HANDLE:
        cir_buffer_write(out, value->text.bytes, value->text.length);
        cir_buffer_format(out, "(%u:%u)", value->handle.index, value->handle.generation);
        break;
    case CIR_LUA_TAG_TABLE:
        cir_buffer_format(out, "the same table as %s", listing->paths.items[value->table]);
        break;
    default:
        write_vector(out, value);
    }
}

static bool add_path(Listing *listing, const char *path)
{
    const char *copy = strlen(path) > LONGEST_PATH
                           ? cir_arena_format(&listing->arena, "(table %u)", listing->paths.count)
                           : cir_arena_copy_string(&listing->arena, path);
    const char **added = copy == NULL ? NULL : CIR_ARRAY_PUSH(&listing->heap, listing->paths);
    if (added != NULL) {
        *added = copy;
    }
    return added != NULL;
}

static bool list_entry(Listing *listing, const char *table_path)
{
    const CirLuaStored key = cir_lua_parse_key(&listing->parser);
    const CirLuaStored value = cir_lua_parse_value(&listing->parser);

    CirBuffer *path = &listing->path;
    cir_buffer_clear(path);
    if (key.tag == CIR_LUA_TAG_TEXT && cir_lua_is_name(key.text)) {
        cir_buffer_format(path, "%s.", table_path);
        cir_buffer_write(path, key.text.bytes, key.text.length);
    } else {
        cir_buffer_format(path, "%s[", table_path);
        write_value(listing, path, &key);
        cir_buffer_write_text(path, "]");
    }
    if (value.is_new_table) {
        return !path->failed && add_path(listing, cir_buffer_text(path));
    }

    cir_buffer_clear(&listing->value);
    write_value(listing, &listing->value, &value);
    cir_state_list(listing->lister, cir_buffer_text(path), "%s", cir_buffer_text(&listing->value));
    return !path->failed && !listing->value.failed;
}

// False when memory runs out.
static bool list_table(Listing *listing, uint32_t number)
{
    const char *path = listing->paths.items[number];
    const CirLuaHeader header = cir_lua_parse_header(&listing->parser);
    if (header.is_new_class) {
        CirLuaText *added = CIR_ARRAY_PUSH(&listing->heap, listing->classes);
        if (added == NULL) {
            return false;
        }
        *added = header.class_name;
    }

    if (header.class_number != 0) {
        const CirLuaText name = listing->classes.items[header.class_number - 1];
        cir_state_list(listing->lister, path, "an object of %.*s", (int)name.length, name.bytes);
    } else if (header.count == 0 && number >= CIR_LUA_ROOT_COUNT) {
        cir_state_list(listing->lister, path, "{}");
    }

    bool has_memory = true;
    for (uint32_t i = 0; has_memory && i < header.count && !listing->parser.is_damaged; i++) {
        has_memory = list_entry(listing, path);
    }
    return has_memory;
}

bool cir_lua_list_state(CirStateReader bytes, CirStateLister *lister, CirError *error)
{
    Listing listing = {.lister = lister};
    if (!cir_lua_parse_begin(&listing.parser, bytes, error)) {
        return false;
    }

    listing.arena.heap = listing.path.heap = listing.value.heap = &listing.heap;
    bool has_memory = true;
    for (uint32_t i = 0; has_memory && i < CIR_LUA_ROOT_COUNT; i++) {
        has_memory = add_path(&listing, cir_lua_root_names[i]);
    }
    const CirLuaParser *parser = &listing.parser;
    for (uint32_t i = 0; has_memory && i < parser->table_count && !parser->is_damaged; i++) {
        has_memory = list_table(&listing, i);
    }

    cir_buffer_free(&listing.path);
    cir_buffer_free(&listing.value);
    CIR_ARRAY_FREE(&listing.heap, listing.paths);
    CIR_ARRAY_FREE(&listing.heap, listing.classes);
    cir_arena_free(&listing.arena);
    return has_memory ? cir_lua_parse_end(parser, error) : cir_fail_memory(error);
}
