// render/targets.h: the textures and buffers behind a graph's resources.
#pragma once

#include "render/device/device.h"
#include "render/graph/schedule.h"

typedef struct CirStorage {
    CirGpuTexture texture;
    CirGpuBuffer buffer;
    CirGpuState state;
    uint32_t width;
    uint32_t height;
} CirStorage;

// Zero is empty. One set holds either the resources that a viewport keeps, or all the others.
typedef struct CirTargets {
    CirStorage *storages; // Indexed by a resource's `storage`.
    uint32_t count;
} CirTargets;

// Whether the device has every format and fixed size that the graph needs. Reports each it lacks.
bool cir_targets_check(CirDevice *device, const CirGraph *graph);

typedef struct CirTargetsRequest {
    const CirGraph *graph;
    const CirSchedule *schedule;
    const CirGpuFrame *frame;
    bool kept;
} CirTargetsRequest;

// Makes what the schedule uses and the set lacks, or has at another size. New kept ones are
// cleared. False after reporting what could not be made.
bool cir_targets_prepare(CirDevice *device, CirTargets *targets, const CirTargetsRequest *request);

void cir_targets_free(CirDevice *device, CirTargets *targets);

// Zero, or the far plane.
CirVec4 cir_target_clear_value(const CirGraph *graph, uint32_t resource);

// Records the change of state, and gives the barrier that makes it.
CirGpuBarrier cir_storage_change_state(CirStorage *storage, CirGpuState state, bool discard);

// Outside a pass.
void cir_storage_clear(CirStorage *storage, CirGpuCommands *commands, CirVec4 value);
