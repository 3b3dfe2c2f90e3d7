// 2,000 cubes fall into a pit, and never sleep.
#include <stdio.h>

#include "cirrate/physics.h"
#include "cirrate/rotation.h"
#include "cirrate/transform.h"
#include "cirrate/variables.h"
#include "workload.h"

enum {
    BODY_COUNT = 2000,
    TICK_COUNT = 300,
    COPY_COUNT = 50,
};

static CirEntity add_box(CirContext *context, CirVec3 position, float angle, CirVec3 size)
{
    const CirEntity entity = cir_entity_create(context, "", CIR_NO_ENTITY);
    const CirQuat rotation = cir_rotation_from_axis(context, (CirVec3){{1, 2, 3}}, angle);
    cir_entity_set_local_pose(context, entity, position, rotation, size);
    cir_component_set(context, &cir_collider_component, entity, NULL);
    return entity;
}

static void init(CirContext *context, void *data)
{
    (void)data;
    cir_physics_set_gravity(context, (CirVec3){{0, -9.8f, 0}});
    add_box(context, (CirVec3){{0, -1, 0}}, 0, (CirVec3){{24, 2, 24}});
    for (int side = -11; side <= 11; side += 22) {
        add_box(context, (CirVec3){{(float)side, 20, 0}}, 0, (CirVec3){{2, 40, 24}});
        add_box(context, (CirVec3){{0, 20, (float)side}}, 0, (CirVec3){{24, 40, 2}});
    }

    const CirBody body = {.mass = 1, .gravity_scale = 1, .continuous = true};
    for (uint32_t i = 0; i < BODY_COUNT; i++) {
        const uint32_t layer = i / 100 + 1;
        const uint32_t row = i / 10 % 10;
        const CirVec3 position = {{1.8f * (i % 10 - 4.5f), 1.8f * layer, 1.8f * (row - 4.5f)}};
        const CirEntity entity = add_box(context, position, (float)i, (CirVec3){{1, 1, 1}});
        cir_component_set(context, &cir_body_component, entity, &body);
    }
}

static double mean_height(CirContext *context)
{
    const CirComponentArray bodies = cir_component_array(context, &cir_body_component);
    double sum = 0;
    for (uint32_t i = 0; i < bodies.count; i++) {
        sum += cir_entity_position(context, bodies.entities[i]).y;
    }
    return sum / bodies.count;
}

// Each restore undoes a tick. It includes making the shapes and the tree follow, which physics
// leaves until it is next asked something.
static bool mark_piled_copies(CirEngine *engine, CirError *error)
{
    CirContext *context = cir_engine_context(engine);
    const CirEntity first = cir_component_array(context, &cir_body_component).entities[0];
    double snapshot_time = 0;
    double restore_time = 0;
    for (uint32_t i = 0; i < COPY_COUNT; i++) {
        double began = milliseconds_now();
        CirSnapshot *snapshot = cir_engine_snapshot(engine, error);
        snapshot_time += milliseconds_now() - began;
        bool succeeded = snapshot != NULL && cir_engine_step(engine, error);

        began = milliseconds_now();
        succeeded = succeeded && cir_engine_restore(engine, snapshot, error);
        cir_body_center_of_mass(context, first);
        restore_time += milliseconds_now() - began;

        cir_engine_free_snapshot(engine, snapshot);
        if (!succeeded) {
            return false;
        }
    }

    fprintf(stderr, "@figure snapshot_ms=%f restore_ms=%f\n", snapshot_time / COPY_COUNT,
            restore_time / COPY_COUNT);
    return true;
}

static bool measure(CirEngine *engine, CirError *error)
{
    CirContext *context = cir_engine_context(engine);
    cir_variable_set(context, "rewind.seconds", (CirAny){&cir_type_uint, {.natural = 0}});

    fputs("@begin\n", stderr);
    const double began = milliseconds_now();
    for (uint32_t tick = 0; tick < TICK_COUNT; tick++) {
        if (!cir_engine_step(engine, error)) {
            return false;
        }
    }
    fprintf(stderr, "@end steps=%d wall=%f\n", TICK_COUNT, milliseconds_now() - began);
    fprintf(stderr, "@check %f\n", mean_height(context));
    return mark_piled_copies(engine, error);
}

const Workload bodies_workload = {
    .name = "bodies",
    .mode = CIR_ENGINE_NO_RENDER,
    .init = init,
    .measure = measure,
};
