#include "anim/clip.h"

#include <math.h>

#include "base/math.h"

// Every processor converts signed numbers in one step, which is why no field has the top bit.
typedef int32_t SignedLanes __attribute__((vector_size(sizeof(CirLanes))));

// The last key at or before `time`, or else the first.
static uint32_t find_key(const float *times, uint32_t count, float time)
{
    uint32_t first = 0;
    while (count > 1) {
        const uint32_t half = count / 2;
        first += times[first + half] <= time ? half : 0;
        count -= half;
    }
    return first;
}

static inline CirLanes read_field(CirLaneBits word, uint32_t mask)
{
    return __builtin_convertvector((SignedLanes)(word & mask), CirLanes);
}

static inline void write_channel(const CirClipChannel *channel, CirLanes steps, float *floats)
{
    const CirLanes value = channel->low + steps * channel->step;
    if (channel->targets[CIR_LANES - 1] == CIR_WHOLE_LANES) {
        *(CirLanes *)&floats[channel->targets[0]] = value;
        return;
    }

    floats[channel->targets[0]] = value[0];
    floats[channel->targets[1]] = value[1];
    floats[channel->targets[2]] = value[2];
    floats[channel->targets[3]] = value[3];
}

static void read_line(const CirClipStrand *strand, const CirLaneBits *from, const CirLaneBits *to,
                      float fraction, float *floats)
{
    const CirClipChannel *channel = (const CirClipChannel *)CIR_ITEMS(strand->channels);
    const CirClipChannel *end = channel + strand->channels.count / sizeof *channel;
    for (ptrdiff_t word = -1; channel < end; channel++) {
        word += channel->mask & 1;
        const CirLanes before = read_field(from[word], channel->mask);
        const CirLanes after = read_field(to[word], channel->mask);
        write_channel(channel, before + (after - before) * fraction, floats);
    }
}

static void read_bezier(const CirClipStrand *strand, const CirLaneBits *rows, float fraction,
                        float *floats)
{
    const float left = 1 - fraction;
    const float weights[4] = {left * left * left, 3 * left * left * fraction,
                              3 * left * fraction * fraction, fraction * fraction * fraction};

    const CirClipChannel *channel = (const CirClipChannel *)CIR_ITEMS(strand->channels);
    const CirClipChannel *end = channel + strand->channels.count / sizeof *channel;
    for (ptrdiff_t word = -1; channel < end; channel++) {
        word += channel->mask & 1;
        CirLanes steps = {0};
        for (ptrdiff_t i = 0; i < 4; i++) {
            steps += read_field(rows[i * strand->row_words + word], channel->mask) * weights[i];
        }
        write_channel(channel, steps, floats);
    }
}

static void sample_strand(const CirClipStrand *strand, float time, CirLocalPose pose)
{
    float *floats = (strand->has_shapes ? pose.shapes : (float *)pose.groups) + strand->first;
    const float *times = CIR_ITEMS(strand->times);
    const uint32_t key = find_key(times, strand->times.count, time);
    const bool is_cubic = strand->interpolation == CIR_INTERPOLATION_CUBIC;
    const CirLaneBits *row = (const CirLaneBits *)CIR_ITEMS(strand->rows) +
                             (size_t)key * strand->row_words * (is_cubic ? 3 : 1);

    const bool is_between = key + 1 < strand->times.count && time > times[key];
    if (!is_between || strand->interpolation == CIR_INTERPOLATION_STEP) {
        read_line(strand, row, row, 0, floats);
        return;
    }

    const float fraction = (time - times[key]) / (times[key + 1] - times[key]);
    if (is_cubic) {
        read_bezier(strand, row, fraction, floats);
    } else {
        read_line(strand, row, row + strand->row_words, fraction, floats);
    }
}

static inline void normalize(CirLanes q[4])
{
    const CirLanes squared = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
    CirLanes length;
    for (uint32_t lane = 0; lane < CIR_LANES; lane++) {
        length[lane] = sqrtf(squared[lane]);
    }

    const CirLanes scale = 1 / length;
    q[0] *= scale;
    q[1] *= scale;
    q[2] *= scale;
    q[3] *= scale;
}

static void set_constants(const CirAnimationClip *clip, const CirSkeleton *skeleton,
                          CirLocalPose pose)
{
    const uint32_t joint_floats = cir_skeleton_group_count(skeleton) * CIR_GROUP_FLOATS;
    const CirClipConstant *constants = CIR_ITEMS(clip->constants);
    for (uint32_t i = 0; i < clip->constants.count; i++) {
        if (constants[i].target < joint_floats) {
            ((float *)pose.groups)[constants[i].target] = constants[i].value;
        } else {
            pose.shapes[constants[i].target - joint_floats] = constants[i].value;
        }
    }
}

static void set_no_change(const CirSkeleton *skeleton, CirLocalPose pose)
{
    const CirLanes one = {1, 1, 1, 1};
    for (uint32_t i = 0; i < cir_skeleton_group_count(skeleton); i++) {
        pose.groups[i] = (CirJointGroup){.rotation[3] = one, .scale = {one, one, one}};
    }
    for (uint32_t i = 0; i < skeleton->shapes.count; i++) {
        pose.shapes[i] = 0;
    }
}

void cir_clip_sample(const CirAnimationClip *clip, const CirSkeleton *skeleton, float time,
                     CirLocalPose pose)
{
    if (clip->is_additive) {
        set_no_change(skeleton, pose);
    } else {
        cir_pose_rest(skeleton, pose);
    }

    const float held = time > 0 ? CIR_MIN(time, clip->duration) : 0;
    set_constants(clip, skeleton, pose);
    for (uint32_t i = 0; i < clip->strands.count; i++) {
        sample_strand(&CIR_ITEMS(clip->strands)[i], held, pose);
    }

    const uint32_t *turned = CIR_ITEMS(clip->turned);
    const uint32_t turned_count = clip->turned.count;
    for (uint32_t i = 0; i < turned_count; i++) {
        normalize(pose.groups[turned[i]].rotation);
    }
}

// One motion and then another, which starts where the first ends.
static CirRootKey follow(CirRootKey first, CirRootKey second)
{
    const float cosine = cosf(first.turn);
    const float sine = sinf(first.turn);
    return (CirRootKey){
        .x = first.x + (cosine * second.x + sine * second.z),
        .z = first.z + (cosine * second.z - sine * second.x),
        .turn = first.turn + second.turn,
    };
}

static CirRootKey undo(CirRootKey motion)
{
    return follow((CirRootKey){.turn = -motion.turn}, (CirRootKey){-motion.x, -motion.z});
}

static CirRootKey repeat(CirRootKey motion, float count)
{
    CirRootKey whole = {0};
    CirRootKey doubled = count < 0 ? undo(motion) : motion;
    for (uint32_t left = (uint32_t)fminf(fabsf(count), 0x1p24f); left > 0; left /= 2) {
        whole = left % 2 == 1 ? follow(whole, doubled) : whole;
        doubled = follow(doubled, doubled);
    }
    return whole;
}

static CirRootKey root_at(const CirAnimationClip *clip, float time)
{
    const uint32_t spans = clip->root_keys.count - 1;
    const float place = fminf(fmaxf(time / clip->duration, 0), 1) * (float)spans;
    const uint32_t key = CIR_MIN((uint32_t)place, spans - 1);
    const float fraction = place - (float)key;

    const CirRootKey before = CIR_ITEMS(clip->root_keys)[key];
    const CirRootKey after = CIR_ITEMS(clip->root_keys)[key + 1];
    return (CirRootKey){
        .x = before.x + (after.x - before.x) * fraction,
        .z = before.z + (after.z - before.z) * fraction,
        .turn = before.turn + (after.turn - before.turn) * fraction,
    };
}

CirRootMotion cir_clip_root_motion(const CirAnimationClip *clip, float from, float to)
{
    if (clip->root_keys.count < 2 || clip->duration == 0 || !isfinite(to - from)) {
        return (CirRootMotion){0};
    }

    const float from_lap = clip->loops ? floorf(from / clip->duration) : 0;
    const float to_lap = clip->loops ? floorf(to / clip->duration) : 0;
    const CirRootKey start = root_at(clip, from - from_lap * clip->duration);
    const CirRootKey end = root_at(clip, to - to_lap * clip->duration);
    const CirRootKey laps = repeat(root_at(clip, clip->duration), to_lap - from_lap);

    const CirRootKey motion = follow(undo(start), follow(laps, end));
    return (CirRootMotion){{{motion.x, 0, motion.z}}, motion.turn};
}

size_t cir_clip_size(const CirAnimationClip *clip)
{
    size_t size = sizeof(CirRootKey) * clip->root_keys.count +
                  sizeof(CirClipConstant) * clip->constants.count +
                  sizeof(uint32_t) * clip->turned.count;
    for (uint32_t i = 0; i < clip->strands.count; i++) {
        const CirClipStrand *strand = &CIR_ITEMS(clip->strands)[i];
        size += sizeof *strand + sizeof(float) * strand->times.count + strand->rows.count +
                strand->channels.count;
    }
    return size;
}
