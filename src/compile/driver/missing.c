#include "compile/driver/missing.h"

#include <string.h>

#include "asset/resource_name.h"
#include "base/suggest.h"

CirPath cir_path_complete(const CirSourceView *view, const CirRegistry *registry,
                          const CirResourceType *type, const char *path)
{
    CirPath complete = cir_path_format("%s", path);
    if (cir_path_within_core(path) == NULL || cir_path_extension(path)[0] != '\0') {
        return complete;
    }

    CirArena arena = {.heap = view->sources->heap};
    CirListing listing;
    cir_sources_list(view, &arena, cir_path_folder(path).text, &listing);

    const char *stem = cir_path_file_name(path);
    bool is_exact = false;
    for (uint32_t i = 0; i < listing.count && !is_exact; i++) {
        const char *name = listing.entries[i].name;
        const char *extension = cir_path_extension(name);
        const CirResourceType *its_type = cir_resource_type_of_path(registry, name);

        if (extension == name + strlen(stem) && strncmp(name, stem, strlen(stem)) == 0 &&
            its_type != NULL) {
            complete = cir_path_format("%s%s", path, extension);
            is_exact = type == NULL || type == its_type;
        }
    }

    cir_arena_free(&arena);
    return complete;
}

// The entry of `folder` that `typed` is, or is a slip for; or NULL.
static const char *nearest_entry(const CirSourceView *view, CirArena *arena, const char *folder,
                                 const char *typed, CirFileKind kind)
{
    CirListing listing;
    cir_sources_list(view, arena, folder, &listing);

    CirSuggestion suggestion = {.typed = typed};
    if (folder[0] == '\0' && kind == CIR_FILE_FOLDER) {
        cir_suggestion_offer(&suggestion, "core");
    }
    for (uint32_t i = 0; i < listing.count; i++) {
        if (listing.entries[i].kind == kind) {
            cir_suggestion_offer(&suggestion, listing.entries[i].name);
        }
    }

    // An extension is no evidence, since most neighbours share it.
    const size_t stem_length = (size_t)(cir_path_extension(typed) - typed);
    const bool holds_typed = suggestion.nearest != NULL && strstr(suggestion.nearest, typed);
    return holds_typed || suggestion.distance <= stem_length / 3 + 1 ? suggestion.nearest : NULL;
}

// Mends the path one name at a time. "" if some name is near nothing.
static CirPath nearest_file(const CirSourceView *view, const char *path)
{
    CirArena arena = {.heap = view->sources->heap};
    CirPath nearest = {""};

    for (bool is_last = false; !is_last;) {
        const int length = (int)strcspn(path, "/");
        const CirPath typed = cir_path_format("%.*s", length, path);
        is_last = path[length] == '\0';
        path += length + !is_last;

        const char *name = nearest_entry(view, &arena, nearest.text, typed.text,
                                         is_last ? CIR_FILE_REGULAR : CIR_FILE_FOLDER);
        nearest = name == NULL ? (CirPath){""} : cir_path_append(nearest.text, name);
        is_last |= name == NULL;
    }

    cir_arena_free(&arena);
    return nearest;
}

static CirPath hint_for(const CirSourceView *view, const char *path, const char *named_in)
{
    if (cir_path_leaves_root(path) && !view->sources->roots->is_loose) {
        return (CirPath){" in the project; paths cannot leave it, so move the file in"};
    }

    const CirPath other_case = cir_sources_match(view, path);
    if (other_case.text[0] != '\0') {
        return cir_path_format("; the letter case differs from \"%s\"", other_case.text);
    }

    const CirPath beside = cir_path_join(cir_path_folder(named_in).text, path);
    if (cir_sources_probe(view, beside.text).layer != NULL) {
        return cir_path_format("; paths start from the project's folder: did you mean \"%s\"?",
                               beside.text);
    }

    const CirPath nearest = nearest_file(view, path);
    return nearest.text[0] == '\0' ? nearest
                                   : cir_path_format("; did you mean \"%s\"?", nearest.text);
}

CirError cir_explain_missing(const CirSourceView *view, const char *path, CirPosition named_at)
{
    // A hint is not worth compiling again for, so these looks go unnoticed.
    const CirSourceView unnoticed = {view->sources};
    const CirPath hint = hint_for(&unnoticed, path, named_at.path == NULL ? "" : named_at.path);

    CirError error;
    cir_error_set(&error, CIR_ERROR_NOT_FOUND, named_at.path == NULL ? CIR_IN_FILE(path) : named_at,
                  "there is no file \"%s\"%s", path, hint.text);
    return error;
}

void cir_describe_extensions(CirBuffer *text, const char *const *extensions)
{
    for (uint32_t i = 0; extensions != NULL && extensions[i] != NULL; i++) {
        const char *joint = extensions[i + 1] == NULL ? " or " : ", ";
        cir_buffer_format(text, "%s%s", i == 0 ? "" : joint, extensions[i]);
    }
}
