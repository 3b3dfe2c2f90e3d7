#define _GNU_SOURCE
#include "platform/move.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

#include "platform/system_error.h"

bool cir_file_move(const char *from, const char *to, CirError *error)
{
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) {
        return true;
    }

    // Some file systems, such as NFS, lack that flag.
    struct stat status;
    if (errno == EINVAL && lstat(to, &status) != 0 && rename(from, to) == 0) {
        return true;
    }
    return cir_fail_with_errno(error, from, "move it");
}
