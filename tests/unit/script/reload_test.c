#include "fixture.h"

#define MOVE_CRATE(x) "cir.entity.set_position(cir.entity.find('crate'), {" x ", 0, 0})"

CIR_TEST(a_reload_keeps_state_and_does_not_run_init_again)
{
    CirTestGame *game = start_script("return { init = function(state) state.n = 10 end,\n"
                                     "  update = function(state) state.n = state.n + 1 end }");
    cir_test_game_step(game, 2);

    cir_test_game_edit(game, "main.lua",
                       "return { init = function(state) state.n = 0 end,\n"
                       "  update = function(state) " MOVE_CRATE("state.n") " end }");
    cir_test_game_step(game, 1);
    expect_no_errors(game);
    assert_true(crate_x(game) == 12);
    cir_test_game_destroy(game);
}

CIR_TEST(a_reload_that_fails_keeps_the_last_good_version_whole)
{
    CirTestGame *game = start_script(
        "function speed() return 5 end\n"
        "return { update = function() " MOVE_CRATE("speed() * cir.time.tick()") " end }");

    cir_test_game_edit(game, "main.lua", "function speed() return 7 end\nerror('half way')");
    expect_one_error(game, "main.lua", 2, "half way");
    cir_test_game_step(game, 1);
    assert_true(crate_x(game) == 5);

    cir_test_game_edit(game, "main.lua", "function speed(\n\n");
    expect_one_error(game, "main.lua", 1, "<eof>");
    cir_test_game_step(game, 1);
    assert_true(crate_x(game) == 10);
    assert_false(cir_lua_game_has_failed(game->context));
    cir_test_game_destroy(game);
}

CIR_TEST(an_init_that_failed_is_undone_and_runs_again_when_mended)
{
    CirTestGame *game = start_script("return { update = error, init = function(state)\n"
                                     "  state.half = cir.entity.create() error('no') end }");
    cir_test_game_step(game, 2);
    expect_one_error(game, "main.lua", 2, "no");
    assert_true(cir_lua_game_has_failed(game->context));

    cir_test_game_edit(game, "main.lua",
                       "return { init = function(state)\n"
                       "  assert(not state.half) cir.entity.create() end }");
    expect_no_errors(game);
    assert_false(cir_lua_game_has_failed(game->context));
    assert_int_equal(cir_entity_count(game->context), 2);
    cir_test_game_destroy(game);
}

CIR_TEST(init_waits_for_a_broken_script_and_a_broken_level)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){.has_project = true});
    cir_test_project_write(game->project, "a.level", "entities = [");
    assert_false(cir_world_load_level(game->world, cir_name("a.level")));
    assert_false(cir_lua_game_load(game->context, cir_name("main.lua")));
    cir_test_game_step(game, 1);
    cir_lua_game_draw(game->context);

    cir_test_game_edit(game, "main.lua", "return { init = function() " MOVE_CRATE("4") " end }");
    assert_false(cir_lua_game_has_failed(game->context));

    // The mend for an error in the script is in the level.
    cir_test_game_edit(game, "a.level", "entities = [{ name = \"carte\" }]");
    expect_one_error(game, "main.lua", 1, "must be an entity");
    cir_test_game_edit(game, "a.level", "entities = [{ name = \"crate\" }]");
    expect_no_errors(game);
    assert_true(crate_x(game) == 4);
    cir_test_game_destroy(game);
}

CIR_TEST(modules_load_once_and_reload_even_if_they_were_missing)
{
    CirTestGame *game =
        start_script("local tuning = require('data.tuning')\n"
                     "assert(tuning == require('./data/tuning.lua'))\n"
                     "return { update = function() " MOVE_CRATE("tuning.x") " end }");
    const CirError *last = &game->diagnostics->kept[game->diagnostics->kept_count - 1];
    assert_contains(last->message, "cannot require \"data.tuning\"");

    cir_test_game_edit(game, "data/tuning.lua", "return { x = 6 }");
    cir_test_game_step(game, 1);
    expect_no_errors(game);
    assert_true(crate_x(game) == 6);

    cir_test_game_edit(game, "data/tuning.lua", "\nreturn require('data/tuning')");
    expect_one_error(game, "tuning.lua", 2, "still loading");

    cir_test_game_edit(game, "data/tuning.lua", "return { x = 8 }");
    cir_test_game_step(game, 1);
    expect_no_errors(game);
    assert_true(crate_x(game) == 8);
    cir_test_game_destroy(game);
}

int reload_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reload_keeps_state_and_does_not_run_init_again),
        cmocka_unit_test(a_reload_that_fails_keeps_the_last_good_version_whole),
        cmocka_unit_test(an_init_that_failed_is_undone_and_runs_again_when_mended),
        cmocka_unit_test(init_waits_for_a_broken_script_and_a_broken_level),
        cmocka_unit_test(modules_load_once_and_reload_even_if_they_were_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
