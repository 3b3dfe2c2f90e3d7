// compile/map/emit/steps.h: the steps of cir_map_emit_parts. Each reports what is wrong.
#pragma once

#include "base/math.h"
#include "compile/map/emit.h"

// Where the surfaces of a model went.
typedef struct CirMapDrawing {
    CirBspSurface *surfaces; // Those that are drawn, in the order of their triangles.
    uint32_t surface_count;
    uint32_t *places; // For each imported surface, its index in those, or CIR_BSP_NONE.
    uint32_t triangle_count;
    uint64_t stamp;
} CirMapDrawing;

static inline bool cir_map_is_drawn(const CirMapImport *map, const CirMapSurface *surface)
{
    return surface->index_count > 0 && map->materials[surface->material].resource != 0;
}

// Takes a point of the map into a model's own space.
static inline CirVec3 cir_map_model_point(const CirMapImport *map, const CirMapModel *model,
                                          CirVec3 point)
{
    const CirVec3 origin = model->origin;
    return cir_map_point(map,
                         (CirVec3){{point.x - origin.x, point.y - origin.y, point.z - origin.z}});
}

// layout.c: gives each drawn surface of a model a place in one lightmap, in its `light_uv`.
bool cir_map_lay_out_light(CirMapImport *map, CirMapModel *model, uint32_t *width,
                           uint32_t *height);

// drawing.c: emits `model/INDEX`, if the model draws anything.
bool cir_map_emit_drawing(CirMapImport *map, uint32_t index, CirMapShapes *shapes,
                          CirMapDrawing *drawing);

// solids.c: the first finds the box around a model in the map's own space, which may be empty. The
// second emits its colliders and volumes. With `is_trigger`, all of its brushes are volumes.
bool cir_map_model_bounds(CirMapImport *map, const CirMapModel *model, CirBounds *bounds);
bool cir_map_emit_solids(CirMapImport *map, uint32_t index, bool is_trigger, CirMapShapes *shapes);

// leak.c: for a map that has one.
void cir_map_report_leak(const CirMapImport *map);

// tree.c: emits `bsp`, with the world's surfaces, and its visibility or the portals for that.
// `bsp` comes with its model and summary.
bool cir_map_emit_tree(CirMapImport *map, const CirMapDrawing *world, CirBsp *bsp);
