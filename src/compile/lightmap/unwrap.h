// compile/lightmap/unwrap.h: cuts a mesh into charts, each of which lies flat without overlapping.
#pragma once

#include "base/array.h"
#include "compile/lightmap/atlas.h"

typedef CIR_ARRAY(CirChart) CirCharts;

typedef struct CirUnwrapping {
    const CirVec3 *corners; // Three for each triangle.
    uint32_t triangle_count;

    // The caller gives room for these.
    CirVec2 *points;  // For each corner, where it is in its chart.
    uint32_t *charts; // For each triangle, the index of that.
} CirUnwrapping;

// Adds to the charts. False when memory runs out.
bool cir_unwrap(CirHeap *heap, const CirUnwrapping *mesh, CirCharts *charts);
