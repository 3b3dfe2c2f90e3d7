// audio/audio.h: a game's sound, as the main loop drives it.
//
//     cir_audio_between_ticks(context, is_paused);
//     cir_world_step(world, input, count);
//     cir_audio_after_tick(context, is_paused);
//
// To roll back, restore the world and step it in CIR_PHASE_TICK_AGAIN up to the present, all
// between two of these calls. A world that they find at an earlier tick has been rewound.
//
// Each does nothing in a run that is not heard, and little until the game first makes a sound.
#pragma once

#include "cirrate/module.h"

// List it before any system that plays sounds.
extern const CirModule cir_audio_module;

// At least once a frame, whether or not a tick follows.
void cir_audio_between_ticks(CirContext *context, bool is_paused);
void cir_audio_after_tick(CirContext *context, bool is_paused);

// For a state from another run of the game, as after a load or a restart.
void cir_audio_note_new_game(CirContext *context);
