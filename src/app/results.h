// app/results.h: the files that a run leaves behind. Each is written whole or not at all.
#pragma once

#include "base/heap.h"
#include "cirrate/engine.h"

bool cir_write_png(CirHeap *heap, const CirPicture *picture, const char *path, CirError *error);

// Waits for the device, so that the timings are the last frame's. docs/commands.md has the keys.
// `hash` is NULL for a state that has none.
bool cir_write_stats(CirEngine *engine, const uint64_t *hash, const char *path, CirError *error);
