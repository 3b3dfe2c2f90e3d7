// world/state_stream.h: where state is written, so that one `save` serves snapshots and hashes.
#pragma once

#include "base/buffer.h"
#include "base/path.h"
#include "cirrate/system.h"

struct CirStateWriter {
    CirBuffer *buffer; // NULL: the bytes are only folded into `hash`.
    uint64_t hash;
    bool is_portable; // The bytes are for a file, and not for a snapshot in this process.
};

// Each value as its path, a zero byte, its text and another zero byte.
struct CirStateLister {
    CirBuffer entries;
    const struct CirEntities *entities; // Those of the save, while a world is being listed.
};

static inline CirStateReader cir_state_reader_of(const CirBuffer *buffer)
{
    return (CirStateReader){buffer->bytes, buffer->size};
}

// The slot tells namesakes apart, as in `bolt[12].position`.
CirPath cir_state_entity_path(const CirStateLister *lister, uint32_t index, const char *rest);

// For a `restore` that finds its bytes to be other than what `save` writes. Always false.
bool cir_state_fail_mismatch(CirError *error);
