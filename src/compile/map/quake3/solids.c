// Turns an IBSP file's brushes into solids.
#include <math.h>

#include "compile/map/quake3/steps.h"

static uint32_t contents_of(const CirIbspTexture *texture)
{
    static const struct {
        uint32_t given;
        uint32_t contents;
    } meanings[] = {
        {CIR_IBSP_SOLID, CIR_CONTENTS_SOLID},
        {CIR_IBSP_LAVA, CIR_CONTENTS_LAVA},
        {CIR_IBSP_SLIME, CIR_CONTENTS_SLIME},
        {CIR_IBSP_WATER, CIR_CONTENTS_WATER},
        {CIR_IBSP_PLAYER_CLIP, CIR_CONTENTS_PLAYER_CLIP},
        {CIR_IBSP_MONSTER_CLIP | CIR_IBSP_BOT_CLIP, CIR_CONTENTS_AGENT_CLIP},
        {CIR_IBSP_TRIGGER, CIR_CONTENTS_TRIGGER},
    };

    uint32_t contents = (texture->flags & CIR_IBSP_FLAG_LADDER) != 0 ? CIR_CONTENTS_LADDER : 0;
    for (uint32_t i = 0; i < CIR_COUNT(meanings); i++) {
        contents |= (texture->contents & meanings[i].given) != 0 ? meanings[i].contents : 0;
    }
    return contents;
}

static CirMapPlane moved_plane(const CirIbspPlane *given, CirVec3 origin)
{
    const double normal[3] = {given->normal[0], given->normal[1], given->normal[2]};
    const double length = hypot(hypot(normal[0], normal[1]), normal[2]);
    CirMapPlane plane = {.distance = given->distance / length};
    for (uint32_t axis = 0; axis < 3; axis++) {
        plane.normal[axis] = normal[axis] / length;
        plane.distance += plane.normal[axis] * origin.raw[axis];
    }
    return plane;
}

bool cir_ibsp_convert_brushes(const CirIbspImport *import, uint32_t model)
{
    CirCompileJob *job = import->map->job;
    const CirIbsp *bsp = &import->bsp;
    const CirIbspRange brushes = bsp->models.items[model].brushes;
    CirMapModel *made = &import->map->models[model];
    made->solids = CIR_ARENA_NEW(job->arena, CirMapSolid, brushes.count);
    if (made->solids == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    for (uint32_t i = 0; i < brushes.count; i++) {
        const CirIbspBrush *brush = &bsp->brushes.items[brushes.first + i];
        const uint32_t contents = contents_of(&bsp->textures.items[brush->texture]);

        // A trigger's brushes are its shape whatever they hold.
        if (contents == 0 && model == 0) {
            continue;
        }

        CirMapPlane *planes = CIR_ARENA_NEW(job->arena, CirMapPlane, brush->sides.count);
        if (planes == NULL) {
            return cir_report_memory(job->diagnostics);
        }
        for (uint32_t k = 0; k < brush->sides.count; k++) {
            const uint32_t plane = bsp->sides.items[brush->sides.first + k].plane;
            planes[k] = moved_plane(&bsp->planes.items[plane], made->origin);
        }
        made->solids[made->solid_count++] = (CirMapSolid){planes, brush->sides.count, contents};
    }
    return true;
}
