#include "hub/confine.h"

#include <string.h>

#include "asset/roots.h"
#include "platform/files.h"

static bool is_within(const char *root, const char *real)
{
    const size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);
    return strncmp(real, root, length) == 0 && (real[length] == '/' || real[length] == '\0');
}

// A link that leads nowhere counts as leading out, since writing to it could make a file anywhere.
static bool is_link_out(const char *root, const char *place)
{
    CirPath real;
    return cir_file_is_link(place) &&
           (!cir_file_real_path(place, &real, NULL) || !is_within(root, real.text));
}

bool cir_confine(const char *root, const char *path, CirPath *place, CirError *error)
{
    const CirPath relative = cir_path_normalize(path);
    *place = cir_path_append(root, relative.text);
    if (strcmp(place->text, CIR_PATH_TOO_LONG) == 0) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE, "the path \"%.100s...\" is too long",
                        path);
    }
    if (cir_path_leaves_root(relative.text)) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                        "\"%.300s\" is outside the project; give a path within its folder", path);
    }

    for (CirPath part = relative; part.text[0] != '\0'; part = cir_path_folder(part.text)) {
        if (is_link_out(root, cir_path_append(root, part.text).text)) {
            return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                            "\"%.300s\" is a link to no place in the project, so the tools leave "
                            "it alone",
                            part.text);
        }
    }
    return true;
}

static bool locate(const CirHubBounds *bounds, const char *path, CirHubUse use, CirPath *place,
                   CirError *error)
{
    const CirPath relative = cir_path_normalize(path);
    const char *in_core = cir_path_within_core(relative.text);
    if (in_core != NULL && use == CIR_HUB_WRITE) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_IN_FILE(relative.text),
                        "core/ is the engine's, and cannot be changed; make a copy in the project");
    }
    if (in_core != NULL) {
        return cir_confine(bounds->core.text, in_core, place, error);
    }

    if (bounds->project.text[0] == '\0') {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE, "no project is open; choose one");
    }
    return cir_confine(bounds->project.text, path, place, error);
}

bool cir_confine_file(const CirHubBounds *bounds, const char *path, CirHubUse use, CirPath *place,
                      CirError *error)
{
    if (!locate(bounds, path, use, place, error)) {
        return false;
    }

    const CirFileKind kind = cir_file_info(place->text).kind;
    if (kind == CIR_FILE_FOLDER || kind == CIR_FILE_OTHER) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"%.300s\" is %s, not a file", path,
                        kind == CIR_FILE_FOLDER ? "a folder" : "a pipe or a device");
    }
    return true;
}

// The system takes `link/..` to the parent of the link's target, but normalising would drop both.
// And it takes a backslash for a letter, where normalising sees a new name.
static bool check_as_typed(const CirHubBounds *bounds, const char *path, CirError *error)
{
    if (strstr(path, "../") != NULL || strstr(path, "/..") != NULL || strchr(path, '\\') != NULL) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                        "\"%.300s\" may be outside the project; give a path with no .. or \\",
                        path);
    }

    CirPath place;
    return cir_confine(bounds->project.text, path, &place, error);
}

bool cir_confine_word(const CirHubBounds *bounds, const char *word, CirError *error)
{
    if (!check_as_typed(bounds, word, error)) {
        return false;
    }

    const char *equals = strchr(word, '=');
    return equals == NULL || cir_confine_word(bounds, equals + 1, error);
}
