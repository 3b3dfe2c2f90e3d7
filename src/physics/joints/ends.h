// physics/joints/ends.h: what a joint's two ends are, and how they stand.
#pragma once

#include "cirrate/joint.h"
#include "physics/physics.h"

typedef struct CirJointEnd {
    CirEntity entity; // The body's, if there is one. Null: the world.
    CirRigid *rigid;  // May be NULL.
    CirFrame frame;
} CirJointEnd;

// Null gives the world's.
CirJointEnd cir_joint_end(const CirPhysics *physics, CirEntity entity);

// False if `other` has been destroyed.
bool cir_joint_find_ends(const CirPhysics *physics, CirEntity entity, const CirJoint *joint,
                         CirJointEnd ends[2]);

// Whether the joint's rest was taken from these two.
bool cir_joint_is_bound(const CirJoint *joint, const CirJointEnd ends[2]);

// Forgets the forces that a step would start from.
void cir_joint_relax(CirJoint *joint);

// Takes the way that the ends stand now as the joint's rest.
void cir_joint_bind(const CirPhysics *physics, CirJoint *joint, const CirJointEnd ends[2]);

// If an edit to their level has placed the ends otherwise, takes the rest from that.
void cir_joint_follow_level(const CirPhysics *physics, CirJoint *joint, const CirJointEnd ends[2]);

// All in the world. Item 0 is the joint on its own end, and item 1 where the other end would have
// it.
typedef struct CirJointPose {
    CirVec3 points[2];
    CirQuat rotations[2];
    CirVec3 axes[2];
    CirVec3 local_axis;
    float rest_length;
} CirJointPose;

// A joint that is not bound yet is at rest.
CirJointPose cir_joint_pose(const CirPhysics *physics, CirEntity entity, const CirJoint *joint,
                            const CirJointEnd ends[2]);

// These two are in radians. A hinge's twist is the one nearest to what it last was.
float cir_joint_pose_twist(const CirJointPose *pose, const CirJoint *joint);
float cir_joint_pose_swing(const CirJointPose *pose);

// How far the anchor is along the axis.
float cir_joint_pose_travel(const CirJointPose *pose);

// For API functions: the entity's joint, or NULL after failing the call.
const CirJoint *cir_joint_require(CirContext *context, CirEntity entity);

// For API functions: gives a new child of `entity` a joint, which is bound at once. `point` is
// where its anchor is in the world. Null after failing the call.
CirEntity cir_joint_add_child(CirContext *context, CirEntity entity, CirVec3 point,
                              CirJoint *joint);

// These take a point out of an entity's space, and into it. Null is the world.
CirVec3 cir_joint_world_point(CirContext *context, CirEntity entity, CirVec3 point);
CirVec3 cir_joint_local_point(CirContext *context, CirEntity entity, CirVec3 point);
