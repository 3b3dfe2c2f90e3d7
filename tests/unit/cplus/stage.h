// cplus/stage.h: a C+ runtime in a world, with scripts that are compiled from text.
//
//     CirTestStage *stage = cir_test_stage_create(NULL);
//     cir_test_stage_start(stage, "thread void main() { yield(); test::say(\"hello\"); }");
//     assert_string_equal(cir_test_stage_tick(stage, 1), "hello ");
//
// Scripts speak by calling `test::say(string)`, so the tests print nothing.
#pragma once

#include "script/cplus/threads/runtime.h"
#include "support/cplus.h"
#include "support/game.h"

#define CIR_TEST_SCRIPT "actor.cplus"

typedef struct CirTestStage {
    CirTestGame *game;
    CirContext *context;
    CirCplusRuntime *runtime;
    CirEntity entity; // Named "actor".
    bool is_plain;    // Scripts are not optimised.
} CirTestStage;

// Accepts NULL for the defaults.
CirTestStage *cir_test_stage_create(const CirCplusRuntimeDesc *desc);
void cir_test_stage_destroy(CirTestStage *stage);

// Gives a script this text, as an edit would.
void cir_test_stage_edit_file(CirTestStage *stage, const char *script, const char *text);
void cir_test_stage_edit(CirTestStage *stage, const char *text);

// These give what has been said meanwhile, each with a space after, until the next such call.
const char *cir_test_stage_start(CirTestStage *stage, const char *text); // Afresh, with `main`.
const char *cir_test_stage_tick(CirTestStage *stage, uint32_t count);
const char *cir_test_stage_send(CirTestStage *stage, CirEntity target, const char *event);

// Replaces what `bytes` holds.
void cir_test_stage_save(CirTestStage *stage, CirBuffer *bytes);
void cir_test_stage_restore(CirTestStage *stage, const CirBuffer *bytes);

// Checks that there has been just one error or warning since the last call, and gives it.
CirError cir_test_stage_take_diagnostic(CirTestStage *stage);
