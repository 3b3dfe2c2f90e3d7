// anim/animator/animators.h: what the files of the animator share.
//
// Steps are kept by name, so a save or an edit of the file leaves them meaning the same. The
// indices in them are derived, each time that a puppet's set changes.
#pragma once

#include "anim/animator/puppet.h"
#include "anim/names.h"
#include "asset/assets.h"
#include "base/array.h"
#include "cirrate/system.h"

enum {
    CIR_MAX_PLAYED_CLIPS = 8,
    CIR_MAX_OWN_STEPS = CIR_MAX_POSE_STEPS - 2 * CIR_MAX_PLAYED_CLIPS,
};

#define CIR_MOST_CLIP_SPEED 1e3f
#define CIR_MOST_CLIP_TIME 1e9f

typedef CIR_ARRAY(CirNamedStep) CirNamedSteps;

typedef struct CirHeldShape {
    CirName name;
    float weight;
} CirHeldShape;

typedef CIR_ARRAY(CirHeldShape) CirHeldShapes;

struct CirPlayback {
    // What has been asked for.
    CirName started;      // The component's `clip`, when that was last acted on.
    CirNamedSteps played; // SAMPLEs, oldest first, each blended over the rest by its own weight.
    CirNamedSteps draft;  // The steps that a game has given since the last tick,
    CirNamedSteps own;    // and the program that it gave before.
    CirHeldShapes shapes;

    // What the pose was made from, so that it can be made again whatever has been asked for since.
    CirNamedSteps program;
    CirHeldShapes posed_shapes;
    bool is_modified; // Then it cannot, so the pose itself is saved.

    // Not state.
    CirNamedSteps driven; // A controller's program, within a tick.
    bool needs_pose;
    bool is_wanted; // While a restore finds out.
    CirName source; // The animator's file or the mesh's model, which gave the puppet's `file`.
    CirResource *resource;
    CIR_ARRAY(uint8_t) poses; // The memory of `latest` and `previous`.
};

typedef struct CirAnimators {
    CIR_ARRAY(CirPuppet *) by_entity;
    CIR_ARRAY(CirPuppet *) listed;

    // `listed` and each puppet's set hold while these are as they were.
    bool is_listed;
    uint32_t animator_revision;
    uint32_t mesh_revision;
    uint64_t reload_count;
    bool are_meshes_checked; // Since `listed` was made.

    size_t stack_size;         // What the largest skeleton yet seen needs.
    CIR_ARRAY(uint8_t) stacks; // One for each range of a job.
    CIR_ARRAY(CirName) names;  // The latest list that the API gave.
} CirAnimators;

extern const CirSystem cir_animators_system;
extern const CirSystem cir_poses_system;
extern const CirApi cir_animation_api;
extern const CirApi cir_poses_api;

static inline CirAnimators *cir_animators_of(CirContext *context)
{
    return cir_system_data(context, &cir_animators_system);
}

// puppets.c

// Gives the entity's puppet, or a new one with no file. NULL when memory runs out.
CirPuppet *cir_puppet_open(CirContext *context, CirAnimators *animators, CirEntity entity);
void cir_puppet_close(CirContext *context, CirAnimators *animators, uint32_t entity_index);
void cir_playback_free(CirHeap *heap, CirPlayback *playback);

// NULL if the entity has none. Its component may be gone, and its set out of date.
CirPuppet *cir_puppet_lookup(const CirAnimators *animators, CirEntity entity);

// These are for functions that READ. Each gives NULL if there is no such thing, or no set.
CirPuppet *cir_puppet_peek(CirContext *context, CirEntity entity);
const CirAnimationSet *cir_animator_find_set(CirContext *context, CirEntity entity);

// Holds a file, in place of the last. It is not read until cir_puppet_refresh.
void cir_puppet_set_file(CirContext *context, CirPuppet *puppet, CirName file);

// Waits for the file, and if that has changed, fits the steps to it and makes the pose again.
void cir_puppet_refresh(CirContext *context, CirAnimators *animators, CirPuppet *puppet);

// playback.c: all need a puppet that has a set.

// The clip that was last played, unless it has been stopped; or NULL.
CirNamedStep *cir_playback_current(const CirPlayback *playback);

bool cir_playback_has_ended(const CirNamedStep *played, const CirAnimationSet *set);
void cir_playback_play(CirContext *context, CirPuppet *puppet, uint32_t clip,
                       const CirPlayOptions *options);
void cir_playback_stop(CirPlayback *playback, float fade);

// Plays the component's `clip`, if that has been changed.
void cir_playback_follow(CirContext *context, CirPuppet *puppet, const CirAnimator *animator);

// Drops what names something that the set lacks, and finds the indices of the rest.
void cir_playback_bind(CirPuppet *puppet);

// Moves clips on by `seconds` and fades by `fade_seconds`, and gives the program for this tick.
void cir_playback_advance(CirContext *context, CirPuppet *puppet, float seconds, float fade_seconds,
                          CirPoseProgram *program);

// posing.c

// Sizes the pose for the set, and makes it at once if there is a program. False when memory runs
// out.
bool cir_puppet_fit_pose(CirContext *context, CirAnimators *animators, CirPuppet *puppet);

// A joint in the model's space: at rest, if the entity has not been posed.
CirAffine cir_puppet_joint(const CirPuppet *puppet, const CirAnimationSet *set, uint32_t joint);

// save.c: the callbacks of cir_animators_system.

bool cir_animators_save(CirContext *context, void *data, CirStateWriter *writer, CirError *error);
bool cir_animators_restore(CirContext *context, void *data, CirStateReader *reader,
                           CirError *error);
bool cir_animators_rebuild(CirContext *context, void *data, CirStateReader *exact, CirError *error);
bool cir_animators_list(CirStateReader *reader, CirStateLister *lister, CirError *error);
