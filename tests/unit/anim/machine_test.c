// What a state machine plays: blend spaces, transitions, fades, layers and variables.
#include "cirrate/character.h"
#include "cirrate/worlds.h"
#include "machine_fixture.h"
#include "script/lua/game.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define TICK (1.0 / 60)

static void set_and_step(const MachineGame *game, float x, float y)
{
    cir_machine_set(game->context, game->hero, "x", x);
    cir_machine_set(game->context, game->hero, "y", y);
    cir_test_game_step(game->game, 1);
}

static void send_and_step(const MachineGame *game, const char *event, uint32_t ticks)
{
    cir_machine_send(game->context, game->hero, event);
    cir_test_game_step(game->game, ticks);
}

static void go(const MachineGame *game, const char *state)
{
    cir_machine_go(game->context, game->hero, "body", state, 0);
}

static uint32_t next_random(uint32_t *seed, uint32_t limit)
{
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % limit;
}

static const char spaces[] =
    "variables = { x = 0 y = 0 } layers = { body = { states = {"
    "  line = { blend = \"x\" points = { Run = 4 Pose = -1 Idle = 0 Walk = 2 } }"
    "  paced = { blend = \"x\" match_speed = true points = { Idle = 0 Walk = 2 Run = 5 } }"
    "  plane = { blend = [\"x\" \"y\"] match_speed = true points = { Idle = [0 0] Walk = [0 2]"
    "    Left = [-1 0] Right = [1 0] Back = { clip = \"Run\" at = [0 -2] reverse = true } } }"
    "  square = { blend = [\"x\" \"y\"]"
    "    points = { Idle = [0 0] Walk = [1 0] Run = [1 1] Left = [0 1] } }"
    "  slant = { blend = [\"x\" \"y\"] points = { Idle = [0 0] Run = [0.3 0.9] Left = [0 0]"
    "    Walk = { at = [0.1 0.3] offset = 0.5 } } }"
    "  hurried = { clip = \"Walk\" rate = \"x / y\" }"
    "} } }";

CIR_TEST(machine_blends_along_a_line_in_phase)
{
    const MachineGame game = machine_game(spaces);
    for (uint32_t tick = 0; tick < 100; tick++) {
        set_and_step(&game, 2.5f, 0);
        const ClipUse walk = machine_use(&game, "Walk");
        const ClipUse run = machine_use(&game, "Run");
        assert_near(walk.share, 0.75, 1e-6);
        assert_near(run.share, 0.25, 1e-6);
        assert_near(run.time / 0.5, walk.time, 1e-6);
        assert_near(walk.step, TICK / (0.75 * 1 + 0.25 * 0.5), 1e-6);
    }

    set_and_step(&game, 1e30f, 0);
    assert_near(machine_use(&game, "Run").share, 1, 0);
    assert_near(machine_use(&game, "Run").step, TICK, 1e-6);

    // A clip of no length does not hurry its neighbour, and alone it stands still.
    set_and_step(&game, -0.9f, 0);
    assert_near(machine_use(&game, "Idle").step, TICK, 1e-6);
    const float phase = cir_machine_phase(game.context, game.hero, "");
    set_and_step(&game, -5, 0);
    assert_near(machine_use(&game, "Pose").share, 1, 0);
    assert_near(cir_machine_phase(game.context, game.hero, ""), phase, 0);

    go(&game, "hurried");
    set_and_step(&game, 3, 2);
    assert_near(machine_use(&game, "Walk").step, 1.5 * TICK, 1e-6);
    set_and_step(&game, 3, 0);
    assert_near(machine_use(&game, "Walk").step, 0, 0);
    cir_test_game_destroy(game.game);
}

// How fast a clip's share of the pose moves the feet, if it was made at `speed`.
static double ground_speed(const MachineGame *game, const char *clip, double speed)
{
    const ClipUse use = machine_use(game, clip);
    return use.share * speed * use.step / TICK;
}

CIR_TEST(machine_matches_the_feet_to_any_speed)
{
    const MachineGame game = machine_game(spaces);
    go(&game, "paced");
    for (uint32_t i = 1; i <= 40; i++) {
        const float speed = (float)i * 0.2f;
        set_and_step(&game, speed, 0);
        assert_near(ground_speed(&game, "Walk", 2) + ground_speed(&game, "Run", 5), speed, 1e-3);
    }

    set_and_step(&game, 0, 0);
    assert_near(machine_use(&game, "Idle").step, TICK, 1e-6);

    go(&game, "plane");
    set_and_step(&game, -0.3f, -0.8f);
    assert_near(hypot(ground_speed(&game, "Left", 1), ground_speed(&game, "Run", 2)),
                hypot(0.3, 0.8), 1e-3);
    assert_true(machine_use(&game, "Run").step < 0);
    cir_test_game_destroy(game.game);
}

CIR_TEST(machine_blends_on_a_plane_however_the_points_lie)
{
    const MachineGame game = machine_game(spaces);
    go(&game, "plane");
    set_and_step(&game, 0.25f, 1);
    assert_near(machine_use(&game, "Right").share, 0.25, 1e-6);
    assert_near(machine_use(&game, "Walk").share, 0.5, 1e-6);
    assert_near(machine_use(&game, "Idle").share, 0.25, 1e-6);

    // The points, mixed by their weights, give the place itself or the nearest in the square.
    go(&game, "square");
    uint32_t seed = 1;
    for (uint32_t i = 0; i < 200; i++) {
        const float x = (float)next_random(&seed, 21) / 10 - 0.5f;
        const float y = (float)next_random(&seed, 21) / 10 - 0.5f;
        set_and_step(&game, x, y);
        const float far = machine_use(&game, "Run").share;
        assert_near(machine_use(&game, "Walk").share + far, fmin(fmax(x, 0), 1), 1e-5);
        assert_near(machine_use(&game, "Left").share + far, fmin(fmax(y, 0), 1), 1e-5);
    }

    go(&game, "slant");
    set_and_step(&game, 0.2f + 3, 0.6f - 1);
    assert_near(machine_use(&game, "Walk").share, 0.5, 1e-5);
    assert_near(machine_use(&game, "Run").share, 0.5, 1e-5);
    assert_near(machine_use(&game, "Walk").time, 0.5 + machine_use(&game, "Run").time / 0.5, 1e-6);
    set_and_step(&game, 0, 0);
    assert_near(machine_use(&game, "Idle").share, 1, 0);
    cir_test_game_destroy(game.game);
}

static const char graph[] =
    "variables = { x = 0 y = 0 } layers = { body = {"
    "  states = { idle = { clip = \"Idle\" enter = \"rest\" leave = \"rise\" } walk = \"Walk\""
    "    jump = { clip = \"Jump\" enter = \"leap\" } run = \"Run\" left = \"Left\""
    "    pose = \"Pose\" undo = { clip = \"Right\" loop = false rate = -1 } }"
    "  transitions = ["
    "    { to = \"left\" when = \"y > 0\" } { to = \"run\" when = \"y > 1\" }"
    "    { to = \"jump\" on = \"jump\" when = \"x >= 0\" fade = 0.1 }"
    "    { from = \"idle\" to = \"walk\" when = \"x > 1\" fade = 0.5 }"
    "    { from = \"walk\" to = \"idle\" when = \"x < 1\" fade = 0.5 }"
    "    { from = \"walk\" to = \"run\" when = \"state.time > 0.74\" keep_phase = true }"
    "    { from = \"jump pose undo\" to = \"idle\" at_end = true }"
    "] } }";

CIR_TEST(machine_takes_transitions_on_conditions_events_and_ends)
{
    const MachineGame game = machine_game(graph);
    assert_state(game, "body", "idle");
    set_and_step(&game, 2, 0);
    assert_state(game, "body", "walk");
    cir_test_game_step(game.game, 14);
    assert_near(machine_use(&game, "Walk").share, 0.5, 1e-5);
    cir_test_game_step(game.game, 31);
    assert_state(game, "body", "run");
    assert_near(cir_machine_phase(game.context, game.hero, "body"), 0.75 + 2 * TICK, 1e-5);

    // An event that no transition takes is forgotten.
    set_and_step(&game, -1, 0);
    send_and_step(&game, "jump", 1);
    set_and_step(&game, 0, 0);
    assert_state(game, "body", "run");

    send_and_step(&game, "jump", 20);
    send_and_step(&game, "jump", 30);
    assert_state(game, "body", "jump");
    cir_test_game_step(game.game, 2);
    assert_state(game, "body", "idle");
    assert_near(machine_use(&game, "Jump").time, 0.5, 0);

    go(&game, "pose");
    cir_test_game_step(game.game, 2);
    assert_state(game, "body", "idle");

    go(&game, "undo");
    cir_test_game_step(game.game, 47);
    assert_near(machine_use(&game, "Right").time, TICK, 1e-5);
    cir_test_game_step(game.game, 3);
    assert_state(game, "body", "idle");

    // Of two from any state that both hold, the first keeps the layer.
    for (uint32_t tick = 0; tick < 4; tick++) {
        set_and_step(&game, 0, 2);
        assert_state(game, "body", "left");
    }
    cir_test_game_destroy(game.game);
}

CIR_TEST(machine_takes_up_a_cycle_that_is_still_fading)
{
    const MachineGame game = machine_game(graph);
    set_and_step(&game, 2, 0);
    cir_test_game_step(game.game, 14);
    set_and_step(&game, 0, 0);
    assert_state(game, "body", "idle");
    assert_near(machine_use(&game, "Idle").time, 16 * TICK, 1e-5);
    assert_near(machine_use(&game, "Idle").share, 0.5 + 2 * TICK, 1e-5);
    cir_test_game_destroy(game.game);
}

CIR_TEST(machine_raises_events_on_entering_and_leaving)
{
    const MachineGame game = machine_game(graph);
    cir_test_game_edit(game.game, "main.lua",
                       "local game = {}\n"
                       "function game.init()\n"
                       "    for _, name in ipairs({ 'rest', 'rise', 'leap' }) do\n"
                       "        cir.listen(name, name)\n"
                       "    end\n"
                       "end\n"
                       "for _, name in ipairs({ 'rest', 'rise', 'leap' }) do\n"
                       "    game[name] = function() cir.entity.create(name) end\n"
                       "end\n"
                       "return game");
    cir_lua_game_load(game.context, cir_name("main.lua"));

    cir_test_game_step(game.game, 3);
    send_and_step(&game, "jump", 3);
    go(&game, "idle");
    cir_test_game_step(game.game, 3);

    static const char *const expected[] = {"rest", "rise", "leap", "rest"};
    assert_int_equal(cir_entity_count(game.context), 1 + CIR_COUNT(expected));
    for (uint32_t i = 0; i < CIR_COUNT(expected); i++) {
        const CirEntity made = {game.hero.index + 1 + i, game.hero.generation};
        assert_string_equal(cir_entity_name(game.context, made), expected[i]);
    }
    cir_test_game_destroy(game.game);
}

CIR_TEST(machine_takes_one_step_of_a_loop_in_each_tick)
{
    const MachineGame game =
        machine_game("layers = { body = { states = { a = \"Pose\" b = \"Pose\" } transitions = ["
                     "{ from = \"a\" to = \"b\" fade = 0 } { from = \"b\" to = \"a\" } ] } }");
    for (uint32_t tick = 1; tick <= 50; tick++) {
        cir_test_game_step(game.game, 1);
        assert_state(game, "body", tick % 2 == 1 ? "b" : "a");
        assert_near(machine_use(&game, "Pose").share, 1, 1e-6);
    }
    cir_test_game_destroy(game.game);
}

#define WIDE "{ blend = [0.3 0.3] loop = false points = { Idle = [0 0] Walk = [1 0] Run = [0 1] } }"
#define IDLE_LAYER " = { weight = 0 states = { wide = " WIDE " } } "
#define BUSY_LAYER                                                                                 \
    "body = { states = { a = " WIDE                                                                \
    " b = \"Left\" c = \"Right\" d = \"Jump\" e = \"Pose\" f = {} } }"

static void interrupt_at_random(const char *text)
{
    static const char *const clips[] = {"Idle", "Left", "Right", "Jump", "Pose"};
    const float fade = 0.25f;
    const MachineGame game = machine_game(text);
    cir_test_game_step(game.game, 1);

    uint32_t seed = 5;
    uint32_t patience = 1;
    for (uint32_t tick = 0; tick < 1500; tick++) {
        float before[CIR_COUNT(clips)];
        for (uint32_t i = 0; i < CIR_COUNT(clips); i++) {
            before[i] = machine_use(&game, clips[i]).share;
        }

        patience = tick % 100 == 0 ? 1 + next_random(&seed, 8) : patience;
        while (next_random(&seed, patience + 1) == 0) {
            const char state[] = {(char)('a' + next_random(&seed, 6)), '\0'};
            cir_machine_go(game.context, game.hero, "body", state, fade);
        }
        cir_test_game_step(game.game, 1);

        for (uint32_t i = 0; i < CIR_COUNT(clips); i++) {
            assert_near(machine_use(&game, clips[i]).share, before[i], TICK / fade + 1e-5);
        }
    }

    cir_machine_go(game.context, game.hero, "body", "b", fade);
    cir_test_game_step(game.game, 25);
    assert_near(machine_use(&game, "Left").share, 1, 0);
    cir_test_game_destroy(game.game);
}

CIR_TEST(machine_never_pops_however_often_a_fade_is_interrupted)
{
    interrupt_at_random("layers = { " BUSY_LAYER " }");

    // These leave each layer room for only two states.
    interrupt_at_random("layers = { " BUSY_LAYER " two" IDLE_LAYER "three" IDLE_LAYER
                        "four" IDLE_LAYER "five" IDLE_LAYER "}");
}

CIR_TEST(machine_lays_layers_over_each_other)
{
    const MachineGame game = machine_game(
        "variables = { x = 0 y = 0 } layers = { body = { states = { walk = \"Walk\" } }"
        "  arms = { mask = \"arms\" weight = \"x\" states = { none = {} run = \"Run\" }"
        "    transitions = [{ to = \"run\" on = \"wave\" fade = 0.5 }] }"
        "  head = { additive = true weight = \"y\" states = { nod = \"Nod\" } } }");
    set_and_step(&game, 0.5f, 0);
    assert_near(machine_use(&game, "Walk").share, 1, 0);

    send_and_step(&game, "wave", 15);
    assert_near(machine_use(&game, "Run").share, 0.25, 1e-5);
    cir_test_game_step(game.game, 15);

    set_and_step(&game, 7, 0.4f);
    assert_near(machine_use(&game, "Run").share, 1, 1e-5);
    assert_near(machine_use(&game, "Nod").share, 0.4, 1e-6);
    assert_near(machine_use(&game, "Nod").time, 32 * TICK, 1e-5);
    cir_test_game_destroy(game.game);
}

CIR_TEST(machine_smooths_and_eases_variables)
{
    const MachineGame game = machine_game("variables = { x = true y = { smoothing = 0.5 } }"
                                          "layers = { body = { states = { idle = \"Idle\" } } }");
    assert_near(cir_machine_get(game.context, game.hero, "x"), 1, 0);
    cir_test_game_step(game.game, 1);

    for (uint32_t tick = 0; tick < 30; tick++) {
        cir_machine_ease(game.context, game.hero, "x", 5, 1);
        cir_machine_set_flag(game.context, game.hero, "y", true);
        cir_test_game_step(game.game, 1);
    }
    assert_near(cir_machine_get(game.context, game.hero, "x"), 3, 1e-4);
    assert_near(cir_machine_get(game.context, game.hero, "y"), 1 - exp(-1), 0.01);

    cir_test_game_step(game.game, 300);
    assert_near(cir_machine_get(game.context, game.hero, "x"), 5, 0);
    assert_near(cir_machine_get(game.context, game.hero, "y"), 1, 0);
    cir_test_game_destroy(game.game);
}

CIR_TEST(machine_works_out_formulas)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1 + 2 * 3 - 4 / 8", 6.5},
        {"10 - 2 - 3", 5},
        {"-(order + 1) * -2", 8},
        {"not order > 5", 1},
        {"!order || order != 3 || order ~= 3", 0},
        {"1 or 1 and 0", 1},
        {"order >= 3 && order <= 3 and order == 3 and not order < 3", 1},
        {"max(abs(-2), min(order, .5e1))", 3},
        {"true + false", 1},
        {"1 / 0", 0},
        {"1e9 * 1e9 * 1e9 * 1e9 * 1e9", 1e9},
    };

    char text[2048] = "layers = { body = { states = { idle = {} } } } variables = { order = 3 ";
    size_t length = strlen(text);
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        length += (size_t)snprintf(text + length, sizeof text - length, "%c = { from = \"%s\" } %s",
                                   'a' + i, cases[i].text, i + 1 == CIR_COUNT(cases) ? "}" : "");
    }

    const MachineGame game = machine_game(text);
    cir_test_game_step(game.game, 1);
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        const char name[] = {(char)('a' + i), '\0'};
        assert_near(cir_machine_get(game.context, game.hero, name), cases[i].value, 0);
    }
    cir_test_game_destroy(game.game);
}

CIR_TEST(machine_follows_the_character_above_it)
{
    MachineGame game = machine_game(
        "variables = { ahead = { from = \"character.forward\" }"
        "  aside = { from = \"character.right\" } speed = { from = \"character.speed\" } }"
        "layers = { body = { states = { idle = \"Idle\" up = \"Jump\" down = \"Run\" }"
        "  transitions = [{ to = \"idle\" when = \"character.grounded\" }"
        "    { to = \"up\" when = \"character.rise > 0\" } { to = \"down\" }] } }");
    CirContext *context = game.context;
    const CirEntity floor = cir_entity_create(context, "floor", CIR_NO_ENTITY);
    cir_entity_set_local_pose(context, floor, (CirVec3){{0, -0.5f, 0}}, (CirQuat){{0, 0, 0, 1}},
                              (CirVec3){{50, 1, 50}});
    cir_entity_add(context, floor, "collider");

    CirCharacter settings = CIR_CHARACTER_DEFAULTS;
    settings.facing = CIR_CHARACTER_FACES_FREE;
    const CirEntity character = cir_entity_create(context, "character", CIR_NO_ENTITY);
    assert_true(cir_component_set(context, &cir_character_component, character, &settings));
    cir_entity_look_at(context, character, (CirVec3){{1, 0, 0}}, (CirVec3){{0}});
    game.hero = machine_spawn(&game, character);

    for (uint32_t tick = 0; tick < 20; tick++) {
        cir_character_walk(context, character, (CirVec3){{3, 0, 4}});
        cir_test_game_step(game.game, 1);
        assert_state(game, "body", "idle");
    }
    assert_near(cir_machine_get(context, game.hero, "ahead"), 3, 1e-3);
    assert_near(cir_machine_get(context, game.hero, "aside"), 4, 1e-3);
    assert_near(cir_machine_get(context, game.hero, "speed"), 5, 1e-3);

    cir_character_jump(context, character);
    cir_test_game_step(game.game, 10);
    assert_state(game, "body", "up");
    cir_test_game_step(game.game, 30);
    assert_state(game, "body", "down");
    cir_test_game_step(game.game, 30);
    assert_state(game, "body", "idle");
    cir_test_game_destroy(game.game);
}

CIR_TEST(machine_waits_while_its_world_is_paused)
{
    const MachineGame game = machine_game(graph);
    cir_test_game_step(game.game, 6);
    cir_world_set_paused(game.context, cir_world_main(game.context), true);
    send_and_step(&game, "jump", 5);
    assert_state(game, "body", "idle");
    assert_near(machine_use(&game, "Idle").time, 0.1, 1e-5);

    cir_world_set_paused(game.context, cir_world_main(game.context), false);
    cir_test_game_step(game.game, 1);
    assert_state(game, "body", "jump");
    cir_test_game_destroy(game.game);
}

int machine_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(machine_blends_along_a_line_in_phase),
        cmocka_unit_test(machine_matches_the_feet_to_any_speed),
        cmocka_unit_test(machine_blends_on_a_plane_however_the_points_lie),
        cmocka_unit_test(machine_takes_transitions_on_conditions_events_and_ends),
        cmocka_unit_test(machine_takes_up_a_cycle_that_is_still_fading),
        cmocka_unit_test(machine_raises_events_on_entering_and_leaving),
        cmocka_unit_test(machine_takes_one_step_of_a_loop_in_each_tick),
        cmocka_unit_test(machine_never_pops_however_often_a_fade_is_interrupted),
        cmocka_unit_test(machine_lays_layers_over_each_other),
        cmocka_unit_test(machine_smooths_and_eases_variables),
        cmocka_unit_test(machine_works_out_formulas),
        cmocka_unit_test(machine_follows_the_character_above_it),
        cmocka_unit_test(machine_waits_while_its_world_is_paused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
