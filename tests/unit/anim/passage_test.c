// What animators do to the game: events, root motion and attachments.
#include "walker.h"

#include "cirrate/machine.h"
#include "cirrate/sockets.h"
#include "world/state.h"

#include <math.h>

#define CPLUS_LISTENER                                                                             \
    "property string heard = \"\";\n"                                                              \
    "event void engine::init() { animation.play(self, \"Lift\"); }\n"                              \
    "event void engine::animation(string name, float weight) { heard = heard + name + \" \"; }\n"  \
    "event void engine::animation_end(string clip) { heard = heard + clip + \". \"; }\n"

static CirTestGame *listening_game(void)
{
    return WALKER_LEVEL("entities = [{ " WALKER("") "cplus = { script = \"ear.cplus\" } }]",
                        "ear.cplus", CPLUS_LISTENER);
}

// Plays a clip, and gives the events of the next ticks.
static const char *hear(CirTestGame *game, const char *clip, CirPlayOptions options, uint32_t ticks)
{
    const CirEntity hero = cir_test_entity(game, "hero");
    const CirAny nothing = {&cir_type_text, {.text = ""}};
    cir_entity_set(game->context, hero, "cplus.heard", nothing);
    cir_animation_play(game->context, hero, clip, &options);
    cir_test_game_step(game, ticks);

    cir_test_assert_quiet(game);
    return cir_entity_get(game->context, hero, "cplus.heard").as.text;
}

CIR_TEST(each_crossing_is_heard_once_in_order)
{
    CirTestGame *game = listening_game();
    cir_test_game_step(game, 1);

    CirPlayOptions options = {.restart = true};
    assert_string_equal(hear(game, "Lift", options, 135),
                        "start middle top start middle top start ");

    // At this speed, ticks end exactly on the events.
    options.speed = 30;
    assert_string_equal(hear(game, "Lift", options, 4), "start middle top start middle top ");
    options.speed = 135;
    assert_string_equal(hear(game, "Lift", options, 1), "start middle top start middle top start ");
    options.speed = -1;
    assert_string_equal(hear(game, "Lift", options, 100), "top middle start top middle ");

    options.loop = CIR_LOOP_ONCE;
    assert_string_equal(hear(game, "Lift", options, 100), "top middle start Lift. ");
    options.speed = 1;
    assert_string_equal(hear(game, "Lift", options, 100), "start middle top Lift. ");
    assert_string_equal(hear(game, "Still", options, 10), "flash Still. ");

    // A clip that is cut short has no end.
    assert_string_equal(hear(game, "Lift", options, 50), "start middle ");
    assert_string_equal(hear(game, "Swing", (CirPlayOptions){.fade = 1}, 30), "top ");
    cir_test_game_destroy(game);
}

CIR_TEST(blended_clips_give_one_footstep)
{
    CirTestGame *game = listening_game();
    const CirEntity hero = cir_test_entity(game, "hero");
    cir_test_game_step(game, 1);
    hear(game, "Swing", (CirPlayOptions){0}, 0);

    for (uint32_t tick = 0; tick < 180; tick++) {
        const float phase = (float)tick / 60;
        cir_poses_sample(game->context, hero, "Walk", phase, 0);
        cir_poses_sample(game->context, hero, "Run", phase / 2, 0);
        cir_poses_blend(game->context, hero, phase / 3, "");
        cir_test_game_step(game, 1);
    }
    const CirAny heard = cir_entity_get(game->context, hero, "cplus.heard");
    assert_string_equal(heard.as.text, "step step step ");
    cir_test_game_destroy(game);
}

CIR_TEST(lua_plays_lists_and_hears)
{
    CirTestGame *game = WALKER_LEVEL(
        "entities = [{ " WALKER("") "script = { class = \"ear.lua\" } }]", "ear.lua",
        "local Ear = cir.class('Ear')\n"
        "function Ear:init()\n"
        "    assert(table.concat(cir.animation.shapes(self.entity), ' ') == 'smile blink')\n"
        "    assert(cir.animation.joints(self.entity)[1] == 'hips')\n"
        "    assert(#cir.animation.clips(self.entity) == 9)\n"
        "    cir.animation.play(self.entity, 'Lift', { loop = 'once', speed = 4 })\n"
        "    self.heard = ''\n"
        "end\n"
        "function Ear:on_animation(name, weight)\n"
        "    assert(weight == 1)\n"
        "    self.heard = self.heard .. name\n"
        "end\n"
        "function Ear:on_animation_end(clip)\n"
        "    assert(self.heard .. clip == 'startmiddletopLift')\n"
        "    cir.animation.play(self.entity, 'Swing')\n"
        "end\n"
        "return Ear");
    cir_test_game_step(game, 20);

    cir_test_assert_quiet(game);
    assert_string_equal(cir_animation_clip(game->context, cir_test_entity(game, "hero")), "Swing");
    cir_test_game_destroy(game);
}

CIR_TEST(root_motion_moves_a_plain_entity_as_it_is_blended)
{
    CirTestGame *game =
        WALKER_LEVEL("entities = [{ " WALKER("clip = \"Walk\"") "rotation = [0 90 0] scale = 2 }]");
    CirContext *context = game->context;
    const CirEntity hero = cir_test_entity(game, "hero");

    cir_test_game_step(game, 150);
    assert_near(cir_test_position(game, "hero").x, -10, 0.01);
    assert_joint_at(game, "hips", -10, 2, 0);

    // A quarter of the way from 2 to 6 metres a second. The arms have no say.
    cir_poses_sample(context, hero, "Walk", 0, 1);
    cir_poses_sample(context, hero, "Run", 0, 1);
    cir_poses_blend(context, hero, 0.5f, "half");
    cir_poses_sample(context, hero, "Swing", 0, 1);
    cir_poses_blend(context, hero, 1, "arms");
    cir_test_game_step(game, 60);
    assert_near(cir_test_position(game, "hero").x, -16, 0.01);

    cir_animation_play(context, hero, "Turn", NULL);
    cir_test_game_step(game, 120);
    assert_near(cir_entity_forward(context, hero).x, 1, 1e-3);

    cir_entity_set(context, hero, "animator.root_motion", (CirAny){&cir_type_bool});
    cir_animation_play(context, hero, "Walk", NULL);
    cir_test_game_step(game, 40);
    assert_joint_at(game, "hips", -16, 2, 0);
    assert_near(cir_animation_root_motion(context, hero).x, 4.0 / 60, 1e-3);
    cir_test_game_destroy(game);
}

CIR_TEST(root_motion_walks_the_character_above_until_a_wall)
{
    CirTestGame *game = WALKER_LEVEL(
        "entities = [{ position = [0 -0.5 0] scale = [40 1 40] collider = {} }"
        "{ position = [0 1 -8.5] scale = [10 2 1] collider = {} }"
        "{ name = \"body\" character = {} children = [{ " WALKER("clip = \"Run\"") "}] }]");
    cir_test_game_step(game, 5);
    const float start = cir_test_position(game, "body").z;

    cir_test_game_step(game, 30);
    assert_near(cir_test_position(game, "body").z, start - 3, 0.01);
    cir_test_game_step(game, 90);
    assert_near(cir_test_position(game, "hero").z, -8 + 0.35, 0.03);
    cir_test_assert_quiet(game);
    cir_test_game_destroy(game);
}

CIR_TEST(attached_entities_follow_joints_between_ticks_too)
{
    CirTestGame *game = WALKER_LEVEL("entities = [{ name = \"torch\" } { " WALKER(
        "clip = \"Swing\"") "children = [{ "
                            "name = \"sword\" attachment = { joint = \"hand\" position = [1 0 0] } "
                            "}] }]");
    CirContext *context = game->context;
    const CirEntity hero = cir_test_entity(game, "hero");
    const CirEntity torch = cir_test_entity(game, "torch");
    cir_entity_attach(context, torch, hero, "hand");

    cir_test_game_step(game, 19);
    const float before = cir_test_position(game, "torch").y;
    cir_test_game_step(game, 1);
    assert_near(cir_test_position(game, "torch").y, 1.5, 0.005);
    assert_near(cir_test_position(game, "sword").y, 2, 0.01);
    assert_near(cir_entity_right(context, torch).y, 0.5, 0.005);

    CirSocketPose socket;
    assert_true(cir_entity_socket_pose(context, hero, "hand", &socket));
    assert_near(socket.position.x, 1 + sqrt(0.75), 0.005);

    cir_transforms_blend(&game->world->transforms, context->jobs, 0.5f);
    const float drawn = cir_transforms_drawn(&game->world->transforms, torch.index)->rows[1].w;
    assert_near(drawn, (before + cir_test_position(game, "torch").y) / 2, 1e-4);

    cir_entity_set_parent(context, torch, CIR_NO_ENTITY, false);
    cir_test_game_step(game, 10);
    assert_near(cir_test_position(game, "torch").y, 1.5, 0.005);
    assert_null(cir_component_get(context, &cir_attachment_component, torch));
    cir_test_assert_quiet(game);
    cir_test_game_destroy(game);
}

CIR_TEST(an_unknown_joint_is_reported_at_its_line)
{
    CirTestGame *game =
        WALKER_LEVEL("entities = [{ " WALKER("") "children = [\n{ attachment = \"hamd\" }] }]");
    cir_test_game_step(game, 3);

    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_int_equal(game->diagnostics->kept[0].place.line, 2);
    assert_contains(game->diagnostics->kept[0].message, "did you mean \"hand\"");
    cir_test_game_destroy(game);
}

CIR_TEST(a_blend_space_has_one_footstep_a_cycle_whichever_clip_is_heavier)
{
    const char *file = "model = \"parts/walker.gltf\" variables = { x = 0 } clips = {"
                       "Lift = { events = [{ name = \"step\" time = 0.1 }] }"
                       "Swing = { events = [{ name = \"step\" time = 0.7 }] } }"
                       "layers = { body = { states = {"
                       "move = { blend = \"x\" points = { Lift = 0 Swing = 1 } } } } }";
    const char *ear = "property int steps = 0;\n"
                      "event void engine::animation(string name) { steps = steps + 1; }\n";
    const char *level = "entities = [{ name = \"hero\" animator = \"gait.animation\" "
                        "cplus = \"ear.cplus\" }]";
    CirTestGame *game = WALKER_LEVEL(level, "gait.animation", file, "ear.cplus", ear);
    const CirEntity hero = cir_test_entity(game, "hero");

    // In the first three cycles a clip is the lighter at its step, and after that the heavier.
    for (uint32_t cycle = 0; cycle < 6; cycle++) {
        const float early = cycle < 3 ? 0.51f : 0.49f;
        cir_machine_set(game->context, hero, "x", early);
        cir_test_game_step(game, 24);
        cir_machine_set(game->context, hero, "x", 1 - early);
        cir_test_game_step(game, 36);
        assert_int_equal(cir_entity_get(game->context, hero, "cplus.steps").as.integer, cycle + 1);
    }
    cir_test_assert_quiet(game);
    cir_test_game_destroy(game);
}

int passage_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_crossing_is_heard_once_in_order),
        cmocka_unit_test(blended_clips_give_one_footstep),
        cmocka_unit_test(a_blend_space_has_one_footstep_a_cycle_whichever_clip_is_heavier),
        cmocka_unit_test(lua_plays_lists_and_hears),
        cmocka_unit_test(root_motion_moves_a_plain_entity_as_it_is_blended),
        cmocka_unit_test(root_motion_walks_the_character_above_until_a_wall),
        cmocka_unit_test(attached_entities_follow_joints_between_ticks_too),
        cmocka_unit_test(an_unknown_joint_is_reported_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
