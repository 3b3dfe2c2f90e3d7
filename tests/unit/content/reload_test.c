// Edits under a loader that watches files, with its compiler in another process.
#define _GNU_SOURCE
#include "toys.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static CirPath path_in(const CirTestProject *project, const char *path)
{
    return cir_path_append(project->folder.text, path);
}

static bool exists(const CirTestProject *project, const char *path)
{
    return cir_file_info(path_in(project, path).text).kind != CIR_FILE_ABSENT;
}

static CirAssets *start(CirTestProject *project)
{
    CirAssetsDesc desc = toy_process_desc(project);
    desc.no_reload = false;
    CirAssets *assets = cir_assets_create(&desc, NULL);
    assert_non_null(assets);
    return assets;
}

static CirResource *load(CirAssets *assets, const char *name)
{
    CirResource *resource = cir_assets_acquire(assets, NULL, cir_name(name));
    cir_assets_wait(assets, resource);
    return resource;
}

static void write_in_place(const CirTestProject *project, const char *path, const char *text)
{
    FILE *file = fopen(path_in(project, path).text, "w");
    fputs(text, file);
    fclose(file);
}

static void move(const CirTestProject *project, const char *from, const char *to)
{
    assert_int_equal(rename(path_in(project, from).text, path_in(project, to).text), 0);
}

static void write_blocking_picture(CirTestProject *project, const char *path)
{
    cir_test_project_write(project, path,
                           cir_path_format("wait %s", path_in(project, "gate").text).text);
}

static void kill_the_compiler(void)
{
    const int id = toy_process_id();
    assert_true(id > 0);
    assert_int_equal(kill(id, SIGKILL), 0);
}

static void every_way_of_saving_reloads(void **state)
{
    cir_test_project_write(*state, "a.thing", "number = 1");
    CirAssets *assets = start(*state);
    const CirResource *thing = load(assets, "a.thing");

    cir_test_project_write(*state, "a.thing", "number = 2");
    UPDATE_UNTIL(assets, number_of(thing) == 2);

    write_in_place(*state, "a.thing", "");
    write_in_place(*state, "a.thing", "number = 3");
    UPDATE_UNTIL(assets, number_of(thing) == 3);

    move(*state, "a.thing", "a.thing~");
    write_in_place(*state, "a.thing", "number = 4");
    UPDATE_UNTIL(assets, number_of(thing) == 4);

    for (uint32_t number = 100; number <= 300; number++) {
        write_in_place(*state, "a.thing", cir_path_format("number = %u", number).text);
    }
    UPDATE_UNTIL(assets, number_of(thing) == 300);

    write_in_place(*state, "a.thing", "");
    UPDATE_UNTIL(assets, number_of(thing) == 0);
    cir_assets_destroy(assets);
}

static void folders_may_appear_go_and_be_renamed(void **state)
{
    CirTestProject *project = *state;
    CirAssets *assets = start(project);
    const CirResource *thing = load(assets, "new/deep/a.thing");

    cir_test_project_write(project, "new/deep/a.thing", "number = 1");
    UPDATE_UNTIL(assets, cir_resource_data(thing) != NULL);

    cir_test_project_write(project, "next/deep/a.thing", "number = 2");
    move(project, "new", "old");
    move(project, "next", "new");
    UPDATE_UNTIL(assets, number_of(thing) == 2);

    write_in_place(project, "new/deep/a.thing", "number = 3");
    UPDATE_UNTIL(assets, number_of(thing) == 3);

    cir_test_diagnostics(&project->diagnostics);
    cir_test_project_remove(project, "new");
    UPDATE_UNTIL(assets, project->diagnostics.kept_count > 0);
    assert_int_equal(number_of(thing), 3);

    cir_test_project_remove(project, ".cirrate");
    cir_test_project_write(project, "new/deep/a.thing", "number = 4");
    UPDATE_UNTIL(assets, number_of(thing) == 4);
    cir_assets_destroy(assets);
}

static void settings_and_linked_files_are_watched(void **state)
{
    cir_test_project_write(*state, "elsewhere/real.pic", "four");
    assert_int_equal(symlink("elsewhere/real.pic", path_in(*state, "a.pic").text), 0);
    CirAssets *assets = start(*state);
    const CirResource *half = load(assets, "a.pic|half");

    write_in_place(*state, "elsewhere/real.pic", "sixsix");
    UPDATE_UNTIL(assets, number_of(half) == 3);
    cir_test_project_write(*state, "a.pic.import", "scale = 10");
    UPDATE_UNTIL(assets, number_of(half) == 30);
    cir_assets_destroy(assets);
}

static void a_mounted_folder_wins_as_soon_as_it_has_the_file(void **state)
{
    cir_test_project_write(*state, "a.thing", "number = 1");
    cir_test_project_write(*state, "mod/readme.txt", "");
    const CirPath mod = path_in(*state, "mod");

    CirAssetsDesc desc = toy_process_desc(*state);
    desc.no_reload = false;
    desc.mounts = (const char *[]){mod.text};
    desc.mount_count = 1;
    CirAssets *assets = cir_assets_create(&desc, NULL);
    const CirResource *thing = load(assets, "a.thing");

    cir_test_project_write(*state, "mod/a.thing", "number = 2");
    UPDATE_UNTIL(assets, number_of(thing) == 2);
    cir_test_project_remove(*state, "mod/a.thing");
    UPDATE_UNTIL(assets, number_of(thing) == 1);
    cir_assets_destroy(assets);
}

static void slow_imports_hold_up_only_what_names_them(void **state)
{
    cir_test_project_write(*state, "a.thing", "number = 1");
    cir_test_project_write(*state, "b.thing", "number = 1");
    write_blocking_picture(*state, "p.pic");
    CirAssets *assets = start(*state);
    const CirResource *waiting = load(assets, "a.thing");
    const CirResource *small = load(assets, "b.thing");

    // More of them than there are workers.
    for (uint32_t i = 0; i < 4; i++) {
        cir_assets_acquire(assets, NULL, cir_name(cir_path_format("p.pic?extra=%u", i).text));
    }
    cir_test_project_write(*state, "a.thing", "number = 2 picture = \"p.pic\"");
    UPDATE_UNTIL(assets, exists(*state, "gate.reached"));

    cir_test_project_write(*state, "b.thing", "number = 2");
    UPDATE_UNTIL(assets, number_of(small) == 2);
    assert_int_equal(number_of(waiting), 1);

    cir_test_project_write(*state, "gate", "");
    UPDATE_UNTIL(assets, number_of(waiting) == 2);
    assert_non_null(cir_assets_data(assets, &picture_resource, cir_name("p.pic")));
    cir_assets_destroy(assets);
}

static void a_crash_fails_only_its_file_until_that_is_mended(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.thing", "number = 1 picture = \"bad.pic\"");
    cir_test_project_write(project, "bad.pic", "crash");
    CirAssets *assets = start(project);
    const CirResource *thing = load(assets, "a.thing");

    assert_int_equal(number_of(thing), 1);
    assert_int_equal(project->diagnostics.kept_count, 1);
    assert_string_equal(project->diagnostics.kept[0].path, "bad.pic");

    cir_assets_refresh(assets);
    cir_test_project_write(project, "bad.pic", "mended");
    UPDATE_UNTIL(assets, cir_assets_data(assets, &picture_resource, cir_name("bad.pic")));
    assert_int_equal(project->diagnostics.kept_count, 1);
    cir_assets_destroy(assets);
}

static void a_compiler_that_is_killed_is_replaced_and_nothing_is_lost(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.thing", "number = 1");
    write_blocking_picture(project, "p.pic");
    CirAssets *assets = start(project);
    const CirResource *thing = load(assets, "a.thing");

    CirResource *picture = cir_assets_acquire(assets, NULL, cir_name("p.pic"));
    UPDATE_UNTIL(assets, exists(project, "gate.reached"));
    kill_the_compiler();
    cir_test_project_write(project, "gate", "");
    assert_true(cir_assets_wait(assets, picture));

    kill_the_compiler();
    cir_test_project_write(project, "a.thing", "number = 2");
    UPDATE_UNTIL(assets, number_of(thing) == 2);
    assert_int_equal(cir_resource_version(picture), 1);
    assert_int_equal(project->diagnostics.kept_count, 0);
    cir_assets_destroy(assets);
}

static void the_compiler_ends_with_its_engine_even_in_the_middle_of_an_import(void **state)
{
    write_blocking_picture(*state, "p.pic");
    CirAssets *assets = start(*state);
    cir_assets_acquire(assets, NULL, cir_name("p.pic"));
    UPDATE_UNTIL(assets, exists(*state, "gate.reached"));

    cir_assets_destroy(assets);
    assert_int_equal(toy_process_id(), 0);

    // Had it run to the end, the result would be in the cache.
    cir_test_project_write(*state, "gate", "");
    assert_int_equal(cir_test_project_build(*state).compiled, 1);
}

int reload_tests(void)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(every_way_of_saving_reloads),
        TOY_TEST(folders_may_appear_go_and_be_renamed),
        TOY_TEST(settings_and_linked_files_are_watched),
        TOY_TEST(a_mounted_folder_wins_as_soon_as_it_has_the_file),
        TOY_TEST(slow_imports_hold_up_only_what_names_them),
        TOY_TEST(a_crash_fails_only_its_file_until_that_is_mended),
        TOY_TEST(a_compiler_that_is_killed_is_replaced_and_nothing_is_lost),
        TOY_TEST(the_compiler_ends_with_its_engine_even_in_the_middle_of_an_import),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
