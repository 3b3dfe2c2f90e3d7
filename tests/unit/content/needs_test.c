// Units that are made from what other units compile to.
#include "toys.h"

static CirAssets *watch(CirTestProject *project, uint32_t worker_count)
{
    CirAssetsDesc desc = cir_test_project_desc(project);
    desc.no_reload = false;
    desc.worker_count = worker_count;
    CirAssets *assets = cir_assets_create(&desc, NULL);
    assert_non_null(assets);
    return assets;
}

static CirResource *load(CirAssets *assets, const char *name)
{
    CirResource *resource = cir_assets_acquire(assets, &thing_resource, cir_name(name));
    cir_assets_wait(assets, resource);
    return resource;
}

static uint32_t compiled_number(CirTestProject *project, const char *name)
{
    const Thing *thing = cir_test_project_compile(project, name);
    assert_non_null(thing);
    return thing == NULL ? 0 : thing->number;
}

static void block_picture(CirTestProject *project, const char *path)
{
    const CirPath gate = cir_path_append(project->folder.text, "gate");
    cir_test_project_write(project, path, cir_path_format("wait %s", gate.text).text);
}

static void wait_until_picture_is_blocked(const CirTestProject *project)
{
    const CirPath reached = cir_path_append(project->folder.text, "gate.reached");
    for (uint32_t tries = 0; cir_file_info(reached.text).kind == CIR_FILE_ABSENT; tries++) {
        toy_pause(tries);
    }
}

static void a_unit_is_compiled_again_only_when_what_it_needs_differs(void **state)
{
    cir_test_project_write(*state, "a.pic", "12345678");
    cir_test_project_write(*state, "b.thing", "number = 10");
    cir_test_project_write(*state, "c.sum", "a.pic|half b.thing");
    assert_int_equal(cir_test_project_build(*state).compiled, 3);
    assert_int_equal(compiled_number(*state, "c.sum"), 14);

    // Half of nine is four too.
    cir_test_project_write(*state, "a.pic", "123456789");
    const CirTestBuild build = cir_test_project_build(*state);
    assert_int_equal(build.compiled, 1);
    assert_int_equal(build.cached, 2);

    cir_test_project_write(*state, "a.pic", "1234567890");
    assert_int_equal(cir_test_project_build(*state).compiled, 2);
    assert_int_equal(compiled_number(*state, "c.sum"), 15);
}

static void many_needers_share_one_compile_whatever_the_worker_count(void **state)
{
    for (uint32_t worker_count = 1; worker_count <= 4; worker_count++) {
        cir_test_project_write(*state, "a.pic", &"12345678"[2 * (4 - worker_count)]);
        cir_test_project_write(*state, "0.sum", "a.pic|half");
        for (uint32_t i = 1; i < 12; i++) {
            cir_test_project_write(*state, cir_path_format("%u.sum", i).text,
                                   cir_path_format("%u.sum|copy a.pic|half", i - 1).text);
        }

        CirAssets *assets = watch(*state, worker_count);
        const CirResource *sums[12];
        for (uint32_t i = 12; i > 0; i--) {
            const CirName name = cir_name(cir_path_format("%u.sum", i - 1).text);
            sums[i - 1] = cir_assets_acquire(assets, &thing_resource, name);
        }
        cir_assets_wait_all(assets);

        for (uint32_t i = 0; i < 12; i++) {
            assert_int_equal(number_of(sums[i]), (i + 1) * worker_count);
        }
        assert_int_equal(toy_counts.pictures, worker_count);
        cir_assets_destroy(assets);
    }
}

static void a_fault_in_what_is_needed_is_shown_once(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "bad.thing", "\nnumber = true");
    cir_test_project_write(project, "a.sum", "bad.thing");
    cir_test_project_write(project, "b.sum", "a.sum bad.thing");
    cir_test_project_write(project, "c.sum", "-bad.thing -absent.thing -b.sum|none");

    const CirTestBuild build = cir_test_project_build(project);
    assert_int_equal(build.errors, 1);
    assert_int_equal(build.compiled, 1);
    assert_string_equal(project->diagnostics.kept[0].path, "bad.thing");
    assert_int_equal(project->diagnostics.kept[0].place.line, 2);

    cir_test_project_write(project, "absent.thing", "number = 7");
    assert_int_equal(compiled_number(project, "c.sum"), 7);
}

static void a_missing_part_or_another_type_is_an_error(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.pic", "1234");

    cir_test_project_write(project, "a.sum", "a.pic|third");
    assert_null(cir_test_project_compile(project, "a.sum"));
    assert_int_equal(project->diagnostics.kept[0].code, CIR_ERROR_NOT_FOUND);

    cir_test_project_write(project, "a.sum", "a.pic?extra=1");
    assert_null(cir_test_project_compile(project, "a.sum"));
    assert_int_equal(project->diagnostics.kept[0].code, CIR_ERROR_TYPE);
}

static void units_that_need_each_other_fail_until_that_is_mended(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "self.sum", "-self.sum");
    assert_null(cir_test_project_compile(project, "self.sum"));

    cir_test_project_write(project, "a.sum", "b.sum");
    cir_test_project_write(project, "b.sum", "a.sum|copy");
    cir_test_project_write(project, "c.thing", "number = 3");
    cir_test_diagnostics(&project->diagnostics);

    CirAssets *assets = watch(project, 2);
    const CirResource *sum = load(assets, "a.sum");
    assert_null(cir_resource_data(sum));
    assert_int_equal(project->diagnostics.kept_count, 1);
    assert_int_equal(project->diagnostics.kept[0].code, CIR_ERROR_VALUE);

    cir_test_project_write(project, "b.sum", "c.thing");
    UPDATE_UNTIL(assets, cir_resource_data(sum) != NULL);
    assert_int_equal(number_of(sum), 3);
    cir_assets_destroy(assets);
}

static void an_edit_reaches_through_units_that_the_game_does_not_load(void **state)
{
    cir_test_project_write(*state, "a.thing", "number = 1");
    cir_test_project_write(*state, "b.sum", "a.thing");
    cir_test_project_write(*state, "c.sum", "b.sum|copy");
    CirAssets *assets = watch(*state, 2);
    const CirResource *sum = load(assets, "c.sum");

    cir_test_project_write(*state, "a.thing", "number = 2");
    UPDATE_UNTIL(assets, number_of(sum) == 2);

    // What was needed is compiled again if the cache has lost it.
    cir_test_project_remove(*state, ".cirrate");
    cir_test_project_write(*state, "c.sum", "b.sum|copy a.thing");
    UPDATE_UNTIL(assets, number_of(sum) == 4);
    cir_assets_destroy(assets);
}

static void a_unit_that_waits_for_a_slow_one_holds_up_no_edit(void **state)
{
    block_picture(*state, "slow.pic");
    cir_test_project_write(*state, "a.sum", "slow.pic|half");
    cir_test_project_write(*state, "b.thing", "number = 1");
    CirAssets *assets = watch(*state, 1);
    const CirResource *sum = cir_assets_acquire(assets, &thing_resource, cir_name("a.sum"));
    wait_until_picture_is_blocked(*state);

    assert_int_equal(number_of(load(assets, "b.thing")), 1);
    assert_null(cir_resource_data(sum));

    cir_test_project_write(*state, "gate", "");
    UPDATE_UNTIL(assets, cir_resource_data(sum) != NULL);
    cir_assets_destroy(assets);
}

static void a_crash_in_what_is_needed_is_blamed_on_that_alone(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "bad.pic", "crash");
    cir_test_project_write(project, "a.thing", "number = 5");
    cir_test_project_write(project, "b.sum", "-bad.pic|half a.thing");

    const CirAssetsDesc desc = toy_process_desc(project);
    CirAssets *assets = cir_assets_create(&desc, NULL);
    assert_int_equal(number_of(load(assets, "b.sum")), 5);
    cir_assets_destroy(assets);
}

// Updates once the next result has come.
static void take_next_result(CirAssets *assets)
{
    for (uint32_t tries = 0; !cir_assets_has_news(assets); tries++) {
        toy_pause(tries);
    }
    cir_assets_update(assets);
}

static void the_parts_of_a_file_swap_in_together(void **state)
{
    cir_test_project_write(*state, "a.thing", "number = 1");
    cir_test_project_write(*state, "b.sum", "a.thing");
    block_picture(*state, "slow.pic");
    CirAssets *assets = watch(*state, 2);
    const CirResource *whole = load(assets, "b.sum");
    const CirResource *part = load(assets, "b.sum|copy");

    cir_test_project_write(*state, "b.sum", "a.thing a.thing slow.pic");
    wait_until_picture_is_blocked(*state);
    cir_assets_update(assets);
    assert_int_equal(number_of(part), 1);

    cir_test_project_write(*state, "gate", "");
    UPDATE_UNTIL(assets, number_of(part) == 2);
    assert_int_equal(number_of(whole), 2);
    cir_assets_destroy(assets);
}

static void an_edit_swaps_in_together_with_what_is_made_from_it(void **state)
{
    cir_test_project_write(*state, "a.thing", "number = 1");
    cir_test_project_write(*state, "slow.pic", "12");
    cir_test_project_write(*state, "b.sum", "slow.pic|half a.thing");
    CirAssets *assets = watch(*state, 2);
    const CirResource *thing = load(assets, "a.thing");
    const CirResource *sum = load(assets, "b.sum");

    block_picture(*state, "slow.pic");
    wait_until_picture_is_blocked(*state);
    cir_assets_update(assets);
    cir_test_project_write(*state, "a.thing", "number = 1000");
    take_next_result(assets);
    assert_int_equal(number_of(thing), 1);

    cir_test_project_write(*state, "gate", "");
    UPDATE_UNTIL(assets, number_of(thing) == 1000);
    assert_true(number_of(sum) > 1000);
    cir_assets_destroy(assets);
}

int needs_tests(void)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(a_unit_is_compiled_again_only_when_what_it_needs_differs),
        TOY_TEST(many_needers_share_one_compile_whatever_the_worker_count),
        TOY_TEST(a_fault_in_what_is_needed_is_shown_once),
        TOY_TEST(a_missing_part_or_another_type_is_an_error),
        TOY_TEST(units_that_need_each_other_fail_until_that_is_mended),
        TOY_TEST(an_edit_reaches_through_units_that_the_game_does_not_load),
        TOY_TEST(a_unit_that_waits_for_a_slow_one_holds_up_no_edit),
        TOY_TEST(a_crash_in_what_is_needed_is_blamed_on_that_alone),
        TOY_TEST(the_parts_of_a_file_swap_in_together),
        TOY_TEST(an_edit_swaps_in_together_with_what_is_made_from_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
