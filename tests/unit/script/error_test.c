#include "fixture.h"

#include <stdio.h>

typedef struct Case {
    const char *line;
    uint32_t column;
    const char *part;
} Case;

// Makes the case line 3 of `update`, by reloading one game, and checks what is reported.
static void check_cases(const Case *cases, uint32_t count, bool pauses)
{
    CirTestGame *game = start_script("return {}");
    for (uint32_t i = 0; i < count; i++) {
        char source[512];
        snprintf(source, sizeof source,
                 "return { update = function(state)\r\n"
                 "local crate = cir.entity.find('crate')\r\n%s\r\nend }\r\n",
                 cases[i].line);
        cir_test_game_edit(game, "main.lua", source);
        assert_false(cir_lua_game_has_failed(game->context));
        cir_test_game_step(game, 3);

        const CirError *error = expect_one_error(game, "main.lua", 3, cases[i].part);
        assert_int_equal(error->place.column, cases[i].column);
        assert_int_equal(game->diagnostics->sink.error_count, 1);
        assert_int_equal(cir_lua_game_has_failed(game->context), pauses);
    }
    cir_test_game_destroy(game);
}

CIR_TEST(a_syntax_error_has_its_line_and_column)
{
    static const Case cases[] = {
        {"local x = = 1", 11, "unexpected symbol near '='"},
        {"local \xc3\xa9 = 1", 7, "<name> expected"},
        {"print('\xc3\xa9') if x != 1 then end", 17, "'then' expected near '!'"},
        {"x = 'open", 5, "unfinished string"},
        {"x = 1 x += 1", 9, "syntax error near '+'"},
    };
    check_cases(cases, CIR_COUNT(cases), false);
}

CIR_TEST(an_argument_error_names_the_function_the_parameter_and_what_was_given)
{
    static const Case cases[] = {
        {"cir.entity.position(nil)", 12,
         "cir.entity.position: \"entity\" must be an entity, not nil"},
        {"cir.entity.position('crate')", 12, "not the text \"crate\""},
        {"cir.entity.position(cir.world.current())", 12, "not a world"},
        {"cir.entity.set_position(crate, {1, 2})", 12,
         "\"position\" must be a vector of 3 numbers, not a table of 2 numbers"},
        {"cir.entity.set_position(crate, {1, y, 3})", 12, "item 2 is of type nil"},
        {"cir.entity.set_position(crate, 1, 2, 3)", 12, "takes 2 arguments, not 4"},
        {"cir.entity.set_position(crate, {0/0, 0, 0})", 12, "\"position\" must be finite"},
        {"cir.entity.set_rotation(crate, {0, 90, 0})", 12, "cir.rotation.from_angles"},
        {"cir.random.integer(1, 2.5)", 12, "not the number 2.5"},
        {"cir.input.held('spcae')", 11, "did you mean \"space\"?"},
        {"cir.input.held('w', 16)", 11, "no player 16"},
        {"cir.entity.set(crate, 'light.type', 'sopt')", 12, "did you mean \"spot\"?"},
        {"local e = cir.entity.create() cir.entity.destroy(e) cir.entity.name(e)", 64,
         "no longer exists"},
    };
    check_cases(cases, CIR_COUNT(cases), true);
}

CIR_TEST(a_mistake_is_reported_once_at_the_name_at_fault)
{
    static const Case cases[] = {
        {"cir.entity.postion(crate)", 12, "did you mean \"position\"?"},
        {"cir.entiy.position(crate)", 5, "did you mean \"entity\"?"},
        {"local x = state.player.health", 17, "attempt to index a nil value (field 'player')"},
        {"  error('tick ' .. cir.time.tick())", 3, "tick "},
        {"error({})", 1, "a table value"},
        {"cir.vec3().x = 1", 1, "a vec3 cannot be changed"},
        {"local x = cir.vec2().z", 22, "a vec2 has no field \"z\""},
        {"local x = cir.vec3() + true", 1, "cannot add a vec3 and true"},
        {"local x = cir.rotation.from_angles() + 1", 1, "cannot add a rotation"},
        {"local x = crate:postion()", 17, "did you mean \"position\"?"},
        {"for _ in pairs({ [{}] = 1 }) do end", 10, "such keys have no order"},
        {"require('../secrets')", 1, "within the project"},
        {"string.format('%% %s %d', {}, {})", 8, "number expected, got table"},
        {"coroutine.yield()", 11, "attempt to yield"},
        {"old = old or coroutine.wrap(function() coroutine.yield() end) old()", 1, "earlier call"},
    };
    check_cases(cases, CIR_COUNT(cases), true);
}

CIR_TEST(endless_recursion_has_a_short_stack_trace)
{
    CirTestGame *game = start_script("return {}");
    cir_lua_game_set_limits(game->context, (CirLuaLimits){0});
    cir_test_game_edit(game, "main.lua", "local function f() return 1 + f() end f()");
    const CirError *error = expect_one_error(game, "main.lua", 1, "stack overflow");
    assert_contains(error->message, "main.lua:1 in f, ...]");
    cir_test_game_destroy(game);
}

CIR_TEST(endless_loops_and_runaway_memory_are_stopped_and_cannot_be_caught)
{
    static const Case cases[] = {
        {"while true do end", 1, "endless loop"},
        {"while true do pcall(function() while true do end end) end", 15, "endless loop"},
        {"local function f() while true do end end while true do xpcall(f, f) end", 56,
         "endless loop"},
        {"while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
         25, "endless loop"},
        {"local s = 'x' while true do s = s .. s end", 1, "out of memory"},
        {"while true do pcall(string.rep, 'x', 1 << 30) end", 15, "out of memory"},
        {"while true do state.chain = { state.chain } end", 1, "out of memory"},
        {"state.chain = nil error('the cure ran')", 19, "the cure ran"},
    };
    check_cases(cases, CIR_COUNT(cases), true);
}

CIR_TEST(an_error_in_a_module_has_its_place_and_a_stack_trace)
{
    CirTestGame *game = start_script("return {}");
    cir_test_project_write(game->project, "lib/h\xc3\xa9ros.lua",
                           "return { hurt = function(hero)\n"
                           "    hero.health = hero.health - 1\n"
                           "end }");
    cir_test_game_edit(game, "main.lua",
                       "local hero = require('lib.h\xc3\xa9ros')\n"
                       "return { update = function(state)\n"
                       "    hero.hurt(state)\n"
                       "    cir.entity.create('never')\n"
                       "end }");
    cir_test_game_step(game, 1);

    expect_one_error(game, "h\xc3\xa9ros.lua", 2,
                     "[stack: lib/h\xc3\xa9ros.lua:2 in hurt, main.lua:3 in update]");
    assert_int_equal(cir_entity_count(game->context), 1);
    cir_test_game_destroy(game);
}

CIR_TEST(drawing_may_read_and_neither_it_nor_the_top_level_may_write)
{
    CirTestGame *game = start_script("local spin = math.random()\n"
                                     "return { draw = function()\n"
                                     "    local crate = cir.entity.find('crate')\n"
                                     "    spin = math.random()\n"
                                     "    cir.entity.destroy(crate)\n"
                                     "end }");
    const uint64_t hash = cir_test_game_hash(game);
    cir_lua_game_draw(game->context);
    cir_lua_game_draw(game->context);
    expect_one_error(game, "main.lua", 5, "cir.entity.destroy changes the game");

    cir_test_game_edit(game, "main.lua", "math.random()\ncir.entity.create()\nreturn {}");
    expect_one_error(game, "main.lua", 2, "call it from init");
    assert_int_equal(cir_test_game_hash(game), hash);
    cir_test_game_destroy(game);
}

CIR_TEST(a_script_of_the_wrong_shape_is_told_so)
{
    CirTestGame *game = start_script("local game = {}\nfunction game.update() end\n");
    expect_one_error(game, "main.lua", 2, "`return game`");

    cir_test_game_edit(game, "main.lua", "return { init = 1 }");
    expect_one_error(game, "main.lua", 1, "\"init\" must be a function, not the number 1");

    cir_test_game_edit(game, "main.lua",
                       "local game = {}\nfunction game.udpate() end\nreturn game");
    assert_true(expect_one_error(game, "main.lua", 2, "did you mean \"update\"?")->is_warning);
    cir_test_game_destroy(game);
}

int error_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_syntax_error_has_its_line_and_column),
        cmocka_unit_test(an_argument_error_names_the_function_the_parameter_and_what_was_given),
        cmocka_unit_test(a_mistake_is_reported_once_at_the_name_at_fault),
        cmocka_unit_test(endless_recursion_has_a_short_stack_trace),
        cmocka_unit_test(endless_loops_and_runaway_memory_are_stopped_and_cannot_be_caught),
        cmocka_unit_test(an_error_in_a_module_has_its_place_and_a_stack_trace),
        cmocka_unit_test(drawing_may_read_and_neither_it_nor_the_top_level_may_write),
        cmocka_unit_test(a_script_of_the_wrong_shape_is_told_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
