// Checks that a modifier may ask for as it declares its passes.
#include "render/graph/builder.h"

#include "base/name.h"
#include "base/suggest.h"

void cir_graph_expect_setting(CirGraphBuilder *builder, const CirWord *name)
{
    const CirLiteralList *settings = &builder->graph->config->settings;
    if (name->name == 0) {
        return;
    }

    CirSuggestion suggestion = {.typed = cir_name_text(name->name)};
    for (uint32_t i = 0; i < settings->count; i++) {
        const CirName known = CIR_ITEMS(*settings)[i].key.name;
        if (known == name->name) {
            return;
        }
        cir_suggestion_offer(&suggestion, cir_name_text(known));
    }
    cir_builder_fail(builder, CIR_ERROR_UNKNOWN, name->place, "unknown setting \"%s\"%s",
                     suggestion.typed, cir_suggestion_hint(&suggestion));
}

void cir_graph_expect_shared_twins(CirGraphBuilder *builder, const CirGraphPass *pass)
{
    const CirGraph *graph = builder->graph;
    if (pass == NULL || pass->use_count != 2) {
        return;
    }

    for (uint32_t i = 0; i < 2; i++) {
        const CirGraphUse *use = &pass->uses[i];
        const CirGraphResource *resource = &graph->resources[use->resource];
        if (!resource->is_shared || !resource->extent.is_fixed) {
            cir_builder_fail(
                builder, CIR_ERROR_VALUE, use->place,
                "\"%s\" must be a global resource with keep = true, a width and a height",
                cir_graph_resource_name(graph, use->resource));
            return;
        }
    }

    if (!cir_graph_uses_are_alike(graph, &pass->uses[0], &pass->uses[1])) {
        cir_builder_fail(builder, CIR_ERROR_VALUE, pass->uses[0].place,
                         "\"%s\" must have the same format, width and height as \"%s\"",
                         cir_graph_resource_name(graph, pass->uses[0].resource),
                         cir_graph_resource_name(graph, pass->uses[1].resource));
    }
}
