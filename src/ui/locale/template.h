// ui/locale/template.h: the `{name}` places in a phrase, and filling them.
//
// A name is letters, digits and `_`, and starts with no digit. A format for a number may follow it,
// as in Python: `{name:.2f}` or `{name:03d}`. `{{` and `}}` are braces. Any other brace stands for
// itself, so no text is an error.
#pragma once

#include "ui/locale/locale.h"

typedef struct CirNumberFormat {
    char kind;     // 'f' rounds, and 'd' drops the fraction. 0: there is no format.
    uint8_t width; // The fewest characters, which zeros make up.
    uint8_t decimals;
} CirNumberFormat;

typedef struct CirTemplatePiece {
    const char *text; // Points into the template: a name without its braces, or plain text.
    size_t length;
    bool is_name;
    CirNumberFormat format;
} CirTemplatePiece;

// Reads the piece at `*cursor`, and moves on. False at the end.
bool cir_template_next(const char **cursor, CirTemplatePiece *piece);

// Whether `template` has a place for the name that is `length` bytes long.
bool cir_template_has_name(const char *template, const char *name, size_t length);

// That of the first place with this name.
CirNumberFormat cir_template_find_format(const char *template, const char *name);

// The value that a reader sees.
double cir_number_as_shown(double number, CirNumberFormat format);

// NULL if the phrase has no such argument.
const CirPhraseArgument *cir_phrase_find_argument(const CirPhrase *phrase, const char *name,
                                                  size_t length);

// Adds `template` to `markup`, with the phrase's arguments in their places.
void cir_template_fill(const char *template, const CirPhrase *phrase, CirBuffer *markup);
