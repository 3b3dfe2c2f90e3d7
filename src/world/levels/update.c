// Applies an edit of a level or a unit to each copy of it.
#include "base/error_filter.h"
#include "base/name.h"
#include "world/levels/apply.h"
#include "world/levels/match.h"
#include "world/state.h"

#include <string.h>

typedef struct Copy {
    uint32_t instance;
    uint32_t partition;
    CirEntity *handles; // By the old outline. Null where the game has destroyed one.
    struct Copy *next;
} Copy;

typedef struct Update {
    CirWorld *world;
    CirArena arena;
    uint32_t file;
    bool is_unit;
    CirOutline before;
    const CirLevelData *after;
    CirOutline after_outline;

    const uint32_t *matches; // See cir_level_match.
    bool *is_kept;           // By the old outline.
    CirEntity *handles;      // By the new one, for the copy in hand.

    Copy *copies;
    CirMap copy_by_instance;
} Update;

static Copy *add_copy(Update *update, uint32_t instance, uint32_t partition)
{
    Copy *copy = CIR_ARENA_NEW(&update->arena, Copy, 1);
    CirEntity *handles = CIR_ARENA_NEW(&update->arena, CirEntity, update->before.entity_count);
    if (copy == NULL || handles == NULL ||
        !cir_map_put(&update->copy_by_instance, instance + 1ull, (CirMapValue){.pointer = copy})) {
        return NULL;
    }

    *copy = (Copy){instance, partition, handles, update->copies};
    update->copies = copy;
    return copy;
}

// A level is loaded even if none of its entities are left. A spawned unit is not.
static bool find_copies(Update *update)
{
    const CirLevels *levels = &update->world->levels;
    for (uint32_t i = 0; i < levels->loaded.count; i++) {
        const CirLoadedLevel *level = &levels->loaded.items[i];
        if (level->file == update->file && !add_copy(update, level->instance, level->partition)) {
            return false;
        }
    }

    for (uint32_t i = 0; i < levels->origins.count; i++) {
        const CirOrigin origin = levels->origins.items[i];
        if (origin.file != update->file) {
            continue;
        }

        Copy *copy = cir_map_pointer(&update->copy_by_instance, origin.instance + 1ull);
        copy = copy != NULL ? copy : add_copy(update, origin.instance, 0);
        if (copy == NULL) {
            return false;
        }
        copy->handles[origin.index] = cir_entities_handle(&update->world->entities, i);
    }
    return true;
}

static bool add_entity(Update *update, const Copy *copy, uint32_t index, CirError *error)
{
    CirWorld *world = update->world;
    const CirLevelEntity *written = &CIR_ITEMS(update->after->entities)[index];

    // What is added to a destroyed entity is destroyed with it.
    const CirEntity parent =
        written->parent == 0 ? CIR_NO_ENTITY : update->handles[written->parent - 1];
    if (written->parent != 0 && !cir_entities_contain(&world->entities, parent)) {
        return true;
    }

    const uint32_t added = cir_level_create_entity(world, written, parent.index, error);
    if (added == 0) {
        return false;
    }

    update->handles[index] = cir_entities_handle(&world->entities, added);
    return cir_levels_set_origin(world, added, (CirOrigin){update->file, index, copy->instance}) ||
           cir_fail_memory(error);
}

static CirEntityEdit describe_edit(Update *update, uint32_t index)
{
    CirEntityEdit edit = {
        .world = update->world,
        .scratch = &update->arena,
        .entity = update->handles[index],
        .written = &CIR_ITEMS(update->after->entities)[index],
        .is_spawned = update->is_unit,
    };

    if (update->matches[index] != 0) {
        const CirOutlineEntity *was = &update->before.entities[update->matches[index] - 1];
        edit.marks = &update->before.marks[was->first_mark];
        edit.mark_count = was->mark_count;
    }
    return edit;
}

// Most entities of a large file are, and comparing each field of each would take most of a reload.
static bool is_written_as_before(const Update *update, const CirEntityEdit *edit, uint32_t index)
{
    const CirOutline *after = &update->after_outline;
    const CirOutlineEntity *now = &after->entities[index];
    return now->mark_count == edit->mark_count &&
           memcmp(&after->marks[now->first_mark], edit->marks, now->mark_count * sizeof(CirMark)) ==
               0;
}

static bool edit_entity(Update *update, const Copy *copy, uint32_t index, CirError *error)
{
    CirWorld *world = update->world;
    const uint32_t old_index = update->matches[index] - 1;
    const CirEntity entity = copy->handles[old_index];
    if (!cir_entities_contain(&world->entities, entity)) {
        return true;
    }

    update->handles[index] = entity;
    world->levels.origins.items[entity.index].index = index;

    const CirEntityEdit edit = describe_edit(update, index);
    return is_written_as_before(update, &edit, index) || cir_level_edit_entity(&edit, error);
}

static bool edit_links(Update *update, const Copy *copy, uint32_t index, CirError *error)
{
    const CirEntityEdit edit = describe_edit(update, index);
    const CirCopyEdit handles = {copy->handles, update->before.entity_count, update->handles,
                                 update->matches};
    return cir_entity_is_null(edit.entity) || cir_level_edit_links(&edit, &handles, error);
}

static void report(const Update *update, uint32_t index, const CirError *error)
{
    const CirContext *context = update->world->context;
    const CirName name = update->world->levels.files.items[update->file - 1].name;
    const CirPath path = cir_assets_locate(context->assets, cir_name_text(name));
    const CirLevelEntity *entity = &CIR_ITEMS(update->after->entities)[index];

    CirError report;
    cir_error_set(&report, error->code, CIR_IN_FILE(path.text),
                  "the entity \"%s\" cannot be given its values: %s", cir_text(&entity->name),
                  error->message);
    cir_diagnostics_add_once(context->diagnostics, &update->world->reported, CIR_SAME_TEXT,
                             &report);
}

static void update_copy(Update *update, const Copy *copy)
{
    CirWorld *world = update->world;
    for (uint32_t i = 0; i < update->before.entity_count; i++) {
        if (!update->is_kept[i] && cir_entities_contain(&world->entities, copy->handles[i])) {
            cir_world_remove_entity(world, copy->handles[i].index);
        }
    }

    const uint32_t outer_partition = world->partitions.current;
    world->partitions.current = copy->partition;
    for (uint32_t i = 0; i < update->after->entities.count; i++) {
        update->handles[i] = CIR_NO_ENTITY;

        CirError error;
        const bool applied = update->matches[i] == 0 ? add_entity(update, copy, i, &error)
                                                     : edit_entity(update, copy, i, &error);
        if (!applied) {
            report(update, i, &error);
        }
    }
    world->partitions.current = outer_partition;

    for (uint32_t i = 0; i < update->after->entities.count; i++) {
        CirError error;
        if (!edit_links(update, copy, i, &error)) {
            report(update, i, &error);
        }
    }
}

// False, with nothing changed, when there is no memory for the comparison.
static bool update_copies(Update *update, CirOutline after)
{
    CirArena *arena = &update->arena;
    if (!find_copies(update)) {
        return false;
    }
    if (update->copies == NULL) {
        return true;
    }

    update->after_outline = after;
    update->matches = cir_level_match(arena, &update->before, &after);
    update->is_kept = CIR_ARENA_NEW(arena, bool, update->before.entity_count);
    update->handles = CIR_ARENA_NEW(arena, CirEntity, after.entity_count);
    if (update->matches == NULL || update->is_kept == NULL || update->handles == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < after.entity_count; i++) {
        if (update->matches[i] != 0) {
            update->is_kept[update->matches[i] - 1] = true;
        }
    }
    for (const Copy *copy = update->copies; copy != NULL; copy = copy->next) {
        update_copy(update, copy);
    }
    return true;
}

static bool apply_outline(CirWorld *world, uint32_t index, const CirBuffer *outline)
{
    CirHeap *heap = world->context->heap;
    const CirLevelFile *file = &world->levels.files.items[index - 1];
    Update update = {
        .world = world,
        .arena = {.heap = heap},
        .file = index,
        .is_unit = file->is_unit,
        .before = cir_outline_view(&file->outline),
        .after = cir_resource_data(file->resource),
        .copy_by_instance = {.heap = heap},
    };

    const bool applied = update_copies(&update, cir_outline_view(outline));
    cir_map_free(&update.copy_by_instance);
    cir_arena_free(&update.arena);
    return applied;
}

bool cir_levels_update_file(CirWorld *world, uint32_t index)
{
    CirLevelFile *file = &world->levels.files.items[index - 1];
    if (file->resource == NULL || cir_resource_version(file->resource) == file->version) {
        return false;
    }

    CirBuffer outline = {.heap = world->context->heap};
    const CirLevelData *level = cir_resource_data(file->resource);
    const bool has_outline = cir_outline_write(world, level, file->is_unit, &outline);
    const uint64_t hash = has_outline ? cir_hash(outline.bytes, outline.size) : 0;

    const bool is_edited = hash != file->outline_hash;
    if (!has_outline || (is_edited && !apply_outline(world, index, &outline))) {
        cir_buffer_free(&outline);
        return cir_report_memory(world->context->diagnostics);
    }

    cir_buffer_free(&file->outline);
    file->outline = outline;
    file->outline_hash = hash;
    file->version = cir_resource_version(file->resource);
    return is_edited;
}
