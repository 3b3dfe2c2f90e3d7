#include "compile/driver/archive.h"

#include <stdio.h>

#include <physfs.h>

static const char *last_failure(void)
{
    const char *cause = PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode());
    return cause == NULL ? "unknown cause" : cause;
}

bool cir_archive_open(CirArchive *archive, const char *path, CirError *error)
{
    *archive = (CirArchive){.stamp = cir_file_info(path).stamp};
    if (!cir_file_map(path, &archive->mapping, error)) {
        return false;
    }

    // Mounted from memory under a name of its own, since PhysFS ignores a second mount of a path.
    snprintf(archive->name, sizeof archive->name, "%p.zip", (void *)archive);
    if ((!PHYSFS_isInit() && !PHYSFS_init(NULL)) ||
        !PHYSFS_mountMemory(archive->mapping.bytes, archive->mapping.size, NULL, archive->name,
                            archive->name, true)) {
        archive->name[0] = '\0';
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(path),
                        "cannot mount this: it is not a zip file, or is damaged (%s)",
                        last_failure());
    }
    return true;
}

void cir_archive_close(CirArchive *archive)
{
    if (cir_archive_is_open(archive)) {
        PHYSFS_unmount(archive->name);
    }
    cir_file_unmap(&archive->mapping);
}

CirFileKind cir_archive_kind(const CirArchive *archive, const char *path)
{
    PHYSFS_Stat status;
    if (!PHYSFS_stat(cir_path_append(archive->name, path).text, &status)) {
        return CIR_FILE_ABSENT;
    }
    if (status.filetype == PHYSFS_FILETYPE_DIRECTORY) {
        return CIR_FILE_FOLDER;
    }
    return status.filetype == PHYSFS_FILETYPE_REGULAR ? CIR_FILE_REGULAR : CIR_FILE_OTHER;
}

bool cir_archive_read(const CirArchive *archive, const char *path, CirBuffer *bytes,
                      CirError *error)
{
    PHYSFS_File *file = PHYSFS_openRead(cir_path_append(archive->name, path).text);
    PHYSFS_sint64 count = -1;

    // In steps, since the size that a damaged zip claims may be anything.
    char step[16384];
    while (file != NULL && !bytes->failed &&
           (count = PHYSFS_readBytes(file, step, sizeof step)) > 0) {
        cir_buffer_write(bytes, step, (size_t)count);
    }

    const bool is_whole = count == 0 && PHYSFS_eof(file);
    const char *cause = bytes->failed ? "out of memory" : last_failure();
    if (file != NULL) {
        PHYSFS_close(file);
    }
    return is_whole || cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(path),
                                "cannot read this from its zip file: %s", cause);
}

bool cir_archive_list(const CirArchive *archive, CirArena *arena, const char *folder,
                      CirListing *listing)
{
    *listing = (CirListing){0};
    char **names = PHYSFS_enumerateFiles(cir_path_append(archive->name, folder).text);

    uint32_t count = 0;
    while (names != NULL && names[count] != NULL) {
        count++;
    }

    listing->entries = CIR_ARENA_NEW(arena, CirFolderEntry, count);
    while (listing->entries != NULL && listing->count < count) {
        const char *name = cir_arena_copy_string(arena, names[listing->count]);
        if (name == NULL) {
            break;
        }
        const CirFileKind kind = cir_archive_kind(archive, cir_path_append(folder, name).text);
        listing->entries[listing->count++] = (CirFolderEntry){name, kind};
    }

    PHYSFS_freeList(names);
    return listing->count == count;
}
