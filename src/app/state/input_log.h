// app/state/input_log.h: the input of tick after tick, as only the words that changed.
//
// A tick in which nobody does anything new takes two bytes.
#pragma once

#include "base/buffer.h"
#include "cirrate/input.h"
#include "cirrate/system.h"

// All that enters one tick. A log starts from zero.
typedef struct CirTickInput {
    CirInput players[CIR_MAX_PLAYERS];
} CirTickInput;

// Appends how `input` differs from `latest`, and makes it the latest.
void cir_input_log_write(CirBuffer *log, CirTickInput *latest, const CirTickInput *input);

// Moves `latest` on by one tick.
bool cir_input_log_read(CirStateReader *log, CirTickInput *latest, CirError *error);
