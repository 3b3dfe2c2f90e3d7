// Keeps the decals that a game has added: in order of age, and within the budget.
#include "fx/decals/decals.h"

#include "base/variables.h"
#include "fx/cues.h"
#include "world/state.h"

#include <string.h>

enum {
    DEFAULT_BUDGET = 512
};

const CirVariableDesc cir_decal_budget_variable = {
    .name = "decals.budget",
    .doc = "The most decals that `decal.add` keeps. After that, the oldest gives way.",
    .initial = {&cir_type_uint, {.natural = DEFAULT_BUDGET}},
    .min = 0,
    .max = 8192,
};

// The patches of one decal.
typedef struct Range {
    uint32_t first;
    uint32_t end;
} Range;

static uint32_t budget_of(const CirContext *context)
{
    const CirVariable *variable =
        context->variables == NULL
            ? NULL
            : cir_variables_find(context->variables, cir_decal_budget_variable.name);
    return variable == NULL ? DEFAULT_BUDGET : variable->value.natural;
}

static Range range_from(const CirPatches *marks, uint32_t first)
{
    Range range = {first, first};
    while (range.end < marks->count &&
           marks->items[range.end].serial == marks->items[first].serial) {
        range.end++;
    }
    return range;
}

// The range holds whole decals.
static void drop(CirDecals *decals, Range range)
{
    CirPatches *marks = &decals->marks;
    for (uint32_t i = range.first; i < range.end; i = range_from(marks, i).end) {
        decals->mark_count--;
    }

    memmove(&marks->items[range.first], &marks->items[range.end],
            (marks->count - range.end) * sizeof *marks->items);
    marks->count -= range.end - range.first;
}

void cir_marks_drop_through(CirDecals *decals, uint32_t index)
{
    drop(decals, (Range){0, range_from(&decals->marks, index).end});
}

static bool is_spent(const CirWorld *world, const CirPatch *patch)
{
    if (!cir_entities_contain(&world->entities, patch->receiver) ||
        (patch->model != 0 && patch->vertex_count == 0)) {
        return true;
    }

    const uint8_t slot = cir_partitions_traits(&world->partitions, patch->receiver.index).partition;
    return world->partitions.items[slot].ticks * cir_world_tick_seconds(world) >= patch->life.end;
}

// The oldest of which nothing shows, or else the oldest.
static Range least_missed(const CirWorld *world, const CirPatches *marks)
{
    for (Range range = range_from(marks, 0); range.first < marks->count;
         range = range_from(marks, range.end)) {
        bool shows = false;
        for (uint32_t i = range.first; !shows && i < range.end; i++) {
            shows = !is_spent(world, &marks->items[i]);
        }
        if (!shows) {
            return range;
        }
    }
    return range_from(marks, 0);
}

// A restore is followed by ticks that are simulated again, so only later is it known where the
// rewind ends. Ticks that correct a guess leave their marks anew.
static void drop_undone(const CirContext *context, CirDecals *decals)
{
    const bool is_in_tick = context->phase == CIR_PHASE_TICK ||
                            (context->phase == CIR_PHASE_TICK_AGAIN && cir_cue_is_live(context));
    const uint64_t first_undone = cir_world_tick(context->world) + !is_in_tick;
    Range undone = {decals->marks.count, decals->marks.count};
    while (undone.first > 0 &&
           decals->marks.items[undone.first - 1].life.born_tick >= first_undone) {
        undone.first--;
    }

    if (undone.first < undone.end) {
        drop(decals, undone);
    }
    decals->is_restored = false;
}

void cir_marks_settle(CirContext *context, CirDecals *decals)
{
    if (decals->is_restored) {
        drop_undone(context, decals);
    }

    const uint32_t budget = budget_of(context);
    while (decals->mark_count > budget) {
        drop(decals, least_missed(context->world, &decals->marks));
    }
}

bool cir_marks_add(CirContext *context, CirDecals *decals, CirDecalSite *site)
{
    cir_marks_settle(context, decals);

    const uint32_t old_count = decals->marks.count;
    site->patch.serial = ++decals->last_serial;
    const bool has_room = cir_decal_lay(context, decals, site, &decals->marks);
    decals->mark_count += decals->marks.count > old_count;

    cir_marks_settle(context, decals);
    return has_room;
}
