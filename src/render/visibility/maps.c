#include "render/visibility/maps.h"

#include "base/math.h"

#include <cglm/struct.h>
#include <string.h>

static void forget(CirKnownMap *known, CirDevice *device)
{
    if (known != NULL) {
        cir_assets_release(device->assets, known->visibility);
        cir_heap_free(device->heap, known);
    }
}

// True if that has changed.
static bool follow_want(CirKnownMap *known, CirDevice *device)
{
    const bool needs_it = known->is_wanted && known->bsp->visibility != 0;
    if (needs_it == (known->visibility != NULL)) {
        return false;
    }

    cir_assets_release(device->assets, known->visibility);
    known->visibility = needs_it ? cir_assets_acquire(device->assets, &cir_visibility_resource,
                                                      known->bsp->visibility)
                                 : NULL;
    return true;
}

static void learn(CirMaps *maps, CirDevice *device, CirName name, const CirBsp *bsp, bool is_wanted)
{
    CirKnownMap *known = cir_heap_allocate(device->heap, sizeof *known + bsp->surfaces.count);
    if (known == NULL || !cir_map_put(&maps->known, name, (CirMapValue){.pointer = known})) {
        cir_heap_free(device->heap, known);
        cir_report_memory(&device->diagnostics);
        return;
    }

    known->bsp = bsp;
    known->version = ++maps->load_count;
    known->is_wanted = is_wanted;
    follow_want(known, device);

    memset(known->is_unmarked, true, bsp->surfaces.count);
    for (uint32_t i = 0; i < bsp->leaves.count; i++) {
        const CirBspLeaf *leaf = &CIR_ITEMS(bsp->leaves)[i];
        for (uint32_t j = 0; leaf->cluster != CIR_BSP_NONE && j < leaf->mark_count; j++) {
            known->is_unmarked[CIR_ITEMS(bsp->marks)[leaf->first_mark + j]] = false;
        }
    }
}

void cir_maps_apply_change(CirMaps *maps, CirDevice *device, const CirChange *change)
{
    if (change->type != &cir_bsp_resource) {
        return;
    }

    // The old one goes last, so that a visibility that both name stays loaded.
    maps->known.heap = device->heap;
    CirKnownMap *old = cir_map_pointer(&maps->known, change->name);
    cir_map_remove(&maps->known, change->name);
    const CirBsp *bsp = cir_resource_data(change->resource);
    if (bsp != NULL) {
        learn(maps, device, change->name, bsp, old != NULL && old->is_wanted);
    }
    forget(old, device);
}

static bool has_map(const CirScene *scene, CirName name)
{
    for (uint32_t i = 0; i <= scene->other_count; i++) {
        const CirSceneSpaces *spaces = &cir_scene_nth_world(scene, i)->spaces;
        for (uint32_t j = 0; j < spaces->maps.count; j++) {
            if (spaces->maps.items[j].bsp == name) {
                return true;
            }
        }
    }
    return false;
}

bool cir_maps_want(CirMaps *maps, CirDevice *device, const CirScene *scene)
{
    bool has_new = false;
    for (uint32_t i = 0; i < maps->known.capacity; i++) {
        const CirMapSlot *slot = &maps->known.slots[i];
        if (slot->key != 0) {
            CirKnownMap *known = slot->value.pointer;
            known->is_wanted = has_map(scene, slot->key);
            has_new |= follow_want(known, device) && known->is_wanted;
        }
    }
    return has_new;
}

// Whether the surfaces from `*next` on cover one part exactly. It moves past them.
static bool tile_part(const CirBsp *bsp, const CirModel *model, uint32_t index, uint32_t *next)
{
    const CirModelPart *part = &CIR_ITEMS(model->parts)[index];
    const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[part->primitive];
    const CirBspSurface *surfaces = CIR_ITEMS(bsp->surfaces);

    uint64_t end = 0;
    for (; *next < bsp->surfaces.count && surfaces[*next].primitive == index; ++*next) {
        if (surfaces[*next].first_index != end) {
            return false;
        }
        end += surfaces[*next].index_count;
    }
    return part->primitive == index && end == primitive->index_count;
}

// The two are resources of their own, so for a moment after an edit one may be the older.
static bool divides(const CirBsp *bsp, const CirModel *model)
{
    uint32_t next = 0;
    bool fits = bsp->model_stamp == model->layout_stamp;
    for (uint32_t i = 0; fits && i < model->parts.count; i++) {
        fits = tile_part(bsp, model, i, &next);
    }
    return fits && next == bsp->surfaces.count;
}

static void place_map(CirMaps *maps, const CirDevice *device, const CirMap *materials,
                      const CirScene *scene, const CirSceneMap *map)
{
    const CirSceneMesh *mesh = &scene->meshes.items[map->mesh];
    const CirDeviceModel *model = cir_map_pointer(&device->models, mesh->model);
    CirKnownMap *known = cir_map_pointer(&maps->known, map->bsp);
    if (model == NULL || known == NULL || known->bsp->area_portals.count != map->door_count) {
        return;
    }

    if (known->model_version != model->version) {
        known->model_version = model->version;
        known->fits_model = divides(known->bsp, model->data);
    }
    if (!known->fits_model || !isnormal(cir_affine_determinant(&mesh->transform))) {
        return;
    }

    const CirVisibility *visibility = cir_resource_data(known->visibility);
    maps->placed.items[maps->placed.count++] = (CirFrameMap){
        .known = known,
        .visibility = cir_visibility_fits(visibility, known->bsp) ? visibility : NULL,
        .model = model,
        .materials = materials,
        .is_shut = map->door_count > 0 ? &scene->spaces.doors.items[map->first_door] : NULL,
        .mesh = map->mesh,
        .to_world = mesh->transform,
        .to_map = cir_affine_inverse(&mesh->transform),
    };
}

void cir_maps_place(CirMaps *maps, CirDevice *device, const CirMap *materials,
                    const CirScene *scene)
{
    cir_maps_want(maps, device, scene);
    maps->placed.count = 0;
    memset(maps->worlds, 0, sizeof maps->worlds);

    size_t total = scene->spaces.maps.count;
    for (uint32_t i = 0; i < scene->other_count; i++) {
        total += scene->others.items[i].spaces.maps.count;
    }
    if (!CIR_ARRAY_RESERVE(device->heap, maps->placed, total)) {
        cir_report_memory(&device->diagnostics);
        return;
    }

    for (uint32_t i = 0; total > 0 && i <= scene->other_count; i++) {
        const CirScene *world = cir_scene_nth_world(scene, i);
        const uint32_t first = maps->placed.count;
        for (uint32_t j = 0; j < world->spaces.maps.count; j++) {
            place_map(maps, device, materials, world, &world->spaces.maps.items[j]);
        }
        maps->worlds[world->world_slot] =
            (CirFrameMaps){&maps->placed.items[first], maps->placed.count - first};
    }
}

void cir_maps_free(CirMaps *maps, CirDevice *device)
{
    for (uint32_t i = 0; i < maps->known.capacity; i++) {
        forget(maps->known.slots[i].value.pointer, device);
    }
    cir_map_free(&maps->known);
    CIR_ARRAY_FREE(device->heap, maps->placed);
}
