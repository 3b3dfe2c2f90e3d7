#include "map/bsp.h"

#include "asset/block.h"
#include "asset/model.h"
#include "map/portal_graph.h"

static const CirField node_fields[] = {
    {CIR_FIELD(CirBspNode, plane, &cir_type_vec4)},
    {CIR_FIELD(CirBspNode, front, &cir_type_uint)},
    {CIR_FIELD(CirBspNode, back, &cir_type_uint)},
};
static const CirType node_type = {CIR_STRUCT("bsp_node", CirBspNode, node_fields)};

static const CirField leaf_fields[] = {
    {CIR_FIELD(CirBspLeaf, bounds, &cir_type_bounds)},
    {CIR_FIELD(CirBspLeaf, cluster, &cir_type_uint)},
    {CIR_FIELD(CirBspLeaf, area, &cir_type_uint)},
    {CIR_FIELD(CirBspLeaf, first_mark, &cir_type_uint)},
    {CIR_FIELD(CirBspLeaf, mark_count, &cir_type_uint)},
};
static const CirType leaf_type = {CIR_STRUCT("bsp_leaf", CirBspLeaf, leaf_fields)};

static const CirField surface_fields[] = {
    {CIR_FIELD(CirBspSurface, bounds, &cir_type_bounds)},
    {CIR_FIELD(CirBspSurface, primitive, &cir_type_uint)},
    {CIR_FIELD(CirBspSurface, first_index, &cir_type_uint)},
    {CIR_FIELD(CirBspSurface, index_count, &cir_type_uint)},
};
static const CirType surface_type = {CIR_STRUCT("bsp_surface", CirBspSurface, surface_fields)};

static const CirField area_portal_fields[] = {
    {CIR_FIELD(CirBspAreaPortal, bounds, &cir_type_bounds)},
    {CIR_FIELD(CirBspAreaPortal, front_area, &cir_type_uint)},
    {CIR_FIELD(CirBspAreaPortal, back_area, &cir_type_uint)},
};
static const CirType area_portal_type = {
    CIR_STRUCT("bsp_area_portal", CirBspAreaPortal, area_portal_fields)};

static const CirField summary_fields[] = {
    {CIR_FIELD(CirBspSummary, flavour, &cir_type_name)},
    {CIR_FIELD(CirBspSummary, version, &cir_type_uint)},
    {CIR_FIELD(CirBspSummary, entities, &cir_type_uint)},
    {CIR_FIELD(CirBspSummary, brushes, &cir_type_uint)},
    {CIR_FIELD(CirBspSummary, patches, &cir_type_uint)},
    {CIR_FIELD(CirBspSummary, vis_clusters, &cir_type_uint)},
    {CIR_FIELD(CirBspSummary, triangles, &cir_type_uint)},
    {CIR_FIELD(CirBspSummary, portals, &cir_type_uint)},
    {CIR_FIELD(CirBspSummary, has_start, &cir_type_bool)},
    {CIR_FIELD(CirBspSummary, player_start, &cir_type_vec3)},
    {CIR_FIELD(CirBspSummary, textures, CIR_LIST_OF(&cir_type_name))},
};
static const CirType summary_type = {CIR_STRUCT("bsp_summary", CirBspSummary, summary_fields)};

static const CirField bsp_fields[] = {
    {CIR_FIELD(CirBsp, model, CIR_RESOURCE_OF(&cir_model_resource))},
    {CIR_FIELD(CirBsp, model_stamp, &cir_type_hash)},
    {CIR_FIELD(CirBsp, nodes, CIR_LIST_OF(&node_type))},
    {CIR_FIELD(CirBsp, leaves, CIR_LIST_OF(&leaf_type))},
    {CIR_FIELD(CirBsp, marks, CIR_LIST_OF(&cir_type_uint))},
    {CIR_FIELD(CirBsp, surfaces, CIR_LIST_OF(&surface_type))},
    {CIR_FIELD(CirBsp, cluster_count, &cir_type_uint)},
    {CIR_FIELD(CirBsp, area_count, &cir_type_uint)},
    {CIR_FIELD(CirBsp, area_portals, CIR_LIST_OF(&area_portal_type))},
    {CIR_FIELD(CirBsp, visibility, CIR_RESOURCE_OF(&cir_visibility_resource, .lazy = true))},
    {CIR_FIELD(CirBsp, cluster_stamp, &cir_type_hash)},
    {CIR_FIELD(CirBsp, leak, CIR_LIST_OF(&cir_type_vec3))},
    {CIR_FIELD(CirBsp, summary, &summary_type)},
};
static const CirType bsp_type = {CIR_STRUCT("bsp", CirBsp, bsp_fields)};

static const CirField visibility_fields[] = {
    {CIR_FIELD(CirVisibility, cluster_stamp, &cir_type_hash)},
    {CIR_FIELD(CirVisibility, cluster_count, &cir_type_uint)},
    {CIR_FIELD(CirVisibility, rows, &cir_type_bytes)},
};
static const CirType visibility_type = {CIR_STRUCT("visibility", CirVisibility, visibility_fields)};

static bool is_child_sound(const CirBsp *bsp, uint32_t parent, uint32_t child)
{
    return (child & CIR_BSP_LEAF) != 0 ? (child & ~CIR_BSP_LEAF) < bsp->leaves.count
                                       : child > parent && child < bsp->nodes.count;
}

static bool is_tree_sound(const CirBsp *bsp)
{
    const CirBspNode *nodes = CIR_ITEMS(bsp->nodes);
    for (uint32_t i = 0; i < bsp->nodes.count; i++) {
        if (!is_child_sound(bsp, i, nodes[i].front) || !is_child_sound(bsp, i, nodes[i].back)) {
            return false;
        }
    }
    return bsp->leaves.count > 0;
}

static bool are_leaves_sound(const CirBsp *bsp)
{
    for (uint32_t i = 0; i < bsp->leaves.count; i++) {
        const CirBspLeaf *leaf = &CIR_ITEMS(bsp->leaves)[i];
        if ((leaf->cluster != CIR_BSP_NONE && leaf->cluster >= bsp->cluster_count) ||
            (leaf->area != CIR_BSP_NONE && leaf->area >= bsp->area_count) ||
            (uint64_t)leaf->first_mark + leaf->mark_count > bsp->marks.count) {
            return false;
        }
    }

    for (uint32_t i = 0; i < bsp->marks.count; i++) {
        if (CIR_ITEMS(bsp->marks)[i] >= bsp->surfaces.count) {
            return false;
        }
    }
    return true;
}

static bool are_area_portals_sound(const CirBsp *bsp)
{
    for (uint32_t i = 0; i < bsp->area_portals.count; i++) {
        const CirBspAreaPortal *portal = &CIR_ITEMS(bsp->area_portals)[i];
        if (CIR_MAX(portal->front_area, portal->back_area) >= bsp->area_count) {
            return false;
        }
    }
    return true;
}

static bool check_bsp(const void *data, CirError *error)
{
    return (is_tree_sound(data) && are_leaves_sound(data) && are_area_portals_sound(data)) ||
           cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                    "the map's tree has an index out of range");
}

static bool check_visibility(const void *data, CirError *error)
{
    const CirVisibility *visibility = data;
    const uint32_t count = visibility->cluster_count;
    return visibility->rows.count == (uint64_t)count * cir_visibility_row_size(count) ||
           cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                    "the map's visibility does not have a row for each cluster");
}

const CirResourceType cir_bsp_resource = {
    .name = "bsp",
    .doc = "How a map divides space.",
    .data = &bsp_type,
    .check = check_bsp,
};

const CirResourceType cir_visibility_resource = {
    .name = "visibility",
    .doc = "Which parts of a map may be seen from which.",
    .data = &visibility_type,
    .is_presentation = true,
    .check = check_visibility,
};

const CirModule cir_bsp_module = {
    .name = "bsp",
    .resource_types = CIR_ALL(CirResourceType, &cir_bsp_resource, &cir_visibility_resource,
                              &cir_portal_graph_resource),
};
