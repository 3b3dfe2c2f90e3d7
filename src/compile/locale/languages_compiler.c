// Makes the index of languages from what lies in `locale/` and `core/locale/`.
#include "compile/locale/compilers.h"

#include "asset/resource_name.h"
#include "asset/roots.h"
#include "asset/variants.h"
#include "base/array.h"
#include "base/sort.h"
#include "base/text.h"
#include "compile/build.h"
#include "script/lua/resource.h"
#include "ui/locale/catalogue.h"
#include "ui/locale/languages.h"

#define PROJECT_LANGUAGES CIR_LOCALE_FOLDER "/" CIR_LANGUAGES_FILE

enum {
    MOST_FOLDER_DEPTH = 16 // A link to a folder above would never end.
};

typedef CIR_ARRAY(CirText) Paths;

typedef struct Draft {
    CirCompileJob *job;
    CirName source;
    CIR_ARRAY(CirLanguage) languages;
} Draft;

static CirLanguage *find(const Draft *draft, CirName code)
{
    for (uint32_t i = 0; i < draft->languages.count; i++) {
        if (draft->languages.items[i].code == code) {
            return &draft->languages.items[i];
        }
    }
    return NULL;
}

// A new one takes after the language that it is a region of. NULL when memory runs out.
static CirLanguage *find_or_add(Draft *draft, CirName code)
{
    CirLanguage *language = find(draft, code);
    if (language != NULL) {
        return language;
    }

    const char *text = cir_name_text(code);
    const CirLanguage *parent = find(draft, cir_language_parent(code));
    const bool right_to_left = parent != NULL && parent->right_to_left;
    const char *name = parent == NULL
                           ? text
                           : cir_arena_format(draft->job->arena, "%s (%s)", cir_text(&parent->name),
                                              strrchr(text, '_') + 1);

    language = name == NULL ? NULL : CIR_ARRAY_PUSH(draft->job->heap, draft->languages);
    if (language == NULL) {
        (void)cir_report_memory(draft->job->diagnostics);
        return NULL;
    }
    *language = (CirLanguage){code, cir_text_borrow(name), .right_to_left = right_to_left};
    return language;
}

static bool add_listed(Draft *draft, const CirLanguage *listed, bool is_core)
{
    CirLanguage *language = find_or_add(draft, cir_language_code(cir_name_text(listed->code)));
    CirName *fallback = CIR_ARENA_NEW(draft->job->arena, CirName, listed->fallback.count);
    if (language == NULL || fallback == NULL) {
        return cir_report_memory(draft->job->diagnostics);
    }

    for (uint32_t i = 0; i < listed->fallback.count; i++) {
        fallback[i] = cir_language_code(cir_name_text(CIR_ITEMS(listed->fallback)[i]));
    }
    CIR_SET_ITEMS(language->fallback, fallback, listed->fallback.count);
    language->name = listed->name.span.count > 0 ? listed->name : language->name;
    language->right_to_left |= listed->right_to_left;
    language->is_in_game |= !is_core;
    return true;
}

static bool read_list(Draft *draft, const char *path, bool is_core)
{
    CirLanguageIndex list = {0};
    const CirNode *root = cir_job_read_sjson(draft->job, path, CIR_NOWHERE);
    CirReader reader = cir_job_reader(draft->job, path);
    bool is_read = root != NULL && cir_schema_read(&reader, draft->job->type->data, root, &list);

    for (uint32_t i = 0; is_read && i < list.languages.count; i++) {
        is_read = add_listed(draft, &CIR_ITEMS(list.languages)[i], is_core);
    }

    const CirName source = cir_language_code(cir_name_text(list.source));
    draft->source = source != 0 ? source : draft->source;
    return is_read;
}

static bool add_catalogue(Draft *draft, const char *path, bool is_core)
{
    const CirName code = cir_language_code(cir_path_file_name(path));
    CirLanguage *language = find_or_add(draft, code);
    if (language == NULL) {
        return false;
    }

    CirName *catalogue = is_core ? &language->core_catalogue : &language->catalogue;
    if (*catalogue != 0) {
        cir_warn(draft->job->diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(path),
                 "this is not used, since \"%s\" is also for the language \"%s\"",
                 cir_name_text(*catalogue), cir_name_text(code));
        return true;
    }

    *catalogue = cir_name(path);
    language->is_in_game |= !is_core;
    return true;
}

// Data is only found through `locale.path`, which a tick may not call.
static bool check_variant(CirCompileJob *job, const char *path)
{
    const char *original = cir_variant_original(path);
    const CirResourceType *type = cir_resource_type_of_path(job->registry, path);
    if (type == &cir_catalogue_resource) {
        cir_warn(job->diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(path),
                 "this is not used; a catalogue goes in " CIR_LOCALE_FOLDER
                 "/ itself, named for its language, as in " CIR_LOCALE_FOLDER "/pl.po");
    } else if (type != NULL && !cir_job_exists(job, original)) {
        cir_warn(job->diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(path),
                 "this stands in for \"%s\", but there is no such file", original);
    } else if (type != NULL && type != &cir_data_resource && !type->is_local) {
        return cir_report(job->diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(path),
                          "a %s cannot vary by language, since ticks read it and must go the same "
                          "for every player; vary the textures, materials or sounds that it uses",
                          type->name);
    }
    return true;
}

static bool gather_variants(CirCompileJob *job, const char *folder, uint32_t depth, Paths *paths)
{
    const CirListing listing = cir_job_list(job, folder);
    bool is_good = true;

    for (uint32_t i = 0; i < listing.count && depth < MOST_FOLDER_DEPTH; i++) {
        const char *path = cir_arena_format(job->arena, "%s/%s", folder, listing.entries[i].name);
        if (path != NULL && listing.entries[i].kind == CIR_FILE_FOLDER) {
            is_good &= gather_variants(job, path, depth + 1, paths);
            continue;
        }

        CirText *kept = path == NULL ? NULL : CIR_ARRAY_PUSH(job->heap, *paths);
        if (kept == NULL) {
            return cir_report_memory(job->diagnostics);
        }
        *kept = cir_text_borrow(cir_variant_original(path));
        is_good &= check_variant(job, path);
    }
    return is_good;
}

static bool add_variants(Draft *draft, const char *folder)
{
    CirCompileJob *job = draft->job;
    const char *name = cir_path_file_name(folder);
    const CirName code = cir_language_code(name);
    if (code != cir_name(name)) {
        cir_warn(job->diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(folder),
                 "these files are not used; name their folder \"%s\"", cir_name_text(code));
        return true;
    }

    Paths paths = {0};
    const bool is_good = gather_variants(job, folder, 0, &paths);
    const CirText *kept = cir_arena_copy(job->arena, paths.items, paths.count * sizeof *kept);
    CirLanguage *language = find_or_add(draft, code);
    if (language != NULL && kept != NULL) {
        CIR_SET_ITEMS(language->variants, kept, paths.count);
        language->is_in_game = true;
    }

    CIR_ARRAY_FREE(job->heap, paths);
    return is_good && language != NULL && (kept != NULL || cir_report_memory(job->diagnostics));
}

static bool read_folder(Draft *draft, const char *folder, bool is_core)
{
    const CirListing listing = cir_job_list(draft->job, folder);
    bool is_good = true;

    for (uint32_t i = 0; i < listing.count; i++) {
        const CirPath path = cir_path_append(folder, listing.entries[i].name);
        if (listing.entries[i].kind == CIR_FILE_FOLDER) {
            is_good &= is_core || add_variants(draft, path.text);
        } else if (cir_extensions_match(cir_catalogue_resource.extensions, path.text)) {
            is_good &= add_catalogue(draft, path.text, is_core);
        }
    }
    return is_good;
}

static int compare_codes(const void *left, const void *right)
{
    return strcmp(cir_name_text(((const CirLanguage *)left)->code),
                  cir_name_text(((const CirLanguage *)right)->code));
}

static bool emit(Draft *draft)
{
    CirLanguage *source = find_or_add(draft, draft->source);
    if (source == NULL) {
        return false;
    }

    source->is_in_game = true;
    cir_sort(draft->languages.items, draft->languages.count, sizeof(CirLanguage), compare_codes);
    CirLanguageIndex index = {draft->source};
    CIR_SET_ITEMS(index.languages, draft->languages.items, draft->languages.count);
    return cir_job_emit(draft->job, &index);
}

static bool compile(CirCompileJob *job)
{
    Draft draft = {job};
    const bool is_compiled =
        read_list(&draft, job->path, true) &&
        (!cir_job_exists(job, PROJECT_LANGUAGES) || read_list(&draft, PROJECT_LANGUAGES, false)) &&
        read_folder(&draft, CIR_CORE_PREFIX CIR_LOCALE_FOLDER, true) &&
        read_folder(&draft, CIR_LOCALE_FOLDER, false) && emit(&draft);

    CIR_ARRAY_FREE(job->heap, draft.languages);
    return is_compiled;
}

// Nothing names the index, so a build would not otherwise check it.
static void finish(CirBuild *build)
{
    if (cir_build_has_folder(build, CIR_LOCALE_FOLDER)) {
        cir_build_request(build, &cir_languages_resource, cir_name(CIR_LANGUAGE_INDEX));
    }
}

const CirCompiler cir_languages_compiler = {
    .type = &cir_languages_resource,
    .option = "languages",
    .compile = compile,
    .finish = finish,
};
