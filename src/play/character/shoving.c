#include "play/character/shoving.h"

#include "cirrate/events.h"
#include "cirrate/physics.h"
#include "play/character/pushing.h"

// Bodies are seen coming at up to this many metres a second, from up to this many metres away.
#define FASTEST_BODY 60.0f
#define MOST_REACH 4.0f

#define SLOWEST_BODY 0.01f

// The room that it leaves for the body to speed up in.
#define LEEWAY 0.02f

// A shove that adds less speed than this raises no event.
#define LEAST_BLOW 1.0f

enum {
    MOST_HITS = 4
};

static bool is_heavier_and_awake(void *user, CirEntity entity, CirEntity collider)
{
    (void)collider;
    const CirMover *mover = user;
    const CirBody *body = cir_component_get(mover->context, &cir_body_component, entity);
    return body != NULL && body->type == CIR_BODY_DYNAMIC && !body->asleep &&
           body->mass > mover->character->mass && !cir_entity_equals(entity, mover->ground.entity);
}

// Gives each hit the gap to the capsule as its `distance`.
static uint32_t find_bodies(CirMover *mover, CirHit hits[MOST_HITS])
{
    const float reach = CIR_MIN(FASTEST_BODY * mover->seconds, MOST_REACH) + LEEWAY;
    const float height = cir_character_height(mover->character);
    const CirQueryShape shape = {
        .kind = CIR_QUERY_CAPSULE,
        .radius = mover->character->radius + reach,
        .height = height + 2 * reach,
    };

    CirQueryFilter filter = mover->filter;
    filter.ignore = &mover->entity;
    filter.ignore_count = 1;
    filter.accept = is_heavier_and_awake;
    filter.user = mover;

    const CirVec3 middle = glms_vec3_muladds(CIR_UP, height / 2, mover->feet);
    const uint32_t count =
        cir_query_overlap(mover->context, &shape, middle, &filter, hits, MOST_HITS);
    for (uint32_t i = 0; i < count; i++) {
        hits[i].distance = reach - hits[i].depth;
        hits[i].position = cir_pushing_point(mover, &hits[i]);
    }
    return count;
}

// How fast a body comes along `way`, over the character's ground.
static float speed_of(const CirMover *mover, const CirHit *hit, CirVec3 way)
{
    const CirVec3 velocity = cir_body_velocity_at(mover->context, hit->entity, hit->position);
    const CirVec3 ground =
        cir_mover_is_grounded(mover) ? mover->character->ground_velocity : (CirVec3){0};
    return glms_vec3_dot(glms_vec3_sub(velocity, ground), way);
}

// Slows the body by what it takes to bring the character up to its speed, and by `push_force`.
// Gives the speed that both then have.
static float share_momentum(const CirMover *mover, const CirHit *hit, CirVec3 way, float speed)
{
    const CirCharacter *character = mover->character;
    const float response = cir_body_response_at(mover->context, hit->entity, hit->position, way);
    if (response <= 0) {
        return speed;
    }

    // This is its velocity of the last tick. What it has braked since is not the body's to pay for.
    const float closing = CIR_MAX(speed - glms_vec3_dot(character->velocity, way), 0);
    const float blow = closing / (response + 1 / character->mass);
    const float bracing = cir_mover_is_grounded(mover) ? character->push_force * mover->seconds : 0;
    const float impulse = CIR_MIN(blow + bracing, speed / response);
    cir_body_add_impulse_at(mover->context, hit->entity, glms_vec3_scale(way, -impulse),
                            hit->position);
    return speed - impulse * response;
}

static void step_aside(CirMover *mover, CirVec3 movement)
{
    if (cir_mover_is_grounded(mover)) {
        cir_mover_walk(mover, glms_vec3_divs(movement, mover->seconds), mover->seconds);
    } else {
        cir_mover_slide(mover, movement);
    }
}

static CirVec3 take_shove(CirMover *mover, const CirHit *hit, float speed, CirVec3 velocity)
{
    const CirVec3 way = cir_level_direction(hit->normal);
    const float shared = fminf(share_momentum(mover, hit, way, speed), CIR_MOST_SPEED);
    if (shared < SLOWEST_BODY) {
        return velocity;
    }

    const float lacking = shared * mover->seconds + LEEWAY - hit->distance;
    step_aside(mover, glms_vec3_scale(way, CIR_MAX(lacking, 0)));

    const float blow = shared - glms_vec3_dot(mover->character->velocity, way);
    if (blow >= LEAST_BLOW && !mover->character->manual) {
        cir_event_raise(mover->context, &(CirEntityEvent){cir_name("shove"), mover->entity,
                                                          hit->entity, hit->position, way, blow});
    }
    return glms_vec3_muladds(way, CIR_MAX(shared - glms_vec3_dot(velocity, way), 0), velocity);
}

CirVec3 cir_shoving_give_way(CirMover *mover, CirVec3 velocity)
{
    CirHit hits[MOST_HITS];
    const uint32_t count = find_bodies(mover, hits);

    // One shove a tick, from the nearest. What comes from above or below is not given way to.
    for (uint32_t i = 0; i < count; i++) {
        const CirHit *hit = &hits[i];
        const float speed = speed_of(mover, hit, cir_level_direction(hit->normal));
        const bool is_near = hit->distance < speed * mover->seconds + LEEWAY;
        if (fabsf(hit->normal.y) < 0.9f && speed >= SLOWEST_BODY && is_near) {
            return take_shove(mover, hit, speed, velocity);
        }
    }
    return velocity;
}
