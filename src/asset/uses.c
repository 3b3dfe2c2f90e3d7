#include "asset/uses.h"

#include <string.h>

#include "asset/block.h"
#include "asset/resource_name.h"
#include "asset/roots.h"
#include "asset/variants.h"

static const CirField use_fields[] = {
    {CIR_FIELD(CirUse, user, &cir_type_uint)},
    {CIR_FIELD(CirUse, used, &cir_type_uint)},
    {CIR_FIELD(CirUse, spelling, &cir_type_uint)},
    {CIR_FIELD(CirUse, place, &cir_type_place)},
    {CIR_FIELD(CirUse, offset, &cir_type_uint)},
    {CIR_FIELD(CirUse, length, &cir_type_uint)},
    {CIR_FIELD(CirUse, quote, &cir_type_uint)},
    {CIR_FIELD(CirUse, options, &cir_type_text)},
    {CIR_FIELD(CirUse, folder_length, &cir_type_uint)},
};
static const CirType use_type = {CIR_STRUCT("use", CirUse, use_fields)};

static const CirField file_fields[] = {
    {CIR_FIELD(CirUsedFile, path, &cir_type_text)},
    {CIR_FIELD(CirUsedFile, checksum, &cir_type_hash)},
    {CIR_FIELD(CirUsedFile, first_use, &cir_type_uint)},
    {CIR_FIELD(CirUsedFile, use_count, &cir_type_uint)},
    {CIR_FIELD(CirUsedFile, is_own, &cir_type_bool)},
    {CIR_FIELD(CirUsedFile, is_content, &cir_type_bool)},
};
static const CirType file_type = {CIR_STRUCT("used_file", CirUsedFile, file_fields)};

static const CirField missing_fields[] = {
    {CIR_FIELD(CirMissingFile, path, &cir_type_text)},
    {CIR_FIELD(CirMissingFile, message, &cir_type_text)},
    {CIR_FIELD(CirMissingFile, user, &cir_type_uint)},
    {CIR_FIELD(CirMissingFile, place, &cir_type_place)},
    {CIR_FIELD(CirMissingFile, is_doubtful, &cir_type_bool)},
};
static const CirType missing_type = {CIR_STRUCT("missing_file", CirMissingFile, missing_fields)};

static const CirField uses_fields[] = {
    {CIR_FIELD(CirUses, files, CIR_LIST_OF(&file_type))},
    {CIR_FIELD(CirUses, uses, CIR_LIST_OF(&use_type))},
    {CIR_FIELD(CirUses, missing, CIR_LIST_OF(&missing_type))},
    {CIR_FIELD(CirUses, unread, CIR_LIST_OF(&cir_type_uint))},
};
const CirType cir_type_uses = {CIR_STRUCT("uses", CirUses, uses_fields)};

const char *cir_path_below(const char *folder, const char *path)
{
    const size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0) {
        return NULL;
    }
    if (path[length] == '/') {
        return path + length + 1;
    }
    return path[length] == '\0' ? path + length : NULL;
}

// Follows every way through the pattern at once, so that no pattern is slow.
bool cir_path_matches(const char *pattern, const char *path)
{
    // Whether the pattern so far matches the path's first so many bytes.
    bool reaches[sizeof(CirPath)] = {true};
    const size_t length = strlen(path);
    if (length >= sizeof reaches) {
        return false;
    }

    while (*pattern != '\0') {
        const size_t stars = strspn(pattern, "*");
        const bool takes_folders = stars > 1 && pattern[stars] == '/';
        bool has_begun = false;
        if (stars == 0) {
            for (size_t i = length; i > 0; i--) {
                reaches[i] = reaches[i - 1] && path[i - 1] == *pattern;
            }
            reaches[0] = false;
        }
        for (size_t i = 1; stars > 0 && i <= length; i++) {
            const bool is_slash = path[i - 1] == '/';
            has_begun = (has_begun || reaches[i - 1]) && (stars > 1 || !is_slash);
            reaches[i] |= has_begun && (is_slash || !takes_folders);
        }
        pattern += CIR_MAX(stars, 1U) + takes_folders;
    }
    return reaches[length];
}

CirRootKind cir_root_kind(const char *path)
{
    if (cir_path_below("tests", path) != NULL) {
        return CIR_ROOT_OF_TESTS;
    }

    const bool is_of_language =
        cir_path_below(CIR_LOCALE_FOLDER, path) != NULL &&
        cir_extensions_match(CIR_EXTENSIONS(".po", "languages.sjson"), path);
    const bool is_root = strcmp(path, CIR_PROJECT_FILE) == 0 || is_of_language ||
                         cir_path_within_core(path) != NULL ||
                         cir_extensions_match(CIR_EXTENSIONS(".c", ".cpp", ".h"), path);
    return is_root ? CIR_ROOT_OF_GAME : CIR_NOT_A_ROOT;
}

bool cir_uses_follow(const CirUses *uses, CirArena *scratch, bool *is_reached)
{
    // A file joins the stack once, when it is first reached.
    uint32_t *stack = CIR_ARENA_NEW(scratch, uint32_t, uses->files.count);
    if (stack == NULL) {
        return false;
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < uses->files.count; i++) {
        if (is_reached[i]) {
            stack[count++] = i;
        }
    }

    while (count > 0) {
        const CirUsedFile *file = &CIR_ITEMS(uses->files)[stack[--count]];
        for (uint32_t i = 0; i < file->use_count; i++) {
            const uint32_t used = CIR_ITEMS(uses->uses)[file->first_use + i].used;
            if (!is_reached[used]) {
                is_reached[used] = true;
                stack[count++] = used;
            }
        }
    }
    return true;
}
