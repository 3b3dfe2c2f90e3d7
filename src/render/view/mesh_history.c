#include "render/view/mesh_history.h"

#include "base/math.h"
#include "base/name.h"
#include "render/poses/poses.h"

#include <cglm/struct.h>
#include <math.h>

enum {
    FOLLOW_GRAIN = 2048,

    // A mesh becomes static once it has stayed the same for this many frames.
    SETTLING_FRAMES = 30,

    // Each that does so spoils some cached pictures, so they wait to do it together.
    SETTLING_INTERVAL = 16,
};

typedef struct Follower {
    CirMeshRecord *records;
    const CirDevice *device;
    const CirScene *scene;
    uint32_t frame;
} Follower;

static uint64_t hash_of(const CirDevice *device, const CirSceneMesh *mesh)
{
    const CirDeviceModel *model = cir_map_pointer(&device->models, mesh->model);
    const CirPosedMesh *posed = cir_poses_find(device->poses, mesh);
    const uint64_t version = model == NULL ? 0 : model->version;
    return cir_hash_more(posed == NULL ? version : version + posed->hash, mesh,
                         offsetof(CirSceneMesh, is_marked_static));
}

static bool are_equal(const CirAffine *a, const CirAffine *b)
{
    return glms_vec4_eqv(a->rows[0], b->rows[0]) && glms_vec4_eqv(a->rows[1], b->rows[1]) &&
           glms_vec4_eqv(a->rows[2], b->rows[2]);
}

static bool is_finite(const CirAffine *transform)
{
    const CirVec4 *rows = transform->rows;
    return isfinite(glms_vec4_hadd(glms_vec4_add(glms_vec4_add(rows[0], rows[1]), rows[2])));
}

// A first-person mesh goes with the picture, so only its motion within its camera counts.
static void follow_pose(const Follower *follower, const CirSceneMesh *mesh, CirMeshRecord *record,
                        bool follows_on)
{
    const bool is_held = mesh->holder != 0;
    const CirAffine *camera =
        is_held ? &follower->scene->cameras.items[mesh->holder - 1].transform : NULL;
    CirAffine pose = mesh->transform;
    if (is_held) {
        const CirAffine to_camera = cir_affine_inverse(camera);
        pose = cir_affine_multiply(&to_camera, &mesh->transform);
    }

    record->has_moved = follows_on && is_held == record->is_held &&
                        !are_equal(&record->transform, &pose) && is_finite(&record->transform);
    record->previous_transform = record->has_moved ? record->transform : mesh->transform;
    if (is_held && record->has_moved) {
        record->previous_transform = cir_affine_multiply(camera, &record->transform);
    }
    record->transform = pose;
    record->is_held = is_held;
}

static void follow_mesh(const Follower *follower, const CirSceneMesh *mesh)
{
    CirMeshRecord *record = &follower->records[mesh->slot];
    const uint32_t frame = follower->frame;
    const uint64_t hash = hash_of(follower->device, mesh);
    const bool is_new = record->frame == 0 || !cir_entity_equals(record->entity, mesh->entity);

    // One that is marked static may still have its tint animated, which no cache could follow.
    if (is_new || hash != record->hash) {
        record->is_static = is_new && mesh->is_marked_static;
        record->changed_frame = frame;
    } else if (frame - record->changed_frame >= SETTLING_FRAMES && frame % SETTLING_INTERVAL == 0) {
        record->is_static = true;
    }

    follow_pose(follower, mesh, record, !is_new && record->frame + 1 == frame);
    const CirPosedMesh *posed = cir_poses_find(follower->device->poses, mesh);
    record->has_moved |= posed != NULL && posed->has_changed;
    record->hash = hash;
    record->entity = mesh->entity;
    record->frame = frame;
}

static void follow_range(void *context, uint32_t begin, uint32_t end)
{
    const Follower *follower = context;
    for (uint32_t i = begin; i < end; i++) {
        follow_mesh(follower, &follower->scene->meshes.items[i]);
    }
}

bool cir_mesh_history_follow(CirMeshHistory *history, const CirDevice *device, CirJobs *jobs,
                             const CirScene *scene, uint32_t frame)
{
    if (history->frames[scene->world_slot] == frame) {
        return true;
    }
    if (scene->slot_count > history->records.count &&
        !CIR_ARRAY_RESIZE(device->heap, history->records, scene->slot_count)) {
        return false;
    }

    Follower follower = {history->records.items, device, scene, frame};
    const CirTaskDesc task = {follow_range, &follower, scene->meshes.count, FOLLOW_GRAIN,
                              .name = "follow meshes"};
    cir_jobs_wait(jobs, cir_jobs_add(jobs, &task));
    history->frames[scene->world_slot] = frame;
    return true;
}

void cir_mesh_history_free(CirMeshHistory *history, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, history->records);
}
