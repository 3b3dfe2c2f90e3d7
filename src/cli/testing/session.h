// cli/testing/session.h: one life of a game under test, from its start to the end of one test.
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "base/path.h"
#include "cirrate/engine.h"
#include "cli/testing/case.h"

// What every test of a run shares.
typedef struct CirTestPlan {
    const char *project;  // Where tests/ is.
    CirEngineDesc engine; // A test changes the level, seed, size and mode.
    bool accepts_pictures;
    CirMap *warnings; // Those printed so far, since each test's engine would give them again.
} CirTestPlan;

typedef struct CirTestSession {
    const CirTestPlan *plan;
    CirEngine *engine;
    CirPath user_folder; // Holds its saves and profile, so that the player's are never touched.

    bool can_draw;
    bool wants_to_draw;
    bool has_game_failed;
    CirError game_failure; // The first error in the game's content or scripts.
} CirTestSession;

// Adds the tests that the files declare. A file that declares none, or does not load, is added as
// one test that has failed. False only if the game cannot be started at all.
bool cir_tests_list(const CirTestPlan *plan, const char *const *files, uint32_t file_count,
                    CirArena *arena, CirTestCases *cases, CirError *error);

// Runs one test in an engine of its own, and fills in its result.
void cir_test_run(const CirTestPlan *plan, CirTestCase *test);
