// app/results.h: the files that a run leaves behind.
#pragma once

#include "base/buffer.h"
#include "cirrate/engine.h"

// Replaces what the buffer holds.
bool cir_encode_png(const CirPicture *picture, CirBuffer *png, CirError *error);

bool cir_write_png(CirHeap *heap, const CirPicture *picture, const char *path, CirError *error);

// State that cannot be saved is the game's fault and not the engine's, so it is only reported.
bool cir_check_state(CirEngine *engine, uint64_t *hash);

// Each waits for the device, and gives figures about the run as JSON.
bool cir_format_stats(CirEngine *engine, CirBuffer *json, CirError *error);
bool cir_write_stats(CirEngine *engine, const char *path, CirError *error);
