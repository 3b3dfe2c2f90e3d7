#include "compile/procedural/recipe.h"

#include "base/name.h"
#include "base/suggest.h"
#include "compile/shader/compilers.h"
#include "compile/shader/glsl_files.h"
#include "compile/shader/parameters.h"
#include "compile/shader/shader_files.h"
#include "render/link/link.h"

#include <math.h>
#include <string.h>

#define VERTEX_STAGE "core/shaders/fullscreen.vert"
#define OWN_BLOCK "Procedural" // Holds the file's keys, and not its parameters.

enum {
    LARGEST_BLOCK = 16384 // What every device allows.
};

static const char *const fragment_stages[CIR_RECIPE_STEP_COUNT] = {
    [CIR_RECIPE_PAINT] = "core/shaders/procedural/paint.frag",
    [CIR_RECIPE_RELIEF] = "core/shaders/procedural/relief.frag",
};

typedef struct Value {
    CirName name;
    CirPosition position;
    CirVec4 numbers;
    uint32_t count;
} Value;

typedef struct Values {
    Value *items;
    uint32_t count;
} Values;

typedef struct RecipeBuild {
    CirCompileJob *job;
    const char *pattern;
    Values keys;
    Values parameters;
} RecipeBuild;

static bool read_parameters(CirCompileJob *job, const CirProceduralSource *source, Values *values)
{
    values->count = source->parameters.count;
    values->items = CIR_ARENA_NEW(job->arena, Value, values->count);
    if (values->items == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    bool valid = true;
    for (uint32_t i = 0; i < values->count; i++) {
        const CirNamedParameterSource *typed = &CIR_ITEMS(source->parameters)[i];
        Value *value = &values->items[i];
        CirShaderParameter parameter;
        valid &= cir_shader_declare_parameter(job->diagnostics, typed, &parameter) &&
                 cir_shader_parameter_convert(&parameter, &parameter.initial, &value->numbers);

        value->name = typed->key.name;
        value->position = (CirPosition){cir_name_text(typed->path), typed->key.place};
        value->count = parameter.initial.count;
    }
    return valid;
}

// NULL after reporting that there is none.
static const Value *find_value(CirCompileJob *job, const Values *values,
                               const CirProgramMember *member)
{
    CirSuggestion suggestion = {.typed = cir_name_text(member->declaration.name)};
    for (uint32_t i = 0; i < values->count; i++) {
        if (values->items[i].name == member->declaration.name) {
            return &values->items[i];
        }
        cir_suggestion_offer(&suggestion, cir_name_text(values->items[i].name));
    }

    cir_diagnostics_error(job->diagnostics, CIR_ERROR_UNKNOWN,
                          cir_declaration_position(&member->declaration),
                          "the uniform \"%s\" is not among the parameters of %s%s",
                          suggestion.typed, job->path, cir_suggestion_hint(&suggestion));
    return NULL;
}

static bool check_fit(CirCompileJob *job, const CirProgramMember *member, const Value *value)
{
    const char *name = cir_name_text(value->name);
    const char *file = cir_name_text(member->declaration.path);
    const char *type = cir_program_type_name(member->scalar, member->components, member->columns);

    const bool drops_alpha = member->components == 3 && value->count == 4;
    if ((member->components != value->count && !drops_alpha) || member->columns > 1 ||
        member->array_length > 0) {
        return cir_report(job->diagnostics, CIR_ERROR_TYPE, value->position,
                          "\"%s\" is a %s here, but %s declares it %s%s", name,
                          cir_program_type_name(CIR_PROGRAM_FLOAT, value->count, 1), file, type,
                          member->array_length > 0 ? "[]" : "");
    }

    const bool is_integer = member->scalar == CIR_PROGRAM_INT || member->scalar == CIR_PROGRAM_UINT;
    for (uint32_t i = 0; is_integer && i < member->components; i++) {
        const float number = value->numbers.raw[i];
        if (number != floorf(number) || (member->scalar == CIR_PROGRAM_UINT && number < 0)) {
            return cir_report(job->diagnostics, CIR_ERROR_TYPE, value->position,
                              "\"%s\" cannot be %g, since %s declares it %s", name, number, file,
                              type);
        }
    }
    return true;
}

static bool fill_member(CirCompileJob *job, const Values *values, const CirProgramMember *member,
                        uint8_t *block)
{
    const Value *value = find_value(job, values, member);
    if (value == NULL || !check_fit(job, member, value)) {
        return false;
    }

    const CirUniformCopy copy = {.offset = member->offset,
                                 .scalar = member->scalar,
                                 .components = member->components,
                                 .columns = 1,
                                 .items = 1};
    cir_uniform_copy(&copy, &value->numbers, block);
    return true;
}

static bool fill_block(const RecipeBuild *build, const CirProgramBinding *declared,
                       CirRecipeBinding *binding)
{
    // Drivers read a block in whole rows.
    const uint32_t size = (declared->size + 15) & ~15u;
    uint8_t *bytes = cir_arena_push(build->job->arena, size);
    if (bytes == NULL) {
        return cir_report_memory(build->job->diagnostics);
    }
    CIR_SET_ITEMS(binding->block, bytes, size);

    const bool holds_keys = declared->declaration.name == cir_name_hash(OWN_BLOCK);
    const Values *values = holds_keys ? &build->keys : &build->parameters;
    bool valid = true;
    for (uint32_t i = 0; i < declared->members.count; i++) {
        const CirProgramMember *member = &CIR_ITEMS(declared->members)[i];
        valid &= !member->is_used || fill_member(build->job, values, member, bytes);
    }
    return valid;
}

static bool bind(const RecipeBuild *build, CirRecipeStep step, const CirProgramBinding *declared,
                 CirRecipeBinding *binding)
{
    const CirPosition position = cir_declaration_position(&declared->declaration);
    const char *name = cir_name_text(declared->declaration.name);
    if (declared->kind != CIR_BINDING_UNIFORM_BLOCK) {
        return step == CIR_RECIPE_RELIEF ||
               cir_report(build->job->diagnostics, CIR_ERROR_UNSUPPORTED, position,
                          "a pattern reads only uniform blocks, so it cannot have \"%s\"", name);
    }
    if (declared->size > LARGEST_BLOCK) {
        return cir_report(build->job->diagnostics, CIR_ERROR_LIMIT, position,
                          "\"%s\" has %u bytes, and may have at most %d", name, declared->size,
                          LARGEST_BLOCK);
    }
    return fill_block(build, declared, binding);
}

// The stage's own input and outputs are all that the pipeline has.
static bool check_interface(const RecipeBuild *build, CirRecipeStep step, const CirProgram *program)
{
    const CirName stage = cir_name(fragment_stages[step]);
    bool valid = true;
    for (uint32_t i = 0; i < program->inputs.count + program->outputs.count; i++) {
        const CirProgramVariable *variable =
            i < program->inputs.count ? &CIR_ITEMS(program->inputs)[i]
                                      : &CIR_ITEMS(program->outputs)[i - program->inputs.count];
        valid &= variable->declaration.path == stage ||
                 cir_report(build->job->diagnostics, CIR_ERROR_UNSUPPORTED,
                            cir_declaration_position(&variable->declaration),
                            "a pattern has no \"in\" or \"out\" of its own; remove \"%s\"",
                            cir_name_text(variable->declaration.name));
    }

    if (program->bindings.count > CIR_RECIPE_MAX_BINDINGS) {
        return cir_report(build->job->diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(build->pattern),
                          "a pattern may have at most %d uniform blocks; merge some of them",
                          CIR_RECIPE_MAX_BINDINGS - 1);
    }
    return valid;
}

static bool build_pass(const RecipeBuild *build, CirRecipeStep step, CirRecipePass *pass)
{
    CirCompileJob *job = build->job;
    CirProgram program;
    if (!cir_program_build(job, fragment_stages[step], build->pattern, &program) ||
        !check_interface(build, step, &program)) {
        return false;
    }

    const uint32_t count = program.bindings.count;
    CirRecipeBinding *bindings = CIR_ARENA_NEW(job->arena, CirRecipeBinding, count);
    if (bindings == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    CIR_SET_ITEMS(pass->fragment, CIR_ITEMS(program.code), program.code.count);
    CIR_SET_ITEMS(pass->bindings, bindings, count);

    bool valid = true;
    for (uint32_t i = 0; i < count; i++) {
        valid &= bind(build, step, &CIR_ITEMS(program.bindings)[i], &bindings[i]);
    }
    return valid;
}

// Without this, the mistake would be reported where the engine's own stage calls the function.
static bool check_has_pattern(CirCompileJob *job, const char *path)
{
    CirSource source;
    if (!cir_job_read_text(job, path, CIR_NOWHERE, &source)) {
        return false;
    }

    bool may_have = cir_glsl_find_directive(source.bytes, "include") != NULL;
    for (const char *at = source.bytes; !may_have && (at = strstr(at, "pattern")) != NULL;) {
        at += strlen("pattern");
        may_have = at[strspn(at, " \t\r\n")] == '(';
    }
    return may_have || cir_report(job->diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(path),
                                  "a pattern must define \"Texel pattern(vec2 uv)\"");
}

bool cir_recipe_build(CirCompileJob *job, const CirProceduralSource *source, CirRecipe *recipe)
{
    const CirPosition file = CIR_IN_FILE(job->path);
    Value keys[] = {
        {cir_name("size"), file, {{(float)source->size}}, 1},
        {cir_name("extent"), file, {{source->extent}}, 1},
        {cir_name("depth"), file, {{source->depth}}, 1},
        {cir_name("seed"), file, {{(float)source->seed}}, 1},
    };
    RecipeBuild build = {.job = job, .keys = {keys, CIR_COUNT(keys)}};

    CirRecipePass *passes = CIR_ARENA_NEW(job->arena, CirRecipePass, CIR_RECIPE_STEP_COUNT);
    if (passes == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    CirProgram vertex;
    build.pattern = cir_shader_find_hook(job, &source->pattern);
    if (!read_parameters(job, source, &build.parameters) || build.pattern == NULL ||
        !check_has_pattern(job, build.pattern) ||
        !build_pass(&build, CIR_RECIPE_PAINT, &passes[CIR_RECIPE_PAINT]) ||
        !build_pass(&build, CIR_RECIPE_RELIEF, &passes[CIR_RECIPE_RELIEF]) ||
        !cir_program_build(job, VERTEX_STAGE, NULL, &vertex)) {
        return false;
    }

    *recipe = (CirRecipe){.size = source->size};
    CIR_SET_ITEMS(recipe->vertex, CIR_ITEMS(vertex.code), vertex.code.count);
    CIR_SET_ITEMS(recipe->passes, passes, CIR_RECIPE_STEP_COUNT);
    return true;
}
