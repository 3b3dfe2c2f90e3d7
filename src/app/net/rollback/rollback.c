#include "app/net/rollback/rollback.h"

#include <inttypes.h>

#include "app/engine.h"
#include "app/net/rollback/mismatch.h"
#include "app/net/rollback/served_state.h"
#include "app/state/save.h"
#include "audio/audio.h"
#include "script/failure.h"
#include "script/lua/game.h"

enum {
    // A load shows at the next comparison of hashes, which comes well within this.
    TICKS_TO_NOTICE_A_LOAD = 256,

    // Each report lists two whole states and waits for the disk, and the first says the most.
    MOST_REPORTS = 3,
};

struct CirRollback {
    CirEngine *engine;
    CirPrediction prediction; // A server never guesses, but shares the rest.
    bool has_state;           // From the server.
    uint32_t report_count;
};

static bool check_can_share(CirEngine *engine, CirError *error)
{
    CirContext *context = &engine->context;
    if (engine->timeline.is_shared) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                        "the game is in a match already; leave that first");
    }
    if (cir_timeline_is_replaying(&engine->timeline)) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                        "a replay takes its input from the recording, so it cannot be in a match");
    }
    if (!engine->content.has_game || cir_world_awaits_level(context->world) ||
        cir_lua_game_awaits_init(context)) {
        return cir_fail(error, CIR_ERROR_SCRIPT, CIR_NOWHERE,
                        "the game has not started, so it cannot be in a match; mend its errors");
    }
    return true;
}

static void set_shared(CirEngine *engine, bool is_shared)
{
    engine->timeline.is_shared = is_shared;
    engine->context.refuses_writes = is_shared;
    cir_assets_hold_edits(engine->context.assets, is_shared);
}

CirRollback *cir_rollback_create(const CirRollbackDesc *desc, CirError *error)
{
    // An edit that the renderer has seen and the game has not would change it during the match.
    CirEngine *engine = desc->engine;
    if (!engine->timeline.is_shared) {
        cir_content_apply(engine, false);
        cir_timeline_serve_requests(engine);
    }
    if (!check_can_share(engine, error)) {
        return NULL;
    }

    CirRollback *rollback = cir_heap_allocate(engine->context.heap, sizeof *rollback);
    if (rollback == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    rollback->engine = engine;
    rollback->prediction = (CirPrediction){.engine = engine, .watcher = desc->watcher};
    engine->timeline.follows_server = desc->is_client;
    set_shared(engine, true);
    return rollback;
}

void cir_rollback_destroy(CirRollback *rollback)
{
    if (rollback == NULL) {
        return;
    }

    CirEngine *engine = rollback->engine;
    set_shared(engine, false);
    engine->timeline.follows_server = false;

    // History and a recording have seen none of the guesses, and no error is waiting for a mend.
    cir_timeline_note_new_rules(engine);
    cir_scripts_forgive(&engine->context);

    cir_prediction_free(&rollback->prediction);
    cir_heap_free(engine->context.heap, rollback);
}

bool cir_rollback_save(void *rollback, CirBuffer *state, CirError *error)
{
    return cir_served_state_write(((CirRollback *)rollback)->engine, state, error);
}

void cir_rollback_serve_tick(CirRollback *rollback, CirMatchServer *server, const CirInput *seats)
{
    CirEngine *engine = rollback->engine;
    CirContext *context = &engine->context;
    const CirMatchInput *input = cir_match_server_begin_tick(server, seats);

    bool has_loaded = false;
    context->refuses_writes = false;
    CIR_TIMED(context, "tick",
              has_loaded = cir_timeline_tick_shared(engine, input->players, false));
    context->refuses_writes = true;

    const bool wants_hash = cir_match_server_wants_hash(server);
    cir_match_server_end_tick(server, wants_hash ? cir_prediction_hash(engine) : 0);
    if (has_loaded) {
        rollback->prediction.load_tick = cir_match_server_status(server).tick;
    }
    cir_prediction_end_tick(&rollback->prediction, false);
}

// Only the server has the slot that a game loads, so its clients differ until they are repaired.
static bool follows_from_load(const CirRollback *rollback, uint64_t mismatch_tick)
{
    const uint64_t load_tick = rollback->prediction.load_tick;
    const uint64_t distance = CIR_MAX(load_tick, mismatch_tick) - CIR_MIN(load_tick, mismatch_tick);
    return load_tick != 0 && distance <= TICKS_TO_NOTICE_A_LOAD;
}

void cir_rollback_note_mismatch(CirRollback *rollback, const CirMatchServerEvent *event)
{
    if (!follows_from_load(rollback, event->tick)) {
        cir_warn(&rollback->engine->diagnostics, CIR_ERROR_VALUE, CIR_NOWHERE,
                 "player %" PRIu32 "'s game had drifted from this one by tick %" PRIu64
                 ", and is being put right; that player's log says what differs",
                 event->player, event->tick);
    }
}

static bool repair(CirRollback *rollback, const CirMatchClientEvent *event,
                   const CirServedState *state, uint32_t player, CirError *error)
{
    CirEngine *engine = rollback->engine;
    if (!cir_prediction_undo(&rollback->prediction, error)) {
        return false;
    }

    const bool is_load = follows_from_load(rollback, event->mismatch_tick);
    CirBuffer own = {.heap = engine->context.heap};
    CirError fault;
    const bool is_news =
        !is_load && rollback->report_count < MOST_REPORTS && cir_save_encode(engine, &own, &fault);

    const bool is_loaded = cir_served_state_load(engine, state, error);
    if (is_loaded && is_load) {
        cir_audio_note_new_game(&engine->context);
    }
    if (is_loaded && is_news) {
        const CirMismatch mismatch = {
            .own = cir_state_reader_of(&own),
            .served = state->save,
            .tick = event->tick,
            .first_tick = event->mismatch_tick,
            .player = player,
        };
        rollback->report_count++;
        cir_mismatch_report(engine, &mismatch);
    }

    cir_buffer_free(&own);
    return is_loaded;
}

static bool take_state(CirRollback *rollback, const CirMatchClientEvent *event, uint32_t player,
                       CirError *error)
{
    CirServedState state;
    if (!cir_served_state_parse((CirStateReader){event->state, event->state_size}, &state, error)) {
        return false;
    }
    if (event->is_repair && rollback->has_state) {
        return repair(rollback, event, &state, player, error);
    }
    if (!cir_served_state_load(rollback->engine, &state, error)) {
        return false;
    }

    cir_audio_note_new_game(&rollback->engine->context);
    return true;
}

bool cir_rollback_take_state(CirRollback *rollback, const CirMatchClientEvent *event,
                             uint32_t player, CirError *error)
{
    CirContext *context = &rollback->engine->context;
    CirError cause;
    context->refuses_writes = false;
    const bool is_taken = take_state(rollback, event, player, &cause);
    context->refuses_writes = true;
    if (!is_taken) {
        return cir_fail(error, cause.code, CIR_NOWHERE, "the server's state is refused: %.470s",
                        cause.message);
    }

    rollback->has_state = true;
    cir_prediction_restart(&rollback->prediction, event->tick);
    return true;
}

static void get_input(void *client, uint64_t tick, CirMatchInput *input)
{
    cir_match_client_input(client, tick, input);
}

static bool wants_hash(void *client, uint64_t tick)
{
    return cir_match_client_wants_hash(client, tick);
}

// A hash that differs is told of when its repair comes, which shows what the difference is.
static void confirm(void *client, uint64_t tick, uint64_t hash)
{
    cir_match_client_confirm(client, tick, hash);
}

bool cir_rollback_follow(CirRollback *rollback, CirMatchClient *client, const CirMatchPlan *plan,
                         CirError *error)
{
    if (!rollback->has_state) {
        return true;
    }

    CirContext *context = &rollback->engine->context;
    CirPrediction *prediction = &rollback->prediction;
    const CirTickSource source = {client, get_input, wants_hash, confirm};
    context->refuses_writes = false;
    const bool has_followed =
        cir_prediction_follow(prediction, &source, plan->known, plan->target, error);
    context->refuses_writes = true;

    if (prediction->stats.tick_seconds > 0) {
        cir_match_client_note_cost(client, prediction->stats.tick_seconds);
    }
    return has_followed;
}

CirPredictionStats cir_rollback_stats(const CirRollback *rollback)
{
    return rollback->prediction.stats;
}
