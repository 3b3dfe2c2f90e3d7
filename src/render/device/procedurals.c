#include "render/device/procedurals.h"

#include "asset/resource_name.h"
#include "base/name.h"
#include "render/device/bake.h"

// The textures of one file that are loaded. Only those are kept on the GPU.
typedef struct Set {
    CirName textures[CIR_TEXTURE_PART_COUNT];
    CirBake bake;
    bool is_stale;
    bool awaits_drawing;
} Set;

static void add_texture(CirProcedurals *procedurals, CirDevice *device, CirName name,
                        const CirTexture *texture)
{
    Set *set = cir_map_pointer(&procedurals->sets, texture->recipe);
    if (set == NULL) {
        set = cir_heap_allocate(device->heap, sizeof *set);
        if (set == NULL ||
            !cir_map_put(&procedurals->sets, texture->recipe, (CirMapValue){.pointer = set})) {
            cir_heap_free(device->heap, set);
            cir_report_memory(&device->diagnostics);
            return;
        }
    }

    // Its pixels depend on the recipe alone, so a new version of a texture changes nothing.
    set->is_stale |= set->textures[texture->part] != name;
    set->textures[texture->part] = name;
}

static void free_set(CirDevice *device, Set *set)
{
    cir_bake_free(&set->bake, device);
    cir_heap_free(device->heap, set);
}

// For when the device has destroyed one of the images that it was to draw on.
static void abandon_bake(CirDevice *device, Set *set)
{
    for (uint32_t part = 0; part < CIR_TEXTURE_PART_COUNT; part++) {
        if (set->textures[part] != 0) {
            cir_device_set_texture(device, set->textures[part], NULL);
        }
    }
    set->awaits_drawing = false;
    set->is_stale = true;
}

static void remove_texture(CirProcedurals *procedurals, CirDevice *device,
                           const CirTexture *texture)
{
    Set *set = cir_map_pointer(&procedurals->sets, texture->recipe);
    if (set == NULL) {
        return;
    }

    set->textures[texture->part] = 0;
    if (set->awaits_drawing) {
        abandon_bake(device, set);
    }

    for (uint32_t part = 0; part < CIR_TEXTURE_PART_COUNT; part++) {
        if (set->textures[part] != 0) {
            return;
        }
    }
    free_set(device, set);
    cir_map_remove(&procedurals->sets, texture->recipe);
}

static void apply_change(CirProcedurals *procedurals, CirDevice *device, const CirChange *change)
{
    if (change->type == &cir_recipe_resource) {
        Set *set = cir_map_pointer(&procedurals->sets, change->name);
        if (set != NULL) {
            set->is_stale = true;
        }
    } else if (change->type == &cir_texture_resource) {
        const CirTexture *texture = cir_resource_data(change->resource);
        const CirTexture *previous = change->previous;
        if (texture != NULL && texture->recipe != 0) {
            add_texture(procedurals, device, change->name, texture);
        } else if (previous != NULL && previous->recipe != 0) {
            remove_texture(procedurals, device, previous);
        }
    }
}

// If this fails, the last images stay.
static void remake(CirDevice *device, CirName name, const CirRecipe *recipe, Set *set)
{
    const CirPath file = cir_resource_name_path(cir_name_text(name));
    CirBake bake;
    CirError error;
    if (!cir_bake_init(&bake, device, file.text, recipe, &error)) {
        cir_device_report(device, CIR_IN_FILE(file.text), &error);
        cir_bake_free(&bake, device);
        return;
    }

    for (uint32_t part = 0; part < CIR_TEXTURE_PART_COUNT; part++) {
        const CirDeviceTexture image = {bake.images[part], CIR_TEXTURE_2D, bake.size, bake.size};
        bake.is_given_away[part] =
            set->textures[part] != 0 && cir_device_put_texture(device, set->textures[part], image);
    }

    cir_bake_free(&set->bake, device);
    set->bake = bake;
    set->awaits_drawing = true;
}

void cir_procedurals_update(CirProcedurals *procedurals, CirDevice *device, CirChanges changes)
{
    for (uint32_t i = 0; i < changes.count; i++) {
        apply_change(procedurals, device, &changes.items[i]);
    }

    for (uint32_t i = 0; i < procedurals->sets.capacity; i++) {
        const CirName name = procedurals->sets.slots[i].key;
        Set *set = procedurals->sets.slots[i].value.pointer;
        if (name == 0 || !set->is_stale) {
            continue;
        }

        const CirRecipe *recipe = cir_assets_data(device->assets, &cir_recipe_resource, name);
        if (recipe != NULL) {
            remake(device, name, recipe, set);
        }
        set->is_stale = false;
        procedurals->any_await_drawing |= set->awaits_drawing;
    }
}

void cir_procedurals_draw(CirProcedurals *procedurals, CirDevice *device, CirGpuCommands *commands)
{
    if (!procedurals->any_await_drawing) {
        return;
    }
    procedurals->any_await_drawing = false;

    cir_gpu_begin_scope(commands, "procedural textures");
    for (uint32_t i = 0; i < procedurals->sets.capacity; i++) {
        Set *set = procedurals->sets.slots[i].value.pointer;
        if (set != NULL && set->awaits_drawing) {
            cir_bake_record(&set->bake, device, commands);
            set->awaits_drawing = false;
        }
    }
    cir_gpu_end_scope(commands);
}

void cir_procedurals_free(CirProcedurals *procedurals, CirDevice *device)
{
    for (uint32_t i = 0; i < procedurals->sets.capacity; i++) {
        Set *set = procedurals->sets.slots[i].value.pointer;
        if (set != NULL) {
            free_set(device, set);
        }
    }
    cir_map_free(&procedurals->sets);
}
