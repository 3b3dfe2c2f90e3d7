#include "toys.h"

static CirResource *load(CirTestProject *project, const char *name)
{
    CirAssets *assets = cir_test_project_assets(project);
    CirResource *resource = cir_assets_acquire(assets, &thing_resource, cir_name(name));
    cir_assets_wait(assets, resource);
    return resource;
}

static CirChanges edit(CirTestProject *project, const char *path, const char *text)
{
    cir_test_project_write(project, path, text);
    cir_assets_refresh(cir_test_project_assets(project));
    return cir_assets_update(cir_test_project_assets(project));
}

static void a_resource_brings_what_it_names_unless_that_is_lazy(void **state)
{
    cir_test_project_write(*state, "a.thing", "picture = \"p.pic\" later = \"q.pic\"");
    cir_test_project_write(*state, "p.pic", "four");
    cir_test_project_write(*state, "q.pic", "x");
    const CirResource *thing = load(*state, "a.thing");

    CirAssets *assets = cir_test_project_assets(*state);
    assert_int_equal(cir_resource_state(thing), CIR_RESOURCE_READY);
    assert_int_equal(number_of(cir_assets_find(assets, cir_name("p.pic|half"))), 2);
    assert_non_null(cir_assets_data(assets, &picture_resource, cir_name("p.pic")));
    assert_null(cir_assets_data(assets, &thing_resource, cir_name("p.pic")));
    assert_null(cir_assets_find(assets, cir_name("q.pic")));

    const CirChanges changes = cir_assets_update(assets);
    assert_int_equal(changes.count, 3);
    assert_int_equal(changes.items[0].name, cir_name("p.pic|half"));
    assert_int_equal(changes.items[1].name, cir_name("p.pic"));
    assert_ptr_equal(changes.items[2].resource, thing);
    assert_int_equal(changes.items[2].kind, CIR_CHANGE_LOADED);
}

static void only_an_update_swaps_and_the_old_data_outlasts_it(void **state)
{
    cir_test_project_write(*state, "a.thing", "number = 1");
    CirResource *thing = load(*state, "a.thing");
    CirAssets *assets = cir_test_project_assets(*state);
    cir_assets_update(assets);

    cir_test_project_write(*state, "a.thing", "number = 2");
    cir_assets_refresh(assets);
    cir_assets_wait_all(assets);
    assert_true(cir_assets_has_news(assets));
    assert_int_equal(number_of(thing), 1);

    const CirChanges changes = cir_assets_update(assets);
    assert_int_equal(changes.count, 1);
    assert_int_equal(changes.items[0].kind, CIR_CHANGE_RELOADED);
    assert_int_equal(((const Thing *)changes.items[0].previous)->number, 1);
    assert_int_equal(number_of(thing), 2);
    assert_int_equal(cir_resource_version(thing), 2);

    assert_int_equal(edit(*state, "a.thing", "number = 2 // The same.").count, 0);
}

static void a_broken_edit_is_reported_once_and_the_last_good_version_stays(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.thing", "number = 1");
    const CirResource *thing = load(project, "a.thing");

    edit(project, "a.thing", "\nnumber = [");
    edit(project, "unrelated.txt", "");
    assert_int_equal(project->diagnostics.kept_count, 1);
    assert_int_equal(project->diagnostics.kept[0].place.line, 2);
    assert_int_equal(cir_resource_state(thing), CIR_RESOURCE_READY);
    assert_int_equal(number_of(thing), 1);

    edit(project, "a.thing", "number = 3");
    assert_int_equal(number_of(thing), 3);
}

static void what_is_broken_or_missing_at_first_loads_when_mended(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.thing", "number = 1 other = \"b.thing\"");
    cir_test_project_write(project, "b.thing", "{");
    const CirResource *missing = load(project, "c.thing");
    assert_int_equal(number_of(load(project, "a.thing")), 1);

    const CirResource *broken =
        cir_assets_find(cir_test_project_assets(project), cir_name("b.thing"));
    assert_int_equal(cir_resource_state(broken), CIR_RESOURCE_FAILED);
    assert_int_equal(cir_resource_state(missing), CIR_RESOURCE_FAILED);
    assert_int_equal(project->diagnostics.sink.error_count, 2);

    edit(project, "b.thing", "number = 2");
    edit(project, "c.thing", "number = 3");
    assert_int_equal(number_of(broken), 2);
    assert_int_equal(number_of(missing), 3);
}

static void a_missing_placeholder_is_one_warning(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.thing", "picture = \"p.pic\"");
    load(project, "a.thing");
    assert_int_equal(project->diagnostics.sink.warning_count, 1);

    CirAssets *assets = cir_test_project_assets(project);
    assert_false(
        cir_assets_wait(assets, cir_assets_acquire(assets, &picture_resource, cir_name("q.pic"))));
    assert_int_equal(project->diagnostics.sink.warning_count, 2);
    assert_int_equal(project->diagnostics.sink.error_count, 0);
}

static void a_wrong_type_is_refused_and_does_not_spoil_the_right_one(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "p.pic", "x");
    assert_null(load(project, "p.pic"));
    assert_int_equal(project->diagnostics.kept[0].code, CIR_ERROR_TYPE);

    CirAssets *assets = cir_test_project_assets(project);
    CirResource *picture = cir_assets_acquire(assets, NULL, cir_name("p.pic"));
    assert_true(cir_assets_wait(assets, picture));
    assert_ptr_equal(cir_resource_type(picture), &picture_resource);
}

static void the_last_release_unloads_a_resource_and_what_only_it_named(void **state)
{
    cir_test_project_write(*state, "a.thing", "other = \"b.thing\" picture = \"p.pic\"");
    cir_test_project_write(*state, "b.thing", "number = 2");
    cir_test_project_write(*state, "p.pic", "x");
    CirResource *first = load(*state, "a.thing");
    const CirResource *second = load(*state, "b.thing");
    CirAssets *assets = cir_test_project_assets(*state);

    cir_assets_retain(assets, first);
    cir_assets_release(assets, first);
    assert_int_equal(cir_assets_update(assets).count, 4);

    cir_assets_release(assets, first);
    const CirChanges changes = cir_assets_update(assets);
    assert_int_equal(changes.count, 3);
    assert_int_equal(changes.items[0].kind, CIR_CHANGE_UNLOADED);
    assert_null(cir_assets_find(assets, cir_name("p.pic")));
    assert_int_equal(number_of(second), 2);

    assert_int_equal(number_of(load(*state, "a.thing")), 0);
}

static CirAssets *create_with_spares(CirTestProject *project, size_t spare_bytes)
{
    CirAssetsDesc desc = cir_test_project_desc(project);
    desc.spare_bytes = spare_bytes;
    return cir_assets_create(&desc, NULL);
}

static void use_briefly(CirAssets *assets, const char *name)
{
    CirResource *resource = cir_assets_acquire(assets, NULL, cir_name(name));
    assert_true(cir_assets_wait(assets, resource));
    cir_assets_release(assets, resource);
    cir_assets_update(assets);
}

static void the_longest_unused_resource_is_the_first_to_go(void **state)
{
    cir_test_project_write(*state, "a.thing", "");
    cir_test_project_write(*state, "b.thing", "");
    cir_test_project_write(*state, "c.thing", "");

    // Each counts as 4 KiB and its few bytes, so two fit.
    CirAssets *assets = create_with_spares(*state, 12000);
    use_briefly(assets, "a.thing");
    use_briefly(assets, "b.thing");
    use_briefly(assets, "a.thing");
    use_briefly(assets, "c.thing");

    assert_non_null(cir_assets_find(assets, cir_name("a.thing")));
    assert_null(cir_assets_find(assets, cir_name("b.thing")));
    assert_non_null(cir_assets_find(assets, cir_name("c.thing")));
    cir_assets_destroy(assets);
}

static void a_broken_edit_of_an_unused_file_is_reported_only_at_its_next_use(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.thing", "other = \"b.thing\"");
    cir_test_project_write(project, "b.thing", "");
    CirAssets *assets = create_with_spares(project, 1 << 20);
    use_briefly(assets, "a.thing");
    assert_non_null(cir_assets_find(assets, cir_name("b.thing")));

    cir_test_project_write(project, "b.thing", "number = {");
    cir_assets_refresh(assets);
    cir_assets_wait_all(assets);
    while (cir_assets_has_news(assets)) {
        cir_assets_update(assets);
    }
    assert_int_equal(project->diagnostics.kept_count, 0);

    assert_false(cir_assets_wait(assets, cir_assets_acquire(assets, NULL, cir_name("b.thing"))));
    assert_int_equal(project->diagnostics.kept_count, 1);
    cir_assets_destroy(assets);
}

static void resources_may_name_each_other(void **state)
{
    cir_test_project_write(*state, "a.thing", "number = 1 other = \"b.thing\"");
    cir_test_project_write(*state, "b.thing", "number = 2 other = \"a.thing\"");
    const CirResource *thing = load(*state, "a.thing");
    assert_int_equal(number_of(thing), 1);

    edit(*state, "a.thing", "number = 3 other = \"a.thing\"");
    assert_int_equal(number_of(thing), 3);
}

static void an_idle_update_allocates_nothing(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.thing", "");
    load(project, "a.thing");
    CirAssets *assets = cir_test_project_assets(project);
    cir_assets_update(assets);

    const size_t before = cir_heap_usage(&project->heap).allocation_count;
    for (uint32_t i = 0; i < 100; i++) {
        cir_assets_release(assets, cir_assets_acquire(assets, NULL, cir_name("a.thing")));
        assert_false(cir_assets_has_news(assets));
        assert_int_equal(cir_assets_update(assets).count, 0);
    }
    assert_int_equal(cir_heap_usage(&project->heap).allocation_count, before);
}

static void each_failed_allocation_is_survived(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.thing", "number = 1 picture = \"p.pic\"");
    cir_test_project_write(project, "p.pic", "x");

    bool has_failed = true;
    for (size_t nth = 1; has_failed; nth++) {
        CirHeap heap = {.fail_at = nth};
        CirAssetsDesc desc = cir_test_project_desc(project);
        desc.heap = &heap;
        const CirDiagnostics *diagnostics = cir_test_diagnostics(&project->diagnostics);

        CirError error = {0};
        CirAssets *assets = cir_assets_create(&desc, &error);
        if (assets == NULL) {
            assert_int_equal(error.code, CIR_ERROR_MEMORY);
        } else {
            CirResource *thing = cir_assets_acquire(assets, NULL, cir_name("a.thing"));
            assert_true(cir_assets_wait(assets, thing) || diagnostics->error_count > 0);
            cir_assets_update(assets);
        }

        cir_assets_destroy(assets);
        assert_int_equal(heap.live_bytes, 0);
        has_failed = heap.allocation_count >= nth;
    }
}

static void a_folder_that_is_no_project_is_explained(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "levels/a.thing", "");
    const CirPath inner = cir_path_append(project->folder.text, "levels");

    CirError error;
    CirAssetsDesc desc = cir_test_project_desc(project);
    desc.project = inner.text;
    assert_null(cir_assets_create(&desc, &error));
    assert_contains(error.message, "the project around it");

    cir_test_project_remove(project, "project.sjson");
    assert_null(cir_assets_create(&desc, &error));
    assert_contains(error.message, "cirrate new");
}

static void a_loose_file_may_name_files_outside_its_folder(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_remove(project, "project.sjson");
    cir_test_project_write(project, "models/a.thing", "other = \"../shared/b.thing\"");
    cir_test_project_write(project, "shared/b.thing", "number = 8");
    const CirPath file = cir_path_append(project->folder.text, "models/a.thing");
    const CirPath cache = cir_path_append(project->folder.text, "cache");

    CirAssetsDesc desc = cir_test_project_desc(project);
    desc.loose_file = file.text;
    desc.cache = cache.text;
    CirAssets *assets = cir_assets_create(&desc, NULL);

    CirName name;
    assert_true(cir_assets_name_file(assets, file.text, &name, NULL));
    assert_string_equal(cir_name_text(name), "a.thing");
    assert_string_equal(cir_assets_locate(assets, "a.thing?x|y").text, file.text);
    assert_true(cir_assets_wait(assets, cir_assets_acquire(assets, NULL, name)));
    assert_int_equal(number_of(cir_assets_find(assets, cir_name("../shared/b.thing"))), 8);
    cir_assets_destroy(assets);
}

int assets_tests(void)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(a_resource_brings_what_it_names_unless_that_is_lazy),
        TOY_TEST(only_an_update_swaps_and_the_old_data_outlasts_it),
        TOY_TEST(a_broken_edit_is_reported_once_and_the_last_good_version_stays),
        TOY_TEST(what_is_broken_or_missing_at_first_loads_when_mended),
        TOY_TEST(a_missing_placeholder_is_one_warning),
        TOY_TEST(a_wrong_type_is_refused_and_does_not_spoil_the_right_one),
        TOY_TEST(the_last_release_unloads_a_resource_and_what_only_it_named),
        TOY_TEST(the_longest_unused_resource_is_the_first_to_go),
        TOY_TEST(a_broken_edit_of_an_unused_file_is_reported_only_at_its_next_use),
        TOY_TEST(resources_may_name_each_other),
        TOY_TEST(an_idle_update_allocates_nothing),
        TOY_TEST(each_failed_allocation_is_survived),
        TOY_TEST(a_folder_that_is_no_project_is_explained),
        TOY_TEST(a_loose_file_may_name_files_outside_its_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
