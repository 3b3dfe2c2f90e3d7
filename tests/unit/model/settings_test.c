// Import settings.
#include "asset/texture.h"
#include "compile/model/track.h"
#include "fixture.h"

// A triangle that two nodes draw. "walk" slides the first along X and "idle" scales it.
static void write_model(CirTestProject *project, const char *settings)
{
    Gltf gltf = gltf_with_triangle();
    add_floats(&gltf, "SCALAR", 0, 4);
    add_floats(&gltf, "VEC3", 0, 0, 0, 8, 0, 0);
    write_gltf(project, &gltf,
               "'meshes': [{'name': 'sail', 'primitives': [{'attributes': {'POSITION': 0},"
               "'material': 0}]}], 'images': [{'uri': 'red.png'}], 'textures': [{'source': 0}],"
               "'materials': [{'name': 'Canvas', 'emissiveTexture': {'index': 0}}],"
               "'nodes': [{'name': 'mast', 'mesh': 0},"
               "{'name': 'UCX_mast', 'mesh': 0, 'translation': [0, 0, 2]}],"
               "'animations': [{'name': 'walk', 'samplers': [{'input': 1, 'output': 2}],"
               "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]},"
               "{'name': 'idle', 'samplers': [{'input': 1, 'output': 2}],"
               "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}}]}]");
    cir_test_project_write_bytes(project, "red.png", red_png, sizeof red_png);
    cir_test_project_write(project, "model.gltf.import", settings);
}

MODEL_TEST(scale_and_up_apply_to_vertices_nodes_and_clips)
{
    write_model(project, "scale = 0.5 up = \"z\"");
    const CirModel *rest = compile(project, "model.gltf");
    const CirBounds moved = played_bounds(project, "model.gltf", 4);

    assert_bounds(rest, 0, 0, -0.5f, 0.5f, 1, 0);
    assert_floats(&moved, 0, 0, -0.5f, 4.5f, 1, 0);
    assert_floats(&CIR_ITEMS(rest->nodes)[1].scale, 1, 1, 1);
}

MODEL_TEST(a_material_is_remapped_by_name)
{
    cir_test_project_write(project, "cloth.material", "roughness = 1");
    write_model(project, "materials = { Canvas = \"cloth.material\" }");
    const CirModel *model = compile(project, "model.gltf");

    assert_int_equal(CIR_ITEMS(model->materials)[0].name, cir_name("Canvas"));
    assert_int_equal(CIR_ITEMS(model->materials)[0].resource, cir_name("cloth.material"));
}

MODEL_TEST(clips_are_cut_renamed_and_dropped)
{
    write_model(project, "clips = [{ source = \"walk\" name = \"step\" start = 1 end = 2 }\n"
                         "{ source = \"walk\" name = \"stop\" start = 3 }\n"
                         "{ source = \"idle\" drop = true }]");
    const CirModel *model = compile(project, "model.gltf?tracks");
    const CirClip *clips = CIR_ITEMS(model->clips);

    assert_int_equal(model->clips.count, 2);
    assert_int_equal(clips[0].name, cir_name("step"));
    assert_floats(&clips[0].duration, 1);
    assert_floats(CIR_ITEMS(CIR_ITEMS(clips[0].tracks)->times), 0, 1);
    assert_floats(CIR_ITEMS(CIR_ITEMS(clips[0].tracks)->values), 2, 0, 0, 4, 0, 0);
    assert_int_equal(clips[1].name, cir_name("stop"));
    assert_floats(CIR_ITEMS(CIR_ITEMS(clips[1].tracks)->values), 6, 0, 0, 8, 0, 0);
}

MODEL_TEST(a_cut_leaves_every_kind_of_curve_as_it_was)
{
    static const float times[] = {1, 2, 4};
    static const float values[] = {5, 0, 3, -2, 7, 1, 4, 2, 9};
    static const float ranges[][2] = {{0, 5},       {1.5f, 3}, {2, 4},
                                      {2.5f, 3.5f}, {4.5f, 5}, {0, 0.5f}};
    CirArena arena = {.heap = &project->heap};

    for (uint32_t i = 0; i < 3 * CIR_COUNT(ranges); i++) {
        const float *range = ranges[i / 3];
        CirTrack whole = {.target = CIR_TRACK_WEIGHTS, .interpolation = i % 3, .width = 1};
        CIR_SET_ITEMS(whole.times, times, 3);
        CIR_SET_ITEMS(whole.values, values, whole.interpolation == CIR_INTERPOLATION_CUBIC ? 9 : 3);
        CirTrack cut = whole;
        assert_true(cir_track_cut(&arena, &cut, range[0], range[1]));

        for (uint32_t step = 0; step <= 16; step++) {
            const float time = (range[1] - range[0]) * (float)step / 16;
            float got;
            float wanted;
            cir_track_sample(&cut, time, &got);
            cir_track_sample(&whole, range[0] + time, &wanted);
            assert_floats(&got, wanted);
        }
    }
    cir_arena_free(&arena);
}

MODEL_TEST(a_collider_can_stand_in_for_drawing)
{
    write_model(project, "colliders = [{ mesh = \"UCX_*\" shape = \"convex\" hidden = true }]");
    const CirModel *model = compile(project, "model.gltf");
    const CirModelCollider *collider = CIR_ITEMS(model->colliders);

    assert_int_equal(model->colliders.count, 1);
    assert_int_equal(collider->shape, CIR_MODEL_COLLIDER_CONVEX);
    assert_floats(&collider->bounds, 0, 0, 0, 1, 1, 0);
    assert_floats(&collider->transform.rows[2], 0, 0, 1, 2);
    assert_bounds(model, 0, 0, 0, 1, 1, 0);

    write_model(project, "colliders = [\"sail\"]");
    model = compile(project, "model.gltf");
    assert_int_equal(model->colliders.count, 2);
    assert_int_equal(model->parts.count, 2);
}

MODEL_TEST(texture_settings_reach_images_beside_the_model)
{
    write_model(project, "textures = { filter = \"nearest\" compression = \"bc1\" }");
    const CirMaterial *material = material_of(project, compile(project, "model.gltf"), 0);
    const CirTexture *texture = compile(project, texture_name(material, "emissive_texture"));

    assert_int_equal(texture->format, CIR_PIXEL_BC1_SRGB);
    assert_int_equal(cir_material_sampler(CIR_ITEMS(material->textures), texture).filter,
                     CIR_FILTER_NEAREST);
}

MODEL_TEST(a_name_that_matches_nothing_is_a_warning_with_its_line)
{
    static const char *const settings_and_hints[][2] = {
        {"\nmaterials = { Canvs = \"cloth.material\" }", "did you mean \"Canvas\""},
        {"\nclips = [{ source = \"wlak\" drop = true }]", "did you mean \"walk\""},
        {"\ncolliders = [{ mesh = \"sial\" }]", "did you mean \"sail\""},
    };
    cir_test_project_write(project, "cloth.material", "roughness = 1");

    for (uint32_t i = 0; i < CIR_COUNT(settings_and_hints); i++) {
        write_model(project, settings_and_hints[i][0]);
        compile(project, "model.gltf");
        assert_contains(only_warning(project)->message, settings_and_hints[i][1]);
        assert_string_equal(only_warning(project)->path, "model.gltf.import");
        assert_int_equal(only_warning(project)->place.line, 2);
    }
}

MODEL_TEST(settings_that_cannot_work_are_errors_with_their_line)
{
    static const char *const settings[] = {
        "\nscale = 0",
        "\nsacle = 2",
        "\nmaterials = { Canvas = \"absent.material\" }",
        "\nclips = [{ source = \"walk\" start = 2 end = 1 }]",
        "\nclips = [{ source = \"walk\" start = 9 }]",
        "\nclips = [{ source = \"walk\" name = \"idle\" }]",
        "\ncolliders = [{ shape = \"blob\" }]",
    };
    for (uint32_t i = 0; i < CIR_COUNT(settings); i++) {
        write_model(project, settings[i]);
        const CirError *error = compile_error(project, "model.gltf");
        assert_string_equal(error->path, "model.gltf.import");
        assert_int_equal(error->place.line, 2);
    }
}

int settings_tests(void)
{
    const struct CMUnitTest tests[] = {
        model_test(scale_and_up_apply_to_vertices_nodes_and_clips),
        model_test(a_material_is_remapped_by_name),
        model_test(clips_are_cut_renamed_and_dropped),
        model_test(a_cut_leaves_every_kind_of_curve_as_it_was),
        model_test(a_collider_can_stand_in_for_drawing),
        model_test(texture_settings_reach_images_beside_the_model),
        model_test(a_name_that_matches_nothing_is_a_warning_with_its_line),
        model_test(settings_that_cannot_work_are_errors_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
