#include "cli/viewer/map_viewer.h"

#include <cglm/struct.h>

#include "base/math.h"
#include "base/path.h"
#include "cirrate/camera_rig.h"
#include "cirrate/level.h"
#include "cirrate/player.h"
#include "cirrate/tags.h"
#include "cirrate/transform.h"
#include "map/bsp.h"
#include "map/gameplay.h"
#include "world/level.h"

#define WALKER_UNIT "core/entities/player.unit"

// What a flier orbits is this far ahead, which is also its speed in metres a second.
#define FLYING_REACH 8.0f
#define NEAR_DISTANCE 0.1f

bool cir_file_is_map(const char *file)
{
    return cir_path_has_extension(file, ".map") || cir_path_has_extension(file, ".bsp");
}

static CirBounds bounds_of(const CirMapViewer *viewer)
{
    const CirBsp *bsp = cir_resource_data(viewer->bsp);
    CirBounds bounds = CIR_BOUNDS_EMPTY;
    for (uint32_t i = 0; bsp != NULL && i < bsp->surfaces.count; i++) {
        bounds = cir_bounds_add_point(bounds, CIR_ITEMS(bsp->surfaces)[i].bounds.min);
        bounds = cir_bounds_add_point(bounds, CIR_ITEMS(bsp->surfaces)[i].bounds.max);
    }
    return cir_bounds_is_empty(bounds) ? (CirBounds){{{-1, -1, -1}}, {{1, 1, 1}}} : bounds;
}

static void place_camera(const CirMapViewer *viewer, CirContext *context)
{
    CirCamera camera = cir_orbit_camera(&viewer->orbit, bounds_of(viewer), viewer->desc.fov);

    // Doors and the like may lie outside the world's bounds.
    const CirCamera usual = CIR_CAMERA_DEFAULTS;
    camera.far_distance = fmaxf(camera.far_distance, usual.far_distance);
    camera.near_distance = NEAR_DISTANCE;

    cir_component_set(context, &cir_camera_component, viewer->visitor, &camera);
    cir_entity_set_local_position(context, viewer->visitor, cir_orbit_eye(&viewer->orbit));
    cir_entity_set_local_rotation(context, viewer->visitor, cir_orbit_rotation(&viewer->orbit));
}

static void replace_visitor(CirMapViewer *viewer, CirContext *context, CirEntity visitor)
{
    if (cir_entity_exists(context, viewer->visitor)) {
        cir_entity_destroy(context, viewer->visitor);
    }
    viewer->visitor = visitor;
}

static void fly(CirMapViewer *viewer, CirContext *context, CirOrbit orbit)
{
    replace_visitor(viewer, context, cir_entity_create(context, "camera", CIR_NO_ENTITY));
    viewer->is_walking = false;
    viewer->orbit = orbit;
    place_camera(viewer, context);
}

static void fly_from(CirMapViewer *viewer, CirContext *context, CirVec3 eye, CirVec3 forward)
{
    const CirVec3 ahead = glms_vec3_scale_as(forward, FLYING_REACH);
    fly(viewer, context, cir_orbit_looking(eye, glms_vec3_add(eye, ahead)));
}

// Gives the height of its eye. It is still to be placed.
static float walk(CirMapViewer *viewer, CirContext *context, CirVec3 forward)
{
    replace_visitor(viewer, context, cir_entity_spawn(context, WALKER_UNIT, NULL, CIR_NO_ENTITY));
    viewer->is_walking = true;
    cir_entity_add_tag(context, viewer->visitor, CIR_STARTED_PLAYER_TAG);

    // The map may hold a unit that is played.
    cir_player_control(context, viewer->visitor, 0);
    const CirEntity eye = cir_player_camera(context, 0);
    const CirPlayer *old_player =
        cir_component_get(context, &cir_player_component, viewer->visitor);
    const CirCamera *old_camera = cir_component_get(context, &cir_camera_component, eye);
    if (old_player == NULL || old_camera == NULL) {
        return 0;
    }

    const CirOrbit facing = cir_orbit_looking(GLMS_VEC3_ZERO, forward);
    CirPlayer player = *old_player;
    player.yaw = facing.yaw / CIR_DEGREES;
    player.pitch = facing.pitch / CIR_DEGREES;
    CirCamera camera = *old_camera;
    camera.fov = viewer->desc.fov;

    cir_component_set(context, &cir_player_component, viewer->visitor, &player);
    cir_component_set(context, &cir_camera_component, eye, &camera);
    cir_entity_set_rotation(context, viewer->visitor,
                            cir_quat_from_angles((CirVec3){{0, facing.yaw, 0}}));
    return cir_entity_local_position(context, eye).y;
}

static void look_at_whole(CirMapViewer *viewer, CirContext *context)
{
    const CirVec2 size = cir_window_picture_size(context);
    const float aspect = size.x > 0 && size.y > 0 ? size.x / size.y : 1;
    fly(viewer, context, cir_orbit_framing(bounds_of(viewer), viewer->desc.fov, aspect));
}

// The flags replace where the eye is, or what it looks at, or both.
static void follow_flags(CirMapViewer *viewer, CirContext *context)
{
    const CirViewerDesc *desc = &viewer->desc;
    const CirEntity camera = viewer->is_walking ? cir_player_camera(context, 0) : viewer->visitor;
    const CirVec3 eye = desc->eye != NULL ? *desc->eye : cir_entity_position(context, camera);

    CirVec3 forward = cir_entity_forward(context, camera);
    if (desc->target != NULL && !glms_vec3_eqv(*desc->target, eye)) {
        forward = glms_vec3_sub(*desc->target, eye);
    }
    fly_from(viewer, context, eye, forward);
}

static void go_to_start(CirMapViewer *viewer, CirContext *context)
{
    const CirEntity start = cir_player_start_best(context, cir_world_current(context));
    if (cir_entity_is_null(start)) {
        look_at_whole(viewer, context);
    } else {
        // An `angle` of -1 or -2 points a start straight up or down, but a player starts level.
        const CirVec3 right = cir_entity_right(context, start);
        walk(viewer, context, (CirVec3){{right.z, 0, -right.x}});
        cir_entity_set_position(context, viewer->visitor, cir_entity_position(context, start));
    }

    if (viewer->desc.eye != NULL || viewer->desc.target != NULL) {
        follow_flags(viewer, context);
    }
}

static void switch_travel(CirMapViewer *viewer, CirContext *context)
{
    const CirEntity camera = viewer->is_walking ? cir_player_camera(context, 0) : viewer->visitor;
    CirVec3 place = cir_entity_position(context, camera);
    const CirVec3 forward = cir_entity_forward(context, camera);

    if (viewer->is_walking) {
        fly_from(viewer, context, place, forward);
    } else {
        place.y -= walk(viewer, context, forward);
        cir_entity_set_position(context, viewer->visitor, place);
    }
}

// Once it is loaded, the engine brings each edit into the world.
static void load_when_mended(CirContext *context, void *data)
{
    CirMapViewer *viewer = data;
    if (viewer->is_loaded || cir_resource_version(viewer->level) == 0) {
        return;
    }

    viewer->is_loaded = true;
    cir_assets_wait(context->assets, viewer->bsp);
    cir_level_load(context, cir_name_text(viewer->name));
    go_to_start(viewer, context);
}

static void follow_input(CirContext *context, void *data, float seconds)
{
    CirMapViewer *viewer = data;
    if (cir_input_pressed(context, CIR_KEY_ESCAPE, 0)) {
        cir_engine_quit(context);
    }
    if (!viewer->is_loaded) {
        return;
    }

    // A map may kill the walker.
    if (cir_input_pressed(context, CIR_KEY_F, 0) || !cir_entity_exists(context, viewer->visitor)) {
        go_to_start(viewer, context);
    } else if (cir_input_pressed(context, CIR_KEY_V, 0)) {
        switch_travel(viewer, context);
    } else if (!viewer->is_walking &&
               cir_orbit_steer(&viewer->orbit, context, bounds_of(viewer), seconds)) {
        place_camera(viewer, context);
    }
}

CirGame cir_map_viewer_game(CirMapViewer *viewer)
{
    return (CirGame){.data = viewer, .update = follow_input, .between_ticks = load_when_mended};
}

bool cir_map_viewer_open(CirMapViewer *viewer, CirContext *context, CirError *error)
{
    if (!cir_assets_name_file(context->assets, viewer->desc.subject.file, &viewer->name, error)) {
        return false;
    }

    const CirName bsp = cir_name(cir_path_format("%s|bsp", cir_name_text(viewer->name)).text);
    viewer->level = cir_assets_acquire(context->assets, &cir_level_resource, viewer->name);
    viewer->bsp = cir_assets_acquire(context->assets, &cir_bsp_resource, bsp);
    if (viewer->level == NULL || viewer->bsp == NULL) {
        return cir_fail_memory(error);
    }

    cir_assets_wait(context->assets, viewer->level);
    load_when_mended(context, viewer);
    return !cir_call_take_error(context, error);
}
