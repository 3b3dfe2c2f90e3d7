// Saves and restores where entities came from.
#include "base/name.h"
#include "world/levels/saved.h"
#include "world/state.h"
#include "world/state_array.h"
#include "world/state_stream.h"

static bool create(CirContext *context, void *data, CirError *error)
{
    (void)data;
    CirHeap *heap = context->heap;
    CirLevels *levels = &context->world->levels;
    *levels = (CirLevels){
        .file_by_name = {.heap = heap},
        .spawn_arena = {.heap = heap},
        .id_lines = {.heap = heap},
    };
    return cir_labels_init(&levels->pins, heap) || cir_fail_memory(error);
}

static void close_files_from(CirWorld *world, uint32_t first)
{
    CirLevels *levels = &world->levels;
    while (levels->files.count > first) {
        cir_levels_close_file(world, &levels->files.items[--levels->files.count]);
    }
}

void cir_levels_clear(CirWorld *world)
{
    close_files_from(world, 0);
    world->levels.origins.count = 0;
    world->levels.loaded.count = 0;
    cir_labels_clear(&world->levels.pins);
}

static void destroy(CirContext *context, void *data)
{
    (void)data;
    CirLevels *levels = &context->world->levels;
    close_files_from(context->world, 0);
    if (levels->broken != NULL) {
        cir_assets_release(context->assets, levels->broken);
    }

    CIR_ARRAY_FREE(context->heap, levels->files);
    CIR_ARRAY_FREE(context->heap, levels->origins);
    CIR_ARRAY_FREE(context->heap, levels->loaded);
    cir_labels_free(&levels->pins);
    cir_map_free(&levels->file_by_name);
    cir_map_free(&levels->id_lines);
    cir_arena_free(&levels->spawn_arena);
}

static bool save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)data;
    (void)error;
    cir_levels_save(&context->world->levels, writer);
    return true;
}

static void open_in_slot(CirContext *context, CirLevelFile *file, CirName name, bool is_unit)
{
    const CirResourceType *type = is_unit ? &cir_unit_resource : &cir_level_resource;
    *file = (CirLevelFile){name, is_unit, .outline = {.heap = context->heap}};
    if (context->assets != NULL) {
        // So that what was edited since the save is applied before the next tick.
        file->resource = cir_assets_acquire(context->assets, type, name);
        cir_assets_wait(context->assets, file->resource);
    }
}

static bool restore_outline(CirLevelFile *file, const CirSavedLevelFile *saved, CirError *error)
{
    if (saved->outline_hash == file->outline_hash) {
        return true;
    }

    file->version = 0;
    file->outline_hash = 0;
    cir_buffer_clear(&file->outline);
    if (saved->outline_hash == 0) {
        return true;
    }
    if (!cir_outline_assemble(saved->entities, saved->marks, &file->outline, error)) {
        return false;
    }

    file->outline_hash = cir_hash(file->outline.bytes, file->outline.size);
    return true;
}

// A file that stays in its slot, as nearly all do, costs nothing.
static bool restore_file(CirContext *context, CirLevelFile *file, CirTableReader *reader,
                         CirError *error)
{
    CirSavedLevelFile saved;
    if (!cir_levels_read_file(reader, &saved, error)) {
        return false;
    }

    CirName name = cir_name_hash(saved.path);
    if (name != file->name || file->is_unit != saved.is_unit) {
        cir_levels_close_file(context->world, file);
        if (!cir_name_intern_made(saved.path, &name, error)) {
            return false;
        }
        if (name != 0) {
            open_in_slot(context, file, name, saved.is_unit);
        }
    }
    return name == 0 || restore_outline(file, &saved, error);
}

static bool restore_files(CirContext *context, uint32_t count, CirTableReader *reader,
                          CirError *error)
{
    CirLevels *levels = &context->world->levels;
    close_files_from(context->world, count);
    if (!CIR_ARRAY_RESIZE(context->heap, levels->files, count)) {
        return cir_fail_memory(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!restore_file(context, &levels->files.items[i], reader, error)) {
            return false;
        }
    }

    cir_map_clear(&levels->file_by_name);
    for (uint32_t i = 0; i < count; i++) {
        const CirName name = levels->files.items[i].name;
        if (name != 0 && cir_map_find(&levels->file_by_name, name) != NULL) {
            return cir_state_fail_mismatch(error);
        }
        if (name != 0 &&
            !cir_map_put(&levels->file_by_name, name, (CirMapValue){.number = i + 1})) {
            return cir_fail_memory(error);
        }
    }
    return true;
}

static const CirLevelFile *file_at(const CirLevels *levels, uint32_t file)
{
    const bool exists =
        file != 0 && file <= levels->files.count && levels->files.items[file - 1].name != 0;
    return exists ? &levels->files.items[file - 1] : NULL;
}

static bool are_references_sound(const CirWorld *world)
{
    const CirLevels *levels = &world->levels;
    for (uint32_t i = 0; i < levels->loaded.count; i++) {
        const CirLoadedLevel *level = &levels->loaded.items[i];
        const CirLevelFile *file = file_at(levels, level->file);
        if (file == NULL || file->is_unit ||
            !cir_partitions_exists(&world->partitions, level->partition)) {
            return false;
        }
    }

    for (uint32_t i = 0; i < levels->origins.count; i++) {
        const CirOrigin *origin = &levels->origins.items[i];
        if (origin->file == 0) {
            continue;
        }

        const CirLevelFile *file = file_at(levels, origin->file);
        if (file == NULL || !cir_entities_is_alive(&world->entities, i) ||
            origin->index >= cir_outline_view(&file->outline).entity_count) {
            return false;
        }
    }
    return true;
}

static bool restore_copies(CirContext *context, CirTableReader *reader, CirError *error)
{
    CirTable origins;
    CirTable loaded;
    if (!cir_levels_read_copies(reader, &origins, &loaded, error)) {
        return false;
    }

    CirLevels *levels = &context->world->levels;
    CirStateReader origin_bytes = {origins.items, origins.count * sizeof(CirOrigin)};
    CirStateReader loaded_bytes = {loaded.items, loaded.count * sizeof(CirLoadedLevel)};
    return CIR_STATE_READ_ARRAY(&origin_bytes, context->heap, levels->origins, origins.count,
                                error) &&
           CIR_STATE_READ_ARRAY(&loaded_bytes, context->heap, levels->loaded, loaded.count,
                                error) &&
           (are_references_sound(context->world) || cir_state_fail_mismatch(error));
}

static bool restore(CirContext *context, void *data, CirStateReader *bytes, CirError *error)
{
    (void)data;
    CirWorld *world = context->world;
    CirLevels *levels = &world->levels;

    CirTableReader reader = {bytes, {.heap = context->heap}};
    CirSavedLevels header = {0};
    const bool is_restored = cir_levels_read_header(&reader, &header, error) &&
                             restore_files(context, header.file_count, &reader, error) &&
                             restore_copies(context, &reader, error) &&
                             cir_labels_restore(&levels->pins, &world->entities, bytes, error);
    cir_arena_free(&reader.arena);

    levels->last_instance = header.last_instance;
    if (!is_restored) {
        cir_levels_clear(world);
    }
    return is_restored;
}

const CirSystem cir_levels_system = {
    .name = "levels",
    .create = create,
    .destroy = destroy,
    .save = save,
    .restore = restore,
    .list = cir_levels_list,
};
