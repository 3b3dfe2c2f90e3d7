// Flattens a viewport's layers, generators and branches into one list of passes.
#include "render/graph/builder.h"

#include "base/name.h"
#include "base/suggest.h"

#define FIND_BY_KEY(builder, list, word, what)                                                     \
    ((__typeof__((list).item_type))find_by_key(builder, &(list).span, sizeof *(list).item_type,    \
                                               word, what))

// Serves any keyed list, since each item of one starts with its key.
static const void *find_by_key(CirGraphBuilder *builder, const CirSpan *list, size_t item_size,
                               const CirWord *word, const char *what)
{
    CirSuggestion suggestion = {.typed = cir_name_text(word->name)};
    for (uint32_t i = 0; i < list->count; i++) {
        const CirWord *key = (const CirWord *)((const char *)cir_span_items(list) + i * item_size);
        if (key->name == word->name) {
            return key;
        }
        cir_suggestion_offer(&suggestion, cir_name_text(key->name));
    }

    cir_builder_fail(builder, CIR_ERROR_UNKNOWN, word->place, "unknown %s \"%s\"%s", what,
                     suggestion.typed, cir_suggestion_hint(&suggestion));
    return NULL;
}

CirGraphPass *cir_graph_add_pass(CirGraphBuilder *builder, const CirGraphPass *desc)
{
    CirGraph *graph = builder->graph;
    if (graph->pass_count == CIR_GRAPH_MAX_PASSES) {
        cir_builder_fail(builder, CIR_ERROR_LIMIT, desc->place,
                         "a viewport can have at most %d passes", CIR_GRAPH_MAX_PASSES);
        return NULL;
    }
    CirGraphPass *pass = cir_arena_copy(builder->desc->arena, desc, sizeof *desc);
    if (pass == NULL) {
        cir_report_memory(builder->desc->diagnostics);
        return NULL;
    }

    pass->layer = builder->layer;
    pass->needs_on = builder->needs_on;
    pass->needs_off = builder->needs_off;
    graph->passes[graph->pass_count++] = pass;

    for (uint32_t i = 0; i < pass->inputs->count; i++) {
        const CirPassInput *input = &CIR_ITEMS(*pass->inputs)[i];
        if (input->source.resource.name != 0) {
            cir_graph_use(builder, pass, CIR_GRAPH_READ, &input->source.resource, input->key.name);
        }
    }
    return pass;
}

static void add_modifiers(CirGraphBuilder *builder, const CirModifierList *modifiers)
{
    const CirRegistry *registry = builder->desc->registry;
    for (uint32_t i = 0; i < modifiers->count; i++) {
        const CirVariant *modifier = &CIR_ITEMS(*modifiers)[i];
        for (uint32_t j = 0; cir_registry_modifier(registry, j) != NULL; j++) {
            const CirModifierType *type = cir_registry_modifier(registry, j);
            if (cir_name_hash(type->type->name) == modifier->tag) {
                cir_graph_declare_modifier(builder, type, cir_span_items(&modifier->value));
            }
        }
    }
}

// The bit that stands for a setting, or 0 after an error.
static CirSwitches switch_for(CirGraphBuilder *builder, const CirWord *name)
{
    CirGraph *graph = builder->graph;
    const CirNamedLiteral *setting = FIND_BY_KEY(builder, graph->config->settings, name, "setting");
    if (setting == NULL) {
        return 0;
    }
    if (setting->value.kind != CIR_LITERAL_BOOL) {
        cir_builder_fail(builder, CIR_ERROR_TYPE, name->place,
                         "a branch needs a setting that is true or false, but \"%s\" is %s",
                         cir_name_text(name->name), cir_literal_describe(&setting->value));
        return 0;
    }

    const uint32_t index = (uint32_t)(setting - CIR_ITEMS(graph->config->settings));
    uint32_t bit = 0;
    while (bit < graph->switch_count && graph->switches[bit] != index) {
        bit++;
    }
    if (bit == CIR_GRAPH_MAX_SWITCHES) {
        cir_builder_fail(builder, CIR_ERROR_LIMIT, name->place,
                         "branches can test at most %d settings", CIR_GRAPH_MAX_SWITCHES);
        return 0;
    }

    graph->switches[bit] = index;
    graph->switch_count = CIR_MAX(graph->switch_count, bit + 1);
    return (CirSwitches)1 << bit;
}

void cir_graph_add_branch(CirGraphBuilder *builder, const CirWord *setting,
                          const CirModifierList *when_true, const CirModifierList *when_false)
{
    const CirSwitches bit = switch_for(builder, setting);

    CirGraphBuilder switched_on = *builder;
    switched_on.needs_on |= bit;
    add_modifiers(&switched_on, when_true);

    CirGraphBuilder switched_off = *builder;
    switched_off.needs_off |= bit;
    add_modifiers(&switched_off, when_false);
}

static void add_mesh_pass(CirGraphBuilder *builder, const CirLayer *layer)
{
    const CirGraphPass desc = {
        .kind = CIR_PASS_MESHES,
        .name = layer->name.name,
        .place = layer->name.place,
        .inputs = &layer->inputs,
        .parameters = &layer->parameters,
    };
    CirGraphPass *pass = cir_graph_add_pass(builder, &desc);
    cir_graph_use_layer_targets(builder, pass, layer);
}

static void add_layer(CirGraphBuilder *builder, const CirLayer *layer)
{
    builder->layer = layer;
    if (layer->resource_generator.name != 0) {
        const CirGenerator *generator =
            FIND_BY_KEY(builder, builder->graph->config->resource_generators,
                        &layer->resource_generator, "resource_generator");
        if (generator != NULL) {
            add_modifiers(builder, &generator->body.modifiers);
        }
    }
    if (cir_layer_draws_meshes(layer)) {
        add_mesh_pass(builder, layer);
    }
}

static void add_layers(CirGraphBuilder *builder)
{
    const CirGraph *graph = builder->graph;
    const CirLayerConfig *config = FIND_BY_KEY(builder, graph->config->layer_configs,
                                               &graph->viewport->body.layer_config, "layer_config");
    for (uint32_t i = 0; config != NULL && i < config->layers.count; i++) {
        add_layer(builder, &CIR_ITEMS(config->layers)[i]);
    }
}

const CirGraph *cir_graph_build(const CirGraphDesc *desc, const CirViewport *viewport)
{
    CirGraph *graph = CIR_ARENA_NEW(desc->arena, CirGraph, 1);
    if (graph == NULL) {
        cir_report_memory(desc->diagnostics);
        return NULL;
    }
    graph->path = desc->path;
    graph->config = desc->config;
    graph->viewport = viewport;

    const uint32_t earlier_errors = desc->diagnostics->error_count;
    CirGraphBuilder builder = {.desc = desc, .graph = graph};
    cir_graph_add_resources(&builder);
    add_layers(&builder);

    // A name that was not found leaves a gap, which the later checks would only report again.
    const bool names_are_known = desc->diagnostics->error_count == earlier_errors;
    for (uint32_t i = 0; names_are_known && i < graph->pass_count; i++) {
        cir_graph_check_pass(&builder, graph->passes[i]);
    }
    if (desc->diagnostics->error_count == earlier_errors) {
        cir_graph_check_order(&builder);
    }
    if (desc->diagnostics->error_count != earlier_errors) {
        return NULL;
    }

    cir_graph_share_storage(graph);
    return graph;
}
