#include "base/math.h"
#include "cirrate/api_table.h"
#include "world/api/tables.h"
#include "world/state.h"

#include <math.h>

const CirType cir_type_world = {
    .kind = CIR_KIND_ENTITY,
    .name = "world",
    .doc = "A handle to a world.",
    .size = sizeof(CirWorldId),
};

static const CirPartition *current_partition(const CirContext *context)
{
    const CirPartitions *partitions = &context->world->partitions;
    return &partitions->items[partitions->current];
}

static CirWorldId world_current(CirContext *context)
{
    const CirPartitions *partitions = &context->world->partitions;
    return cir_partitions_handle(partitions, partitions->current);
}

static uint32_t time_tick(CirContext *context)
{
    return (uint32_t)context->world->globals.tick;
}

static float time_seconds(CirContext *context)
{
    const CirWorldGlobals *globals = &context->world->globals;
    return (float)(current_partition(context)->ticks / (double)globals->ticks_per_second);
}

static float time_delta(CirContext *context)
{
    const float rate = cir_partition_rate(current_partition(context));
    return (float)(cir_world_tick_seconds(context->world) * rate);
}

static float random_number(CirContext *context)
{
    // A float has 24 bits of precision. With more, rounding could reach 1.
    return (float)(cir_random_next(&context->world->globals.random) >> 40) * 0x1p-24f;
}

static float random_range(CirContext *context, float low, float high)
{
    return (float)(low + ((double)high - low) * random_number(context));
}

static int32_t random_integer(CirContext *context, int32_t low, int32_t high)
{
    if (low > high) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"low\" is %d, which is above \"high\", %d", low,
                      high);
        return 0;
    }

    const uint64_t span = (uint64_t)((int64_t)high - low);
    return (int32_t)(low + (int64_t)cir_random_up_to(&context->world->globals.random, span));
}

static CirVec3 random_direction(CirContext *context)
{
    // Archimedes: slices of a sphere of equal height have equal areas.
    const float height = random_range(context, -1, 1);
    const float angle = random_range(context, 0, 2 * CIR_PI);
    const float radius = sqrtf(1 - height * height);
    return (CirVec3){{radius * cosf(angle), height, radius * sinf(angle)}};
}

static void random_seed(CirContext *context, uint32_t seed)
{
    context->world->globals.random = (CirRandom){seed};
}

CIR_API_DEFINE(cir_world_api, CIR_WORLD_API);
