// What the compiler says of a state machine's file. Each case has its fault on its second line.
#include "machine_fixture.h"

#include <string.h>

#define STATE(keys) "variables = { speed = 0 } layers = { body = { states = {\n a = " keys " } } }"
#define LAYER(keys) "layers = { body = { states = { idle = \"Idle\" }\n" keys " } }"
#define FORMULA(text) STATE("{ rate = \"" text "\" }")
#define WIDE                                                                                       \
    " = { states = { a = { blend = [0 0] points = { Idle = [0 0] Walk = [1 0] Run = [0 1] } } } "  \
    "} "

typedef struct Case {
    const char *text;
    CirErrorCode code;
    const char *part;
} Case;

static void check_cases(const Case *cases, uint32_t count, bool compiles)
{
    CirTestProject *project = cir_test_project_create(NULL);
    machine_write_model(project);
    for (uint32_t i = 0; i < count; i++) {
        machine_write(project, cases[i].text);
        const bool has_compiled = cir_test_project_compile(project, MACHINE_PATH) != NULL;
        const CirError *error = &project->diagnostics.kept[0];
        if (has_compiled != compiles || project->diagnostics.kept_count != 1 ||
            error->code != cases[i].code || error->place.line != MACHINE_FIRST_LINE + 1 ||
            strstr(error->message, cases[i].part) == NULL) {
            fail_msg("%s\ngave %u reports, the first at line %u: %s", cases[i].text,
                     project->diagnostics.kept_count, error->place.line, error->message);
        }
    }
    cir_test_project_destroy(project);
}

CIR_TEST(machine_file_errors_have_a_line_and_advice)
{
    static const Case cases[] = {
        {STATE("\"Wlak\""), CIR_ERROR_UNKNOWN, "did you mean \"Walk\""},
        {STATE("{ blend = 0 points = { run = 1 } }"), CIR_ERROR_UNKNOWN, "did you mean \"Run\""},
        {STATE("{ clpi = \"Walk\" }"), CIR_ERROR_UNKNOWN, "did you mean \"clip\""},
        {STATE("\"Nod\""), CIR_ERROR_VALUE, "additive = true"},
        {STATE("{ blend = 0 }"), CIR_ERROR_VALUE, "points"},
        {STATE("{ clip = \"Run\" match_speed = true }"), CIR_ERROR_VALUE, "points"},
        {STATE("{ clip = \"Run\" loop = 1 }"), CIR_ERROR_TYPE, "true or false"},
        {STATE("{ blend = [0 0 0] points = { Run = 1 } }"), CIR_ERROR_VALUE, "not 3"},
        {STATE("{ blend = [0 0] points = { Run = 1 } }"), CIR_ERROR_TYPE, "[x y]"},
        {STATE("{ blend = 0 points = { Run = [1 1] } }"), CIR_ERROR_TYPE, "one number"},
        {STATE("{ blend = 0 points = { Run = 1e20 } }"), CIR_ERROR_VALUE, "at"},
        {STATE("{ rate = {} }"), CIR_ERROR_TYPE, "formula"},
        {FORMULA("sped > 1"), CIR_ERROR_UNKNOWN, "did you mean \"speed\""},
        {FORMULA("grounded"), CIR_ERROR_UNKNOWN, "did you mean \"character.grounded\""},
        {FORMULA(""), CIR_ERROR_SYNTAX, "at the end"},
        {FORMULA("speed >"), CIR_ERROR_SYNTAX, "at the end"},
        {FORMULA("(speed"), CIR_ERROR_SYNTAX, "\")\""},
        {FORMULA("speed = 1"), CIR_ERROR_SYNTAX, "=="},
        {FORMULA("speed > 0,5"), CIR_ERROR_SYNTAX, "before \",5\""},
        {FORMULA("0 < speed < 1"), CIR_ERROR_SYNTAX, "chained"},
        {FORMULA("min(1)"), CIR_ERROR_SYNTAX, "\",\""},
        {FORMULA("1e999"), CIR_ERROR_VALUE, "too large"},
        {FORMULA("((((((((((((((((((((((((((((((((((((((((1"), CIR_ERROR_LIMIT, "nested"},
        {LAYER("mask = \"arm\""), CIR_ERROR_UNKNOWN, "did you mean \"arms\""},
        {LAYER("start = \"idel\""), CIR_ERROR_UNKNOWN, "did you mean \"idle\""},
        {LAYER("transitions = [{ to = \"ilde\" }]"), CIR_ERROR_UNKNOWN, "did you mean \"idle\""},
        {LAYER("transitions = [{ from = \"idle x\" to = \"idle\" }]"), CIR_ERROR_UNKNOWN, "\"x\""},
        {LAYER("transitions = [{ on = \"hit\" }]"), CIR_ERROR_VALUE, "\"to\""},
        {LAYER("transitions = [{ to = \"idle\" fade = -1 }]"), CIR_ERROR_VALUE, "fade"},
        {"\nlayers = { body = { states = {} } }", CIR_ERROR_LIMIT, "states"},
        {"\nlayers = { body = { states = { \"\" = {} } } }", CIR_ERROR_VALUE, "name"},
        {"\nvariables = { \"top speed\" = 1 }", CIR_ERROR_VALUE, "letters"},
        {"\nvariables = { t = { from = \"state.time\" } }", CIR_ERROR_UNKNOWN, "state.time"},
        {"layers = { a" WIDE "b" WIDE "c" WIDE "d" WIDE "e" WIDE "\nf" WIDE "}", CIR_ERROR_LIMIT,
         "36 clips"},
    };
    check_cases(cases, CIR_COUNT(cases), false);
}

CIR_TEST(machine_file_warns_of_what_is_odd)
{
    static const Case cases[] = {
        {"layers = { body = { states = { a = {}\n b = {} }"
         "  transitions = [{ from = \"b\" to = \"a\" at_end = true }] } }",
         CIR_ERROR_VALUE, "\"b\" cannot be reached"},
        {"layers = { body = { states = { a = {} b = {} c = {} } transitions = ["
         "  { from = \"a\" to = \"b\" } { from = \"b\" to = \"c\" }\n { from = \"c\" to = \"b\" }] "
         "} }",
         CIR_ERROR_VALUE, "loop"},
        {"layers = { body = { states = { a = {} b = { forced = true } c = {}\n d = {} }"
         "  transitions = [{ from = \"b\" to = \"c\" at_end = true }] } }",
         CIR_ERROR_VALUE, "\"d\" cannot be reached"},
        {STATE("{ blend = 0 points = { Walk = 1 Run = 1 } }"), CIR_ERROR_VALUE, "\"Run\""},
    };
    check_cases(cases, CIR_COUNT(cases), true);
}

int machine_file_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(machine_file_errors_have_a_line_and_advice),
        cmocka_unit_test(machine_file_warns_of_what_is_odd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
