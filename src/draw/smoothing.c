// Its system saves and hashes nothing. It is one so that its data goes with the world, and so that
// it hears of every tick and every restore.
#include "draw/smoothing.h"

#include "base/variables.h"
#include "world/offsets.h"
#include "world/state.h"

#include <cglm/struct/quat.h>
#include <cglm/struct/vec3.h>
#include <math.h>

// Of a weight, or of an offset in metres or as a sine: less than this cannot be seen.
#define NEGLIGIBLE 1e-3f

static const CirVariableDesc seconds_variable = {
    .name = "net.smoothing",
    .doc = "The seconds in which drawing makes up two thirds of a correction. 0: at once.",
    .initial = {&cir_type_float, {.number = 0.1f}},
    .min = 0,
    .max = 2,
};

static const CirVariableDesc distance_variable = {
    .name = "net.snap_distance",
    .doc = "An entity that a correction moves by more metres than this is not smoothed.",
    .initial = {&cir_type_float, {.number = 4}},
    .min = 0,
    .max = 1e6,
};

typedef struct Shown {
    CirEntity entity; // Null for a free slot.
    CirPose pose;
} Shown;

typedef struct Smoothing {
    bool is_prepared;
    bool is_correcting;
    uint64_t shown_tick; // The world's, when the latest correction began.
    uint64_t first_tick; // The earliest that it went back to.
    float fade_ticks;    // 0: nothing is hidden.

    // By entity.
    CIR_ARRAY(uint64_t) jump_ticks; // The latest in which it jumped, in any run.
    CIR_ARRAY(Shown) shown;
    CIR_ARRAY(CirPoseOffset) offsets;

    CIR_ARRAY(CirEntity) corrected; // Those that the latest correction gave an offset.
} Smoothing;

static const CirSystem smoothing_system;

// NULL if the system is not registered.
static Smoothing *smoothing_of(const CirWorld *world)
{
    return cir_map_pointer(&world->data_by_system, (uintptr_t)&smoothing_system);
}

static float read_variable(const CirContext *context, const CirVariableDesc *desc)
{
    return cir_variables_find(context->variables, desc->name)->value.number;
}

static float weight_of(const Smoothing *smoothing, const CirWorld *world, float fraction)
{
    if (smoothing == NULL || smoothing->fade_ticks == 0 || smoothing->is_correcting) {
        return 0;
    }

    const float age = (float)(cir_world_tick(world) - smoothing->shown_tick) + fraction;
    const float weight = expf(-age / smoothing->fade_ticks);
    return weight < NEGLIGIBLE ? 0 : weight;
}

static bool covers(const Smoothing *smoothing, const CirWorld *world, CirEntity entity)
{
    return cir_entities_contain(&world->entities, entity) &&
           entity.index < smoothing->shown.count &&
           cir_entity_equals(smoothing->shown.items[entity.index].entity, entity) &&
           smoothing->jump_ticks.items[entity.index] <= smoothing->first_tick;
}

static void forget_offsets(Smoothing *smoothing)
{
    for (uint32_t i = 0; i < smoothing->corrected.count; i++) {
        smoothing->offsets.items[smoothing->corrected.items[i].index].is_set = false;
    }
    smoothing->corrected.count = 0;
    smoothing->fade_ticks = 0;
}

// For a state that does not follow from the one that was shown, or when memory has run out.
static void forget_all(Smoothing *smoothing)
{
    forget_offsets(smoothing);
    smoothing->is_correcting = false;
    smoothing->shown.count = 0;
    smoothing->jump_ticks.count = 0;
}

static bool make_room(Smoothing *smoothing, const CirWorld *world)
{
    CirHeap *heap = world->context->heap;
    const uint32_t count = CIR_MAX(world->transforms.capacity, smoothing->offsets.count);
    return CIR_ARRAY_RESIZE(heap, smoothing->jump_ticks, count) &&
           CIR_ARRAY_RESIZE(heap, smoothing->offsets, count) &&
           CIR_ARRAY_RESERVE(heap, smoothing->shown, count) &&
           CIR_ARRAY_RESERVE(heap, smoothing->corrected, count);
}

void cir_smoothing_prepare(CirContext *context)
{
    smoothing_of(context->world)->is_prepared = true;
}

void cir_smoothing_begin(CirContext *context)
{
    const CirWorld *world = context->world;
    Smoothing *smoothing = smoothing_of(world);
    smoothing->is_prepared = true;
    if (!make_room(smoothing, world)) {
        forget_all(smoothing);
        return;
    }

    const float weight = weight_of(smoothing, world, 0);
    smoothing->shown.count = world->entities.slots.count;
    for (uint32_t i = 0; i < smoothing->shown.count; i++) {
        Shown *shown = &smoothing->shown.items[i];
        const bool is_alive = i > 0 && cir_entities_is_alive(&world->entities, i);
        shown->entity = is_alive ? cir_entities_handle(&world->entities, i) : CIR_NO_ENTITY;
        shown->pose = world->transforms.poses[i];
        if (smoothing->offsets.items[i].is_set) {
            shown->pose = cir_pose_add_offset(shown->pose, &smoothing->offsets.items[i], weight);
        }
    }

    forget_offsets(smoothing);
    smoothing->is_correcting = true;
    smoothing->shown_tick = cir_world_tick(world);
    smoothing->first_tick = smoothing->shown_tick;
}

static CirPoseOffset offset_between(const CirPose *actual, const CirPose *shown)
{
    CirPoseOffset offset = {
        .position = glms_vec3_sub(shown->position, actual->position),
        .rotation = glms_quat_mul(shown->rotation, glms_quat_conjugate(actual->rotation)),
        .scale = glms_vec3_sub(shown->scale, actual->scale),
    };
    const float turn = glms_quat_imaglen(offset.rotation);
    const float size =
        glms_vec3_norm2(offset.position) + glms_vec3_norm2(offset.scale) + turn * turn;
    offset.is_set = size > NEGLIGIBLE * NEGLIGIBLE;
    return offset;
}

static float length_in_world(const CirTransforms *transforms, uint32_t index, CirVec3 local)
{
    const CirVec3 scale = cir_transforms_scale(transforms, transforms->links[index].parent);
    return glms_vec3_norm(glms_vec3_mul(local, scale));
}

static void measure_offsets(Smoothing *smoothing, const CirWorld *world, float snap_distance)
{
    const CirTransforms *transforms = &world->transforms;
    for (uint32_t i = 1; i < smoothing->shown.count; i++) {
        const Shown *shown = &smoothing->shown.items[i];
        if (!covers(smoothing, world, shown->entity)) {
            continue;
        }

        const CirPoseOffset offset = offset_between(&transforms->poses[i], &shown->pose);
        if (offset.is_set && length_in_world(transforms, i, offset.position) <= snap_distance) {
            smoothing->offsets.items[i] = offset;
            smoothing->corrected.items[smoothing->corrected.count++] = shown->entity;
        }
    }
}

void cir_smoothing_end(CirContext *context)
{
    const CirWorld *world = context->world;
    Smoothing *smoothing = smoothing_of(world);

    // The game may have rewound itself, loaded or restarted in the right run.
    if (!smoothing->is_correcting || cir_world_tick(world) != smoothing->shown_tick) {
        forget_all(smoothing);
        return;
    }

    measure_offsets(smoothing, world, read_variable(context, &distance_variable));
    smoothing->is_correcting = false;
    smoothing->fade_ticks =
        read_variable(context, &seconds_variable) / (float)cir_world_tick_seconds(world);
}

float cir_smoothing_weight(CirContext *context, float fraction)
{
    return weight_of(smoothing_of(context->world), context->world, fraction);
}

bool cir_smoothing_covers(CirContext *context, CirEntity entity)
{
    return covers(smoothing_of(context->world), context->world, entity);
}

static bool has_offset_above(const CirPoseOffsets *offsets, const CirLinks *links, uint32_t index)
{
    for (uint32_t at = links[index].parent; at != 0; at = links[at].parent) {
        if (at < offsets->entity_count && offsets->by_entity[at].is_set) {
            return true;
        }
    }
    return false;
}

void cir_smoothing_blend(CirWorld *world, float fraction)
{
    CirTransforms *transforms = &world->transforms;
    cir_transforms_blend(transforms, world->context->jobs, fraction);

    const Smoothing *smoothing = smoothing_of(world);
    const float weight = weight_of(smoothing, world, fraction);
    if (weight == 0) {
        return;
    }

    const CirPoseOffsets offsets = {smoothing->offsets.items, smoothing->offsets.count, weight};
    for (uint32_t i = 0; i < smoothing->corrected.count; i++) {
        const CirEntity entity = smoothing->corrected.items[i];
        if (cir_entities_contain(&world->entities, entity) &&
            offsets.by_entity[entity.index].is_set &&
            !has_offset_above(&offsets, transforms->links, entity.index)) {
            cir_transforms_offset(transforms, entity.index, &offsets, fraction);
        }
    }
}

static void note_jumps(CirContext *context, void *data, float seconds)
{
    (void)seconds;

    Smoothing *smoothing = data;
    const CirTransforms *transforms = &context->world->transforms;
    if (!smoothing->is_prepared) {
        return;
    }
    if (!make_room(smoothing, context->world)) {
        forget_all(smoothing);
        return;
    }

    for (uint32_t i = 0; i < transforms->moved_count; i++) {
        const uint32_t index = transforms->moved[i];
        if (transforms->flags[index] & CIR_TRANSFORM_JUMPED) {
            smoothing->jump_ticks.items[index] = cir_world_tick(context->world);
            smoothing->offsets.items[index].is_set = false;
        }
    }
}

static bool note_restore(CirContext *context, void *data, CirStateReader *exact, CirError *error)
{
    (void)exact;
    (void)error;

    Smoothing *smoothing = data;
    if (smoothing->is_correcting) {
        smoothing->first_tick = CIR_MIN(smoothing->first_tick, cir_world_tick(context->world));
    } else {
        forget_all(smoothing);
    }
    return true;
}

static void destroy(CirContext *context, void *data)
{
    Smoothing *smoothing = data;
    CIR_ARRAY_FREE(context->heap, smoothing->jump_ticks);
    CIR_ARRAY_FREE(context->heap, smoothing->shown);
    CIR_ARRAY_FREE(context->heap, smoothing->offsets);
    CIR_ARRAY_FREE(context->heap, smoothing->corrected);
}

static const CirSystem smoothing_system = {
    .name = "smoothing",
    .size = sizeof(Smoothing),
    .destroy = destroy,
    .tick = note_jumps,
    .rebuild = note_restore,
};

const CirModule cir_smoothing_module = {
    .name = "smoothing",
    .systems = CIR_ALL(CirSystem, &smoothing_system),
    .variables = CIR_ALL(CirVariableDesc, &seconds_variable, &distance_variable),
};
