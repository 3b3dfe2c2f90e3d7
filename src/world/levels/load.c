// Loads and unloads levels, and follows the edits to every file.
#include "world/levels/apply.h"
#include "world/levels/links.h"
#include "world/state.h"

static bool create_entities(CirWorld *world, const CirLoadedLevel *loaded, CirArena *arena,
                            CirError *error)
{
    const CirLevelFile *file = &world->levels.files.items[loaded->file - 1];
    if (file->outline.size == 0) {
        return true;
    }

    // Item 0 stands for no parent.
    const CirLevelData *level = cir_resource_data(file->resource);
    uint32_t *made = CIR_ARENA_NEW(arena, uint32_t, level->entities.count + 1);
    if (made == NULL) {
        return cir_fail_memory(error);
    }

    for (uint32_t i = 0; i < level->entities.count; i++) {
        const CirLevelEntity *written = &CIR_ITEMS(level->entities)[i];
        const uint32_t index =
            cir_level_create_entity(world, written, made[written->parent], error);
        if (index == 0) {
            return false;
        }
        if (!cir_levels_set_origin(world, index, (CirOrigin){loaded->file, i, loaded->instance})) {
            cir_world_remove_entity(world, index);
            return cir_fail_memory(error);
        }
        made[i + 1] = index;
    }

    cir_links_fill(world, level, made + 1);
    return true;
}

static bool add_level(CirWorld *world, uint32_t file, CirError *error)
{
    CirLevels *levels = &world->levels;
    CirLoadedLevel *loaded = CIR_ARRAY_PUSH(world->context->heap, levels->loaded);
    if (loaded == NULL) {
        return cir_fail_memory(error);
    }
    *loaded = (CirLoadedLevel){file, ++levels->last_instance, world->partitions.current};

    CirArena arena = {.heap = world->context->heap};
    const bool is_created = create_entities(world, loaded, &arena, error);
    cir_arena_free(&arena);

    if (!is_created) {
        cir_levels_unload(world, levels->loaded.count - 1);
    }
    return is_created;
}

void cir_levels_unload(CirWorld *world, uint32_t loaded_index)
{
    CirLevels *levels = &world->levels;
    const CirLoadedLevel level = levels->loaded.items[loaded_index];
    for (uint32_t i = 0; i < levels->origins.count; i++) {
        CirOrigin *origin = &levels->origins.items[i];
        if (origin->file != level.file || origin->instance != level.instance) {
            continue;
        }

        // What the game has carried to another world is now the game's own.
        *origin = (CirOrigin){0};
        if (cir_partitions_traits(&world->partitions, i).partition == level.partition) {
            cir_world_remove_entity(world, i);
        }
    }

    levels->loaded.count--;
    for (uint32_t i = loaded_index; i < levels->loaded.count; i++) {
        levels->loaded.items[i] = levels->loaded.items[i + 1];
    }
}

void cir_levels_unload_all(CirWorld *world, uint32_t partition)
{
    for (uint32_t i = world->levels.loaded.count; i-- > 0;) {
        if (world->levels.loaded.items[i].partition == partition) {
            cir_levels_unload(world, i);
        }
    }
}

bool cir_levels_load(CirWorld *world, const CirLevelRequest *request, CirError *error)
{
    const uint32_t file = request->may_be_broken
                              ? cir_levels_await_file(world, request->name, error)
                              : cir_levels_open_file(world, request->name, false, error);
    if (file == 0) {
        return false;
    }

    if (request->replaces) {
        cir_levels_unload_all(world, world->partitions.current);
    }
    if (request->clears) {
        cir_world_empty_partition(world, world->partitions.current);
    }

    const bool is_added = add_level(world, file, error);
    if (request->replaces) {
        cir_levels_close_unused(world);
    }
    return is_added;
}

bool cir_world_load_level(CirWorld *world, CirName name)
{
    const CirLevelRequest request = {name, .replaces = true, .may_be_broken = true};
    CirError error;
    if (!cir_levels_load(world, &request, &error)) {
        cir_diagnostics_add(world->context->diagnostics, &error);
        return false;
    }

    world->levels.edit_count++;
    return !cir_world_awaits_level(world);
}

// Whether the file that last failed to open has since been mended.
static bool take_mended(CirWorld *world)
{
    CirLevels *levels = &world->levels;
    if (cir_resource_data(levels->broken) == NULL) {
        return false;
    }

    cir_assets_release(world->context->assets, levels->broken);
    levels->broken = NULL;
    return true;
}

bool cir_world_reload_level(CirWorld *world)
{
    CirLevels *levels = &world->levels;
    bool is_edited = take_mended(world);
    for (uint32_t i = 0; i < levels->files.count; i++) {
        is_edited |= cir_levels_update_file(world, i + 1);
    }

    if (is_edited) {
        levels->edit_count++;
        cir_map_clear(&world->reported);
    }
    return is_edited && !cir_world_awaits_level(world);
}

bool cir_world_awaits_level(const CirWorld *world)
{
    const CirLevels *levels = &world->levels;
    for (uint32_t i = 0; i < levels->loaded.count; i++) {
        if (levels->files.items[levels->loaded.items[i].file - 1].outline.size == 0) {
            return true;
        }
    }
    return false;
}

uint32_t cir_world_level_version(const CirWorld *world)
{
    return world->levels.edit_count;
}
