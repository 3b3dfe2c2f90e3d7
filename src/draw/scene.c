#include "draw/scene.h"

#include "base/math.h"
#include "draw/dynamic_mesh.h"
#include "jobs/jobs.h"
#include "world/orientation.h"
#include "world/state.h"

enum {
    MESHES_IN_A_RANGE = 4096
};

typedef struct MeshJob {
    CirScene *scene;
    const CirTransforms *transforms;
    const CirEntity *entities;
    const CirMesh *meshes;
} MeshJob;

static bool is_drawn(const CirMesh *mesh)
{
    return !mesh->hidden && mesh->model != 0;
}

static void count_meshes(void *context, uint32_t begin, uint32_t end)
{
    const MeshJob *job = context;

    uint32_t count = 0;
    for (uint32_t i = begin; i < end; i++) {
        count += is_drawn(&job->meshes[i]);
    }
    job->scene->range_starts.items[begin / MESHES_IN_A_RANGE] = count;
}

static void copy_meshes(void *context, uint32_t begin, uint32_t end)
{
    const MeshJob *job = context;
    const CirScene *scene = job->scene;

    uint32_t next = scene->range_starts.items[begin / MESHES_IN_A_RANGE];
    for (uint32_t i = begin; i < end; i++) {
        const CirMesh *mesh = &job->meshes[i];
        if (is_drawn(mesh)) {
            CirSceneMesh *copy = &scene->meshes.items[next++];
            copy->transform = *cir_transforms_drawn(job->transforms, job->entities[i].index);
            copy->model = mesh->model;
            copy->material = mesh->material;
            copy->tint = mesh->tint;
            copy->custom = mesh->custom;
        }
    }
}

static bool extract_meshes(CirScene *scene, const CirWorld *world)
{
    const CirStore *store = cir_world_store(world, &cir_mesh_component);
    const uint32_t count = store->entities.count;
    const uint32_t range_count = (count + MESHES_IN_A_RANGE - 1) / MESHES_IN_A_RANGE;
    if (!CIR_ARRAY_RESERVE(scene->heap, scene->meshes, count) ||
        !CIR_ARRAY_RESIZE(scene->heap, scene->range_starts, range_count)) {
        return false;
    }

    // Counting first lets each range write straight to its own place, whichever worker takes it.
    CirJobs *jobs = world->context->jobs;
    MeshJob job = {scene, &world->transforms, store->entities.items, store->items.items};
    cir_jobs_for(jobs, count, MESHES_IN_A_RANGE, count_meshes, &job);

    scene->meshes.count = 0;
    for (uint32_t i = 0; i < range_count; i++) {
        const uint32_t drawn_count = scene->range_starts.items[i];
        scene->range_starts.items[i] = scene->meshes.count;
        scene->meshes.count += drawn_count;
    }

    cir_jobs_for(jobs, count, MESHES_IN_A_RANGE, copy_meshes, &job);
    return true;
}

// A camera or a light on a scaled entity keeps only its position and the way that it faces.
static CirAffine rigid_transform(const CirWorld *world, CirEntity entity)
{
    const CirAffine *drawn = cir_transforms_drawn(&world->transforms, entity.index);
    const CirVec3 back = cir_affine_column(drawn, 2);
    const CirVec3 forward = {{-back.x, -back.y, -back.z}};

    CirQuat rotation;
    if (!cir_rotation_look(forward, cir_affine_column(drawn, 1), &rotation)) {
        rotation = cir_transforms_rotation(&world->transforms, entity.index);
    }
    return cir_affine_compose(cir_affine_column(drawn, 3), rotation, (CirVec3){{1, 1, 1}});
}

static bool extract_lights(CirScene *scene, const CirWorld *world)
{
    const CirStore *store = cir_world_store(world, &cir_light_component);
    if (!CIR_ARRAY_RESIZE(scene->heap, scene->lights, store->entities.count)) {
        return false;
    }

    const CirLight *lights = store->items.items;
    for (uint32_t i = 0; i < scene->lights.count; i++) {
        CirSceneLight *light = &scene->lights.items[i];
        light->transform = rigid_transform(world, store->entities.items[i]);
        light->values = lights[i];
        light->values.inner_angle = CIR_MIN(lights[i].inner_angle, lights[i].outer_angle);
    }
    return true;
}

static bool extract_cameras(CirScene *scene, const CirWorld *world)
{
    const CirStore *store = cir_world_store(world, &cir_camera_component);
    if (!CIR_ARRAY_RESIZE(scene->heap, scene->cameras, store->entities.count)) {
        return false;
    }

    const CirCamera *cameras = store->items.items;
    for (uint32_t i = 0; i < scene->cameras.count; i++) {
        const CirEntity entity = store->entities.items[i];
        scene->cameras.items[i] =
            (CirSceneCamera){entity, rigid_transform(world, entity), cameras[i]};
    }
    return true;
}

static bool extract(CirScene *scene, CirWorld *world, float fraction, CirError *error)
{
    const uint64_t tick = cir_world_tick(world);
    fraction = tick > 0 && fraction < 1 ? CIR_MAX(fraction, 0) : 1;
    scene->seconds = ((double)tick - 1 + fraction) * cir_world_tick_seconds(world);

    const CirStore *skies = cir_world_store(world, &cir_sky_component);
    const CirSky *sky = skies->items.items;
    scene->sky = skies->entities.count > 0 ? *sky : (CirSky)CIR_SKY_DEFAULTS;

    cir_transforms_blend(&world->transforms, world->context->jobs, fraction);
    if (extract_meshes(scene, world) && cir_scene_add_dynamic_meshes(scene, world) &&
        extract_lights(scene, world) && extract_cameras(scene, world)) {
        return true;
    }

    scene->meshes.count = 0;
    scene->lights.count = 0;
    scene->cameras.count = 0;
    return cir_fail_memory(error);
}

bool cir_scene_extract(CirScene *scene, CirWorld *world, float fraction, CirError *error)
{
    const CirScope scope = cir_scope_begin(world->context, "extract");
    const bool extracted = extract(scene, world, fraction, error);
    cir_scope_end(scope);
    return extracted;
}

void cir_scene_free(CirScene *scene)
{
    CIR_ARRAY_FREE(scene->heap, scene->meshes);
    CIR_ARRAY_FREE(scene->heap, scene->lights);
    CIR_ARRAY_FREE(scene->heap, scene->cameras);
    CIR_ARRAY_FREE(scene->heap, scene->range_starts);
}
