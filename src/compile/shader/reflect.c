#include "compile/shader/reflect.h"

CirReflected cir_reflect_list(const CirReflection *reflection, spvc_resource_type type)
{
    const spvc_reflected_resource *items = NULL;
    size_t count = 0;
    spvc_resources_get_resource_list_for_type(reflection->resources, type, &items, &count);
    return (CirReflected){items, (uint32_t)count};
}

CirDeclaration cir_reflect_declare(const CirReflection *reflection, const char *name,
                                   const CirGlslToken *token)
{
    const CirPosition position = cir_glsl_token_position(reflection->tokens, token);
    return (CirDeclaration){cir_name(name), cir_name(position.path), position.place};
}

CirDeclaration cir_reflect_declare_global(const CirReflection *reflection,
                                          const spvc_reflected_resource *resource)
{
    spvc_compiler compiler = reflection->compiler;
    const spvc_type_id type = resource->base_type_id;
    const bool is_block = spvc_compiler_has_decoration(compiler, type, SpvDecorationBlock);
    const char *name = spvc_compiler_get_name(compiler, is_block ? type : resource->id);
    return cir_reflect_declare(reflection, name, cir_glsl_find_global(reflection->tokens, name));
}

CirDeclaration cir_reflect_declare_member(const CirReflection *reflection, spvc_type_id block,
                                          uint32_t index)
{
    const char *block_name = spvc_compiler_get_name(reflection->compiler, block);
    const char *name = spvc_compiler_get_member_name(reflection->compiler, block, index);
    const CirGlslToken *block_token = cir_glsl_find_global(reflection->tokens, block_name);
    return cir_reflect_declare(reflection, name,
                               cir_glsl_find_member(reflection->tokens, block_token, name));
}

bool cir_reflect_refuse(const CirReflection *reflection, const CirDeclaration *declaration,
                        const char *problem)
{
    return cir_report(reflection->job->diagnostics, CIR_ERROR_UNSUPPORTED,
                      cir_declaration_position(declaration), "\"%s\" %s",
                      cir_name_text(declaration->name), problem);
}

bool cir_reflect_scalar(spvc_type type, uint32_t *scalar)
{
    static const spvc_basetype scalars[] = {
        [CIR_PROGRAM_FLOAT] = SPVC_BASETYPE_FP32,
        [CIR_PROGRAM_INT] = SPVC_BASETYPE_INT32,
        [CIR_PROGRAM_UINT] = SPVC_BASETYPE_UINT32,
        [CIR_PROGRAM_BOOL] = SPVC_BASETYPE_BOOLEAN,
    };
    for (uint32_t i = 0; i < CIR_COUNT(scalars); i++) {
        if (spvc_type_get_basetype(type) == scalars[i]) {
            *scalar = i;
            return true;
        }
    }
    return false;
}

bool cir_reflect_array_length(spvc_type type, uint32_t *length)
{
    *length = 0;
    for (uint32_t i = 0; i < spvc_type_get_num_array_dimensions(type); i++) {
        const uint32_t side = spvc_type_get_array_dimension(type, i);
        if (!spvc_type_array_dimension_is_literal(type, i) || side == 0) {
            return false;
        }
        *length = i == 0 ? side : *length * side;
    }
    return true;
}

static bool reflect_workgroup(const CirReflection *reflection)
{
    if (reflection->program->stage != CIR_PROGRAM_COMPUTE) {
        return true;
    }

    const CirGlslToken *variable_size =
        cir_glsl_find_use(reflection->tokens, "local_size_x_id local_size_y_id local_size_z_id");
    if (variable_size != NULL) {
        return cir_report(reflection->job->diagnostics, CIR_ERROR_UNSUPPORTED,
                          cir_glsl_token_position(reflection->tokens, variable_size),
                          "the size of a workgroup must be fixed; give it a number or a define");
    }

    for (uint32_t axis = 0; axis < 3; axis++) {
        reflection->program->workgroup_size[axis] =
            spvc_compiler_get_execution_mode_argument_by_index(reflection->compiler,
                                                               SpvExecutionModeLocalSize, axis);
    }
    return true;
}

static bool reflect_constants(const CirReflection *reflection)
{
    spvc_compiler compiler = reflection->compiler;
    const spvc_specialization_constant *found = NULL;
    size_t count = 0;
    const spvc_result result = spvc_compiler_get_specialization_constants(compiler, &found, &count);
    CirProgramConstant *constants =
        CIR_ARENA_NEW(reflection->job->arena, CirProgramConstant, count);
    if (result != SPVC_SUCCESS || constants == NULL) {
        return cir_report_memory(reflection->job->diagnostics);
    }

    bool valid = true;
    for (size_t i = 0; i < count; i++) {
        const char *name = spvc_compiler_get_name(compiler, found[i].id);
        constants[i].declaration =
            cir_reflect_declare(reflection, name, cir_glsl_find_global(reflection->tokens, name));
        constants[i].id = found[i].constant_id;

        spvc_constant constant = spvc_compiler_get_constant_handle(compiler, found[i].id);
        spvc_type type = spvc_compiler_get_type_handle(compiler, spvc_constant_get_type(constant));
        if (!cir_reflect_scalar(type, &constants[i].scalar)) {
            valid = cir_reflect_refuse(reflection, &constants[i].declaration,
                                       "must be a bool, an int, a uint or a float");
        }
    }

    CIR_SET_ITEMS(reflection->program->constants, constants, (uint32_t)count);
    return valid;
}

static void reflect_side_effects(const CirReflection *reflection)
{
    spvc_compiler_update_active_builtins(reflection->compiler);
    reflection->program->writes_point_size = spvc_compiler_has_active_builtin(
        reflection->compiler, SpvBuiltInPointSize, SpvStorageClassOutput);
    reflection->program->discards = cir_glsl_find_use(reflection->tokens, "discard") != NULL;
}

static bool start_reflection(CirReflection *reflection, spvc_context context)
{
    const CirSpirv *spirv = reflection->spirv;
    spvc_parsed_ir parsed = NULL;
    if (spvc_context_parse_spirv(context, spirv->words, spirv->word_count, &parsed) !=
            SPVC_SUCCESS ||
        spvc_context_create_compiler(context, SPVC_BACKEND_NONE, parsed,
                                     SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                     &reflection->compiler) != SPVC_SUCCESS ||
        spvc_compiler_create_shader_resources(reflection->compiler, &reflection->resources) !=
            SPVC_SUCCESS) {
        return cir_report(reflection->job->diagnostics, CIR_ERROR_UNSUPPORTED,
                          CIR_IN_FILE(reflection->job->path), "cannot reflect this program: %s",
                          spvc_context_get_last_error_string(context));
    }
    return true;
}

static bool reflect_all(const CirReflection *reflection)
{
    // Doubles and the like would only be reported again, for each variable that has them.
    if (!cir_reflect_capabilities(reflection) || !reflect_workgroup(reflection)) {
        return false;
    }

    reflect_side_effects(reflection);
    bool valid = reflect_constants(reflection);
    valid &= cir_reflect_variables(reflection);
    valid &= cir_reflect_bindings(reflection);
    return valid;
}

bool cir_reflect_program(CirCompileJob *job, const CirGlslTokens *tokens, CirSpirv *spirv,
                         CirProgram *program)
{
    spvc_context context = NULL;
    if (spvc_context_create(&context) != SPVC_SUCCESS) {
        return cir_report_memory(job->diagnostics);
    }

    CirReflection reflection = {.job = job, .tokens = tokens, .spirv = spirv, .program = program};
    const bool reflected = start_reflection(&reflection, context) && reflect_all(&reflection);
    spvc_context_destroy(context);

    const uint32_t size = spirv->word_count * (uint32_t)sizeof *spirv->words;
    CIR_SET_ITEMS(program->code, (const uint8_t *)spirv->words, size);
    return reflected;
}
