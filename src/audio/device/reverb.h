// audio/device/reverb.h: how a place echoes, in the terms of OpenAL's standard reverb.
#pragma once

#include "audio/device/openal.h"
#include "cirrate/sound.h"

enum {
    CIR_REVERB_PARAMETER_COUNT = 10
};

typedef struct CirReverb {
    float values[CIR_REVERB_PARAMETER_COUNT];
} CirReverb;

// With `decay` in seconds, or 0 for the room's own.
CirReverb cir_reverb_of_room(CirAcoustics room, float decay);

// `share` runs from 0, all `from`, to 1.
CirReverb cir_reverb_blend(const CirReverb *from, const CirReverb *to, float share);

// Whether nobody could tell them apart.
bool cir_reverb_is_like(const CirReverb *left, const CirReverb *right);

// How long its echoes take to fall by 60 dB.
float cir_reverb_seconds(const CirReverb *reverb);

// Writes it to one of OpenAL's effects.
void cir_reverb_apply(const CirReverb *reverb, const CirOpenAl *al, ALuint effect);
