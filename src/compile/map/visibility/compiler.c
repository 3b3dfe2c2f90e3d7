#include "compile/map/visibility/compiler.h"

#include "base/name.h"
#include "compile/map/visibility/sight.h"

#include <string.h>

// Each portal has two sets, with a bit for each cluster.
#define MOST_SET_BYTES ((uint64_t)1 << 30)

static bool make_graph(const CirMapImport *map, CirPortalGraph *graph)
{
    uint32_t point_count = 0;
    for (uint32_t i = 0; i < map->portal_count; i++) {
        point_count += map->portals[i].point_count;
    }

    CirClusterPortal *portals = CIR_ARENA_NEW(map->job->arena, CirClusterPortal, map->portal_count);
    CirVec3 *points = CIR_ARENA_NEW(map->job->arena, CirVec3, point_count);
    if (portals == NULL || points == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    for (uint32_t i = 0, first_point = 0; i < map->portal_count; i++) {
        const CirMapPortal *portal = &map->portals[i];
        const double *normal = portal->plane.normal;
        portals[i] = (CirClusterPortal){
            .plane = {{(float)normal[0], (float)normal[1], (float)normal[2],
                       (float)portal->plane.distance}},
            .front_cluster = portal->front_cluster,
            .back_cluster = portal->back_cluster,
            .first_point = first_point,
            .point_count = portal->point_count,
        };
        memcpy(points + first_point, portal->points, portal->point_count * sizeof *points);
        first_point += portal->point_count;
    }

    graph->cluster_count = map->cluster_count;
    graph->cluster_stamp =
        cir_hash_more(map->cluster_count, portals, map->portal_count * sizeof *portals);
    graph->cluster_stamp =
        cir_hash_more(graph->cluster_stamp, points, point_count * sizeof *points);
    CIR_SET_ITEMS(graph->portals, portals, map->portal_count);
    CIR_SET_ITEMS(graph->points, points, point_count);
    return true;
}

bool cir_map_emit_portals(const CirMapImport *map, CirBsp *bsp)
{
    CirCompileJob *job = map->job;
    CirPortalGraph graph = {0};
    if (!make_graph(map, &graph)) {
        return false;
    }

    bsp->cluster_stamp = graph.cluster_stamp;
    bsp->visibility = cir_name(cir_path_format("%s?visibility", job->path).text);
    return cir_job_emit_part(job, "portals", &cir_portal_graph_resource, &graph);
}

static bool fits_in_memory(CirCompileJob *job, const CirPortalGraph *graph)
{
    const uint64_t row_count = 2 * (uint64_t)graph->portals.count + graph->cluster_count;
    if (row_count * cir_visibility_row_size(graph->cluster_count) <= MOST_SET_BYTES) {
        return true;
    }

    cir_warn(job->diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(job->path),
             "the map has too many portals (%u) for its visibility to be worked out, so walls hide "
             "nothing; make small brushes func_detail",
             graph->portals.count);
    return false;
}

static bool work_out(CirCompileJob *job, const CirPortalGraph *graph)
{
    const size_t size =
        (size_t)graph->cluster_count * cir_visibility_row_size(graph->cluster_count);
    uint64_t *rows = cir_arena_push(job->arena, size);
    CirSight sight;
    if (rows == NULL || !cir_sight_begin(&sight, graph, job->arena, job->jobs)) {
        return cir_report_memory(job->diagnostics);
    }

    CirVisibility visibility = {graph->cluster_stamp, graph->cluster_count};
    CIR_SET_ITEMS(visibility.rows, (const uint8_t *)rows, (uint32_t)size);
    cir_sight_write_rows(&sight, rows);
    cir_job_emit_draft(job, &visibility);

    while (cir_sight_refine(&sight)) {
        if (cir_job_is_cancelled(job)) {
            return false;
        }
        cir_job_progress(job, "visibility",
                         (float)sight.refined_count / (float)sight.passage_count);
    }

    memset(rows, 0, size);
    cir_sight_write_rows(&sight, rows);
    return cir_job_emit(job, &visibility);
}

static bool compile(CirCompileJob *job)
{
    const CirName part = cir_name(cir_path_format("%s|portals", job->path).text);
    const CirPortalGraph *graph = cir_job_need(job, &cir_portal_graph_resource, part);

    // Sets with no stamp fit no map. A map that is broken has said so itself.
    return graph != NULL && fits_in_memory(job, graph) ? work_out(job, graph)
                                                       : cir_job_emit(job, &(CirVisibility){0});
}

const CirCompiler cir_visibility_compiler = {
    .type = &cir_visibility_resource,
    .extensions = CIR_EXTENSIONS(".map"),
    .option = "visibility",
    .compile = compile,
    .is_background = true,
};
