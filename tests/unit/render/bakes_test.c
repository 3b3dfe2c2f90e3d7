// What meshes get of a bake that is written by hand.
#include "base/math.h"
#include "render/baked/bakes.h"
#include "support/test.h"

#include <string.h>

enum {
    WIDTH = 96,
    HEIGHT = 40,
    PROBE_COUNT = 4,
    STAMP = 77,
};

// The probes lie along X, 2 metres apart, and have the light 1, 2, 50 and 4. The third is buried.
// Their top sides have twice as much. One style adds 8 to the first, and a patch to two tiles.
typedef struct Fixture {
    CirHeap heap;
    CirBuffer log;
    CirDevice device;
    CirScene scene;
    CirBakes bakes;
    CirLiveBake bake;

    CirModel model;
    CirDeviceModel device_model;
    CirBakedLight light;
    CirBakedStyle style;
    CirBakedMesh entries[2];
    uint32_t texels[WIDTH * HEIGHT];
    uint32_t sides[PROBE_COUNT * CIR_PROBE_SIDES];
    uint32_t style_sides[CIR_PROBE_SIDES];
} Fixture;

static uint32_t grey(float light)
{
    return cir_rgb9e5_pack((CirVec3){{light, light, light}});
}

static CirAffine at(float x)
{
    return cir_affine_compose((CirVec3){{x, 0, 0}}, CIR_QUAT_IDENTITY, (CirVec3){{1, 1, 1}});
}

static void write_light(Fixture *fixture)
{
    static const float lights[PROBE_COUNT] = {1, 2, 50, 4};
    static const uint8_t buried[PROBE_COUNT] = {0, 0, 1, 0};
    static const CirBakedPatch patch = {30, 33, 4, 2};
    static const uint32_t first_probe = 0;
    for (uint32_t i = 0; i < CIR_COUNT(fixture->sides); i++) {
        const uint32_t side = i % CIR_PROBE_SIDES;
        fixture->sides[i] = grey(lights[i / CIR_PROBE_SIDES] * (side == 2 ? 2.0f : 1.0f));
        fixture->style_sides[side] = grey(8);
    }
    fixture->entries[0] = (CirBakedMesh){STAMP, {{0, 0, 0}}, .rect = {{1, 1, 0.25f, 0}}};
    fixture->entries[1] = (CirBakedMesh){STAMP, {{4, 0, 0}}, .rect = {{1, 1, 0.75f, 0}}};

    CirBakedStyle *style = &fixture->style;
    CIR_SET_ITEMS(style->patches, &patch, 1);
    CIR_SET_ITEMS(style->texels, fixture->texels, 8);
    CIR_SET_ITEMS(style->probes, &first_probe, 1);
    CIR_SET_ITEMS(style->probe_sides, fixture->style_sides, CIR_PROBE_SIDES);

    CirBakedLight *light = &fixture->light;
    *light = (CirBakedLight){WIDTH, HEIGHT, .grid = {.spacing = {{2, 2, 2}}, PROBE_COUNT, 1, 1}};
    CIR_SET_ITEMS(light->texels, fixture->texels, WIDTH * HEIGHT);
    CIR_SET_ITEMS(light->meshes, fixture->entries, 2);
    CIR_SET_ITEMS(light->styles, style, 1);
    CIR_SET_ITEMS(light->grid.sides, fixture->sides, CIR_COUNT(fixture->sides));
    CIR_SET_ITEMS(light->grid.is_buried, buried, PROBE_COUNT);
    assert_true(cir_baked_light_resource.check(light, NULL));
}

static void place_bake(Fixture *fixture, CirAffine transform)
{
    const uint32_t number = fixture->bakes.placed.count + 1;
    *CIR_ARRAY_PUSH(&fixture->heap, fixture->bakes.placed) =
        (CirPlacedBake){&fixture->bake, 0, number, cir_affine_inverse(&transform)};
    assert_non_null(CIR_ARRAY_PUSH(&fixture->heap, fixture->scene.bakes));
}

static int set_up(void **state)
{
    static Fixture only;
    Fixture *fixture = memset(&only, 0, sizeof only);
    CirHeap *heap = &fixture->heap;
    fixture->log.heap = heap;
    fixture->scene.heap = heap;
    const CirGpuDesc desc = {CIR_GPU_NULL, .width = 8, .height = 8, .log = &fixture->log};
    fixture->device = (CirDevice){heap, cir_gpu_create(heap, &desc, NULL), .models = {heap}};

    write_light(fixture);
    fixture->bake = (CirLiveBake){cir_name("bake"), .data = &fixture->light};
    assert_true(CIR_ARRAY_RESIZE(heap, fixture->bake.levels, 1));
    assert_true(cir_probes_link_styles(&fixture->bake, heap));
    assert_true(cir_lightmap_create(&fixture->bake, &fixture->device));
    place_bake(fixture, at(0));

    fixture->model = (CirModel){.lightmap_width = 4, .layout_stamp = STAMP};
    fixture->device_model.data = &fixture->model;
    assert_true(cir_map_put(&fixture->device.models, cir_name("door"),
                            (CirMapValue){.pointer = &fixture->device_model}));
    *state = fixture;
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    *CIR_ARRAY_PUSH(&fixture->heap, fixture->bakes.live) = fixture->bake;
    cir_bakes_free(&fixture->bakes, &fixture->device);
    cir_map_free(&fixture->device.models);
    cir_scene_free(&fixture->scene);

    const uint32_t validation_errors = cir_gpu_destroy(fixture->device.gpu);
    cir_buffer_free(&fixture->log);
    return (int)validation_errors;
}

// The light on one side of a point that has no lightmap, and in w its share.
static CirVec4 probed(Fixture *fixture, CirVec3 point, uint32_t side)
{
    const CirSceneMesh mesh = {cir_affine_compose(point, CIR_QUAT_IDENTITY, (CirVec3){{1, 1, 1}})};
    return cir_bakes_light_mesh(&fixture->bakes, &fixture->scene, &mesh, &(CirModel){0})
        .sides[side];
}

static CirVec4 probed_at(Fixture *fixture, float x)
{
    return probed(fixture, (CirVec3){{x, 0, 0}}, 0);
}

static void probes_are_blended_but_for_the_buried_and_give_way_to_the_sky(void **state)
{
    Fixture *fixture = *state;
    assert_float_equal(probed_at(fixture, 0.5f).x, 1.25f, 1e-4);
    assert_float_equal(probed_at(fixture, 3).x, 2, 0.01);
    assert_float_equal(probed_at(fixture, 5).x, 4, 0.01);

    assert_float_equal(probed_at(fixture, 7).w, 1, 1e-4);
    assert_float_equal(probed_at(fixture, 8).w, 0.5f, 1e-4);
    assert_float_equal(probed_at(fixture, 9).w, 0, 1e-4);

    fixture->bake.levels.items[0] = 0.5f;
    assert_float_equal(probed_at(fixture, 1).x, (1 + 4 + 2) / 2.0f, 1e-4);
}

static void a_grid_turns_with_its_map(void **state)
{
    Fixture *fixture = *state;
    const CirQuat roll = cir_quat_from_angles((CirVec3){{0, 0, CIR_PI / 2}});
    place_bake(fixture, cir_affine_compose((CirVec3){{100, 0, 0}}, roll, (CirVec3){{1, 1, 1}}));

    // Its X now points up, and its top faces -X.
    assert_float_equal(probed(fixture, (CirVec3){{100, 2, 0}}, 1).x, 4, 0.01);
    assert_float_equal(probed(fixture, (CirVec3){{100, 2, 0}}, 2).x, 2, 0.01);
}

static void until_a_bake_arrives_its_world_alone_has_a_flat_light(void **state)
{
    Fixture *fixture = *state;
    fixture->bake.data = NULL;
    assert_true(probed_at(fixture, 500).x > 0.2f);
    assert_float_equal(probed_at(fixture, 500).w, 1, 0);

    fixture->scene.world_slot = 1;
    assert_float_equal(probed_at(fixture, 500).w, 0, 0);
}

static void add_door(Fixture *fixture, float x, uint8_t bake_above)
{
    CirScene *scene = &fixture->scene;
    *CIR_ARRAY_PUSH(scene->heap, scene->meshes) =
        (CirSceneMesh){at(x), cir_name("door"), .slot = scene->slot_count++};
    *CIR_ARRAY_PUSH(scene->heap, scene->slot_bakes) = bake_above;
}

// The left edge of its place in the lightmap, or -1.
static float place_of(Fixture *fixture, uint32_t mesh)
{
    assert_true(cir_bakes_match(&fixture->bakes, &fixture->device, &fixture->scene));
    const CirBakedInstance light = cir_bakes_light_mesh(
        &fixture->bakes, &fixture->scene, &fixture->scene.meshes.items[mesh], &fixture->model);
    return light.sides[2].w < 0 ? light.sides[0].z : -1;
}

static void an_open_door_keeps_its_place_and_a_copy_gets_none(void **state)
{
    Fixture *fixture = *state;
    add_door(fixture, 3.5f, 1);
    add_door(fixture, 4, 1);
    add_door(fixture, 0.5f, 0);
    assert_float_equal(place_of(fixture, 0), 0.25f, 0);
    assert_float_equal(place_of(fixture, 1), 0.75f, 0);
    assert_float_equal(place_of(fixture, 2), -1, 0);

    fixture->model.layout_stamp++;
    assert_float_equal(place_of(fixture, 1), -1, 0);
}

static void each_copy_of_a_map_has_all_of_the_places(void **state)
{
    Fixture *fixture = *state;
    place_bake(fixture, at(100));
    add_door(fixture, 103, 2);
    add_door(fixture, 1, 1);
    add_door(fixture, 100, 2);
    assert_float_equal(place_of(fixture, 0), 0.75f, 0);
    assert_float_equal(place_of(fixture, 1), 0.25f, 0);
    assert_float_equal(place_of(fixture, 2), 0.25f, 0);
}

static uint32_t count_copies_of_refresh(Fixture *fixture)
{
    CirGpuFrame frame;
    cir_buffer_clear(&fixture->log);
    assert_true(cir_gpu_begin_frame(fixture->device.gpu, &frame, NULL));
    cir_lightmap_refresh(&fixture->bake, &fixture->device, frame.commands);
    assert_true(cir_gpu_end_frame(fixture->device.gpu, NULL));

    uint32_t count = 0;
    for (const char *at = cir_buffer_text(&fixture->log); (at = strstr(at, "copy ")) != NULL;
         at++) {
        count++;
    }
    return count;
}

static void a_style_uploads_only_the_tiles_that_it_reaches(void **state)
{
    Fixture *fixture = *state;
    cir_lightmap_spoil(&fixture->bake, 0);
    assert_int_equal(count_copies_of_refresh(fixture), 2);
    assert_int_equal(count_copies_of_refresh(fixture), 0);
}

#define BAKE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int bakes_tests(void)
{
    const struct CMUnitTest tests[] = {
        BAKE_TEST(probes_are_blended_but_for_the_buried_and_give_way_to_the_sky),
        BAKE_TEST(a_grid_turns_with_its_map),
        BAKE_TEST(until_a_bake_arrives_its_world_alone_has_a_flat_light),
        BAKE_TEST(an_open_door_keeps_its_place_and_a_copy_gets_none),
        BAKE_TEST(each_copy_of_a_map_has_all_of_the_places),
        BAKE_TEST(a_style_uploads_only_the_tiles_that_it_reaches),
    };
    return cmocka_run_group_tests_name("bakes", tests, NULL, NULL);
}
