#define _GNU_SOURCE
#include "platform/memory_library.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "platform/library_file.h"

static bool write_all(int descriptor, const uint8_t *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(descriptor, bytes + done, size - done);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        done += count < 0 ? 0 : (size_t)count;
    }
    return true;
}

static CirLibrary *load(int descriptor, CirError *error)
{
    // The loader takes a path that it has seen for the same library, and one that was closed may
    // have been kept: see cir_library_keep_all_loaded. So spell the path anew until it is unknown.
    char path[4096];
    size_t length = (size_t)snprintf(path, sizeof path, "/proc/self/fd/");
    for (; length < sizeof path - 16; path[length++] = '/') {
        snprintf(path + length, sizeof path - length, "%d", descriptor);
        void *namesake = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
        if (namesake == NULL) {
            break;
        }
        dlclose(namesake);
    }

    CirLibrary *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "%s", dlerror());
    }
    return library;
}

bool cir_memory_library_open(CirMemoryLibrary *opened, const void *bytes, size_t size,
                             CirError *error)
{
    *opened = (CirMemoryLibrary){0};
    if (!cir_library_check_whole("", bytes, size, error)) {
        return false;
    }

    const int descriptor = memfd_create("cirrate-library", MFD_CLOEXEC);
    if (descriptor >= 0 && write_all(descriptor, bytes, size)) {
        *opened = (CirMemoryLibrary){load(descriptor, error), descriptor};
    } else {
        cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "a library cannot be put in memory: %s",
                 strerror(errno));
    }

    if (opened->library == NULL && descriptor >= 0) {
        close(descriptor);
    }
    return opened->library != NULL;
}

void cir_memory_library_close(CirMemoryLibrary *opened)
{
    if (opened->library != NULL) {
        dlclose(opened->library);
        close(opened->descriptor);
    }
    *opened = (CirMemoryLibrary){0};
}
