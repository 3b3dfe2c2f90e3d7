// ui/menu/phrases.h: lists what a menu has for translators.
#pragma once

#include "ui/menu/document.h"

// Each text is "" if it is not given, and lasts as long as the document.
typedef struct CirMenuPhrase {
    const char *text;
    const char *plural;
    const char *context;
    const char *note;
    CirPlace place; // Of its element.
} CirMenuPhrase;

typedef void CirMenuPhraseVisitor(void *context, const CirMenuPhrase *phrase);

// In the order written, with repeats.
void cir_menu_list_phrases(const CirMenuDocument *document, CirMenuPhraseVisitor *visit,
                           void *context);
