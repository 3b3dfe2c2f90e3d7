#include "compile/shader/shader_files.h"

#include "asset/resource_name.h"

#include <float.h>
#include <string.h>

enum {
    MAX_EXTEND_DEPTH = 16
};

// The files that are being read, from the one that was extended last.
typedef struct Chain {
    const char *path;
    const struct Chain *extender;
    uint32_t depth;
} Chain;

static void note_path(CirShaderSource *source, const char *path)
{
    for (uint32_t i = 0; i < source->parameters.count; i++) {
        ((CirNamedParameterSource *)CIR_ITEMS(source->parameters))[i].path = cir_name(path);
    }
    for (uint32_t i = 0; i < source->textures.count; i++) {
        ((CirNamedSlotSource *)CIR_ITEMS(source->textures))[i].path = cir_name(path);
    }
    for (uint32_t i = 0; i < source->passes.count; i++) {
        ((CirPassSource *)CIR_ITEMS(source->passes))[i].path = cir_name(path);
    }
    source->surface.path = cir_name(path);
    source->deform.path = cir_name(path);
    source->tessellation.path = cir_name(path);
}

// A bare default keeps the inherited choices and range, so `alpha = "mask"` is a whole declaration.
static void redeclare(CirNamedParameterSource *inherited, const CirNamedParameterSource *own)
{
    const CirParameterSource *value = &own->value;
    const bool is_bare = value->initial.count > 0 && value->choices.count == 0 &&
                         value->min == -FLT_MAX && value->max == FLT_MAX;
    inherited->key = own->key;
    inherited->path = own->path;
    inherited->value.initial = value->initial;
    if (!is_bare) {
        inherited->value.min = value->min;
        inherited->value.max = value->max;
        CIR_SET_ITEMS(inherited->value.choices, CIR_ITEMS(value->choices), value->choices.count);
    }
}

bool cir_parameter_sources_merge(CirArena *arena, const CirParameterSources *base,
                                 CirParameterSources *own)
{
    CirNamedParameterSource *merged =
        CIR_ARENA_NEW(arena, CirNamedParameterSource, base->count + own->count);
    if (merged == NULL) {
        return false;
    }

    uint32_t count = 0;
    for (; count < base->count; count++) {
        merged[count] = CIR_ITEMS(*base)[count];
    }
    for (uint32_t i = 0; i < own->count; i++) {
        const CirNamedParameterSource *parameter = &CIR_ITEMS(*own)[i];
        uint32_t at = 0;
        while (at < count && merged[at].key.name != parameter->key.name) {
            at++;
        }

        if (at < count) {
            redeclare(&merged[at], parameter);
        } else {
            merged[count++] = *parameter;
        }
    }
    CIR_SET_ITEMS(*own, merged, count);
    return true;
}

static bool merge_textures(CirArena *arena, const CirShaderSource *base, CirShaderSource *own)
{
    CirNamedSlotSource *merged =
        CIR_ARENA_NEW(arena, CirNamedSlotSource, base->textures.count + own->textures.count);
    if (merged == NULL) {
        return false;
    }

    uint32_t count = 0;
    for (; count < base->textures.count; count++) {
        merged[count] = CIR_ITEMS(base->textures)[count];
    }
    for (uint32_t i = 0; i < own->textures.count; i++) {
        const CirNamedSlotSource *texture = &CIR_ITEMS(own->textures)[i];
        uint32_t at = 0;
        while (at < count && merged[at].key.name != texture->key.name) {
            at++;
        }
        merged[at] = *texture;
        count = CIR_MAX(count, at + 1);
    }
    CIR_SET_ITEMS(own->textures, merged, count);
    return true;
}

static bool draws_in(const CirShaderSource *source, CirName layer)
{
    for (uint32_t i = 0; i < source->passes.count; i++) {
        if (CIR_ITEMS(source->passes)[i].layer.name == layer) {
            return true;
        }
    }
    return false;
}

// A file's passes in a layer take the place of all that it inherits in that layer.
static bool merge_passes(CirArena *arena, const CirShaderSource *base, CirShaderSource *own)
{
    CirPassSource *merged =
        CIR_ARENA_NEW(arena, CirPassSource, base->passes.count + own->passes.count);
    if (merged == NULL) {
        return false;
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < base->passes.count; i++) {
        if (!draws_in(own, CIR_ITEMS(base->passes)[i].layer.name)) {
            merged[count++] = CIR_ITEMS(base->passes)[i];
        }
    }
    for (uint32_t i = 0; i < own->passes.count; i++) {
        merged[count++] = CIR_ITEMS(own->passes)[i];
    }
    CIR_SET_ITEMS(own->passes, merged, count);
    return true;
}

static bool merge(CirCompileJob *job, const CirShaderSource *base, CirShaderSource *own)
{
    if (own->surface.file.name == 0) {
        own->surface = base->surface;
    }
    if (own->deform.file.name == 0) {
        own->deform = base->deform;
    }
    if (own->tessellation.place.line == 0) {
        own->tessellation = base->tessellation;
    }
    own->inherited_parameters = base->parameters.count;
    own->inherited_textures = base->textures.count;

    return (cir_parameter_sources_merge(job->arena, &base->parameters, &own->parameters) &&
            merge_textures(job->arena, base, own) && merge_passes(job->arena, base, own)) ||
           cir_report_memory(job->diagnostics);
}

// The path of the file that the last of the chain extends; NULL after reporting what is wrong.
static const char *find_base(CirCompileJob *job, const Chain *chain, CirWord typed)
{
    const CirPosition position = {chain->path, typed.place};
    CirName name;
    if (!cir_job_resolve(job, &cir_shader_resource, cir_name_text(typed.name), position, &name)) {
        return NULL;
    }

    const char *path = cir_name_text(cir_name(cir_shader_file_of(name).text));
    for (const Chain *link = chain; link != NULL; link = link->extender) {
        if (strcmp(link->path, path) == 0) {
            cir_diagnostics_error(job->diagnostics, CIR_ERROR_VALUE, position,
                                  "\"%s\" would extend itself; remove this \"extend\"", path);
            return NULL;
        }
    }
    if (chain->depth == MAX_EXTEND_DEPTH) {
        cir_diagnostics_error(job->diagnostics, CIR_ERROR_LIMIT, position,
                              "with \"%s\", shaders extend each other more than %d deep; merge "
                              "some of them",
                              path, MAX_EXTEND_DEPTH);
        return NULL;
    }
    return path;
}

static bool read_chain(CirCompileJob *job, const Chain *chain, CirShaderSource *source)
{
    const CirNode *root = cir_job_read_sjson(job, chain->path, CIR_NOWHERE);
    CirReader reader = cir_job_reader(job, chain->path);
    if (root == NULL || !cir_schema_read(&reader, &cir_type_shader_source, root, source)) {
        return false;
    }

    note_path(source, chain->path);
    if (source->extend.name == 0) {
        return true;
    }

    const Chain next = {find_base(job, chain, source->extend), chain, chain->depth + 1};
    CirShaderSource base;
    return next.path != NULL && read_chain(job, &next, &base) && merge(job, &base, source);
}

bool cir_shader_read_source(CirCompileJob *job, const char *path, CirShaderSource *source)
{
    return read_chain(job, &(Chain){.path = path}, source);
}

CirPath cir_shader_file_of(CirName name)
{
    const CirPath file = cir_resource_name_path(cir_name_text(name));
    const bool has_extension = cir_path_has_extension(file.text, ".shader");
    return cir_path_format("%s%s", file.text, has_extension ? "" : ".shader");
}

const char *cir_shader_find_hook(CirCompileJob *job, const CirHookSource *hook)
{
    const CirPath typed = cir_path_normalize(cir_name_text(hook->file.name));
    const char *path = cir_job_find_file(job, typed.text);
    if (path == NULL) {
        const CirPosition position = {cir_name_text(hook->path), hook->file.place};
        cir_diagnostics_error(job->diagnostics, CIR_ERROR_NOT_FOUND, position,
                              "cannot find \"%s\"; give its path from the project's folder",
                              typed.text);
    }
    return path;
}
