// Its system saves and hashes nothing. It is one so that it hears of every restore.
#include "fx/cues.h"

#include "cirrate/system.h"
#include "world/world.h"

#include <cglm/struct/vec3.h>
#include <math.h>

enum {
    MOST_REMEMBERED = 512
};

// How far other input may move a cue from its earlier self.
#define MOST_SHIFT_SECONDS 0.1
#define MOST_SHIFT_METRES 2.0

typedef struct PastCue {
    CirEffectCue cue;
    uint64_t tick;
    bool is_unclaimed;
} PastCue;

typedef struct Cues {
    PastCue past[MOST_REMEMBERED]; // A ring.
    uint64_t total;
    uint64_t forgotten_tick; // The latest of which a cue has had to make room.
} Cues;

static const CirSystem cue_system;

static uint32_t count_of(const Cues *cues)
{
    return (uint32_t)CIR_MIN(cues->total, MOST_REMEMBERED);
}

// 0 for the very same cue, and infinite for another.
static double difference_from(const CirWorld *world, const PastCue *past, CirEffectCue cue)
{
    if (!past->is_unclaimed || past->cue.key != cue.key) {
        return INFINITY;
    }

    const double ticks = fabs((double)past->tick - (double)cir_world_tick(world));
    const double time = ticks * cir_world_tick_seconds(world) / MOST_SHIFT_SECONDS;
    const double space = glms_vec3_distance(past->cue.position, cue.position) / MOST_SHIFT_METRES;
    return time <= 1 && space <= 1 ? time + space : INFINITY;
}

static bool claim(Cues *cues, const CirWorld *world, CirEffectCue cue)
{
    PastCue *nearest = NULL;
    double least = INFINITY;
    for (uint32_t i = 0; i < count_of(cues); i++) {
        const double difference = difference_from(world, &cues->past[i], cue);
        if (difference < least) {
            nearest = &cues->past[i];
            least = difference;
        }
    }

    if (nearest != NULL) {
        *nearest = (PastCue){cue, cir_world_tick(world)};
    }
    return nearest != NULL;
}

static void remember(Cues *cues, CirEffectCue cue, uint64_t tick)
{
    PastCue *place = &cues->past[cues->total++ % MOST_REMEMBERED];
    cues->forgotten_tick = CIR_MAX(cues->forgotten_tick, place->tick);
    *place = (PastCue){cue, tick};
}

bool cir_cue_is_live(const CirContext *context)
{
    return context->phase != CIR_PHASE_TICK_AGAIN || context->certainty != CIR_TICK_ORDINARY;
}

bool cir_cue_is_due(CirContext *context, CirEffectCue cue)
{
    const bool is_repeat = context->phase == CIR_PHASE_TICK_AGAIN;
    if (!cir_cue_is_live(context)) {
        return false;
    }
    if (!is_repeat && context->phase != CIR_PHASE_TICK) {
        return true;
    }

    Cues *cues = cir_system_data(context, &cue_system);
    const uint64_t tick = cir_world_tick(context->world);
    if (claim(cues, context->world, cue) || (is_repeat && tick <= cues->forgotten_tick)) {
        return false;
    }

    // An ordinary tick is never corrected.
    if (context->certainty != CIR_TICK_ORDINARY) {
        remember(cues, cue, tick);
    }
    return true;
}

static bool note_restore(CirContext *context, void *data, CirStateReader *exact, CirError *error)
{
    (void)exact;
    (void)error;

    Cues *cues = data;
    for (uint32_t i = 0; i < count_of(cues); i++) {
        cues->past[i].is_unclaimed |= cues->past[i].tick > cir_world_tick(context->world);
    }
    return true;
}

// A first run of a tick that has had its cues already follows a rewind or a load.
static void forget_undone(CirContext *context, void *data, float seconds)
{
    (void)seconds;

    Cues *cues = data;
    const uint64_t tick = cir_world_tick(context->world);
    for (uint32_t i = 0; context->phase == CIR_PHASE_TICK && i < count_of(cues); i++) {
        if (cues->past[i].tick > tick) {
            cues->past[i] = (PastCue){0};
        }
    }
    if (context->phase == CIR_PHASE_TICK && cues->forgotten_tick > tick) {
        cues->forgotten_tick = 0;
    }
}

static const CirSystem cue_system = {
    .name = "cues",
    .size = sizeof(Cues),
    .tick = forget_undone,
    .rebuild = note_restore,
};

const CirModule cir_cue_module = {
    .name = "cues",
    .systems = CIR_ALL(CirSystem, &cue_system),
};
