// app/state/rewind.h: going back in time, and the history that makes it possible.
//
// A tool may go back as far as history happens to reach. Where the game's own rewind arrives
// follows from its state alone: the game declares a reach, history is kept for that whatever the
// budget, and a save holds that part of it.
#pragma once

#include "app/state/input_log.h"
#include "cirrate/engine.h"

// Before each tick.
void cir_rewind_add_tick(CirEngine *engine, const CirTickInput *input);

// Whether the game rewinds itself.
bool cir_rewind_has_reach(const CirEngine *engine);

// Fails if the game has not declared so long a reach.
bool cir_rewind_check_reach(const CirEngine *engine, uint32_t ticks, CirError *error);

// Each acts at once, so only between ticks. See tree_bytes.h for `carry`, which may be empty.
bool cir_rewind_for_tool(CirEngine *engine, uint32_t ticks, const CirBuffer *carry,
                         CirError *error);
bool cir_rewind_for_game(CirEngine *engine, uint32_t ticks, const CirBuffer *carry,
                         CirError *error);

// Whether the state has been changed since a seek, so that the future no longer follows from it.
bool cir_rewind_has_forked(CirEngine *engine);

// Goes to any tick that history holds, back or forth. The later ticks are kept until one runs, or
// until the next seek after the state has been changed.
bool cir_rewind_seek(CirEngine *engine, uint64_t tick, CirError *error);

// Appends the history that the game's reach needs, if any. Check the buffer's `failed` afterwards.
void cir_rewind_write_history(CirEngine *engine, CirBuffer *bytes);

// Takes such bytes, just after a load. If they are missing, or are from other content, which would
// not simulate to the same states, the game's rewinds stop at the load from now on.
void cir_rewind_read_history(CirEngine *engine, CirStateReader bytes);
