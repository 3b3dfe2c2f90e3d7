// The API of cirrate/nav.h.
#include "nav/search.h"
#include "nav/system.h"

#include "base/context.h"
#include "base/name.h"
#include "cirrate/api_table.h"
#include "cirrate/resource.h"
#include "cirrate/worlds.h"
#include "nav/recast/query.h"
#include "nav/recast/tiles.h"

#include <cglm/struct.h>
#include <float.h>
#include <math.h>

#define LARGEST_OPTION 1e9

static const CirField options_fields[] = {
    {CIR_FIELD(CirNavOptions, radius, &cir_type_float), .min = 0, .max = LARGEST_OPTION,
     .doc = "With `height`, picks the smallest mesh that fits, or else the largest."},
    {CIR_FIELD(CirNavOptions, height, &cir_type_float), .min = 0, .max = LARGEST_OPTION,
     .doc = "The headroom that is needed."},
    {CIR_FIELD(CirNavOptions, reach, &cir_type_float), .min = 0, .max = LARGEST_OPTION,
     .doc = "How far from the mesh the first point may be. Default: any distance."},
    {CIR_FIELD(CirNavOptions, world, &cir_type_world), .doc = "Default: the current one."},
    {CIR_FIELD(CirNavOptions, filter, &cir_type_text), .doc = "A .nav_filter file."},
};
const CirType cir_type_nav_options = {CIR_STRUCT("nav_options", CirNavOptions, options_fields),
                                      .doc = "Who is asking a navigation mesh."};

static const CirField crossing_fields[] = {
    {CIR_FIELD(CirNavCrossing, link, &cir_type_entity), .doc = "Has the `nav_link`."},
    {CIR_FIELD(CirNavCrossing, from, &cir_type_vec3), .doc = "The point where it leaves the mesh."},
    {CIR_FIELD(CirNavCrossing, to, &cir_type_vec3), .doc = "The path's next point."},
};
static const CirType crossing_type = {CIR_STRUCT("nav_crossing", CirNavCrossing, crossing_fields),
                                      .doc = "A part of a path that takes a link."};

static const CirField path_fields[] = {
    {CIR_FIELD(CirNavPath, points, CIR_LIST_OF(&cir_type_vec3)),
     .doc = "The start, each place where it turns or its slope changes, and the end."},
    {CIR_FIELD(CirNavPath, crossings, CIR_LIST_OF(&crossing_type)), .doc = "The links it takes."},
    {CIR_FIELD(CirNavPath, length, &cir_type_float), .doc = "In metres."},
    {CIR_FIELD(CirNavPath, is_partial, &cir_type_bool),
     .doc = "The goal cannot be reached, so it ends as near as one can get."},
};
const CirType cir_type_nav_path = {CIR_STRUCT("nav_path", CirNavPath, path_fields),
                                   .doc = "A way over a navigation mesh."};

static const CirField ray_fields[] = {
    {CIR_FIELD(CirNavRay, position, &cir_type_vec3), .doc = "How far it got, on the mesh."},
    {CIR_FIELD(CirNavRay, normal, &cir_type_vec3), .doc = "Away from the edge that stopped it."},
    {CIR_FIELD(CirNavRay, is_blocked, &cir_type_bool), .doc = "Whether it met an edge."},
};
const CirType cir_type_nav_ray = {CIR_STRUCT("nav_ray", CirNavRay, ray_fields),
                                  .doc = "The end of a straight walk."};

static const CirField point_fields[] = {
    {CIR_FIELD(CirNavPoint, position, &cir_type_vec3), .doc = "On the mesh."},
    {CIR_FIELD(CirNavPoint, distance, &cir_type_float), .doc = "From the point that was given."},
    {CIR_FIELD(CirNavPoint, cost, &cir_type_float), .doc = "What a metre costs there."},
};
const CirType cir_type_nav_point = {CIR_STRUCT("nav_point", CirNavPoint, point_fields),
                                    .doc = "A place on a navigation mesh."};

static bool check_length(CirContext *context, const char *name, float length)
{
    if (!(length >= 0)) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"%s\" must be 0 or more, not %g", name, length);
    }
    return length >= 0;
}

static const CirNavMesh *find_mesh(CirContext *context, CirVec3 point, const CirNavOptions *options)
{
    const bool has_world = !cir_entity_is_null(options->world);
    const CirWorldId world = has_world ? options->world : cir_world_current(context);
    if (!cir_world_exists(context, world)) {
        cir_call_fail(context, CIR_ERROR_VALUE, "the \"world\" has been destroyed");
        return NULL;
    }

    const CirNavMesh *mesh =
        cir_nav_find_mesh(context, world, point, options->radius, options->height);
    if (mesh == NULL) {
        cir_call_fail(context, CIR_ERROR_NOT_FOUND,
                      "this world has no navigation mesh; give an entity of its level "
                      "`nav_mesh = {}`, or its map's worldspawn `\"_navigation\" \"1\"`, "
                      "and mend any errors in building that");
    }
    return mesh;
}

static bool read_filter(CirContext *context, const char *path, CirName *filter)
{
    if (path[0] == '\0') {
        return true;
    }

    CirError error;
    if (!cir_name_intern_made(path, filter, &error)) {
        cir_call_fail_with(context, &error);
        return false;
    }
    if (cir_resource_read(context, &cir_nav_filter_resource, *filter) == NULL) {
        cir_call_fail(context, CIR_ERROR_NOT_FOUND, "the filter \"%s\" is missing or broken", path);
        return false;
    }
    return true;
}

// Gives memory for the call's result. NULL if the call has failed, or the mesh is out of reach.
static void *begin(CirContext *context, CirVec3 point, const CirNavOptions *options,
                   size_t result_size, CirNavSearch *search)
{
    static const CirNavOptions defaults = {0};
    options = options != NULL ? options : &defaults;

    CirName filter = 0;
    if (!check_length(context, "radius", options->radius) ||
        !check_length(context, "height", options->height) ||
        !check_length(context, "reach", options->reach) ||
        !read_filter(context, cir_text(&options->filter), &filter)) {
        return NULL;
    }

    const CirNavMesh *mesh = find_mesh(context, point, options);
    if (mesh == NULL) {
        return NULL;
    }

    CirArena *arena = &((CirNav *)cir_system_data(context, &cir_nav_system))->results;
    cir_arena_reset(arena);
    *search = (CirNavSearch){
        .mesh = mesh,
        .costs = cir_nav_mesh_costs(context, mesh, filter),
        .polygons = cir_arena_push_uncleared(arena, CIR_DETOUR_NODE_COUNT * sizeof(CirNavPolygon)),
        .arena = arena,
    };
    void *result = cir_arena_push(arena, result_size);
    if (result == NULL || search->polygons == NULL) {
        cir_call_fail_memory(context);
        return NULL;
    }

    const float reach = options->reach > 0 ? options->reach : INFINITY;
    search->start = cir_nav_mesh_locate(mesh, &search->costs, point, reach);
    return search->start.polygon == 0 ? NULL : result;
}

static CirNavPoint describe(const CirNavSearch *search, CirNavSpot spot, CirVec3 given)
{
    const uint8_t area = cir_detour_area(search->mesh->info.detour, spot.polygon);
    const float distance = glms_vec3_distance(spot.position, given);
    return (CirNavPoint){spot.position, fminf(distance, FLT_MAX), search->costs.by_area[area]};
}

static const CirNavPath *nav_path(CirContext *context, CirVec3 from, CirVec3 to,
                                  const CirNavOptions *options)
{
    CirNavSearch search;
    CirNavPath *path = begin(context, from, options, sizeof *path, &search);
    if (path != NULL && !cir_nav_search_path(&search, to, path)) {
        cir_call_fail_memory(context);
        return NULL;
    }
    return path;
}

static const CirNavPoint *nav_nearest(CirContext *context, CirVec3 point,
                                      const CirNavOptions *options)
{
    CirNavSearch search;
    CirNavPoint *nearest = begin(context, point, options, sizeof *nearest, &search);
    if (nearest != NULL) {
        *nearest = describe(&search, search.start, point);
    }
    return nearest;
}

static const CirNavRay *nav_raycast(CirContext *context, CirVec3 from, CirVec3 to,
                                    const CirNavOptions *options)
{
    CirNavSearch search;
    CirNavRay *ray = begin(context, from, options, sizeof *ray, &search);
    if (ray != NULL) {
        *ray = cir_nav_search_ray(&search, to);
    }
    return ray;
}

static const CirNavPoint *nav_random_point(CirContext *context, CirVec3 from, float distance,
                                           const CirNavOptions *options)
{
    CirNavSearch search;
    CirNavPoint *point = check_length(context, "distance", distance)
                             ? begin(context, from, options, sizeof *point, &search)
                             : NULL;
    if (point != NULL) {
        const float limit = distance > 0 ? distance : INFINITY;
        *point = describe(&search, cir_nav_search_random(context, &search, limit), from);
    }
    return point;
}

static uint32_t nav_pending(CirContext *context)
{
    const CirNav *nav = cir_system_data(context, &cir_nav_system);
    const CirWorldId world = cir_world_current(context);

    uint32_t count = 0;
    for (uint32_t i = 0; i < nav->layout_count; i++) {
        const CirNavLayoutHeader *header = &nav->layouts.items[i].header;
        count += cir_entity_equals(header->world, world) ? header->pending_count : 0;
    }
    return count;
}

CIR_API_DEFINE(cir_nav_api, CIR_NAV_API);
