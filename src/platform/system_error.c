#define _GNU_SOURCE
#include "platform/system_error.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

bool cir_fail_with_errno(CirError *error, const char *path, const char *action)
{
    const bool is_absent = errno == ENOENT || errno == ENOTDIR;
    char storage[128];
    const char *cause = strerror_r(errno, storage, sizeof storage);

    return cir_fail(error, is_absent ? CIR_ERROR_NOT_FOUND : CIR_ERROR_SYSTEM, CIR_IN_FILE(path),
                    "cannot %s: %c%s", action, tolower((unsigned char)cause[0]), cause + 1);
}
