#include "compile/map/brushes/mesh.h"

#include "base/map.h"

// In map units. A corner this near to the line between its neighbours is no corner.
#define STRAIGHT (CIR_SAME_POINT / 10)

typedef struct Merger {
    CirWorkspace *work;
    CirFaceMesh *mesh;
    CirMap owners; // From an edge to the polygon that last had it.
} Merger;

static uint64_t edge_key(uint32_t start, uint32_t end)
{
    return (uint64_t)start << 32 | end;
}

static void claim_edges(Merger *merger, uint32_t index)
{
    const CirFacePolygon *polygon = &merger->mesh->polygons[index];
    for (uint32_t i = 0; i < polygon->corners.count; i++) {
        const uint64_t key =
            edge_key(polygon->corners.items[i], cir_polygon_corner(polygon, i + 1));
        if (!cir_map_put(&merger->owners, key, (CirMapValue){index})) {
            merger->work->failed = true;
        }
    }
}

static bool are_same_axes(const double first[4], const double second[4])
{
    return first[0] == second[0] && first[1] == second[1] && first[2] == second[2] &&
           first[3] == second[3];
}

static bool look_alike(const CirFace *first, const CirFace *second)
{
    if (cir_planes_cosine(&first->plane, &second->plane) < 0.9999 ||
        cir_winding_sides(second->winding, &first->plane, STRAIGHT) != CIR_SIDES_ON) {
        return false;
    }
    return first->side == second->side ||
           (first->side->material == second->side->material &&
            first->brush->smooth_angle == second->brush->smooth_angle &&
            are_same_axes(first->side->u_axis, second->side->u_axis) &&
            are_same_axes(first->side->v_axis, second->side->v_axis));
}

// How far a corner stands out from the line between its neighbours. Negative in a dent.
static double bulge(const CirFaceMesh *mesh, const CirFace *face, uint32_t before, uint32_t corner,
                    uint32_t after)
{
    const CirPoint *points = mesh->points.items;
    const CirPoint in = cir_point_sub(points[corner], points[before]);
    const CirPoint out = cir_point_sub(points[after], points[corner]);
    const double turn = cir_point_dot(cir_point_cross(in, out), cir_plane_normal(&face->plane));
    const double height = turn / CIR_MAX(cir_point_length(cir_point_add(in, out)), STRAIGHT);

    const bool doubles_back = height <= STRAIGHT && cir_point_dot(in, out) < 0;
    return doubles_back ? -1 : height;
}

// The corner at which that edge starts, or CIR_BSP_NONE.
static uint32_t find_edge(const CirFacePolygon *polygon, uint32_t start, uint32_t end)
{
    for (uint32_t i = 0; i < polygon->corners.count; i++) {
        if (polygon->corners.items[i] == start && cir_polygon_corner(polygon, i + 1) == end) {
            return i;
        }
    }
    return CIR_BSP_NONE;
}

// The bulge that there would be at the start of an edge, with the neighbour across it joined on.
static double bulge_at_joint(const CirFaceMesh *mesh, const CirFacePolygon *polygon, uint32_t edge,
                             const CirFacePolygon *neighbor, uint32_t neighbor_edge)
{
    return bulge(mesh, polygon->face,
                 cir_polygon_corner(polygon, edge + polygon->corners.count - 1),
                 polygon->corners.items[edge], cir_polygon_corner(neighbor, neighbor_edge + 2));
}

// Adds the corners from just after an edge round to its start, unless that is no longer a corner.
static void add_way_round(Merger *merger, const CirFacePolygon *polygon, uint32_t edge,
                          double joint_bulge, CirIndexList *corners)
{
    const uint32_t last = polygon->corners.count - (joint_bulge > STRAIGHT ? 0 : 1);
    for (uint32_t i = 2; i <= last; i++) {
        CIR_WORK_ADD(merger->work, *corners, cir_polygon_corner(polygon, edge + i));
    }
}

static bool merge_across(Merger *merger, uint32_t index, uint32_t edge)
{
    CirFaceMesh *mesh = merger->mesh;
    CirFacePolygon *own = &mesh->polygons[index];
    const uint32_t start = own->corners.items[edge];
    const uint32_t end = cir_polygon_corner(own, edge + 1);
    const CirMapValue *owner = cir_map_find(&merger->owners, edge_key(end, start));
    if (owner == NULL || owner->number == index) {
        return false;
    }

    CirFacePolygon *other = &mesh->polygons[owner->number];
    const uint32_t other_edge = find_edge(other, end, start);
    if (other_edge == CIR_BSP_NONE || !look_alike(own->face, other->face)) {
        return false;
    }

    const double start_bulge = bulge_at_joint(mesh, own, edge, other, other_edge);
    const double end_bulge = bulge_at_joint(mesh, other, other_edge, own, edge);
    if (start_bulge < -STRAIGHT || end_bulge < -STRAIGHT) {
        return false;
    }

    CirIndexList corners = {0};
    add_way_round(merger, own, edge, start_bulge, &corners);
    add_way_round(merger, other, other_edge, end_bulge, &corners);
    if (corners.count < 3 || merger->work->failed) {
        return false;
    }

    own->corners = corners;
    other->corners.count = 0;
    mesh->merged_into[owner->number] = index;
    claim_edges(merger, index);
    return true;
}

void cir_face_mesh_merge(CirWorkspace *work, CirFaceMesh *mesh)
{
    if (work->failed) {
        return;
    }
    Merger merger = {work, mesh, {.heap = work->arena.heap}};

    // Each grows as far as it can among those before it, so no pair is left that could merge.
    for (uint32_t i = 0; i < mesh->polygon_count; i++) {
        claim_edges(&merger, i);
        for (uint32_t edge = 0; edge < mesh->polygons[i].corners.count;) {
            edge = merge_across(&merger, i, edge) ? 0 : edge + 1;
        }
    }
    cir_map_free(&merger.owners);

    for (uint32_t i = mesh->polygon_count; i-- > 0;) {
        mesh->merged_into[i] = mesh->merged_into[mesh->merged_into[i]];
    }
}
