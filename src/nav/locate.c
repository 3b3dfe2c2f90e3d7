// Finds the place on a mesh that is nearest to a point.
#include "nav/mesh.h"

#include "nav/recast/query.h"

#include <cglm/struct.h>
#include <math.h>

#define FIRST_REACH 1.0f
#define REACH_GROWTH 4.0f
#define FARTHEST 10000.0f

CirVec3 cir_nav_mesh_bring_near(const CirNavMesh *mesh, CirVec3 point)
{
    const CirVec3 inside =
        glms_vec3_minv(glms_vec3_maxv(point, mesh->grid.bounds.min), mesh->grid.bounds.max);
    const CirVec3 offset = glms_vec3_sub(point, inside);
    const float excess = glms_vec3_max(glms_vec3_abs(offset)) / FARTHEST;
    return excess > 1 ? glms_vec3_muladds(offset, 1 / excess, inside) : point;
}

// Detour visits every tile's place within a box, so the box is cut down to the mesh.
static CirNavSpot search_within(const CirNavMesh *mesh, const CirNavCosts *costs, CirVec3 point,
                                float reach)
{
    const CirBounds box = {
        glms_vec3_maxv(glms_vec3_subs(point, reach), mesh->grid.bounds.min),
        glms_vec3_minv(glms_vec3_adds(point, reach), mesh->grid.bounds.max),
    };
    if (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z) {
        return (CirNavSpot){0};
    }
    return cir_detour_nearest(mesh->info.detour, costs, point, box);
}

CirNavSpot cir_nav_mesh_locate(const CirNavMesh *mesh, const CirNavCosts *costs, CirVec3 point,
                               float reach)
{
    if (mesh->grid.tile_count == 0 || !glms_vec3_isvalid(point)) {
        return (CirNavSpot){0};
    }

    point = cir_nav_mesh_bring_near(mesh, point);
    const CirBounds bounds = mesh->grid.bounds;
    const float whole = glms_vec3_distance(point, bounds.min) +
                        glms_vec3_distance(bounds.min, bounds.max) + FIRST_REACH;
    reach = fminf(reach, whole);

    // What is found in a box's corner may be farther than something just outside its side.
    float searched = fminf(reach, FIRST_REACH);
    while (true) {
        const CirNavSpot spot = search_within(mesh, costs, point, searched);
        if (spot.polygon != 0 && glms_vec3_distance(point, spot.position) <= searched) {
            return spot;
        }
        if (searched >= reach) {
            return (CirNavSpot){0};
        }
        searched = fminf(reach, searched * REACH_GROWTH);
    }
}

// The mesh stops a radius short of walls, to within the error of its voxels and its edges.
bool cir_nav_mesh_reaches(const CirNavMesh *mesh, CirVec3 spot, CirVec3 goal)
{
    const CirNavSettings *settings = &mesh->grid.settings;
    const float slack = settings->radius + settings->cell_size * (1 + settings->edge_error);
    const CirVec3 offset = glms_vec3_sub(goal, spot);
    return offset.x * offset.x + offset.z * offset.z <= slack * slack &&
           fabsf(offset.y) <= settings->height;
}
