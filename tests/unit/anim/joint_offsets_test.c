// How a pose is drawn after a correction.
#include "anim/joint_offsets.h"

#include "anim/scene.h"
#include "draw/smoothing.h"
#include "walker.h"

#include <math.h>

// The height of the joint that is highest in a picture of the latest tick's start.
static float drawn_height(CirTestGame *game, const CirJointOffsets *offsets)
{
    CirScene scene = {.heap = &game->heap};
    assert_true(cir_scene_extract(&scene, game->world, 0, NULL));
    assert_true(cir_poses_extract(&scene, game->world, 0, NULL));
    cir_joint_offsets_apply(offsets, game->context, &scene, 0);

    float height = 0;
    for (uint32_t i = 0; i < scene.node_matrices.count; i++) {
        height = fmaxf(height, scene.node_matrices.items[i].rows[1].w);
    }
    cir_scene_free(&scene);
    return height;
}

// The clip raises the whole skeleton by a metre in a second.
CIR_TEST(a_corrected_pose_fades_into_the_right_one_while_that_moves_on)
{
    const char *level = "entities = [{ name = \"hero\" mesh = \"parts/walker.gltf\" "
                        "animator = { clip = \"Lift\" } }]";
    CirTestGame *game = WALKER_LEVEL(level);
    CirContext *context = game->context;
    const CirJointOffsets none = {0};
    CirJointOffsets offsets = {0};
    CirSnapshot before = {0};
    cir_test_game_step(game, 2);
    assert_true(cir_world_snapshot(game->world, &before, NULL));

    cir_animation_set_time(context, cir_test_entity(game, "hero"), 0.5f + 2.0f / 60);
    cir_test_game_step(game, 1);
    cir_joint_offsets_begin(&offsets, context);
    cir_smoothing_begin(context);
    assert_true(cir_world_restore(game->world, &before, NULL));
    cir_test_game_step(game, 1);
    cir_smoothing_end(context);
    cir_joint_offsets_end(&offsets, context);
    assert_near(drawn_height(game, &offsets) - drawn_height(game, &none), 0.5, 1e-3);

    cir_test_game_step(game, 6);
    assert_near(drawn_height(game, &offsets) - drawn_height(game, &none), 0.5 * exp(-1), 1e-3);

    cir_joint_offsets_free(&offsets, &game->heap);
    cir_snapshot_free(&before);
    cir_test_game_destroy(game);
}

int joint_offsets_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_corrected_pose_fades_into_the_right_one_while_that_moves_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
