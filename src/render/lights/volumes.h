// render/lights/volumes.h: the shapes that `deferred_shading` draws, and the order to draw them in.
//
// A stencil test takes two draws, one to mark and one to shade, and volumes that overlap on screen
// cannot share them. So volumes are dealt into groups in which none overlap, and thousands of small
// lights take dozens of draws.
//
// Zero is empty. The arrays keep their memory from view to view.
#pragma once

#include "render/lights/screen.h"
#include "render/lights/texels.h"

enum {
    CIR_VOLUME_VERTEX_COUNT = 60, // Of each shape in core/shaders/light_volume.vert.
};

typedef struct CirVolumeGroup {
    uint32_t first;
    uint32_t count;
    bool is_marked; // False for those that a plane of the view may cut, or that cover all of it.
} CirVolumeGroup;

typedef struct CirVolumes {
    CIR_ARRAY(CirVolumeGroup) groups;
    const CirSortEntry *order; // Indices of the lights. Each group is a run of these.

    CIR_ARRAY(CirSortEntry) entries; // Working memory.
    CIR_ARRAY(uint32_t) heights;     // For each tile, the last group that touches it.
} CirVolumes;

// Without `marks`, there is one group. False when memory runs out.
bool cir_volumes_group(CirVolumes *volumes, const CirViewCall *call, const CirChosenLights *lights,
                       bool marks);

void cir_volumes_free(CirVolumes *volumes, CirHeap *heap);
