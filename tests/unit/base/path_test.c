#include "support/test.h"

#include <string.h>

#include "base/path.h"

CIR_TEST(normalising_leaves_one_spelling)
{
    static const char *const cases[][2] = {
        {"", ""},
        {".", ""},
        {"a//b/./c/", "a/b/c"},
        {"a\\b\\..\\c", "a/c"},
        {"a/..", ""},
        {"a/../..", ".."},
        {"../../a/..", "../.."},
        {"/../a", "/a"},
        {"/a/..", "/"},
        {"..a/.b", "..a/.b"},
        {"../a/../b", "../b"},
    };
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        assert_string_equal(cir_path_normalize(cases[i][0]).text, cases[i][1]);
    }
}

CIR_TEST(paths_join_and_split)
{
    assert_string_equal(cir_path_join("a/b", "../c").text, "a/c");
    assert_string_equal(cir_path_join("a", "C:\\art\\x.png").text, "C:/art/x.png");
    assert_string_equal(cir_path_append("a/", "../c").text, "a/../c");
    assert_string_equal(cir_path_folder("x").text, "");
    assert_string_equal(cir_path_folder("/x").text, "/");
    assert_string_equal(cir_path_folder("a/b/x").text, "a/b");
    assert_string_equal(cir_path_extension("a.b/x"), "");
    assert_true(cir_path_has_extension("FOX.GLB", ".glb"));
    assert_true(cir_path_leaves_root("../x"));
    assert_false(cir_path_leaves_root("..x"));
}

CIR_TEST(a_relative_path_goes_by_whole_names)
{
    assert_string_equal(cir_path_relative("/a/b", "/a/b/c").text, "c");
    assert_string_equal(cir_path_relative("/a/b", "/a/bc").text, "../bc");
    assert_string_equal(cir_path_relative("/a/b", "/x").text, "../../x");
    assert_string_equal(cir_path_relative("/", "/x").text, "x");
    assert_string_equal(cir_path_relative("/a", "/a").text, "");
}

CIR_TEST(folding_ignores_case_and_how_accents_are_encoded)
{
    assert_string_equal(cir_path_fold("CAFE\xCC\x81").text, "caf\xC3\xA9");
    assert_string_equal(cir_path_fold("A\xFF").text, "A\xFF");
}

CIR_TEST(a_path_that_does_not_fit_is_never_cut_short)
{
    char name[sizeof(CirPath) + 1] = "";
    memset(name, 'x', sizeof name - 1);
    assert_string_equal(cir_path_normalize(name).text, CIR_PATH_TOO_LONG);
    assert_string_equal(cir_path_join("a", name + 2).text, CIR_PATH_TOO_LONG);
}

int path_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(normalising_leaves_one_spelling),
        cmocka_unit_test(paths_join_and_split),
        cmocka_unit_test(a_relative_path_goes_by_whole_names),
        cmocka_unit_test(folding_ignores_case_and_how_accents_are_encoded),
        cmocka_unit_test(a_path_that_does_not_fit_is_never_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
