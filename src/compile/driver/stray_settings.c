#include "compile/driver/stray_settings.h"

#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"

typedef enum Likeness {
    UNLIKE,
    SAME_EXTENSION,
    MISSPELT,
    SAME_STEM,
    SAME_BUT_FOR_CASE,
} Likeness;

// "fox.glb" for "fox.glb.import", also as an editor may have saved it. "" for any other file.
static CirPath source_named_by(const char *name)
{
    static const char *const endings[] = {".import",      ".imports",      ".import.txt",
                                          ".import.json", ".import.sjson", ".improt"};

    const size_t length = strlen(name);
    for (uint32_t i = 0; i < CIR_COUNT(endings); i++) {
        const size_t ending = strlen(endings[i]);
        const char *tail = length > ending ? name + length - ending : "";
        if (tail[0] == '.' && strcmp(cir_path_fold(tail).text, endings[i]) == 0) {
            return cir_path_format("%.*s", (int)(tail - name), name);
        }
    }
    return (CirPath){""};
}

static CirPath stem_of(const char *name)
{
    return cir_path_format("%.*s", (int)(cir_path_extension(name) - name), name);
}

static Likeness likeness_of(const char *named, const char *source)
{
    const CirPath left = cir_path_fold(named);
    const CirPath right = cir_path_fold(source);
    if (strcmp(left.text, right.text) == 0) {
        return SAME_BUT_FOR_CASE;
    }

    const CirPath left_stem = stem_of(left.text);
    const CirPath right_stem = stem_of(right.text);
    if (strcmp(left.text, right_stem.text) == 0 || strcmp(left_stem.text, right_stem.text) == 0) {
        return SAME_STEM;
    }

    CirSuggestion suggestion = {.typed = left_stem.text};
    cir_suggestion_offer(&suggestion, right_stem.text);
    if (suggestion.distance <= CIR_MIN(strlen(left_stem.text) / 3, 2U)) {
        return MISSPELT;
    }

    const bool is_same_kind = cir_path_has_extension(source, cir_path_extension(named));
    return is_same_kind ? SAME_EXTENSION : UNLIKE;
}

static int compare_name(const void *name, const void *entry)
{
    return strcmp(name, ((const CirFolderEntry *)entry)->name);
}

static bool has_file(CirListing listing, const char *name)
{
    const CirFolderEntry *entry =
        bsearch(name, listing.entries, listing.count, sizeof *entry, compare_name);
    return entry != NULL && entry->kind == CIR_FILE_REGULAR;
}

// The importers, which are the slow compilers, are those that take settings.
static bool lacks_settings(const CirWorkshop *workshop, CirListing listing,
                           const CirFolderEntry *entry)
{
    return entry->kind == CIR_FILE_REGULAR &&
           cir_workshop_compiler(workshop, entry->name, "").is_slow &&
           !has_file(listing, cir_path_format("%s.import", entry->name).text);
}

static const char *find_meant(const CirWorkshop *workshop, CirListing listing, const char *named)
{
    const char *meant = NULL;
    Likeness best = UNLIKE;
    bool is_tied = false;

    for (uint32_t i = 0; i < listing.count; i++) {
        const CirFolderEntry *entry = &listing.entries[i];
        const Likeness likeness =
            lacks_settings(workshop, listing, entry) ? likeness_of(named, entry->name) : UNLIKE;
        is_tied = likeness == best || (is_tied && likeness < best);
        if (likeness > best) {
            best = likeness;
            meant = entry->name;
        }
    }

    // An extension alone points to a file that was renamed only if there is just one such.
    return best == SAME_EXTENSION && is_tied ? NULL : meant;
}

bool cir_settings_are_stray(const CirWorkshop *workshop, const char *folder, CirListing listing,
                            const char *name, CirStraySettings *stray)
{
    const CirPath named = source_named_by(name);
    const bool has_right_ending = strcmp(cir_path_extension(name), ".import") == 0;
    if (named.text[0] == '\0' || (has_right_ending && has_file(listing, named.text))) {
        return false;
    }

    stray->source = cir_path_append(folder, named.text);
    stray->meant = find_meant(workshop, listing, named.text);

    const CirPath path = cir_path_append(folder, name);
    const CirPath cause = has_right_ending
                              ? cir_path_format("there is no file \"%s\" beside them", named.text)
                              : (CirPath){"their name does not end in \".import\""};
    const CirPath advice =
        stray->meant == NULL
            ? (CirPath){"name them after their file, as FILE.ext.import, or delete them"}
            : cir_path_format("if they are for \"%s\", rename them to \"%s.import\"", stray->meant,
                              stray->meant);

    cir_error_set(&stray->warning, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(path.text),
                  "these import settings are not used, since %s; %s", cause.text, advice.text);
    stray->warning.is_warning = true;
    return true;
}

bool cir_settings_resemble(const char *name, const char *source)
{
    const CirPath named = source_named_by(name);
    return named.text[0] != '\0' && likeness_of(named.text, source) >= MISSPELT;
}
