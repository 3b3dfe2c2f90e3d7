#include "asset/bundle.h"

#include <string.h>

#include "base/json_writer.h"
#include "base/name.h"
#include "base/schema_read.h"
#include "base/text.h"
#include "cirrate/version.h"

// Of CIR_BUNDLE_FILE. Raise it with any change that an earlier reader would take for damage.
enum {
    FORMAT_VERSION = 1
};

static const CirField info_fields[] = {
    {CIR_FIELD(CirBundleInfo, format, &cir_type_uint)},
    {CIR_FIELD(CirBundleInfo, name, &cir_type_text)},
    {CIR_FIELD(CirBundleInfo, release, &cir_type_text)},
    {CIR_FIELD(CirBundleInfo, packs, CIR_LIST_OF(&cir_type_text))},
    {CIR_FIELD(CirBundleInfo, plugins, CIR_LIST_OF(&cir_type_text))},
};
static const CirType info_type = {CIR_STRUCT("bundle", CirBundleInfo, info_fields)};

bool cir_project_is_bundle(const char *project)
{
    return project != NULL &&
           cir_file_info(cir_path_append(project, CIR_BUNDLE_FILE).text).kind == CIR_FILE_REGULAR;
}

static void ignore(void *context, const CirError *error)
{
    (void)context;
    (void)error;
}

bool cir_bundle_read_info(CirArena *arena, const char *folder, CirBundleInfo *info, CirError *error)
{
    const CirPath file = cir_path_append(folder, CIR_BUNDLE_FILE);
    const CirNode *root = cir_project_file_read(arena, file.text);
    CirReader reader = {arena, &(CirDiagnostics){.receive = ignore}, .path = file.text};

    *info = (CirBundleInfo){0};
    const CirNode *format = cir_node_find(root, "format");
    if (format != NULL && format->kind == CIR_NODE_NUMBER && format->number > FORMAT_VERSION) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(file.text),
                        "this game was packed by a later Cirrate than " CIR_VERSION
                        "; use that one, or the game's own `" CIR_BUNDLE_PLAYER "`");
    }
    if (root == NULL || !cir_schema_read(&reader, &info_type, root, info) ||
        info->packs.count == 0) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(file.text),
                        "this is missing or damaged; a packed game needs all of its folder");
    }
    return true;
}

static void write_string(CirBuffer *text, const char *before, const char *string)
{
    cir_buffer_write_text(text, before);
    cir_json_write_string(text, string, strlen(string));
    cir_buffer_write_text(text, "\n");
}

static void write_list(CirBuffer *text, const char *key, const CirText *items, uint32_t count)
{
    cir_buffer_format(text, "%s = [\n", key);
    for (uint32_t i = 0; i < count; i++) {
        write_string(text, "    ", cir_text(&items[i]));
    }
    cir_buffer_write_text(text, "]\n");
}

bool cir_bundle_write_info(CirHeap *heap, const char *folder, const CirBundleInfo *info,
                           CirError *error)
{
    CirBuffer text = {.heap = heap};
    cir_buffer_format(&text, "format = %d\n", FORMAT_VERSION);
    write_string(&text, "name = ", cir_text(&info->name));
    write_string(&text, "release = ", cir_text(&info->release));
    write_list(&text, "packs", CIR_ITEMS(info->packs), info->packs.count);
    write_list(&text, "plugins", CIR_ITEMS(info->plugins), info->plugins.count);

    const CirPath path = cir_path_append(folder, CIR_BUNDLE_FILE);
    const bool is_written = text.failed ? cir_fail_memory(error)
                                        : cir_file_write(path.text, text.bytes, text.size, error);
    cir_buffer_free(&text);
    return is_written;
}

static bool add_pack(CirBundle *bundle, const char *path, CirError *error)
{
    CirHeap *heap = bundle->arena.heap;
    const char *kept = cir_arena_copy_string(&bundle->arena, path);
    CirPackFile *pack = kept == NULL ? NULL : CIR_ARRAY_PUSH(heap, bundle->packs);
    if (pack == NULL) {
        return cir_fail_memory(error);
    }
    if (!cir_pack_file_open(pack, heap, kept, error)) {
        return false;
    }

    return pack->index->base == 0 || pack->index->base == bundle->id ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(path),
                    "this patch is for another release of the game; remove it");
}

bool cir_bundle_open(CirBundle *bundle, CirHeap *heap, const char *folder, CirError *error)
{
    *bundle = (CirBundle){.arena = {.heap = heap}};
    if (!cir_bundle_read_info(&bundle->arena, folder, &bundle->info, error)) {
        return false;
    }

    for (uint32_t i = 0; i < bundle->info.packs.count; i++) {
        const CirPath path = cir_path_append(folder, cir_text(&CIR_ITEMS(bundle->info.packs)[i]));
        if (!add_pack(bundle, path.text, error)) {
            return false;
        }
        bundle->id = cir_hash_more(bundle->id, &bundle->packs.items[i].id, sizeof(uint64_t)) | 1U;
    }
    bundle->own_count = bundle->packs.count;
    return true;
}

static bool add_mods(CirBundle *bundle, const char *folder, CirError *error)
{
    CirListing listing = {0};
    if (cir_file_info(folder).kind == CIR_FILE_FOLDER &&
        !cir_folder_list(&bundle->arena, folder, &listing, error)) {
        return false;
    }

    for (uint32_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        const bool is_pack = name[0] != '.' && cir_path_has_extension(name, CIR_PACK_EXTENSION);
        if (is_pack && !add_pack(bundle, cir_path_append(folder, name).text, error)) {
            return false;
        }
    }
    return true;
}

static bool add_mount(CirBundle *bundle, const char *path, CirError *error)
{
    if (cir_file_info(path).kind == CIR_FILE_FOLDER || cir_path_has_extension(path, ".zip") ||
        cir_path_has_extension(path, ".pk3")) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_IN_FILE(path),
                        "a packed game compiles nothing, so it mounts only " CIR_PACK_EXTENSION
                        " files; make one with `cirrate pack --mod`");
    }
    return add_pack(bundle, path, error);
}

// A patch lacks whatever is as the bundle has it, so an earlier one would bring back a change that
// has since been undone.
static void drop_earlier_patches(CirBundle *bundle)
{
    uint32_t last_patch = 0;
    for (uint32_t i = bundle->own_count; i < bundle->packs.count; i++) {
        last_patch = bundle->packs.items[i].index->base == 0 ? last_patch : i;
    }

    uint32_t kept_count = bundle->own_count;
    for (uint32_t i = bundle->own_count; i < bundle->packs.count; i++) {
        CirPackFile *pack = &bundle->packs.items[i];
        if (pack->index->base != 0 && i < last_patch) {
            cir_pack_file_close(pack);
        } else {
            bundle->packs.items[kept_count++] = *pack;
        }
    }
    bundle->packs.count = kept_count;
}

bool cir_bundle_mount(CirBundle *bundle, CirHeap *heap, const CirRoots *roots, CirError *error)
{
    const char *folder = cir_text(&roots->bundle);
    bool is_open = cir_bundle_open(bundle, heap, folder, error) &&
                   add_mods(bundle, cir_path_append(folder, CIR_BUNDLE_MODS).text, error);

    for (uint32_t i = 0; is_open && i < roots->mounts.count; i++) {
        is_open = add_mount(bundle, cir_text(&CIR_ITEMS(roots->mounts)[i]), error);
    }
    if (is_open) {
        drop_earlier_patches(bundle);
    }
    return is_open;
}

void cir_bundle_close(CirBundle *bundle)
{
    for (uint32_t i = 0; i < bundle->packs.count; i++) {
        cir_pack_file_close(&bundle->packs.items[i]);
    }
    CIR_ARRAY_FREE(bundle->arena.heap, bundle->packs);
    cir_arena_free(&bundle->arena);
}

CirBundleItem cir_bundle_find(const CirBundle *bundle, uint32_t pack_count, CirName unit,
                              CirName language)
{
    CirBundleItem item = {0};
    for (uint32_t i = pack_count; i > 0 && item.entry == NULL; i--) {
        item.pack = &bundle->packs.items[i - 1];
        item.entry = cir_pack_file_find(item.pack, unit, language);
    }
    return item;
}
