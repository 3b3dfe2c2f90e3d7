// compile/lightmap/atlas.h: packs flat pieces of a model into one lightmap.
#pragma once

#include "base/arena.h"
#include "cirrate/types.h"

// A piece that has been flattened, in any unit of length.
typedef struct CirChart {
    CirVec2 min;
    CirVec2 max;

    // Packing fills these: a point of the chart has the UV point * scale + offset.
    CirVec2 scale;
    CirVec2 offset;
} CirChart;

typedef struct CirChartAtlas {
    CirChart *charts;
    uint32_t chart_count;
    float texel_size; // The one that is wished for. It is made larger until the charts fit.
    uint32_t max_side;

    uint32_t width;
    uint32_t height;
} CirChartAtlas;

#define CIR_CHART_EMPTY ((CirChart){{{3e38f, 3e38f}}, {{-3e38f, -3e38f}}})

static inline void cir_chart_add_point(CirChart *chart, CirVec2 point)
{
    for (uint32_t axis = 0; axis < 2; axis++) {
        chart->min.raw[axis] = CIR_MIN(chart->min.raw[axis], point.raw[axis]);
        chart->max.raw[axis] = CIR_MAX(chart->max.raw[axis], point.raw[axis]);
    }
}

static inline CirVec2 cir_chart_uv(const CirChart *chart, CirVec2 point)
{
    return (CirVec2){
        {point.x * chart->scale.x + chart->offset.x, point.y * chart->scale.y + chart->offset.y}};
}

// Two directions across a plane, which depend only on its normal and follow the world's axes where
// they can. So the texels of neighbouring charts in one plane line up.
void cir_chart_axes(CirVec3 normal, CirVec3 axes[2]);

typedef enum CirPacking {
    CIR_PACKING_DONE,
    CIR_PACKING_NO_MEMORY,
    CIR_PACKING_TOO_MANY, // Even at a few texels each, the charts do not fit.
} CirPacking;

// Texels' centres lie on the multiples of their size. Filtering reads only a chart's own texels,
// and one more parts it from the next.
CirPacking cir_chart_atlas_pack(CirChartAtlas *atlas, CirArena *scratch);
