// Makes the output beside where it is to go, tries it, and only then puts it in place.
#include "cli/pack/packing.h"

#include <string.h>

#include "app/icon.h"
#include "app/project.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "cirrate/engine.h"
#include "platform/installation.h"
#include "platform/move.h"
#include "platform/program_file.h"
#include "platform/scratch.h"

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

static void write_string(CirBuffer *text, const char *before, const char *string)
{
    cir_buffer_write_text(text, before);
    cir_json_write_string(text, string, strlen(string));
    cir_buffer_write_text(text, "\n");
}

// Numbered, since two may have one file name.
static CirPath place_of_plugin(const CirPacking *packing, uint32_t index)
{
    const char *path = packing->plugins.listed[index].path;
    return cir_path_format("plugins/%u-%s", index + 1, cir_path_file_name(path));
}

static bool write_info(const CirPacking *packing, const char *folder, CirError *error)
{
    CirBuffer text = {.heap = packing->heap};
    write_string(&text, "name = ", name_of_game(packing).text);
    write_string(&text, "release = ", cir_text(&project_of(packing)->release));

    cir_buffer_write_text(&text, "packs = [\n");
    for (uint32_t i = 0; i < packing->packs.count; i++) {
        write_string(&text, "    ", cir_text(&packing->packs.items[i]));
    }
    cir_buffer_write_text(&text, "]\nplugins = [\n");
    for (uint32_t i = 0; i < packing->plugins.listed_count; i++) {
        write_string(&text, "    ", place_of_plugin(packing, i).text);
    }
    cir_buffer_write_text(&text, "]\n");

    const CirPath path = cir_path_append(folder, CIR_BUNDLE_FILE);
    const bool is_written = text.failed ? cir_fail_memory(error)
                                        : cir_file_write(path.text, text.bytes, text.size, error);
    cir_buffer_free(&text);
    return is_written;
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

static bool write_bundle(CirPacking *packing, const char *folder, CirError *error)
{
    return cir_packing_write_packs(packing, folder, error) && add_icon(packing, folder, error) &&
           add_programs(packing, folder, error) && write_info(packing, folder, error);
}

static void pass_on(void *diagnostics, const CirError *error)
{
    cir_diagnostics_add(diagnostics, error);
}

// A script's first lines, and what they ask for, cannot be checked in any other way.
static bool try_to_start(const CirPacking *packing, const char *stage, const char *made,
                         CirError *error)
{
    const bool is_bundle = packing->desc.kind == CIR_PACK_BUNDLE;
    const CirPath user_folder = cir_path_append(stage, "user");
    const CirEngineDesc desc = {.project = is_bundle ? made : packing->desc.base,
                                .game.data = packing->diagnostics,
                                .mode = CIR_ENGINE_NO_RENDER,
                                .mounts = &made,
                                .mount_count = is_bundle ? 0 : 1,
                                .user_folder = user_folder.text,
                                .report = pass_on,
                                .heap = packing->heap};

    CirEngine *engine = cir_engine_create(&desc, error);
    const bool has_run = engine != NULL && cir_engine_step(engine, error);
    cir_engine_destroy(engine);
    return has_run;
}

// So that a slip in `-o` costs nobody their files.
static bool check_replaceable(CirPacking *packing, const char *output, CirError *error)
{
    const CirFileKind kind = cir_file_info(output).kind;
    if (packing->desc.kind != CIR_PACK_BUNDLE) {
        return (kind != CIR_FILE_FOLDER && cir_path_has_extension(output, CIR_PACK_EXTENSION)) ||
               cir_fail(
                   error, CIR_ERROR_VALUE, CIR_IN_FILE(output),
                   "a patch or a mod is one file; give it a name that ends in " CIR_PACK_EXTENSION);
    }

    CirListing listing = {.count = 1};
    if (kind == CIR_FILE_FOLDER && !cir_folder_list(&packing->arena, output, &listing, error)) {
        return false;
    }
    return kind == CIR_FILE_ABSENT || listing.count == 0 || cir_project_is_bundle(output) ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(output),
                    "this is there already and is no packed game; name a new or an empty folder");
}

static bool make_in(CirPacking *packing, const char *stage, const char *made, CirError *error)
{
    const CirPackKind kind = packing->desc.kind;
    const bool is_made = kind == CIR_PACK_BUNDLE ? write_bundle(packing, made, error)
                                                 : cir_packing_write_overlay(packing, made, error);
    return is_made && (!packing->ran_out_of_memory || cir_fail_memory(error)) &&
           (kind == CIR_PACK_TESTS || try_to_start(packing, stage, made, error));
}

bool cir_packing_deliver(CirPacking *packing)
{
    // The real one, since a link is to be followed and `.` cannot be renamed.
    CirPath output = cir_path_normalize(packing->desc.output);
    (void)cir_file_real_path(packing->desc.output, &output, NULL);
    const CirPath parent = cir_path_folder(output.text);

    CirError error;
    CirPath stage = {""};
    bool is_going = check_replaceable(packing, packing->desc.output, &error) &&
                    cir_folder_make(parent.text, &error) &&
                    cir_scratch_folder_make_in(parent.text, &stage, &error);

    const CirPath made = cir_path_append(stage.text, cir_path_file_name(output.text));
    is_going =
        is_going && make_in(packing, stage.text, made.text, &error) &&
        (packing->diagnostics->error_count > 0 || cir_file_swap_in(made.text, output.text, &error));
    if (!is_going) {
        cir_diagnostics_add(packing->diagnostics, &error);
    }

    cir_scratch_folder_remove(&stage);
    return packing->diagnostics->error_count == 0;
}
