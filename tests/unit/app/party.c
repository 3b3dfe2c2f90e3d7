#include "party.h"

#include "app/engine.h"
#include "cirrate/api_table.h"
#include "cirrate/lua.h"
#include "cirrate/node.h"

#include <inttypes.h>

#define TICK_SECONDS (1.0 / 60)

enum {
    MOST_FRAMES = 5000 // Of any one wait.
};

// clang-format off
#define TALLY_API(API)                                                                             \
    API(tally, effect, EFFECT, VOID, "", (UINT, number, ""))                                       \
    API(tally, shows, SHOWS, VOID, "", (UINT, number, ""))                                         \
    API(tally, cue, CUE, VOID, "", (UINT, number, ""))                                             \
    API(tally, secret, READS, UINT, "")
// clang-format on
TALLY_API(CIR_API_DECLARE)

static Peer *peer_of(const CirContext *context)
{
    return context->engine->game.callbacks.data;
}

static void add_number(CirPath *text, uint32_t number)
{
    *text = cir_path_format("%s%" PRIu32 " ", text->text, number);
}

static void tally_effect(CirContext *context, uint32_t number)
{
    add_number(&peer_of(context)->effects, number);
}

static void tally_shows(CirContext *context, uint32_t number)
{
    add_number(&peer_of(context)->shown, number);
}

static void tally_cue(CirContext *context, uint32_t number)
{
    add_number(&peer_of(context)->cues, number);
}

static uint32_t tally_secret(CirContext *context)
{
    return peer_of(context)->secret;
}

CIR_API_DEFINE(tally_api, TALLY_API);

// A count of the ticks, kept where a save of another build would lose it.
static void count_tick(CirContext *context, void *data, float seconds)
{
    (void)context;
    (void)seconds;
    (*(uint32_t *)data)++;
}

static bool save_count(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)context;
    (void)error;
    cir_state_write(writer, data, sizeof(uint32_t));
    return true;
}

static bool rebuild_count(CirContext *context, void *data, CirStateReader *exact, CirError *error)
{
    (void)context;
    *(uint32_t *)data = 0;
    return exact == NULL || cir_state_read(exact, data, sizeof(uint32_t), error);
}

static const CirSystem tally_system = {
    .name = "tally",
    .size = sizeof(uint32_t),
    .tick = count_tick,
    .save_exact = save_count,
    .rebuild = rebuild_count,
};

static const CirModule tally_module = {
    .name = "tally",
    .systems = CIR_ALL(CirSystem, &tally_system),
    .apis = CIR_ALL(CirApi, &tally_api),
};

void party_write_script(Party *party, const char *script)
{
    CirBuffer text = {.heap = &party->project->heap};
    cir_buffer_format(&text, "local game = {}\n%s\nreturn game", script);
    cir_test_project_write(party->project, "main.lua", cir_buffer_text(&text));
    cir_buffer_free(&text);
}

Party *party_create(const char *script, const char *settings)
{
    Party *party = test_calloc(1, sizeof *party);
    CirTestProject *project = cir_test_project_create(NULL);
    party->project = project;
    party->network.heap = &project->heap;
    party->random = (CirRandom){7};

    // It has no shaders, which would take longer to compile than any test takes to run.
    cir_test_project_write(
        project, "bare.render_config",
        "layer_configs = { default = [{ name = \"all\" render_targets = \"back_buffer\" }] }\n"
        "viewports = { default = { layer_config = \"default\" } }");
    cir_test_project_write(project, "first.level", "entities = [{ name = \"first\" }]");
    cir_test_project_write(project, "other.level", "entities = [{ name = \"other\" }]");
    cir_test_project_write(
        project, "project.sjson",
        cir_path_format("level = \"first.level\" script = \"main.lua\" %s", settings).text);
    party_write_script(party, script);
    return party;
}

static void keep_diagnostic(void *data, const CirError *error)
{
    cir_diagnostics_add(&((Peer *)data)->diagnostics.sink, error);
}

Peer *party_add(Party *party, CirEngineDesc desc)
{
    assert_true(party->peer_count < PARTY_MOST_PEERS);
    Peer *peer = &party->peers[party->peer_count++];
    const char *folder = party->project->folder.text;
    peer->user_folder = cir_path_format("%s/.user%" PRIu32, folder, party->peer_count);
    cir_test_diagnostics(&peer->diagnostics);

    static const CirModule *const modules[] = {&tally_module, NULL};
    desc.project = folder;
    desc.render_config = "bare.render_config";
    desc.modules = modules;
    desc.mode = CIR_ENGINE_NO_RENDER;
    desc.heap = &party->project->heap;
    desc.user_folder = peer->user_folder.text;
    desc.worker_count = CIR_MAX(desc.worker_count, 1U);
    desc.game.data = peer;
    desc.report = keep_diagnostic;

    CirError error = {0};
    peer->engine = cir_engine_create(&desc, &error);
    assert_string_equal(error.message, "");
    assert_string_equal(peer->diagnostics.kept[0].message, "");
    peer->context = cir_engine_context(peer->engine);
    return peer;
}

static void connect_peer(Party *party, Peer *peer, bool is_server)
{
    const CirLinkDesc link = {
        .is_server = is_server,
        .address = "",
        .transport = &cir_memory_transport,
        .transport_context = &party->network,
        .seed = party->peer_count,
    };
    peer->link = cir_link_create(&party->project->heap, &link, NULL);
    peer->rollback =
        cir_rollback_create(&(CirRollbackDesc){peer->engine, .is_client = !is_server}, NULL);
    assert_non_null(peer->link);
    assert_non_null(peer->rollback);
}

static CirInput take_input(Party *party, Peer *peer)
{
    static const CirKey keys[] = {CIR_KEY_W, CIR_KEY_A, CIR_KEY_D, CIR_KEY_SPACE};
    if (peer->plays_at_random && cir_random_up_to(&party->random, 5) == 0) {
        peer->input.mouse_motion.x = (float)cir_random_up_to(&party->random, 40);
        for (uint32_t i = 0; i < CIR_COUNT(keys); i++) {
            cir_input_set_key(&peer->input, keys[i], cir_random_up_to(&party->random, 1) == 0);
        }
    }

    const CirInput input = peer->input;
    cir_input_next_tick(&peer->input);
    return input;
}

static void serve_frame(Party *party, Peer *peer)
{
    CirMatchServer *server = party->server;
    cir_match_server_update(server, party->now);
    while (cir_match_server_is_due(server)) {
        const CirInput input = take_input(party, peer);
        cir_rollback_serve_tick(peer->rollback, server, &input);
    }

    CirMatchServerEvent event;
    while (cir_match_server_next_event(server, &event)) {
        assert_int_not_equal(event.kind, CIR_SERVER_DISCONNECTED);
        if (event.kind == CIR_SERVER_MISMATCH) {
            cir_rollback_note_mismatch(peer->rollback, &event);
        }
    }
    cir_match_server_flush(server, party->now);
}

static void follow_frame(Party *party, Peer *peer)
{
    CirMatchClient *client = peer->client;
    CirError error = {0};
    cir_match_client_update(client, party->now);

    CirMatchClientEvent event;
    while (cir_match_client_next_event(client, &event)) {
        assert_int_equal(event.kind, CIR_CLIENT_STATE);
        const uint32_t player = cir_match_client_status(client).seats.players[0];
        cir_rollback_take_state(peer->rollback, &event, player, &error);
    }
    while (cir_match_client_wants_input(client)) {
        const CirInput input = take_input(party, peer);
        cir_match_client_give_input(client, &input);
    }

    const CirMatchPlan plan = cir_match_client_plan(client);
    cir_rollback_follow(peer->rollback, client, &plan, &error);
    assert_string_equal(error.message, "");
    cir_match_client_flush(client, party->now);
}

static void run_frame(Party *party, uint32_t frames_waited)
{
    assert_true(frames_waited < MOST_FRAMES);
    party->now += TICK_SECONDS;
    for (uint32_t i = 0; i < party->peer_count; i++) {
        Peer *peer = &party->peers[i];
        if (peer->rollback == NULL) {
            continue;
        }

        cir_content_apply(peer->engine, false);
        cir_timeline_serve_requests(peer->engine);
        if (peer->client == NULL) {
            serve_frame(party, peer);
        } else {
            follow_frame(party, peer);
        }
    }
}

void party_host(Party *party, Peer *peer, uint64_t last_tick)
{
    connect_peer(party, peer, true);
    const CirMatchServerDesc desc = {
        .link = peer->link,
        .save = cir_rollback_save,
        .context = peer->rollback,
        .tick_seconds = TICK_SECONDS,
        .seat_count = 1,
        .awaited_players = party->starts_alone ? 1 : 2,
        .has_last_tick = true,
        .last_tick = last_tick,
    };
    party->server = cir_match_server_create(&party->project->heap, &desc, NULL);
    assert_non_null(party->server);
}

void party_join(Party *party, Peer *peer)
{
    connect_peer(party, peer, false);
    cir_link_set_conditions(peer->link, &(CirConditions){0.03, 0.02, 0.1, 0.1});

    // What a tick really costs must not change the input delay from one run to the next.
    const CirMatchClientDesc desc = {.link = peer->link, .rollback_seconds = 1000};
    peer->client = cir_match_client_create(&party->project->heap, &desc, NULL);
    assert_non_null(peer->client);
    for (uint32_t i = 0; cir_match_client_status(peer->client).phase <= CIR_CLIENT_LOADING; i++) {
        run_frame(party, i);
    }
}

void party_play_to(Party *party, uint64_t tick)
{
    for (uint32_t i = 0; cir_match_server_status(party->server).tick < tick; i++) {
        run_frame(party, i);
    }
}

void party_finish(Party *party)
{
    for (uint32_t i = 0; cir_match_server_status(party->server).phase != CIR_SERVER_FINISHED; i++) {
        run_frame(party, i);
    }

    for (uint32_t i = 1; i < party->peer_count; i++) {
        assert_int_equal(peer_hash(&party->peers[i]), peer_hash(&party->peers[0]));
    }
}

void peer_tap(Peer *peer, CirKey key)
{
    cir_input_set_key(&peer->input, key, true);
    cir_input_set_key(&peer->input, key, false);
}

void peer_leave(Peer *peer)
{
    cir_rollback_destroy(peer->rollback);
    peer->rollback = NULL;
}

uint64_t peer_hash(const Peer *peer)
{
    uint64_t hash = 0;
    assert_true(cir_engine_hash(peer->engine, &hash, NULL));
    return hash;
}

double peer_number(const Peer *peer, const char *lua)
{
    const CirNode *result = cir_lua_eval(peer->context, lua);
    assert_string_equal(peer->context->call_error.code ? peer->context->call_error.message : "",
                        "");
    assert_non_null(result);
    return result->number;
}

void party_destroy(Party *party)
{
    cir_match_server_destroy(party->server);
    for (uint32_t i = party->peer_count; i > 0; i--) {
        Peer *peer = &party->peers[i - 1];
        cir_match_client_destroy(peer->client);
        cir_link_destroy(peer->link);
        peer_leave(peer);
        cir_engine_destroy(peer->engine);
    }

    cir_test_project_destroy(party->project);
    test_free(party);
}
