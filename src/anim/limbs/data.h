// anim/limbs/data.h: the keys `ik`, `look` and `ragdoll` of an `.animation` file.
//
// The same structs are read from the file and kept in the set: the compiler fills in the rest.
// "At rest" is the model's rest pose, and lengths are in the model's units.
#pragma once

#include "anim/pose.h"

enum {
    CIR_MAX_RAGDOLL_PARTS = 64
};

typedef struct CirJointName {
    CirWord word;
    uint32_t index;
} CirJointName;

typedef struct CirLimb {
    CirJointName root;
    CirJointName middle;
    CirJointName end;
    CirVec3 pole; // Typed in the model's space, and compiled to that of `root`.
    float fade;
    float plant_range;
    bool plants;
    CirVec4 rest_rotation; // Of `end`, in the model's space.
} CirLimb;

typedef struct CirNamedLimb {
    CirWord name;
    CirLimb limb;
} CirNamedLimb;

typedef struct CirLookChain {
    CirPlace place;
    CIR_LIST(CirJointName) joints; // At least one. Each is above the next.
    CIR_LIST(float) shares;        // Once compiled, one for each joint, and they sum to 1.
    CirVec3 forward;
    CirVec3 joint_forward; // The same, in the space of the last joint.
    float yaw;             // In degrees.
    float pitch;
    float smoothing;
    float fade;
} CirLookChain;

typedef struct CirNamedLookChain {
    CirWord name;
    CirLookChain chain;
} CirNamedLookChain;

typedef struct CirRagdollPartDesc {
    CirJointName joint;
    float radius; // Compiled to the joint's units.
    float mass;
    float swing; // In degrees, as the next two are.
    float twist;
    CirVec2 bend; // Unequal: it is a hinge.
    CirVec3 toward;

    uint32_t parent;   // An earlier part. The first has CIR_MODEL_NONE.
    CirVec3 ends[2];   // The centres of its capsule's caps, in the joint's space.
    CirVec3 axis;      // What it twists or bends about, in the same.
    CirAffine neutral; // Its joint in its parent's space, where its angles are 0.
} CirRagdollPartDesc;

typedef struct CirRagdollDesc {
    CIR_LIST(CirRagdollPartDesc) parts; // Once compiled, in the order of their joints.
    CirName material;
    CirName groups;
    CirName collides_with;
    float mass;
    float stiffness;
    float fade;
} CirRagdollDesc;

typedef struct CirLimbs {
    CIR_LIST(CirNamedLimb) ik;
    CIR_LIST(CirNamedLookChain) look;
    CirRagdollDesc ragdoll;
    uint32_t hips; // The lowest joint that is above every limb that plants, or CIR_MODEL_NONE.
} CirLimbs;

extern const CirType cir_ik_list_type;
extern const CirType cir_look_list_type;
extern const CirType cir_ragdoll_desc_type;
extern const CirType cir_limbs_type;

// Checks every index.
bool cir_limbs_check(const CirLimbs *limbs, const CirSkeleton *skeleton, CirError *error);

// Each gives NULL if there is none of that name.
const CirLimb *cir_limbs_find_limb(const CirLimbs *limbs, CirName name);
const CirLookChain *cir_limbs_find_look(const CirLimbs *limbs, CirName name);
