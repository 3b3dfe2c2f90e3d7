// Fills a bundle's folder.
#include "cli/pack/packing.h"

#include "app/icon.h"
#include "app/project.h"
#include "base/text.h"
#include "platform/installation.h"
#include "platform/program_file.h"

static const CirProject *project_of(const CirPacking *packing)
{
    const CirName name = cir_name(CIR_PROJECT_FILE);
    return cir_block_file_find(&cir_packing_find(packing, name, 0)->file, name)->data;
}

// As a run from the sources would have it, so that both find the same saves.
static CirPath name_of_game(const CirPacking *packing)
{
    const char *name = cir_text(&project_of(packing)->name);
    CirPath folder = {""};
    (void)cir_file_real_path(cir_text(&packing->roots.project), &folder, NULL);
    return cir_path_format("%s", name[0] != '\0' ? name : cir_path_file_name(folder.text));
}

// Numbered, since two may have one file name.
static CirPath place_of_plugin(const CirPacking *packing, uint32_t index)
{
    const char *path = packing->plugins.listed[index].path;
    return cir_path_format(CIR_BUNDLE_PLUGINS "/%u-%s", index + 1, cir_path_file_name(path));
}

static bool write_info(CirPacking *packing, const char *folder, CirError *error)
{
    const uint32_t count = packing->plugins.listed_count;
    CirText *plugins = CIR_ARENA_NEW(&packing->arena, CirText, count);
    if (plugins == NULL) {
        return cir_fail_memory(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        plugins[i] = cir_text_borrow(cir_packing_keep(packing, place_of_plugin(packing, i).text));
    }

    const CirPath name = name_of_game(packing);
    CirBundleInfo info = {.name = cir_text_borrow(name.text),
                          .release = cir_text_borrow(cir_text(&project_of(packing)->release))};
    CIR_SET_ITEMS(info.packs, packing->packs.items, packing->packs.count);
    CIR_SET_ITEMS(info.plugins, plugins, count);
    return cir_bundle_write_info(packing->heap, folder, &info, error);
}

static bool add_icon(CirPacking *packing, const char *folder, CirError *error)
{
    const char *icon = cir_text(&project_of(packing)->icon);
    if (icon[0] == '\0') {
        return true;
    }

    const CirPath path = cir_roots_locate(&packing->roots, icon);
    return cir_icon_read(&packing->arena, path.text, &(CirPicture){0}, error) &&
           cir_packing_copy(path.text, cir_path_append(folder, CIR_BUNDLE_ICON).text, error);
}

static bool add_player(const CirPacking *packing, const char *path, CirError *error)
{
    CirPath player;
    const char *name =
        packing->desc.is_development ? "cirrate-player-development" : "cirrate-player";
    if (!cir_installed_path(name, &player, error)) {
        return false;
    }
    if (cir_file_info(player.text).kind != CIR_FILE_REGULAR) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(player.text),
                        "the player is missing; build or install Cirrate again");
    }
    return cir_packing_copy(player.text, path, error) && cir_program_make_runnable(path, error);
}

static bool add_programs(CirPacking *packing, const char *folder, CirError *error)
{
    const uint32_t count = 1 + packing->plugins.listed_count;
    const char **programs = CIR_ARENA_NEW(&packing->arena, const char *, count);
    if (programs == NULL) {
        return cir_fail_memory(error);
    }

    programs[0] = cir_packing_keep(packing, cir_path_append(folder, CIR_BUNDLE_PLAYER).text);
    bool is_added = add_player(packing, programs[0], error);
    for (uint32_t i = 1; is_added && i < count; i++) {
        const CirPath path = cir_path_append(folder, place_of_plugin(packing, i - 1).text);
        programs[i] = cir_packing_keep(packing, path.text);
        is_added = cir_packing_copy(packing->plugins.listed[i - 1].build.copy, path.text, error);
    }
    return is_added && cir_packing_add_libraries(packing, folder, programs, count, error);
}

bool cir_packing_write_bundle(CirPacking *packing, const char *folder, CirError *error)
{
    return cir_packing_write_packs(packing, folder, error) && add_icon(packing, folder, error) &&
           add_programs(packing, folder, error) && write_info(packing, folder, error);
}
