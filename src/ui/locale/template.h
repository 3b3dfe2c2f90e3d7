// ui/locale/template.h: the `{name}` places in a phrase, and filling them.
//
// A name is letters, digits and `_`, and starts with no digit. `{{` and `}}` are braces. Any other
// brace stands for itself, so no text is an error.
#pragma once

#include "ui/locale/locale.h"

typedef struct CirTemplatePiece {
    const char *text; // Points into the template: a name without its braces, or plain text.
    size_t length;
    bool is_name;
} CirTemplatePiece;

// Reads the piece at `*cursor`, and moves on. False at the end.
bool cir_template_next(const char **cursor, CirTemplatePiece *piece);

// Whether `template` has a place for the name that is `length` bytes long.
bool cir_template_has_name(const char *template, const char *name, size_t length);

// NULL if the phrase has no such argument.
const CirPhraseArgument *cir_phrase_find_argument(const CirPhrase *phrase, const char *name,
                                                  size_t length);

// Adds `template` to `markup`, with the phrase's arguments in their places.
void cir_template_fill(const char *template, const CirPhrase *phrase, CirBuffer *markup);
