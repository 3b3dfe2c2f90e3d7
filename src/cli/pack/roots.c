// Compiled data lists what it refers to, but a script, a data file or a level's property names a
// file by a mere string. The survey finds those.
#include "cli/pack/packing.h"

#include <string.h>

#include "asset/material.h"
#include "asset/program.h"
#include "asset/resource_name.h"
#include "asset/variants.h"
#include "base/name.h"
#include "cirrate/node.h"
#include "cli/testing/host.h"
#include "render/overlay.h"
#include "script/lua/resource.h"
#include "ui/locale/languages.h"

// What the engine's own code may ask for. Of each folder, all that is content.
static const char *const engine_folders[] = {"entities", "fonts", "menus", "models"};
static const char *const engine_files[] = {
    CIR_OVERLAY_CONFIG,      CIR_DEFAULT_MATERIAL,
    (CIR_LANGUAGE_INDEX),    "core/decals/bullet_hole.material",
    "core/sounds/click.wav", "core/sounds/tick.wav",
};

// For `render.show`.
static const char *const development_files[] = {
    "core/shaders/copy.frag",         "core/shaders/show.frag",
    "core/shaders/show.frag?ABSENT",  "core/shaders/show.frag?INTEGERS",
    "core/shaders/show.frag?SAMPLES", "core/shaders/show.frag?INTEGERS,SAMPLES",
};

static const CirResourceType *type_of(const CirPacking *packing, const char *path)
{
    return cir_resource_type_of_path(packing->assets.registry, path);
}

// Such a file may be only a part of another, or the source of one that is exported.
static bool may_not_stand_alone(const char *path)
{
    return cir_extensions_match(CIR_EXTENSIONS(".cplus", ".blend"), path) ||
           cir_extensions_match(cir_program_resource.extensions, path);
}

static void want_file(CirPacking *packing, const char *path, const char *options)
{
    if (type_of(packing, path) == NULL) {
        return;
    }

    const char *mark = options[0] == '\0' ? "" : "?";
    const CirPath name = cir_path_format("%s%s%s", path, mark, options);
    cir_packing_want(packing, NULL, cir_name(name.text), NULL, may_not_stand_alone(path));

    // A script may name a built-in file without its extension, and that is another resource.
    const CirResourceType *type = type_of(packing, path);
    if (cir_path_within_core(path) != NULL && type != &cir_script_resource &&
        !cir_path_has_extension(path, ".ttf")) {
        const int length = (int)(cir_path_extension(path) - path);
        const CirPath stem = cir_path_format("%.*s%s%s", length, path, mark, options);
        cir_packing_want(packing, NULL, cir_name(stem.text), NULL, true);
    }
}

static bool want_engine_folder(CirPacking *packing, const char *name)
{
    CirError error;
    CirListing listing;
    const CirPath folder = cir_path_append(cir_text(&packing->roots.core), name);
    if (!cir_folder_list(&packing->arena, folder.text, &listing, &error)) {
        cir_diagnostics_add(packing->diagnostics, &error);
        return false;
    }

    // A map's classes are compiled into it, but for their scripts.
    for (uint32_t i = 0; i < listing.count; i++) {
        const CirPath path =
            cir_path_format(CIR_CORE_PREFIX "%s/%s", name, listing.entries[i].name);
        if (!cir_path_has_extension(path.text, ".unit")) {
            want_file(packing, path.text, "");
        }
    }
    return true;
}

static bool want_engine(CirPacking *packing)
{
    for (uint32_t i = 0; i < CIR_COUNT(engine_files); i++) {
        cir_packing_want(packing, NULL, cir_name(engine_files[i]), NULL, false);
    }
    for (uint32_t i = 0; packing->desc.is_development && i < CIR_COUNT(development_files); i++) {
        cir_packing_want(packing, NULL, cir_name(development_files[i]), NULL, false);
    }

    bool is_listed = true;
    for (uint32_t i = 0; i < CIR_COUNT(engine_folders); i++) {
        is_listed &= want_engine_folder(packing, engine_folders[i]);
    }
    return is_listed;
}

// The game knows such a file by its path within the mount.
static bool is_mounted(const CirRoots *roots, const char *used)
{
    const CirPath path = cir_path_append(cir_text(&roots->project), used);
    for (uint32_t i = 0; i < roots->libraries.count; i++) {
        if (cir_path_below(cir_text(&CIR_ITEMS(roots->libraries)[i]), path.text) != NULL) {
            return true;
        }
    }
    return false;
}

static bool is_icon(CirPacking *packing, const char *used)
{
    if (!cir_path_has_extension(used, ".png")) {
        return false;
    }

    const CirPath file = cir_roots_locate(&packing->roots, CIR_PROJECT_FILE);
    const CirNode *icon = cir_node_find(cir_project_file_read(&packing->arena, file.text), "icon");
    return icon != NULL && icon->kind == CIR_NODE_STRING && strcmp(icon->text, used) == 0;
}

static bool is_map(const char *path)
{
    return cir_extensions_match(CIR_EXTENSIONS(".map", ".bsp"), path);
}

// False where the file is only read by a compiler, or is sure to be among compiled references.
static bool may_load_by_name(CirPacking *packing, const CirUse *use)
{
    const char *user = cir_uses_path(packing->uses, use->user);
    const char *used = cir_uses_path(packing->uses, use->used);
    if (use->spelling == CIR_FOUND_AS_COMPANION) {
        return type_of(packing, used) == &cir_data_resource;
    }
    if (use->spelling > CIR_SPELT_IN_PART) {
        // Of the next map, a map holds only the name, for the script of its exit.
        return is_map(user) && is_map(used);
    }
    if (strcmp(user, CIR_PROJECT_FILE) == 0) {
        return !is_mounted(&packing->roots, used) && !is_icon(packing, used);
    }

    static const char *const wholly_compiled[] = {
        ".animation", ".atlas", ".font",       ".frag",
        ".glsl",      ".gltf",  ".import",     ".material",
        ".mtl",       ".obj",   ".procedural", ".render_config",
        ".shader",    ".sound", ".vert",       ".distance_field",
        NULL,
    };
    return !cir_extensions_match(wholly_compiled, user);
}

static void report_missing(const CirPacking *packing, const bool *is_reached)
{
    const CirUses *uses = packing->uses;
    for (uint32_t i = 0; i < uses->missing.count; i++) {
        const CirMissingFile *missing = &CIR_ITEMS(uses->missing)[i];
        const char *user = cir_uses_path(uses, missing->user);

        // Of all else, the build has said what it thinks.
        const bool is_unchecked =
            cir_path_has_extension(user, ".lua") || strcmp(user, CIR_PROJECT_FILE) == 0;
        if (is_reached[missing->user] && is_unchecked) {
            CirError error;
            const CirPath path = cir_roots_locate(&packing->roots, user);
            cir_error_set(&error, CIR_ERROR_NOT_FOUND, (CirPosition){path.text, missing->place},
                          "%s", cir_text(&missing->message));
            error.is_warning = missing->is_doubtful;
            cir_diagnostics_add(packing->diagnostics, &error);
        }
    }
}

static bool is_root(const CirPacking *packing, const CirUsedFile *file, CirRootKind kind)
{
    const CirRootKind its_kind = cir_root_kind(cir_text(&file->path));
    const bool is_modded = packing->desc.kind == CIR_PACK_MOD && its_kind == CIR_NOT_A_ROOT;
    return file->is_own && (its_kind == kind || is_modded);
}

// A test that names a file of the game's must not make up for the bundle's lack of it.
static bool is_for(CirRootKind kind, const char *path)
{
    return kind == CIR_ROOT_OF_GAME || cir_root_kind(path) == CIR_ROOT_OF_TESTS ||
           cir_path_within_core(path) != NULL;
}

static bool want_reached(CirPacking *packing, CirRootKind kind)
{
    const CirUses *uses = packing->uses;
    bool *is_reached = CIR_ARENA_NEW(&packing->arena, bool, uses->files.count);
    if (is_reached == NULL) {
        return cir_report_memory(packing->diagnostics);
    }

    for (uint32_t i = 0; i < uses->files.count; i++) {
        const char *path = cir_uses_path(uses, i);
        is_reached[i] = is_root(packing, &CIR_ITEMS(uses->files)[i], kind);

        // A test's pictures are compared as files.
        const bool is_picture = kind == CIR_ROOT_OF_TESTS && cir_path_has_extension(path, ".png");
        if (is_reached[i] && !is_picture) {
            want_file(packing, path, "");
        }
    }
    if (!cir_uses_follow(uses, &packing->arena, is_reached)) {
        return cir_report_memory(packing->diagnostics);
    }

    for (uint32_t i = 0; i < uses->uses.count; i++) {
        const CirUse *use = &CIR_ITEMS(uses->uses)[i];
        const char *path = cir_uses_path(uses, use->used);
        if (is_reached[use->user] && is_for(kind, path) && may_load_by_name(packing, use)) {
            want_file(packing, path, cir_text(&use->options));
        }
    }
    if (kind == CIR_ROOT_OF_GAME && packing->desc.kind != CIR_PACK_MOD) {
        report_missing(packing, is_reached);
    }
    return true;
}

// A mod's `wood.png` must also take the place of the game's `wood.png?normal`.
static void want_replacements(CirPacking *packing)
{
    for (uint32_t i = 0; i < packing->base.packs.count; i++) {
        const CirPackIndex *index = packing->base.packs.items[i].index;
        for (uint32_t entry = 0; entry < index->entries.count; entry++) {
            const char *unit = cir_text(&CIR_ITEMS(index->entries)[entry].unit);
            if (cir_packing_is_own(packing, unit)) {
                cir_packing_want(packing, NULL, cir_name(unit), NULL, true);
            }
        }
    }
}

bool cir_packing_is_own(const CirPacking *packing, const char *unit)
{
    const CirPath path = cir_resource_name_path(unit);
    const CirPath location = cir_path_append(cir_text(&packing->roots.project), path.text);
    return cir_file_info(location.text).kind == CIR_FILE_REGULAR;
}

bool cir_packing_want_game(CirPacking *packing)
{
    cir_packing_want(packing, NULL, cir_name(CIR_PROJECT_FILE), NULL, false);
    if (packing->desc.kind == CIR_PACK_MOD) {
        want_replacements(packing);
    } else if (!want_engine(packing)) {
        return false;
    }
    return want_reached(packing, CIR_ROOT_OF_GAME);
}

bool cir_packing_want_tests(CirPacking *packing)
{
    cir_packing_want(packing, NULL, cir_name(CIR_TEST_LIBRARY), NULL, false);
    return want_reached(packing, CIR_ROOT_OF_TESTS);
}
