#define _GNU_SOURCE
#include "platform/move.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/path.h"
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

bool cir_file_swap_in(const char *from, const char *to, CirError *error)
{
    struct stat status;
    if (lstat(to, &status) != 0) {
        return cir_file_move(from, to, error);
    }
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_EXCHANGE) == 0) {
        return true;
    }

    // Where the file system cannot exchange, there is a moment with nothing at `to`.
    const CirPath aside = cir_path_format("%s.old", from);
    if (!cir_file_move(to, aside.text, error)) {
        return false;
    }

    const bool is_moved = cir_file_move(from, to, error);
    (void)cir_file_move(aside.text, is_moved ? from : to, NULL);
    return is_moved;
}
