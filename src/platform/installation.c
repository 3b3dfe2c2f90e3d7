#define _GNU_SOURCE
#include "platform/installation.h"

#include <dlfcn.h>

#include "platform/files.h"

static bool exists(const CirPath *path)
{
    return cir_file_info(path->text).kind != CIR_FILE_ABSENT;
}

// The loader's own list, in its order: LD_LIBRARY_PATH, the run path, and the system's folders.
static const Dl_serinfo *list_library_folders(CirArena *arena)
{
    void *program = dlopen(NULL, RTLD_LAZY);
    Dl_serinfo size;
    if (dlinfo(program, RTLD_DI_SERINFOSIZE, &size) != 0) {
        return NULL;
    }

    Dl_serinfo *folders = cir_arena_push(arena, CIR_MAX(size.dls_size, sizeof size));
    if (folders == NULL) {
        return NULL;
    }
    *folders = size;
    return dlinfo(program, RTLD_DI_SERINFO, folders) == 0 ? folders : NULL;
}

static void find_from_library_folders(const char *from_bin, CirPath *path)
{
    CirHeap heap = {0};
    CirArena arena = {.heap = &heap};
    const Dl_serinfo *folders = list_library_folders(&arena);

    for (uint32_t i = 0; folders != NULL && i < folders->dls_cnt; i++) {
        const Dl_serpath *folder = (const Dl_serpath *)folders->dls_serpath + i;
        const CirPath candidate = cir_path_format("%s/../bin/%s", folder->dls_name, from_bin);
        if (exists(&candidate)) {
            *path = candidate;
            break;
        }
    }
    cir_arena_free(&arena);
}

bool cir_installed_path(const char *from_bin, CirPath *path, CirError *error)
{
    CirPath program;
    if (!cir_executable_path(&program, error)) {
        return false;
    }

    *path = cir_path_join(cir_path_folder(program.text).text, from_bin);
    if (!exists(path)) {
        find_from_library_folders(from_bin, path);
    }
    return true;
}
