// The physics module, and its tick: takes what has changed, then steps each of the game's worlds.
#include "physics/system.h"

#include "base/variables.h"
#include "cirrate/draw.h"
#include "physics/cooked.h"
#include "physics/frame.h"
#include "physics/joints.h"
#include "physics/records.h"
#include "physics/step.h"
#include "physics/sync.h"
#include "world/state.h"

// A world that runs fast takes several steps in a tick, and past this many, longer ones.
#define MOST_STEPS 16.0f

static const CirVariableDesc gravity_variable = {
    .name = CIR_GRAVITY_VARIABLE,
    .doc = "The acceleration of a falling body, in metres a second squared.",
    .initial = {&cir_type_vec3, {.vec3 = {{0, -9.81f, 0}}}},
    .min = -1e4,
    .max = 1e4,
    .is_state = true,
};

static const CirVariableDesc iterations_variable = {
    .name = "physics.iterations",
    .doc = "The solver's least passes in a step. More make big piles and long chains stiffer.",
    .initial = {&cir_type_uint, {.natural = 10}},
    .min = 1,
    .max = 1000,
    .is_state = true,
};

static bool create(CirContext *context, void *data, CirError *error)
{
    (void)error;
    CirPhysics *physics = data;
    physics->context = context;
    physics->colliders = cir_world_store(context->world, &cir_collider_component);
    physics->bodies = cir_world_store(context->world, &cir_body_component);
    physics->meshes = cir_world_store(context->world, &cir_mesh_component);
    physics->group_bits.heap = context->heap;
    context->world->rules = &cir_physics_rules;
    return true;
}

static void destroy(CirContext *context, void *data)
{
    CirPhysics *physics = data;
    CirHeap *heap = context->heap;
    for (uint32_t i = 0; i < physics->solids.by_entity.count; i++) {
        CirSolid *solid = cir_physics_solid(physics, i);
        if (solid != NULL) {
            solid->leaf = 0; // The trees go as a whole.
            cir_solid_drop(physics, solid);
        }
    }
    for (uint32_t slot = 0; slot < CIR_MAX_WORLDS; slot++) {
        CirSpace *space = &physics->spaces[slot];
        CIR_ARRAY_FREE(heap, space->tree.nodes);
        CIR_ARRAY_FREE(heap, space->pairs);
        CIR_ARRAY_FREE(heap, space->fresh);
        CIR_ARRAY_FREE(heap, space->contacts);
    }

    cir_joints_free(physics);
    cir_cooked_shapes_free(physics);
    cir_bullet_world_destroy(physics->bullet);
    cir_records_free(&physics->solids, heap);
    cir_records_free(&physics->rigids, heap);
    cir_map_free(&physics->group_bits);
    CIR_ARRAY_FREE(heap, physics->makings);
    CIR_ARRAY_FREE(heap, physics->stepped);
    CIR_ARRAY_FREE(heap, physics->links);
    CIR_ARRAY_FREE(heap, physics->unpaired);
    CIR_ARRAY_FREE(heap, physics->new_pairs);
    CIR_ARRAY_FREE(heap, physics->merged_pairs);
    CIR_ARRAY_FREE(heap, physics->next_contacts);
    CIR_ARRAY_FREE(heap, physics->work);
    CIR_ARRAY_FREE(heap, physics->neighbor_counts);
    CIR_ARRAY_FREE(heap, physics->stirred);
    CIR_ARRAY_FREE(heap, physics->paths.nodes);
    CIR_ARRAY_FREE(heap, physics->shifts);
}

static CirScalar variable_value(const CirContext *context, const CirVariableDesc *desc)
{
    const CirVariables *all = context->variables;
    const CirVariable *variable = all == NULL ? NULL : cir_variables_find(all, desc->name);
    return variable == NULL ? desc->initial.as : variable->value;
}

CirVec3 cir_physics_find_gravity(const CirContext *context)
{
    return variable_value(context, &gravity_variable).vec3;
}

void cir_physics_wake_all(CirPhysics *physics)
{
    CirBody *bodies = physics->bodies->items.items;
    for (uint32_t i = 0; i < physics->bodies->items.count; i++) {
        cir_body_rouse(&bodies[i]);
    }
}

static void clear_changes(CirPhysics *physics)
{
    cir_change_queue_clear(&physics->bodies->changes);
    cir_change_queue_clear(&physics->colliders->changes);
    physics->seen_body_changes = 0;
    physics->seen_collider_changes = 0;
}

// A body that is added may start asleep, but one that is edited or moved wakes.
static void rouse_edited_bodies(CirPhysics *physics)
{
    const CirEntities *entities = &physics->context->world->entities;
    const CirChangeQueue *queue = &physics->bodies->changes;
    for (uint32_t i = 0; i < queue->changes.count; i++) {
        const CirQueuedChange *change = &queue->changes.items[i];
        CirBody *body = cir_store_find(physics->bodies, change->entity.index);
        if (body != NULL && change->kind != CIR_COMPONENT_ADDED &&
            cir_entities_contain(entities, change->entity)) {
            cir_body_rouse(body);
        }
    }
}

// Needs room in `stirred`.
static void stir_edited_solids(CirPhysics *physics)
{
    const CirChangeQueue *queue = &physics->colliders->changes;
    for (uint32_t i = 0; i < queue->changes.count; i++) {
        const CirQueuedChange *change = &queue->changes.items[i];
        CirSolid *solid = cir_physics_solid(physics, change->entity.index);
        if (solid != NULL && cir_entity_equals(solid->entity, change->entity)) {
            const uint8_t stir =
                change->kind == CIR_COMPONENT_ADDED ? CIR_STIR_ADDED : CIR_STIR_CHANGED;
            solid->stir = CIR_MAX(solid->stir, stir);
            physics->stirred.items[physics->stirred.count++] = change->entity;
        }
    }
}

static void settle_solids(CirPhysics *physics)
{
    for (uint32_t i = 0; i < physics->stirred.count; i++) {
        cir_physics_solid(physics, physics->stirred.items[i].index)->stir = CIR_STIR_NONE;
    }
    physics->stirred.count = 0;
}

// An edit of a model changes a cooked shape, but no collider. What sleeps on it must still be told.
static bool has_outdated_contact(const CirPhysics *physics, const CirContacts *contacts)
{
    for (uint32_t i = 0; i < contacts->count; i++) {
        const CirContact *contact = &contacts->items[i];
        const CirSolid *first = cir_physics_solid(physics, contact->colliders[0].index);
        const CirSolid *second = cir_physics_solid(physics, contact->colliders[1].index);
        if (first != NULL && second != NULL &&
            contact->signature != cir_pair_signature(first, second)) {
            return true;
        }
    }
    return false;
}

static bool take_new_shapes(CirPhysics *physics)
{
    bool is_outdated = false;
    for (uint32_t slot = 0; physics->may_have_new_shapes && slot < CIR_MAX_WORLDS; slot++) {
        is_outdated |= has_outdated_contact(physics, &physics->spaces[slot].contacts);
    }
    physics->may_have_new_shapes = false;
    return is_outdated;
}

static bool step_world(CirStep step, float tick_seconds)
{
    CirPhysics *physics = step.physics;
    const CirPartition *clock = &physics->context->world->partitions.items[step.slot];
    const float rate = clock->exists ? cir_partition_rate(clock) : 0;
    const float count = glm_clamp(ceilf(rate), 1, MOST_STEPS);

    // The solver divides by the step, so one that is all but nothing counts as a pause.
    step.seconds = rate < 1e-4f ? 0 : tick_seconds * rate / count;
    bool succeeded = true;
    step.step_count = (uint32_t)count;
    for (step.steps_left = step.step_count; succeeded && step.steps_left > 0; step.steps_left--) {
        succeeded = cir_step_run(&step);

        // The queues now hold the step's own moves, which are followed but disturb nothing.
        cir_physics_sync(physics->context);
        clear_changes(physics);
        succeeded = succeeded && !physics->must_sync_all;
    }
    return succeeded;
}

// A bit for each world that has something to do. It depends on the state alone, but for `fresh`,
// which by itself leads to no change of state.
static uint32_t find_busy_spaces(const CirPhysics *physics)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < physics->bodies->entities.count; i++) {
        bits |= 1U << cir_physics_rigid(physics, physics->bodies->entities.items[i].index)->space;
    }
    for (uint32_t slot = 0; slot < CIR_MAX_WORLDS; slot++) {
        const CirSpace *space = &physics->spaces[slot];
        bits |= (uint32_t)(space->contacts.count > 0 || space->fresh.count > 0) << slot;
    }
    return bits;
}

static bool step_worlds(CirPhysics *physics, float seconds)
{
    CirContext *context = physics->context;
    const uint32_t collider_changes = physics->colliders->changes.changes.count;
    if (!CIR_ARRAY_RESERVE(context->heap, physics->stirred, collider_changes)) {
        return false;
    }

    CirStep step = {
        .physics = physics,
        .gravity = cir_physics_find_gravity(context),
        .iterations = variable_value(context, &iterations_variable).natural,
        .has_edits = collider_changes > 0 || physics->bodies->changes.changes.count > 0,
    };
    step.has_edits |= take_new_shapes(physics);
    cir_joints_follow(physics);
    rouse_edited_bodies(physics);
    stir_edited_solids(physics);
    clear_changes(physics);

    bool succeeded = true;
    const uint32_t busy_spaces = find_busy_spaces(physics);
    for (step.slot = 0; succeeded && step.slot < CIR_MAX_WORLDS; step.slot++) {
        step.space = &physics->spaces[step.slot];
        succeeded = !(busy_spaces >> step.slot & 1) || step_world(step, seconds);
    }
    settle_solids(physics);
    return succeeded;
}

// The first tick with bodies finds no last gravity, and lets those that start asleep lie.
static void follow_gravity(CirPhysics *physics)
{
    const CirVec3 gravity = cir_physics_find_gravity(physics->context);
    if (physics->has_last_gravity && !glms_vec3_eqv(gravity, physics->last_gravity)) {
        cir_physics_wake_all(physics);
    }
    physics->last_gravity = gravity;
    physics->has_last_gravity = true;
}

static void tick(CirContext *context, void *data, float seconds)
{
    CirPhysics *physics = data;
    cir_physics_sync(context);
    if (physics->bodies->items.count > 0) {
        follow_gravity(physics);
    }

    if (physics->bullet == NULL && !physics->must_sync_all) {
        cir_joints_follow(physics);
        clear_changes(physics);
    } else if (physics->must_sync_all || !step_worlds(physics, seconds)) {
        cir_call_fail_memory(context);
    }

    if (physics->fault.code != CIR_OK) {
        cir_call_fail(context, physics->fault.code, "%s", physics->fault.message);
        physics->fault.code = CIR_OK;
    }
}

const CirSystem cir_physics_system = {
    .name = "physics",
    .size = sizeof(CirPhysics),
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .save = cir_physics_save,
    .restore = cir_physics_restore,
    .list = cir_physics_list,
    .rebuild = cir_physics_rebuild,
};

const CirModule cir_physics_module = {
    .name = "physics",
    .resource_types = CIR_ALL(CirResourceType, &cir_physics_material_resource),
    .components = CIR_ALL(CirComponentType, &cir_collider_component, &cir_body_component),
    .systems = CIR_ALL(CirSystem, &cir_physics_system),
    .variables = CIR_ALL(CirVariableDesc, &gravity_variable, &iterations_variable),
    .apis = CIR_ALL(CirApi, &cir_physics_api),
};
