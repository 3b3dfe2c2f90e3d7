#include "asset/program.h"

#include "base/path.h"
#include "base/pixel_format.h"

#include <assert.h>
#include <string.h>

enum {
    SPIRV_MAGIC = 0x07230203,
    SPIRV_HEADER_WORDS = 5,
};

static const CirType stage_type = {CIR_ENUM("stage", "vertex", "fragment", "compute",
                                            "tessellation_control", "tessellation_evaluation")};
static const CirType scalar_type = {CIR_ENUM("scalar", "float", "int", "uint", "bool")};
static const CirType dimension_type = {
    CIR_ENUM("dimension", "2d", "3d", "cube", "texels", "samples")};
static const CirType binding_kind_type = {CIR_ENUM(
    "binding_kind", "uniform_block", "storage_buffer", "sampled_texture", "storage_image")};

static const CirField declaration_fields[] = {
    {CIR_FIELD(CirDeclaration, name, &cir_type_name)},
    {CIR_FIELD(CirDeclaration, path, &cir_type_name)},
    {CIR_FIELD(CirDeclaration, place, &cir_type_place)},
};
static const CirType declaration_type = {
    CIR_STRUCT("declaration", CirDeclaration, declaration_fields)};

static const CirField member_fields[] = {
    {CIR_FIELD(CirProgramMember, declaration, &declaration_type)},
    {CIR_FIELD(CirProgramMember, offset, &cir_type_uint)},
    {CIR_FIELD(CirProgramMember, offset_word, &cir_type_uint)},
    {CIR_FIELD(CirProgramMember, scalar, &scalar_type)},
    {CIR_FIELD(CirProgramMember, components, &cir_type_uint)},
    {CIR_FIELD(CirProgramMember, columns, &cir_type_uint)},
    {CIR_FIELD(CirProgramMember, array_length, &cir_type_uint)},
    {CIR_FIELD(CirProgramMember, array_stride, &cir_type_uint)},
    {CIR_FIELD(CirProgramMember, matrix_stride, &cir_type_uint)},
    {CIR_FIELD(CirProgramMember, is_used, &cir_type_bool)},
};
static const CirType member_type = {CIR_STRUCT("member", CirProgramMember, member_fields)};

static const CirField binding_fields[] = {
    {CIR_FIELD(CirProgramBinding, declaration, &declaration_type)},
    {CIR_FIELD(CirProgramBinding, instance, &cir_type_name)},
    {CIR_FIELD(CirProgramBinding, kind, &binding_kind_type)},
    {CIR_FIELD(CirProgramBinding, binding_word, &cir_type_uint)},
    {CIR_FIELD(CirProgramBinding, is_read_only, &cir_type_bool)},
    {CIR_FIELD(CirProgramBinding, is_write_only, &cir_type_bool)},
    {CIR_FIELD(CirProgramBinding, size, &cir_type_uint)},
    {CIR_FIELD(CirProgramBinding, item_size, &cir_type_uint)},
    {CIR_FIELD(CirProgramBinding, members, CIR_LIST_OF(&member_type))},
    {CIR_FIELD(CirProgramBinding, dimension, &dimension_type)},
    {CIR_FIELD(CirProgramBinding, scalar, &scalar_type)},
    {CIR_FIELD(CirProgramBinding, is_array, &cir_type_bool)},
    {CIR_FIELD(CirProgramBinding, is_shadow, &cir_type_bool)},
    {CIR_FIELD(CirProgramBinding, format, &cir_type_pixel_format)},
};
static const CirType binding_type = {CIR_STRUCT("binding", CirProgramBinding, binding_fields)};

static const CirField variable_fields[] = {
    {CIR_FIELD(CirProgramVariable, declaration, &declaration_type)},
    {CIR_FIELD(CirProgramVariable, location, &cir_type_uint)},
    {CIR_FIELD(CirProgramVariable, location_count, &cir_type_uint)},
    {CIR_FIELD(CirProgramVariable, scalar, &scalar_type)},
    {CIR_FIELD(CirProgramVariable, components, &cir_type_uint)},
    {CIR_FIELD(CirProgramVariable, is_used, &cir_type_bool)},
};
static const CirType variable_type = {CIR_STRUCT("variable", CirProgramVariable, variable_fields)};

static const CirField constant_fields[] = {
    {CIR_FIELD(CirProgramConstant, declaration, &declaration_type)},
    {CIR_FIELD(CirProgramConstant, id, &cir_type_uint)},
    {CIR_FIELD(CirProgramConstant, scalar, &scalar_type)},
};
static const CirType constant_type = {CIR_STRUCT("constant", CirProgramConstant, constant_fields)};

static const CirField program_fields[] = {
    {CIR_FIELD(CirProgram, stage, &stage_type)},
    {CIR_FIELD(CirProgram, code, &cir_type_bytes)},
    {CIR_FIELD_NAMED("workgroup_x", CirProgram, workgroup_size[0], &cir_type_uint)},
    {CIR_FIELD_NAMED("workgroup_y", CirProgram, workgroup_size[1], &cir_type_uint)},
    {CIR_FIELD_NAMED("workgroup_z", CirProgram, workgroup_size[2], &cir_type_uint)},
    {CIR_FIELD(CirProgram, writes_point_size, &cir_type_bool)},
    {CIR_FIELD(CirProgram, discards, &cir_type_bool)},
    {CIR_FIELD(CirProgram, bindings, CIR_LIST_OF(&binding_type))},
    {CIR_FIELD(CirProgram, inputs, CIR_LIST_OF(&variable_type))},
    {CIR_FIELD(CirProgram, outputs, CIR_LIST_OF(&variable_type))},
    {CIR_FIELD(CirProgram, constants, CIR_LIST_OF(&constant_type))},
};
static const CirType program_type = {CIR_STRUCT("program", CirProgram, program_fields)};

static bool is_one_to_four(uint32_t count)
{
    return count >= 1 && count <= 4;
}

static bool member_fits(const CirProgramMember *member, uint32_t block_size)
{
    if (!is_one_to_four(member->components) || !is_one_to_four(member->columns)) {
        return false;
    }

    const uint64_t last_item = member->array_length == 0 ? 0 : member->array_length - 1;
    const uint64_t last_item_start = member->offset + last_item * member->array_stride;
    const uint64_t item_size =
        (uint64_t)(member->columns - 1) * member->matrix_stride + member->components * 4;
    return last_item_start <= block_size && item_size <= block_size - last_item_start;
}

static bool is_in_code(uint32_t word, uint32_t word_count)
{
    return word >= SPIRV_HEADER_WORDS && word < word_count;
}

static bool binding_is_sound(const CirProgramBinding *binding, uint32_t word_count)
{
    const CirProgramMember *members = CIR_ITEMS(binding->members);
    for (uint32_t i = 0; i < binding->members.count; i++) {
        if (!member_fits(&members[i], binding->size) ||
            !is_in_code(members[i].offset_word, word_count)) {
            return false;
        }
    }
    return is_in_code(binding->binding_word, word_count);
}

static bool variables_are_sound(const CirProgramVariable *variables, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!is_one_to_four(variables[i].components) || variables[i].location_count == 0) {
            return false;
        }
    }
    return true;
}

static bool check_program(const void *data, CirError *error)
{
    const CirProgram *program = data;
    const uint32_t word_count = program->code.count / 4;
    uint32_t magic = 0;
    if (word_count >= SPIRV_HEADER_WORDS) {
        memcpy(&magic, CIR_ITEMS(program->code), sizeof magic);
    }
    if (magic != SPIRV_MAGIC || program->code.count % 4 != 0) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "a program's code is not SPIR-V");
    }

    const uint32_t *group = program->workgroup_size;
    const bool has_group = group[0] > 0 && group[1] > 0 && group[2] > 0;
    bool is_sound = (has_group || program->stage != CIR_PROGRAM_COMPUTE) &&
                    variables_are_sound(CIR_ITEMS(program->inputs), program->inputs.count) &&
                    variables_are_sound(CIR_ITEMS(program->outputs), program->outputs.count);
    for (uint32_t i = 0; is_sound && i < program->bindings.count; i++) {
        is_sound = binding_is_sound(&CIR_ITEMS(program->bindings)[i], word_count);
    }
    if (!is_sound) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "the description of a program does not fit its code");
    }
    return true;
}

const CirResourceType cir_program_resource = {
    .name = "program",
    .doc = "One stage of GLSL.",
    // In the order of CirProgramStage.
    .extensions = CIR_EXTENSIONS(".vert", ".frag", ".comp", ".tesc", ".tese"),
    .data = &program_type,
    .check = check_program,
};

CirPosition cir_declaration_position(const CirDeclaration *declaration)
{
    return (CirPosition){cir_name_text(declaration->path), declaration->place};
}

bool cir_program_stage_of(const char *path, CirProgramStage *stage)
{
    const char *const *extensions = cir_program_resource.extensions;
    for (uint32_t i = 0; extensions[i] != NULL; i++) {
        if (cir_path_has_extension(path, extensions[i])) {
            *stage = (CirProgramStage)i;
            return true;
        }
    }
    return false;
}

const char *cir_program_type_name(CirProgramScalar scalar, uint32_t components, uint32_t columns)
{
    static const char *const vectors[4][4] = {
        [CIR_PROGRAM_FLOAT] = {"float", "vec2", "vec3", "vec4"},
        [CIR_PROGRAM_INT] = {"int", "ivec2", "ivec3", "ivec4"},
        [CIR_PROGRAM_UINT] = {"uint", "uvec2", "uvec3", "uvec4"},
        [CIR_PROGRAM_BOOL] = {"bool", "bvec2", "bvec3", "bvec4"},
    };
    static const char *const matrices[3][3] = {
        {"mat2", "mat2x3", "mat2x4"},
        {"mat3x2", "mat3", "mat3x4"},
        {"mat4x2", "mat4x3", "mat4"},
    };

    assert(is_one_to_four(components) && is_one_to_four(columns));
    if (columns > 1 && components > 1) {
        return matrices[columns - 2][components - 2];
    }
    return vectors[scalar][components - 1];
}
