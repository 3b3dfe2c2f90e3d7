// The inputs and outputs of a stage.
//
// glslang is told to make up missing locations, but it does so without regard to those that are
// given. So every location that it made up is either replaced here or refused.
#include "compile/shader/reflect.h"

enum {
    VERTEX_LOCATIONS = 16 // The fewest that a device may have.
};

typedef struct VariableList {
    const CirReflection *reflection;
    bool is_input;
    CirReflected found;
    CirProgramVariable *items;
    uint32_t count;
} VariableList;

static bool describe(const CirReflection *reflection, spvc_type_id type_id,
                     CirProgramVariable *variable)
{
    spvc_type type = spvc_compiler_get_type_handle(reflection->compiler, type_id);
    uint32_t length = 0;
    if (!cir_reflect_scalar(type, &variable->scalar) || !cir_reflect_array_length(type, &length)) {
        return cir_reflect_refuse(reflection, &variable->declaration,
                                  "cannot pass between stages; use numbers, vectors, matrices or "
                                  "arrays of a fixed length");
    }

    variable->components = spvc_type_get_vector_size(type);
    variable->location_count = CIR_MAX(length, 1) * spvc_type_get_columns(type);
    return true;
}

static bool has_own_location(const CirReflection *reflection, const CirDeclaration *declaration)
{
    const CirGlslToken *token =
        cir_glsl_find_global(reflection->tokens, cir_name_text(declaration->name));
    return cir_glsl_has_location(reflection->tokens, token);
}

// 0 unless it is a block.
static uint32_t member_count(const CirReflection *reflection,
                             const spvc_reflected_resource *resource)
{
    spvc_compiler compiler = reflection->compiler;
    if (!spvc_compiler_has_decoration(compiler, resource->base_type_id, SpvDecorationBlock)) {
        return 0;
    }
    return spvc_type_get_num_member_types(
        spvc_compiler_get_type_handle(compiler, resource->base_type_id));
}

static bool add_members(VariableList *list, const spvc_reflected_resource *resource,
                        CirProgramVariable whole)
{
    const CirReflection *reflection = list->reflection;
    spvc_compiler compiler = reflection->compiler;
    if (spvc_type_get_num_array_dimensions(
            spvc_compiler_get_type_handle(compiler, resource->type_id))) {
        return cir_reflect_refuse(reflection, &whole.declaration,
                                  "is an array of blocks; make its members arrays instead");
    }

    const spvc_type_id block = resource->base_type_id;
    spvc_type block_type = spvc_compiler_get_type_handle(compiler, block);
    uint32_t location = whole.location;
    bool valid = true;
    for (uint32_t i = 0; i < member_count(reflection, resource); i++) {
        if (spvc_compiler_has_member_decoration(compiler, block, i, SpvDecorationLocation)) {
            location =
                spvc_compiler_get_member_decoration(compiler, block, i, SpvDecorationLocation);
            cir_spirv_remove_decoration(reflection->spirv, resource->id, SpvDecorationLocation);
        }

        CirProgramVariable *member = &list->items[list->count++];
        *member = (CirProgramVariable){
            .declaration = cir_reflect_declare_member(reflection, block, i),
            .location = location,
            .is_used = whole.is_used,
        };
        valid &= describe(reflection, spvc_type_get_member_type(block_type, i), member);
        location += member->location_count;
    }
    return valid;
}

static bool check_location(const VariableList *list, const CirDeclaration *declaration)
{
    const CirReflection *reflection = list->reflection;
    const bool is_vertex = reflection->program->stage == CIR_PROGRAM_VERTEX;
    if (has_own_location(reflection, declaration) || (is_vertex && list->is_input)) {
        return true;
    }

    if (reflection->program->stage != CIR_PROGRAM_FRAGMENT || list->is_input) {
        return cir_reflect_refuse(reflection, declaration,
                                  "passes between stages, so it needs `layout(location = N)`, with "
                                  "the same number in both");
    }
    return list->found.count == 1 ||
           cir_reflect_refuse(reflection, declaration,
                              "is one of several outputs, so it needs `layout(location = N)` to "
                              "say which target it goes to");
}

// A tessellation stage sees a varying as an array with an item for each corner of the patch. The
// other stages see the item, and so does the linker.
static void describe_one_corner(const VariableList *list, const spvc_reflected_resource *resource,
                                CirProgramVariable *variable)
{
    spvc_compiler compiler = list->reflection->compiler;
    const CirProgramStage stage = list->reflection->program->stage;
    const bool sees_patches = stage == CIR_PROGRAM_TESSELLATION_CONTROL ||
                              (stage == CIR_PROGRAM_TESSELLATION_EVALUATION && list->is_input);
    if (sees_patches && !spvc_compiler_has_decoration(compiler, resource->id, SpvDecorationPatch)) {
        spvc_type type = spvc_compiler_get_type_handle(compiler, resource->type_id);
        const uint32_t outermost = spvc_type_get_num_array_dimensions(type) - 1;
        variable->location_count /= spvc_type_get_array_dimension(type, outermost);
    }
}

static bool add_variable(VariableList *list, const spvc_reflected_resource *resource)
{
    const CirReflection *reflection = list->reflection;
    const CirProgramVariable variable = {
        .declaration = cir_reflect_declare_global(reflection, resource),
        .location =
            spvc_compiler_get_decoration(reflection->compiler, resource->id, SpvDecorationLocation),
        .is_used = reflection->spirv->is_used[resource->id],
    };
    if (!check_location(list, &variable.declaration)) {
        return false;
    }

    // An output stays, since the next stage may read it.
    if (list->is_input && !variable.is_used) {
        cir_spirv_remove_variable(reflection->spirv, resource->id);
    }

    if (member_count(reflection, resource) > 0) {
        return add_members(list, resource, variable);
    }

    CirProgramVariable *added = &list->items[list->count++];
    *added = variable;
    if (!describe(reflection, resource->type_id, added)) {
        return false;
    }
    describe_one_corner(list, resource, added);
    return true;
}

static bool fill_list(VariableList *list)
{
    const CirReflection *reflection = list->reflection;
    list->found = cir_reflect_list(reflection, list->is_input ? SPVC_RESOURCE_TYPE_STAGE_INPUT
                                                              : SPVC_RESOURCE_TYPE_STAGE_OUTPUT);
    uint32_t total = 0;
    for (uint32_t i = 0; i < list->found.count; i++) {
        total += CIR_MAX(member_count(reflection, &list->found.items[i]), 1);
    }

    list->items = CIR_ARENA_NEW(reflection->job->arena, CirProgramVariable, total);
    if (list->items == NULL) {
        return cir_report_memory(reflection->job->diagnostics);
    }

    bool valid = true;
    for (uint32_t i = 0; i < list->found.count; i++) {
        valid &= add_variable(list, &list->found.items[i]);
    }
    return valid;
}

// A bit for each location that a variable would take. 0 if it would pass the last one.
static uint32_t location_bits(uint32_t first, uint32_t count)
{
    const bool fits = first < VERTEX_LOCATIONS && count <= VERTEX_LOCATIONS - first;
    return fits ? ((1u << count) - 1) << first : 0;
}

// Places the vertex inputs that name a location, or else those that do not. `taken` has a bit for
// each location. A vertex input cannot be a block, so the list matches what was found.
static bool place_vertex_inputs(const VariableList *inputs, bool with_location, uint32_t *taken)
{
    const CirReflection *reflection = inputs->reflection;
    for (uint32_t i = 0; i < inputs->count; i++) {
        CirProgramVariable *input = &inputs->items[i];
        uint32_t *word = cir_spirv_decoration(reflection->spirv, inputs->found.items[i].id,
                                              SpvDecorationLocation);
        if (word == NULL || has_own_location(reflection, &input->declaration) != with_location) {
            continue;
        }

        if (!with_location) {
            input->location = 0;
            while ((location_bits(input->location, input->location_count) & *taken) != 0) {
                input->location++;
            }
        }

        const uint32_t bits = location_bits(input->location, input->location_count);
        if (bits == 0) {
            return cir_reflect_refuse(reflection, &input->declaration,
                                      "does not fit: vertex inputs have locations 0 to 15");
        }
        *taken |= bits;
        *word = input->location;
    }
    return true;
}

bool cir_reflect_variables(const CirReflection *reflection)
{
    VariableList inputs = {.reflection = reflection, .is_input = true};
    VariableList outputs = {.reflection = reflection};
    bool valid = fill_list(&inputs);
    valid &= fill_list(&outputs);

    CirProgram *program = reflection->program;
    if (valid && program->stage == CIR_PROGRAM_VERTEX) {
        uint32_t taken = 0;
        valid = place_vertex_inputs(&inputs, true, &taken) &&
                place_vertex_inputs(&inputs, false, &taken);
    }

    CIR_SET_ITEMS(program->inputs, inputs.items, inputs.count);
    CIR_SET_ITEMS(program->outputs, outputs.items, outputs.count);
    return valid;
}
