// compile/sound/encode.h: writes a sound file into memory.
#pragma once

#include "audio/samples/codecs/sndfile.h"
#include "base/buffer.h"

typedef struct CirEncoder {
    CirSndfile sndfile;
    SNDFILE *file;
    CirBuffer *output;
    sf_count_t position;
} CirEncoder;

// It must stay at its address until it is closed. `output` starts empty. Fails for a format that
// cannot have this rate or these channels.
bool cir_encoder_open(CirEncoder *encoder, SF_INFO info, CirBuffer *output, CirError *error);

// Running out of memory shows in the buffer.
void cir_encoder_write(CirEncoder *encoder, const int16_t *samples, uint32_t frame_count);

void cir_encoder_close(CirEncoder *encoder);
