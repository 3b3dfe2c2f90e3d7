#include "compile/map/visibility/sight.h"

#include "compile/lightmap/atlas.h"
#include "map/bsp.h"

#include <stdatomic.h>
#include <string.h>

enum {
    // A search is pruned by the results of earlier waves alone, so none depends on timing.
    WAVE_SIZE = 256,
    FLOOD_GRAIN = 64,
    SEARCH_GRAIN = 4,
};

static CirPassage make_passage(const CirClusterPortal *portal, const CirWindow *window)
{
    const CirVec4 plane = portal->plane;
    CirPassage passage = {
        .plane = {{{plane.x, plane.y, plane.z}}, plane.w},
        .window = window,
        .from_cluster = portal->back_cluster,
        .to_cluster = portal->front_cluster,
    };

    for (uint32_t i = 0; i < window->count; i++) {
        passage.center =
            cir_point_add_scaled(passage.center, window->points[i], 1.0 / window->count);
    }
    for (uint32_t i = 0; i < window->count; i++) {
        const CirPoint spoke = cir_point_sub(window->points[i], passage.center);
        passage.radius = fmax(passage.radius, cir_point_length(spoke));
    }

    CirVec3 axes[2];
    cir_chart_axes(cir_point_round(passage.plane.normal), axes);
    passage.axes[0] = cir_point(axes[0]);
    passage.axes[2] = cir_point(axes[1]);
    passage.axes[1] = cir_point_unit(cir_point_add(passage.axes[0], passage.axes[2]));
    passage.axes[3] = cir_point_unit(cir_point_sub(passage.axes[2], passage.axes[0]));
    return passage;
}

// Counts down from where each cluster's passages end, which leaves where they start.
static void list_passages(CirSight *sight, const CirPortalGraph *graph, CirWindow *windows)
{
    const CirClusterPortal *portals = CIR_ITEMS(graph->portals);
    for (uint32_t i = 0; i < graph->portals.count; i++) {
        sight->first_passage[portals[i].front_cluster]++;
        sight->first_passage[portals[i].back_cluster]++;
    }
    for (uint32_t i = 0; i < sight->cluster_count; i++) {
        sight->first_passage[i + 1] += sight->first_passage[i];
    }

    for (uint32_t i = 0; i < graph->portals.count; i++) {
        const CirClusterPortal *portal = &portals[i];
        const CirVec3 normal = {{portal->plane.x, portal->plane.y, portal->plane.z}};
        cir_window_make(CIR_ITEMS(graph->points) + portal->first_point, portal->point_count, normal,
                        &windows[i]);

        CirPassage passage = make_passage(portal, &windows[i]);
        sight->passages[--sight->first_passage[passage.from_cluster]] = passage;

        passage.plane = cir_sight_plane_flip(&passage.plane);
        passage.from_cluster = portal->front_cluster;
        passage.to_cluster = portal->back_cluster;
        sight->passages[--sight->first_passage[passage.from_cluster]] = passage;
    }
}

static bool reaches(const CirPassage *passage, const CirSightPlane *plane)
{
    const double height = cir_sight_height(plane, passage->center);
    return height > CIR_WINDOW_THICKNESS ||
           (height > -passage->radius && cir_window_reaches(passage->window, plane));
}

bool cir_passage_is_level_with(const CirPassage *passage, const CirPassage *other)
{
    const CirSightPlane behind = cir_sight_plane_flip(&passage->plane);
    return cir_point_dot(passage->plane.normal, other->plane.normal) > 0.99 &&
           !reaches(other, &passage->plane) && !reaches(other, &behind);
}

// A line crosses each plane once, so a later passage is ahead of the first, and that is behind it.
bool cir_passage_may_follow(const CirPassage *first, const CirPassage *later)
{
    const CirSightPlane behind = cir_sight_plane_flip(&later->plane);
    return (reaches(later, &first->plane) || cir_passage_is_level_with(first, later)) &&
           (reaches(first, &behind) || cir_passage_is_level_with(later, first));
}

// Gives the number of clusters that it finds.
static uint32_t flood(const CirSight *sight, const CirPassage *start, uint32_t *queue)
{
    uint32_t count = 0;
    queue[count++] = start->to_cluster;
    cir_row_add(start->beyond, start->to_cluster);

    for (uint32_t done = 0; done < count; done++) {
        const uint32_t cluster = queue[done];
        for (uint32_t i = sight->first_passage[cluster]; i < sight->first_passage[cluster + 1];
             i++) {
            const CirPassage *next = &sight->passages[i];
            if (!cir_row_has(start->beyond, next->to_cluster) &&
                cir_passage_may_follow(start, next)) {
                cir_row_add(start->beyond, next->to_cluster);
                queue[count++] = next->to_cluster;
            }
        }
    }
    return count;
}

typedef struct Flooding {
    CirSight *sight;
    atomic_bool is_short_of_memory;
} Flooding;

static void flood_range(void *context, uint32_t begin, uint32_t end)
{
    Flooding *flooding = context;
    CirSight *sight = flooding->sight;
    CirArena scratch = {.heap = sight->heap};
    uint32_t *queue = CIR_ARENA_NEW(&scratch, uint32_t, sight->cluster_count);
    if (queue == NULL) {
        flooding->is_short_of_memory = true;
        return;
    }

    for (uint32_t i = begin; i < end; i++) {
        sight->order[i] = (CirKeyed){flood(sight, &sight->passages[i], queue), i};
    }
    cir_arena_free(&scratch);
}

bool cir_sight_begin(CirSight *sight, const CirPortalGraph *graph, CirArena *arena, CirJobs *jobs)
{
    const uint32_t count = 2 * graph->portals.count;
    const size_t row_words = cir_visibility_row_size(graph->cluster_count) / sizeof(uint64_t);
    *sight = (CirSight){
        .jobs = jobs,
        .heap = arena->heap,
        .cluster_count = graph->cluster_count,
        .row_words = (uint32_t)row_words,
        .passages = CIR_ARENA_NEW(arena, CirPassage, count),
        .first_passage = CIR_ARENA_NEW(arena, uint32_t, (size_t)graph->cluster_count + 1),
        .passage_count = count,
        .order = CIR_ARENA_NEW(arena, CirKeyed, count),
        .results = CIR_ARENA_NEW(arena, uint64_t, WAVE_SIZE * row_words),
    };
    CirWindow *windows = CIR_ARENA_NEW(arena, CirWindow, graph->portals.count);
    uint64_t *rows = CIR_ARENA_NEW(arena, uint64_t, count * row_words);
    if (sight->passages == NULL || sight->first_passage == NULL || sight->order == NULL ||
        sight->results == NULL || windows == NULL || rows == NULL) {
        return false;
    }

    list_passages(sight, graph, windows);
    for (uint32_t i = 0; i < count; i++) {
        sight->passages[i].beyond = rows + i * row_words;
    }

    Flooding flooding = {sight};
    cir_jobs_for(jobs, count, FLOOD_GRAIN, flood_range, &flooding);

    // Those that see least are quick, and their results shorten the searches of the rest.
    cir_sort_keyed(sight->order, count);
    return !flooding.is_short_of_memory;
}

static CirPassage *passage_of_wave(const CirSight *sight, uint32_t index)
{
    return &sight->passages[sight->order[sight->refined_count + index].index];
}

static void search_range(void *context, uint32_t begin, uint32_t end)
{
    const CirSight *sight = context;
    CirArena scratch = {.heap = sight->heap};
    for (uint32_t i = begin; i < end; i++) {
        const CirPassage *passage = passage_of_wave(sight, i);
        uint64_t *row = sight->results + (size_t)i * sight->row_words;

        // Short of memory, the rough set still holds.
        if (!cir_sight_search(sight, passage, &scratch, row)) {
            memcpy(row, passage->beyond, sight->row_words * sizeof *row);
        }
        cir_arena_reset(&scratch);
    }
    cir_arena_free(&scratch);
}

bool cir_sight_refine(CirSight *sight)
{
    const uint32_t count =
        CIR_MIN(sight->passage_count - sight->refined_count, (uint32_t)WAVE_SIZE);
    const size_t row_size = sight->row_words * sizeof(uint64_t);
    memset(sight->results, 0, count * row_size);
    cir_jobs_for(sight->jobs, count, SEARCH_GRAIN, search_range, sight);

    for (uint32_t i = 0; i < count; i++) {
        memcpy(passage_of_wave(sight, i)->beyond, sight->results + (size_t)i * sight->row_words,
               row_size);
    }
    sight->refined_count += count;
    return sight->refined_count < sight->passage_count;
}

// Sight goes both ways, so what the search from either side has ruled out is hidden from both.
static void keep_mutual(const CirSight *sight, uint64_t *rows)
{
    for (uint32_t first = 0; first < sight->cluster_count; first++) {
        uint64_t *row = rows + (size_t)first * sight->row_words;
        for (uint32_t second = 0; second < sight->cluster_count; second++) {
            if (cir_row_has(row, second) &&
                !cir_row_has(rows + (size_t)second * sight->row_words, first)) {
                cir_row_remove(row, second);
            }
        }
    }
}

void cir_sight_write_rows(const CirSight *sight, uint64_t *rows)
{
    for (uint32_t cluster = 0; cluster < sight->cluster_count; cluster++) {
        cir_row_add(rows + (size_t)cluster * sight->row_words, cluster);
    }

    for (uint32_t i = 0; i < sight->passage_count; i++) {
        const CirPassage *passage = &sight->passages[i];
        uint64_t *row = rows + (size_t)passage->from_cluster * sight->row_words;
        for (uint32_t word = 0; word < sight->row_words; word++) {
            row[word] |= passage->beyond[word];
        }
    }
    keep_mutual(sight, rows);
}
