// fx/cues.h: lets a passing effect happen once, however often network play corrects its tick.
//
//     if (cir_cue_is_due(context, (CirEffectCue){.key = file, .position = position})) {
//         play(file, position);
//     }
//
// What another player does is first seen in a tick that is run again, so such ticks cannot simply
// drop their effects. A restore leaves those of the later ticks unclaimed instead. Each cue then
// claims one that is near enough in time and place, and is due only if there is none.
#pragma once

#include "cirrate/module.h"

typedef struct CirEffectCue {
    uint64_t key; // Only cues with the same one can stand for each other.
    CirVec3 position;
} CirEffectCue;

// For a function whose access is CUE. False in a tick that a rewind or a check runs again.
bool cir_cue_is_due(CirContext *context, CirEffectCue cue);

// For what is instead taken back with its tick and made anew, as a decal is: false only in a tick
// that is run again for some other reason than to correct a guess.
bool cir_cue_is_live(const CirContext *context);

extern const CirModule cir_cue_module;
