// FBX, COLLADA, OBJ and .x.
#include "fixture.h"

#define OBJ_TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"

static const CirModel *compile_file(CirTestProject *project, const char *name)
{
    uint8_t bytes[8192];
    const size_t size = read_test_file("unit/model/files", name, bytes, sizeof bytes);
    cir_test_project_write_bytes(project, name, bytes, size);
    return compile(project, name);
}

static const CirMaterial *compile_mtl(CirTestProject *project, const char *mtl)
{
    cir_test_project_write(project, "art/a.obj",
                           "mtllib A.MTL\n" OBJ_TRIANGLE "usemtl paint\nf 1/1 2/2 3/3\n");
    cir_test_project_write(project, "art/a.mtl", mtl);
    cir_test_project_write_bytes(project, "art/b\xC3\xA9ton.png", red_png, sizeof red_png);
    cir_test_project_write_bytes(project, "art/wall_normal.png", red_png, sizeof red_png);
    return material_of(project, compile(project, "art/a.obj"), 0);
}

MODEL_TEST(an_mtl_maps_to_the_standard_shader)
{
    const CirMaterial *material =
        compile_mtl(project, "\xEF\xBB\xBFnewmtl paint\nKd 1 0.5 0\nKe 0 0 1\nd 0.5\nNs 30\n"
                             "map_Bump -bm 1.0 wall_normal.png");

    assert_floats(&parameter(material, "base_color")->numbers, 1, 0.5f, 0, 0.5f);
    assert_int_equal(parameter(material, "alpha")->word, cir_name("blend"));
    assert_floats(&parameter(material, "emissive")->numbers, 0, 0, 1);
    assert_floats(&parameter(material, "metallic")->numbers, 0);
    assert_floats(&parameter(material, "roughness")->numbers, 0.5f);
    assert_string_equal(texture_name(material, "normal_texture"), "art/wall_normal.png?normal");
}

MODEL_TEST(a_diffuse_map_named_in_latin_1_is_found_and_not_darkened)
{
    const CirMaterial *material =
        compile_mtl(project, "newmtl paint\nKd 0.8 0.8 0.8\nmap_Kd b\xE9ton.png\n");

    assert_floats(&parameter(material, "base_color")->numbers, 1, 1, 1, 1);
    assert_string_equal(texture_name(material, "base_color_texture"), "art/b\xC3\xA9ton.png");
}

MODEL_TEST(a_missing_mtl_is_a_warning)
{
    cir_test_project_write(project, "a.obj", "mtllib lost.mtl\n" OBJ_TRIANGLE "f 1 2 3\n");
    compile(project, "a.obj");
    assert_contains(only_warning(project)->message, "lost.mtl");
}

MODEL_TEST(an_obj_from_windows_may_continue_its_lines)
{
    cir_test_project_write(project, "A.OBJ",
                           "\xEF\xBB\xBFv 0 0 0\r\nv 1 0 0\r\nv 1 \\\r\n2 0\r\nv 0 1 0\r\n"
                           "f 1 2 \\\r\n 3 4");
    const CirModel *model = compile(project, "A.OBJ");

    assert_int_equal(model->summary.triangles, 2);
    assert_bounds(model, 0, 0, 0, 1, 2, 0);
}

MODEL_TEST(an_obj_may_be_utf_16)
{
    static const uint16_t text[] = u"\uFEFFo b\u00E9ton\nv 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n";
    cir_test_project_write_bytes(project, "a.obj", text, sizeof text - sizeof *text);
    const CirModel *model = compile(project, "a.obj");

    assert_bounds(model, 0, 0, 0, 1, 2, 0);
    assert_string_equal(cir_name_text(CIR_ITEMS(model->nodes)[0].name), "b\xC3\xA9ton");
}

MODEL_TEST(a_bad_obj_index_has_its_line)
{
    cir_test_project_write(project, "a.obj", OBJ_TRIANGLE "f 1/1 2/2 3/3\nf 1/1 2/2 14/3\n");
    const CirError *error = compile_error(project, "a.obj");

    assert_contains(error->message, "vertex 14");
    assert_int_equal(error->place.line, 8);
    assert_int_equal(error->place.column, 11);
}

MODEL_TEST(a_text_file_that_is_cut_off_says_so)
{
    static const char *const names[] = {"door.fbx", "two_movers.dae", "sail.x"};
    for (uint32_t i = 0; i < CIR_COUNT(names); i++) {
        uint8_t bytes[8192];
        const size_t size = read_test_file("unit/model/files", names[i], bytes, sizeof bytes);
        cir_test_project_write_bytes(project, names[i], bytes, size / 2);

        const CirError *error = compile_error(project, names[i]);
        assert_contains(error->message, "cut off");
        assert_true(error->place.line > 1);
    }
}

MODEL_TEST(a_collada_index_that_is_no_whole_number_has_its_line)
{
    cir_test_project_write(project, "a.dae", "<COLLADA><mesh>\n<p>0 1.5 2</p></mesh></COLLADA>");
    const CirError *error = compile_error(project, "a.dae");

    assert_contains(error->message, "whole number");
    assert_int_equal(error->place.line, 2);
}

MODEL_TEST(obj_lines_and_polygons_are_drawn_apart)
{
    cir_test_project_write(project, "a.obj", OBJ_TRIANGLE "v 0 0 5\nf 1 2 3\nl 1 4\n");
    const CirModel *model = compile(project, "a.obj");

    assert_int_equal(model->summary.triangles, 1);
    assert_int_equal(model->parts.count, 2);
    assert_bounds(model, 0, 0, 0, 1, 1, 5);
}

// Direct3D is left-handed, with clockwise front faces and UVs from the top left.
MODEL_TEST(an_x_file_is_made_right_handed)
{
    const CirModel *model = compile_file(project, "sail.x");

    assert_bounds(model, 0, 0, -3, 1, 2, -3);
    assert_floats(&parameter(material_of(project, model, 0), "base_color")->numbers, 0, 1, 0, 1);
    for (uint32_t i = 0; i < 3; i++) {
        const CirVec4 position = corner(model, 0, i, CIR_STREAM_POSITION);
        assert_floats(corner(model, 0, i, CIR_STREAM_NORMAL).raw, 0, 0, 1);
        assert_floats(corner(model, 0, i, CIR_STREAM_UV0).raw, position.x, 1 - position.y / 2);
    }
}

// The file's unit is 50 cm and its Z is up. A triangle of (0, 0, 0), (2, 0, 0) and (0, 0, 2) has
// its pivot at (2, 0, 0), and its clip turns it by a quarter about Z.
MODEL_TEST(fbx_units_axes_and_pivots_are_folded_away)
{
    const CirModel *rest = compile_file(project, "door.fbx");
    const CirBounds turned = played_bounds(project, "door.fbx", 1);

    assert_int_equal(rest->nodes.count, 1);
    assert_int_equal(CIR_ITEMS(rest->nodes)[0].name, cir_name("Door"));
    assert_floats(&CIR_ITEMS(rest->nodes)[0].scale, 1, 1, 1);
    assert_floats(&rest->summary.longest_clip_s, 1);
    assert_bounds(rest, 0, 0, 0, 1, 1, 0);
    assert_floats(&turned, 1, 0, 0, 1, 1, 1);
}

// The mesh lies under two groups that move it 1 m and 2 m along X. Its joint has since risen by 3 m
// from where it was bound, and only the first corner is weighted.
MODEL_TEST(an_fbx_skin_is_bound_where_its_mesh_stands)
{
    const CirModel *model = compile_file(project, "nested_skin.fbx");

    assert_int_equal(model->summary.joints, 1);
    assert_bounds(model, 3, 0, 0, 4, 3, 0);
}

// The lamp is 2 m above the origin.
MODEL_TEST(a_collada_light_gives_pi_lux_at_the_origin)
{
    const CirModel *model = compile_file(project, "two_movers.dae");
    const CirModelLight *light = CIR_ITEMS(model->lights);

    assert_floats(&light->color, 1, 0.5f, 0);
    assert_floats(&light->intensity, 3.14159f * 2 * 2);
    assert_floats(&light->transform.rows[1].w, 2);
}

MODEL_TEST(collada_animations_of_different_nodes_are_one_clip)
{
    const CirModel *rest = compile_file(project, "two_movers.dae");
    const CirBounds moved = played_bounds(project, "two_movers.dae", 1);

    assert_floats(&parameter(material_of(project, rest, 0), "base_color")->numbers, 0, 0, 1, 1);
    assert_int_equal(rest->clips.count, 1);
    assert_int_equal(rest->summary.triangles, 1);
    assert_floats(&rest->summary.longest_clip_s, 2);
    assert_bounds(rest, 0, 0, 0, 0.5f, 0.5f, 0);
    assert_floats(&moved, 0, 0, 0, 2.5f, 1.5f, 0);
}

MODEL_TEST(an_fbx_blend_shape_needs_no_normals)
{
    const CirModel *rest = compile_file(project, "grin.fbx");
    assert_int_equal(project->diagnostics.kept_count, 0);
    assert_int_equal(rest->summary.morph_targets, 1);
    assert_bounds(rest, 0, 0, 0, 1, 1, 0);

    const CirBounds moved = played_bounds(project, "grin.fbx", 1);
    assert_floats(&moved, 0, 0, 0, 1, 2, 0);
}

int formats_tests(void)
{
    const struct CMUnitTest tests[] = {
        model_test(an_mtl_maps_to_the_standard_shader),
        model_test(a_diffuse_map_named_in_latin_1_is_found_and_not_darkened),
        model_test(a_missing_mtl_is_a_warning),
        model_test(an_obj_from_windows_may_continue_its_lines),
        model_test(an_obj_may_be_utf_16),
        model_test(a_bad_obj_index_has_its_line),
        model_test(a_text_file_that_is_cut_off_says_so),
        model_test(a_collada_index_that_is_no_whole_number_has_its_line),
        model_test(obj_lines_and_polygons_are_drawn_apart),
        model_test(an_x_file_is_made_right_handed),
        model_test(fbx_units_axes_and_pivots_are_folded_away),
        model_test(an_fbx_skin_is_bound_where_its_mesh_stands),
        model_test(an_fbx_blend_shape_needs_no_normals),
        model_test(a_collada_light_gives_pi_lux_at_the_origin),
        model_test(collada_animations_of_different_nodes_are_one_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
