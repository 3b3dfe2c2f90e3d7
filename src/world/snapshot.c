// Saves, restores and hashes a world. A snapshot and a hash are made from the same stream of bytes:
// the globals, the entities, their transforms, each store, the variables, each system, and then
// each system's exact part. Those are raw arrays, for this process alone: save/portable.h has the
// form for files.
#include "world/state.h"

#include "base/name.h"
#include "base/variables.h"
#include "world/state_stream.h"

#include <assert.h>

static_assert(sizeof(CirWorldGlobals) == 3 * sizeof(uint64_t) + CIR_MAX_PLAYERS * sizeof(CirInput),
              "state has no padding");

static uint64_t hash_fields(uint64_t hash, const CirType *type)
{
    for (uint32_t i = 0; type != NULL && i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        const uint64_t part[] = {cir_name_hash(field->name), field->offset, field->type->kind};
        hash = cir_hash_more(hash, part, sizeof part);
    }
    return hash;
}

// Tells apart worlds whose streams have different shapes.
static uint64_t hash_layout(const CirWorld *world)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < world->stores.count; i++) {
        const CirType *type = world->stores.items[i].component->type;
        const uint64_t part[] = {cir_name_hash(type->name), type->size};
        hash = hash_fields(cir_hash_more(hash, part, sizeof part), type);
    }
    for (uint32_t i = 0; i < world->systems.count; i++) {
        const CirSystem *system = world->systems.items[i].system;
        const uint64_t part[] = {cir_name_hash(system->name), system->is_plain ? system->size : 0};
        hash = hash_fields(cir_hash_more(hash, part, sizeof part), system->type);
    }
    return hash;
}

static bool write_variables(CirWorld *world, CirStateWriter *writer, CirError *error)
{
    CirBuffer *bytes = &world->variable_bytes;
    cir_buffer_clear(bytes);
    if (world->context->variables != NULL) {
        cir_variables_save(world->context->variables, bytes);
    }

    const uint64_t size = bytes->size;
    cir_state_write(writer, &size, sizeof size);
    cir_state_write(writer, bytes->bytes, bytes->size);
    return !bytes->failed || cir_fail_memory(error);
}

static bool write_system(CirContext *context, const CirSystemInstance *instance,
                         CirStateWriter *writer, CirError *error)
{
    const CirSystem *system = instance->system;
    if (system->is_plain) {
        cir_state_write(writer, instance->data, system->size);
        return true;
    }

    if (writer->buffer == NULL && system->hash != NULL) {
        return system->hash(context, instance->data, writer, error);
    }
    return system->save == NULL || system->save(context, instance->data, writer, error);
}

static bool write_world(CirWorld *world, CirStateWriter *writer, CirError *error)
{
    CirWorld *outer_world = cir_world_enter(world);

    cir_state_write(writer, &world->globals, sizeof world->globals);
    cir_entities_save(&world->entities, writer);
    cir_transforms_save(&world->transforms, world->entities.slots.count, writer);
    for (uint32_t i = 0; i < world->stores.count; i++) {
        cir_store_save(&world->stores.items[i], writer);
    }

    bool written = write_variables(world, writer, error);
    for (uint32_t i = 0; written && i < world->systems.count; i++) {
        written = write_system(world->context, &world->systems.items[i], writer, error);
    }
    for (uint32_t i = 0; written && i < world->systems.count; i++) {
        const CirSystemInstance *instance = &world->systems.items[i];
        written = instance->system->save_exact == NULL ||
                  instance->system->save_exact(world->context, instance->data, writer, error);
    }

    world->context->world = outer_world;
    return written;
}

bool cir_world_hash(CirWorld *world, uint64_t *hash, CirError *error)
{
    CirStateWriter writer = {0};
    if (!write_world(world, &writer, error)) {
        return false;
    }

    *hash = writer.hash;
    return true;
}

static void clear_snapshot(CirSnapshot *snapshot)
{
    cir_buffer_clear(&snapshot->bytes);
    cir_snapshot_release_resources(snapshot);
}

bool cir_world_snapshot(CirWorld *world, CirSnapshot *snapshot, CirError *error)
{
    if (snapshot->bytes.heap == NULL) {
        snapshot->bytes.heap = world->context->heap;
    }
    clear_snapshot(snapshot);

    CirStateWriter writer = {.buffer = &snapshot->bytes};
    const uint64_t layout = hash_layout(world);
    cir_state_write(&writer, &layout, sizeof layout);

    bool saved = write_world(world, &writer, error);
    if (saved && (snapshot->bytes.failed || !cir_resource_uses_save(&world->resources, snapshot))) {
        saved = cir_fail_memory(error);
    }
    if (!saved) {
        clear_snapshot(snapshot);
        return false;
    }
    return true;
}

void cir_snapshot_free(CirSnapshot *snapshot)
{
    if (snapshot->bytes.heap != NULL) {
        clear_snapshot(snapshot);
        CIR_ARRAY_FREE(snapshot->bytes.heap, snapshot->resources);
        cir_buffer_free(&snapshot->bytes);
    }
    *snapshot = (CirSnapshot){0};
}

static bool read_variables(CirWorld *world, CirStateReader *reader, CirError *error)
{
    uint64_t size = 0;
    CirStateReader part;
    if (!cir_state_read(reader, &size, sizeof size, error) ||
        !cir_state_read_part(reader, size, &part, error)) {
        return false;
    }

    CirVariables *variables = world->context->variables;
    return variables == NULL || cir_variables_restore(variables, part.bytes, part.size, error);
}

static bool read_system(CirContext *context, const CirSystemInstance *instance,
                        CirStateReader *reader, CirError *error)
{
    const CirSystem *system = instance->system;
    if (system->is_plain) {
        return cir_state_read(reader, instance->data, system->size, error);
    }
    return system->restore == NULL || system->restore(context, instance->data, reader, error);
}

// `exact` may be NULL.
static bool rebuild_system(CirContext *context, const CirSystemInstance *instance,
                           CirStateReader *exact, CirError *error)
{
    const CirSystem *system = instance->system;
    return system->rebuild == NULL ||
           system->rebuild(context, instance->data, system->save_exact == NULL ? NULL : exact,
                           error);
}

static bool read_world(CirWorld *world, CirStateReader *reader, CirError *error)
{
    CirWorld *outer_world = cir_world_enter(world);

    bool read =
        cir_state_read(reader, &world->globals, sizeof world->globals, error) &&
        cir_entities_restore(&world->entities, reader, error) &&
        cir_transforms_restore(&world->transforms, world->entities.slots.count, reader, error);
    for (uint32_t i = 0; read && i < world->stores.count; i++) {
        read = cir_store_restore(&world->stores.items[i], reader, error);
    }

    read = read && read_variables(world, reader, error);
    for (uint32_t i = 0; read && i < world->systems.count; i++) {
        read = read_system(world->context, &world->systems.items[i], reader, error);
    }
    for (uint32_t i = 0; read && i < world->systems.count; i++) {
        read = rebuild_system(world->context, &world->systems.items[i], reader, error);
    }

    world->context->world = outer_world;
    return read && (reader->size == 0 || cir_state_fail_mismatch(error));
}

static void remove_everything(CirWorld *world)
{
    cir_entities_clear(&world->entities);
    cir_transforms_clear(&world->transforms);
    cir_world_forget_entities(world);
    cir_resource_uses_clear(&world->resources);
    for (uint32_t i = 0; i < world->stores.count; i++) {
        cir_store_clear(&world->stores.items[i]);
    }

    // The failure that led here is the one to report.
    CirWorld *outer_world = cir_world_enter(world);
    for (uint32_t i = 0; i < world->systems.count; i++) {
        rebuild_system(world->context, &world->systems.items[i], NULL, &(CirError){0});
    }
    world->context->world = outer_world;
}

bool cir_world_restore(CirWorld *world, const CirSnapshot *snapshot, CirError *error)
{
    CirStateReader reader = {snapshot->bytes.bytes, snapshot->bytes.size};
    uint64_t layout = 0;
    if (!cir_state_read(&reader, &layout, sizeof layout, error)) {
        return false;
    }
    if (layout != hash_layout(world)) {
        return cir_state_fail_mismatch(error);
    }

    const bool holds = cir_resource_uses_restore(&world->resources, snapshot);
    if (!(holds ? read_world(world, &reader, error) : cir_fail_memory(error))) {
        remove_everything(world);
        return false;
    }
    return true;
}
