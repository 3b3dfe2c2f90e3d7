// What the tests of units and worlds share.
#pragma once

#include "cirrate/changes.h"
#include "support/game.h"

// Has the fields `power` and `pal`, takes any other key as a property, and reports its changes.
extern const CirComponentType brain_component;

// A game with `brain`, in a project of these files: each path and then its text, ended by NULL.
CirTestGame *create_game(const char *const *files);
#define GAME_OF(...) create_game((const char *const[]){__VA_ARGS__, NULL})

// The overrides are SJSON.
CirEntity spawn(CirTestGame *game, const char *unit, const char *overrides);

// Edits a file, and checks that nothing is wrong with it.
void edit(CirTestGame *game, const char *path, const char *text);

float number_of(CirTestGame *game, CirEntity entity, const char *field);

// Carries the state to another game as a save file does, and checks that it hashes the same.
void carry_state(CirTestGame *from, CirTestGame *to);

#define assert_same_entity(left, right) assert_true(cir_entity_equals(left, right))
#define assert_call_failed(game, code, part)                                                       \
    do {                                                                                           \
        const CirError taken = cir_test_game_take_error(game, code);                               \
        assert_contains(taken.message, part);                                                      \
    } while (0)
