// anim/clip.h: a clip as it is played: fitted to one skeleton, and compressed.
//
// A clip stores only the numbers of a pose that it changes. Those that have their keys at the same
// times make a strand, in which they are read four at once, as channels. A key is a row of words,
// where each channel has a field of only as many bits as its range needs.
#pragma once

#include "anim/pose.h"
#include "asset/model.h"

typedef struct CirClipEvent {
    CirName name;
    float time;
} CirClipEvent;

// How a character moves over the ground, in its own space at the start of the span.
typedef struct CirRootMotion {
    CirVec3 offset;
    float turn; // Radians about Y.
} CirRootMotion;

typedef uint32_t CirLaneBits __attribute__((vector_size(sizeof(CirLanes))));

enum {
    CIR_GROUP_FLOATS = sizeof(CirJointGroup) / sizeof(float),
    CIR_WHOLE_LANES = UINT16_MAX,
};

// Its value is `low + (word & mask) * step`. The step allows for where the field lies, so nothing
// is shifted. Channels are in the order of their fields: a mask with the low bit starts a word.
typedef struct CirClipChannel {
    CirLanes low;
    float step;
    uint32_t mask; // Never has the top bit.

    // The float that each lane sets, counted from the strand's `first`. If the last is
    // CIR_WHOLE_LANES, they set the CirLanes that starts at the first, as is usual for a limb.
    uint16_t targets[CIR_LANES];
} CirClipChannel;

typedef struct CirClipStrand {
    CIR_LIST(float) times;      // At least one, never falling.
    CIR_LIST(uint8_t) rows;     // CirLaneBits: `row_words` in each.
    CIR_LIST(uint8_t) channels; // CirClipChannels.
    uint32_t row_words;
    uint32_t first; // A float of the pose's groups, or with `has_shapes`, of its shapes.
    bool has_shapes;

    // Each time has a row. If cubic, two more lie between each pair: a Bezier curve's controls.
    CirInterpolation interpolation;
} CirClipStrand;

static inline size_t cir_strand_row_count(const CirClipStrand *strand)
{
    const size_t count = strand->times.count;
    return strand->interpolation == CIR_INTERPOLATION_CUBIC ? 3 * count - 2 : count;
}

// A number that differs from the rest pose, but never changes.
typedef struct CirClipConstant {
    uint32_t target; // Counts the floats of the pose's groups, and then its shapes.
    float value;
} CirClipConstant;

// Where root motion has led since the start of the clip.
typedef struct CirRootKey {
    float x;
    float z;
    float turn;
} CirRootKey;

typedef struct CirAnimationClip {
    CirName name;
    float duration; // May be 0.
    bool loops;
    bool is_additive; // Its poses are differences, for CIR_POSE_ADD.
    bool has_root_motion;
    CIR_LIST(CirClipEvent) events; // In order of time.
    CIR_LIST(CirClipConstant) constants;
    CIR_LIST(CirClipStrand) strands;
    CIR_LIST(uint32_t) turned;      // The groups whose rotations those change.
    CIR_LIST(CirRootKey) root_keys; // Evenly spaced over the clip, if it has root motion.
    uint32_t root_joint;            // What that was taken from.
    float speed;       // Metres a second of travel that were taken out, to extract or in place.
    uint32_t raw_size; // Bytes of the times and values that it was made from.
} CirAnimationClip;

// Writes every joint and shape: those that the clip leaves alone are at rest, or with no change if
// it is additive. `time` is held within the clip. Any root motion has been taken out.
void cir_clip_sample(const CirAnimationClip *clip, const CirSkeleton *skeleton, float time,
                     CirLocalPose pose);

// What was taken out between two times, which run on past the ends of a clip that loops.
CirRootMotion cir_clip_root_motion(const CirAnimationClip *clip, float from, float to);

// The bytes that stand in for `raw_size`: its keys, and all that is needed to read them.
size_t cir_clip_size(const CirAnimationClip *clip);
