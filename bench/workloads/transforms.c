// 2,500 trees of 40 entities. A tick turns every root, and so updates 100,000 world matrices.
#include "cirrate/rotation.h"
#include "cirrate/transform.h"
#include "cirrate/world.h"
#include "workload.h"

enum {
    TREE_COUNT = 2500,
    TREE_SIZE = 1 + 3 + 9 + 27,
};

// Each tree's root comes first, and the children of node n are 3n + 1 to 3n + 3.
typedef CirEntity Tree[TREE_SIZE];

static void grow(CirContext *context, Tree tree)
{
    for (uint32_t node = 1; node < TREE_SIZE; node++) {
        const float branch = (float)((node - 1) % 3);
        const CirVec3 position = {{branch - 1, 1, 0.5f}};
        const CirQuat turn = cir_rotation_from_angles(context, 0, 0, 0.3f * (branch + 1));

        tree[node] = cir_entity_create(context, "", tree[(node - 1) / 3]);
        cir_entity_set_local_pose(context, tree[node], position, turn, (CirVec3){{1, 1, 1}});
    }
}

static void init(CirContext *context, void *data)
{
    Tree *trees = data;
    for (uint32_t i = 0; i < TREE_COUNT; i++) {
        const uint32_t column = i % 50;
        const uint32_t row = i / 50;
        const CirVec3 position = {{10 * column - 245.0f, 0, 10 * row - 245.0f}};

        trees[i][0] = cir_entity_create(context, "", CIR_NO_ENTITY);
        cir_entity_set_local_position(context, trees[i][0], position);
        grow(context, trees[i]);
    }
}

static void update(CirContext *context, void *data, float seconds)
{
    (void)seconds;
    Tree *trees = data;
    const float time = cir_time_seconds(context);

    for (uint32_t i = 0; i < TREE_COUNT; i++) {
        const float angle = time + 0.001f * i;
        const CirQuat turn = cir_rotation_from_axis(context, (CirVec3){{0, 1, 0}}, angle);
        cir_entity_set_local_rotation(context, trees[i][0], turn);
    }
}

// The mean of x + 2y + 3z over every position in the world.
static double checksum(CirEngine *engine, const void *data)
{
    const CirEntity *entities = data;
    double sum = 0;
    for (uint32_t i = 0; i < TREE_COUNT * TREE_SIZE; i++) {
        const CirVec3 position = cir_entity_position(cir_engine_context(engine), entities[i]);
        sum += position.x + 2.0 * position.y + 3.0 * position.z;
    }
    return sum / (TREE_COUNT * TREE_SIZE);
}

const Workload transforms_workload = {
    .name = "transforms",
    .mode = CIR_ENGINE_NO_RENDER,
    .data_size = TREE_COUNT * sizeof(Tree),
    .init = init,
    .update = update,
    .untimed_steps = 10,
    .timed_steps = 100,
    .checksum = checksum,
};
