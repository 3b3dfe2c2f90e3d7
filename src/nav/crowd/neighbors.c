// Finds each agent's nearest neighbours, in a hashed grid that is filled anew each tick.
#include "nav/crowd/crowd.h"

#include "nav/crowd/flat.h"

#include <string.h>

#define LOOK_SECONDS 0.6f // It notices those whom it would reach in this time.
#define LEAST_LOOK 0.5f   // And, however slow it is, those within this many metres.
#define MOST_LOOK 8.0f

// A copy of what the search reads, so that it stays within one run of memory.
typedef struct CirGridEntry {
    CirVec2 position;
    float radius;
    float bottom;
    float top;
    uint32_t world;
    uint32_t cell;
    uint32_t mover;
} CirGridEntry;

// The widest gap to a neighbour.
static float look_of(const CirAgent *agent, const CirCrowdMover *mover)
{
    const float ahead = mover->is_resting ? 0 : agent->speed * LOOK_SECONDS;
    return CIR_MIN(LEAST_LOOK + ahead, MOST_LOOK);
}

static int32_t column_of(const CirCrowdGrid *grid, float metres)
{
    const float column = floorf(metres / grid->cell_size);
    return (int32_t)CIR_MAX(CIR_MIN(column, 1e9f), -1e9f);
}

// Cells that are 65,536 apart get the same number, which only costs a test of distance.
static uint32_t cell_at(int32_t column, int32_t row)
{
    return (uint32_t)column << 16 | ((uint32_t)row & 0xffff);
}

static uint32_t cell_of(const CirCrowdGrid *grid, CirVec2 position)
{
    return cell_at(column_of(grid, position.x), column_of(grid, position.y));
}

static uint32_t bucket_of(const CirCrowdGrid *grid, uint32_t cell)
{
    return (uint32_t)((cell * 0x9e3779b97f4a7c15u) >> 40) & grid->bucket_mask;
}

// The cells are sized so that nobody looks at more than a few across.
static uint32_t measure(CirCrowd *crowd)
{
    float widest = 0;
    float longest_look = LEAST_LOOK;
    uint32_t count = 0;
    for (uint32_t i = 0; i < crowd->movers.count; i++) {
        const CirCrowdMover *mover = &crowd->movers.items[i];
        if (mover->is_present) {
            widest = CIR_MAX(widest, mover->disc.radius);
            count++;
        }
        if (mover->is_present && mover->is_walking) {
            longest_look = CIR_MAX(longest_look, look_of(&crowd->agents[i], mover));
        }
    }

    crowd->grid.widest = widest;
    crowd->grid.cell_size = (longest_look + 2 * widest) * 0.67f;
    return count;
}

static CirGridEntry entry_of(const CirCrowdGrid *grid, const CirCrowdMover *mover, uint32_t index)
{
    return (CirGridEntry){
        .position = mover->disc.position,
        .radius = mover->disc.radius,
        .bottom = mover->feet.y,
        .top = mover->feet.y + mover->height,
        .world = mover->world,
        .cell = cell_of(grid, mover->disc.position),
        .mover = index,
    };
}

bool cir_crowd_fill_grid(CirCrowd *crowd, CirHeap *heap)
{
    CirCrowdGrid *grid = &crowd->grid;
    const uint32_t count = measure(crowd);
    uint32_t bucket_count = 16;
    while (bucket_count < 2 * crowd->movers.count) {
        bucket_count *= 2;
    }
    if (!CIR_ARRAY_RESERVE(heap, grid->entries, crowd->movers.count) ||
        !CIR_ARRAY_RESIZE(heap, grid->bucket_starts, bucket_count + 1)) {
        return false;
    }
    grid->entries.count = count;
    grid->bucket_mask = bucket_count - 1;

    // A counting sort: each bucket's number goes from its size, to its end, to its start.
    uint32_t *starts = grid->bucket_starts.items;
    const CirCrowdMover *movers = crowd->movers.items;
    memset(starts, 0, grid->bucket_starts.count * sizeof *starts);
    for (uint32_t i = 0; i < crowd->movers.count; i++) {
        starts[bucket_of(grid, cell_of(grid, movers[i].disc.position))] += movers[i].is_present;
    }
    for (uint32_t i = 1; i <= bucket_count; i++) {
        starts[i] += starts[i - 1];
    }
    for (uint32_t i = 0; i < crowd->movers.count; i++) {
        if (movers[i].is_present) {
            const CirGridEntry entry = entry_of(grid, &movers[i], i);
            grid->entries.items[--starts[bucket_of(grid, entry.cell)]] = entry;
        }
    }
    return true;
}

// Ties go by index, so the result does not depend on how the grid is cut.
static bool is_nearer(CirNeighbor left, CirNeighbor right)
{
    return left.gap < right.gap || (left.gap == right.gap && left.mover < right.mover);
}

static void offer(CirCrowdMover *mover, CirNeighbor neighbor)
{
    CirNeighbor *neighbors = mover->neighbors;
    if (mover->neighbor_count < CIR_MOST_NEIGHBORS) {
        mover->neighbor_count++;
    } else if (!is_nearer(neighbor, neighbors[CIR_MOST_NEIGHBORS - 1])) {
        return;
    }

    uint32_t place = mover->neighbor_count - 1;
    for (; place > 0 && is_nearer(neighbor, neighbors[place - 1]); place--) {
        neighbors[place] = neighbors[place - 1];
    }
    neighbors[place] = neighbor;
}

static void search_cell(const CirCrowdGrid *grid, const CirGridEntry *self, uint32_t cell,
                        float look, CirCrowdMover *mover)
{
    const uint32_t *start = &grid->bucket_starts.items[bucket_of(grid, cell)];
    for (uint32_t i = start[0]; i < start[1]; i++) {
        const CirGridEntry *other = &grid->entries.items[i];
        const CirVec2 between = cir_flat_between(self->position, other->position);
        const float radii = self->radius + other->radius;
        const float squared = cir_flat_dot(between, between);
        if (squared > (look + radii) * (look + radii)) {
            continue;
        }

        const bool is_level = other->bottom < self->top && self->bottom < other->top;
        if (is_level && other->cell == cell && other->world == self->world &&
            other->mover != self->mover) {
            offer(mover, (CirNeighbor){other->mover, sqrtf(squared) - radii});
        }
    }
}

void cir_crowd_find_neighbors(CirCrowd *crowd, uint32_t index)
{
    const CirCrowdGrid *grid = &crowd->grid;
    CirCrowdMover *mover = &crowd->movers.items[index];
    if (!mover->is_present) {
        return;
    }

    const CirGridEntry self = entry_of(grid, mover, index);
    const float look = look_of(&crowd->agents[index], mover);
    const float range = look + self.radius + grid->widest;
    const int32_t first_column = column_of(grid, self.position.x - range);
    const int32_t last_column = column_of(grid, self.position.x + range);
    const int32_t first_row = column_of(grid, self.position.y - range);
    const int32_t last_row = column_of(grid, self.position.y + range);

    for (int32_t column = first_column; column <= last_column; column++) {
        for (int32_t row = first_row; row <= last_row; row++) {
            search_cell(grid, &self, cell_at(column, row), look, mover);
        }
    }
}
