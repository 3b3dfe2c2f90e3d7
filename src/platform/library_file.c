#define _GNU_SOURCE
#include "platform/library_file.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static bool fits(uint64_t offset, uint64_t length, size_t size)
{
    return offset <= size && length <= size - offset;
}

static bool is_all_there(const ElfW(Ehdr) * header, size_t size)
{
    if (!fits(header->e_phoff, (uint64_t)header->e_phnum * sizeof(ElfW(Phdr)), size) ||
        !fits(header->e_shoff, (uint64_t)header->e_shnum * header->e_shentsize, size)) {
        return false;
    }

    for (uint32_t i = 0; i < header->e_phnum; i++) {
        ElfW(Phdr) segment;
        memcpy(&segment, (const char *)header + header->e_phoff + i * sizeof segment,
               sizeof segment);
        if (!fits(segment.p_offset, segment.p_filesz, size)) {
            return false;
        }
    }
    return true;
}

bool cir_library_check_whole(const char *path, const void *bytes, size_t size, CirError *error)
{
    const ElfW(Ehdr) *header = bytes;
    if (size < sizeof *header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_type != ET_DYN) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(path),
                        "this is not a shared library; link it with -shared");
    }
    return is_all_there(header, size) || cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(path),
                                                  "this library is cut off; build it again");
}

const char *cir_library_find_text(const void *bytes, size_t size, const char *text)
{
    return memmem(bytes, size, text, strlen(text));
}

// A lease for reading is refused while anyone has the file open for writing.
bool cir_library_is_being_written(const char *path)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return false;
    }

    // A writer that comes during the lease raises a signal. Unlike SIGIO, this one ends nothing.
    const bool is_written = fcntl(file, F_SETSIG, SIGURG) == 0 &&
                            fcntl(file, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
    close(file);
    return is_written;
}
