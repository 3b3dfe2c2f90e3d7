// audio/samples/stream.h: reads any recording a piece at a time, round its loop with no gap.
//
//     CirStream *stream = cir_stream_open(heap, &(CirStreamDesc){.recording = track}, &error);
//     const uint32_t frame_count = cir_stream_read(stream, samples, 4096);
//
// Ownership: the recording must outlive the stream. Threads: one at a time for each stream.
#pragma once

#include "audio/samples/sound.h"
#include "platform/files.h"

typedef struct CirStream CirStream;

typedef struct CirStreamDesc {
    const CirRecording *recording;
    uint32_t first_frame;
    bool loops;

    const CirMapping *mapping; // The file that the recording lies in, or NULL: see codecs/source.h.
} CirStreamDesc;

CirStream *cir_stream_open(CirHeap *heap, const CirStreamDesc *desc, CirError *error);

// Accepts NULL.
void cir_stream_close(CirStream *stream);

// Gives how many frames it wrote, which is fewer than asked for only at the end.
uint32_t cir_stream_read(CirStream *stream, int16_t *samples, uint32_t frame_count);
