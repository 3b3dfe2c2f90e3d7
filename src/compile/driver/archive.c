// PhysFS matches letter case exactly, so an index of folded names stands in front of it. A folder
// joins the index when it is first looked in, so a large archive costs only what is used of it.
#include "compile/driver/archive.h"

#include <stdio.h>
#include <string.h>

#include <lzma.h>
#include <physfs.h>

#include "base/map.h"
#include "base/name.h"
#include "compile/zip/directory.h"
#include "platform/thread.h"

typedef struct Item {
    const char *path;
    uint64_t key;     // The same for each spelling of the path.
    CirFileKind kind; // Absent until it is asked for, since finding out reads the file's header.
    bool is_indexed;  // Whether what it holds is.
    struct Item *first_child;
    struct Item *next_sibling;
    struct Item *next_spelling;
} Item;

struct CirArchive {
    CirMapping mapping;
    uint64_t stamp;
    char name[32];    // PhysFS has one tree for the whole process, and this is our folder in it.
    CirMap checksums; // The set of its files'. Empty if only PhysFS can read the directory.

    CirMutex mutex; // Guards the rest.
    CirArena arena;
    CirMap items; // From a key to its first spelling.
    Item root;
    bool ran_out_of_memory;
};

static const char *last_failure(void)
{
    const char *cause = PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode());
    return cause == NULL ? "unknown cause" : cause;
}

static bool mount(CirArchive *archive, const char *path, CirError *error)
{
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

    // Otherwise it reads the header of every file that it lists. No link can leave an archive.
    PHYSFS_permitSymbolicLinks(true);
    return true;
}

static uint64_t key_of_checksum(uint32_t checksum)
{
    return checksum + UINT64_C(1);
}

// PhysFS neither checks these nor tells them. A set needs no matching of its paths to the zip's,
// and a damaged file is most unlikely to take on another's checksum.
static bool gather_checksums(CirArchive *archive, CirError *error)
{
    CirZip zip;
    if (!cir_zip_open(&zip, archive->mapping.bytes, archive->mapping.size)) {
        return true;
    }

    CirZipEntry entry;
    for (size_t at = zip.directory; cir_zip_read_entry(&zip, at, &entry); at = entry.next) {
        if (!cir_map_put(&archive->checksums, key_of_checksum(entry.checksum), (CirMapValue){0})) {
            return cir_fail_memory(error);
        }
    }
    return true;
}

static bool is_listed_checksum(const CirArchive *archive, uint32_t checksum)
{
    return archive->checksums.count == 0 ||
           cir_map_find(&archive->checksums, key_of_checksum(checksum)) != NULL;
}

CirArchive *cir_archive_open(CirHeap *heap, const char *path, CirError *error)
{
    CirArchive *archive = cir_heap_allocate(heap, sizeof *archive);
    if (archive == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    *archive = (CirArchive){.stamp = cir_file_info(path).stamp,
                            .checksums = {heap},
                            .arena = {heap},
                            .items = {heap},
                            .root = {"", .kind = CIR_FILE_FOLDER}};
    cir_mutex_init(&archive->mutex);
    if (!cir_file_map(path, &archive->mapping, error) || !mount(archive, path, error) ||
        !gather_checksums(archive, error)) {
        cir_archive_close(archive);
        return NULL;
    }
    return archive;
}

void cir_archive_close(CirArchive *archive)
{
    if (archive == NULL) {
        return;
    }

    if (archive->name[0] != '\0') {
        PHYSFS_unmount(archive->name);
    }
    CirHeap *heap = archive->arena.heap;
    cir_file_unmap(&archive->mapping);
    cir_map_free(&archive->checksums);
    cir_map_free(&archive->items);
    cir_arena_free(&archive->arena);
    cir_mutex_free(&archive->mutex);
    cir_heap_free(heap, archive);
}

uint64_t cir_archive_stamp(const CirArchive *archive)
{
    return archive->stamp;
}

static uint64_t key_within(const Item *folder, const char *folded_name, size_t length)
{
    return cir_hash_more(folder->key, folded_name, length) | 1U;
}

static bool add_item(CirArchive *archive, Item *folder, const char *name)
{
    const CirPath path = cir_path_append(folder->path, name);
    const char *kept = cir_arena_copy_string(&archive->arena, path.text);
    Item *item = CIR_ARENA_NEW(&archive->arena, Item, 1);
    if (item == NULL || kept == NULL) {
        return false;
    }

    const CirPath folded = cir_path_fold(name);
    const uint64_t key = key_within(folder, folded.text, strlen(folded.text));
    *item = (Item){kept, key, .next_sibling = folder->first_child,
                   .next_spelling = cir_map_pointer(&archive->items, key)};
    folder->first_child = item;
    return cir_map_put(&archive->items, key, (CirMapValue){.pointer = item});
}

static CirFileKind kind_of(const CirArchive *archive, Item *item)
{
    if (item->kind != CIR_FILE_ABSENT) {
        return item->kind;
    }

    // One whose header is damaged counts as a file, so that reading it says what is wrong.
    PHYSFS_Stat status;
    const bool is_whole = PHYSFS_stat(cir_path_append(archive->name, item->path).text, &status);
    const bool is_folder = is_whole && status.filetype == PHYSFS_FILETYPE_DIRECTORY;
    item->kind = is_folder ? CIR_FILE_FOLDER : CIR_FILE_REGULAR;
    return item->kind;
}

static void index_folder(CirArchive *archive, Item *folder)
{
    if (folder->is_indexed || kind_of(archive, folder) != CIR_FILE_FOLDER) {
        return;
    }

    folder->is_indexed = true;
    char **names = PHYSFS_enumerateFiles(cir_path_append(archive->name, folder->path).text);
    for (uint32_t i = 0; names != NULL && names[i] != NULL; i++) {
        archive->ran_out_of_memory |= !add_item(archive, folder, names[i]);
    }
    PHYSFS_freeList(names);
}

// `textures/` and `Textures/` may both be in one archive, and are then one folder.
static void index_spellings(CirArchive *archive, Item *first)
{
    for (Item *each = first; each != NULL; each = each->next_spelling) {
        index_folder(archive, each);
    }
}

// The first spelling of a path, or NULL.
static Item *find_item(CirArchive *archive, const char *path)
{
    const CirPath folded = cir_path_fold(path);
    Item *item = &archive->root;

    for (const char *name = folded.text; item != NULL && *name != '\0';) {
        const size_t length = strcspn(name, "/");
        index_spellings(archive, item);
        item = cir_map_pointer(&archive->items, key_within(item, name, length));
        name += length + (name[length] == '/');
    }
    return item;
}

const char *cir_archive_find(CirArchive *archive, const char *path)
{
    const char *found = NULL;
    cir_mutex_lock(&archive->mutex);

    for (Item *each = find_item(archive, path); each != NULL; each = each->next_spelling) {
        const bool is_better = found == NULL || strcmp(each->path, path) == 0;
        if (is_better && kind_of(archive, each) == CIR_FILE_REGULAR) {
            found = each->path;
        }
    }
    cir_mutex_unlock(&archive->mutex);
    return found;
}

bool cir_archive_read(CirArchive *archive, const char *path, CirBuffer *bytes, CirError *error)
{
    const char *spelt = cir_archive_find(archive, path);
    PHYSFS_File *file =
        PHYSFS_openRead(cir_path_append(archive->name, spelt == NULL ? path : spelt).text);
    PHYSFS_sint64 count = -1;
    uint32_t checksum = 0;

    // In steps, since the size that a damaged zip claims may be anything.
    uint8_t step[16384];
    while (file != NULL && !bytes->failed &&
           (count = PHYSFS_readBytes(file, step, sizeof step)) > 0) {
        cir_buffer_write(bytes, step, (size_t)count);
        checksum = lzma_crc32(step, (size_t)count, checksum);
    }

    const bool is_whole = count == 0 && PHYSFS_eof(file);
    const char *cause = bytes->failed ? "out of memory" : last_failure();
    if (file != NULL) {
        PHYSFS_close(file);
    }
    if (!is_whole) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(path),
                        "cannot read this from its zip file: %s", cause);
    }
    return is_listed_checksum(archive, checksum) ||
           cir_fail(
               error, CIR_ERROR_FORMAT, CIR_IN_FILE(path),
               "this is damaged: its checksum is not the one in its zip file; copy that again");
}

bool cir_archive_list(CirArchive *archive, CirArena *arena, const char *folder, CirListing *listing)
{
    CirBuffer entries = {.heap = arena->heap};
    cir_mutex_lock(&archive->mutex);

    Item *first = find_item(archive, folder);
    index_spellings(archive, first);
    for (const Item *each = first; each != NULL; each = each->next_spelling) {
        for (Item *child = each->first_child; child != NULL; child = child->next_sibling) {
            const CirFolderEntry entry = {cir_path_file_name(child->path), kind_of(archive, child)};
            cir_buffer_write(&entries, &entry, sizeof entry);
        }
    }
    entries.failed |= archive->ran_out_of_memory;
    cir_mutex_unlock(&archive->mutex);

    *listing = (CirListing){0};
    listing->entries = entries.failed ? NULL : cir_arena_copy(arena, entries.bytes, entries.size);
    if (listing->entries != NULL) {
        listing->count = (uint32_t)(entries.size / sizeof *listing->entries);
    }
    cir_buffer_free(&entries);
    return listing->entries != NULL;
}
