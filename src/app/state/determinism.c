#include "app/state/determinism.h"

#include <inttypes.h>

#include "app/engine.h"
#include "app/state/save.h"
#include "base/name.h"
#include "script/lua/locals.h"
#include "world/save/difference.h"

#define ADVICE "keep all that changes in `state`, not in a local or a global"

enum {
    MOST_SUSPECTS_NAMED = 4
};

// One more run of the tick.
typedef struct Trial {
    const CirTickInput *input;
    uint64_t expected_hash;
    const CirLuaLocals *suspects;
    bool has_fresh_locals;
} Trial;

static bool list_state(CirEngine *engine, CirStateLister *lister, CirError *error)
{
    CirBuffer bytes = {.heap = engine->context.heap};
    const bool listed =
        cir_save_encode(engine, &bytes, error) &&
        cir_save_list(cir_state_reader_of(&bytes), &engine->registry, lister, error);
    cir_buffer_free(&bytes);
    return listed;
}

// `path` holds the position's text.
static CirPosition position_of(const CirEngine *engine, const CirLuaLocal *local, CirPath *path)
{
    if (local->file[0] == '\0') {
        return CIR_NOWHERE;
    }

    *path = cir_assets_locate(engine->context.assets, local->file);
    return (CirPosition){path->text, {local->line, local->line == 0 ? 0 : 1}};
}

static CirPath name_suspects(const CirLuaLocals *suspects)
{
    CirPath text = {0};
    for (uint32_t i = 0; i < suspects->count && i < MOST_SUSPECTS_NAMED; i++) {
        text =
            cir_path_format("%s%s\"%.40s\"", text.text, i == 0 ? "; the script has changed " : ", ",
                            suspects->items[i].name);
    }
    return cir_path_format("%s%s", text.text,
                           suspects->count > MOST_SUSPECTS_NAMED ? " and more" : "");
}

static void describe(const CirEngine *engine, const Trial *trial, const CirDifferences *differences,
                     CirError *error)
{
    CirPath fault = cir_path_format("run again, it leaves the same values in another order");
    if (differences->count > 0) {
        const CirDifference *first = &differences->items[0];
        fault =
            cir_path_format("\"%.160s\" is %.100s after one run of it and %.100s after another%s",
                            first->path, first->before != NULL ? first->before : "absent",
                            first->after != NULL ? first->after : "absent",
                            trial->has_fresh_locals ? " in a newly loaded game" : "");
    }

    CirPath path;
    const CirLuaLocals *suspects = trial->suspects;
    const CirPosition position =
        suspects->count == 0 ? CIR_NOWHERE : position_of(engine, &suspects->items[0], &path);
    cir_error_set(error, CIR_ERROR_VALUE, position,
                  "tick %" PRIu64 " is not deterministic: %s%s; " ADVICE,
                  cir_world_tick(engine->context.world), fault.text, name_suspects(suspects).text);
}

// Fills the error, and leaves the game as the first run did.
static void explain(const CirDeterminismCheck *check, CirEngine *engine, const Trial *trial,
                    CirError *error)
{
    CirHeap *heap = engine->context.heap;
    CirWorld *world = engine->context.world;
    CirStateLister first = {.entries = {.heap = heap}};
    CirStateLister second = {.entries = {.heap = heap}};
    CirDifferences differences = {0};

    if (list_state(engine, &second, error) && cir_world_restore(world, &check->after, error) &&
        list_state(engine, &first, error) &&
        cir_differences_find(&first, &second, &differences, error)) {
        describe(engine, trial, &differences, error);
    }

    CIR_ARRAY_FREE(heap, differences);
    cir_buffer_free(&second.entries);
    cir_buffer_free(&first.entries);
}

static bool run_trial(const CirDeterminismCheck *check, CirEngine *engine, const Trial *trial,
                      CirError *error)
{
    CirContext *context = &engine->context;
    if (!cir_world_restore(context->world, &check->before, error) ||
        (trial->has_fresh_locals && !cir_lua_locals_make_fresh(context, error))) {
        return false;
    }

    const CirPhase outer_phase = context->phase;
    context->phase = CIR_PHASE_TICK_AGAIN;
    cir_world_step(context->world, trial->input->players, CIR_MAX_PLAYERS);
    context->phase = outer_phase;

    uint64_t hash = 0;
    if (!cir_world_hash(context->world, &hash, error)) {
        return false;
    }
    if (hash != trial->expected_hash) {
        explain(check, engine, trial, error);
    }
    return hash == trial->expected_hash;
}

// A cache is harmless, but a count that has yet to reach its threshold looks just the same.
static void warn_of_changes(CirDeterminismCheck *check, CirEngine *engine,
                            const CirLuaLocals *changed)
{
    check->warned.heap = engine->context.heap;
    for (uint32_t i = 0; i < changed->count; i++) {
        const CirLuaLocal *local = &changed->items[i];
        const uint64_t key = cir_hash(local, sizeof *local) | 1;
        if (cir_map_find(&check->warned, key) != NULL ||
            !cir_map_put(&check->warned, key, (CirMapValue){0})) {
            continue;
        }

        CirPath path;
        CirError warning;
        cir_error_set(&warning, CIR_ERROR_VALUE, position_of(engine, local, &path),
                      "tick %" PRIu64
                      " changes \"%s\", which no save or rewind holds; unless it is "
                      "only a cache, keep it in `state`",
                      cir_world_tick(engine->context.world), local->name);
        warning.is_warning = true;
        cir_diagnostics_add(&engine->diagnostics, &warning);
    }
}

bool cir_determinism_step(CirDeterminismCheck *check, CirEngine *engine, const CirTickInput *input,
                          CirError *error)
{
    CirContext *context = &engine->context;
    CirWorld *world = context->world;
    const bool has_start = cir_lua_locals_begin_tick(context, error) &&
                           cir_world_snapshot(world, &check->before, error);
    cir_world_step(world, input->players, CIR_MAX_PLAYERS);

    uint64_t hash = 0;
    CirLuaLocals changed;
    CirLuaLocals stale;
    if (!has_start || !cir_world_hash(world, &hash, error) ||
        !cir_world_snapshot(world, &check->after, error) ||
        !cir_lua_locals_end_tick(context, &changed, &stale, error)) {
        return false;
    }

    // A local that this tick has set back to its first value is stale all the same.
    const bool has_changes = changed.count > 0 || stale.count > 0;
    const Trial after_rewind = {input, hash, &changed};
    const Trial after_load = {input, hash, stale.count > 0 ? &stale : &changed, true};
    const bool agrees = run_trial(check, engine, &after_rewind, error) &&
                        (!has_changes || run_trial(check, engine, &after_load, error));
    if (agrees) {
        warn_of_changes(check, engine, &changed);
    }
    return cir_lua_locals_put_back(context, agrees ? error : NULL) && agrees;
}

void cir_determinism_free(CirDeterminismCheck *check)
{
    cir_snapshot_free(&check->before);
    cir_snapshot_free(&check->after);
    cir_map_free(&check->warned);
}
