#include "anim/clip.h"

#include <math.h>
#include <string.h>

#include "base/math.h"

// Every processor converts signed numbers in one step, which is why no field has the top bit.
typedef int32_t SignedLanes __attribute__((vector_size(sizeof(CirLanes))));

// A time within a strand.
typedef struct Moment {
    const CirLaneBits *before;
    const CirLaneBits *after;
    CirLanes fraction;
} Moment;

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

static Moment find_moment(const CirClipStrand *strand, float time)
{
    const float *times = CIR_ITEMS(strand->times);
    const uint32_t key = find_key(times, strand->times.count, time);
    const CirLaneBits *rows = (const CirLaneBits *)CIR_ITEMS(strand->rows);
    const CirLaneBits *row = rows + (size_t)key * strand->row_words;

    if (key + 1 < strand->times.count && time > times[key]) {
        const float fraction = (time - times[key]) / (times[key + 1] - times[key]);
        return (Moment){row, row + strand->row_words, {fraction, fraction, fraction, fraction}};
    }
    return (Moment){row, row};
}

static inline CirLanes read_channel(const CirClipChannel *channel, const Moment *moment)
{
    const SignedLanes before_bits = (SignedLanes)(moment->before[channel->word] & channel->mask);
    const SignedLanes after_bits = (SignedLanes)(moment->after[channel->word] & channel->mask);
    const CirLanes before = __builtin_convertvector(before_bits, CirLanes);
    const CirLanes after = __builtin_convertvector(after_bits, CirLanes);
    return channel->low + (before + (after - before) * moment->fraction) * channel->step;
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

static uint32_t channel_count(const CirClipStrand *strand)
{
    return strand->channels.count / sizeof(CirClipChannel);
}

static void sample_joints(const CirClipStrand *strand, float time, CirJointGroup *groups)
{
    const Moment moment = find_moment(strand, time);
    const CirClipChannel *channels = (const CirClipChannel *)CIR_ITEMS(strand->channels);
    const uint32_t count = channel_count(strand);
    for (uint32_t i = 0; i < count; i++) {
        ((CirLanes *)groups)[channels[i].target] = read_channel(&channels[i], &moment);
    }

    const uint32_t *turned = CIR_ITEMS(strand->turned);
    for (uint32_t i = 0; i < strand->turned.count; i++) {
        normalize(groups[turned[i]].rotation);
    }
}

static void sample_shapes(const CirClipStrand *strand, float time, float *shapes,
                          uint32_t shape_count)
{
    const Moment moment = find_moment(strand, time);
    const CirClipChannel *channels = (const CirClipChannel *)CIR_ITEMS(strand->channels);
    for (uint32_t i = 0; i < channel_count(strand); i++) {
        const CirLanes weights = read_channel(&channels[i], &moment);
        const uint32_t first = channels[i].target * CIR_LANES;
        memcpy(&shapes[first], &weights, sizeof(float) * CIR_MIN(shape_count - first, CIR_LANES));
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

    for (uint32_t i = 0; i < clip->strands.count; i++) {
        const CirClipStrand *strand = &CIR_ITEMS(clip->strands)[i];
        if (strand->has_shapes) {
            sample_shapes(strand, time, pose.shapes, skeleton->shapes.count);
        } else {
            sample_joints(strand, time, pose.groups);
        }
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
    size_t size = sizeof(CirRootKey) * clip->root_keys.count;
    for (uint32_t i = 0; i < clip->strands.count; i++) {
        const CirClipStrand *strand = &CIR_ITEMS(clip->strands)[i];
        size += sizeof *strand + sizeof(float) * strand->times.count + strand->rows.count +
                strand->channels.count + sizeof(uint32_t) * strand->turned.count;
    }
    return size;
}
