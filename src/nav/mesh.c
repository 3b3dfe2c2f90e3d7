#include "nav/mesh.h"

#include "base/context.h"
#include "base/name.h"
#include "nav/recast/links.h"
#include "nav/recast/tiles.h"

#include <cglm/struct.h>

CirNavMesh *cir_nav_mesh_create(CirHeap *heap, CirEntity entity, const CirNavBaked *baked,
                                uint64_t checksum)
{
    CirNavMesh *mesh = cir_heap_allocate(heap, sizeof *mesh);
    if (mesh == NULL) {
        return NULL;
    }

    const CirNavSettings *settings = &baked->settings;
    *mesh = (CirNavMesh){
        .info = {entity, 0, settings->radius, settings->height, settings->step_height},
        .heap = heap,
        .checksum = checksum,
    };

    // This was checked when the data loaded.
    (void)cir_nav_grid_make(settings, baked->bounds, &mesh->grid, &(CirError){0});

    mesh->tiles = cir_heap_allocate(heap, mesh->grid.tile_count * sizeof *mesh->tiles);
    mesh->info.detour = cir_detour_create(heap, &mesh->grid);
    if (mesh->tiles == NULL || mesh->info.detour == NULL) {
        cir_nav_mesh_destroy(mesh);
        return NULL;
    }
    return mesh;
}

void cir_nav_mesh_destroy(CirNavMesh *mesh)
{
    if (mesh == NULL) {
        return;
    }

    CirHeap *heap = mesh->heap;
    cir_detour_destroy(heap, mesh->info.detour);
    for (uint32_t i = 0; mesh->tiles != NULL && i < mesh->grid.tile_count; i++) {
        CIR_ARRAY_FREE(heap, mesh->tiles[i].memory);
    }
    CIR_ARRAY_FREE(heap, mesh->links);
    CIR_ARRAY_FREE(heap, mesh->link_memory);
    cir_heap_free(heap, mesh->tiles);
    cir_heap_free(heap, mesh);
}

static void find_wanted_keys(CirNavMesh *mesh, const CirNavLayout *layout)
{
    for (uint32_t i = 0; i < mesh->grid.tile_count; i++) {
        mesh->tiles[i].wanted_key = 0;
    }

    for (uint32_t i = 0; i < layout->volumes.count; i++) {
        const CirNavVolume *volume = &layout->volumes.items[i];
        const uint64_t hash = cir_hash(volume, sizeof *volume);
        const CirNavTileRange range = cir_nav_volume_tiles(volume, &mesh->grid);
        for (uint32_t row = range.first_row; row < range.end_row; row++) {
            for (uint32_t column = range.first_column; column < range.end_column; column++) {
                mesh->tiles[row * mesh->grid.columns + column].wanted_key += hash;
            }
        }
    }
}

static uint64_t version_of(const CirNavMesh *mesh, uint32_t tile, uint64_t key)
{
    const uint64_t parts[] = {mesh->checksum, tile, key};
    return cir_hash(parts, sizeof parts);
}

static bool replace_tile(CirNavMesh *mesh, uint32_t index, CirNavBytes polygons)
{
    CirNavTile *tile = &mesh->tiles[index];
    tile->key = tile->wanted_key;
    cir_detour_remove_tile(mesh->info.detour, index);
    if (polygons.size == 0) {
        return true;
    }

    const uint64_t version = version_of(mesh, index, tile->key);
    return CIR_ARRAY_RESERVE(mesh->heap, tile->memory, cir_detour_tile_size(polygons)) &&
           cir_detour_add_tile(mesh->info.detour, index, version, polygons, tile->memory.items);
}

static void warn_of_hole(CirContext *context, const CirNavMesh *mesh, uint32_t tile)
{
    const CirBounds box = cir_nav_grid_field_bounds(&mesh->grid, tile);
    const CirVec3 middle = glms_vec3_center(box.min, box.max);
    cir_warn(context->diagnostics, CIR_ERROR_LIMIT, CIR_NOWHERE,
             "the navigation tile about x = %g, z = %g could not be rebuilt within %u polygons, "
             "and is left out; put fewer obstacles there, or lower \"tile_cells\"",
             middle.x, middle.z, mesh->grid.polygon_limit);
}

static bool run_batch(CirContext *context, CirNavMesh *mesh, CirNavWorkshop *workshop,
                      CirNavBatch *batch)
{
    cir_nav_workshop_run(workshop, context->jobs, batch);

    bool is_done = true;
    for (uint32_t i = 0; is_done && i < batch->count; i++) {
        const CirNavOrder *order = &batch->orders[i];
        if (order->has_failed) {
            warn_of_hole(context, mesh, order->tile);
        }
        is_done = replace_tile(mesh, order->tile, order->polygons);
    }
    batch->count = 0;
    return is_done;
}

static bool replace_tiles(CirContext *context, CirNavMesh *mesh, CirNavWorkshop *workshop,
                          CirNavBatch *batch)
{
    bool is_done = true;
    for (uint32_t i = 0; is_done && i < mesh->grid.tile_count; i++) {
        const CirNavTile *tile = &mesh->tiles[i];
        if (mesh->is_filled && tile->key == tile->wanted_key) {
            continue;
        }

        const CirNavBakedTile *baked = &CIR_ITEMS(batch->baked->tiles)[i];
        const CirNavBytes polygons = {CIR_ITEMS(baked->polygons), baked->polygons.count};
        if (tile->wanted_key == 0 || polygons.size == 0) {
            is_done = replace_tile(mesh, i, polygons);
            continue;
        }

        batch->orders[batch->count++] = (CirNavOrder){i, version_of(mesh, i, tile->wanted_key)};
        is_done = batch->count < CIR_NAV_BATCH_SIZE || run_batch(context, mesh, workshop, batch);
    }
    return is_done && (batch->count == 0 || run_batch(context, mesh, workshop, batch));
}

static bool list_links(CirContext *context, CirNavMesh *mesh, const CirNavLayout *layout)
{
    const bool was_full = mesh->links.count == mesh->grid.polygon_limit;
    mesh->links.count = 0;
    for (uint32_t i = 0; i < layout->volumes.count; i++) {
        if (layout->volumes.items[i].role != CIR_NAV_LINK) {
            continue;
        }
        if (mesh->links.count == mesh->grid.polygon_limit) {
            if (!was_full) {
                cir_warn(context->diagnostics, CIR_ERROR_LIMIT, CIR_NOWHERE,
                         "this navigation mesh has room for %u links; the rest are left out",
                         mesh->grid.polygon_limit);
            }
            break;
        }

        CirNavVolume *link = CIR_ARRAY_PUSH(mesh->heap, mesh->links);
        if (link == NULL) {
            return false;
        }
        *link = layout->volumes.items[i];
    }
    return true;
}

static bool join_links(CirNavMesh *mesh)
{
    const uint32_t count = mesh->links.count;
    if (count == 0) {
        return true;
    }

    const uint64_t key = cir_hash(mesh->links.items, count * sizeof(CirNavVolume));
    const uint64_t version = version_of(mesh, mesh->grid.tile_count, key);
    if (!CIR_ARRAY_RESERVE(mesh->heap, mesh->link_memory, cir_detour_links_size(count)) ||
        !cir_detour_add_links(mesh->info.detour, version, count, mesh->link_memory.items)) {
        return false;
    }

    const CirNavCosts anywhere = {0};
    for (uint32_t i = 0; i < count; i++) {
        const CirNavVolume *link = &mesh->links.items[i];
        const CirVec3 end = glms_vec3_add(link->center, link->axes[0]);
        const CirDetourLink joined = {
            .ends = {cir_nav_mesh_locate(mesh, &anywhere, link->center, link->reach),
                     cir_nav_mesh_locate(mesh, &anywhere, end, link->reach)},
            .area = link->area,
            .flags = mesh->areas.flags[link->area],
            .is_one_way = link->is_one_way,
        };
        cir_detour_join_link(mesh->info.detour, i, &joined);
    }
    return true;
}

bool cir_nav_mesh_follow(CirContext *context, CirNavMesh *mesh, const CirNavBaked *baked,
                         const CirNavLayout *layout, CirNavWorkshop *workshop)
{
    if (mesh->is_filled && mesh->layout_hash == layout->hash) {
        return true;
    }

    mesh->areas = cir_nav_areas_list(layout->volumes.items, layout->volumes.count);
    find_wanted_keys(mesh, layout);
    cir_detour_remove_links(mesh->info.detour);

    CirNavBatch batch = {baked, &mesh->grid, layout, &mesh->areas};
    if (!replace_tiles(context, mesh, workshop, &batch) || !list_links(context, mesh, layout) ||
        !join_links(mesh)) {
        return false;
    }

    mesh->is_filled = true;
    mesh->layout_hash = layout->hash;
    mesh->info.stamp = version_of(mesh, UINT32_MAX, layout->hash);
    return true;
}

const CirNavMeshInfo *cir_nav_mesh_info(const CirNavMesh *mesh)
{
    return &mesh->info;
}

CirEntity cir_nav_mesh_link(const CirNavMesh *mesh, CirNavPolygon polygon)
{
    uint32_t index = 0;
    return cir_detour_find_link(mesh->info.detour, polygon, &index)
               ? mesh->links.items[index].entity
               : CIR_NO_ENTITY;
}
