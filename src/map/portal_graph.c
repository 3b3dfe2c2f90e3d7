#include "map/portal_graph.h"

#include "asset/block.h"

static const CirField portal_fields[] = {
    {CIR_FIELD(CirClusterPortal, plane, &cir_type_vec4)},
    {CIR_FIELD(CirClusterPortal, front_cluster, &cir_type_uint)},
    {CIR_FIELD(CirClusterPortal, back_cluster, &cir_type_uint)},
    {CIR_FIELD(CirClusterPortal, first_point, &cir_type_uint)},
    {CIR_FIELD(CirClusterPortal, point_count, &cir_type_uint)},
};
static const CirType portal_type = {CIR_STRUCT("cluster_portal", CirClusterPortal, portal_fields)};

static const CirField fields[] = {
    {CIR_FIELD(CirPortalGraph, cluster_stamp, &cir_type_hash)},
    {CIR_FIELD(CirPortalGraph, cluster_count, &cir_type_uint)},
    {CIR_FIELD(CirPortalGraph, portals, CIR_LIST_OF(&portal_type))},
    {CIR_FIELD(CirPortalGraph, points, CIR_LIST_OF(&cir_type_vec3))},
};
static const CirType graph_type = {CIR_STRUCT("portal_graph", CirPortalGraph, fields)};

static bool check(const void *data, CirError *error)
{
    const CirPortalGraph *graph = data;
    for (uint32_t i = 0; i < graph->portals.count; i++) {
        const CirClusterPortal *portal = &CIR_ITEMS(graph->portals)[i];
        if (CIR_MAX(portal->front_cluster, portal->back_cluster) >= graph->cluster_count ||
            portal->point_count < 3 ||
            (uint64_t)portal->first_point + portal->point_count > graph->points.count) {
            return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                            "portal %u of the map has an index out of range", i);
        }
    }
    return true;
}

const CirResourceType cir_portal_graph_resource = {
    .name = "portal_graph",
    .doc = "The openings between the clusters of a map.",
    .data = &graph_type,
    .check = check,
};
