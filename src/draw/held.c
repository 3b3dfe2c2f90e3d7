#include "draw/held.h"

#include "base/math.h"
#include "world/state.h"

#include <cglm/struct.h>

// A weapon that reaches a metre ahead then stays within a character's radius. Any smaller, and it
// would tremble far from the origin.
#define SHRINKING 0.25f

static const CirMesh *mesh_of(const CirWorld *world, uint32_t index)
{
    const CirEntity entity = cir_entities_handle(&world->entities, index);
    return cir_component_get(world->context, &cir_mesh_component, entity);
}

static bool is_marked(const CirWorld *world, uint32_t index)
{
    const CirMesh *mesh = mesh_of(world, index);
    return mesh != NULL && mesh->first_person;
}

static bool holds_any(const CirWorld *world, uint32_t camera)
{
    const CirLinks *links = world->transforms.links;
    for (uint32_t at = camera; at != 0; at = cir_links_next_in_subtree(links, camera, at)) {
        if (is_marked(world, at)) {
            return true;
        }
    }
    return false;
}

// Whether the camera is the nearest above an entity, with a marked mesh on the way there.
static bool is_held_by(const CirWorld *world, uint32_t index, uint32_t camera)
{
    if (!cir_transforms_is_within(&world->transforms, index, camera)) {
        return false;
    }

    bool is_held = is_marked(world, camera);
    for (uint32_t at = index; at != camera; at = world->transforms.links[at].parent) {
        const CirEntity entity = cir_entities_handle(&world->entities, at);
        if (cir_component_get(world->context, &cir_camera_component, entity) != NULL) {
            return false;
        }
        is_held |= is_marked(world, at);
    }
    return is_held;
}

static void hold_meshes(CirScene *scene, const CirWorld *world, const CirSceneCamera *camera)
{
    const CirVec3 eye = cir_affine_column(&camera->transform, 3);
    const CirAffine shrink = cir_affine_compose(glms_vec3_scale(eye, 1 - SHRINKING),
                                                glms_quat_identity(), glms_vec3_fill(SHRINKING));

    for (uint32_t i = 0; i < scene->meshes.count; i++) {
        CirSceneMesh *mesh = &scene->meshes.items[i];
        if (is_held_by(world, mesh->entity.index, camera->entity.index)) {
            mesh->transform = cir_affine_multiply(&shrink, &mesh->transform);
            mesh->holder = cir_scene_holder(scene, camera);
            scene->has_held_meshes = true;
        }
    }
}

static void wear_body(CirScene *scene, const CirWorld *world, const CirSceneCamera *camera,
                      uint32_t body)
{
    for (uint32_t i = 0; i < scene->meshes.count; i++) {
        CirSceneMesh *mesh = &scene->meshes.items[i];
        if (mesh->wearer == 0 &&
            cir_transforms_is_within(&world->transforms, mesh->entity.index, body)) {
            mesh->wearer = cir_scene_holder(scene, camera);
        }
    }
}

static void wear_bodies(CirScene *scene, const CirWorld *world, const CirSceneCamera *camera)
{
    const CirLinks *links = world->transforms.links;
    const uint32_t parent = links[camera->entity.index].parent;
    if (parent == 0) {
        return;
    }

    for (uint32_t at = links[parent].first_child; at != 0; at = links[at].next_sibling) {
        const CirMesh *mesh = mesh_of(world, at);
        if (mesh != NULL && mesh->own_body) {
            wear_body(scene, world, camera, at);
        }
    }
}

void cir_scene_hold_meshes(CirScene *scene, const CirWorld *world)
{
    scene->has_held_meshes = false;
    for (uint32_t i = 0; i < scene->cameras.count; i++) {
        wear_bodies(scene, world, &scene->cameras.items[i]);
        if (holds_any(world, scene->cameras.items[i].entity.index)) {
            hold_meshes(scene, world, &scene->cameras.items[i]);
        }
    }
}

void cir_scene_move_camera(CirScene *scene, CirSceneCamera *camera, const CirAffine *transform)
{
    const CirAffine to_camera = cir_affine_inverse(&camera->transform);
    for (uint32_t i = 0; scene->has_held_meshes && i < scene->meshes.count; i++) {
        CirSceneMesh *mesh = &scene->meshes.items[i];
        if (mesh->holder == cir_scene_holder(scene, camera)) {
            const CirAffine relative = cir_affine_multiply(&to_camera, &mesh->transform);
            mesh->transform = cir_affine_multiply(transform, &relative);
        }
    }
    camera->transform = *transform;
}
