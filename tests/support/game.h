// support/game.h: a world with all that its context needs, and optionally a project around it.
//
//     CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){.has_project = true});
//     cir_test_game_edit(game, "main.lua", "return {}");
//     cir_test_game_destroy(game);
#pragma once

#include "base/variables.h"
#include "support/project.h"
#include "world/world.h"

typedef struct CirTestGameDesc {
    const CirRegistry *registry; // NULL: cir_builtin_registry.
    uint32_t worker_count;       // 0: 1.
    uint64_t seed;
    bool has_project; // Without one nothing loads, and resources are only named.
} CirTestGameDesc;

typedef struct CirTestGame {
    CirContext *context;
    CirWorld *world;
    CirTestProject *project;
    CirTestDiagnostics *diagnostics;
    CirHeap heap; // The world's, apart from the loader's.

    CirContext own_context;
    CirTestDiagnostics own_diagnostics;
    CirVariables variables;
} CirTestGame;

CirTestGame *cir_test_game_create(const CirTestGameDesc *desc);

// Checks that no API call has failed unnoticed, and that the heap holds nothing.
void cir_test_game_destroy(CirTestGame *game);

// Clears the diagnostics, writes a file, and reloads the level and the script as a frame would.
void cir_test_game_edit(CirTestGame *game, const char *path, const char *text);

// Runs ticks with no input.
void cir_test_game_step(CirTestGame *game, uint32_t count);

uint64_t cir_test_game_hash(CirTestGame *game);

// Takes the error of the API call that has failed, and checks its code.
CirError cir_test_game_take_error(CirTestGame *game, CirErrorCode code);

#define assert_vec3_near(vector, x, y, z)                                                          \
    cir_test_assert_vec3_near(vector, (CirVec3){{x, y, z}}, __FILE__, __LINE__)

void cir_test_assert_vec3_near(CirVec3 actual, CirVec3 expected, const char *file, int line);
