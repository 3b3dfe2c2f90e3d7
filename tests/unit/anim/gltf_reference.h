// Evaluates a glTF file's animations as its specification words them, in doubles. It shares only
// the JSON parser with the engine.
#pragma once

#include "base/buffer.h"
#include "base/sjson.h"

typedef struct GltfReference {
    CirArena arena;
    const CirNode *root;
    const uint8_t *buffers[8];
} GltfReference;

enum {
    GLTF_MAX_WEIGHTS = 16
};

typedef struct GltfNodePose {
    double translation[3];
    double rotation[4];
    double scale[3];
    double weights[GLTF_MAX_WEIGHTS];
    uint32_t weight_count;
    bool has_matrix;     // In place of the first three.
    double global[3][4]; // Into the scene.
    int parent;
} GltfNodePose;

// Free its `arena` afterwards.
GltfReference gltf_reference_open(CirHeap *heap, const char *path);

// An item of one of the root's lists.
const CirNode *gltf_item(const GltfReference *gltf, const char *list, uint32_t index);
uint32_t gltf_count(const GltfReference *gltf, const char *list);

// Fills a pose for each node.
void gltf_reference_evaluate(const GltfReference *gltf, uint32_t animation, double time,
                             GltfNodePose *nodes);
