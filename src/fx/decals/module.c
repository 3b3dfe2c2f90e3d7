// The decals' system saves and hashes nothing. It is one so that its data goes with the world, and
// so that it hears of a rewind.
#include "fx/decals/module.h"

#include "base/context.h"
#include "fx/cues.h"
#include "fx/decals/api.h"
#include "fx/decals/decals.h"

static bool create(CirContext *context, void *data, CirError *error)
{
    (void)error;

    CirDecals *decals = data;
    decals->blocks.firsts.heap = context->heap;
    decals->warned.heap = context->heap;
    decals->last_placed_by_key.heap = context->heap;
    return true;
}

static void destroy(CirContext *context, void *data)
{
    CirDecals *decals = data;
    cir_decal_blocks_free(&decals->blocks);
    cir_map_free(&decals->warned);
    cir_map_free(&decals->last_placed_by_key);
    CIR_ARRAY_FREE(context->heap, decals->marks);
    CIR_ARRAY_FREE(context->heap, decals->placed);
    CIR_ARRAY_FREE(context->heap, decals->last_placed);
    CIR_ARRAY_FREE(context->heap, decals->vertices);
    CIR_ARRAY_FREE(context->heap, decals->spare_vertices);
    CIR_ARRAY_FREE(context->heap, decals->shown);
    CIR_ARRAY_FREE(context->heap, decals->latest_patches);
}

static void tick(CirContext *context, void *data, float seconds)
{
    (void)seconds;

    CirDecals *decals = data;
    if (decals->is_restored && cir_cue_is_live(context)) {
        cir_marks_settle(context, decals);
    }
}

static bool rebuild(CirContext *context, void *data, CirStateReader *exact, CirError *error)
{
    (void)context;
    (void)exact;
    (void)error;

    CirDecals *decals = data;
    decals->is_restored = true;
    return true;
}

const CirSystem cir_decal_system = {
    .name = "decals",
    .size = sizeof(CirDecals),
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .rebuild = rebuild,
};

void cir_decals_forget(CirContext *context)
{
    CirDecals *decals = cir_system_data(context, &cir_decal_system);
    decals->marks.count = 0;
    decals->mark_count = 0;
}

const CirModule cir_decal_module = {
    .name = "decals",
    .components = CIR_ALL(CirComponentType, &cir_decal_component),
    .systems = CIR_ALL(CirSystem, &cir_decal_system),
    .services = CIR_ALL(CirService, &cir_decal_service),
    .variables = CIR_ALL(CirVariableDesc, &cir_decal_budget_variable),
    .apis = CIR_ALL(CirApi, &cir_decal_api),
};
