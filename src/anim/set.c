#include "anim/set.h"

#include <math.h>

#include "anim/names.h"
#include "asset/model.h"

static const CirField joint_fields[] = {
    {CIR_FIELD(CirSkeletonJoint, name, &cir_type_name)},
    {CIR_FIELD(CirSkeletonJoint, parent, &cir_type_uint)},
};
static const CirType joint_type = {CIR_STRUCT("skeleton_joint", CirSkeletonJoint, joint_fields)};

static const CirField shape_fields[] = {
    {CIR_FIELD(CirSkeletonShape, name, &cir_type_name)},
    {CIR_FIELD(CirSkeletonShape, joint, &cir_type_uint)},
    {CIR_FIELD(CirSkeletonShape, rest, &cir_type_float)},
};
static const CirType shape_type = {CIR_STRUCT("skeleton_shape", CirSkeletonShape, shape_fields)};

static const CirField skeleton_fields[] = {
    {CIR_FIELD(CirSkeleton, joints, CIR_LIST_OF(&joint_type))},
    {CIR_FIELD(CirSkeleton, shapes, CIR_LIST_OF(&shape_type))},
    {CIR_FIELD(CirSkeleton, rest, &cir_type_bytes)},
};
static const CirType skeleton_type = {CIR_STRUCT("skeleton", CirSkeleton, skeleton_fields)};

static const CirField event_fields[] = {
    {CIR_FIELD(CirClipEvent, name, &cir_type_name)},
    {CIR_FIELD(CirClipEvent, time, &cir_type_float)},
};
static const CirType event_type = {CIR_STRUCT("clip_event", CirClipEvent, event_fields)};

static const CirType interpolation_type = {CIR_ENUM("interpolation", "linear", "step", "cubic")};

static const CirField strand_fields[] = {
    {CIR_FIELD(CirClipStrand, times, CIR_LIST_OF(&cir_type_float))},
    {CIR_FIELD(CirClipStrand, rows, &cir_type_bytes)},
    {CIR_FIELD(CirClipStrand, channels, &cir_type_bytes)},
    {CIR_FIELD(CirClipStrand, row_words, &cir_type_uint)},
    {CIR_FIELD(CirClipStrand, first, &cir_type_uint)},
    {CIR_FIELD(CirClipStrand, has_shapes, &cir_type_bool)},
    {CIR_FIELD(CirClipStrand, interpolation, &interpolation_type)},
};
static const CirType strand_type = {CIR_STRUCT("clip_strand", CirClipStrand, strand_fields)};

static const CirField constant_fields[] = {
    {CIR_FIELD(CirClipConstant, target, &cir_type_uint)},
    {CIR_FIELD(CirClipConstant, value, &cir_type_float)},
};
static const CirType constant_type = {
    CIR_STRUCT("clip_constant", CirClipConstant, constant_fields)};

static const CirField root_key_fields[] = {
    {CIR_FIELD(CirRootKey, x, &cir_type_float)},
    {CIR_FIELD(CirRootKey, z, &cir_type_float)},
    {CIR_FIELD(CirRootKey, turn, &cir_type_float)},
};
static const CirType root_key_type = {CIR_STRUCT("root_key", CirRootKey, root_key_fields)};

static const CirField clip_fields[] = {
    {CIR_FIELD(CirAnimationClip, name, &cir_type_name)},
    {CIR_FIELD(CirAnimationClip, duration, &cir_type_float)},
    {CIR_FIELD(CirAnimationClip, loops, &cir_type_bool)},
    {CIR_FIELD(CirAnimationClip, is_additive, &cir_type_bool)},
    {CIR_FIELD(CirAnimationClip, has_root_motion, &cir_type_bool)},
    {CIR_FIELD(CirAnimationClip, events, CIR_LIST_OF(&event_type))},
    {CIR_FIELD(CirAnimationClip, constants, CIR_LIST_OF(&constant_type))},
    {CIR_FIELD(CirAnimationClip, strands, CIR_LIST_OF(&strand_type))},
    {CIR_FIELD(CirAnimationClip, turned, CIR_LIST_OF(&cir_type_uint))},
    {CIR_FIELD(CirAnimationClip, root_keys, CIR_LIST_OF(&root_key_type))},
    {CIR_FIELD(CirAnimationClip, root_joint, &cir_type_uint)},
    {CIR_FIELD(CirAnimationClip, speed, &cir_type_float)},
    {CIR_FIELD(CirAnimationClip, raw_size, &cir_type_uint)},
};
static const CirType clip_type = {CIR_STRUCT("animation_clip", CirAnimationClip, clip_fields)};

static const CirField weight_set_fields[] = {
    {CIR_FIELD(CirWeightSet, name, &cir_type_name)},
    {CIR_FIELD(CirWeightSet, weights, &cir_type_bytes)},
};
static const CirType weight_set_type = {CIR_STRUCT("weight_set", CirWeightSet, weight_set_fields)};

static const CirField set_fields[] = {
    {CIR_FIELD(CirAnimationSet, model, CIR_RESOURCE_OF(&cir_model_resource)), .derived = true},
    {CIR_FIELD(CirAnimationSet, skeleton, &skeleton_type), .derived = true},
    {CIR_FIELD(CirAnimationSet, clips, CIR_LIST_OF(&clip_type)), .derived = true},
    {CIR_FIELD(CirAnimationSet, weight_sets, CIR_LIST_OF(&weight_set_type)), .derived = true},
    {CIR_FIELD(CirAnimationSet, machine, &cir_machine_type), .derived = true},
    {CIR_FIELD(CirAnimationSet, limbs, &cir_limbs_type), .derived = true},
};
static const CirType set_type = {CIR_STRUCT("animation_set", CirAnimationSet, set_fields)};

static bool skeleton_is_valid(const CirSkeleton *skeleton)
{
    for (uint32_t i = 0; i < skeleton->joints.count; i++) {
        const uint32_t parent = CIR_ITEMS(skeleton->joints)[i].parent;
        if (parent != CIR_MODEL_NONE && parent >= i) {
            return false;
        }
    }
    for (uint32_t i = 0; i < skeleton->shapes.count; i++) {
        if (CIR_ITEMS(skeleton->shapes)[i].joint >= skeleton->joints.count) {
            return false;
        }
    }
    return skeleton->rest.count == sizeof(CirJointGroup) * cir_skeleton_group_count(skeleton);
}

static size_t joint_floats(const CirSkeleton *skeleton)
{
    return (size_t)cir_skeleton_group_count(skeleton) * CIR_GROUP_FLOATS;
}

static bool targets_are_valid(const CirSkeleton *skeleton, const CirClipStrand *strand,
                              const uint16_t targets[CIR_LANES])
{
    const size_t count = strand->has_shapes ? skeleton->shapes.count : joint_floats(skeleton);
    const size_t first = strand->first;
    if (targets[CIR_LANES - 1] == CIR_WHOLE_LANES) {
        return !strand->has_shapes && first + targets[0] < count &&
               (first + targets[0]) % CIR_LANES == 0;
    }

    bool valid = true;
    for (uint32_t lane = 0; lane < CIR_LANES; lane++) {
        valid &= first + targets[lane] < count;
    }
    return valid;
}

static bool channels_are_valid(const CirSkeleton *skeleton, const CirClipStrand *strand)
{
    const CirClipChannel *channels = (const CirClipChannel *)CIR_ITEMS(strand->channels);
    uint32_t words = 0;
    for (uint32_t i = 0; i < strand->channels.count / sizeof *channels; i++) {
        words += channels[i].mask & 1;
        if (words == 0 || !targets_are_valid(skeleton, strand, channels[i].targets)) {
            return false;
        }
    }
    return words > 0 && words == strand->row_words;
}

static bool strand_is_valid(const CirSkeleton *skeleton, const CirClipStrand *strand)
{
    const float *times = CIR_ITEMS(strand->times);
    for (uint32_t i = 0; i < strand->times.count; i++) {
        if (!isfinite(times[i]) || (i > 0 && times[i] < times[i - 1])) {
            return false;
        }
    }
    return strand->times.count > 0 && channels_are_valid(skeleton, strand) &&
           cir_strand_row_count(strand) <=
               strand->rows.count / sizeof(CirLaneBits) / strand->row_words;
}

static bool keys_are_valid(const CirSkeleton *skeleton, const CirAnimationClip *clip)
{
    const size_t float_count = joint_floats(skeleton) + skeleton->shapes.count;
    bool valid = true;
    for (uint32_t i = 0; i < clip->constants.count; i++) {
        valid &= CIR_ITEMS(clip->constants)[i].target < float_count;
    }
    for (uint32_t i = 0; i < clip->strands.count; i++) {
        valid &= strand_is_valid(skeleton, &CIR_ITEMS(clip->strands)[i]);
    }
    for (uint32_t i = 0; i < clip->turned.count; i++) {
        valid &= CIR_ITEMS(clip->turned)[i] < cir_skeleton_group_count(skeleton);
    }
    return valid;
}

static bool clip_is_valid(const CirSkeleton *skeleton, const CirAnimationClip *clip)
{
    float earliest = 0;
    for (uint32_t i = 0; i < clip->events.count; i++) {
        const float time = CIR_ITEMS(clip->events)[i].time;
        if (!(time >= earliest)) {
            return false;
        }
        earliest = time;
    }
    return isfinite(clip->duration) && clip->duration >= earliest &&
           (!clip->has_root_motion || clip->root_joint < skeleton->joints.count) &&
           keys_are_valid(skeleton, clip);
}

static bool damaged(CirError *error, const char *part)
{
    return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "%s of the compiled animation is damaged",
                    part);
}

static bool check(const void *data, CirError *error)
{
    const CirAnimationSet *set = data;
    if (!skeleton_is_valid(&set->skeleton)) {
        return damaged(error, "the skeleton");
    }

    for (uint32_t i = 0; i < set->clips.count; i++) {
        if (!clip_is_valid(&set->skeleton, &CIR_ITEMS(set->clips)[i])) {
            return damaged(error, "a clip");
        }
    }

    const size_t weights_size = sizeof(CirLanes) * cir_skeleton_group_count(&set->skeleton);
    for (uint32_t i = 0; i < set->weight_sets.count; i++) {
        if (CIR_ITEMS(set->weight_sets)[i].weights.count != weights_size) {
            return damaged(error, "a weight set");
        }
    }
    return cir_machine_check(&set->machine, set->clips.count, set->weight_sets.count, error) &&
           cir_limbs_check(&set->limbs, &set->skeleton, error);
}

const CirResourceType cir_animation_resource = {
    .name = "animation",
    .doc = "A model's skeleton, with the clips and all else that moves it.",
    .extensions = CIR_EXTENSIONS(".animation"),
    .data = &set_type,
    .check = check,
};

const CirModule cir_animation_set_module = {
    .name = "animation_set",
    .resource_types = CIR_ALL(CirResourceType, &cir_animation_resource),
};

uint32_t cir_animation_find_clip(const CirAnimationSet *set, CirName name)
{
    return cir_names_find(CIR_NAMES_OF(set->clips), name);
}

uint32_t cir_animation_find_weight_set(const CirAnimationSet *set, CirName name)
{
    return cir_names_find(CIR_NAMES_OF(set->weight_sets), name);
}
