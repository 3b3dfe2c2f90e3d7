// What is wrong with an `.effect` file is one error, at its line.
#include "fx/particles/file.h"
#include "support/project.h"

#define BILLBOARD "look = { type = \"billboard\" }"
#define WITH_CONTROLLER(text)                                                                      \
    "systems = { a = { " BILLBOARD " controllers = [{ type = \"burst\" count = 1 }\n" text "\n] "  \
    "} }"
#define WITH_KEYS(text)                                                                            \
    "systems = { a = { controllers = [{ type = \"burst\" count = 1 }]\n" text "\n} }"

CIR_TEST(each_mistake_is_one_error_at_its_line)
{
    static const char *const cases[][2] = {
        {WITH_CONTROLLER("{ type = \"gravty\" }"), "\"gravity\""},
        {WITH_CONTROLLER("{ type = \"drag\" amuont = 1 }"), "\"amount\""},
        {WITH_CONTROLLER("{ type = \"rate\" }"), "per_second"},
        {WITH_CONTROLLER("{ type = \"rate\" per_second = -1 }"), "per_second"},
        {WITH_CONTROLLER("{ type = \"burst\" count = 1 every = 1e-9 }"), "every"},
        {WITH_CONTROLLER("{ type = \"velocity\" direction = [0 0 0] }"), "direction"},
        {WITH_CONTROLLER("{ type = \"velocity\" speed = [3 1] }"), "[1 3]"},
        {WITH_CONTROLLER("{ type = \"velocity\" speed = \"fast\" }"), "[1 2]"},
        {WITH_CONTROLLER("{ type = \"size\" curve = [] }"), "at least one"},
        {WITH_CONTROLLER("{ type = \"size\" curve = [[1 1] [0 1]] }"), "order"},
        {WITH_CONTROLLER("{ type = \"size\" curve = [[2 1]] }"), "from 0 to 1"},
        {WITH_CONTROLLER("{ type = \"size\" curve = [[0 -1]] }"), "-1"},
        {WITH_CONTROLLER("{ type = \"size\" curve = [[0 \"big\"]] }"), "number"},
        {WITH_CONTROLLER("{ type = \"color\" curve = [[0 1]] }"), "red green blue"},
        {WITH_CONTROLLER("{ type = \"mesh\" model = \"a.effect\" }"), "model"},
        {WITH_KEYS("life = 0 " BILLBOARD), "life"},
        {WITH_KEYS("look = { type = \"bilboard\" }"), "\"billboard\""},
        {WITH_KEYS("look = { type = \"billboard\" sprite = \"puf\" }"), "puff"},
        {WITH_KEYS("look = { type = \"billboard\" rows = 4 }"), "texture"},
        {WITH_KEYS("look = { type = \"model\" }"), "model"},
        {"systems = {\na = { " BILLBOARD " controllers = [] } }", "no particles"},
    };

    CirTestProject *project = cir_test_project_create(NULL);
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        cir_test_project_write(project, "a.effect", cases[i][0]);
        assert_null(cir_test_project_compile(project, "a.effect"));
        assert_int_equal(project->diagnostics.kept_count, 1);
        assert_contains(project->diagnostics.kept[0].message, cases[i][1]);
        assert_int_equal(project->diagnostics.kept[0].place.line, 2);
    }
    cir_test_project_destroy(project);
}

CIR_TEST(the_built_in_effects_compile_cleanly)
{
    static const char *const names[] = {"dust", "sparks", "fire", "smoke"};
    CirTestProject *project = cir_test_project_create(NULL);
    for (uint32_t i = 0; i < CIR_COUNT(names); i++) {
        const CirPath path = cir_path_format("core/effects/%s.effect", names[i]);
        assert_non_null(cir_test_project_compile(project, path.text));
        assert_int_equal(project->diagnostics.kept_count, 0);
    }
    cir_test_project_destroy(project);
}

int effect_file_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_is_one_error_at_its_line),
        cmocka_unit_test(the_built_in_effects_compile_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
