// world/state_stream.h: where state is written, so that one `save` serves snapshots and hashes.
#pragma once

#include "base/buffer.h"
#include "cirrate/system.h"

struct CirStateWriter {
    CirBuffer *buffer; // NULL: the bytes are only folded into `hash`.
    uint64_t hash;
};

// For a `restore` that finds its bytes to be other than what `save` writes. Always false.
bool cir_state_fail_mismatch(CirError *error);
