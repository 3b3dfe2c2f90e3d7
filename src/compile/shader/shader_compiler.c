#include "compile/shader/compilers.h"

#include "compile/shader/conditions.h"
#include "compile/shader/effect.h"
#include "compile/shader/glsl_files.h"
#include "compile/shader/shader_files.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_VERTEX "core/shaders/mesh.vert"

typedef struct ShaderBuild {
    CirCompileJob *job;
    CirShaderSource source;
    CirShader shader;

    // The defines that name the hooks' files, such as `SURFACE="rust.glsl"`; or NULL.
    const char *surface;
    const char *deform;
} ShaderBuild;

static CirPosition at(CirName path, CirPlace place)
{
    return (CirPosition){cir_name_text(path), place};
}

static int compare_words(const void *left, const void *right)
{
    return strcmp(cir_name_text(((const CirWord *)left)->name),
                  cir_name_text(((const CirWord *)right)->name));
}

static bool check_define(CirCompileJob *job, const CirPassSource *source, uint32_t index)
{
    const CirWord *defines = CIR_ITEMS(source->defines);
    const CirPosition position = at(source->path, defines[index].place);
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
        valid &= check_define(job, source, i);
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

static bool resolve_hook(CirCompileJob *job, const CirHookSource *hook, const char *macro,
                         const char **define)
{
    if (hook->file.name == 0) {
        return true;
    }

    const CirPosition position = at(hook->path, hook->file.place);
    const char *path = cir_shader_find_hook(job, hook);
    if (path == NULL) {
        return false;
    }
    if (strpbrk(path, ",?|\"") != NULL) {
        return cir_report(job->diagnostics, CIR_ERROR_VALUE, position,
                          "rename \"%s\": the path of a hook cannot hold any of , ? | \"", path);
    }

    *define = cir_arena_format(job->arena, "%s=\"%s\"", macro, path);
    return *define != NULL || cir_report_memory(job->diagnostics);
}

// One stage of a pass, as it was typed.
typedef struct Stage {
    CirProgramStage stage;
    CirName typed_in;
    CirWord file;
    const char *hook; // One more define, or NULL. Stages that have none are shared by more shaders.
} Stage;

static bool resolve_program(CirCompileJob *job, Stage wanted, const char *options, CirName *name)
{
    static const char *const keys[] = {
        [CIR_PROGRAM_VERTEX] = "vertex",
        [CIR_PROGRAM_FRAGMENT] = "fragment",
        [CIR_PROGRAM_TESSELLATION_CONTROL] = "control",
        [CIR_PROGRAM_TESSELLATION_EVALUATION] = "evaluation",
    };
    const CirPosition position = at(wanted.typed_in, wanted.file.place);
    const char *path = cir_name_text(wanted.file.name);
    CirProgramStage stage;
    if (!cir_program_stage_of(path, &stage) || stage != wanted.stage) {
        return cir_report(job->diagnostics, CIR_ERROR_TYPE, position,
                          "\"%s\" must name a file that ends in %s, not \"%s\"", keys[wanted.stage],
                          cir_program_resource.extensions[wanted.stage], path);
    }

    const char *with_options = wanted.hook == NULL
                                   ? cir_arena_format(job->arena, "%s%s", path, options)
                                   : cir_arena_format(job->arena, "%s%s%c%s", path, options,
                                                      options[0] == '\0' ? '?' : ',', wanted.hook);
    if (with_options == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    return cir_job_resolve(job, &cir_program_resource, with_options, position, name);
}

static bool resolve_tessellation(const ShaderBuild *build, const char *options, CirShaderPass *pass)
{
    const CirTessellationSource *source = &build->source.tessellation;
    const Stage control = {CIR_PROGRAM_TESSELLATION_CONTROL, source->path, source->control};
    const Stage evaluation = {CIR_PROGRAM_TESSELLATION_EVALUATION, source->path,
                              source->evaluation};
    return source->place.line == 0 ||
           (resolve_program(build->job, control, options, &pass->control) &&
            resolve_program(build->job, evaluation, options, &pass->evaluation));
}

static bool compile_programs(const ShaderBuild *build, const CirPassSource *source,
                             CirShaderPass *pass)
{
    const Stage fragment = {CIR_PROGRAM_FRAGMENT, source->path, source->fragment, build->surface};
    Stage vertex = {CIR_PROGRAM_VERTEX, source->path, source->vertex, build->deform};
    if (vertex.file.name == 0) {
        vertex.file = (CirWord){cir_name(DEFAULT_VERTEX), source->place};
    }

    const char *options = "";
    bool valid = join_defines(build->job, source, &options);
    valid &= resolve_program(build->job, vertex, options, &pass->vertex);
    if (fragment.file.name != 0) {
        valid &= resolve_program(build->job, fragment, options, &pass->fragment);
    }
    return valid && resolve_tessellation(build, options, pass);
}

static bool compile_pass(const ShaderBuild *build, const CirPassSource *source, CirShaderPass *pass)
{
    CirCompileJob *job = build->job;
    const bool blends = source->blend != CIR_SHADER_BLEND_NONE;
    *pass = (CirShaderPass){
        .path = source->path,
        .place = source->place,
        .layer = source->layer,
        .blend = source->blend,
        .depth_test =
            source->depth_test == CIR_COMPARE_NONE ? CIR_COMPARE_ALWAYS : source->depth_test,
        .cull = source->cull,
        .depth_write = source->depth_write.place.line == 0 ? !blends : source->depth_write.value,
    };

    bool valid = compile_programs(build, source, pass);
    if (source->layer.name == 0) {
        valid = cir_report(job->diagnostics, CIR_ERROR_VALUE, at(source->path, source->layer.place),
                           "\"layer\" is empty; name a layer of the render_config");
    }
    if (blends && source->fragment.name == 0) {
        valid = cir_report(job->diagnostics, CIR_ERROR_VALUE, at(source->path, source->place),
                           "this pass has a \"blend\" but no \"fragment\" to give it a colour");
    }

    valid &= cir_shader_compile_conditions(job, cir_name_text(source->path), &build->shader,
                                           &source->when, &pass->when);
    return valid;
}

static bool compile_tessellation(ShaderBuild *build)
{
    const CirTessellationSource *source = &build->source.tessellation;
    CirShader *shader = &build->shader;
    const CirShaderParameter *reach = cir_shader_find_parameter(shader, source->reach.name);
    const bool is_number =
        reach != NULL && reach->initial.kind == CIR_LITERAL_NUMBERS && reach->initial.count == 1;
    if (source->reach.name != 0 && !is_number) {
        return cir_report(build->job->diagnostics, CIR_ERROR_VALUE,
                          at(source->path, source->reach.place),
                          "\"reach\" must name a parameter that is one number, not \"%s\"",
                          cir_name_text(source->reach.name));
    }

    shader->tessellation_reach = source->reach.name;
    return cir_shader_compile_conditions(build->job, cir_name_text(source->path), shader,
                                         &source->when, &shader->tessellation_when);
}

static bool compile_shader(CirCompileJob *job)
{
    ShaderBuild build = {.job = job};
    const CirShaderSource *source = &build.source;
    CirShader *shader = &build.shader;
    if (!cir_shader_read_declarations(job, job->path, &build.source, shader)) {
        return false;
    }

    CirShaderTexture *textures =
        CIR_ARENA_NEW(job->arena, CirShaderTexture, source->textures.count);
    CirShaderPass *passes = CIR_ARENA_NEW(job->arena, CirShaderPass, source->passes.count);
    if (textures == NULL || passes == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    bool valid = resolve_hook(job, &source->surface, "SURFACE", &build.surface);
    valid &= resolve_hook(job, &source->deform, "DEFORM", &build.deform);
    valid &= compile_tessellation(&build);
    for (uint32_t i = 0; i < source->textures.count; i++) {
        const CirNamedSlotSource *slot = &CIR_ITEMS(source->textures)[i];
        textures[i] = CIR_ITEMS(shader->textures)[i];
        valid &= cir_shader_resolve_image(job, &textures[i], cir_name_text(slot->path),
                                          slot->value.image, &textures[i].image);
    }
    for (uint32_t i = 0; i < source->passes.count; i++) {
        valid &= compile_pass(&build, &CIR_ITEMS(source->passes)[i], &passes[i]);
    }

    shader->deforms = build.deform != NULL;
    CIR_SET_ITEMS(shader->textures, textures, source->textures.count);
    CIR_SET_ITEMS(shader->passes, passes, source->passes.count);
    return valid && cir_shader_check_effect(job, source) && cir_job_emit(job, shader);
}

const CirCompiler cir_shader_compiler = {.type = &cir_shader_resource, .compile = compile_shader};
