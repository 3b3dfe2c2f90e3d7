#include "play/player/rig.h"

#include <cglm/struct.h>

#include "base/math.h"
#include "cirrate/physics.h"
#include "cirrate/physics_query.h"
#include "cirrate/system.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "play/player/glide.h"
#include "play/player/player.h"

// A camera jumps in front of a wall at once, since it must not show the inside, and backs off in
// about this many seconds.
#define RETURN_SECONDS 0.3f

// A chase camera stays where the player has turned it for this many seconds.
#define CHASE_PATIENCE 1.0f

// The speed, in metres each second, from which a chase camera swings at its full rate.
#define CHASE_SPEED 4.0f

typedef struct Rig {
    CirContext *context;
    CirCameraRig *values;
    CirPlayer *player;
    CirEntity target;
    float seconds;
} Rig;

CirPlayer *cir_rig_player(CirContext *context, CirEntity camera)
{
    const CirEntity target = cir_entity_parent(context, camera);
    return cir_entity_is_null(target) ? NULL : cir_player_of(context, target);
}

CirVec2 cir_rig_angles(const CirCameraRig *rig, const CirPlayer *player)
{
    const float tilt = rig->type == CIR_RIG_FIRST_PERSON ? 0 : rig->tilt;
    const float pitch = glm_clamp(player->pitch + tilt, -CIR_STEEPEST_PITCH, CIR_STEEPEST_PITCH);
    return (CirVec2){{pitch, player->yaw}};
}

void cir_rig_pose(CirVec3 pivot, CirVec3 orbit, CirVec3 *position, CirQuat *rotation)
{
    *rotation = cir_quat_from_angles((CirVec3){{orbit.x * CIR_DEGREES, orbit.y * CIR_DEGREES, 0}});
    *position = glms_vec3_add(pivot, glms_quat_rotatev(*rotation, (CirVec3){{0, 0, orbit.z}}));
}

// What is small, or runs about, would only make the camera jump.
static bool is_in_the_way(void *user, CirEntity entity, CirEntity collider)
{
    const Rig *rig = user;
    const CirBody *body = cir_component_get(rig->context, &cir_body_component, entity);
    const bool is_light =
        body != NULL && body->type == CIR_BODY_DYNAMIC && body->mass < rig->values->solid_mass;
    return !is_light && cir_component_get(rig->context, &cir_character_component, collider) == NULL;
}

// The share of the way between two points that the camera can go.
static float free_share(const Rig *rig, CirVec3 from, CirVec3 to)
{
    const CirQueryShape ball = {.kind = CIR_QUERY_SPHERE, .radius = rig->values->clearance};
    const CirQueryFilter filter = {
        .world = cir_entity_world(rig->context, rig->target),
        .groups = CIR_GROUP_COLLISION,
        .ignore = &rig->target,
        .ignore_count = 1,
        .accept = is_in_the_way,
        .user = (void *)rig,
    };

    CirHit hit;
    const bool is_stopped =
        ball.radius > 0 && cir_query_sweep(rig->context, &ball, from, to, &filter, &hit);
    return is_stopped ? hit.fraction : 1;
}

static void swing_behind(const Rig *rig)
{
    CirCameraRig *values = rig->values;
    CirPlayer *player = rig->player;
    const bool has_looked = player->turned.x != 0 || player->turned.y != 0;
    values->idle_time = has_looked ? 0 : fminf(values->idle_time + rig->seconds, CHASE_PATIENCE);

    // What points up or down, as in a somersault, has no heading to speak of.
    const CirVec3 forward = cir_entity_forward(rig->context, rig->target);
    const float heading = atan2f(-forward.x, -forward.z) / CIR_DEGREES;
    const float flatness = 1 - forward.y * forward.y;

    const CirBody *body = cir_component_get(rig->context, &cir_body_component, rig->target);
    const float speed = body == NULL ? CHASE_SPEED : glms_vec3_norm(body->velocity);
    const float rate = values->swing * flatness * fminf(speed / CHASE_SPEED, 1);
    float share = values->idle_time < CHASE_PATIENCE ? 0 : 1 - expf(-rate * rig->seconds);
    if (!values->is_placed) {
        values->idle_time = CHASE_PATIENCE;
        share = 1;
    }

    player->yaw = cir_wrap_degrees(player->yaw + cir_wrap_degrees(heading - player->yaw) * share);
    player->pitch -= player->pitch * share;
}

static CirVec3 find_pivot(const Rig *rig, CirVec3 origin)
{
    CirCameraRig *values = rig->values;
    const CirCharacter *character =
        cir_component_get(rig->context, &cir_character_component, rig->target);

    // The way out to the pivot starts at a point that is known to be in the open.
    CirVec3 inside = origin;
    CirVec3 pivot = {{origin.x, origin.y + values->height, origin.z}};
    if (character != NULL) {
        values->glide = values->is_placed ? cir_glide_step(values->glide, character, origin.y,
                                                           rig->seconds, values->smoothing)
                                          : cir_glide_start(character, origin.y);
        pivot.y = origin.y + values->glide.raw[CIR_GLIDE_LAG] +
                  values->height * values->glide.raw[CIR_GLIDE_STATURE];
        inside.y += cir_character_height(character) / 2;
    }
    if (values->type != CIR_RIG_FIRST_PERSON) {
        pivot.x += values->side * cosf(rig->player->yaw * CIR_DEGREES);
        pivot.z -= values->side * sinf(rig->player->yaw * CIR_DEGREES);
    }
    return glms_vec3_lerp(inside, pivot, free_share(rig, inside, pivot));
}

static CirVec3 find_orbit(const Rig *rig, CirVec3 pivot)
{
    const CirCameraRig *values = rig->values;
    const CirVec2 angles = cir_rig_angles(values, rig->player);
    if (values->type == CIR_RIG_FIRST_PERSON) {
        return (CirVec3){{angles.x, angles.y, 0}};
    }

    CirVec3 orbit = {{angles.x, angles.y, values->distance}};
    CirVec3 farthest;
    CirQuat rotation;
    cir_rig_pose(pivot, orbit, &farthest, &rotation);
    orbit.z *= free_share(rig, pivot, farthest);

    if (values->is_placed && orbit.z > values->orbit.z) {
        orbit.z = cir_glide_towards(values->orbit.z, orbit.z, rig->seconds, RETURN_SECONDS);
    }
    return orbit;
}

static void place(const Rig *rig, CirEntity camera)
{
    CirCameraRig *values = rig->values;
    if (values->type == CIR_RIG_CHASE) {
        swing_behind(rig);
    }

    const CirVec3 origin = cir_entity_position(rig->context, rig->target);
    const CirVec3 pivot = find_pivot(rig, origin);
    const CirVec3 arm = glms_vec3_sub(pivot, origin);
    const CirVec3 orbit = find_orbit(rig, pivot);

    // The player's own turning has been shown already, ahead of this tick.
    const CirVec2 turned = rig->player->turned;
    const CirVec3 shown = {
        {values->orbit.x + turned.x, values->orbit.y + turned.y, values->orbit.z}};
    values->last_arm = values->is_placed ? values->arm : arm;
    values->last_orbit = values->is_placed ? shown : orbit;
    values->arm = arm;
    values->orbit = orbit;
    values->is_placed = true;

    CirVec3 position;
    CirQuat rotation;
    cir_rig_pose(pivot, orbit, &position, &rotation);
    cir_entity_set_position(rig->context, camera, position);
    cir_entity_set_rotation(rig->context, camera, rotation);
}

static void tick(CirContext *context, void *data, float seconds)
{
    (void)data;
    (void)seconds;
    cir_figures_tick(context);

    const CirComponentArray all = cir_component_array(context, &cir_camera_rig_component);
    CirCameraRig *rigs = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        const CirEntity camera = all.entities[i];
        const Rig rig = {
            .context = context,
            .values = &rigs[i],
            .player = cir_rig_player(context, camera),
            .target = cir_entity_parent(context, camera),
            .seconds = cir_time_delta_for(context, camera),
        };
        if (rig.player == NULL) {
            rigs[i].is_placed = false;
        } else {
            place(&rig, camera);
        }
    }
}

static const CirType rig_type_type = {
    CIR_ENUM("camera_rig_type", "first_person", "third_person", "chase")};

#define KEPT .doc = "Kept by the engine."

static const CirField rig_fields[] = {
    {CIR_FIELD(CirCameraRig, type, &rig_type_type),
     .doc = "At the eye; behind it; or behind it, and swinging round to the parent's back."},
    {CIR_FIELD(CirCameraRig, height, &cir_type_float), .min = -1000, .max = 1000,
     .doc = "Of the eye, in metres above the parent's origin. A character's crouch lowers it."},
    {CIR_FIELD(CirCameraRig, side, &cir_type_float), .min = -1000, .max = 1000,
     .doc = "The metres to the right of the eye that a camera behind it looks past."},
    {CIR_FIELD(CirCameraRig, distance, &cir_type_float), .min = 0, .max = 10000,
     .doc = "How far behind the eye such a camera is, where no wall is in the way."},
    {CIR_FIELD(CirCameraRig, tilt, &cir_type_float), .min = -90, .max = 90,
     .doc = "The degrees that it adds to the player's pitch. Below 0, it looks from above."},
    {CIR_FIELD(CirCameraRig, clearance, &cir_type_float), .min = 0, .max = 100,
     .doc = "How far it keeps from colliders of the group `collision`. 0: it goes through them."},
    {CIR_FIELD(CirCameraRig, solid_mass, &cir_type_float), .min = 0, .max = 1e9,
     .doc = "It passes through dynamic bodies of fewer kilograms than this, and all characters."},
    {CIR_FIELD(CirCameraRig, smoothing, &cir_type_float), .min = 0, .max = 10,
     .doc = "The seconds in which the eye makes up most of a character's step or crouch."},
    {CIR_FIELD(CirCameraRig, swing, &cir_type_float), .min = 0, .max = 1000,
     .doc =
         "How fast a chase camera swings round: it makes up most of a turn in 1 / this seconds."},
    {CIR_FIELD(CirCameraRig, arm, &cir_type_vec3), KEPT},
    {CIR_FIELD(CirCameraRig, orbit, &cir_type_vec3), KEPT},
    {CIR_FIELD(CirCameraRig, last_arm, &cir_type_vec3), KEPT},
    {CIR_FIELD(CirCameraRig, last_orbit, &cir_type_vec3), KEPT},
    {CIR_FIELD(CirCameraRig, glide, &cir_type_vec3), KEPT},
    {CIR_FIELD(CirCameraRig, idle_time, &cir_type_float), KEPT},
    {CIR_FIELD(CirCameraRig, is_placed, &cir_type_bool),
     .doc = "Set it to false for a cut: the next tick places the camera with no smoothing."},
};

static const CirType rig_type = {
    CIR_STRUCT("camera_rig", CirCameraRig, rig_fields),
    .doc = "Moves its entity's camera for the player who has the parent, and shows it to them.",
    .defaults = &(const CirCameraRig)CIR_CAMERA_RIG_DEFAULTS,
    .shorthand = "type",
};

const CirComponentType cir_camera_rig_component = {.type = &rig_type};

static const CirSystem rig_system = {.name = "camera rigs", .tick = tick};

const CirModule cir_rig_module = {
    .name = "camera_rig",
    .components = CIR_ALL(CirComponentType, &cir_camera_rig_component, &cir_figure_component),
    .systems = CIR_ALL(CirSystem, &rig_system),
};
