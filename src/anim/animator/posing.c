// The animators' second system: it runs each program, in jobs, and moves what is attached.
#include "anim/animator/animators.h"

#include "asset/model.h"
#include "base/context.h"
#include "base/math.h"
#include "draw/sockets.h"
#include "jobs/jobs.h"

enum {
    MOST_RANGES = 32, // Each has a stack of its own.
    LEAST_GRAIN = 8,
};

static size_t model_pose_size(const CirSkeleton *skeleton)
{
    return skeleton->joints.count * sizeof(CirAffine) +
           (skeleton->shapes.count + 3) / 4 * sizeof(CirVec4);
}

// The half of the puppet's memory that `latest` is not in.
static CirModelPose spare_pose(const CirPuppet *puppet)
{
    const CirSkeleton *skeleton = &puppet->set->skeleton;
    uint8_t *memory = puppet->playback->poses.items;
    const bool is_first_taken =
        puppet->joint_count > 0 && memory == (void *)puppet->latest.matrices;

    CirAffine *matrices = (CirAffine *)(memory + (is_first_taken ? model_pose_size(skeleton) : 0));
    return (CirModelPose){matrices, (float *)(matrices + skeleton->joints.count)};
}

static void hold_shapes(const CirHeldShapes *held, const CirSkeleton *skeleton, float *weights)
{
    for (uint32_t i = 0; i < held->count; i++) {
        for (uint32_t shape = 0; shape < skeleton->shapes.count; shape++) {
            if (CIR_ITEMS(skeleton->shapes)[shape].name == held->items[i].name) {
                weights[shape] = held->items[i].weight;
            }
        }
    }
}

static void make_pose(CirPuppet *puppet, CirPoseModifier modifier, void *stack)
{
    const CirSkeleton *skeleton = &puppet->set->skeleton;
    CirPlayback *playback = puppet->playback;

    CirPoseProgram program;
    cir_puppet_program(puppet, &program);
    const CirLocalPose pose = cir_pose_program_run(&program, puppet->set, stack);
    hold_shapes(&playback->posed_shapes, skeleton, pose.shapes);

    const CirModelPose made = spare_pose(puppet);
    cir_pose_matrices(skeleton, pose, made.matrices);
    if (modifier.apply != NULL) {
        modifier.apply(modifier.data, puppet, pose, made.matrices);
    }
    for (uint32_t i = 0; i < skeleton->shapes.count; i++) {
        made.shapes[i] = pose.shapes[i];
    }

    puppet->previous = puppet->joint_count == 0 ? made : puppet->latest;
    puppet->latest = made;
    puppet->joint_count = skeleton->joints.count;
    playback->is_modified = modifier.apply != NULL;
    playback->needs_pose = false;
}

static bool can_be_posed(const CirPuppet *puppet)
{
    return puppet->set != NULL && puppet->set->skeleton.joints.count > 0 &&
           puppet->playback->program.count > 0;
}

bool cir_puppet_fit_pose(CirContext *context, CirAnimators *animators, CirPuppet *puppet)
{
    const CirSkeleton *skeleton = &puppet->set->skeleton;
    animators->stack_size = CIR_MAX(animators->stack_size, cir_pose_stack_size(skeleton));
    if (!CIR_ARRAY_RESERVE(context->heap, animators->stacks, animators->stack_size) ||
        !CIR_ARRAY_RESERVE(context->heap, puppet->playback->poses, 2 * model_pose_size(skeleton))) {
        return false;
    }

    puppet->model = puppet->set->model;
    puppet->joint_count = 0;
    puppet->shape_count = skeleton->shapes.count;
    puppet->latest = (CirModelPose){0};
    if (can_be_posed(puppet)) {
        make_pose(puppet, (CirPoseModifier){0}, animators->stacks.items);
    }
    return true;
}

CirAffine cir_puppet_joint(const CirPuppet *puppet, const CirAnimationSet *set, uint32_t joint)
{
    if (puppet != NULL && puppet->set == set) {
        return puppet->latest.matrices[joint];
    }

    const CirLocalPose rest = {(CirJointGroup *)CIR_ITEMS(set->skeleton.rest)};
    CirAffine matrix = CIR_AFFINE_IDENTITY;
    for (uint32_t i = joint; i != CIR_MODEL_NONE; i = CIR_ITEMS(set->skeleton.joints)[i].parent) {
        const CirJointPose pose = cir_pose_joint(rest, i);
        const CirAffine local = cir_affine_compose(pose.position, pose.rotation, pose.scale);
        matrix = cir_affine_multiply(&local, &matrix);
    }
    return matrix;
}

typedef struct PoseJob {
    CirPuppet *const *puppets;
    uint8_t *stacks;
    size_t stack_size;
    uint32_t grain;
} PoseJob;

static void pose_range(void *context, uint32_t begin, uint32_t end)
{
    const PoseJob *job = context;
    for (uint32_t i = begin; i < end; i++) {
        CirPuppet *puppet = job->puppets[i];
        const CirPlayback *playback = puppet->playback;
        const CirPoseModifier modifier = puppet->modifier;
        const bool has_changed =
            playback->needs_pose || playback->is_modified || modifier.apply != NULL;

        if (has_changed && can_be_posed(puppet)) {
            make_pose(puppet, modifier, job->stacks + begin / job->grain * job->stack_size);
        } else {
            puppet->previous = puppet->latest;
        }
        puppet->modifier = (CirPoseModifier){0};
    }
}

// Those that a handler has made since the first system ran would otherwise be seen at rest.
static void start_newcomers(CirContext *context, CirPuppets puppets)
{
    const CirAnimator *components = cir_component_array(context, &cir_animator_component).items;
    for (uint32_t i = 0; i < puppets.count; i++) {
        CirPuppet *puppet = puppets.items[i];
        if (puppet->playback->program.count == 0 && puppet->set != NULL &&
            components[i].clip != 0) {
            CirPoseProgram program;
            cir_playback_follow(context, puppet, &components[i]);
            cir_playback_advance(context, puppet, 0, 0, &program);
        }
    }
}

static void tick(CirContext *context, void *data, float seconds)
{
    (void)data;
    (void)seconds;
    CirAnimators *animators = cir_animators_of(context);
    const CirPuppets puppets = cir_puppets(context);
    start_newcomers(context, puppets);

    const uint32_t grain = CIR_MAX((puppets.count + MOST_RANGES - 1) / MOST_RANGES, LEAST_GRAIN);
    const uint32_t range_count = (puppets.count + grain - 1) / grain;
    if (!CIR_ARRAY_RESERVE(context->heap, animators->stacks, range_count * animators->stack_size)) {
        cir_call_fail_memory(context);
        return;
    }

    if (puppets.count > 0) {
        PoseJob job = {puppets.items, animators->stacks.items, animators->stack_size, grain};
        cir_jobs_for(context->jobs, puppets.count, grain, pose_range, &job);
    }
    cir_attachments_follow(context);
}

const CirSystem cir_poses_system = {.name = "poses", .tick = tick};
