// Saves and restores where entities came from.
#include "base/name.h"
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

typedef struct SavedCounts {
    uint32_t file_count;
    uint32_t origin_count;
    uint32_t loaded_count;
    uint32_t last_instance;
} SavedCounts;

typedef struct SavedFile {
    uint64_t outline_hash;
    uint32_t outline_size;
    uint32_t is_unit;
} SavedFile;

static bool save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)data;
    (void)error;
    const CirLevels *levels = &context->world->levels;
    const SavedCounts counts = {levels->files.count, levels->origins.count, levels->loaded.count,
                                levels->last_instance};
    cir_state_write(writer, &counts, sizeof counts);

    for (uint32_t i = 0; i < levels->files.count; i++) {
        const CirLevelFile *file = &levels->files.items[i];
        const SavedFile saved = {file->outline_hash, (uint32_t)file->outline.size, file->is_unit};
        cir_state_write_text(writer, cir_name_text(file->name));
        cir_state_write(writer, &saved, sizeof saved);

        // For a hash, the outline's own is enough.
        if (writer->buffer != NULL) {
            cir_state_write(writer, file->outline.bytes, file->outline.size);
        }
    }

    cir_state_write(writer, levels->origins.items, counts.origin_count * sizeof(CirOrigin));
    cir_state_write(writer, levels->loaded.items, counts.loaded_count * sizeof(CirLoadedLevel));
    cir_labels_save(&levels->pins, writer);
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

static bool restore_outline(CirLevelFile *file, const SavedFile *saved, CirStateReader bytes,
                            CirError *error)
{
    if (saved->outline_hash == file->outline_hash && bytes.size == file->outline.size) {
        return true;
    }

    file->version = 0;
    file->outline_hash = 0;
    cir_buffer_clear(&file->outline);
    cir_buffer_write(&file->outline, bytes.bytes, bytes.size);
    if (file->outline.failed || !cir_outline_check(&file->outline, error)) {
        const bool lacks_memory = file->outline.failed;
        cir_buffer_clear(&file->outline);
        return lacks_memory && cir_fail_memory(error);
    }

    file->outline_hash = bytes.size == 0 ? 0 : cir_hash(bytes.bytes, bytes.size);
    return true;
}

// A file that stays in its slot, as nearly all do, costs nothing.
static bool restore_file(CirContext *context, CirLevelFile *file, CirStateReader *reader,
                         CirError *error)
{
    const char *path = NULL;
    SavedFile saved;
    CirStateReader outline;
    if (!cir_state_read_text(reader, &path, error) ||
        !cir_state_read(reader, &saved, sizeof saved, error) ||
        !cir_state_read_part(reader, saved.outline_size, &outline, error)) {
        return false;
    }

    CirName name = cir_name_hash(path);
    if (name != file->name || file->is_unit != (saved.is_unit != 0)) {
        cir_levels_close_file(context->world, file);
        if (!cir_name_intern_made(path, &name, error)) {
            return false;
        }
        if (name != 0) {
            open_in_slot(context, file, name, saved.is_unit != 0);
        }
    }
    return name == 0 || restore_outline(file, &saved, outline, error);
}

static bool restore_files(CirContext *context, uint32_t count, CirStateReader *reader,
                          CirError *error)
{
    CirLevels *levels = &context->world->levels;
    if (count > reader->size) {
        return cir_state_fail_mismatch(error);
    }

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

static bool restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    (void)data;
    CirWorld *world = context->world;
    CirLevels *levels = &world->levels;

    SavedCounts counts = {0};
    const bool is_restored =
        cir_state_read(reader, &counts, sizeof counts, error) &&
        restore_files(context, counts.file_count, reader, error) &&
        CIR_STATE_READ_ARRAY(reader, context->heap, levels->origins, counts.origin_count, error) &&
        CIR_STATE_READ_ARRAY(reader, context->heap, levels->loaded, counts.loaded_count, error) &&
        (are_references_sound(world) || cir_state_fail_mismatch(error)) &&
        cir_labels_restore(&levels->pins, &world->entities, reader, error);

    levels->last_instance = counts.last_instance;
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
};
