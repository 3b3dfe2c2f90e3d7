#include "compile/shader/parameters.h"

#include "asset/resource_name.h"
#include "base/suggest.h"
#include "compile/procedural/source.h"
#include "compile/shader/glsl_files.h"
#include "compile/shader/shader_files.h"
#include "compile/texture/texture_compiler.h"

#include <float.h>
#include <string.h>

static bool check_choice(CirDiagnostics *diagnostics, CirPosition position,
                         const CirShaderParameter *parameter, const CirLiteral *value)
{
    const bool is_word = value->kind == CIR_LITERAL_WORD;
    CirSuggestion suggestion = {.typed = is_word ? cir_name_text(value->word) : ""};
    for (uint32_t i = 0; i < parameter->choices.count; i++) {
        const CirName choice = CIR_ITEMS(parameter->choices)[i].name;
        if (is_word && choice == value->word) {
            return true;
        }
        cir_suggestion_offer(&suggestion, cir_name_text(choice));
    }

    const char *key = cir_name_text(parameter->key.name);
    if (!is_word) {
        return cir_report(diagnostics, CIR_ERROR_TYPE, position,
                          "\"%s\" must be a word in quotes, one of: %s", key, suggestion.offered);
    }
    return cir_report(diagnostics, CIR_ERROR_VALUE, position, "\"%s\" cannot be \"%s\"%s", key,
                      suggestion.typed, cir_suggestion_hint(&suggestion));
}

static bool check_range(CirDiagnostics *diagnostics, CirPosition position,
                        const CirShaderParameter *parameter, double number)
{
    const char *key = cir_name_text(parameter->key.name);
    const double min = parameter->min;
    const double max = parameter->max;
    if (number >= min && number <= max) {
        return true;
    }

    if (min > -FLT_MAX && max < FLT_MAX) {
        return cir_report(diagnostics, CIR_ERROR_VALUE, position,
                          "\"%s\" must be from %g to %g, not %g", key, min, max, number);
    }
    return cir_report(diagnostics, CIR_ERROR_VALUE, position, "\"%s\" must be at %s %g, not %g",
                      key, number < min ? "least" : "most", number < min ? min : max, number);
}

bool cir_shader_check_value(CirDiagnostics *diagnostics, const char *path,
                            const CirShaderParameter *parameter, const CirLiteral *value)
{
    const CirPosition position = {path, value->place};
    if (parameter->initial.kind == CIR_LITERAL_WORD) {
        return check_choice(diagnostics, position, parameter, value);
    }

    CirVec4 numbers;
    if (!cir_shader_parameter_convert(parameter, value, &numbers)) {
        return cir_report(diagnostics, CIR_ERROR_TYPE, position, "\"%s\" must be %s, not %s",
                          cir_name_text(parameter->key.name),
                          cir_literal_describe(&parameter->initial), cir_literal_describe(value));
    }

    bool valid = true;
    for (uint32_t i = 0; valid && value->kind == CIR_LITERAL_NUMBERS && i < value->count; i++) {
        valid = check_range(diagnostics, position, parameter, numbers.raw[i]);
    }
    return valid;
}

static bool check_key(CirDiagnostics *diagnostics, const char *path, CirWord key)
{
    const CirPosition position = {path, key.place};
    const char *text = cir_name_text(key.name);
    if (key.name == 0 || !cir_glsl_is_identifier(text, strlen(text))) {
        return cir_report(diagnostics, CIR_ERROR_VALUE, position,
                          "\"%s\" cannot be a name in GLSL; use letters, digits and _", text);
    }
    if (strcmp(text, "shader") == 0 || strcmp(text, "textures") == 0) {
        return cir_report(diagnostics, CIR_ERROR_VALUE, position,
                          "\"%s\" is the key by which a material names its %s; choose another name",
                          text, text);
    }
    return true;
}

static bool check_choices(CirDiagnostics *diagnostics, const char *path,
                          const CirShaderParameter *parameter)
{
    const char *key = cir_name_text(parameter->key.name);
    if (parameter->choices.count > CIR_SHADER_MAX_CHOICES) {
        return cir_report(diagnostics, CIR_ERROR_LIMIT, ((CirPosition){path, parameter->key.place}),
                          "\"%s\" has %u choices, and may have at most %d", key,
                          parameter->choices.count, CIR_SHADER_MAX_CHOICES);
    }

    const CirWord *choices = CIR_ITEMS(parameter->choices);
    for (uint32_t i = 0; i < parameter->choices.count; i++) {
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (choices[earlier].name == choices[i].name) {
                return cir_report(
                    diagnostics, CIR_ERROR_VALUE, ((CirPosition){path, choices[i].place}),
                    "\"%s\" has the choice \"%s\" twice", key, cir_name_text(choices[i].name));
            }
        }
    }
    return true;
}

// What is wrong with the keys that a declaration combines, or NULL.
static const char *find_conflict(const CirParameterSource *source)
{
    const bool has_default = source->initial.count > 0;
    const bool has_range = source->min > -FLT_MAX || source->max < FLT_MAX;
    const bool has_choices = source->choices.count > 0;

    if (!has_default && !has_choices) {
        return "needs a \"default\" or \"choices\"";
    }
    if (!has_choices && source->initial.kind == CIR_LITERAL_WORD) {
        return "is a word, so it needs its choices, as in { choices = [\"off\" \"on\"] }";
    }
    if (has_range && (has_choices || source->initial.kind != CIR_LITERAL_NUMBERS)) {
        return "is not a number, so it cannot have a \"min\" or a \"max\"";
    }
    return source->min > source->max ? "has a \"min\" above its \"max\"" : NULL;
}

bool cir_shader_declare_parameter(CirDiagnostics *diagnostics, const CirNamedParameterSource *named,
                                  CirShaderParameter *parameter)
{
    const char *path = cir_name_text(named->path);
    const CirParameterSource *source = &named->value;
    *parameter = (CirShaderParameter){named->key, source->initial, source->min, source->max};
    CIR_SET_ITEMS(parameter->choices, CIR_ITEMS(source->choices), source->choices.count);

    const char *conflict = find_conflict(source);
    if (conflict != NULL) {
        return cir_report(diagnostics, CIR_ERROR_VALUE, ((CirPosition){path, named->key.place}),
                          "the parameter \"%s\" %s", cir_name_text(named->key.name), conflict);
    }

    if (source->choices.count > 0) {
        const CirWord first = CIR_ITEMS(source->choices)[0];
        parameter->initial = (CirLiteral){
            .kind = CIR_LITERAL_WORD, .count = 1, .word = first.name, .place = first.place};
    }
    if (!check_key(diagnostics, path, named->key) || !check_choices(diagnostics, path, parameter)) {
        return false;
    }
    if (source->initial.count == 0) {
        return true;
    }

    const bool valid = cir_shader_check_value(diagnostics, path, parameter, &source->initial);
    parameter->initial = source->initial;
    return valid;
}

static bool declare_texture(CirDiagnostics *diagnostics, const CirShader *shader,
                            const CirNamedSlotSource *named, CirShaderTexture *texture)
{
    const char *path = cir_name_text(named->path);
    const CirSlotSource *source = &named->value;
    *texture =
        (CirShaderTexture){named->key, source->usage, source->fallback.value, .part = source->part};
    if (source->fallback.place.line == 0 && source->usage == CIR_TEXTURE_USAGE_NORMAL) {
        texture->fallback = CIR_FALLBACK_NORMAL;
    }

    if (cir_shader_find_parameter(shader, named->key.name) != NULL) {
        return cir_report(diagnostics, CIR_ERROR_VALUE, ((CirPosition){path, named->key.place}),
                          "\"%s\" is both a parameter and a texture; rename one of them",
                          cir_name_text(named->key.name));
    }
    return check_key(diagnostics, path, named->key);
}

bool cir_shader_read_declarations(CirCompileJob *job, const char *path, CirShaderSource *source,
                                  CirShader *shader)
{
    if (!cir_shader_read_source(job, path, source)) {
        return false;
    }

    CirShaderParameter *parameters =
        CIR_ARENA_NEW(job->arena, CirShaderParameter, source->parameters.count);
    CirShaderTexture *textures =
        CIR_ARENA_NEW(job->arena, CirShaderTexture, source->textures.count);
    if (parameters == NULL || textures == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    CIR_SET_ITEMS(shader->parameters, parameters, source->parameters.count);
    CIR_SET_ITEMS(shader->textures, textures, source->textures.count);

    bool valid = true;
    for (uint32_t i = 0; i < source->parameters.count; i++) {
        const CirNamedParameterSource *named = &CIR_ITEMS(source->parameters)[i];
        valid &= cir_shader_declare_parameter(job->diagnostics, named, &parameters[i]);
    }
    for (uint32_t i = 0; i < source->textures.count; i++) {
        const CirNamedSlotSource *named = &CIR_ITEMS(source->textures)[i];
        valid &= declare_texture(job->diagnostics, shader, named, &textures[i]);
    }
    return valid;
}

bool cir_shader_resolve_image(CirCompileJob *job, const CirShaderTexture *slot,
                              const char *typed_in, CirWord typed, CirName *texture)
{
    if (typed.name == 0) {
        *texture = 0;
        return true;
    }

    // A name with an option of its own, or a part of a model, has its usage already.
    const CirPosition position = {typed_in, typed.place};
    const char *path = cir_name_text(typed.name);
    if (strpbrk(path, "?|") != NULL) {
        return cir_job_resolve(job, &cir_texture_resource, path, position, texture);
    }
    if (!cir_texture_resolve(job, path, slot->usage, position, texture)) {
        return false;
    }

    if (slot->part != CIR_TEXTURE_PART_NONE &&
        cir_procedural_file_of(job, *texture).text[0] != '\0') {
        const CirPath file = cir_resource_name_path(cir_name_text(*texture));
        const char *suffix = cir_texture_part_suffix(slot->part);
        *texture = cir_name(cir_path_format("%s%s", file.text, suffix).text);
    }
    return true;
}
