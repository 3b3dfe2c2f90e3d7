// Keeps the swarm in step with the world: its clocks, its entities and their components.
#include "fx/particles/particles.h"

#include "base/log.h"
#include "base/name.h"
#include "base/variables.h"
#include "world/state.h"

#include <math.h>

// An effect that is over is kept for this long, so that a rewind can bring it back.
#define REMEMBERED_SECONDS 10

enum {
    MOST_REMEMBERED = 512, // With more effects than this, none that is over is kept.
    MOST_PLAYING = 16384,  // With this many, `effect.play` does nothing.
};

typedef struct Follower {
    CirContext *context;
    CirWorld *world;
    CirParticles *particles;
    bool has_ticked;
    bool is_continuous; // No time has been skipped or undone.
} Follower;

CirPlaying *cir_particles_play(CirContext *context, CirName file, CirWorldId world)
{
    CirParticles *particles = cir_particles_of(context);
    const bool has_room = particles != NULL && particles->swarm.playing.count < MOST_PLAYING;
    CirPlaying *playing = has_room ? cir_swarm_add(&particles->swarm, file) : NULL;
    if (playing == NULL) {
        return NULL;
    }

    const uint64_t tick = cir_world_tick(context->world);
    particles->played_count = tick == particles->played_tick ? particles->played_count + 1 : 1;
    particles->played_tick = tick;
    playing->seed = (uint32_t)cir_hash_more(particles->played_count, &tick, sizeof tick);
    playing->world = world;
    playing->world_slot = cir_world_slot(world);
    return playing;
}

static double clock_of(const Follower *follower, uint32_t world_slot)
{
    return follower->world->partitions.items[world_slot].ticks *
           cir_world_tick_seconds(follower->world);
}

// What has come in a tick is as old as that tick was long.
static double start_of_new(const Follower *follower, const CirPlaying *playing)
{
    if (playing->is_standing && !follower->is_continuous) {
        return 0;
    }

    const CirPartition *partition = &follower->world->partitions.items[playing->world_slot];
    const double ticks = follower->has_ticked ? cir_partition_rate(partition) : 0;
    return fmax(partition->ticks - ticks, 0) * cir_world_tick_seconds(follower->world);
}

static double target_of(const Follower *follower, const CirPlaying *playing)
{
    const CirEffectFile *file = playing->effect->file;
    const double warm_up = playing->is_standing && file != NULL ? file->warm_up : 0;
    return clock_of(follower, playing->world_slot) - playing->start + warm_up;
}

static bool has_entity(const Follower *follower, const CirPlaying *playing)
{
    const CirWorld *world = follower->world;
    return cir_entities_contain(&world->entities, playing->entity) &&
           cir_partitions_traits(&world->partitions, playing->entity.index).partition ==
               playing->world_slot;
}

static bool has_jumped(const CirTransforms *transforms, uint32_t index)
{
    while (index != 0 && (transforms->flags[index] & CIR_TRANSFORM_JUMPED) == 0) {
        index = transforms->links[index].parent;
    }
    return index != 0;
}

static void follow_entity(const Follower *follower, CirPlaying *playing)
{
    CirTransforms *transforms = &follower->world->transforms;
    playing->transform = cir_transforms_matrix(transforms, playing->entity.index);
    if (playing->is_new || has_jumped(transforms, playing->entity.index)) {
        playing->previous_transform = playing->transform;
    }
}

// False if the component has gone, or now asks for another effect.
static bool follow_component(const Follower *follower, CirPlaying *playing)
{
    const CirEffect *effect =
        cir_component_get(follower->context, &cir_effect_component, playing->entity);
    bool *has_effect = &follower->particles->has_effect.items[playing->entity.index];
    if (effect == NULL || *has_effect || effect->file != playing->effect->name ||
        effect->local != playing->is_local || effect->seed != playing->given_seed) {
        return false;
    }

    *has_effect = true;
    playing->tint = effect->tint;
    playing->rate = effect->rate;
    return true;
}

static void follow_owner(const Follower *follower, CirPlaying *playing)
{
    if (playing->is_new) {
        playing->start = start_of_new(follower, playing);
    }
    const double last_target = playing->target;
    playing->target = target_of(follower, playing);
    playing->last_seen = clock_of(follower, playing->world_slot);
    playing->previous_transform = playing->transform;

    // A rewind may have brought its owner back.
    if (playing->target < last_target - CIR_INSTANT &&
        playing->target < playing->stop + CIR_INSTANT) {
        playing->stop = INFINITY;
    }

    if (!cir_entity_is_null(playing->entity)) {
        const bool is_present = has_entity(follower, playing);
        if (is_present) {
            follow_entity(follower, playing);
        }
        const bool is_wanted = is_present && isinf(playing->stop) &&
                               (!playing->is_standing || follow_component(follower, playing));

        // One whose entity goes in the tick that played it still has its first bursts.
        const double last_moment = playing->is_new ? 2 * CIR_INSTANT : last_target;
        playing->stop = is_wanted ? INFINITY : fmin(playing->stop, last_moment);
    }
    playing->is_new = false;
}

static bool is_undone(const Follower *follower, const CirPlaying *playing)
{
    uint32_t slot = 0;
    if (!cir_partitions_resolve(&follower->world->partitions, playing->world, &slot)) {
        return true;
    }

    const double now = clock_of(follower, slot);
    const bool is_before_start =
        now < playing->last_seen - CIR_INSTANT && now < playing->start + CIR_INSTANT;
    return !playing->is_new && (follower->particles->has_jumped || is_before_start);
}

static bool is_forgotten(const CirSwarm *swarm, const CirPlaying *playing)
{
    const CirLoadedEffect *effect = playing->effect;
    if (cir_playing_count(playing) > 0 || (playing->is_standing && isinf(playing->stop))) {
        return false;
    }

    const double grace = swarm->playing.count > MOST_REMEMBERED ? 0 : REMEMBERED_SECONDS;
    if (effect->file == NULL) {
        return playing->target > grace;
    }
    const double end = playing->is_standing ? playing->stop : cir_effect_last_birth(effect, false);
    return playing->target > fmin(end, playing->stop) + effect->longest_life + grace;
}

static void start_standing(const Follower *follower, CirEntity entity, const CirEffect *effect)
{
    CirSwarm *swarm = &follower->particles->swarm;
    CirPlaying *playing = cir_swarm_add(swarm, effect->file);
    if (playing == NULL) {
        return;
    }

    const CirPartitions *partitions = &follower->world->partitions;
    playing->world_slot = cir_partitions_traits(partitions, entity.index).partition;
    playing->world = cir_partitions_handle(partitions, playing->world_slot);
    playing->entity = entity;
    playing->is_standing = true;
    playing->is_local = effect->local;
    playing->given_seed = effect->seed;
    playing->seed = effect->seed != 0 ? effect->seed : (uint32_t)cir_hash(&entity, sizeof entity);

    if (playing->effect->file == NULL) {
        cir_library_refresh(&swarm->library);
    }
    follow_owner(follower, playing);
}

static void follow_world(const Follower *follower, CirComponentArray components)
{
    CirParticles *particles = follower->particles;
    CirSwarm *swarm = &particles->swarm;
    for (uint32_t i = 0; i < components.count; i++) {
        particles->has_effect.items[components.entities[i].index] = false;
    }

    for (uint32_t i = 0; i < swarm->playing.count;) {
        CirPlaying *playing = &swarm->playing.items[i];
        if (is_undone(follower, playing)) {
            cir_swarm_remove(swarm, i);
            continue;
        }

        follow_owner(follower, playing);
        if (is_forgotten(swarm, playing)) {
            cir_swarm_remove(swarm, i);
        } else {
            i++;
        }
    }

    const CirEffect *effects = components.items;
    for (uint32_t i = 0; i < components.count; i++) {
        if (effects[i].file != 0 && !particles->has_effect.items[components.entities[i].index]) {
            start_standing(follower, components.entities[i], &effects[i]);
        }
    }
}

static void advance_within_budget(CirContext *context, CirParticles *particles)
{
    CirSwarm *swarm = &particles->swarm;
    const char *name = cir_particle_budget_variable.name;
    const uint32_t budget = cir_variables_find(context->variables, name)->value.natural;
    swarm->pages.budget = (budget + CIR_PAGE_SIZE - 1) / CIR_PAGE_SIZE;
    swarm->tick_seconds = cir_world_tick_seconds(context->world);
    cir_swarm_advance(swarm, context);

    if (swarm->pages.has_refused && budget > 0 && !particles->has_warned) {
        cir_log(CIR_LOG_WARNING,
                "some particles were left out, since %s is %u; raise it, or play "
                "fewer effects",
                name, budget);
        particles->has_warned = true;
    }
}

void cir_particles_follow(CirContext *context, CirParticles *particles, bool has_ticked)
{
    CirWorld *world = context->world;
    const uint64_t tick = cir_world_tick(world);
    const bool is_continuous = !particles->has_jumped && tick == particles->tick + has_ticked;
    const Follower follower = {context, world, particles, has_ticked, is_continuous};
    const CirComponentArray components = cir_component_array(context, &cir_effect_component);

    const bool has_work = components.count > 0 || particles->swarm.playing.count > 0;
    if (has_work &&
        CIR_ARRAY_RESIZE(context->heap, particles->has_effect, world->transforms.capacity)) {
        cir_library_refresh(&particles->swarm.library);
        follow_world(&follower, components);
        advance_within_budget(context, particles);
    }
    particles->tick = tick;
    particles->has_jumped = false;
}

void cir_particles_tick(CirContext *context)
{
    CirParticles *particles = cir_particles_of(context);
    if (particles != NULL) {
        cir_particles_follow(context, particles, true);
    }
}

void cir_particles_note_jump(CirContext *context)
{
    CirParticles *particles = cir_particles_of(context);
    if (particles != NULL) {
        particles->has_jumped = true;
    }
}
