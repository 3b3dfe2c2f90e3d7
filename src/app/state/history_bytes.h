// app/state/history_bytes.h: the latest part of history, in a form that another process reads.
#pragma once

#include "app/state/history.h"

// Appends the inputs since `tick`, and only those snapshots that simulating cannot arrive at.
void cir_history_write(const CirHistory *history, uint64_t tick, CirBuffer *bytes);

// Fills an empty history. False, leaving it empty, unless the bytes hold some that is of use.
bool cir_history_read(CirHistory *history, CirStateReader bytes);
