// base/sjson_scan.h: the tokens of SJSON, for sjson.c alone.
#pragma once

#include "base/sjson.h"

typedef struct CirScanner {
    CirArena *arena;
    CirDiagnostics *diagnostics;
    CirSource source;
    size_t at;
    CirPlace place;
} CirScanner;

// The byte that is `ahead` of the cursor, or 0 past the end.
static inline char cir_scanner_peek(const CirScanner *scanner, size_t ahead)
{
    const size_t at = scanner->at + ahead;
    return at < scanner->source.size ? scanner->source.bytes[at] : '\0';
}

void cir_scanner_advance(CirScanner *scanner, size_t count);

// Each of these reports its error and gives false.
bool cir_scanner_skip_blanks(CirScanner *scanner); // White space and comments.
bool cir_scanner_key(CirScanner *scanner, CirNode *key);
bool cir_scanner_scalar(CirScanner *scanner, CirNode *value);

#define cir_scanner_fail(scanner, place, ...)                                                      \
    cir_report((scanner)->diagnostics, CIR_ERROR_SYNTAX,                                           \
               ((CirPosition){(scanner)->source.path, place}), __VA_ARGS__)
