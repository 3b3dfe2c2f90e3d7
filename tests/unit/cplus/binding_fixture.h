// Runs C+ against the engine's functions, and those of a plug-in that has every kind of type.
#pragma once

#include "base/log.h"
#include "script/cplus/binding/calls.h"
#include "support/cplus.h"
#include "support/game.h"
#include "support/test.h"

typedef struct BoundGame {
    const CirModule *modules[64];
    CirRegistry registry;
    CirTestGame *game;
    CirTestCplus *compiler;
    CirArena arena;
    CirCplusBinding *binding;
    CirCplusMachine machine;
    CirCplusCode code;

    CirLogListener listener;
    char printed[2048]; // By the latest run, with a `|` between lines.
    CirError fault;
    int64_t spent; // Of the budget.
} BoundGame;

int bound_game_set_up(void **state);
int bound_game_tear_down(void **state);
#define bound_test(name)                                                                           \
    cmocka_unit_test_setup_teardown(name, bound_game_set_up, bound_game_tear_down)

// Compiles and links statements as the body of a function. They start on line 1, at column 15.
void bound_game_load(BoundGame *bound, const char *statements);

// Runs what was loaded, and gives whether it returned.
bool bound_game_run(BoundGame *bound);

// Each loads and runs. The first gives what is printed, and the second the fault's message.
const char *bound_game_output(BoundGame *bound, const char *statements);
const char *bound_game_fault(BoundGame *bound, const char *statements, CirErrorCode code);

// Gives the compiler's first message.
const char *bound_game_refusal(BoundGame *bound, const char *statements);
