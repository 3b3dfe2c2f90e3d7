// anim/function.h: the animation function: a short program over a stack of poses.
//
//     SAMPLE walk, SAMPLE run, BLEND 0.3, SAMPLE wave, BLEND 1 within "arm"
//
// A state machine writes one each tick, and so may a game. It holds its own times and weights, so
// a pose follows from the program alone. Threads: any.
#pragma once

#include "anim/set.h"
#include "cirrate/animation.h"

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
    float weight;        // Held between 0 and 1.
    uint32_t weight_set; // Its index plus 1, which scales `weight` for each joint. 0: none.
    CirLooping looping;
    uint32_t is_leaving; // It is being faded out, so others' events come first, and it has no end.
    uint32_t is_following; // Another clip leads its blend space, so that one's events come first.
} CirPoseStep;

typedef struct CirPoseProgram {
    CirPoseStep steps[CIR_MAX_POSE_STEPS];
    uint32_t count;
} CirPoseProgram;

// How a step changes the depth of the stack.
static inline int32_t cir_pose_operation_growth(CirPoseOperation operation)
{
    return operation == CIR_POSE_SAMPLE || operation == CIR_POSE_REST ? 1 : -1;
}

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

// Whether a SAMPLE's time wraps. Otherwise it is held within the clip.
static inline bool cir_pose_step_loops(const CirPoseStep *step, const CirAnimationClip *clip)
{
    const bool is_wanted =
        step->looping == CIR_LOOP_DEFAULT ? clip->loops : step->looping == CIR_LOOP_REPEAT;
    return is_wanted && clip->duration > 0;
}

static inline float cir_pose_step_weight(const CirPoseStep *step)
{
    return CIR_MIN(CIR_MAX(step->weight, 0.0f), 1.0f);
}

// A step's weight set, or NULL.
static inline const CirLanes *cir_pose_step_mask(const CirPoseStep *step,
                                                 const CirAnimationSet *set)
{
    if (step->weight_set == 0) {
        return NULL;
    }
    return (const CirLanes *)CIR_ITEMS(CIR_ITEMS(set->weight_sets)[step->weight_set - 1].weights);
}

// Where in its clip a SAMPLE is.
float cir_pose_step_time(const CirPoseStep *step, const CirAnimationClip *clip);

// What a valid program has moved over its tick, blended as its poses are. `share` gets how much of
// the blend, from 0 to 1, is of clips that have root motion.
CirRootMotion cir_pose_program_root_motion(const CirPoseProgram *program,
                                           const CirAnimationSet *set, float *share);

typedef struct CirCrossing {
    CirName name; // The event's, or the clip's for its end.
    float share;  // Of that clip in the blend.
    bool is_end;
} CirCrossing;

// Visits the events and ends that a valid program has passed in its tick. Where blended clips have
// events of one name, as a walk and a run have footsteps, only one clip's count: one
// that is not leaving, then one that is not following, then the strongest.
void cir_pose_program_crossings(const CirPoseProgram *program, const CirAnimationSet *set,
                                void (*visit)(void *data, const CirCrossing *crossing), void *data);
