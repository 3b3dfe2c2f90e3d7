#include "anim/pose.h"

#include "asset/model.h"

#include <math.h>
#include <string.h>

typedef int32_t Bits __attribute__((vector_size(sizeof(CirLanes))));

static inline CirLanes all(float value)
{
    return (CirLanes){value, value, value, value};
}

static inline CirLanes square_root(CirLanes value)
{
    return (CirLanes){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
}

// Negates the lanes in which `by` is negative.
static inline CirLanes flip(CirLanes value, CirLanes by)
{
    return (CirLanes)((Bits)value ^ ((Bits)by & INT32_MIN));
}

static inline CirLanes dot(const CirLanes a[4], const CirLanes b[4])
{
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
}

// By the short way, so with a weight from 0 to 1 the sum is never near zero.
static inline void blend_rotations(CirLanes from[4], const CirLanes to[4], CirLanes weight)
{
    const CirLanes kept = 1 - weight;
    const CirLanes taken = flip(weight, dot(from, to));
    const CirLanes sum[4] = {
        from[0] * kept + to[0] * taken,
        from[1] * kept + to[1] * taken,
        from[2] * kept + to[2] * taken,
        from[3] * kept + to[3] * taken,
    };

    const CirLanes inverse_length = 1 / square_root(dot(sum, sum));
    from[0] = sum[0] * inverse_length;
    from[1] = sum[1] * inverse_length;
    from[2] = sum[2] * inverse_length;
    from[3] = sum[3] * inverse_length;
}

static inline void blend_vectors(CirLanes from[3], const CirLanes to[3], CirLanes weight)
{
    const CirLanes kept = 1 - weight;
    from[0] = from[0] * kept + to[0] * weight;
    from[1] = from[1] * kept + to[1] * weight;
    from[2] = from[2] * kept + to[2] * weight;
}

static inline void pick(CirLanes *from, const CirLanes *to, uint32_t count, Bits is_taken)
{
    for (uint32_t i = 0; i < count; i++) {
        from[i] = (CirLanes)(((Bits)from[i] & ~is_taken) | ((Bits)to[i] & is_taken));
    }
}

static inline void turn(CirLanes rotation[4], const CirLanes by[4])
{
    const CirLanes x = rotation[0];
    const CirLanes y = rotation[1];
    const CirLanes z = rotation[2];
    const CirLanes w = rotation[3];
    rotation[0] = w * by[0] + x * by[3] + y * by[2] - z * by[1];
    rotation[1] = w * by[1] - x * by[2] + y * by[3] + z * by[0];
    rotation[2] = w * by[2] + x * by[1] - y * by[0] + z * by[3];
    rotation[3] = w * by[3] - x * by[0] - y * by[1] - z * by[2];
}

uint32_t cir_skeleton_find_joint(const CirSkeleton *skeleton, CirName name)
{
    for (uint32_t i = 0; name != 0 && i < skeleton->joints.count; i++) {
        if (CIR_ITEMS(skeleton->joints)[i].name == name) {
            return i;
        }
    }
    return CIR_MODEL_NONE;
}

uint32_t cir_skeleton_find_shape(const CirSkeleton *skeleton, CirName name)
{
    for (uint32_t i = 0; name != 0 && i < skeleton->shapes.count; i++) {
        if (CIR_ITEMS(skeleton->shapes)[i].name == name) {
            return i;
        }
    }
    return CIR_MODEL_NONE;
}

size_t cir_pose_size(const CirSkeleton *skeleton)
{
    const size_t shape_groups = ((size_t)skeleton->shapes.count + CIR_LANES - 1) / CIR_LANES;
    return cir_skeleton_group_count(skeleton) * sizeof(CirJointGroup) +
           shape_groups * sizeof(CirLanes);
}

CirLocalPose cir_pose_at(const CirSkeleton *skeleton, void *memory)
{
    CirJointGroup *groups = memory;
    return (CirLocalPose){groups, (float *)(groups + cir_skeleton_group_count(skeleton))};
}

void cir_pose_rest(const CirSkeleton *skeleton, CirLocalPose pose)
{
    if (skeleton->rest.count > 0) {
        memcpy(pose.groups, CIR_ITEMS(skeleton->rest), skeleton->rest.count);
    }
    for (uint32_t i = 0; i < skeleton->shapes.count; i++) {
        pose.shapes[i] = CIR_ITEMS(skeleton->shapes)[i].rest;
    }
}

static float shape_weight(const CirSkeleton *skeleton, uint32_t shape, float weight,
                          const CirLanes *mask)
{
    const uint32_t joint = CIR_ITEMS(skeleton->shapes)[shape].joint;
    return mask == NULL ? weight : weight * mask[joint / CIR_LANES][joint % CIR_LANES];
}

void cir_pose_blend(const CirSkeleton *skeleton, CirLocalPose pose, CirLocalPose other,
                    float weight, const CirLanes *mask)
{
    const uint32_t group_count = cir_skeleton_group_count(skeleton);
    for (uint32_t i = 0; i < group_count; i++) {
        CirJointGroup *restrict from = &pose.groups[i];
        const CirJointGroup *restrict to = &other.groups[i];
        const CirLanes weights = mask == NULL ? all(weight) : mask[i] * weight;

        blend_vectors(from->position, to->position, weights);
        blend_rotations(from->rotation, to->rotation, weights);
        blend_vectors(from->scale, to->scale, weights);
    }

    for (uint32_t i = 0; i < skeleton->shapes.count; i++) {
        const float taken = shape_weight(skeleton, i, weight, mask);
        pose.shapes[i] = pose.shapes[i] * (1 - taken) + other.shapes[i] * taken;
    }
}

void cir_pose_replace(const CirSkeleton *skeleton, CirLocalPose pose, CirLocalPose other,
                      const CirLanes *mask)
{
    const uint32_t group_count = cir_skeleton_group_count(skeleton);
    for (uint32_t i = 0; i < group_count; i++) {
        CirJointGroup *from = &pose.groups[i];
        const CirJointGroup *to = &other.groups[i];
        const Bits is_taken = (mask == NULL ? all(1) : mask[i]) > 0;

        pick(from->position, to->position, 3, is_taken);
        pick(from->rotation, to->rotation, 4, is_taken);
        pick(from->scale, to->scale, 3, is_taken);
    }

    for (uint32_t i = 0; i < skeleton->shapes.count; i++) {
        if (shape_weight(skeleton, i, 1, mask) > 0) {
            pose.shapes[i] = other.shapes[i];
        }
    }
}

void cir_pose_add(const CirSkeleton *skeleton, CirLocalPose pose, CirLocalPose difference,
                  float weight, const CirLanes *mask)
{
    const uint32_t group_count = cir_skeleton_group_count(skeleton);
    for (uint32_t i = 0; i < group_count; i++) {
        CirJointGroup *restrict base = &pose.groups[i];
        const CirJointGroup *restrict added = &difference.groups[i];
        const CirLanes weights = mask == NULL ? all(weight) : mask[i] * weight;

        for (uint32_t axis = 0; axis < 3; axis++) {
            base->position[axis] += added->position[axis] * weights;
            base->scale[axis] *= (1 - weights) + added->scale[axis] * weights;
        }

        CirLanes part[4] = {all(0), all(0), all(0), all(1)};
        blend_rotations(part, added->rotation, weights);
        turn(base->rotation, part);
    }

    for (uint32_t i = 0; i < skeleton->shapes.count; i++) {
        pose.shapes[i] += difference.shapes[i] * shape_weight(skeleton, i, weight, mask);
    }
}

// The cells of four matrices: `[row][column][joint]`.
static inline void compose(const CirJointGroup *group, CirLanes cells[3][4])
{
    const CirLanes *q = group->rotation;
    const CirLanes doubled[3] = {q[0] + q[0], q[1] + q[1], q[2] + q[2]};
    const CirLanes xx = q[0] * doubled[0];
    const CirLanes xy = q[0] * doubled[1];
    const CirLanes xz = q[0] * doubled[2];
    const CirLanes yy = q[1] * doubled[1];
    const CirLanes yz = q[1] * doubled[2];
    const CirLanes zz = q[2] * doubled[2];
    const CirLanes wx = q[3] * doubled[0];
    const CirLanes wy = q[3] * doubled[1];
    const CirLanes wz = q[3] * doubled[2];

    const CirLanes *scale = group->scale;
    cells[0][0] = (1 - (yy + zz)) * scale[0];
    cells[0][1] = (xy - wz) * scale[1];
    cells[0][2] = (xz + wy) * scale[2];
    cells[0][3] = group->position[0];
    cells[1][0] = (xy + wz) * scale[0];
    cells[1][1] = (1 - (xx + zz)) * scale[1];
    cells[1][2] = (yz - wx) * scale[2];
    cells[1][3] = group->position[1];
    cells[2][0] = (xz - wy) * scale[0];
    cells[2][1] = (yz + wx) * scale[1];
    cells[2][2] = (1 - (xx + yy)) * scale[2];
    cells[2][3] = group->position[2];
}

// From the cells of one row to that row of each joint's matrix.
static inline void transpose(const CirLanes cells[4], CirLanes rows[CIR_LANES])
{
    const CirLanes low_01 = __builtin_shufflevector(cells[0], cells[1], 0, 4, 1, 5);
    const CirLanes high_01 = __builtin_shufflevector(cells[0], cells[1], 2, 6, 3, 7);
    const CirLanes low_23 = __builtin_shufflevector(cells[2], cells[3], 0, 4, 1, 5);
    const CirLanes high_23 = __builtin_shufflevector(cells[2], cells[3], 2, 6, 3, 7);
    rows[0] = __builtin_shufflevector(low_01, low_23, 0, 1, 4, 5);
    rows[1] = __builtin_shufflevector(low_01, low_23, 2, 3, 6, 7);
    rows[2] = __builtin_shufflevector(high_01, high_23, 0, 1, 4, 5);
    rows[3] = __builtin_shufflevector(high_01, high_23, 2, 3, 6, 7);
}

// Shuffled as integers: as floats, GCC takes each lane through an ordinary register.
#define SPREAD(row, lane)                                                                          \
    ((CirLanes)__builtin_shufflevector((Bits)(row), (Bits)(row), lane, lane, lane, lane))

// One row of a parent's matrix, times the child's.
static inline CirLanes multiply_row(CirLanes above, CirLanes x, CirLanes y, CirLanes z)
{
    const CirLanes moved = (CirLanes)((Bits)above & (Bits){0, 0, 0, -1});
    return (SPREAD(above, 0) * x + SPREAD(above, 1) * y) + (SPREAD(above, 2) * z + moved);
}

static inline CirLanes load(const CirVec4 *row)
{
    CirLanes lanes;
    memcpy(&lanes, row, sizeof lanes);
    return lanes;
}

static inline void store(CirVec4 *row, CirLanes lanes)
{
    memcpy(row, &lanes, sizeof lanes);
}

void cir_pose_matrices(const CirSkeleton *skeleton, CirLocalPose pose, CirAffine *matrices)
{
    static const CirAffine origin = {{{{1, 0, 0, 0}}, {{0, 1, 0, 0}}, {{0, 0, 1, 0}}}};
    const CirSkeletonJoint *joints = CIR_ITEMS(skeleton->joints);
    const uint32_t joint_count = skeleton->joints.count;

    // The last joint's rows. It is mostly the next one's parent, which then waits for no memory.
    CirLanes top = load(&origin.rows[0]);
    CirLanes middle = load(&origin.rows[1]);
    CirLanes bottom = load(&origin.rows[2]);

    for (uint32_t first = 0; first < joint_count; first += CIR_LANES) {
        CirLanes cells[3][4];
        compose(&pose.groups[first / CIR_LANES], cells);

        CirLanes x[CIR_LANES];
        CirLanes y[CIR_LANES];
        CirLanes z[CIR_LANES];
        transpose(cells[0], x);
        transpose(cells[1], y);
        transpose(cells[2], z);

#pragma GCC unroll 4
        for (uint32_t lane = 0; lane < CIR_LANES; lane++) {
            if (first + lane == joint_count) {
                return;
            }

            const uint32_t joint = first + lane;
            const uint32_t parent = joints[joint].parent;
            if (parent + 1 != joint) {
                const CirAffine *above = parent == CIR_MODEL_NONE ? &origin : &matrices[parent];
                top = load(&above->rows[0]);
                middle = load(&above->rows[1]);
                bottom = load(&above->rows[2]);
            }

            top = multiply_row(top, x[lane], y[lane], z[lane]);
            middle = multiply_row(middle, x[lane], y[lane], z[lane]);
            bottom = multiply_row(bottom, x[lane], y[lane], z[lane]);
            store(&matrices[joint].rows[0], top);
            store(&matrices[joint].rows[1], middle);
            store(&matrices[joint].rows[2], bottom);
        }
    }
}
