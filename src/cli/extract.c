// `cirrate extract`: gathers the phrases of a project's menus, scripts and signs.
#include <stdio.h>

#include "asset/roots.h"
#include "asset/variants.h"
#include "cli/extract/script_phrases.h"
#include "cli/extract/sign_phrases.h"
#include "cli/project_assets.h"
#include "platform/files.h"
#include "ui/menu/phrases.h"

#define USUAL_OUTPUT CIR_LOCALE_FOLDER "/messages.pot"
#define READY_MENUS CIR_CORE_PREFIX "menus"

enum {
    MOST_FOLDER_DEPTH = 16 // A link to a folder above would never end.
};

typedef struct Settings {
    const char *to;
    bool ready_menus;
} Settings;

static const CirOption options[] = {
    {"to", CIR_OPTION_TEXT, offsetof(Settings, to), "FILE",
     "Write here. Default: PROJECT/" USUAL_OUTPUT "."},
    {"ready-menus", CIR_OPTION_FLAG, offsetof(Settings, ready_menus), NULL,
     "Add the phrases of the pause and options menus, for a language that they lack."},
    {0},
};

typedef struct Extraction {
    CirHeap *heap;
    CirAssets *assets;
    CirPhraseList list;
    const char *path; // Of the file in hand, within the project.
} Extraction;

static void add_menu_phrase(void *data, const CirMenuPhrase *phrase)
{
    Extraction *extraction = data;
    const CirPhraseUse use = {phrase->text,
                              phrase->plural,
                              phrase->context,
                              phrase->note,
                              {extraction->path, phrase->place}};
    cir_phrase_list_add(&extraction->list, &use);
}

static void read_menu(Extraction *extraction)
{
    CirAssets *assets = extraction->assets;
    CirResource *menu = cir_assets_acquire(assets, &cir_menu_resource, cir_name(extraction->path));
    if (cir_assets_wait(assets, menu)) {
        cir_menu_list_phrases(cir_resource_data(menu), add_menu_phrase, extraction);
    }
    cir_assets_release(assets, menu);
}

// A map's classes decide which keys are a sign's, so it is read as it is compiled.
static void read_map(Extraction *extraction)
{
    CirAssets *assets = extraction->assets;
    CirResource *map = cir_assets_acquire(assets, &cir_level_resource, cir_name(extraction->path));
    if (cir_assets_wait(assets, map)) {
        cir_level_list_phrases(cir_resource_data(map), extraction->path, &extraction->list);
    }
    cir_assets_release(assets, map);
}

static void list_script(Extraction *extraction, CirSource source)
{
    source.path = extraction->path;
    cir_script_list_phrases(source, &extraction->list);
}

static void list_signs(Extraction *extraction, CirSource source)
{
    CirArena arena = {.heap = extraction->heap};
    const CirNode *root = cir_sjson_parse(&arena, source, extraction->list.diagnostics);
    if (root != NULL) {
        cir_signs_list_phrases(root, extraction->path, &extraction->list);
    }
    cir_arena_free(&arena);
}

static void read_text(Extraction *extraction, void (*list)(Extraction *, CirSource))
{
    const CirPath location = cir_assets_locate(extraction->assets, extraction->path);
    CirError error;
    CirBuffer text = {.heap = extraction->heap};
    const bool is_read = cir_file_read(location.text, &text, &error);

    CirSource source = {location.text, cir_buffer_text(&text), text.size};
    if (is_read && cir_source_open_text(&source, &error)) {
        list(extraction, source);
    } else {
        cir_diagnostics_add(extraction->list.diagnostics, &error);
    }
    cir_buffer_free(&text);
}

static void read_file(Extraction *extraction, const char *path)
{
    extraction->path = path;
    if (cir_path_has_extension(path, ".menu")) {
        read_menu(extraction);
    } else if (cir_path_has_extension(path, ".lua") || cir_path_has_extension(path, ".cplus")) {
        read_text(extraction, list_script);
    } else if (cir_path_has_extension(path, ".level") || cir_path_has_extension(path, ".unit")) {
        read_text(extraction, list_signs);
    } else if (cir_path_has_extension(path, ".map")) {
        read_map(extraction);
    }
    extraction->path = NULL;
}

static bool is_another_project(const char *location, uint32_t depth)
{
    const CirPath file = cir_path_append(location, CIR_PROJECT_FILE);
    return depth > 0 && cir_file_info(file.text).kind == CIR_FILE_REGULAR;
}

static void read_folder(Extraction *extraction, const char *folder, uint32_t depth)
{
    const CirPath location = cir_assets_locate(extraction->assets, folder);
    if (depth == MOST_FOLDER_DEPTH || is_another_project(location.text, depth)) {
        return;
    }

    CirError error;
    CirArena arena = {.heap = extraction->heap};
    CirListing listing = {0};
    if (!cir_folder_list(&arena, location.text, &listing, &error)) {
        cir_diagnostics_add(extraction->list.diagnostics, &error);
    }

    for (uint32_t i = 0; i < listing.count; i++) {
        const CirFolderEntry entry = listing.entries[i];
        const CirPath path = cir_path_append(folder, entry.name);
        if (entry.name[0] != '.' && entry.kind == CIR_FILE_FOLDER) {
            read_folder(extraction, path.text, depth + 1);
        } else if (entry.name[0] != '.' && entry.kind == CIR_FILE_REGULAR) {
            read_file(extraction, path.text);
        }
    }
    cir_arena_free(&arena);
}

static void write_template(const Extraction *extraction, const Settings *settings)
{
    const CirPath path = settings->to != NULL ? cir_path_format("%s", settings->to)
                                              : cir_assets_locate(extraction->assets, USUAL_OUTPUT);
    CirError error;
    CirBuffer pot = {.heap = extraction->heap};
    cir_phrase_list_write(&extraction->list, &pot);

    if ((!pot.failed || cir_fail_memory(&error)) &&
        cir_folder_make(cir_path_folder(path.text).text, &error) &&
        cir_file_write(path.text, pot.bytes, pot.size, &error)) {
        const uint32_t count = extraction->list.phrases.count;
        fprintf(stderr, "Wrote %u phrase%s to \"%s\".\n", count, count == 1 ? "" : "s", path.text);
    } else {
        cir_diagnostics_add(extraction->list.diagnostics, &error);
    }
    cir_buffer_free(&pot);
}

// A template with a broken menu left out would have a merge throw its translations away.
static bool extract(const CirInvocation *invocation, CirAssets *assets, CirDiagnostics *diagnostics)
{
    const Settings *settings = invocation->settings;
    Extraction extraction = {invocation->heap, assets,
                             cir_phrase_list_make(invocation->heap, diagnostics)};

    read_folder(&extraction, "", 0);
    if (settings->ready_menus) {
        read_folder(&extraction, READY_MENUS, 0);
    }
    if (diagnostics->error_count == 0) {
        write_template(&extraction, settings);
    }
    cir_phrase_list_free(&extraction.list);
    return diagnostics->error_count == 0;
}

static CirExitStatus run(const CirInvocation *invocation)
{
    return cir_with_project_assets(invocation, extract);
}

const CirCommand cir_extract_command = {
    .name = "extract",
    .operand = "PROJECT",
    .summary = "Write the phrases of a project's menus, scripts and signs to a .pot file.",
    .description = "A translator starts locale/LANGUAGE.po from that file. After the phrases have\n"
                   "changed, extract them again, and bring each .po up to date with `msgmerge -U`.",
    .options = CIR_ALL(CirOption, options),
    .settings_size = sizeof(Settings),
    .run = run,
};
