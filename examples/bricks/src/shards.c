// The pieces of a broken brick: a component, and the system that moves it.
#include "bricks.h"

#include <cglm/struct.h>

#define SHARD_SECONDS 0.9f
#define SHARD_SIZE 0.26f

typedef struct Shard {
    CirVec3 velocity;
    float age;
} Shard;

static const CirField shard_fields[] = {
    {CIR_FIELD(Shard, velocity, &cir_type_vec3), .doc = "Metres a second."},
    {CIR_FIELD(Shard, age, &cir_type_float), .doc = "Seconds."},
};
static const CirType shard_type = {CIR_STRUCT("shard", Shard, shard_fields)};
static const CirComponentType shard_component = {.type = &shard_type};

void shatter(CirContext *context, CirEntity brick)
{
    const CirVec3 position = cir_entity_position(context, brick);
    const CirVec4 tint = cir_entity_get(context, brick, "mesh.tint").as.vec4;
    const CirVec3 size = glms_vec3_broadcast(SHARD_SIZE);
    cir_entity_destroy(context, brick);

    for (int i = 0; i < 12; i++) {
        Shard shard = {.velocity = glms_vec3_scale(cir_random_direction(context), 2.5f)};
        shard.velocity.y += 4.5f;

        const CirEntity entity = add_shape(context, "core/models/cube", position, size, tint);
        cir_component_set(context, &shard_component, entity, &shard);
    }
}

// Backwards, since destroying one moves the last into its place.
static void move_shards(CirContext *context, void *data, float seconds)
{
    (void)data;
    for (uint32_t i = cir_component_array(context, &shard_component).count; i-- > 0;) {
        const CirComponentArray all = cir_component_array(context, &shard_component);
        const CirEntity entity = all.entities[i];
        Shard *shard = (Shard *)all.items + i;

        shard->age += seconds;
        shard->velocity.y -= 9.81f * seconds;
        if (shard->age >= SHARD_SECONDS) {
            cir_entity_destroy(context, entity);
            continue;
        }

        const CirVec3 from = cir_entity_position(context, entity);
        const CirQuat spin = cir_rotation_from_axis(context, shard->velocity, 9 * shard->age);
        const CirVec3 size = glms_vec3_broadcast(SHARD_SIZE * (1 - shard->age / SHARD_SECONDS));
        cir_entity_set_local_pose(context, entity,
                                  glms_vec3_muladds(shard->velocity, seconds, from), spin, size);
    }
}

static const CirSystem shard_system = {.name = "shards", .tick = move_shards};

const CirModule shards_module = {
    .name = "shards",
    .components = CIR_ALL(CirComponentType, &shard_component),
    .systems = CIR_ALL(CirSystem, &shard_system),
};
