#include "play/character/riding.h"

#include "base/math.h"
#include "cirrate/physics.h"
#include "cirrate/player.h"
#include "cirrate/transform.h"
#include "play/pose.h"
#include "world/state.h"

#include <math.h>

// Ground with no body that goes faster than this, in metres a second, has been teleported.
#define FASTEST_GROUND 50.0f

// A character is left behind by ground that goes farther than this at once.
#define FARTHEST_CARRY 1e6f

// Where the ground is within its frame.
typedef struct Ground {
    CirAffine matrix;
    CirVec4 rotation;
} Ground;

// The lowest entity that is above the character, and is its ground or above that; or 0, for the
// world. The hierarchy moves both with it, so riding is only what the ground does within it.
static uint32_t frame_of(const CirMover *mover)
{
    const CirTransforms *transforms = &mover->context->world->transforms;
    const uint32_t ground = mover->character->ground.index;

    uint32_t frame = transforms->links[mover->entity.index].parent;
    while (frame != 0 && !cir_transforms_is_within(transforms, ground, frame)) {
        frame = transforms->links[frame].parent;
    }
    return frame;
}

static Ground ground_within(const CirMover *mover, uint32_t frame)
{
    const CirTransforms *transforms = &mover->context->world->transforms;
    CirAffine matrix;
    const CirQuat rotation =
        cir_relative_pose(transforms, mover->character->ground.index, frame, &matrix);
    return (Ground){matrix, cir_quat_numbers(rotation)};
}

static void anchor_to(CirMover *mover, const Ground *ground)
{
    CirCharacter *character = mover->character;
    const CirAffine matrix = cir_entity_matrix(mover->context, character->ground);
    const CirAffine inverse = cir_affine_inverse(&matrix);
    character->anchor = cir_affine_point(&inverse, mover->feet);
    character->ground_rotation = ground->rotation;

    // Rounded as it will be when it is next compared, so that still ground moves it by exactly 0.
    character->last_position = cir_affine_point(&ground->matrix, character->anchor);
}

void cir_riding_take_hold(CirMover *mover)
{
    if (cir_mover_is_grounded(mover)) {
        const Ground ground = ground_within(mover, frame_of(mover));
        anchor_to(mover, &ground);
    }
}

void cir_riding_turn(const CirMover *mover, float radians)
{
    const CirQuat rotation = cir_entity_rotation(mover->context, mover->entity);
    const CirQuat turned = glms_quat_mul(glms_quatv(radians, CIR_UP), rotation);
    cir_entity_set_rotation(mover->context, mover->entity, glms_quat_normalize(turned));
}

// Takes only the part of the ground's turn that is about the world's Y, so it stays upright.
static void follow_turn(const CirMover *mover, uint32_t frame, CirVec4 now)
{
    const CirQuat above = cir_transforms_rotation(&mover->context->world->transforms, frame);
    const CirQuat from = glms_quat_mul(above, cir_quat_of(mover->character->ground_rotation));
    const CirQuat to = glms_quat_mul(above, cir_quat_of(now));
    const CirQuat turn = glms_quat_mul(to, glms_quat_conjugate(from));
    const float sign = turn.w < 0 ? -1.0f : 1.0f;
    const float radians = 2 * atan2f(sign * turn.y, sign * turn.w);

    cir_riding_turn(mover, radians);
    cir_player_turn(mover->context, mover->entity, radians);
}

// If it is not, a script or a parent has taken it elsewhere.
static bool is_where_it_was_left(const CirMover *mover, const CirAffine *frame_matrix)
{
    const CirVec3 left_at = cir_affine_point(frame_matrix, mover->character->last_position);
    const float rounding = CIR_SKIN / 10 + 1e-6f * glms_vec3_norm(mover->feet);
    return glms_vec3_distance(mover->feet, left_at) <= rounding;
}

// The ground has moved already, perhaps into it. All else can still wipe it off.
static void carry(CirMover *mover, CirVec3 movement)
{
    CirCharacter *character = mover->character;
    const CirEntity body = cir_body_of(mover->context, character->ground);
    mover->ignored[1] = cir_entity_is_null(body) ? character->ground : body;
    cir_mover_slide(mover, movement);
    mover->ignored[1] = CIR_NO_ENTITY;
    character->carried = glms_vec3_add(character->carried, movement);
}

void cir_riding_follow(CirMover *mover)
{
    const CirCharacter *character = mover->character;
    if (!cir_entity_exists(mover->context, character->ground)) {
        return;
    }

    const uint32_t frame = frame_of(mover);
    const Ground ground = ground_within(mover, frame);
    const CirVec3 position = cir_affine_point(&ground.matrix, character->anchor);
    const bool has_turned = !glms_vec4_eqv(ground.rotation, character->ground_rotation);
    if (!has_turned && glms_vec3_eqv(position, character->last_position)) {
        return;
    }

    CirTransforms *transforms = &mover->context->world->transforms;
    const CirAffine above =
        frame == 0 ? CIR_AFFINE_IDENTITY : cir_transforms_matrix(transforms, frame);
    const CirVec3 movement =
        cir_affine_direction(&above, glms_vec3_sub(position, character->last_position));
    if (!is_where_it_was_left(mover, &above) || !(glms_vec3_norm(movement) < FARTHEST_CARRY)) {
        return;
    }

    if (has_turned) {
        follow_turn(mover, frame, ground.rotation);
    }
    carry(mover, movement);
    anchor_to(mover, &ground);
}

static bool has_body(const CirMover *mover)
{
    return !cir_entity_is_null(cir_body_of(mover->context, mover->character->ground));
}

void cir_riding_measure(CirMover *mover)
{
    CirCharacter *character = mover->character;
    if (cir_entity_exists(mover->context, character->ground) && !has_body(mover)) {
        const bool is_teleport =
            glms_vec3_norm(character->carried) > FASTEST_GROUND * mover->seconds;
        character->ground_velocity =
            is_teleport ? (CirVec3){0} : glms_vec3_divs(character->carried, mover->seconds);

        if (character->has_landed) {
            const CirVec3 passing = cir_level_part(character->ground_velocity);
            character->velocity = glms_vec3_sub(character->velocity, passing);
        }
    }
    character->carried = (CirVec3){0};
    character->has_landed = false;
}

// Less that of its frame, which goes on carrying it in the air.
static CirVec3 velocity_of_body(const CirMover *mover)
{
    CirContext *context = mover->context;
    const CirVec3 velocity = cir_body_velocity_at(context, mover->ground.entity, mover->feet);
    const uint32_t frame = frame_of(mover);
    if (frame == 0) {
        return velocity;
    }

    const CirEntity above = cir_entities_handle(&context->world->entities, frame);
    return glms_vec3_sub(velocity, cir_body_velocity_at(context, above, mover->feet));
}

CirVec3 cir_riding_change_frame(CirMover *mover, CirVec3 velocity)
{
    CirCharacter *character = mover->character;
    const bool was_grounded = !cir_entity_is_null(character->ground);
    character->ground = mover->ground.collider;

    if (!cir_mover_is_grounded(mover)) {
        // A lift that is going down takes nothing from a jump.
        CirVec3 gained = character->ground_velocity;
        gained.y = CIR_MAX(gained.y, 0);
        return was_grounded ? glms_vec3_add(velocity, gained) : velocity;
    }

    if (has_body(mover)) {
        character->ground_velocity = velocity_of_body(mover);
    } else if (!was_grounded) {
        // How this ground moves will show in the next tick.
        character->ground_velocity = (CirVec3){0};
        character->has_landed = true;
    }
    const CirVec3 passing = cir_level_part(character->ground_velocity);
    return was_grounded ? velocity : glms_vec3_sub(velocity, passing);
}
