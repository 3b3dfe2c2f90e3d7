#include "cli/viewer/viewer.h"

#include <cglm/struct.h>

#include "app/preview/studio.h"
#include "cirrate/transform.h"

static void place_camera(const CirViewer *viewer, CirContext *context)
{
    const CirOrbit *orbit = &viewer->orbit;
    const CirSubject *subject = &viewer->subject;
    const CirBounds bounds =
        subject->is_effect ? cir_effect_stage_reach(subject) : viewer->player.bounds;
    const CirCamera camera = cir_orbit_camera(orbit, bounds, viewer->desc.fov);

    cir_component_set(context, &cir_camera_component, viewer->camera, &camera);
    cir_entity_set_local_position(context, viewer->camera, cir_orbit_eye(orbit));
    cir_entity_set_local_rotation(context, viewer->camera, cir_orbit_rotation(orbit));
}

static CirOrbit starting_orbit(const CirViewer *viewer)
{
    const CirViewerDesc *desc = &viewer->desc;
    const CirBounds bounds = viewer->player.bounds;
    CirOrbit orbit = viewer->subject.is_flat ? cir_orbit_facing(bounds, desc->fov, viewer->aspect)
                                             : cir_orbit_framing(bounds, desc->fov, viewer->aspect);
    if (desc->target != NULL) {
        orbit.target = *desc->target;
    }
    if (desc->eye == NULL) {
        return orbit;
    }

    // An eye at the subject's very middle has nothing to turn to, so it looks along -Z.
    if (glms_vec3_eqv(*desc->eye, orbit.target)) {
        orbit.target.z -= orbit.distance;
    }
    return cir_orbit_looking(*desc->eye, orbit.target);
}

// Sets the scene up for the subject and the window as they are now.
static void arrange(CirViewer *viewer, CirContext *context)
{
    const CirSubject *subject = &viewer->subject;
    cir_component_set(context, &cir_mesh_component, viewer->stand, &subject->mesh);
    cir_entity_set_local_rotation(context, viewer->stand, subject->rotation);
    cir_entity_set_local_scale(context, viewer->stand, subject->scale);
    cir_effect_stage_arrange(&viewer->effect_stage, context, subject, viewer->stand);
    cir_studio_light(context, viewer->sun, subject->has_lights);

    if (!viewer->is_steered) {
        viewer->orbit = starting_orbit(viewer);
    }
    place_camera(viewer, context);
}

// True if the picture has a new shape. A minimised window has none.
static bool refresh_aspect(CirViewer *viewer, CirContext *context)
{
    const CirVec2 size = cir_window_picture_size(context);
    if (size.x == 0 || size.y == 0 || size.x / size.y == viewer->aspect) {
        return false;
    }
    viewer->aspect = size.x / size.y;
    return true;
}

static void follow_changes(CirContext *context, void *data)
{
    CirViewer *viewer = data;
    const bool is_reloaded =
        cir_clip_player_refresh(&viewer->player, context, cir_subject_refresh(&viewer->subject));
    const bool is_reshaped = refresh_aspect(viewer, context);
    if (is_reloaded || is_reshaped) {
        arrange(viewer, context);
    }
}

static void follow_input(CirContext *context, void *data, float seconds)
{
    CirViewer *viewer = data;
    cir_effect_stage_tick(&viewer->effect_stage, context, &viewer->subject, seconds);
    if (cir_input_pressed(context, CIR_KEY_ESCAPE, 0)) {
        cir_engine_quit(context);
    }

    if (cir_clip_player_steer(&viewer->player, context, seconds)) {
        arrange(viewer, context);
        cir_entity_jump(context, viewer->camera);
    }

    if (cir_input_pressed(context, CIR_KEY_F, 0)) {
        viewer->is_steered = false;
        arrange(viewer, context);
        cir_entity_jump(context, viewer->camera);
    } else if (cir_orbit_steer(&viewer->orbit, context, viewer->player.bounds, seconds)) {
        viewer->is_steered = true;
        place_camera(viewer, context);
    }
}

static void draw_captions(CirContext *context, void *data)
{
    const CirViewer *viewer = data;
    if (viewer->desc.has_captions) {
        cir_clip_player_draw(&viewer->player, context);
    }
}

CirGame cir_viewer_game(CirViewer *viewer)
{
    return (CirGame){
        .data = viewer,
        .update = follow_input,
        .draw = draw_captions,
        .between_ticks = follow_changes,
    };
}

bool cir_viewer_open(CirViewer *viewer, CirContext *context, CirError *error)
{
    if (!cir_subject_open(&viewer->subject, context, &viewer->desc.subject, error)) {
        return false;
    }

    viewer->stand = cir_entity_create(context, "subject", CIR_NO_ENTITY);
    viewer->sun = cir_studio_create_sun(context);
    viewer->camera = cir_entity_create(context, "camera", CIR_NO_ENTITY);

    cir_component_set(context, &cir_mesh_component, viewer->stand, &viewer->subject.mesh);
    if (!cir_clip_player_open(&viewer->player, context, &viewer->subject, viewer->stand,
                              &viewer->desc.subject, error)) {
        return false;
    }

    viewer->aspect = 1;
    refresh_aspect(viewer, context);
    arrange(viewer, context);
    return !cir_call_take_error(context, error);
}
