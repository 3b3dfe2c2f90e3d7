// skinning-bench: the `skinning` workload as one flat loop, with no engine and raw keys, on four
// joints at a time. Writes measure.py's marks.
#include <math.h>
#include <stdint.h>
#include <stdio.h>

enum {
    CHARACTERS = 1000,
    CHECKED = 100,
    JOINTS = 64,
    GROUPS = JOINTS / 4,
    KEYS = 30,
    UNTIMED_TICKS = 10,
    TIMED_TICKS = 100,
};

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 4")

typedef float Four __attribute__((vector_size(16)));
typedef int32_t FourBits __attribute__((vector_size(16)));

typedef struct Group {
    Four position[3];
    Four rotation[4];
    Four scale[3];
} Group;

typedef struct Matrix {
    Four rows[3];
} Matrix;

static Group keys[2][KEYS][GROUPS];
static Matrix matrices[CHARACTERS][JOINTS];

INLINE Four dot(const Four a[4], const Four b[4])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

INLINE Group blend(const Group *from, const Group *to, float weight)
{
    Group mixed;
    UNROLLED
    for (int i = 0; i < 3; i++) {
        mixed.position[i] = from->position[i] * (1 - weight) + to->position[i] * weight;
        mixed.scale[i] = from->scale[i] * (1 - weight) + to->scale[i] * weight;
    }

    const FourBits signs = (FourBits)dot(from->rotation, to->rotation) & INT32_MIN;
    const Four short_way = (Four)((FourBits)((Four){0} + weight) ^ signs);
    UNROLLED
    for (int i = 0; i < 4; i++) {
        mixed.rotation[i] = from->rotation[i] * (1 - weight) + to->rotation[i] * short_way;
    }

    const Four squared = dot(mixed.rotation, mixed.rotation);
    const Four inverse =
        1 / (Four){sqrtf(squared[0]), sqrtf(squared[1]), sqrtf(squared[2]), sqrtf(squared[3])};
    UNROLLED
    for (int i = 0; i < 4; i++) {
        mixed.rotation[i] *= inverse;
    }
    return mixed;
}

INLINE void compose(const Group *group, Matrix locals[4])
{
    const Four x = group->rotation[0];
    const Four y = group->rotation[1];
    const Four z = group->rotation[2];
    const Four w = group->rotation[3];
    const Four turn[3][3] = {
        {1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)},
        {2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)},
        {2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)},
    };

    UNROLLED
    for (int row = 0; row < 3; row++) {
        const Four first = turn[row][0] * group->scale[0];
        const Four second = turn[row][1] * group->scale[1];
        const Four third = turn[row][2] * group->scale[2];
        UNROLLED
        for (int lane = 0; lane < 4; lane++) {
            locals[lane].rows[row] =
                (Four){first[lane], second[lane], third[lane], group->position[row][lane]};
        }
    }
}

INLINE void put_under(const Matrix *parent, Matrix *child)
{
    const Matrix local = *child;
    UNROLLED
    for (int row = 0; row < 3; row++) {
        const Four above = parent->rows[row];
        child->rows[row] = above[0] * local.rows[0] + above[1] * local.rows[1] +
                           above[2] * local.rows[2] + above * (Four){0, 0, 0, 1};
    }
}

// Not inlined, so that no tick can be left out for being overwritten.
__attribute__((noinline)) static void pose(Matrix *joints, float seconds)
{
    const int passed = (int)(seconds * KEYS);
    const float fraction = seconds * KEYS - (float)passed;
    const int before = passed % KEYS;
    const int after = (passed + 1) % KEYS;

    for (int joint = 0; joint < JOINTS; joint += 4) {
        const int group = joint / 4;
        const Group first = blend(&keys[0][before][group], &keys[0][after][group], fraction);
        const Group second = blend(&keys[1][before][group], &keys[1][after][group], fraction);
        const Group both = blend(&first, &second, 0.5f);
        compose(&both, &joints[joint]);
    }
    for (int joint = 1; joint < JOINTS; joint++) {
        put_under(&joints[joint % 9 == 1 ? 0 : joint - 1], &joints[joint]);
    }
}

static void make_key(int clip, int key, int joint)
{
    const float sway = sinf(6.2831853f * (float)key / KEYS + 0.1f * (float)joint + (float)clip);
    Group *group = &keys[clip][key][joint / 4];
    const int lane = joint % 4;

    group->position[1][lane] = 0.1f + 0.01f * sway;
    group->rotation[clip == 0 ? 0 : 2][lane] = sinf(sway / 4);
    group->rotation[3][lane] = cosf(sway / 4);
    for (int axis = 0; axis < 3; axis++) {
        group->scale[axis][lane] = 1;
    }
}

int main(void)
{
    for (int i = 0; i < 2 * KEYS * JOINTS; i++) {
        make_key(i / (KEYS * JOINTS), i / JOINTS % KEYS, i % JOINTS);
    }

    for (int tick = 1; tick <= UNTIMED_TICKS + TIMED_TICKS; tick++) {
        if (tick == UNTIMED_TICKS + 1) {
            fputs("@begin\n", stderr);
        }
        for (int i = 0; i < CHARACTERS; i++) {
            pose(matrices[i], (float)tick / 60 + 0.001f * (float)i);
        }
    }
    fprintf(stderr, "@end steps=%d\n", TIMED_TICKS);

    double sum = 0;
    for (int i = 0; i < CHECKED * JOINTS; i++) {
        const Four *rows = matrices[i / JOINTS][i % JOINTS].rows;
        sum += rows[0][3] + 2.0 * rows[1][3] + 3.0 * rows[2][3];
    }
    fprintf(stderr, "@check %f\n", sum / (CHECKED * JOINTS));
    return 0;
}
