// Importing Source maps: see vbsp_file.h for the one that these tests write.
#include <cglm/struct.h>
#include <string.h>

#include "base/name.h"
#include "fixture.h"
#include "map/baked_light.h"
#include "vbsp_file.h"

#define TEXT_FILE(path, text)                                                                      \
    {                                                                                              \
        path, text, sizeof(text) - 1                                                               \
    }

// A VTF 7.1 of one texel, in BGRA: red 200, green 100, blue 0 and alpha 51.
static const uint8_t one_texel[68] = {
    'V',      'T',       'F',      0,        7,   [8] = 1, [12] = 64, [16] = 1,
    [18] = 1, [52] = 12, [56] = 1, [64] = 0, 100, 200,     51,
};

static const VbspFile files[] = {
    TEXT_FILE("materials/brick/wall.vmt",
              "patch { include \"materials\\Base.vmt\" replace { $alphatestreference .25 } }"),
    TEXT_FILE("MATERIALS/base.vmt",
              "\"LightmappedGeneric\" // A comment {\r\n{\r\n\"$baseTexture\" \"brick\\one\"\r\n"
              "$basetexture2 brick/one.vtf $bumpmap brick/one $selfillum 1 $alphatest 1\n"
              "$alphatestreference 0.9 $translucent 1 [$X360]\n"
              "Proxies { Sine { $translucent 1 } } $nocull 1 }"),
    {"materials/brick/one.vtf", one_texel, sizeof one_texel},
};

static void expect_point(CirVec3 got, float x, float y, float z)
{
    if (glms_vec3_distance(got, (CirVec3){{x, y, z}}) > 0.01f) {
        fail_msg("%g %g %g is not %g %g %g", got.x, got.y, got.z, x, y, z);
    }
}

static CirVec3 light_at(const CirBakedLight *light, CirVec2 uv)
{
    const float x = uv.x * (float)light->width;
    const float y = uv.y * (float)light->height;
    assert_float_equal(x - floorf(x), 0.5f, 0.001f);
    return cir_rgb9e5_unpack(CIR_ITEMS(light->texels)[(uint32_t)y * light->width + (uint32_t)x]);
}

static void expect_facing_up(const CirMapSurface *surface, uint32_t triangle_count)
{
    assert_int_equal(surface->index_count, triangle_count * 3);
    for (uint32_t i = 0; i < surface->index_count; i += 3) {
        const CirMapVertex *first = &surface->vertices[surface->indices[i]];
        const CirVec3 second = surface->vertices[surface->indices[i + 1]].position;
        const CirVec3 third = surface->vertices[surface->indices[i + 2]].position;
        const CirVec3 area = glms_vec3_cross(glms_vec3_sub(second, first->position),
                                             glms_vec3_sub(third, first->position));
        assert_true(area.z > 0 && first->normal.z > 0.9f);
    }
}

static void check_shapes(const CirMapImport *map)
{
    const CirMapSurface *floor = &map->models[0].surfaces[0];
    expect_facing_up(floor, 2);
    assert_int_equal(floor->indices[0], 1);
    assert_true(floor->vertices[2].uv.x == 0.5f && floor->vertices[2].uv.y == -1.75f);

    const CirMapSurface *hill = &map->models[0].surfaces[1];
    expect_facing_up(hill, 8);
    expect_point(hill->vertices[1].position, 0, 32, 10);
    expect_point(hill->vertices[3].position, 32, 64, 0);
    assert_true(hill->is_solid && hill->vertices[1].color.w == 1 && hill->vertices[0].color.w == 0);

    const CirMapModel *moved = &map->models[map->entities[1].model];
    expect_facing_up(&moved->surfaces[0], 2);
    expect_point(moved->surfaces[0].vertices[0].position, 100, 0, 0);
    assert_int_equal(moved->solids[0].contents, CIR_CONTENTS_PLAYER_CLIP);
    assert_true(moved->solids[0].planes[2].distance == 164);
    assert_true(map->models[0].solid_count == 1 && map->models[0].solids[0].plane_count == 6);
}

static void check_tree(const CirMapImport *map)
{
    assert_true(map->cluster_count == 2 && map->summary.vis_clusters == 2);
    assert_true(map->visibility_rows[0] == 3 && map->visibility_rows[8] == 2);
    assert_true(map->leaves[0].area == CIR_BSP_NONE && map->leaves[2].area == 2);
    assert_int_equal(map->leaves[2].mark_count, 2);
    assert_int_equal(map->marks[map->leaves[2].first_mark + 1], 1);
    assert_int_equal(map->area_portal_count, 1);
    assert_true(map->area_portals[0].bounds.min.x < 32 && map->area_portals[0].bounds.max.x > 32);
}

static void check_light(Fixture *fixture)
{
    const CirBakedLight *light = part_of(fixture, "light");
    const CirMapModel *models = fixture->map.models;
    expect_point(light_at(light, models[0].surfaces[0].vertices[0].light_uv), 1, 0, 0);
    expect_point(light_at(light, models[0].surfaces[0].vertices[3].light_uv), 0, 2, 0);
    expect_point(light_at(light, models[0].surfaces[1].vertices[2].light_uv), 0, 2, 0);
    expect_point(light_at(light, models[1].surfaces[0].vertices[2].light_uv), 1, 1, 1);

    const CirBakedStyle *style = CIR_ITEMS(light->styles);
    assert_true(light->styles.count == 1 && style->name == cir_name("32"));
    expect_point(cir_rgb9e5_unpack(CIR_ITEMS(style->texels)[0]), 0, 0, 0.5f);

    // The map's +Z is the third side.
    expect_point(cir_rgb9e5_unpack(CIR_ITEMS(light->grid.sides)[2]), 0.25f, 0.5f, 0.75f);
    expect_point(light->grid.origin, 1, 1, -1);
}

static void check_material(Fixture *fixture)
{
    const CirMaterial *material = compiled_material(fixture, "brick/wall");
    assert_true(parameter_of(material, "alpha")->word == cir_name("mask"));
    assert_true(parameter_of(material, "alpha_cutoff")->numbers.x == 0.25f);
    assert_true(parameter_of(material, "double_sided")->numbers.x == 1);

    static const struct {
        const char *slot;
        uint32_t texel;
    } rows[] = {{"base_color_texture", 0xc8640033},
                {"second_texture", 0xc8640033},
                {"normal_texture", 0xc89b00ff},
                {"emissive_texture", 0x281400ff}};
    for (uint32_t i = 0; i < CIR_COUNT(rows); i++) {
        const CirTexture *texture = texture_in_slot(fixture, material, rows[i].slot);
        assert_int_equal(texel_at(texture, 0, 0), rows[i].texel);
    }
}

static void each_form_of_the_file_gives_the_same_map(void **state)
{
    Fixture *fixture = *state;
    const VbspDesc forms[] = {
        {19}, {20}, {21}, {20, .is_packed = true}, {20, .is_hdr = true}, {20, .is_deflated = true},
    };
    for (uint32_t i = 0; i < CIR_COUNT(forms); i++) {
        VbspDesc desc = forms[i];
        desc.files = files;
        desc.file_count = CIR_COUNT(files);
        write_vbsp(&fixture->file, desc);

        const CirMapImport *map = read_map(fixture);
        assert_int_equal(fixture->project->diagnostics.kept_count, 0);
        assert_int_equal(map->summary.version, desc.version);
        check_shapes(map);
        check_tree(map);
        check_light(fixture);
        check_material(fixture);
    }
}

static void a_brush_entity_is_turned_about_its_origin_by_its_angles(void **state)
{
    Fixture *fixture = *state;
    write_vbsp(&fixture->file, (VbspDesc){.keys = "\"angles\" \"90 90 0\"\n"});
    const CirMapModel *model = &read_map(fixture)->models[1];

    // The pitch takes +X down and +Z to +X. The yaw then takes +X to +Y, and +Y to -X.
    const CirMapVertex *corner = &model->surfaces[0].vertices[2];
    assert_true(glms_vec3_distance(corner->position, (CirVec3){{36, 0, -64}}) < 1e-3f);
    assert_true(glms_vec3_distance(corner->normal, (CirVec3){{0, 1, 0}}) < 1e-5f);

    const CirMapPlane *was_north = &model->solids[0].planes[4];
    assert_float_equal(was_north->normal[0], -1, 1e-5);
    assert_float_equal(was_north->distance, -36, 1e-3);
}

static void what_the_map_lacks_is_one_warning_until_it_is_put_nearby(void **state)
{
    Fixture *fixture = *state;
    const VbspDesc desc = {.files = files, .file_count = 2};
    write_vbsp(&fixture->file, desc);
    read_map(fixture);
    assert_int_equal(fixture->project->diagnostics.kept_count, 1);
    assert_contains(fixture->project->diagnostics.kept[0].message, "materials/brick/one.vtf");

    cir_test_project_write_bytes(fixture->project, "materials/Brick/One.vtf", one_texel,
                                 sizeof one_texel);
    write_vbsp(&fixture->file, desc);
    read_map(fixture);
    assert_int_equal(fixture->project->diagnostics.kept_count, 0);
    check_material(fixture);
}

static void a_map_with_no_light_is_fully_bright(void **state)
{
    Fixture *fixture = *state;
    write_vbsp(&fixture->file, (VbspDesc){.is_dark = true});
    const CirMapSurface *hill = &read_map(fixture)->models[0].surfaces[1];
    const CirBakedLight *light = part_of(fixture, "light");
    expect_point(light_at(light, hill->vertices[8].light_uv), 1, 1, 1);
    assert_true(light->styles.count == 0 && light->grid.sides.count == 0);
}

static void a_material_that_includes_itself_is_missing(void **state)
{
    Fixture *fixture = *state;
    const VbspFile loop =
        TEXT_FILE("materials/brick/wall.vmt", "patch { include materials/brick/wall.vmt }");
    write_vbsp(&fixture->file, (VbspDesc){.files = &loop, .file_count = 1});
    read_map(fixture);
    assert_int_equal(fixture->project->diagnostics.kept_count, 1);
}

static void another_version_or_a_bad_index_is_named(void **state)
{
    Fixture *fixture = *state;
    write_vbsp(&fixture->file, (VbspDesc){29});
    assert_int_equal(read_error(fixture, "version 29")->code, CIR_ERROR_UNSUPPORTED);

    // The root's first child becomes the root.
    write_vbsp(&fixture->file, (VbspDesc){0});
    uint32_t nodes_offset;
    memcpy(&nodes_offset, &fixture->file.bytes[8 + 5 * 16], 4);
    fixture->file.bytes[nodes_offset + 4] = 0;
    read_error(fixture, "corrupt: its node 0");
}

static void a_file_cut_anywhere_is_said_to_be_cut_off(void **state)
{
    Fixture *fixture = *state;
    write_vbsp(&fixture->file, (VbspDesc){0});
    for (size_t size = 4; size < fixture->file.size; size += size < 12 ? 1 : 37) {
        assert_false(try_prefix(fixture, size));
        assert_contains(fixture->project->diagnostics.kept[0].message, "cut off");
    }
}

// This goes through the whole compiler, which trusts what an importer gives it.
static void a_damaged_file_compiles_or_gives_one_error(void **state)
{
    CirBuffer *file = &((Fixture *)*state)->file;
    CirTestProject *project = cir_test_project_create(NULL);
    uint32_t random = 1;
    uint32_t compiled_count = 0;
    for (uint32_t round = 0; round < round_count(150); round++) {
        write_vbsp(file,
                   (VbspDesc){19 + round % 3, round % 10 == 9, false, files, CIR_COUNT(files)});
        for (uint32_t i = 0; i < round % 8; i++) {
            const size_t at = next_random(&random) % file->size;
            file->bytes[at] = (uint8_t)(i % 2 == 0 ? next_random(&random) : 255);
        }

        cir_test_project_write_bytes(project, "a.bsp", file->bytes, file->size);
        const bool is_compiled = cir_test_project_compile(project, "a.bsp") != NULL;
        assert_int_equal(project->diagnostics.sink.error_count, !is_compiled);
        assert_true(is_compiled || round % 8 != 0);
        compiled_count += is_compiled;
    }

    cir_test_project_destroy(project);
    assert_true(compiled_count < round_count(150));
}

int vbsp_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_form_of_the_file_gives_the_same_map),
        FIXTURE_TEST(a_brush_entity_is_turned_about_its_origin_by_its_angles),
        FIXTURE_TEST(what_the_map_lacks_is_one_warning_until_it_is_put_nearby),
        FIXTURE_TEST(a_map_with_no_light_is_fully_bright),
        FIXTURE_TEST(a_material_that_includes_itself_is_missing),
        FIXTURE_TEST(another_version_or_a_bad_index_is_named),
        FIXTURE_TEST(a_file_cut_anywhere_is_said_to_be_cut_off),
        FIXTURE_TEST(a_damaged_file_compiles_or_gives_one_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
