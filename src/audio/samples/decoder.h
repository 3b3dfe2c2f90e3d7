// audio/samples/decoder.h: reads a sound file that is in memory, as 16-bit mono or stereo.
//
// The compiler and the streams share it, so a sound is the same whether or not it is streamed.
// Threads: one at a time for each decoder.
#pragma once

#include "audio/samples/downmix.h"
#include "audio/samples/sndfile.h"
#include "platform/files.h"

typedef struct CirDecoderSource {
    const uint8_t *bytes; // They must outlive the decoder.
    size_t size;

    // The mapped file that they lie in, or NULL. Its pages are dropped as they are read, so the
    // memory in use does not grow with the file.
    const CirMapping *mapping;
} CirDecoderSource;

typedef struct CirDecoder {
    SF_INFO info; // `frames` is only what the file claims.
    CirSoundFormat format;
    CirDownmix downmix;
    bool has_failed; // It has met damage, and reads no further.

    CirSndfile sndfile;
    SNDFILE *file;
    CirDecoderSource source;
    sf_count_t position; // In the bytes.
    size_t touched_size; // How many have been read since the pages were last dropped.
} CirDecoder;

// It must stay at its address until it is closed. Errors have no position.
bool cir_decoder_open(CirDecoder *decoder, CirDecoderSource source, CirError *error);

// Accepts one that is zero, or that failed to open.
void cir_decoder_close(CirDecoder *decoder);

// Writes `downmix.output_count` samples for each frame. Gives fewer frames only at the end.
uint32_t cir_decoder_read(CirDecoder *decoder, int16_t *samples, uint32_t frame_count);

bool cir_decoder_seek(CirDecoder *decoder, uint32_t frame);
