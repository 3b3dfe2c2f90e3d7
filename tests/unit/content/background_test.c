// Bakes: long work that sends drafts, and that nothing waits for.
#define _GNU_SOURCE
#include "toys.h"

#include <stdlib.h>

#include "asset/background.h"

static CirAssets *watch(CirAssetsDesc desc)
{
    desc.no_reload = false;
    desc.worker_count = 1;
    desc.spare_bytes = 1 << 20;
    CirAssets *assets = cir_assets_create(&desc, NULL);
    assert_non_null(assets);
    return assets;
}

// It ends once the file "gate" exists.
static CirPath bake_name(const CirTestProject *project, const char *path)
{
    return cir_path_format("%s?bake=%s/gate", path, project->folder.text);
}

static CirResource *start_bake(CirAssets *assets, const CirTestProject *project, const char *path)
{
    CirResource *bake =
        cir_assets_acquire(assets, &bake_resource, cir_name(bake_name(project, path).text));
    UPDATE_UNTIL(assets, cir_resource_data(bake) != NULL);
    return bake;
}

static CirBackgroundWork first_work(CirAssets *assets)
{
    CirBackgroundWork work = {0};
    assert_true(cir_assets_background_work(assets, 0, &work));
    return work;
}

static void a_draft_comes_first_and_the_result_is_no_reload(void **state)
{
    cir_test_project_write(*state, "a.thing", "number = 2");
    cir_test_project_write(*state, "spare.thing", "");
    CirAssets *assets = watch(cir_test_project_desc(*state));
    CirResource *spare = cir_assets_acquire(assets, NULL, cir_name("spare.thing"));
    cir_assets_wait(assets, spare);
    cir_assets_release(assets, spare);

    const CirResource *bake = start_bake(assets, *state, "a.thing");
    assert_int_equal(number_of(bake), 2);
    UPDATE_UNTIL(assets, first_work(assets).fraction > 0);
    assert_string_equal(first_work(assets).step, "waiting");
    assert_true(first_work(assets).has_draft);

    cir_assets_wait_all(assets);
    cir_assets_refresh(assets);
    assert_false(cir_assets_wait_for_background(assets, 0));

    cir_test_project_write(*state, "gate", "");
    assert_true(cir_assets_wait_for_background(assets, 20));
    cir_assets_update(assets);
    assert_int_equal(number_of(bake), 200);
    assert_true(first_work(assets).is_done);
    assert_int_equal(toy_counts.bakes, 1);
    assert_int_equal(cir_assets_reload_count(assets), 0);
    assert_non_null(cir_assets_find(assets, cir_name("spare.thing")));
    cir_assets_destroy(assets);
}

static void bakes_wait_neither_for_each_other_nor_hold_up_an_edit(void **state)
{
    cir_test_project_write(*state, "a.thing", "number = 1");
    cir_test_project_write(*state, "b.thing", "number = 2");
    cir_test_project_write(*state, "c.pic", "1234");
    CirAssets *assets = watch(cir_test_project_desc(*state));

    assert_int_equal(number_of(start_bake(assets, *state, "a.thing")), 1);
    assert_int_equal(number_of(start_bake(assets, *state, "b.thing")), 2);
    assert_true(cir_assets_wait(assets, cir_assets_acquire(assets, NULL, cir_name("c.pic"))));

    cir_assets_destroy(assets);
    assert_int_equal(toy_counts.cancelled_bakes, 2);
}

static void only_an_edit_that_matters_starts_a_bake_again(void **state)
{
    cir_test_project_write(*state, "a.pic", "1234");
    cir_test_project_write(*state, "b.sum", "a.pic|half");
    CirAssets *assets = watch(cir_test_project_desc(*state));
    const CirResource *bake = start_bake(assets, *state, "b.sum");

    // Half of five is two too. The bake reports progress again only once it has found that out.
    cir_test_project_write(*state, "a.pic", "12345");
    UPDATE_UNTIL(assets, toy_counts.pictures == 2);
    const float fraction = first_work(assets).fraction;
    UPDATE_UNTIL(assets, first_work(assets).fraction > fraction);
    assert_int_equal(toy_counts.bakes, 1);

    cir_test_project_write(*state, "a.pic", "123456");
    UPDATE_UNTIL(assets, number_of(bake) == 3);
    assert_int_equal(toy_counts.cancelled_bakes, 1);

    cir_test_project_write(*state, "gate", "");
    UPDATE_UNTIL(assets, first_work(assets).is_done);
    assert_int_equal(number_of(bake), 300);
    assert_int_equal(toy_counts.bakes, 2);
    cir_assets_destroy(assets);
}

static void a_broken_edit_keeps_the_last_bake_and_is_shown_once(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.thing", "number = 1");
    CirAssets *assets = watch(cir_test_project_desc(project));
    cir_assets_wait(assets, cir_assets_acquire(assets, NULL, cir_name("a.thing")));
    const CirResource *bake = start_bake(assets, project, "a.thing");

    cir_test_project_write(project, "a.thing", "number = true");
    UPDATE_UNTIL(assets, first_work(assets).has_failed);
    cir_assets_update(assets);
    assert_int_equal(number_of(bake), 1);
    assert_int_equal(project->diagnostics.kept_count, 1);

    cir_test_project_write(project, "gate", "");
    cir_test_project_write(project, "a.thing", "number = 4");
    UPDATE_UNTIL(assets, number_of(bake) == 400);
    cir_assets_destroy(assets);
}

static void a_bake_that_nobody_wants_stops_and_its_draft_is_not_cached(void **state)
{
    cir_test_project_write(*state, "a.thing", "number = 1");
    CirAssets *assets = watch(cir_test_project_desc(*state));
    cir_assets_release(assets, start_bake(assets, *state, "a.thing"));
    UPDATE_UNTIL(assets, toy_counts.cancelled_bakes == 1);
    assert_false(cir_assets_background_work(assets, 0, &(CirBackgroundWork){0}));
    cir_assets_destroy(assets);

    cir_test_project_write(*state, "gate", "");
    const Thing *baked = cir_test_project_compile(*state, bake_name(*state, "a.thing").text);
    assert_int_equal(baked->number, 100);
    assert_int_equal(toy_counts.bakes, 2);
}

static void a_build_leaves_nothing_to_bake(void **state)
{
    const CirPath name = bake_name(*state, "a.thing");
    cir_test_project_write(*state, "a.thing", "number = 3");
    cir_test_project_write(*state, "b.thing", cir_path_format("baked = \"%s\"", name.text).text);
    cir_test_project_write(*state, "gate", "");
    assert_int_equal(cir_test_project_build(*state).compiled, 3);

    CirAssets *assets = watch(cir_test_project_desc(*state));
    assert_int_equal(number_of(start_bake(assets, *state, "a.thing")), 300);
    assert_int_equal(toy_counts.bakes, 1);
    cir_assets_destroy(assets);
}

static void progress_keeps_the_time_limit_away(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.thing", "number = 1");
    setenv("CIRRATE_COMPILE_SECONDS", "1", 1);
    CirAssets *assets = watch(toy_process_desc(project));
    const CirResource *bake = start_bake(assets, project, "a.thing");
    unsetenv("CIRRATE_COMPILE_SECONDS");

    // The toy says this only after it has slept for a second and a half.
    UPDATE_UNTIL(assets, first_work(assets).fraction > 0.6f);
    cir_test_project_write(project, "gate", "");
    UPDATE_UNTIL(assets, first_work(assets).is_done);
    assert_int_equal(number_of(bake), 100);
    assert_int_equal(project->diagnostics.kept_count, 0);
    cir_assets_destroy(assets);
}

int background_tests(void)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(a_draft_comes_first_and_the_result_is_no_reload),
        TOY_TEST(bakes_wait_neither_for_each_other_nor_hold_up_an_edit),
        TOY_TEST(only_an_edit_that_matters_starts_a_bake_again),
        TOY_TEST(a_broken_edit_keeps_the_last_bake_and_is_shown_once),
        TOY_TEST(a_bake_that_nobody_wants_stops_and_its_draft_is_not_cached),
        TOY_TEST(a_build_leaves_nothing_to_bake),
        TOY_TEST(progress_keeps_the_time_limit_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
