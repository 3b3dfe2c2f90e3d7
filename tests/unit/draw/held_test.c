#include "base/math.h"
#include "draw/held.h"
#include "support/level.h"

#define CUBE "model = \"core/models/cube\""

CIR_TEST(a_camera_holds_marked_meshes_below_it_and_takes_them_along)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [\n"
        "  { name = \"dropped\" mesh = { " CUBE " first_person = true } }\n"
        "  { position = [10 0 0] camera = {} children = [\n"
        "    { name = \"hat\" mesh = { " CUBE " } }\n"
        "    { position = [0 0 -1] mesh = { first_person = true } children = [\n"
        "      { name = \"gun\" mesh = { " CUBE " } }\n"
        "      { camera = {} children = [ { name = \"lens\" mesh = { " CUBE " } } ] } ] } ] } ]");
    CirScene scene = {.heap = &game->heap};
    assert_true(cir_scene_extract(&scene, game->world, 1, NULL));

    const CirAffine moved =
        cir_affine_compose((CirVec3){{20, 0, 0}}, CIR_QUAT_IDENTITY, (CirVec3){{1, 1, 1}});
    cir_scene_move_camera(&scene, &scene.cameras.items[0], &moved);

    assert_int_equal(scene.meshes.count, 4);
    for (uint32_t i = 0; i < scene.meshes.count; i++) {
        const CirSceneMesh *mesh = &scene.meshes.items[i];
        const bool is_gun = cir_entity_equals(mesh->entity, cir_test_entity(game, "gun"));
        assert_int_equal(mesh->holder, is_gun);
        assert_int_equal(cir_affine_column(&mesh->transform, 3).x > 19, is_gun);
    }
    cir_scene_free(&scene);
    cir_test_game_destroy(game);
}

int held_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_camera_holds_marked_meshes_below_it_and_takes_them_along),
    };
    return cmocka_run_group_tests_name("held", tests, NULL, NULL);
}
