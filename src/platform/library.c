#define _GNU_SOURCE
#include "platform/library.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

#include "platform/library_needs.h"

enum {
    MOST_DEPTH = 16 // Of libraries that need others, which may go round in a ring.
};

static CirPath spare_folder;

void cir_library_use_spares(const char *folder)
{
    spare_folder = cir_path_format("%s", folder);
}

// The system's own comes first, since it suits the system's drivers and sound server. Once a spare
// one is loaded, the loader gives it to all that ask for its name.
// NOLINTNEXTLINE(misc-no-recursion): the depth is counted.
static CirLibrary *open_or_take_spare(const char *name, uint32_t depth)
{
    const int flags = RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE;
    CirLibrary *library = dlopen(name, flags);
    if (library != NULL || spare_folder.text[0] == '\0' || depth == MOST_DEPTH) {
        return library;
    }

    const CirPath path = cir_path_append(spare_folder.text, name);
    CirMapping file;
    if (!cir_file_map(path.text, &file, NULL)) {
        return NULL;
    }

    const char *need = NULL;
    for (uint32_t i = 0; (need = cir_library_need(file, i)) != NULL; i++) {
        (void)open_or_take_spare(need, depth + 1);
    }
    cir_file_unmap(&file);
    return dlopen(path.text, flags);
}

CirLibrary *cir_library_open(const char *stem, uint32_t version, CirError *error)
{
    char name[256];
    snprintf(name, sizeof name, "lib%s.so.%u", stem, version);

    CirLibrary *library = open_or_take_spare(name, 0);
    if (library == NULL) {
        cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "%s", dlerror());
    }
    return library;
}

CirLibrary *cir_library_open_file(const char *path, CirError *error)
{
    CirLibrary *library = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (library != NULL) {
        return library;
    }

    // The loader starts with the file's path, unless another library is at fault.
    const char *message = dlerror();
    const size_t length = strlen(path);
    const bool has_path = strncmp(message, path, length) == 0 && message[length] == ':';
    cir_error_set(error, CIR_ERROR_SYSTEM, CIR_IN_FILE(path), "%s",
                  has_path ? message + length + strlen(": ") : message);
    return NULL;
}

const void *cir_library_variable(CirLibrary *library, const char *name)
{
    return dlsym(library, name);
}

CirLibraryFunction cir_library_function(CirLibrary *library, const char *name)
{
    // C has no cast from an object pointer to a function pointer.
    const void *address = dlsym(library, name);
    CirLibraryFunction function;
    memcpy(&function, &address, sizeof function);
    return function;
}

const char *cir_library_path_at(const void *address)
{
    Dl_info info;
    return dladdr(address, &info) != 0 && info.dli_fname != NULL ? info.dli_fname : "";
}

typedef struct LibrarySearch {
    uint32_t to_skip;
    char path[4096];
} LibrarySearch;

static int copy_path(struct dl_phdr_info *library, size_t size, void *context)
{
    (void)size;
    LibrarySearch *search = context;
    if (search->to_skip-- > 0) {
        return 0;
    }

    snprintf(search->path, sizeof search->path, "%s", library->dlpi_name);
    return 1;
}

void cir_library_keep_all_loaded(void)
{
    // One walk for each library, since opening one inside the walk could deadlock with another
    // thread's dlopen. The first entry is the program itself.
    for (uint32_t index = 1;; index++) {
        LibrarySearch search = {.to_skip = index};
        if (dl_iterate_phdr(copy_path, &search) == 0) {
            return;
        }
        (void)dlopen(search.path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    }
}

#ifdef __SANITIZE_ADDRESS__
// Vulkan's validation layer never frees its record of a shader, whatever its caller does. The leak
// checker looks for these two names; they are weak so that a program can have a list of its own.
// NOLINTBEGIN(*reserved*)
const char *__lsan_default_suppressions(void);
const char *__lsan_default_options(void);

__attribute__((weak)) const char *__lsan_default_suppressions(void)
{
    return "leak:libVkLayer_khronos_validation.so";
}

__attribute__((weak)) const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
// NOLINTEND(*reserved*)
#endif
