#include "base/math.h"
#include "cirrate/rotation.h"
#include "cirrate/transform.h"
#include "support/game.h"

#include <math.h>

static const CirVec3 one = {{1, 1, 1}};

// At (10, 0, 0), twice the size, and turned a quarter about Y: its X axis is the world's -Z.
static CirEntity create_parent(CirContext *context)
{
    const CirEntity parent = cir_entity_create(context, "", CIR_NO_ENTITY);
    const CirQuat turn = cir_rotation_from_angles(context, 0, CIR_PI / 2, 0);
    cir_entity_set_local_pose(context, parent, (CirVec3){{10, 0, 0}}, turn, (CirVec3){{2, 2, 2}});
    return parent;
}

CIR_TEST(queries_are_right_at_once_after_a_write)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirContext *context = game->context;
    const CirEntity parent = create_parent(context);
    const CirEntity child = cir_entity_create(context, "", parent);

    cir_entity_set_local_position(context, child, (CirVec3){{1, 0, 0}});
    assert_vec3_near(cir_entity_position(context, child), 10, 0, -2);
    assert_vec3_near(cir_entity_forward(context, child), -1, 0, 0);
    assert_vec3_near(cir_entity_scale(context, child), 2, 2, 2);

    cir_test_game_step(game, 1);
    cir_entity_set_position(context, parent, (CirVec3){{0, 5, 0}});
    assert_vec3_near(cir_entity_position(context, child), 0, 5, -2);

    cir_entity_set_position(context, child, (CirVec3){{4, 5, 0}});
    cir_entity_set_rotation(context, child, CIR_QUAT_IDENTITY);
    cir_entity_set_scale(context, child, one);
    assert_vec3_near(cir_entity_local_position(context, child), 0, 0, 2);
    assert_vec3_near(cir_entity_right(context, child), 1, 0, 0);
    assert_vec3_near(cir_entity_local_scale(context, child), 0.5f, 0.5f, 0.5f);
    cir_test_game_destroy(game);
}

CIR_TEST(reparenting_keeps_the_world_pose_unless_told_to_keep_the_local_one)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirContext *context = game->context;
    const CirEntity parent = create_parent(context);
    const CirEntity child = cir_entity_create(context, "", CIR_NO_ENTITY);
    cir_entity_set_position(context, child, (CirVec3){{10, 2, -2}});
    cir_test_game_step(game, 1);

    cir_entity_set_parent(context, child, parent, false);
    cir_test_game_step(game, 1);
    assert_vec3_near(cir_entity_position(context, child), 10, 2, -2);
    assert_vec3_near(cir_entity_forward(context, child), 0, 0, -1);
    assert_vec3_near(cir_entity_local_position(context, child), 1, 1, 0);

    cir_entity_set_parent(context, child, CIR_NO_ENTITY, true);
    assert_vec3_near(cir_entity_position(context, child), 1, 1, 0);
    cir_test_game_destroy(game);
}

CIR_TEST(look_at_copes_with_straight_down_and_with_no_distance)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirContext *context = game->context;
    const CirEntity eye = cir_entity_create(context, "", create_parent(context));
    const CirVec3 no_up = {{0}};

    cir_entity_look_at(context, eye, (CirVec3){{13, 4, 0}}, no_up);
    assert_vec3_near(cir_entity_forward(context, eye), 0.6f, 0.8f, 0);
    assert_vec3_near(cir_entity_right(context, eye), 0, 0, 1);

    cir_entity_look_at(context, eye, (CirVec3){{10, -3, 0}}, no_up);
    cir_entity_look_at(context, eye, (CirVec3){{10, 0, 0}}, no_up);
    assert_vec3_near(cir_entity_forward(context, eye), 0, -1, 0);
    assert_vec3_near(cir_entity_up(context, eye), 0, 0, -1);
    cir_test_game_destroy(game);
}

CIR_TEST(values_that_would_poison_a_pose_are_refused)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirContext *context = game->context;
    const CirEntity entity = cir_entity_create(context, "", CIR_NO_ENTITY);
    const uint64_t hash = cir_test_game_hash(game);

    cir_entity_set_position(context, entity, (CirVec3){{0, NAN, 0}});
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    cir_entity_set_rotation(context, entity, (CirQuat){{0}});
    cir_test_game_take_error(game, CIR_ERROR_VALUE);

    assert_int_equal(cir_test_game_hash(game), hash);
    cir_test_game_destroy(game);
}

enum {
    TREE_COUNT = 2500,
    TREE_SIZE = 40,
    NODE_COUNT = TREE_COUNT * TREE_SIZE,
};

// Trees of 1 + 3 + 9 + 27 nodes, in which the children of node n are 3n + 1 to 3n + 3.
static void plant_forest(CirContext *context, CirEntity *nodes)
{
    for (CirEntity *tree = nodes; tree < nodes + NODE_COUNT; tree += TREE_SIZE) {
        tree[0] = cir_entity_create(context, "", CIR_NO_ENTITY);
        for (int i = 1; i < TREE_SIZE; i++) {
            const float k = (float)((i - 1) % 3);
            const CirQuat roll = cir_rotation_from_angles(context, 0, 0, 0.3f * (k + 1));
            tree[i] = cir_entity_create(context, "", tree[(i - 1) / 3]);
            cir_entity_set_local_pose(context, tree[i], (CirVec3){{k - 1, 1, 0.5f}}, roll, one);
        }
    }
}

// The checksum is that of the `transforms` benchmark after its 110 ticks, which a flat loop gives.
CIR_TEST(an_update_on_many_workers_gives_the_bits_of_a_single_query)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){.worker_count = 7});
    CirContext *context = game->context;
    CirEntity *nodes = test_calloc(NODE_COUNT, sizeof *nodes);
    CirAffine *queried = test_calloc(NODE_COUNT, sizeof *queried);
    plant_forest(context, nodes);
    cir_test_game_step(game, 1);

    for (int i = 0; i < TREE_COUNT; i++) {
        const int row = i / 50;
        const CirVec3 position = {{10 * (i % 50 - 24.5f), 0, 10 * (row - 24.5f)}};
        const CirQuat yaw = cir_rotation_from_angles(context, 0, 110 / 60.0f + 0.001f * i, 0);
        cir_entity_set_local_pose(context, nodes[i * TREE_SIZE], position, yaw, one);
    }
    for (int i = 0; i < NODE_COUNT; i++) {
        queried[i] = cir_entity_matrix(context, nodes[i]);
    }
    cir_test_game_step(game, 1);

    double sum = 0;
    for (int i = 0; i < NODE_COUNT; i++) {
        const CirAffine updated = cir_entity_matrix(context, nodes[i]);
        assert_memory_equal(&updated, &queried[i], sizeof updated);
        sum += updated.rows[0].w + 2.0 * updated.rows[1].w + 3.0 * updated.rows[2].w;
    }
    assert_float_equal(sum / NODE_COUNT, 1.977471, 0.002);

    test_free(queried);
    test_free(nodes);
    cir_test_game_destroy(game);
}

int transform_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_are_right_at_once_after_a_write),
        cmocka_unit_test(reparenting_keeps_the_world_pose_unless_told_to_keep_the_local_one),
        cmocka_unit_test(look_at_copes_with_straight_down_and_with_no_distance),
        cmocka_unit_test(values_that_would_poison_a_pose_are_refused),
        cmocka_unit_test(an_update_on_many_workers_gives_the_bits_of_a_single_query),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
