// fx/particles/swarm.h: the effects that are playing, and their particles. It knows of no world.
//
//     CirPlaying *playing = cir_swarm_add(&swarm, cir_name("fire.effect"));
//     cir_library_refresh(&swarm.library);
//     playing->target = 2.5;
//     cir_swarm_advance(&swarm, context);
//
// Particles follow from an effect's seed and age, so any age can be reached, an earlier one too, by
// starting again one lifetime before it. That serves for a rewind, a load, an edit and a late file.
#pragma once

#include "base/context.h"
#include "cirrate/worlds.h"
#include "fx/particles/library.h"
#include "fx/particles/pages.h"
#include "jobs/jobs.h"

// Two times that are closer than this are the same.
#define CIR_INSTANT 1e-6

typedef struct CirPlaying {
    CirLoadedEffect *effect;

    // For its owner to set. Ages are in seconds.
    double target; // The age to bring it to.
    double stop;   // The age from which no more are born.
    CirAffine transform;
    CirAffine previous_transform; // At the age that it has.
    CirVec4 tint;
    float rate;
    uint32_t seed;
    uint32_t world_slot;
    bool is_local;    // Its particles are in its own space, and otherwise in the world's.
    bool is_standing; // Its emitters need have no end.

    // For follow.c.
    CirWorldId world;
    CirEntity entity;    // May be null.
    uint32_t given_seed; // Its component's.
    double start;        // By its world's clock, as is the next.
    double last_seen;
    bool is_new;

    // The swarm's own.
    uint64_t checksum; // Of the file that made its particles.
    double age;
    double emitter_clock; // It runs at `rate`.
    double moved_seconds; // From `previous_transform` to `transform`.
    double step_seconds;
    uint32_t steps_left;
    CirPageList lists[CIR_EFFECT_MAX_SYSTEMS];
} CirPlaying;

enum {
    CIR_PAGES_IN_A_RUN = 32
};

// The work of a job: some pages of one system.
typedef struct CirRun {
    const CirPlaying *playing;
    const CirLoadedSystem *system;
    const struct CirTree *colliders; // NULL: there is nothing to hit.
    CirPage *pages[CIR_PAGES_IN_A_RUN];
    uint32_t page_count;
} CirRun;

typedef struct CirSwarm {
    CirHeap *heap;
    CirJobs *jobs;
    CirEffectLibrary library;
    CirPages pages;
    double tick_seconds; // The longest step, unless there is much to catch up with.
    CIR_ARRAY(CirPlaying) playing;
    CIR_ARRAY(CirRun) runs;
    bool is_reversed; // Each step starts with what the last one left in the cache.
} CirSwarm;

CirSwarm cir_swarm_make(const CirContext *context);
void cir_swarm_free(CirSwarm *swarm);

// Starts one at the origin. NULL when memory runs out. It stays where it is in `playing` until one
// is added or removed.
CirPlaying *cir_swarm_add(CirSwarm *swarm, CirName file);

// The last takes its place.
void cir_swarm_remove(CirSwarm *swarm, uint32_t index);

// Brings each to its target. Particles collide with the physics of `context`, unless that is NULL.
void cir_swarm_advance(CirSwarm *swarm, CirContext *context);

uint32_t cir_playing_count(const CirPlaying *playing);

// The mean length of a transform's axes.
float cir_transform_scale(const CirAffine *transform);

// The present, as the times of a page's particles are counted.
static inline float cir_page_now(const CirPage *page, const CirPlaying *playing)
{
    return (float)(playing->age - page->opened);
}

// emit.c

// Lists those born in the step that is about to be taken.
void cir_playing_emit(CirPlaying *playing, CirPages *pages);

// The time by the emitters' clock at which the last of them ends. Infinite if one never does.
double cir_effect_last_birth(const CirLoadedEffect *effect, bool is_standing);

// About the most work that a step is, in particles moved.
double cir_playing_step_cost(const CirPlaying *playing);

// The rest are stages of a step, for any thread. By then the effect's age is that of its end.

// motion.c: applies the forces to those born earlier, and moves them unless there are colliders.
void cir_run_move(const CirRun *run);

// birth.c
void cir_run_start_newborns(const CirRun *run);

// collide.c: moves each particle that lives, or only the newborn, and bounces it off what it hits.
void cir_run_collide(const CirRun *run, bool is_for_newborns);

// motion.c
void cir_run_count_alive(const CirRun *run);
