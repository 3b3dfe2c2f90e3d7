#include "fx/particles/swarm.h"

#include "base/math.h"
#include "physics/physics.h"

#include <cglm/struct.h>

enum {
    RUNS_IN_A_RANGE = 4,

    // Catching up takes steps of a tick, unless that would move more particles than this in all.
    MOST_CATCH_UP_WORK = 1 << 22,
    FEWEST_CATCH_UP_STEPS = 8,
    MOST_CATCH_UP_STEPS = 600,
};

CirSwarm cir_swarm_make(const CirContext *context)
{
    return (CirSwarm){
        .heap = context->heap,
        .jobs = context->jobs,
        .library = {context->heap, context->assets},
        .pages = {.heap = context->heap},
    };
}

void cir_swarm_free(CirSwarm *swarm)
{
    cir_library_free(&swarm->library);
    cir_pages_free(&swarm->pages);
    CIR_ARRAY_FREE(swarm->heap, swarm->playing);
    CIR_ARRAY_FREE(swarm->heap, swarm->runs);
}

CirPlaying *cir_swarm_add(CirSwarm *swarm, CirName file)
{
    if (!CIR_ARRAY_RESERVE(swarm->heap, swarm->playing, swarm->playing.count + 1)) {
        return NULL;
    }
    CirLoadedEffect *effect = cir_library_acquire(&swarm->library, file);
    if (effect == NULL) {
        return NULL;
    }

    CirPlaying *playing = &swarm->playing.items[swarm->playing.count++];
    *playing = (CirPlaying){
        .effect = effect,
        .stop = INFINITY,
        .transform = CIR_AFFINE_IDENTITY,
        .tint = {{1, 1, 1, 1}},
        .rate = 1,
        .is_new = true,
    };
    return playing;
}

static void release_particles(CirSwarm *swarm, CirPlaying *playing)
{
    for (uint32_t i = 0; i < CIR_EFFECT_MAX_SYSTEMS; i++) {
        cir_pages_release(&swarm->pages, &playing->lists[i]);
    }
}

void cir_swarm_remove(CirSwarm *swarm, uint32_t index)
{
    CirPlaying *playing = &swarm->playing.items[index];
    release_particles(swarm, playing);
    cir_library_release(&swarm->library, playing->effect);
    *playing = swarm->playing.items[--swarm->playing.count];
}

uint32_t cir_playing_count(const CirPlaying *playing)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < CIR_EFFECT_MAX_SYSTEMS; i++) {
        count += playing->lists[i].alive;
    }
    return count;
}

float cir_transform_scale(const CirAffine *transform)
{
    float sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        sum += glms_vec3_norm(cir_affine_column(transform, axis));
    }
    return sum / 3;
}

// Starts it again if it cannot go on from the age that it has.
static void choose_starting_age(CirSwarm *swarm, CirPlaying *playing)
{
    const CirLoadedEffect *effect = playing->effect;
    const double tick = swarm->tick_seconds;
    const double lifetime = (ceil(effect->longest_life / tick) + 1) * tick;
    const double gap = playing->target - playing->age;
    playing->moved_seconds = gap;
    if (playing->checksum == effect->checksum && gap > -CIR_INSTANT && gap <= lifetime) {
        return;
    }

    release_particles(swarm, playing);
    playing->checksum = effect->checksum;
    playing->age = CIR_MAX(playing->target - lifetime, 0);
    playing->emitter_clock = playing->age * playing->rate;
    playing->moved_seconds = 0;
}

static double ticks_behind(const CirSwarm *swarm, const CirPlaying *playing)
{
    const double gap = playing->target - playing->age;
    return gap < CIR_INSTANT ? 0 : CIR_MAX(ceil((gap - CIR_INSTANT) / swarm->tick_seconds), 1);
}

// Gives the most steps that any is to take.
static uint32_t plan_steps(CirSwarm *swarm)
{
    double load = 1;
    for (uint32_t i = 0; i < swarm->playing.count; i++) {
        CirPlaying *playing = &swarm->playing.items[i];
        if (playing->effect->file != NULL) {
            choose_starting_age(swarm, playing);
            load += ticks_behind(swarm, playing) > 1 ? cir_playing_step_cost(playing) : 0;
        }
    }

    const double limit =
        fmin(fmax(floor(MOST_CATCH_UP_WORK / load), FEWEST_CATCH_UP_STEPS), MOST_CATCH_UP_STEPS);
    uint32_t most = 0;
    for (uint32_t i = 0; i < swarm->playing.count; i++) {
        CirPlaying *playing = &swarm->playing.items[i];
        const bool can_run = playing->effect->file != NULL;
        playing->steps_left = can_run ? (uint32_t)fmin(ticks_behind(swarm, playing), limit) : 0;
        playing->step_seconds = (playing->target - playing->age) / CIR_MAX(playing->steps_left, 1);
        most = CIR_MAX(most, playing->steps_left);
    }
    return most;
}

// Room for the runs has been made.
static void list_runs(CirSwarm *swarm, const CirPlaying *playing, uint32_t index,
                      CirContext *context)
{
    const CirLoadedSystem *system = &playing->effect->systems[index];
    uint32_t number = playing->lists[index].first;
    const bool collides = number != 0 && system->collide != NULL && context != NULL;
    const CirTree *colliders =
        collides ? &cir_physics_sync(context)->spaces[playing->world_slot].tree : NULL;

    while (number != 0) {
        CirRun *run = &swarm->runs.items[swarm->runs.count++];
        *run = (CirRun){playing, system, colliders};
        for (; number != 0 && run->page_count < CIR_PAGES_IN_A_RUN; run->page_count++) {
            run->pages[run->page_count] = &swarm->pages.all.items[number];
            number = swarm->pages.all.items[number].next;
        }
    }
}

static void step_runs(void *context, uint32_t begin, uint32_t end)
{
    const CirSwarm *swarm = context;
    for (uint32_t i = begin; i < end; i++) {
        const CirRun *run = &swarm->runs.items[swarm->is_reversed ? swarm->runs.count - 1 - i : i];
        cir_run_move(run);
        if (run->colliders != NULL) {
            cir_run_collide(run, false);
        }
        cir_run_start_newborns(run);
        cir_run_count_alive(run);
    }
}

// False, with nothing moved, when memory runs out.
static bool move_particles(CirSwarm *swarm, CirContext *context)
{
    // Each system may have one run that is not full.
    const uint32_t page_count = swarm->pages.all.count;
    const uint32_t most_runs = page_count / CIR_PAGES_IN_A_RUN +
                               CIR_MIN(swarm->playing.count * CIR_EFFECT_MAX_SYSTEMS, page_count);
    swarm->runs.count = 0;
    if (!CIR_ARRAY_RESERVE(swarm->heap, swarm->runs, most_runs)) {
        return false;
    }

    for (uint32_t i = 0; i < swarm->playing.count; i++) {
        const CirPlaying *playing = &swarm->playing.items[i];
        for (uint32_t j = 0; playing->steps_left > 0 && j < playing->effect->system_count; j++) {
            list_runs(swarm, playing, j, context);
        }
    }

    swarm->is_reversed = !swarm->is_reversed;
    const CirTaskDesc task = {step_runs, swarm, swarm->runs.count, RUNS_IN_A_RANGE,
                              .name = "step particles"};
    cir_jobs_wait(swarm->jobs, cir_jobs_add(swarm->jobs, &task));
    return true;
}

static void step(CirSwarm *swarm, CirContext *context)
{
    CirPlaying *first = swarm->playing.items;
    CirPlaying *end = first + swarm->playing.count;
    for (CirPlaying *playing = first; playing < end; playing++) {
        if (playing->steps_left > 0) {
            cir_playing_emit(playing, &swarm->pages);
            playing->age = playing->target - playing->step_seconds * (playing->steps_left - 1);
        }
    }

    const bool has_moved = move_particles(swarm, context);
    for (CirPlaying *playing = first; playing < end; playing++) {
        if (playing->steps_left == 0) {
            continue;
        }

        playing->steps_left--;
        if (!has_moved) {
            release_particles(swarm, playing);
        }
        for (uint32_t i = 0; i < playing->effect->system_count; i++) {
            cir_pages_sweep(&swarm->pages, &playing->lists[i]);
        }
    }
}

void cir_swarm_advance(CirSwarm *swarm, CirContext *context)
{
    for (uint32_t steps = plan_steps(swarm); steps > 0; steps--) {
        step(swarm, context);
    }
}
