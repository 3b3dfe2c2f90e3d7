#include "render/surroundings/steps.h"

#include "base/name.h"
#include "render/graph/builder.h"

enum {
    MIN_SIDE = 4
};

// What one step leaves for the next must outlast the frame, and have room for every picture.
static void check_output(CirGraphBuilder *builder, const CirMapSteps *steps, const CirGraphUse *use)
{
    const CirGraph *graph = builder->graph;
    const uint32_t maps = cir_graph_choose_resource(builder, steps->maps.name);
    if (maps == graph->resource_count) {
        return;
    }

    const CirGraphResource *resource = &graph->resources[use->resource];
    const uint32_t layer_count = graph->resources[maps].layer_count;
    if (!resource->is_shared || !resource->extent.is_fixed || resource->extent.width < MIN_SIDE ||
        resource->extent.height < MIN_SIDE || cir_graph_use_layers(graph, use) != layer_count) {
        cir_builder_fail(builder, CIR_ERROR_VALUE, use->place,
                         "\"%s\" must be a global resource with keep = true, a width and height of "
                         "at least %d, and the %u \"layers\" of \"%s\"",
                         cir_name_text(use->word), MIN_SIDE, layer_count,
                         cir_name_text(steps->maps.name));
    }
}

void cir_map_steps_use(CirGraphBuilder *builder, CirGraphPass *pass, const CirMapSteps *steps,
                       CirGraphAccess access, const CirWord *target)
{
    const uint32_t use = pass == NULL ? 0 : pass->use_count;
    cir_graph_use(builder, pass, access, target, 0);
    if (pass != NULL && pass->use_count > use) {
        check_output(builder, steps, &pass->uses[use]);
    }
}

void cir_map_steps_declare_first(CirGraphBuilder *builder, const CirMapSteps *steps)
{
    CirGraphPass *pass = cir_graph_add_transfer(builder, &(CirPassDesc){.place = steps->place});
    cir_map_steps_use(builder, pass, steps, CIR_GRAPH_COPY_SOURCE, &steps->maps);
}

void cir_map_steps_declare(CirGraphBuilder *builder, const CirMapSteps *steps)
{
    static const CirConditionList always = {0};
    const CirGraph *graph = builder->graph;
    const uint32_t first = graph->pass_count;
    cir_graph_add_branch(builder, &always, &steps->modifiers);

    for (uint32_t i = first; i < graph->pass_count; i++) {
        const CirGraphPass *pass = graph->passes[i];
        if (pass->kind != CIR_PASS_RASTER) {
            cir_builder_fail(builder, CIR_ERROR_VALUE, pass->place,
                             "a step draws a layer at a time, so it must be a fullscreen_pass");
        }
        for (uint32_t j = 0; j < pass->use_count; j++) {
            if (pass->uses[j].access == CIR_GRAPH_COLOR) {
                check_output(builder, steps, &pass->uses[j]);
            }
        }
    }
}

void cir_map_steps_begin(const CirViewCall *call, const CirMapSteps *steps, CirLayerCache *cache)
{
    const CirViewResource maps = cir_view_resource(call, &steps->maps);
    if (!maps.has_contents) {
        *cache = (CirLayerCache){.layer_count = CIR_MIN(maps.layer_count, CIR_MAX_CACHED_LAYERS)};
    }
}

CirLayerWork cir_map_steps_plan(const CirViewCall *call, const CirMapSteps *steps,
                                CirLayerCache *cache, uint32_t claimed, uint32_t own_passes,
                                uint32_t own_steps)
{
    const CirLayerBudget budget = {
        .claimed = claimed,
        .frame = call->frame_number,
        .step_count = own_steps + call->pass_count - own_passes,
        .steps_per_frame = steps->steps_per_frame,
        .is_urgent = call->is_captured,
    };
    const CirLayerWork work = cir_layer_cache_plan(cache, &budget);

    for (uint32_t pass = own_passes; pass < call->pass_count; pass++) {
        const uint32_t layers = cir_layer_work_at(&work, own_steps + pass - own_passes);
        cir_view_skip_layers(call, pass, ~layers);
        if (layers == 0) {
            cir_view_skip(call, pass);
        }
    }
    return work;
}
