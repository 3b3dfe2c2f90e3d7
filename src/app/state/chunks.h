// app/state/chunks.h: the body of a file that grows as a game runs, and may stop at any byte.
//
//     chunk = kind, sizes, two checksums, and the contents: one zstd frame if they are large
#pragma once

#include "base/buffer.h"
#include "cirrate/system.h"

// Appends one chunk to `file`.
bool cir_chunk_write(CirBuffer *file, uint8_t kind, const CirBuffer *contents, CirError *error);

typedef enum CirChunkResult {
    CIR_CHUNK_READ,
    CIR_CHUNK_CUT, // The file ends before or within it.
    CIR_CHUNK_DAMAGED,
} CirChunkResult;

// Replaces `contents` with the next chunk's. Check that buffer's `failed` afterwards.
CirChunkResult cir_chunk_read(CirStateReader *file, uint8_t *kind, CirBuffer *contents);
