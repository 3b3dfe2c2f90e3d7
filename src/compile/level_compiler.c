// A job reads each unit's source itself, so an edit to one recompiles all that is made of it.
#include "compile/level_compiler.h"

#include "compile/nav/compiler.h"
#include "compile/physics/check.h"
#include "compile/physics/partners.h"
#include "world/levels/read.h"

#include <string.h>

enum {
    MAX_UNIT_DEPTH = 16
};

typedef struct Compilation {
    CirCompileJob *job;
    CirMap id_lines;
    CirMap units; // From a name to its CirLevelData, or to NULL if it is broken.

    // The files that are being read, each named by the one before.
    const char *chain[MAX_UNIT_DEPTH];
    uint32_t depth;
} Compilation;

static const CirLevelData *find_unit(CirLevelReader *level, const CirNode *path, CirName *name);

static const CirLevelData *read_file(Compilation *compilation, const CirResourceType *type,
                                     const char *path, CirPosition named_at)
{
    CirCompileJob *job = compilation->job;
    const CirNode *root = cir_job_read_sjson(job, path, named_at);
    if (root == NULL) {
        return NULL;
    }

    CirFlatDrafts *flat = CIR_ARENA_NEW(job->arena, CirFlatDrafts, 1);
    if (flat == NULL) {
        (void)cir_report_memory(job->diagnostics);
        return NULL;
    }

    CirLevelReader level = {
        .reader = cir_job_reader(job, path),
        .id_lines = &compilation->id_lines,
        .find_unit = find_unit,
        .context = compilation,
    };

    compilation->chain[compilation->depth++] = path;
    const bool valid = type == &cir_unit_resource ? cir_level_read_unit(&level, NULL, root, flat)
                                                  : cir_level_read(&level, root, flat);
    compilation->depth--;

    const bool is_unit = type == &cir_unit_resource;
    if (!valid || !cir_check_colliders(&level.reader, flat, is_unit)) {
        return NULL;
    }

    // A job that reads a level for its navigation meshes leaves the warnings to the level's own.
    if (job->type == &cir_level_resource && !is_unit) {
        cir_warn_of_missing_partners(&level.reader, flat);
    }
    return &flat->level;
}

static bool check_nesting(Compilation *compilation, const char *path, CirPosition named_at)
{
    CirCompileJob *job = compilation->job;
    uint32_t first = 0;
    while (first < compilation->depth && strcmp(compilation->chain[first], path) != 0) {
        first++;
    }

    if (first == compilation->depth) {
        return compilation->depth < MAX_UNIT_DEPTH ||
               cir_report(job->diagnostics, CIR_ERROR_LIMIT, named_at,
                          "with \"%s\", files nest more than %d deep; merge some of these units",
                          path, MAX_UNIT_DEPTH);
    }

    CirBuffer circle = {.heap = job->heap};
    for (uint32_t i = first; i < compilation->depth; i++) {
        cir_buffer_format(&circle, "%s -> ", compilation->chain[i]);
    }
    cir_diagnostics_error(job->diagnostics, CIR_ERROR_VALUE, named_at,
                          "the unit \"%s\" contains itself (%s%s); take one of them out", path,
                          cir_buffer_text(&circle), path);
    cir_buffer_free(&circle);
    return false;
}

static const CirLevelData *find_unit(CirLevelReader *level, const CirNode *path, CirName *name)
{
    Compilation *compilation = level->context;
    CirCompileJob *job = compilation->job;
    const CirPosition named_at = {level->reader.path, path->place};
    if (!cir_job_resolve(job, &cir_unit_resource, path->text, named_at, name)) {
        return NULL;
    }

    const CirMapValue *known = cir_map_find(&compilation->units, *name);
    if (known != NULL) {
        return known->pointer;
    }

    const char *file = cir_name_text(*name);
    if (!check_nesting(compilation, file, named_at)) {
        return NULL;
    }

    const CirLevelData *unit = read_file(compilation, &cir_unit_resource, file, named_at);
    if (!cir_map_put(&compilation->units, *name, (CirMapValue){.pointer = (void *)unit})) {
        (void)cir_report_memory(job->diagnostics);
        return NULL;
    }
    return unit;
}

const CirLevelData *cir_job_read_level(CirCompileJob *job, const CirResourceType *type)
{
    Compilation compilation = {job, .id_lines = {.heap = job->heap}, .units = {.heap = job->heap}};
    const CirLevelData *level = read_file(&compilation, type, job->path, CIR_NOWHERE);

    cir_map_free(&compilation.id_lines);
    cir_map_free(&compilation.units);
    return level;
}

static bool compile(CirCompileJob *job)
{
    const CirLevelData *level = cir_job_read_level(job, job->type);
    return level != NULL && (job->type != &cir_level_resource || cir_nav_name_meshes(job, level)) &&
           cir_job_emit(job, level);
}

const CirCompiler cir_level_compiler = {&cir_level_resource, .compile = compile};
const CirCompiler cir_unit_compiler = {&cir_unit_resource, .compile = compile};
