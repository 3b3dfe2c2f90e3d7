#define _GNU_SOURCE
#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/name.h"
#include "platform/system_error.h"

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

static double seconds_between(struct timespec from, struct timespec to)
{
    return (double)to.tv_sec - (double)from.tv_sec + (double)(to.tv_nsec - from.tv_nsec) * 1e-9;
}

// The change time is part of the stamp because, unlike the write time, no tool can set it back.
static uint64_t stamp_of(const struct stat *status, struct timespec now)
{
    // Linux stamps files with a clock that steps by up to 10 ms, and FAT with one of 2 s.
    const double clock_step = status->st_ctim.tv_nsec == 0 ? 2.1 : 0.025;
    if (seconds_between(status->st_ctim, now) < clock_step) {
        return 0;
    }

    const uint64_t facts[] = {(uint64_t)status->st_size, status->st_ino,
                              nanoseconds(status->st_mtim), nanoseconds(status->st_ctim)};
    return cir_hash(facts, sizeof facts) | 1U;
}

CirFileInfo cir_file_info(const char *path)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);

    struct stat status;
    if (stat(path[0] == '\0' ? "." : path, &status) != 0) {
        return (CirFileInfo){.kind = CIR_FILE_ABSENT};
    }

    const CirFileKind irregular = S_ISDIR(status.st_mode) ? CIR_FILE_FOLDER : CIR_FILE_OTHER;
    return (CirFileInfo){.kind = S_ISREG(status.st_mode) ? CIR_FILE_REGULAR : irregular,
                         .size = (uint64_t)status.st_size,
                         .written = nanoseconds(status.st_mtim),
                         .age = seconds_between(status.st_mtim, now),
                         .stamp = stamp_of(&status, now)};
}

bool cir_file_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

static bool read_all(int file, const char *path, CirBuffer *buffer, CirError *error)
{
    struct stat status;
    if (fstat(file, &status) != 0) {
        return cir_fail_with_errno(error, path, "read the file");
    }

    // The spare byte shows whether the file has grown. A pipe has no size, so it goes in steps.
    const bool has_size = S_ISREG(status.st_mode) && status.st_size > 0;
    const size_t end = buffer->size + (size_t)status.st_size;
    size_t wanted = has_size ? (size_t)status.st_size + 1 : 4096;

    for (;; wanted = buffer->size < end ? end - buffer->size + 1 : 65536) {
        uint8_t *room = cir_buffer_extend(buffer, wanted);
        if (room == NULL) {
            return cir_fail(error, CIR_ERROR_MEMORY, CIR_IN_FILE(path), "out of memory");
        }

        const ssize_t count = read(file, room, wanted);
        buffer->size -= wanted - (size_t)CIR_MAX(count, 0);
        if (count < 0 && errno != EINTR) {
            return cir_fail_with_errno(error, path, "read the file");
        }
        if (count == 0 || (has_size && buffer->size == end)) {
            return true;
        }
    }
}

bool cir_file_read(const char *path, CirBuffer *buffer, CirError *error)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return cir_fail_with_errno(error, path, "open the file");
    }

    const bool was_read = read_all(file, path, buffer, error);
    close(file);
    return was_read;
}

static bool write_and_close(int file, const uint8_t *bytes, size_t size, bool syncs)
{
    size_t written = 0;
    while (written < size) {
        const ssize_t count = write(file, bytes + written, size - written);
        if (count < 0 && errno != EINTR) {
            break;
        }
        written += (size_t)CIR_MAX(count, 0);
    }

    const bool is_whole = written == size && (!syncs || fsync(file) == 0);
    return close(file) == 0 && is_whole;
}

// Hidden, and beside `path`, since a rename cannot cross file systems.
static CirPath temporary_path(const char *path)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);

    const CirPath name = cir_path_format(".%d-%llx.tmp", gettid(), 0ULL + nanoseconds(now));
    return cir_path_append(cir_path_folder(path).text, name.text);
}

// Not every file system has them, so a failure is no reason to lose the bytes.
static void copy_permissions(const char *from, int file)
{
    struct stat status;
    if (stat(from, &status) == 0) {
        fchmod(file, status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
}

static bool replace_file(const char *path, const void *bytes, size_t size, bool syncs,
                         CirError *error)
{
    if (cir_file_info(path).kind == CIR_FILE_OTHER) {
        const int device = open(path, O_WRONLY | O_CLOEXEC);
        return (device >= 0 && write_and_close(device, bytes, size, false)) ||
               cir_fail_with_errno(error, path, "write the file");
    }

    // A link stays, and what it points to is replaced.
    CirPath target;
    if (!cir_file_is_link(path) || !cir_file_real_path(path, &target, NULL)) {
        target = cir_path_format("%s", path);
    }

    const CirPath temporary = temporary_path(target.text);
    const int file = open(temporary.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file >= 0) {
        copy_permissions(target.text, file);
    }
    if (file >= 0 && write_and_close(file, bytes, size, syncs) &&
        rename(temporary.text, target.text) == 0) {
        return true;
    }

    cir_fail_with_errno(error, path, "write the file");
    unlink(temporary.text);
    return false;
}

bool cir_file_write(const char *path, const void *bytes, size_t size, CirError *error)
{
    return replace_file(path, bytes, size, false, error);
}

bool cir_file_write_lasting(const char *path, const void *bytes, size_t size, CirError *error)
{
    return replace_file(path, bytes, size, true, error);
}

bool cir_file_remove(const char *path)
{
    return remove(path) == 0;
}

bool cir_file_map(const char *path, CirMapping *mapping, CirError *error)
{
    *mapping = (CirMapping){0};
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return cir_fail_with_errno(error, path, "open the file");
    }

    struct stat status;
    void *bytes = MAP_FAILED;
    if (fstat(file, &status) == 0) {
        const size_t size = (size_t)status.st_size;
        bytes = size == 0 ? NULL : mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    }

    if (bytes == MAP_FAILED) {
        cir_fail_with_errno(error, path, "map the file");
    } else {
        *mapping = (CirMapping){bytes, (size_t)status.st_size};
    }
    close(file);
    return bytes != MAP_FAILED;
}

void cir_file_unmap(CirMapping *mapping)
{
    if (mapping->bytes != NULL) {
        munmap((void *)mapping->bytes, mapping->size);
    }
    *mapping = (CirMapping){0};
}

bool cir_file_real_path(const char *path, CirPath *real, CirError *error)
{
    char resolved[PATH_MAX];
    if (realpath(path[0] == '\0' ? "." : path, resolved) == NULL) {
        return cir_fail_with_errno(error, path, "follow the path");
    }

    *real = cir_path_format("%s", resolved);
    return true;
}
