// What snapshots and rewinding cost for 10,000 moving entities with native components, and for
// 1,000 whose state is in Lua.
#include <stdio.h>

#include "cirrate/component.h"
#include "cirrate/timeline.h"
#include "cirrate/transform.h"
#include "cirrate/variables.h"
#include "cirrate/world.h"
#include "workload.h"

enum {
    ENTITY_COUNT = 10000,
    MINUTE = 3600, // In ticks.
};

typedef struct Mover {
    CirVec3 velocity;
} Mover;

static const CirField mover_fields[] = {{CIR_FIELD(Mover, velocity, &cir_type_vec3)}};
static const CirType mover_type = {CIR_STRUCT("mover", Mover, mover_fields)};
static const CirComponentType mover_component = {.type = &mover_type};
static const CirModule mover_module = {
    .name = "mover",
    .components = CIR_ALL(CirComponentType, &mover_component),
};

static void init(CirContext *context, void *data)
{
    (void)data;
    for (uint32_t i = 0; i < ENTITY_COUNT; i++) {
        const CirEntity entity = stage_add_cube(context, i % 8);
        cir_component_set(context, &mover_component, entity,
                          &(Mover){cir_random_direction(context)});
    }
}

static void update(CirContext *context, void *data, float seconds)
{
    (void)data;
    const CirComponentArray all = cir_component_array(context, &mover_component);
    const Mover *movers = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        CirVec3 position = cir_entity_local_position(context, all.entities[i]);
        position.x += movers[i].velocity.x * seconds;
        position.y += movers[i].velocity.y * seconds;
        position.z += movers[i].velocity.z * seconds;
        cir_entity_set_local_position(context, all.entities[i], position);
    }
}

static double time_a_minute(CirContext *context, uint32_t seconds_of_history)
{
    cir_variable_set(context, "rewind.seconds",
                     (CirAny){&cir_type_uint, {.natural = seconds_of_history}});
    const double began = milliseconds_now();
    cir_timeline_step(context, MINUTE);
    return milliseconds_now() - began;
}

static bool measure(CirEngine *engine, CirError *error)
{
    CirContext *context = cir_engine_context(engine);
    const double plain_time = time_a_minute(context, 0);
    if (!mark_copies(engine, true, error)) {
        return false;
    }

    uint64_t before = 0;
    if (!cir_engine_hash(engine, &before, error)) {
        return false;
    }

    fputs("@begin\n", stderr);
    const double time = time_a_minute(context, 60);
    fprintf(stderr, "@end steps=%d wall=%f\n", MINUTE, time);
    fprintf(stderr, "@figure without_history_ms=%f history_mib=%f\n", plain_time / MINUTE,
            (double)cir_engine_stats(engine).history_bytes / (1 << 20));

    const double began = milliseconds_now();
    cir_engine_rewind(context, MINUTE / 2, NULL);
    fprintf(stderr, "@figure rewind_30s_ms=%f\n", milliseconds_now() - began);

    uint64_t after = 0;
    cir_engine_rewind(context, MINUTE / 2, NULL);
    if (cir_call_take_error(context, error) || !cir_engine_hash(engine, &after, error)) {
        return false;
    }
    fprintf(stderr, "@check %d\n", after == before);
    return true;
}

const Workload rewind_workload = {
    .name = "rewind",
    .mode = CIR_ENGINE_NO_RENDER,
    .modules = CIR_ALL(CirModule, &mover_module),
    .init = init,
    .update = update,
    .measure = measure,
};

// Its entities are those of the project's script.
const Workload rewind_lua_workload = {
    .name = "rewind_lua",
    .mode = CIR_ENGINE_NO_RENDER,
    .measure = measure,
};
