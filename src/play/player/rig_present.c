// Chooses which cameras of a scene are shown, and poses the players' own for this very picture.
#include "play/player/rig.h"

#include <cglm/struct.h>

#include "base/math.h"
#include "cirrate/worlds.h"
#include "draw/area.h"
#include "draw/held.h"
#include "play/player/audience.h"
#include "play/player/player.h"
#include "play/player/rig_offsets.h"
#include "world/state.h"

static void pose(CirContext *context, CirScene *scene, CirSceneCamera *camera,
                 const CirRigFrame *frame)
{
    const CirCameraRig *rig = cir_component_get(context, &cir_camera_rig_component, camera->entity);
    const CirEntity target = cir_entity_parent(context, camera->entity);
    if (!rig->is_placed) {
        return;
    }

    // Blending the camera's pose within a parent that turns would make it wobble.
    const CirAffine *drawn = cir_transforms_drawn(&context->world->transforms, target.index);
    CirVec3 arm = glms_vec3_lerp(rig->last_arm, rig->arm, frame->fraction);
    CirVec3 unshown = glms_vec3_sub(rig->orbit, rig->last_orbit);
    unshown.y = cir_wrap_degrees(unshown.y);
    CirVec3 orbit = glms_vec3_sub(rig->orbit, glms_vec3_scale(unshown, 1 - frame->fraction));
    if (frame->offsets != NULL) {
        cir_rig_offsets_apply(frame->offsets, context, camera->entity, frame->fraction, &arm,
                              &orbit);
    }

    if (frame->look_ahead != NULL && cir_time_delta_for(context, target) > 0) {
        CirPlayer ahead = *cir_player_of(context, target);
        const CirVec2 before = cir_rig_angles(rig, &ahead);
        cir_player_add_look(&ahead, frame->look_ahead(context, ahead.index, frame->fraction),
                            (float)cir_world_tick_seconds(context->world));

        const CirVec2 after = cir_rig_angles(rig, &ahead);
        orbit.x += after.x - before.x;
        orbit.y += after.y - before.y;
    }

    CirVec3 position;
    CirQuat rotation;
    cir_rig_pose(glms_vec3_add(cir_affine_column(drawn, 3), arm), orbit, &position, &rotation);
    const CirAffine posed = cir_affine_compose(position, rotation, (CirVec3){{1, 1, 1}});
    cir_scene_move_camera(scene, camera, &posed);
}

// Two players are side by side. More are in rows, of which the last stretches to fill the width.
static CirVec4 share_of_screen(uint32_t place, uint32_t count)
{
    const uint32_t columns = count <= 4 ? 2 : count <= 9 ? 3 : 4;
    const uint32_t rows = (count + columns - 1) / columns;
    const uint32_t row = place / columns;
    const float width = 1 / (float)CIR_MIN(columns, count - row * columns);
    const float height = 1 / (float)rows;
    return (CirVec4){{(float)(place % columns) * width, (float)row * height, width, height}};
}

// `cameras` has one for each player, or NULL.
static void split_screen(CirScene *scene, CirSceneCamera *const cameras[CIR_MAX_PLAYERS])
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        count += cameras[i] != NULL;
    }
    for (uint32_t i = 0; count > 0 && i < scene->cameras.count; i++) {
        scene->cameras.items[i].is_idle |= cir_camera_is_plain(&scene->cameras.items[i].values);
    }

    uint32_t place = 0;
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        if (cameras[i] != NULL) {
            cameras[i]->is_idle = false;
            cameras[i]->values.area = share_of_screen(place++, count);
            cameras[i]->values.order = INT32_MIN; // Below a map in a corner, say.
        }
    }
}

// A game that splits the screen itself would leave the parts of players elsewhere empty.
static void take_up_spare_room(CirContext *context, CirScene *scene,
                               CirSceneCamera *sharers[CIR_MAX_PLAYERS])
{
    for (uint32_t i = 0; i < scene->cameras.count; i++) {
        CirSceneCamera *camera = &scene->cameras.items[i];
        const CirPlayer *owner = cir_player_above(context, camera->entity);
        if (owner != NULL && !camera->is_idle && camera->values.texture == 0 &&
            sharers[owner->index] == NULL) {
            sharers[owner->index] = camera;
        }
    }
}

// Gives whether any of them would have had a part of the screen to itself.
static bool rest_remote_cameras(CirContext *context, CirScene *scene)
{
    bool leaves_room = false;
    for (uint32_t i = 0; i < scene->cameras.count; i++) {
        CirSceneCamera *camera = &scene->cameras.items[i];
        if (camera->values.texture == 0 && cir_audience_excludes(context, camera->entity)) {
            leaves_room |= !camera->is_idle && !cir_camera_is_plain(&camera->values);
            camera->is_idle = true;
        }
    }
    return leaves_room;
}

static bool present(CirContext *context, CirScene *scene, const CirRigFrame *frame)
{
    CirSceneCamera *sharers[CIR_MAX_PLAYERS] = {0};
    bool has_first_player = false;

    for (uint32_t i = 0; i < scene->cameras.count; i++) {
        CirSceneCamera *camera = &scene->cameras.items[i];
        if (cir_component_get(context, &cir_camera_rig_component, camera->entity) == NULL) {
            continue;
        }

        const CirPlayer *player = cir_rig_player(context, camera->entity);
        camera->is_idle = player == NULL;
        if (player == NULL) {
            continue;
        }

        pose(context, scene, camera, frame);
        has_first_player |= player->index == cir_audience_first(context);
        if (sharers[player->index] == NULL && cir_camera_is_plain(&camera->values) &&
            cir_audience_has(context, player->index)) {
            sharers[player->index] = camera;
        }
    }

    if (rest_remote_cameras(context, scene)) {
        take_up_spare_room(context, scene, sharers);
    }
    split_screen(scene, sharers);
    return has_first_player;
}

bool cir_rigs_present(CirContext *context, CirScene *scene, const CirRigFrame *frame)
{
    if (cir_component_array(context, &cir_player_component).count == 0 &&
        cir_component_array(context, &cir_camera_rig_component).count == 0) {
        return false;
    }

    for (uint32_t i = 0; i < scene->other_count; i++) {
        present(context, &scene->others.items[i], frame);
    }
    return present(context, scene, frame);
}

// What `present` will make of the current world's cameras, which is needed with no scene too.
typedef struct Division {
    uint32_t sharers; // A bit for each player who has a part in the automatic split.
    uint32_t viewers; // The same, for each who has any camera here.
    bool leaves_room;
    CirVec4 largest_areas[CIR_MAX_PLAYERS]; // Of those that the game has given itself.
} Division;

static void count_camera(CirContext *context, CirEntity entity, const CirCamera *camera,
                         Division *division)
{
    const CirPlayer *owner = cir_player_above(context, entity);
    const bool is_rig = cir_component_get(context, &cir_camera_rig_component, entity) != NULL;
    if (owner == NULL || (is_rig && cir_rig_player(context, entity) == NULL)) {
        return;
    }
    if (!cir_audience_has(context, owner->index)) {
        division->leaves_room |= !cir_camera_is_plain(camera);
        return;
    }

    CirVec4 *largest = &division->largest_areas[owner->index];
    division->viewers |= 1u << owner->index;
    if (is_rig && cir_camera_is_plain(camera)) {
        division->sharers |= 1u << owner->index;
    } else if (camera->area.z * camera->area.w > largest->z * largest->w) {
        *largest = camera->area;
    }
}

CirVec4 cir_rigs_share_of_player(CirContext *context, uint32_t player)
{
    const CirComponentArray all = cir_component_array(context, &cir_camera_component);
    const CirCamera *cameras = all.items;
    Division division = {0};
    for (uint32_t i = 0; i < all.count; i++) {
        const CirWorldId world = cir_entity_world(context, all.entities[i]);
        if (cameras[i].texture == 0 && cir_entity_equals(world, cir_world_current(context))) {
            count_camera(context, all.entities[i], &cameras[i], &division);
        }
    }

    const uint32_t sharers = division.leaves_room ? division.viewers : division.sharers;
    const uint32_t own = 1u << player;
    if ((sharers & own) != 0) {
        return share_of_screen((uint32_t)__builtin_popcount(sharers & (own - 1)),
                               (uint32_t)__builtin_popcount(sharers));
    }

    const CirVec4 area = division.largest_areas[player];
    return area.z > 0 && area.w > 0 ? area : (CirVec4){{0, 0, 1, 1}};
}
