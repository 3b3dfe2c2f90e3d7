#include "base/math.h"
#include "cirrate/agent.h"
#include "cirrate/character.h"
#include "cirrate/physics.h"
#include "cirrate/tags.h"
#include "cirrate/trigger.h"
#include "cirrate/worlds.h"
#include "play/trigger/triggers.h"
#include "support/level.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

// Makes a child of "log" for each event. Its name is such as `+gate:ball` for an enter, its
// position the point, and its scale one more than the time.
static const char recorder[] =
    "local Recorder = cir.class('Recorder')\n"
    "local function note(self, sign, other, point, time)\n"
    "    local who = other and cir.entity.exists(other) and cir.entity.name(other) or '?'\n"
    "    local text = sign .. cir.entity.name(self.entity) .. ':' .. who\n"
    "    local line = cir.entity.create(text, cir.entity.find('log'))\n"
    "    cir.entity.set_local_position(line, point)\n"
    "    cir.entity.set_local_scale(line, 1 + time)\n"
    "end\n"
    "function Recorder:on_enter(other, point, _, time)\n"
    "    note(self, '+', other, point, time)\n"
    "    if cir.entity.has_tag(self.entity, 'eats') then cir.entity.destroy(other) end\n"
    "    if cir.entity.has_tag(self.entity, 'pops') then cir.entity.destroy(self.entity) end\n"
    "    if cir.entity.has_tag(self.entity, 'sends') then\n"
    "        cir.entity.set_position(other, { 20, 0, 0 })\n"
    "        cir.entity.jump(other)\n"
    "    end\n"
    "end\n"
    "function Recorder:on_leave(other, point, _, time) note(self, '-', other, point, time) end\n"
    "function Recorder:on_enter_trigger(other, point, _, time)\n"
    "    note(self, '>', other, point, time)\n"
    "end\n"
    "function Recorder:on_leave_trigger(other, point, _, time)\n"
    "    note(self, '<', other, point, time)\n"
    "end\n"
    "return Recorder\n";

#define HEARS "script = { class = \"recorder.lua\" }"
#define GATE "{ name = \"gate\" trigger = { size = [2 2 2] } " HEARS " }"
#define DOT "{ name = \"dot\" position = [-10 0 0] trigger_actor = {} }"
#define LEVEL(entities) "entities = [ { name = \"log\" } " entities "]"
#define FILES "recorder.lua", recorder, "main.lua", "return {}"

static CirTestGame *start(const char *level)
{
    CirTestGame *game = CIR_TEST_LEVEL(level, FILES);
    cir_test_game_step(game, 1);
    return game;
}

static void finish(CirTestGame *game)
{
    cir_test_assert_quiet(game);
    cir_test_game_destroy(game);
}

// Checks the events since the last check, and forgets them.
#define assert_events(game, expected) check_events(game, expected, __LINE__)

static void check_events(CirTestGame *game, const char *expected, int line)
{
    cir_test_assert_quiet(game);
    char text[512] = "";
    const CirSpan lines = cir_entity_children(game->context, cir_test_entity(game, "log"));
    const CirEntity *entities = cir_span_items(&lines);
    for (uint32_t i = 0; i < lines.count; i++) {
        const size_t length = strlen(text);
        snprintf(text + length, sizeof text - length, "%s%s", i == 0 ? "" : " ",
                 cir_entity_name(game->context, entities[i]));
        cir_entity_destroy(game->context, entities[i]);
    }
    _assert_string_equal(text, expected, __FILE__, line);
}

static float event_time(CirTestGame *game, const char *event)
{
    return cir_entity_local_scale(game->context, cir_test_entity(game, event)).x - 1;
}

static void put(CirTestGame *game, const char *name, float x, float y, float z)
{
    cir_entity_set_position(game->context, cir_test_entity(game, name), (CirVec3){{x, y, z}});
}

static void move(CirTestGame *game, const char *name, float x, float y, float z)
{
    put(game, name, x, y, z);
    cir_test_game_step(game, 1);
}

static void teleport(CirTestGame *game, const char *name, float x, float y, float z)
{
    cir_entity_jump(game->context, cir_test_entity(game, name));
    move(game, name, x, y, z);
}

static void edit_trigger(CirTestGame *game, const char *field, CirAny value)
{
    cir_entity_set(game->context, cir_test_entity(game, "gate"), field, value);
    cir_test_game_step(game, 1);
}

CIR_TEST(both_sides_hear_of_an_enter_and_a_leave_once)
{
    CirTestGame *game =
        start(LEVEL(GATE "{ name = \"dot\" position = [-10 0 0] trigger_actor = {} " HEARS " }"));
    CirContext *context = game->context;
    const CirEntity gate = cir_test_entity(game, "gate");
    const CirEntity dot = cir_test_entity(game, "dot");
    assert_events(game, "");

    move(game, "dot", 0, 0, 0);
    move(game, "dot", 0.5f, 0, 0);
    assert_events(game, "+gate:dot >dot:gate");
    assert_true(cir_trigger_contains(context, gate, dot));
    const CirSpan inside = cir_trigger_actors(context, gate);
    assert_int_equal(inside.count, 1);
    assert_true(cir_entity_equals(*(const CirEntity *)cir_span_items(&inside), dot));
    const CirSpan around = cir_trigger_around(context, dot);
    assert_int_equal(around.count, 1);
    assert_true(cir_entity_equals(*(const CirEntity *)cir_span_items(&around), gate));

    move(game, "dot", 5, 0, 0);
    move(game, "dot", 6, 0, 0);
    assert_events(game, "-gate:dot <dot:gate");
    assert_false(cir_trigger_contains(context, gate, dot));
    assert_int_equal(cir_trigger_actors(context, gate).count, 0);
    finish(game);
}

CIR_TEST(a_fast_actor_enters_and_leaves_in_one_tick)
{
    CirTestGame *game = start(LEVEL(GATE DOT));
    move(game, "dot", 10, 0, 0);

    // Of its 20 metres, the gate is from the 9th to the 11th.
    assert_near(event_time(game, "+gate:dot"), 0.45, 1e-5);
    assert_near(event_time(game, "-gate:dot"), 0.55, 1e-5);
    assert_vec3_near(cir_test_position(game, "+gate:dot"), -1, 0, 0);
    assert_vec3_near(cir_test_position(game, "-gate:dot"), 1, 0, 0);
    assert_events(game, "+gate:dot -gate:dot");

    // This way's box holds the gate, but the way itself passes its corner.
    teleport(game, "dot", -10, 12.1f, 0);
    move(game, "dot", 10, -7.9f, 0);
    assert_events(game, "");
    finish(game);
}

CIR_TEST(events_come_in_the_order_of_the_way)
{
    CirTestGame *game = start(LEVEL(
        "{ name = \"far\" position = [6 0 0] trigger = {} " HEARS " }"
        "{ name = \"near\" position = [-6 0 0] trigger = {} " HEARS " }"
        "{ name = \"wide\" position = [-3 0 0] trigger = { size = [6 1 1] } " HEARS " }" DOT));
    move(game, "dot", 10, 0, 0);
    assert_events(game, "+near:dot +wide:dot -near:dot -wide:dot +far:dot -far:dot");
    finish(game);
}

CIR_TEST(a_bullet_is_swept_from_where_it_was_spawned)
{
    CirTestGame *game = start(
        LEVEL("{ name = \"gate\" position = [3 0 0] trigger = { size = [0.01 2 2] } " HEARS " }"));
    CirContext *context = game->context;
    const CirEntity bullet = cir_entity_create(context, "bullet", CIR_NO_ENTITY);
    cir_entity_set_scale(context, bullet, (CirVec3){{0.02f, 0.02f, 0.02f}});
    cir_entity_add(context, bullet, "collider");
    cir_entity_add(context, bullet, "body");
    cir_body_set_velocity(context, bullet, (CirVec3){{400, 0, 0}});

    cir_test_game_step(game, 1);
    assert_true(cir_test_position(game, "bullet").x > 6);
    assert_events(game, "+gate:bullet -gate:bullet");
    finish(game);
}

CIR_TEST(a_sphere_is_round_and_an_actor_has_its_radius)
{
    CirTestGame *game = start(
        LEVEL("{ name = \"gate\" scale = 2 trigger = { shape = \"sphere\" size = 2 } " HEARS " }"
              "{ name = \"dot\" position = [-10 2.51 0] trigger_actor = { radius = 0.5 } }"));
    move(game, "dot", 10, 2.51f, 0);
    assert_events(game, "");

    // The radii make 2.5, so at a height of 1.5 they touch 2 to either side.
    teleport(game, "dot", -10, 1.5f, 0);
    move(game, "dot", 10, 1.5f, 0);
    assert_near(event_time(game, "+gate:dot"), 0.4, 1e-4);
    assert_near(event_time(game, "-gate:dot"), 0.6, 1e-4);

    const CirEntity gate = cir_test_entity(game, "gate");
    assert_true(cir_trigger_covers(game->context, gate, (CirVec3){{1.4f, 1.4f, 0}}));
    assert_false(cir_trigger_covers(game->context, gate, (CirVec3){{1.5f, 1.5f, 0}}));
    finish(game);
}

CIR_TEST(a_box_turns_scales_and_is_offset)
{
    CirTestGame *game = start(LEVEL("{ name = \"gate\" rotation = [0 90 0] scale = [4 1 1]"
                                    "  trigger = { offset = [0.5 0 0] } }"));

    // Its X, from 0 to 4, lies along the world's -Z.
    const CirEntity gate = cir_test_entity(game, "gate");
    assert_true(cir_trigger_covers(game->context, gate, (CirVec3){{0.4f, 0, -3.9f}}));
    assert_false(cir_trigger_covers(game->context, gate, (CirVec3){{0, 0, 0.1f}}));
    assert_false(cir_trigger_covers(game->context, gate, (CirVec3){{0.6f, 0, -2}}));
    finish(game);
}

CIR_TEST(a_convex_trigger_is_the_hull_of_its_model_and_follows_edits_of_that)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        LEVEL("{ name = \"gate\" trigger = { shape = \"convex\" model = \"peak.obj\" } " HEARS " }"
              "{ name = \"dot\" position = [-10 1 1] trigger_actor = {} }"),
        FILES, "peak.obj",
        "v 0 0 0\nv 4 0 0\nv 0 4 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    cir_test_game_step(game, 1);

    // The slanted face is x + y + z = 4.
    move(game, "dot", 10, 1, 1);
    assert_vec3_near(cir_test_position(game, "+gate:dot"), 0, 1, 1);
    assert_vec3_near(cir_test_position(game, "-gate:dot"), 2, 1, 1);
    assert_events(game, "+gate:dot -gate:dot");

    cir_test_game_edit(game, "peak.obj",
                       "v 0 0 0\nv 40 0 0\nv 0 4 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    cir_test_game_step(game, 1);
    assert_events(game, "+gate:dot");
    finish(game);
}

CIR_TEST(a_body_counts_by_its_colliders_and_a_static_one_not_at_all)
{
    CirTestGame *game = start(LEVEL(
        GATE "{ name = \"wall\" collider = {} } { name = \"rock\" body = { type = \"static\" } }"
             "{ name = \"lift\" position = [-10 0 0] body = { type = \"kinematic\" } children = ["
             "    { position = [3 0 0] collider = {} } { position = [-3 0 0] collider = {} } ] }"));
    assert_events(game, "");

    // Its front box's face is 3.5 ahead of its origin.
    move(game, "lift", -4.52f, 0, 0);
    assert_events(game, "");
    move(game, "lift", -4.48f, 0, 0);
    assert_events(game, "+gate:lift");

    // The gate fits between the two boxes.
    move(game, "lift", 0, 0, 0);
    assert_events(game, "-gate:lift");
    finish(game);
}

CIR_TEST(a_character_counts_from_its_feet_to_its_head)
{
    CirTestGame *game = start(
        LEVEL("{ position = [0 -0.5 0] scale = [40 1 40] collider = {} }"
              "{ name = \"low\" position = [2 1.7 0] trigger = { size = [1 0.1 1] } " HEARS " }"
              "{ name = \"high\" position = [4 2 0] trigger = { size = [1 0.1 1] } " HEARS " }"
              "{ name = \"hero\" character = {} }"));
    for (int tick = 0; tick < 100; tick++) {
        cir_character_walk(game->context, cir_test_entity(game, "hero"), (CirVec3){{4, 0, 0}});
        cir_test_game_step(game, 1);
    }
    assert_true(cir_test_position(game, "hero").x > 5.5f);
    assert_events(game, "+low:hero -low:hero");
    finish(game);
}

CIR_TEST(agents_and_vehicles_are_actors_of_their_own_kinds)
{
    CirTestGame *game = start(
        LEVEL("{ nav_mesh = {} } { position = [0 -0.5 0] scale = [12 1 12] collider = {} }"
              "{ name = \"arch\" position = [0 1.6 0] " HEARS
              "  trigger = { size = [0.1 0.1 10] actors = \"agents\" } }"
              "{ name = \"garage\" trigger = { size = 10 actors = \"vehicles\" } " HEARS " }"
              "{ name = \"cart\" position = [0 1.6 4] body = { gravity_scale = 0 } vehicle = {} }"
              "{ name = \"guard\" position = [-2 0 0] agent = {} }"));
    assert_events(game, "+garage:cart");

    const CirEntity guard = cir_test_entity(game, "guard");
    cir_agent_go_to(game->context, guard, (CirVec3){{2, 0, 0}});
    cir_test_game_step(game, 120);
    assert_events(game, "+arch:guard -arch:guard");

    cir_agent_stop(game->context, guard);
    cir_agent_teleport(game->context, guard, (CirVec3){{-2, 0, 0}});
    cir_test_game_step(game, 2);
    assert_events(game, "");
    finish(game);
}

CIR_TEST(resting_on_the_edge_does_not_flicker)
{
    CirTestGame *game = start(LEVEL(GATE DOT));
    for (int tick = 0; tick < 6; tick++) {
        move(game, "dot", tick % 2 == 0 ? -0.996f : -1.004f, 0, 0);
    }
    assert_events(game, "+gate:dot");

    move(game, "dot", -1.02f, 0, 0);
    move(game, "dot", -1.004f, 0, 0);
    assert_events(game, "-gate:dot");
    finish(game);
}

CIR_TEST(a_plank_that_tumbles_away_does_not_enter_again)
{
    CirTestGame *game =
        start(LEVEL(GATE "{ name = \"plank\" position = [1.5 0 0] body = { type = \"kinematic\" }"
                         "  collider = { size = [0.2 2 0.2] } }"));
    cir_entity_set_rotation(game->context, cir_test_entity(game, "plank"),
                            cir_quat_from_angles((CirVec3){{0, 0, CIR_PI / 2}}));
    move(game, "plank", 3, 0, 0);
    assert_events(game, "");
    finish(game);
}

CIR_TEST(a_teleport_is_not_swept)
{
    CirTestGame *game = start(LEVEL(GATE "{ name = \"cart\" position = [-10 0 0] children = [{ "
                                         "name = \"dot\" trigger_actor = {} }] }"));
    teleport(game, "cart", 10, 0, 0);
    assert_events(game, "");

    teleport(game, "cart", 0, 0, 0);
    assert_events(game, "+gate:dot");
    teleport(game, "cart", -10, 0, 0);
    assert_events(game, "-gate:dot");

    move(game, "cart", 10, 0, 0);
    assert_events(game, "+gate:dot -gate:dot");
    finish(game);
}

CIR_TEST(a_teleport_from_an_event_is_not_swept_even_across_a_save)
{
    const char *level =
        LEVEL("{ name = \"portal\" tags = [\"sends\"] trigger = {} " HEARS " }"
              "{ name = \"between\" position = [10 0 0] trigger = {} " HEARS " }" DOT);
    CirTestGame *game = start(level);
    move(game, "dot", 0, 0, 0);
    assert_vec3_near(cir_test_position(game, "dot"), 20, 0, 0);

    CirTestGame *loaded = CIR_TEST_LEVEL(level, FILES);
    cir_test_carry_state(game, loaded);
    cir_test_game_step(loaded, 2);
    assert_events(loaded, "+portal:dot -portal:dot");
    finish(loaded);
    finish(game);
}

CIR_TEST(a_moving_trigger_sweeps_up_what_stands_still)
{
    CirTestGame *game = start(LEVEL(GATE DOT));
    move(game, "gate", -20, 0, 0);
    assert_near(event_time(game, "+gate:dot"), 0.45, 1e-5);
    assert_events(game, "+gate:dot -gate:dot");

    // The dot goes through where the gate was, but never catches up.
    put(game, "gate", -50, 0, 0);
    move(game, "dot", -40, 0, 0);
    assert_events(game, "");

    teleport(game, "gate", 0, 0, 0);
    assert_events(game, "");
    finish(game);
}

CIR_TEST(a_turning_trigger_sweeps_its_arc)
{
    CirTestGame *game = start(
        LEVEL("{ name = \"blade\" trigger = { size = [5 1 0.02] offset = [3.5 0 0] } " HEARS " }"
              "{ name = \"hit\" position = [4 0 -4] trigger_actor = {} }"
              "{ name = \"beyond\" position = [4.3 0 -4.3] trigger_actor = {} }"
              "{ name = \"within\" position = [0.6 0 -0.6] trigger_actor = {} }"
              "{ name = \"behind\" position = [4 0 4] trigger_actor = {} }"));
    cir_entity_set_rotation(game->context, cir_test_entity(game, "blade"),
                            cir_quat_from_angles((CirVec3){{0, 150 * CIR_DEGREES, 0}}));
    cir_test_game_step(game, 1);

    assert_near(event_time(game, "+blade:hit"), 45.0 / 150, 0.002);
    assert_events(game, "+blade:hit -blade:hit");
    finish(game);
}

CIR_TEST(a_trigger_does_not_find_what_carries_it)
{
    CirTestGame *game = start(LEVEL("{ name = \"guard\" trigger_actor = {} children = [" GATE "] }"
                                    "{ name = \"thief\" trigger_actor = {} }"));
    assert_events(game, "+gate:thief");
    finish(game);
}

CIR_TEST(filters_choose_by_group_kind_and_tag)
{
    CirTestGame *game = start(LEVEL(
        "{ name = \"groups\" trigger = { groups = [\"melee\" \"effects\"] } " HEARS " }"
        "{ name = \"kind\" trigger = { actors = \"bodies\" } " HEARS " }"
        "{ name = \"tag\" trigger = { tag = \"key\" } " HEARS " }"
        "{ name = \"sword\" trigger_actor = { groups = \"melee\" } }"
        "{ name = \"shot\" tags = [\"key\"] trigger_actor = { groups = \"ballistics\" } }"
        "{ name = \"crate\" body = { type = \"kinematic\" } collider = { groups = \"dynamics\" } }"
        "{ name = \"ghost\" body = { type = \"kinematic\" } trigger_actor = { disabled = true } "
        "}"));
    assert_events(game, "+groups:sword +kind:crate +tag:shot");

    cir_entity_remove_tag(game->context, cir_test_entity(game, "shot"), "key");
    cir_test_game_step(game, 1);
    assert_events(game, "-tag:shot");
    finish(game);
}

CIR_TEST(disabling_and_resizing_take_effect)
{
    CirTestGame *game = start(LEVEL(GATE DOT));
    edit_trigger(game, "trigger.size", (CirAny){&cir_type_vec3, {.vec3 = {{30, 1, 1}}}});
    assert_events(game, "+gate:dot");
    edit_trigger(game, "trigger.disabled", (CirAny){&cir_type_bool, {.boolean = true}});
    assert_events(game, "-gate:dot");
    edit_trigger(game, "trigger.disabled", (CirAny){&cir_type_bool, {.boolean = false}});
    assert_events(game, "+gate:dot");

    cir_entity_remove(game->context, cir_test_entity(game, "gate"), "trigger");
    cir_test_game_step(game, 1);
    assert_events(game, "-gate:dot");
    finish(game);
}

CIR_TEST(an_edit_of_the_level_is_a_teleport)
{
    CirTestGame *game = start(LEVEL(GATE DOT));
    cir_test_game_edit(game, CIR_TEST_LEVEL_PATH,
                       LEVEL(GATE "{ name = \"dot\" position = [10 0 0] trigger_actor = {} }"));
    cir_test_game_step(game, 1);
    assert_vec3_near(cir_test_position(game, "dot"), 10, 0, 0);
    assert_events(game, "");
    finish(game);
}

CIR_TEST(an_actor_destroyed_in_its_event_still_leaves)
{
    CirTestGame *game =
        start(LEVEL("{ name = \"pit\" tags = [\"eats\"] trigger = {} " HEARS " }" DOT));
    move(game, "dot", 0, 0, 0);
    assert_true(cir_entity_is_null(cir_entity_find(game->context, "dot")));
    assert_int_equal(cir_trigger_actors(game->context, cir_test_entity(game, "pit")).count, 0);
    assert_events(game, "+pit:dot");

    // Another that takes its slot is not taken for it.
    const CirEntity next = cir_entity_create(game->context, "next", CIR_NO_ENTITY);
    cir_entity_add(game->context, next, "trigger_actor");
    put(game, "next", 10, 0, 0);
    cir_test_game_step(game, 2);
    assert_events(game, "-pit:?");
    finish(game);
}

CIR_TEST(a_trigger_destroyed_in_its_event_is_left)
{
    CirTestGame *game =
        start(LEVEL("{ name = \"coin\" tags = [\"pops\"] trigger = {} " HEARS " }"
                    "{ name = \"dot\" position = [-10 0 0] trigger_actor = {} " HEARS " }"));
    move(game, "dot", 0, 0, 0);
    cir_test_game_step(game, 2);
    assert_events(game, "+coin:dot >dot:coin <dot:?");
    finish(game);
}

CIR_TEST(worlds_are_apart_and_a_paused_one_is_still)
{
    CirTestGame *game = start(LEVEL(GATE DOT));
    CirContext *context = game->context;
    const CirEntity dot = cir_test_entity(game, "dot");
    move(game, "dot", 0, 0, 0);
    assert_events(game, "+gate:dot");

    cir_world_set_paused(context, cir_world_main(context), true);
    move(game, "dot", 10, 0, 0);
    assert_events(game, "");
    cir_world_set_paused(context, cir_world_main(context), false);
    cir_test_game_step(game, 1);
    assert_events(game, "-gate:dot");

    move(game, "dot", 0, 0, 0);
    cir_entity_set_world(context, dot, cir_world_create(context));
    cir_test_game_step(game, 2);
    assert_events(game, "+gate:dot -gate:dot");
    finish(game);
}

CIR_TEST(a_restore_keeps_who_is_inside_and_the_way_not_yet_swept)
{
    const char *level = LEVEL(GATE DOT "{ name = \"sitter\" trigger_actor = {} }");
    CirTestGame *game = start(level);
    assert_events(game, "+gate:sitter");
    put(game, "dot", 10, 0, 0);

    CirTestGame *loaded = CIR_TEST_LEVEL(level, FILES);
    cir_test_carry_state(game, loaded);
    cir_test_assert_rewinds(loaded, 3);
    assert_events(loaded, "+gate:dot -gate:dot");
    finish(loaded);
    finish(game);
}

CIR_TEST(a_damaged_save_is_refused)
{
    CirTestGame *game = start(LEVEL(GATE DOT));
    void *data = cir_system_data(game->context, &cir_trigger_system);
    typedef struct Saved {
        uint32_t counts[2];
        CirTriggerMark mark;
        CirTriggerPair pairs[2];
    } Saved;
    const Saved good = {{1, 2}, {{1, 1}}, {{{1, 1}, {2, 1}}, {{1, 1}, {3, 1}}}};

    Saved bad[] = {good, good, good};
    bad[0].counts[1] = UINT32_MAX;
    bad[1].mark.entity.index = 1000;
    bad[2].pairs[1] = bad[2].pairs[0];

    CirError error;
    CirStateReader reader = {(const uint8_t *)&good, sizeof good};
    assert_true(cir_trigger_system.restore(game->context, data, &reader, &error));
    for (uint32_t i = 0; i < CIR_COUNT(bad); i++) {
        reader = (CirStateReader){(const uint8_t *)&bad[i], sizeof good};
        assert_false(cir_trigger_system.restore(game->context, data, &reader, &error));
        assert_int_equal(error.code, CIR_ERROR_FORMAT);
    }
    cir_test_game_step(game, 1);
    finish(game);
}

CIR_TEST(each_of_many_actors_finds_its_own_of_many_triggers_and_nothing_is_allocated)
{
    enum {
        COUNT = 400
    };
    CirTestGame *game = start(LEVEL(""));
    CirContext *context = game->context;
    CirEntity triggers[COUNT];
    CirEntity actors[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const CirVec3 place = {{(float)(i % 20) * 3, 0, (float)(i - i % 20)}};
        triggers[i] = cir_entity_create(context, "", CIR_NO_ENTITY);
        actors[i] = cir_entity_create(context, "", CIR_NO_ENTITY);
        cir_entity_add(context, triggers[i], "trigger");
        cir_entity_add(context, actors[i], "trigger_actor");
        cir_entity_set_position(context, triggers[i], place);
        cir_entity_set_position(context, actors[i], place);
    }
    cir_test_game_step(game, 3);

    const size_t allocation_count = game->heap.allocation_count;
    for (int i = 0; i < COUNT; i += 2) {
        cir_entity_set_position(context, actors[i], cir_entity_position(context, triggers[i + 1]));
    }
    cir_test_game_step(game, 1);
    assert_int_equal(game->heap.allocation_count, allocation_count);

    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(cir_trigger_actors(context, triggers[i]).count, i % 2 * 2);
        assert_true(cir_trigger_contains(context, triggers[i | 1], actors[i]));
    }
    finish(game);
}

CIR_TEST(a_bad_size_or_a_missing_model_is_an_error_with_its_line)
{
    const char *const levels[] = {
        "entities = [\n{ trigger = { size = [1 0 1] } }]",
        "entities = [\n{ trigger = { shape = \"sphere\" size = -2 } }]",
        "entities = [\n{ trigger_actor = { radius = -1 } }]",
        "entities = [\n{ trigger = \"convex\" }]",
    };
    for (uint32_t i = 0; i < CIR_COUNT(levels); i++) {
        const CirError error = CIR_TEST_LEVEL_ERROR(levels[i]);
        assert_int_equal(error.code, CIR_ERROR_VALUE);
        assert_int_equal(error.place.line, 2);
    }
}

int trigger_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_sides_hear_of_an_enter_and_a_leave_once),
        cmocka_unit_test(a_fast_actor_enters_and_leaves_in_one_tick),
        cmocka_unit_test(events_come_in_the_order_of_the_way),
        cmocka_unit_test(a_bullet_is_swept_from_where_it_was_spawned),
        cmocka_unit_test(a_sphere_is_round_and_an_actor_has_its_radius),
        cmocka_unit_test(a_box_turns_scales_and_is_offset),
        cmocka_unit_test(a_convex_trigger_is_the_hull_of_its_model_and_follows_edits_of_that),
        cmocka_unit_test(a_body_counts_by_its_colliders_and_a_static_one_not_at_all),
        cmocka_unit_test(a_character_counts_from_its_feet_to_its_head),
        cmocka_unit_test(agents_and_vehicles_are_actors_of_their_own_kinds),
        cmocka_unit_test(resting_on_the_edge_does_not_flicker),
        cmocka_unit_test(a_plank_that_tumbles_away_does_not_enter_again),
        cmocka_unit_test(a_teleport_is_not_swept),
        cmocka_unit_test(a_teleport_from_an_event_is_not_swept_even_across_a_save),
        cmocka_unit_test(a_moving_trigger_sweeps_up_what_stands_still),
        cmocka_unit_test(a_turning_trigger_sweeps_its_arc),
        cmocka_unit_test(a_trigger_does_not_find_what_carries_it),
        cmocka_unit_test(filters_choose_by_group_kind_and_tag),
        cmocka_unit_test(disabling_and_resizing_take_effect),
        cmocka_unit_test(an_edit_of_the_level_is_a_teleport),
        cmocka_unit_test(an_actor_destroyed_in_its_event_still_leaves),
        cmocka_unit_test(a_trigger_destroyed_in_its_event_is_left),
        cmocka_unit_test(worlds_are_apart_and_a_paused_one_is_still),
        cmocka_unit_test(a_restore_keeps_who_is_inside_and_the_way_not_yet_swept),
        cmocka_unit_test(a_damaged_save_is_refused),
        cmocka_unit_test(
            each_of_many_actors_finds_its_own_of_many_triggers_and_nothing_is_allocated),
        cmocka_unit_test(a_bad_size_or_a_missing_model_is_an_error_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
