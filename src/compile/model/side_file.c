#include "compile/model/side_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

CirPath cir_uri_to_path(const char *uri)
{
    static const char scheme[] = "file://";
    if (strncmp(uri, scheme, strlen(scheme)) == 0) {
        uri += strlen(scheme);
    }

    CirPath path = cir_path_format("%s", uri);
    char *to = path.text;
    for (const char *from = path.text; *from != '\0'; from++) {
        char byte = *from;
        if (byte == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            byte = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        }
        *to++ = byte;
    }
    *to = '\0';
    return path;
}

CirPath cir_side_file_expected(const CirCompileJob *job, const char *written)
{
    const CirPath folder = cir_path_folder(job->path);
    const CirPath path = cir_path_join(folder.text, written);
    if (cir_path_is_absolute(written) || cir_path_leaves_root(path.text)) {
        return cir_path_join(folder.text, cir_path_file_name(path.text));
    }
    return path;
}

static const char *find_in(CirCompileJob *job, const char *folder, const char *path)
{
    const CirPath model_folder = cir_path_folder(job->path);
    const CirPath base = cir_path_join(model_folder.text, folder);
    return cir_job_find_file(job, cir_path_join(base.text, path).text);
}

// The usual homes of a file that has left the path that its model remembers. `NAME.fbm` is where
// the FBX SDK unpacks embedded images.
static const char *find_by_name(CirCompileJob *job, const char *name)
{
    const char *model_name = cir_path_file_name(job->path);
    const int stem_length = (int)(cir_path_extension(model_name) - model_name);
    const CirPath unpacked = cir_path_format("%.*s.fbm", stem_length, model_name);
    const char *const folders[] = {"textures", "texture",     "images",
                                   "maps",     unpacked.text, "../textures"};

    const char *found = NULL;
    for (uint32_t i = 0; found == NULL && i < CIR_COUNT(folders); i++) {
        found = find_in(job, folders[i], name);
    }
    return found;
}

static const char *find_spelling(CirCompileJob *job, const char *written)
{
    const CirPath path = cir_path_normalize(written);
    const char *found = cir_path_is_absolute(written) ? NULL : find_in(job, "", path.text);

    // Then each ever shorter end of the path: `art/wood/oak.png`, `wood/oak.png`, `oak.png`.
    for (const char *slash = strchr(path.text, '/'); found == NULL && slash != NULL;
         slash = strchr(slash + 1, '/')) {
        found = find_in(job, "", slash + 1);
    }
    return found != NULL ? found : find_by_name(job, cir_path_file_name(path.text));
}

const char *cir_side_file_find(CirCompileJob *job, const char *written)
{
    const char *found = find_spelling(job, written);
    const CirPath decoded = cir_uri_to_path(written);
    if (found == NULL && strcmp(decoded.text, written) != 0) {
        found = find_spelling(job, decoded.text);
    }
    return found;
}
