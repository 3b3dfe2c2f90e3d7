// anim/limbs/goal.h: what a limb or a look chain has been asked to do.
//
// Each goal is the `ik` component of a child of the animator's entity, so it is saved, and goes
// when that does. It names its limb, and so outlasts an edit of the file.
#pragma once

#include "anim/animator/puppet.h"
#include "anim/limbs/solve.h"

// The reference describes each field.
typedef struct CirGoal {
    CirName name;
    CirEntity target;
    CirVec3 point;
    CirVec3 pole;
    CirQuat rotation;
    float weight;
    float fade;
    bool active;
    bool has_pole;
    bool has_rotation;
    bool plants;

    // The engine keeps the rest. Vectors are in the model's space.
    bool is_known;
    uint8_t reserved[3];
    float hold;
    float pole_hold;
    float rotation_hold;
    float ground_hold;
    CirVec3 aim;
    CirVec4 turn;
    CirVec2 angles;
    float ground_height;
    CirVec3 ground_normal;
    uint32_t reserved_end;
} CirGoal;

extern const CirComponentType cir_goal_component;
extern const CirApi cir_ik_api;

// Steps through the goals of an entity, from a `child` of 0. NULL after the last. Threads: any.
CirGoal *cir_goal_next(CirWorld *world, CirEntity entity, uint32_t *child);

// NULL if there is none.
CirGoal *cir_goal_find(CirWorld *world, CirEntity entity, CirName name);

// Finds it, or makes one that is not active. NULL after failing the call.
CirGoal *cir_goal_obtain(CirContext *context, CirEntity entity, CirName name);

// Fails if the set has no such limb or chain.
bool cir_goal_check_name(const CirAnimationSet *set, const char *name, CirError *error);

// Moves a puppet's goals on by a tick. False if none of them changes its pose.
bool cir_goals_update(CirContext *context, const CirPuppet *puppet, float seconds);

// Changes the pose by `weight` of each goal. Threads: any.
void cir_goals_apply(CirWorld *world, const CirPuppet *puppet, CirFigure figure, float weight);
