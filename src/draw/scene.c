#include "draw/scene.h"

#include "base/math.h"
#include "draw/dynamic_mesh.h"
#include "draw/held.h"
#include "draw/smoothing.h"
#include "jobs/jobs.h"
#include "world/orientation.h"
#include "world/state.h"

#include <stdio.h>

enum {
    MESHES_IN_A_RANGE = 4096
};

typedef struct MeshJob {
    CirScene *scene;
    const CirTransforms *transforms;
    const CirEntity *entities;
    const CirMesh *meshes;
    const CirPartitions *partitions;
    uint32_t partition;
} MeshJob;

static bool is_in(const CirPartitions *partitions, uint32_t partition, CirEntity entity)
{
    return cir_partitions_traits(partitions, entity.index).partition == partition;
}

static bool is_drawn(const MeshJob *job, uint32_t index)
{
    const CirMesh *mesh = &job->meshes[index];
    return !mesh->hidden && mesh->model != 0 &&
           is_in(job->partitions, job->partition, job->entities[index]);
}

static void count_meshes(void *context, uint32_t begin, uint32_t end)
{
    const MeshJob *job = context;

    uint32_t count = 0;
    for (uint32_t i = begin; i < end; i++) {
        count += is_drawn(job, i);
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
        if (is_drawn(job, i)) {
            CirSceneMesh *copy = &scene->meshes.items[next++];
            copy->transform = *cir_transforms_drawn(job->transforms, job->entities[i].index);
            copy->model = mesh->model;
            copy->material = mesh->material;
            copy->tint = mesh->tint;
            copy->custom = mesh->custom;
            copy->entity = job->entities[i];
            copy->slot = copy->entity.index;
            copy->holder = 0;
            copy->wearer = 0;
            copy->is_posed = false;
            copy->lod_bias = mesh->lod_bias;
            copy->light_sets = (uint8_t)mesh->light_sets;
            copy->casts_shadows = mesh->cast_shadows;
            copy->is_marked_static = cir_partitions_traits(job->partitions, copy->slot).is_static;
        }
    }
}

static bool extract_meshes(CirScene *scene, const CirWorld *world, uint32_t partition)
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
    MeshJob job = {
        scene,    &world->transforms, store->entities.items, store->items.items, &world->partitions,
        partition};
    cir_jobs_for(jobs, count, MESHES_IN_A_RANGE, count_meshes, &job);

    scene->slot_count = world->transforms.capacity;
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

static bool extract_lights(CirScene *scene, const CirWorld *world, uint32_t partition)
{
    const CirStore *store = cir_world_store(world, &cir_light_component);
    if (!CIR_ARRAY_RESERVE(scene->heap, scene->lights, store->entities.count)) {
        return false;
    }

    const CirLight *lights = store->items.items;
    for (uint32_t i = 0; i < store->entities.count; i++) {
        const CirEntity entity = store->entities.items[i];
        if (is_in(&world->partitions, partition, entity)) {
            CirSceneLight *light = &scene->lights.items[scene->lights.count++];
            *light = (CirSceneLight){rigid_transform(world, entity), lights[i], entity};
            light->values.inner_angle = CIR_MIN(lights[i].inner_angle, lights[i].outer_angle);
        }
    }
    return true;
}

static bool extract_probes(CirScene *scene, const CirWorld *world, uint32_t partition)
{
    const CirStore *store = cir_world_store(world, &cir_reflection_probe_component);
    if (!CIR_ARRAY_RESERVE(scene->heap, scene->probes, store->entities.count)) {
        return false;
    }

    const CirReflectionProbe *probes = store->items.items;
    for (uint32_t i = 0; i < store->entities.count; i++) {
        const CirEntity entity = store->entities.items[i];
        if (is_in(&world->partitions, partition, entity)) {
            scene->probes.items[scene->probes.count++] =
                (CirSceneProbe){rigid_transform(world, entity), probes[i], entity};
        }
    }
    return true;
}

static CirEnvironment find_environment(const CirWorld *world, uint32_t partition)
{
    const CirStore *store = cir_world_store(world, &cir_environment_component);
    for (uint32_t i = 0; i < store->entities.count; i++) {
        const CirEntity entity = store->entities.items[i];
        if (is_in(&world->partitions, partition, entity) &&
            cir_component_get(world->context, &cir_camera_component, entity) == NULL) {
            return *(const CirEnvironment *)cir_store_item(store, i);
        }
    }
    return (CirEnvironment){0};
}

// Makes the field of view and the focal length agree.
static CirCamera with_lens(CirCamera camera)
{
    const float half_height = CIR_FILM_HEIGHT / 2;
    if (camera.focal_length > 0) {
        camera.fov = CIR_MIN(2 * atanf(half_height / camera.focal_length) / CIR_DEGREES, 179);
    } else {
        camera.focal_length = half_height / tanf(camera.fov * CIR_DEGREES / 2);
    }
    return camera;
}

static bool extract_cameras(CirScene *scene, const CirWorld *world, uint32_t partition)
{
    const CirStore *store = cir_world_store(world, &cir_camera_component);
    if (!CIR_ARRAY_RESERVE(scene->heap, scene->cameras, store->entities.count)) {
        return false;
    }

    const CirCamera *cameras = store->items.items;
    for (uint32_t i = 0; i < store->entities.count; i++) {
        const CirEntity entity = store->entities.items[i];
        if (is_in(&world->partitions, partition, entity)) {
            const CirEnvironment *own =
                cir_component_get(world->context, &cir_environment_component, entity);
            CirSceneCamera *camera = &scene->cameras.items[scene->cameras.count++];
            *camera = (CirSceneCamera){
                .entity = entity,
                .transform = rigid_transform(world, entity),
                .values = with_lens(cameras[i]),
                .environment = own != NULL ? *own : scene->environment,
            };
            snprintf(camera->name, sizeof camera->name, "%s",
                     cir_entities_name(&world->entities, entity.index));
        }
    }
    return true;
}

static CirSky find_sky(const CirWorld *world, uint32_t partition)
{
    const CirStore *store = cir_world_store(world, &cir_sky_component);
    for (uint32_t i = 0; i < store->entities.count; i++) {
        if (is_in(&world->partitions, partition, store->entities.items[i])) {
            return *(const CirSky *)cir_store_item(store, i);
        }
    }
    return (CirSky)CIR_SKY_DEFAULTS;
}

static void empty_lists(CirScene *scene)
{
    scene->meshes.count = 0;
    scene->lights.count = 0;
    scene->probes.count = 0;
    scene->bakes.count = 0;
    scene->decals.vertices.count = 0;
    scene->decals.batches.count = 0;
    scene->poses.count = 0;
    scene->cameras.count = 0;
    scene->other_count = 0;
    scene->particles.items.count = 0;
    scene->particles.batches.count = 0;
    cir_scene_spaces_empty(&scene->spaces);
}

static bool extract_partition(CirScene *scene, const CirWorld *world, uint32_t partition,
                              float fraction)
{
    const CirPartition *clock = &world->partitions.items[partition];
    const double ticks = clock->ticks - cir_partition_rate(clock) * (1.0 - fraction);
    scene->seconds = CIR_MAX(ticks, 0) * cir_world_tick_seconds(world);
    scene->world_slot = partition;
    scene->sky = find_sky(world, partition);
    scene->environment = find_environment(world, partition);

    empty_lists(scene);
    const bool has_room = extract_meshes(scene, world, partition) &&
                          cir_scene_add_dynamic_meshes(scene, world, partition) &&
                          extract_lights(scene, world, partition) &&
                          extract_probes(scene, world, partition) &&
                          extract_cameras(scene, world, partition);
    cir_scene_hold_meshes(scene, world);
    return has_room;
}

static bool extract_other(CirScene *scene, const CirWorld *world, uint32_t partition,
                          float fraction)
{
    if (scene->other_count == scene->others.count &&
        CIR_ARRAY_PUSH(scene->heap, scene->others) == NULL) {
        return false;
    }

    CirScene *other = &scene->others.items[scene->other_count++];
    other->heap = scene->heap;
    return extract_partition(other, world, partition, fraction);
}

static bool extract(CirScene *scene, CirWorld *world, float fraction, CirError *error)
{
    fraction = cir_world_tick(world) > 0 && fraction < 1 ? CIR_MAX(fraction, 0) : 1;
    cir_smoothing_blend(world, fraction);

    const CirPartitions *partitions = &world->partitions;
    bool has_room = extract_partition(scene, world, partitions->current, fraction);
    for (uint32_t i = 0; has_room && i < CIR_MAX_WORLDS; i++) {
        if (i != partitions->current && cir_partitions_exists(partitions, i)) {
            has_room = extract_other(scene, world, i, fraction);
        }
    }

    if (!has_room) {
        empty_lists(scene);
    }
    return has_room || cir_fail_memory(error);
}

bool cir_scene_extract(CirScene *scene, CirWorld *world, float fraction, CirError *error)
{
    const CirScope scope = cir_scope_begin(world->context, "extract");
    const bool extracted = extract(scene, world, fraction, error);
    cir_scope_end(scope);
    return extracted;
}

const CirSceneCamera *cir_scene_find_camera(const CirScene **scene, CirEntity camera)
{
    const CirScene *first = *scene;
    for (uint32_t i = 0; i <= first->other_count; i++) {
        const CirScene *candidate = cir_scene_nth_world(first, i);
        for (uint32_t j = 0; j < candidate->cameras.count; j++) {
            if (cir_entity_equals(candidate->cameras.items[j].entity, camera)) {
                *scene = candidate;
                return &candidate->cameras.items[j];
            }
        }
    }
    return NULL;
}

uint32_t cir_scene_first_free_slot(const CirScene *scene)
{
    uint32_t slot = 0;
    for (uint32_t i = 0; i <= scene->other_count; i++) {
        slot = CIR_MAX(slot, cir_scene_nth_world(scene, i)->slot_count);
    }
    return slot;
}

void cir_scene_free(CirScene *scene)
{
    for (uint32_t i = 0; i < scene->others.count; i++) {
        cir_scene_free(&scene->others.items[i]);
    }

    CIR_ARRAY_FREE(scene->heap, scene->others);
    CIR_ARRAY_FREE(scene->heap, scene->meshes);
    CIR_ARRAY_FREE(scene->heap, scene->lights);
    CIR_ARRAY_FREE(scene->heap, scene->probes);
    CIR_ARRAY_FREE(scene->heap, scene->cameras);
    CIR_ARRAY_FREE(scene->heap, scene->decals.vertices);
    CIR_ARRAY_FREE(scene->heap, scene->decals.batches);
    CIR_ARRAY_FREE(scene->heap, scene->bakes);
    CIR_ARRAY_FREE(scene->heap, scene->styles);
    CIR_ARRAY_FREE(scene->heap, scene->slot_bakes);
    CIR_ARRAY_FREE(scene->heap, scene->poses);
    CIR_ARRAY_FREE(scene->heap, scene->node_matrices);
    CIR_ARRAY_FREE(scene->heap, scene->shape_weights);
    CIR_ARRAY_FREE(scene->heap, scene->range_starts);
    CIR_ARRAY_FREE(scene->heap, scene->particles.items);
    CIR_ARRAY_FREE(scene->heap, scene->particles.batches);
    cir_scene_spaces_free(&scene->spaces, scene->heap);
}
