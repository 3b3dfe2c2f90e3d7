// Gives each polygon its vertices, with texture coordinates and flat or smooth normals.
#include "compile/map/brushes/mesh.h"

// A smooth polygon's corner.
typedef struct Wedge {
    const CirFace *face;
    double angle; // Weighing by this makes a normal the same however a face is divided.
} Wedge;

typedef CIR_ARRAY(Wedge) WedgeList;

static double corner_angle(const CirFaceMesh *mesh, const CirFacePolygon *polygon, uint32_t index)
{
    const CirPoint *points = mesh->points.items;
    const CirPoint corner = points[polygon->corners.items[index]];
    const CirPoint before = points[cir_polygon_corner(polygon, index + polygon->corners.count - 1)];
    const CirPoint after = points[cir_polygon_corner(polygon, index + 1)];

    const CirPoint back = cir_point_sub(before, corner);
    const CirPoint on = cir_point_sub(after, corner);
    return atan2(cir_point_length(cir_point_cross(back, on)), cir_point_dot(back, on));
}

// A list for each point.
static WedgeList *gather_wedges(CirWorkspace *work, const CirFaceMesh *mesh)
{
    WedgeList *wedges = CIR_WORK_NEW(work, WedgeList, mesh->points.count);
    for (uint32_t i = 0; wedges != NULL && i < mesh->polygon_count; i++) {
        const CirFacePolygon *polygon = &mesh->polygons[i];
        if (polygon->face->brush->smooth_angle <= 0) {
            continue;
        }
        for (uint32_t j = 0; j < polygon->corners.count; j++) {
            const Wedge wedge = {polygon->face, corner_angle(mesh, polygon, j)};
            CIR_WORK_ADD(work, wedges[polygon->corners.items[j]], wedge);
        }
    }
    return wedges;
}

static CirPoint normal_at(const CirFace *face, const WedgeList *wedges)
{
    const CirPoint flat = cir_plane_normal(&face->plane);
    CirPoint sum = {0};
    for (uint32_t i = 0; i < wedges->count && face->brush->smooth_angle > 0; i++) {
        const Wedge *wedge = &wedges->items[i];
        const double limit = CIR_MIN(face->brush->smooth_angle, wedge->face->brush->smooth_angle);
        if (cir_planes_cosine(&face->plane, &wedge->face->plane) >
            cos(limit * CIR_DEGREES) + 1e-6) {
            sum = cir_point_add_scaled(sum, cir_plane_normal(&wedge->face->plane), wedge->angle);
        }
    }
    return cir_point_dot(sum, flat) > 1e-6 ? cir_point_unit(sum) : flat;
}

static float texture_coordinate(const double axis[4], CirPoint point)
{
    const double value = axis[0] * point.x + axis[1] * point.y + axis[2] * point.z + axis[3];
    return fabs(value) < 1e9 ? (float)value : 0;
}

static bool fill_surface(CirArena *arena, const CirFaceMesh *mesh, const CirFacePolygon *polygon,
                         const WedgeList *wedges, CirMapSurface *surface)
{
    const CirMapSide *side = polygon->face->side;
    *surface = (CirMapSurface){
        .material = side->material,
        .vertices = CIR_ARENA_NEW(arena, CirMapVertex, polygon->corners.count),
        .vertex_count = polygon->corners.count,
        .indices = cir_arena_copy(arena, polygon->triangles.items,
                                  polygon->triangles.count * sizeof(uint32_t)),
        .index_count = polygon->triangles.count,
    };
    if (surface->vertices == NULL || surface->indices == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < polygon->corners.count; i++) {
        const uint32_t corner = polygon->corners.items[i];
        const CirPoint point = mesh->points.items[corner];
        surface->vertices[i] = (CirMapVertex){
            .position = cir_point_round(point),
            .normal = cir_point_round(normal_at(polygon->face, &wedges[corner])),
            .uv = {{texture_coordinate(side->u_axis, point),
                    texture_coordinate(side->v_axis, point)}},
            .color = {{1, 1, 1, 1}},
        };
    }
    return true;
}

bool cir_face_mesh_surfaces(CirWorkspace *work, CirCompileJob *job, const CirFaceMesh *mesh,
                            CirMapSurface *surfaces)
{
    const WedgeList *wedges = gather_wedges(work, mesh);
    for (uint32_t i = 0; i < mesh->polygon_count && !work->failed; i++) {
        if (mesh->polygons[i].triangles.count > 0) {
            work->failed =
                !fill_surface(job->arena, mesh, &mesh->polygons[i], wedges, &surfaces[i]);
        }
    }
    return !work->failed;
}
