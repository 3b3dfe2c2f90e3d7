// fx/particles/particles.h: a game's particles, as the main loop drives them.
//
//     cir_world_step(world, input, count);
//     cir_particles_tick(context);
//     cir_scene_extract(&scene, world, fraction, &error);
//     cir_particles_extract(context, &scene, fraction, &error);
//
// They belong to a service, so they are no part of the state. Each function does nothing where that
// is absent, or in a run that draws nothing.
#pragma once

#include "cirrate/effect.h"
#include "cirrate/service.h"
#include "draw/scene.h"
#include "fx/particles/swarm.h"

// Where the living particles of a page go in a scene.
typedef struct CirPageCopy {
    const CirPlaying *playing;
    const CirPage *page;
    uint32_t system;
    uint32_t batch;
    uint32_t place; // Among the scene's particles, or its meshes.
    CirBounds bounds;
} CirPageCopy;

typedef struct CirParticles {
    CirSwarm swarm;
    bool is_on;
    bool has_jumped;
    bool has_warned;
    uint64_t tick;        // The world's, when the effects last followed it.
    uint64_t played_tick; // With the next, it gives each effect that is played a seed of its own.
    uint32_t played_count;

    // Working memory.
    CIR_ARRAY(bool) has_effect; // By entity.
    CIR_ARRAY(CirPageCopy) copies;
} CirParticles;

extern const CirModule cir_particles_module;
extern const CirService cir_particles_service;
extern const CirVariableDesc cir_particle_budget_variable;

// NULL where there are to be none.
CirParticles *cir_particles_of(CirContext *context);

// follow.c

// After a tick that is not being simulated again.
void cir_particles_tick(CirContext *context);

// For a state that does not follow from the one before, as a loaded game's does not.
void cir_particles_note_jump(CirContext *context);

// Brings the effects to the world as it is now. The other functions call it.
void cir_particles_follow(CirContext *context, CirParticles *particles, bool has_ticked);

// Starts an effect that plays once. NULL if there is no room, or nothing is drawn.
CirPlaying *cir_particles_play(CirContext *context, CirName file, CirWorldId world);

// extract.c: adds to a scene that has just been extracted. Fails only when memory runs out.
bool cir_particles_extract(CirContext *context, CirScene *scene, float fraction, CirError *error);

// measure.c

typedef struct CirEffectExtent {
    CirBounds bounds; // Around most of what it shows.
    double seconds;   // Until its last particle has died. Infinite if it has no end.
} CirEffectExtent;

// Plays a file that has loaded, apart from the game. What would collide is taken to land at Y = 0.
CirEffectExtent cir_effect_measure(CirContext *context, CirName file);
