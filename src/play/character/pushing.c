#include "play/character/pushing.h"

#include "cirrate/physics.h"
#include "world/state.h"

// A body bears at most this many times its own mass, since more would drive it through the floor.
#define MOST_LOAD 3.0f

// The weight comes without the inertia that should go with it, and would fling a light plank down.
// So it gives way at no more than this many metres a second.
#define MOST_SINKING 1.5f

bool cir_pushing_is_light(const CirMover *mover, CirEntity entity)
{
    const CirCharacter *character = mover->character;
    const CirBody *body = cir_component_get(mover->context, &cir_body_component, entity);
    return body != NULL && body->type == CIR_BODY_DYNAMIC && character->push_force > 0 &&
           body->mass < character->mass / 8;
}

static bool is_dynamic(const CirMover *mover, CirEntity entity)
{
    const CirBody *body = cir_component_get(mover->context, &cir_body_component, entity);
    return body != NULL && body->type == CIR_BODY_DYNAMIC;
}

static bool was_touched_before(const CirMover *mover, uint32_t index)
{
    for (uint32_t i = 0; i < index; i++) {
        if (cir_entity_equals(mover->touches[i].entity, mover->touches[index].entity)) {
            return true;
        }
    }
    return false;
}

CirVec3 cir_pushing_point(const CirMover *mover, const CirHit *touch)
{
    const float center = cir_body_center_of_mass(mover->context, touch->entity).y;
    const float head = mover->feet.y + cir_character_height(mover->character);
    return (CirVec3){
        {touch->position.x, glm_clamp(center, mover->feet.y, head), touch->position.z}};
}

// Brings the body up to the character's speed, as far as `push_force` can.
static CirVec3 push_body(const CirMover *mover, const CirHit *touch, CirVec3 velocity, CirVec3 left)
{
    CirContext *context = mover->context;
    const CirCharacter *character = mover->character;
    const CirVec3 way = glms_vec3_negate(cir_level_direction(touch->normal));
    const float speed = glms_vec3_dot(velocity, way);
    if (speed <= 0) {
        return left;
    }

    const CirVec3 point = cir_pushing_point(mover, touch);

    CirVec3 body_velocity = cir_body_velocity_at(context, touch->entity, point);
    if (cir_mover_is_grounded(mover)) {
        const CirVec3 below = cir_body_velocity_at(context, mover->ground.entity, mover->feet);
        body_velocity = glms_vec3_sub(body_velocity, below);
    }
    const float body_speed = glms_vec3_dot(body_velocity, way);

    const float response = cir_body_response_at(context, touch->entity, point, way);
    const float most = character->push_force * mover->seconds;
    if (response > 0 && most > 0 && speed > body_speed) {
        const float impulse = CIR_MIN((speed - body_speed) / response, most);
        cir_body_add_impulse_at(context, touch->entity, glms_vec3_scale(way, impulse), point);
    }

    // Were it stopped dead at each touch, it would push in jerks.
    const float regained = CIR_MIN(speed, body_speed) - glms_vec3_dot(left, way);
    return glms_vec3_muladds(way, CIR_MAX(regained, 0), left);
}

static void weigh_on_ground(const CirMover *mover, bool is_still)
{
    CirContext *context = mover->context;
    const CirFooting *ground = &mover->ground;
    const float response = cir_body_response_at(context, ground->entity, ground->position, CIR_UP);
    if (response <= 0) {
        return;
    }

    const float mass = CIR_MIN(mover->character->mass, MOST_LOAD / response);
    const float gravity = cir_physics_gravity(context).y * mover->character->gravity_scale;
    const float rise = cir_body_velocity_at(context, ground->entity, ground->position).y;
    const float impulse =
        CIR_MIN(-mass * gravity * mover->seconds, (MOST_SINKING + rise) / response);
    const CirVec3 force = glms_vec3_scale(CIR_UP, -CIR_MAX(impulse, 0) / mover->seconds);
    const CirVec3 center = cir_body_center_of_mass(context, ground->entity);
    const CirVec3 torque = glms_vec3_cross(glms_vec3_sub(ground->position, center), force);

    // `body.add_force` would keep it awake, and a crate under a still character should sleep.
    const CirStore *bodies = cir_world_store(context->world, &cir_body_component);
    CirBody *body = cir_store_find(bodies, ground->entity.index);
    body->force = glms_vec3_add(body->force, force);
    body->torque = glms_vec3_add(body->torque, torque);
    if (!is_still) {
        cir_body_wake(context, ground->entity);
    }
}

CirVec3 cir_pushing_push(const CirMover *mover, CirVec3 velocity, CirVec3 left)
{
    for (uint32_t i = 0; i < mover->touch_count; i++) {
        const CirHit *touch = &mover->touches[i];
        if (is_dynamic(mover, touch->entity) && !was_touched_before(mover, i)) {
            left = push_body(mover, touch, velocity, left);
        }
    }

    if (cir_mover_is_grounded(mover) && is_dynamic(mover, mover->ground.entity)) {
        const bool was_standing = mover->character->mode == CIR_CHARACTER_GROUND;
        weigh_on_ground(mover, was_standing && velocity.x == 0 && velocity.z == 0);
    }
    return left;
}
