#define _GNU_SOURCE
#include "toys.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "asset/errands.h"

#define assert_build(project, compiled_count, cached_count, error_count)                           \
    do {                                                                                           \
        const CirTestBuild counts = cir_test_project_build(project);                               \
        assert_int_equal(counts.errors, error_count);                                              \
        assert_int_equal(counts.compiled, compiled_count);                                         \
        assert_int_equal(counts.cached, cached_count);                                             \
    } while (false)

static CirPath path_in(const CirTestProject *project, const char *path)
{
    return cir_path_append(project->folder.text, path);
}

// Calls `act`, if it is not NULL, on each file of a folder, and counts them.
static uint32_t for_each_file(CirTestProject *project, const char *folder,
                              void (*act)(const char *path))
{
    CirArena arena = {.heap = &project->heap};
    CirListing listing;
    assert_true(cir_folder_list(&arena, path_in(project, folder).text, &listing, NULL));

    for (uint32_t i = 0; act != NULL && i < listing.count; i++) {
        act(cir_path_append(path_in(project, folder).text, listing.entries[i].name).text);
    }
    cir_arena_free(&arena);
    return listing.count;
}

static void flip_a_byte(const char *path)
{
    const int file = open(path, O_RDWR);
    assert_int_equal(pwrite(file, "\xA5", 1, 50), 1);
    close(file);
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){{1}, {1}}, 0), 0);
}

static void cut_off(const char *path)
{
    assert_int_equal(truncate(path, 20), 0);
}

static void make_old(const char *path)
{
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){{1}, {1}}, 0), 0);
}

static void only_a_change_of_content_compiles_again(void **state)
{
    cir_test_project_write(*state, "a.thing", "number = 2");
    cir_test_project_write(*state, "deep/er/b.pic", "b");
    cir_test_project_write(*state, "notes.txt", "not content");
    assert_build(*state, 2, 0, 0);
    assert_build(*state, 0, 2, 0);

    cir_test_project_write(*state, "a.thing", "number = 2");
    assert_build(*state, 0, 2, 0);
    cir_test_project_write(*state, "a.thing", "number = 3");
    assert_build(*state, 1, 1, 0);
    cir_test_project_write(*state, "a.thing", "number = 2");
    assert_build(*state, 0, 2, 0);

    assert_int_equal(cir_file_info(path_in(*state, ".cirrate/.gitignore").text).kind,
                     CIR_FILE_REGULAR);
}

static void an_edit_that_keeps_the_size_and_the_time_is_seen(void **state)
{
    const CirPath path = path_in(*state, "a.thing");
    cir_test_project_write(*state, "a.thing", "number = 2");
    make_old(path.text);
    for (uint32_t tries = 0; cir_file_info(path.text).stamp == 0; tries++) {
        toy_pause(tries);
    }
    assert_build(*state, 1, 0, 0);

    const int file = open(path.text, O_WRONLY);
    assert_int_equal(pwrite(file, "5", 1, 9), 1);
    close(file);
    make_old(path.text);
    for (uint32_t tries = 0; cir_file_info(path.text).stamp == 0; tries++) {
        toy_pause(tries);
    }
    assert_int_equal(((const Thing *)cir_test_project_compile(*state, "a.thing"))->number, 5);
}

static void every_fault_is_reported_once_in_every_run(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "bad.thing", "numbr = 1\nother = 4");
    cir_test_project_write(project, "empty.pic", "");
    cir_test_project_write(project, "a.thing", "picture = \"empty.pic?extra=1\"");
    cir_test_project_write(project, "b.thing", "picture = \"absent.pic\"");

    assert_build(project, 2, 0, 3);
    assert_int_equal(project->diagnostics.sink.warning_count, 1);
    assert_build(project, 0, 2, 3);
    assert_int_equal(project->diagnostics.sink.warning_count, 1);
}

static void a_lazy_name_is_built_only_if_a_finish_hook_asks(void **state)
{
    cir_test_project_write(*state, "p.pic", "four");
    cir_test_project_write(*state, "a.thing", "later = \"p.pic?extra=4\"");
    assert_build(*state, 2, 0, 0);

    cir_test_project_write(*state, "a.thing", "later = \"p.pic?extra=4\" number = 1");
    assert_build(*state, 2, 1, 0);
}

static void a_part_that_does_not_exist_is_an_error(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "p.pic", "four");
    cir_test_project_write(project, "a.thing", "other = \"p.pic|third\"");

    assert_build(project, 2, 0, 1);
    assert_string_equal(project->diagnostics.kept[0].path, "a.thing");
}

static void a_damaged_cache_is_compiled_again(void **state)
{
    cir_test_project_write(*state, "a.thing", "number = 2");
    assert_build(*state, 1, 0, 0);

    static const char *const folders[] = {".cirrate/blocks", ".cirrate/records"};
    for (uint32_t i = 0; i < CIR_COUNT(folders); i++) {
        for_each_file(*state, folders[i], flip_a_byte);
        assert_build(*state, 1, 0, 0);
        for_each_file(*state, folders[i], cut_off);
        assert_build(*state, 1, 0, 0);
        cir_test_project_remove(*state, folders[i]);
        assert_build(*state, 1, 0, 0);
    }

    for_each_file(*state, ".cirrate/blocks", make_old);
    assert_build(*state, 0, 1, 0);
}

static void damage_that_only_loading_finds_is_compiled_again(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.thing", "number = 2");
    assert_build(project, 1, 0, 0);
    for_each_file(project, ".cirrate/blocks", make_old);
    assert_build(project, 0, 1, 0);
    for_each_file(project, ".cirrate/blocks", flip_a_byte);

    CirAssets *assets = cir_test_project_assets(project);
    CirResource *thing = cir_assets_acquire(assets, &thing_resource, cir_name("a.thing"));
    assert_true(cir_assets_wait(assets, thing));
    assert_int_equal(number_of(thing), 2);
    assert_int_equal(project->diagnostics.kept_count, 0);
}

static void old_results_do_not_pile_up(void **state)
{
    cir_test_project_write(*state, "kept.thing", "");
    for (uint32_t i = 0; i < 10; i++) {
        cir_test_project_write(*state, "a.thing", cir_path_format("number = %u", i).text);
        cir_test_project_build(*state);
    }
    assert_int_equal(for_each_file(*state, ".cirrate/blocks", NULL), 1 + 3);

    cir_test_project_remove(*state, "a.thing");
    cir_test_project_write(*state, ".cirrate/blocks/.left-by-a-kill.tmp", "x");
    for_each_file(*state, ".cirrate/blocks", make_old);
    for_each_file(*state, ".cirrate/records", make_old);
    make_old(path_in(*state, ".cirrate/swept").text);

    assert_build(*state, 0, 1, 0);
    assert_int_equal(for_each_file(*state, ".cirrate/blocks", NULL), 1);
    assert_int_equal(for_each_file(*state, ".cirrate/records", NULL), 1);
}

static void hidden_files_other_projects_and_rings_of_links_are_passed_over(void **state)
{
    cir_test_project_write(*state, "in/a.thing", "");
    cir_test_project_write(*state, "in/._a.thing", "junk");
    cir_test_project_write(*state, "sample/project.sjson", "");
    cir_test_project_write(*state, "sample/b.thing", "junk");
    assert_int_equal(symlink("..", path_in(*state, "in/up").text), 0);
    assert_build(*state, 1, 0, 0);
}

static void a_crash_fails_one_file_and_the_build_goes_on(void **state)
{
    CirTestProject *project = *state;
    for (uint32_t i = 0; i < 8; i++) {
        cir_test_project_write(project, cir_path_format("%u.pic", i).text, i == 3 ? "crash" : "ok");
    }

    CirBuildCounts counts;
    const CirAssetsDesc desc = toy_process_desc(project);
    assert_true(cir_errand_build(&desc, &counts));
    assert_int_equal(counts.compiled + counts.cached, 7);
    assert_int_equal(project->diagnostics.kept_count, 1);
    assert_string_equal(project->diagnostics.kept[0].path, "3.pic");
    assert_contains(project->diagnostics.kept[0].message, "crashed");
}

static void a_compiler_that_hangs_fails_one_file_and_the_build_goes_on(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.pic", "ok");
    cir_test_project_write(project, "b.pic",
                           cir_path_format("wait %s", path_in(project, "never").text).text);

    CirBuildCounts counts;
    const CirAssetsDesc desc = toy_process_desc(project);
    setenv("CIRRATE_COMPILE_SECONDS", "2", 1);
    const bool has_ended = cir_errand_build(&desc, &counts);
    unsetenv("CIRRATE_COMPILE_SECONDS");

    assert_true(has_ended);
    assert_int_equal(counts.compiled + counts.cached, 1);
    assert_int_equal(project->diagnostics.kept_count, 1);
    assert_string_equal(project->diagnostics.kept[0].path, "b.pic");
    assert_contains(project->diagnostics.kept[0].message, "stopped after 2 seconds");
}

int build_tests(void)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(only_a_change_of_content_compiles_again),
        TOY_TEST(an_edit_that_keeps_the_size_and_the_time_is_seen),
        TOY_TEST(every_fault_is_reported_once_in_every_run),
        TOY_TEST(a_lazy_name_is_built_only_if_a_finish_hook_asks),
        TOY_TEST(a_part_that_does_not_exist_is_an_error),
        TOY_TEST(a_damaged_cache_is_compiled_again),
        TOY_TEST(damage_that_only_loading_finds_is_compiled_again),
        TOY_TEST(old_results_do_not_pile_up),
        TOY_TEST(hidden_files_other_projects_and_rings_of_links_are_passed_over),
        TOY_TEST(a_crash_fails_one_file_and_the_build_goes_on),
        TOY_TEST(a_compiler_that_hangs_fails_one_file_and_the_build_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
