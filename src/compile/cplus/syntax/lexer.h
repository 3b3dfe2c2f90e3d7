// compile/cplus/syntax/lexer.h: cuts one file of C+ into tokens.
#pragma once

#include "base/map.h"
#include "compile/cplus/report.h"
#include "compile/cplus/tree.h"

typedef enum CirCplusTokenKind {
    CIR_TOKEN_END,
    CIR_TOKEN_INVALID, // The lexer has reported it.
    CIR_TOKEN_INT,     // `value`
    CIR_TOKEN_FLOAT,   // `value`
    CIR_TOKEN_STRING,  // `text`, with its escapes worked out.

    CIR_TOKEN_OPERATOR, // `operation`, as are the next two.
    CIR_TOKEN_ASSIGN,   // = or +=
    CIR_TOKEN_STEP,     // ++ or --
    CIR_TOKEN_SEMICOLON,
    CIR_TOKEN_COMMA,
    CIR_TOKEN_DOT, // . or ->
    CIR_TOKEN_QUESTION,
    CIR_TOKEN_COLON,
    CIR_TOKEN_SCOPE, // ::
    CIR_TOKEN_HASH,
    CIR_TOKEN_OPEN_ROUND,
    CIR_TOKEN_CLOSE_ROUND,
    CIR_TOKEN_OPEN_SQUARE,
    CIR_TOKEN_CLOSE_SQUARE,
    CIR_TOKEN_OPEN_CURLY,
    CIR_TOKEN_CLOSE_CURLY,

    // The rest are words. What C+ adds to C, such as `thread` and `start`, is a NAME, and has its
    // meaning only where a name could not stand.
    CIR_TOKEN_NAME,
    CIR_TOKEN_TYPE,    // `value` is the CirCplusKind.
    CIR_TOKEN_TRUTH,   // `value`
    CIR_TOKEN_FOREIGN, // A keyword of C that C+ lacks.
    CIR_TOKEN_CONST,
    CIR_TOKEN_IF,
    CIR_TOKEN_ELSE,
    CIR_TOKEN_FOR,
    CIR_TOKEN_WHILE,
    CIR_TOKEN_DO,
    CIR_TOKEN_SWITCH,
    CIR_TOKEN_CASE,
    CIR_TOKEN_DEFAULT,
    CIR_TOKEN_BREAK,
    CIR_TOKEN_CONTINUE,
    CIR_TOKEN_RETURN,
} CirCplusTokenKind;

typedef struct CirCplusToken {
    CirCplusTokenKind kind;
    union {
        CirCplusOperator operation;
        CirCplusSlot value;
    };
    uint32_t line;
    uint32_t column;
    uint32_t end_column; // Just after it.
    bool needs_sign;     // It is 2147483648, so the minus before it must be its sign.
    const char *text;    // NULL for a number. It lasts as long as the arena.
    uint64_t hash;       // Of its spelling. A word's is its cir_name_hash.
} CirCplusToken;

typedef CIR_ARRAY(CirCplusToken) CirCplusTokens;

// What lasts from one file of a script to the next.
typedef struct CirCplusLexer {
    CirCplusReport *report;
    CirArena *arena;
    CirMap words;    // From a hash to a token that has no place, so that each text is kept once.
    bool is_garbled; // A comment has swallowed the rest of a file.
} CirCplusLexer;

// Adds the tokens of one of the report's files, and an END. False if it had to give up.
bool cir_cplus_lex(CirCplusLexer *lexer, uint32_t file, CirCplusTokens *tokens);
