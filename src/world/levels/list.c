// Lists the levels of a save, and the file that each entity came from.
#include "world/levels/saved.h"

#include "base/path.h"
#include "world/save/difference.h"
#include "world/state_stream.h"

#include <inttypes.h>

typedef struct Listing {
    CirTableReader reader;
    CirStateLister *lister;
    CirSavedLevelFile *files;
    uint32_t file_count;
    CirError *error;
} Listing;

static bool list_files(Listing *listing)
{
    listing->files = CIR_ARENA_NEW(&listing->reader.arena, CirSavedLevelFile, listing->file_count);
    if (listing->files == NULL) {
        return cir_fail_memory(listing->error);
    }

    for (uint32_t i = 0; i < listing->file_count; i++) {
        CirSavedLevelFile *file = &listing->files[i];
        if (!cir_levels_read_file(&listing->reader, file, listing->error)) {
            return false;
        }
        if (file->path[0] != '\0') {
            const CirPath path = cir_path_format("levels.files[\"%s\"].version", file->path);
            cir_state_list(listing->lister, path.text, "%016" PRIx64, file->outline_hash);
        }
    }
    return true;
}

// Takes an index plus 1.
static const CirSavedLevelFile *file_at(const Listing *listing, uint32_t file)
{
    return file != 0 && file <= listing->file_count ? &listing->files[file - 1] : NULL;
}

static bool list_origin(const Listing *listing, uint32_t entity, CirOrigin origin)
{
    const CirSavedLevelFile *file = file_at(listing, origin.file);
    if (file == NULL || origin.index >= file->entities.count) {
        return cir_state_fail_mismatch(listing->error);
    }

    CirStateLister *lister = listing->lister;
    if (!file->is_unit) {
        const CirPath path = cir_state_entity_path(lister, entity, "origin.level");
        cir_state_list(lister, path.text, "\"%s\"", file->path);
    }

    const CirName unit = ((const CirOutlineEntity *)file->entities.items)[origin.index].unit;
    if (file->is_unit || unit != 0) {
        const CirPath path = cir_state_entity_path(lister, entity, "origin.unit");
        cir_state_list(lister, path.text, "\"%s\"",
                       file->is_unit ? file->path : cir_name_text(unit));
    }

    cir_state_list(lister, cir_state_entity_path(lister, entity, "origin.index").text, "%" PRIu32,
                   origin.index);
    cir_state_list(lister, cir_state_entity_path(lister, entity, "origin.copy").text, "%" PRIu32,
                   origin.instance);
    return true;
}

static bool list_loaded(const Listing *listing, uint32_t index, CirLoadedLevel level)
{
    const CirSavedLevelFile *file = file_at(listing, level.file);
    if (file == NULL) {
        return cir_state_fail_mismatch(listing->error);
    }

    CirStateLister *lister = listing->lister;
    cir_state_list(lister, cir_path_format("levels.loaded[%" PRIu32 "].path", index).text, "\"%s\"",
                   file->path);
    cir_state_list(lister, cir_path_format("levels.loaded[%" PRIu32 "].world", index).text,
                   "%" PRIu32, level.partition);
    cir_state_list(lister, cir_path_format("levels.loaded[%" PRIu32 "].copy", index).text,
                   "%" PRIu32, level.instance);
    return true;
}

static bool list_copies(Listing *listing)
{
    CirTable origins = {0};
    CirTable loaded = {0};
    bool is_listed = cir_levels_read_copies(&listing->reader, &origins, &loaded, listing->error);

    for (uint32_t i = 0; is_listed && i < origins.count; i++) {
        const CirOrigin origin = ((const CirOrigin *)origins.items)[i];
        is_listed = origin.file == 0 || list_origin(listing, i, origin);
    }
    for (uint32_t i = 0; is_listed && i < loaded.count; i++) {
        is_listed = list_loaded(listing, i, ((const CirLoadedLevel *)loaded.items)[i]);
    }
    return is_listed;
}

// A pin is only the hash of the field that is overridden.
static bool list_pins(Listing *listing)
{
    CirLabels pins;
    const bool is_read =
        (cir_labels_init(&pins, listing->reader.arena.heap) || cir_fail_memory(listing->error)) &&
        cir_labels_restore(&pins, listing->lister->entities, listing->reader.bytes, listing->error);

    for (uint32_t i = 1; is_read && i <= pins.count; i++) {
        const CirLabel *pin = &pins.items.items[i];
        const CirPath field =
            cir_path_format("origin.overrides[%08" PRIx32 "]", (uint32_t)pin->name);
        const CirPath path = cir_state_entity_path(listing->lister, pin->entity, field.text);
        cir_state_list(listing->lister, path.text, "true");
    }

    cir_labels_free(&pins);
    return is_read;
}

bool cir_levels_list(CirStateReader *bytes, CirStateLister *lister, CirError *error)
{
    Listing listing = {{bytes, {.heap = lister->entries.heap}}, lister, .error = error};
    CirSavedLevels header = {0};
    bool is_listed = cir_levels_read_header(&listing.reader, &header, error) &&
                     (listing.reader.is_portable || cir_state_fail_mismatch(error));

    listing.file_count = header.file_count;
    cir_state_list(lister, CIR_INTERNAL "levels.copies_made", "%" PRIu32, header.last_instance);
    is_listed = is_listed && list_files(&listing) && list_copies(&listing) && list_pins(&listing);

    cir_arena_free(&listing.reader.arena);
    return is_listed;
}
