// render/targets.h: the textures and buffers behind a graph's resources.
//
// A resource gets memory when a pass first writes it. Scratch textures whose lives do not overlap
// then lie in the same memory, whatever their formats and sizes.
#pragma once

#include "render/device/device.h"
#include "render/graph/schedule.h"

// Of a buffer, or of one layer of one mip level.
typedef struct CirPartState {
    uint8_t state;     // CirGpuState
    bool is_dirty;     // Written since its last barrier.
    bool has_contents; // Of scratch: in this view.
    bool is_touched;   // In this view.
} CirPartState;

typedef struct CirStorage {
    CirGpuTexture texture;
    CirGpuBuffer buffer;
    uint32_t width; // 0 until it is first wanted.
    uint32_t height;
    uint32_t mip_count;   // 0: 1.
    uint32_t layer_count; // 0: 1.
    uint64_t size;        // In bytes, unless it lies in its set's heap.
    uint64_t heap_offset; // If it does: where, and in how many bytes.
    uint64_t size_in_heap;
    bool is_aliased;                         // Others use its memory before or after it.
    bool is_inherited;                       // From another setup, and not written since.
    CirPartState parts[CIR_GRAPH_MAX_PARTS]; // Each level's layers in turn.
} CirStorage;

// Zero is empty. One set holds the resources of one lifetime.
typedef struct CirTargets {
    CirStorage *storages; // Indexed like the graph's resources.
    uint32_t count;
    CirMap states; // Of modifiers, by the address of their values.

    // Of scratch.
    CirGpuHeap heap;
    uint64_t heap_size;
    uint64_t saved_size;

    // Of the shared set: the usage that any viewport has for each resource.
    uint8_t usages[CIR_GRAPH_MAX_RESOURCES];
} CirTargets;

// All that one view can use.
typedef struct CirViewTargets {
    CirTargets *scratch;
    CirTargets *kept;   // The viewport instance's.
    CirTargets *shared; // The setup's.
    CirStorage *back_buffer;
    uint32_t width; // What scaled resources are multiples of.
    uint32_t height;
} CirViewTargets;

// Whether the device has every format and fixed size that the graph needs. Reports each it lacks.
bool cir_targets_check(CirDevice *device, const CirGraph *graph);

// Tells the shared set of a graph that will use it.
void cir_targets_expect(CirTargets *shared, const CirGraph *graph);

// Makes what the schedule needs and the sets lack, or have at another size. False after reporting
// what could not be made.
bool cir_targets_prepare(CirDevice *device, const CirViewTargets *targets, const CirGraph *graph,
                         const CirSchedule *schedule);

void cir_targets_free(CirDevice *device, CirTargets *targets);

// Hands the kept resources of one set to an empty one of the same config. Shaders see what they
// hold. Hooks are told that they are empty, since the hooks' states do not come with them.
void cir_targets_move(CirTargets *to, CirTargets *from);

// NULL if the resource has no memory.
CirStorage *cir_targets_find(const CirViewTargets *targets, const CirGraph *graph,
                             uint32_t resource);

// What the resource's texture is, or would be, in this view. A buffer is 1x1.
CirGpuTextureDesc cir_targets_describe(const CirDevice *device, const CirViewTargets *targets,
                                       const CirGraph *graph, uint32_t index);

// A modifier's state, which is zero at first. NULL if memory runs out.
void *cir_targets_state(CirDevice *device, CirTargets *targets, const CirModifierType *type,
                        const void *modifier);

// Zero, or the far plane.
CirVec4 cir_target_clear_value(const CirGraph *graph, uint32_t resource);

// For a storage of one part: records the change of state, and gives the barrier that makes it.
CirGpuBarrier cir_storage_change_state(CirStorage *storage, CirGpuState state, bool discard);
