// base/buffer.h: growing bytes or text.
//
//     CirBuffer text = {.heap = heap};
//     cir_buffer_format(&text, "%d files", count);
//     if (!text.failed) {
//         puts(cir_buffer_text(&text));
//     }
//     cir_buffer_free(&text);
//
// Running out of memory sets `failed` and makes later writes do nothing, so check once at the end.
#pragma once

#include "base/heap.h"

typedef struct CirBuffer {
    CirHeap *heap;
    uint8_t *bytes; // Aligned to 16, and followed by a zero byte.
    size_t size;
    size_t capacity;
    bool failed;
} CirBuffer;

// Adds `size` zero bytes and points to them, until the next write. NULL after a failure.
void *cir_buffer_extend(CirBuffer *buffer, size_t size);

void cir_buffer_write(CirBuffer *buffer, const void *bytes, size_t size);
void cir_buffer_write_text(CirBuffer *buffer, const char *text);
void cir_buffer_format(CirBuffer *buffer, const char *format, ...) CIR_PRINTF(2);

// Adds zero bytes until the size is a multiple of `alignment`.
void cir_buffer_align(CirBuffer *buffer, size_t alignment);

// The contents as a string. Never NULL.
const char *cir_buffer_text(const CirBuffer *buffer);

// Empties the buffer, forgets a failure, and keeps the memory.
void cir_buffer_clear(CirBuffer *buffer);

void cir_buffer_free(CirBuffer *buffer);
