// anim/function.h: the animation function: a short program over a stack of poses.
//
//     SAMPLE walk, SAMPLE run, BLEND 0.3, SAMPLE wave, BLEND 1 within "arm"
//
// A state machine writes one each tick, and so may a game. It holds its own times and weights, so
// a pose follows from the program alone. Threads: any.
#pragma once

#include "anim/set.h"

typedef enum CirPoseOperation {
    CIR_POSE_SAMPLE, // Pushes `clip` at `time`.
    CIR_POSE_REST,   // Pushes the rest pose.
    CIR_POSE_SET,    // Pops a pose, which replaces the one below for the joints of `weight_set`.
    CIR_POSE_BLEND,  // Pops a pose, and moves the one below towards it by `weight`.
    CIR_POSE_ADD,    // Pops an additive pose, and adds `weight` of it to the one below.
} CirPoseOperation;

enum {
    CIR_MAX_POSE_STEPS = 64,
    CIR_MAX_POSE_DEPTH = 8,
};

typedef struct CirPoseStep {
    CirPoseOperation operation;
    uint32_t clip;
    float time;
    float previous_time; // A tick before. Neither wraps, so events and root motion lie between.
    float weight;
    uint32_t weight_set; // Its index plus 1, which scales `weight` for each joint. 0: none.
} CirPoseStep;

typedef struct CirPoseProgram {
    CirPoseStep steps[CIR_MAX_POSE_STEPS];
    uint32_t count;
} CirPoseProgram;

// Whether it leaves one pose, keeps within the stack, and names only what the set has.
bool cir_pose_program_is_valid(const CirPoseProgram *program, const CirAnimationSet *set);

// The memory that running any program takes.
static inline size_t cir_pose_stack_size(const CirSkeleton *skeleton)
{
    return CIR_MAX_POSE_DEPTH * cir_pose_size(skeleton);
}

// Runs a valid program. The result lies in `stack`, which is aligned to 16.
CirLocalPose cir_pose_program_run(const CirPoseProgram *program, const CirAnimationSet *set,
                                  void *stack);
