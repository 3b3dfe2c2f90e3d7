// The `cplus` component and its properties.
#include "game_fixture.h"

#include "script/cplus/game/game.h"

#define WALKER                                                                                     \
    "property float speed = 1; property vector way = vector(1, 0, 0); property entity friend;\n"   \
    "property string title = \"none\"; property int steps; property float first_speed;\n"          \
    "int hidden;\n"                                                                                \
    "event void engine::init() { first_speed = speed; }\n"                                         \
    "event void engine::update() { steps++; }\n"

#define PAIR(properties)                                                                           \
    "entities = [{ name = \"a\" cplus = { script = \"walker.cplus\"\n" properties " } }\n"         \
    "            { name = \"b\" cplus = \"walker.cplus\" }]"

CIR_TEST(a_game_with_no_cplus_has_no_runtime)
{
    CirTestGame *game = START_GAME("a.level", "entities = [{ name = \"a\" }]");
    run_lua(game, "cir.send('door::open', 1) a:send('door::open')");
    cir_test_game_step(game, 2);
    assert_null(cir_cplus_game_runtime(game->context));
    cir_test_game_destroy(game);
}

CIR_TEST(each_entity_has_its_own_properties_which_follow_the_level)
{
    CirTestGame *game = START_GAME("walker.cplus", WALKER, "a.level",
                                   PAIR("speed = 3 way = [0 1 0] friend = \"b\" title = \"Sir\""));
    expect_lua(game, "a:get('cplus.first_speed') == 3 and b:get('cplus.first_speed') == 1");
    expect_lua(game, "a:get('cplus.way').y == 1 and b:get('cplus.way').x == 1");
    expect_lua(game, "a:get('cplus.friend') == b and b:get('cplus.friend') == nil");
    expect_lua(game, "a:get('cplus.title') == 'Sir' and b:get('cplus.title') == 'none'");

    run_lua(game, "b:set('cplus.steps', 10)");
    cir_test_game_edit(game, "a.level", PAIR("way = [0 0 2] title = \"Sir\""));
    cir_test_game_step(game, 2);
    expect_lua(game, "a:get('cplus.speed') == 1 and a:get('cplus.way').z == 2");
    expect_lua(game, "a:get('cplus.steps') == 2 and b:get('cplus.steps') == 12");
    expect_lua(game, "a:get('cplus.first_speed') == 3");
    expect_quiet(game);
    cir_test_game_destroy(game);
}

CIR_TEST(an_array_property_is_got_and_set_whole)
{
    CirTestGame *game = START_GAME(
        "walker.cplus",
        "property int keys[3] = {1, 2}; property string names[2][2]; property int sum;\n"
        "event void engine::update() { sum = keys[0] + keys[1] + keys[2] + length(names[1][0]); }\n"
        "event void give::keys(entity to) { to.set(\"cplus.keys\", self.get(\"cplus.keys\")); }",
        "a.level", PAIR(""));
    expect_lua(game, "table.concat(a:get('cplus.keys'), ' ') == '1 2 0'");

    run_lua(game, "a:set('cplus.keys', { 10, 20, 30 }) a:set('cplus.names', '[[\"x\"] [\"yz\"]]')");
    run_lua(game, "b:set('cplus.keys', '[7]')");
    expect_lua_error(game, "a:set('cplus.keys', '[5 0.5]')", "int[3]");
    expect_lua_error(game, "a:set('cplus.keys', '[1 2 3 4 5]')", "at most 3");
    expect_lua_error(game, "a:set('cplus.keys', 5)", "int[3]");
    cir_test_game_step(game, 1);
    expect_lua(game, "a:get('cplus.sum') == 62 and b:get('cplus.sum') == 7");
    expect_lua(game, "a:get('cplus.names')[2][1] == 'yz'");

    run_lua(game, "a:send('give::keys', b) a:set('cplus.keys', nil)");
    expect_lua(game, "b:get('cplus.keys')[3] == 30 and a:get('cplus.keys')[2] == 2");
    expect_quiet(game);

    cir_test_game_edit(game, "a.level", PAIR("keys = [1 2 3]"));
    cir_test_game_step(game, 2);
    expect_one_error(game, "a.level", 2, "is an array");
    cir_test_game_destroy(game);
}

CIR_TEST(a_wrong_property_is_an_error_at_its_line_in_the_level)
{
    static const char *const cases[][2] = {
        {PAIR("sped = 3"), "walker.cplus has no property \"sped\"; did you mean \"speed\"?"},
        {PAIR("hidden = 3"), "declare it there with `property`"},
        {PAIR("speed = \"fast\""), "must be of type float, not the text \"fast\""},
        {PAIR("steps = 1.5"), "must be of type int, not 1.5"},
        {PAIR("way = 2"), "must be of type vector, not 2"},
        {PAIR("title = 2"), "must be of type string, not 2"},
        {PAIR("friend = 2"), "must be of type entity, not 2"},
        {PAIR("friend = \"z\""), "none is named \"z\""},
        {"entities = [{ name = \"a\" cplus = \"walker.cplus\" }\n"
         "            { cplus = { class = \"walker.cplus\" } }]",
         "name one with the key \"script\""},
    };

    CirTestGame *game = START_GAME("walker.cplus", WALKER, "a.level", PAIR(""));
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        cir_test_game_edit(game, "a.level", cases[i][0]);
        cir_test_game_step(game, 2);
        expect_one_error(game, "a.level", 2, cases[i][1]);
    }

    expect_lua_error(game, "a:get('cplus.sped')", "did you mean \"speed\"?");
    expect_lua_error(game, "a:set('cplus.speed', 'x')", "must be of type float");
    expect_lua_error(game, "a:set('cplus.title', ('x'):rep(256))", "at most 255");
    expect_lua_error(game, "cir.entity.create():get('cplus.speed')", "has no \"cplus\"");
    cir_test_game_destroy(game);
}

CIR_TEST(properties_wait_for_a_script_that_is_broken_or_lacks_them)
{
    const char *level = PAIR("speed = 3 luck = 7");
    CirTestGame *game = START_GAME("walker.cplus", "int x = ;", "a.level", level);
    cir_test_game_step(game, 1);
    expect_lua_error(game, "a:get('cplus.speed')", "no script that compiles");

    CirSnapshot snapshot = {0};
    assert_true(cir_world_snapshot(game->world, &snapshot, NULL));
    assert_true(cir_world_restore(game->world, &snapshot, NULL));
    cir_snapshot_free(&snapshot);

    cir_test_game_edit(game, "walker.cplus", WALKER);
    expect_lua(game, "a:get('cplus.first_speed') == 3 and b:get('cplus.first_speed') == 1");

    cir_test_game_edit(game, "walker.cplus", WALKER "property int luck;");
    expect_lua(game, "a:get('cplus.luck') == 7 and b:get('cplus.luck') == 0");
    cir_test_game_destroy(game);
}

CIR_TEST(a_new_entity_has_its_overrides_and_later_writes_before_init)
{
    CirTestGame *game = START_GAME("walker.cplus", WALKER, "a.level", "entities = []", "w.unit",
                                   "cplus = { script = \"walker.cplus\" speed = 2 }");
    const uint64_t first_hash = cir_test_game_hash(game);
    CirSnapshot before = {0};
    assert_true(cir_world_snapshot(game->world, &before, NULL));

    run_lua(game, "a = cir.spawn('w.unit', { name = 'a' }) a:set('cplus.speed', 5)\n"
                  "cir.spawn('w.unit', { name = 'b', cplus = { friend = a } })");
    expect_lua(game, "a:get('cplus.speed') == 5 and b:get('cplus.speed') == 2");
    expect_lua(game, "b:get('cplus.title') == 'none' and b:get('cplus.first_speed') == 0");
    cir_test_game_step(game, 1);
    expect_lua(game, "a:get('cplus.first_speed') == 5 and b:get('cplus.first_speed') == 2");
    expect_lua(game, "b:get('cplus.friend') == a");

    assert_true(cir_world_restore(game->world, &before, NULL));
    assert_int_equal(cir_test_game_hash(game), first_hash);
    cir_snapshot_free(&before);
    expect_quiet(game);
    cir_test_game_destroy(game);
}

CIR_TEST(another_script_ends_the_first_and_is_handed_what_both_have)
{
    CirTestGame *game = START_GAME(
        "walker.cplus",
        WALKER
        "event void engine::destroy() { entity.create(entity.exists(self) ? \"b\" : \"c\"); }",
        "other.cplus", "property float speed = 8; property string title = \"other\";", "a.level",
        "entities = [{ name = \"a\" cplus = { script = \"walker.cplus\" speed = 3 } }]");
    run_lua(game, "a:set('cplus.script', 'other.cplus')");
    cir_test_game_step(game, 1);
    expect_lua(game, "a:get('cplus.speed') == 3 and a:get('cplus.title') == 'other'");
    expect_lua(game, "b ~= nil and c == nil");

    run_lua(game, "a:set('cplus.script', 'walker.cplus')");
    cir_test_game_step(game, 1);
    run_lua(game, "a:destroy()");
    cir_test_game_step(game, 1);
    expect_lua(game, "c ~= nil");
    expect_quiet(game);
    cir_test_game_destroy(game);
}

CIR_TEST(a_prop_keeps_its_properties_but_not_its_globals_or_threads_while_dormant)
{
    CirTestGame *game =
        START_GAME("bush.cplus",
                   "property int berries = 1; property int wakings; property int naps; int awake;\n"
                   "event thread void engine::init() { wakings += ++awake; for (;;) { wait(1); "
                   "berries++; } }\n"
                   "event void engine::dormant() { naps++; }",
                   "bush.unit", "cplus = \"bush.cplus\"", "bush.prop",
                   "unit = \"bush.unit\" live = 1", "a.level",
                   "entities = [{ name = \"a\" prop = { kind = \"bush.prop\" berries = 5 } }\n"
                   "  { name = \"b\" position = [50 0 0] prop = \"bush.prop\" } { name = \"c\" "
                   "player = {} }]");
    cir_test_game_step(game, 70);
    run_lua(game, "c:set_position(b:position())");
    cir_test_game_step(game, 70);
    expect_lua(game, "a:prop_instance() == nil and a:prop_get('berries') == 6");
    expect_lua(game, "b:prop_get('berries') == 2 and #cir.cplus.threads() == 1");

    run_lua(game, "c:set_position(a:position())");
    cir_test_game_step(game, 3);
    expect_lua(game, "a:prop_instance():get('cplus.berries') == 6");
    expect_lua(game, "a:prop_get('wakings') == 2 and a:prop_get('naps') == 1");
    expect_quiet(game);
    cir_test_game_destroy(game);
}

CIR_TEST(a_prop_with_both_kinds_of_script_gives_each_its_own_properties)
{
    const char *level =
        "entities = [{ name = \"a\" prop = { kind = \"bush.prop\" berries = 5 leaves = 20 } }\n"
        "  { name = \"b\" position = [50 0 0] prop = \"bush.prop\" }\n"
        "  { name = \"c\" player = {} }]";
    const char *lua = "local Bush = cir.class('Bush') Bush.properties = { leaves = 0 }\n"
                      "function Bush:init() self.leaves = self.leaves + 1 end return Bush";
    CirTestGame *game = START_GAME(
        "bush.cplus", "property int berries; event void engine::init() { berries++; }", "bush.lua",
        lua, "bush.unit", "script = { class = \"bush.lua\" } cplus = \"bush.cplus\"", "bush.prop",
        "unit = \"bush.unit\" live = 1", "a.level", level);
    cir_test_game_step(game, 3);
    expect_quiet(game);
    expect_lua(game, "a:prop_instance():get('cplus.berries') == 6 and a:prop_get('leaves') == 21");

    run_lua(game, "c:set_position(b:position())");
    cir_test_game_step(game, 3);
    expect_lua(game, "a:prop_instance() == nil and a:prop_get('berries') == 6");

    run_lua(game, "c:set_position(a:position())");
    cir_test_game_step(game, 3);
    expect_lua(game, "a:prop_get('berries') == 7 and a:prop_get('leaves') == 22");
    expect_quiet(game);
    cir_test_game_destroy(game);
}

CIR_TEST(scripts_that_spawn_themselves_or_never_end_are_stopped)
{
    CirTestGame *game = START_GAME(
        "loop.cplus", "event void engine::init() { entity.spawn(\"loop.unit\"); }", "loop.unit",
        "cplus = \"loop.cplus\"", "a.level", "entities = [{ unit = \"loop.unit\" }]");
    expect_one_error(game, "", 0, "keep making more scripts");
    cir_test_game_destroy(game);

    game = START_GAME("walker.cplus", WALKER "event void x::y(int n) { while (n-- > 0) {} }",
                      "a.level", PAIR(""));
    run_lua(game, "cir.variable.set_state('cplus.budget', 1000) a:send('x::y', 900)");
    expect_quiet(game);
    run_lua(game, "a:send('x::y', 1100)");
    expect_one_error(game, "walker.cplus", 6, "budget");
    cir_test_game_destroy(game);
}

int game_component_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_with_no_cplus_has_no_runtime),
        cmocka_unit_test(each_entity_has_its_own_properties_which_follow_the_level),
        cmocka_unit_test(an_array_property_is_got_and_set_whole),
        cmocka_unit_test(a_wrong_property_is_an_error_at_its_line_in_the_level),
        cmocka_unit_test(properties_wait_for_a_script_that_is_broken_or_lacks_them),
        cmocka_unit_test(a_new_entity_has_its_overrides_and_later_writes_before_init),
        cmocka_unit_test(another_script_ends_the_first_and_is_handed_what_both_have),
        cmocka_unit_test(a_prop_keeps_its_properties_but_not_its_globals_or_threads_while_dormant),
        cmocka_unit_test(a_prop_with_both_kinds_of_script_gives_each_its_own_properties),
        cmocka_unit_test(scripts_that_spawn_themselves_or_never_end_are_stopped),
    };
    return cmocka_run_group_tests_name("game_component", tests, NULL, NULL);
}
