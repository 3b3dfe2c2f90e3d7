// anim/animator/puppet.h: what the engine keeps for each entity that has an `animator`.
//
// In a tick, in this order:
//
//     a controller's system    gives each puppet a program, with cir_puppet_drive
//     cir_animator_module      lays played clips over that; raises events; applies root motion
//     characters and physics
//     a modifier's system      sets `modifier`, for IK or a ragdoll
//     cir_poses_module         works out the matrices, in jobs, and moves what is attached
//
// The program and a modified pose are saved here, so neither a controller nor a modifier is asked
// again after a restore. Each keeps its own state in its own system.
#pragma once

#include "anim/function.h"
#include "cirrate/component.h"

typedef struct CirPuppet CirPuppet;
typedef struct CirPlayback CirPlayback;
typedef struct CirWorld CirWorld;

// `apply` runs in a job, and writes only its arguments and what is this puppet's alone. It gets the
// animated pose and its matrices. Only the matrices and `pose.shapes` are kept: after changing
// joints of `pose`, call cir_pose_matrices.
typedef struct CirPoseModifier {
    void (*apply)(void *data, const CirPuppet *puppet, CirLocalPose pose, CirAffine *matrices);
    void *data;
} CirPoseModifier;

// A pose as of one tick.
typedef struct CirModelPose {
    CirAffine *matrices; // From each joint's space to the model's, which is the entity's.
    float *shapes;
} CirModelPose;

struct CirPuppet {
    CirEntity entity;
    CirName file;               // The animator's, or `MODEL?animation`.
    const CirAnimationSet *set; // NULL while that is missing or broken. Keep no copy past a tick.
    uint64_t checksum;          // Of the set: indices into it hold while this is the same.
    CirPoseModifier modifier;   // For this tick only.

    // Valid if `joint_count` is above 0. `previous` is not state, so only drawing may read it.
    CirName model;
    uint32_t joint_count;
    uint32_t shape_count;
    CirModelPose latest;
    CirModelPose previous;

    CirPlayback *playback;
};

// One for each animator, in the order of the component's array.
typedef struct CirPuppets {
    CirPuppet *const *items;
    uint32_t count;
} CirPuppets;

// For a tick: catches up with the components, and waits for their files. The list lasts until the
// next call, and a puppet until its animator is removed.
CirPuppets cir_puppets(CirContext *context);

// The same for one, in a function that WRITES. If the entity has no animator, or that has no set,
// it gives NULL after failing the call.
CirPuppet *cir_puppet_require(CirContext *context, CirEntity entity);

// The same for a function that READS: it gives only the set, and changes no state.
const CirAnimationSet *cir_animator_require_set(CirContext *context, CirEntity entity);

// Changes no state. NULL if the entity has not been posed yet.
const CirPuppet *cir_puppet_find(CirContext *context, CirEntity entity);

// For drawing, from any thread: loads nothing, so `set` must not be read, and the model may have
// been edited since. NULL if the entity, given by its index, has not been posed.
const CirPuppet *cir_puppet_drawn(const CirWorld *world, uint32_t entity_index);

// The seconds of this tick that pass for it, by its world's clock and its animator's `speed`.
float cir_puppet_seconds(CirContext *context, const CirPuppet *puppet, float tick_seconds);

// Gives this tick's program, which must be valid for the set. A SAMPLE's events and root motion
// count by its share of the blend. Its time runs on past the end of a clip that `loops`, and is
// otherwise held within the clip. False after failing the call, when memory runs out.
bool cir_puppet_drive(CirContext *context, CirPuppet *puppet, const CirPoseProgram *program);

// Whether it has had no program yet. A controller's state for its entity is then left over from an
// animator that has been removed.
bool cir_puppet_is_new(const CirPuppet *puppet);

// The program that gave `latest`. With each time set to its `previous_time`, it gives the pose of a
// tick before, whatever has been restored.
void cir_puppet_program(const CirPuppet *puppet, CirPoseProgram *program);

extern const CirModule cir_animator_module;
extern const CirModule cir_poses_module;
