#include "base/path.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <utf8proc.h>

CirPath cir_path_format(const char *format, ...)
{
    CirPath path;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);

    if (length < 0 || (size_t)length >= sizeof path.text) {
        return (CirPath){CIR_PATH_TOO_LONG};
    }
    return path;
}

static bool is_slash(char character)
{
    return character == '/' || character == '\\';
}

// Gives the length of `text` without its last name, but never less than `floor`.
static size_t without_last_name(const char *text, size_t length, size_t floor)
{
    while (length > floor && text[length - 1] != '/') {
        length--;
    }
    return length > floor ? length - 1 : floor;
}

CirPath cir_path_normalize(const char *path)
{
    CirPath result;
    if (strlen(path) >= sizeof result.text) {
        return (CirPath){CIR_PATH_TOO_LONG};
    }

    const size_t root = is_slash(path[0]) ? 1 : 0;
    size_t length = root;
    size_t floor = root; // What `..` cannot remove: the root, and each leading `..`.
    result.text[0] = '/';

    while (*path != '\0') {
        const char *name = path;
        const size_t size = strcspn(name, "/\\");
        path += size + (name[size] != '\0');

        const bool is_up = size == 2 && name[0] == '.' && name[1] == '.';
        if (size == 0 || (size == 1 && name[0] == '.')) {
            continue;
        }
        if (is_up && (length > floor || root == 1)) {
            length = without_last_name(result.text, length, floor);
            continue;
        }

        if (length > root) {
            result.text[length++] = '/';
        }
        memcpy(result.text + length, name, size);
        length += size;
        floor = is_up ? length : floor;
    }

    result.text[length] = '\0';
    return result;
}

CirPath cir_path_append(const char *folder, const char *path)
{
    if (folder[0] == '\0' || path[0] == '/') {
        return cir_path_format("%s", path);
    }

    const bool needs_slash = path[0] != '\0' && folder[strlen(folder) - 1] != '/';
    return cir_path_format("%s%s%s", folder, needs_slash ? "/" : "", path);
}

CirPath cir_path_join(const char *folder, const char *path)
{
    if (cir_path_is_absolute(path)) {
        return cir_path_normalize(path);
    }
    return cir_path_normalize(cir_path_append(folder, path).text);
}

CirPath cir_path_folder(const char *path)
{
    const int length = (int)(cir_path_file_name(path) - path);
    return cir_path_format("%.*s", length > 1 ? length - 1 : length, path);
}

CirPath cir_path_relative(const char *folder, const char *path)
{
    CirPath shared = cir_path_format("%s", folder);
    CirPath ups = {""};

    while (strlen(shared.text) > 1) {
        const size_t length = strlen(shared.text);
        if (strncmp(shared.text, path, length) == 0 &&
            (path[length] == '/' || path[length] == '\0')) {
            break;
        }
        shared = cir_path_folder(shared.text);
        ups = cir_path_append(ups.text, "..");
    }

    const char *rest = path + strlen(shared.text);
    return cir_path_append(ups.text, rest + (rest[0] == '/'));
}

const char *cir_path_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash == NULL ? path : slash + 1;
}

const char *cir_path_extension(const char *path)
{
    const char *dot = strrchr(cir_path_file_name(path), '.');
    return dot == NULL ? path + strlen(path) : dot;
}

bool cir_path_has_extension(const char *path, const char *extension)
{
    const size_t path_length = strlen(path);
    const size_t length = strlen(extension);
    if (length > path_length) {
        return false;
    }

    const char *end = path + path_length - length;
    for (size_t i = 0; i < length; i++) {
        if (tolower((unsigned char)end[i]) != tolower((unsigned char)extension[i])) {
            return false;
        }
    }
    return true;
}

bool cir_path_is_absolute(const char *path)
{
    const bool has_drive = isalpha((unsigned char)path[0]) && path[1] == ':' && is_slash(path[2]);
    return is_slash(path[0]) || has_drive;
}

bool cir_path_leaves_root(const char *path)
{
    return cir_path_is_absolute(path) || strcmp(path, "..") == 0 || strncmp(path, "../", 3) == 0;
}

CirPath cir_path_fold(const char *path)
{
    const utf8proc_option_t options =
        UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD;
    utf8proc_int32_t points[sizeof(CirPath)];
    const utf8proc_ssize_t room = CIR_COUNT(points) - 1;

    const utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)path, 0, points, room, options);
    if (count < 0 || count > room || utf8proc_reencode(points, count, options) < 0) {
        // Not UTF-8, so it equals only itself.
        return cir_path_format("%s", path);
    }
    return cir_path_format("%s", (const char *)points);
}
