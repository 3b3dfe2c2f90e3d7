// Files that are cut off, damaged or hostile give an error and never a crash.
#include <stdio.h>
#include <string.h>

#include "fixture.h"

#define PRIMITIVE(contents) "'meshes': [{'primitives': [{" contents "}]}]"
#define POSITIONS "'attributes': {'POSITION': 0}"
#define CHANNEL(input, output, node)                                                               \
    ONE_NODE "," TRIANGLE_MESH ", 'animations': [{'samplers': [{'input': " input                   \
             ", 'output': " output "}], 'channels': [{'sampler': 0, 'target': {'node': " node      \
             ", 'path': 'scale'}}]}]"

MODEL_TEST(each_bad_reference_or_number_is_named)
{
    static const char *const files_and_mentions[][2] = {
        {PRIMITIVE("'attributes': {'POSITION': 99}"), "accessor 99"},
        {PRIMITIVE("'attributes': {'POSITION': 1}"), "components"},
        {PRIMITIVE("'attributes': {'POSITION': 2}"), "finite"},
        {PRIMITIVE("'attributes': {'POSITION': 0, 'COLOR_0': 3}"), "COLOR_0"},
        {PRIMITIVE(POSITIONS ", 'indices': 1"), "index 9"},
        {PRIMITIVE(POSITIONS ", 'material': 4"), "material 4"},
        {PRIMITIVE(POSITIONS ", 'mode': 7"), "mode 7"},
        {PRIMITIVE(POSITIONS ", 'targets': [{'POSITION': 6}]"), "POSITION"},
        {"'nodes': [{'mesh': 0}]", "mesh 0"},
        {"'nodes': [{'children': [5]}]", "node 5"},
        {"'nodes': [{'children': [1]}, {'children': [0]}], 'scenes': [{'nodes': [0]}]", "ancestor"},
        {"'nodes': [{'children': [2]}, {'children': [2]}, {}]", "two parents"},
        {"'nodes': [{'scale': [1e300, 1, 1]}]", "finite"},
        {"'nodes': [{'camera': 3}]", "camera 3"},
        {TRIANGLE_MESH ", 'nodes': [{'scale': [1e30, 1, 1], 'children': [1]},"
                       "{'scale': [1e30, 1, 1], 'mesh': 0}]",
         "too large"},
        {"'scene': 2, 'scenes': [{}]", "scene 2"},
        {"'skins': [{'joints': [8]}]", "node 8"},
        {PRIMITIVE("'mode': 0, 'attributes': {'POSITION': 6, 'JOINTS_0': 3, 'WEIGHTS_0': "
                   "3}") ","
                         "'skins': [{'joints': [0]}], 'nodes': [{'mesh': 0, 'skin': 0}]",
         "joint 4"},
        {"'materials': [{'normalTexture': {'index': 2}}]", "texture 2"},
        {"'materials': [{'normalTexture': {'index': 0}}], 'textures': [{'source': 6}]", "image 6"},
        {CHANNEL("4", "0", "0"), "back in time"},
        {CHANNEL("5", "0", "0"), "2 keys"},
        {CHANNEL("5", "0", "1"), "node 1"},
    };

    Gltf gltf = gltf_with_triangle();
    add_bytes(&gltf, "SCALAR", 0, 1, 9);
    add_floats(&gltf, "VEC3", 0, 0, 0, 1, 0, 0, __builtin_inff(), 1, 0);
    add_bytes(&gltf, "VEC4", 1, 2, 3, 4);
    add_floats(&gltf, "SCALAR", 0, 2, 1);
    add_floats(&gltf, "SCALAR", 0, 1);
    add_floats(&gltf, "VEC3", 0, 0, 0);

    for (uint32_t i = 0; i < CIR_COUNT(files_and_mentions); i++) {
        write_gltf(project, &gltf, files_and_mentions[i][0]);
        const CirError *error = compile_error(project, "model.gltf");
        assert_contains(error->message, files_and_mentions[i][1]);
        assert_string_equal(error->path, "model.gltf");
    }
}

MODEL_TEST(an_accessor_cannot_reach_outside_its_view)
{
    static const char *const accessors[] = {
        "'bufferView': 0, 'count': 4",
        "'bufferView': 0, 'count': 3, 'byteOffset': 4",
        "'bufferView': 0, 'count': 1537228672809129302",
        "'bufferView': 0, 'count': 1, 'byteOffset': 18446744073709551612",
        "'bufferView': 1, 'count': 3",
        "'count': 4000000000",
        "'count': 3, 'sparse': {'count': 5, 'values': {'bufferView': 0},"
        "'indices': {'bufferView': 0, 'componentType': 5125}}",
        "'count': 3, 'sparse': {'count': 1, 'values': {'bufferView': 0},"
        "'indices': {'bufferView': 0, 'byteOffset': 12, 'componentType': 5125}}",
    };

    for (uint32_t i = 0; i < CIR_COUNT(accessors); i++) {
        Gltf gltf = gltf_with_triangle();
        snprintf(gltf.accessors, sizeof gltf.accessors,
                 "{'componentType': 5126, 'type': 'VEC3', %s}", accessors[i]);
        write_gltf(project, &gltf, TRIANGLE_MESH);
        assert_contains(compile_error(project, "model.gltf")->message, "accessor 0");
    }
}

MODEL_TEST(faults_of_a_gltf_file_have_their_line)
{
    const Gltf gltf = gltf_with_triangle();
    write_gltf(project, &gltf, "\n'nodes': [{'name': oops}]");
    assert_int_equal(compile_error(project, "model.gltf")->place.line, 6);

    write_gltf(project, &gltf, "'extensionsRequired': ['KHR_texture_basisu']");
    assert_int_equal(compile_error(project, "model.gltf")->place.line, 5);
    assert_contains(compile_error(project, "model.gltf")->message, "KHR_texture_basisu");

    write_gltf(project, &gltf, TRIANGLE_MESH);
    cir_test_project_write_bytes(project, "model.bin", gltf.bytes, gltf.size - 1);
    assert_int_equal(compile_error(project, "model.gltf")->place.line, 2);
    assert_contains(compile_error(project, "model.gltf")->message, "model.bin");

    cir_test_project_write(project, "model.bin",
                           "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 36\n");
    assert_contains(compile_error(project, "model.gltf")->message, "LFS");
}

MODEL_TEST(a_required_extension_that_only_refines_a_material_is_a_warning)
{
    const Gltf gltf = gltf_with_triangle();
    write_gltf(project, &gltf, TRIANGLE_MESH ", 'extensionsRequired': ['KHR_materials_sheen']");
    compile(project, "model.gltf");
    assert_contains(only_warning(project)->message, "KHR_materials_sheen");
}

MODEL_TEST(a_glb_that_is_cut_off_anywhere_is_an_error)
{
    uint8_t bytes[4096];
    const size_t size = read_test_file("cases/gltf_skin_bounds", "crane.glb", bytes, sizeof bytes);

    for (size_t length = 0; length < size; length += length < 32 ? 1 : 61) {
        cir_test_project_write_bytes(project, "model.glb", bytes, length);
        assert_string_equal(compile_error(project, "model.glb")->path, "model.glb");
    }
}

// Changing a digit keeps the JSON whole, so the damage reaches the code that follows indices.
MODEL_TEST(a_changed_digit_gives_a_sound_model_or_an_error)
{
    uint8_t bytes[4096];
    const size_t size = read_test_file("cases/gltf_skin_bounds", "crane.glb", bytes, sizeof bytes);
    uint32_t error_count = 0;

    for (size_t i = 0; i < size; i++) {
        const uint8_t kept = bytes[i];
        if (kept >= '0' && kept <= '9') {
            bytes[i] = (uint8_t)('0' + (kept - '0' + 1 + i % 9) % 10);
            cir_test_project_write_bytes(project, "model.glb", bytes, size);
            bytes[i] = kept;
            if (cir_test_project_compile(project, "model.glb") == NULL) {
                assert_null(strstr(project->diagnostics.kept[0].message, "compiled model"));
                error_count++;
            }
        }
    }
    assert_true(error_count > 0);
}

MODEL_TEST(a_file_of_another_kind_is_an_error_in_every_format)
{
    static const char *const names[] = {"a.gltf", "a.glb", "a.fbx", "a.dae", "a.obj", "a.x"};
    static const char *const contents[] = {
        "",
        "<!DOCTYPE html>\n<html><body>404: this page is not the model</body></html>\n",
        "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 36\n",
    };

    for (uint32_t i = 0; i < CIR_COUNT(names); i++) {
        for (uint32_t k = 0; k < CIR_COUNT(contents); k++) {
            cir_test_project_write(project, names[i], contents[k]);
            assert_string_equal(compile_error(project, names[i])->path, names[i]);
        }
    }
}

MODEL_TEST(the_check_refuses_compiled_data_with_a_bad_index)
{
    const CirModel *good = compile(project, "core/models/cube");
    const CirPrimitive sound = {
        .streams = {16, 16},
        .vertex_count = 24,
        .indices = CIR_ITEMS(good->primitives)[0].indices,
        .index_count = 36,
        .index_size = 2,
    };
    CirPrimitive primitive = sound;
    CirModelPart part = {0};
    CirModelNode node = {0, CIR_MODEL_NONE, CIR_MODEL_NONE, CIR_MODEL_NONE};
    CirModel model = {0};
    CIR_SET_ITEMS(model.geometry, CIR_ITEMS(good->geometry), good->geometry.count);
    CIR_SET_ITEMS(model.materials, CIR_ITEMS(good->materials), 1);
    CIR_SET_ITEMS(model.primitives, &primitive, 1);
    CIR_SET_ITEMS(model.parts, &part, 1);
    CIR_SET_ITEMS(model.nodes, &node, 1);

    const struct {
        uint32_t *field;
        uint32_t value;
    } faults[] = {
        {&primitive.vertex_count, 23},
        {&primitive.index_count, 35},
        {&primitive.index_size, 1},
        {&primitive.indices, UINT32_MAX - 15},
        {&primitive.material, 1},
        {&primitive.streams[CIR_STREAM_NORMAL], 0},
        {&primitive.streams[CIR_STREAM_UV1], good->geometry.count / 16 * 16},
        {&part.primitive, 1},
        {&part.node, 1},
        {&node.parent, 0},
        {&node.mesh, 0},
    };
    for (uint32_t i = 0; i < CIR_COUNT(faults); i++) {
        assert_true(cir_model_check(&model, NULL));
        const uint32_t kept = *faults[i].field;
        *faults[i].field = faults[i].value;
        assert_false(cir_model_check(&model, NULL));
        *faults[i].field = kept;
    }
}

int damage_tests(void)
{
    const struct CMUnitTest tests[] = {
        model_test(each_bad_reference_or_number_is_named),
        model_test(an_accessor_cannot_reach_outside_its_view),
        model_test(faults_of_a_gltf_file_have_their_line),
        model_test(a_required_extension_that_only_refines_a_material_is_a_warning),
        model_test(a_glb_that_is_cut_off_anywhere_is_an_error),
        model_test(a_changed_digit_gives_a_sound_model_or_an_error),
        model_test(a_file_of_another_kind_is_an_error_in_every_format),
        model_test(the_check_refuses_compiled_data_with_a_bad_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
