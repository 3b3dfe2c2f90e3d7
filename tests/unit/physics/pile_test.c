// A pile that is played with at random must come out the same however its state got there.
#include "base/name.h"
#include "cirrate/rotation.h"
#include "cirrate/world.h"
#include "physics/physics.h"
#include "support/level.h"
#include "world/save/portable.h"
#include "world/state_stream.h"

enum {
    TICK_COUNT = 150
};

static const char level[] =
    "entities = [{ name = \"floor\" position = [0 -0.5 0] scale = [60 1 60] collider = {} }\n"
    "{ name = \"paddle\" position = [0 0.3 0] collider = { size = [6 0.5 0.3] }\n"
    "  body = { type = \"kinematic\" angular_velocity = [0 1 0] } }\n"
    "{ name = \"low\" position = [20 0.5 0] collider = {} body = {} }\n"
    "{ name = \"high\" position = [20 1.5 0] collider = {} body = {} }]";

static CirVec3 somewhere(CirContext *context, float height)
{
    const float x = cir_random_range(context, -1.5f, 1.5f);
    return (CirVec3){{x, height, cir_random_range(context, -1.5f, 1.5f)}};
}

static CirEntity add_part(CirContext *context, CirEntity parent, CirVec3 position)
{
    const CirEntity entity = cir_entity_create(context, "", parent);
    const CirCollider collider = {.shape = (uint32_t)cir_random_range(context, 0, 3.99f),
                                  .size = {{0.6f, 0.9f, 0.6f}}};
    cir_entity_set_local_position(context, entity, position);
    cir_entity_set_local_rotation(context, entity,
                                  cir_rotation_from_axis(context, somewhere(context, 1), 1));
    cir_component_set(context, &cir_collider_component, entity, &collider);
    return entity;
}

static void drop_body(CirContext *context, float height)
{
    const CirEntity entity = add_part(context, CIR_NO_ENTITY, somewhere(context, height));
    cir_component_set(context, &cir_body_component, entity, NULL);
    if (cir_random_range(context, 0, 1) < 0.3f) {
        add_part(context, entity, (CirVec3){{0.5f, 0, 0}});
    }
}

static CirTestGame *create_pile(uint32_t body_count)
{
    CirTestGame *game = CIR_TEST_LEVEL(level);
    for (uint32_t i = 0; i < body_count; i++) {
        drop_body(game->context, 1 + 0.12f * (float)i);
    }
    return game;
}

// One of the pile, which come after the level's three.
static CirEntity pick_body(CirContext *context)
{
    const CirComponentArray all = cir_component_array(context, &cir_body_component);
    return all.entities[(uint32_t)cir_random_range(context, 3, (float)all.count - 0.01f)];
}

static void meddle(CirContext *context)
{
    const CirEntity one = pick_body(context);
    switch ((uint32_t)cir_random_range(context, 0, 14)) {
    case 0:
        cir_entity_destroy(context, one);
        break;
    case 1:
        drop_body(context, 4);
        break;
    case 2:
        cir_body_teleport(context, one, somewhere(context, 3));
        break;
    case 3:
        cir_body_add_impulse_at(context, one, somewhere(context, -30), somewhere(context, 0));
        break;
    case 4:
        cir_entity_set_scale(context, one, somewhere(context, 1));
        break;
    case 5:
        add_part(context, one, somewhere(context, 0));
        break;
    default:
        cir_body_add_force(context, one, somewhere(context, 1));
    }
}

// Leaves changes waiting, as a script that runs after the physics does. Asking makes physics follow
// them early, which must make no difference.
static uint64_t play(CirTestGame *game, uint32_t ticks, bool asks)
{
    uint64_t trace = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        cir_test_game_step(game, 1);
        for (uint32_t i = 0; i < 2; i++) {
            meddle(game->context);
            if (asks) {
                cir_body_center_of_mass(game->context, cir_test_entity(game, "low"));
            }
        }
        const uint64_t hash = cir_test_game_hash(game);
        trace = cir_hash_more(trace, &hash, sizeof hash);
    }
    return trace;
}

static uint32_t contact_count(CirTestGame *game)
{
    return cir_physics_sync(game->context)->spaces[0].contacts.count;
}

CIR_TEST(a_pile_is_restored_bit_for_bit)
{
    CirTestGame *game = create_pile(60);
    play(game, 70, false);
    assert_true(contact_count(game) > 30);
    assert_true(cir_body_is_asleep(game->context, cir_test_entity(game, "high")));

    CirError error;
    CirSnapshot snapshot = {0};
    assert_true(cir_world_snapshot(game->world, &snapshot, &error));
    const uint64_t expected = play(game, TICK_COUNT, false);

    // First a future that is abandoned, in which other bodies come and go.
    assert_true(cir_world_restore(game->world, &snapshot, &error));
    cir_entity_destroy(game->context, cir_test_entity(game, "floor"));
    drop_body(game->context, 2);
    assert_int_not_equal(play(game, 20, false), expected);

    assert_true(cir_world_restore(game->world, &snapshot, &error));
    assert_int_equal(play(game, TICK_COUNT, true), expected);
    cir_snapshot_free(&snapshot);
    cir_test_assert_quiet(game);
    cir_test_game_destroy(game);
}

CIR_TEST(a_saved_pile_goes_on_the_same_in_a_new_game)
{
    CirTestGame *game = create_pile(30);
    CirTestGame *copy = create_pile(0);
    play(game, 70, false);
    cir_test_carry_state(game, copy);
    assert_int_equal(play(copy, 60, false), play(game, 60, false));
    cir_test_game_destroy(copy);
    cir_test_game_destroy(game);
}

CIR_TEST(a_save_of_other_content_keeps_its_contacts_and_sleepers)
{
    CirTestGame *game = create_pile(10);
    CirTestGame *copy = create_pile(0);
    cir_test_game_edit(copy, CIR_TEST_LEVEL_PATH, "entities = []");
    cir_test_game_step(game, 70);

    CirError error;
    CirBuffer bytes = {.heap = &game->heap};
    CirStateWriter writer = {.buffer = &bytes, .is_portable = true};
    assert_true(cir_world_write_portable(game->world, &writer, &error));
    CirStateReader reader = cir_state_reader_of(&bytes);
    assert_true(cir_world_read_portable(copy->world, &reader, &error));
    cir_buffer_free(&bytes);
    assert_int_equal(contact_count(copy), contact_count(game));
    assert_true(cir_body_is_asleep(copy->context, cir_test_entity(copy, "high")));

    const CirEntity one = pick_body(game->context);
    const CirVec3 velocity = cir_body_velocity(game->context, one);
    assert_vec3_near(cir_body_velocity(copy->context, one), velocity.x, velocity.y, velocity.z);
    cir_test_game_step(copy, 60);
    assert_near(cir_test_position(copy, "high").y, 1.5, 0.005);
    assert_int_equal(cir_body_touching(copy->context, cir_test_entity(copy, "low")).count, 2);
    cir_test_game_destroy(copy);
    cir_test_game_destroy(game);
}

CIR_TEST(ticks_that_are_run_again_allocate_nothing)
{
    CirTestGame *game = create_pile(30);
    CirError error;
    CirSnapshot snapshot = {0};
    cir_test_game_step(game, 40);
    assert_true(cir_world_snapshot(game->world, &snapshot, &error));

    size_t counts[4];
    for (uint32_t round = 0; round < CIR_COUNT(counts); round++) {
        assert_true(cir_world_restore(game->world, &snapshot, &error));
        const size_t before = game->heap.allocation_count + cir_bullet_heap()->allocation_count;
        cir_test_game_step(game, 20);
        counts[round] = game->heap.allocation_count + cir_bullet_heap()->allocation_count - before;
    }
    assert_int_equal(counts[3], 0);
    cir_snapshot_free(&snapshot);
    cir_test_game_destroy(game);
}

CIR_TEST(each_failed_allocation_is_reported_and_survived)
{
    for (size_t nth = 1;; nth++) {
        CirTestGame *game = create_pile(3);
        game->heap.fail_at = game->heap.allocation_count + nth;
        cir_test_game_step(game, 4);
        const bool has_failed = game->heap.allocation_count >= game->heap.fail_at;
        game->heap.fail_at = 0;
        assert_int_equal(game->diagnostics->kept_count > 0, has_failed);

        cir_test_game_step(game, 10);
        assert_near(cir_test_position(game, "high").y, 1.5, 0.02);
        cir_test_game_destroy(game);
        if (!has_failed) {
            assert_true(nth > 10);
            return;
        }
    }
}

int pile_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pile_is_restored_bit_for_bit),
        cmocka_unit_test(a_saved_pile_goes_on_the_same_in_a_new_game),
        cmocka_unit_test(a_save_of_other_content_keeps_its_contacts_and_sleepers),
        cmocka_unit_test(ticks_that_are_run_again_allocate_nothing),
        cmocka_unit_test(each_failed_allocation_is_reported_and_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
