// Where decals land, what shape they take, and how long they last.
#include <cglm/struct.h>
#include <stdio.h>
#include <string.h>

#include "base/math.h"
#include "cirrate/decal.h"
#include "cirrate/worlds.h"
#include "fx/decals/module.h"
#include "support/level.h"

#define CUBE "mesh = \"core/models/cube\" "
#define SOLID CUBE "collider = { shape = \"box\" } "

// Its top is at y = 0, and its east edge at x = 5.
#define FLOOR "{ name = \"floor\" position = [0 -1 0] scale = [10 2 10] " SOLID "}"

#define STAGE(entities)                                                                            \
    open_stage(CIR_TEST_LEVEL("entities = [" entities "]", "mark.material",                        \
                              "alpha = \"blend\" decal = true"))

static const CirVec3 up = {{0, 1, 0}};

typedef struct Stage {
    CirTestGame *game;
    CirContext *context;
    CirScene scene;
} Stage;

// Of all that a frame shows.
typedef struct Cover {
    float area;         // In square metres.
    float picture_area; // 1 for each whole picture.
    float most_alpha;
    CirBounds bounds;
} Cover;

static Stage open_stage(CirTestGame *game)
{
    return (Stage){game, game->context, {.heap = &game->heap}};
}

static void close_stage(Stage *stage)
{
    cir_test_assert_quiet(stage->game);
    cir_scene_free(&stage->scene);
    cir_test_game_destroy(stage->game);
}

// A metre square, unless the options say otherwise.
static void mark(Stage *stage, CirVec3 position, CirDecalOptions options)
{
    options.material = options.material != 0 ? options.material : cir_name("mark.material");
    options.size = options.size.x != 0 ? options.size : glms_vec2_one();
    cir_decal_add(stage->context, position, up, &options);
}

static void add_triangle(Cover *cover, const CirDecalVertex *corners)
{
    const CirVec3 across = glms_vec3_cross(glms_vec3_sub(corners[1].position, corners[0].position),
                                           glms_vec3_sub(corners[2].position, corners[0].position));
    const float picture = glms_vec2_cross(glms_vec2_sub(corners[1].uv, corners[0].uv),
                                          glms_vec2_sub(corners[2].uv, corners[0].uv));
    cover->area += glms_vec3_norm(across) / 2;
    cover->picture_area += fabsf(picture) / 2;

    for (int i = 0; i < 3; i++) {
        assert_true(glms_vec3_dot(across, corners[i].normal) > -1e-7f);
        assert_near(glms_vec3_dot(glms_vec3(corners[i].tangent), corners[i].normal), 0, 1e-3);
        cover->most_alpha = CIR_MAX(cover->most_alpha, corners[i].color.w);
        cover->bounds = cir_bounds_add_point(cover->bounds, corners[i].position);
    }
}

static Cover look(Stage *stage)
{
    cir_assets_wait_all(stage->context->assets);
    assert_true(cir_scene_extract(&stage->scene, stage->game->world, 1, NULL));
    assert_true(cir_scene_add_decals(&stage->scene, stage->context, NULL));

    Cover cover = {.bounds = CIR_BOUNDS_EMPTY};
    for (uint32_t i = 0; i < stage->scene.decals.vertices.count; i += 3) {
        add_triangle(&cover, &stage->scene.decals.vertices.items[i]);
    }
    return cover;
}

static void assert_cover(Stage *stage, float area, float picture_area)
{
    const Cover cover = look(stage);
    assert_near(cover.area, area, 1e-3);
    assert_near(cover.picture_area, picture_area, 1e-3);
}

CIR_TEST(a_decal_bends_round_edges_and_corners_without_stretching)
{
    Stage stage = STAGE(FLOOR "{ position = [-4 1 0] scale = [0.02 2 4] " SOLID "}");

    // A quarter of it hangs over the edge.
    mark(&stage, (CirVec3){{4.75f, 0, 0}}, (CirDecalOptions){0});
    assert_cover(&stage, 1, 1);
    assert_vec3_near(look(&stage).bounds.min, 4.25f, -0.25f, -0.5f);
    assert_vec3_near(look(&stage).bounds.max, 5, 0, 0.5f);

    // A quarter climbs the near side of the thin wall, and none its far side. The floor runs on.
    cir_decal_clear(stage.context);
    mark(&stage, (CirVec3){{-3.74f, 0, 0}}, (CirDecalOptions){0});
    assert_cover(&stage, 1.25f, 1.25f);
    assert_near(look(&stage).bounds.max.y, 0.25, 1e-4);
    assert_int_equal(stage.scene.decals.batches.count, 1);
    close_stage(&stage);
}

CIR_TEST(a_decal_keeps_off_back_faces_and_fades_at_its_depth)
{
    Stage stage = STAGE("{ position = [0 -0.005 0] scale = [4 0.01 4] " SOLID "}"
                        "{ position = [9 -0.5 0] scale = [-4 1 4] " SOLID "}");
    mark(&stage, (CirVec3){{0, 0, 0}}, (CirDecalOptions){.mirrored = true});
    assert_cover(&stage, 1, 1);

    // The receiver is mirrored, and seven eighths of the depth away.
    cir_decal_clear(stage.context);
    mark(&stage, (CirVec3){{9, 0.175f, 0}}, (CirDecalOptions){.depth = 0.2f});
    assert_cover(&stage, 1, 1);
    assert_near(look(&stage).most_alpha, 0.5, 1e-3);
    close_stage(&stage);
}

CIR_TEST(the_picture_points_up_and_mirrors)
{
    Stage stage = STAGE(FLOOR);
    for (int side = -1; side <= 1; side += 2) {
        cir_decal_clear(stage.context);
        mark(&stage, glms_vec3_zero(), (CirDecalOptions){.up = {{3, 1, 0}}, .mirrored = side < 0});
        assert_cover(&stage, 1, 1);

        // Seen from above with +X at the top, +Z is to the right.
        for (uint32_t i = 0; i < stage.scene.decals.vertices.count; i++) {
            const CirDecalVertex *vertex = &stage.scene.decals.vertices.items[i];
            assert_near(vertex->uv.x, 0.5f + (float)side * vertex->position.z, 1e-4);
            assert_near(vertex->uv.y, 0.5f - vertex->position.x, 1e-4);

            const CirVec3 across = glms_vec3_cross(vertex->normal, glms_vec3(vertex->tangent));
            assert_vec3_near(glms_vec3(vertex->tangent), 0, 0, (float)side);
            assert_vec3_near(glms_vec3_scale(across, vertex->tangent.w), 1, 0, 0);
        }
    }
    close_stage(&stage);
}

CIR_TEST(colliders_choose_the_meshes)
{
    Stage stage =
        STAGE("{ position = [0 -0.5 0] " CUBE "}"
              "{ position = [3 -0.5 0] " CUBE "collider = { groups = \"collision\" } }"
              "{ position = [6 -0.5 0] name = \"ignored\" " SOLID "}"
              "{ position = [9 -0.5 0] collider = {} children = [{" CUBE "}] }"
              "{ position = [12 -0.5 0] " CUBE "children = [{ collider = {} } { collider = {} }] }"
              "{ position = [15 -0.5 0] " SOLID "animator = {} }");
    const CirEntity ignored = cir_test_entity(stage.game, "ignored");
    CirDecalOptions options = {.size = {{0.5f, 0.5f}}};
    CIR_SET_ITEMS(options.ignore, &ignored, 1);

    for (int i = 0; i < 6; i++) {
        cir_decal_clear(stage.context);
        mark(&stage, (CirVec3){{3.0f * (float)i, 0, 0}}, options);
        assert_near(look(&stage).picture_area, i == 3 || i == 4, 1e-3);
    }
    close_stage(&stage);
}

CIR_TEST(each_part_of_a_decal_moves_and_goes_with_its_receiver)
{
    Stage stage = STAGE("{ name = \"west\" position = [-1 -1 0] scale = 2 " SOLID "}"
                        "{ name = \"east\" position = [1 -1 0] scale = 2 " SOLID "}");
    mark(&stage, (CirVec3){{0.25f, 0, 0}}, (CirDecalOptions){.depth = 0.001f});

    // It moves before the decal is first drawn.
    const CirEntity east = cir_test_entity(stage.game, "east");
    cir_entity_set_position(stage.context, east, (CirVec3){{11, 2, 0}});
    assert_vec3_near(look(&stage).bounds.max, 10.75f, 3, 0.5f);
    assert_near(look(&stage).area, 1, 0.01);

    cir_entity_destroy(stage.context, east);
    cir_test_game_step(stage.game, 1);
    assert_near(look(&stage).area, 0.25, 0.01);
    close_stage(&stage);
}

CIR_TEST(a_decal_fades_by_its_worlds_clock_and_changes_no_state)
{
    Stage stage = STAGE(FLOOR);
    const uint64_t hash = cir_test_game_hash(stage.game);
    mark(&stage, glms_vec3_zero(), (CirDecalOptions){.lifetime = 1, .fade = 0.5f});
    assert_near(look(&stage).most_alpha, 1, 0);
    assert_int_equal(cir_test_game_hash(stage.game), hash);

    cir_test_game_step(stage.game, 45);
    assert_near(look(&stage).most_alpha, 0.5, 1e-3);

    cir_world_set_paused(stage.context, cir_world_current(stage.context), true);
    cir_test_game_step(stage.game, 45);
    assert_near(look(&stage).most_alpha, 0.5, 1e-3);

    cir_world_set_paused(stage.context, cir_world_current(stage.context), false);
    cir_test_game_step(stage.game, 16);
    assert_cover(&stage, 0, 0);
    close_stage(&stage);
}

CIR_TEST(a_rewind_takes_back_later_decals_and_returns_faded_ones)
{
    Stage stage = STAGE(FLOOR);
    CirSnapshot start = {0};
    assert_true(cir_world_snapshot(stage.game->world, &start, NULL));
    for (int i = 0; i < 4; i++) {
        cir_test_game_step(stage.game, 10);
        mark(&stage, (CirVec3){{(float)i, 0, 0}}, (CirDecalOptions){.lifetime = 0.25f});
    }
    assert_near(look(&stage).bounds.min.x, 1.5, 1e-4);

    // As history does: back to a snapshot, and on again to the tick that is wanted.
    assert_true(cir_world_restore(stage.game->world, &start, NULL));
    stage.context->phase = CIR_PHASE_TICK_AGAIN;
    cir_test_game_step(stage.game, 20);
    stage.context->phase = CIR_PHASE_OUTSIDE;
    assert_cover(&stage, 2, 2);
    assert_near(look(&stage).bounds.max.x, 1.5, 1e-4);

    // They stay undone even if no frame is drawn until after their ticks.
    assert_true(cir_world_restore(stage.game->world, &start, NULL));
    cir_test_game_step(stage.game, 21);
    assert_cover(&stage, 0, 0);

    cir_snapshot_free(&start);
    close_stage(&stage);
}

CIR_TEST(the_faded_and_then_the_oldest_give_way_and_nothing_is_allocated)
{
    Stage stage = STAGE(FLOOR);
    assert_true(cir_variables_set_text(stage.context->variables, "decals.budget", "3", NULL));
    mark(&stage, (CirVec3){{-4, 0, 0}}, (CirDecalOptions){0});
    mark(&stage, (CirVec3){{-3, 0, 0}}, (CirDecalOptions){.lifetime = 0.01f});
    mark(&stage, (CirVec3){{-2, 0, 0}}, (CirDecalOptions){0});
    cir_test_game_step(stage.game, 1);

    // One that lands on nothing takes no place.
    mark(&stage, (CirVec3){{0, 9, 0}}, (CirDecalOptions){0});
    mark(&stage, (CirVec3){{-1, 0, 0}}, (CirDecalOptions){0});
    assert_near(look(&stage).bounds.min.x, -4.5, 1e-4);
    mark(&stage, (CirVec3){{0, 0, 0}}, (CirDecalOptions){0});
    assert_near(look(&stage).bounds.min.x, -2.5, 1e-4);

    size_t allocation_count = 0;
    for (int i = 0; i < 3000; i++) {
        if (i == 1500) {
            allocation_count = cir_heap_usage(&stage.game->heap).allocation_count;
        }
        mark(&stage, (CirVec3){{(float)(i % 7) - 3, 0, 0}}, (CirDecalOptions){0});
        assert_cover(&stage, 3, 3);
    }
    assert_int_equal(cir_heap_usage(&stage.game->heap).allocation_count, allocation_count);
    close_stage(&stage);
}

CIR_TEST(a_mark_with_more_triangles_than_all_may_have_takes_the_place_of_the_rest)
{
    enum {
        BALL_COUNT = 200
    };
    char level[BALL_COUNT * 64] = "entities = [" FLOOR;
    size_t length = strlen(level);
    for (int i = 0; i < BALL_COUNT; i++) {
        length += (size_t)snprintf(level + length, sizeof level - length,
                                   "{ mesh = \"core/models/sphere\" collider = {} }%s",
                                   i + 1 == BALL_COUNT ? "]" : "");
    }

    Stage stage = open_stage(CIR_TEST_LEVEL(level, "mark.material", "decal = true"));
    mark(&stage, (CirVec3){{4, 0, 0}}, (CirDecalOptions){0});
    mark(&stage, glms_vec3_zero(), (CirDecalOptions){.size = {{3, 3}}});
    assert_near(look(&stage).bounds.max.x, 1.5, 1e-3);
    assert_true(stage.scene.decals.vertices.count > 1 << 17);
    close_stage(&stage);
}

#define SIGN(size)                                                                                 \
    "{ rotation = [-90 0 0] decal = { material = \"mark.material\" size = " size " } }"

CIR_TEST(a_placed_decal_follows_edits_and_leaves_passing_bodies_alone)
{
    Stage stage = STAGE(FLOOR SIGN("[1 2]") "{ scale = 0.2 " SOLID "body = {} }");
    assert_cover(&stage, 2, 1);

    cir_test_game_edit(stage.game, CIR_TEST_LEVEL_PATH, "entities = [" FLOOR SIGN("[3 2]") "]");
    assert_cover(&stage, 6, 1);

    cir_test_game_edit(stage.game, CIR_TEST_LEVEL_PATH,
                       "entities = [{ name = \"cart\" position = [0 -0.5 0] " SOLID
                       "body = { type = \"kinematic\" velocity = [60 0 0] } children = [{"
                       "position = [0 0.5 0] children = [" SIGN("[0.5 0.5]") "] }] }]");
    assert_cover(&stage, 0.25f, 1);
    cir_test_game_step(stage.game, 3);
    assert_vec3_near(look(&stage).bounds.max, 3.25f, 0, 0.25f);
    close_stage(&stage);
}

CIR_TEST(a_mark_is_cut_again_when_its_receivers_model_is_edited)
{
    Stage stage = open_stage(CIR_TEST_LEVEL(
        "entities = [{ mesh = \"slab.obj\" collider = { shape = \"box\" } }]", "slab.obj",
        "v 0 0 0\nv 0 0 0.25\nv 0.25 0 0\nf 1 2 3\n", "mark.material", "decal = true"));
    mark(&stage, glms_vec3_zero(), (CirDecalOptions){0});
    assert_near(look(&stage).area, 0.03125, 1e-5);

    cir_test_game_edit(stage.game, "slab.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n");
    assert_near(look(&stage).area, 0.25, 1e-5);
    close_stage(&stage);
}

CIR_TEST(marks_find_all_their_triangles_in_a_fine_model)
{
    enum {
        SIDE = 21 // 882 triangles, so the last block is not full.
    };
    static char text[SIDE * SIDE * 80];
    size_t length = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE;
        const int z = i / SIDE;
        length += (size_t)snprintf(text + length, sizeof text - length,
                                   "v %d 0 %d\nv %d 0 %d\nv %d 0 %d\nv %d 0 %d\nf -4 -3 -2 -1\n", x,
                                   z, x, z + 1, x + 1, z + 1, x + 1, z);
    }

    Stage stage = open_stage(
        CIR_TEST_LEVEL("entities = [{ mesh = \"grid.obj\" collider = { shape = \"mesh\" } }]",
                       "grid.obj", text, "mark.material", "decal = true"));
    for (int i = 0; i < 9; i++) {
        const int row = i / 3;
        const CirVec3 middle = {{3.5f + 7 * (float)(i % 3), 0, 3.5f + 7 * (float)row}};
        mark(&stage, middle, (CirDecalOptions){.size = {{7, 7}}});
    }
    assert_near(look(&stage).area, SIDE * SIDE, 0.01);
    close_stage(&stage);
}

CIR_TEST(bad_input_is_named)
{
    Stage stage = STAGE(FLOOR);
    const struct {
        CirDecalOptions options;
        const char *word;
    } cases[] = {
        {{.size = {{1, 0}}}, "\"size\""},   {{.size = {{NAN, 1}}}, "\"size\""},
        {{.depth = -1}, "\"depth\""},       {{.tint = {{2, 0, 0, 1}}}, "\"tint\""},
        {{.lifetime = -1}, "\"lifetime\""}, {{.fade = 1}, "give that too"},
        {{.up = {{INFINITY}}}, "\"up\""},   {{.material = cir_name("../x.material")}, "outside"},
    };
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        mark(&stage, glms_vec3_zero(), cases[i].options);
        assert_contains(cir_test_game_take_error(stage.game, CIR_ERROR_VALUE).message,
                        cases[i].word);
    }

    cir_decal_add(stage.context, glms_vec3_zero(), glms_vec3_zero(), NULL);
    assert_contains(cir_test_game_take_error(stage.game, CIR_ERROR_VALUE).message, "\"normal\"");
    mark(&stage, glms_vec3_zero(), (CirDecalOptions){.material = cir_name("mark.png")});
    cir_test_game_take_error(stage.game, CIR_ERROR_TYPE);
    mark(&stage, (CirVec3){{3e38f, -3e38f, 0}}, (CirDecalOptions){0});
    assert_cover(&stage, 0, 0);

    cir_test_game_edit(stage.game, "plain.material", "roughness = 1");
    mark(&stage, glms_vec3_zero(), (CirDecalOptions){.material = cir_name("plain.material")});
    look(&stage);
    look(&stage);
    assert_int_equal(stage.game->diagnostics->kept_count, 1);
    assert_contains(stage.game->diagnostics->kept[0].message, "decal = true");
    cir_test_diagnostics(stage.game->diagnostics);
    close_stage(&stage);
}

int decals_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_decal_bends_round_edges_and_corners_without_stretching),
        cmocka_unit_test(a_decal_keeps_off_back_faces_and_fades_at_its_depth),
        cmocka_unit_test(the_picture_points_up_and_mirrors),
        cmocka_unit_test(colliders_choose_the_meshes),
        cmocka_unit_test(each_part_of_a_decal_moves_and_goes_with_its_receiver),
        cmocka_unit_test(a_decal_fades_by_its_worlds_clock_and_changes_no_state),
        cmocka_unit_test(a_rewind_takes_back_later_decals_and_returns_faded_ones),
        cmocka_unit_test(the_faded_and_then_the_oldest_give_way_and_nothing_is_allocated),
        cmocka_unit_test(a_mark_with_more_triangles_than_all_may_have_takes_the_place_of_the_rest),
        cmocka_unit_test(a_placed_decal_follows_edits_and_leaves_passing_bodies_alone),
        cmocka_unit_test(a_mark_is_cut_again_when_its_receivers_model_is_edited),
        cmocka_unit_test(marks_find_all_their_triangles_in_a_fine_model),
        cmocka_unit_test(bad_input_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
