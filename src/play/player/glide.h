// play/player/glide.h: hides a character's jerks, on steps and in crouching, from whoever watches.
#pragma once

#include "cirrate/character.h"

// A glide is kept in a component as a vector of these.
enum {
    CIR_GLIDE_LAG,     // How far above the feet they seem to be.
    CIR_GLIDE_STATURE, // The share of its full height that the character seems to have.
    CIR_GLIDE_FEET,    // Their Y in the world, a tick ago.
};

CirVec3 cir_glide_start(const CirCharacter *character, float feet);

// `smoothing` is the seconds in which about two thirds of a jerk is made up.
CirVec3 cir_glide_step(CirVec3 glide, const CirCharacter *character, float feet, float seconds,
                       float smoothing);

// Moves a value towards its goal in that same way, and arrives in the end.
float cir_glide_towards(float value, float goal, float seconds, float smoothing);

void cir_figures_tick(CirContext *context);
