// The forces, four particles at a time. The dead go along, which is quicker than leaving them out.
#include "fx/particles/swarm.h"

#include "fx/particles/chance.h"

#include <cglm/struct.h>

enum {
    LANE_COUNT = 4
};

typedef float Lanes __attribute__((vector_size(16), aligned(16), may_alias));
typedef int32_t Bits __attribute__((vector_size(16), aligned(16), may_alias));

// Four vectors.
typedef struct Vectors {
    Lanes x;
    Lanes y;
    Lanes z;
} Vectors;

// How an effect's own space and the world's lie in that of its particles.
typedef struct Spaces {
    CirAffine from_effect;
    CirAffine from_world;
    float scale; // Of `from_effect`.
    float seconds;
} Spaces;

static inline Vectors load(float axes[3][CIR_PAGE_SIZE], uint32_t index)
{
    return (Vectors){*(Lanes *)&axes[0][index], *(Lanes *)&axes[1][index],
                     *(Lanes *)&axes[2][index]};
}

static inline void store(float axes[3][CIR_PAGE_SIZE], uint32_t index, Vectors vectors)
{
    *(Lanes *)&axes[0][index] = vectors.x;
    *(Lanes *)&axes[1][index] = vectors.y;
    *(Lanes *)&axes[2][index] = vectors.z;
}

static inline void add(float axes[3][CIR_PAGE_SIZE], uint32_t index, Vectors change)
{
    const Vectors old = load(axes, index);
    store(axes, index, (Vectors){old.x + change.x, old.y + change.y, old.z + change.z});
}

// Each velocity becomes `kept` of itself, plus `change`.
static void blend_velocities(const CirRun *run, float kept, CirVec3 change)
{
    for (uint32_t page = 0; page < run->page_count; page++) {
        CirParticleArrays *arrays = run->pages[page]->arrays;
        const uint32_t count = run->pages[page]->first_newborn;
        for (uint32_t i = 0; i < count; i += LANE_COUNT) {
            const Vectors old = load(arrays->velocity, i);
            const Vectors blended = {old.x * kept + change.x, old.y * kept + change.y,
                                     old.z * kept + change.z};
            store(arrays->velocity, i, blended);
        }
    }
}

static void fall(const CirRun *run, const CirGravityController *gravity, const Spaces *spaces)
{
    const CirVec3 pull = cir_affine_direction(&spaces->from_world, gravity->acceleration);
    blend_velocities(run, 1, glms_vec3_scale(pull, spaces->seconds));
}

static void slow(const CirRun *run, const CirDragController *drag, const Spaces *spaces)
{
    // It keeps velocities from dwindling to subnormal numbers, which are slow to work with.
    const float breath = 1e-12f;

    const float kept = expf(-drag->amount * spaces->seconds);
    const CirVec3 wind = cir_affine_direction(&spaces->from_world, drag->wind);
    blend_velocities(run, kept, glms_vec3_adds(glms_vec3_scale(wind, 1 - kept), breath));
}

// Much like a sine of that many turns, but from -1/16 to 1/16: two arcs of parabolas.
static inline Lanes wave(Lanes turns)
{
    // A sum with this has no bits left for a fraction, so it rounds.
    const float rounder = 0x1.8p23f;

    const Lanes part = turns - ((turns + rounder) - rounder);
    return part * (0.5f - (Lanes)((Bits)part & INT32_MAX));
}

// No part of the flow depends on its own axis, so it neither gathers particles nor scatters them.
static void stir(const CirRun *run, const CirNoiseController *noise, const Spaces *spaces)
{
    const float to_turns = 0.5f / (noise->size * spaces->scale);
    const float push = 16 * noise->strength * spaces->scale * spaces->seconds;
    const float bend = 6;

    // Each wave drifts at a speed of its own, so that the pattern does not repeat.
    static const double drifts[] = {0.31, -0.43, 0.37, -0.59, 0.53, -0.67};
    CirChance chance = cir_chance_for(run->playing->seed, 0);
    float phases[CIR_COUNT(drifts)];
    for (uint32_t i = 0; i < CIR_COUNT(drifts); i++) {
        const double turns = run->playing->age * noise->frequency * drifts[i];
        phases[i] = (float)(turns - floor(turns)) + cir_chance_share(&chance);
    }

    for (uint32_t page = 0; page < run->page_count; page++) {
        CirParticleArrays *arrays = run->pages[page]->arrays;
        const uint32_t count = run->pages[page]->first_newborn;
        for (uint32_t i = 0; i < count; i += LANE_COUNT) {
            const Vectors metres = load(arrays->position, i);
            const Vectors at = {metres.x * to_turns, metres.y * to_turns, metres.z * to_turns};
            const Vectors change = {
                push * wave(at.y + phases[0] + bend * wave(at.z + phases[3])),
                push * wave(at.z + phases[1] + bend * wave(at.x + phases[4])),
                push * wave(at.x + phases[2] + bend * wave(at.y + phases[5])),
            };
            add(arrays->velocity, i, change);
        }
    }
}

static void whirl(const CirRun *run, const CirVortexController *vortex, const Spaces *spaces)
{
    const CirVec3 center = cir_affine_point(&spaces->from_effect, vortex->center);
    const CirVec3 axis =
        glms_vec3_normalize(cir_affine_direction(&spaces->from_effect, vortex->axis));
    const float radius = vortex->radius * spaces->scale;

    // At the distance d, the acceleration is 2 r d / (r r + d d) of its greatest.
    const float gain = 2 * radius * spaces->scale * spaces->seconds;
    const CirVec3 turn = glms_vec3_scale(axis, vortex->strength * gain);
    const float pull = vortex->pull * gain;

    for (uint32_t page = 0; page < run->page_count; page++) {
        CirParticleArrays *arrays = run->pages[page]->arrays;
        const uint32_t count = run->pages[page]->first_newborn;
        for (uint32_t i = 0; i < count; i += LANE_COUNT) {
            const Vectors at = load(arrays->position, i);
            const Vectors offset = {at.x - center.x, at.y - center.y, at.z - center.z};
            const Lanes along = offset.x * axis.x + offset.y * axis.y + offset.z * axis.z;
            const Vectors out = {offset.x - along * axis.x, offset.y - along * axis.y,
                                 offset.z - along * axis.z};

            const Lanes weight =
                1 / (radius * radius + out.x * out.x + out.y * out.y + out.z * out.z);
            const Vectors change = {
                weight * (turn.y * out.z - turn.z * out.y - pull * out.x),
                weight * (turn.z * out.x - turn.x * out.z - pull * out.y),
                weight * (turn.x * out.y - turn.y * out.x - pull * out.z),
            };
            add(arrays->velocity, i, change);
        }
    }
}

static Spaces spaces_of(const CirPlaying *playing)
{
    Spaces spaces = {CIR_AFFINE_IDENTITY, CIR_AFFINE_IDENTITY, 1, (float)playing->step_seconds};
    if (playing->is_local) {
        spaces.from_world = cir_affine_inverse(&playing->transform);
    } else {
        spaces.from_effect = playing->transform;
        spaces.scale = fmaxf(cir_transform_scale(&playing->transform), 1e-6f);
    }
    return spaces;
}

void cir_run_accelerate(const CirRun *run)
{
    const Spaces spaces = spaces_of(run->playing);
    const CirStack *stack = &run->system->stack;
    for (uint32_t i = 0; i < stack->count; i++) {
        switch (stack->items[i].kind) {
        case CIR_CONTROLLER_GRAVITY:
            fall(run, stack->items[i].values, &spaces);
            break;
        case CIR_CONTROLLER_DRAG:
            slow(run, stack->items[i].values, &spaces);
            break;
        case CIR_CONTROLLER_NOISE:
            stir(run, stack->items[i].values, &spaces);
            break;
        case CIR_CONTROLLER_VORTEX:
            whirl(run, stack->items[i].values, &spaces);
            break;
        default:
            break;
        }
    }
}

void cir_run_move(const CirRun *run)
{
    const float seconds = (float)run->playing->step_seconds;
    for (uint32_t page = 0; page < run->page_count; page++) {
        CirParticleArrays *arrays = run->pages[page]->arrays;
        const uint32_t count = run->pages[page]->first_newborn;
        for (uint32_t i = 0; i < count; i += LANE_COUNT) {
            const Vectors velocity = load(arrays->velocity, i);
            add(arrays->position, i,
                (Vectors){velocity.x * seconds, velocity.y * seconds, velocity.z * seconds});
        }
    }
}

void cir_run_count_alive(const CirRun *run)
{
    for (uint32_t number = 0; number < run->page_count; number++) {
        CirPage *page = run->pages[number];
        const float now = cir_page_now(page, run->playing);

        // A comparison that holds gives -1. The places not yet used have died at the time 0.
        Bits counts = {0};
        for (uint32_t i = 0; i < page->count; i += LANE_COUNT) {
            counts -= *(const Lanes *)&page->arrays->death[i] > now;
        }
        page->alive = (uint32_t)(counts[0] + counts[1] + counts[2] + counts[3]);
    }
}
