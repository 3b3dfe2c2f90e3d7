#include "anim/scene.h"

#include <cglm/struct.h>

#include "base/math.h"
#include "cirrate/animation.h"
#include "support/level.h"

static CirAffine turned(float degrees, float scale, float x)
{
    const CirQuat turn = glms_quatv(degrees * CIR_DEGREES, (CirVec3){{0, 0, 1}});
    return cir_affine_compose((CirVec3){{x, 0, 0}}, turn, (CirVec3){{scale, scale, scale}});
}

CIR_TEST(a_joint_between_two_ticks_turns_without_shrinking)
{
    const CirAffine from = turned(0, 2, 0);
    const CirAffine to = turned(90, 2, 4);
    const CirAffine half = cir_blend_joint(&from, &to, 0.5f);
    assert_vec3_near(cir_affine_column(&half, 0), 1.41421f, 1.41421f, 0);
    assert_vec3_near(cir_affine_column(&half, 2), 0, 0, 2);
    assert_vec3_near(cir_affine_column(&half, 3), 2, 0, 0);

    const CirAffine nothing = turned(0, 0, 0);
    const CirAffine growing = cir_blend_joint(&nothing, &from, 0.25f);
    assert_vec3_near(cir_affine_column(&growing, 0), 0.5f, 0, 0);
    const CirAffine absent = cir_blend_joint(&nothing, &nothing, 0.25f);
    assert_vec3_near(cir_affine_column(&absent, 0), 0, 0, 0);
}

CIR_TEST(a_joint_that_flips_in_one_tick_is_cut_and_not_flattened)
{
    const CirAffine from = turned(0, 1, 0);
    const CirAffine to = turned(180, 1, 0);
    const CirAffine early = cir_blend_joint(&from, &to, 0.45f);
    const CirAffine late = cir_blend_joint(&from, &to, 0.5f);
    assert_vec3_near(cir_affine_column(&early, 0), 1, 0, 0);
    assert_vec3_near(cir_affine_column(&late, 0), -1, 0, 0);
}

// One node with no mesh, which slides from x = 0 to x = 60 in a second.
#define SLIDER                                                                                     \
    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"name\":\"n\"}],"  \
    "\"buffers\":[{\"byteLength\":32,\"uri\":\"data:application/octet-stream;base64,"              \
    "AAAAAAAAgD8AAAAAAAAAAAAAAAAAAHBCAAAAAAAAAAA=\"}],"                                            \
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":32}],\"accessors\":["                           \
    "{\"bufferView\":0,\"count\":2,\"componentType\":5126,\"type\":\"SCALAR\"},"                   \
    "{\"bufferView\":0,\"byteOffset\":8,\"count\":2,\"componentType\":5126,\"type\":\"VEC3\"}],"   \
    "\"animations\":[{\"name\":\"slide\",\"samplers\":[{\"input\":0,\"output\":1}],"               \
    "\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}}]}]}"

static float drawn_x(CirTestGame *game, CirScene *scene, float fraction)
{
    assert_true(cir_scene_extract(scene, game->world, fraction, NULL));
    assert_true(cir_poses_extract(scene, game->world, fraction, NULL));
    assert_int_equal(scene->poses.count, 1);
    assert_int_equal(scene->poses.items[0].mesh, 1);
    assert_true(scene->meshes.items[1].is_posed && !scene->meshes.items[0].is_posed);
    return scene->node_matrices.items[0].rows[0].w;
}

CIR_TEST(a_scene_has_the_pose_between_the_last_two_ticks)
{
    CirTestGame *game =
        CIR_TEST_LEVEL("entities = [ { mesh = \"slider.gltf\" }\n"
                       "  { mesh = \"slider.gltf\" animator = { clip = \"slide\" } } ]",
                       "slider.gltf", SLIDER);
    cir_test_game_step(game, 10);

    CirScene scene = {.heap = &game->heap};
    const float latest = drawn_x(game, &scene, 1);
    assert_true(latest > 8);
    assert_float_equal(drawn_x(game, &scene, 0.25f), latest - 0.75f, 0.01f);
    cir_scene_free(&scene);
    cir_test_game_destroy(game);
}

int scene_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_joint_between_two_ticks_turns_without_shrinking),
        cmocka_unit_test(a_joint_that_flips_in_one_tick_is_cut_and_not_flattened),
        cmocka_unit_test(a_scene_has_the_pose_between_the_last_two_ticks),
    };
    return cmocka_run_group_tests_name("scene", tests, NULL, NULL);
}
