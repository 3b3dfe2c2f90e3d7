#include "script/lua/state_read.h"

#include <ctype.h>
#include <math.h>

const char *const cir_lua_root_names[CIR_LUA_ROOT_COUNT] = {"state", "scripts", "tasks",
                                                            "listeners"};

static void expect(CirLuaParser *parser, bool condition)
{
    if (!condition) {
        parser->is_damaged = true;
        parser->rest.size = 0;
    }
}

static uint8_t read_byte(CirLuaParser *parser)
{
    expect(parser, parser->rest.size > 0);
    if (parser->is_damaged) {
        return 0;
    }

    parser->rest.size--;
    return *parser->rest.bytes++;
}

static uint64_t read_whole(CirLuaParser *parser, uint64_t highest)
{
    uint64_t number = 0;
    uint8_t byte = 0x80;
    for (uint32_t shift = 0; shift < 64 && byte >= 0x80; shift += 7) {
        byte = read_byte(parser);
        number |= (uint64_t)(byte & 0x7f) << shift;
    }

    expect(parser, byte < 0x80 && number <= highest);
    return parser->is_damaged ? 0 : number;
}

static CirLuaText read_text(CirLuaParser *parser)
{
    CirStateReader part = {0};
    const size_t length = read_whole(parser, parser->rest.size);
    expect(parser, cir_state_read_part(&parser->rest, length, &part, NULL));
    return parser->is_damaged ? (CirLuaText){""} : (CirLuaText){(const char *)part.bytes, length};
}

bool cir_lua_parse_begin(CirLuaParser *parser, CirStateReader bytes, CirError *error)
{
    *parser = (CirLuaParser){bytes};
    if (bytes.size == 0) {
        return true;
    }

    parser->table_count = CIR_LUA_ROOT_COUNT;
    const uint8_t format = read_byte(parser);
    return format == CIR_LUA_STATE_FORMAT ||
           cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                    "Lua's state is saved in format %u, and this engine reads only %d", format,
                    CIR_LUA_STATE_FORMAT);
}

CirLuaHeader cir_lua_parse_header(CirLuaParser *parser)
{
    CirLuaHeader header = {(uint32_t)read_whole(parser, parser->class_count + 1)};
    header.is_new_class = header.class_number > parser->class_count;
    if (header.is_new_class) {
        parser->class_count++;
        header.class_name = read_text(parser);
        header.class_file = read_text(parser);
    }

    // Each key and each value takes a byte, so a damaged count cannot ask for much memory.
    header.count = (uint32_t)read_whole(parser, CIR_MIN(parser->rest.size / 2, INT32_MAX));
    header.listed = (uint32_t)read_whole(parser, header.count);
    return header;
}

static CirEntity read_handle(CirLuaParser *parser)
{
    CirEntity handle;
    handle.index = (uint32_t)read_whole(parser, UINT32_MAX);
    handle.generation = (uint32_t)read_whole(parser, UINT32_MAX);
    expect(parser, handle.generation != 0);
    return handle;
}

CirLuaStored cir_lua_parse_value(CirLuaParser *parser)
{
    CirLuaStored value = {(CirLuaTag)read_byte(parser)};
    switch (value.tag) {
    case CIR_LUA_TAG_FALSE:
    case CIR_LUA_TAG_TRUE:
        break;
    case CIR_LUA_TAG_INTEGER: {
        const uint64_t bits = read_whole(parser, UINT64_MAX);
        value.integer = (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
        break;
    }
    case CIR_LUA_TAG_FLOAT:
        expect(parser, cir_state_read(&parser->rest, &value.number, sizeof value.number, NULL));
        break;
    case CIR_LUA_TAG_TEXT:
        value.text = read_text(parser);
        break;
    case CIR_LUA_TAG_ENTITY:
        value.handle = read_handle(parser);
        break;
    case CIR_LUA_TAG_HANDLE:
        value.handle = read_handle(parser);
        value.text = read_text(parser);
        break;
    case CIR_LUA_TAG_TABLE:
        value.table = (uint32_t)read_whole(parser, parser->table_count);
        value.is_new_table = value.table == parser->table_count;
        parser->table_count += value.is_new_table;
        break;
    default:
        expect(parser, value.tag <= CIR_LUA_TAG_ROTATION &&
                           cir_state_read(&parser->rest, value.numbers,
                                          cir_lua_vector_type(value.tag)->size, NULL));
    }
    return parser->is_damaged ? (CirLuaStored){0} : value;
}

CirLuaStored cir_lua_parse_key(CirLuaParser *parser)
{
    const CirLuaStored key = cir_lua_parse_value(parser);
    expect(parser,
           key.tag <= CIR_LUA_TAG_HANDLE && !(key.tag == CIR_LUA_TAG_FLOAT && isnan(key.number)));
    return parser->is_damaged ? (CirLuaStored){0} : key;
}

bool cir_lua_parse_end(const CirLuaParser *parser, CirError *error)
{
    return (!parser->is_damaged && parser->rest.size == 0) ||
           cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "the saved `state` is damaged");
}

const CirType *cir_lua_vector_type(CirLuaTag tag)
{
    static const CirType *const types[] = {&cir_type_vec2, &cir_type_vec3, &cir_type_vec4,
                                           &cir_type_rotation};
    return types[tag - CIR_LUA_TAG_VEC2];
}

bool cir_lua_is_name(CirLuaText text)
{
    bool is_valid = text.length > 0 && !isdigit((uint8_t)text.bytes[0]);
    for (size_t i = 0; is_valid && i < text.length; i++) {
        is_valid = isalnum((uint8_t)text.bytes[i]) || text.bytes[i] == '_';
    }
    return is_valid;
}
