// What `LEVEL?light` takes from a level's files.
#include "set.h"

#include "base/math.h"
#include "compile/physics/check.h"
#include "support/map_text.h"
#include "support/project.h"

#include <cglm/struct.h>

#define BAKE "{ baked_light = { quality = \"preview\" occlusion = 0 texel_density = 1 } }\n"
#define NO_SKY "{ sky = { intensity = 0 } }\n"
#define SUN "{ rotation = [-90 0 0] light = { mode = \"baked\" intensity = 3.14159 } }\n"
#define PLANE "mesh = \"core/models/plane\""
#define FLOOR "{ static = true scale = 2 " PLANE " }\n"

static int create(void **state)
{
    *state = cir_test_project_create(NULL);
    return 0;
}

static int destroy(void **state)
{
    cir_test_project_destroy(*state);
    return 0;
}

static const CirBakedLight *bake(CirTestProject *project, const char *entities)
{
    CirBuffer text = {.heap = &project->heap};
    cir_buffer_format(&text, "entities = [\n%s]\n", entities);
    cir_test_project_write(project, "yard.level", cir_buffer_text(&text));
    cir_buffer_free(&text);

    const CirBakedLight *baked = cir_test_project_compile(project, "yard.level?light");
    if (baked == NULL || project->diagnostics.kept_count > 0) {
        fail_msg("%s", project->diagnostics.kept[0].message);
    }
    return baked;
}

// In the middle of a mesh's rectangle.
static CirVec3 light_on(const CirBakedLight *baked, uint32_t mesh)
{
    assert_true(mesh < baked->meshes.count);
    const CirVec4 rect = CIR_ITEMS(baked->meshes)[mesh].rect;
    const uint32_t x = (uint32_t)((rect.z + rect.x / 2) * (float)baked->width);
    const uint32_t y = (uint32_t)((rect.w + rect.y / 2) * (float)baked->height);
    return cir_rgb9e5_unpack(CIR_ITEMS(baked->texels)[y * baked->width + x]);
}

static const char *model_of(const CirLevelData *level, uint32_t entity)
{
    const CirMesh *mesh =
        cir_level_component_value(&CIR_ITEMS(level->entities)[entity], &cir_mesh_component);
    return cir_name_text(mesh->model);
}

// One pixel of a TGA file.
static void write_image(CirTestProject *project, const char *path, const uint8_t color[4])
{
    const uint8_t bytes[] = {[2] = 2,  [12] = 1, [14] = 1, [16] = 32, 8,
                             color[2], color[1], color[0], color[3]};
    cir_test_project_write_bytes(project, path, bytes, sizeof bytes);
}

static void only_static_meshes_cast_and_receive(void **state)
{
    CirTestProject *project = *state;
    const CirBakedLight *baked =
        bake(project, BAKE NO_SKY SUN FLOOR "{ position = [0 1 0] scale = 4 " PLANE " }");
    assert_int_equal(baked->meshes.count, 1);
    assert_int_equal(CIR_ITEMS(baked->meshes)[0].entity, 3);
    assert_near(light_on(baked, 0).x, 1, 0.005f);

    const CirLevelData *level = cir_test_project_compile(project, "yard.level");
    assert_string_equal(model_of(level, 3), "core/models/plane?lightmapped");
    assert_string_equal(model_of(level, 4), "core/models/plane");

    baked = bake(project,
                 BAKE NO_SKY SUN FLOOR "{ static = true position = [0 1 0] scale = 4 " PLANE " }");
    assert_true(light_on(baked, 0).x == 0);
    assert_near(light_on(baked, 1).x, 1, 0.005f);
    assert_true(CIR_ITEMS(baked->meshes)[1].position.y == 1);
}

static void a_mirrored_mesh_keeps_its_front_and_a_large_one_gets_more_texels(void **state)
{
    const CirBakedLight *baked =
        bake(*state, BAKE NO_SKY SUN "{ static = true scale = [-40 1 40] " PLANE " }");
    assert_near(light_on(baked, 0).x, 1, 0.005f);
    assert_in_range(baked->width, 40, 120);
}

static void a_dynamic_light_is_left_out(void **state)
{
    const CirBakedLight *baked =
        bake(*state, BAKE NO_SKY FLOOR "{ rotation = [-90 0 0] light = {} }");
    assert_true(light_on(baked, 0).x == 0);
}

#define ROOF                                                                                       \
    "{ static = true position = [0 1 0] rotation = [180 0 0] scale = 100 mesh = { model = "        \
    "\"core/models/plane\" material = \"roof.material\" } }\n"

static void materials_give_their_textures_colour_and_alpha(void **state)
{
    CirTestProject *project = *state;
    write_image(project, "roof.tga", (uint8_t[]){255, 188, 0, 255});
    cir_test_project_write(project, "roof.material",
                           "emissive = [2 2 2] emissive_texture = \"roof.tga\"");

    // 188 is the sRGB code of a half.
    const CirVec3 glow = light_on(bake(project, BAKE NO_SKY SUN FLOOR ROOF), 0);
    assert_near(glow.x, 2, 0.02f);
    assert_near(glow.y, 1, 0.02f);
    assert_true(glow.z == 0);

    write_image(project, "roof.tga", (uint8_t[]){0, 0, 0, 51});
    cir_test_project_write(project, "roof.material",
                           "alpha = \"blend\" base_color_texture = \"roof.tga\"");
    assert_near(light_on(bake(project, BAKE NO_SKY SUN FLOOR ROOF), 0).x, 0.8f, 0.005f);
}

static void each_kind_of_sky_lights_a_floor(void **state)
{
    CirTestProject *project = *state;

    // The zenith's weight, 1 - (1 - y)^3, has a mean of 0.9 over the view from a floor.
    const CirVec3 gradient = light_on(
        bake(project, BAKE FLOOR "{ sky = { zenith = [1 0 0] horizon = [0 1 0] intensity = 2 } }"),
        0);
    assert_near(gradient.x, 1.8f, 0.02f);
    assert_near(gradient.y, 0.2f, 0.15f);

    write_image(project, "sky.tga", (uint8_t[]){0, 255, 188, 255});
    const CirVec3 panorama = light_on(bake(project, BAKE FLOOR "{ sky = \"sky.tga\" }"), 0);
    assert_true(panorama.x == 0);
    assert_near(panorama.z, 0.5f, 0.02f);

    const CirVec3 air =
        light_on(bake(project, BAKE FLOOR
                      "{ sky = { atmosphere = true } } { rotation = [-60 0 0] light = {} }"),
                 0);
    assert_true(air.x > 0.05f && air.z > air.x && air.z < 1);
}

static void write_map(CirTestProject *project)
{
    CirBuffer text = {.heap = &project->heap};
    cir_test_map_begin(&text, "worldspawn", "baked_light.quality", "preview", NULL);
    cir_test_map_room(&text, CIR_TEST_BOX(0, 0, 0, 128, 128, 128), "wall");
    cir_test_map_end(&text);
    cir_test_map_point(&text, "light", V(64, 64, 96), NULL);
    cir_test_map_begin(&text, "func_door", NULL);
    cir_test_map_box(&text, CIR_TEST_BOX(16, 16, 32, 112, 112, 40), "wall");
    cir_test_map_end(&text);
    cir_test_project_write(project, "room.map", cir_buffer_text(&text));
    cir_test_project_write(project, "textures/wall.material", "");
    cir_buffer_free(&text);
}

static void a_map_and_its_door_are_lit_by_its_own_bake_or_by_an_outer_one(void **state)
{
    CirTestProject *project = *state;
    write_map(project);
    const CirBakedLight *own = cir_test_project_compile(project, "room.map?light");
    assert_non_null(own);
    assert_int_equal(own->meshes.count, 2);

    const CirBakedLight *outer =
        bake(project, BAKE "{ unit = \"room.map\" position = [10 0 0] }" FLOOR);
    assert_int_equal(outer->meshes.count, 3);
    for (uint32_t i = 0; i < 2; i++) {
        const CirBakedMesh *alone = &CIR_ITEMS(own->meshes)[i];
        const CirBakedMesh *included = &CIR_ITEMS(outer->meshes)[i];
        assert_true(included->layout_stamp == alone->layout_stamp);
        assert_float_equal(included->position.x, alone->position.x + 10, 1e-5f);
    }
}

static void the_default_sky_lights_a_map_through_its_sky_faces(void **state)
{
    CirTestProject *project = *state;
    CirBuffer text = {.heap = &project->heap};
    cir_test_map_begin(&text, "worldspawn", "baked_light.quality", "preview", "_minlight", "0",
                       NULL);
    cir_test_map_room(&text, CIR_TEST_BOX(0, 0, 0, 128, 128, 128), "sky1");
    cir_test_map_box(&text, CIR_TEST_BOX(0, 0, 0, 128, 128, 8), "wall");
    cir_test_map_end(&text);
    cir_test_map_point(&text, "info_player_start", V(64, 64, 40), NULL);
    cir_test_project_write(project, "yard.map", cir_buffer_text(&text));
    cir_buffer_free(&text);

    // Nine tenths of the zenith's red, and a tenth of the horizon's.
    const CirBakedLight *baked = cir_test_project_compile(project, "yard.map?light");
    assert_near(light_on(baked, 0).x, 0.9f * 0.22f + 0.1f * 0.6f, 0.04f);
}

static void a_surface_light_is_repeated_over_the_faces_of_its_texture(void **state)
{
    CirTestProject *project = *state;
    CirBuffer text = {.heap = &project->heap};
    cir_test_map_begin(&text, "worldspawn", NULL);
    cir_test_map_room(&text, CIR_TEST_BOX(0, 0, 0, 256, 256, 128), "wall");
    cir_test_map_box(&text, CIR_TEST_BOX(0, 0, 0, 256, 256, 30), "slab");
    cir_test_map_end(&text);
    cir_test_map_point(&text, "light", V(64, 64, 96), "_surface", "SLAB", NULL);
    cir_test_project_write(project, "hall.map", cir_buffer_text(&text));
    cir_buffer_free(&text);

    // One for each square of 128 units, and 2 units up.
    const CirLevelData *level = cir_test_project_compile(project, "hall.map");
    uint32_t count = 0;
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const CirLevelEntity *entity = &CIR_ITEMS(level->entities)[i];
        if (cir_level_component_value(entity, &cir_light_component) != NULL) {
            assert_float_equal(entity->position.y, 1, 1e-3f);
            count++;
        }
    }
    assert_int_equal(count, 4);
}

static void a_level_that_asks_for_no_bake_keeps_its_models(void **state)
{
    CirTestProject *project = *state;
    assert_int_equal(bake(project, FLOOR)->texels.count, 0);
    assert_string_equal(model_of(cir_test_project_compile(project, "yard.level"), 0),
                        "core/models/plane");
}

int level_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_static_meshes_cast_and_receive),
        cmocka_unit_test(a_mirrored_mesh_keeps_its_front_and_a_large_one_gets_more_texels),
        cmocka_unit_test(a_dynamic_light_is_left_out),
        cmocka_unit_test(materials_give_their_textures_colour_and_alpha),
        cmocka_unit_test(each_kind_of_sky_lights_a_floor),
        cmocka_unit_test(a_map_and_its_door_are_lit_by_its_own_bake_or_by_an_outer_one),
        cmocka_unit_test(the_default_sky_lights_a_map_through_its_sky_faces),
        cmocka_unit_test(a_surface_light_is_repeated_over_the_faces_of_its_texture),
        cmocka_unit_test(a_level_that_asks_for_no_bake_keeps_its_models),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}
