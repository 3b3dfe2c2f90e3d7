// anim/clip.h: a clip as it is played: fitted to one skeleton, and compressed.
//
// What a clip changes is a number of channels, each one component of four joints or the weights of
// four shapes. Channels that have their keys at the same times make a strand. A key is a row of
// words, in which each channel has a field of only as many bits as its range needs.
#pragma once

#include "anim/pose.h"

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
    CIR_GROUP_CHANNELS = sizeof(CirJointGroup) / sizeof(CirLanes)
};

// Its value is `low + (row[word] & mask) * step`. The step allows for where the field lies, so
// nothing is shifted. A mask of 0 gives a constant.
typedef struct CirClipChannel {
    CirLanes low;
    float step;
    uint32_t mask; // Never has the top bit.
    uint32_t word;
    uint32_t target; // Counts the CirLanes of a pose's groups, or else its shapes in fours.
} CirClipChannel;

typedef struct CirClipStrand {
    CIR_LIST(float) times;      // At least one, rising. Between them, values change evenly.
    CIR_LIST(uint8_t) rows;     // CirLaneBits: `row_words` for each time.
    CIR_LIST(uint8_t) channels; // CirClipChannels.
    CIR_LIST(uint32_t) turned;  // The groups whose rotations it changes.
    uint32_t row_words;         // At least 1.
    bool has_shapes;            // Its channels are all of shapes. Otherwise none is.
} CirClipStrand;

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
    CIR_LIST(CirClipStrand) strands;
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
