// The forces, eight particles at a time. The dead go along, which is quicker than leaving them out.
//
// A page goes through the whole stack while it is in the nearest cache.
#include "fx/particles/swarm.h"

#include "fx/particles/chance.h"

#include <cglm/struct.h>

// Both versions do the same operations in the same order, so they give the same bits.
#if defined(__x86_64__) && defined(__GLIBC__)
#define WIDE_WHERE_POSSIBLE __attribute__((target_clones("avx2", "default")))
#else
#define WIDE_WHERE_POSSIBLE
#endif

// What takes lanes is always inlined, so it does not matter that the two would pass them otherwise.
#define INLINED static inline __attribute__((always_inline))
#pragma GCC diagnostic ignored "-Wpsabi"

#define LONGEST_SKIPPED_STEP 0.021

enum {
    LANE_COUNT = 8,
    WAVE_COUNT = 6,
};

typedef float Lanes __attribute__((vector_size(LANE_COUNT * 4), aligned(4), may_alias));
typedef int32_t Bits __attribute__((vector_size(LANE_COUNT * 4), aligned(4), may_alias));

// One number of each particle of a page.
typedef Lanes Column[CIR_PAGE_SIZE / LANE_COUNT];

// Each velocity becomes `kept` of itself, plus `change`.
typedef struct Blend {
    float kept;
    CirVec3 change;
} Blend;

typedef struct Stir {
    float to_turns;
    float push;
    float phases[WAVE_COUNT];
} Stir;

typedef struct Whirl {
    CirVec3 center;
    CirVec3 axis;
    CirVec3 turn;
    float pull;
    float radius_2;
} Whirl;

// A controller, as it acts in one step and in the space of the particles.
typedef struct Force {
    CirControllerKind kind;
    union {
        Blend blend;
        Stir stir;
        Whirl whirl;
    };
} Force;

typedef struct Forces {
    Force items[CIR_SYSTEM_MAX_CONTROLLERS];
    uint32_t count;
} Forces;

// How an effect's own space and the world's lie in that of its particles.
typedef struct Spaces {
    CirAffine from_effect;
    CirAffine from_world;
    float scale; // Of `from_effect`.
    float seconds;
} Spaces;

static Blend prepare_gravity(const CirGravityController *gravity, const Spaces *spaces)
{
    const CirVec3 pull = cir_affine_direction(&spaces->from_world, gravity->acceleration);
    return (Blend){1, glms_vec3_scale(pull, spaces->seconds)};
}

static Blend prepare_drag(const CirDragController *drag, const Spaces *spaces)
{
    // It keeps velocities from dwindling to subnormal numbers, which are slow to work with.
    const float breath = 1e-12f;

    const float kept = expf(-drag->amount * spaces->seconds);
    const CirVec3 wind = cir_affine_direction(&spaces->from_world, drag->wind);
    return (Blend){kept, glms_vec3_adds(glms_vec3_scale(wind, 1 - kept), breath)};
}

static Stir prepare_noise(const CirNoiseController *noise, const Spaces *spaces,
                          const CirPlaying *playing)
{
    Stir stir = {
        .to_turns = 0.5f / (noise->size * spaces->scale),
        .push = 16 * noise->strength * spaces->scale * spaces->seconds,
    };

    // Each wave drifts at a speed of its own, so that the pattern does not repeat.
    static const double drifts[WAVE_COUNT] = {0.31, -0.43, 0.37, -0.59, 0.53, -0.67};
    CirChance chance = cir_chance_for(playing->seed, 0);
    for (uint32_t i = 0; i < WAVE_COUNT; i++) {
        const double turns = playing->age * noise->frequency * drifts[i];
        stir.phases[i] = (float)(turns - floor(turns)) + cir_chance_share(&chance);
    }
    return stir;
}

// At the distance d, the acceleration is 2 r d / (r r + d d) of its greatest.
static Whirl prepare_vortex(const CirVortexController *vortex, const Spaces *spaces)
{
    const CirVec3 axis =
        glms_vec3_normalize(cir_affine_direction(&spaces->from_effect, vortex->axis));
    const float radius = vortex->radius * spaces->scale;
    const float gain = 2 * radius * spaces->scale * spaces->seconds;
    return (Whirl){
        .center = cir_affine_point(&spaces->from_effect, vortex->center),
        .axis = axis,
        .turn = glms_vec3_scale(axis, vortex->strength * gain),
        .pull = vortex->pull * gain,
        .radius_2 = radius * radius,
    };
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

// Two blends in a row are one.
static void add_blend(Forces *forces, Blend blend)
{
    Force *last = forces->count == 0 ? NULL : &forces->items[forces->count - 1];
    if (last != NULL && last->kind == CIR_CONTROLLER_DRAG) {
        last->blend.kept *= blend.kept;
        last->blend.change = glms_vec3_muladds(last->blend.change, blend.kept, blend.change);
    } else {
        forces->items[forces->count++] = (Force){CIR_CONTROLLER_DRAG, .blend = blend};
    }
}

// Noise and vortices cost the most and change slowly. So in short steps they take turns, and each
// acts in every second one for twice as long. `number` counts those before it in the stack.
static void add_field(Forces *forces, CirController controller, uint32_t number, Spaces spaces,
                      const CirPlaying *playing)
{
    if (playing->step_seconds < LONGEST_SKIPPED_STEP) {
        if (fmod(round(playing->age / playing->step_seconds) + number, 2) != 0) {
            return;
        }
        spaces.seconds *= 2;
    }

    Force *force = &forces->items[forces->count++];
    force->kind = controller.kind;
    if (controller.kind == CIR_CONTROLLER_NOISE) {
        force->stir = prepare_noise(controller.values, &spaces, playing);
    } else {
        force->whirl = prepare_vortex(controller.values, &spaces);
    }
}

static void prepare_forces(Forces *forces, const CirRun *run)
{
    const Spaces spaces = spaces_of(run->playing);
    const CirStack *stack = &run->system->stack;
    uint32_t field_count = 0;
    forces->count = 0;
    for (uint32_t i = 0; i < stack->count; i++) {
        const CirController controller = stack->items[i];
        switch (controller.kind) {
        case CIR_CONTROLLER_GRAVITY:
            add_blend(forces, prepare_gravity(controller.values, &spaces));
            break;
        case CIR_CONTROLLER_DRAG:
            add_blend(forces, prepare_drag(controller.values, &spaces));
            break;
        case CIR_CONTROLLER_NOISE:
        case CIR_CONTROLLER_VORTEX:
            add_field(forces, controller, field_count++, spaces, run->playing);
            break;
        default:
            break;
        }
    }
}

INLINED Column *positions(CirParticleArrays *arrays)
{
    return (Column *)arrays->position;
}

INLINED Column *velocities(CirParticleArrays *arrays)
{
    return (Column *)arrays->velocity;
}

INLINED void blend(Blend force, CirParticleArrays *arrays, uint32_t count)
{
    Column *velocity = velocities(arrays);
    for (uint32_t i = 0; i < count; i++) {
        velocity[0][i] = velocity[0][i] * force.kept + force.change.x;
        velocity[1][i] = velocity[1][i] * force.kept + force.change.y;
        velocity[2][i] = velocity[2][i] * force.kept + force.change.z;
    }
}

// Much like a sine of that many turns, but from -1/16 to 1/16: two arcs of parabolas.
INLINED Lanes wave(Lanes turns)
{
    // A sum with this has no bits left for a fraction, so it rounds.
    const float rounder = 0x1.8p23f;

    const Lanes part = turns - ((turns + rounder) - rounder);
    return part * (0.5f - (Lanes)((Bits)part & INT32_MAX));
}

// Each axis is pushed by a wave along the next, which a wave along the third bends. None depends on
// itself, so the flow neither gathers particles nor scatters them.
INLINED void stir(const Stir *force, CirParticleArrays *arrays, uint32_t count)
{
    const float bend = 6;
    const float to_turns = force->to_turns;
    const float push = force->push;

    for (int axis = 0; axis < 3; axis++) {
        const Lanes *second = positions(arrays)[(axis + 1) % 3];
        const Lanes *third = positions(arrays)[(axis + 2) % 3];
        const float phase = force->phases[axis];
        const float bend_phase = force->phases[axis + 3];
        Lanes *velocity = velocities(arrays)[axis];

        // As one loop, each turn would be too long a chain for the processor to overlap the next.
        Column turns;
        for (uint32_t i = 0; i < count; i++) {
            turns[i] = second[i] * to_turns + phase + bend * wave(third[i] * to_turns + bend_phase);
        }
        for (uint32_t i = 0; i < count; i++) {
            velocity[i] += push * wave(turns[i]);
        }
    }
}

INLINED void whirl(Whirl force, CirParticleArrays *arrays, uint32_t count)
{
    Column *position = positions(arrays);
    Column *velocity = velocities(arrays);
    Column out[3];
    for (uint32_t i = 0; i < count; i++) {
        const Lanes x = position[0][i] - force.center.x;
        const Lanes y = position[1][i] - force.center.y;
        const Lanes z = position[2][i] - force.center.z;
        const Lanes along = x * force.axis.x + y * force.axis.y + z * force.axis.z;
        out[0][i] = x - along * force.axis.x;
        out[1][i] = y - along * force.axis.y;
        out[2][i] = z - along * force.axis.z;
    }

    for (uint32_t i = 0; i < count; i++) {
        const Lanes x = out[0][i];
        const Lanes y = out[1][i];
        const Lanes z = out[2][i];
        const Lanes weight = 1 / ((force.radius_2 + x * x) + (y * y + z * z));
        velocity[0][i] += weight * (force.turn.y * z - force.turn.z * y - force.pull * x);
        velocity[1][i] += weight * (force.turn.z * x - force.turn.x * z - force.pull * y);
        velocity[2][i] += weight * (force.turn.x * y - force.turn.y * x - force.pull * z);
    }
}

INLINED void advance(float seconds, CirParticleArrays *arrays, uint32_t count)
{
    Column *position = positions(arrays);
    Column *velocity = velocities(arrays);
    for (uint32_t i = 0; i < count; i++) {
        position[0][i] += velocity[0][i] * seconds;
        position[1][i] += velocity[1][i] * seconds;
        position[2][i] += velocity[2][i] * seconds;
    }
}

// Pages lie anywhere, so the processor cannot guess the next. This asks for one part of it.
INLINED void read_ahead(const CirParticleArrays *next, uint32_t part, uint32_t part_count)
{
    const uint32_t line_count = offsetof(CirParticleArrays, death) / CIR_CACHE_LINE;
    for (size_t line = part; line < line_count; line += part_count) {
        __builtin_prefetch((const char *)next + line * CIR_CACHE_LINE);
    }
}

WIDE_WHERE_POSSIBLE static void move_page(const CirPage *page, const CirParticleArrays *next,
                                          const Forces *forces, float seconds)
{
    const uint32_t count = (page->first_newborn + LANE_COUNT - 1) / LANE_COUNT;
    for (uint32_t i = 0; i < forces->count; i++) {
        const Force *force = &forces->items[i];
        read_ahead(next, i, forces->count + 1);
        if (force->kind == CIR_CONTROLLER_NOISE) {
            stir(&force->stir, page->arrays, count);
        } else if (force->kind == CIR_CONTROLLER_VORTEX) {
            whirl(force->whirl, page->arrays, count);
        } else {
            blend(force->blend, page->arrays, count);
        }
    }

    read_ahead(next, forces->count, forces->count + 1);
    advance(seconds, page->arrays, count);
}

void cir_run_move(const CirRun *run)
{
    Forces forces;
    prepare_forces(&forces, run);

    const float seconds = run->colliders == NULL ? (float)run->playing->step_seconds : 0;
    const uint32_t last = run->page_count - 1;
    for (uint32_t i = 0; i < run->page_count; i++) {
        __builtin_prefetch(run->pages[CIR_MIN(i + 2, last)]);
        const CirPage *next = run->pages[CIR_MIN(i + 1, last)];
        move_page(run->pages[i], next->arrays, &forces, seconds);
    }
}

// The places not yet used have died at the time 0.
WIDE_WHERE_POSSIBLE static uint32_t count_alive(const CirPage *page, float now)
{
    // A comparison that holds gives -1.
    Bits counts = {0};
    for (uint32_t i = 0; i < page->count; i += LANE_COUNT) {
        counts -= *(const Lanes *)&page->arrays->death[i] > now;
    }

    int32_t total = 0;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        total += counts[lane];
    }
    return (uint32_t)total;
}

void cir_run_count_alive(const CirRun *run)
{
    for (uint32_t i = 0; i < run->page_count; i++) {
        CirPage *page = run->pages[i];
        const float now = cir_page_now(page, run->playing);
        const bool is_whole = now < page->first_death && run->system->collide == NULL;
        page->alive = is_whole ? page->count : count_alive(page, now);
    }
}
