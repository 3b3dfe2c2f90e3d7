#define _GNU_SOURCE
#include "platform/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "platform/system_error.h"

bool cir_output_file_open(CirOutputFile *file, const char *path, CirError *error)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return cir_fail_with_errno(error, path, "write the file");
    }

    *file = (CirOutputFile){path, descriptor};
    return true;
}

bool cir_output_file_write(CirOutputFile *file, const void *bytes, size_t size, CirError *error)
{
    for (size_t written = 0; written < size;) {
        const ssize_t count =
            write(file->descriptor, (const uint8_t *)bytes + written, size - written);
        if (count < 0 && errno != EINTR) {
            return cir_fail_with_errno(error, file->path, "write the file");
        }
        written += (size_t)CIR_MAX(count, 0);
    }
    return true;
}

bool cir_output_file_patch(CirOutputFile *file, uint64_t offset, const void *bytes, size_t size)
{
    return pwrite(file->descriptor, bytes, size, (off_t)offset) == (ssize_t)size;
}

bool cir_output_file_close(CirOutputFile *file, CirError *error)
{
    const CirOutputFile old = *file;
    *file = (CirOutputFile){0};
    return old.path == NULL || close(old.descriptor) == 0 ||
           cir_fail_with_errno(error, old.path, "write the file");
}
