#include "compile/anim/root_motion.h"

#include <cglm/struct.h>

#include "base/math.h"
#include "compile/anim/keys.h"

enum {
    KEYS_A_SECOND = 30,
    MOST_SPANS = 1 << 16,
};

// Evenly spaced over the clip.
typedef struct Path {
    CirRootKey *keys;
    float *times;
    uint32_t count;
} Path;

static uint32_t first_moving(const CirClipDraft *draft, CirTrackTarget target)
{
    for (uint32_t i = 0; i < draft->skeleton->joints.count; i++) {
        if (cir_draft_moves(draft, cir_joint_curve(i, target))) {
            return i;
        }
    }
    return CIR_MODEL_NONE;
}

uint32_t cir_draft_find_root(const CirClipDraft *draft, bool may_turn)
{
    const uint32_t root = first_moving(draft, CIR_TRACK_POSITION);
    return root == CIR_MODEL_NONE && may_turn ? first_moving(draft, CIR_TRACK_ROTATION) : root;
}

static uint32_t parent_of(const CirClipDraft *draft, uint32_t joint)
{
    return CIR_ITEMS(draft->skeleton->joints)[joint].parent;
}

static CirQuat model_rotation(const CirClipDraft *draft, uint32_t joint, float time)
{
    CirQuat rotation = CIR_QUAT_IDENTITY;
    for (; joint != CIR_MODEL_NONE; joint = parent_of(draft, joint)) {
        rotation = glms_quat_mul(cir_draft_joint(draft, joint, time).rotation, rotation);
    }
    return rotation;
}

static CirVec3 model_position(const CirClipDraft *draft, uint32_t joint, float time)
{
    const CirAffine matrix = cir_draft_matrix(draft, joint, time);
    return cir_affine_column(&matrix, 3);
}

static CirQuat about_y(float turn)
{
    return cir_quat_from_angles((CirVec3){{0, turn, 0}});
}

// The path that leaves the root over the spot where it starts, and with `turns`, facing as it does.
static void trace(const CirClipDraft *draft, uint32_t root, bool turns, const Path *path)
{
    const CirVec3 start = model_position(draft, root, 0);
    const CirQuat back = glms_quat_conjugate(model_rotation(draft, root, 0));
    float turn = 0;

    for (uint32_t i = 1; i < path->count; i++) {
        const float time = draft->duration * ((float)i / (float)(path->count - 1));
        if (turns) {
            // Its twist about Y, counted on through whole turns.
            const CirQuat change = glms_quat_mul(model_rotation(draft, root, time), back);
            turn += remainderf(2 * atan2f(change.y, change.w) - turn, 2 * CIR_PI);
        }

        const CirVec3 offset = glms_vec3_sub(model_position(draft, root, time),
                                             glms_quat_rotatev(about_y(turn), start));
        path->times[i] = time;
        path->keys[i] = (CirRootKey){offset.x, offset.z, turn};
    }
}

static CirRootKey path_at(const Path *path, float time)
{
    const uint32_t spans = path->count - 1;
    const float place = time / path->times[spans] * (float)spans;
    const uint32_t key = CIR_MIN((uint32_t)place, spans - 1);
    const float fraction = place - (float)key;

    const CirRootKey *keys = &path->keys[key];
    return (CirRootKey){glm_lerp(keys[0].x, keys[1].x, fraction),
                        glm_lerp(keys[0].z, keys[1].z, fraction),
                        glm_lerp(keys[0].turn, keys[1].turn, fraction)};
}

// The root relative to its parent, once the path has been taken from it.
static CirJointPose held_back(const CirClipDraft *draft, uint32_t root, const Path *path,
                              float time)
{
    const CirRootKey travel = path_at(path, time);
    const CirQuat back = about_y(-travel.turn);
    const CirVec3 offset =
        glms_vec3_sub(model_position(draft, root, time), (CirVec3){{travel.x, 0, travel.z}});
    const CirQuat rotation = glms_quat_mul(back, model_rotation(draft, root, time));

    const uint32_t parent = parent_of(draft, root);
    const CirAffine from_parent = cir_draft_matrix(draft, parent, time);
    const CirAffine to_parent = cir_affine_inverse(&from_parent);
    const CirQuat parent_rotation = model_rotation(draft, parent, time);
    return (CirJointPose){
        .position = cir_affine_point(&to_parent, glms_quat_rotatev(back, offset)),
        .rotation = glms_quat_mul(glms_quat_conjugate(parent_rotation), rotation),
    };
}

// The times at which the root, or a joint above it, or the path changes its course.
static bool find_times(const CirClipDraft *draft, uint32_t root, const Path *path,
                       CirKeyTimes *times)
{
    CirCurveList moving = {CIR_ARENA_NEW(draft->arena, uint32_t, draft->curve_count)};
    if (moving.items == NULL) {
        return false;
    }
    for (uint32_t joint = root; joint != CIR_MODEL_NONE; joint = parent_of(draft, joint)) {
        cir_keys_list_moving(draft, cir_joint_curve(joint, 0), CIR_JOINT_CURVES, &moving);
    }
    return cir_keys_given(draft, moving, times) && cir_keys_fit(draft, moving, times) &&
           cir_keys_join(draft->arena, (CirKeyTimes){path->times, path->count}, times);
}

static bool subtract_path(CirClipDraft *draft, uint32_t root, const Path *path)
{
    CirKeyTimes times;
    CirJointPose *poses = find_times(draft, root, path, &times)
                              ? CIR_ARENA_NEW(draft->arena, CirJointPose, times.count)
                              : NULL;
    if (poses == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < times.count; i++) {
        poses[i] = held_back(draft, root, path, times.items[i]);
    }
    return cir_draft_set_joint(draft, root, times.items, poses, times.count, false);
}

static float path_length(const Path *path)
{
    float length = 0;
    for (uint32_t i = 1; i < path->count; i++) {
        const float x = path->keys[i].x - path->keys[i - 1].x;
        const float z = path->keys[i].z - path->keys[i - 1].z;
        length += sqrtf(x * x + z * z);
    }
    return length;
}

bool cir_draft_take_out_travel(CirClipDraft *draft, uint32_t root, const CirClipOptions *options,
                               CirArena *arena, CirAnimationClip *clip)
{
    // In place, a straight walk loses only its steady progress, and keeps its sway.
    const bool extracts = options->root_motion == CIR_ROOT_MOTION_EXTRACT;
    const float spans = extracts || options->root_turn ? draft->duration * KEYS_A_SECOND : 1;
    Path path = {.count = 1 + (uint32_t)glm_clamp(roundf(spans), 1, MOST_SPANS)};
    path.keys = CIR_ARENA_NEW(arena, CirRootKey, path.count);
    path.times = CIR_ARENA_NEW(draft->arena, float, path.count);
    if (path.keys == NULL || path.times == NULL) {
        return false;
    }

    trace(draft, root, options->root_turn, &path);
    const CirRootKey end = path.keys[path.count - 1];
    const float straight = sqrtf(end.x * end.x + end.z * end.z);
    clip->speed = (options->root_turn ? path_length(&path) : straight) / draft->duration;
    clip->has_root_motion = extracts;
    clip->root_joint = root;
    CIR_SET_ITEMS(clip->root_keys, path.keys, extracts ? path.count : 0);
    return subtract_path(draft, root, &path);
}
