// asset/overrides.h: texts that stand in for files: a tool's edits that are not saved yet.
//
// The engine keeps them for a compiler that has to start again, and the compiler reads them.
// Paths are normalised and relative to the project. Threads: any.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "platform/thread.h"

typedef struct CirOverride {
    const char *path; // The start of the one allocation, which holds the text too.
    const char *text;
    size_t size;
} CirOverride;

typedef struct CirOverrides {
    CirHeap *heap;
    CirMutex mutex;
    CIR_ARRAY(CirOverride) all; // As many as a person has unsaved, so a search is short.
} CirOverrides;

// NULL when memory runs out.
CirOverrides *cir_overrides_create(CirHeap *heap);

// Accepts NULL.
void cir_overrides_destroy(CirOverrides *overrides);

// A NULL `text` lets the file be seen again. False, with nothing changed, when memory runs out.
bool cir_overrides_set(CirOverrides *overrides, const char *path, const char *text);

// Appends the text to `bytes`, unless that is NULL. False if there is none for this path.
bool cir_overrides_read(CirOverrides *overrides, const char *path, CirBuffer *bytes);

// `visit` may not call any of these.
void cir_overrides_visit(CirOverrides *overrides,
                         void (*visit)(void *context, const CirOverride *each), void *context);
