#include "base/math.h"
#include "cirrate/rotation.h"
#include "cirrate/transform.h"
#include "draw/scene.h"
#include "support/game.h"

// A write just after a step counts as that tick's, which saves these tests a system.

static CirEntity create_mesh(CirContext *context, CirEntity parent, CirVec3 position)
{
    const CirEntity entity = cir_entity_create(context, "", parent);
    cir_entity_set_local_position(context, entity, position);
    cir_component_set(context, &cir_mesh_component, entity, &(CirMesh){.model = cir_name("a.glb")});
    return entity;
}

static CirVec3 column_of_mesh(CirTestGame *game, float fraction, uint32_t mesh, int column)
{
    CirScene scene = {.heap = &game->heap};
    assert_true(cir_scene_extract(&scene, game->world, fraction, NULL));
    const CirVec3 result = cir_affine_column(&scene.meshes.items[mesh].transform, column);
    cir_scene_free(&scene);
    return result;
}

CIR_TEST(moves_are_blended_but_new_entities_and_jumps_are_not)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirContext *context = game->context;
    const CirVec3 there = {{8, 0, 0}};
    const CirEntity mover = create_mesh(context, CIR_NO_ENTITY, (CirVec3){{0}});
    const CirEntity jumper = create_mesh(context, CIR_NO_ENTITY, (CirVec3){{0}});

    cir_test_game_step(game, 1);
    cir_entity_set_position(context, mover, (CirVec3){{100, 0, 0}});
    cir_entity_set_position(context, mover, there);
    cir_entity_set_position(context, jumper, there);
    cir_entity_jump(context, jumper);
    create_mesh(context, CIR_NO_ENTITY, there);

    assert_vec3_near(column_of_mesh(game, 0.25f, 0, 3), 2, 0, 0);
    assert_vec3_near(column_of_mesh(game, 0.25f, 1, 3), 8, 0, 0);
    assert_vec3_near(column_of_mesh(game, 0.25f, 2, 3), 8, 0, 0);
    assert_vec3_near(column_of_mesh(game, 1, 0, 3), 8, 0, 0);
    assert_vec3_near(cir_entity_position(context, mover), 8, 0, 0);

    // What has stopped is drawn where it is.
    cir_test_game_step(game, 1);
    assert_vec3_near(column_of_mesh(game, 0.25f, 0, 3), 8, 0, 0);
    cir_test_game_destroy(game);
}

CIR_TEST(a_fast_turn_keeps_its_size_and_swings_children_along_an_arc)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirContext *context = game->context;
    const CirEntity hub = create_mesh(context, CIR_NO_ENTITY, (CirVec3){{0}});
    create_mesh(context, hub, (CirVec3){{2, 0, 0}});

    // 240 degrees one way is 120 the other, and half of that is 60.
    cir_test_game_step(game, 1);
    cir_entity_set_rotation(context, hub,
                            cir_rotation_from_angles(context, 0, 0, -240 * CIR_DEGREES));
    assert_vec3_near(column_of_mesh(game, 0.5f, 0, 0), 0.5f, 0.866025f, 0);
    assert_vec3_near(column_of_mesh(game, 0.5f, 1, 3), 1, 1.732051f, 0);
    cir_test_game_destroy(game);
}

CIR_TEST(hidden_meshes_are_left_out_and_a_steady_frame_allocates_nothing)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){.worker_count = 3});
    CirContext *context = game->context;
    const CirEntity root = cir_entity_create(context, "", CIR_NO_ENTITY);
    for (int i = 0; i < 9000; i++) {
        const CirEntity entity = create_mesh(context, root, (CirVec3){{(float)i, 0, 0}});
        cir_entity_set(context, entity, "mesh.hidden", (CirAny){&cir_type_bool, {i % 3 != 0}});
    }

    CirScene scene = {.heap = &game->heap};
    assert_true(cir_scene_extract(&scene, game->world, 1, NULL));
    const size_t allocation_count = game->heap.allocation_count;

    cir_test_game_step(game, 3);
    cir_entity_set_position(context, root, (CirVec3){{0, 2, 0}});
    assert_true(cir_scene_extract(&scene, game->world, 0.5f, NULL));
    assert_int_equal(game->heap.allocation_count, allocation_count);

    assert_float_equal(scene.seconds, 2.5 / 60, 1e-7);
    assert_int_equal(scene.meshes.count, 3000);
    for (uint32_t i = 0; i < scene.meshes.count; i++) {
        assert_vec3_near(cir_affine_column(&scene.meshes.items[i].transform, 3), 3.0f * i, 1, 0);
    }
    cir_scene_free(&scene);
    cir_test_game_destroy(game);
}

CIR_TEST(cameras_stay_in_order_and_lose_their_scale)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirContext *context = game->context;
    CirEntity cameras[3];
    for (int i = 0; i < 3; i++) {
        cameras[i] = cir_entity_create(context, "", CIR_NO_ENTITY);
        cir_entity_add(context, cameras[i], "camera");
    }
    cir_entity_destroy(context, cameras[0]);
    cir_entity_set_local_pose(context, cameras[1], (CirVec3){{1, 2, 3}},
                              cir_rotation_from_angles(context, 0, CIR_PI / 2, 0),
                              (CirVec3){{2, 3, 4}});

    CirScene scene = {.heap = &game->heap};
    assert_true(cir_scene_extract(&scene, game->world, 1, NULL));
    const CirSceneCamera *first = &scene.cameras.items[0];
    assert_true(cir_entity_equals(first->entity, cameras[1]));
    assert_vec3_near(cir_affine_column(&first->transform, 0), 0, 0, -1);
    assert_vec3_near(cir_affine_column(&first->transform, 2), 1, 0, 0);
    assert_vec3_near(cir_affine_column(&first->transform, 3), 1, 2, 3);
    assert_vec3_near(scene.sky.zenith, 0.22f, 0.36f, 0.65f);

    cir_component_set(context, &cir_sky_component, cameras[2], &(CirSky){.hidden = true});
    assert_true(cir_scene_extract(&scene, game->world, 1, NULL));
    assert_true(scene.sky.hidden);
    cir_scene_free(&scene);
    cir_test_game_destroy(game);
}

int scene_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_are_blended_but_new_entities_and_jumps_are_not),
        cmocka_unit_test(a_fast_turn_keeps_its_size_and_swings_children_along_an_arc),
        cmocka_unit_test(hidden_meshes_are_left_out_and_a_steady_frame_allocates_nothing),
        cmocka_unit_test(cameras_stay_in_order_and_lose_their_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
