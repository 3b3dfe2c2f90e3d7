// The faces are first joined just as they are, which matches each edge with another. The second,
// coarser round removes what is too small to keep. It treats both sides of an edge alike, so it
// cannot part them again.
#include "compile/map/brushes/mesh.h"

static void add_polygons(CirWorkspace *work, const CirFaceList *faces, CirFaceMesh *mesh)
{
    *mesh = (CirFaceMesh){
        .polygons = CIR_WORK_NEW(work, CirFacePolygon, faces->count),
        .polygon_count = faces->count,
        .merged_into = CIR_WORK_NEW(work, uint32_t, faces->count),
    };

    for (uint32_t i = 0; i < faces->count && !work->failed; i++) {
        const CirFace *face = &faces->items[i];
        mesh->polygons[i].face = face;
        mesh->merged_into[i] = i;
        for (uint32_t j = 0; j < face->winding.count; j++) {
            CIR_WORK_ADD(work, mesh->polygons[i].corners, mesh->points.count);
            CIR_WORK_ADD(work, mesh->points, face->winding.points[j]);
        }
    }
}

bool cir_face_mesh_build(CirWorkspace *work, const CirFaceList *faces, CirFaceMesh *mesh)
{
    add_polygons(work, faces, mesh);
    cir_face_mesh_weld(work, mesh, CIR_SAME_POINT);
    cir_face_mesh_merge(work, mesh);
    cir_face_mesh_mend(work, mesh, CIR_SAME_POINT);

    cir_face_mesh_weld(work, mesh, CIR_WELD_DISTANCE);
    cir_face_mesh_mend(work, mesh, CIR_WELD_DISTANCE);
    cir_face_mesh_triangulate(work, mesh);
    return !work->failed;
}
