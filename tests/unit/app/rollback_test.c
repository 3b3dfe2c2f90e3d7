// Whole engines play matches: see app/net/rollback/rollback.h.
#include "party.h"

#include "app/engine.h"
#include "app/net/rollback/mismatch.h"
#include "app/state/file.h"
#include "cirrate/entity.h"
#include "cirrate/lua.h"
#include "world/state_stream.h"

#include <stdlib.h>
#include <string.h>

static const char script[] =
    "function game.init(state) state.sum = 0 state.rewinds = 0 end\n"
    "function game.rewound(state, carried) state.rewinds = carried.rewinds end\n"
    "function game.update(state)\n"
    "  state.sum = state.sum + math.random(100) + cir.tally.secret()\n"
    "  for player = 0, 2 do\n"
    "    local function pressed(key) return cir.input.pressed(key, player) end\n"
    "    if cir.input.held('w', player) then state.sum = state.sum + player + 1 end\n"
    "    if pressed('space') then cir.tally.effect(player) end\n"
    "    if pressed('b') then cir.engine.rewind(100, { rewinds = state.rewinds + 1 }) end\n"
    "    if pressed('r') then cir.engine.restart() end\n"
    "    if pressed('n') then cir.level.replace('other.level') end\n"
    "    if pressed('k') then cir.engine.save('kept') end\n"
    "    if pressed('l') then cir.engine.load('kept') end\n"
    "    if pressed('p') then cir.engine.pause() end\n"
    "  end\n"
    "end";

static Peer *host(Party *party, CirEngineDesc desc, uint64_t last_tick)
{
    Peer *peer = party_add(party, desc);
    peer->plays_at_random = true;
    party_host(party, peer, last_tick);
    return peer;
}

static Peer *join(Party *party, CirEngineDesc desc)
{
    Peer *peer = party_add(party, desc);
    peer->plays_at_random = true;
    party_join(party, peer);
    return peer;
}

static void assert_never_differed(const Party *party)
{
    assert_int_equal(cir_match_server_status(party->server).repair_count, 0);
    for (uint32_t i = 0; i < party->peer_count; i++) {
        assert_string_equal(party->peers[i].diagnostics.kept[0].message, "");
    }
}

// An engine that is in no match plays the peer's recording, and ends where the peer did.
static void assert_replays(Party *party, Peer *peer, CirEngineDesc desc)
{
    assert_true(cir_timeline_finish(peer->engine, NULL));
    const Peer *viewer = party_add(party, desc);
    CirError error = {0};
    cir_engine_run(viewer->engine, &(CirRunDesc){0}, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(peer_hash(viewer), peer_hash(peer));
}

static bool has_entity(const Peer *peer, const char *name)
{
    return !cir_entity_is_null(cir_entity_find(peer->context, name));
}

// The long form adds a client that is there from the start, and a replay.
CIR_TEST(the_whole_scene_is_the_same_for_one_who_comes_late_and_guesses)
{
    const bool is_long = getenv("CIRRATE_TEST_LONG") != NULL;
    const uint64_t last_tick = is_long ? 240 : 40;
    Party *party = party_create("", "");
    party->starts_alone = !is_long;
    cir_test_project_remove(party->project, "main.lua");
    const char *const mounts[] = {CIR_TEST_SOURCE_DIR "/tests/scene"};
    const CirPath play = cir_path_append(party->project->folder.text, "match.play");
    const CirEngineDesc scene = {.mounts = mounts, .mount_count = 1};

    CirEngineDesc desc = scene;
    desc.seed = 5;
    desc.record = is_long ? play.text : NULL;
    Peer *server = host(party, desc, last_tick);
    if (is_long) {
        join(party, scene);
        party_play_to(party, last_tick / 2);
    }

    desc = scene;
    desc.worker_count = 3;
    const Peer *late = join(party, desc);
    assert_true(cir_world_tick(late->context->world) > 0);
    party_finish(party);
    assert_never_differed(party);
    assert_true(cir_rollback_stats(late->rollback).repeated_ticks > 0);

    if (is_long) {
        desc = scene;
        desc.replay = play.text;
        assert_replays(party, server, desc);
    }
    party_destroy(party);
}

CIR_TEST(every_peer_rewinds_restarts_and_changes_level_at_the_same_tick)
{
    Party *party = party_create(script, "rewind_reach = 100");
    const CirPath play = cir_path_append(party->project->folder.text, "match.play");
    Peer *server = host(party, (CirEngineDesc){.seed = 3, .record = play.text}, 400);
    Peer *early = join(party, (CirEngineDesc){0});
    party_play_to(party, 120);

    // The rewind goes back to before this one came, with another level and seed of its own.
    Peer *late = join(party, (CirEngineDesc){.level = "other.level"});
    peer_tap(early, CIR_KEY_B);
    party_play_to(party, 220);
    assert_int_equal(peer_number(late, "state.rewinds"), 1);
    assert_int_equal(cir_world_tick(server->context->world), 120);

    peer_tap(server, CIR_KEY_N);
    party_play_to(party, 280);
    assert_true(has_entity(early, "other") && !has_entity(early, "first"));

    peer_tap(late, CIR_KEY_R);
    party_finish(party);
    assert_true(has_entity(late, "first"));
    assert_int_equal(peer_number(early, "state.rewinds"), 0);
    assert_never_differed(party);
    assert_string_equal(early->effects.text, server->effects.text);
    assert_replays(party, server, (CirEngineDesc){.replay = play.text});
    party_destroy(party);
}

CIR_TEST(a_load_takes_the_servers_slot_and_is_no_fault)
{
    Party *party = party_create(script, "");
    const CirPath play = cir_path_append(party->project->folder.text, "client.play");
    Peer *server = host(party, (CirEngineDesc){0}, 300);
    Peer *client = join(party, (CirEngineDesc){.record = play.text});
    party_play_to(party, 20);
    peer_tap(server, CIR_KEY_K);
    party_play_to(party, 100);

    // It has saved too, but what its own disk holds must not matter.
    assert_true(cir_engine_has_save(client->context, "kept"));
    cir_test_project_remove(party->project, cir_path_file_name(client->user_folder.text));
    peer_tap(server, CIR_KEY_L);
    party_finish(party);

    assert_int_equal(cir_world_tick(client->context->world), 220);
    assert_string_equal(client->diagnostics.kept[0].message, "");
    assert_string_equal(server->diagnostics.kept[0].message, "");
    assert_replays(party, client, (CirEngineDesc){.replay = play.text});
    party_destroy(party);
}

static CirBuffer read_mismatch(Party *party, const Peer *peer, const char *file)
{
    const CirPath path = cir_path_format("%s/mismatches/%s", peer->user_folder.text, file);
    CirBuffer bytes = {.heap = &party->project->heap};
    assert_true(cir_state_file_read(path.text, CIR_STATE_FILE_SAVE, &bytes, NULL));
    return bytes;
}

CIR_TEST(a_divergence_is_found_named_written_and_healed)
{
    Party *party = party_create(script, "");
    const Peer *server = host(party, (CirEngineDesc){0}, 300);
    Peer *client = join(party, (CirEngineDesc){0});
    party_play_to(party, 50);
    client->secret = 1;
    party_play_to(party, 62);
    client->secret = 0;
    party_finish(party);

    assert_int_equal(cir_match_server_status(party->server).repair_count, 1);
    assert_int_equal(server->diagnostics.kept_count, 1);
    assert_contains(server->diagnostics.kept[0].message, "player 1");
    assert_int_equal(client->diagnostics.kept_count, 1);
    assert_true(client->diagnostics.kept[0].is_warning);

    // The files differ in just what the warning names.
    CirBuffer own = read_mismatch(party, client, "player1-client.save");
    CirBuffer served = read_mismatch(party, client, "player1-server.save");
    const CirPath difference = cir_mismatch_describe(client->engine, cir_state_reader_of(&own),
                                                     cir_state_reader_of(&served));
    assert_contains(difference.text, "\"state.sum\"");
    assert_null(strstr(difference.text, "more"));
    assert_contains(client->diagnostics.kept[0].message, difference.text);

    // Through all of that, no effect was lost or repeated.
    assert_true(strlen(server->effects.text) > 10);
    assert_string_equal(client->effects.text, server->effects.text);
    cir_buffer_free(&own);
    cir_buffer_free(&served);
    party_destroy(party);
}

static void assert_tools_are_refused(Peer *peer)
{
    static const char *const attempts[] = {
        "state.sum = -1",       "cir.entity.spawn(nil, {})", "cir.engine.restart()",
        "cir.engine.rewind(1)", "cir.engine.load('a.save')", "cir.engine.step(1)",
        "cir.engine.pause()",
    };
    const uint64_t hash = peer_hash(peer);
    for (uint32_t i = 0; i < CIR_COUNT(attempts); i++) {
        CirError error = {0};
        cir_lua_eval(peer->context, attempts[i]);
        assert_true(cir_call_take_error(peer->context, &error));
        assert_contains(error.message, "leave the match");
        assert_int_equal(peer_hash(peer), hash);
    }

    assert_null(cir_rollback_create(&(CirRollbackDesc){peer->engine}, NULL));
    cir_content_request_restart(&peer->engine->content); // As Ctrl+F5 does.
}

CIR_TEST(tools_and_edits_wait_until_the_match_is_left)
{
    Party *party = party_create(script, "");
    Peer *server = host(party, (CirEngineDesc){.keeps_history = true}, 120);
    Peer *client = join(party, (CirEngineDesc){.keeps_history = true});
    party_play_to(party, 30);
    assert_tools_are_refused(server);
    assert_tools_are_refused(client);

    peer_tap(client, CIR_KEY_P);
    party_write_script(party, "function game.update(state) state.sum = -1 end");
    cir_engine_refresh(client->engine);
    party_finish(party);
    assert_never_differed(party);
    assert_int_equal(cir_world_tick(client->context->world), 120);
    assert_true(peer_number(client, "state.sum") > 0);

    peer_leave(client);
    assert_false(cir_engine_is_paused(client->engine));
    assert_true(cir_engine_step(client->engine, NULL));
    assert_true(peer_number(client, "state.sum") == -1);
    assert_int_equal(peer_number(client, "state.sum = 4 return state.sum"), 4);
    party_destroy(party);
}

int rollback_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_scene_is_the_same_for_one_who_comes_late_and_guesses),
        cmocka_unit_test(every_peer_rewinds_restarts_and_changes_level_at_the_same_tick),
        cmocka_unit_test(a_load_takes_the_servers_slot_and_is_no_fault),
        cmocka_unit_test(a_divergence_is_found_named_written_and_healed),
        cmocka_unit_test(tools_and_edits_wait_until_the_match_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
