// compile/map/vbsp/unpack.h: the LZMA that packs a Source map's lumps and its files.
#pragma once

#include "base/arena.h"
#include "base/source.h"

enum {
    CIR_LZMA_PROPERTIES_SIZE = 5
};

// `packed` is the properties and then the stream. Gives `size` bytes, aligned and followed by a
// zero byte; or NULL if the stream is damaged or too large.
uint8_t *cir_lzma_unpack(CirArena *arena, const uint8_t *packed, size_t packed_size, uint32_t size);
