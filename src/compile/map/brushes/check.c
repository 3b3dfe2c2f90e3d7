// Makes the shapes of a .map file's brushes, and says which brushes and sides have none.
#include "compile/map/brushes/polyhedron.h"

static const char *const fault_messages[] = {
    [CIR_SHAPE_OPEN] = "this degenerate brush is left out: its sides do not close around it, or it "
                       "is over a million units from the origin; rebuild or delete it",
    [CIR_SHAPE_FLAT] = "this degenerate brush is left out: it has no volume; rebuild or delete it",
    [CIR_SHAPE_TOO_MANY_SIDES] = "this brush is left out: it has over 1024 sides; divide it",
};

static void warn(CirCompileJob *job, CirPlace place, const char *message)
{
    cir_warn(job->diagnostics, CIR_ERROR_VALUE, (CirPosition){job->path, place}, "%s", message);
}

static bool repeats_earlier_side(const CirMapBrush *brush, uint32_t index)
{
    const CirMapPlane *plane = &brush->sides[index].plane;
    for (uint32_t i = 0; i < index; i++) {
        const CirMapPlane *earlier = &brush->sides[i].plane;
        if (cir_planes_cosine(plane, earlier) > 1 - 1e-14 &&
            fabs(plane->distance - earlier->distance) < CIR_ON_PLANE) {
            return true;
        }
    }
    return false;
}

// A side that merely misses the brush does no harm, and editors leave many such.
static void check_sides(CirCompileJob *job, const CirMapBrush *brush)
{
    for (uint32_t i = 0; i < brush->side_count; i++) {
        const CirMapSide *side = &brush->sides[i];
        if (cir_planes_cosine(&side->plane, &side->plane) == 0) {
            warn(job, side->place,
                 "this degenerate side of a brush is left out: its three points are in a line; "
                 "delete it");
        } else if (repeats_earlier_side(brush, i)) {
            warn(job, side->place,
                 "this side of a brush is left out: an earlier one has the same plane; delete it");
        }
    }
}

bool cir_polyhedra_of_brushes(CirWorkspace *work, CirCompileJob *job, const CirMapBrushSet *set,
                              CirPolyhedra *all)
{
    for (uint32_t i = 0; i < set->brush_count; i++) {
        const CirMapBrush *brush = &set->brushes[i];
        CirFace *faces = CIR_WORK_NEW(work, CirFace, brush->side_count);
        if (faces == NULL) {
            return false;
        }

        for (uint32_t j = 0; j < brush->side_count; j++) {
            faces[j] = (CirFace){brush->sides[j].plane, .brush = brush, .side = &brush->sides[j]};
        }
        CIR_WORK_ADD(work, all->shapes, (CirPolyhedron){faces, brush->side_count, .brush = brush});
    }

    const CirShapeFault *faults = cir_polyhedra_close(work, all);
    if (faults == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < set->brush_count; i++) {
        if (faults[i] == CIR_SHAPE_SOUND) {
            check_sides(job, &set->brushes[i]);
        } else {
            warn(job, set->brushes[i].place, fault_messages[faults[i]]);
        }
    }
    return cir_polyhedra_snap(work, all);
}
