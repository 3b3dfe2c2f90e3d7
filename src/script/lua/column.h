// script/lua/column.h: Lua knows only lines, so columns are found again in the source text.
#pragma once

#include "cirrate/types.h"

typedef struct CirLuaLine {
    const char *text; // Not ended by a zero byte.
    size_t length;
} CirLuaLine;

// Counts from 1. A line past the end is empty.
CirLuaLine cir_lua_line(const char *source, uint32_t number);

// The column of a byte of the line, counting characters from 1.
uint32_t cir_lua_column_at(CirLuaLine line, size_t offset);

// The column of the first character that is not a space.
uint32_t cir_lua_first_column(CirLuaLine line);

// The column where `word` first stands as a whole name, or 0.
uint32_t cir_lua_column_of_word(CirLuaLine line, const char *word, size_t length);
