// Spreads the lines of sight from one passage through those beyond it.
//
// Following each chain of portals apart is exact, but takes exponential time in an open map. So all
// the chains that reach a passage are merged into one octagon on it, and that is what goes on.
#include "compile/map/visibility/sight.h"

enum {
    SIDE_COUNT = 2 * CIR_PASSAGE_AXES
};

// An octagon that must grow gets this share of its passage's radius more, so it soon settles.
#define SLACK 0.004

// What has reached one passage.
typedef struct Arrival {
    float sides[SIDE_COUNT]; // How far along each axis from the center, and then against each.
    bool is_reached;
    bool is_queued;
} Arrival;

typedef struct Search {
    const CirSight *sight;
    const CirPassage *start;
    Arrival *arrivals;
    uint64_t *queue; // A heap of distances above indices. Nearest first means few repeats.
    uint32_t queued_count;
    uint64_t *seen;
} Search;

static void enqueue(Search *search, uint32_t index)
{
    const CirPoint offset =
        cir_point_sub(search->sight->passages[index].center, search->start->center);
    const uint64_t entry = (uint64_t)fmin(cir_point_length(offset), UINT32_MAX) << 32 | index;

    uint32_t at = search->queued_count++;
    while (at > 0 && search->queue[(at - 1) / 2] > entry) {
        search->queue[at] = search->queue[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    search->queue[at] = entry;
}

static uint32_t dequeue(Search *search)
{
    uint64_t *queue = search->queue;
    const uint32_t nearest = (uint32_t)queue[0];
    const uint64_t last = queue[--search->queued_count];

    uint32_t at = 0;
    for (uint32_t child = 1; child < search->queued_count; child = 2 * at + 1) {
        child += child + 1 < search->queued_count && queue[child + 1] < queue[child];
        if (queue[child] >= last) {
            break;
        }
        queue[at] = queue[child];
        at = child;
    }
    queue[at] = last;
    return nearest;
}

static void arrive(Search *search, uint32_t index, const CirWindow *part)
{
    const CirPassage *passage = &search->sight->passages[index];
    Arrival *arrival = &search->arrivals[index];
    bool has_grown = false;
    for (uint32_t axis = 0; axis < CIR_PASSAGE_AXES; axis++) {
        double reaches[2] = {-INFINITY, -INFINITY};
        for (uint32_t i = 0; i < part->count; i++) {
            const double along =
                cir_point_dot(cir_point_sub(part->points[i], passage->center), passage->axes[axis]);
            reaches[0] = CIR_MAX(reaches[0], along);
            reaches[1] = CIR_MAX(reaches[1], -along);
        }

        for (uint32_t way = 0; way < 2; way++) {
            float *side = &arrival->sides[way * CIR_PASSAGE_AXES + axis];
            if (!arrival->is_reached || reaches[way] > *side) {
                *side = (float)(reaches[way] + SLACK * passage->radius + 2 * CIR_WINDOW_THICKNESS);
                has_grown = true;
            }
        }
    }

    cir_row_add(search->seen, passage->to_cluster);
    arrival->is_reached = true;
    if (has_grown && !arrival->is_queued) {
        arrival->is_queued = true;
        enqueue(search, index);
    }
}

static void find_reached_part(const CirPassage *passage, const Arrival *arrival, CirWindow *part)
{
    cir_window_copy(passage->window, part);
    for (uint32_t i = 0; i < SIDE_COUNT; i++) {
        const CirPoint inwards =
            cir_point_scale(passage->axes[i % CIR_PASSAGE_AXES], i < CIR_PASSAGE_AXES ? -1 : 1);
        const double distance = cir_point_dot(inwards, passage->center) - arrival->sides[i];
        cir_window_clip(part, &(CirSightPlane){inwards, distance});
    }
}

// Whether the start may see anything through the passage that has not been found yet.
static bool leads_to_more(const Search *search, const CirPassage *passage)
{
    for (uint32_t i = 0; i < search->sight->row_words; i++) {
        if ((search->start->beyond[i] & passage->beyond[i] & ~search->seen[i]) != 0) {
            return true;
        }
    }
    return false;
}

static bool is_outside_beam(const CirBeam *beam, const CirPassage *passage)
{
    for (uint32_t i = 0; i < beam->count; i++) {
        if (cir_sight_height(&beam->planes[i], passage->center) < -passage->radius) {
            return true;
        }
    }
    return false;
}

// Keeps the part of a window, which is on the passage `later`, that is ahead of `earlier`.
static bool clip_ahead(CirWindow *window, const CirPassage *later, const CirPassage *earlier)
{
    return cir_window_clip(window, &earlier->plane) || cir_passage_is_level_with(earlier, later);
}

// The lines from the start through what has been reached of a passage.
static void make_beam(const Search *search, uint32_t index, CirBeam *beam)
{
    const CirPassage *passage = &search->sight->passages[index];
    if (cir_passage_is_level_with(search->start, passage)) {
        beam->count = 0;
        return;
    }

    CirWindow source;
    const CirSightPlane behind = cir_sight_plane_flip(&passage->plane);
    cir_window_copy(search->start->window, &source);
    cir_window_clip(&source, &behind);

    CirWindow part;
    find_reached_part(passage, &search->arrivals[index], &part);
    cir_beam_make(&source, &part, beam);
}

static void spread(Search *search, uint32_t index)
{
    const CirSight *sight = search->sight;
    const CirPassage *passage = &sight->passages[index];
    CirBeam beam;
    make_beam(search, index, &beam);

    const uint32_t cluster = passage->to_cluster;
    for (uint32_t i = sight->first_passage[cluster]; i < sight->first_passage[cluster + 1]; i++) {
        const CirPassage *next = &sight->passages[i];
        if (!cir_row_has(search->start->beyond, next->to_cluster) ||
            !cir_row_has(passage->beyond, next->to_cluster) || is_outside_beam(&beam, next) ||
            !leads_to_more(search, next) || !cir_passage_may_follow(search->start, next)) {
            continue;
        }

        CirWindow part;
        cir_window_copy(next->window, &part);
        if (cir_window_clip_to_beam(&part, &beam) && clip_ahead(&part, next, search->start) &&
            clip_ahead(&part, next, passage)) {
            arrive(search, i, &part);
        }
    }
}

bool cir_sight_search(const CirSight *sight, const CirPassage *start, CirArena *scratch,
                      uint64_t *seen)
{
    Search search = {
        .sight = sight,
        .start = start,
        .arrivals = CIR_ARENA_NEW(scratch, Arrival, sight->passage_count),
        .queue = cir_arena_push_uncleared(scratch, sight->passage_count * sizeof(uint64_t)),
        .seen = seen,
    };
    if (search.arrivals == NULL || search.queue == NULL) {
        return false;
    }

    arrive(&search, (uint32_t)(start - sight->passages), start->window);
    while (search.queued_count > 0) {
        const uint32_t index = dequeue(&search);
        search.arrivals[index].is_queued = false;
        if (leads_to_more(&search, &sight->passages[index])) {
            spread(&search, index);
        }
    }
    return true;
}
