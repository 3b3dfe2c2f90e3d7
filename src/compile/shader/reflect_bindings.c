// The buffers and images of a stage.
#include "compile/shader/reflect.h"

#include "base/pixel_format.h"

#include <assert.h>

typedef struct ResourceKind {
    spvc_resource_type type;
    CirBindingKind kind;
    const char *refusal; // Set if the renderer cannot bind it.
} ResourceKind;

static const ResourceKind kinds[] = {
    {SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, CIR_BINDING_UNIFORM_BLOCK},
    {SPVC_RESOURCE_TYPE_STORAGE_BUFFER, CIR_BINDING_STORAGE_BUFFER},
    {SPVC_RESOURCE_TYPE_SAMPLED_IMAGE, CIR_BINDING_SAMPLED_TEXTURE},
    {SPVC_RESOURCE_TYPE_STORAGE_IMAGE, CIR_BINDING_STORAGE_IMAGE},
    {SPVC_RESOURCE_TYPE_PUSH_CONSTANT,
     .refusal = "holds push constants, which are never set; make it a plain uniform block"},
    {SPVC_RESOURCE_TYPE_SEPARATE_IMAGE,
     .refusal = "is a separate image, which cannot be bound; use a type such as sampler2D"},
    {SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS,
     .refusal = "is a separate sampler, which cannot be bound; use a type such as sampler2D"},
    {SPVC_RESOURCE_TYPE_SUBPASS_INPUT,
     .refusal = "is a subpass input, which cannot be bound; use a sampler2D"},
};

static const struct {
    SpvImageFormat declared;
    CirPixelFormat format;
} image_formats[] = {
    {SpvImageFormatUnknown, CIR_PIXEL_NONE},
    {SpvImageFormatR8, CIR_PIXEL_R8},
    {SpvImageFormatRg8, CIR_PIXEL_R8G8},
    {SpvImageFormatRgba8, CIR_PIXEL_R8G8B8A8},
    {SpvImageFormatR16f, CIR_PIXEL_R16F},
    {SpvImageFormatRg16f, CIR_PIXEL_R16G16F},
    {SpvImageFormatRgba16f, CIR_PIXEL_R16G16B16A16F},
    {SpvImageFormatR32f, CIR_PIXEL_R32F},
    {SpvImageFormatRg32f, CIR_PIXEL_R32G32F},
    {SpvImageFormatRgba32f, CIR_PIXEL_R32G32B32A32F},
    {SpvImageFormatR11fG11fB10f, CIR_PIXEL_R11G11B10F},
    {SpvImageFormatRgb10A2, CIR_PIXEL_R10G10B10A2},
    {SpvImageFormatR32ui, CIR_PIXEL_R32UI},
};

static bool describe_member(const CirReflection *reflection, spvc_type_id block, uint32_t index,
                            CirProgramMember *member)
{
    spvc_compiler compiler = reflection->compiler;
    spvc_type block_type = spvc_compiler_get_type_handle(compiler, block);
    spvc_type type =
        spvc_compiler_get_type_handle(compiler, spvc_type_get_member_type(block_type, index));
    member->declaration = cir_reflect_declare_member(reflection, block, index);

    const char *refusal = NULL;
    if (!cir_reflect_scalar(type, &member->scalar)) {
        refusal = "is a struct, which a uniform block cannot hold; declare its members in the "
                  "block itself";
    } else if (spvc_type_get_num_array_dimensions(type) > 1 ||
               !cir_reflect_array_length(type, &member->array_length)) {
        refusal = "must be an array of one dimension, whose length is a number or a define";
    } else if (spvc_compiler_has_member_decoration(compiler, block, index, SpvDecorationRowMajor)) {
        refusal = "is row_major, and matrices are given by column; remove that qualifier";
    }
    if (refusal != NULL) {
        return cir_reflect_refuse(reflection, &member->declaration, refusal);
    }

    member->components = spvc_type_get_vector_size(type);
    member->columns = spvc_type_get_columns(type);
    spvc_compiler_type_struct_member_offset(compiler, block_type, index, &member->offset);
    member->offset_word = cir_spirv_member_offset_word(reflection->spirv, block, index);
    if (member->array_length > 0) {
        spvc_compiler_type_struct_member_array_stride(compiler, block_type, index,
                                                      &member->array_stride);
    }
    if (member->columns > 1) {
        spvc_compiler_type_struct_member_matrix_stride(compiler, block_type, index,
                                                       &member->matrix_stride);
    }
    return true;
}

static bool describe_members(const CirReflection *reflection,
                             const spvc_reflected_resource *resource, CirProgramBinding *binding)
{
    spvc_compiler compiler = reflection->compiler;
    spvc_type type = spvc_compiler_get_type_handle(compiler, resource->base_type_id);
    const uint32_t count = spvc_type_get_num_member_types(type);
    CirProgramMember *members = CIR_ARENA_NEW(reflection->job->arena, CirProgramMember, count);
    if (members == NULL) {
        return cir_report_memory(reflection->job->diagnostics);
    }

    bool valid = true;
    for (uint32_t i = 0; i < count; i++) {
        valid &= describe_member(reflection, resource->base_type_id, i, &members[i]);
    }

    const spvc_buffer_range *read = NULL;
    size_t read_count = 0;
    spvc_compiler_get_active_buffer_ranges(compiler, resource->id, &read, &read_count);
    for (size_t i = 0; i < read_count; i++) {
        members[read[i].index].is_used = true;
    }

    CIR_SET_ITEMS(binding->members, members, count);
    return valid;
}

static bool describe_block(const CirReflection *reflection, const spvc_reflected_resource *resource,
                           CirProgramBinding *binding)
{
    spvc_compiler compiler = reflection->compiler;
    spvc_type type = spvc_compiler_get_type_handle(compiler, resource->base_type_id);
    size_t size = 0;
    size_t size_with_one_item = 0;
    spvc_compiler_get_declared_struct_size(compiler, type, &size);
    spvc_compiler_get_declared_struct_size_runtime_array(compiler, type, 1, &size_with_one_item);

    binding->instance = cir_name(spvc_compiler_get_name(compiler, resource->id));
    binding->size = (uint32_t)size;
    binding->item_size = (uint32_t)(size_with_one_item - size);
    if (binding->kind == CIR_BINDING_UNIFORM_BLOCK) {
        binding->is_read_only = true;
        return describe_members(reflection, resource, binding);
    }

    const SpvDecoration *decorations = NULL;
    size_t count = 0;
    spvc_compiler_get_buffer_block_decorations(compiler, resource->id, &decorations, &count);
    for (size_t i = 0; i < count; i++) {
        binding->is_read_only |= decorations[i] == SpvDecorationNonWritable;
        binding->is_write_only |= decorations[i] == SpvDecorationNonReadable;
    }
    return true;
}

static bool describe_format(const CirReflection *reflection, SpvImageFormat declared,
                            CirProgramBinding *binding)
{
    for (uint32_t i = 0; i < CIR_COUNT(image_formats); i++) {
        if (image_formats[i].declared == declared) {
            binding->format = image_formats[i].format;
            return true;
        }
    }
    return cir_reflect_refuse(reflection, &binding->declaration,
                              "has a format that no target has; use r8, rg8, rgba8, r16f, rg16f, "
                              "rgba16f, r32f, rg32f, rgba32f, r11f_g11f_b10f, rgb10_a2 or r32ui");
}

static bool describe_image(const CirReflection *reflection, const spvc_reflected_resource *resource,
                           CirProgramBinding *binding)
{
    spvc_compiler compiler = reflection->compiler;
    spvc_type type = spvc_compiler_get_type_handle(compiler, resource->base_type_id);
    const SpvDim dimension = spvc_type_get_image_dimension(type);
    const bool has_samples = spvc_type_get_image_multisampled(type);
    const bool is_sampled = binding->kind == CIR_BINDING_SAMPLED_TEXTURE;
    if (dimension != SpvDim2D && dimension != SpvDim3D && dimension != SpvDimCube &&
        dimension != SpvDimBuffer) {
        return cir_reflect_refuse(reflection, &binding->declaration,
                                  "must be 2D, 3D, a cube or a samplerBuffer");
    }
    if (!is_sampled && (has_samples || dimension == SpvDimBuffer)) {
        return cir_reflect_refuse(
            reflection, &binding->declaration,
            "is a kind of image that cannot be bound; use a `buffer` block or an image2D");
    }

    binding->dimension = has_samples               ? CIR_BINDING_SAMPLES
                         : dimension == SpvDim2D   ? CIR_BINDING_2D
                         : dimension == SpvDim3D   ? CIR_BINDING_3D
                         : dimension == SpvDimCube ? CIR_BINDING_CUBE
                                                   : CIR_BINDING_TEXELS;
    binding->is_array = spvc_type_get_image_arrayed(type);
    binding->is_shadow = spvc_type_get_image_is_depth(type);
    binding->is_read_only =
        binding->kind == CIR_BINDING_SAMPLED_TEXTURE ||
        spvc_compiler_has_decoration(compiler, resource->id, SpvDecorationNonWritable);
    binding->is_write_only =
        spvc_compiler_has_decoration(compiler, resource->id, SpvDecorationNonReadable);

    const spvc_type_id sampled = spvc_type_get_image_sampled_type(type);
    cir_reflect_scalar(spvc_compiler_get_type_handle(compiler, sampled), &binding->scalar);
    return describe_format(reflection, spvc_type_get_image_storage_format(type), binding);
}

static bool describe_binding(const CirReflection *reflection, const ResourceKind *kind,
                             const spvc_reflected_resource *resource, CirProgramBinding *binding)
{
    binding->declaration = cir_reflect_declare_global(reflection, resource);
    binding->kind = kind->kind;
    if (kind->refusal != NULL) {
        return cir_reflect_refuse(reflection, &binding->declaration, kind->refusal);
    }

    spvc_type type = spvc_compiler_get_type_handle(reflection->compiler, resource->type_id);
    if (spvc_type_get_num_array_dimensions(type) > 0) {
        return cir_reflect_refuse(reflection, &binding->declaration,
                                  "is an array of samplers, images or blocks, which cannot be "
                                  "bound; name each one, or use a sampler2DArray");
    }

    const bool is_block =
        kind->kind == CIR_BINDING_UNIFORM_BLOCK || kind->kind == CIR_BINDING_STORAGE_BUFFER;
    if (!(is_block ? describe_block : describe_image)(reflection, resource, binding)) {
        return false;
    }

    // Writing from the other stages is an optional feature, and the frame graph would not see it.
    if (!binding->is_read_only && reflection->program->stage != CIR_PROGRAM_COMPUTE) {
        return cir_reflect_refuse(reflection, &binding->declaration,
                                  "must be declared `readonly`, since only a compute program may "
                                  "write to buffers and images");
    }
    return true;
}

// Whatever set and binding the GLSL gave are overwritten, since all is bound by name.
static void number_binding(const CirSpirv *spirv, uint32_t id, uint32_t number,
                           CirProgramBinding *binding)
{
    uint32_t *set_word = cir_spirv_decoration(spirv, id, SpvDecorationDescriptorSet);
    uint32_t *binding_word = cir_spirv_decoration(spirv, id, SpvDecorationBinding);
    assert(set_word != NULL && binding_word != NULL);

    *set_word = 0;
    *binding_word = number;
    binding->binding_word = (uint32_t)(binding_word - spirv->words);
}

// Gives how many are left.
static uint32_t remove_unused(const CirReflection *reflection)
{
    uint32_t used_count = 0;
    for (uint32_t kind = 0; kind < CIR_COUNT(kinds); kind++) {
        const CirReflected found = cir_reflect_list(reflection, kinds[kind].type);
        for (uint32_t i = 0; i < found.count; i++) {
            if (reflection->spirv->is_used[found.items[i].id]) {
                used_count++;
            } else {
                cir_spirv_remove_variable(reflection->spirv, found.items[i].id);
            }
        }
    }
    return used_count;
}

bool cir_reflect_bindings(const CirReflection *reflection)
{
    const uint32_t count = remove_unused(reflection);
    CirProgramBinding *bindings = CIR_ARENA_NEW(reflection->job->arena, CirProgramBinding, count);
    if (bindings == NULL) {
        return cir_report_memory(reflection->job->diagnostics);
    }

    bool valid = true;
    uint32_t number = 0;
    for (uint32_t kind = 0; kind < CIR_COUNT(kinds); kind++) {
        const CirReflected found = cir_reflect_list(reflection, kinds[kind].type);
        for (uint32_t i = 0; i < found.count; i++) {
            const spvc_reflected_resource *resource = &found.items[i];
            if (!reflection->spirv->is_used[resource->id]) {
                continue;
            }

            if (describe_binding(reflection, &kinds[kind], resource, &bindings[number])) {
                number_binding(reflection->spirv, resource->id, number, &bindings[number]);
            } else {
                valid = false;
            }
            number++;
        }
    }

    CIR_SET_ITEMS(reflection->program->bindings, bindings, count);
    return valid;
}
