// What a picture shows of camera rigs: which of them, where on the screen, and between which ticks.
#include <cglm/struct.h>

#include "base/math.h"
#include "play/player/rig.h"
#include "support/level.h"

#define PLAYER(name, index)                                                                        \
    "{ name = \"" name "\" player = " #index " children = [{ name = \"" name " eye\" camera = {} " \
    "camera_rig = { type = \"third_person\" height = 2 tilt = 0 } }] }"

static CirScene picture(CirTestGame *game, const CirRigFrame *frame)
{
    CirScene scene = {.heap = &game->heap};
    assert_true(cir_scene_extract(&scene, game->world, frame->fraction, NULL));
    assert_true(cir_rigs_present(game->context, &scene, frame));
    return scene;
}

static void assert_area(const CirSceneCamera *camera, CirVec4 area)
{
    assert_false(camera->is_idle);
    assert_memory_equal(&camera->values.area, &area, sizeof area);
}

static void players_share_the_screen_and_other_cameras_rest(void **state)
{
    (void)state;
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ camera = {} } { camera = { area = [0 0 0.25 0.25] } }" PLAYER("last", 5)
            PLAYER("first", 0) PLAYER("spare", 0) PLAYER("second", 2) "]");
    CirScene scene = picture(game, &(CirRigFrame){1});
    const CirSceneCamera *cameras = scene.cameras.items;

    assert_true(cameras[0].is_idle);
    assert_area(&cameras[1], (CirVec4){{0, 0, 0.25f, 0.25f}});
    assert_area(&cameras[2], (CirVec4){{0, 0.5f, 1, 0.5f}});
    assert_area(&cameras[3], (CirVec4){{0, 0, 0.5f, 0.5f}});
    assert_true(cameras[4].is_idle);
    assert_area(&cameras[5], (CirVec4){{0.5f, 0, 0.5f, 0.5f}});

    cir_scene_free(&scene);
    cir_test_game_destroy(game);
}

// At 180 degrees a second, this much of the axis in one tick is a quarter turn.
static CirVec2 quarter_turn_right(CirContext *context, uint32_t player, float fraction)
{
    (void)context;
    (void)player;
    (void)fraction;
    return (CirVec2){{30, 0}};
}

static CirVec3 drawn_position(CirTestGame *game, const CirRigFrame *frame)
{
    CirScene scene = picture(game, frame);
    const CirVec3 position = cir_affine_column(&scene.cameras.items[0].transform, 3);
    cir_scene_free(&scene);
    return position;
}

static void a_picture_is_between_ticks_but_looks_ahead(void **state)
{
    (void)state;

    // The parent's own turning must not swing the camera.
    CirTestGame *game =
        CIR_TEST_LEVEL("entities = [" PLAYER("hero", 0) "]", "main.lua",
                       "return { update = function()\n"
                       "    local hero, step = cir.player.entity(), cir.time.tick() - 1\n"
                       "    hero:set_position({ 2 * step, 0, 0 })\n"
                       "    hero:set_rotation(cir.rotation.from_angles(0, 2 * step))\n"
                       "end }");
    cir_test_game_step(game, 2);
    const uint64_t hash = cir_test_game_hash(game);

    assert_vec3_near(cir_test_position(game, "hero eye"), 2, 2, 4);
    assert_vec3_near(drawn_position(game, &(CirRigFrame){1}), 2, 2, 4);
    assert_vec3_near(drawn_position(game, &(CirRigFrame){0.25f}), 0.5f, 2, 4);
    assert_vec3_near(drawn_position(game, &(CirRigFrame){1, quarter_turn_right}), -2, 2, 0);
    assert_int_equal(cir_test_game_hash(game), hash);
    cir_test_game_destroy(game);
}

CIR_TEST(an_index_past_the_last_player_is_nobody)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [" PLAYER("lost", 0) PLAYER("hero", 0) "]");
    CirPlayer *players = cir_component_array(game->context, &cir_player_component).items;
    players[0].index = 32512;
    cir_test_game_step(game, 2);

    assert_true(
        cir_entity_equals(cir_player_entity(game->context, 0), cir_test_entity(game, "hero")));
    cir_test_assert_quiet(game);
    cir_test_game_destroy(game);
}

int rig_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(players_share_the_screen_and_other_cameras_rest),
        cmocka_unit_test(a_picture_is_between_ticks_but_looks_ahead),
        cmocka_unit_test(an_index_past_the_last_player_is_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
