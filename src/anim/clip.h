// anim/clip.h: a clip as it is played: fitted to one skeleton, and compressed.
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

typedef struct CirAnimationClip {
    CirName name;
    float duration; // May be 0.
    bool loops;
    bool is_additive; // Its poses are differences, for CIR_POSE_ADD.
    bool has_root_motion;
    CIR_LIST(CirClipEvent) events; // In order of time.
} CirAnimationClip;

// Writes every joint and shape: those that the clip leaves alone are at rest, or with no change if
// it is additive. `time` is held within the clip. Any root motion has been taken out.
void cir_clip_sample(const CirAnimationClip *clip, const CirSkeleton *skeleton, float time,
                     CirLocalPose pose);

// What was taken out between two times, which run on past the ends of a clip that loops.
CirRootMotion cir_clip_root_motion(const CirAnimationClip *clip, float from, float to);
