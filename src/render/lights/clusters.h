// render/lights/clusters.h: lists, for each cluster of a view, the lights that reach into it.
//
//     cir_clusters_count(&clusters, heap, jobs, &(CirClustersDesc){...});
//     cir_clusters_write(&clusters, jobs, words); // `clusters.word_count` of them.
//
// A cluster is one tile of the screen by one slice of depth. The slices cover only the depths that
// lights reach, and thicken with distance. Each row of tiles is a job that visits just the clusters
// that a light touches, so the work follows what lights cover rather than lights times clusters.
//
// The words, which core/shaders/lights.glsl reads, are:
//
//     one for each cluster, by row, slice and column: the start of its list << 8 | its length
//     the lists, most important first:                the light's index << 16 | its weight
//
// An empty list starts at a word of weight 0, so that a shader may read before it tests.
//
// Zero is empty. The arrays keep their memory from view to view.
#pragma once

#include "jobs/jobs.h"
#include "render/lights/screen.h"

enum {
    CIR_CLUSTER_MAX_LIGHTS = 255,
    CIR_CLUSTER_MAX_SLICES = 64,
    CIR_CLUSTER_MAX_WORDS = 1 << 24,
    CIR_CLUSTER_MIN_WORDS = 4 * CIR_CLUSTER_MAX_SLICES,
    CIR_CLUSTER_FULL_WEIGHT = 65535,
};

typedef struct CirClustersDesc {
    const CirViewValues *values; // For the camera.
    const CirViewLight *lights;  // Most important first.
    uint32_t light_count;        // Above 0.
    uint32_t width;              // Of the view, in pixels.
    uint32_t height;
    uint32_t tile_size;   // In pixels. It grows if a view has too many tiles.
    uint32_t slice_count; // From 1 to CIR_CLUSTER_MAX_SLICES. A few lights get fewer.
    uint32_t max_lights;  // In a list: from 1 to CIR_CLUSTER_MAX_LIGHTS.
    uint32_t max_words;   // At least CIR_CLUSTER_MIN_WORDS. Lists shorten to stay within it.
} CirClustersDesc;

// A light in the screen's space.
typedef struct CirClusterLight {
    CirTileSpan rows;
    CirTileSpan slices;
    CirSphere bounds;
    CirLightType type;
    CirVec3 apex; // The rest is only of a spot.
    CirVec3 direction;
    float cosine;
    float sine;
    float range;
} CirClusterLight;

typedef struct CirClusterCursor {
    uint32_t start;
    uint32_t listed_count;
} CirClusterCursor;

typedef struct CirClusters {
    CirTileScreen screen;
    uint32_t slice_count;
    float slice_depths[CIR_CLUSTER_MAX_SLICES + 1]; // Where each starts.

    // A depth lies in the slice log2(depth * depth_scale + depth_offset) * slices_per_doubling.
    float depth_scale;
    float depth_offset;
    float slices_per_doubling;

    uint32_t cluster_count;
    uint32_t word_count;
    uint32_t max_lights; // As asked, or fewer.

    CIR_ARRAY(CirClusterLight) lights;
    CIR_ARRAY(uint16_t) counts; // Of the lights that reach each cluster, listed or not.
    CIR_ARRAY(CirClusterCursor) cursors;
    CIR_ARRAY(uint32_t) row_starts; // Of each row's lists.
    uint32_t *words;
} CirClusters;

// Lays out the grid and measures the lists. False when memory runs out.
bool cir_clusters_count(CirClusters *clusters, CirHeap *heap, CirJobs *jobs,
                        const CirClustersDesc *desc);

// Only writes to `words`, so they may be the device's memory.
void cir_clusters_write(CirClusters *clusters, CirJobs *jobs, uint32_t *words);

// Fills the `light_grid_` values, with which a shader finds a position's cluster.
void cir_clusters_fill_values(const CirClusters *clusters, CirViewValues *values);

void cir_clusters_free(CirClusters *clusters, CirHeap *heap);

// For this folder alone.

// Sets the screen, the slices and `lights`, which has room for them all.
void cir_clusters_lay_out(CirClusters *clusters, const CirClustersDesc *desc);

// The columns that a light reaches in one row and slice.
CirTileSpan cir_clusters_reached(const CirClusters *clusters, const CirClusterLight *light,
                                 uint32_t row, uint32_t slice);
