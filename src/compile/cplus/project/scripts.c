// Tells a project's scripts from the fragments that they include.
#include "base/array.h"
#include "base/map.h"
#include "base/name.h"
#include "compile/cplus/compile.h"
#include "compile/cplus/project/project.h"

#include <string.h>

typedef struct File {
    CirName name;
    CirSource source;
    uint32_t first_include; // Of the survey's `includes`.
    uint32_t include_count;
    bool is_tried;
    bool is_sound;        // It has no error when it is compiled alone.
    bool includes_itself; // By way of others.
    bool is_included;
    bool is_covered; // It is a part of some script that has been requested.
} File;

typedef struct Survey {
    CirBuild *build;
    CirHeap *heap;
    const CirCplusCatalogue *catalogue;
    CIR_ARRAY(File) files;
    CirMap by_name;
    CIR_ARRAY(File *) includes;
    File *trying;
    bool has_requested;
} Survey;

static bool exists(void *context, const char *path)
{
    const Survey *survey = context;
    survey->trying->includes_itself |= cir_name_hash(path) == survey->trying->name;
    return cir_build_exists(survey->build, path);
}

static bool read_included(void *context, const char *path, CirSource *source, CirError *error)
{
    Survey *survey = context;
    File *file = cir_map_pointer(&survey->by_name, cir_name_hash(path));
    if (file == NULL || file->source.bytes == NULL) {
        return cir_build_read(survey->build, path, source, error);
    }

    File **listed = CIR_ARRAY_PUSH(survey->heap, survey->includes);
    if (listed == NULL) {
        return cir_fail_memory(error);
    }
    *listed = file;
    survey->trying->include_count++;
    file->is_included = true;
    *source = file->source;
    return true;
}

static void ignore(void *context, const CirError *error)
{
    (void)context;
    (void)error;
}

// Its errors are left for its real compile to report.
static void try_alone(Survey *survey, File *file)
{
    if (file->is_tried || file->source.bytes == NULL) {
        return;
    }

    CirArena arena = {.heap = survey->heap};
    CirCplusInput input = {file->source, survey->catalogue, &arena, &(CirDiagnostics){ignore},
                           .files = {survey, exists, read_included}};
    survey->trying = file;
    file->is_tried = true;
    file->first_include = survey->includes.count;
    file->is_sound = cir_source_open_text(&input.source, NULL) && cir_cplus_read(&input) != NULL;
    cir_arena_free(&arena);
}

static void request(Survey *survey, File *file)
{
    survey->has_requested |= cir_build_request(survey->build, &cir_cplus_resource, file->name);
    file->is_covered = true;
    for (uint32_t i = 0; i < file->include_count; i++) {
        survey->includes.items[file->first_include + i]->is_covered = true;
    }
}

static bool list_files(Survey *survey)
{
    for (CirName name; (name = cir_build_take_source(survey->build, &cir_cplus_resource)) != 0;) {
        File *file = CIR_ARRAY_PUSH(survey->heap, survey->files);
        if (file == NULL) {
            return false;
        }

        file->name = name;
        if (!cir_build_read(survey->build, cir_name_text(name), &file->source, &(CirError){0})) {
            file->source.bytes = NULL;
        }
    }

    for (uint32_t i = 0; i < survey->files.count; i++) {
        File *file = &survey->files.items[i];
        if (!cir_map_put(&survey->by_name, file->name, (CirMapValue){.pointer = file})) {
            return false;
        }
    }
    return true;
}

static void choose(Survey *survey)
{
    File *first = survey->files.items;
    File *end = first + survey->files.count;
    for (File *file = first; file < end; file++) {
        if (file->source.bytes != NULL && strstr(file->source.bytes, "include") != NULL) {
            try_alone(survey, file);
        }
    }

    for (File *file = first; file < end; file++) {
        if (!file->is_included) {
            request(survey, file);
        }
    }

    // One that is sound may be a script as well. Of a ring that nothing else includes, any will do.
    for (File *file = first; file < end; file++) {
        if (file->is_included) {
            try_alone(survey, file);
        }
        if (file->is_sound || (file->includes_itself && !file->is_covered)) {
            request(survey, file);
        }
    }

    // What is left was included only by files that are themselves fragments, and not reached.
    for (File *file = first; file < end; file++) {
        if (!file->is_covered) {
            request(survey, file);
        }
    }
}

bool cir_cplus_request_scripts(CirBuild *build)
{
    CirArena *arena = cir_build_arena(build);
    Survey survey = {build, arena->heap, .by_name = {.heap = arena->heap}};

    bool has_memory = list_files(&survey);
    if (has_memory && survey.files.count > 0) {
        survey.catalogue = cir_cplus_catalogue_create(cir_build_registry(build), arena);
        has_memory = survey.catalogue != NULL;
    }

    if (!has_memory) {
        cir_report_memory(cir_build_diagnostics(build));
    } else if (survey.files.count > 0) {
        choose(&survey);
    }

    CIR_ARRAY_FREE(survey.heap, survey.files);
    CIR_ARRAY_FREE(survey.heap, survey.includes);
    cir_map_free(&survey.by_name);
    return survey.has_requested;
}
