// Keeps the bakes that the worlds name loaded, and on the device.
#include "render/baked/bakes.h"

#include "base/math.h"

bool cir_live_bake_link(CirLiveBake *bake, CirHeap *heap, uint32_t *list, uint32_t style,
                        uint32_t item)
{
    CirStyleLink *link = CIR_ARRAY_PUSH(heap, bake->links);
    if (link == NULL) {
        return false;
    }

    *link = (CirStyleLink){style, item, *list};
    *list = bake->links.count;
    return true;
}

static void drop_data(CirLiveBake *bake, CirDevice *device)
{
    cir_gpu_destroy_texture(device->gpu, bake->lightmap);
    CIR_ARRAY_FREE(device->heap, bake->levels);
    CIR_ARRAY_FREE(device->heap, bake->links);
    CIR_ARRAY_FREE(device->heap, bake->tile_links);
    CIR_ARRAY_FREE(device->heap, bake->probe_links);
    CIR_ARRAY_FREE(device->heap, bake->stale_tiles);
    bake->lightmap = (CirGpuTexture){0};
    bake->data = NULL;
}

static CirLiveBake *find(const CirBakes *bakes, CirName name)
{
    for (uint32_t i = 0; i < bakes->live.count; i++) {
        if (bakes->live.items[i].name == name) {
            return &bakes->live.items[i];
        }
    }
    return NULL;
}

static CirLiveBake *acquire(CirBakes *bakes, CirDevice *device, CirName name)
{
    CirLiveBake *bake = CIR_ARRAY_PUSH(device->heap, bakes->live);
    if (bake == NULL) {
        cir_report_memory(&device->diagnostics);
        return NULL;
    }

    bakes->arrival_count++;
    bake->name = name;
    bake->resource = cir_assets_acquire(device->assets, &cir_baked_light_resource, name);
    return bake;
}

static void release_unused(CirBakes *bakes, CirDevice *device)
{
    for (uint32_t i = bakes->live.count; i > 0; i--) {
        CirLiveBake *bake = &bakes->live.items[i - 1];
        if (bake->user == NULL) {
            drop_data(bake, device);
            cir_assets_release(device->assets, bake->resource);
            *bake = bakes->live.items[--bakes->live.count];
            bakes->arrival_count++;
        }
    }
}

static void forget_users(CirBakes *bakes)
{
    for (uint32_t i = 0; i < bakes->live.count; i++) {
        bakes->live.items[i].user = NULL;
    }
}

bool cir_bakes_want(CirBakes *bakes, CirDevice *device, const CirScene *scene)
{
    forget_users(bakes);

    const uint32_t known_count = bakes->live.count;
    for (uint32_t index = 0; index <= scene->other_count; index++) {
        const CirScene *world = cir_scene_nth_world(scene, index);
        for (uint32_t i = 0; i < world->bakes.count; i++) {
            const CirName name = world->bakes.items[i].light;
            CirLiveBake *bake = find(bakes, name);
            if (bake == NULL) {
                bake = acquire(bakes, device, name);
            }
            if (bake != NULL && bake->user == NULL) {
                bake->user = world;
            }
        }
    }

    const bool has_new = bakes->live.count > known_count;
    release_unused(bakes, device);
    return has_new;
}

static float level_of(const CirLiveBake *bake, uint32_t style)
{
    const CirName name = CIR_ITEMS(bake->data->styles)[style].name;
    const CirScene *scene = bake->user;
    for (uint32_t i = 0; i < scene->styles.count; i++) {
        if (scene->styles.items[i].name == name) {
            return scene->styles.items[i].level;
        }
    }
    return 1;
}

static bool prepare(CirLiveBake *bake, CirDevice *device)
{
    if (!CIR_ARRAY_RESIZE(device->heap, bake->levels, bake->data->styles.count) ||
        !cir_probes_link_styles(bake, device->heap)) {
        return cir_report_memory(&device->diagnostics);
    }

    for (uint32_t i = 0; i < bake->levels.count; i++) {
        bake->levels.items[i] = level_of(bake, i);
    }
    return bake->data->texels.count == 0 || cir_lightmap_create(bake, device);
}

static void take_new_version(CirLiveBake *bake, CirDevice *device)
{
    drop_data(bake, device);
    bake->version = cir_resource_version(bake->resource);
    bake->data = cir_resource_data(bake->resource);
    if (bake->data != NULL && !prepare(bake, device)) {
        drop_data(bake, device);
    }
}

static void follow_styles(CirLiveBake *bake, CirDevice *device, CirGpuCommands *commands)
{
    bool is_stale = false;
    for (uint32_t i = 0; i < bake->levels.count; i++) {
        const float level = level_of(bake, i);
        if (level != bake->levels.items[i] && bake->lightmap.generation != 0) {
            cir_lightmap_spoil(bake, i);
            is_stale = true;
        }
        bake->levels.items[i] = level;
    }

    if (is_stale) {
        cir_lightmap_refresh(bake, device, commands);
    }
}

static bool place_bakes_of(CirBakes *bakes, CirHeap *heap, const CirScene *world)
{
    for (uint32_t i = 0; i < world->bakes.count; i++) {
        const CirLiveBake *bake = find(bakes, world->bakes.items[i].light);
        CirPlacedBake *placed = bake == NULL ? NULL : CIR_ARRAY_PUSH(heap, bakes->placed);
        if (placed == NULL) {
            return false;
        }

        const CirAffine to_entity = cir_affine_inverse(&world->bakes.items[i].transform);
        *placed = (CirPlacedBake){bake, world->world_slot, i + 1, to_entity};
        if (bake->data != NULL && cir_affine_determinant(&bake->data->anchor) != 0) {
            placed->from_world = cir_affine_multiply(&bake->data->anchor, &to_entity);
        }
    }
    return true;
}

void cir_bakes_follow(CirBakes *bakes, CirDevice *device, const CirScene *scene,
                      CirGpuCommands *commands)
{
    cir_bakes_want(bakes, device, scene);
    for (uint32_t i = 0; i < bakes->live.count; i++) {
        CirLiveBake *bake = &bakes->live.items[i];
        if (bake->resource != NULL && cir_resource_version(bake->resource) != bake->version) {
            take_new_version(bake, device);
            bakes->arrival_count++;
        }
        follow_styles(bake, device, commands);
    }

    bool has_room = true;
    bakes->placed.count = 0;
    for (uint32_t i = 0; has_room && i <= scene->other_count; i++) {
        has_room = place_bakes_of(bakes, device->heap, cir_scene_nth_world(scene, i));
    }

    if (!has_room || !cir_bakes_match(bakes, device, scene)) {
        bakes->places.count = 0;
        bakes->matched_hash = 0;
        cir_report_memory(&device->diagnostics);
    }
}

void cir_bakes_free(CirBakes *bakes, CirDevice *device)
{
    forget_users(bakes);
    release_unused(bakes, device);

    CIR_ARRAY_FREE(device->heap, bakes->live);
    CIR_ARRAY_FREE(device->heap, bakes->placed);
    CIR_ARRAY_FREE(device->heap, bakes->places);
    CIR_ARRAY_FREE(device->heap, bakes->seekers);
    CIR_ARRAY_FREE(device->heap, bakes->are_taken);
    cir_map_free(&bakes->entries);
}
