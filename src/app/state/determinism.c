#include "app/state/determinism.h"

#include <inttypes.h>

#include "app/engine.h"
#include "app/state/save.h"
#include "world/save/difference.h"

#define ADVICE "keep all that changes in `state`, not in a local or a global"

static bool list_state(CirEngine *engine, CirStateLister *lister, CirError *error)
{
    CirBuffer bytes = {.heap = engine->context.heap};
    const bool listed =
        cir_save_encode(engine, &bytes, error) &&
        cir_save_list(cir_state_reader_of(&bytes), &engine->registry, lister, error);
    cir_buffer_free(&bytes);
    return listed;
}

static void describe(uint64_t tick, const CirDifferences *differences, CirError *error)
{
    if (differences->count == 0) {
        cir_error_set(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                      "tick %" PRIu64 " is not deterministic: run again, it leaves the same values "
                      "in another order; " ADVICE,
                      tick);
        return;
    }

    const CirDifference *first = &differences->items[0];
    cir_error_set(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                  "tick %" PRIu64 " is not deterministic: \"%s\" is %.200s after one run of it and "
                  "%.200s after another; " ADVICE,
                  tick, first->path, first->before != NULL ? first->before : "absent",
                  first->after != NULL ? first->after : "absent");
}

// Fills the error, and leaves the game as the first run did.
static void explain(const CirDeterminismCheck *check, CirEngine *engine, CirError *error)
{
    CirHeap *heap = engine->context.heap;
    CirWorld *world = engine->context.world;
    CirStateLister first = {.entries = {.heap = heap}};
    CirStateLister second = {.entries = {.heap = heap}};
    CirDifferences differences = {0};

    if (list_state(engine, &second, error) && cir_world_restore(world, &check->after, error) &&
        list_state(engine, &first, error) &&
        cir_differences_find(&first, &second, &differences, error)) {
        describe(cir_world_tick(world), &differences, error);
    }

    CIR_ARRAY_FREE(heap, differences);
    cir_buffer_free(&second.entries);
    cir_buffer_free(&first.entries);
}

bool cir_determinism_step(CirDeterminismCheck *check, CirEngine *engine, const CirTickInput *input,
                          CirError *error)
{
    CirContext *context = &engine->context;
    CirWorld *world = context->world;
    const bool has_start = cir_world_snapshot(world, &check->before, error);
    cir_world_step(world, input->players, CIR_MAX_PLAYERS);

    uint64_t first_hash = 0;
    if (!has_start || !cir_world_hash(world, &first_hash, error) ||
        !cir_world_snapshot(world, &check->after, error) ||
        !cir_world_restore(world, &check->before, error)) {
        return false;
    }

    const CirPhase outer_phase = context->phase;
    context->phase = CIR_PHASE_TICK_AGAIN;
    cir_world_step(world, input->players, CIR_MAX_PLAYERS);
    context->phase = outer_phase;

    uint64_t second_hash = 0;
    if (!cir_world_hash(world, &second_hash, error)) {
        return false;
    }
    if (second_hash != first_hash) {
        explain(check, engine, error);
    }
    return second_hash == first_hash;
}

void cir_determinism_free(CirDeterminismCheck *check)
{
    cir_snapshot_free(&check->before);
    cir_snapshot_free(&check->after);
}
