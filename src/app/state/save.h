// app/state/save.h: the whole game as portable bytes: its version and seed, and then its world.
#pragma once

#include "cirrate/engine.h"
#include "world/state_stream.h"

// Appends to the buffer.
bool cir_save_encode(CirEngine *engine, CirBuffer *bytes, CirError *error);

// Loads such bytes, and migrates them if the game's version has risen since. After a failure the
// game is as it was, unless its state was one that cannot be saved.
bool cir_save_decode(CirEngine *engine, CirStateReader bytes, CirError *error);

// Once such bytes have loaded: starts the timeline afresh, with any history that follows them.
void cir_save_start_timeline(CirEngine *engine, CirStateReader bytes);

// Lists every value in such bytes.
bool cir_save_list(CirStateReader bytes, const CirRegistry *registry, CirStateLister *lister,
                   CirError *error);

// Each does the same with a save file, which also holds the history that the game's own rewinds
// need: see rewind.h. Reading one starts the timeline afresh.
bool cir_save_write_file(CirEngine *engine, const char *path, CirError *error);
bool cir_save_read_file(CirEngine *engine, const char *path, CirError *error);
bool cir_save_list_file(const char *path, const CirRegistry *registry, CirStateLister *lister,
                        CirError *error);
