#include "app/net/manifest_notes.h"

#include <stdio.h>
#include <string.h>

#include "base/name.h"
#include "net/line.h"

enum {
    NOTES_ARE_CUT,
    NOTES_ARE_WHOLE,
};

typedef struct Note {
    uint32_t hash;
    const char *name;
} Note;

typedef struct Differences {
    uint32_t count;
    const char *name; // Of the first.
    const char *how;
} Differences;

uint64_t cir_manifest_digest(const CirManifest *manifest)
{
    uint64_t digest = 0;
    for (uint32_t i = 0; i < manifest->entries.count; i++) {
        const CirManifestEntry *entry = &manifest->entries.items[i];
        digest = cir_hash_more(digest, entry->name, strlen(entry->name));
        digest = cir_hash_more(digest, &entry->hash, sizeof entry->hash);
    }
    return digest;
}

static size_t size_of_note(const char *name)
{
    return sizeof(uint32_t) + strlen(name) + 1;
}

void cir_manifest_write_notes(const CirManifest *manifest, size_t limit, CirBuffer *notes)
{
    const CirManifestEntry *entries = manifest->entries.items;
    uint32_t count = 0;
    for (size_t size = 1; count < manifest->entries.count; count++) {
        size += size_of_note(entries[count].name);
        if (size > limit) {
            break;
        }
    }

    const uint8_t extent = count == manifest->entries.count ? NOTES_ARE_WHOLE : NOTES_ARE_CUT;
    cir_buffer_write(notes, &extent, 1);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t hash = (uint32_t)entries[i].hash;
        cir_buffer_write(notes, &hash, sizeof hash);
        cir_buffer_write(notes, entries[i].name, strlen(entries[i].name) + 1);
    }
}

static bool read_note(const uint8_t *bytes, size_t size, Note *note)
{
    const size_t start = sizeof note->hash;
    if (size <= start || memchr(bytes + start, '\0', size - start) == NULL) {
        return false;
    }

    memcpy(&note->hash, bytes, start);
    note->name = (const char *)bytes + start;
    return true;
}

static void add_difference(Differences *differences, const char *name, const char *how)
{
    if (differences->count++ == 0) {
        differences->name = name;
        differences->how = how;
    }
}

// Both lists are in order, so one pass over each finds what either lacks.
static Differences compare(const CirManifest *manifest, const uint8_t *notes, size_t size)
{
    static const char only_here[] = "is here but not on the server";
    const CirManifestEntry *own = manifest->entries.items;
    const CirManifestEntry *end = own + manifest->entries.count;
    Differences differences = {0};

    Note note;
    size_t at = 1;
    for (; read_note(notes + at, size - at, &note); at += size_of_note(note.name)) {
        for (; own < end && strcmp(own->name, note.name) < 0; own++) {
            add_difference(&differences, own->name, only_here);
        }

        if (own == end || strcmp(own->name, note.name) != 0) {
            add_difference(&differences, note.name, "is on the server but not here");
            continue;
        }
        if ((uint32_t)own->hash != note.hash) {
            add_difference(&differences, own->name, "is not the same as the server's");
        }
        own++;
    }

    for (; notes[0] == NOTES_ARE_WHOLE && at == size && own < end; own++) {
        add_difference(&differences, own->name, only_here);
    }
    return differences;
}

void cir_manifest_explain(const CirManifest *manifest, const uint8_t *notes, size_t size,
                          char *reason, size_t reason_size)
{
    const Differences differences = size == 0 ? (Differences){0} : compare(manifest, notes, size);
    if (differences.count == 0) {
        return;
    }

    char others[48] = "";
    if (differences.count > 1) {
        const uint32_t more = differences.count - 1;
        snprintf(others, sizeof others, ", and %u more file%s", more,
                 more == 1 ? " differs" : "s differ");
    }

    char name[100];
    cir_line_copy(name, sizeof name, differences.name);
    snprintf(reason, reason_size,
             "the content differs: \"%s\" %s%s; get the server's version of the game", name,
             differences.how, others);
}
