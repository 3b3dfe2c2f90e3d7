// The arrays, the hierarchy and the queries. transforms_update.c has the bulk work.
#include "world/transforms.h"

#include "base/math.h"

#include <cglm/struct.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 64
};

// Does nothing once `*failed` is set. An array that grew before another failed is merely roomy.
static void *grow(CirHeap *heap, void *items, size_t size, bool *failed)
{
    void *grown = *failed ? NULL : cir_heap_resize(heap, items, size);
    *failed = grown == NULL;
    return grown != NULL ? grown : items;
}

bool cir_transforms_reserve(CirTransforms *transforms, uint32_t count)
{
    const size_t old_capacity = transforms->capacity;
    if (count <= old_capacity) {
        return true;
    }

    const size_t capacity = CIR_MAX(count, CIR_MAX(2 * old_capacity, FIRST_CAPACITY));
    bool failed = false;
#define GROW(array) ((array) = grow(transforms->heap, array, capacity * sizeof *(array), &failed))
    GROW(transforms->poses);
    GROW(transforms->links);
    GROW(transforms->flags);
    GROW(transforms->locals);
    GROW(transforms->worlds);
    GROW(transforms->changed);
    GROW(transforms->scratch);
    GROW(transforms->next_waiting);
    GROW(transforms->moved);
    GROW(transforms->previous_poses);
    GROW(transforms->blends);
    GROW(transforms->blend_stamps);
#undef GROW
    if (failed) {
        return false;
    }

    // The other arrays are written before they are read, so pages that go unused stay untouched.
    const size_t added = capacity - old_capacity;
    memset(&transforms->flags[old_capacity], 0, added);
    memset(&transforms->blend_stamps[old_capacity], 0, added * sizeof(uint64_t));
    transforms->poses[0] = CIR_POSE_IDENTITY;
    transforms->links[0] = (CirLinks){0};
    transforms->capacity = (uint32_t)capacity;
    return true;
}

void cir_transforms_free(CirTransforms *transforms)
{
    void *const arrays[] = {
        transforms->poses,          transforms->links,        transforms->flags,
        transforms->locals,         transforms->worlds,       transforms->changed,
        transforms->scratch,        transforms->moved,        transforms->blends,
        transforms->previous_poses, transforms->blend_stamps, transforms->next_waiting,
    };
    for (uint32_t i = 0; i < CIR_COUNT(arrays); i++) {
        cir_heap_free(transforms->heap, arrays[i]);
    }
}

void cir_transforms_add(CirTransforms *transforms, uint32_t index)
{
    transforms->poses[index] = CIR_POSE_IDENTITY;
    transforms->links[index] = (CirLinks){0};
    cir_transforms_jump(transforms, index);
}

static void unlink_from_parent(CirLinks *links, uint32_t index)
{
    const CirLinks old = links[index];
    if (old.parent == 0) {
        return;
    }

    CirLinks *parent = &links[old.parent];
    const uint32_t follower = old.next_sibling != 0 ? old.next_sibling : parent->first_child;
    links[follower].previous_sibling = old.previous_sibling;

    if (parent->first_child == index) {
        parent->first_child = old.next_sibling;
    } else {
        links[old.previous_sibling].next_sibling = old.next_sibling;
    }
    links[index] = (CirLinks){.first_child = old.first_child};
}

void cir_transforms_link(CirTransforms *transforms, uint32_t index, uint32_t parent)
{
    // The previous pose was in another parent's space.
    cir_transforms_jump(transforms, index);

    CirLinks *links = transforms->links;
    unlink_from_parent(links, index);
    if (parent == 0) {
        return;
    }

    const uint32_t first = links[parent].first_child;
    links[index].parent = parent;
    if (first == 0) {
        links[parent].first_child = index;
        links[index].previous_sibling = index;
    } else {
        const uint32_t last = links[first].previous_sibling;
        links[last].next_sibling = index;
        links[index].previous_sibling = last;
        links[first].previous_sibling = index;
    }
}

bool cir_transforms_is_within(const CirTransforms *transforms, uint32_t index, uint32_t top)
{
    if (transforms->links[top].first_child == 0) {
        return index == top;
    }

    while (index != 0 && index != top) {
        index = transforms->links[index].parent;
    }
    return index == top;
}

void cir_transforms_jump(CirTransforms *transforms, uint32_t index)
{
    cir_transforms_edit(transforms, index);
    transforms->flags[index] |= CIR_TRANSFORM_JUMPED;
}

CirQuat cir_transforms_rotation(const CirTransforms *transforms, uint32_t index)
{
    CirQuat rotation = transforms->poses[index].rotation;
    for (uint32_t i = transforms->links[index].parent; i != 0; i = transforms->links[i].parent) {
        rotation = glms_quat_mul(transforms->poses[i].rotation, rotation);
    }
    return rotation;
}

CirVec3 cir_transforms_scale(const CirTransforms *transforms, uint32_t index)
{
    CirVec3 scale = transforms->poses[index].scale;
    for (uint32_t i = transforms->links[index].parent; i != 0; i = transforms->links[i].parent) {
        scale = glms_vec3_mul(transforms->poses[i].scale, scale);
    }
    return scale;
}

void cir_transforms_begin_tick(CirTransforms *transforms)
{
    for (uint32_t i = 0; i < transforms->moved_count; i++) {
        transforms->flags[transforms->moved[i]] &= CIR_TRANSFORM_CHANGED;
    }
    transforms->moved_count = 0;
}

void cir_transforms_clear(CirTransforms *transforms)
{
    memset(transforms->flags, 0, transforms->capacity);
    transforms->changed_count = 0;
    transforms->moved_count = 0;
}

void cir_transforms_save(const CirTransforms *transforms, uint32_t count, CirStateWriter *writer)
{
    cir_state_write(writer, transforms->poses, count * sizeof(CirPose));
    cir_state_write(writer, transforms->links, count * sizeof(CirLinks));
}

bool cir_transforms_restore(CirTransforms *transforms, uint32_t count, CirStateReader *reader,
                            CirError *error)
{
    if (!cir_transforms_reserve(transforms, count)) {
        return cir_fail_memory(error);
    }
    if (!cir_state_read(reader, transforms->poses, count * sizeof(CirPose), error) ||
        !cir_state_read(reader, transforms->links, count * sizeof(CirLinks), error)) {
        return false;
    }

    cir_transforms_clear(transforms);
    for (uint32_t i = 1; i < count; i++) {
        transforms->flags[i] = CIR_TRANSFORM_CHANGED;
        transforms->changed[transforms->changed_count++] = i;
    }
    return true;
}
