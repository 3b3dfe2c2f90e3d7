#include "world/save/difference.h"

#include "base/map.h"
#include "base/name.h"

#include <string.h>

typedef struct Entry {
    const char *path;
    const char *value;
} Entry;

// False past the last entry.
static bool next_entry(const CirStateLister *lister, size_t *offset, Entry *entry)
{
    if (*offset >= lister->entries.size) {
        return false;
    }

    entry->path = (const char *)lister->entries.bytes + *offset;
    entry->value = entry->path + strlen(entry->path) + 1;
    *offset += strlen(entry->path) + strlen(entry->value) + 2;
    return true;
}

// Never 0, which a map cannot hold.
static uint64_t key_of(const char *path)
{
    return cir_hash(path, strlen(path)) | 1;
}

static bool index_values(const CirStateLister *lister, CirMap *values)
{
    Entry entry;
    for (size_t offset = 0; next_entry(lister, &offset, &entry);) {
        const CirMapValue value = {.pointer = (void *)entry.value};
        if (!cir_map_put(values, key_of(entry.path), value)) {
            return false;
        }
    }
    return true;
}

// Adds the paths of `lister` that differ. Each leaves both maps, so that it is added only once.
static bool add_differences(const CirStateLister *lister, CirMap *before, CirMap *after,
                            CirDifferences *differences)
{
    Entry entry;
    for (size_t offset = 0; next_entry(lister, &offset, &entry);) {
        const uint64_t key = key_of(entry.path);
        const CirDifference pair = {entry.path, cir_map_pointer(before, key),
                                    cir_map_pointer(after, key)};
        cir_map_remove(before, key);
        cir_map_remove(after, key);

        const bool has_both = pair.before != NULL && pair.after != NULL;
        if (has_both ? strcmp(pair.before, pair.after) == 0 : pair.before == pair.after) {
            continue;
        }

        CirDifference *added = CIR_ARRAY_PUSH(before->heap, *differences);
        if (added == NULL) {
            return false;
        }
        *added = pair;
    }
    return true;
}

static void drop_internal(CirDifferences *differences)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < differences->count; i++) {
        if (strncmp(differences->items[i].path, CIR_INTERNAL, strlen(CIR_INTERNAL)) != 0) {
            differences->items[kept++] = differences->items[i];
        }
    }
    if (kept > 0) {
        differences->count = kept;
    }
}

bool cir_differences_find(const CirStateLister *before, const CirStateLister *after,
                          CirDifferences *differences, CirError *error)
{
    CirMap old_values = {.heap = before->entries.heap};
    CirMap new_values = {.heap = before->entries.heap};
    const bool found = index_values(before, &old_values) && index_values(after, &new_values) &&
                       add_differences(before, &old_values, &new_values, differences) &&
                       add_differences(after, &old_values, &new_values, differences);
    drop_internal(differences);

    cir_map_free(&old_values);
    cir_map_free(&new_values);
    return found || cir_fail_memory(error);
}
