#define _GNU_SOURCE
#include "platform/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_OPEN_FOLDERS = 16
};

static bool make_in(const char *parent, const char *advice, CirPath *folder, CirError *error)
{
    CirPath path = cir_path_append(parent, "cirrate-XXXXXX");
    if (mkdtemp(path.text) == NULL) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_IN_FILE(parent),
                        "cannot make a folder here: %s%s", strerror(errno), advice);
    }

    *folder = path;
    return true;
}

bool cir_scratch_folder_make(CirPath *folder, CirError *error)
{
    const char *chosen = getenv("TMPDIR");
    const char *parent = chosen == NULL || chosen[0] == '\0' ? "/tmp" : chosen;
    return make_in(parent, "; set TMPDIR to another", folder, error);
}

bool cir_scratch_folder_make_in(const char *parent, CirPath *folder, CirError *error)
{
    return make_in(parent, "", folder, error);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

void cir_scratch_folder_remove(const CirPath *folder)
{
    if (folder->text[0] != '\0') {
        nftw(folder->text, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    }
}
