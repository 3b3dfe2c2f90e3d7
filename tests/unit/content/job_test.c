#include "toys.h"

static const CirError *only_diagnostic(const CirTestProject *project)
{
    assert_int_equal(project->diagnostics.kept_count, 1);
    return &project->diagnostics.kept[0];
}

static const CirError *fault_of(CirTestProject *project, const char *thing)
{
    cir_test_project_write(project, "a.thing", thing);
    assert_null(cir_test_project_compile(project, "a.thing"));
    return only_diagnostic(project);
}

static uint32_t size_of(CirTestProject *project, const char *name)
{
    const Picture *picture = cir_test_project_compile(project, name);
    return picture == NULL ? 0 : picture->size;
}

static void a_schema_is_enough_to_compile_a_file_as_people_save_it(void **state)
{
    cir_test_project_write(*state, "my things/é.thing", "");
    cir_test_project_write(*state, "A.THING",
                           "\xEF\xBB\xBFnumber = 7\r\nother = \"./my things\\\\x/../é.thing\"\r\n");

    const Thing *thing = cir_test_project_compile(*state, "A.THING");
    assert_int_equal(thing->number, 7);
    assert_string_equal(cir_name_text(thing->other), "my things/é.thing");
    assert_non_null(cir_test_project_compile(*state, "my things/é.thing"));
}

static void a_failed_check_is_an_error_in_the_file(void **state)
{
    const CirError *error = fault_of(*state, "number = 13");
    assert_string_equal(error->path, "a.thing");
    assert_contains(error->message, "unlucky");
}

static void a_missing_file_is_reported_where_it_was_typed(void **state)
{
    cir_test_project_write(*state, "props/barrel.thing", "");

    const CirError *error = fault_of(*state, "\nother = \"prop/barel.thing\"");
    assert_int_equal(error->code, CIR_ERROR_NOT_FOUND);
    assert_int_equal(error->place.line, 2);
    assert_int_equal(error->place.column, 9);
    assert_contains(error->message, "did you mean \"props/barrel.thing\"");

    assert_contains(fault_of(*state, "other = \"Props/Barrel.thing\"")->message, "letter case");
    assert_contains(fault_of(*state, "other = \"../a.thing\"")->message, "cannot leave");
    assert_string_equal(fault_of(*state, "other = \"props/sky.thing\"")->message,
                        "there is no file \"props/sky.thing\"");
}

static void a_file_of_another_type_is_refused(void **state)
{
    cir_test_project_write(*state, "b.pic", "x");
    assert_int_equal(fault_of(*state, "other = \"b.pic\"")->code, CIR_ERROR_TYPE);
}

static void a_missing_placeholder_warns_until_its_file_appears(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.thing", "picture = \"b.pic\"");

    for (uint32_t round = 0; round < 2; round++) {
        const Thing *thing = cir_test_project_compile(project, "a.thing");
        assert_int_equal(thing->picture, cir_name("b.pic"));
        assert_true(only_diagnostic(project)->is_warning);
    }

    cir_test_project_write(project, "b.pic", "x");
    assert_non_null(cir_test_project_compile(project, "a.thing"));
    assert_int_equal(project->diagnostics.kept_count, 0);
}

static void empty_files_and_pointers_are_named_as_such(void **state)
{
    cir_test_project_write(*state, "a.pic", "");
    assert_null(cir_test_project_compile(*state, "a.pic"));
    assert_contains(only_diagnostic(*state)->message, "empty");

    cir_test_project_write(*state, "a.pic", "version https://git-lfs.github.com/spec/v1\n");
    assert_null(cir_test_project_compile(*state, "a.pic"));
    assert_contains(only_diagnostic(*state)->message, "LFS");
}

static void settings_options_and_parts_reach_the_compiler(void **state)
{
    cir_test_project_write(*state, "a.pic", "four");
    assert_int_equal(size_of(*state, "a.pic"), 4);
    assert_int_equal(size_of(*state, "a.pic?extras=1,extra=20,flag"), 24);

    cir_test_project_write(*state, "a.pic.import", "scale = 3");
    assert_int_equal(size_of(*state, "a.pic"), 12);
    assert_int_equal(((const Thing *)cir_test_project_compile(*state, "a.pic|half"))->number, 6);

    cir_test_project_write(*state, "a.pic.import", "scael = 3");
    assert_int_equal(size_of(*state, "a.pic"), 0);
    assert_string_equal(only_diagnostic(*state)->path, "a.pic.import");

    cir_test_project_remove(*state, "a.pic.import");
    assert_int_equal(size_of(*state, "a.pic"), 4);
}

static void a_file_is_found_in_any_case_until_the_exact_one_appears(void **state)
{
    cir_test_project_write(*state, "a.pic", "find maps/caf\xC3\xA9.txt");
    cir_test_project_write(*state, "Maps/CAFE\xCC\x81.TXT", "abc");
    assert_int_equal(size_of(*state, "a.pic"), 3);

    cir_test_project_write(*state, "maps/caf\xC3\xA9.txt", "abcde");
    assert_int_equal(size_of(*state, "a.pic"), 5);
}

static void a_core_path_needs_no_extension(void **state)
{
    cir_test_project_write(*state, "core/toys/top.pic", "xx");
    cir_test_project_write(*state, "core/toys/top.thing", "number = 5");
    cir_test_project_write(*state, "a.thing", "other = \"core/toys/top\"");

    CirAssets *assets = cir_test_project_assets(*state);
    assert_true(cir_assets_wait(assets, cir_assets_acquire(assets, NULL, cir_name("a.thing"))));
    assert_int_equal(number_of(cir_assets_find(assets, cir_name("core/toys/top"))), 5);
}

static void inspect_shows_data_by_its_schema(void **state)
{
    cir_test_project_write(*state, "a.pic", "sixsix");
    const CirNode *root = cir_test_project_inspect(*state, "a.pic|half");

    assert_string_equal(cir_node_find(root, "type")->text, "thing");
    assert_int_equal(cir_node_find(cir_node_find(root, "data"), "number")->number, 3);
    assert_null(cir_test_project_inspect(*state, "a.pic|third"));
}

int job_tests(void)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(a_schema_is_enough_to_compile_a_file_as_people_save_it),
        TOY_TEST(a_failed_check_is_an_error_in_the_file),
        TOY_TEST(a_missing_file_is_reported_where_it_was_typed),
        TOY_TEST(a_file_of_another_type_is_refused),
        TOY_TEST(a_missing_placeholder_warns_until_its_file_appears),
        TOY_TEST(empty_files_and_pointers_are_named_as_such),
        TOY_TEST(settings_options_and_parts_reach_the_compiler),
        TOY_TEST(a_file_is_found_in_any_case_until_the_exact_one_appears),
        TOY_TEST(a_core_path_needs_no_extension),
        TOY_TEST(inspect_shows_data_by_its_schema),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
