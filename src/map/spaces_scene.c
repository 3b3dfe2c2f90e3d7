// Adds the maps and seals to a scene.
#include "map/spaces_scene.h"

#include "asset/assets.h"
#include "base/math.h"
#include "map/bsp.h"
#include "world/state.h"

#include <cglm/struct.h>

// In metres: boxes that are this near touch.
#define TOUCHING 0.01f

const CirAffine *cir_spaces_place(const CirSpacesFiller *filler, CirEntity entity)
{
    const CirWorld *world = filler->context->world;
    const uint32_t partition = cir_partitions_traits(&world->partitions, entity.index).partition;
    return partition == filler->scene->world_slot
               ? cir_transforms_drawn(&world->transforms, entity.index)
               : NULL;
}

CirAffine cir_spaces_box(const CirAffine *place, CirVec3 center, CirVec3 size)
{
    const CirAffine local =
        cir_affine_compose(center, glms_quat_identity(), glms_vec3_scale(size, 0.5f));
    return cir_affine_multiply(place, &local);
}

float cir_spaces_reach(const CirAffine *box, CirVec3 direction)
{
    float reach = 0;
    for (int axis = 0; axis < 3; axis++) {
        reach += fabsf(glms_vec3_dot(cir_affine_column(box, axis), direction));
    }
    return reach;
}

static bool are_apart_along(const CirAffine *box, const CirAffine *other, CirVec3 direction)
{
    const CirVec3 between = glms_vec3_sub(cir_affine_column(box, 3), cir_affine_column(other, 3));
    return fabsf(glms_vec3_dot(between, direction)) >
           cir_spaces_reach(box, direction) + cir_spaces_reach(other, direction) + TOUCHING;
}

static CirVec3 face_normal(const CirAffine *box, int axis)
{
    return glms_vec3_crossn(cir_affine_column(box, (axis + 1) % 3),
                            cir_affine_column(box, (axis + 2) % 3));
}

// The world's axes go first, since they part most pairs and cost the least.
static bool do_boxes_touch(const CirAffine *box, const CirAffine *other)
{
    for (int axis = 0; axis < 3; axis++) {
        if (are_apart_along(box, other, cir_affine_column(&CIR_AFFINE_IDENTITY, axis))) {
            return false;
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        if (are_apart_along(box, other, face_normal(box, axis)) ||
            are_apart_along(box, other, face_normal(other, axis))) {
            return false;
        }
    }
    return true;
}

bool cir_spaces_are_sealed(const CirSceneSpaces *spaces, const CirAffine *box)
{
    bool is_sealed = false;
    for (uint32_t i = 0; i < spaces->seals.count; i++) {
        const CirSceneSeal *seal = &spaces->seals.items[i];
        if (do_boxes_touch(&seal->box, box)) {
            if (!seal->is_closed) {
                return false;
            }
            is_sealed = true;
        }
    }
    return is_sealed;
}

static bool add_seals(const CirSpacesFiller *filler, float fraction)
{
    CirSceneSpaces *spaces = &filler->scene->spaces;
    const CirComponentArray all = cir_component_array(filler->context, &cir_seal_component);
    if (!CIR_ARRAY_RESERVE(filler->scene->heap, spaces->seals, all.count)) {
        return false;
    }

    const CirSeal *seals = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        const CirAffine *place = cir_spaces_place(filler, all.entities[i]);
        if (place != NULL) {
            spaces->seals.items[spaces->seals.count++] = (CirSceneSeal){
                .box = cir_spaces_box(place, seals[i].offset, seals[i].size),
                .is_closed = seals[i].closed && (seals[i].was_closed || fraction >= 1),
            };
        }
    }
    return true;
}

static bool add_doors(CirScene *scene, const CirBsp *bsp, const CirAffine *place)
{
    for (uint32_t i = 0; i < bsp->area_portals.count; i++) {
        const CirBounds bounds = CIR_ITEMS(bsp->area_portals)[i].bounds;
        const CirAffine box = cir_spaces_box(place, glms_vec3_center(bounds.min, bounds.max),
                                             glms_vec3_sub(bounds.max, bounds.min));
        bool *is_shut = CIR_ARRAY_PUSH(scene->heap, scene->spaces.doors);
        if (is_shut == NULL) {
            return false;
        }
        *is_shut = cir_spaces_are_sealed(&scene->spaces, &box);
    }
    return true;
}

// Walls that are not drawn hide nothing, so a map without its mesh is left out.
static bool add_map(const CirSpacesFiller *filler, CirEntity entity, CirName name)
{
    CirScene *scene = filler->scene;
    const CirBsp *bsp = cir_assets_data(filler->context->assets, &cir_bsp_resource, name);
    for (uint32_t i = 0; bsp != NULL && i < scene->meshes.count; i++) {
        const CirSceneMesh *mesh = &scene->meshes.items[i];
        if (!cir_entity_equals(mesh->entity, entity) || mesh->model != bsp->model ||
            mesh->holder != 0) {
            continue;
        }

        CirSceneMap *map = CIR_ARRAY_PUSH(scene->heap, scene->spaces.maps);
        if (map == NULL) {
            return false;
        }
        *map = (CirSceneMap){name, i, scene->spaces.doors.count, bsp->area_portals.count};
        return add_doors(scene, bsp, &mesh->transform);
    }
    return true;
}

static bool add_maps(const CirSpacesFiller *filler)
{
    const CirComponentArray all = cir_component_array(filler->context, &cir_map_component);
    const CirPlacedMap *maps = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        if (cir_spaces_place(filler, all.entities[i]) != NULL &&
            !add_map(filler, all.entities[i], maps[i].bsp)) {
            return false;
        }
    }
    return true;
}

bool cir_spaces_extract(CirContext *context, CirScene *scene, float fraction, CirError *error)
{
    for (uint32_t i = 0; i <= scene->other_count; i++) {
        const CirSpacesFiller filler = {context, i == 0 ? scene : &scene->others.items[i - 1]};
        cir_scene_spaces_empty(&filler.scene->spaces);
        if (!add_seals(&filler, fraction) || !add_maps(&filler) || !cir_spaces_add_rooms(&filler)) {
            cir_scene_spaces_empty(&filler.scene->spaces);
            return cir_fail_memory(error);
        }
    }
    return true;
}
