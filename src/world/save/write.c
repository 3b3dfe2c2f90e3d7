// Writes a world's sections. See portable.h.
#include "world/save/portable.h"

#include "world/component_check.h"
#include "world/save/record.h"
#include "world/save/section.h"
#include "world/save/stamp.h"
#include "world/save/variables.h"
#include "world/state.h"
#include "world/state_stream.h"

static void write_core(const CirWorld *world, CirStateWriter *writer)
{
    const CirWorldGlobals *globals = &world->globals;
    const CirSavedTime time = {globals->tick, globals->ticks_per_second, globals->random.state};
    size_t start = cir_section_begin(writer, CIR_SECTION_TIME, "time");
    cir_state_write(writer, &time, sizeof time);
    cir_section_end(writer, start);

    start = cir_section_begin(writer, CIR_SECTION_INPUT, "input");
    cir_state_write(writer, globals->players, sizeof globals->players);
    cir_section_end(writer, start);

    start = cir_section_begin(writer, CIR_SECTION_ENTITIES, "entities");
    cir_entities_save(&world->entities, writer);
    cir_transforms_save(&world->transforms, world->entities.slots.count, writer);
    cir_section_end(writer, start);
}

static void write_store(const CirStore *store, CirStateWriter *writer)
{
    const CirType *type = store->component->type;
    const size_t start = cir_section_begin(writer, CIR_SECTION_COMPONENT, type->name);
    cir_record_write_layout(writer, type);

    cir_state_write(writer, &store->entities.count, sizeof store->entities.count);
    for (uint32_t i = 0; i < store->entities.count; i++) {
        cir_state_write(writer, &store->entities.items[i], sizeof(CirEntity));
        cir_record_write(writer, type, cir_store_item(store, i));
    }
    cir_section_end(writer, start);
}

static bool write_system(CirContext *context, const CirSystemInstance *instance,
                         CirStateWriter *writer, CirError *error)
{
    const CirSystem *system = instance->system;
    if (system->is_plain && system->type != NULL) {
        if (!cir_component_check_type(system->type, error)) {
            return false;
        }
        const size_t start = cir_section_begin(writer, CIR_SECTION_RECORD, system->name);
        cir_record_write_layout(writer, system->type);
        cir_record_write(writer, system->type, instance->data);
        cir_section_end(writer, start);
    } else if (system->is_plain) {
        const size_t start = cir_section_begin(writer, CIR_SECTION_PLAIN, system->name);
        cir_state_write(writer, instance->data, system->size);
        cir_section_end(writer, start);
    } else if (system->save != NULL) {
        const size_t start = cir_section_begin(writer, CIR_SECTION_SYSTEM, system->name);
        if (!system->save(context, instance->data, writer, error)) {
            return false;
        }
        cir_section_end(writer, start);
    }
    return true;
}

static bool write_exact(CirWorld *world, const CirSystemInstance *instance, CirStateWriter *writer,
                        CirError *error)
{
    const CirSystem *system = instance->system;
    if (system->save_exact == NULL) {
        return true;
    }

    const uint64_t stamp = cir_world_stamp(world, system);
    const size_t start = cir_section_begin(writer, CIR_SECTION_EXACT, system->name);
    cir_state_write(writer, &stamp, sizeof stamp);
    const bool written = system->save_exact(world->context, instance->data, writer, error);
    cir_section_end(writer, start);
    return written;
}

bool cir_world_write_portable(CirWorld *world, CirStateWriter *writer, CirError *error)
{
    CirWorld *outer_world = cir_world_enter(world);
    writer->is_portable = true;

    write_core(world, writer);
    for (uint32_t i = 0; i < world->stores.count; i++) {
        write_store(&world->stores.items[i], writer);
    }

    const size_t start = cir_section_begin(writer, CIR_SECTION_VARIABLES, "variables");
    cir_variables_write_portable(world->context->variables, writer);
    cir_section_end(writer, start);

    bool written = true;
    for (uint32_t i = 0; written && i < world->systems.count; i++) {
        written = write_system(world->context, &world->systems.items[i], writer, error);
    }
    for (uint32_t i = 0; written && i < world->systems.count; i++) {
        written = write_exact(world, &world->systems.items[i], writer, error);
    }
    cir_section_begin(writer, CIR_SECTION_END, "");

    world->context->world = outer_world;
    return written;
}
