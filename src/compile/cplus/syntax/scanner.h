// compile/cplus/syntax/scanner.h: what the parts of the lexer share.
#pragma once

#include "compile/cplus/syntax/lexer.h"

typedef struct CirCplusScanner {
    CirCplusLexer *lexer;
    CirCplusReport *report;
    const char *at; // The text ends with its only zero byte.
    CirCplusPlace place;
    CirCplusPlace start; // Of the token that is being read.
    CirCplusToken previous;
    uint32_t stray_line; // Prose that has strayed into code gets one error for each line.
} CirCplusScanner;

// Steps over bytes, none of which ends a line.
static inline void cir_cplus_scan_over(CirCplusScanner *scanner, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        scanner->place.column += cir_byte_starts_character(scanner->at[i]);
    }
    scanner->at += count;
}

static inline bool cir_cplus_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool cir_cplus_is_word_byte(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_' ||
           cir_cplus_is_digit(byte);
}

// Each reads a token that starts where the scanner is. A bad one is reported, and is INVALID.
void cir_cplus_scan_number(CirCplusScanner *scanner, CirCplusToken *token);
void cir_cplus_scan_string(CirCplusScanner *scanner, CirCplusToken *token);
void cir_cplus_scan_character(CirCplusScanner *scanner, CirCplusToken *token);

// Reads what starts no token of C+, and says what it probably is.
void cir_cplus_scan_stray(CirCplusScanner *scanner);

// The bytes of a character beyond ASCII that shows as a space or as nothing; or 0.
size_t cir_cplus_unseen_length(const char *text);
