#include "app/net/rollback/prediction.h"

#include <string.h>

#include "app/engine.h"
#include "audio/audio.h"
#include "fx/particles/particles.h"
#include "platform/clock.h"

typedef struct CirGuess {
    CirSnapshot before;
    CirMatchInput input;
    uint64_t hash; // Of the state that it led to.
    bool has_hash;
    bool has_held_back;
} CirGuess;

static uint64_t present_tick(const CirPrediction *prediction)
{
    return prediction->confirmed_tick + prediction->stats.guess_count;
}

uint64_t cir_prediction_hash(CirEngine *engine)
{
    uint64_t hash = 0;
    CirError error;
    if (!cir_engine_hash(engine, &hash, &error)) {
        cir_timeline_report(engine, &error);
    }
    return hash;
}

void cir_prediction_end_tick(const CirPrediction *prediction, bool is_repeat)
{
    CirContext *context = &prediction->engine->context;
    prediction->engine->needs_drawing = true;
    if (prediction->watcher.after_tick != NULL) {
        prediction->watcher.after_tick(prediction->watcher.context);
    }
    if (!is_repeat) {
        CIR_TIMED(context, "particles", cir_particles_tick(context));
        CIR_TIMED(context, "mixer", cir_audio_after_tick(context, false));
    }
}

static bool is_right(const CirGuess *guess, const CirTickSource *source, uint64_t tick)
{
    CirMatchInput input;
    source->get_input(source->context, tick, &input);
    return memcmp((const uint8_t *)&input, (const uint8_t *)&guess->input, sizeof input) == 0;
}

// Whether nothing would come of running the oldest guess again.
static bool can_stand(const CirPrediction *prediction, const CirTickSource *source)
{
    const CirGuess *guess = prediction->guesses[0];
    const uint64_t tick = prediction->confirmed_tick;
    return !guess->has_held_back && !cir_timeline_needs_every_tick(prediction->engine) &&
           (guess->has_hash || !source->wants_hash(source->context, tick + 1)) &&
           is_right(guess, source, tick);
}

static void confirm_oldest(CirPrediction *prediction, const CirTickSource *source)
{
    CirGuess *oldest = prediction->guesses[0];
    const uint32_t count = --prediction->stats.guess_count;
    for (uint32_t i = 0; i < count; i++) {
        prediction->guesses[i] = prediction->guesses[i + 1];
    }
    prediction->guesses[count] = oldest;

    source->confirm(source->context, ++prediction->confirmed_tick, oldest->hash);
}

// Confirms the guesses that need no other run, and gives how many of the rest are still good.
static uint32_t review_guesses(CirPrediction *prediction, const CirTickSource *source,
                               uint64_t known)
{
    while (prediction->stats.guess_count > 0 && prediction->confirmed_tick < known) {
        if (!can_stand(prediction, source)) {
            return 0;
        }
        confirm_oldest(prediction, source);
    }

    uint32_t good = 0;
    while (good < prediction->stats.guess_count &&
           is_right(prediction->guesses[good], source, prediction->confirmed_tick + good)) {
        good++;
    }
    return good;
}

static bool keep_only(CirPrediction *prediction, uint32_t guess_count, CirError *error)
{
    if (guess_count == prediction->stats.guess_count) {
        return true;
    }

    const CirCorrectionWatcher *watcher = &prediction->watcher;
    if (!prediction->is_correcting && watcher->before != NULL) {
        watcher->before(watcher->context);
    }
    prediction->is_correcting = true;
    prediction->stats.rollback_count++;
    prediction->stats.guess_count = guess_count;

    CirContext *context = &prediction->engine->context;
    const CirSnapshot *snapshot = &prediction->guesses[guess_count]->before;
    bool is_restored = false;
    CIR_TIMED(context, "restore", is_restored = cir_world_restore(context->world, snapshot, error));
    return is_restored;
}

static void end_correction(CirPrediction *prediction)
{
    const CirCorrectionWatcher *watcher = &prediction->watcher;
    if (prediction->is_correcting && watcher->after != NULL) {
        watcher->after(watcher->context);
    }
    prediction->is_correcting = false;
}

static void run_final_tick(CirPrediction *prediction, const CirTickSource *source, bool is_repeat)
{
    CirEngine *engine = prediction->engine;
    CirMatchInput input;
    source->get_input(source->context, prediction->confirmed_tick, &input);

    const uint64_t tick = ++prediction->confirmed_tick;
    if (cir_timeline_tick_shared(engine, input.players, is_repeat)) {
        prediction->load_tick = tick;
    }

    const bool wants_hash = source->wants_hash(source->context, tick);
    source->confirm(source->context, tick, wants_hash ? cir_prediction_hash(engine) : 0);
}

static void step_on_guess(CirContext *context, CirGuess *guess, bool is_repeat)
{
    CirDiagnostics *diagnostics = context->diagnostics;
    diagnostics->holds_back = true;
    diagnostics->has_held_back = false;
    context->has_held_back = false;
    context->certainty = CIR_TICK_GUESSED;
    context->phase = is_repeat ? CIR_PHASE_TICK_AGAIN : CIR_PHASE_OUTSIDE;

    cir_world_step(context->world, guess->input.players, CIR_MAX_PLAYERS);

    context->phase = CIR_PHASE_OUTSIDE;
    context->certainty = CIR_TICK_ORDINARY;
    diagnostics->holds_back = false;
    guess->has_held_back = context->has_held_back || diagnostics->has_held_back;
}

// False if there would be no way back, so that the tick has to wait for its final input.
static bool run_guess(CirPrediction *prediction, const CirTickSource *source, bool is_repeat)
{
    CirContext *context = &prediction->engine->context;
    const uint64_t tick = present_tick(prediction);
    if (prediction->stats.guess_count == CIR_MAX_GUESSES) {
        return false;
    }

    CirGuess **slot = &prediction->guesses[prediction->stats.guess_count];
    if (*slot == NULL) {
        *slot = cir_heap_allocate(context->heap, sizeof **slot);
    }

    // If the state that cannot be saved is the true one, the tick that leaves it will say so.
    CirGuess *guess = *slot;
    CirError error;
    if (guess == NULL || !cir_world_snapshot(context->world, &guess->before, &error)) {
        return false;
    }

    source->get_input(source->context, tick, &guess->input);
    step_on_guess(context, guess, is_repeat);
    guess->hash = 0;
    guess->has_hash = source->wants_hash(source->context, tick + 1) &&
                      cir_world_hash(context->world, &guess->hash, &error);
    prediction->stats.guess_count++;
    return true;
}

static bool run_tick(CirPrediction *prediction, const CirTickSource *source, uint64_t known)
{
    const uint64_t tick = present_tick(prediction);
    const bool is_repeat = tick < prediction->latest_tick;
    if (!is_repeat) {
        end_correction(prediction);
    }

    if (tick < known) {
        run_final_tick(prediction, source, is_repeat);
    } else if (!run_guess(prediction, source, is_repeat)) {
        return false;
    }

    if (is_repeat) {
        prediction->stats.depth++;
        prediction->stats.repeated_ticks++;
    } else {
        prediction->latest_tick = tick + 1;
    }
    cir_prediction_end_tick(prediction, is_repeat);
    return true;
}

bool cir_prediction_follow(CirPrediction *prediction, const CirTickSource *source, uint64_t known,
                           uint64_t target, CirError *error)
{
    const double start = cir_clock_seconds();
    prediction->stats.depth = 0;
    prediction->stats.tick_seconds = 0;
    if (!keep_only(prediction, review_guesses(prediction, source, known), error)) {
        return false;
    }

    const uint64_t first = present_tick(prediction);
    bool goes_on = true;
    while (goes_on && present_tick(prediction) < target && !prediction->engine->wants_to_quit) {
        CIR_TIMED(&prediction->engine->context, "tick",
                  goes_on = run_tick(prediction, source, known));
    }
    end_correction(prediction);

    const uint64_t count = present_tick(prediction) - first;
    if (count > 0) {
        prediction->stats.tick_seconds = (cir_clock_seconds() - start) / (double)count;
    }
    return true;
}

bool cir_prediction_undo(CirPrediction *prediction, CirError *error)
{
    return keep_only(prediction, 0, error);
}

void cir_prediction_restart(CirPrediction *prediction, uint64_t tick)
{
    prediction->confirmed_tick = tick;
    prediction->latest_tick = prediction->is_correcting ? prediction->latest_tick : tick;
    prediction->stats.guess_count = 0;
}

void cir_prediction_free(CirPrediction *prediction)
{
    for (uint32_t i = 0; i < CIR_MAX_GUESSES && prediction->guesses[i] != NULL; i++) {
        cir_snapshot_free(&prediction->guesses[i]->before);
        cir_heap_free(prediction->engine->context.heap, prediction->guesses[i]);
        prediction->guesses[i] = NULL;
    }
    prediction->stats.guess_count = 0;
}
