// net/toy_hands.h: makes the input of a player, seeded.
#pragma once

#include "cirrate/input.h"
#include "world/random.h"

enum {
    TOY_LOOK_AXES = 3 << 2 // The two that the mouse turns.
};

typedef enum ToyStyle {
    TOY_RESTING,   // Keeps holding what is held.
    TOY_AIMING,    // Moves the mouse in every tick, with its cursor and the view, and runs about.
    TOY_FIDGETING, // The same, and taps, types and chooses.
    TOY_THRASHING, // Aims, and throws every axis and key about.
} ToyStyle;

// What must reach the game exactly once, however late.
typedef struct ToyDeeds {
    uint32_t taps; // Of the space bar, never in two ticks that are close together.
    uint32_t letters;
    uint32_t choices;
    double motion;
} ToyDeeds;

typedef struct ToyHands {
    ToyStyle style;
    CirRandom random;
    CirInput input;
    CirVec2 speed;
    uint64_t tick_count;
    ToyDeeds deeds;
} ToyHands;

CirInput toy_hands_move(ToyHands *hands);

void toy_deeds_add(ToyDeeds *deeds, const CirInput *input);
