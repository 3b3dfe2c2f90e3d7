// The queries as entries of the API table.
#include "physics/query/query.h"

#include "base/context.h"
#include "cirrate/api_table.h"
#include "physics/cooked/data.h"
#include "physics/debug.h"
#include "physics/physics.h"

static const CirField hit_fields[] = {
    {CIR_FIELD(CirHit, entity, &cir_type_entity),
     .doc = "The body that was hit; with none, the same as `collider`."},
    {CIR_FIELD(CirHit, collider, &cir_type_entity), .doc = "The entity that has the collider."},
    {CIR_FIELD(CirHit, position, &cir_type_vec3), .doc = "On the collider, in the world."},
    {CIR_FIELD(CirHit, normal, &cir_type_vec3), .doc = "Out of the collider, and of length 1."},
    {CIR_FIELD(CirHit, face_normal, &cir_type_vec3),
     .doc = "At an edge, the normal of the face there that is most like `normal`."},
    {CIR_FIELD(CirHit, distance, &cir_type_float), .doc = "How far the ray or the shape went."},
    {CIR_FIELD(CirHit, fraction, &cir_type_float), .doc = "The same, from 0 to 1."},
    {CIR_FIELD(CirHit, depth, &cir_type_float),
     .doc = "For a shape that overlaps: how far along `normal` it must go to leave."},
};
const CirType cir_type_hit = {CIR_STRUCT("hit", CirHit, hit_fields),
                              .doc = "Where a query met a collider."};
const CirType cir_type_hits = {CIR_KIND_LIST, "hits", .size = sizeof(CirSpan),
                               .element = &cir_type_hit};

static const CirField options_fields[] = {
    {CIR_FIELD(CirQueryOptions, groups, CIR_LIST_OF(&cir_type_text, .words = true)),
     .doc =
         "A list, or names with spaces between. A collider must be in one of them. Default: any."},
    {CIR_FIELD(CirQueryOptions, ignore, &cir_type_entities),
     .doc = "An entity, or a list. Their colliders are left out, and all below them."},
    {CIR_FIELD(CirQueryOptions, world, &cir_type_world), .doc = "Default: the current one."},
};
const CirType cir_type_query_options = {CIR_STRUCT("query_filter", CirQueryOptions, options_fields),
                                        .doc = "Which colliders a query sees."};

static const CirType kind_type = {
    CIR_ENUM("kind of shape", "sphere", "box", "capsule", "cylinder")};

static const CirField shape_fields[] = {
    {CIR_FIELD_NAMED("shape", CirQueryShape, kind, &kind_type), .doc = "Default: a sphere."},
    {CIR_FIELD(CirQueryShape, radius, &cir_type_float), .doc = "Needed by all but a box."},
    {CIR_FIELD(CirQueryShape, height, &cir_type_float),
     .doc = "Needed by a capsule and a cylinder: from end to end, along Y."},
    {CIR_FIELD(CirQueryShape, size, &cir_type_scale), .doc = "Needed by a box: side to side."},
    {CIR_FIELD(CirQueryShape, rotation, &cir_type_rotation), .doc = "Default: none."},
};
const CirType cir_type_query_shape = {CIR_STRUCT("query_shape", CirQueryShape, shape_fields),
                                      .doc = "What is swept, or tested for overlaps."};

static const CirField ray_fields[] = {
    {CIR_FIELD(CirRay, from, &cir_type_vec3), .doc = "Where it starts."},
    {CIR_FIELD(CirRay, to, &cir_type_vec3), .doc = "Where it ends."},
    {CIR_FIELD(CirRay, direction, &cir_type_vec3), .doc = "Of length 1."},
};
const CirType cir_type_ray = {CIR_STRUCT("ray", CirRay, ray_fields), .doc = "A line in the world."};

// The latest results. None of it is state.
typedef struct Results {
    CirHit hit;
    CirRay ray;
    CIR_ARRAY(CirHit) hits;
} Results;

static void destroy(CirContext *context, void *data)
{
    Results *results = data;
    CIR_ARRAY_FREE(context->heap, results->hits);
}

static const CirSystem results_system = {"queries", sizeof(Results), .destroy = destroy};

static bool read_filter(CirContext *context, const CirQueryOptions *options, CirQueryFilter *filter)
{
    if (options == NULL) {
        return true;
    }

    filter->world = cir_entity_is_null(options->world) ? filter->world : options->world;
    filter->ignore = CIR_ITEMS(options->ignore);
    filter->ignore_count = options->ignore.count;

    for (uint32_t i = 0; i < options->groups.count; i++) {
        uint32_t bits = 0;
        if (!cir_physics_read_groups(context, cir_text(&CIR_ITEMS(options->groups)[i]), 0, &bits)) {
            return false;
        }
        filter->groups |= bits;
    }
    return true;
}

static const CirHit *find_first(CirContext *context, CirQuery query, CirWorldId world,
                                const CirQueryOptions *options)
{
    Results *results = cir_system_data(context, &results_system);
    CirQueryFilter filter = {.world = world};
    query.filter = &filter;

    const bool is_found = read_filter(context, options, &filter) &&
                          cir_query_run(context, &query, &results->hit, 1) == 1;
    return is_found ? &results->hit : NULL;
}

// A list that comes back full may have been cut short, so it is asked for again with more room.
static CirSpan find_all(CirContext *context, CirQuery query, const CirQueryOptions *options)
{
    Results *results = cir_system_data(context, &results_system);
    CirQueryFilter filter = {0};
    query.filter = &filter;
    if (!read_filter(context, options, &filter)) {
        return (CirSpan){0};
    }

    for (size_t room = 64;; room = (size_t)results->hits.capacity * 8) {
        if (!CIR_ARRAY_RESERVE(context->heap, results->hits, room)) {
            cir_call_fail_memory(context);
            return (CirSpan){0};
        }

        const uint32_t count =
            cir_query_run(context, &query, results->hits.items, results->hits.capacity);
        if (count < results->hits.capacity) {
            return (CirSpan){.pointer = results->hits.items, .count = count};
        }
    }
}

static const CirHit *physics_raycast(CirContext *context, CirVec3 from, CirVec3 to,
                                     const CirQueryOptions *filter)
{
    const CirQuery query = {CIR_QUERY_KIND_RAY, NULL, from, to};
    return find_first(context, query, CIR_NO_ENTITY, filter);
}

static CirSpan physics_raycast_all(CirContext *context, CirVec3 from, CirVec3 to,
                                   const CirQueryOptions *filter)
{
    return find_all(context, (CirQuery){CIR_QUERY_KIND_RAY, NULL, from, to}, filter);
}

static const CirHit *physics_sweep(CirContext *context, const CirQueryShape *shape, CirVec3 from,
                                   CirVec3 to, const CirQueryOptions *filter)
{
    const CirQuery query = {CIR_QUERY_KIND_SWEEP, shape, from, to};
    return find_first(context, query, CIR_NO_ENTITY, filter);
}

static CirSpan physics_sweep_all(CirContext *context, const CirQueryShape *shape, CirVec3 from,
                                 CirVec3 to, const CirQueryOptions *filter)
{
    return find_all(context, (CirQuery){CIR_QUERY_KIND_SWEEP, shape, from, to}, filter);
}

static CirSpan physics_overlap(CirContext *context, const CirQueryShape *shape, CirVec3 position,
                               const CirQueryOptions *filter)
{
    return find_all(context, (CirQuery){CIR_QUERY_KIND_OVERLAP, shape, position, position}, filter);
}

static const CirHit *physics_pick(CirContext *context, CirEntity camera, CirVec2 point,
                                  const CirQueryOptions *filter, float aspect)
{
    CirRay ray;
    if (!cir_query_camera_ray(context, camera, point, aspect, &ray)) {
        return NULL;
    }

    const CirQuery query = {CIR_QUERY_KIND_RAY, NULL, ray.from, ray.to};
    return find_first(context, query, cir_entity_world(context, camera), filter);
}

static const CirRay *camera_ray(CirContext *context, CirEntity camera, CirVec2 point, float aspect)
{
    CirRay *ray = &((Results *)cir_system_data(context, &results_system))->ray;
    return cir_query_camera_ray(context, camera, point, aspect, ray) ? ray : NULL;
}

CIR_API_DEFINE(cir_query_api, CIR_QUERY_API);

const CirModule cir_query_module = {
    .name = "queries",
    .resource_types = CIR_ALL(CirResourceType, &cir_cooked_resource),
    .systems = CIR_ALL(CirSystem, &results_system),
    .services = CIR_ALL(CirService, &cir_physics_debug_service),
    .variables = CIR_ALL(CirVariableDesc, &cir_physics_debug_variable, &cir_physics_range_variable),
    .apis = CIR_ALL(CirApi, &cir_query_api),
};
