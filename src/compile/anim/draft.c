#include "compile/anim/draft.h"

#include <cglm/struct.h>
#include <string.h>

#include "base/math.h"
#include "compile/model/track.h"

// A position may stray as far as a turn by the error would move a point this many metres away.
#define LEVER (1.0f / 30)

static const CirJointPose no_change = {.rotation = {{0, 0, 0, 1}}, .scale = {{1, 1, 1}}};

static bool add_shapes(CirArena *arena, const CirModel *model, CirSkeleton *skeleton)
{
    const CirModelNode *nodes = CIR_ITEMS(model->nodes);
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        count += nodes[i].weights.count;
    }

    CirSkeletonShape *shape = CIR_ARENA_NEW(arena, CirSkeletonShape, count);
    if (shape == NULL) {
        return false;
    }
    CIR_SET_ITEMS(skeleton->shapes, shape, count);

    for (uint32_t i = 0; i < model->nodes.count; i++) {
        for (uint32_t k = 0; k < nodes[i].weights.count; k++) {
            const CirModelMesh *mesh = &CIR_ITEMS(model->meshes)[nodes[i].mesh];
            *shape++ = (CirSkeletonShape){CIR_ITEMS(mesh->targets)[k].name, i,
                                          CIR_ITEMS(nodes[i].weights)[k]};
        }
    }
    return true;
}

bool cir_skeleton_make(CirArena *arena, const CirModel *model, CirSkeleton *skeleton)
{
    const uint32_t count = model->nodes.count;
    CirSkeletonJoint *joints = CIR_ARENA_NEW(arena, CirSkeletonJoint, count);
    CIR_SET_ITEMS(skeleton->joints, joints, count);
    const uint32_t group_count = cir_skeleton_group_count(skeleton);
    const CirLocalPose rest = {CIR_ARENA_NEW(arena, CirJointGroup, group_count)};
    if (joints == NULL || rest.groups == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < count; i++) {
        const CirModelNode *node = &CIR_ITEMS(model->nodes)[i];
        joints[i] = (CirSkeletonJoint){node->name, node->parent};
        cir_pose_set_joint(rest, i, &(CirJointPose){node->position, node->rotation, node->scale});
    }
    for (uint32_t i = count; i < group_count * CIR_LANES; i++) {
        cir_pose_set_joint(rest, i, &no_change);
    }
    CIR_SET_ITEMS(skeleton->rest, (uint8_t *)rest.groups, sizeof(CirJointGroup) * group_count);
    return add_shapes(arena, model, skeleton);
}

CirJointPose cir_skeleton_rest(const CirSkeleton *skeleton, uint32_t joint)
{
    return cir_pose_joint((CirLocalPose){(CirJointGroup *)CIR_ITEMS(skeleton->rest)}, joint);
}

// Gives a curve new linear keys, and points to their values, for the caller to fill. Or NULL.
static float *replace(CirClipDraft *draft, uint32_t curve, const float *times, uint32_t count)
{
    CirTrack *track = &draft->curves[curve];
    float *values = CIR_ARENA_NEW(draft->arena, float, (size_t)count * track->width);
    track->interpolation = CIR_INTERPOLATION_LINEAR;
    CIR_SET_ITEMS(track->times, times, count);
    CIR_SET_ITEMS(track->values, values, count * track->width);
    return values;
}

bool cir_draft_set_joint(CirClipDraft *draft, uint32_t joint, const float *times,
                         const CirJointPose *poses, uint32_t count, bool sets_scale)
{
    static const size_t offsets[CIR_JOINT_CURVES] = {
        [CIR_TRACK_POSITION] = offsetof(CirJointPose, position),
        [CIR_TRACK_ROTATION] = offsetof(CirJointPose, rotation),
        [CIR_TRACK_SCALE] = offsetof(CirJointPose, scale),
    };
    const CirTrackTarget last = sets_scale ? CIR_TRACK_SCALE : CIR_TRACK_ROTATION;

    for (CirTrackTarget target = 0; target <= last; target++) {
        const uint32_t curve = cir_joint_curve(joint, target);
        const size_t width = draft->curves[curve].width;
        float *values = replace(draft, curve, times, count);
        if (values == NULL) {
            return false;
        }
        for (uint32_t i = 0; i < count; i++) {
            const char *part = (const char *)&poses[i] + offsets[target];
            memcpy(&values[i * width], part, sizeof(float) * width);
        }
    }
    return true;
}

static bool hold(CirClipDraft *draft, uint32_t curve, CirTrackTarget target, const float *value,
                 uint32_t width)
{
    static const float start = 0;
    draft->curves[curve] = (CirTrack){.target = target, .width = width};
    draft->errors[curve] = draft->error;

    float *values = replace(draft, curve, &start, 1);
    if (values != NULL) {
        memcpy(values, value, sizeof(float) * width);
    }
    return values != NULL;
}

// `sizes` gets each joint's scale in the model, by which its children's positions are multiplied.
static bool hold_joint(CirClipDraft *draft, uint32_t joint, float *sizes)
{
    const CirJointPose rest = cir_skeleton_rest(draft->skeleton, joint);
    const uint32_t position = cir_joint_curve(joint, CIR_TRACK_POSITION);
    const uint32_t rotation = cir_joint_curve(joint, CIR_TRACK_ROTATION);
    const uint32_t scale = cir_joint_curve(joint, CIR_TRACK_SCALE);
    if (!hold(draft, position, CIR_TRACK_POSITION, rest.position.raw, 3) ||
        !hold(draft, rotation, CIR_TRACK_ROTATION, rest.rotation.raw, 4) ||
        !hold(draft, scale, CIR_TRACK_SCALE, rest.scale.raw, 3)) {
        return false;
    }

    const uint32_t parent = CIR_ITEMS(draft->skeleton->joints)[joint].parent;
    const float parent_size = parent == CIR_MODEL_NONE ? 1 : sizes[parent];
    const float largest = glms_vec3_max(glms_vec3_abs(rest.scale));
    const float own_size = largest > 0 ? largest : 1;
    sizes[joint] = glm_clamp(parent_size * own_size, 1e-6f, 1e6f);
    draft->errors[position] *= LEVER / parent_size;
    draft->errors[scale] *= glm_clamp(own_size, 1e-6f, 1);
    return true;
}

bool cir_draft_make(CirArena *arena, const CirSkeleton *skeleton, float error, CirClipDraft *draft)
{
    const uint32_t count = cir_shape_curve(skeleton, skeleton->shapes.count);
    *draft = (CirClipDraft){
        .arena = arena,
        .skeleton = skeleton,
        .curves = CIR_ARENA_NEW(arena, CirTrack, count),
        .curve_count = count,
        .error = error,
        .errors = CIR_ARENA_NEW(arena, float, count),
    };
    float *sizes = CIR_ARENA_NEW(arena, float, skeleton->joints.count);

    bool made = draft->curves != NULL && draft->errors != NULL && sizes != NULL;
    for (uint32_t i = 0; made && i < skeleton->joints.count; i++) {
        made = hold_joint(draft, i, sizes);
    }
    for (uint32_t i = 0; made && i < skeleton->shapes.count; i++) {
        const float *rest = &CIR_ITEMS(skeleton->shapes)[i].rest;
        made = hold(draft, cir_shape_curve(skeleton, i), CIR_TRACK_WEIGHTS, rest, 1);
    }
    return made;
}

static bool take_weights(CirClipDraft *draft, const CirTrack *track)
{
    const CirSkeleton *skeleton = draft->skeleton;
    uint32_t first = 0;
    while (first < skeleton->shapes.count &&
           CIR_ITEMS(skeleton->shapes)[first].joint != track->node) {
        first++;
    }

    for (uint32_t shape = 0; shape < track->width; shape++) {
        const uint32_t count = track->values.count / track->width;
        float *values = CIR_ARENA_NEW(draft->arena, float, count);
        if (values == NULL) {
            return false;
        }
        for (uint32_t i = 0; i < count; i++) {
            values[i] = CIR_ITEMS(track->values)[i * track->width + shape];
        }

        CirTrack *curve = &draft->curves[cir_shape_curve(skeleton, first + shape)];
        *curve = *track;
        curve->width = 1;
        CIR_SET_ITEMS(curve->values, values, count);
    }
    return true;
}

bool cir_draft_take(CirClipDraft *draft, const CirClip *clip, float start, float end)
{
    draft->duration = end - start;
    for (uint32_t i = 0; i < clip->tracks.count; i++) {
        const CirTrack *packed = &CIR_ITEMS(clip->tracks)[i];
        CirTrack track = *packed;
        CIR_SET_ITEMS(track.times, CIR_ITEMS(packed->times), packed->times.count);
        CIR_SET_ITEMS(track.values, CIR_ITEMS(packed->values), packed->values.count);

        const bool is_whole = start == 0 && end == clip->duration;
        if (!is_whole && !cir_track_cut(draft->arena, &track, start, end)) {
            return false;
        }

        draft->raw_size += sizeof(float) * ((size_t)track.times.count + track.values.count);
        if (track.target != CIR_TRACK_WEIGHTS) {
            draft->curves[cir_joint_curve(track.node, track.target)] = track;
        } else if (!take_weights(draft, &track)) {
            return false;
        }
    }
    return true;
}

CirVec4 cir_curve_at(const CirTrack *curve, float time)
{
    CirVec4 value = {0};
    cir_track_sample(curve, time, value.raw);
    if (curve->target == CIR_TRACK_ROTATION) {
        glm_quat_normalize(value.raw);
    }
    return value;
}

// Whether `values[index]` is of a key's value, rather than of a tangent.
static bool is_value(const CirTrack *curve, uint32_t index)
{
    return curve->interpolation != CIR_INTERPOLATION_CUBIC || index / curve->width % 3 == 1;
}

bool cir_draft_moves(const CirClipDraft *draft, uint32_t curve)
{
    const CirTrack *track = &draft->curves[curve];
    const float *values = CIR_ITEMS(track->values);
    const float *first = is_value(track, 0) ? values : values + track->width;
    const float rounding = draft->errors[curve] / 100;

    for (uint32_t i = 0; i < track->values.count; i++) {
        const float change =
            is_value(track, i) ? values[i] - first[i % track->width] : values[i] * draft->duration;
        if (fabsf(change) > rounding) {
            return track->times.count > 1;
        }
    }
    return false;
}

CirJointPose cir_draft_joint(const CirClipDraft *draft, uint32_t joint, float time)
{
    const CirTrack *curves = &draft->curves[cir_joint_curve(joint, 0)];
    const CirVec4 rotation = cir_curve_at(&curves[CIR_TRACK_ROTATION], time);
    return (CirJointPose){
        .position = glms_vec3(cir_curve_at(&curves[CIR_TRACK_POSITION], time)),
        .rotation = {{rotation.x, rotation.y, rotation.z, rotation.w}},
        .scale = glms_vec3(cir_curve_at(&curves[CIR_TRACK_SCALE], time)),
    };
}

CirAffine cir_draft_matrix(const CirClipDraft *draft, uint32_t joint, float time)
{
    CirAffine matrix = CIR_AFFINE_IDENTITY;
    for (; joint != CIR_MODEL_NONE; joint = CIR_ITEMS(draft->skeleton->joints)[joint].parent) {
        const CirJointPose pose = cir_draft_joint(draft, joint, time);
        const CirAffine local = cir_affine_compose(pose.position, pose.rotation, pose.scale);
        matrix = cir_affine_multiply(&local, &matrix);
    }
    return matrix;
}

// Turning and dividing are linear, so they serve for tangents too. A scale of 0 has no ratio.
static CirVec4 difference(CirTrackTarget target, CirVec4 value, CirVec4 base, bool is_tangent)
{
    if (target == CIR_TRACK_ROTATION) {
        CirVec4 turn;
        glm_quat_conjugate(base.raw, base.raw);
        glm_quat_mul(base.raw, value.raw, turn.raw);
        return turn;
    }
    if (target != CIR_TRACK_SCALE) {
        return is_tangent ? value : glms_vec4_sub(value, base);
    }

    for (uint32_t i = 0; i < 3; i++) {
        const float unchanged = is_tangent ? 0 : 1;
        value.raw[i] = fabsf(base.raw[i]) > 1e-12f ? value.raw[i] / base.raw[i] : unchanged;
    }
    return value;
}

bool cir_draft_subtract(CirClipDraft *draft, const CirClipDraft *reference, float time)
{
    for (uint32_t i = 0; i < draft->curve_count; i++) {
        CirTrack *curve = &draft->curves[i];
        const CirVec4 base = cir_curve_at(&reference->curves[i], time);
        float *values = CIR_ARENA_NEW(draft->arena, float, curve->values.count);
        if (values == NULL) {
            return false;
        }

        const size_t size = sizeof(float) * curve->width;
        for (uint32_t k = 0; k < curve->values.count; k += curve->width) {
            CirVec4 value = {0};
            memcpy(&value, &CIR_ITEMS(curve->values)[k], size);
            value = difference(curve->target, value, base, !is_value(curve, k));
            memcpy(&values[k], &value, size);
        }
        CIR_SET_ITEMS(curve->values, values, curve->values.count);
    }
    draft->is_additive = true;
    return true;
}
