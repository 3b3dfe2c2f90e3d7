#include "compile/driver/missing.h"

#include <ctype.h>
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

static bool is_of_type(const CirResourceType *type, const char *path)
{
    return type == NULL || type->extensions == NULL || cir_extensions_match(type->extensions, path);
}

// The entry of `folder` that `typed` is, or is a slip for; or NULL.
static const char *nearest_entry(const CirSourceView *view, CirArena *arena, const char *folder,
                                 const char *typed, CirFileKind kind, const CirResourceType *type)
{
    CirListing listing;
    cir_sources_list(view, arena, folder, &listing);

    CirSuggestion suggestion = {.typed = typed};
    if (folder[0] == '\0' && kind == CIR_FILE_FOLDER) {
        cir_suggestion_offer(&suggestion, "core");
    }
    for (uint32_t i = 0; i < listing.count; i++) {
        if (listing.entries[i].kind == kind &&
            (kind == CIR_FILE_FOLDER || is_of_type(type, listing.entries[i].name))) {
            cir_suggestion_offer(&suggestion, listing.entries[i].name);
        }
    }

    // An extension is no evidence, since most neighbours share it.
    const size_t stem_length = (size_t)(cir_path_extension(typed) - typed);
    const bool holds_typed = suggestion.nearest != NULL && strstr(suggestion.nearest, typed);
    return holds_typed || suggestion.distance <= stem_length / 3 + 1 ? suggestion.nearest : NULL;
}

// Mends the path one name at a time. "" if some name is near nothing.
static CirPath nearest_file(const CirSourceView *view, const CirResourceType *type,
                            const char *path)
{
    CirArena arena = {.heap = view->sources->heap};
    CirPath nearest = {""};

    for (bool is_last = false; !is_last;) {
        const int length = (int)strcspn(path, "/");
        const CirPath typed = cir_path_format("%.*s", length, path);
        is_last = path[length] == '\0';
        path += length + !is_last;

        const char *name = nearest_entry(view, &arena, nearest.text, typed.text,
                                         is_last ? CIR_FILE_REGULAR : CIR_FILE_FOLDER, type);
        nearest = name == NULL ? (CirPath){""} : cir_path_append(nearest.text, name);
        is_last |= name == NULL;
    }

    cir_arena_free(&arena);
    return nearest;
}

// The path within the project of a file that `path` reaches from outside it, or "".
static CirPath path_from_inside(const CirSourceView *view, const char *path)
{
    const char *project = cir_text(&view->sources->roots->project);
    const CirPath location =
        cir_path_is_absolute(path) ? cir_path_format("%s", path) : cir_path_append(project, path);

    CirPath root;
    CirPath folder;
    if (cir_file_real_path(project, &root, NULL) &&
        cir_file_real_path(cir_path_folder(location.text).text, &folder, NULL)) {
        const CirPath file = cir_path_append(folder.text, cir_path_file_name(path));
        const CirPath inside = cir_path_relative(root.text, file.text);
        return cir_path_leaves_root(inside.text) ? (CirPath){""} : inside;
    }

    // A path from another machine still ends as the project's does.
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        if (cir_sources_probe(view, slash + 1).layer != NULL) {
            return cir_path_format("%s", slash + 1);
        }
    }
    return (CirPath){""};
}

static CirPath hint_for(const CirSourceView *view, const CirResourceType *type, const char *path,
                        const char *named_in)
{
    if (cir_path_leaves_root(path) && !view->sources->roots->is_loose) {
        const CirPath inside = path_from_inside(view, path);
        return inside.text[0] == '\0'
                   ? (CirPath){" in the project; paths cannot leave it, so move the file in"}
                   : cir_path_format("; paths start from the project's folder, so write \"%s\"",
                                     inside.text);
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

    const CirPath nearest = nearest_file(view, type, path);
    return nearest.text[0] == '\0' ? nearest
                                   : cir_path_format("; did you mean \"%s\"?", nearest.text);
}

bool cir_path_has_control(const char *path)
{
    while (*path != '\0' && !iscntrl((unsigned char)*path)) {
        path++;
    }
    return *path != '\0';
}

// The path with each control character as the letter of its escape, after `separator`.
static CirPath spell_controls(const char *path, char separator)
{
    static const char controls[] = "\a\b\f\n\r\t\v";
    static const char letters[] = "abfnrtv";

    CirPath spelt = {""};
    size_t length = 0;
    for (; *path != '\0' && length + 2 < sizeof spelt.text; path++) {
        const char *control = strchr(controls, *path);
        if (control != NULL) {
            spelt.text[length++] = separator;
            spelt.text[length++] = letters[control - controls];
        } else {
            spelt.text[length++] = iscntrl((unsigned char)*path) ? '?' : *path;
        }
    }
    return spelt;
}

static CirError explain_control(const char *path, CirPosition named_at)
{
    const CirPath typed = spell_controls(path, '\\');

    CirError error;
    cir_error_set(&error, CIR_ERROR_NOT_FOUND,
                  named_at.path == NULL ? CIR_IN_FILE(typed.text) : named_at,
                  "the path \"%s\" holds a control character, since a single backslash starts an "
                  "escape; write it with /, as \"%s\"",
                  typed.text, spell_controls(path, '/').text);
    return error;
}

CirError cir_explain_missing(const CirSourceView *view, const CirResourceType *type,
                             const char *path, CirPosition named_at)
{
    if (cir_path_has_control(path)) {
        return explain_control(path, named_at);
    }

    // A hint is not worth compiling again for, so these looks go unnoticed.
    const CirSourceView unnoticed = {view->sources};
    const CirPath hint =
        hint_for(&unnoticed, type, path, named_at.path == NULL ? "" : named_at.path);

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
