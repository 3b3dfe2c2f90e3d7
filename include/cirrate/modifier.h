// cirrate/modifier.h: a kind of step that a render_config's generators can hold.
//
//     static void record_blur(const CirPassCall *call)
//     {
//         cir_pass_draw(call, 3, 1);
//     }
//     static void declare_blur(CirGraphBuilder *builder, const void *modifier)
//     {
//         const Blur *blur = modifier;
//         CirGraphPass *pass = cir_graph_add_draw(builder, &(CirPassDesc){
//             .place = blur->place, .shader = blur->shader, .record = record_blur});
//         cir_graph_use(builder, pass, CIR_GRAPH_READ, &blur->input, cir_name("source"));
//         cir_graph_use(builder, pass, CIR_GRAPH_COLOR, &blur->output, 0);
//     }
//     const CirModifierType blur_modifier = {&blur_type, declare_blur}; // List it in a module.
//
// A modifier says only what its passes read and write. The graph checks that, and derives the
// barriers, loads and stores. The builder reports each error itself and goes on. `declare` also
// runs in the content compiler, so it looks at nothing but its arguments.
#pragma once

#include "cirrate/module.h"
#include "cirrate/raster.h"
#include "cirrate/render_job.h"
#include "cirrate/view_call.h"

typedef struct CirGpuCommands CirGpuCommands;
typedef struct CirGraphBuilder CirGraphBuilder;
typedef struct CirGraphPass CirGraphPass;
typedef struct CirNamedLiteral CirNamedLiteral;
typedef struct CirPassInput CirPassInput;

struct CirModifierType {
    const CirType
        *type; // A struct, whose name is the `type` in a config and whose fields are keys.
    void (*declare)(CirGraphBuilder *builder, const void *modifier);

    // The rest may be left out. `prepare` runs on the CPU before each view: see view_call.h.
    void (*prepare)(CirViewCall *call);
    size_t state_size;
    bool shares_state; // One state serves all views. Otherwise each viewport instance has its own.
    void (*free_state)(void *state, struct CirHeap *heap); // Frees what the state points to.

    // In place of all but `type`, makes this a job for the `job` modifier to run: see render_job.h.
    bool (*fill)(const CirRenderJobCall *call, CirError *error);
};

// Types for a modifier's keys, each with its schema.
typedef CIR_LIST(CirWord) CirWordList;            // Names of the config's resources.
typedef CIR_LIST(CirPassInput) CirPassInputList;  // What a shader reads, by the name in GLSL.
typedef CIR_LIST(CirNamedLiteral) CirLiteralList; // Values for uniforms and constants, by name.
typedef CIR_LIST(CirVariant) CirModifierList;

extern const CirType cir_type_word_list;
extern const CirType cir_type_pass_inputs;
extern const CirType cir_type_literal_list;
extern const CirType cir_type_modifier_list;

// A `.vert`, `.frag` or `.comp` file: CIR_RESOURCE_OF(&cir_program_resource).
extern const CirResourceType cir_program_resource;

typedef enum CirStencilOp {
    CIR_STENCIL_KEEP,
    CIR_STENCIL_ZERO,
    CIR_STENCIL_REPLACE, // With the reference.
    CIR_STENCIL_INCREMENT,
    CIR_STENCIL_DECREMENT,
    CIR_STENCIL_INVERT,
    CIR_STENCIL_INCREMENT_WRAP,
    CIR_STENCIL_DECREMENT_WRAP,
} CirStencilOp;

// Zero neither tests nor writes. Anything else needs a depth target of the format D24S8.
typedef struct CirStencil {
    CirCompare test; // `reference TEST stored`.
    uint32_t reference;
    CirStencilOp pass;
    CirStencilOp fail;
    CirStencilOp depth_fail;
    uint32_t read_mask; // 0: 255.
    uint32_t write_mask;
} CirStencil;

extern const CirType cir_type_stencil;

// What a pass's `record` gets. Its pipeline, targets, inputs and uniforms are already bound.
typedef struct CirPassCall {
    CirGpuCommands *commands;
    const void *modifier;
    const void *state; // As `prepare` left it.
    uint32_t width;    // Of the first image that the pass writes; 1 if it writes none.
    uint32_t height;
    uint32_t layer_count;             // Likewise. A pass that draws is recorded once for each.
    const uint32_t *workgroup_size;   // Of a compute shader: X, Y and Z.
    const struct CirPlannedUse *uses; // For the engine's own modifiers: one for each use, in order.
    const struct CirTechnique *technique; // Likewise. NULL in a transfer.
} CirPassCall;

// Pointers are kept, so point into the modifier's value or at constants.
typedef struct CirPassDesc {
    CirName name;                     // Times it apart from its layer. May be 0.
    CirPlace place;                   // For errors: a field of the type cir_type_place.
    CirName shader;                   // A fragment or compute program.
    const CirPassInputList *inputs;   // May be NULL.
    const CirLiteralList *parameters; // May be NULL.

    // Called each time that the pass runs. It only reads, since it may run in a job.
    void (*record)(const CirPassCall *call);
    const void *modifier; // Passed on to `record`.

    // Only for a pass that draws.
    CirName vertex_shader; // It gets no attributes. 0: three vertices cover the target.
    CirShaderBlend blend;
    CirCompare depth_test; // Needs a use of CIR_GRAPH_DEPTH_TEST.
    CirStencil stencil;    // Likewise.
    bool clamps_depth;     // Flattens what the near and far planes would cut, if the device can.

    // Only for a transfer: what CIR_GRAPH_CLEAR writes. NULL: zero, or the far plane.
    const CirVec4 *clear_value;
} CirPassDesc;

// Each adds a pass, with the uses of its `inputs`. NULL after an error.
CirGraphPass *cir_graph_add_draw(CirGraphBuilder *builder, const CirPassDesc *desc);
CirGraphPass *cir_graph_add_compute(CirGraphBuilder *builder, const CirPassDesc *desc);

// A pass with no shader, for uploads, copies and clears. It does what its uses say, in order,
// unless it has a `record` to do that. With no uses it only gives `prepare` a place in the frame.
CirGraphPass *cir_graph_add_transfer(CirGraphBuilder *builder, const CirPassDesc *desc);

typedef enum CirGraphAccess {
    CIR_GRAPH_READ,       // Sampled, or a buffer that is only read.
    CIR_GRAPH_DEPTH_TEST, // A depth target that is only read.
    CIR_GRAPH_COLOR,      // Colour targets go in the order of the fragment outputs.
    CIR_GRAPH_DEPTH,
    CIR_GRAPH_STORAGE, // An image or buffer that a compute shader writes.
    CIR_GRAPH_RESOLVE, // Takes the samples of the target that was used just before it.

    // Only in a transfer.
    CIR_GRAPH_UPLOAD,      // `prepare` fills it: see cir_view_upload.
    CIR_GRAPH_COPY_SOURCE, // Goes into the next use, and is scaled to fit it.
    CIR_GRAPH_COPY_TARGET,
    CIR_GRAPH_CLEAR,
    CIR_GRAPH_MIPMAPS, // Fills the levels below the one named, each from the one above.
    CIR_GRAPH_SWAP,    // Two kept resources that are alike change places.
} CirGraphAccess;

// `binding` is the name in GLSL, or 0 for a target. Accepts NULL for the pass. The word may name a
// part: "bloom:2" is mip level 2, and "probe:0:3" is layer or face 3 of level 0.
void cir_graph_use(CirGraphBuilder *builder, CirGraphPass *pass, CirGraphAccess access,
                   const CirWord *resource, CirName binding);

// For `record`. Draws triangles, whichever way they face.
void cir_pass_draw(const CirPassCall *call, uint32_t vertex_count, uint32_t instance_count);

// For `record`. The counts are of work groups.
void cir_pass_dispatch(const CirPassCall *call, uint32_t x, uint32_t y, uint32_t z);
