// The closed skin around solids, for physics and navigation.
#include "compile/map/brushes/brushes.h"

#include "compile/map/brushes/csg.h"
#include "compile/map/brushes/mesh.h"

static void add_shape(CirWorkspace *work, const CirMapSolid *solid, CirPolyhedra *all)
{
    CirFace *faces = CIR_WORK_NEW(work, CirFace, solid->plane_count);
    if (faces == NULL) {
        return;
    }

    for (uint32_t i = 0; i < solid->plane_count; i++) {
        faces[i].plane = solid->planes[i];
    }
    CIR_WORK_ADD(work, all->shapes, (CirPolyhedron){faces, solid->plane_count});
}

static void add_skin(CirWorkspace *work, CirPolyhedra *all, CirCorners *corners)
{
    if (cir_polyhedra_close(work, all) == NULL || !cir_polyhedra_snap(work, all)) {
        return;
    }

    const CirCsgRules rules = cir_csg_union_rules();
    const CirFaceList faces = cir_csg_faces(work, all, &rules);
    CirFaceMesh mesh;
    if (!cir_face_mesh_build(work, &faces, &mesh)) {
        return;
    }

    for (uint32_t i = 0; i < mesh.polygon_count; i++) {
        const CirFacePolygon *polygon = &mesh.polygons[i];
        for (uint32_t j = 0; j < polygon->triangles.count; j++) {
            CirVec3 *corner = CIR_ARRAY_PUSH(work->arena.heap, *corners);
            if (corner == NULL) {
                work->failed = true;
                return;
            }
            const uint32_t point = polygon->corners.items[polygon->triangles.items[j]];
            *corner = cir_point_round(mesh.points.items[point]);
        }
    }
}

bool cir_map_solids_skin(CirCompileJob *job, const CirMapSolid *solids, uint32_t count,
                         uint32_t contents, CirCorners *corners)
{
    CirWorkspace work = cir_work_begin(job);
    CirPolyhedra all = {0};
    for (uint32_t i = 0; i < count; i++) {
        if ((solids[i].contents & contents) != 0) {
            add_shape(&work, &solids[i], &all);
        }
    }

    add_skin(&work, &all, corners);
    return cir_work_end(&work, job);
}

bool cir_map_solid_skin(CirCompileJob *job, const CirMapSolid *solid, CirCorners *corners)
{
    CirWorkspace work = cir_work_begin(job);
    CirPolyhedra all = {0};
    add_shape(&work, solid, &all);
    add_skin(&work, &all, corners);
    return cir_work_end(&work, job);
}
