// physics/joints/scratch.h: what joints need within a tick. All of their state is in components.
#pragma once

#include "cirrate/events.h"
#include "cirrate/joint.h"
#include "physics/joints/rows.h"
#include "physics/physics.h"
#include "world/state.h"

typedef struct CirJoinedBody {
    uint32_t signature;
    CirVelocity move; // How far it is to be shifted and turned.
} CirJoinedBody;

typedef struct CirSolvedJoint {
    CirConstraintRoom room;
    CirRows rows;
} CirSolvedJoint;

struct CirJoints {
    CIR_ARRAY(CirJoinedBody) bodies;  // One for each `body` component.
    CIR_ARRAY(CirSolvedJoint) solved; // One for each link.
};

// Raises `broken`, with the event's point, normal and amount, on the entity and on its body's.
void cir_joint_break(const CirPhysics *physics, CirEntity entity, CirJoint *joint,
                     CirEntityEvent event);

// NULL if joints are not registered.
static inline CirStore *cir_joint_store(const CirPhysics *physics)
{
    return cir_world_store(physics->context->world, &cir_joint_component);
}

static inline CirJoinedBody *cir_joined_body(const CirPhysics *physics, const CirRigid *rigid)
{
    const uint32_t place = physics->bodies->place_of_entity.items[rigid->entity.index];
    return &physics->joints->bodies.items[place - 1];
}
