#include "compile/light/tracer.h"

#include "base/name.h"
#include "compile/light/embree.h"
#include "compile/light/surface.h"

// Hits are in one place if their distances differ by less than this share.
#define SAME_DISTANCE 1e-5f

// Embree's geometries. Most triangles are plain, and meeting those calls no code of ours.
enum {
    PLAIN,
    FILTERED,
    GEOMETRY_COUNT,
    LEFT_OUT = GEOMETRY_COUNT,
};

struct CirTracer {
    CirEmbree embree;
    RTCDevice device;
    RTCScene tree;
    const CirBakeScene *scene;
    uint32_t *triangles[GEOMETRY_COUNT]; // The scene's index for each of a geometry's own.
    bool has_sky_faces;
};

// Embree hands the filter a pointer to the first member.
typedef struct Query {
    struct RTCIntersectContext context;
    const CirTracer *tracer;
    CirTraceKind kind;
    uint32_t mover;
    float *clearness;                       // For shadow rays, by each one's id. Else NULL.
    float last_distances[CIR_TRACE_BUNDLE]; // At which each of those was last dimmed.
} Query;

static CirVec3 weights_of(float u, float v)
{
    return (CirVec3){{1 - u - v, u, v}};
}

// From 0 to below 1. It follows from the hit alone, so that a bake is repeatable.
static float chance_at(CirVec3 weights)
{
    return (float)(cir_hash(&weights, sizeof weights) >> 40) * 0x1p-24f;
}

// A ray through an edge meets the triangles on both sides, but is dimmed once.
static void dim(Query *query, uint32_t id, float distance, float opacity)
{
    if (opacity > 0 && fabsf(distance - query->last_distances[id]) > SAME_DISTANCE * distance) {
        query->last_distances[id] = distance;
        query->clearness[id] *= 1 - opacity;
    }
}

static bool stops(Query *query, const CirBakeTriangle *triangle, CirVec3 weights, uint32_t id,
                  float distance)
{
    const CirBakeScene *scene = query->tracer->scene;
    const CirBakeMesh *mesh = &scene->meshes[triangle->mesh];
    const CirBakeMaterial *material = &scene->materials[triangle->material];
    if (mesh->mover != 0 && mesh->mover != query->mover) {
        return false;
    }

    if (query->clearness != NULL) {
        const float opacity = mesh->casts_shadows ? cir_bake_opacity(scene, triangle, weights) : 0;
        dim(query, id, distance, opacity < 1 ? opacity : 0);
        return opacity >= 1;
    }
    if (query->kind == CIR_TRACE_SOLID) {
        return mesh->casts_shadows && material->cover == CIR_COVER_OPAQUE;
    }

    // What casts no shadow is in the tree only because it glows.
    return material->cover == CIR_COVER_NONE ||
           chance_at(weights) < cir_bake_opacity(scene, triangle, weights);
}

static void filter(const struct RTCFilterFunctionNArguments *arguments)
{
    Query *query = (Query *)arguments->context;
    const CirTracer *tracer = query->tracer;

    // Each member of a ray or a hit is an array of N values.
    const size_t count = arguments->N;
    const float *numbers = (const float *)arguments->hit;
    const uint32_t *indices = (const uint32_t *)arguments->hit;
    const float *us = numbers + offsetof(struct RTCHit, u) / sizeof(float) * count;
    const float *vs = numbers + offsetof(struct RTCHit, v) / sizeof(float) * count;
    const uint32_t *primitives = indices + offsetof(struct RTCHit, primID) / sizeof(float) * count;
    const uint32_t *ids =
        (const uint32_t *)arguments->ray + offsetof(struct RTCRay, id) / sizeof(float) * count;
    const float *distances =
        (const float *)arguments->ray + offsetof(struct RTCRay, tfar) / sizeof(float) * count;

    for (uint32_t i = 0; i < count; i++) {
        if (arguments->valid[i] != 0) {
            const uint32_t triangle = tracer->triangles[FILTERED][primitives[i]];
            const bool is_stopped = stops(query, &tracer->scene->triangles[triangle],
                                          weights_of(us[i], vs[i]), ids[i], distances[i]);
            arguments->valid[i] = is_stopped ? -1 : 0;
        }
    }
}

static uint32_t geometry_of(const CirBakeScene *scene, const CirBakeTriangle *triangle)
{
    const CirBakeMesh *mesh = &scene->meshes[triangle->mesh];
    const CirBakeMaterial *material = &scene->materials[triangle->material];
    if (material->cover == CIR_COVER_SKY) {
        return mesh->mover == 0 ? PLAIN : LEFT_OUT;
    }
    if (!mesh->casts_shadows || material->cover == CIR_COVER_NONE) {
        return cir_bake_brightness(material->emission) > 0 ? FILTERED : LEFT_OUT;
    }
    return material->cover == CIR_COVER_OPAQUE && mesh->mover == 0 ? PLAIN : FILTERED;
}

static bool fill_geometry(const CirTracer *tracer, RTCGeometry geometry, const uint32_t *triangles,
                          uint32_t count)
{
    const CirEmbree *embree = &tracer->embree;
    CirVec3 *corners = embree->rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof *corners, 3 * (size_t)count);
    uint32_t *indices = embree->rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof *indices, count);
    if (corners == NULL || indices == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < 3 * count; i++) {
        corners[i] = tracer->scene->triangles[triangles[i / 3]].corners[i % 3];
        indices[i] = i;
    }
    return true;
}

static bool add_geometry(CirTracer *tracer, CirArena *arena, uint32_t id)
{
    const CirBakeScene *scene = tracer->scene;
    uint32_t *triangles = CIR_ARENA_NEW(arena, uint32_t, scene->triangle_count);
    if (triangles == NULL) {
        return false;
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->triangle_count; i++) {
        if (geometry_of(scene, &scene->triangles[i]) == id) {
            triangles[count++] = i;
        }
    }
    tracer->triangles[id] = triangles;
    if (count == 0) {
        return true;
    }

    const CirEmbree *embree = &tracer->embree;
    RTCGeometry geometry = embree->rtcNewGeometry(tracer->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    if (geometry == NULL) {
        return false;
    }

    const bool is_filled = fill_geometry(tracer, geometry, triangles, count);
    if (id == FILTERED) {
        embree->rtcSetGeometryIntersectFilterFunction(geometry, filter);
        embree->rtcSetGeometryOccludedFilterFunction(geometry, filter);
    }
    embree->rtcCommitGeometry(geometry);
    embree->rtcAttachGeometryByID(tracer->tree, geometry, id);
    embree->rtcReleaseGeometry(geometry);
    return is_filled;
}

static bool build(CirTracer *tracer, CirArena *arena, CirError *error)
{
    // One thread builds the same tree each time, and Embree then starts none of its own.
    const CirEmbree *embree = &tracer->embree;
    tracer->device = embree->rtcNewDevice("threads=1");
    tracer->tree = tracer->device == NULL ? NULL : embree->rtcNewScene(tracer->device);
    if (tracer->tree != NULL) {
        // Otherwise a ray may slip between two triangles that share an edge.
        embree->rtcSetSceneFlags(tracer->tree, RTC_SCENE_FLAG_ROBUST);
        if (!add_geometry(tracer, arena, PLAIN) || !add_geometry(tracer, arena, FILTERED)) {
            return cir_fail_memory(error);
        }
        embree->rtcCommitScene(tracer->tree);
    }

    const enum RTCError code = embree->rtcGetDeviceError(tracer->device);
    return (tracer->tree != NULL && code == RTC_ERROR_NONE) ||
           cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                    "Embree could not take in the level (its error %d)", (int)code);
}

CirTracer *cir_tracer_create(CirArena *arena, const CirBakeScene *scene, CirError *error)
{
    CirTracer *tracer = CIR_ARENA_NEW(arena, CirTracer, 1);
    if (tracer == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    tracer->scene = scene;
    for (uint32_t i = 0; i < scene->material_count; i++) {
        tracer->has_sky_faces |= scene->materials[i].cover == CIR_COVER_SKY;
    }
    if (!cir_embree_load(&tracer->embree, error) || !build(tracer, arena, error)) {
        cir_tracer_destroy(tracer);
        return NULL;
    }
    return tracer;
}

void cir_tracer_destroy(CirTracer *tracer)
{
    if (tracer != NULL && tracer->tree != NULL) {
        tracer->embree.rtcReleaseScene(tracer->tree);
    }
    if (tracer != NULL && tracer->device != NULL) {
        tracer->embree.rtcReleaseDevice(tracer->device);
    }
}

static const CirBakeMaterial *material_of(const CirTracer *tracer, uint32_t triangle)
{
    return &tracer->scene->materials[tracer->scene->triangles[triangle].material];
}

CirTraceHit cir_trace(const CirTracer *tracer, CirTraceKind kind, CirTraceRay ray, uint32_t mover)
{
    Query query = {.tracer = tracer, .kind = kind, .mover = mover};
    rtcInitIntersectContext(&query.context);

    struct RTCRayHit traced = {
        .ray = {ray.origin.x, ray.origin.y, ray.origin.z, 0, ray.direction.x, ray.direction.y,
                ray.direction.z, .tfar = ray.length, .mask = UINT32_MAX},
        .hit.geomID = RTC_INVALID_GEOMETRY_ID,
    };
    tracer->embree.rtcIntersect1(tracer->tree, &query.context, &traced);

    const struct RTCHit *hit = &traced.hit;
    if (hit->geomID == RTC_INVALID_GEOMETRY_ID) {
        return (CirTraceHit){CIR_TRACE_MISS, ray.length};
    }

    const uint32_t triangle = tracer->triangles[hit->geomID][hit->primID];
    const CirVec3 normal = {{hit->Ng_x, hit->Ng_y, hit->Ng_z}};
    const bool is_behind = glms_vec3_dot(normal, ray.direction) > 0;
    return (CirTraceHit){triangle, traced.ray.tfar, weights_of(hit->u, hit->v),
                         is_behind && !material_of(tracer, triangle)->is_double_sided};
}

static void fill_bundle(struct RTCRayHit8 *bundle, int *valid, const CirTraceRay *rays,
                        uint32_t count)
{
    for (uint32_t i = 0; i < CIR_TRACE_BUNDLE; i++) {
        const CirTraceRay *ray = &rays[i < count ? i : 0];
        valid[i] = i < count ? -1 : 0;
        bundle->ray.org_x[i] = ray->origin.x;
        bundle->ray.org_y[i] = ray->origin.y;
        bundle->ray.org_z[i] = ray->origin.z;
        bundle->ray.tnear[i] = 0;
        bundle->ray.dir_x[i] = ray->direction.x;
        bundle->ray.dir_y[i] = ray->direction.y;
        bundle->ray.dir_z[i] = ray->direction.z;
        bundle->ray.time[i] = 0;
        bundle->ray.tfar[i] = ray->length;
        bundle->ray.mask[i] = UINT32_MAX;
        bundle->ray.id[i] = i;
        bundle->ray.flags[i] = 0;
        bundle->hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
    }
}

void cir_trace_shadows(const CirTracer *tracer, const CirTraceRay *rays, uint32_t count,
                       uint32_t mover, float *clearness)
{
    Query query = {.tracer = tracer, .mover = mover, .clearness = clearness};
    rtcInitIntersectContext(&query.context);

    struct RTCRayHit8 bundle;
    _Alignas(32) int valid[CIR_TRACE_BUNDLE];
    fill_bundle(&bundle, valid, rays, count);
    for (uint32_t i = 0; i < count; i++) {
        clearness[i] = 1;
    }

    // What lies beyond a face of the sky casts no shadow, so only the nearest hit can tell.
    const bool needs_nearest = tracer->has_sky_faces && rays[0].length >= CIR_TRACE_FAR;
    if (!needs_nearest) {
        tracer->embree.rtcOccluded8(valid, tracer->tree, &query.context, &bundle.ray);
        for (uint32_t i = 0; i < count; i++) {
            clearness[i] = bundle.ray.tfar[i] < 0 ? 0 : clearness[i];
        }
        return;
    }

    tracer->embree.rtcIntersect8(valid, tracer->tree, &query.context, &bundle);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t geometry = bundle.hit.geomID[i];
        if (geometry != RTC_INVALID_GEOMETRY_ID) {
            const uint32_t triangle = tracer->triangles[geometry][bundle.hit.primID[i]];
            clearness[i] = material_of(tracer, triangle)->cover == CIR_COVER_SKY ? clearness[i] : 0;
        }
    }
}
