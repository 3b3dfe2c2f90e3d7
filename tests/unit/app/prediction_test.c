// One engine guesses what player 1 does, and is then told: see app/net/rollback/prediction.h.
#include "party.h"

#include "base/context.h"
#include "world/world.h"

#include <inttypes.h>

enum {
    MOST_TICKS = 256,
    HASH_PERIOD = 4,
};

static const char script[] =
    "function game.init(state) state.sum = 0 end\n"
    "function game.update(state)\n"
    "  local tick = cir.time.tick() - 1 -- As a match counts.\n"
    "  local function pressed(key) return cir.input.pressed(key, 1) end\n"
    "  if pressed('a') then state.sum = state.sum + tick end\n"
    "  if pressed('e') then cir.tally.effect(tick) end\n"
    "  if pressed('s') then cir.tally.shows(tick) cir.tally.cue(tick) end\n"
    "  state.unfit = pressed('u') and function() end or nil\n"
    "  if pressed('q') then cir.engine.quit() end\n"
    "  if pressed('x') then error('it broke') end\n"
    "end";

typedef struct Trial {
    Party *party;
    Peer *peer;
    CirSnapshot *start;
    CirPrediction prediction;
    CirKey keys[MOST_TICKS]; // What player 1 is now thought to press in each tick.
    uint64_t hashes[MOST_TICKS];
    uint64_t confirmed;
    CirPath watched;
} Trial;

static void get_input(void *context, uint64_t tick, CirMatchInput *input)
{
    const Trial *trial = context;
    *input = (CirMatchInput){0};
    if (trial->keys[tick] != 0) {
        cir_input_set_key(&input->players[1], trial->keys[tick], true);
    }
}

static bool wants_hash(void *context, uint64_t tick)
{
    (void)context;
    return tick % HASH_PERIOD == 0;
}

static void confirm(void *context, uint64_t tick, uint64_t hash)
{
    Trial *trial = context;
    assert_int_equal(tick, ++trial->confirmed);
    trial->hashes[tick] = hash;
}

static void watch(void *context)
{
    Trial *trial = context;
    trial->watched = cir_path_format("%s%" PRIu64 " ", trial->watched.text,
                                     cir_world_tick(trial->peer->context->world));
}

static CirPredictionStats follow(Trial *trial, uint64_t known, uint64_t target)
{
    const CirTickSource source = {trial, get_input, wants_hash, confirm};
    assert_true(cir_prediction_follow(&trial->prediction, &source, known, target, NULL));
    return trial->prediction.stats;
}

static int start_engine(void **state)
{
    Trial *trial = test_calloc(1, sizeof *trial);
    trial->party = party_create(script, "");
    trial->peer = party_add(trial->party, (CirEngineDesc){0});
    trial->start = cir_engine_snapshot(trial->peer->engine, NULL);
    *state = trial;
    return 0;
}

static int stop_engine(void **state)
{
    Trial *trial = *state;
    cir_prediction_free(&trial->prediction);
    cir_engine_free_snapshot(trial->peer->engine, trial->start);
    party_destroy(trial->party);
    test_free(trial);
    return 0;
}

static Trial *begin(void **state)
{
    Trial *trial = *state;
    Peer *peer = trial->peer;
    cir_prediction_free(&trial->prediction);
    *trial = (Trial){trial->party, peer, trial->start, {peer->engine, {trial, watch, watch}}};
    peer->effects = (CirPath){0};
    cir_test_diagnostics(&peer->diagnostics);
    assert_true(cir_engine_restore(peer->engine, trial->start, NULL));
    return trial;
}

static void only_ticks_from_the_first_wrong_guess_are_run_again(void **state)
{
    Trial *trial = begin(state);
    follow(trial, 0, 10);
    CirPredictionStats stats = follow(trial, 4, 11);
    assert_int_equal(stats.rollback_count, 0);
    assert_int_equal(stats.guess_count, 7);
    assert_int_equal(trial->confirmed, 4);

    trial->keys[7] = CIR_KEY_A;
    stats = follow(trial, 5, 13);
    assert_int_equal(stats.depth, 4);
    assert_string_equal(trial->watched.text, "11 11 ");

    trial->keys[6] = CIR_KEY_A;
    assert_int_equal(follow(trial, 9, 13).depth, 7);
    assert_int_equal(follow(trial, 16, 16).depth, 0);
    assert_int_equal(peer_number(trial->peer, "state.sum"), 13);

    // With no guessing at all, the same input gives the same hashes.
    const Trial guessed = *trial;
    trial = begin(state);
    trial->keys[6] = CIR_KEY_A;
    trial->keys[7] = CIR_KEY_A;
    follow(trial, 16, 16);
    assert_memory_equal(trial->hashes, guessed.hashes, sizeof guessed.hashes);
    assert_int_equal(trial->hashes[16], peer_hash(trial->peer));
}

static void an_effect_happens_once_and_only_when_its_tick_is_confirmed(void **state)
{
    Trial *trial = begin(state);
    trial->keys[2] = CIR_KEY_E;
    trial->keys[5] = CIR_KEY_E;
    trial->keys[8] = CIR_KEY_Q;
    follow(trial, 2, 10);
    assert_string_equal(trial->peer->effects.text, "");

    follow(trial, 3, 10);
    assert_string_equal(trial->peer->effects.text, "2 ");

    trial->keys[5] = 0;
    trial->keys[6] = CIR_KEY_E;
    trial->keys[8] = 0;
    trial->keys[11] = CIR_KEY_E;
    follow(trial, 12, 14);
    follow(trial, 14, 14);
    assert_string_equal(trial->peer->effects.text, "2 6 11 ");
    assert_int_equal(trial->confirmed, 14);
}

static void what_is_harmless_happens_at_once(void **state)
{
    Trial *trial = begin(state);
    trial->keys[3] = CIR_KEY_S;
    follow(trial, 0, 8);
    assert_string_equal(trial->peer->shown.text, "3 ");

    trial->keys[1] = CIR_KEY_S;
    follow(trial, 2, 8);
    assert_int_equal(follow(trial, 8, 8).depth, 0);
    assert_string_equal(trial->peer->shown.text, "3 ");
    assert_string_equal(trial->peer->cues.text, "3 1 3 ");
}

static void an_error_is_reported_only_if_its_tick_was_real(void **state)
{
    Trial *trial = begin(state);
    const CirTestDiagnostics *diagnostics = &trial->peer->diagnostics;
    trial->keys[2] = CIR_KEY_X;
    trial->keys[6] = CIR_KEY_X;
    follow(trial, 0, 8);
    trial->keys[2] = 0;
    follow(trial, 6, 8);
    assert_int_equal(diagnostics->kept_count, 0);

    follow(trial, 7, 8);
    assert_int_equal(diagnostics->kept_count, 1);
    assert_contains(diagnostics->kept[0].message, "it broke");

    // Once it has been told of, it costs no more rollbacks.
    trial->keys[9] = CIR_KEY_X;
    follow(trial, 8, 12);
    assert_int_equal(follow(trial, 12, 12).depth, 0);
}

static void guessing_stops_where_there_would_be_no_way_back(void **state)
{
    Trial *trial = begin(state);
    trial->keys[4] = CIR_KEY_U;
    assert_int_equal(follow(trial, 0, 10).guess_count, 5);

    trial->keys[4] = 0;
    assert_int_equal(follow(trial, 5, 10).guess_count, 5);
    assert_int_equal(trial->confirmed, 5);
    assert_int_equal(trial->peer->diagnostics.kept_count, 0);

    assert_int_equal(follow(trial, 5, 200).guess_count, CIR_MAX_GUESSES);
}

static void steady_rolling_back_allocates_nothing(void **state)
{
    Trial *trial = begin(state);
    trial->prediction.watcher = (CirCorrectionWatcher){0};
    const CirHeap *heap = &trial->party->project->heap;
    size_t allocations = 0;
    for (uint64_t known = 1; known < 200; known++) {
        allocations = known == 150 ? cir_heap_usage(heap).allocation_count : allocations;
        trial->keys[known - 1] = CIR_KEY_A;
        assert_int_equal(follow(trial, known, known + 5).depth, known == 1 ? 0 : 5);
    }
    assert_int_equal(cir_heap_usage(heap).allocation_count, allocations);
}

int prediction_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_ticks_from_the_first_wrong_guess_are_run_again),
        cmocka_unit_test(an_effect_happens_once_and_only_when_its_tick_is_confirmed),
        cmocka_unit_test(what_is_harmless_happens_at_once),
        cmocka_unit_test(an_error_is_reported_only_if_its_tick_was_real),
        cmocka_unit_test(guessing_stops_where_there_would_be_no_way_back),
        cmocka_unit_test(steady_rolling_back_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, start_engine, stop_engine);
}
