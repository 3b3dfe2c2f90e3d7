// Bins twice: once to measure the lists, and once to write them where they belong.
#include "render/lights/clusters.h"

#include <string.h>

typedef void SpanFunction(CirClusters *clusters, uint32_t light, uint32_t first, uint32_t end);

static uint32_t row_size(const CirClusters *clusters)
{
    return clusters->screen.counts[0] * clusters->slice_count;
}

// Gives each run of a row's clusters that a light reaches, in the order of the lights.
static inline void visit_row(CirClusters *clusters, uint32_t row, SpanFunction *visit)
{
    for (uint32_t i = 0; i < clusters->lights.count; i++) {
        const CirClusterLight *light = &clusters->lights.items[i];
        if (row < light->rows.first || row >= light->rows.end) {
            continue;
        }

        for (uint32_t slice = light->slices.first; slice < light->slices.end; slice++) {
            const CirTileSpan columns = cir_clusters_reached(clusters, light, row, slice);
            const uint32_t start = row * row_size(clusters) + slice * clusters->screen.counts[0];
            visit(clusters, i, start + columns.first, start + columns.end);
        }
    }
}

static void count_span(CirClusters *clusters, uint32_t light, uint32_t first, uint32_t end)
{
    (void)light;
    uint16_t *counts = clusters->counts.items;
    for (uint32_t i = first; i < end; i++) {
        counts[i]++;
    }
}

static void count_rows(void *context, uint32_t begin, uint32_t end)
{
    CirClusters *clusters = context;
    const size_t size = row_size(clusters);
    for (uint32_t row = begin; row < end; row++) {
        memset(&clusters->counts.items[row * size], 0, size * sizeof(uint16_t));
        visit_row(clusters, row, count_span);
    }
}

// The lists come after the clusters' own words and the word of weight 0.
static void place_rows(CirClusters *clusters, uint32_t max_lights)
{
    const size_t size = row_size(clusters);
    uint32_t word_count = clusters->cluster_count + 1;

    for (uint32_t row = 0; row < clusters->screen.counts[1]; row++) {
        const uint16_t *counts = &clusters->counts.items[row * size];
        clusters->row_starts.items[row] = word_count;
        for (size_t i = 0; i < size; i++) {
            word_count += CIR_MIN(counts[i], (uint16_t)max_lights);
        }
    }
    clusters->max_lights = max_lights;
    clusters->word_count = word_count;
}

// Finds the longest lists that fit. Those of one light always do.
static void shorten_lists(CirClusters *clusters, uint32_t max_words)
{
    uint32_t fitting = 1;
    uint32_t too_long = clusters->max_lights;
    while (fitting + 1 < too_long) {
        const uint32_t middle = (fitting + too_long) / 2;
        place_rows(clusters, middle);
        if (clusters->word_count <= max_words) {
            fitting = middle;
        } else {
            too_long = middle;
        }
    }
    place_rows(clusters, fitting);
}

bool cir_clusters_count(CirClusters *clusters, CirHeap *heap, CirJobs *jobs,
                        const CirClustersDesc *desc)
{
    if (!CIR_ARRAY_RESERVE(heap, clusters->lights, desc->light_count)) {
        return false;
    }

    cir_clusters_lay_out(clusters, desc);
    const uint32_t row_count = clusters->screen.counts[1];
    if (!CIR_ARRAY_RESERVE(heap, clusters->counts, clusters->cluster_count) ||
        !CIR_ARRAY_RESERVE(heap, clusters->cursors, clusters->cluster_count) ||
        !CIR_ARRAY_RESERVE(heap, clusters->row_starts, row_count)) {
        return false;
    }

    const CirTaskDesc counting = {count_rows, clusters, row_count, .name = "count lights"};
    cir_jobs_wait(jobs, cir_jobs_add(jobs, &counting));

    const uint32_t max_words = CIR_MIN(desc->max_words, CIR_CLUSTER_MAX_WORDS);
    place_rows(clusters, desc->max_lights);
    if (clusters->word_count > max_words) {
        shorten_lists(clusters, max_words);
    }
    return true;
}

static void write_span(CirClusters *clusters, uint32_t light, uint32_t first, uint32_t end)
{
    const uint32_t max_lights = clusters->max_lights;
    for (uint32_t i = first; i < end; i++) {
        CirClusterCursor *cursor = &clusters->cursors.items[i];
        const uint32_t count = clusters->counts.items[i];
        const uint32_t place = cursor->listed_count;
        if (place == max_lights) {
            continue;
        }

        const float fade = count > max_lights ? cir_budget_fade(place, count, max_lights) : 1;
        clusters->words[cursor->start + place] =
            light << 16 | (uint32_t)(fade * CIR_CLUSTER_FULL_WEIGHT);
        cursor->listed_count++;
    }
}

static void write_rows(void *context, uint32_t begin, uint32_t end)
{
    CirClusters *clusters = context;
    const uint32_t size = row_size(clusters);
    const uint32_t max_lights = clusters->max_lights;
    const uint32_t empty_word = clusters->cluster_count << 8;

    for (uint32_t row = begin; row < end; row++) {
        uint32_t start = clusters->row_starts.items[row];
        for (uint32_t i = row * size; i < (row + 1) * size; i++) {
            const uint32_t length = CIR_MIN(clusters->counts.items[i], max_lights);
            clusters->cursors.items[i] = (CirClusterCursor){.start = start};
            clusters->words[i] = length == 0 ? empty_word : start << 8 | length;
            start += length;
        }
        visit_row(clusters, row, write_span);
    }
}

void cir_clusters_write(CirClusters *clusters, CirJobs *jobs, uint32_t *words)
{
    clusters->words = words;
    words[clusters->cluster_count] = 0;

    const uint32_t row_count = clusters->screen.counts[1];
    const CirTaskDesc writing = {write_rows, clusters, row_count, .name = "list lights"};
    cir_jobs_wait(jobs, cir_jobs_add(jobs, &writing));
}

void cir_clusters_free(CirClusters *clusters, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, clusters->lights);
    CIR_ARRAY_FREE(heap, clusters->counts);
    CIR_ARRAY_FREE(heap, clusters->cursors);
    CIR_ARRAY_FREE(heap, clusters->row_starts);
}
