// A tool's camera. It is put into the scene and never into the world, so it is no part of the
// state.
#include "app/editor/editor.h"

#include <cglm/struct.h>

#include "app/editor/state.h"
#include "app/preview/orbit.h"
#include "base/json_writer.h"
#include "base/math.h"
#include "cirrate/engine.h"

#define FRAMING_FOV 40.0f
#define FRAMING_YAW (30 * CIR_DEGREES)

static const CirField camera_fields[] = {
    {CIR_FIELD(CirToolCamera, position, &cir_type_vec3), .doc = "In the world."},
    {CIR_FIELD(CirToolCamera, rotation, &cir_type_rotation), .doc = "It looks along its -Z."},
    {CIR_FIELD(CirToolCamera, fov, &cir_type_float), .min = 0, .max = 179,
     .doc = "The vertical field of view, in degrees. Default: 60."},
    {CIR_FIELD(CirToolCamera, orthographic_height, &cir_type_float), .min = 0, .max = 1e9,
     .doc = "The metres from the picture's top to its bottom. Default: it has perspective."},
    {CIR_FIELD_NAMED("near", CirToolCamera, near_distance, &cir_type_float), .min = 0, .max = 1e9,
     .doc = "Nothing nearer is drawn. Default: what suits the size of what is shown."},
    {CIR_FIELD_NAMED("far", CirToolCamera, far_distance, &cir_type_float), .min = 0, .max = 1e12,
     .doc = "Nothing farther is drawn. Default: likewise."},
};

const CirType cir_type_tool_camera = {
    CIR_STRUCT("tool_camera", CirToolCamera, camera_fields),
    .doc = "What a tool looks through.",
};

static CirBounds bounds_of(const CirStaged *shown)
{
    return cir_bounds_is_empty(shown->bounds) ? (CirBounds){0} : shown->bounds;
}

static CirToolCamera with_defaults(CirToolCamera camera, const CirStaged *shown)
{
    const CirBounds bounds = bounds_of(shown);
    const CirCamera usual = CIR_CAMERA_DEFAULTS;
    const float size = glms_vec3_distance(bounds.min, bounds.max);
    const float reach =
        glms_vec3_distance(camera.position, glms_vec3_center(bounds.min, bounds.max)) + size;

    camera.rotation = glms_quat_normalize(camera.rotation);
    camera.fov = camera.fov >= 1 ? camera.fov : usual.fov;
    if (camera.near_distance <= 0) {
        camera.near_distance =
            size > 0 ? glm_clamp(reach / 200, 1e-4f, usual.near_distance) : usual.near_distance;
    }
    if (camera.far_distance <= camera.near_distance) {
        const CirBounds all = shown->reach;
        const float beyond = cir_bounds_is_empty(all) ? 0 : glms_vec3_distance(all.min, all.max);
        camera.far_distance =
            fmaxf(usual.far_distance, 2 * (reach + camera.near_distance) + beyond);
    }
    return camera;
}

CirToolCamera cir_editor_framing(CirContext *context, const CirStaged *shown)
{
    const CirVec2 size = cir_window_picture_size(context);
    const float aspect = size.y > 0 ? size.x / size.y : 1;
    const CirBounds bounds = shown->flat != NULL ? cir_flat_bounds(shown) : bounds_of(shown);

    CirOrbit orbit = cir_orbit_facing(bounds, FRAMING_FOV, aspect);
    if (shown->flat == NULL) {
        orbit = cir_orbit_framing_from(bounds, FRAMING_YAW, FRAMING_FOV, aspect);
    }
    return (CirToolCamera){cir_orbit_eye(&orbit), cir_orbit_rotation(&orbit), FRAMING_FOV};
}

bool cir_editor_find_camera(CirContext *context, const CirEditor *editor, CirToolCamera *camera)
{
    const CirStaged *shown = &editor->shown;
    if (!editor->has_asked && shown->kind == CIR_STAGED_NOTHING) {
        return false;
    }

    const bool is_asked = editor->has_asked && !editor->is_bare;
    *camera = with_defaults(is_asked ? editor->asked : cir_editor_framing(context, shown), shown);
    return true;
}

static void look_through(CirSceneCamera *camera, const CirToolCamera *tool)
{
    camera->transform = cir_affine_compose(tool->position, tool->rotation, glms_vec3_one());
    camera->values.fov = tool->fov;
    camera->values.focal_length = CIR_FILM_HEIGHT / 2 / tanf(tool->fov * CIR_DEGREES / 2);
    camera->values.orthographic_height = tool->orthographic_height;
    camera->values.near_distance = tool->near_distance;
    camera->values.far_distance = tool->far_distance;
    camera->values.aperture = 0;
}

bool cir_editor_aim(CirContext *context, CirScene *scene, CirError *error)
{
    CirEditor *editor = cir_service_data(context, &cir_editor_service);
    editor->has_aimed = cir_editor_find_camera(context, editor, &editor->aimed);
    if (!editor->has_aimed) {
        return true;
    }

    // A game that asks for one of its own cameras by name gets the tool's view through it too.
    CirSceneCamera own = {.values = CIR_CAMERA_DEFAULTS, .environment = scene->environment};
    for (uint32_t i = scene->cameras.count; i-- > 0;) {
        CirSceneCamera *camera = &scene->cameras.items[i];
        if (camera->values.texture == 0) {
            own.environment = camera->environment;
            camera->is_idle = true;
            look_through(camera, &editor->aimed);
        }
    }
    look_through(&own, &editor->aimed);

    // What a player holds is seen where it is, and not in front of this camera.
    for (uint32_t i = 0; scene->has_held_meshes && i < scene->meshes.count; i++) {
        scene->meshes.items[i].holder = 0;
    }
    scene->has_held_meshes = false;

    CirSceneCamera *added = CIR_ARRAY_PUSH(scene->heap, scene->cameras);
    if (added == NULL) {
        return cir_fail_memory(error);
    }
    *added = own;
    return true;
}

void cir_editor_write_camera(CirContext *context, CirBuffer *json)
{
    const CirEditor *editor = cir_service_data(context, &cir_editor_service);
    if (!editor->has_aimed) {
        cir_buffer_write_text(json, "null");
        return;
    }

    for (uint32_t i = 0; i < CIR_COUNT(camera_fields); i++) {
        const CirField *field = &camera_fields[i];
        const float *numbers = (const float *)((const char *)&editor->aimed + field->offset);
        cir_buffer_format(json, "%s\"%s\": ", i == 0 ? "{" : ", ", field->name);
        if (field->type == &cir_type_float) {
            cir_json_write_float(json, *numbers);
        } else {
            cir_editor_write_floats(json, numbers, field->size / sizeof(float));
        }
    }
    cir_buffer_write_text(json, "}");
}
