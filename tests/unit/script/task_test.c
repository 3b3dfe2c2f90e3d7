// Timers, tweens, sequences and events.
#include "fixture.h"

#include <stdio.h>

// `note` adds its argument and the tick to `state.log`, for the game and for objects of Thing.
static CirTestGame *start_with_init(const char *body)
{
    char source[2048];
    snprintf(source, sizeof source,
             "local game, Thing = {}, cir.class('Thing') "
             "function game.note(state, word) "
             "state.log = state.log .. (word or '') .. cir.time.tick() .. ' ' end "
             "function Thing:note(word) game.note(cir.state(), word) end "
             "function game.init(state) local crate = cir.entity.find('crate') state.log = ''\n"
             "%s end return game",
             body);
    return start_script(source);
}

static void expect_log(CirTestGame *game, const char *log)
{
    expect_no_errors(game);
    assert_string_equal(run_lua(game, "state.log")->text, log);
}

CIR_TEST(timers_fire_on_their_tick_oldest_first_until_cancelled)
{
    CirTestGame *game =
        start_with_init("state.beat = cir.every(0.25, 'note', 'a')\n"
                        "cir.after(0.5, 'note', 'b')\n"
                        "cir.after(0.1, 'note', 'never'):cancel()\n"
                        "state.thing = Thing() state.thing:every(0.4, 'note', 'c')");
    cir_test_game_step(game, 10);
    expect_to_repeat(game, "main.lua", 21);
    expect_log(game, "a15 c24 a30 b30 ");

    run_lua(game, "state.beat:cancel() state.thing:cancel('note') state.log = ''");
    cir_test_game_step(game, 60);
    expect_log(game, "");
    expect_lua(game, "not state.beat:is_running()");
    cir_test_game_destroy(game);
}

CIR_TEST(a_task_keeps_the_time_of_its_entity_and_ends_with_it)
{
    CirTestGame *game =
        start_with_init("state.world = cir.world.create()\n"
                        "crate:set_world(state.world)\n"
                        "state.world:set_time_scale(2)\n"
                        "state.thing = Thing() state.thing.entity = crate\n"
                        "state.thing:every(0.5, 'note') cir.after(0.5, 'note', 'g')");
    cir_test_game_step(game, 20);
    run_lua(game, "state.world:set_paused(true)");
    cir_test_game_step(game, 20);
    run_lua(game, "state.world:set_paused(false)");
    cir_test_game_step(game, 10);
    run_lua(game, "state.thing.entity:destroy()");
    cir_test_game_step(game, 30);
    expect_log(game, "15 g30 50 ");
    cir_test_game_destroy(game);
}

CIR_TEST(a_tween_eases_fields_to_exactly_their_goals)
{
    CirTestGame *game = start_with_init(
        "state.crate, state.turn = crate, cir.rotation.from_angles(0, 1)\n"
        "cir.tween({ target = crate, seconds = 1, easing = 'in_quad', done = 'note', to = {\n"
        "    position = { 5, 2, 3 }, local_rotation = state.turn, ['light.intensity'] = 0 } })\n"
        "for _, curve in ipairs({ 'sine', 'expo', 'circle', 'back', 'elastic', 'bounce' }) do\n"
        "    state[curve] = { x = 0 }\n"
        "    cir.tween({ target = state[curve], to = { x = 8 }, seconds = 1,\n"
        "                easing = 'in_out_' .. curve })\n"
        "end");
    cir_test_game_step(game, 30);
    assert_float_equal(crate_x(game), 2, 1e-5);
    expect_lua(game, "math.abs(cir.rotation.angles(state.crate:rotation()).y - 0.25) < 1e-3");
    expect_lua(game, "math.abs(state.bounce.x + state.elastic.x + state.back.x - 12) < 1e-4");

    expect_to_repeat(game, "main.lua", 30);
    expect_log(game, "60 ");
    expect_lua(game, "state.crate:position().x == 5 and state.crate:get('light.intensity') == 0");
    expect_lua(game, "state.sine.x == 8 and state.expo.x == 8");
    cir_test_game_destroy(game);
}

CIR_TEST(a_sequence_calls_waits_tweens_and_listens_in_turn)
{
    CirTestGame *game = start_with_init(
        "state.x = 0\n"
        "cir.sequence({ { 'note', 'a' }, 0.5, { target = state, to = { x = 1 }, seconds = 0.25 },\n"
        "               'note', { event = 'go', source = crate }, { 'note', 'z' } })\n"
        "cir.sequence({ 0.41, { 'note', 'loop' } }, { loop = true })");
    cir_test_game_step(game, 40);
    expect_to_repeat(game, "main.lua", 10);
    run_lua(game, "cir.emit('go')");
    cir_test_game_step(game, 2);
    run_lua(game, "cir.entity.find('crate'):emit('go')");
    expect_to_repeat(game, "main.lua", 25);
    expect_log(game, "a1 loop25 45 loop50 z53 loop74 ");
    cir_test_game_destroy(game);
}

CIR_TEST(an_event_reaches_its_listeners_in_the_order_that_they_came)
{
    CirTestGame *game =
        start_with_init("state.a, state.b = Thing(), Thing() state.a.entity = crate\n"
                        "function Thing:first(word) self:note('first ' .. word) end\n"
                        "state.a:listen('hit', 'first') cir.listen('hit', 'note')\n"
                        "cir.listen('hit', 'note', state.b)");
    expect_to_repeat(game, "main.lua", 1);
    run_lua(game, "cir.emit('hit', 'x') state.a.entity:destroy() state.b:emit('hit', 'y')");
    expect_log(game, "first x1 x1 y1 y1 ");
    cir_test_game_destroy(game);
}

CIR_TEST(a_misuse_is_an_error_at_the_line_of_the_script)
{
    static const char *const cases[][2] = {
        {"cir.after(1, 'not')", "no function \"not\"; did you mean \"note\"?"},
        {"Thing():every(1, 'nose')", "Thing has no method \"nose\"; did you mean \"note\"?"},
        {"cir.after(1, print)", "a function, which cannot be saved"},
        {"cir.after(0 / 0, 'note')", "a number of seconds"},
        {"Thing().after(1, 'note')", "with a colon"},
        {"cir.tween({ target = crate, to = { postion = 1 }, seconds = 1 })", "\"position\"?"},
        {"cir.tween({ target = crate, to = { ['light.x'] = 1 }, seconds = 1 })", "\"x\""},
        {"cir.tween({ target = {}, to = {}, seconds = 1, easing = 'out_qad' })", "\"out_quad\"?"},
        {"cir.sequence({ 'note' }, { loop = true })", "a step that takes time"},
    };
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        CirTestGame *game = start_with_init(cases[i][0]);
        const CirError *error = expect_one_error(game, "main.lua", 2, cases[i][1]);
        assert_int_not_equal(error->message[0], '(');
        cir_test_game_destroy(game);
    }
}

int task_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timers_fire_on_their_tick_oldest_first_until_cancelled),
        cmocka_unit_test(a_task_keeps_the_time_of_its_entity_and_ends_with_it),
        cmocka_unit_test(a_tween_eases_fields_to_exactly_their_goals),
        cmocka_unit_test(a_sequence_calls_waits_tweens_and_listens_in_turn),
        cmocka_unit_test(an_event_reaches_its_listeners_in_the_order_that_they_came),
        cmocka_unit_test(a_misuse_is_an_error_at_the_line_of_the_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
