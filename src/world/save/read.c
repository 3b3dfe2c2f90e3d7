// Reads a world's sections. See portable.h.
#include "world/save/portable.h"

#include "world/save/hierarchy.h"
#include "world/save/record.h"
#include "world/save/section.h"
#include "world/save/stamp.h"
#include "world/save/variables.h"
#include "world/state.h"
#include "world/state_stream.h"

#include <string.h>

typedef struct Load {
    CirWorld *world;
    CirArena arena;
    CIR_ARRAY(CirSection) sections;
    CirError *error;
} Load;

static bool gather_sections(Load *load, CirStateReader *reader)
{
    for (;;) {
        CirSection *section = CIR_ARRAY_PUSH(load->arena.heap, load->sections);
        if (section == NULL) {
            return cir_fail_memory(load->error);
        }
        if (!cir_section_read(reader, section, load->error)) {
            return false;
        }
        if (section->kind == CIR_SECTION_END) {
            return true;
        }
    }
}

// The bytes are NULL if there is no such section.
static CirStateReader find_section(const Load *load, CirSectionKind kind, const char *name)
{
    for (uint32_t i = 0; i < load->sections.count; i++) {
        const CirSection *section = &load->sections.items[i];
        if (section->kind == kind && strcmp(section->name, name) == 0) {
            return section->bytes;
        }
    }
    return (CirStateReader){0};
}

static bool read_globals(Load *load)
{
    CirStateReader reader = find_section(load, CIR_SECTION_TIME, "time");
    CirSavedTime time;
    if (!cir_state_read(&reader, &time, sizeof time, load->error)) {
        return false;
    }
    if (time.ticks_per_second == 0 || time.ticks_per_second > UINT16_MAX) {
        return cir_state_fail_mismatch(load->error);
    }

    CirWorldGlobals *globals = &load->world->globals;
    *globals = (CirWorldGlobals){
        .tick = time.tick,
        .ticks_per_second = time.ticks_per_second,
        .random = {time.random},
    };

    reader = find_section(load, CIR_SECTION_INPUT, "input");
    if (reader.size == sizeof globals->players) {
        memcpy(globals->players, reader.bytes, reader.size);
    }
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        globals->players[i].text[CIR_INPUT_TEXT_BYTES - 1] = '\0';
    }
    return true;
}

static bool read_component(Load *load, CirStore *store, const CirSavedLayout *layout,
                           CirStateReader *reader)
{
    CirEntity entity;
    if (!cir_state_read(reader, &entity, sizeof entity, load->error)) {
        return false;
    }
    if (!cir_entities_contain(&load->world->entities, entity) ||
        cir_store_find(store, entity.index) != NULL) {
        return cir_state_fail_mismatch(load->error);
    }

    // A system may write past a field's range, and a save of that must load as it was.
    return cir_record_read(reader, layout, cir_store_draft(store, NULL), load->error) &&
           cir_store_append_saved(store, entity, load->error);
}

static bool read_store(Load *load, CirStore *store)
{
    const CirType *type = store->component->type;
    CirStateReader reader = find_section(load, CIR_SECTION_COMPONENT, type->name);
    if (reader.bytes == NULL) {
        return true;
    }

    CirSavedLayout layout;
    uint32_t count = 0;
    bool read = cir_record_read_layout(&reader, &load->arena, type, &layout, load->error) &&
                cir_state_read(&reader, &count, sizeof count, load->error);
    for (uint32_t i = 0; read && i < count; i++) {
        read = read_component(load, store, &layout, &reader);
    }
    return read;
}

static bool start_afresh(Load *load, const CirSystemInstance *instance)
{
    const CirSystem *system = instance->system;
    CirContext *context = load->world->context;
    if (system->destroy != NULL) {
        system->destroy(context, instance->data);
    }

    memset(instance->data, 0, system->size);
    return system->create == NULL || system->create(context, instance->data, load->error);
}

// Gives defaults to what the bytes may lack. It comes first, since `create` may touch the world.
static bool reset_systems(Load *load)
{
    for (uint32_t i = 0; i < load->world->systems.count; i++) {
        const CirSystemInstance *instance = &load->world->systems.items[i];
        const CirSystem *system = instance->system;
        const bool is_missing = system->restore != NULL &&
                                find_section(load, CIR_SECTION_SYSTEM, system->name).bytes == NULL;
        if ((system->is_plain || is_missing) && !start_afresh(load, instance)) {
            return false;
        }
    }
    return true;
}

static bool read_plain_system(Load *load, const CirSystemInstance *instance)
{
    const CirSystem *system = instance->system;
    CirStateReader reader = find_section(load, CIR_SECTION_PLAIN, system->name);
    if (reader.bytes != NULL && reader.size == system->size) {
        return cir_state_read(&reader, instance->data, system->size, load->error);
    }

    CirSavedLayout layout;
    reader = find_section(load, CIR_SECTION_RECORD, system->name);
    return reader.bytes == NULL ||
           (cir_record_read_layout(&reader, &load->arena, system->type, &layout, load->error) &&
            cir_record_read(&reader, &layout, instance->data, load->error));
}

static bool read_system(Load *load, const CirSystemInstance *instance)
{
    const CirSystem *system = instance->system;
    if (system->is_plain) {
        return read_plain_system(load, instance);
    }
    if (system->restore == NULL) {
        return true;
    }

    CirStateReader reader = find_section(load, CIR_SECTION_SYSTEM, system->name);
    if (reader.bytes == NULL) {
        return true;
    }
    return system->restore(load->world->context, instance->data, &reader, load->error) &&
           (reader.size == 0 || cir_state_fail_mismatch(load->error));
}

static bool rebuild_system(Load *load, const CirSystemInstance *instance)
{
    const CirSystem *system = instance->system;
    if (system->rebuild == NULL) {
        return true;
    }

    CirContext *context = load->world->context;
    CirStateReader exact = find_section(load, CIR_SECTION_EXACT, system->name);
    uint64_t stamp = 0;
    if (exact.bytes != NULL && !cir_state_read(&exact, &stamp, sizeof stamp, load->error)) {
        return false;
    }
    if (exact.bytes == NULL ||
        (!context->keeps_exact_parts && stamp != cir_world_stamp(load->world, system))) {
        return system->rebuild(context, instance->data, NULL, load->error);
    }

    return system->rebuild(context, instance->data, &exact, load->error) &&
           (exact.size == 0 || cir_state_fail_mismatch(load->error));
}

static bool read_sections(Load *load)
{
    CirWorld *world = load->world;
    cir_resource_uses_clear(&world->resources);
    for (uint32_t i = 0; i < world->stores.count; i++) {
        cir_store_clear(&world->stores.items[i]);
    }

    const CirStateReader entities = find_section(load, CIR_SECTION_ENTITIES, "entities");
    bool read = read_globals(load) &&
                cir_hierarchy_read(&world->entities, &world->transforms, entities, load->error);
    for (uint32_t i = 0; read && i < world->stores.count; i++) {
        read = read_store(load, &world->stores.items[i]);
    }

    const CirStateReader variables = find_section(load, CIR_SECTION_VARIABLES, "variables");
    read = read && cir_variables_read_portable(world->context->variables, variables, &load->arena,
                                               load->error);
    for (uint32_t i = 0; read && i < world->systems.count; i++) {
        read = read_system(load, &world->systems.items[i]);
    }
    for (uint32_t i = 0; read && i < world->systems.count; i++) {
        read = rebuild_system(load, &world->systems.items[i]);
    }
    return read;
}

bool cir_world_read_portable(CirWorld *world, CirStateReader *reader, CirError *error)
{
    CirHeap *heap = world->context->heap;
    CirWorld *outer_world = cir_world_enter(world);

    Load load = {.world = world, .arena = {.heap = heap}, .error = error};
    const bool read =
        gather_sections(&load, reader) && reset_systems(&load) && read_sections(&load);

    CIR_ARRAY_FREE(heap, load.sections);
    cir_arena_free(&load.arena);
    world->context->world = outer_world;
    return read;
}
