// Each option of a .procedural file gives a texture with no pixels. They all name one recipe, which
// is compiled along with the colour.
#include "compile/procedural/compiler.h"

#include "asset/resource_name.h"
#include "base/name.h"
#include "compile/procedural/recipe.h"
#include "compile/texture/texture_compiler.h"

#include <string.h>

#define RECIPE_PART "recipe"

static bool read_part(CirCompileJob *job, CirTexturePart *part)
{
    const CirPath suffix = cir_path_format("%s%s", job->options[0] ? "?" : "", job->options);
    for (*part = CIR_TEXTURE_PART_COLOR; *part < CIR_TEXTURE_PART_COUNT; (*part)++) {
        if (strcmp(suffix.text, cir_texture_part_suffix(*part)) == 0) {
            return true;
        }
    }
    return cir_report(job->diagnostics, CIR_ERROR_UNKNOWN, CIR_IN_FILE(job->path),
                      "a procedural texture has no option \"%s\"; use \"data\", \"normal\", "
                      "\"height\", or none for its colour",
                      job->options);
}

static bool compile_procedural(CirCompileJob *job)
{
    static const CirTextureUsage usages[CIR_TEXTURE_PART_COUNT] = {
        [CIR_TEXTURE_PART_COLOR] = CIR_TEXTURE_USAGE_COLOR,
        [CIR_TEXTURE_PART_DATA] = CIR_TEXTURE_USAGE_DATA,
        [CIR_TEXTURE_PART_NORMAL] = CIR_TEXTURE_USAGE_NORMAL,
        [CIR_TEXTURE_PART_HEIGHT] = CIR_TEXTURE_USAGE_DATA,
    };

    CirTexturePart part;
    CirProceduralSource source;
    if (!read_part(job, &part) || !cir_procedural_read_source(job, job->path, &source)) {
        return false;
    }

    CirRecipe recipe;
    if (part == CIR_TEXTURE_PART_COLOR &&
        !(cir_recipe_build(job, &source, &recipe) &&
          cir_job_emit_part(job, RECIPE_PART, &cir_recipe_resource, &recipe))) {
        return false;
    }

    const CirPath recipe_name =
        cir_path_format("%s|" RECIPE_PART, cir_resource_name_path(job->name).text);
    const CirTexture texture = {
        .format = cir_recipe_format(part),
        .usage = usages[part],
        .width = source.size,
        .height = source.size,
        .layer_count = 1,
        .mip_count = cir_mip_count(source.size, source.size),
        .sampler = {CIR_TEXTURE_SAMPLER_FIELDS},
        .recipe = cir_name(recipe_name.text),
        .part = part,
    };
    return cir_job_emit(job, &texture);
}

const CirCompiler cir_procedural_compiler = {
    .type = &cir_texture_resource,
    .extensions = CIR_EXTENSIONS(CIR_PROCEDURAL_EXTENSION),
    .compile = compile_procedural,
    .inspect = cir_texture_inspect,
};
