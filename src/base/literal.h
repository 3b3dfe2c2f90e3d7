// base/literal.h: a small value whose type is whatever was typed: `true`, `0.5`, `[1 0 0]`,
// `"mask"`.
//
// Settings and shader parameters are declared by giving such a value.
#pragma once

#include "cirrate/schema.h"

typedef enum CirLiteralKind {
    CIR_LITERAL_BOOL,    // numbers.x is 0 or 1.
    CIR_LITERAL_NUMBERS, // The first `count` of `numbers`, from 1 to 4.
    CIR_LITERAL_WORD,
} CirLiteralKind;

typedef struct CirLiteral {
    uint32_t kind; // CirLiteralKind
    uint32_t count;
    CirVec4 numbers;
    CirName word;
    CirPlace place;
} CirLiteral;

// An item of a keyed list: CIR_LIST_OF(&cir_type_named_literal, .keyed = true).
typedef struct CirNamedLiteral {
    CirWord key;
    CirLiteral value;
} CirNamedLiteral;

extern const CirType cir_type_literal;
extern const CirType cir_type_named_literal;

// For messages: "true or false", "a list of 3 numbers" and so on.
const char *cir_literal_describe(const CirLiteral *literal);
