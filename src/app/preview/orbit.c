#include "app/preview/orbit.h"

#include <cglm/struct.h>
#include <math.h>

#include "base/math.h"
#include "cirrate/input.h"

// High enough, and far enough back, that the top of a cube shows.
#define FRAMING_PITCH (-25 * CIR_DEGREES)
#define FRAMING_MARGIN 1.2f
#define STEEPEST_PITCH (90 * CIR_DEGREES)
#define RADIANS_PER_PIXEL 0.006f
#define DISTANCES_PER_PIXEL 0.002f
#define ZOOM_PER_NOTCH 0.85f
#define HURRY_FACTOR 4.0f

static CirVec3 centre_of(CirBounds bounds)
{
    return glms_vec3_scale(glms_vec3_add(bounds.min, bounds.max), 0.5f);
}

// A single point has no size to go by, so it counts as a metre.
static float radius_of(CirBounds bounds)
{
    const float radius = 0.5f * glms_vec3_distance(bounds.min, bounds.max);
    return radius > 0 ? radius : 1;
}

// The least distance from which every corner of the box is in the picture.
static float fitting_distance(const CirOrbit *orbit, CirBounds bounds, float fov, float aspect)
{
    const CirQuat to_view = glms_quat_conjugate(cir_orbit_rotation(orbit));
    const float slope = tanf(0.5f * fov * CIR_DEGREES);

    float distance = 0;
    for (int index = 0; index < 8; index++) {
        const CirVec3 corner = {{
            index & 1 ? bounds.max.x : bounds.min.x,
            index & 2 ? bounds.max.y : bounds.min.y,
            index & 4 ? bounds.max.z : bounds.min.z,
        }};
        const CirVec3 seen = glms_quat_rotatev(to_view, glms_vec3_sub(corner, orbit->target));
        const float reach = fmaxf(fabsf(seen.x) / aspect, fabsf(seen.y));
        distance = fmaxf(distance, seen.z + reach / slope);
    }
    return distance > 0 ? distance : radius_of(bounds);
}

CirOrbit cir_orbit_framing(CirBounds bounds, float fov, float aspect)
{
    return cir_orbit_framing_from(bounds, 0, fov, aspect);
}

CirOrbit cir_orbit_framing_from(CirBounds bounds, float yaw, float fov, float aspect)
{
    CirOrbit orbit = {.target = centre_of(bounds), .yaw = yaw, .pitch = FRAMING_PITCH};
    orbit.distance = FRAMING_MARGIN * fitting_distance(&orbit, bounds, fov, aspect);
    return orbit;
}

CirOrbit cir_orbit_facing(CirBounds bounds, float fov, float aspect)
{
    CirOrbit orbit = {.target = centre_of(bounds)};
    orbit.distance = fitting_distance(&orbit, bounds, fov, aspect);
    return orbit;
}

CirOrbit cir_orbit_looking(CirVec3 eye, CirVec3 target)
{
    const CirVec3 back = glms_vec3_sub(eye, target);
    return (CirOrbit){
        .target = target,
        .distance = glms_vec3_norm(back),
        .yaw = atan2f(back.x, back.z),
        .pitch = atan2f(-back.y, sqrtf(back.x * back.x + back.z * back.z)),
    };
}

CirQuat cir_orbit_rotation(const CirOrbit *orbit)
{
    return cir_quat_from_angles((CirVec3){{orbit->pitch, orbit->yaw, 0}});
}

// Turns a direction from the camera's space into the world's.
static CirVec3 from_view(const CirOrbit *orbit, float right, float up, float back)
{
    return glms_quat_rotatev(cir_orbit_rotation(orbit), (CirVec3){{right, up, back}});
}

CirVec3 cir_orbit_eye(const CirOrbit *orbit)
{
    return glms_vec3_add(orbit->target, from_view(orbit, 0, 0, orbit->distance));
}

CirCamera cir_orbit_camera(const CirOrbit *orbit, CirBounds bounds, float fov)
{
    const float radius = radius_of(bounds);
    const float to_centre = glms_vec3_distance(cir_orbit_eye(orbit), centre_of(bounds));

    // Both planes leave room to spare, since the picture is drawn from between two ticks. Within
    // the bounds a surface may be any distance away, so the near plane goes by what is looked at.
    const float outside = 0.5f * (to_centre - radius);
    const float inside = 0.002f * fminf(radius, orbit->distance);

    CirCamera camera = CIR_CAMERA_DEFAULTS;
    camera.fov = fov;
    camera.near_distance = fmaxf(outside, inside);
    camera.far_distance = 2 * (to_centre + radius);
    return camera;
}

static void turn(CirOrbit *orbit, CirVec2 pixels)
{
    const float pitch = orbit->pitch - pixels.y * RADIANS_PER_PIXEL;
    orbit->pitch = glm_clamp(pitch, -STEEPEST_PITCH, STEEPEST_PITCH);
    orbit->yaw -= pixels.x * RADIANS_PER_PIXEL;
}

static void move(CirOrbit *orbit, CirVec3 offset)
{
    orbit->target = glms_vec3_add(orbit->target, offset);
}

static bool drag(CirOrbit *orbit, CirContext *context)
{
    const CirVec2 pixels = cir_input_mouse_motion(context, 0);

    if (cir_input_mouse_held(context, CIR_MOUSE_LEFT, 0)) {
        turn(orbit, pixels);
    } else if (cir_input_mouse_held(context, CIR_MOUSE_RIGHT, 0)) {
        // Looking around is turning, with the target moved so that the eye stays put.
        const CirVec3 eye = cir_orbit_eye(orbit);
        turn(orbit, pixels);
        move(orbit, glms_vec3_sub(eye, cir_orbit_eye(orbit)));
    } else if (cir_input_mouse_held(context, CIR_MOUSE_MIDDLE, 0)) {
        const float step = orbit->distance * DISTANCES_PER_PIXEL;
        move(orbit, from_view(orbit, -pixels.x * step, pixels.y * step, 0));
    } else {
        return false;
    }
    return true;
}

static bool zoom(CirOrbit *orbit, CirContext *context, float radius)
{
    const float notches = cir_input_mouse_wheel(context, 0).y;
    if (notches == 0) {
        return false;
    }

    const float distance = orbit->distance * powf(ZOOM_PER_NOTCH, notches);
    orbit->distance = glm_clamp(distance, 1e-4f * radius, 1e3f * radius);
    return true;
}

static bool fly(CirOrbit *orbit, CirContext *context, float radius, float seconds)
{
    const float right = cir_input_axis(context, CIR_KEY_A, CIR_KEY_D, 0);
    const float up = cir_input_axis(context, CIR_KEY_Q, CIR_KEY_E, 0);
    const float back = cir_input_axis(context, CIR_KEY_W, CIR_KEY_S, 0);

    // Zooming in slows flight, so that a small part of a large model can be looked over.
    float step = fminf(orbit->distance, radius) * seconds;
    if (cir_input_held(context, CIR_KEY_LEFT_SHIFT, 0)) {
        step *= HURRY_FACTOR;
    }

    move(orbit, from_view(orbit, right * step, up * step, back * step));
    return right != 0 || up != 0 || back != 0;
}

bool cir_orbit_steer(CirOrbit *orbit, CirContext *context, CirBounds bounds, float seconds)
{
    const float radius = radius_of(bounds);
    const bool dragged = drag(orbit, context);
    const bool zoomed = zoom(orbit, context, radius);
    const bool flew = fly(orbit, context, radius, seconds);
    return dragged || zoomed || flew;
}
