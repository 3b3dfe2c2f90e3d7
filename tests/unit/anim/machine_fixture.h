// A game with one entity, "hero", that runs a state machine on a model of two joints.
//
// Its clips, with their seconds: Idle 3, Walk 1, Run 0.5, Left 0.8, Right 0.8, Jump 0.5, which does
// not loop, Pose 0, and the additive Nod 1. The weight set is "arms".
#pragma once

#include "anim/function.h"
#include "cirrate/machine.h"
#include "support/level.h"

#define MACHINE_PATH "hero.animation"

// The line of the file on which a test's own text starts.
enum {
    MACHINE_FIRST_LINE = 2
};

typedef struct MachineGame {
    CirTestGame *game;
    CirContext *context;
    CirEntity hero;
} MachineGame;

void machine_write_model(CirTestProject *project);
void machine_write(CirTestProject *project, const char *text);

// Warnings are let through.
MachineGame machine_game(const char *text);
void machine_edit(const MachineGame *game, const char *text);

CirEntity machine_spawn(const MachineGame *game, CirEntity parent);

// What the hero's last tick did with a clip.
typedef struct ClipUse {
    float share; // Of the pose, for a joint that no mask leaves out.
    float time;
    float step; // The clip's seconds that passed.
} ClipUse;

// Checks that the program is valid, too.
ClipUse machine_use(const MachineGame *game, const char *clip);

#define assert_state(game, layer, name)                                                            \
    assert_string_equal(cir_machine_state((game).context, (game).hero, layer), name)
