#include "world/choice.h"
#include "world/presence.h"
#include "world/state.h"

#include "base/error_filter.h"
#include "base/name.h"
#include "cirrate/profiler.h"

#include <stdio.h>

enum {
    DEFAULT_TICKS_PER_SECOND = 60
};

static bool index_fields(CirWorld *world, uint32_t store_index)
{
    const CirType *type = world->stores.items[store_index].component->type;
    for (uint32_t i = 0; i < type->field_count; i++) {
        char path[256];
        snprintf(path, sizeof path, "%s.%s", type->name, type->fields[i].name);

        const CirMapValue place = {.number = (uint64_t)store_index << 32 | i};
        if (!cir_map_put(&world->field_by_name, cir_name_hash(path), place)) {
            return false;
        }
    }
    return true;
}

static bool create_stores(CirWorld *world, CirError *error)
{
    const CirContext *context = world->context;
    const CirComponentType *component = NULL;
    for (uint32_t i = 0; (component = cir_registry_component(context->registry, i)) != NULL; i++) {
        CirStore *store = CIR_ARRAY_PUSH(context->heap, world->stores);
        if (store == NULL) {
            return cir_fail_memory(error);
        }
        if (!cir_store_init(store, context->heap, &world->resources, component, error)) {
            return false;
        }
    }

    // Now that the array has stopped moving, its items can be pointed to.
    for (uint32_t i = 0; i < world->stores.count; i++) {
        CirStore *store = &world->stores.items[i];
        const char *name = store->component->type->name;
        if (cir_map_find(&world->store_by_name, cir_name_hash(name)) != NULL) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "two components are named \"%s\"; rename one", name);
        }

        const CirMapValue value = {.pointer = store};
        if (!cir_map_put(&world->store_by_name, cir_name_hash(name), value) ||
            !cir_map_put(&world->store_by_type, (uintptr_t)store->component, value) ||
            !index_fields(world, i)) {
            return cir_fail_memory(error);
        }
    }
    return true;
}

static bool create_systems(CirWorld *world, CirError *error)
{
    CirContext *context = world->context;
    const CirSystem *system = NULL;
    for (uint32_t i = 0; (system = cir_registry_system(context->registry, i)) != NULL; i++) {
        if (!CIR_ARRAY_RESERVE(context->heap, world->systems, i + 1)) {
            return cir_fail_memory(error);
        }

        void *data = cir_heap_allocate(context->heap, CIR_MAX(system->size, 1));
        if (data == NULL || !cir_map_put(&world->data_by_system, (uintptr_t)system,
                                         (CirMapValue){.pointer = data})) {
            cir_heap_free(context->heap, data);
            return cir_fail_memory(error);
        }

        world->systems.items[world->systems.count++] = (CirSystemInstance){system, data};
        if (system->create != NULL && !system->create(context, data, error)) {
            return false;
        }
    }
    return true;
}

static bool create_parts(CirWorld *world, CirError *error)
{
    if (!cir_entities_init(&world->entities, world->context->heap) ||
        !cir_transforms_reserve(&world->transforms, 1)) {
        return cir_fail_memory(error);
    }
    return create_stores(world, error) && (cir_moves_init(world) || cir_fail_memory(error)) &&
           create_systems(world, error);
}

CirWorld *cir_world_open(CirContext *context, const CirWorldDesc *desc, CirError *error)
{
    CirHeap *heap = context->heap;
    CirWorld *world = cir_heap_allocate(heap, sizeof *world);
    if (world == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    const uint32_t rate = desc->ticks_per_second;
    *world = (CirWorld){
        .context = context,
        .globals = {.ticks_per_second = rate != 0 ? rate : DEFAULT_TICKS_PER_SECOND,
                    .random = {desc->seed}},
        .transforms = {.heap = heap},
        .resources = {.assets = context->assets, .index_by_name = {.heap = heap}},
        .store_by_type = {.heap = heap},
        .store_by_name = {.heap = heap},
        .field_by_name = {.heap = heap},
        .data_by_system = {.heap = heap},
        .preloaded = {.heap = heap},
        .reported = {.heap = heap},
        .variable_bytes = {.heap = heap},
    };

    CirWorld *outer_world = cir_world_enter(world);
    const bool is_created = create_parts(world, error);
    context->world = outer_world;

    if (!is_created) {
        cir_world_close(world);
        return NULL;
    }
    return world;
}

static void destroy_systems(CirWorld *world)
{
    CirContext *context = world->context;
    CirWorld *outer_world = cir_world_enter(world);

    for (uint32_t i = world->systems.count; i-- > 0;) {
        const CirSystemInstance *instance = &world->systems.items[i];
        if (instance->system->destroy != NULL) {
            instance->system->destroy(context, instance->data);
        }
        cir_heap_free(context->heap, instance->data);
    }
    context->world = outer_world == world ? NULL : outer_world;
}

static void release_preloaded(CirWorld *world)
{
    for (uint32_t i = 0; i < world->preloaded.capacity; i++) {
        if (world->preloaded.slots[i].key != 0) {
            cir_assets_release(world->context->assets, world->preloaded.slots[i].value.pointer);
        }
    }
    cir_map_free(&world->preloaded);
}

void cir_world_close(CirWorld *world)
{
    if (world == NULL) {
        return;
    }

    destroy_systems(world);
    for (uint32_t i = 0; i < world->stores.count; i++) {
        cir_store_free(&world->stores.items[i]);
    }

    cir_resource_uses_free(&world->resources);
    release_preloaded(world);
    cir_transforms_free(&world->transforms);
    cir_entities_free(&world->entities);

    CirHeap *heap = world->context->heap;
    CIR_ARRAY_FREE(heap, world->systems);
    CIR_ARRAY_FREE(heap, world->stores);
    CIR_ARRAY_FREE(heap, world->listed);
    CIR_ARRAY_FREE(heap, world->events.waiting);
    CIR_ARRAY_FREE(heap, world->events.doomed);
    CIR_ARRAY_FREE(heap, world->moves.stores);
    cir_map_free(&world->store_by_type);
    cir_map_free(&world->store_by_name);
    cir_map_free(&world->field_by_name);
    cir_map_free(&world->data_by_system);
    cir_map_free(&world->reported);
    cir_buffer_free(&world->variable_bytes);
    cir_heap_free(heap, world);
}

void cir_world_step(CirWorld *world, const CirInput *players, uint32_t player_count)
{
    CirContext *context = world->context;
    cir_call_report_errors(context, &world->reported);

    world->partitions.current = world->partitions.chosen;
    world->globals.tick++;
    const uint32_t present_before = cir_presence_of(world);
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        world->globals.players[i] = i < player_count ? players[i] : (CirInput){0};
    }
    cir_transforms_begin_tick(&world->transforms);

    const CirPhase outer_phase = context->phase;
    context->phase = outer_phase == CIR_PHASE_TICK_AGAIN ? outer_phase : CIR_PHASE_TICK;
    CirWorld *outer_world = cir_world_enter(world);

    const float seconds = (float)cir_world_tick_seconds(world);
    world->events.may_raise = true;
    cir_presence_announce(world, present_before);
    cir_choices_announce(world);
    for (uint32_t i = 0; i < world->systems.count; i++) {
        const CirSystemInstance *instance = &world->systems.items[i];
        if (instance->system->tick != NULL) {
            CIR_TIMED(context, instance->system->name,
                      instance->system->tick(context, instance->data, seconds));
            cir_call_report_errors(context, &world->reported);
        }
        if (world->events.waiting.count > 0) {
            CIR_TIMED(context, "events", cir_events_deliver(world));
            cir_call_report_errors(context, &world->reported);
        }
    }
    world->events.may_raise = false;

    context->phase = outer_phase;
    context->world = outer_world;
    CIR_TIMED(context, "transforms", cir_transforms_update(&world->transforms, context->jobs));
}

uint64_t cir_world_tick(const CirWorld *world)
{
    return world->globals.tick;
}

double cir_world_tick_seconds(const CirWorld *world)
{
    return 1.0 / (double)world->globals.ticks_per_second;
}

bool cir_world_take_new_loads(CirWorld *world)
{
    const bool has_new_loads = world->resources.has_new_loads;
    world->resources.has_new_loads = false;
    return has_new_loads;
}

bool cir_world_is_loading(const CirWorld *world)
{
    for (uint32_t i = 0; i < world->resources.held.count; i++) {
        const CirResource *resource = world->resources.held.items[i].resource;
        if (resource != NULL && cir_resource_state(resource) == CIR_RESOURCE_LOADING) {
            return true;
        }
    }
    return false;
}

CirStore *cir_world_store(const CirWorld *world, const CirComponentType *type)
{
    return cir_map_pointer(&world->store_by_type, (uintptr_t)type);
}

void *cir_system_data(CirContext *context, const CirSystem *system)
{
    return cir_map_pointer(&context->world->data_by_system, (uintptr_t)system);
}
