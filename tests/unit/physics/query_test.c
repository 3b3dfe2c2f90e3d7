#include "cirrate/physics_query.h"

#include "base/math.h"
#include "cirrate/physics.h"
#include "cirrate/worlds.h"
#include "support/level.h"

#include <cglm/struct.h>

#define AT(x, y, z) ((CirVec3){{x, y, z}})
#define FLOOR "{ name = \"floor\" position = [0 -0.5 0] scale = [200 1 200] collider = {} }"

static const CirQueryShape ball = {CIR_QUERY_SPHERE, .radius = 0.5f};
static const CirQueryShape cube = {CIR_QUERY_BOX, .size = {{1, 1, 1}}};
static const CirQueryShape pill = {CIR_QUERY_CAPSULE, .radius = 0.3f, .height = 1.8f};
static const CirQueryShape drum = {CIR_QUERY_CYLINDER, .radius = 0.5f, .height = 1};

static const char *first_along(CirTestGame *game, CirVec3 from, CirVec3 to,
                               const CirQueryFilter *filter)
{
    CirHit hit;
    const bool is_hit = cir_query_ray(game->context, from, to, filter, &hit);
    return is_hit ? cir_entity_name(game->context, hit.collider) : "nothing";
}

static CirHit ray(CirTestGame *game, CirVec3 from, CirVec3 to)
{
    CirHit hit;
    assert_true(cir_query_ray(game->context, from, to, NULL, &hit));
    return hit;
}

static CirHit sweep(CirTestGame *game, const CirQueryShape *shape, CirVec3 from, CirVec3 to)
{
    CirHit hit;
    assert_true(cir_query_sweep(game->context, shape, from, to, NULL, &hit));
    return hit;
}

static bool is_clear(CirTestGame *game, const CirQueryShape *shape, CirVec3 from, CirVec3 to)
{
    CirHit hit;
    return !cir_query_sweep(game->context, shape, from, to, NULL, &hit);
}

CIR_TEST(a_query_ray_meets_each_simple_shape_where_geometry_says)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ scale = 2 rotation = [0 0 45] collider = {} }"
        "{ position = [10 0 0] scale = 2 collider = \"sphere\" }"
        "{ position = [20 0 0] collider = { shape = \"capsule\" size = [2 6 2] } }"
        "{ position = [30 0 0] collider = { shape = \"cylinder\" size = [2 6 2] } }]");

    CirHit hit = ray(game, AT(0.5f, 10, 0), AT(0.5f, -10, 0));
    assert_vec3_near(hit.position, 0.5f, 0.914214f, 0);
    assert_vec3_near(hit.normal, 0.707107f, 0.707107f, 0);
    assert_near(hit.distance, 9.085786, 1e-5);
    assert_near(hit.fraction, 9.085786 / 20, 1e-6);

    hit = ray(game, AT(10.6f, 10, 0), AT(10.6f, -10, 0));
    assert_vec3_near(hit.position, 10.6f, 0.8f, 0);
    assert_vec3_near(hit.normal, 0.6f, 0.8f, 0);
    assert_near(ray(game, AT(20.6f, 10, 0), AT(20.6f, -10, 0)).position.y, 2.8, 1e-5);
    assert_vec3_near(ray(game, AT(20.6f, 1, 5), AT(20.6f, 1, -5)).normal, 0.6f, 0, 0.8f);
    assert_vec3_near(ray(game, AT(30.6f, 10, 0), AT(30.6f, -10, 0)).position, 30.6f, 3, 0);
    assert_vec3_near(ray(game, AT(30.6f, 2.9f, 5), AT(30.6f, 2.9f, -5)).normal, 0.6f, 0, 0.8f);

    // Past a rim, too short, of no length, and from inside.
    assert_string_equal(first_along(game, AT(30.8f, 9, 0.8f), AT(30.8f, -9, 0.8f), NULL),
                        "nothing");
    assert_string_equal(first_along(game, AT(10, 9, 0), AT(10, 1.001f, 0), NULL), "nothing");
    assert_string_equal(first_along(game, AT(10, 0, 0), AT(10, 0, 0), NULL), "nothing");
    assert_string_equal(first_along(game, AT(20, 0, 0), AT(20, 9, 0), NULL), "nothing");
    assert_near(ray(game, AT(0, 0, 0), AT(50, 0, 0)).position.x, 9, 1e-5);
    cir_test_game_destroy(game);
}

CIR_TEST(a_query_sweep_stops_exactly_on_a_wide_floor)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [" FLOOR "]");
    CirQueryShape on_edge = cube;
    on_edge.rotation = cir_quat_from_angles(AT(0, 0, CIR_PI / 4));
    const CirQueryShape *shapes[] = {&ball, &cube, &pill, &drum, &on_edge};
    const double heights[] = {0.5, 0.5, 0.9, 0.5, 0.7071068};

    for (uint32_t i = 0; i < CIR_COUNT(shapes); i++) {
        const CirHit hit = sweep(game, shapes[i], AT(71, 4, -33), AT(77, -4, -33));
        assert_near(hit.fraction, (4 - heights[i]) / 8, 1e-6);
        assert_near(hit.distance, (4 - heights[i]) * 10 / 8, 1e-5);
        assert_near(hit.position.y, 0, 1e-5);
        assert_vec3_near(hit.normal, 0, 1, 0);
    }
    cir_test_game_destroy(game);
}

CIR_TEST(a_query_sweep_gives_the_edges_normal_and_the_faces)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [{ scale = 2 collider = {} }]");
    const CirHit hit = sweep(game, &ball, AT(1.3f, 5, 0), AT(1.3f, -5, 0));
    assert_near(hit.distance, 3.6, 1e-5);
    assert_vec3_near(hit.position, 1, 1, 0);
    assert_vec3_near(hit.normal, 0.6f, 0.8f, 0);
    assert_vec3_near(hit.face_normal, 0, 1, 0);
    cir_test_game_destroy(game);
}

CIR_TEST(a_query_sweep_slides_over_seams_and_backs_out_of_walls)
{
    CirTestGame *game =
        CIR_TEST_LEVEL("entities = [{ position = [-5 -0.5 0] scale = [10 1 10] collider = {} }"
                       "{ position = [5 -0.5 0] scale = [10 1 10] collider = {} }]");
    assert_true(is_clear(game, &cube, AT(-3, 0.5f, 0), AT(3, 0.5f, 0)));
    assert_true(is_clear(game, &pill, AT(-3, 0.9f, 0), AT(3, 0.9f, 0)));
    assert_true(is_clear(game, &drum, AT(-3, 0.5f, 0), AT(3, 0.5f, 0)));
    assert_true(is_clear(game, &ball, AT(-3, 0.2f, 0), AT(-3, 3, 0)));

    assert_near(sweep(game, &cube, AT(-3, 0.5f, 0), AT(-3, 0.4f, 0)).distance, 0, 0);
    const CirHit hit = sweep(game, &cube, AT(-3, 0.2f, 0), AT(-2, 0, 0));
    assert_near(hit.distance, 0, 0);
    assert_near(hit.depth, 0.3, 1e-5);
    assert_vec3_near(hit.normal, 0, 1, 0);
    cir_test_game_destroy(game);
}

CIR_TEST(query_overlaps_come_deepest_first_with_the_way_out)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [" FLOOR "{ name = \"ball\" position = [0.6 0.4 0] collider = \"sphere\" }"
        "{ name = \"near\" position = [0 0.4 1.001] collider = {} }]");
    CirHit hits[4];
    assert_int_equal(cir_query_overlap(game->context, &ball, AT(0, 0.4f, 0), NULL, hits, 4), 2);
    assert_string_equal(cir_entity_name(game->context, hits[0].entity), "ball");
    assert_near(hits[0].depth, 0.4, 1e-6);
    assert_vec3_near(hits[0].normal, -1, 0, 0);
    assert_vec3_near(hits[0].position, 0.1f, 0.4f, 0);
    assert_near(hits[1].depth, 0.1, 1e-6);

    assert_int_equal(cir_query_overlap(game->context, &ball, AT(0, 0.4f, 0), NULL, hits, 1), 1);
    assert_near(hits[0].depth, 0.4, 1e-6);

    // Wholly inside, where only the sides tell the way out.
    assert_int_equal(cir_query_overlap(game->context, &ball, AT(9, -0.3f, 0), NULL, hits, 4), 1);
    assert_near(hits[0].depth, 0.8, 1e-6);
    assert_vec3_near(hits[0].position, 9, 0, 0);
    cir_test_game_destroy(game);
}

static float random_within(CirTestGame *game, float reach)
{
    return cir_random_range(game->context, -reach, reach);
}

static CirVec3 random_point(CirTestGame *game, float reach)
{
    CirVec3 point;
    for (int i = 0; i < 3; i++) {
        point.raw[i] = random_within(game, reach);
    }
    return point;
}

static float depth_at(CirTestGame *game, const CirQueryShape *shape, CirVec3 position, CirHit *hit)
{
    return cir_query_overlap(game->context, shape, position, NULL, hit, 1) == 1 ? hit->depth : 0;
}

CIR_TEST(query_sweeps_and_overlaps_agree_for_every_pair_of_shapes)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [{ name = \"it\" }]");
    CirContext *context = game->context;
    const CirEntity target = cir_test_entity(game, "it");
    const CirQueryShape *shapes[] = {&ball, &cube, &pill, &drum};

    for (uint32_t i = 0; i < 1200; i++) {
        const CirCollider collider = {cir_name("core/models/cone"), .size = {{1.5f, 2.5f, 1}},
                                      .shape = i % 5};
        assert_true(cir_component_set(context, &cir_collider_component, target, &collider));
        cir_entity_set_rotation(context, target, cir_quat_from_angles(random_point(game, 3)));
        CirQueryShape shape = *shapes[i / 5 % 4];
        shape.rotation = cir_quat_from_angles(random_point(game, 3));

        const CirVec3 from = glms_vec3_scale(cir_random_direction(context), 6);
        const CirVec3 to = random_point(game, 0.2f);
        const CirHit hit = sweep(game, &shape, from, to);
        const CirVec3 stop = glms_vec3_lerp(from, to, hit.fraction);

        // It stops touching, and going on against the normal goes that far in.
        CirHit overlap;
        assert_near(depth_at(game, &shape, stop, &overlap), 0, 2e-5);
        const CirVec3 pressed = glms_vec3_sub(stop, glms_vec3_scale(hit.normal, 0.002f));
        assert_near(depth_at(game, &shape, pressed, &overlap), 0.002, 3e-4);

        // From deep inside, the way out leads out, and no further.
        const float depth = depth_at(game, &shape, to, &overlap);
        const CirVec3 out = glms_vec3_add(to, glms_vec3_scale(overlap.normal, depth));
        const CirVec3 short_of = glms_vec3_add(to, glms_vec3_scale(overlap.normal, depth - 0.01f));
        assert_near(depth_at(game, &shape, out, &overlap), 0, 2e-5);
        assert_true(depth_at(game, &shape, short_of, &overlap) > 0);
        cir_test_game_step(game, 1);
    }
    cir_test_game_destroy(game);
}

static bool refuse_entity(void *user, CirEntity entity, CirEntity collider)
{
    (void)collider;
    return !cir_entity_equals(entity, *(const CirEntity *)user);
}

CIR_TEST(query_filters_go_by_groups_entities_and_worlds)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ name = \"glass\" position = [1 0 0] collider = { groups = \"player\" "
        "collides_with = \"melee\" } }"
        "{ name = \"cart\" body = \"kinematic\" children = ["
        "  { name = \"wheel\" position = [3 0 0] collider = {} }] }"
        "{ name = \"wall\" position = [5 0 0] collider = {} }]");
    CirContext *context = game->context;
    const CirVec3 from = AT(0, 0, 0);
    const CirVec3 to = AT(9, 0, 0);
    CirEntity cart = cir_test_entity(game, "cart");

    assert_string_equal(first_along(game, from, to, NULL), "glass");
    assert_string_equal(first_along(game, from, to, &(CirQueryFilter){.as_groups = 4}), "wheel");
    CirQueryFilter filter = {.groups = CIR_GROUP_BALLISTICS};
    assert_string_equal(first_along(game, from, to, &filter), "wheel");
    assert_true(cir_entity_equals(ray(game, AT(2, 0, 0), to).entity, cart));

    filter.ignore = &cart;
    filter.ignore_count = 1;
    assert_string_equal(first_along(game, from, to, &filter), "wall");
    filter = (CirQueryFilter){.groups = CIR_GROUP_MELEE, .accept = refuse_entity, .user = &cart};
    assert_string_equal(first_along(game, from, to, &filter), "wall");

    filter = (CirQueryFilter){.world = cir_world_create(context)};
    assert_string_equal(first_along(game, from, to, &filter), "nothing");
    cir_entity_set_world(context, cart, filter.world);
    assert_string_equal(first_along(game, from, to, &filter), "wheel");
    assert_string_equal(first_along(game, AT(2, 0, 0), to, NULL), "wall");
    cir_test_game_destroy(game);
}

CIR_TEST(a_query_sees_what_was_just_spawned_moved_and_destroyed)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [" FLOOR "]");
    CirContext *context = game->context;
    const CirVec3 from = AT(0, 9, 0);
    const CirVec3 to = AT(0, -9, 0);
    cir_test_game_step(game, 1);

    const CirEntity holder = cir_entity_create(context, "holder", CIR_NO_ENTITY);
    cir_entity_add(context, cir_entity_create(context, "new", holder), "collider");
    assert_near(ray(game, from, to).position.y, 0.5, 1e-6);
    for (int height = 1; height < 4; height++) {
        cir_entity_set_position(context, holder, AT(0, (float)height, 0));
        assert_near(ray(game, from, to).position.y, height + 0.5, 1e-6);
    }
    cir_entity_destroy(context, holder);
    assert_string_equal(first_along(game, from, to, NULL), "floor");
    cir_test_game_destroy(game);
}

CIR_TEST(query_ties_go_by_index_whatever_shape_the_tree_has)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = []");
    CirContext *context = game->context;
    CirEntity boxes[100];
    for (uint32_t i = 0; i < CIR_COUNT(boxes); i++) {
        boxes[i] = cir_entity_create(context, "", CIR_NO_ENTITY);
        cir_entity_add(context, boxes[i], "collider");
    }

    for (int round = 0; round < 5; round++) {
        for (uint32_t i = 0; i < CIR_COUNT(boxes); i++) {
            cir_entity_set_position(context, boxes[i], random_point(game, 50));
        }
        cir_test_game_step(game, 1);
        for (uint32_t i = 0; i < CIR_COUNT(boxes); i++) {
            const CirVec3 place = AT(random_within(game, 0.4f), 0, 0);
            cir_entity_set_position(context, boxes[(i * 37 + 11) % CIR_COUNT(boxes)], place);
        }

        assert_true(cir_entity_equals(ray(game, AT(0, 9, 0), AT(0, -9, 0)).entity, boxes[0]));
        CirHit few[7];
        assert_int_equal(cir_query_ray_all(context, AT(0, 9, 0), AT(0, -9, 0), NULL, few, 7), 7);
        assert_true(cir_entity_equals(few[6].entity, boxes[6]));

        const CirSpan all = cir_physics_raycast_all(context, AT(0, 9, 0), AT(0, -9, 0), NULL);
        assert_int_equal(all.count, CIR_COUNT(boxes));
        for (uint32_t i = 0; i < all.count; i++) {
            assert_true(cir_entity_equals(((const CirHit *)all.pointer)[i].entity, boxes[i]));
        }
    }
    cir_test_game_destroy(game);
}

CIR_TEST(queries_change_neither_the_state_nor_what_follows)
{
    static const char level[] =
        "entities = [" FLOOR "{ name = \"low\" position = [0 0.5 0] collider = {} body = {} }"
        "{ name = \"high\" position = [0.3 2 0] collider = {} body = {} }]";
    CirTestGame *games[] = {CIR_TEST_LEVEL(level), CIR_TEST_LEVEL(level)};

    for (int tick = 0; tick < 90; tick++) {
        for (int i = 0; i < 2; i++) {
            const CirEntity low = cir_test_entity(games[i], "low");
            const CirVec3 place = cir_entity_position(games[i]->context, low);
            if (tick % 30 == 20) {
                cir_entity_set_position(games[i]->context, low, AT(40, 9, 0));
            }
            if (i == 0) {
                sweep(games[i], &ball, AT(0, 9, 0), AT(0, -9, 0));
            }
            if (tick % 30 == 20) {
                cir_entity_set_position(games[i]->context, low, place);
            }
        }

        assert_int_equal(cir_test_game_hash(games[0]), cir_test_game_hash(games[1]));
        cir_test_game_step(games[0], 1);
        cir_test_game_step(games[1], 1);
    }

    const size_t allocations = games[0]->heap.allocation_count;
    sweep(games[0], &drum, AT(0, 9, 0), AT(0, -9, 0));
    assert_int_equal(games[0]->heap.allocation_count, allocations);
    cir_test_game_destroy(games[0]);
    cir_test_game_destroy(games[1]);
}

CIR_TEST(a_bad_query_fails_the_call)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [" FLOOR "]");
    const CirQueryShape bad[] = {
        {CIR_QUERY_SPHERE},
        {CIR_QUERY_SPHERE, .radius = NAN},
        {CIR_QUERY_BOX, .size = {{1, -1, 1}}},
        {CIR_QUERY_CAPSULE, .radius = 1},
        {CIR_QUERY_SPHERE, .radius = 1, .rotation = {{NAN}}},
        {9, .radius = 1},
    };
    for (uint32_t i = 0; i < CIR_COUNT(bad); i++) {
        assert_true(is_clear(game, &bad[i], AT(0, 9, 0), AT(0, -9, 0)));
        cir_test_game_take_error(game, CIR_ERROR_VALUE);
    }

    assert_string_equal(first_along(game, AT(0, NAN, 0), AT(0, -9, 0), NULL), "nothing");
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    assert_string_equal(first_along(game, AT(0, 3e38f, 0), AT(0, -3e38f, 0), NULL), "nothing");
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    cir_test_game_destroy(game);
}

CIR_TEST(a_query_picks_through_each_kind_of_camera)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [" FLOOR
        "{ name = \"wide\" position = [0 10 0] rotation = [-90 0 0] camera = { fov = 90 } }"
        "{ name = \"lens\" position = [0 10 0] rotation = [-90 0 0] camera = { focal_length = 24 } "
        "}"
        "{ name = \"flat\" position = [0 10 0] rotation = [-90 0 0]"
        "  camera = { orthographic_height = 6 } }"
        "{ name = \"corner\" position = [0 10 0] rotation = [-90 0 0]"
        "  camera = { fov = 90 area = [0.5 0 0.5 0.5] } }]");
    const char *cameras[] = {"wide", "lens", "flat", "corner"};
    const float expected[][2] = {{15, -7.5f}, {7.5f, -3.75f}, {4.5f, -2.25f}, {10, -5}};

    for (uint32_t i = 0; i < CIR_COUNT(cameras); i++) {
        const CirEntity camera = cir_test_entity(game, cameras[i]);
        const CirHit *hit =
            cir_physics_pick(game->context, camera, (CirVec2){{1.5f, 0.75f}}, NULL, 2);
        assert_non_null(hit);
        assert_near(hit->position.x, expected[i][0], 1e-3);
        assert_near(hit->position.z, expected[i][1], 1e-3);
    }

    const CirVec2 middle = {{0, 0}};
    assert_null(cir_physics_pick(game->context, cir_test_entity(game, "floor"), middle, NULL, 0));
    assert_contains(cir_test_game_take_error(game, CIR_ERROR_VALUE).message, "no camera");
    cir_test_game_destroy(game);
}

int query_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_ray_meets_each_simple_shape_where_geometry_says),
        cmocka_unit_test(a_query_sweep_stops_exactly_on_a_wide_floor),
        cmocka_unit_test(a_query_sweep_gives_the_edges_normal_and_the_faces),
        cmocka_unit_test(a_query_sweep_slides_over_seams_and_backs_out_of_walls),
        cmocka_unit_test(query_overlaps_come_deepest_first_with_the_way_out),
        cmocka_unit_test(query_sweeps_and_overlaps_agree_for_every_pair_of_shapes),
        cmocka_unit_test(query_filters_go_by_groups_entities_and_worlds),
        cmocka_unit_test(a_query_sees_what_was_just_spawned_moved_and_destroyed),
        cmocka_unit_test(query_ties_go_by_index_whatever_shape_the_tree_has),
        cmocka_unit_test(queries_change_neither_the_state_nor_what_follows),
        cmocka_unit_test(a_bad_query_fails_the_call),
        cmocka_unit_test(a_query_picks_through_each_kind_of_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
