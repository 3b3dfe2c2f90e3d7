// What a pass says that it reads and writes.
#include "render/graph/builder.h"

void cir_graph_use(CirGraphBuilder *builder, CirGraphPass *pass, CirGraphAccess access,
                   const CirWord *resource, CirName binding)
{
    uint32_t index = 0;
    if (pass == NULL || !cir_graph_find_resource(builder, resource, &index)) {
        return;
    }
    if (pass->use_count == CIR_GRAPH_MAX_USES) {
        cir_builder_fail(builder, CIR_ERROR_LIMIT, resource->place,
                         "a pass can use at most %d resources", CIR_GRAPH_MAX_USES);
        return;
    }
    pass->uses[pass->use_count++] = (CirGraphUse){index, access, binding, resource->place};
}

void cir_graph_use_layer_targets(CirGraphBuilder *builder, CirGraphPass *pass,
                                 const CirLayer *layer)
{
    for (uint32_t i = 0; i < layer->render_targets.count; i++) {
        cir_graph_use(builder, pass, CIR_GRAPH_COLOR, &CIR_ITEMS(layer->render_targets)[i], 0);
    }
    if (layer->depth_stencil_target.name != 0) {
        cir_graph_use(builder, pass, CIR_GRAPH_DEPTH, &layer->depth_stencil_target, 0);
    }
}

void cir_graph_declare_modifier(CirGraphBuilder *builder, const CirModifierType *type,
                                const void *modifier)
{
    CirGraph *graph = builder->graph;
    const uint32_t first = graph->pass_count;
    type->declare(builder, modifier);

    if (type->prepare != NULL && graph->pass_count > first) {
        graph->passes[first]->hook = type;
        graph->passes[first]->hook_modifier = modifier;
        graph->passes[first]->hook_pass_count = graph->pass_count - first;
    }
}
