#include "render/visibility/map_sight.h"

#include "asset/triangles.h"
#include "render/materials.h"

#include <cglm/struct.h>

// In metres, around a box and around a leaf. What lies flat on a wall is in the leaf before it.
#define BOX_SPARE 0.01f
#define LEAF_SPARE 0.05f

static bool make_room(CirMapSight *sight, CirHeap *heap, const CirBsp *bsp)
{
    sight->clusters.count = 0;
    sight->areas.count = 0;
    return CIR_ARRAY_RESIZE(heap, sight->clusters, cir_visibility_row_size(bsp->cluster_count)) &&
           CIR_ARRAY_RESIZE(heap, sight->areas, bsp->area_count) &&
           CIR_ARRAY_RESERVE(heap, sight->leaves, bsp->leaves.count) &&
           CIR_ARRAY_RESERVE(heap, sight->nodes, bsp->nodes.count) &&
           CIR_ARRAY_RESERVE(heap, sight->surfaces, (size_t)bsp->surfaces.count + 1);
}

static bool do_bounds_touch(const CirBounds *bounds, const CirBounds *other)
{
    const CirVec3 low = glms_vec3_maxv(bounds->min, other->min);
    const CirVec3 high = glms_vec3_minv(bounds->max, other->max);
    return low.x <= high.x && low.y <= high.y && low.z <= high.z;
}

// May be true of one that passes just beside the bounds.
static bool does_triangle_touch(const CirVec3 corners[3], const CirBounds *bounds)
{
    const CirBounds own = {glms_vec3_minv(corners[0], glms_vec3_minv(corners[1], corners[2])),
                           glms_vec3_maxv(corners[0], glms_vec3_maxv(corners[1], corners[2]))};
    const CirVec3 normal = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                           glms_vec3_sub(corners[2], corners[0]));
    const CirBox box = cir_box_of_bounds(bounds, 0);
    const float height = glms_vec3_dot(normal, glms_vec3_sub(box.center, corners[0]));
    return do_bounds_touch(&own, bounds) &&
           fabsf(height) < cir_box_reach(&box, glms_vec4(normal, 0));
}

static bool does_surface_touch(const CirModel *model, const CirBspSurface *surface,
                               const CirBounds *bounds)
{
    const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[surface->primitive];
    const uint32_t count = do_bounds_touch(&surface->bounds, bounds) ? surface->index_count : 0;
    for (uint32_t first = 0; first + 3 <= count; first += 3) {
        CirVec3 corners[3];
        cir_primitive_triangle(model, primitive, surface->first_index + first, corners);
        if (does_triangle_touch(corners, bounds)) {
            return true;
        }
    }
    return false;
}

// Such as water or glass, behind which the compiler removes no face.
static bool is_film(const CirFrameMap *map, const CirBspSurface *surface)
{
    const CirModel *model = map->model->data;
    const uint32_t index = CIR_ITEMS(model->primitives)[surface->primitive].material;
    const CirDeviceMaterial *material =
        cir_map_pointer(map->materials, CIR_ITEMS(model->materials)[index].resource);
    return material != NULL && (material->current.blends || material->current.has_back);
}

// A detail brush is in no solid leaf, but it has no faces within. So a near plane that cuts into
// one shows what is beyond the wall that it stands against.
static bool cuts_a_face(const CirMapSight *sight, const CirBspLeaf *leaf)
{
    const CirBsp *bsp = sight->map->known->bsp;
    for (uint32_t i = 0; i < leaf->mark_count; i++) {
        const uint32_t index = CIR_ITEMS(bsp->marks)[leaf->first_mark + i];
        const CirBspSurface *surface = &CIR_ITEMS(bsp->surfaces)[index];
        if (does_surface_touch(sight->map->model->data, surface, &sight->start) &&
            !is_film(sight->map, surface)) {
            return true;
        }
    }
    return false;
}

// False for a leaf from which anything may be seen.
static bool start_in(void *user, const CirBspLeaf *leaf)
{
    CirMapSight *sight = user;
    if (leaf->cluster == CIR_BSP_NONE || cuts_a_face(sight, leaf)) {
        return false;
    }

    const CirVisibility *visibility = sight->map->visibility;
    const uint8_t *row = visibility == NULL ? NULL : cir_visibility_row(visibility, leaf->cluster);
    for (uint32_t i = 0; i < sight->clusters.count; i++) {
        sight->clusters.items[i] |= row == NULL ? UINT8_MAX : row[i];
    }
    sight->clusters.items[leaf->cluster / 8] |= 1u << leaf->cluster % 8;

    for (uint32_t i = 0; i < sight->areas.count; i++) {
        sight->areas.items[i] |= i == leaf->area || leaf->area == CIR_BSP_NONE;
    }
    return true;
}

static void flood_areas(CirMapSight *sight, const CirBsp *bsp)
{
    bool *areas = sight->areas.items;
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (uint32_t i = 0; i < bsp->area_portals.count; i++) {
            const CirBspAreaPortal *portal = &CIR_ITEMS(bsp->area_portals)[i];
            if (!sight->map->is_shut[i] && areas[portal->front_area] != areas[portal->back_area]) {
                areas[portal->front_area] = true;
                areas[portal->back_area] = true;
                has_spread = true;
            }
        }
    }
}

static bool sees_leaf(const CirMapSight *sight, const CirFrustum *frustum, const CirBspLeaf *leaf)
{
    if (leaf->cluster == CIR_BSP_NONE ||
        !cir_visibility_row_has(sight->clusters.items, leaf->cluster) ||
        (leaf->area != CIR_BSP_NONE && !sight->areas.items[leaf->area])) {
        return false;
    }

    const CirBox box = cir_box_of_bounds(&leaf->bounds, LEAF_SPARE);
    return cir_frustum_touches(frustum, &box);
}

static void mark_leaves(CirMapSight *sight, const CirBsp *bsp, const CirEye *eye)
{
    const CirFrustum frustum = cir_frustum_within(&eye->frustum, &sight->map->to_world);
    const uint32_t *marks = CIR_ITEMS(bsp->marks);
    memcpy(sight->surfaces.items, sight->map->known->is_unmarked, bsp->surfaces.count);

    for (uint32_t i = 0; i < bsp->leaves.count; i++) {
        const CirBspLeaf *leaf = &CIR_ITEMS(bsp->leaves)[i];
        const bool is_seen = sees_leaf(sight, &frustum, leaf);
        sight->leaves.items[i] = is_seen;
        for (uint32_t j = 0; is_seen && j < leaf->mark_count; j++) {
            sight->surfaces.items[marks[leaf->first_mark + j]] = true;
        }
    }
}

static bool is_leaf(uint32_t child)
{
    return (child & CIR_BSP_LEAF) != 0;
}

static bool sees_child(const CirMapSight *sight, uint32_t child)
{
    return is_leaf(child) ? sight->leaves.items[child & ~CIR_BSP_LEAF] : sight->nodes.items[child];
}

static void mark_nodes(CirMapSight *sight, const CirBsp *bsp)
{
    for (uint32_t i = bsp->nodes.count; i-- > 0;) {
        const CirBspNode *node = &CIR_ITEMS(bsp->nodes)[i];
        sight->nodes.items[i] = sees_child(sight, node->front) || sees_child(sight, node->back);
    }
}

bool cir_map_sight_find(CirMapSight *sight, CirHeap *heap, const CirFrameMap *map,
                        const CirEye *eye)
{
    const CirBsp *bsp = map->known->bsp;
    sight->map = map;
    sight->hides = false;
    if (!make_room(sight, heap, bsp)) {
        return false;
    }

    sight->start = cir_bounds_transform(eye->start, &map->to_map);
    sight->hides = cir_bsp_visit_leaves(bsp, sight->start, start_in, sight);
    if (sight->hides) {
        flood_areas(sight, bsp);
        mark_leaves(sight, bsp, eye);
        mark_nodes(sight, bsp);
    }
    return true;
}

// 1 if the box is wholly in front, -1 if it is wholly behind, and otherwise 0.
static int side_of(const CirBspNode *node, const CirBox *box)
{
    const float height = glms_vec3_dot(glms_vec3(node->plane), box->center) - node->plane.w;
    const float reach = cir_box_reach(box, node->plane);
    return (height > reach) - (height < -reach);
}

static bool is_in_no_cluster(void *user, const CirBspLeaf *leaf)
{
    (void)user;
    return leaf->cluster == CIR_BSP_NONE;
}

static CirMapPlace find_place(const CirKnownMap *known, const CirBox *box)
{
    const CirBsp *bsp = known->bsp;
    uint32_t top = bsp->nodes.count > 0 ? 0 : CIR_BSP_LEAF;
    while (!is_leaf(top)) {
        const CirBspNode *node = &CIR_ITEMS(bsp->nodes)[top];
        const int side = side_of(node, box);
        if (side == 0) {
            break;
        }
        top = side > 0 ? node->front : node->back;
    }

    const bool is_outside =
        cir_bsp_visit_leaves(bsp, cir_bounds_of_box(box), is_in_no_cluster, NULL);
    return (CirMapPlace){*box, known->version, top, is_outside};
}

static bool touches_seen_leaf(const CirMapSight *sight, const CirBox *box, uint32_t child)
{
    const CirBspNode *nodes = CIR_ITEMS(sight->map->known->bsp->nodes);
    while (!is_leaf(child) && sees_child(sight, child)) {
        const CirBspNode *node = &nodes[child];
        const int side = side_of(node, box);
        if (side == 0 && touches_seen_leaf(sight, box, node->back)) {
            return true;
        }
        child = side < 0 ? node->back : node->front;
    }
    return sees_child(sight, child);
}

bool cir_map_sight_reaches(const CirMapSight *sight, const CirBox *box, CirMapPlace *place)
{
    const CirFrameMap *map = sight->map;
    const CirBounds bounds = cir_bounds_of_box(box);
    CirBox within = cir_box_around(&bounds, &map->to_map);
    within.half_size = glms_vec3_adds(within.half_size, BOX_SPARE);

    if (place->map_version != map->known->version ||
        !glms_vec3_eqv(place->box.center, within.center) ||
        !glms_vec3_eqv(place->box.half_size, within.half_size)) {
        *place = find_place(map->known, &within);
    }
    return place->is_outside || touches_seen_leaf(sight, &within, place->top);
}

void cir_map_sight_free(CirMapSight *sight, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, sight->clusters);
    CIR_ARRAY_FREE(heap, sight->areas);
    CIR_ARRAY_FREE(heap, sight->leaves);
    CIR_ARRAY_FREE(heap, sight->nodes);
    CIR_ARRAY_FREE(heap, sight->surfaces);
}
