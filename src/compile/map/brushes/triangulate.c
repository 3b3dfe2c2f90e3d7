// The Delaunay triangulation of each polygon. It has the fattest triangles that there can be, so
// corners that lie along an edge are all used, and none gives a triangle with no area.
#include "compile/map/brushes/mesh.h"

// The corners from `first` to `last` of a loop, closed by the edge between those two.
typedef struct Span {
    uint32_t first;
    uint32_t last;
} Span;

typedef struct Loop {
    const CirFaceMesh *mesh;
    CirFacePolygon *polygon;
    const uint32_t *corners; // Indices of the polygon's corners.
    uint32_t count;
} Loop;

static CirPoint point_at(const Loop *loop, uint32_t index)
{
    return loop->mesh->points.items[loop->polygon->corners.items[loop->corners[index]]];
}

// The corner from which the closing edge looks widest.
static uint32_t find_apex(const Loop *loop, Span span)
{
    const CirPoint normal = cir_plane_normal(&loop->polygon->face->plane);
    uint32_t apex = span.first + 1;
    double least_cotangent = INFINITY;

    for (uint32_t i = span.first + 1; i < span.last; i++) {
        const CirPoint to_first = cir_point_sub(point_at(loop, span.first), point_at(loop, i));
        const CirPoint to_last = cir_point_sub(point_at(loop, span.last), point_at(loop, i));
        const double sine = cir_point_dot(cir_point_cross(to_last, to_first), normal);
        const double cosine = cir_point_dot(to_last, to_first);
        if (sine > 0 && cosine / sine < least_cotangent) {
            least_cotangent = cosine / sine;
            apex = i;
        }
    }
    return apex;
}

static void triangulate_loop(const Loop *loop, CirWorkspace *kept, CirWorkspace *passing)
{
    CIR_ARRAY(Span) spans = {0};
    CIR_WORK_ADD(passing, spans, (Span){0, loop->count - 1});

    while (spans.count > 0) {
        const Span span = spans.items[--spans.count];
        if (span.last - span.first < 2) {
            continue;
        }

        const uint32_t apex = find_apex(loop, span);
        CIR_WORK_ADD(kept, loop->polygon->triangles, loop->corners[span.first]);
        CIR_WORK_ADD(kept, loop->polygon->triangles, loop->corners[apex]);
        CIR_WORK_ADD(kept, loop->polygon->triangles, loop->corners[span.last]);
        CIR_WORK_ADD(passing, spans, (Span){span.first, apex});
        CIR_WORK_ADD(passing, spans, (Span){apex, span.last});
    }
}

// Where a polygon is thinner than a weld, its outline passes a point twice. It is then several
// loops, and those that only go there and back give no triangles.
static void triangulate_polygon(void *context, uint32_t index, CirWorkspace *kept,
                                CirWorkspace *passing)
{
    const CirFaceMesh *mesh = context;
    CirFacePolygon *polygon = &mesh->polygons[index];
    const uint32_t count = polygon->corners.count;

    CirIndexList open = {0};
    for (uint32_t i = 0; count > 0 && i <= count; i++) {
        uint32_t seen = 0;
        while (seen < open.count &&
               polygon->corners.items[open.items[seen]] != cir_polygon_corner(polygon, i)) {
            seen++;
        }

        if (seen < open.count) {
            const Loop loop = {mesh, polygon, &open.items[seen], open.count - seen};
            triangulate_loop(&loop, kept, passing);
            open.count = seen + 1;
        } else {
            CIR_WORK_ADD(passing, open, i % count);
        }
    }
}

void cir_face_mesh_triangulate(CirWorkspace *work, CirFaceMesh *mesh)
{
    cir_work_each(work, mesh->polygon_count, 1024, triangulate_polygon, mesh);
}
