// render/graph/builder.h: the steps of cir_graph_build, for this folder alone.
#pragma once

#include "render/modifier.h"

struct CirGraphBuilder {
    const CirGraphDesc *desc;
    CirGraph *graph;
    const CirLayer *layer;
    CirSwitches needs_on;
    CirSwitches needs_off;
    CirSwitches *open_switch; // In a trial: gets one that decides which resource a name means.
};

#define cir_builder_fail(builder, ...)                                                             \
    cir_graph_fail((builder)->desc->diagnostics, (builder)->graph, __VA_ARGS__)

// conditions.c

// Adds to the switches that the builder needs. False if they can then never hold, or after an
// error.
bool cir_graph_require(CirGraphBuilder *builder, const CirConditionList *conditions);

// The first resource of that name that can exist under the builder's switches; or else the count.
uint32_t cir_graph_choose_resource(const CirGraphBuilder *builder, CirName name);

// Whether the word names a resource that is declared, but cannot exist under those switches.
bool cir_graph_is_switched_off(const CirGraphBuilder *builder, CirName word);

// resources.c
void cir_graph_add_resources(CirGraphBuilder *builder);
bool cir_graph_find_resource(CirGraphBuilder *builder, const CirWord *name, uint32_t *index);
void cir_graph_measure_resources(CirGraph *graph);

// uses.c

// Whether two uses have one format and one size, in every view.
bool cir_graph_uses_are_alike(const CirGraph *graph, const CirGraphUse *left,
                              const CirGraphUse *right);
bool cir_graph_uses_have_one_size(const CirGraph *graph, const CirGraphUse *left,
                                  const CirGraphUse *right);

void cir_graph_use_layer_targets(CirGraphBuilder *builder, CirGraphPass *pass,
                                 const CirLayer *layer);
void cir_graph_declare_modifier(CirGraphBuilder *builder, const CirModifierType *type,
                                const void *modifier);

// show.c: both do nothing unless a target is to be shown.

// Call it after each layer, with its name, and then with 0.
void cir_graph_paint_shown(const CirGraphBuilder *outer, CirName after);
void cir_graph_present_shown(const CirGraphBuilder *outer);

// check_pass.c
void cir_graph_check_pass(CirGraphBuilder *builder, const CirGraphPass *pass);

// check.c
void cir_graph_check_order(CirGraphBuilder *builder);
