#include "cli/pack/packing.h"

#include <stdio.h>
#include <string.h>

#include "app/modules.h"
#include "asset/errands.h"
#include "asset/variants.h"
#include "base/error_filter.h"
#include "base/suggest.h"

const char *cir_packing_keep(CirPacking *packing, const char *text)
{
    const char *kept = cir_arena_copy_string(&packing->arena, text);
    packing->ran_out_of_memory |= kept == NULL;
    return kept == NULL ? "" : kept;
}

bool cir_packing_copy(const char *from, const char *to, CirError *error)
{
    CirMapping file = {0};
    const bool is_copied = cir_file_map(from, &file, error) &&
                           cir_folder_make(cir_path_folder(to).text, error) &&
                           cir_file_write(to, file.bytes, file.size, error);
    cir_file_unmap(&file);
    return is_copied;
}

// The steps go over the same files, and so meet the same faults.
static void print_once(void *shown, const CirError *error)
{
    if (cir_error_is_new(shown, CIR_SAME_TEXT, error)) {
        cir_error_print(error);
    }
}

static bool fail_unknown_target(CirPacking *packing, const char *project, const char *folder,
                                CirError *error)
{
    CirListing listing = {0};
    (void)cir_folder_list(&packing->arena, project, &listing, NULL);

    CirSuggestion suggestion = {.typed = folder};
    for (uint32_t i = 0; i < listing.count; i++) {
        if (cir_folder_is_target(listing.entries[i].name)) {
            cir_suggestion_offer(&suggestion, listing.entries[i].name);
        }
    }
    return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(cir_path_append(project, folder).text),
                    "there is no such folder for the target's files%s",
                    cir_suggestion_hint(&suggestion));
}

// A target is a mount, which lies beneath those that were typed.
static bool mount_targets(CirPacking *packing, CirError *error)
{
    const CirPackDesc *desc = &packing->desc;
    const char *project = cir_text(&packing->roots.project);
    const uint32_t count = desc->target_count + desc->mount_count;
    const char **mounts = CIR_ARENA_NEW(&packing->arena, const char *, count);
    if (mounts == NULL) {
        return cir_fail_memory(error);
    }

    for (uint32_t i = 0; i < desc->target_count; i++) {
        const CirPath folder = cir_path_format("%s" CIR_TARGET_EXTENSION, desc->targets[i]);
        mounts[i] = cir_packing_keep(packing, cir_path_append(project, folder.text).text);
        if (cir_file_info(mounts[i]).kind != CIR_FILE_FOLDER) {
            return fail_unknown_target(packing, project, folder.text, error);
        }
    }
    for (uint32_t i = 0; i < desc->mount_count; i++) {
        mounts[desc->target_count + i] = desc->mounts[i];
    }

    packing->assets.mounts = mounts;
    packing->assets.mount_count = count;
    return cir_roots_open(&packing->arena, &packing->assets, &packing->roots, error);
}

static bool open_project(CirPacking *packing, CirError *error)
{
    const CirPackDesc *desc = &packing->desc;
    packing->assets = (CirAssetsDesc){.heap = packing->heap,
                                      .registry = &cir_builtin_registry,
                                      .diagnostics = packing->diagnostics,
                                      .project = desc->project,
                                      .worker_count = desc->worker_count,
                                      .no_reload = true};

    const bool is_open =
        cir_roots_open(&packing->arena, &packing->assets, &packing->roots, error) &&
        mount_targets(packing, error) &&
        (desc->base == NULL || cir_bundle_open(&packing->base, packing->heap, desc->base, error)) &&
        cir_plugin_set_load(&packing->plugins, &packing->assets, NULL, error);
    if (is_open) {
        cir_plugin_set_describe(&packing->plugins, &packing->assets);
    }
    return is_open;
}

static bool have_same_bytes(const char *left_path, const char *right_path)
{
    CirMapping left = {0};
    CirMapping right = {0};
    const bool are_same = cir_file_map(left_path, &left, NULL) &&
                          cir_file_map(right_path, &right, NULL) && left.size == right.size &&
                          (left.size == 0 || memcmp(left.bytes, right.bytes, left.size) == 0);
    cir_file_unmap(&left);
    cir_file_unmap(&right);
    return are_same;
}

// A patch brings no native code, so it would run on the bundle's plug-ins without a word.
static bool check_plugins(const CirPacking *packing, CirError *error)
{
    if (packing->desc.kind != CIR_PACK_PATCH) {
        return true;
    }

    const CirBundleInfo *base = &packing->base.info;
    bool are_same = base->plugins.count == packing->plugins.listed_count;
    for (uint32_t i = 0; are_same && i < base->plugins.count; i++) {
        const char *place = cir_text(&CIR_ITEMS(base->plugins)[i]);
        are_same = have_same_bytes(cir_path_append(packing->desc.base, place).text,
                                   packing->plugins.listed[i].path);
    }
    return are_same ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(packing->desc.base),
                    "the project's plug-ins are not those of this bundle, and a patch cannot "
                    "change them; put them back, or pack a new bundle");
}

static bool is_sound(const CirPacking *packing)
{
    if (packing->ran_out_of_memory) {
        return cir_report_memory(packing->diagnostics);
    }
    return packing->diagnostics->error_count == 0;
}

static bool run_steps(CirPacking *packing)
{
    CirError error;
    if (!open_project(packing, &error) || !cir_packing_check_output(packing, &error) ||
        !check_plugins(packing, &error)) {
        cir_diagnostics_add(packing->diagnostics, &error);
        return false;
    }
    if (!cir_errand_build(&packing->assets, &(CirBuildCounts){0}) || !is_sound(packing)) {
        return false;
    }

    packing->uses = cir_errand_survey(&packing->assets, &packing->uses_storage);
    if (packing->uses == NULL || !cir_packing_want_game(packing) || !cir_packing_gather(packing)) {
        return false;
    }

    packing->game_count = packing->items.count;
    if (packing->desc.kind == CIR_PACK_TESTS &&
        !(cir_packing_want_tests(packing) && cir_packing_gather(packing))) {
        return false;
    }
    return is_sound(packing) && cir_packing_deliver(packing);
}

static void free_packing(CirPacking *packing)
{
    for (uint32_t i = 0; i < packing->items.count; i++) {
        CirPackItem *item = packing->items.items[i];
        cir_block_file_free(&item->file);
        CIR_ARRAY_FREE(packing->heap, item->errors);
        CIR_ARRAY_FREE(packing->heap, item->leads);
    }

    CIR_ARRAY_FREE(packing->heap, packing->items);
    CIR_ARRAY_FREE(packing->heap, packing->packs);
    cir_map_free(&packing->by_key);
    cir_buffer_free(&packing->uses_storage);
    cir_bundle_close(&packing->base);
    cir_plugin_set_free(&packing->plugins);
    cir_arena_free(&packing->arena);
}

bool cir_pack(CirHeap *heap, const CirPackDesc *desc)
{
    CirMap shown = {.heap = heap};
    CirDiagnostics diagnostics = {print_once, &shown};
    CirPacking packing = {
        *desc, heap, {.heap = heap}, &diagnostics, .uses_storage = {heap}, .by_key = {heap}};

    const bool is_packed = run_steps(&packing);
    if (is_packed && desc->kind != CIR_PACK_TESTS) {
        printf("packed %s: %u resource%s, %.1f MB compressed\n", desc->output, packing.packed_count,
               packing.packed_count == 1 ? "" : "s", (double)packing.packed_bytes / 1e6);
    }

    free_packing(&packing);
    cir_map_free(&shown);
    return is_packed;
}
