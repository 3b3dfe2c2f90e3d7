// app/state/carried.h: what outlasts a rewind. It is state, as any other.
#pragma once

#include "base/buffer.h"
#include "cirrate/system.h"

typedef struct CirCarried {
    CirBuffer values;       // See tree_bytes.h. Empty: there are none.
    uint64_t earliest_tick; // The game's own rewinds stop here, whatever its reach.
} CirCarried;

CirCarried *cir_carried_of(CirContext *context);

bool cir_carried_set_values(CirContext *context, CirStateReader values, CirError *error);

extern const CirSystem cir_carried_system;
