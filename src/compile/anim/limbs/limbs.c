// Finds the joints of limbs and look chains, and fills in what was not typed.
#include "compile/anim/limbs/fit.h"
#include "compile/anim/names.h"
#include "play/pose.h"

enum {
    SAMPLES_PER_CLIP = 12,
    MOST_SAMPLED_MATRICES = 1 << 18,
};

void *cir_fit_edit(const CirLimbFit *fit, CirSpan *span, size_t item_size)
{
    void *items = cir_arena_copy(fit->job->arena, cir_span_items(span), item_size * span->count);
    if (items == NULL) {
        (void)cir_report_memory(fit->job->diagnostics);
        return NULL;
    }

    *span = (CirSpan){.pointer = items, .count = span->count};
    return items;
}

bool cir_fit_find_joint(const CirLimbFit *fit, CirJointName *joint)
{
    joint->index = cir_need_joint(fit->job, fit->skeleton, joint->word);
    return joint->index != CIR_MODEL_NONE;
}

static bool sample_poses(CirLimbFit *fit, const CirAnimationSet *set)
{
    const uint32_t joint_count = fit->skeleton->joints.count;
    const size_t wanted = (size_t)set->clips.count * SAMPLES_PER_CLIP;
    const size_t room = 1 + CIR_MIN(wanted, MOST_SAMPLED_MATRICES / CIR_MAX(joint_count, 1));
    CirAffine *poses = CIR_ARENA_NEW(fit->job->arena, CirAffine, room * joint_count);
    void *memory = cir_arena_push(fit->job->arena, cir_pose_size(fit->skeleton));
    if (poses == NULL || memory == NULL) {
        return cir_report_memory(fit->job->diagnostics);
    }

    const CirLocalPose pose = cir_pose_at(fit->skeleton, memory);
    cir_pose_rest(fit->skeleton, pose);
    cir_pose_matrices(fit->skeleton, pose, poses);
    fit->poses = poses;
    fit->pose_count = 1;

    for (size_t i = 0; i + 1 < room; i++) {
        const size_t sample = i * wanted / (room - 1);
        const CirAnimationClip *clip = &CIR_ITEMS(set->clips)[sample / SAMPLES_PER_CLIP];
        const float share = (float)(sample % SAMPLES_PER_CLIP) / (SAMPLES_PER_CLIP - 1);
        if (!clip->is_additive) {
            cir_clip_sample(clip, fit->skeleton, share * clip->duration, pose);
            cir_pose_matrices(fit->skeleton, pose, poses + (size_t)fit->pose_count++ * joint_count);
        }
    }
    return true;
}

static bool check_above(const CirLimbFit *fit, const CirJointName *upper, const CirJointName *lower,
                        CirPlace place)
{
    if (upper->index != lower->index &&
        cir_skeleton_is_within(fit->skeleton, lower->index, upper->index)) {
        return true;
    }
    return cir_fit_fail(fit, place, "the joint \"%s\" is not above \"%s\" in the skeleton",
                        cir_name_text(upper->word.name), cir_name_text(lower->word.name));
}

// With no name typed, it is the parent of `lower`.
static bool find_joint_above(const CirLimbFit *fit, CirJointName *upper, const CirJointName *lower)
{
    if (upper->word.name != 0) {
        return cir_fit_find_joint(fit, upper) && check_above(fit, upper, lower, upper->word.place);
    }

    const CirSkeletonJoint *joints = CIR_ITEMS(fit->skeleton->joints);
    upper->index = joints[lower->index].parent;
    if (upper->index == CIR_MODEL_NONE) {
        return cir_fit_fail(fit, lower->word.place,
                            "a limb needs two joints above its `joint`; name a wrist or an ankle");
    }

    upper->word = (CirWord){joints[upper->index].name, lower->word.place};
    return true;
}

// The way that the middle joint sticks out in the pose that is most bent, in the root's space.
static CirVec3 find_pole(const CirLimbFit *fit, const CirLimb *limb, float length)
{
    const CirAffine from_rest = cir_affine_inverse(&fit->poses[limb->root.index]);
    if (!glms_vec3_eq(limb->pole, 0)) {
        return cir_affine_direction(&from_rest, limb->pole);
    }

    CirVec3 pole = cir_affine_direction(&from_rest, GLMS_ZUP);
    float most = 0.01f * length;
    for (uint32_t i = 0; i < fit->pose_count; i++) {
        const CirAffine *pose = cir_fit_pose(fit, i);
        const CirVec3 root = cir_affine_origin(&pose[limb->root.index]);
        const CirVec3 upper = glms_vec3_sub(cir_affine_origin(&pose[limb->middle.index]), root);
        const CirVec3 line = glms_vec3_sub(cir_affine_origin(&pose[limb->end.index]), root);
        const CirVec3 bend = cir_vec3_across(upper, glms_vec3_normalize(line));
        if (glms_vec3_norm(bend) > most) {
            const CirAffine into_root = cir_affine_inverse(&pose[limb->root.index]);
            pole =
                cir_affine_direction(&into_root, cir_vec3_across(bend, glms_vec3_normalize(upper)));
            most = glms_vec3_norm(bend);
        }
    }
    return pole;
}

static bool fit_limb(const CirLimbFit *fit, CirLimb *limb)
{
    if (!cir_fit_find_joint(fit, &limb->end) || !find_joint_above(fit, &limb->middle, &limb->end) ||
        !find_joint_above(fit, &limb->root, &limb->middle)) {
        return false;
    }

    const CirAffine *rest = fit->poses;
    const CirVec3 middle = cir_affine_origin(&rest[limb->middle.index]);
    const float upper = glms_vec3_distance(middle, cir_affine_origin(&rest[limb->root.index]));
    const float lower = glms_vec3_distance(middle, cir_affine_origin(&rest[limb->end.index]));
    if (upper == 0 || lower == 0) {
        return cir_fit_fail(fit, limb->end.word.place,
                            "one of the two bones above \"%s\" has no length; give the limb's "
                            "`middle` and `root`",
                            cir_name_text(limb->end.word.name));
    }

    limb->pole = cir_direction_or(find_pole(fit, limb, upper + lower), GLMS_ZUP);
    limb->plant_range = limb->plant_range > 0 ? limb->plant_range : (upper + lower) / 2;
    limb->rest_rotation = cir_quat_numbers(cir_affine_rotation(&rest[limb->end.index]));
    return true;
}

static uint32_t find_hips(const CirSkeleton *skeleton, const CirNamedLimb *limbs, uint32_t count)
{
    const CirSkeletonJoint *joints = CIR_ITEMS(skeleton->joints);
    uint32_t hips = CIR_MODEL_NONE;
    bool is_first = true;
    for (uint32_t i = 0; i < count; i++) {
        if (!limbs[i].limb.plants) {
            continue;
        }

        const uint32_t root = limbs[i].limb.root.index;
        hips = is_first ? joints[root].parent : hips;
        is_first = false;
        while (hips != CIR_MODEL_NONE && !cir_skeleton_is_within(skeleton, root, hips)) {
            hips = joints[hips].parent;
        }
    }
    return hips;
}

static bool fit_ik(const CirLimbFit *fit, CirLimbs *limbs)
{
    CirNamedLimb *named = CIR_FIT_EDIT(fit, limbs->ik);
    if (named == NULL) {
        return false;
    }

    bool valid = true;
    for (uint32_t i = 0; i < limbs->ik.count; i++) {
        valid &= fit_limb(fit, &named[i].limb);
    }
    limbs->hips = valid ? find_hips(fit->skeleton, named, limbs->ik.count) : CIR_MODEL_NONE;
    return valid;
}

static bool fit_shares(const CirLimbFit *fit, CirLookChain *chain)
{
    const uint32_t count = chain->joints.count;
    if (chain->shares.count != 0 && chain->shares.count != count) {
        return cir_fit_fail(fit, chain->place, "there are %u `joints` but %u `shares`", count,
                            chain->shares.count);
    }

    float *shares = CIR_ARENA_NEW(fit->job->arena, float, count);
    if (shares == NULL) {
        return cir_report_memory(fit->job->diagnostics);
    }

    float sum = 0;
    bool is_sound = true;
    for (uint32_t i = 0; i < count; i++) {
        shares[i] = chain->shares.count == 0 ? 1 : CIR_ITEMS(chain->shares)[i];
        is_sound &= shares[i] >= 0;
        sum += shares[i];
    }
    if (!is_sound || sum == 0 || !isfinite(sum)) {
        return cir_fit_fail(fit, chain->place, "`shares` must be 0 or more, and not all 0");
    }

    for (uint32_t i = 0; i < count; i++) {
        shares[i] /= sum;
    }
    CIR_SET_ITEMS(chain->shares, shares, count);
    return true;
}

static bool fit_chain(const CirLimbFit *fit, CirLookChain *chain)
{
    if (chain->joints.count == 0) {
        return cir_fit_fail(fit, chain->place, "a look chain needs at least one of `joints`");
    }
    if (chain->forward.x == 0 && chain->forward.z == 0) {
        return cir_fit_fail(fit, chain->place, "`forward` needs an X or a Z, such as [0 0 1]");
    }

    CirJointName *joints = CIR_FIT_EDIT(fit, chain->joints);
    if (joints == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < chain->joints.count; i++) {
        if (!cir_fit_find_joint(fit, &joints[i]) ||
            (i > 0 && !check_above(fit, &joints[i - 1], &joints[i], joints[i].word.place))) {
            return false;
        }
    }

    const CirAffine into_last =
        cir_affine_inverse(&fit->poses[joints[chain->joints.count - 1].index]);
    chain->forward = cir_direction_or(chain->forward, GLMS_ZUP);
    chain->joint_forward = cir_affine_direction(&into_last, chain->forward);
    return fit_shares(fit, chain);
}

static bool fit_look(const CirLimbFit *fit, CirLimbs *limbs)
{
    CirNamedLookChain *named = CIR_FIT_EDIT(fit, limbs->look);
    if (named == NULL) {
        return false;
    }

    bool valid = true;
    for (uint32_t i = 0; i < limbs->look.count; i++) {
        if (cir_limbs_find_limb(limbs, named[i].name.name) != NULL) {
            valid = cir_fit_fail(fit, named[i].name.place,
                                 "\"%s\" is in both `ik` and `look`; rename one",
                                 cir_name_text(named[i].name.name));
        }
        valid &= fit_chain(fit, &named[i].chain);
    }
    return valid;
}

bool cir_limbs_compile(CirCompileJob *job, const CirLimbs *typed, CirAnimationSet *set)
{
    CirLimbs *limbs = &set->limbs;
    *limbs = *typed;
    if (limbs->ik.count + limbs->look.count + limbs->ragdoll.parts.count == 0) {
        return true;
    }

    const CirModel *model = cir_job_need(job, &cir_model_resource, set->model);
    CirLimbFit fit = {.job = job, .model = model, .skeleton = &set->skeleton};
    if (model == NULL || !sample_poses(&fit, set)) {
        return false;
    }

    bool valid = limbs->ik.count == 0 || fit_ik(&fit, limbs);
    valid &= limbs->look.count == 0 || fit_look(&fit, limbs);
    valid &= limbs->ragdoll.parts.count == 0 || cir_fit_ragdoll(&fit, &limbs->ragdoll);
    return valid;
}
