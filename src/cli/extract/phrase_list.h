// cli/extract/phrase_list.h: the phrases of a project, gathered for a `.pot` file.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "base/diagnostics.h"
#include "base/map.h"

// One use of a phrase. None of its texts is NULL.
typedef struct CirPhraseUse {
    const char *text;
    const char *plural;
    const char *context;
    const char *note; // For translators.
    CirPosition position;
} CirPhraseUse;

typedef struct CirListedUse CirListedUse;

typedef struct CirPhraseList {
    CirArena arena;
    CirDiagnostics *diagnostics;
    CirMap by_key;
    CIR_ARRAY(CirListedUse *) phrases; // The first use of each, in the order found.
} CirPhraseList;

CirPhraseList cir_phrase_list_make(CirHeap *heap, CirDiagnostics *diagnostics);
void cir_phrase_list_free(CirPhraseList *list);

// Copies the use. One with no words to translate is left out.
void cir_phrase_list_add(CirPhraseList *list, const CirPhraseUse *use);

// Writes no date, so the file changes only when the phrases do.
void cir_phrase_list_write(const CirPhraseList *list, CirBuffer *pot);
