// The part of platform/files.h that describes the running program and its surroundings.
#define _GNU_SOURCE
#include "platform/files.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/name.h"

bool cir_executable_path(CirPath *path, CirError *error)
{
    return cir_file_real_path("/proc/self/exe", path, error);
}

static size_t round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static void hash_notes(const uint8_t *notes, const ElfW(Phdr) * segment, uint64_t *hash)
{
    const size_t alignment = CIR_MAX(segment->p_align, 4U);

    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment->p_memsz;) {
        const ElfW(Nhdr) *note = (const void *)(notes + at);
        const size_t contents = round_up(at + sizeof *note + note->n_namesz, alignment);
        if (note->n_type == NT_GNU_BUILD_ID) {
            *hash = cir_hash_more(*hash, notes + contents, note->n_descsz);
        }
        at = round_up(contents + note->n_descsz, alignment);
    }
}

static int hash_object(struct dl_phdr_info *object, size_t size, void *hash)
{
    (void)size;

    // The kernel's own library has a name but no path, and has no say in what a program computes.
    if (object->dlpi_name[0] != '\0' && strchr(object->dlpi_name, '/') == NULL) {
        return 0;
    }

    for (uint32_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
            hash_notes((const uint8_t *)(object->dlpi_addr + segment->p_vaddr), segment, hash);
        }
    }
    return 0;
}

uint64_t cir_executable_build_id(void)
{
    uint64_t hash = 0;
    dl_iterate_phdr(hash_object, &hash);
    return hash;
}

typedef struct Search {
    uintptr_t address;
    uint64_t hash;
} Search;

static int hash_holder(struct dl_phdr_info *object, size_t size, void *context)
{
    Search *search = context;
    for (uint32_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        const uintptr_t offset = search->address - (object->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_LOAD && offset < segment->p_memsz) {
            hash_object(object, size, &search->hash);
            return 1;
        }
    }
    return 0;
}

uint64_t cir_build_id_at(const void *address)
{
    Search search = {(uintptr_t)address};
    dl_iterate_phdr(hash_holder, &search);
    return search.hash;
}

static bool find_user_folder(const char *variable, const char *below_home, CirPath *path,
                             CirError *error)
{
    // The XDG specification says to ignore a relative path.
    const char *base = getenv(variable);
    if (base != NULL && base[0] == '/') {
        *path = cir_path_append(base, "cirrate");
        return true;
    }

    const char *home = getenv("HOME");
    if (home == NULL || home[0] == '\0') {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "there is nowhere to keep the user's files; set HOME or %s", variable);
    }
    *path = cir_path_append(home, below_home);
    return true;
}

bool cir_user_cache_folder(CirPath *path, CirError *error)
{
    return find_user_folder("XDG_CACHE_HOME", ".cache/cirrate", path, error);
}

bool cir_user_temporary_folder(CirPath *path)
{
    const char *base = getenv("TMPDIR");
    const bool is_named = base != NULL && base[0] == '/';
    *path = cir_path_format("%s/cirrate-%u", is_named ? base : "/tmp", (unsigned)geteuid());

    // Anyone may have made it first, and native code is loaded from the cache.
    (void)mkdir(path->text, S_IRWXU);
    struct stat status;
    return lstat(path->text, &status) == 0 && S_ISDIR(status.st_mode) &&
           status.st_uid == geteuid() && (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

bool cir_user_data_folder(CirPath *path, CirError *error)
{
    return find_user_folder("XDG_DATA_HOME", ".local/share/cirrate", path, error);
}

bool cir_user_config_folder(CirPath *path, CirError *error)
{
    return find_user_folder("XDG_CONFIG_HOME", ".config/cirrate", path, error);
}

bool cir_user_state_folder(CirPath *path, CirError *error)
{
    return find_user_folder("XDG_STATE_HOME", ".local/state/cirrate", path, error);
}

bool cir_stdio_is_terminal(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

bool cir_stderr_is_terminal(void)
{
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && (terminal == NULL || strcmp(terminal, "dumb") != 0);
}
