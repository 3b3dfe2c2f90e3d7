// Decides whether the output may be replaced, so that a slip in `-o` costs nobody their files.
#include "cli/pack/packing.h"

#include <string.h>

CirPath cir_packing_output(const CirPacking *packing)
{
    // The real one, since a link is to be followed and `.` cannot be renamed.
    CirPath output = cir_path_normalize(packing->desc.output);
    (void)cir_file_real_path(packing->desc.output, &output, NULL);
    return output;
}

static bool is_written_by_pack(const char *name)
{
    static const char *const parts[] = {
        CIR_BUNDLE_FILE,  CIR_BUNDLE_ICON,   CIR_BUNDLE_LIBRARIES, CIR_BUNDLE_LICENCES,
        CIR_BUNDLE_PACKS, CIR_BUNDLE_PLAYER, CIR_BUNDLE_PLUGINS,
    };
    for (uint32_t i = 0; i < CIR_COUNT(parts); i++) {
        if (strcmp(name, parts[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_empty_folder(CirArena *arena, const char *path)
{
    CirListing listing;
    return cir_file_info(path).kind == CIR_FILE_FOLDER &&
           cir_folder_list(arena, path, &listing, NULL) && listing.count == 0;
}

static bool check_folder(CirArena *arena, const char *output, CirError *error)
{
    if (is_empty_folder(arena, output)) {
        return true;
    }
    if (!cir_project_is_bundle(output)) {
        return cir_fail(
            error, CIR_ERROR_VALUE, CIR_IN_FILE(output),
            "this is there already and is no packed game; name a new or an empty folder");
    }

    CirListing listing;
    if (!cir_folder_list(arena, output, &listing, error)) {
        return false;
    }
    for (uint32_t i = 0; i < listing.count; i++) {
        const CirPath path = cir_path_append(output, listing.entries[i].name);
        if (!is_written_by_pack(listing.entries[i].name) && !is_empty_folder(arena, path.text)) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(path.text),
                            "this would be lost with the bundle that it lies in; move it out, or "
                            "pack into another folder");
        }
    }
    return true;
}

static bool is_part_of_a_bundle(const char *file)
{
    for (CirPath folder = cir_path_folder(file); strlen(folder.text) > 1;
         folder = cir_path_folder(folder.text)) {
        if (strcmp(cir_path_file_name(folder.text), CIR_BUNDLE_PACKS) == 0 &&
            cir_project_is_bundle(cir_path_folder(folder.text).text)) {
            return true;
        }
    }
    return false;
}

static bool check_file(const char *output, CirError *error)
{
    if (!cir_path_is_pack_file(output)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(output),
                        "this is there already and is no patch or mod; give another name");
    }
    return !is_part_of_a_bundle(output) ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(output),
                    "this is the game's own content; a patch or a mod goes in " CIR_BUNDLE_MODS
                    "/");
}

bool cir_packing_check_output(CirPacking *packing, CirError *error)
{
    const char *output = packing->desc.output;
    const bool is_bundle = packing->desc.kind == CIR_PACK_BUNDLE;
    if (!is_bundle && !cir_path_has_extension(output, CIR_PACK_EXTENSION)) {
        return cir_fail(
            error, CIR_ERROR_VALUE, CIR_IN_FILE(output),
            "a patch or a mod is one file; give it a name that ends in " CIR_PACK_EXTENSION);
    }

    // What is looked at must be what is replaced: "absent/../work" is no file, but names "work".
    const CirPath real = cir_packing_output(packing);
    const char *path = real.text[0] == '\0' ? "." : real.text;
    if (cir_file_info(path).kind == CIR_FILE_ABSENT) {
        return true;
    }
    return is_bundle ? check_folder(&packing->arena, path, error) : check_file(path, error);
}
