#include "nav/layout.h"

#include "base/context.h"
#include "base/name.h"
#include "base/sort.h"
#include "cirrate/worlds.h"

// One entity's volume of one role, as the layout has it and as the components do. Either is NULL
// if it is not there.
typedef struct Pair {
    const CirNavVolume *taken;
    const CirNavVolume *wanted;
    bool is_changing;
} Pair;

typedef struct Update {
    const CirNavGrid *grid;
    Pair *pairs; // By rank.
    uint32_t pair_count;
    bool *is_rebuilt; // For each tile.
    uint32_t rebuilt_count;
} Update;

static uint32_t rank_of(const CirNavVolume *volume)
{
    return volume->entity.index * CIR_NAV_ROLE_COUNT + volume->role;
}

static uint32_t rank_of_pair(const Pair *pair)
{
    return rank_of(pair->taken != NULL ? pair->taken : pair->wanted);
}

void cir_nav_layout_hash(CirNavLayout *layout)
{
    const size_t size = layout->volumes.count * sizeof(CirNavVolume);
    layout->hash = size == 0 ? 0 : cir_hash(layout->volumes.items, size);
}

void cir_nav_layout_reset(CirNavLayout *layout, CirEntity entity, CirWorldId world)
{
    layout->header = (CirNavLayoutHeader){.entity = entity, .world = world, .is_behind = true};
    layout->volumes.count = 0;
    cir_nav_layout_hash(layout);
}

static uint32_t count_components(CirContext *context)
{
    uint32_t count = 0;
    for (CirNavRole role = 0; role < CIR_NAV_ROLE_COUNT; role++) {
        count += cir_component_array(context, cir_nav_role_component(role)).count;
    }
    return count;
}

static uint32_t read_volumes(CirContext *context, CirWorldId world, float radius,
                             CirNavVolume *volumes)
{
    uint32_t count = 0;
    for (CirNavRole role = 0; role < CIR_NAV_ROLE_COUNT; role++) {
        const CirComponentType *type = cir_nav_role_component(role);
        const CirComponentArray all = cir_component_array(context, type);
        for (uint32_t i = 0; i < all.count; i++) {
            const void *item = (const char *)all.items + (size_t)i * type->type->size;
            const CirEntity entity = all.entities[i];
            count += cir_entity_equals(cir_entity_world(context, entity), world) &&
                     cir_nav_volume_read(context, role, entity, item, radius, &volumes[count]);
        }
    }
    return count;
}

static int compare_ranks(const void *left, const void *right)
{
    const uint32_t a = rank_of(*(const CirNavVolume *const *)left);
    const uint32_t b = rank_of(*(const CirNavVolume *const *)right);
    return (a > b) - (a < b);
}

static void pair_up(Update *update, const CirNavLayout *layout, const CirNavVolume **wanted,
                    uint32_t wanted_count)
{
    const CirNavVolume *taken = layout->volumes.items;
    uint32_t next_taken = 0;
    uint32_t next_wanted = 0;
    while (next_taken < layout->volumes.count || next_wanted < wanted_count) {
        const bool has_taken = next_taken < layout->volumes.count;
        const bool has_wanted = next_wanted < wanted_count;
        const uint64_t taken_rank = has_taken ? rank_of(&taken[next_taken]) : UINT64_MAX;
        const uint64_t wanted_rank = has_wanted ? rank_of(wanted[next_wanted]) : UINT64_MAX;

        Pair *pair = &update->pairs[update->pair_count++];
        pair->taken = taken_rank <= wanted_rank ? &taken[next_taken++] : NULL;
        pair->wanted = wanted_rank <= taken_rank ? wanted[next_wanted++] : NULL;
    }
}

static bool begin(CirContext *context, const CirNavLayout *layout, CirArena *scratch,
                  Update *update)
{
    const uint32_t most = count_components(context);
    CirNavVolume *volumes = CIR_ARENA_NEW(scratch, CirNavVolume, most);
    const CirNavVolume **wanted = CIR_ARENA_NEW(scratch, const CirNavVolume *, most);
    update->pairs = CIR_ARENA_NEW(scratch, Pair, most + layout->volumes.count);
    update->is_rebuilt = CIR_ARENA_NEW(scratch, bool, update->grid->tile_count);
    if (volumes == NULL || wanted == NULL || update->pairs == NULL || update->is_rebuilt == NULL) {
        return false;
    }

    const float radius = update->grid->settings.radius;
    const uint32_t count = read_volumes(context, layout->header.world, radius, volumes);
    for (uint32_t i = 0; i < count; i++) {
        wanted[i] = &volumes[i];
    }
    cir_sort(wanted, count, sizeof(const CirNavVolume *), compare_ranks);
    pair_up(update, layout, wanted, count);
    return true;
}

// Counts a volume's tiles that are not being rebuilt yet, and with `claims` makes them so.
static uint32_t visit_tiles(Update *update, const CirNavVolume *volume, bool claims)
{
    if (volume == NULL) {
        return 0;
    }

    uint32_t count = 0;
    const CirNavTileRange range = cir_nav_volume_tiles(volume, update->grid);
    for (uint32_t row = range.first_row; row < range.end_row; row++) {
        for (uint32_t column = range.first_column; column < range.end_column; column++) {
            bool *is_rebuilt = &update->is_rebuilt[row * update->grid->columns + column];
            count += !*is_rebuilt;
            *is_rebuilt |= claims;
        }
    }
    return count;
}

// A volume that moves mostly stays on its tiles, so the larger of its two counts stands for both.
static bool try_change(Update *update, Pair *pair, uint32_t budget)
{
    const uint32_t left = visit_tiles(update, pair->taken, false);
    const uint32_t entered = visit_tiles(update, pair->wanted, false);
    const uint32_t cost = CIR_MAX(left, entered);
    if (cost > 0 && update->rebuilt_count > 0 && update->rebuilt_count + cost > budget) {
        return false;
    }

    update->rebuilt_count += visit_tiles(update, pair->taken, true);
    update->rebuilt_count += visit_tiles(update, pair->wanted, true);
    pair->is_changing = true;
    return true;
}

static void choose_changes(Update *update, CirNavLayoutHeader *header, uint32_t budget)
{
    uint32_t first = 0;
    while (first < update->pair_count && rank_of_pair(&update->pairs[first]) < header->next_turn) {
        first++;
    }

    header->pending_count = 0;
    header->next_turn = 0;
    const float tolerance = update->grid->settings.cell_size / 2;
    for (uint32_t i = 0; i < update->pair_count; i++) {
        Pair *pair = &update->pairs[(first + i) % update->pair_count];
        const bool is_same = pair->taken != NULL && pair->wanted != NULL &&
                             cir_nav_volume_is_like(pair->taken, pair->wanted, tolerance);
        if (!is_same && !try_change(update, pair, budget) && header->pending_count++ == 0) {
            header->next_turn = rank_of_pair(pair);
        }
    }
}

static CirNavUpdate apply_changes(const Update *update, CirNavLayout *layout, CirHeap *heap,
                                  CirArena *scratch)
{
    CirNavVolume *volumes = CIR_ARENA_NEW(scratch, CirNavVolume, update->pair_count);
    if (volumes == NULL) {
        return CIR_NAV_OUT_OF_MEMORY;
    }

    // A volume that only moves keeps its area, and so the tiles of others keep their shapes.
    CirNavAreas areas = cir_nav_areas_list(layout->volumes.items, layout->volumes.count);
    bool has_areas = true;
    uint32_t count = 0;
    for (uint32_t i = 0; i < update->pair_count; i++) {
        const Pair *pair = &update->pairs[i];
        const CirNavVolume *kept = pair->is_changing ? pair->wanted : pair->taken;
        if (kept != NULL) {
            volumes[count] = *kept;
            has_areas &= !pair->is_changing || cir_nav_areas_assign(&areas, &volumes[count]);
            count++;
        }
    }

    if (!CIR_ARRAY_RESIZE(heap, layout->volumes, count)) {
        return CIR_NAV_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        layout->volumes.items[i] = volumes[i];
    }
    cir_nav_layout_hash(layout);
    return has_areas ? CIR_NAV_UPDATED : CIR_NAV_TOO_MANY_KINDS;
}

CirNavUpdate cir_nav_layout_update(CirContext *context, CirNavLayout *layout,
                                   const CirNavGrid *grid, uint32_t budget, CirArena *scratch)
{
    Update update = {grid};
    if (!begin(context, layout, scratch, &update)) {
        return CIR_NAV_OUT_OF_MEMORY;
    }

    CirNavLayoutHeader *header = &layout->header;
    choose_changes(&update, header, header->is_settled ? budget : UINT32_MAX);
    const CirNavUpdate result = apply_changes(&update, layout, context->heap, scratch);

    header->is_settled = true;
    header->is_behind = header->pending_count > 0 || result == CIR_NAV_OUT_OF_MEMORY;
    return result;
}
