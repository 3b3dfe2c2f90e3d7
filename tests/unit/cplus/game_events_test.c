// Events between C+, Lua and C.
#include "game_fixture.h"

#include "base/name.h"
#include "cirrate/cplus.h"
#include "cirrate/system.h"

#define BELL                                                                                       \
    "property int rings; property float pitch; property vector place; property string word;\n"     \
    "property entity ringer;\n"                                                                    \
    "event void bell::ring(int count, float high, vector at, string text, entity who)\n"           \
    "{ rings += count; pitch = high; place = at; word = text; ringer = who; }\n"

#define EAR                                                                                        \
    "local Ear = cir.class('Ear')\n"                                                               \
    "function Ear:init() self.count = 0; self:listen('bell::ring', 'overhear') end\n"              \
    "function Ear:on_bell_ring(...) self.count = self.count + 1; self.heard = { ... } end\n"       \
    "function Ear:overhear(count) self.overheard = count end\n"                                    \
    "function Ear:on_ping_back() self.entity:send('ping::forth') end\n"                            \
    "return Ear"

#define LEVEL                                                                                      \
    "entities = [{ name = \"a\" cplus = \"bell.cplus\" } { name = \"b\" cplus = \"bell.cplus\" "   \
    "}\n"                                                                                          \
    "            { name = \"c\" script = { class = \"ear.lua\" } cplus = \"bell.cplus\" }]"

#define START_BELLS(more) START_GAME("bell.cplus", BELL more, "ear.lua", EAR, "a.level", LEVEL)

CIR_TEST(lua_and_tools_call_an_event_on_one_entity_or_on_all)
{
    CirTestGame *game = START_BELLS("");
    run_lua(game, "a:send('bell::ring', 2, 3, cir.vec3(1, 2, 3), 'ding', b)");
    expect_lua(game, "a:get('cplus.rings') == 2 and b:get('cplus.rings') == 0");
    expect_lua(game, "a:get('cplus.pitch') == 3 and a:get('cplus.place').z == 3");
    expect_lua(game, "a:get('cplus.word') == 'ding' and a:get('cplus.ringer') == b");
    expect_lua(game, "c:script().count == 0 and c:script().overheard == 2");

    run_lua(game, "cir.send('bell::ring', true, 0.5, cir.vec3(0), '', nil)");
    expect_lua(game, "a:get('cplus.rings') == 3 and b:get('cplus.rings') == 1");
    expect_lua(game, "a:get('cplus.ringer') == nil and c:script().count == 1");

    run_lua(game, "cir.cplus.send_event('bell::ring', { 4, 1, { 7, 8, 9 }, 'dong', a }, b)");
    expect_lua(game, "b:get('cplus.rings') == 5 and b:get('cplus.place').y == 8");
    expect_lua(game, "b:get('cplus.ringer') == a and b:get('cplus.word') == 'dong'");
    expect_quiet(game);
    cir_test_game_destroy(game);
}

CIR_TEST(arguments_that_do_not_fit_fail_the_call)
{
    CirTestGame *game = START_BELLS("");
    expect_lua_error(game, "a:send('bell::ring', 1)", "bell::ring takes 5 arguments, not 1");
    expect_lua_error(game, "cir.send('bell::ring', a, 1, cir.vec3(0), '', nil)",
                     "the argument \"count\" of bell::ring must be of type int");
    expect_lua_error(game, "a:send('bell::ring', print)", "argument 1 of bell::ring");
    expect_lua_error(game, "cir.send('ring')", "must name a group");
    expect_lua_error(game, "cir.cplus.send_event('bell::ring', 3)", "must be a list");
    expect_lua(game, "a:get('cplus.rings') == 0");
    cir_test_game_destroy(game);
}

CIR_TEST(a_script_that_no_entity_has_any_more_does_not_judge_arguments)
{
    CirTestGame *game = START_BELLS("");
    expect_lua_error(game, "cir.send('bell::ring', 1)", "takes 5 arguments");
    run_lua(game, "a:destroy() b:destroy() c:remove('cplus') c:script().count = 0");
    run_lua(game, "cir.send('bell::ring', 1)");
    expect_lua(game, "c:script().count == 1");
    cir_test_game_destroy(game);
}

CIR_TEST(cplus_reaches_lua_and_an_entity_that_it_has_just_spawned)
{
    CirTestGame *game = START_GAME(
        "bell.cplus",
        BELL "event void go::now() {\n"
             "    entity.find(\"c\").bell::ring(6, 0.5, vector(1, 2, 3), \"tink\", self);\n"
             "    ringer = entity.spawn(\"bell.unit\");\n"
             "    ringer.bell::ring(7, 0, vector(0, 0, 0), \"\", none); }",
        "ear.lua", EAR, "a.level", LEVEL, "bell.unit", "cplus = \"bell.cplus\"");
    run_lua(game, "a:send('go::now')");
    expect_lua(game, "c:script().count == 1 and c:script().overheard == 7");
    expect_lua(game, "c:script().heard[2] == 0.5 and c:script().heard[3].y == 2");
    expect_lua(game, "c:script().heard[4] == 'tink' and c:script().heard[5] == a");
    expect_lua(game, "a:get('cplus.ringer'):get('cplus.rings') == 7");
    expect_quiet(game);
    cir_test_game_destroy(game);
}

CIR_TEST(an_event_that_goes_back_and_forth_for_ever_is_an_error)
{
    CirTestGame *game = START_BELLS("event void ping::forth() { rings++; self.ping::back(); }");
    run_lua(game, "c:send('ping::forth')");
    assert_true(game->diagnostics->kept_count > 0);
    assert_int_equal(game->diagnostics->kept[0].code, CIR_ERROR_LIMIT);
    expect_lua(game, "c:get('cplus.rings') > 1");
    cir_test_game_destroy(game);
}

// Deeper than the binding has scratch arenas, with each handler making tables of its own.
CIR_TEST(a_table_outlasts_the_scripts_that_run_while_the_engine_borrows_it)
{
    CirTestGame *game =
        START_BELLS("event void echo::back(int depth, string text) {\n"
                    "    table list = table.make_list().add(depth - 1).add(text + \"!\");\n"
                    "    if (depth == 0) { word = text; return; }\n"
                    "    cplus.send_event(\"echo::back\", list, self);\n"
                    "    if (list.at(0) == depth - 1 && list.at(1) == text + \"!\") rings++;\n"
                    "}");
    run_lua(game, "a:send('echo::back', 12, 'hi')");
    expect_quiet(game);
    expect_lua(game, "a:get('cplus.rings') == 12 and a:get('cplus.word') == 'hi' .. ('!'):rep(12)");
    cir_test_game_destroy(game);
}

typedef struct Storm {
    int32_t rings_heard;
} Storm;

static void strike(CirContext *context, void *data, float seconds)
{
    (void)data;
    (void)seconds;
    const CirEntityEvent event = {cir_name("lightning"),
                                  cir_entity_find(context, "a"),
                                  cir_entity_find(context, "b"),
                                  {{1, 2, 3}},
                                  {{0, 1, 0}},
                                  9};
    cir_event_raise(context, &event);
}

static void listen(CirContext *context, void *data, const CirEntityEvent *event)
{
    (void)context;
    if (event->name == cir_name_hash("bell::ring")) {
        assert_true(event->is_sent && event->argument_count == 5);
        ((Storm *)data)->rings_heard += event->arguments[0].as.integer;
    }
}

static const CirSystem storm_system = {"storm", sizeof(Storm), .tick = strike, .receive = listen};
static const CirModule storm_module = {"storm", .systems = CIR_ALL(CirSystem, &storm_system)};

CIR_TEST(a_system_of_the_games_own_raises_sends_and_hears_with_no_glue)
{
    const char *const files[] = {
        "bell.cplus",
        BELL "event void engine::lightning(entity other, vector point, vector normal, float amount)"
             "{ bell::ring((int)amount, normal.y, point, \"\", other); }\n"
             "event void bell::tune(float to) { pitch = to; }",
        "ear.lua",
        EAR,
        "a.level",
        LEVEL,
        NULL};
    CirTestGame *game = cir_test_cplus_game_start(&storm_module, files);
    cir_test_game_step(game, 2);
    expect_lua(game, "c:get('cplus.rings') == 18 and c:get('cplus.ringer') == b");
    expect_lua(game, "c:get('cplus.place').z == 3 and c:get('cplus.pitch') == 1");
    assert_int_equal(((Storm *)cir_system_data(game->context, &storm_system))->rings_heard, 18);

    const CirAny pitch = {&cir_type_int, {.integer = 440}};
    cir_event_send(game->context, CIR_NO_ENTITY, "bell::tune", &pitch, 1);
    expect_lua(game, "a:get('cplus.pitch') == 440 and b:get('cplus.pitch') == 440");
    expect_quiet(game);
    cir_test_game_destroy(game);
}

CIR_TEST(an_engine_handler_with_the_wrong_parameters_does_not_compile)
{
    CirTestGame *game = START_BELLS("event void engine::contact(float impulse) {}");
    expect_one_error(game, "bell.cplus", 5, "engine::contact(entity other, vector point");
    cir_test_game_destroy(game);
}

int game_events_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lua_and_tools_call_an_event_on_one_entity_or_on_all),
        cmocka_unit_test(arguments_that_do_not_fit_fail_the_call),
        cmocka_unit_test(a_script_that_no_entity_has_any_more_does_not_judge_arguments),
        cmocka_unit_test(cplus_reaches_lua_and_an_entity_that_it_has_just_spawned),
        cmocka_unit_test(an_event_that_goes_back_and_forth_for_ever_is_an_error),
        cmocka_unit_test(a_table_outlasts_the_scripts_that_run_while_the_engine_borrows_it),
        cmocka_unit_test(a_system_of_the_games_own_raises_sends_and_hears_with_no_glue),
        cmocka_unit_test(an_engine_handler_with_the_wrong_parameters_does_not_compile),
    };
    return cmocka_run_group_tests_name("game_events", tests, NULL, NULL);
}
