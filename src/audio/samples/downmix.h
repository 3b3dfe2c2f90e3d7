// audio/samples/downmix.h: turns a file's channels into the one or two that are played.
#pragma once

#include "audio/samples/sound.h"

typedef struct CirDownmix {
    uint32_t input_count;
    uint32_t output_count;
    float gains[2][CIR_SOUND_MOST_CHANNELS]; // Of each input in each output, if the counts differ.
} CirDownmix;

// `speakers` holds an SF_CHANNEL_MAP_ value for each channel. NULL: the usual order of the format.
CirDownmix cir_downmix_make(CirSoundFormat format, uint32_t channel_count, const int *speakers);

// What is beyond full scale is clipped, and what is not a number is silence.
void cir_downmix_apply(const CirDownmix *downmix, const float *input, int16_t *output,
                       uint32_t frame_count);
