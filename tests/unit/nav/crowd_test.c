// Many agents: how they keep clear of each other, share the searches, and are saved.
#include "cirrate/level.h"
#include "cirrate/variables.h"
#include "cirrate/worlds.h"
#include "nav/crowd/crowd.h"
#include "world/state_stream.h"
#include "yard.h"

#include <math.h>

// Two square blocks, 1.5 m apart in rank and file, that face each other across x = 0.
static void send_blocks(CirTestGame *game, uint32_t side, bool both_ways)
{
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t rank = i / side;
        const float near = 3 + 1.5f * rank;
        const float far = 3 + 1.5f * (side - 1 - rank);
        const float z = 1.5f * (i % side) - 0.75f * (side - 1);
        yard_send(game, -near, z, far, z);
        if (both_ways) {
            yard_send(game, near, z, -far, z);
        }
    }
}

static float farthest_from_goal(CirTestGame *game)
{
    const CirComponentArray all = cir_component_array(game->context, &cir_agent_component);
    const CirAgent *agents = all.items;
    float farthest = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        assert_int_equal(agents[i].status, CIR_AGENT_ARRIVED);
        const CirVec3 goal = agents[i].goal;
        farthest = fmaxf(farthest, yard_distance(game, all.entities[i], goal.x, goal.z));
    }
    return farthest;
}

static uint32_t count_with(CirTestGame *game, CirAgentStatus status)
{
    const CirComponentArray all = cir_component_array(game->context, &cir_agent_component);
    const CirAgent *agents = all.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        count += agents[i].status == status;
    }
    return count;
}

// Alone, each would take 10.5 / 3.5 + 0.35 = 3.35 s.
CIR_TEST(two_groups_swap_sides_without_overlap)
{
    CirTestGame *game = YARD("");
    send_blocks(game, 4, true);
    yard_run(game, 10);
    assert_true(yard_overlap() < 0.01f);
    assert_true(farthest_from_goal(game) < 0.55f);
    assert_int_equal(yard_event_count("arrive"), 32);
    cir_test_game_destroy(game);
}

CIR_TEST(two_who_meet_head_on_swerve_without_touching)
{
    CirTestGame *game = YARD("");
    yard_send(game, -5, 0, 5, 0);
    yard_send(game, 5, 0, -5, 0);
    assert_near(yard_run(game, 10), 10 / 3.5 + 0.35, 0.2);
    assert_near(yard_overlap(), 0, 0);
    cir_test_game_destroy(game);
}

CIR_TEST(a_crowd_files_through_a_doorway)
{
    CirTestGame *game = YARD(DOORWAY);
    send_blocks(game, 5, false);
    yard_run(game, 15);
    assert_true(yard_overlap() < 0.03f);
    assert_true(farthest_from_goal(game) < 0.55f);
    cir_test_game_destroy(game);
}

CIR_TEST(two_streams_take_turns_at_a_door_for_one)
{
    CirTestGame *game = YARD(WALL(6.35, 11.3) WALL(-6.35, 11.3));
    send_blocks(game, 3, true);
    yard_run(game, 30);
    assert_true(yard_overlap() < 0.05f);
    assert_true(farthest_from_goal(game) < 0.55f);
    cir_test_game_destroy(game);
}

CIR_TEST(one_who_stands_in_the_only_door_is_pushed_aside)
{
    CirTestGame *game = YARD(WALL(6.35, 11.3) WALL(-6.35, 11.3));
    const CirEntity loiterer = yard_add(game, 0, 0);
    const CirEntity agent = yard_send(game, -4, 0, 4, 0);
    yard_run(game, 10);
    assert_true(yard_distance(game, agent, 4, 0) < 0.03f);
    assert_true(yard_distance(game, loiterer, 0, 0) > 0.5f);
    cir_test_game_destroy(game);
}

// 25 discs of radius 0.4 fit in a circle of radius 2.3.
CIR_TEST(agents_with_one_goal_settle_round_it)
{
    CirTestGame *game = YARD("");
    for (uint32_t i = 0; i < 25; i++) {
        yard_send(game, 9 * cosf(0.25f * i), 9 * sinf(0.25f * i), 0, 0);
    }
    yard_run(game, 10);
    assert_true(yard_overlap() < 0.05f);
    assert_true(farthest_from_goal(game) < 3.5f);
    assert_int_equal(yard_event_count("arrive"), 25);
    cir_test_game_destroy(game);
}

CIR_TEST(agents_made_on_one_spot_spread_out)
{
    CirTestGame *game = YARD("");
    for (uint32_t i = 0; i < 20; i++) {
        yard_add(game, 1, 1);
    }
    cir_test_game_step(game, 60);
    yard_run(game, 1);
    assert_true(yard_overlap() < 0.01f);
    cir_test_game_destroy(game);
}

CIR_TEST(a_lower_priority_gives_way)
{
    CirTestGame *game = YARD("");
    const CirEntity king = yard_send(game, -5, 0, 5, 0);
    const CirEntity page = yard_send(game, 5, 0, -5, 0);
    yard_agent(game, king)->priority = 1;

    float king_swerve = 0;
    float page_swerve = 0;
    for (uint32_t tick = 0; tick < 150; tick++) {
        cir_test_game_step(game, 1);
        king_swerve = fmaxf(king_swerve, fabsf(yard_position(game, king).z));
        page_swerve = fmaxf(page_swerve, fabsf(yard_position(game, page).z));
    }
    assert_true(king_swerve < 0.05f);
    assert_true(page_swerve > 0.75f);
    cir_test_game_destroy(game);
}

CIR_TEST(agents_go_round_a_character_and_never_move_it)
{
    CirTestGame *game = YARD("{ name = \"hero\" character = {} }");
    const CirEntity hero = cir_test_entity(game, "hero");
    const CirEntity agent = yard_send(game, -5, 0, 5, 0);

    float nearest = INFINITY;
    for (uint32_t tick = 0; tick < 240; tick++) {
        cir_test_game_step(game, 1);
        nearest = fminf(nearest, yard_distance(game, agent, 0, 0));
    }
    assert_true(nearest > 0.4f + 0.35f);
    assert_true(yard_distance(game, agent, 5, 0) < 0.03f);

    cir_agent_chase(game->context, agent, hero);
    yard_run(game, 5);
    assert_near(yard_distance(game, agent, 0, 0), 0.4 + 0.35 + 0.15, 0.03);
    assert_near(yard_distance(game, hero, 0, 0), 0, 1e-4);
    cir_test_game_destroy(game);
}

CIR_TEST(agents_on_another_floor_or_in_another_world_are_not_in_the_way)
{
    CirTestGame *game = YARD("{ position = [0 2.9 0] scale = [4 0.2 4] collider = {} }"
                             "{ name = \"above\" position = [0 3 0] agent = {} }");
    const CirWorldId main_world = cir_world_use(game->context, cir_world_create(game->context));
    cir_level_load(game->context, CIR_TEST_LEVEL_PATH);
    const CirEntity stranger = yard_send(game, 5, 0, -5, 0);
    cir_world_use(game->context, main_world);

    const CirEntity agent = yard_send(game, -5, 0, 5, 0);
    for (uint32_t tick = 0; tick < 200; tick++) {
        cir_test_game_step(game, 1);
        assert_near(yard_position(game, agent).z, 0, 1e-3);
    }
    assert_near(yard_distance(game, stranger, -5, 0), 0, 0.03);
    assert_near(cir_test_position(game, "above").y, 3, 0.06);
    cir_test_game_destroy(game);
}

// A search counts as 16 polygons at least, so a budget of 16 allows one a tick at most.
CIR_TEST(searches_wait_for_the_budget_and_all_get_their_turn)
{
    CirTestGame *game = YARD(DOORWAY);
    const CirAny budget = {&cir_type_uint, {.natural = 16}};
    cir_variable_set_state(game->context, "crowd.search_budget", budget);
    send_blocks(game, 3, true);

    cir_test_game_step(game, 1);
    assert_int_equal(count_with(game, CIR_AGENT_MOVING), 1);
    cir_test_game_step(game, 9);
    assert_in_range(count_with(game, CIR_AGENT_MOVING), 2, 9);
    cir_test_assert_rewinds(game, 60);
    assert_int_equal(count_with(game, CIR_AGENT_PLANNING), 0);
    cir_test_game_destroy(game);
}

#define BUSY_YARD                                                                                  \
    WALL(-6.5, 11)                                                                                 \
    WALL(6.5, 11)                                                                                  \
    "{ position = [-1 0 3] nav_link = { to = [2 0 0] } }"                                          \
    "{ name = \"crate\" position = [-2 0.5 -8] nav_obstacle = {} }"

// Moves an obstacle, and has agents come and go.
static void stir(CirTestGame *game, uint32_t ticks)
{
    for (uint32_t i = 0; i < ticks; i++) {
        const uint32_t tick = cir_time_tick(game->context);
        if (tick % 25 == 10) {
            const CirVec3 position = {{-2, 0.5f, (float)(tick % 7) - 3}};
            cir_entity_set_position(game->context, cir_test_entity(game, "crate"), position);

            const CirComponentArray all = cir_component_array(game->context, &cir_agent_component);
            const CirEntity prey = all.entities[all.count - 1];
            cir_entity_destroy(game->context, all.entities[tick % (all.count - 1)]);
            cir_agent_chase(game->context, yard_add(game, -10, 10), prey);
        }
        cir_test_game_step(game, 1);
    }
}

CIR_TEST(a_crowd_is_restored_mid_way_and_is_the_same_on_any_number_of_threads)
{
    CirTestGame *game = YARD(BUSY_YARD);
    CirTestGame *threaded = YARD_ON(4, BUSY_YARD);
    send_blocks(game, 6, true);
    stir(game, 70);
    assert_true(count_with(game, CIR_AGENT_CROSSING) > 0);

    CirSnapshot snapshot = {0};
    assert_true(cir_world_snapshot(game->world, &snapshot, NULL));
    cir_test_carry_state(game, threaded);
    stir(game, 80);
    stir(threaded, 80);
    const uint64_t hash = cir_test_game_hash(game);
    assert_int_equal(cir_test_game_hash(threaded), hash);

    assert_true(cir_world_restore(game->world, &snapshot, NULL));
    cir_agent_remaining(game->context,
                        cir_component_array(game->context, &cir_agent_component).entities[40]);
    stir(game, 80);
    assert_int_equal(cir_test_game_hash(game), hash);

    cir_snapshot_free(&snapshot);
    cir_test_game_destroy(threaded);
    cir_test_game_destroy(game);
}

CIR_TEST(agents_carry_on_from_a_save_of_another_layout)
{
    CirTestGame *game = YARD(WALL(0, 24) "{ position = [-1 0 0] nav_link = { to = [2 0 0] } }");
    yard_send(game, -5, 5, -5, 6);
    yard_send(game, -9, -9, -9, 9);
    yard_send(game, -5, 0, 5, 0);
    yard_send(game, -5, -5, -50, -5);
    cir_test_game_step(game, 90);
    assert_int_equal(count_with(game, CIR_AGENT_CROSSING), 1);

    void *crowd = cir_system_data(game->context, &cir_crowd_system);
    CirStateReader reader = {(const uint8_t[40]){200}, 40};
    assert_true(cir_crowd_system.restore(game->context, crowd, &reader, NULL));
    assert_int_equal(reader.size, 0);
    yard_run(game, 10);
    assert_int_equal(count_with(game, CIR_AGENT_ARRIVED), 3);
    assert_int_equal(yard_event_count("arrive"), 3);
    assert_int_equal(yard_event_count("link"), 1);
    assert_int_equal(yard_event_count("unreachable"), 1);
    cir_test_game_destroy(game);
}

CIR_TEST(a_damaged_save_of_a_crowd_is_refused_or_harmless)
{
    CirTestGame *game = YARD(DOORWAY);
    yard_send(game, -2, 2, 5, 5);
    yard_send(game, -2, 1, 5, -5);
    cir_test_game_step(game, 20);

    void *crowd = cir_system_data(game->context, &cir_crowd_system);
    CirBuffer saved = {.heap = &game->heap};
    CirSnapshot snapshot = {0};
    assert_true(cir_crowd_system.save(game->context, crowd, &(CirStateWriter){&saved}, NULL));
    assert_true(cir_world_snapshot(game->world, &snapshot, NULL));

    // The last byte of each word holds a float's exponent.
    CirError error;
    for (size_t at = 3; at < saved.size; at += 4) {
        CirStateReader cut = {saved.bytes, at};
        assert_false(cir_crowd_system.restore(game->context, crowd, &cut, &error));

        const uint8_t byte = saved.bytes[at];
        saved.bytes[at] = 0x7f;
        CirStateReader damaged = cir_state_reader_of(&saved);
        if (cir_crowd_system.restore(game->context, crowd, &damaged, &error)) {
            cir_test_game_step(game, 2);
        }
        saved.bytes[at] = byte;
        assert_true(cir_world_restore(game->world, &snapshot, NULL));
    }

    cir_snapshot_free(&snapshot);
    cir_buffer_free(&saved);
    cir_test_game_destroy(game);
}

CIR_TEST(a_steady_tick_of_a_crowd_allocates_nothing)
{
    CirTestGame *game = YARD(DOORWAY);
    send_blocks(game, 3, true);
    cir_test_game_step(game, 5);

    const size_t before = cir_heap_usage(&game->heap).allocation_count;
    cir_test_game_step(game, 90);
    assert_int_equal(cir_heap_usage(&game->heap).allocation_count, before);
    cir_test_game_destroy(game);
}

int crowd_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_groups_swap_sides_without_overlap),
        cmocka_unit_test(two_who_meet_head_on_swerve_without_touching),
        cmocka_unit_test(a_crowd_files_through_a_doorway),
        cmocka_unit_test(two_streams_take_turns_at_a_door_for_one),
        cmocka_unit_test(one_who_stands_in_the_only_door_is_pushed_aside),
        cmocka_unit_test(agents_with_one_goal_settle_round_it),
        cmocka_unit_test(agents_made_on_one_spot_spread_out),
        cmocka_unit_test(a_lower_priority_gives_way),
        cmocka_unit_test(agents_go_round_a_character_and_never_move_it),
        cmocka_unit_test(agents_on_another_floor_or_in_another_world_are_not_in_the_way),
        cmocka_unit_test(searches_wait_for_the_budget_and_all_get_their_turn),
        cmocka_unit_test(a_crowd_is_restored_mid_way_and_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(agents_carry_on_from_a_save_of_another_layout),
        cmocka_unit_test(a_damaged_save_of_a_crowd_is_refused_or_harmless),
        cmocka_unit_test(a_steady_tick_of_a_crowd_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
