// ui/locale/locale.h: the player's language, and text translated into it.
//
//     const CirPhraseArgument count = {.name = "count", .number = 3};
//     cir_locale_write(context, &(CirPhrase){.text = "{count} key", .plural = "{count} keys",
//                                            .arguments = &count, .argument_count = 1}, &markup);
//
// The language is local to this machine, so a tick may call none of this. Catalogues load on first
// use, and follow the variable `locale.language`. Threads: the main one.
#pragma once

#include "base/buffer.h"
#include "cirrate/module.h"

// The argument whose number chooses among plural forms.
#define CIR_PHRASE_COUNT "count"

// What stands for `{name}` in a phrase.
typedef struct CirPhraseArgument {
    const char *name;
    const char *text; // Never read as markup, and set apart from the direction around it.
    double number;    // Used if `text` is NULL.
} CirPhraseArgument;

typedef struct CirPhrase {
    const char *text;    // In the source language. `{{` and `}}` are braces.
    const char *plural;  // NULL or "": it has one form.
    const char *context; // Tells equal texts apart. NULL or "": none.
    const CirPhraseArgument *arguments;
    uint32_t argument_count;
} CirPhrase;

// Adds the translation to `markup`, with its arguments filled in. With no translation, or no
// engine, that is the phrase itself. A name that has no argument stays as it is written.
void cir_locale_write(CirContext *context, const CirPhrase *phrase, CirBuffer *markup);

// False for a text such as "{done} / {all}", which has nothing to translate.
bool cir_phrase_has_words(const char *text);

// Changes whenever a phrase or the direction may have: keep it beside what was made from them.
uint32_t cir_locale_version(CirContext *context);

// The language in use, such as "pt_BR". Lasts until the version changes.
const char *cir_locale_code(CirContext *context);

// Whether lines start at the right, so that layouts are mirrored.
bool cir_locale_is_mirrored(CirContext *context);

// The service, its API and variable, and catalogues.
extern const CirModule cir_locale_module;
