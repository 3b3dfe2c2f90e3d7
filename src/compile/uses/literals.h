// compile/uses/literals.h: finds the strings of a text, and passes over its comments.
//
//     CirLiterals literals = cir_literals_open(source, CIR_SYNTAX_LUA);
//     for (CirLiteral literal; cir_literals_next(&literals, &literal);) {
//         const CirPath text = cir_literal_decode(&literals, &literal, literal.length);
//     }
//
// It is no parser, so that a file with an error in it still gives its strings.
#pragma once

#include "base/path.h"
#include "base/source.h"

typedef enum CirSyntax {
    CIR_SYNTAX_NONE,
    CIR_SYNTAX_SJSON,
    CIR_SYNTAX_C, // Also C+ and GLSL.
    CIR_SYNTAX_LUA,
    CIR_SYNTAX_XML,       // The values of attributes.
    CIR_SYNTAX_MAP,       // Quotes with no escapes.
    CIR_SYNTAX_WAVEFRONT, // The rest of each line that names a file.
} CirSyntax;

typedef struct CirLiteral {
    size_t offset; // Of what lies between the quotes.
    size_t length;
    CirPlace place;
    char quote; // 0 if a backslash means nothing in it.

    // What leads up to it: a key, an attribute, or a word such as `require`.
    size_t key_offset;
    size_t key_length;

    bool is_key;
    bool follows_more;  // An operator joins it to what comes before,
    bool precedes_more; // or after.
} CirLiteral;

typedef struct CirLiterals {
    CirSource source;
    CirSyntax syntax;
    size_t offset;
    size_t key_offset;
    size_t key_length;
    bool is_in_tag;
    size_t placed_offset; // Lines are counted once, as far as this.
    CirPlace place;
} CirLiterals;

// A zero byte must follow the source.
CirLiterals cir_literals_open(CirSource source, CirSyntax syntax);

bool cir_literals_next(CirLiterals *literals, CirLiteral *literal);

bool cir_literal_has_key(const CirLiterals *literals, const CirLiteral *literal, const char *key);

// Its first `length` bytes, with escapes undone. "" if that could be no path.
CirPath cir_literal_decode(const CirLiterals *literals, const CirLiteral *literal, size_t length);
