// Topology, normals, tangents, skins and compressed meshes, through glTF.
#include <meshoptimizer.h>
#include <stdio.h>

#include "fixture.h"

MODEL_TEST(strips_fans_and_loops_become_lists)
{
    Gltf gltf = {0};
    add_floats(&gltf, "VEC3", 0, 1, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0);
    add_bytes(&gltf, "SCALAR", 1, 3, 2, 0);
    write_gltf(project, &gltf,
               "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 5},"
               "{'attributes': {'POSITION': 0}, 'indices': 1, 'mode': 6},"
               "{'attributes': {'POSITION': 0}, 'mode': 2},"
               "{'attributes': {'POSITION': 0}, 'mode': 3},"
               "{'attributes': {'POSITION': 0}, 'mode': 0}]}]," ONE_NODE);
    const CirModel *model = compile(project, "model.gltf");

    const uint32_t modes_and_counts[][2] = {
        {CIR_PRIMITIVE_TRIANGLES, 6}, {CIR_PRIMITIVE_TRIANGLES, 6}, {CIR_PRIMITIVE_LINES, 8},
        {CIR_PRIMITIVE_LINES, 6},     {CIR_PRIMITIVE_POINTS, 4},
    };
    for (uint32_t i = 0; i < CIR_COUNT(modes_and_counts); i++) {
        assert_int_equal(CIR_ITEMS(model->primitives)[i].mode, modes_and_counts[i][0]);
        assert_int_equal(CIR_ITEMS(model->primitives)[i].index_count, modes_and_counts[i][1]);
        assert_int_equal(CIR_ITEMS(model->primitives)[i].vertex_count, 4);
        assert_floats(&parameter(material_of(project, model, i), "unlit")->numbers, i >= 2);
    }

    // Every triangle of the strip and of the fan faces the same way as the first.
    for (uint32_t i = 0; i < 12; i++) {
        assert_floats(corner(model, i / 6, i % 6, CIR_STREAM_NORMAL).raw, 0, 0, 1);
    }
}

MODEL_TEST(missing_normals_are_flat)
{
    Gltf gltf = {0};
    add_floats(&gltf, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1);
    add_bytes(&gltf, "SCALAR", 0, 1, 2, 0, 2, 3);
    write_gltf(project, &gltf,
               "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}]");
    const CirModel *model = compile(project, "model.gltf");

    assert_int_equal(model->summary.vertices, 6);
    for (uint32_t i = 0; i < 6; i += 3) {
        const bool faces_z = corner(model, 0, i, CIR_STREAM_NORMAL).z > 0.5f;
        for (uint32_t k = 0; k < 3; k++) {
            assert_floats(corner(model, 0, i + k, CIR_STREAM_NORMAL).raw, !faces_z, 0, faces_z);
        }
    }
}

MODEL_TEST(normals_without_direction_are_replaced)
{
    Gltf gltf = gltf_with_triangle();
    add_floats(&gltf, "VEC3", 0, 0, 0, __builtin_nanf(""), 0, 1, 0, 0, 7);
    write_gltf(project, &gltf,
               "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 1}}]}]");
    const CirModel *model = compile(project, "model.gltf");

    for (uint32_t i = 0; i < 3; i++) {
        assert_floats(corner(model, 0, i, CIR_STREAM_NORMAL).raw, 0, 0, 1);
    }
}

// The image stands upright on the right triangle and is mirrored on the left. On both, the
// bitangent must point up it, along +Y.
MODEL_TEST(tangents_split_where_the_mapping_is_mirrored)
{
    Gltf gltf = {0};
    add_floats(&gltf, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0);
    add_floats(&gltf, "VEC2", 0, 1, 1, 1, 0, 0, 1, 1);
    add_bytes(&gltf, "SCALAR", 0, 1, 2, 0, 2, 3);
    write_gltf(project, &gltf,
               "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1},"
               "'indices': 2}]}]");
    const CirModel *model = compile(project, "model.gltf");

    assert_int_equal(model->summary.vertices, 6);
    for (uint32_t i = 0; i < 6; i += 3) {
        float side = 0;
        for (uint32_t k = 0; k < 3; k++) {
            side += corner(model, 0, i + k, CIR_STREAM_POSITION).x;
        }
        for (uint32_t k = 0; k < 3; k++) {
            assert_floats(corner(model, 0, i + k, CIR_STREAM_TANGENT).raw, side, 0, 0, side);
        }
    }
}

MODEL_TEST(welding_keeps_apart_what_a_late_morph_target_moves_apart)
{
    Gltf gltf = {0};
    add_floats(&gltf, "VEC3", 0, 0, 0, 0, 0, 0, 0, 0, 0);
    add_floats(&gltf, "VEC3", 0, 0, 0, 0, 0, 0, 0, 0, 5);
#define STILL "{'POSITION': 0, 'NORMAL': 0}, {'POSITION': 0, 'NORMAL': 0}, {'POSITION': 0},"
    write_gltf(project, &gltf,
               "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 0,"
               "'targets': [" STILL STILL STILL STILL "{'POSITION': 1}]}]}]");
    const CirModel *model = compile(project, "model.gltf");

    assert_int_equal(model->summary.morph_targets, 13);
    assert_int_equal(model->summary.vertices, 2);
}

MODEL_TEST(default_morph_weights_are_drawn_and_a_node_can_replace_them)
{
    Gltf gltf = gltf_with_triangle();
    add_floats(&gltf, "VEC3", 0, 0, 0, 4, 0, 0, 0, 0, 0);
    write_gltf(project, &gltf,
               "'meshes': [{'primitives': [{'attributes': {'POSITION': 0},"
               "'targets': [{'POSITION': 1}]}], 'weights': [0.5],"
               "'extras': {'targetNames': ['stretch']}}],"
               "'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [0]}]");
    const CirModel *model = compile(project, "model.gltf");
    const CirModelPart *parts = CIR_ITEMS(model->parts);
    const CirPrimitive *primitives = CIR_ITEMS(model->primitives);

    assert_bounds(model, 0, 0, 0, 3, 1, 0);
    assert_int_equal(parts[0].primitive, 1);
    assert_int_equal(parts[1].primitive, 0);
    assert_int_equal(primitives[1].source, 0);
    assert_int_equal(primitives[1].indices, primitives[0].indices);
    assert_floats(&primitives[0].bounds, 0, 0, 0, 1, 1, 0);
    assert_int_equal(CIR_ITEMS(CIR_ITEMS(model->meshes)[0].targets)[0].name, cir_name("stretch"));
}

MODEL_TEST(the_four_strongest_influences_are_kept_and_sum_to_one)
{
    Gltf gltf = {0};
    add_floats(&gltf, "VEC3", 0, 0, 0);
    add_bytes(&gltf, "VEC4", 0, 1, 2, 3);
    add_floats(&gltf, "VEC4", 0.1f, 1, 3, 2);
    add_bytes(&gltf, "VEC4", 4, 200, 0, 0);
    add_floats(&gltf, "VEC4", 4, 0, 0, 0);
    write_gltf(project, &gltf,
               "'meshes': [{'primitives': [{'mode': 0, 'attributes': {'POSITION': 0,"
               "'JOINTS_0': 1, 'WEIGHTS_0': 2, 'JOINTS_1': 3, 'WEIGHTS_1': 4}}]}],"
               "'skins': [{'joints': [0, 1, 2, 3, 4]}],"
               "'nodes': [{'translation': [99, 0, 0]}, {}, {}, {}, {'translation': [0, 10, 0]},"
               "{'mesh': 0, 'skin': 0}]");
    const CirModel *model = compile(project, "model.gltf");

    assert_floats(corner(model, 0, 0, CIR_STREAM_JOINTS).raw, 4, 2, 3, 1);
    assert_floats(corner(model, 0, 0, CIR_STREAM_WEIGHTS).raw, 0.4f, 0.3f, 0.2f, 0.1f);
    assert_bounds(model, 0, 4, 0, 0, 4, 0);
}

// One joint rises by 1 and the other by 3. The weights sum to a half, to three, and to nothing.
MODEL_TEST(weights_that_do_not_sum_to_one_neither_shrink_nor_swell_a_moving_mesh)
{
    Gltf gltf = {0};
    add_floats(&gltf, "VEC3", 1, 0, 0, 2, 0, 0, 3, 0, 0);
    add_bytes(&gltf, "VEC4", 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0);
    add_floats(&gltf, "VEC4", 0.25f, 0.25f, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0);
    write_gltf(project, &gltf,
               "'meshes': [{'primitives': [{'mode': 0, 'attributes': {'POSITION': 0,"
               "'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}], 'skins': [{'joints': [0, 1]}],"
               "'nodes': [{'translation': [0, 1, 0]}, {'translation': [0, 3, 0]},"
               "{'mesh': 0, 'skin': 0}]");
    const CirModel *model = compile(project, "model.gltf");
    const uint32_t posed = CIR_ITEMS(model->parts)[0].primitive;

    assert_floats(corner(model, posed, 0, CIR_STREAM_POSITION).raw, 1, 2, 0);
    assert_floats(corner(model, posed, 1, CIR_STREAM_POSITION).raw, 2, 3, 0);
    assert_floats(corner(model, posed, 2, CIR_STREAM_POSITION).raw, 3, 1, 0);
    assert_floats(corner(model, 0, 0, CIR_STREAM_WEIGHTS).raw, 0.5f, 0.5f, 0, 0);
    assert_floats(corner(model, 0, 1, CIR_STREAM_WEIGHTS).raw, 1, 0, 0, 0);
    assert_floats(corner(model, 0, 2, CIR_STREAM_WEIGHTS).raw, 1, 0, 0, 0);
}

MODEL_TEST(a_mirrored_skeleton_leaves_its_mirror_in_the_transform)
{
    Gltf gltf = gltf_with_triangle();
    add_bytes(&gltf, "VEC4", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    add_floats(&gltf, "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    write_gltf(project, &gltf,
               "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1,"
               "'WEIGHTS_0': 2}}]}], 'skins': [{'joints': [0]}],"
               "'nodes': [{'scale': [1, -2, 1]}, {'mesh': 0, 'skin': 0}]");
    const CirModel *model = compile(project, "model.gltf");

    assert_bounds(model, 0, -2, 0, 1, 0, 0);
    assert_floats(&CIR_ITEMS(model->parts)[0].transform, -1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0);
    assert_floats(corner(model, 1, 0, CIR_STREAM_NORMAL).raw, 0, 0, 1);
}

static void write_draco(CirTestProject *project, size_t bytes_to_drop, int color_id)
{
    uint8_t bytes[512];
    const size_t size = encode_draco_square(bytes, sizeof bytes);
    assert_true(size > bytes_to_drop);

    Gltf gltf = {0};
    add_accessor(&gltf, "SCALAR", 5121, bytes, size - bytes_to_drop);
    snprintf(gltf.accessors, sizeof gltf.accessors,
             "{'componentType': 5126, 'type': 'VEC3', 'count': 4},"
             "{'componentType': 5121, 'type': 'VEC3', 'count': 4, 'normalized': true},"
             "{'componentType': 5123, 'type': 'SCALAR', 'count': 6}");
    write_gltf(project, &gltf,
               cir_path_format("'extensionsRequired': ['KHR_draco_mesh_compression'],"
                               "'meshes': [{'primitives': [{'indices': 2, 'attributes':"
                               "{'POSITION': 0, 'COLOR_0': 1}, 'extensions':"
                               "{'KHR_draco_mesh_compression': {'bufferView': 0, 'attributes':"
                               "{'POSITION': 0, 'COLOR_0': %d}}}}]}]," ONE_NODE,
                               color_id)
                   .text);
}

MODEL_TEST(draco_meshes_are_decoded)
{
    write_draco(project, 0, 1);
    const CirModel *model = compile(project, "model.gltf");

    assert_int_equal(model->summary.triangles, 2);
    assert_bounds(model, 0, 0, 0, 2, 2, 0);
    assert_floats(corner(model, 0, 0, CIR_STREAM_COLOR).raw, 1, 0.2f, 0, 1);
}

MODEL_TEST(damaged_draco_data_is_an_error)
{
    write_draco(project, 30, 1);
    assert_contains(compile_error(project, "model.gltf")->message, "Draco");
    write_draco(project, 0, 7);
    assert_contains(compile_error(project, "model.gltf")->message, "COLOR_0");
}

MODEL_TEST(meshopt_views_are_decoded_without_their_fallback_buffer)
{
    const float positions[] = {0, 0, 0, 3, 0, 0, 0, 5, 0};
    uint8_t packed[512];
    const size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, positions, 3, 12);
    cir_test_project_write_bytes(project, "packed.bin", packed, size);

    const CirPath text = cir_path_format(
        "{\"asset\": {\"version\": \"2.0\"}, \"extensionsRequired\": [\"EXT_meshopt_compression\"],"
        "\"buffers\": [{\"uri\": \"packed.bin\", \"byteLength\": %zu}, {\"byteLength\": 36}],"
        "\"bufferViews\": [{\"buffer\": 1, \"byteLength\": 36, \"extensions\":"
        "{\"EXT_meshopt_compression\": {\"buffer\": 0, \"byteLength\": %zu, \"byteStride\": 12,"
        "\"count\": 3, \"mode\": \"ATTRIBUTES\"}}}], \"accessors\": [{\"bufferView\": 0,"
        "\"componentType\": 5126, \"type\": \"VEC3\", \"count\": 3}], \"nodes\": [{\"mesh\": 0}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}]}",
        size, size);
    cir_test_project_write(project, "model.gltf", text.text);

    const CirModel *model = compile(project, "model.gltf");
    assert_bounds(model, 0, 0, 0, 3, 5, 0);
}

int geometry_tests(void)
{
    const struct CMUnitTest tests[] = {
        model_test(strips_fans_and_loops_become_lists),
        model_test(missing_normals_are_flat),
        model_test(normals_without_direction_are_replaced),
        model_test(tangents_split_where_the_mapping_is_mirrored),
        model_test(welding_keeps_apart_what_a_late_morph_target_moves_apart),
        model_test(default_morph_weights_are_drawn_and_a_node_can_replace_them),
        model_test(the_four_strongest_influences_are_kept_and_sum_to_one),
        model_test(weights_that_do_not_sum_to_one_neither_shrink_nor_swell_a_moving_mesh),
        model_test(a_mirrored_skeleton_leaves_its_mirror_in_the_transform),
        model_test(draco_meshes_are_decoded),
        model_test(damaged_draco_data_is_an_error),
        model_test(meshopt_views_are_decoded_without_their_fallback_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
