#include "play/character/riding.h"

#include "base/math.h"
#include "cirrate/physics.h"
#include "cirrate/player.h"
#include "cirrate/transform.h"

#include <math.h>

static CirVec4 rotation_of(CirContext *context, CirEntity entity)
{
    const CirQuat rotation = cir_entity_rotation(context, entity);
    return (CirVec4){{rotation.x, rotation.y, rotation.z, rotation.w}};
}

static void anchor_to(CirMover *mover, const CirAffine *matrix)
{
    CirCharacter *character = mover->character;
    const CirAffine inverse = cir_affine_inverse(matrix);
    character->anchor = cir_affine_point(&inverse, mover->feet);
    character->ground_rotation = rotation_of(mover->context, character->ground);

    // Rounded as it will be when it is next compared, so that still ground moves it by exactly 0.
    character->last_position = cir_affine_point(matrix, character->anchor);
}

void cir_riding_take_hold(CirMover *mover)
{
    if (cir_mover_is_grounded(mover)) {
        const CirAffine matrix = cir_entity_matrix(mover->context, mover->ground.collider);
        anchor_to(mover, &matrix);
    }
}

void cir_riding_turn(const CirMover *mover, float radians)
{
    const CirQuat rotation = cir_entity_rotation(mover->context, mover->entity);
    const CirQuat turned = glms_quat_mul(glms_quatv(radians, CIR_UP), rotation);
    cir_entity_set_rotation(mover->context, mover->entity, glms_quat_normalize(turned));
}

// Takes only the part of the ground's turn that is about the world's Y, so it stays upright.
static void follow_turn(const CirMover *mover, CirVec4 now)
{
    const CirVec4 before = mover->character->ground_rotation;
    const CirQuat undo = {{-before.x, -before.y, -before.z, before.w}};
    const CirQuat turn = glms_quat_mul((CirQuat){{now.x, now.y, now.z, now.w}}, undo);
    const float sign = turn.w < 0 ? -1.0f : 1.0f;
    const float radians = 2 * atan2f(sign * turn.y, sign * turn.w);

    cir_riding_turn(mover, radians);
    cir_player_turn(mover->context, mover->entity, radians);
}

void cir_riding_follow(CirMover *mover)
{
    CirContext *context = mover->context;
    const CirCharacter *character = mover->character;
    if (!cir_entity_exists(context, character->ground)) {
        return;
    }

    // If it is not where it was left, a script or its parent has taken it there.
    if (glms_vec3_distance(mover->feet, character->last_position) >
        CIR_SKIN / 10 + 1e-6f * glms_vec3_norm(mover->feet)) {
        return;
    }

    const CirAffine matrix = cir_entity_matrix(context, character->ground);
    const CirVec4 rotation = rotation_of(context, character->ground);
    const CirVec3 position = cir_affine_point(&matrix, character->anchor);
    const bool has_turned = !glms_vec4_eqv(rotation, character->ground_rotation);
    if (!has_turned && glms_vec3_eqv(position, character->last_position)) {
        return;
    }

    if (has_turned) {
        follow_turn(mover, rotation);
    }

    // The ground has moved already, perhaps into it. All else can still wipe it off.
    const CirEntity body = cir_body_of(context, character->ground);
    mover->ignored[1] = cir_entity_is_null(body) ? character->ground : body;
    cir_mover_slide(mover, glms_vec3_sub(position, character->last_position));
    mover->ignored[1] = CIR_NO_ENTITY;

    anchor_to(mover, &matrix);
}

CirVec3 cir_riding_change_frame(CirMover *mover, CirVec3 velocity)
{
    CirCharacter *character = mover->character;
    const bool was_grounded = !cir_entity_is_null(character->ground);
    character->ground = mover->ground.collider;

    if (cir_mover_is_grounded(mover)) {
        character->ground_velocity =
            cir_body_velocity_at(mover->context, mover->ground.entity, mover->feet);
        const CirVec3 passing = cir_level_part(character->ground_velocity);
        return was_grounded ? velocity : glms_vec3_sub(velocity, passing);
    }

    // A lift that is going down takes nothing from a jump.
    CirVec3 gained = character->ground_velocity;
    gained.y = CIR_MAX(gained.y, 0);
    return was_grounded ? glms_vec3_add(velocity, gained) : velocity;
}
