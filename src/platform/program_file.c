#define _GNU_SOURCE
#include "platform/program_file.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/system_error.h"

bool cir_program_make_runnable(const char *path, CirError *error)
{
    struct stat status;
    if (stat(path, &status) != 0 ||
        chmod(path, status.st_mode | (status.st_mode & 0444) >> 2) != 0) {
        return cir_fail_with_errno(error, path, "make it runnable");
    }
    return true;
}

bool cir_program_become(const char *const *arguments, CirError *error)
{
    fflush(NULL);
    execv(arguments[0], (char *const *)arguments);
    return cir_fail_with_errno(error, arguments[0], "run it");
}
