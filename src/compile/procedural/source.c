#include "compile/procedural/source.h"

#include "asset/recipe.h"
#include "asset/resource_name.h"
#include "base/suggest.h"
#include "compile/shader/shader_files.h"

#include <string.h>

enum {
    MAX_EXTEND_DEPTH = 16,
    MAX_SEED = (1 << 24) - 1, // It reaches GLSL by way of a float.
};

static const CirField fields[] = {
    {CIR_FIELD(CirProceduralSource, extend, &cir_type_word),
     .doc = "The path of a .procedural file to inherit everything from."},
    {CIR_FIELD(CirProceduralSource, pattern, &cir_type_hook_source),
     .doc = "The path of GLSL that defines `Texel pattern(vec2 uv)`."},
    {CIR_FIELD(CirProceduralSource, size, &cir_type_uint), .min = 1, .max = CIR_RECIPE_MAX_SIDE,
     .doc = "Of each side, in pixels."},
    {CIR_FIELD(CirProceduralSource, extent, &cir_type_float), .min = 0.001, .max = 100000,
     .doc = "Of each side, in metres."},
    {CIR_FIELD(CirProceduralSource, depth, &cir_type_float), .min = 0, .max = 10000,
     .doc = "Metres from a height of 0 to one of 1."},
    {CIR_FIELD(CirProceduralSource, seed, &cir_type_uint), .min = 0, .max = MAX_SEED,
     .doc = "Chooses the random numbers."},
    {CIR_FIELD(CirProceduralSource, parameters, &cir_type_parameter_sources),
     .doc = "The values of the pattern's uniforms."},
};
static const CirType source_type = {
    CIR_STRUCT("procedural", CirProceduralSource, fields),
    .doc = "A set of images that a shader generates.",
    .defaults = &(const CirProceduralSource){.size = 512, .extent = 1, .depth = 0.01f},
};

// The files that are being read, from the one that was extended last.
typedef struct Chain {
    const char *path;
    const struct Chain *extender;
    uint32_t depth;
} Chain;

CirPath cir_procedural_file_of(CirCompileJob *job, CirName texture)
{
    // In core/, a name may lack its extension.
    CirPath file = cir_resource_name_path(cir_name_text(texture));
    if (cir_path_extension(file.text)[0] == '\0') {
        file = cir_path_format("%s" CIR_PROCEDURAL_EXTENSION, file.text);
    }

    const bool is_there = cir_path_has_extension(file.text, CIR_PROCEDURAL_EXTENSION) &&
                          cir_job_exists(job, file.text);
    return is_there ? file : (CirPath){""};
}

bool cir_procedural_resolve(CirCompileJob *job, const char *typed_in, CirWord typed,
                            bool may_be_missing, CirName *name)
{
    const CirResourceType type = {.name = "procedural texture",
                                  .extensions = CIR_EXTENSIONS(CIR_PROCEDURAL_EXTENSION),
                                  .has_placeholder = may_be_missing};
    const CirPosition position = {typed_in, typed.place};
    const char *path = cir_name_text(typed.name);
    if (strpbrk(path, "?|") != NULL) {
        return cir_report(job->diagnostics, CIR_ERROR_VALUE, position,
                          "name a whole .procedural file here, not \"%s\"", path);
    }
    return cir_job_resolve(job, &type, path, position, name);
}

static bool find_base(CirCompileJob *job, const Chain *chain, CirWord typed, CirPath *base)
{
    CirName name;
    if (!cir_procedural_resolve(job, chain->path, typed, false, &name)) {
        return false;
    }

    const CirPosition position = {chain->path, typed.place};
    *base = cir_procedural_file_of(job, name);
    for (const Chain *link = chain; link != NULL; link = link->extender) {
        if (strcmp(link->path, base->text) == 0) {
            return cir_report(job->diagnostics, CIR_ERROR_VALUE, position,
                              "\"%s\" would extend itself; remove this \"extend\"", base->text);
        }
    }
    return chain->depth < MAX_EXTEND_DEPTH ||
           cir_report(job->diagnostics, CIR_ERROR_LIMIT, position,
                      "with \"%s\", files extend each other more than %d deep; merge some of them",
                      base->text, MAX_EXTEND_DEPTH);
}

// A file that keeps the pattern that it inherits has no use for a new parameter.
static bool check_is_inherited(CirCompileJob *job, const CirProceduralSource *base,
                               const CirNamedParameterSource *own)
{
    CirSuggestion suggestion = {.typed = cir_name_text(own->key.name)};
    for (uint32_t i = 0; i < base->parameters.count; i++) {
        const CirName inherited = CIR_ITEMS(base->parameters)[i].key.name;
        if (inherited == own->key.name) {
            return true;
        }
        cir_suggestion_offer(&suggestion, cir_name_text(inherited));
    }

    const CirPosition position = {cir_name_text(own->path), own->key.place};
    return cir_report(
        job->diagnostics, CIR_ERROR_UNKNOWN, position, "the pattern %s has no parameter \"%s\"%s",
        cir_name_text(base->pattern.file.name), suggestion.typed, cir_suggestion_hint(&suggestion));
}

static bool inherit(CirCompileJob *job, const CirNode *root, const CirProceduralSource *base,
                    CirProceduralSource *own)
{
    own->size = cir_node_find(root, "size") == NULL ? base->size : own->size;
    own->extent = cir_node_find(root, "extent") == NULL ? base->extent : own->extent;
    own->depth = cir_node_find(root, "depth") == NULL ? base->depth : own->depth;
    own->seed = cir_node_find(root, "seed") == NULL ? base->seed : own->seed;

    bool valid = true;
    if (own->pattern.file.name == 0) {
        own->pattern = base->pattern;
        for (uint32_t i = 0; i < own->parameters.count; i++) {
            valid &= check_is_inherited(job, base, &CIR_ITEMS(own->parameters)[i]);
        }
    }
    return valid && (cir_parameter_sources_merge(job->arena, &base->parameters, &own->parameters) ||
                     cir_report_memory(job->diagnostics));
}

static bool read_chain(CirCompileJob *job, const Chain *chain, CirProceduralSource *source)
{
    const CirNode *root = cir_job_read_sjson(job, chain->path, CIR_NOWHERE);
    CirReader reader = cir_job_reader(job, chain->path);
    if (root == NULL || !cir_schema_read(&reader, &source_type, root, source)) {
        return false;
    }

    source->pattern.path = cir_name(chain->path);
    for (uint32_t i = 0; i < source->parameters.count; i++) {
        ((CirNamedParameterSource *)CIR_ITEMS(source->parameters))[i].path = source->pattern.path;
    }
    if (source->extend.name == 0) {
        return source->pattern.file.name != 0 ||
               cir_reader_fail(&reader, CIR_ERROR_VALUE, root,
                               "give a \"pattern\", the path of its GLSL, or \"extend\" a file "
                               "such as \"core/textures/noise.procedural\"");
    }

    CirPath base_path;
    CirProceduralSource base;
    return find_base(job, chain, source->extend, &base_path) &&
           read_chain(job, &(Chain){base_path.text, chain, chain->depth + 1}, &base) &&
           inherit(job, root, &base, source);
}

bool cir_procedural_read_source(CirCompileJob *job, const char *path, CirProceduralSource *source)
{
    return read_chain(job, &(Chain){.path = path}, source);
}
