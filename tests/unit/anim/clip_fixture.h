// What the tests of clips share: a way to write skeletons as glTF, and to look at their poses.
//
//     ClipFile file = {0};
//     clip_file_joint(&file, "arm", -1, (CirVec3){{0, 1, 0}}, CIR_QUAT_IDENTITY);
//     clip_file_clip(&file, "wave");
//     clip_file_track(&file, 0, "translation", "LINEAR", FLOATS(0, 1), FLOATS(0, 0, 0, 2, 0, 0));
//     clip_file_write(&file, project, "arm.gltf");
#pragma once

#include "anim/set.h"
#include "base/math.h"
#include "support/project.h"

// Declares a test whose body has a fresh `project`.
#define CLIP_TEST(name)                                                                            \
    static void name##_body(CirTestProject *project);                                              \
    CIR_TEST(name)                                                                                 \
    {                                                                                              \
        CirTestProject *project = cir_test_project_create(NULL);                                   \
        name##_body(project);                                                                      \
        cir_test_project_destroy(project);                                                         \
    }                                                                                              \
    static void name##_body(CirTestProject *project)

typedef struct Floats {
    const float *items;
    uint32_t count;
} Floats;

#define FLOATS(...)                                                                                \
    ((Floats){(const float[]){__VA_ARGS__}, CIR_COUNT(((const float[]){__VA_ARGS__}))})

typedef struct ClipFileJoint {
    char name[48];
    int parent; // Or -1.
    CirVec3 position;
    CirQuat rotation;
    float scale;
    bool has_shapes; // "smile", "blink", "frown", "gape" and "wink".
} ClipFileJoint;

// Zero is an empty file.
typedef struct ClipFile {
    ClipFileJoint joints[24];
    int joint_count;
    float numbers[16384];
    uint32_t number_count;
    uint32_t accessor_count;
    uint32_t track_count; // Of the last clip.
    char accessors[32768];
    char clips[32768];
    char channels[8192];
    char samplers[8192];
} ClipFile;

ClipFileJoint *clip_file_joint(ClipFile *file, const char *name, int parent, CirVec3 position,
                               CirQuat rotation);
void clip_file_clip(ClipFile *file, const char *name);
void clip_file_track(ClipFile *file, int joint, const char *path, const char *interpolation,
                     Floats times, Floats values);

// Writes `path`, and its numbers in `path`.bin.
void clip_file_write(ClipFile *file, CirTestProject *project, const char *path);

// Fails the test, with the first diagnostic, unless the name compiles.
const CirAnimationSet *clip_compile(CirTestProject *project, const char *name);

// The same for this text as an `.animation` file.
const CirAnimationSet *clip_compile_text(CirTestProject *project, const char *text);

const CirAnimationClip *clip_named(const CirAnimationSet *set, const char *name);

typedef struct ClipPose {
    CirJointGroup groups[32];
    float shapes[32];
    CirAffine matrices[128];
} ClipPose;

// Lasts until the next call.
const ClipPose *clip_pose(const CirAnimationSet *set, const CirAnimationClip *clip, float time);
CirJointPose clip_pose_joint(const ClipPose *pose, uint32_t joint);

// Where a joint is in the model's space.
CirVec3 clip_position(const CirAnimationSet *set, const char *clip, float time, const char *joint);

#define assert_vector(got, tolerance, ...)                                                         \
    clip_check_vector(got, (CirVec3){{__VA_ARGS__}}, tolerance, __FILE__, __LINE__)
void clip_check_vector(CirVec3 got, CirVec3 wanted, float tolerance, const char *file, int line);

// From 0 to 1.
float clip_random(uint32_t *seed);
