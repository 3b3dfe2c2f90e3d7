// A player drives through a forest of 100,000 props, of which 50 are live.
#include "cirrate/player.h"
#include "cirrate/prop.h"
#include "cirrate/transform.h"
#include "cirrate/world.h"
#include "workload.h"

#include <math.h>

enum {
    COLUMNS = 400,
    ROWS = 250,
};

#define SPACING 5.0f
#define SPEED 30.0f
#define CIRCUIT_RADIUS 500.0f

static void init(CirContext *context, void *data)
{
    const CirProp tree = {cir_name("tree.prop")};
    for (uint32_t row = 0; row < ROWS; row++) {
        for (uint32_t column = 0; column < COLUMNS; column++) {
            const float x = SPACING * (column - COLUMNS / 2.0f + cir_random_range(context, 0, 1));
            const float z = SPACING * (row - ROWS / 2.0f + cir_random_range(context, 0, 1));
            const CirEntity entity = cir_entity_create(context, "", CIR_NO_ENTITY);
            cir_entity_set_position(context, entity, (CirVec3){{x, 0, z}});
            cir_component_set(context, &cir_prop_component, entity, &tree);
        }
    }

    CirEntity *player = data;
    *player = cir_entity_create(context, "player", CIR_NO_ENTITY);
    cir_component_set(context, &cir_player_component, *player, NULL);
}

static void update(CirContext *context, void *data, float seconds)
{
    (void)seconds;
    const CirEntity *player = data;
    const float angle = cir_time_seconds(context) * SPEED / CIRCUIT_RADIUS;
    const CirVec3 position = {{CIRCUIT_RADIUS * cosf(angle), 0, CIRCUIT_RADIUS * sinf(angle)}};
    cir_entity_set_position(context, *player, position);
}

// How many are live.
static double checksum(CirEngine *engine, const void *data)
{
    (void)data;
    CirContext *context = cir_engine_context(engine);
    const CirComponentArray all = cir_component_array(context, &cir_prop_component);

    uint32_t count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        count += !cir_entity_is_null(cir_prop_instance(context, all.entities[i]));
    }
    return count;
}

const Workload props_workload = {
    .name = "props",
    .mode = CIR_ENGINE_NO_RENDER,
    .data_size = sizeof(CirEntity),
    .init = init,
    .update = update,
    .untimed_steps = 60,
    .timed_steps = 3600,
    .checksum = checksum,
};
