// world/world.h: the running game as a value: stepped, copied, put back and hashed.
//
//     CirWorld *world = cir_world_open(&context, &(CirWorldDesc){.seed = 7}, &error);
//     context.world = world;
//     cir_world_load_level(world, cir_name("start.level"));
//     while (running) {
//         cir_world_reload_level(world); // After the assets have been updated.
//         cir_world_step(world, &input, 1);
//         cir_input_next_tick(&input);
//     }
//     cir_world_close(world);
//
// Games reach a world through the API of cirrate/entity.h and its neighbours.
// Ownership: the context, and all that it points to, outlive the world and its snapshots.
// Threads: one at a time.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "base/context.h"
#include "cirrate/input.h"
#include "cirrate/world.h"

typedef struct CirWorld CirWorld;

typedef struct CirWorldDesc {
    uint64_t seed;
    uint32_t ticks_per_second; // 0: 60.
} CirWorldDesc;

// Needs the context's heap, registry, diagnostics and jobs. Without its `variables` none are saved,
// and without its `assets` nothing is loaded. The API acts on `context->world`, which is the
// caller's to set: the functions here leave it as they find it.
CirWorld *cir_world_open(CirContext *context, const CirWorldDesc *desc, CirError *error);

// Accepts NULL. If this is the context's world, the context is left with none.
void cir_world_close(CirWorld *world);

// Runs one tick of every system, in CIR_PHASE_TICK unless the context is in CIR_PHASE_TICK_AGAIN,
// then updates the world matrices. Players past `player_count` do nothing. Errors go to the
// context's diagnostics, each once until the level changes.
void cir_world_step(CirWorld *world, const CirInput *players, uint32_t player_count);

// The number of ticks that have run.
uint64_t cir_world_tick(const CirWorld *world);

// The length of a tick.
double cir_world_tick_seconds(const CirWorld *world);

// A copy of all the state, which keeps the resources that it names loaded. Zero is empty.
typedef struct CirSnapshot {
    CirBuffer bytes;
    struct CirAssets *assets;
    CIR_ARRAY(struct CirHeldResource) resources;
} CirSnapshot;

// Replaces what `snapshot` holds and reuses its memory. On failure it is left empty.
bool cir_world_snapshot(CirWorld *world, CirSnapshot *snapshot, CirError *error);

// Takes a snapshot of this world, or of another with the same registry and assets. If it fails
// part of the way, as when memory runs out, the world is left with no entities.
bool cir_world_restore(CirWorld *world, const CirSnapshot *snapshot, CirError *error);

void cir_snapshot_free(CirSnapshot *snapshot);

// Fails as a snapshot would: for a function in a script's `state`, say.
bool cir_world_hash(CirWorld *world, uint64_t *hash, CirError *error);

// Waits for a level to load and creates its entities, in place of those of any earlier level. False
// if it is broken, which has been reported; it then appears at the first cir_world_reload_level
// after it is mended.
bool cir_world_load_level(CirWorld *world, CirName name);

// Applies what has been edited in any level or unit, and says whether there was an edit to go on
// from. Call between ticks, each frame: it costs one comparison for each file otherwise.
bool cir_world_reload_level(CirWorld *world);

// Whether a level has been asked for that has never loaded.
bool cir_world_awaits_level(const CirWorld *world);

// Changes with each edit that is applied. 0 without a level.
uint32_t cir_world_level_version(const CirWorld *world);

// Whether a component has named a resource that had to start loading, since this was last asked.
// A tick may not ask either of these, since the answer depends on the machine.
bool cir_world_take_new_loads(CirWorld *world);

// Whether a resource that a component names is still loading.
bool cir_world_is_loading(const CirWorld *world);

// Entities, transforms, components, worlds, tags, time, random numbers, input, levels and units.
extern const CirModule cir_world_module;
