// Nodes, lights, cameras and poses, through glTF.
#include "fixture.h"

MODEL_TEST(parents_come_first_and_only_the_default_scene_is_drawn)
{
    const Gltf gltf = gltf_with_triangle();
    write_gltf(project, &gltf,
               TRIANGLE_MESH ", 'scene': 1, 'scenes': [{'nodes': [2]}, {'nodes': [1]}],"
                             "'nodes': [{'name': 'child', 'mesh': 0, 'translation': [1, 0, 0]},"
                             "{'name': 'parent', 'children': [0], 'scale': [2, 2, 2]},"
                             "{'name': 'other', 'mesh': 0, 'translation': [50, 0, 0]}]");
    const CirModel *model = compile(project, "model.gltf");
    const CirModelNode *nodes = CIR_ITEMS(model->nodes);

    assert_int_equal(nodes[0].name, cir_name("parent"));
    assert_int_equal(nodes[1].parent, 0);
    assert_true(nodes[2].hidden);
    assert_int_equal(model->parts.count, 1);
    assert_bounds(model, 2, 0, 0, 4, 2, 0);
}

// A box around the turned box would reach down to -0.707 in X and up to 1.414 in Y.
MODEL_TEST(bounds_hug_a_turned_mesh)
{
    const Gltf gltf = gltf_with_triangle();
    write_gltf(project, &gltf,
               TRIANGLE_MESH ", 'nodes': [{'mesh': 0, 'rotation': [0, 0, 0.382683, 0.92388]}]");
    const CirModel *model = compile(project, "model.gltf");
    assert_bounds(model, -0.7071f, 0, 0, 0.7071f, 0.7071f, 0);
}

MODEL_TEST(instances_are_parts_of_one_primitive)
{
    Gltf gltf = gltf_with_triangle();
    add_floats(&gltf, "VEC3", 5, 0, 0, 7, 0, 0);
    write_gltf(project, &gltf,
               TRIANGLE_MESH ", 'nodes': [{'mesh': 0, 'translation': [0, 0, 1], 'extensions':"
                             "{'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 1}}}}]");
    const CirModel *model = compile(project, "model.gltf");

    assert_int_equal(model->parts.count, 2);
    assert_int_equal(model->primitives.count, 1);
    assert_bounds(model, 5, 0, 1, 8, 1, 1);
}

MODEL_TEST(lights_and_cameras_are_placed_without_scale)
{
    const Gltf gltf = gltf_with_triangle();
    write_gltf(project, &gltf,
               "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'spot', 'range': 9,"
               "'color': [1, 0.5, 0], 'intensity': 40, 'spot': {'outerConeAngle': 0.5}}]}},"
               "'cameras': [{'type': 'orthographic', 'orthographic':"
               "{'xmag': 4, 'ymag': 2, 'znear': 1, 'zfar': 8}}],"
               "'nodes': [{'scale': [3, 3, 3], 'children': [1]}, {'translation': [0, 1, 0],"
               "'camera': 0, 'extensions': {'KHR_lights_punctual': {'light': 0}}}]");
    const CirModel *model = compile(project, "model.gltf");
    const CirModelLight *light = CIR_ITEMS(model->lights);
    const CirModelCamera *camera = CIR_ITEMS(model->cameras);

    assert_int_equal(light->type, CIR_MODEL_LIGHT_SPOT);
    assert_floats(&light->color, 1, 0.5f, 0, 40, 9, 0, 0.5f);
    assert_floats(&light->transform, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1, 0);
    assert_true(camera->orthographic);
    assert_floats(&camera->height, 4, 2, 1, 8);
    assert_floats(&camera->transform, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1, 0);
}

static void write_slide(CirTestProject *project)
{
    Gltf gltf = gltf_with_triangle();
    add_floats(&gltf, "SCALAR", 1, 3);
    add_floats(&gltf, "VEC3", 10, 0, 0, 20, 0, 0);
    add_floats(&gltf, "SCALAR", 0, 5);
    write_gltf(project, &gltf,
               TRIANGLE_MESH "," ONE_NODE
                             ", 'animations': [{'samplers': [{'input': 1, 'output': 2},"
                             "{'input': 3, 'output': 3}], 'channels': ["
                             "{'sampler': 1, 'target': {'path': 'pointer'}},"
                             "{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}]");
}

MODEL_TEST(a_clip_leaves_the_rest_pose_alone_and_holds_its_first_key)
{
    write_slide(project);
    const CirModel *rest = compile(project, "model.gltf");
    const CirBounds before = played_bounds(project, "model.gltf", 0);
    const CirBounds during = played_bounds(project, "model.gltf", 1.5f);

    assert_bounds(rest, 0, 0, 0, 1, 1, 0);
    assert_floats(&before, 10, 0, 0, 11, 1, 0);
    assert_floats(&during, 12.5f, 0, 0, 13.5f, 1, 0);
}

MODEL_TEST(the_materials_of_a_name_with_options_load)
{
    write_slide(project);
    assert_non_null(material_of(project, compile(project, "model.gltf?lightmapped"), 0));
}

MODEL_TEST(a_channel_without_a_node_is_ignored_but_counts_towards_the_length)
{
    write_slide(project);
    const CirModel *model = compile(project, "model.gltf?tracks");

    assert_int_equal(CIR_ITEMS(model->clips)[0].tracks.count, 1);
    assert_floats(&model->summary.longest_clip_s, 5);
}

int scene_tests(void)
{
    const struct CMUnitTest tests[] = {
        model_test(parents_come_first_and_only_the_default_scene_is_drawn),
        model_test(bounds_hug_a_turned_mesh),
        model_test(instances_are_parts_of_one_primitive),
        model_test(lights_and_cameras_are_placed_without_scale),
        model_test(a_clip_leaves_the_rest_pose_alone_and_holds_its_first_key),
        model_test(the_materials_of_a_name_with_options_load),
        model_test(a_channel_without_a_node_is_ignored_but_counts_towards_the_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
