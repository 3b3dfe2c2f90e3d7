// Turns the brushes of a Source map into solids. Only a model's tree says which are its own.
#include "compile/map/vbsp/steps.h"

static const struct {
    uint32_t bits;
    uint32_t contents;
} meanings[] = {
    {0x1 | 0x2 | 0x8, CIR_CONTENTS_SOLID}, // A wall, a window or a grate.
    {0x10, CIR_CONTENTS_SLIME},
    {0x20, CIR_CONTENTS_WATER},
    {0x10000, CIR_CONTENTS_PLAYER_CLIP},
    {0x20000, CIR_CONTENTS_AGENT_CLIP},
    {0x20000000, CIR_CONTENTS_LADDER},
};

typedef struct Gathering {
    const CirVbsp *bsp;
    bool *is_node_taken;
    bool *is_brush_taken;
    uint32_t *brushes; // Model by model.
    uint32_t count;
} Gathering;

static void gather(Gathering *gathering, int32_t child)
{
    const CirVbsp *bsp = gathering->bsp;
    if (child >= 0) {
        if (!gathering->is_node_taken[child]) {
            gathering->is_node_taken[child] = true;
            gather(gathering, bsp->nodes.items[child].children[0]);
            gather(gathering, bsp->nodes.items[child].children[1]);
        }
        return;
    }

    const CirVbspShortRange range = bsp->leaves.items[-1 - child].brushes;
    for (uint32_t i = 0; i < range.count; i++) {
        const uint32_t brush = bsp->leaf_brushes.items[range.first + i];
        if (!gathering->is_brush_taken[brush]) {
            gathering->is_brush_taken[brush] = true;
            gathering->brushes[gathering->count++] = brush;
        }
    }
}

static bool convert_brush(const CirVbspImport *import, const CirVbspBrush *brush, CirVec3 origin,
                          CirMapSolid *solid)
{
    CirCompileJob *job = import->map->job;
    CirMapPlane *planes = CIR_ARENA_NEW(job->arena, CirMapPlane, brush->sides.count);
    if (planes == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    *solid = (CirMapSolid){planes};
    for (uint32_t i = 0; i < brush->sides.count; i++) {
        const CirVbspSide *side = &import->bsp.sides.items[brush->sides.first + i];
        const CirVbspPlane *stored = &import->bsp.planes.items[side->plane];
        const CirVec3 normal = stored->normal;
        if (!side->is_bevel && (normal.x != 0 || normal.y != 0 || normal.z != 0)) {
            const double shift = (double)normal.x * origin.x + (double)normal.y * origin.y +
                                 (double)normal.z * origin.z;
            planes[solid->plane_count++] =
                (CirMapPlane){{normal.x, normal.y, normal.z}, stored->distance + shift};
        }
    }

    for (uint32_t i = 0; i < CIR_COUNT(meanings); i++) {
        solid->contents |= (brush->contents & meanings[i].bits) != 0 ? meanings[i].contents : 0;
    }
    return true;
}

static bool convert_model(const CirVbspImport *import, Gathering *gathering, uint32_t index)
{
    CirCompileJob *job = import->map->job;
    CirMapModel *model = &import->map->models[index];
    const uint32_t first = gathering->count;
    gather(gathering, import->bsp.models.items[index].root);
    model->solids = CIR_ARENA_NEW(job->arena, CirMapSolid, gathering->count - first);
    if (model->solids == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    for (uint32_t i = first; i < gathering->count; i++) {
        const CirVbspBrush *brush = &import->bsp.brushes.items[gathering->brushes[i]];
        CirMapSolid *solid = &model->solids[model->solid_count];
        if (!convert_brush(import, brush, model->origin, solid)) {
            return false;
        }
        model->solid_count += solid->contents != 0;
    }
    return true;
}

bool cir_vbsp_convert_brushes(const CirVbspImport *import)
{
    CirCompileJob *job = import->map->job;
    const CirVbsp *bsp = &import->bsp;
    Gathering gathering = {
        .bsp = bsp,
        .is_node_taken = CIR_ARENA_NEW(job->arena, bool, bsp->nodes.count),
        .is_brush_taken = CIR_ARENA_NEW(job->arena, bool, bsp->brushes.count),
        .brushes = CIR_ARENA_NEW(job->arena, uint32_t, bsp->brushes.count),
    };
    if (gathering.is_node_taken == NULL || gathering.is_brush_taken == NULL ||
        gathering.brushes == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    for (uint32_t i = 0; i < bsp->models.count; i++) {
        if (!convert_model(import, &gathering, i)) {
            return false;
        }
    }
    return true;
}
