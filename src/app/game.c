#include "app/game.h"

#include "app/engine.h"
#include "base/error_filter.h"

static void report_failed_call(CirNativeGame *game, CirContext *context)
{
    CirError error;
    if (cir_call_take_error(context, &error)) {
        cir_diagnostics_add_once(context->diagnostics, &game->reported, CIR_SAME_CAUSE, &error);
    }
}

static void call_in_phase(CirNativeGame *game, CirContext *context, CirPhase phase,
                          void (*callback)(CirContext *context, void *data))
{
    if (callback == NULL || !game->has_started) {
        return;
    }

    context->phase = phase;
    callback(context, game->callbacks.data);
    context->phase = CIR_PHASE_OUTSIDE;
    report_failed_call(game, context);
}

void cir_native_game_init(CirNativeGame *game, CirContext *context)
{
    game->has_started = true;
    cir_map_clear(&game->reported);
    call_in_phase(game, context, CIR_PHASE_TICK, game->callbacks.init);
}

void cir_native_game_between_ticks(CirNativeGame *game, CirContext *context)
{
    call_in_phase(game, context, CIR_PHASE_OUTSIDE, game->callbacks.between_ticks);
}

void cir_native_game_draw(CirNativeGame *game, CirContext *context)
{
    call_in_phase(game, context, CIR_PHASE_DRAW, game->callbacks.draw);
}

static void tick(CirContext *context, void *data, float seconds)
{
    (void)data;
    CirNativeGame *game = context->engine == NULL ? NULL : &context->engine->game;
    if (game != NULL && game->has_started && game->callbacks.update != NULL) {
        game->callbacks.update(context, game->callbacks.data, seconds);
        report_failed_call(game, context);
    }
}

// NULL unless there is a game with state to keep.
static const CirGame *stateful_game(const CirContext *context)
{
    const CirGame *game = context->engine == NULL ? NULL : &context->engine->game.callbacks;
    return game != NULL && game->state_size > 0 ? game : NULL;
}

static bool save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)data;
    (void)error;
    const CirGame *game = stateful_game(context);
    if (game != NULL) {
        cir_state_write(writer, game->data, game->state_size);
    }
    return true;
}

static bool restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    (void)data;
    const CirGame *game = stateful_game(context);
    return game == NULL || cir_state_read(reader, game->data, game->state_size, error);
}

const CirSystem cir_native_game_system = {
    .name = "native_game",
    .tick = tick,
    .save = save,
    .restore = restore,
};
