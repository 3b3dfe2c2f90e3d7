// audio/samples/stream.h: reads any recording a piece at a time, round its loop with no gap.
//
//     CirStream *stream = cir_stream_open(heap, &(CirStreamDesc){recording, .loops = true}, &error);
//     const uint32_t frame_count = cir_stream_read(stream, samples, 4096);
//
// Ownership: the recording must outlive the stream. Threads: one at a time for each stream.
#pragma once

#include "audio/samples/sound.h"
#include "base/heap.h"

typedef struct CirStream CirStream;

typedef struct CirStreamDesc {
    const CirRecording *recording;
    uint32_t first_frame;
    bool loops;
    bool is_mono; // Two channels are mixed into one, for a place in the world.

    // The recording lies in a mapped file (see cir_resource_is_mapped), so the pages that have been
    // read can be given back. Never set it otherwise.
    bool is_mapped;
} CirStreamDesc;

CirStream *cir_stream_open(CirHeap *heap, const CirStreamDesc *desc, CirError *error);

// Accepts NULL.
void cir_stream_close(CirStream *stream);

// 1 or 2.
uint32_t cir_stream_channel_count(const CirStream *stream);

// Gives how many frames it wrote, which is fewer than asked for only at the end.
uint32_t cir_stream_read(CirStream *stream, int16_t *samples, uint32_t frame_count);
