#define _GNU_SOURCE
#include "toys.h"

#include <unistd.h>

static CirPath path_in(const CirTestProject *project, const char *path)
{
    return cir_path_append(project->folder.text, path);
}

static void a_write_replaces_a_file_but_not_a_view_of_the_old_one(void **state)
{
    CirTestProject *project = *state;
    const CirPath path = path_in(project, "a");
    assert_true(cir_file_write(path.text, "old", 3, NULL));

    CirMapping old;
    assert_true(cir_file_map(path.text, &old, NULL));
    assert_true(cir_file_write(path.text, "newer", 5, NULL));
    assert_memory_equal(old.bytes, "old", 3);
    cir_file_unmap(&old);

    CirBuffer text = {.heap = &project->heap};
    cir_buffer_write_text(&text, "a ");
    assert_true(cir_file_read(path.text, &text, NULL));
    assert_string_equal(cir_buffer_text(&text), "a newer");
    cir_buffer_free(&text);
}

static void a_write_goes_through_a_link(void **state)
{
    cir_test_project_write(*state, "real", "");
    assert_int_equal(symlink("real", path_in(*state, "link").text), 0);
    assert_true(cir_file_write(path_in(*state, "link").text, "abc", 3, NULL));
    assert_int_equal(cir_file_info(path_in(*state, "real").text).size, 3);
}

static void failures_have_a_code_and_leave_nothing_behind(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "in/b/x", "");
    cir_test_project_write(project, "in/a", "");

    CirError error;
    CirBuffer bytes = {.heap = &project->heap};
    assert_false(cir_file_read(path_in(project, "in/none").text, &bytes, &error));
    assert_int_equal(error.code, CIR_ERROR_NOT_FOUND);
    assert_false(cir_file_read(path_in(project, "in/b").text, &bytes, &error));
    assert_int_equal(error.code, CIR_ERROR_SYSTEM);
    assert_false(cir_file_write(path_in(project, "in/b").text, "x", 1, NULL));
    assert_false(cir_folder_make(path_in(project, "in/a/under").text, NULL));
    cir_buffer_free(&bytes);

    CirArena arena = {.heap = &project->heap};
    CirListing listing;
    assert_true(cir_folder_list(&arena, path_in(project, "in").text, &listing, NULL));
    assert_int_equal(listing.count, 2);
    assert_string_equal(listing.entries[0].name, "a");
    assert_int_equal(listing.entries[1].kind, CIR_FILE_FOLDER);
    cir_arena_free(&arena);
}

int files_tests(void)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(a_write_replaces_a_file_but_not_a_view_of_the_old_one),
        TOY_TEST(a_write_goes_through_a_link),
        TOY_TEST(failures_have_a_code_and_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
