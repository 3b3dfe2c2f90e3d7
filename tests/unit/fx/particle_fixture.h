// particle_fixture.h: an engine that draws to the null device, so that its scene can be read.
//
// The tests of a group share one. Each starts with particle_reset, which empties its world.
#pragma once

#include "app/engine.h"
#include "cirrate/effect.h"
#include "support/level.h"

#include <cglm/struct.h>

// An effect of one system of billboards, with these keys and controllers.
#define SYSTEM(keys, controllers)                                                                  \
    "systems = { a = { " keys " controllers = [" controllers "] look = { type = \"billboard\" } "  \
    "} }"
#define BURST(count) "{ type = \"burst\" count = " #count " }"
#define RATE(count) "{ type = \"rate\" per_second = " #count " }"

typedef struct ParticleGame {
    CirTestProject *project;
    CirEngine *engine;
    CirContext *context;
    uint32_t file_count;
    const char *played_each_tick; // May be NULL.
} ParticleGame;

int particle_set_up(void **state);
int particle_tear_down(void **state);

ParticleGame *particle_reset(void **state);

// In place of the engine that there is. Of `desc`, only what the fixture does not set is kept.
void particle_restart(ParticleGame *game, CirEngineDesc desc);

// Saves the text as a new file, and gives its path.
const char *particle_write(ParticleGame *game, const char *text);

// Makes an entity with an `effect` of that text.
CirEntity particle_stand(ParticleGame *game, const char *text);

void particle_set(ParticleGame *game, CirEntity entity, const char *field, float value);

// Runs the ticks, which may be none, and draws. Gives the current world's particles.
const CirSceneParticles *particle_run(ParticleGame *game, uint32_t ticks);

// Of all that is drawn of them.
uint64_t particle_hash(const CirSceneParticles *particles);
