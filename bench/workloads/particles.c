// A hundred effects keep a million particles alive.
#include <stdio.h>

#include "cirrate/effect.h"
#include "cirrate/timeline.h"
#include "cirrate/transform.h"
#include "cirrate/variables.h"
#include "workload.h"

enum {
    SIDE = 10,
    UNTIMED_TICKS = 200,
    TIMED_TICKS = 200,
    TIMED_FRAMES = 10,
};

static void init(CirContext *context, void *data)
{
    (void)data;
    cir_variable_set(context, "particles.budget", (CirAny){&cir_type_uint, {.natural = 2000000}});
    stage_set_up(context, (CirVec3){{0, 60, 90}});

    CirEffect effect = CIR_EFFECT_DEFAULTS;
    effect.file = cir_name("storm.effect");
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const uint32_t column = i % SIDE;
        const uint32_t row = i / SIDE;
        const CirEntity entity = cir_entity_create(context, "", CIR_NO_ENTITY);
        cir_entity_set_local_position(context, entity,
                                      (CirVec3){{6.0f * column - 27, 0, 6.0f * row - 27}});
        cir_component_set(context, &cir_effect_component, entity, &effect);
    }
}

static bool draw_frames(CirEngine *engine, uint32_t count, CirError *error)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!cir_engine_step(engine, error)) {
            return false;
        }
    }
    return cir_engine_finish(engine, error);
}

static bool measure(CirEngine *engine, CirError *error)
{
    CirContext *context = cir_engine_context(engine);
    if (!draw_frames(engine, 1, error)) {
        return false;
    }
    cir_timeline_step(context, UNTIMED_TICKS);

    fputs("@begin\n", stderr);
    const double began = milliseconds_now();
    cir_timeline_step(context, TIMED_TICKS);
    fprintf(stderr, "@end steps=%d wall=%f\n", TIMED_TICKS, milliseconds_now() - began);

    // The first frames grow the memory that the rest use.
    if (!draw_frames(engine, 4, error)) {
        return false;
    }
    const double frames_began = milliseconds_now();
    if (!draw_frames(engine, TIMED_FRAMES, error)) {
        return false;
    }
    fprintf(stderr, "@figure frame_ms=%f\n", (milliseconds_now() - frames_began) / TIMED_FRAMES);
    fprintf(stderr, "@check %u\n", cir_effect_particle_count(context));
    return !cir_call_take_error(context, error);
}

const Workload particles_workload = {
    .name = "particles",
    .mode = CIR_ENGINE_NULL_GPU,
    .init = init,
    .measure = measure,
};
