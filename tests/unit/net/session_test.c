// Whole engines that host and join through the API, over UDP on 127.0.0.1.
#include "cirrate/net.h"

#include <string.h>

#include "app/net/chat.h"
#include "base/text.h"
#include "cirrate/engine.h"
#include "cirrate/entity.h"
#include "cirrate/inject.h"
#include "cirrate/presence.h"
#include "cirrate/variables.h"
#include "platform/clock.h"
#include "support/project.h"

#define PATIENCE_SECONDS 60

// Each thing that the game hears of leaves an entity with a name, which a test can look for.
static const char script[] =
    "local game = {}\n"
    "function game.init()\n"
    "    for _, name in ipairs({ 'player::joined', 'player::left', 'net::lost' }) do\n"
    "        cir.listen(name, name:match('::(.*)'))\n"
    "    end\n"
    "    cir.listen('net::refused', 'refused')\n"
    "end\n"
    "function game.joined(_, player) cir.entity.create('joined ' .. player) end\n"
    "function game.left(_, player) cir.entity.create('left ' .. player) end\n"
    "function game.lost(_, reason) cir.entity.create('lost: ' .. reason) end\n"
    "function game.refused() cir.entity.create('refused') end\n"
    "function game.update()\n"
    "    for player = 0, 3 do\n"
    "        if cir.input.pressed('x', player) then cir.entity.create('x ' .. player) end\n"
    "    end\n"
    "    if cir.input.pressed('q') then cir.net.leave() end\n"
    "end\n"
    "return game";

static const char listener[] = "event void player::joined(int who)\n"
                               "{\n"
                               "    if (who == 1) {\n"
                               "        entity.create(\"C+ joined\");\n"
                               "    }\n"
                               "}\n"
                               "event void net::lost(string reason)\n"
                               "{\n"
                               "    entity.create(\"C+ lost\");\n"
                               "}\n";

// It has no shaders, which would take longer to compile than these tests take to run.
static const char bare_pipeline[] =
    "layer_configs = { default = [{ name = \"all\" render_targets = \"back_buffer\" }] }\n"
    "viewports = { default = { layer_config = \"default\" } }";

typedef struct Table {
    CirTestProject *project;
    CirEngine *engines[2];
    CirContext *host;
    CirContext *guest;
} Table;

static CirEngine *create_engine(CirTestProject *project, const char *setting)
{
    const CirEngineDesc desc = {
        .project = project->folder.text,
        .mode = CIR_ENGINE_NO_RENDER,
        .render_config = "bare.render_config",
        .worker_count = 1,
        .settings = &setting,
        .setting_count = 1,
        .heap = &project->heap,
    };
    CirError error;
    CirEngine *engine = cir_engine_create(&desc, &error);
    assert_non_null(engine);
    return engine;
}

static int set_up(void **state)
{
    Table *table = test_calloc(1, sizeof *table);
    table->project = cir_test_project_create(NULL);
    cir_test_project_write(table->project, "project.sjson",
                           "level = \"a.level\" script = \"a.lua\"");
    cir_test_project_write(table->project, "a.level", "entities = [{ cplus = \"a.cplus\" }]");
    cir_test_project_write(table->project, "bare.render_config", bare_pipeline);
    cir_test_project_write(table->project, "a.lua", script);
    cir_test_project_write(table->project, "a.cplus", listener);

    table->engines[0] = create_engine(table->project, "net.name=Ann");
    table->engines[1] = create_engine(table->project, "net.name=Bo");
    table->host = cir_engine_context(table->engines[0]);
    table->guest = cir_engine_context(table->engines[1]);
    *state = table;
    return 0;
}

static int tear_down(void **state)
{
    Table *table = *state;
    for (uint32_t i = 0; i < CIR_COUNT(table->engines); i++) {
        assert_false(cir_call_take_error(cir_engine_context(table->engines[i]), &(CirError){0}));
        assert_int_equal(cir_engine_stats(table->engines[i]).errors, 0);
        cir_engine_destroy(table->engines[i]);
    }
    cir_test_project_destroy(table->project);
    test_free(table);
    return 0;
}

static void step(Table *table)
{
    CirError error;
    for (uint32_t i = 0; i < CIR_COUNT(table->engines); i++) {
        assert_true(cir_engine_step(table->engines[i], &error));
    }
}

#define PLAY_UNTIL(table, condition)                                                               \
    for (const double deadline = cir_clock_seconds() + PATIENCE_SECONDS; !(condition);) {          \
        assert_true(cir_clock_seconds() < deadline);                                               \
        step(table);                                                                               \
        cir_clock_sleep(0.004);                                                                    \
    }

static bool has(CirContext *context, const char *name)
{
    return !cir_entity_is_null(cir_entity_find(context, name));
}

static CirNetPhase phase_of(CirContext *context)
{
    return cir_net_status(context)->phase;
}

static void set_count(CirContext *context, const char *variable, uint32_t count)
{
    cir_variable_set(context, variable, (CirAny){&cir_type_uint, {.natural = count}});
}

static void host(Table *table, const CirNetOptions *options)
{
    cir_net_host(table->host, "127.0.0.1:0", options);
    step(table);
    assert_int_equal(cir_net_status(table->host)->role, CIR_NET_HOST);
}

static CirPath address_of(CirContext *host)
{
    return cir_path_format("127.0.0.1:%u", cir_net_status(host)->port);
}

static void join(Table *table, const char *password, CirNetPhase outcome)
{
    const CirNetOptions options = {.password = cir_text_borrow(password)};
    cir_net_join(table->guest, address_of(table->host).text, &options);
    step(table);
    PLAY_UNTIL(table, phase_of(table->guest) == outcome);
}

static void assert_call_fails(CirContext *context, const char *wording)
{
    CirError error;
    assert_true(cir_call_take_error(context, &error));
    assert_contains(error.message, wording);
}

static void check_playing_alone(Table *table)
{
    CirContext *context = table->host;
    step(table);
    assert_true(has(context, "joined 0"));
    assert_false(has(context, "joined 1") || cir_input_is_present(context, 1));
    assert_int_equal(cir_net_local_player(context, 0), 0);
    assert_true(cir_net_is_local(context, 5));

    cir_inject_key(context, CIR_KEY_Y, true, 2);
    step(table);
    assert_true(has(context, "joined 2") && cir_input_is_present(context, 2));
    assert_int_equal(cir_net_players(context).count, 2);

    cir_inject_reset(context);
    step(table);
    assert_true(has(context, "left 2"));

    cir_net_say(context, "Anyone?", 0);
    assert_call_fails(context, "no match");
}

static void check_seats(Table *table)
{
    assert_int_equal(cir_net_local_player(table->guest, 0), 1);
    assert_int_equal(cir_net_local_player(table->guest, 1), 2);
    assert_false(cir_net_is_local(table->guest, 0) || cir_net_is_local(table->host, 1));

    const CirSpan listed = cir_net_players(table->guest);
    const CirNetPlayer *players = cir_span_items(&listed);
    assert_int_equal(listed.count, 3);
    assert_string_equal(cir_text(&players[0].name), "Ann");
    assert_string_equal(cir_text(&players[2].name), "Bo");
    assert_true(!players[0].is_local && players[2].is_local);

    // The host has one seat, so its second controller plays nobody.
    cir_inject_key(table->host, CIR_KEY_X, true, 1);
    cir_inject_key(table->guest, CIR_KEY_X, true, 1);
    PLAY_UNTIL(table, has(table->host, "x 2") && has(table->guest, "x 2"));
    assert_false(has(table->host, "x 0") || has(table->host, "x 1"));
}

static void check_chat(Table *table)
{
    cir_net_say(table->guest, "Hello,\nyou", 1);
    PLAY_UNTIL(table, cir_net_chat(table->host, 0).count == 1);
    cir_net_say(table->host, "Welcome", 0);
    PLAY_UNTIL(table, cir_net_chat(table->guest, 0).count == 2);

    const CirSpan listed = cir_net_chat(table->guest, 0);
    const CirChatLine *lines = cir_span_items(&listed);
    assert_int_equal(lines[0].player, 2);
    assert_string_equal(cir_text(&lines[0].text), "Hello, you");
    assert_string_equal(cir_text(&lines[1].name), "Ann");
    assert_int_equal(cir_net_chat(table->guest, lines[0].number).count, 1);

    cir_net_say(table->guest, "Me too", 2);
    assert_call_fails(table->guest, "below 2");
}

static void check_being_sent_away(Table *table)
{
    cir_net_kick(table->guest, 0, "");
    assert_call_fails(table->guest, "only a match's server");
    cir_net_kick(table->host, 0, "");
    assert_call_fails(table->host, "no client has player 0");

    cir_net_kick(table->host, 1, "Bye");
    PLAY_UNTIL(table, has(table->host, "left 1") && phase_of(table->guest) == CIR_NET_LOST);
    assert_true(has(table->guest, "lost: Bye") && has(table->guest, "C+ lost"));
    assert_false(has(table->host, "lost: Bye"));

    // The game goes on alone.
    assert_int_equal(cir_net_local_player(table->guest, 0), 0);
    assert_true(has(table->guest, "left 2"));
}

// The guest then gets the last tick and the goodbye together.
static void host_alone_until_it_leaves(Table *table)
{
    const double deadline = cir_clock_seconds() + PATIENCE_SECONDS;
    while (cir_net_status(table->host)->role != CIR_NET_OFFLINE) {
        assert_true(cir_clock_seconds() < deadline);
        assert_true(cir_engine_step(table->engines[0], &(CirError){0}));
    }
}

static void a_game_hears_of_everything_from_playing_alone_to_losing_its_server(void **state)
{
    Table *table = *state;
    check_playing_alone(table);

    host(table, &(CirNetOptions){.players = 3});
    assert_int_equal(phase_of(table->host), CIR_NET_WAITING);

    set_count(table->guest, "net.seats", 2);
    join(table, "", CIR_NET_PLAYING);
    PLAY_UNTIL(table, has(table->host, "joined 1") && has(table->guest, "C+ joined"));
    check_seats(table);
    check_chat(table);
    check_being_sent_away(table);

    join(table, "", CIR_NET_PLAYING);
    assert_false(has(table->guest, "C+ lost"));
    cir_net_leave(table->host);
    PLAY_UNTIL(table, has(table->guest, "C+ lost"));
    assert_int_equal(phase_of(table->host), CIR_NET_IDLE);

    // A tick that leaves does so on every machine, so nobody has lost anything.
    host(table, NULL);
    join(table, "", CIR_NET_PLAYING);
    cir_inject_key(table->host, CIR_KEY_Q, true, 0);
    host_alone_until_it_leaves(table);
    PLAY_UNTIL(table, cir_net_status(table->guest)->role == CIR_NET_OFFLINE);
    assert_int_equal(phase_of(table->guest), CIR_NET_IDLE);
    assert_false(has(table->guest, "C+ lost"));
}

static void assert_refused(CirContext *context, const char *wording)
{
    const CirNetStatus *status = cir_net_status(context);
    assert_int_equal(status->role, CIR_NET_OFFLINE);
    assert_int_equal(status->phase, CIR_NET_REFUSED);
    assert_contains(cir_text(&status->reason), wording);
}

static void a_refusal_says_why_and_costs_the_game_nothing(void **state)
{
    Table *table = *state;
    cir_entity_create(table->guest, "keepsake", CIR_NO_ENTITY);
    set_count(table->host, "net.max_players", 1);
    host(table, &(CirNetOptions){.password = cir_text_borrow("sesame")});

    join(table, "barley", CIR_NET_REFUSED);
    assert_refused(table->guest, "password");
    assert_true(has(table->guest, "refused"));

    join(table, "sesame", CIR_NET_REFUSED);
    assert_refused(table->guest, "full");

    cir_test_project_write(table->project, "more.lua", "return {}");
    join(table, "sesame", CIR_NET_REFUSED);
    assert_refused(table->guest, "\"more.lua\" is here but not on the server");

    cir_net_host(table->guest, address_of(table->host).text, NULL);
    step(table);
    assert_refused(table->guest, "port");

    cir_net_join(table->guest, "", NULL);
    step(table);
    assert_refused(table->guest, "a host and a port");
    assert_true(has(table->guest, "keepsake"));
}

CIR_TEST(chat_keeps_its_latest_lines_and_their_numbers)
{
    CirChatLog *log = test_calloc(1, sizeof *log);
    for (uint32_t i = 1; i <= 100; i++) {
        cir_chat_add(log, CIR_MATCH_NOBODY, "", cir_path_format("%u", i).text, i);
    }

    assert_int_equal(cir_chat_list(log, 0, 100).count, CIR_NET_CHAT_LINES);
    assert_int_equal(log->listed[0].number, 37);
    assert_int_equal(log->listed[0].player, -1);
    assert_string_equal(cir_text(&log->listed[0].text), "37");
    assert_float_equal(log->listed[0].age, 63, 0);
    assert_int_equal(cir_chat_list(log, UINT32_MAX, 100).count, 0);

    cir_chat_clear(log);
    cir_chat_add(log, 0, "Ann", "Again", 101);
    assert_int_equal(cir_chat_list(log, 0, 101).count, 1);
    assert_int_equal(log->listed[0].number, 101);
    test_free(log);
}

#define AT_TABLE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int session_tests(void)
{
    const struct CMUnitTest tests[] = {
        AT_TABLE(a_game_hears_of_everything_from_playing_alone_to_losing_its_server),
        AT_TABLE(a_refusal_says_why_and_costs_the_game_nothing),
        cmocka_unit_test(chat_keeps_its_latest_lines_and_their_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
