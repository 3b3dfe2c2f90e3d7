// Decides which pack each item goes in, and where. Nothing here depends on the order in which the
// compiler answered, so the same input gives the same bytes.
#include "cli/pack/packing.h"

#include <string.h>

#include "app/net/manifest.h"
#include "asset/program.h"
#include "asset/resource_name.h"
#include "base/name.h"
#include "base/sort.h"
#include "base/text.h"
#include "cirrate/version.h"
#include "ui/locale/languages.h"

#define MAIN_PACK CIR_BUNDLE_PACKS "/game" CIR_PACK_EXTENSION

// Of zstd. Unpacking is as quick for either.
enum {
    SHIPPING_LEVEL = 12,
    QUICK_LEVEL = 3,
};

typedef CIR_ARRAY(CirPackItem *) Order;

static int compare_items(const void *left_item, const void *right_item)
{
    const CirPackItem *left = *(CirPackItem *const *)left_item;
    const CirPackItem *right = *(CirPackItem *const *)right_item;
    const int order = strcmp(cir_name_text(left->unit), cir_name_text(right->unit));
    return order != 0 ? order
                      : strcmp(cir_name_text(left->language), cir_name_text(right->language));
}

static void append(CirPacking *packing, Order *order, CirPackItem *item)
{
    if (item == NULL || item->is_placed || !item->has_blocks) {
        return;
    }

    item->is_placed = true;
    CirPackItem **added = CIR_ARRAY_PUSH(packing->heap, *order);
    if (added != NULL) {
        *added = item;
    }
    packing->ran_out_of_memory |= added == NULL;
}

// Breadth first, since the loader asks for all that a resource names as soon as it has that.
static void place(CirPacking *packing, Order *order, CirPackItem *first)
{
    uint32_t next = order->count;
    append(packing, order, first);
    for (; next < order->count; next++) {
        const CirPackItem *item = order->items[next];
        for (uint32_t i = 0; i < item->leads.count; i++) {
            append(packing, order, cir_packing_find(packing, item->leads.items[i], 0));
        }
    }
}

static bool is_package(const CirPackItem *item)
{
    return cir_path_has_extension(cir_name_text(item->unit), ".package");
}

static CirMapping bytes_of(const CirPackItem *item)
{
    const CirBlockFile *file = &item->file;
    return file->mapping.size > 0 ? file->mapping
                                  : (CirMapping){file->bytes.bytes, file->bytes.size};
}

static bool is_of_the_whole_game(const char *name)
{
    return strcmp(name, CIR_PROJECT_FILE) == 0 || strcmp(name, CIR_LANGUAGE_INDEX) == 0;
}

static bool list_sources(CirPacking *packing, CirPackIndex *index, CirError *error)
{
    const bool is_mod = packing->desc.kind == CIR_PACK_MOD;
    CirManifest manifest;
    const bool is_made = cir_manifest_make(&manifest, packing->heap, &packing->roots,
                                           packing->assets.registry, error);
    CirPackSource *sources = CIR_ARENA_NEW(&packing->arena, CirPackSource, manifest.entries.count);

    uint32_t count = 0;
    for (uint32_t i = 0; is_made && sources != NULL && i < manifest.entries.count; i++) {
        const CirManifestEntry *entry = &manifest.entries.items[i];
        const bool is_modded =
            cir_packing_is_own(packing, entry->name) && !is_of_the_whole_game(entry->name);
        if (strcmp(entry->name, CIR_MANIFEST_PLUGINS) != 0 && (!is_mod || is_modded)) {
            const CirText name = cir_text_borrow(cir_packing_keep(packing, entry->name));
            sources[count++] = (CirPackSource){name, entry->hash};
        }
    }

    cir_manifest_free(&manifest);
    CIR_SET_ITEMS(index->sources, sources, count);
    index->lists_every_source = !is_mod;
    return is_made && (sources != NULL || cir_fail_memory(error));
}

static bool write_pack(CirPacking *packing, const char *path, Order order, CirPackIndex index,
                       CirError *error)
{
    CirPackEntry *entries = CIR_ARENA_NEW(&packing->arena, CirPackEntry, order.count);
    if (entries == NULL || packing->ran_out_of_memory) {
        return cir_fail_memory(error);
    }

    const bool is_quick = packing->desc.is_development || packing->desc.kind == CIR_PACK_TESTS;
    CirBuffer frames = {.heap = packing->heap};
    bool is_written = true;
    for (uint32_t i = 0; is_written && i < order.count; i++) {
        const CirPackItem *item = order.items[i];
        entries[i].unit = cir_text_borrow(cir_name_text(item->unit));
        entries[i].language = cir_text_borrow(cir_name_text(item->language));
        is_written = cir_pack_file_compress(bytes_of(item), is_quick ? QUICK_LEVEL : SHIPPING_LEVEL,
                                            &entries[i], &frames, error);
    }

    index.engine = cir_text_borrow(CIR_VERSION);
    CIR_SET_ITEMS(index.entries, entries, order.count);
    is_written = is_written && cir_folder_make(cir_path_folder(path).text, error) &&
                 cir_pack_file_write(path, &index, &frames, error);

    packing->packed_count += order.count;
    packing->packed_bytes += frames.size;
    cir_buffer_free(&frames);
    return is_written;
}

static bool add_pack(CirPacking *packing, const char *folder, const char *name, Order order,
                     CirPackIndex index, CirError *error)
{
    CirText *listed = CIR_ARRAY_PUSH(packing->heap, packing->packs);
    if (listed == NULL) {
        return cir_fail_memory(error);
    }

    *listed = cir_text_borrow(cir_packing_keep(packing, name));
    return write_pack(packing, cir_path_append(folder, name).text, order, index, error);
}

// What two packages share lies with the first.
static bool write_packages(CirPacking *packing, const char *folder, CirError *error)
{
    bool is_written = true;
    for (uint32_t i = 0; is_written && i < packing->items.count; i++) {
        CirPackItem *item = packing->items.items[i];
        if (is_package(item) && item->has_blocks && !item->is_placed) {
            Order order = {0};
            place(packing, &order, item);

            const CirPath name = cir_path_format(CIR_BUNDLE_PACKS "/%s" CIR_PACK_EXTENSION,
                                                 cir_name_text(item->unit));
            is_written = add_pack(packing, folder, name.text, order, (CirPackIndex){0}, error);
            CIR_ARRAY_FREE(packing->heap, order);
        }
    }
    return is_written;
}

// The project with its level and its pipeline, and then the programs that the first frame waits
// for.
static void place_start(CirPacking *packing, Order *order)
{
    place(packing, order, cir_packing_find(packing, cir_name(CIR_PROJECT_FILE), 0));
    for (uint32_t i = 0; i < packing->items.count; i++) {
        CirPackItem *item = packing->items.items[i];
        const CirPath path = cir_resource_name_path(cir_name_text(item->unit));
        if (cir_extensions_match(cir_program_resource.extensions, path.text)) {
            place(packing, order, item);
        }
    }
}

static void place_rest(CirPacking *packing, Order *order)
{
    for (uint32_t i = 0; i < packing->items.count; i++) {
        place(packing, order, packing->items.items[i]);
    }
}

bool cir_packing_write_packs(CirPacking *packing, const char *folder, CirError *error)
{
    cir_sort(packing->items.items, packing->items.count, sizeof(CirPackItem *), compare_items);

    Order order = {0};
    place_start(packing, &order);
    bool is_written = write_packages(packing, folder, error);
    place_rest(packing, &order);

    CirPackIndex index = {0};
    is_written = is_written && list_sources(packing, &index, error) &&
                 add_pack(packing, folder, MAIN_PACK, order, index, error);
    CIR_ARRAY_FREE(packing->heap, order);
    return is_written;
}

static bool belongs_in_overlay(const CirPacking *packing, uint32_t index)
{
    const CirPackItem *item = packing->items.items[index];
    const char *unit = cir_name_text(item->unit);
    const CirPackEntry *old =
        cir_bundle_find(&packing->base, packing->base.own_count, item->unit, item->language).entry;
    const CirMapping bytes = bytes_of(item);
    const bool is_changed = old == NULL || old->key != cir_hash(bytes.bytes, bytes.size);

    switch (packing->desc.kind) {
    case CIR_PACK_TESTS:
        return old == NULL && index >= packing->game_count;
    case CIR_PACK_MOD:
        return is_changed && !is_of_the_whole_game(unit) &&
               (old == NULL || cir_packing_is_own(packing, unit));
    default:
        return is_changed;
    }
}

bool cir_packing_write_overlay(CirPacking *packing, const char *path, CirError *error)
{
    for (uint32_t i = 0; i < packing->items.count; i++) {
        CirPackItem *item = packing->items.items[i];
        item->is_placed = !item->has_blocks || !belongs_in_overlay(packing, i);
    }
    cir_sort(packing->items.items, packing->items.count, sizeof(CirPackItem *), compare_items);

    Order order = {0};
    place_start(packing, &order);
    place_rest(packing, &order);

    const CirPackKind kind = packing->desc.kind;
    CirPackIndex index = {.base = kind == CIR_PACK_PATCH ? packing->base.id : 0};
    const bool is_written = (kind == CIR_PACK_TESTS || list_sources(packing, &index, error)) &&
                            write_pack(packing, path, order, index, error);
    CIR_ARRAY_FREE(packing->heap, order);
    return is_written;
}
