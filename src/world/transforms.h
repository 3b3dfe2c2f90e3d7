// world/transforms.h: the hierarchy, each entity's pose in it, and the matrices derived from them.
//
// A write only notes the entity. cir_transforms_update then walks the subtrees below what was
// written, so what does not move costs nothing. A query in between works out its one matrix by the
// same steps, so it gives the same bits whether or not an update has run.
//
// Everything here takes the index of an entity that exists.
#pragma once

#include "base/heap.h"
#include "cirrate/system.h"

typedef struct CirJobs CirJobs;

typedef struct CirPose {
    CirVec3 position;
    CirQuat rotation; // Of unit length.
    CirVec3 scale;
} CirPose;

#define CIR_POSE_IDENTITY ((CirPose){.rotation = {{0, 0, 0, 1}}, .scale = {{1, 1, 1}}})

typedef struct CirLinks {
    uint32_t parent;
    uint32_t first_child;
    uint32_t next_sibling;
    uint32_t previous_sibling; // The first child's is the last child.
} CirLinks;

typedef enum CirTransformFlag {
    CIR_TRANSFORM_CHANGED = 1, // Listed in `changed`: its matrices are out of date.
    CIR_TRANSFORM_MOVED = 2,   // Listed in `moved`: written during the latest tick.
    CIR_TRANSFORM_JUMPED = 4,  // Its previous pose is not to be blended from.
} CirTransformFlag;

// Every array has `capacity` items. Those without a count are indexed by entity.
typedef struct CirTransforms {
    CirHeap *heap;
    uint32_t capacity;

    // The state.
    CirPose *poses;
    CirLinks *links;

    // Derived from it.
    uint8_t *flags;
    CirAffine *locals;
    CirAffine *worlds;
    uint32_t *changed;
    uint32_t changed_count;
    uint32_t *scratch;
    uint32_t *next_waiting;

    // For drawing between ticks. An item of `blends` holds if its stamp is the current one.
    uint32_t *moved;
    uint32_t moved_count;
    CirPose *previous_poses;
    CirAffine *blends;
    uint64_t *blend_stamps;
    uint64_t blend_stamp;
} CirTransforms;

// Makes room for the indices below `count`. False when memory runs out.
bool cir_transforms_reserve(CirTransforms *transforms, uint32_t count);
void cir_transforms_free(CirTransforms *transforms);

// Starts a new entity with no parent, no children and the identity as its pose.
void cir_transforms_add(CirTransforms *transforms, uint32_t index);

// Makes the entity the last child of `parent`, or a root for 0, and keeps its local pose.
void cir_transforms_link(CirTransforms *transforms, uint32_t index, uint32_t parent);

// Whether `index` is `top` or lies below it.
bool cir_transforms_is_within(const CirTransforms *transforms, uint32_t index, uint32_t top);

// Makes drawing take the entity's local pose of this tick as it is.
void cir_transforms_jump(CirTransforms *transforms, uint32_t index);

// Right at any time. Threads: any if nothing has changed since the last update, otherwise one.
CirAffine cir_transforms_matrix(CirTransforms *transforms, uint32_t index);

// The products of the rotations and of the scales from the root down. Index 0 gives the identity.
CirQuat cir_transforms_rotation(const CirTransforms *transforms, uint32_t index);
CirVec3 cir_transforms_scale(const CirTransforms *transforms, uint32_t index);

// Makes the present poses the ones that drawing blends from.
void cir_transforms_begin_tick(CirTransforms *transforms);

// Brings `worlds` up to date.
void cir_transforms_update(CirTransforms *transforms, CirJobs *jobs);

// Updates, then prepares cir_transforms_drawn for a moment within the latest tick.
void cir_transforms_blend(CirTransforms *transforms, CirJobs *jobs, float fraction);

// `count` is the number of entity slots.
void cir_transforms_save(const CirTransforms *transforms, uint32_t count, CirStateWriter *writer);
bool cir_transforms_restore(CirTransforms *transforms, uint32_t count, CirStateReader *reader,
                            CirError *error);

// Forgets what is waiting for an update or a blend, when all the entities are being replaced.
void cir_transforms_clear(CirTransforms *transforms);

// The next step of cir_links_next_in_subtree that is not below `index`.
static inline uint32_t cir_links_skip_subtree(const CirLinks *links, uint32_t top, uint32_t index)
{
    while (index != top && links[index].next_sibling == 0) {
        index = links[index].parent;
    }
    return index == top ? 0 : links[index].next_sibling;
}

// Steps through the subtree of `top`, each parent before its children. Gives 0 after the last.
static inline uint32_t cir_links_next_in_subtree(const CirLinks *links, uint32_t top,
                                                 uint32_t index)
{
    const uint32_t child = links[index].first_child;
    return child != 0 ? child : cir_links_skip_subtree(links, top, index);
}

// The pose, to be written at once.
static inline CirPose *cir_transforms_edit(CirTransforms *transforms, uint32_t index)
{
    const uint8_t flags = transforms->flags[index];
    if (!(flags & CIR_TRANSFORM_CHANGED)) {
        transforms->changed[transforms->changed_count++] = index;
    }
    if (!(flags & CIR_TRANSFORM_MOVED)) {
        transforms->moved[transforms->moved_count++] = index;
        transforms->previous_poses[index] = transforms->poses[index];
    }

    transforms->flags[index] = flags | CIR_TRANSFORM_CHANGED | CIR_TRANSFORM_MOVED;
    return &transforms->poses[index];
}

// The world matrix at the moment given to cir_transforms_blend. Threads: any.
static inline const CirAffine *cir_transforms_drawn(const CirTransforms *transforms, uint32_t index)
{
    const bool is_blended = transforms->blend_stamps[index] == transforms->blend_stamp;
    return is_blended ? &transforms->blends[index] : &transforms->worlds[index];
}
