// asset/unpacker.h: answers from a bundle what cirrate-compile would answer from the sources.
//
// So a packed game loads through the same code as any other. Threads: one at a time.
#pragma once

#include "asset/message.h"

typedef struct CirUnpacker CirUnpacker;

// Opens `roots->bundle`. Fails, naming the file, if a package is missing or its index is damaged.
CirUnpacker *cir_unpacker_create(CirHeap *heap, const CirRoots *roots, CirError *error);

// Accepts NULL.
void cir_unpacker_destroy(CirUnpacker *unpacker);

// Takes messages from `questions` until one has an answer, and gives that: a RESULT has its blocks
// in `block`. It is valid until the next call. NULL once there are no more, and then `questions` is
// empty. More may be appended between calls.
const CirMessage *cir_unpacker_answer(CirUnpacker *unpacker, CirBuffer *questions);
