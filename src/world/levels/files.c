// The files that a world has made entities from.
#include "base/name.h"
#include "world/state.h"

// Gives an index plus 1, or 0 when memory runs out. Takes over the reference to `resource`.
static uint32_t add_file(CirWorld *world, CirName name, bool is_unit, CirResource *resource)
{
    CirLevels *levels = &world->levels;
    CirHeap *heap = world->context->heap;

    uint32_t index = 0;
    while (index < levels->files.count && levels->files.items[index].name != 0) {
        index++;
    }

    if (!CIR_ARRAY_RESERVE(heap, levels->files, index + 1) ||
        !cir_map_put(&levels->file_by_name, name, (CirMapValue){.number = index + 1})) {
        cir_assets_release(world->context->assets, resource);
        return 0;
    }

    levels->files.count = CIR_MAX(levels->files.count, index + 1);
    levels->files.items[index] =
        (CirLevelFile){name, is_unit, .outline = {.heap = heap}, .resource = resource};
    return index + 1;
}

void cir_levels_close_file(CirWorld *world, CirLevelFile *file)
{
    if (file->name != 0) {
        cir_map_remove(&world->levels.file_by_name, file->name);
        cir_assets_release(world->context->assets, file->resource);
        cir_buffer_free(&file->outline);
    }
    *file = (CirLevelFile){0};
}

static bool is_used(const CirLevels *levels, uint32_t file)
{
    for (uint32_t i = 0; i < levels->loaded.count; i++) {
        if (levels->loaded.items[i].file == file) {
            return true;
        }
    }
    for (uint32_t i = 0; i < levels->origins.count; i++) {
        if (levels->origins.items[i].file == file) {
            return true;
        }
    }
    return false;
}

void cir_levels_close_unused(CirWorld *world)
{
    CirLevels *levels = &world->levels;
    for (uint32_t i = 0; i < levels->files.count; i++) {
        if (!is_used(levels, i + 1)) {
            cir_levels_close_file(world, &levels->files.items[i]);
        }
    }
}

static uint32_t fail_to_open(const CirResourceType *type, CirName name, CirError *error)
{
    cir_error_set(error, CIR_ERROR_NOT_FOUND, CIR_NOWHERE,
                  "the %s \"%s\" is missing or broken; check its path, and the errors in it",
                  type->name, cir_name_text(name));
    return 0;
}

static uint32_t find_or_add_file(CirWorld *world, CirName name, bool is_unit, bool may_be_broken,
                                 CirError *error)
{
    const CirMapValue *known = cir_map_find(&world->levels.file_by_name, name);
    if (known != NULL) {
        return (uint32_t)known->number;
    }

    const CirResourceType *type = is_unit ? &cir_unit_resource : &cir_level_resource;
    CirAssets *assets = world->context->assets;
    if (assets == NULL) {
        return fail_to_open(type, name, error);
    }

    CirResource *resource = cir_assets_acquire(assets, type, name);
    const bool has_data = cir_assets_wait(assets, resource);
    if (!has_data && (!may_be_broken || resource == NULL)) {
        // Held, so that it is watched, and mending it counts as an edit.
        cir_assets_release(assets, world->levels.broken);
        world->levels.broken = resource;
        return fail_to_open(type, name, error);
    }

    const uint32_t file = add_file(world, name, is_unit, resource);
    if (file == 0) {
        (void)cir_fail_memory(error);
    }
    return file;
}

static uint32_t open_file(CirWorld *world, CirName name, bool is_unit, bool may_be_broken,
                          CirError *error)
{
    const uint32_t index = find_or_add_file(world, name, is_unit, may_be_broken, error);
    if (index == 0) {
        return 0;
    }

    cir_levels_update_file(world, index);
    const CirLevelFile *file = &world->levels.files.items[index - 1];
    const bool is_current =
        file->version != 0 && file->version == cir_resource_version(file->resource);
    const bool is_awaited = may_be_broken && file->outline.size == 0;
    if (file->is_unit != is_unit || !(is_current || is_awaited)) {
        return fail_to_open(is_unit ? &cir_unit_resource : &cir_level_resource, name, error);
    }
    return index;
}

uint32_t cir_levels_open_file(CirWorld *world, CirName name, bool is_unit, CirError *error)
{
    return open_file(world, name, is_unit, false, error);
}

uint32_t cir_levels_await_file(CirWorld *world, CirName name, CirError *error)
{
    return open_file(world, name, false, true, error);
}

bool cir_levels_set_origin(CirWorld *world, uint32_t index, CirOrigin origin)
{
    CirLevels *levels = &world->levels;
    if (index >= levels->origins.count &&
        !CIR_ARRAY_RESIZE(world->context->heap, levels->origins, index + 1)) {
        return false;
    }

    levels->origins.items[index] = origin;
    return true;
}

void cir_levels_forget_entity(CirLevels *levels, uint32_t index)
{
    if (index < levels->origins.count) {
        levels->origins.items[index] = (CirOrigin){0};
    }
    cir_labels_remove_all(&levels->pins, index);
}
