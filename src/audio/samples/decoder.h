// audio/samples/decoder.h: reads a sound file that is in memory, as 16-bit mono or stereo.
//
// The compiler and the streams share it, so a sound is the same whether or not it is streamed.
// Threads: one at a time for each decoder.
#pragma once

#include "audio/samples/codecs/codec.h"
#include "audio/samples/downmix.h"

typedef struct CirDecoder {
    CirCodecInfo info;
    CirDownmix downmix;
    bool has_stopped; // At the end, or at damage. It reads no further until a seek.

    CirHeap *heap;
    CirByteSource source;
    const CirCodec *codec;
    void *codec_data;
} CirDecoder;

// It must stay at its address until it is closed, and the bytes must outlive it. Errors have no
// position.
bool cir_decoder_open(CirDecoder *decoder, CirHeap *heap, CirByteSource source, CirError *error);

// Accepts one that is zero, or that failed to open.
void cir_decoder_close(CirDecoder *decoder);

// Writes `downmix.output_count` samples for each frame, or drops them if `samples` is NULL. Gives
// fewer frames only at the end.
uint32_t cir_decoder_read(CirDecoder *decoder, int16_t *samples, uint32_t frame_count);

// After a failure, nothing is read.
void cir_decoder_seek(CirDecoder *decoder, uint32_t frame);
