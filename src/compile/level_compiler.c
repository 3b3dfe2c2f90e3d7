// A job reads each unit's source itself, so an edit to one recompiles all that is made of it.
#include "compile/level_compiler.h"

#include "asset/resource_name.h"
#include "base/name.h"
#include "base/path.h"
#include "compile/light/naming.h"
#include "compile/map/compiler.h"
#include "compile/map/entities/class.h"
#include "compile/nav/compiler.h"
#include "compile/physics/check.h"
#include "compile/physics/partners.h"
#include "map/baked_light.h"

#include <string.h>

static const CirLevelData *find_unit(CirLevelReader *level, const CirNode *path, CirName *name);

CirLevelCompilation cir_level_compilation(CirCompileJob *job)
{
    return (CirLevelCompilation){job, .id_lines = {.heap = job->heap},
                                 .units = {.heap = job->heap}};
}

void cir_level_compilation_free(CirLevelCompilation *compilation)
{
    cir_map_free(&compilation->id_lines);
    cir_map_free(&compilation->units);
}

CirLevelReader cir_level_reader(CirLevelCompilation *compilation, const char *path)
{
    return (CirLevelReader){
        .reader = cir_job_reader(compilation->job, path),
        .id_lines = &compilation->id_lines,
        .find_unit = find_unit,
        .context = compilation,
    };
}

// Gives a unit's text without its `map_class`, which is for maps to read; or NULL.
static const CirNode *set_class_aside(CirReader *reader, const CirNode *root)
{
    const CirNode *declared = cir_node_find(root, CIR_MAP_CLASS_KEY);
    if (declared == NULL) {
        return root;
    }

    CirNode *copy = CIR_ARENA_NEW(reader->arena, CirNode, root->child_count);
    if (copy == NULL) {
        (void)cir_report_memory(reader->diagnostics);
        return NULL;
    }

    *copy = *root;
    copy->child_count = 0;
    const CirNode **link = &copy->first_child;
    for (const CirNode *member = root->first_child; member != NULL; member = member->next) {
        if (member != declared) {
            CirNode *kept = &copy[++copy->child_count];
            *kept = *member;
            *link = kept;
            link = &kept->next;
        }
    }
    *link = NULL;
    return cir_schema_read(reader, &cir_map_class_type, declared, &(CirMapClass){0}) ? copy : NULL;
}

static const CirLevelData *read_file(CirLevelCompilation *compilation, const CirResourceType *type,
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

    const bool is_unit = type == &cir_unit_resource;
    CirLevelReader level = cir_level_reader(compilation, path);
    root = is_unit ? set_class_aside(&level.reader, root) : root;
    if (root == NULL) {
        return NULL;
    }

    compilation->chain[compilation->depth++] = path;
    const bool valid = is_unit ? cir_level_read_unit(&level, NULL, root, flat)
                               : cir_level_read(&level, root, flat);
    compilation->depth--;

    if (!valid || !cir_check_colliders(&level.reader, flat, is_unit)) {
        return NULL;
    }

    // A job that reads a level for its navigation meshes leaves the warnings to the level's own.
    if (job->type == &cir_level_resource && !is_unit) {
        cir_warn_of_missing_partners(&level.reader, flat);
    }
    return &flat->level;
}

static bool check_nesting(CirLevelCompilation *compilation, const char *path, CirPosition named_at)
{
    CirCompileJob *job = compilation->job;
    uint32_t first = 0;
    while (first < compilation->depth && strcmp(compilation->chain[first], path) != 0) {
        first++;
    }

    if (first == compilation->depth) {
        return compilation->depth < CIR_MAX_UNIT_DEPTH ||
               cir_report(job->diagnostics, CIR_ERROR_LIMIT, named_at,
                          "with \"%s\", files nest more than %d deep; merge some of these units",
                          path, CIR_MAX_UNIT_DEPTH);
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

bool cir_path_is_map(const char *path)
{
    return cir_extensions_match(cir_map_compiler.extensions, path);
}

// A map compiles to a level with one entity at its top, which is all that a unit is.
static const CirLevelData *find_map(CirCompileJob *job, const char *path, CirPosition named_at,
                                    CirName *name)
{
    return cir_job_resolve(job, &cir_level_resource, path, named_at, name)
               ? cir_job_need(job, &cir_level_resource, *name)
               : NULL;
}

static const CirLevelData *find_unit(CirLevelReader *level, const CirNode *path, CirName *name)
{
    CirLevelCompilation *compilation = level->context;
    CirCompileJob *job = compilation->job;
    const CirPosition named_at = {level->reader.path, path->place};
    if (cir_path_is_map(path->text)) {
        return find_map(job, path->text, named_at, name);
    }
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
    CirLevelCompilation compilation = cir_level_compilation(job);
    const CirLevelData *level = read_file(&compilation, type, job->path, CIR_NOWHERE);
    cir_level_compilation_free(&compilation);
    return level;
}

static CirLevelComponent *bake_of(const CirLevelData *level, uint32_t entity)
{
    const CirName tag = cir_name_hash(cir_baked_light_component.type->name);
    return (CirLevelComponent *)cir_level_entity_component(&CIR_ITEMS(level->entities)[entity],
                                                           tag);
}

static bool is_of_compiled_map(const CirLevelComponent *bake)
{
    const CirBakeSettings *settings = bake->data.value.pointer;
    return cir_resource_name_part(cir_name_text(settings->light))[0] != '\0';
}

// The level's own bake lights the maps that it includes too, so theirs are dropped.
static void drop_other_bakes(const CirLevelData *level, uint32_t kept)
{
    for (uint32_t i = 0; i < level->entities.count; i++) {
        CirLevelEntity *entity = (CirLevelEntity *)&CIR_ITEMS(level->entities)[i];
        CirLevelComponent *bake = bake_of(level, i);
        if (bake != NULL && i != kept && !is_of_compiled_map(bake)) {
            *bake = CIR_ITEMS(entity->components)[--entity->components.count];
        }
    }
}

// A `baked_light` that has its light already is an included map's, or a compiled map's own.
static bool name_baked_light(CirCompileJob *job, const CirLevelData *level)
{
    for (uint32_t i = 0; i < level->entities.count; i++) {
        CirLevelComponent *bake = bake_of(level, i);
        const CirBakeSettings *shared = bake == NULL ? NULL : bake->data.value.pointer;
        if (shared == NULL || shared->light != 0) {
            continue;
        }

        CirBakeSettings *settings = cir_arena_copy(job->arena, shared, sizeof *settings);
        if (settings == NULL) {
            return cir_report_memory(job->diagnostics);
        }
        settings->light = cir_name(cir_path_format("%s?light", job->path).text);
        bake->data.value.pointer = settings;
        drop_other_bakes(level, i);
        break;
    }
    return true;
}

bool cir_job_emit_level(CirCompileJob *job, const CirLevelData *level)
{
    return cir_nav_name_meshes(job, level) && name_baked_light(job, level) &&
           cir_light_name_models(job, level) && cir_job_emit(job, level);
}

static bool compile(CirCompileJob *job)
{
    const CirLevelData *level = cir_job_read_level(job, job->type);
    if (level == NULL) {
        return false;
    }
    return job->type == &cir_level_resource ? cir_job_emit_level(job, level)
                                            : cir_job_emit(job, level);
}

const CirCompiler cir_level_compiler = {&cir_level_resource, .compile = compile};
const CirCompiler cir_unit_compiler = {&cir_unit_resource, .compile = compile};
