#include "app/game.h"

#include "app/engine.h"
#include "base/error_filter.h"
#include "base/name.h"
#include "base/schema_type.h"
#include "world/component_check.h"
#include "world/save/record.h"
#include "world/state_stream.h"

#include <inttypes.h>

static void call_in_phase(CirNativeGame *game, CirContext *context, CirPhase phase,
                          void (*callback)(CirContext *context, void *data))
{
    if (callback == NULL || !game->has_started) {
        return;
    }

    context->phase = phase;
    callback(context, game->callbacks.data);
    context->phase = CIR_PHASE_OUTSIDE;
    cir_call_report_errors(context, &game->reported);
}

void cir_native_game_init(CirNativeGame *game, CirContext *context)
{
    game->has_started = true;
    cir_map_clear(&game->reported);
    call_in_phase(game, context, CIR_PHASE_TICK, game->callbacks.init);
}

bool cir_native_game_migrate(CirNativeGame *game, CirContext *context, uint32_t from_version,
                             CirError *error)
{
    if (game->callbacks.migrate == NULL) {
        return true;
    }

    const CirPhase outer_phase = context->phase;
    context->phase = CIR_PHASE_TICK;
    game->callbacks.migrate(context, game->callbacks.data, from_version);
    context->phase = outer_phase;

    const bool has_failed = cir_call_take_error(context, error);
    cir_call_report_errors(context, &game->reported);
    return !has_failed;
}

void cir_native_game_rewound(CirNativeGame *game, CirContext *context)
{
    call_in_phase(game, context, CIR_PHASE_TICK, game->callbacks.rewound);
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
        cir_call_report_errors(context, &game->reported);
    }
}

// NULL unless there is a game with state to keep.
static const CirGame *stateful_game(const CirContext *context)
{
    const CirGame *game = context->engine == NULL ? NULL : &context->engine->game.callbacks;
    return game != NULL && game->state_size > 0 ? game : NULL;
}

// The first byte of what is saved.
enum {
    FORM_NONE,
    FORM_BYTES,
    FORM_RECORD,
};

static bool save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)data;
    const CirGame *game = stateful_game(context);
    if (game == NULL) {
        cir_state_write(writer, &(uint8_t){FORM_NONE}, 1);
    } else if (game->state_type == NULL || !writer->is_portable) {
        cir_state_write(writer, &(uint8_t){FORM_BYTES}, 1);
        cir_state_write(writer, &(uint64_t){game->state_size}, sizeof(uint64_t));
        cir_state_write(writer, game->data, game->state_size);
    } else if (cir_component_check_type(game->state_type, error)) {
        cir_state_write(writer, &(uint8_t){FORM_RECORD}, 1);
        cir_record_write_layout(writer, game->state_type);
        cir_record_write(writer, game->state_type, game->data);
    } else {
        return false;
    }
    return true;
}

static bool restore_bytes(const CirGame *game, CirStateReader *reader, CirError *error)
{
    uint64_t size = 0;
    if (!cir_state_read(reader, &size, sizeof size, error)) {
        return false;
    }
    if (game == NULL || size != game->state_size) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "the game's state in C was saved with another size; give CirGame a "
                        "`state_type`, so that saves outlive such a change");
    }
    return cir_state_read(reader, game->data, size, error);
}

static bool restore_record(CirHeap *heap, const CirGame *game, CirStateReader *reader,
                           CirError *error)
{
    if (game == NULL || game->state_type == NULL) {
        return cir_state_fail_mismatch(error);
    }

    CirArena arena = {.heap = heap};
    CirSavedLayout layout;
    cir_type_initialize(game->state_type, game->data);
    const bool read = cir_record_read_layout(reader, &arena, game->state_type, &layout, error) &&
                      cir_record_read(reader, &layout, game->data, error);
    cir_arena_free(&arena);
    return read;
}

static bool restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    (void)data;
    const CirGame *game = stateful_game(context);
    uint8_t form = 0;
    if (!cir_state_read(reader, &form, sizeof form, error)) {
        return false;
    }
    if (form == FORM_RECORD) {
        return restore_record(context->heap, game, reader, error);
    }
    return form == FORM_NONE || restore_bytes(game, reader, error);
}

static bool list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    uint8_t form = 0;
    if (!cir_state_read(reader, &form, sizeof form, error)) {
        return false;
    }
    if (form == FORM_BYTES) {
        cir_state_list(lister, "game", "bytes with the hash %016" PRIx64,
                       cir_hash(reader->bytes, reader->size));
    }

    CirArena arena = {.heap = lister->entries.heap};
    CirSavedLayout layout;
    const bool listed =
        form != FORM_RECORD || (cir_record_read_layout(reader, &arena, NULL, &layout, error) &&
                                cir_record_list(reader, &layout, "game", lister, error));
    cir_arena_free(&arena);
    return listed;
}

const CirSystem cir_native_game_system = {
    .name = "native_game",
    .tick = tick,
    .save = save,
    .restore = restore,
    .list = list,
};
