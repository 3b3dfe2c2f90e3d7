// 20,000 entities in eight materials, each moved and drawn every frame.
#include <math.h>

#include "cirrate/rotation.h"
#include "cirrate/transform.h"
#include "cirrate/world.h"
#include "workload.h"

enum {
    CUBE_COUNT = 20000,
    TRIANGLES_PER_CUBE = 12,
};

static void init(CirContext *context, void *data)
{
    CirEntity *cubes = data;
    stage_set_up(context, (CirVec3){{0, 50, 80}});
    stage_add_sun(context);
    for (uint32_t i = 0; i < CUBE_COUNT; i++) {
        cubes[i] = stage_add_cube(context, i % 8);
    }
}

static void update(CirContext *context, void *data, float seconds)
{
    (void)seconds;
    const CirEntity *cubes = data;
    const float time = cir_time_seconds(context);

    for (uint32_t i = 0; i < CUBE_COUNT; i++) {
        const uint32_t column = i % 50;
        const uint32_t layer = i / 2000;
        const uint32_t row = i / 50 % 40;
        const float lift = 0.5f * sinf(2 * time + 0.1f * i);
        const CirVec3 position = {{2 * column - 49.0f, 2 * layer - 9.0f + lift, 2 * row - 39.0f}};
        const CirQuat turn =
            cir_rotation_from_axis(context, (CirVec3){{0, 1, 0}}, time + 0.01f * i);
        cir_entity_set_local_pose(context, cubes[i], position, turn, (CirVec3){{1, 1, 1}});
    }
}

// The number of cubes drawn. Full-screen passes add a triangle each, which the division drops.
static double checksum(CirEngine *engine, const void *data)
{
    (void)data;
    const uint64_t cube_count = cir_engine_stats(engine).triangles / TRIANGLES_PER_CUBE;
    return (double)cube_count;
}

const Workload cubes_workload = {
    .name = "cubes",
    .data_size = CUBE_COUNT * sizeof(CirEntity),
    .init = init,
    .update = update,
    .untimed_steps = 5,
    .timed_steps = 20,
    .checksum = checksum,
};
