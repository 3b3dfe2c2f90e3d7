#include "script/lua/column.h"

#include <ctype.h>
#include <string.h>

CirLuaLine cir_lua_line(const char *source, uint32_t number)
{
    for (uint32_t i = 1; i < number && *source != '\0'; i++) {
        source += strcspn(source, "\n");
        source += *source == '\n';
    }
    return (CirLuaLine){source, strcspn(source, "\n")};
}

uint32_t cir_lua_column_at(CirLuaLine line, size_t offset)
{
    uint32_t column = 1;
    for (size_t i = 0; i < offset && i < line.length; i++) {
        const bool continues_character = ((uint8_t)line.text[i] & 0xc0) == 0x80;
        column += !continues_character;
    }
    return column;
}

uint32_t cir_lua_first_column(CirLuaLine line)
{
    return cir_lua_column_at(line, strspn(line.text, " \t"));
}

static bool is_in_name(CirLuaLine line, size_t offset)
{
    return offset < line.length &&
           (isalnum((uint8_t)line.text[offset]) || line.text[offset] == '_');
}

uint32_t cir_lua_column_of_word(CirLuaLine line, const char *word, size_t length)
{
    for (size_t i = 0; length > 0 && i + length <= line.length; i++) {
        const bool starts_name = i == 0 || !is_in_name(line, i - 1);
        if (starts_name && memcmp(line.text + i, word, length) == 0 &&
            !is_in_name(line, i + length)) {
            return cir_lua_column_at(line, i);
        }
    }
    return 0;
}
