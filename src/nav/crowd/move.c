// Takes each agent's step along its mesh or link, gives it to the entity, and raises the events.
#include "nav/crowd/crowd.h"

#include "base/math.h"
#include "cirrate/character.h"
#include "cirrate/events.h"
#include "cirrate/transform.h"
#include "nav/crowd/flat.h"
#include "play/character/character.h"

#include <cglm/struct.h>

#define SLOWEST_TURNING 0.2f // Below this share of its speed, its velocity says little of its way.

void cir_crowd_slide(CirCrowd *crowd, uint32_t index)
{
    const CirMember member = cir_crowd_member(crowd, index);
    const CirCrowdMover *mover = member.mover;
    CirCorridor *corridor = &member.walker->corridor;
    if (member.agent->status == CIR_AGENT_CROSSING) {
        return;
    }

    CirVec2 step = cir_flat_between(mover->disc.position, mover->new_position);
    float rise = 0;
    if ((step.x != 0 || step.y != 0) && !mover->is_character) {
        const CirVec3 toward = cir_flat_lift(mover->new_position, mover->feet.y);
        cir_pilot_move(cir_crowd_pilot(crowd, index), corridor, toward);
        step = cir_flat_between(mover->disc.position, cir_flat(corridor->position));
        rise = corridor->position.y - mover->feet.y;
    }

    // What holds it back slows it, but what pushes it gives it no momentum.
    const CirVec2 made = cir_flat_scale(step, 1 / mover->seconds);
    const bool is_held_back = cir_flat_length(made) < 0.99f * cir_flat_length(mover->new_velocity);
    member.agent->velocity =
        cir_flat_lift(is_held_back ? made : mover->new_velocity, rise / mover->seconds);
}

static void turn_toward(CirContext *context, CirMember member, CirVec2 direction)
{
    const CirEntity entity = member.mover->entity;
    const float most = member.agent->turn_speed * CIR_DEGREES * member.mover->seconds;
    if (most == 0 || cir_flat_length(direction) < 1e-3f) {
        return;
    }

    const CirQuat rotation = cir_entity_rotation(context, entity);
    const CirVec2 forward = cir_flat(glms_quat_rotatev(rotation, (CirVec3){{0, 0, -1}}));
    const float across = forward.y * direction.x - forward.x * direction.y;
    const float angle = glm_clamp(atan2f(across, cir_flat_dot(forward, direction)), -most, most);
    if (fabsf(angle) > 1e-4f) {
        const CirQuat turn = {{0, sinf(angle / 2), 0, cosf(angle / 2)}};
        cir_entity_set_rotation(context, entity,
                                glms_quat_normalize(glms_quat_mul(turn, rotation)));
    }
}

static void face(CirContext *context, CirMember member)
{
    const CirAgent *agent = member.agent;
    const CirCrowdMover *mover = member.mover;
    const CirVec2 velocity = cir_flat(agent->velocity);
    if (agent->status == CIR_AGENT_MOVING) {
        const bool is_slow = cir_flat_length(velocity) < SLOWEST_TURNING * agent->speed;
        turn_toward(context, member, is_slow ? mover->disc.wish : velocity);
    } else if (agent->order == CIR_AGENT_CHASE && agent->status != CIR_AGENT_PLANNING) {
        turn_toward(context, member, cir_flat_between(mover->disc.position, cir_flat(mover->goal)));
    }
}

static void place(CirContext *context, CirMember member, CirVec3 feet)
{
    const CirEntity entity = member.mover->entity;
    const CirVec3 was = member.walker->placed;
    if (glms_vec3_distance2(feet, was) < 1e-10f) {
        return;
    }

    // It is read back, since rounding or a parent may change it, and that is no teleport.
    feet.y += member.agent->offset;
    cir_entity_set_position(context, entity, feet);
    member.walker->placed = cir_entity_position(context, entity);
    member.walker->placed.y -= member.agent->offset;
}

static void cross(CirContext *context, CirMember member)
{
    CirAgent *agent = member.agent;
    const CirCrowdMover *mover = member.mover;
    if (agent->manual_links) {
        agent->velocity = glms_vec3_zero();
        member.walker->placed = member.walker->corridor.position;
        return;
    }

    const CirVec3 from = member.walker->placed;
    const CirVec3 end = {{agent->link_end.x, agent->link_end.y - agent->offset, agent->link_end.z}};
    const CirVec3 ahead = glms_vec3_sub(end, from);
    const float distance = glms_vec3_norm(ahead);
    const float speed = agent->link_speed > 0 ? agent->link_speed : agent->speed;
    agent->velocity = glms_vec3_scale(ahead, distance > 0 ? speed / distance : 0);

    if (distance > speed * mover->seconds) {
        place(context, member, glms_vec3_muladds(agent->velocity, mover->seconds, from));
    } else {
        place(context, member, end);
        agent->status = CIR_AGENT_MOVING;
        agent->velocity = cir_flat_lift(cir_flat_limit(cir_flat(agent->velocity), agent->speed), 0);
    }
    turn_toward(context, member, cir_flat(ahead));
    cir_character_hold(context, mover->entity);
}

// The character turns itself while it walks.
static void steer_character(CirContext *context, CirMember member)
{
    const CirCrowdMover *mover = member.mover;
    const CirVec2 step = cir_flat_between(mover->disc.position, mover->new_position);
    if (step.x != 0 || step.y != 0) {
        const CirVec2 velocity = cir_flat_scale(step, 1 / mover->seconds);
        cir_character_walk(context, mover->entity, cir_flat_lift(velocity, 0));
    } else {
        face(context, member);
    }
}

static void raise_events(const CirCrowd *crowd, CirContext *context, CirMember member)
{
    const CirAgent *agent = member.agent;
    const CirCrowdMover *mover = member.mover;
    const CirEntity chased = agent->order == CIR_AGENT_CHASE ? agent->target : CIR_NO_ENTITY;
    const CirVec3 end = member.walker->corridor.end;

    if (mover->events & CIR_AGENT_EVENT_UNREACHABLE) {
        const float short_by = glms_vec3_distance(end, mover->goal);
        cir_event_raise(context, &(CirEntityEvent){cir_name("unreachable"), mover->entity, chased,
                                                   end, .amount = short_by});
    }
    if (mover->events & CIR_AGENT_EVENT_LINK) {
        const CirEntity link =
            cir_nav_mesh_link(cir_crowd_terrain(crowd, mover)->mesh, mover->link);
        cir_event_raise(context,
                        &(CirEntityEvent){cir_name("link"), mover->entity, link, agent->link_end});
    }
    if (mover->events & CIR_AGENT_EVENT_ARRIVE) {
        const float short_by = cir_flat_distance(member.walker->placed, mover->goal);
        cir_event_raise(context, &(CirEntityEvent){cir_name("arrive"), mover->entity, chased,
                                                   member.walker->placed, .amount = short_by});
    }
}

void cir_crowd_apply(CirCrowd *crowd, CirContext *context, uint32_t index)
{
    const CirMember member = cir_crowd_member(crowd, index);
    const CirCrowdMover *mover = member.mover;
    if (mover->seconds <= 0) {
        return;
    }

    if (member.agent->status == CIR_AGENT_CROSSING) {
        cross(context, member);
    } else if (mover->is_walking && mover->is_character) {
        steer_character(context, member);
    } else if (mover->is_walking) {
        place(context, member, member.walker->corridor.position);
        face(context, member);
    }
    raise_events(crowd, context, member);
}
