// The passes of cirrate/modifier.h, in terms of the graph's own and the GPU's commands.
#include "render/modifier.h"

#define FULLSCREEN_PROGRAM "core/shaders/fullscreen.vert"

static CirGraphPass describe(CirPassKind kind, const CirPassDesc *desc)
{
    static const CirPassInputList no_inputs = {0};
    static const CirLiteralList no_parameters = {0};

    return (CirGraphPass){
        .kind = kind,
        .name = desc->name,
        .place = desc->place,
        .inputs = desc->inputs == NULL ? &no_inputs : desc->inputs,
        .parameters = desc->parameters == NULL ? &no_parameters : desc->parameters,
        .record = desc->record,
        .modifier = desc->modifier,
        .stencil = desc->stencil,
        .clamps_depth = desc->clamps_depth,
        .clear_value = desc->clear_value,
    };
}

CirGraphPass *cir_graph_add_draw(CirGraphBuilder *builder, const CirPassDesc *desc)
{
    CirGraphPass pass = describe(CIR_PASS_RASTER, desc);
    pass.programs[0] = desc->vertex_shader ? desc->vertex_shader : cir_name(FULLSCREEN_PROGRAM);
    pass.programs[1] = desc->shader;
    pass.blend = desc->blend;
    pass.depth_test = desc->depth_test;
    return cir_graph_add_pass(builder, &pass);
}

CirGraphPass *cir_graph_add_compute(CirGraphBuilder *builder, const CirPassDesc *desc)
{
    CirGraphPass pass = describe(CIR_PASS_COMPUTE, desc);
    pass.programs[0] = desc->shader;
    return cir_graph_add_pass(builder, &pass);
}

CirGraphPass *cir_graph_add_transfer(CirGraphBuilder *builder, const CirPassDesc *desc)
{
    const CirGraphPass pass = describe(CIR_PASS_TRANSFER, desc);
    return cir_graph_add_pass(builder, &pass);
}

CirGraphPass *cir_graph_add_meshes(CirGraphBuilder *builder, const CirPassDesc *desc)
{
    CirGraphPass pass = describe(CIR_PASS_MESHES, desc);
    pass.has_sub_views = true;
    return cir_graph_add_pass(builder, &pass);
}

void cir_pass_draw(const CirPassCall *call, uint32_t vertex_count, uint32_t instance_count)
{
    // To the GPU layer, no instances means one.
    if (instance_count > 0) {
        const CirGpuDraw draw = {.count = vertex_count, .instance_count = instance_count};
        cir_gpu_set_cull(call->commands, CIR_GPU_CULL_NONE, false);
        cir_gpu_draw(call->commands, &draw);
    }
}

void cir_pass_dispatch(const CirPassCall *call, uint32_t x, uint32_t y, uint32_t z)
{
    cir_gpu_dispatch(call->commands, x, y, z);
}
