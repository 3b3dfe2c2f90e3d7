// audio/held.h: sounds that follow from the state, such as music, and last while it asks for them.
//
//     cir_audio_hold(audio, &(CirHeldSound){.key = key, .file = track, .volume = fade,
//                                           .seconds = since_start, .bus = CIR_BUS_MUSIC});
//
// Each update of the mixer asks afresh for all that should be heard, and ends the rest. So whoever
// holds a sound keeps nothing of its own, and need not know of pauses, loads, rewinds or devices.
#pragma once

#include "cirrate/sound.h"

typedef struct CirAudio CirAudio;

typedef struct CirHeldSound {
    // The same key and file in the next update is the same voice, which goes on untouched. Leave
    // out what a tick that is simulated again may shift, such as the starting tick.
    uint64_t key;
    CirName file;  // A cir_sound_resource. The mixer loads it.
    uint64_t seed; // Picks among its variations.
    CirBus bus;
    float volume;
    bool loops;
    bool ignores_pause; // Of the engine. No world's pause or time scale touches it in any case.

    // How long it has been playing, by the state. It is sent there as it starts, and after a load
    // or a rewind. In between it keeps the device's time, so a slow frame makes no skip.
    double seconds;
} CirHeldSound;

// Only during an update. The sound has no place in the world, and the highest priority.
void cir_audio_hold(CirAudio *audio, const CirHeldSound *sound);
