#include "support/test.h"

#include "base/context.h"
#include "base/variables.h"
#include "cirrate/api_table.h"
#include "cirrate/variables.h"

#include <math.h>

// clang-format off
#define PROBE_API(API)                                                                             \
    API(probe, reads, READS, FLOAT, "", (VEC3, vector, ""), (INT, axis, ""))                       \
    API(probe, writes, WRITES, VOID, "")                                                           \
    API(probe, effect, EFFECT, VOID, "")                                                           \
    API(probe, local, LOCAL, VOID, "")                                                             \
    API(probe, pure, PURE, VOID, "")                                                               \
    API(probe, tool, TOOL, VOID, "")
// clang-format on
PROBE_API(CIR_API_DECLARE)

static float probe_reads(CirContext *context, CirVec3 vector, int32_t axis)
{
    (void)context;
    return vector.raw[axis];
}

// Leaves a mark, to show that it ran.
static void probe_writes(CirContext *context)
{
    context->services.count++;
}

#define probe_effect probe_writes
#define probe_local probe_writes
#define probe_pure probe_writes
#define probe_tool probe_writes
CIR_API_DEFINE(probe_api, PROBE_API);

CIR_TEST(the_table_calls_the_same_function_as_c_does)
{
    CirContext context = {0};
    const CirFunction *reads = &probe_api.functions[0];
    assert_string_equal(reads->parameters[1].name, "axis");
    assert_ptr_equal(reads->parameters[0].type, &cir_type_vec3);

    CirValue result;
    const CirValue arguments[] = {{.scalar.vec3 = {{4, 5, 6}}}, {.scalar.integer = 2}};
    reads->call(&context, arguments, &result);
    assert_float_equal(result.scalar.number, 6, 0);

    CirError error;
    assert_float_equal(cir_probe_reads(&context, (CirVec3){{4, NAN, 6}}, 0), 0, 0);
    assert_true(cir_call_take_error(&context, &error));
    assert_contains(error.message, "\"vector\"");
    assert_false(cir_call_take_error(&context, &error));
}

CIR_TEST(each_phase_allows_only_its_own_calls)
{
    // For writes, effect, local, pure and tool: it (r)uns, is (d)ropped, or is an (e)rror.
    static const char *const outcomes[] = {
        [CIR_PHASE_OUTSIDE] = "rrrrr",
        [CIR_PHASE_TICK] = "rrere",
        [CIR_PHASE_TICK_AGAIN] = "rdere",
        [CIR_PHASE_DRAW] = "errre",
    };
    for (uint32_t phase = 0; phase < CIR_COUNT(outcomes); phase++) {
        for (uint32_t i = 0; i < 5; i++) {
            CirContext context = {.phase = phase};
            CirValue result;
            probe_api.functions[1 + i].call(&context, NULL, &result);
            assert_int_equal(context.services.count, outcomes[phase][i] == 'r');
            assert_int_equal(cir_call_take_error(&context, NULL), outcomes[phase][i] == 'e');
        }
    }
}

CIR_TEST(a_tick_in_c_does_not_learn_that_an_effect_failed)
{
    CirHeap heap = {0};
    CirMap seen = {.heap = &heap};
    CirTestDiagnostics diagnostics;
    CirContext context = {.phase = CIR_PHASE_TICK,
                          .diagnostics = cir_test_diagnostics(&diagnostics)};

    for (int tick = 0; tick < 3; tick++) {
        cir_log_info(&context, NULL);
        assert_false(cir_call_take_error(&context, NULL));
        cir_call_report_errors(&context, &seen);
    }
    assert_int_equal(diagnostics.kept_count, 1);
    assert_contains(diagnostics.kept[0].message, "log.info: ");

    // An earlier call's failure is still the tick's to see.
    CirError error;
    cir_probe_local(&context);
    cir_log_info(&context, NULL);
    assert_true(cir_call_take_error(&context, &error));
    assert_contains(error.message, "probe.local");

    context.phase = CIR_PHASE_DRAW;
    cir_log_info(&context, NULL);
    assert_true(cir_call_take_error(&context, NULL));
    cir_map_free(&seen);
}

static const CirVariableDesc volume = {"sound.volume", .initial = {&cir_type_float, {.number = 1}},
                                       .max = 2};
static const CirVariableDesc lives = {"game.lives", .initial = {&cir_type_int, {.integer = 3}},
                                      .is_state = true};
static const CirModule module = {.variables = CIR_ALL(CirVariableDesc, &volume, &lives)};
static const CirRegistry registry = {CIR_ALL(CirModule, &module)};

CIR_TEST(a_tick_sees_only_the_variables_that_are_state)
{
    CirHeap heap = {0};
    CirVariables variables;
    assert_true(cir_variables_init(&variables, &heap, &registry, NULL));
    CirContext context = {.phase = CIR_PHASE_TICK, .variables = &variables};
    CirBuffer saved = {.heap = &heap};
    cir_variables_save(&variables, &saved);

    CirError error;
    cir_variable_get(&context, "sound.volume");
    assert_true(cir_call_take_error(&context, &error));
    assert_int_equal(error.code, CIR_ERROR_ACCESS);

    cir_variable_set_state(&context, "game.lives", (CirAny){&cir_type_float, {.number = 2}});
    cir_variable_set(&context, "sound.volume", (CirAny){&cir_type_int, {.integer = 0}});
    assert_int_equal(cir_variable_get(&context, "game.lives").as.integer, 2);

    assert_true(cir_variables_restore(&variables, saved.bytes, saved.size, NULL));
    assert_int_equal(cir_variable_get(&context, "game.lives").as.integer, 3);
    assert_float_equal(cir_variables_find(&variables, "sound.volume")->value.number, 0, 0);
    cir_buffer_free(&saved);
    cir_variables_free(&variables);
}

CIR_TEST(text_waits_for_its_variable_and_survives_a_reload)
{
    CirHeap heap = {0};
    CirVariables variables;
    CirTestDiagnostics diagnostics;
    CirDiagnostics *sink = cir_test_diagnostics(&diagnostics);
    assert_true(cir_variables_init(&variables, &heap, &registry, NULL));
    assert_true(cir_variables_set_text(&variables, "render.tint", "1,0.5,0", NULL));
    assert_true(cir_variables_set_text(&variables, "sound.volum", "1", NULL));

    CirVariableDesc tint = {"render.tint", .initial = {&cir_type_vec3}};
    assert_float_equal(cir_variables_declare(&variables, &tint, sink)->value.vec3.y, 0.5f, 0);
    assert_float_equal(cir_variables_declare(&variables, &tint, sink)->value.vec3.y, 0.5f, 0);

    // An edit of the initial value is meant to be seen.
    tint.initial.as.vec3.y = 2;
    assert_float_equal(cir_variables_declare(&variables, &tint, sink)->value.vec3.y, 2, 0);

    cir_variables_report_unknown(&variables, sink);
    assert_int_equal(diagnostics.kept_count, 1);
    assert_contains(diagnostics.kept[0].message, "did you mean \"sound.volume\"");

    CirError error;
    assert_false(cir_variables_set_text(&variables, "sound.volume", "3", &error));
    assert_contains(error.message, "at most 2");
    cir_variables_free(&variables);
}

int api_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_calls_the_same_function_as_c_does),
        cmocka_unit_test(each_phase_allows_only_its_own_calls),
        cmocka_unit_test(a_tick_in_c_does_not_learn_that_an_effect_failed),
        cmocka_unit_test(a_tick_sees_only_the_variables_that_are_state),
        cmocka_unit_test(text_waits_for_its_variable_and_survives_a_reload),
    };
    return cmocka_run_group_tests_name("api", tests, NULL, NULL);
}
