// What flows through a graphics pipeline: into the vertex stage, between the stages, and out.
#include "render/link/linker.h"

#include "asset/model.h"
#include "base/name.h"

_Static_assert((int)CIR_INSTANCE_BUFFER == (int)CIR_STREAM_COUNT, "instances follow the streams");

typedef struct Attribute {
    const char *name;
    const char *type; // As GLSL declares it.
    uint32_t buffer;
    CirGpuVertexFormat format;
    uint32_t offset;
    uint32_t location_count;
} Attribute;

static const Attribute attributes[] = {
    {"position", "vec3", CIR_STREAM_POSITION, CIR_GPU_FLOAT3, 0, 1},
    {"normal", "vec3", CIR_STREAM_NORMAL, CIR_GPU_SNORM16X4, 0, 1},
    {"tangent", "vec4", CIR_STREAM_TANGENT, CIR_GPU_SNORM16X4, 0, 1},
    {"uv0", "vec2", CIR_STREAM_UV0, CIR_GPU_FLOAT2, 0, 1},
    {"uv1", "vec2", CIR_STREAM_UV1, CIR_GPU_FLOAT2, 0, 1},
    {"color", "vec4", CIR_STREAM_COLOR, CIR_GPU_UNORM16X4, 0, 1},
    {"joints", "uvec4", CIR_STREAM_JOINTS, CIR_GPU_UINT16X4, 0, 1},
    {"weights", "vec4", CIR_STREAM_WEIGHTS, CIR_GPU_UNORM16X4, 0, 1},
    {"object_rows", "mat3x4", CIR_INSTANCE_BUFFER, CIR_GPU_FLOAT4, 0, 3},
    {"object_tint", "vec4", CIR_INSTANCE_BUFFER, CIR_GPU_FLOAT4, offsetof(CirInstance, tint), 1},
    {"object_custom", "vec4", CIR_INSTANCE_BUFFER, CIR_GPU_FLOAT4, offsetof(CirInstance, custom),
     1},
    {"object_light_sets", "uint", CIR_INSTANCE_BUFFER, CIR_GPU_UINT16X4,
     offsetof(CirInstance, light_sets), 1},
    {"object_previous_rows", "mat3x4", CIR_PREVIOUS_ROWS_BUFFER, CIR_GPU_FLOAT4, 0, 3},

    // For pose.glsl, which gives the usual names to the posed values.
    {"stored_position", "vec3", CIR_STREAM_POSITION, CIR_GPU_FLOAT3, 0, 1},
    {"stored_normal", "vec3", CIR_STREAM_NORMAL, CIR_GPU_SNORM16X4, 0, 1},
    {"stored_tangent", "vec4", CIR_STREAM_TANGENT, CIR_GPU_SNORM16X4, 0, 1},
    {"object_pose", "uvec4", CIR_INSTANCE_BUFFER, CIR_GPU_UINT16X4,
     offsetof(CirInstance, light_sets), 1},
};

static const Attribute *find_attribute(CirLinker *linker, const CirDeclaration *declaration)
{
    for (uint32_t i = 0; i < CIR_COUNT(attributes); i++) {
        if (cir_name_hash(attributes[i].name) == declaration->name) {
            return &attributes[i];
        }
    }

    CirSuggestion suggestion = {.typed = cir_name_text(declaration->name)};
    for (uint32_t i = 0; i < CIR_COUNT(attributes); i++) {
        cir_suggestion_offer(&suggestion, attributes[i].name);
    }
    cir_linker_fail(linker, CIR_ERROR_UNKNOWN, declaration, "meshes have no attribute \"%s\"%s",
                    suggestion.typed, cir_suggestion_hint(&suggestion));
    return NULL;
}

static void add_attribute(CirLinker *linker, const CirProgramVariable *input)
{
    CirGpuPipelineDesc *pipeline = &linker->link->pipeline;
    const Attribute *attribute = find_attribute(linker, &input->declaration);
    if (attribute == NULL) {
        return;
    }

    const bool is_integer = attribute->format == CIR_GPU_UINT16X4;
    if (input->scalar != (is_integer ? CIR_PROGRAM_UINT : CIR_PROGRAM_FLOAT) ||
        input->location_count != attribute->location_count) {
        cir_linker_fail(linker, CIR_ERROR_TYPE, &input->declaration, "declare \"%s\" as %s",
                        attribute->name, attribute->type);
        return;
    }
    if (input->location + input->location_count > CIR_GPU_MAX_ATTRIBUTES ||
        pipeline->attribute_count + input->location_count > CIR_GPU_MAX_ATTRIBUTES) {
        cir_linker_fail(linker, CIR_ERROR_LIMIT, &input->declaration,
                        "\"%s\" needs a location below %d", attribute->name,
                        CIR_GPU_MAX_ATTRIBUTES);
        return;
    }

    for (uint32_t i = 0; i < attribute->location_count; i++) {
        const uint32_t offset = attribute->offset + i * (uint32_t)sizeof(CirVec4);
        pipeline->attributes[pipeline->attribute_count++] =
            (CirGpuAttribute){input->location + i, attribute->format, offset, attribute->buffer};
    }
    linker->link->reads_previous_rows |= attribute->buffer == CIR_PREVIOUS_ROWS_BUFFER;
    if (attribute->buffer < CIR_STREAM_COUNT) {
        linker->link->streams |= 1u << attribute->buffer;
    }
}

void cir_link_attributes(CirLinker *linker, const CirProgram *vertex)
{
    linker->link->pipeline.per_instance[CIR_INSTANCE_BUFFER] = true;
    linker->link->pipeline.per_instance[CIR_PREVIOUS_ROWS_BUFFER] = true;
    for (uint32_t i = 0; i < vertex->inputs.count; i++) {
        if (CIR_ITEMS(vertex->inputs)[i].is_used) {
            add_attribute(linker, &CIR_ITEMS(vertex->inputs)[i]);
        }
    }
}

static const CirProgramVariable *output_at(const CirProgram *program, uint32_t location)
{
    for (uint32_t i = 0; program != NULL && i < program->outputs.count; i++) {
        const CirProgramVariable *output = &CIR_ITEMS(program->outputs)[i];
        if (location >= output->location && location - output->location < output->location_count) {
            return output;
        }
    }
    return NULL;
}

static void link_stages(CirLinker *linker, const CirProgram *writer, CirName writer_name,
                        const CirProgram *reader)
{
    for (uint32_t i = 0; i < reader->inputs.count; i++) {
        const CirProgramVariable *input = &CIR_ITEMS(reader->inputs)[i];
        const CirProgramVariable *output = output_at(writer, input->location);
        const char *name = cir_name_text(input->declaration.name);
        if (!input->is_used) {
            continue;
        }

        if (output == NULL || !output->is_used) {
            cir_linker_fail(linker, CIR_ERROR_UNKNOWN, &input->declaration,
                            "\"%s\" is read from location %u, but %s writes nothing there", name,
                            input->location, cir_name_text(writer_name));
        } else if (output->scalar != input->scalar || output->components != input->components ||
                   output->location_count != input->location_count) {
            cir_linker_fail(linker, CIR_ERROR_TYPE, &input->declaration,
                            "\"%s\" is %s, but at location %u %s writes %s \"%s\"", name,
                            cir_program_type_name(input->scalar, input->components, 1),
                            input->location, cir_name_text(writer_name),
                            cir_program_type_name(output->scalar, output->components, 1),
                            cir_name_text(output->declaration.name));
        }
    }
}

void cir_link_varyings(CirLinker *linker, const CirProgram *const programs[CIR_LINK_PROGRAM_COUNT])
{
    static const uint32_t readers[] = {CIR_LINK_CONTROL, CIR_LINK_EVALUATION, CIR_LINK_FRAGMENT};
    CirName names[CIR_LINK_PROGRAM_COUNT];
    cir_link_program_names(linker->subject, names);

    uint32_t writer = CIR_LINK_VERTEX;
    for (uint32_t i = 0; i < CIR_COUNT(readers); i++) {
        if (programs[readers[i]] != NULL) {
            link_stages(linker, programs[writer], names[writer], programs[readers[i]]);
            writer = readers[i];
        }
    }

    // Without tessellation, the fragment stage follows the vertex stage.
    if (programs[CIR_LINK_CONTROL] != NULL && programs[CIR_LINK_FRAGMENT] != NULL) {
        link_stages(linker, programs[CIR_LINK_VERTEX], names[CIR_LINK_VERTEX],
                    programs[CIR_LINK_FRAGMENT]);
    }
}

static void add_color_target(CirLinker *linker, const CirGraphUse *use, const CirProgram *fragment,
                             CirShaderBlend blend)
{
    static const CirGpuBlend blends[] = {
        [CIR_SHADER_BLEND_NONE] = CIR_GPU_BLEND_NONE,
        [CIR_SHADER_BLEND_ALPHA] = CIR_GPU_BLEND_ALPHA,
        [CIR_SHADER_BLEND_PREMULTIPLIED] = CIR_GPU_BLEND_PREMULTIPLIED,
        [CIR_SHADER_BLEND_ADD] = CIR_GPU_BLEND_ADD,
        [CIR_SHADER_BLEND_MULTIPLY] = CIR_GPU_BLEND_MULTIPLY,
    };
    const CirGraph *graph = linker->graph;
    const char *name = cir_graph_resource_name(graph, use->resource);
    const bool is_integer = cir_graph_pixel_class(graph, use->resource) == CIR_PIXEL_CLASS_INTEGER;
    const uint32_t location = linker->link->pipeline.color_count++;

    const CirProgramVariable *output = output_at(fragment, location);
    const uint32_t written = output == NULL || !output->is_used ? 0 : output->components;
    if (written == 0 && linker->subject->shader_pass == NULL) {
        cir_graph_fail(linker->diagnostics, graph, CIR_ERROR_VALUE, use->place,
                       "%s writes nothing to \"%s\"; it needs an output at location %u",
                       linker->link->pipeline.name, name, location);
    }
    if (written > 0 && output->scalar != (is_integer ? CIR_PROGRAM_UINT : CIR_PROGRAM_FLOAT)) {
        cir_linker_fail(linker, CIR_ERROR_TYPE, &output->declaration,
                        "\"%s\" goes to the target \"%s\", so it must hold %s",
                        cir_name_text(output->declaration.name), name,
                        is_integer ? "unsigned integers" : "floats");
    }

    // A channel that the program does not write would be left undefined.
    linker->link->may_leave_gaps |= written < 4;
    linker->link->color_resources[location] = use->resource;
    linker->link->pipeline.colors[location] = (CirGpuColorTarget){
        .format = graph->resources[use->resource].desc->format,
        .blend = is_integer ? CIR_GPU_BLEND_NONE : blends[blend],
        .kept_channels = CIR_GPU_ALL_CHANNELS & ~((1u << CIR_MIN(written, 4)) - 1),
    };
}

_Static_assert((int)CIR_STENCIL_DECREMENT_WRAP == (int)CIR_GPU_STENCIL_DECREMENT_WRAP,
               "the two lists of operations agree");

CirGpuStencil cir_link_stencil(const CirStencil *stencil)
{
    return (CirGpuStencil){
        .test = stencil->test,
        .pass = (CirGpuStencilOp)stencil->pass,
        .fail = (CirGpuStencilOp)stencil->fail,
        .depth_fail = (CirGpuStencilOp)stencil->depth_fail,
        .read_mask = stencil->read_mask,
        .write_mask = stencil->write_mask,
    };
}

static uint32_t samples_of(const CirLinker *linker)
{
    const CirGraphPass *pass = linker->pass;
    for (uint32_t i = 0; i < pass->use_count; i++) {
        if (cir_graph_access_is_attached(pass->uses[i].access)) {
            return cir_graph_samples(linker->graph, pass->uses[i].resource);
        }
    }
    return 1;
}

bool cir_link_can_cover_by_alpha(const CirLinker *linker)
{
    const CirGraphPass *pass = linker->pass;
    const CirShaderPass *shader_pass = linker->subject->shader_pass;
    bool has_color = false;
    for (uint32_t i = 0; i < pass->use_count; i++) {
        has_color |= pass->uses[i].access == CIR_GRAPH_COLOR;
    }
    return has_color && samples_of(linker) > 1 &&
           (shader_pass == NULL ? pass->blend : shader_pass->blend) == CIR_SHADER_BLEND_NONE;
}

void cir_link_targets(CirLinker *linker, const CirProgram *fragment)
{
    const CirGraphPass *pass = linker->pass;
    const CirShaderPass *shader_pass = linker->subject->shader_pass;
    const CirShaderBlend blend = shader_pass == NULL ? pass->blend : shader_pass->blend;
    CirGpuPipelineDesc *pipeline = &linker->link->pipeline;
    linker->link->blends = blend != CIR_SHADER_BLEND_NONE;

    for (uint32_t i = 0; i < pass->use_count; i++) {
        const CirGraphUse *use = &pass->uses[i];
        if (use->access == CIR_GRAPH_COLOR) {
            add_color_target(linker, use, fragment, blend);
        } else if (cir_graph_access_is_attached(use->access)) {
            pipeline->depth_format = linker->graph->resources[use->resource].desc->format;
            pipeline->depth_test = shader_pass == NULL ? pass->depth_test : shader_pass->depth_test;
            pipeline->depth_write =
                use->access == CIR_GRAPH_DEPTH && (shader_pass == NULL || shader_pass->depth_write);
        }
    }

    pipeline->depth_clamp = pass->clamps_depth;
    pipeline->samples = samples_of(linker);
    pipeline->stencil = cir_link_stencil(&pass->stencil);
}
