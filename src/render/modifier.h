// render/modifier.h: a kind of step that a render_config's generators can hold.
//
//     static void declare_blur(CirGraphBuilder *builder, const void *modifier)
//     {
//         const Blur *blur = modifier;
//         CirGraphPass *pass = cir_graph_add_pass(builder, &(CirGraphPass){...});
//         cir_graph_use(builder, pass, CIR_GRAPH_COLOR, &blur->output, 0);
//     }
//     const CirModifierType blur_modifier = {&blur_type, declare_blur}; // List it in a module.
//
// A modifier says only what its passes read and write. The graph checks that, and derives the
// barriers, loads and stores. The builder reports each error itself and goes on.
#pragma once

#include "render/graph/graph.h"

typedef struct CirGraphBuilder CirGraphBuilder;

struct CirModifierType {
    const CirType *type; // A struct, whose name is the `type` in a config.
    void (*declare)(CirGraphBuilder *builder, const void *modifier);
};

// Copies the pass, and adds the uses of its `inputs`. NULL after an error.
CirGraphPass *cir_graph_add_pass(CirGraphBuilder *builder, const CirGraphPass *desc);

// `binding` is the name in GLSL, or 0 for a target. Accepts NULL for the pass.
void cir_graph_use(CirGraphBuilder *builder, CirGraphPass *pass, CirGraphAccess access,
                   const CirWord *resource, CirName binding);

// Adds two lists of modifiers, of which a bool setting picks one.
void cir_graph_add_branch(CirGraphBuilder *builder, const CirWord *setting,
                          const CirModifierList *when_true, const CirModifierList *when_false);

extern const CirModifierType cir_fullscreen_pass_modifier;
extern const CirModifierType cir_compute_modifier;
extern const CirModifierType cir_branch_modifier;
