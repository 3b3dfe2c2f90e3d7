// script/lua/state_read.h: parses the bytes that state.h describes, and trusts none of them.
#pragma once

#include "script/lua/state.h"

typedef struct CirLuaText {
    const char *bytes; // Not ended by a zero byte.
    size_t length;
} CirLuaText;

typedef struct CirLuaParser {
    CirStateReader rest;
    uint32_t table_count; // Met so far, with the roots.
    uint32_t class_count;
    bool is_damaged; // From then on, everything reads as zero.
} CirLuaParser;

typedef struct CirLuaHeader {
    uint32_t class_number;
    bool is_new_class;
    CirLuaText class_name; // For a new one.
    CirLuaText class_file;
    uint32_t count;
    uint32_t listed;
} CirLuaHeader;

typedef struct CirLuaStored {
    CirLuaTag tag;
    bool is_new_table;
    CirLuaText text; // Also a handle's type.
    union {
        int64_t integer;
        double number;
        CirEntity handle;
        uint32_t table;
        float numbers[4];
    };
} CirLuaStored;

// Fails on a format that this engine does not know. With no bytes, there are no tables.
bool cir_lua_parse_begin(CirLuaParser *parser, CirStateReader bytes, CirError *error);

CirLuaHeader cir_lua_parse_header(CirLuaParser *parser);
CirLuaStored cir_lua_parse_key(CirLuaParser *parser);
CirLuaStored cir_lua_parse_value(CirLuaParser *parser);

// Fails if anything was damaged, or is left over.
bool cir_lua_parse_end(const CirLuaParser *parser, CirError *error);

// For the tags from CIR_LUA_TAG_VEC2 on.
const CirType *cir_lua_vector_type(CirLuaTag tag);

// Whether a key can be written after a dot.
bool cir_lua_is_name(CirLuaText text);
