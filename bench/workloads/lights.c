// Point lights that circle over a floor of cubes. `lights_many` has ten times as many as `lights`,
// each covering a tenth as much of the floor.
#include <math.h>

#include "cirrate/draw.h"
#include "cirrate/transform.h"
#include "cirrate/world.h"
#include "workload.h"

enum {
    CUBE_COUNT = 256,
    TRIANGLES_PER_CUBE = 12,
    MAX_LIGHT_COUNT = 2560,
};

#define FLOOR_SIDE 64.0f

typedef struct Field {
    uint32_t columns;
    uint32_t rows;
    float scale; // Of each light's range, height and circle.
    CirEntity lights[MAX_LIGHT_COUNT];
} Field;

static void add_grey(CirContext *context, const char *model, CirVec3 position, CirVec3 scale)
{
    CirMesh mesh = CIR_MESH_DEFAULTS;
    mesh.model = cir_name(model);
    mesh.material = cir_name("grey.material");

    const CirEntity entity = cir_entity_create(context, "", CIR_NO_ENTITY);
    cir_entity_set_local_pose(context, entity, position, (CirQuat){{0, 0, 0, 1}}, scale);
    cir_component_set(context, &cir_mesh_component, entity, &mesh);
}

static CirEntity add_light(CirContext *context, uint32_t color, float scale)
{
    CirLight light = CIR_LIGHT_DEFAULTS;
    light.type = CIR_LIGHT_POINT;
    light.color = (CirVec3){{color & 1 ? 1 : 0.3f, color & 2 ? 1 : 0.3f, color & 4 ? 1 : 0.3f}};
    light.intensity = 6 * scale * scale;
    light.range = 4 * scale;

    const CirEntity entity = cir_entity_create(context, "", CIR_NO_ENTITY);
    cir_component_set(context, &cir_light_component, entity, &light);
    return entity;
}

static void set_up(CirContext *context, Field *field, uint32_t columns, uint32_t rows)
{
    stage_set_up(context, (CirVec3){{0, 40, 42}});
    add_grey(context, "core/models/plane", (CirVec3){{0, 0, 0}},
             (CirVec3){{FLOOR_SIDE, 1, FLOOR_SIDE}});
    for (uint32_t i = 0; i < CUBE_COUNT; i++) {
        const uint32_t column = i % 16;
        const uint32_t row = i / 16;
        const CirVec3 position = {{4 * column - 30.0f, 0.75f, 4 * row - 30.0f}};
        add_grey(context, "core/models/cube", position, (CirVec3){{1.5f, 1.5f, 1.5f}});
    }

    field->columns = columns;
    field->rows = rows;
    field->scale = sqrtf(256.0f / (float)(columns * rows));
    for (uint32_t i = 0; i < columns * rows; i++) {
        field->lights[i] = add_light(context, 1 + i % 7, field->scale);
    }
}

static void init(CirContext *context, void *data)
{
    set_up(context, data, 16, 16);
}

static void init_many(CirContext *context, void *data)
{
    set_up(context, data, 64, 40);
}

static void update(CirContext *context, void *data, float seconds)
{
    (void)seconds;
    const Field *field = data;
    const float time = cir_time_seconds(context);

    for (uint32_t i = 0; i < field->columns * field->rows; i++) {
        const uint32_t column = i % field->columns;
        const uint32_t row = i / field->columns;
        const float angle = 2 * time + 2.4f * i;
        const CirVec3 position = {{
            FLOOR_SIDE * ((float)column / field->columns - 0.5f) + field->scale * cosf(angle),
            field->scale * 2,
            FLOOR_SIDE * ((float)row / field->rows - 0.5f) + field->scale * sinf(angle),
        }};
        cir_entity_set_position(context, field->lights[i], position);
    }
}

// The number of cubes drawn. The division drops the floor and the full-screen passes.
static double checksum(CirEngine *engine, const void *data)
{
    (void)data;
    const uint64_t cube_count = cir_engine_stats(engine).triangles / TRIANGLES_PER_CUBE;
    return (double)cube_count;
}

const Workload lights_workload = {
    .name = "lights",
    .width = 1280,
    .height = 720,
    .data_size = sizeof(Field),
    .init = init,
    .update = update,
    .untimed_steps = 5,
    .timed_steps = 20,
    .checksum = checksum,
};

const Workload lights_many_workload = {
    .name = "lights_many",
    .width = 1280,
    .height = 720,
    .data_size = sizeof(Field),
    .init = init_many,
    .update = update,
    .untimed_steps = 5,
    .timed_steps = 20,
    .checksum = checksum,
};
