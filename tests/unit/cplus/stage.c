#include "stage.h"

#include "base/log.h"
#include "world/state_stream.h"

#include <stdio.h>
#include <string.h>

static char said[1 << 14];

static void hear(CirContext *context, CirEntity target, CirName event, CirCplusArguments given)
{
    (void)context;
    (void)target;
    if (event == cir_name("test::say")) {
        const size_t used = strlen(said);
        snprintf(said + used, sizeof said - used, "%s ", (const char *)given.slots);
    }
}

CirTestStage *cir_test_stage_create(const CirCplusRuntimeDesc *desc)
{
    CirCplusRuntimeDesc completed = desc == NULL ? (CirCplusRuntimeDesc){0} : *desc;
    completed.limits = (CirCplusLimits){.max_depth = 200, .stack_limit = 1 << 16, .budget = 100000};
    completed.pass_on = hear;

    CirTestStage *stage = test_calloc(1, sizeof *stage);
    stage->game = cir_test_game_create(&(CirTestGameDesc){0});
    stage->context = stage->game->context;
    stage->entity = cir_entity_create(stage->context, "actor", CIR_NO_ENTITY);
    stage->runtime = cir_cplus_runtime_create(stage->context, &completed, &(CirError){0});
    assert_non_null(stage->runtime);

    cir_log_set_level(CIR_LOG_WARNING);
    return stage;
}

void cir_test_stage_destroy(CirTestStage *stage)
{
    cir_log_set_level(CIR_LOG_INFO);
    if (stage->game->diagnostics->kept_count > 0) {
        fail_msg("unexpected: %s", stage->game->diagnostics->kept[0].message);
    }
    cir_cplus_runtime_destroy(stage->runtime);
    cir_test_game_destroy(stage->game);
    test_free(stage);
}

void cir_test_stage_edit_file(CirTestStage *stage, const char *script, const char *text)
{
    CirTestCplus *compiler = cir_test_cplus_create();
    compiler->is_plain = stage->is_plain;

    CirError error;
    const CirCplusProgram *program = cir_test_cplus_compile(compiler, text);
    if (!cir_cplus_set_program(stage->runtime, cir_name(script), program, &error)) {
        fail_msg("%s", error.message);
    }
    cir_test_cplus_destroy(compiler);
}

void cir_test_stage_edit(CirTestStage *stage, const char *text)
{
    cir_test_stage_edit_file(stage, CIR_TEST_SCRIPT, text);
}

const char *cir_test_stage_start(CirTestStage *stage, const char *text)
{
    CirCplusInstance *instance = cir_cplus_instance_of(stage->runtime, stage->entity);
    if (instance != NULL) {
        cir_cplus_instance_remove(stage->runtime, instance);
    }

    cir_test_stage_edit(stage, text);
    instance = cir_cplus_instance_add(stage->runtime, stage->entity, cir_name(CIR_TEST_SCRIPT));
    said[0] = '\0';
    assert_true(cir_cplus_call_main(stage->runtime, instance, &(CirError){0}));
    return said;
}

const char *cir_test_stage_tick(CirTestStage *stage, uint32_t count)
{
    said[0] = '\0';
    for (uint32_t i = 0; i < count; i++) {
        cir_test_game_step(stage->game, 1);
        cir_cplus_resume_threads(stage->runtime);
    }
    return said;
}

const char *cir_test_stage_send(CirTestStage *stage, CirEntity target, const char *event)
{
    CirError error;
    said[0] = '\0';
    if (!cir_cplus_send(stage->runtime, target, cir_name(event), (CirCplusArguments){0}, &error)) {
        fail_msg("%s", error.message);
    }
    return said;
}

void cir_test_stage_save(CirTestStage *stage, CirBuffer *bytes)
{
    cir_buffer_clear(bytes);
    assert_true(cir_cplus_save(stage->runtime, &(CirStateWriter){.buffer = bytes}, NULL));
    assert_false(bytes->failed);
}

void cir_test_stage_restore(CirTestStage *stage, const CirBuffer *bytes)
{
    CirError error;
    CirStateReader reader = cir_state_reader_of(bytes);
    if (!cir_cplus_restore(stage->runtime, &reader, &error)) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(reader.size, 0);
}

CirError cir_test_stage_take_diagnostic(CirTestStage *stage)
{
    CirTestDiagnostics *diagnostics = stage->game->diagnostics;
    assert_int_equal(diagnostics->kept_count, 1);
    diagnostics->kept_count = 0;
    return diagnostics->kept[0];
}
