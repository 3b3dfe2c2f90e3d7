#include "compile/shader/compilers.h"

#include "base/suggest.h"
#include "compile/shader/glsl_files.h"
#include "compile/shader/parameters.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_VERTEX "core/shaders/mesh.vert"

static CirPosition at(const CirCompileJob *job, CirPlace place)
{
    return (CirPosition){job->path, place};
}

static int compare_words(const void *left, const void *right)
{
    return strcmp(cir_name_text(((const CirWord *)left)->name),
                  cir_name_text(((const CirWord *)right)->name));
}

static bool check_define(CirCompileJob *job, const CirWord *defines, uint32_t index)
{
    const CirPosition position = at(job, defines[index].place);
    const char *text = cir_name_text(defines[index].name);
    const size_t length = strcspn(text, "=");
    if (!cir_glsl_is_identifier(text, length) || strpbrk(text, ",?|\r\n") != NULL) {
        return cir_report(job->diagnostics, CIR_ERROR_VALUE, position,
                          "\"%s\" cannot be a define; write NAME or NAME=VALUE, with none of , ? | "
                          "in the value",
                          text);
    }

    for (uint32_t i = 0; i < index; i++) {
        const char *earlier = cir_name_text(defines[i].name);
        if (strcspn(earlier, "=") == length && strncmp(earlier, text, length) == 0) {
            return cir_report(job->diagnostics, CIR_ERROR_VALUE, position,
                              "\"%.*s\" is defined twice in this pass", (int)length, text);
        }
    }
    return true;
}

// Gives the options of the pass's programs. They are sorted, so that passes share programs
// whatever the order in which they list their defines.
static bool join_defines(CirCompileJob *job, const CirPassSource *source, const char **options)
{
    const uint32_t count = source->defines.count;
    bool valid = true;
    for (uint32_t i = 0; i < count; i++) {
        valid &= check_define(job, CIR_ITEMS(source->defines), i);
    }

    *options = "";
    if (!valid || count == 0) {
        return valid;
    }

    CirWord *sorted =
        cir_arena_copy(job->arena, CIR_ITEMS(source->defines), count * sizeof *sorted);
    if (sorted == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    qsort(sorted, count, sizeof *sorted, compare_words);

    const char *joined = "";
    for (uint32_t i = 0; joined != NULL && i < count; i++) {
        joined = cir_arena_format(job->arena, "%s%c%s", joined, i == 0 ? '?' : ',',
                                  cir_name_text(sorted[i].name));
    }
    if (joined == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    *options = joined;
    return true;
}

static bool resolve_program(CirCompileJob *job, CirProgramStage wanted, CirWord typed,
                            const char *options, CirName *name)
{
    const char *path = cir_name_text(typed.name);
    CirProgramStage stage;
    if (!cir_program_stage_of(path, &stage) || stage != wanted) {
        return cir_report(job->diagnostics, CIR_ERROR_TYPE, at(job, typed.place),
                          "\"%s\" must name a file that ends in %s, not \"%s\"",
                          wanted == CIR_PROGRAM_VERTEX ? "vertex" : "fragment",
                          cir_program_resource.extensions[wanted], path);
    }

    const char *with_options = cir_arena_format(job->arena, "%s%s", path, options);
    if (with_options == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    return cir_job_resolve(job, &cir_program_resource, with_options, at(job, typed.place), name);
}

static bool compile_programs(CirCompileJob *job, const CirPassSource *source, CirShaderPass *pass)
{
    CirWord vertex = source->vertex;
    if (vertex.name == 0) {
        vertex = (CirWord){cir_name(DEFAULT_VERTEX), source->place};
    }
    pass->vertex_place = vertex.place;
    pass->fragment_place = source->fragment.place;

    const char *options = "";
    bool valid = join_defines(job, source, &options);
    valid &= resolve_program(job, CIR_PROGRAM_VERTEX, vertex, options, &pass->vertex);
    if (source->fragment.name != 0) {
        valid &=
            resolve_program(job, CIR_PROGRAM_FRAGMENT, source->fragment, options, &pass->fragment);
    }
    return valid;
}

static bool fail_unknown_parameter(CirCompileJob *job, const CirShader *shader, CirWord key)
{
    CirSuggestion suggestion = {.typed = cir_name_text(key.name)};
    for (uint32_t i = 0; i < shader->parameters.count; i++) {
        const CirShaderParameter *parameter = &CIR_ITEMS(shader->parameters)[i];
        if (parameter->initial.kind != CIR_LITERAL_NUMBERS) {
            cir_suggestion_offer(&suggestion, cir_name_text(parameter->key.name));
        }
    }
    return cir_report(job->diagnostics, CIR_ERROR_UNKNOWN, at(job, key.place),
                      "\"when\" tests \"%s\", which is not among the parameters%s",
                      suggestion.typed, cir_suggestion_hint(&suggestion));
}

static bool compile_condition(CirCompileJob *job, const CirShader *shader,
                              const CirConditionSource *source, CirShaderCondition *condition)
{
    const CirPosition position = at(job, source->key.place);
    const char *key = cir_name_text(source->key.name);
    const CirShaderParameter *parameter = cir_shader_find_parameter(shader, source->key.name);
    if (parameter == NULL) {
        return fail_unknown_parameter(job, shader, source->key);
    }
    if (parameter->initial.kind == CIR_LITERAL_NUMBERS) {
        return cir_report(job->diagnostics, CIR_ERROR_TYPE, position,
                          "\"when\" can test only bools and choices, and \"%s\" is %s", key,
                          cir_literal_describe(&parameter->initial));
    }
    if (source->values.count == 0) {
        return cir_report(job->diagnostics, CIR_ERROR_VALUE, position,
                          "\"when\" lists no value for \"%s\", so the pass would never draw", key);
    }

    condition->key = source->key;
    condition->parameter = (uint32_t)(parameter - CIR_ITEMS(shader->parameters));

    bool valid = true;
    for (uint32_t i = 0; i < source->values.count; i++) {
        const CirLiteral *value = &CIR_ITEMS(source->values)[i];
        CirVec4 index = {0};
        valid &= cir_shader_check_value(job->diagnostics, job->path, parameter, value) &&
                 cir_shader_parameter_convert(parameter, value, &index);
        condition->accepted |= 1u << (uint32_t)index.x;
    }
    return valid;
}

static bool compile_pass(CirCompileJob *job, const CirShader *shader, const CirPassSource *source,
                         CirShaderPass *pass)
{
    const bool blends = source->blend != CIR_SHADER_BLEND_NONE;
    *pass = (CirShaderPass){
        .place = source->place,
        .layer = source->layer,
        .blend = source->blend,
        .depth_test =
            source->depth_test == CIR_COMPARE_NONE ? CIR_COMPARE_ALWAYS : source->depth_test,
        .cull = source->cull,
        .depth_write = source->depth_write.place.line == 0 ? !blends : source->depth_write.value,
    };

    bool valid = compile_programs(job, source, pass);
    if (source->layer.name == 0) {
        valid = cir_report(job->diagnostics, CIR_ERROR_VALUE, at(job, source->layer.place),
                           "\"layer\" is empty; name a layer of the render_config");
    }
    if (blends && source->fragment.name == 0) {
        valid = cir_report(job->diagnostics, CIR_ERROR_VALUE, at(job, source->place),
                           "this pass has a \"blend\" but no \"fragment\" to give it a colour");
    }

    CirShaderCondition *when = CIR_ARENA_NEW(job->arena, CirShaderCondition, source->when.count);
    if (when == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    for (uint32_t i = 0; i < source->when.count; i++) {
        valid &= compile_condition(job, shader, &CIR_ITEMS(source->when)[i], &when[i]);
    }
    CIR_SET_ITEMS(pass->when, when, source->when.count);
    return valid;
}

static bool compile_shader(CirCompileJob *job)
{
    CirShaderSource source;
    CirShader shader = {0};
    if (!cir_shader_read_declarations(job, job->path, &source, &shader)) {
        return false;
    }

    CirShaderTexture *textures = CIR_ARENA_NEW(job->arena, CirShaderTexture, source.textures.count);
    CirShaderPass *passes = CIR_ARENA_NEW(job->arena, CirShaderPass, source.passes.count);
    if (textures == NULL || passes == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    bool valid = true;
    for (uint32_t i = 0; i < source.textures.count; i++) {
        textures[i] = CIR_ITEMS(shader.textures)[i];
        const CirWord image = CIR_ITEMS(source.textures)[i].value.image;
        valid &= cir_shader_resolve_image(job, &textures[i], image, &textures[i].image);
    }
    for (uint32_t i = 0; i < source.passes.count; i++) {
        valid &= compile_pass(job, &shader, &CIR_ITEMS(source.passes)[i], &passes[i]);
    }

    CIR_SET_ITEMS(shader.textures, textures, source.textures.count);
    CIR_SET_ITEMS(shader.passes, passes, source.passes.count);
    return valid && cir_job_emit(job, &shader);
}

const CirCompiler cir_shader_compiler = {.type = &cir_shader_resource, .compile = compile_shader};
