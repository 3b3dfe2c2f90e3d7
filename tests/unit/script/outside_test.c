// Reaching the game from outside it: lua.eval, a guest machine, and migration.
#include "fixture.h"

#include "base/json_writer.h"
#include "cirrate/lua.h"
#include "script/lua/guest.h"

static const char counter[] = "local game = {}\n"
                              "function game.init(state) state.n = 0 state.list = { 5, 6 } end\n"
                              "function game.update(state) state.n = state.n + 1 end\n"
                              "function game.migrate(state, from) state.from = from end\n"
                              "return game";

CIR_TEST(eval_gives_expressions_and_chunks_as_trees)
{
    CirTestGame *game = start_script(counter);
    CirContext *context = game->context;

    assert_true(cir_lua_eval(context, "state.list[2] + 1")->number == 7);
    assert_null(cir_lua_eval(context, "state.n = 40"));
    assert_int_equal(cir_lua_eval(context, "local n = state.n return n, 2, 3")->child_count, 3);

    const CirNode *tree = cir_lua_eval(
        context, "{ at = cir.vec3(1, 2, 3), who = cir.entity.find('crate'), list = state.list }");
    assert_true(cir_node_find(tree, "at")->first_child->next->number == 2);
    assert_int_equal(cir_node_find(tree, "list")->kind, CIR_NODE_ARRAY);

    CirEntity who = {0};
    assert_true(cir_handle_from_number(cir_node_find(tree, "who")->number, &who));
    assert_true(cir_entity_equals(who, cir_entity_find(context, "crate")));

    tree = cir_lua_eval(context, "local t = {} t.me = t return t");
    assert_contains(cir_node_find(tree, "me")->text, "holds itself");
    assert_true(cir_lua_eval(context, "cir.lua.eval('{ a = { 4 } }').a[1]")->number == 4);

    CirError error;
    assert_null(cir_lua_eval(context, "while true do end"));
    assert_true(cir_call_take_error(context, &error));
    assert_int_equal(error.code, CIR_ERROR_LIMIT);
    cir_test_game_destroy(game);
}

CIR_TEST(eval_keeps_the_kind_and_the_digits_of_a_number)
{
    CirTestGame *game = start_script(counter);
    CirBuffer json = {.heap = game->context->heap};
    cir_json_write_node(&json, run_lua(game, "2, 2.0, -0.0, 0.1, (1 << 53) + 1, 2.0^53"));
    assert_string_equal(cir_buffer_text(&json),
                        "[2, 2.0, -0.0, 0.1, 9007199254740993, 9007199254740992.0]");
    cir_buffer_free(&json);

    run_lua(game, "for _, n in ipairs({ 2, 2.0, 1e17, 1e300, (1 << 53) + 1, math.mininteger }) do\n"
                  "    state.n = n\n"
                  "    local back = cir.lua.eval('state.n')\n"
                  "    assert(back == n and math.type(back) == math.type(n), n)\n"
                  "end");
    cir_test_game_destroy(game);
}

CIR_TEST(an_error_in_eval_has_its_place_in_the_code)
{
    CirTestGame *game = start_script(counter);
    CirError error;
    assert_null(cir_lua_eval(game->context, "local a = 1\nlocal b = then"));
    assert_true(cir_call_take_error(game->context, &error));
    assert_int_equal(error.place.line, 2);
    assert_int_equal(error.place.column, 11);
    assert_string_equal(error.path, "");

    assert_null(cir_lua_eval(game->context, "\n\nreturn state.no.x"));
    assert_true(cir_call_take_error(game->context, &error));
    assert_int_equal(error.place.line, 3);
    cir_test_game_destroy(game);
}

CIR_TEST(a_tick_may_not_eval)
{
    expect_init_to_pass("assert(not pcall(cir.lua.eval, '1'))");
}

CIR_TEST(migrate_gets_the_old_version)
{
    CirTestGame *game = start_script(counter);
    assert_true(cir_lua_game_migrate(game->context, 3));
    assert_true(cir_lua_eval(game->context, "state.from")->number == 3);
    cir_test_game_destroy(game);
}

static int step(lua_State *state)
{
    cir_world_step(cir_lua_of(state)->context->world, NULL, 0);
    return 0;
}

static int run_test_file(lua_State *state)
{
    lua_register(state, "step", step);
    cir_lua_guest_run_file(state, cir_name("test.lua"));
    return 0;
}

CIR_TEST(a_guest_steps_the_game_and_reaches_its_state)
{
    CirTestGame *game = start_script(counter);
    cir_test_project_write(game->project, "test.lua",
                           "local list = state.list\n"
                           "step() step() assert(state.n == 2)\n"
                           "table.insert(list, { at = cir.vec2(1, 2), back = list })\n"
                           "assert(#list == 3 and list[3].at.y == 2 and list[3].back == list)\n"
                           "local keys = '' for key in pairs(state) do keys = keys .. key end\n"
                           "assert(keys == 'listn')\n"
                           "assert(not pcall(function() state.f = print end))\n"
                           "state.n = 10");

    CirError error;
    CirLua *guest = cir_lua_guest_create(game->context, &error);
    if (!cir_lua_run(guest, &(CirLuaCall){run_test_file, NULL, "the test"}, &error)) {
        fail_msg("%s", error.message);
    }
    cir_lua_destroy(guest);

    assert_true(cir_lua_eval(game->context, "state.n + state.list[3].at.x")->number == 11);
    cir_test_game_destroy(game);
}

int outside_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eval_gives_expressions_and_chunks_as_trees),
        cmocka_unit_test(eval_keeps_the_kind_and_the_digits_of_a_number),
        cmocka_unit_test(an_error_in_eval_has_its_place_in_the_code),
        cmocka_unit_test(a_tick_may_not_eval),
        cmocka_unit_test(migrate_gets_the_old_version),
        cmocka_unit_test(a_guest_steps_the_game_and_reaches_its_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
