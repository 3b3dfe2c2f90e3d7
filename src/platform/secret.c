#define _GNU_SOURCE
#include "platform/secret.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "platform/files.h"
#include "platform/system_error.h"

bool cir_secret_make(void *bytes, size_t size, CirError *error)
{
    return getentropy(bytes, size) == 0 || cir_fail_with_errno(error, NULL, "get random bytes");
}

bool cir_secret_write_file(const char *path, const void *bytes, size_t size, CirError *error)
{
    if (cir_file_info(path).kind == CIR_FILE_OTHER) {
        return cir_file_write(path, bytes, size, error);
    }

    // mkostemp gives the file mode 0600 from the start.
    CirPath temporary = cir_path_append(cir_path_folder(path).text, ".secret-XXXXXX");
    const int file = mkostemp(temporary.text, O_CLOEXEC);
    if (file < 0) {
        return cir_fail_with_errno(error, path, "write the file");
    }

    const bool is_whole = write(file, bytes, size) == (ssize_t)size;
    if (close(file) == 0 && is_whole && rename(temporary.text, path) == 0) {
        return true;
    }

    cir_fail_with_errno(error, path, "write the file");
    unlink(temporary.text);
    return false;
}
