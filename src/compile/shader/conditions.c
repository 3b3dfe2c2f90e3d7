#include "compile/shader/conditions.h"

#include "base/suggest.h"

static bool fail_unknown_parameter(CirCompileJob *job, const CirShader *shader,
                                   CirPosition position, CirWord key)
{
    CirSuggestion suggestion = {.typed = cir_name_text(key.name)};
    for (uint32_t i = 0; i < shader->parameters.count; i++) {
        const CirShaderParameter *parameter = &CIR_ITEMS(shader->parameters)[i];
        if (parameter->initial.kind != CIR_LITERAL_NUMBERS) {
            cir_suggestion_offer(&suggestion, cir_name_text(parameter->key.name));
        }
    }
    return cir_report(job->diagnostics, CIR_ERROR_UNKNOWN, position,
                      "\"when\" tests \"%s\", which is not among the parameters%s",
                      suggestion.typed, cir_suggestion_hint(&suggestion));
}

static bool compile_condition(CirCompileJob *job, const char *path, const CirShader *shader,
                              const CirConditionSource *source, CirShaderCondition *condition)
{
    const CirPosition position = {path, source->key.place};
    const char *key = cir_name_text(source->key.name);
    const CirShaderParameter *parameter = cir_shader_find_parameter(shader, source->key.name);
    if (parameter == NULL) {
        return fail_unknown_parameter(job, shader, position, source->key);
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
        valid &= cir_shader_check_value(job->diagnostics, path, parameter, value) &&
                 cir_shader_parameter_convert(parameter, value, &index);
        condition->accepted |= 1u << (uint32_t)index.x;
    }
    return valid;
}

bool cir_shader_compile_conditions(CirCompileJob *job, const char *path, const CirShader *shader,
                                   const CirConditionSources *sources, CirShaderConditions *when)
{
    CirShaderCondition *conditions = CIR_ARENA_NEW(job->arena, CirShaderCondition, sources->count);
    if (conditions == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    bool valid = true;
    for (uint32_t i = 0; i < sources->count; i++) {
        valid &= compile_condition(job, path, shader, &CIR_ITEMS(*sources)[i], &conditions[i]);
    }
    CIR_SET_ITEMS(*when, conditions, sources->count);
    return valid;
}
