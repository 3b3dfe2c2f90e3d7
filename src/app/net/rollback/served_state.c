#include "app/net/rollback/served_state.h"

#include "app/engine.h"
#include "app/net/rollback/mismatch.h"
#include "app/state/rewind.h"
#include "app/state/save.h"
#include "base/name.h"

bool cir_served_state_write(CirEngine *engine, CirBuffer *bytes, CirError *error)
{
    uint64_t hash = 0;
    if (!cir_engine_hash(engine, &hash, error)) {
        return false;
    }

    const CirName level = engine->content.level;
    CirStateWriter writer = {.buffer = bytes};
    cir_state_write(&writer, &hash, sizeof hash);
    cir_state_write_text(&writer, level == 0 ? "" : cir_name_text(level));
    if (!cir_save_encode(engine, bytes, error)) {
        return false;
    }

    cir_rewind_write_history(engine, bytes);
    return !bytes->failed || cir_fail_memory(error);
}

bool cir_served_state_parse(CirStateReader bytes, CirServedState *state, CirError *error)
{
    const bool is_read = cir_state_read(&bytes, &state->hash, sizeof state->hash, error) &&
                         cir_state_read_text(&bytes, &state->level, error);
    state->save = bytes;
    return is_read;
}

// A save is lenient: it drops what this game lacks, and gives defaults for the rest.
static bool check_arrival(CirEngine *engine, const CirServedState *state, CirError *error)
{
    uint64_t hash = 0;
    if (!cir_engine_hash(engine, &hash, error)) {
        return false;
    }
    if (hash == state->hash) {
        return true;
    }

    CirBuffer own = {.heap = engine->context.heap};
    const CirPath difference =
        cir_save_encode(engine, &own, NULL)
            ? cir_mismatch_describe(engine, cir_state_reader_of(&own), state->save)
            : cir_path_format("the hashes differ");
    cir_buffer_free(&own);
    return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "it does not load as it was sent: %.380s; use the same engine and plug-ins",
                    difference.text);
}

static bool load_exactly(CirEngine *engine, const CirServedState *state, CirError *error)
{
    CirContext *context = &engine->context;
    const uint64_t seed = engine->content.seed;
    CirSnapshot before = {0};
    CirError fault;
    const bool can_undo = cir_world_snapshot(context->world, &before, &fault);

    // Another build's exact parts are taken too, since the hash shows whether they fit.
    context->keeps_exact_parts = true;
    const bool is_decoded = cir_save_decode(engine, state->save, error);
    context->keeps_exact_parts = false;

    const bool is_exact = is_decoded && check_arrival(engine, state, error);
    if (is_decoded && !is_exact && can_undo) {
        cir_world_restore(context->world, &before, &fault);
        engine->content.seed = seed;
    }
    cir_snapshot_free(&before);
    return is_exact;
}

bool cir_served_state_load(CirEngine *engine, const CirServedState *state, CirError *error)
{
    if (!load_exactly(engine, state, error)) {
        return false;
    }

    CirContent *content = &engine->content;
    if (state->level[0] != '\0' && cir_name(state->level) != content->level) {
        content->level = cir_name(state->level);
        content->chosen_level = content->level;
    }
    cir_save_start_timeline(engine, state->save);
    return true;
}
