// Materials and their images.
#include "asset/texture.h"
#include "fixture.h"

#define MESH_WITH_MATERIAL                                                                         \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
#define ONE_IMAGE_TWICE                                                                            \
    MESH_WITH_MATERIAL                                                                             \
    "'textures': [{'source': 0}], 'materials': [{'normalTexture': {'index': 0},"                   \
    "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"

static const CirMaterial *compile_material(CirTestProject *project, const char *rest)
{
    const Gltf gltf = gltf_with_triangle();
    write_gltf(project, &gltf, rest);
    return material_of(project, compile(project, "model.gltf"), 0);
}

MODEL_TEST(gltf_defaults_are_written_out)
{
    const CirMaterial *material = compile_material(project, TRIANGLE_MESH);

    assert_int_equal(material->shader, cir_name(CIR_STANDARD_SHADER));
    assert_floats(&parameter(material, "base_color")->numbers, 1, 1, 1, 1);
    assert_floats(&parameter(material, "metallic")->numbers, 1);
    assert_floats(&parameter(material, "roughness")->numbers, 1);
    assert_int_equal(parameter(material, "alpha")->word, cir_name("opaque"));
}

MODEL_TEST(factors_and_extensions_become_parameters)
{
    const CirMaterial *material = compile_material(
        project, MESH_WITH_MATERIAL
        "'materials': [{'alphaMode': 'MASK', 'alphaCutoff': 0.25, 'doubleSided': true,"
        "'emissiveFactor': [1, 0.5, 0], 'extensions': {'KHR_materials_unlit': {},"
        "'KHR_materials_emissive_strength': {'emissiveStrength': 8}}}]");

    assert_int_equal(parameter(material, "alpha")->word, cir_name("mask"));
    assert_floats(&parameter(material, "alpha_cutoff")->numbers, 0.25f);
    assert_floats(&parameter(material, "double_sided")->numbers, 1);
    assert_floats(&parameter(material, "unlit")->numbers, 1);
    assert_floats(&parameter(material, "emissive")->numbers, 1, 0.5f, 0);
    assert_floats(&parameter(material, "emissive_strength")->numbers, 8);
}

MODEL_TEST(a_specular_factor_masks_highlights_and_reflections_but_not_of_metal)
{
#define DULL "'extensions': {'KHR_materials_specular': {'specularFactor': 0.25}}}]"
    const CirMaterial *cloth =
        compile_material(project, MESH_WITH_MATERIAL
                         "'materials': [{'pbrMetallicRoughness': {'metallicFactor': 0}," DULL);
    assert_floats(&parameter(cloth, "specular")->numbers, 0.25f);
    assert_floats(&parameter(cloth, "reflection")->numbers, 0.25f);

    const CirMaterial *metal = compile_material(project, MESH_WITH_MATERIAL "'materials': [{" DULL);
    assert_floats(&parameter(metal, "specular")->numbers, 1);
}

MODEL_TEST(glass_is_blended)
{
    const CirMaterial *material = compile_material(
        project, MESH_WITH_MATERIAL
        "'materials': [{'pbrMetallicRoughness': {'metallicFactor': 0},"
        "'extensions': {'KHR_materials_transmission': {'transmissionFactor': 1}}}]");

    assert_int_equal(parameter(material, "alpha")->word, cir_name("blend"));
    assert_true(parameter(material, "base_color")->numbers.w < 0.5f);
}

MODEL_TEST(a_texture_keeps_its_sampler_transform_and_uv_set)
{
    Gltf gltf = gltf_with_triangle();
    add_floats(&gltf, "VEC2", 7, 8, 7, 8, 7, 8);
    cir_test_project_write_bytes(project, "red.png", red_png, sizeof red_png);
    write_gltf(project, &gltf,
               "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_3': 1},"
               "'material': 0}]}], 'images': [{'uri': 'red.png'}],"
               "'samplers': [{'magFilter': 9728, 'wrapS': 33648}],"
               "'textures': [{'source': 0, 'sampler': 0}], 'materials': [{'emissiveTexture':"
               "{'index': 0, 'extensions': {'KHR_texture_transform':"
               "{'offset': [0.5, 0], 'scale': [2, 3], 'texCoord': 3}}}}]");
    const CirModel *model = compile(project, "model.gltf");
    const CirMaterialTexture *use = CIR_ITEMS(material_of(project, model, 0)->textures);

    assert_floats(&use->uv_transform, 2, 0, 0.5f, 0, 3, 0);
    assert_true(use->sets_filter && use->sampler.filter == CIR_FILTER_NEAREST);
    assert_true(use->sets_wrap && use->sampler.wrap_u == CIR_WRAP_MIRROR);
    assert_floats(corner(model, 0, 0, CIR_STREAM_UV0 + use->uv_set).raw, 7, 8);
}

MODEL_TEST(an_embedded_image_is_a_part_for_each_usage)
{
    Gltf gltf = gltf_with_triangle();
    add_accessor(&gltf, "SCALAR", 5121, red_png, sizeof red_png);
    write_gltf(project, &gltf, ONE_IMAGE_TWICE "'images': [{'bufferView': 1}]");
    const CirMaterial *material = material_of(project, compile(project, "model.gltf"), 0);

    const CirTexture *color = compile(project, texture_name(material, "base_color_texture"));
    const CirTexture *normal = compile(project, texture_name(material, "normal_texture"));
    assert_memory_equal(CIR_ITEMS(color->pixels), ((uint8_t[]){255, 0, 0, 255}), 4);
    assert_int_equal(normal->usage, CIR_TEXTURE_USAGE_NORMAL);
}

MODEL_TEST(an_image_is_found_however_the_exporter_wrote_its_path)
{
    static const char *const written_and_found[][2] = {
        {"art/Old%20Wood+1.png", "art/Old Wood+1.png"},
        {"ART\\\\old wood+1.PNG", "art/Old Wood+1.png"},
        {"C:\\\\Users\\\\ann\\\\art\\\\Old Wood+1.png", "art/Old Wood+1.png"},
        {"file:///home/ann/bark.png", "Textures/bark.png"},
        {"../../elsewhere/bark.png", "Textures/bark.png"},
    };
    cir_test_project_write_bytes(project, "art/Old Wood+1.png", red_png, sizeof red_png);
    cir_test_project_write_bytes(project, "Textures/bark.png", red_png, sizeof red_png);

    for (uint32_t i = 0; i < CIR_COUNT(written_and_found); i++) {
        const char *found = written_and_found[i][1];
        const CirMaterial *material =
            compile_material(project, cir_path_format(ONE_IMAGE_TWICE "'images': [{'uri': '%s'}]",
                                                      written_and_found[i][0])
                                          .text);
        assert_string_equal(texture_name(material, "base_color_texture"), found);
        assert_string_equal(texture_name(material, "normal_texture"),
                            cir_path_format("%s?normal", found).text);
    }
}

MODEL_TEST(a_missing_image_is_a_warning_until_it_appears)
{
    const Gltf gltf = gltf_with_triangle();
    write_gltf(project, &gltf, ONE_IMAGE_TWICE "\n'images': [{'uri': 'late.png'}]");
    const CirModel *model = compile(project, "model.gltf");
    assert_contains(only_warning(project)->message, "late.png");
    assert_int_equal(only_warning(project)->place.line, 6);

    const CirMaterial *material = material_of(project, model, 0);
    assert_non_null(compile(project, texture_name(material, "base_color_texture")));
    assert_string_equal(texture_name(material, "normal_texture"), "");

    cir_test_project_write_bytes(project, "late.png", red_png, sizeof red_png);
    material = material_of(project, compile(project, "model.gltf"), 0);
    assert_string_equal(texture_name(material, "base_color_texture"), "late.png");
}

MODEL_TEST(an_embedded_image_that_does_not_decode_is_a_warning)
{
    const Gltf gltf = gltf_with_triangle();
    write_gltf(project, &gltf,
               MESH_WITH_MATERIAL
               "'textures': [{'source': 0}],"
               "'materials': [{'emissiveTexture': {'index': 0}}],"
               "'images': [{'name': 'glow', 'uri': 'data:image/png;base64,AAAA'}]");
    const CirModel *model = compile(project, "model.gltf");

    assert_contains(only_warning(project)->message, "\"glow\"");
    assert_non_null(
        compile(project, texture_name(material_of(project, model, 0), "emissive_texture")));
}

int materials_tests(void)
{
    const struct CMUnitTest tests[] = {
        model_test(gltf_defaults_are_written_out),
        model_test(factors_and_extensions_become_parameters),
        model_test(a_specular_factor_masks_highlights_and_reflections_but_not_of_metal),
        model_test(glass_is_blended),
        model_test(a_texture_keeps_its_sampler_transform_and_uv_set),
        model_test(an_embedded_image_is_a_part_for_each_usage),
        model_test(an_image_is_found_however_the_exporter_wrote_its_path),
        model_test(a_missing_image_is_a_warning_until_it_appears),
        model_test(an_embedded_image_that_does_not_decode_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
