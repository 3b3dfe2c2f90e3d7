#include "render/view/detail.h"

#include <cglm/struct.h>
#include <math.h>

// How far a sighting may be from the truth, as a share of it.
#define SLACK 0.1f

// From within a mesh there is no distance to take a share of, yet its parts may be far off.
#define INNER_SLACK_OF_RADIUS 0.02f
#define MOST_INNER_SLACK 0.25f

typedef struct Sphere {
    CirVec3 center;
    float radius;
} Sphere;

CirViewer cir_viewer_make(CirVec3 eye, const mat4s *projection, uint32_t height, float threshold)
{
    const float pixels_per_metre = fabsf(projection->m11) * (float)height / 2;
    return (CirViewer){eye, threshold / pixels_per_metre, .has_perspective = projection->m23 != 0};
}

static float largest_scale(const CirAffine *transform)
{
    float largest = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float squared = glms_vec3_norm2(cir_affine_column(transform, axis));
        largest = CIR_MAX(largest, squared);
    }
    return sqrtf(largest);
}

// Unlike a box along the world's axes, it keeps its size while the mesh turns.
static Sphere sphere_around(const CirBounds *bounds, const CirAffine *transform)
{
    return (Sphere){
        .center = cir_affine_point(transform, glms_vec3_center(bounds->min, bounds->max)),
        .radius = glms_vec3_distance(bounds->min, bounds->max) / 2 * largest_scale(transform),
    };
}

static float distance_to(Sphere sphere, CirVec3 eye)
{
    const float distance = glms_vec3_distance(sphere.center, eye) - sphere.radius;
    return distance > 0 ? distance : 0;
}

static float inner_slack(Sphere whole)
{
    return CIR_MIN(INNER_SLACK_OF_RADIUS * whole.radius, MOST_INNER_SLACK);
}

// The viewer as the mesh remembers it.
static CirViewer recall(const CirViewer *viewer, const CirSceneMesh *mesh, Sphere whole)
{
    CirViewer recalled = *viewer;
    if (viewer->sightings == NULL || whole.radius == 0) {
        return recalled;
    }

    // Both tests are written so that a NaN is forgotten.
    CirSighting *sighting = &viewer->sightings[mesh->slot];
    const CirVec3 to_eye = glms_vec3_sub(viewer->eye, whole.center);
    const float slack = SLACK * distance_to(whole, viewer->eye) + inner_slack(whole);
    if (!(glms_vec3_distance(to_eye, sighting->to_eye) <= slack)) {
        sighting->to_eye = to_eye;
    }

    const float tolerance = viewer->tolerance / whole.radius;
    if (!(fabsf(tolerance - sighting->tolerance) <= SLACK * tolerance)) {
        sighting->tolerance = tolerance;
    }

    recalled.eye = glms_vec3_add(whole.center, sighting->to_eye);
    recalled.tolerance = sighting->tolerance * whole.radius;
    return recalled;
}

CirDetail cir_viewer_detail(const CirViewer *viewer, const CirSceneMesh *mesh,
                            const CirModel *model, const CirModelPart *part)
{
    const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[part->primitive];
    const CirAffine transform = cir_affine_multiply(&mesh->transform, &part->transform);
    const Sphere sphere = sphere_around(&primitive->bounds, &transform);
    const Sphere whole = sphere_around(&model->bounds, &mesh->transform);
    const CirViewer seen = recall(viewer, mesh, whole);

    // Less all the slack, so that nothing is coarser than its true distance allows.
    float distance = distance_to(sphere, seen.eye);
    if (viewer->sightings != NULL) {
        distance = CIR_MAX(distance - inner_slack(whole), 0) / (1 + SLACK);
    }

    const float bias = mesh->lod_bias > 0 ? mesh->lod_bias : 1;
    CirDetail detail = {.distance = distance / bias};
    const float allowed = seen.tolerance * (seen.has_perspective ? detail.distance : 1 / bias);

    const CirPrimitiveLod *lods = CIR_ITEMS(primitive->lods);
    while (detail.level < primitive->lods.count &&
           lods[detail.level].error * sphere.radius < allowed) {
        detail.level++;
    }
    return detail;
}

CirSighting *cir_sightings_of(CirSightings *sightings, CirHeap *heap, const CirScene *scene,
                              CirEntity camera, uint32_t frame)
{
    CirCameraSightings *own = NULL;
    CirCameraSightings *oldest = &sightings->cameras[0];
    for (uint32_t i = 0; i < CIR_REMEMBERED_CAMERAS && own == NULL; i++) {
        CirCameraSightings *candidate = &sightings->cameras[i];
        own = cir_entity_equals(candidate->camera, camera) ? candidate : NULL;
        oldest = candidate->frame < oldest->frame ? candidate : oldest;
    }
    if (own == NULL && oldest->frame == frame) {
        return NULL;
    }

    // What another camera has left is either near enough to the truth, or is replaced.
    own = own != NULL ? own : oldest;
    own->camera = camera;
    own->frame = frame;
    const bool has_room = own->items.count >= scene->slot_count ||
                          CIR_ARRAY_RESIZE(heap, own->items, scene->slot_count);
    return has_room ? own->items.items : NULL;
}

void cir_sightings_free(CirSightings *sightings, CirHeap *heap)
{
    for (uint32_t i = 0; i < CIR_REMEMBERED_CAMERAS; i++) {
        CIR_ARRAY_FREE(heap, sightings->cameras[i].items);
    }
}
