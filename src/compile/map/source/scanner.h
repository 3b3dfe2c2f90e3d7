// compile/map/source/scanner.h: the words, numbers and quoted texts of a .map file.
//
// There is no list of tokens, since `{fence` and `666` are a texture's names only by where they
// stand. Each function first steps over spaces and comments, and reports what is wrong.
#pragma once

#include "compile/job.h"

// Part of the file's text, without a zero byte after it.
typedef struct CirMapSpan {
    const char *text;
    size_t length;
} CirMapSpan;

typedef struct CirMapScanner {
    CirCompileJob *job;
    const char *at;
    const char *end; // Points to a zero byte.
    uint32_t line;
    bool is_lump; // The text is inside a binary file, where a line's number would mislead.

    // For errors: "a brush", and where that began.
    const char *inside;
    uint32_t inside_line;

    // How far the line's characters have been counted, so that a long one is counted only once.
    const char *counted_to;
    uint32_t column;
} CirMapScanner;

// `source` is UTF-8, followed by a zero byte.
CirMapScanner cir_map_scanner(CirCompileJob *job, CirSource source, bool is_lump);

// The next character that counts, or 0 at the end.
char cir_map_scan_peek(CirMapScanner *scanner);

// Where that is. Zero in a lump.
CirPlace cir_map_scan_place(CirMapScanner *scanner);

// Reports that something else was expected here, or that the file is cut off. Gives false.
bool cir_map_scan_fail(CirMapScanner *scanner, const char *expected);

// These step over what they are given if it is next. Only the last minds if it is not.
bool cir_map_scan_accept(CirMapScanner *scanner, char character);
bool cir_map_scan_accept_word(CirMapScanner *scanner, const char *word);
bool cir_map_scan_expect(CirMapScanner *scanner, char character);

// Whether a number is next. Windows' `-1.#IND` and the like are numbers, and are read as NaN.
bool cir_map_scan_has_number(CirMapScanner *scanner);
bool cir_map_scan_numbers(CirMapScanner *scanner, double *numbers, uint32_t count);

// `( 1 2 3 )`.
bool cir_map_scan_tuple(CirMapScanner *scanner, double *numbers, uint32_t count);

// A key or a value, in the job's arena. The next character must be its opening quote.
bool cir_map_scan_quoted(CirMapScanner *scanner, bool is_key, const char **text);

// A texture's name, with or without quotes.
bool cir_map_scan_name(CirMapScanner *scanner, CirMapSpan *name);

// Steps over the rest of a face's line if that is a comment of QuArK's, `//TX1` or `//TX2`, and
// gives its digit; or else 0. Call it before anything else has stepped over the comment.
uint32_t cir_map_scan_texture_mark(CirMapScanner *scanner);

// Whether a number follows on this line. It steps over nothing.
bool cir_map_scan_line_has_number(const CirMapScanner *scanner);
