// GLSL to SPIR-V, with shaderc.
//
// shaderc's optimiser is left off. It makes a lit fragment stage take 11 ms to compile instead of
// 2, drops the names that binding needs, and does nothing that every driver does not do again.
#include "compile/shader/compilers.h"

#include "compile/shader/glsl_messages.h"
#include "compile/shader/reflect.h"

#include <stdatomic.h>
#include <string.h>

enum {
    DEFAULT_VERSION = 450
};

typedef struct ProgramBuild {
    CirCompileJob *job;
    CirProgram program;
    CirGlslFiles files;
    CirGlslTokens tokens;
    CirSpirv spirv;
    shaderc_compiler_t compiler;
    shaderc_compile_options_t options;
} ProgramBuild;

// glslang takes 70 ms to parse its built-in functions, and forgets them when the last compiler is
// released. So one compiler, which threads may share, stays for the life of the process.
static shaderc_compiler_t shared_compiler(void)
{
    static _Atomic(shaderc_compiler_t) shared;

    shaderc_compiler_t existing = atomic_load(&shared);
    if (existing != NULL) {
        return existing;
    }

    shaderc_compiler_t made = shaderc_compiler_initialize();
    if (atomic_compare_exchange_strong(&shared, &existing, made)) {
        return made;
    }
    shaderc_compiler_release(made);
    return existing;
}

static shaderc_compile_options_t make_options(void)
{
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    if (options == NULL) {
        return NULL;
    }

    // SPIR-V 1.6 would turn `discard` and workgroup sizes into forms that need device features.
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_3);
    shaderc_compile_options_set_target_spirv(options, shaderc_spirv_version_1_5);
    shaderc_compile_options_set_auto_bind_uniforms(options, true);
    shaderc_compile_options_set_auto_map_locations(options, true);
    return options;
}

// The job's options are `NAME` or `NAME=VALUE`, with commas between.
static bool add_defines(const ProgramBuild *build)
{
    const CirCompileJob *job = build->job;
    for (const char *define = job->options; *define != '\0';) {
        const size_t length = strcspn(define, ",");
        const size_t name_length = strcspn(define, "=,");
        if (!cir_glsl_is_identifier(define, name_length) || strcspn(define, "\r\n") < length) {
            return cir_report(job->diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(job->path),
                              "\"%.*s\" cannot be a define; write NAME or NAME=VALUE", (int)length,
                              define);
        }

        const bool has_value = name_length < length;
        shaderc_compile_options_add_macro_definition(build->options, define, name_length,
                                                     has_value ? define + name_length + 1 : "1",
                                                     has_value ? length - name_length - 1 : 1);
        define += define[length] == ',' ? length + 1 : length;
    }
    return true;
}

static shaderc_compilation_result_t run_shaderc(ProgramBuild *build, bool only_preprocess)
{
    static const shaderc_shader_kind kinds[] = {
        [CIR_PROGRAM_VERTEX] = shaderc_vertex_shader,
        [CIR_PROGRAM_FRAGMENT] = shaderc_fragment_shader,
        [CIR_PROGRAM_COMPUTE] = shaderc_compute_shader,
        [CIR_PROGRAM_TESSELLATION_CONTROL] = shaderc_tess_control_shader,
        [CIR_PROGRAM_TESSELLATION_EVALUATION] = shaderc_tess_evaluation_shader,
    };

    const CirSource *source = &build->files.main->source;
    cir_glsl_files_serve(&build->files, build->options);
    return (only_preprocess ? shaderc_compile_into_preprocessed_text : shaderc_compile_into_spv)(
        build->compiler, source->bytes, source->size, kinds[build->program.stage], source->path,
        "main", build->options);
}

static bool succeeded(shaderc_compilation_result_t result)
{
    return result != NULL &&
           shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success;
}

static bool preprocess(ProgramBuild *build)
{
    shaderc_compilation_result_t result = run_shaderc(build, true);
    if (!succeeded(result)) {
        cir_glsl_report(&build->files, NULL, result);
        shaderc_result_release(result);
        return false;
    }

    const char *text = cir_arena_copy(build->job->arena, shaderc_result_get_bytes(result),
                                      shaderc_result_get_length(result));
    shaderc_result_release(result);
    if (text == NULL) {
        return cir_report_memory(build->job->diagnostics);
    }
    return cir_glsl_tokens_scan(&build->tokens, &build->files, text);
}

static bool fail_with(const CirCompileJob *job, const CirError *error)
{
    return cir_report(job->diagnostics, error->code, CIR_IN_FILE(job->path), "%s", error->message);
}

static bool translate(ProgramBuild *build)
{
    shaderc_compilation_result_t result = run_shaderc(build, false);
    cir_glsl_report(&build->files, &build->tokens, result);

    CirError error;
    const bool translated =
        succeeded(result) &&
        (cir_spirv_open(&build->spirv, build->job->arena, shaderc_result_get_bytes(result),
                        shaderc_result_get_length(result), &error) ||
         fail_with(build->job, &error));
    shaderc_result_release(result);
    return translated;
}

static bool build_program(ProgramBuild *build, const char *path, const char *hook)
{
    CirCompileJob *job = build->job;
    if (build->compiler == NULL || build->options == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    if (!cir_glsl_files_open(&build->files, job, path, hook) || !add_defines(build)) {
        return false;
    }

    if (cir_glsl_find_directive(build->files.main->source.bytes, "version") == NULL) {
        shaderc_compile_options_set_forced_version_profile(build->options, DEFAULT_VERSION,
                                                           shaderc_profile_none);
    }

    CirError error;
    return preprocess(build) && translate(build) &&
           cir_reflect_program(job, &build->tokens, &build->spirv, &build->program) &&
           (cir_spirv_validate(&build->spirv, &error) || fail_with(job, &error));
}

bool cir_program_build(CirCompileJob *job, const char *path, const char *hook, CirProgram *program)
{
    CirProgramStage stage;
    if (!cir_program_stage_of(path, &stage)) {
        return cir_report(job->diagnostics, CIR_ERROR_TYPE, CIR_IN_FILE(path),
                          "a program's file must end in .vert, .tesc, .tese, .frag or .comp");
    }

    ProgramBuild build = {
        .job = job,
        .program = {.stage = stage},
        .compiler = shared_compiler(),
        .options = make_options(),
    };
    const bool built = build_program(&build, path, hook);
    *program = build.program;

    cir_glsl_tokens_free(&build.tokens);
    shaderc_compile_options_release(build.options);
    return built;
}

static bool compile_program(CirCompileJob *job)
{
    CirProgram program;
    return cir_program_build(job, job->path, NULL, &program) && cir_job_emit(job, &program);
}

const CirCompiler cir_program_compiler = {
    .type = &cir_program_resource,
    .compile = compile_program,
    .only_when_named = true,
};
