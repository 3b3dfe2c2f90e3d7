#include "hub/walk.h"

#include "hub/confine.h"

enum {
    MAX_DEPTH = 64
};

static void visit_file(const CirWalk *walk, const char *path)
{
    CirPath place = cir_path_append(walk->root, path);
    if (!cir_file_is_link(place.text) || cir_confine(walk->root, path, &place, NULL)) {
        walk->file(walk->context, path, cir_file_info(place.text));
    }
}

static void visit_folder(const CirWalk *walk, const char *folder, uint32_t depth)
{
    const CirPath place = cir_path_append(walk->root, folder);
    if (depth > MAX_DEPTH || cir_file_is_link(place.text)) {
        return;
    }
    if (walk->folder != NULL) {
        walk->folder(walk->context, folder);
    }

    CirArena arena = {.heap = walk->heap};
    CirListing listing;
    cir_folder_list(&arena, place.text, &listing, NULL);
    for (uint32_t i = 0; i < listing.count; i++) {
        const CirFolderEntry *entry = &listing.entries[i];
        if (entry->name[0] == '.') {
            continue;
        }

        const CirPath path = cir_path_append(folder, entry->name);
        if (entry->kind == CIR_FILE_FOLDER) {
            visit_folder(walk, path.text, depth + 1);
        } else if (entry->kind == CIR_FILE_REGULAR) {
            visit_file(walk, path.text);
        }
    }
    cir_arena_free(&arena);
}

void cir_walk_files(const CirWalk *walk)
{
    visit_folder(walk, "", 0);
}
