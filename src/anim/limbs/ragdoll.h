// anim/limbs/ragdoll.h: ragdolls, which are ordinary bodies and joints.
//
// A ragdoll is an entity at the root of its owner's world, so that the owner's scale and moves
// leave it alone. Below it is a part for each body, and one with no body for each joint that lies
// between two, in the order of the skeleton. They hold all the state, and find their joints by
// name, so a ragdoll goes on as it is when its file is edited.
#pragma once

#include "anim/animator/puppet.h"

typedef struct CirRagdoll {
    CirEntity owner;
    CirEntity carrier; // What follows the hips.
    CirVec3 hips;      // Where they were at the start, from the carrier.
    float weight;      // How much of the pose is its own.
    float limpness;    // How far the joints that it leaves out have gone to rest.
    float fade;
    bool is_limp;
    bool has_disabled_character;
    uint8_t reserved[2];
} CirRagdoll;

typedef struct CirRagdollPart {
    CirName joint;
    CirEntity parent; // The part of its joint's parent.

    // The joint's origin is fixed in its parent's space, so that no bone is ever seen to stretch.
    // Its axes are fixed in its body's space, or with no body in its parent's too.
    CirAffine attachment;

    CirAffine matrix;    // From the joint's space to the model's, as of the latest tick.
    uint32_t joint_hint; // Its index at the start, since joints may share a name.
    uint32_t reserved;
} CirRagdollPart;

extern const CirComponentType cir_ragdoll_component;
extern const CirComponentType cir_ragdoll_part_component;
extern const CirApi cir_ragdoll_api;

// The entity of an owner's ragdoll, limp or fading, or null. Threads: any.
CirEntity cir_ragdoll_find(const CirWorld *world, CirEntity owner);

// NULL if the entity is null or has none. Threads: any.
CirRagdoll *cir_ragdoll_at(const CirWorld *world, CirEntity entity);

// Steps through the parts of a ragdoll, from a null `part`. NULL after the last. Threads: any.
CirRagdollPart *cir_ragdoll_next_part(const CirWorld *world, CirEntity ragdoll, CirEntity *part);

// The index of its joint, or CIR_MODEL_NONE.
uint32_t cir_ragdoll_part_joint(const CirRagdollPart *part, const CirSkeleton *skeleton);

// Gives a ragdoll's entity its parts, as the puppet now stands and moves. `velocity` is that of the
// puppet's entity. False after failing the call.
bool cir_ragdoll_build(CirContext *context, const CirPuppet *puppet, CirEntity ragdoll,
                       CirVec3 velocity);

// Takes away the bodies, lets the character go, and starts to fade.
void cir_ragdoll_let_go(CirContext *context, CirEntity entity, float fade);

// After the physics: reads the bodies, moves the carriers, and destroys what is over.
void cir_ragdolls_update(CirContext *context);

// Puts the ragdoll into a pose and its matrices. Threads: any.
void cir_ragdoll_apply(const CirWorld *world, CirEntity entity, const CirSkeleton *skeleton,
                       CirLocalPose pose, CirAffine *matrices);
