#include "render/lights/unserved.h"

#include "base/name.h"

// The input that lights.glsl finds its clusters in.
#define GRID_BINDING "light_grid"

static bool lacks_clusters(const CirLinkage *link, const CirViewLights *lights)
{
    const CirName binding = cir_name_hash(GRID_BINDING);
    for (uint32_t i = 0; i < link->slot_count; i++) {
        if (link->slots[i].declaration.name == binding) {
            return link->slots[i].resource == CIR_LINK_ABSENT || !lights->are_drawn;
        }
    }
    return false;
}

bool cir_warn_of_unserved_lights(CirDevice *device, const CirViewLights *lights,
                                 const CirGraph *graph, const CirBatches *batches)
{
    if (lights->ranked.count <= (cir_view_lights_sun(lights) != NULL)) {
        return false;
    }

    // A layer gives all its meshes the same inputs, so its first speaks for them.
    for (uint32_t i = 0; i < graph->pass_count; i++) {
        const CirItemRange range = batches->passes[i];
        if (range.count == 0) {
            continue;
        }

        const CirBatch *first = &batches->batches.items[batches->batch_order[range.first].index];
        if (lacks_clusters(first->item->technique->link, lights)) {
            const CirPosition position = {graph->path, graph->passes[i]->place};
            cir_warn(&device->diagnostics, CIR_ERROR_VALUE, position,
                     "of the scene's lights, only the sun reaches the layer \"%s\"; run the "
                     "light_clusters of core/pipelines/parts/lights.render_config before it, and "
                     "give it uses = [\"lighting\"]",
                     cir_name_text(graph->passes[i]->name));
            return true;
        }
    }
    return false;
}
