// The `script` component.
#include "fixture.h"

#include "script/lua/guest.h"

#define WALKER(factor)                                                                             \
    "local Walker = cir.class('Walker')\n"                                                         \
    "Walker.properties = { speed = 1, way = { 1, 0, 0 }, friend = cir.NO_ENTITY }\n"               \
    "function Walker:init() self.steps, self.first_speed = 0, self.speed end\n"                    \
    "function Walker:update(dt) self.steps = self.steps + " factor " * self.speed end\n"           \
    "function Walker:destroy() cir.state().last = self.steps end\n"                                \
    "return Walker"

#define PAIR(properties)                                                                           \
    "entities = [{ name = \"a\" script = { class = \"walker.lua\" " properties " } }\n"            \
    "            { name = \"b\" script = { class = \"walker.lua\" } }]"

#define A "cir.entity.find('a'):script()"
#define B "cir.entity.find('b'):script()"

CIR_TEST(each_entity_has_its_own_object_with_the_levels_properties)
{
    CirTestGame *game = START_PROJECT("walker.lua", WALKER("1"), "a.level",
                                      PAIR("speed = 3 way = [0 1 0] friend = \"b\""));
    expect_lua(game, A ".first_speed == 3 and math.type(" A ".speed) == 'integer'");
    expect_lua(game, A ".way.y == 1 and " B ".way.x == 1 and " A ".friend == " B ".entity");
    expect_to_repeat(game, NULL, 2);
    expect_lua(game, A ".steps == 6 and " B ".steps == 2 and " B ".friend == nil");

    cir_test_game_edit(game, "walker.lua", WALKER("10"));
    cir_test_game_edit(game, "a.level", PAIR("way = [0 1 0]"));
    cir_test_game_step(game, 1);
    expect_lua(game, A ".steps == 16 and " A ".first_speed == 3 and " B ".steps == 12");

    run_lua(game, "cir.entity.find('a'):destroy()");
    cir_test_game_step(game, 1);
    expect_lua(game, "state.last == 16");
    expect_no_errors(game);
    cir_test_game_destroy(game);
}

CIR_TEST(a_wrong_property_is_an_error_until_the_level_is_mended)
{
    CirTestGame *game = START_PROJECT("walker.lua", WALKER("1"), "a.level", PAIR("sped = 3"));
    expect_one_error(
        game, "a.level", 1,
        "\"a\" sets \"sped\", which is no property of Walker; did you mean \"speed\"?");

    cir_test_game_edit(game, "a.level", PAIR("speed = \"fast\""));
    expect_one_error(game, "a.level", 1, "to the text \"fast\"");

    cir_test_game_edit(game, "a.level", PAIR("speed = 3"));
    expect_no_errors(game);
    expect_lua(game, A ".first_speed == 3");
    cir_test_game_destroy(game);
}

CIR_TEST(spawn_applies_overrides_and_runs_init_before_it_returns)
{
    CirTestGame *game = START_PROJECT(
        "walker.lua", WALKER("1"), "a.level", "entities = []", "walker.unit",
        "script = { class = \"walker.lua\" speed = 2 way = [0 0 1] }", "main.lua",
        "return { update = function(state)\n"
        "    state.new = cir.spawn('walker.unit', { position = cir.vec3(1, 2, 3),\n"
        "                                           script = { speed = 5, friend = state.new } })\n"
        "    local walker = state.new:script()\n"
        "    assert(walker.first_speed == 5 and walker.way.z == 1 and state.new:position().y == "
        "2)\n"
        "    if walker.friend then walker.friend:destroy() end\n"
        "end }");
    cir_test_game_step(game, 2);
    expect_to_repeat(game, "main.lua", 3);
    expect_lua(game, "state.last == 5 and cir.entity.count() == 1");
    cir_test_game_destroy(game);
}

CIR_TEST(an_error_ends_one_script_and_a_runaway_stops_them_all)
{
    CirTestGame *game = START_PROJECT("walker.lua", WALKER("(self.speed == 2 and {} or 1)"),
                                      "a.level", PAIR("speed = 2"));
    cir_test_game_step(game, 2);
    expect_one_error(game, "walker.lua", 4, "walker.lua:4 in update");
    expect_lua(game, B ".steps == 2");

    cir_test_game_edit(game, "walker.lua",
                       "local Walker = cir.class('Renamed')\n"
                       "function Walker:draw() self.steps = 0 end\n"
                       "return Walker");
    cir_lua_game_draw(game->context);
    expect_one_error(game, "walker.lua", 2, "draw may only read");

    cir_test_game_edit(game, "walker.lua",
                       "local Walker = cir.class('Renamed')\n"
                       "function Walker:init() for _ = 1, 9 do self:update() end end\n"
                       "function Walker:update() cir.spawn(nil, { script = { class = "
                       "'walker.lua' } }) end\n"
                       "return Walker");
    cir_test_game_step(game, 2);
    assert_int_equal(game->diagnostics->kept[0].code, CIR_ERROR_LIMIT);
    cir_test_game_destroy(game);
}

static int run_test_file(lua_State *state)
{
    cir_lua_guest_run_file(state, cir_name("test.lua"));
    return 0;
}

CIR_TEST(a_guest_reaches_the_games_scripts)
{
    CirTestGame *game = START_PROJECT(
        "walker.lua", WALKER("1"), "a.level", PAIR("speed = 3"), "test.lua",
        A ":update() assert(" A ".steps == 3)\n"
          "assert(cir.spawn(nil, { script = { class = 'walker.lua' } }):script().steps == 0)");

    CirError error;
    CirLua *guest = cir_lua_guest_create(game->context, &error);
    if (!cir_lua_run(guest, &(CirLuaCall){run_test_file, NULL, "the test"}, &error)) {
        fail_msg("%s", error.message);
    }
    cir_lua_destroy(guest);
    cir_test_game_destroy(game);
}

int component_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_entity_has_its_own_object_with_the_levels_properties),
        cmocka_unit_test(a_wrong_property_is_an_error_until_the_level_is_mended),
        cmocka_unit_test(spawn_applies_overrides_and_runs_init_before_it_returns),
        cmocka_unit_test(an_error_ends_one_script_and_a_runaway_stops_them_all),
        cmocka_unit_test(a_guest_reaches_the_games_scripts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
