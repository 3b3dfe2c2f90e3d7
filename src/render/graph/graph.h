// render/graph/graph.h: one viewport's frame, as passes that say what they read and write.
//
//     const CirGraph *graph = cir_graph_build(&(CirGraphDesc){...}, viewport);
//
// A graph holds the passes of every branch, so that all their pipelines can be built at load. A
// schedule (schedule.h) picks those that run. None of this needs a device, so the content compiler
// runs the same checks. Ownership: a graph lives in the arena, and points into the config.
#pragma once

#include "asset/shader.h"
#include "base/arena.h"
#include "base/diagnostics.h"
#include "draw/canvas.h"
#include "gpu/commands.h"
#include "render/config.h"
#include "render/graph/switches.h"
#include "render/shown.h"

enum {
    CIR_GRAPH_MAX_PASSES = 256,
    CIR_GRAPH_MAX_RESOURCES = 256,
    CIR_GRAPH_MAX_USES = 32,
    CIR_GRAPH_MAX_PARTS = 256, // A resource's layers times its mip levels.
    CIR_GRAPH_BACK_BUFFER = 0, // Its index among the resources.
};

// A size in pixels, or in multiples of the back buffer's.
typedef struct CirExtent {
    float width;
    float height;
    bool is_fixed;
} CirExtent;

typedef struct CirGraphResource {
    const CirFrameResource *desc;
    CirSwitches needs_on; // Another of its name may exist under other switches.
    CirSwitches needs_off;
    CirExtent extent;
    uint32_t mip_count; // The most; a small view may have fewer.
    uint32_t layer_count;
    bool is_kept;   // It lasts between frames.
    bool is_shared; // And there is one for all views, not one for each instance of a viewport.

    // From the passes of every branch.
    uint32_t usage; // CirGpuTextureUsage bits.
    uint32_t last_named_mip;
    uint32_t first_pass;
    uint32_t last_pass;
} CirGraphResource;

typedef struct CirGraphUse {
    uint32_t resource;
    CirGraphAccess access;
    CirName binding; // The name in GLSL; 0 for a target.
    CirPlace place;
    CirName word; // As it was typed.
    CirGpuPart part;
    bool writes_stencil;
    bool reads_stencil; // In place of depth.
} CirGraphUse;

typedef enum CirPassKind {
    CIR_PASS_MESHES, // A layer's own drawing.
    CIR_PASS_RASTER,
    CIR_PASS_COMPUTE,
    CIR_PASS_TRANSFER,
} CirPassKind;

typedef struct CirGraphPass {
    CirPassKind kind;
    CirName name; // The layer's; or the modifier's, if it has one.
    CirPlace place;
    const CirPassInputList *inputs;
    const CirLiteralList *parameters;

    // Modifiers.
    CirName programs[2]; // Vertex and fragment; or compute alone.
    CirShaderBlend blend;
    CirCompare depth_test;
    void (*record)(const CirPassCall *call);
    const void *modifier;
    bool draws_canvas; // In place of `record`. It is built, and runs, only when it has quads.
    CirCanvasPart canvas_part;
    CirName canvas_layer; // With CIR_CANVAS_LAYERS.
    bool has_sub_views;   // It draws meshes, as often as its modifier's `prepare` asks.
    bool clamps_depth;
    CirStencil stencil;
    const CirStencil *marking; // For a second pipeline: see CIR_MARKING_PIPELINE. May be NULL.
    const CirVec4 *clear_value;
    const char *const *own_bindings; // Names in GLSL that `record` binds, ended by NULL. Or NULL.

    // Filled by the builder.
    const CirLayer *layer;
    const char *type;            // Of its modifier. NULL for a layer's own drawing.
    CirName label;               // For debuggers, such as "blur.frag > half".
    const CirModifierType *hook; // On the first pass of a modifier that has a `prepare`.
    const void *hook_modifier;
    uint32_t hook_pass_count;
    CirSwitches needs_on;
    CirSwitches needs_off;
    uint32_t needed_features; // It is not built until scenes have had all these: see features.h.
    CirGraphUse uses[CIR_GRAPH_MAX_USES]; // Colour targets are in the order of their outputs.
    uint32_t use_count;
} CirGraphPass;

struct CirGraph {
    const char *path;
    const CirRenderConfig *config;
    const CirViewport *viewport;
    const CirLayerConfig *layers;
    CirGraphResource resources[CIR_GRAPH_MAX_RESOURCES];
    uint32_t resource_count;
    uint32_t shown_resource; // What a shown target is painted into. 0: none is shown.
    CirGraphPass *passes[CIR_GRAPH_MAX_PASSES];
    uint32_t pass_count;
    CirSwitch switches[CIR_GRAPH_MAX_SWITCHES];
    uint32_t switch_count;
    CirSubject subjects[CIR_GRAPH_MAX_SWITCHES];
    uint32_t subject_count;
};

typedef struct CirGraphDesc {
    CirArena *arena;
    CirDiagnostics *diagnostics;
    const CirRegistry *registry;
    const char *path; // Of the config. It must outlive the graph.
    const CirRenderConfig *config;
    const struct CirGpu *gpu; // Settles `device.` conditions. NULL: both ways are built.
    const CirShown *shown;    // May be NULL. A viewport that cannot show it is built without.
} CirGraphDesc;

// Checks the frame under each setting of its branches. NULL after reporting what is wrong.
const CirGraph *cir_graph_build(const CirGraphDesc *desc, const CirViewport *viewport);

// Whether the passes that are on draw to the back buffer and read nothing before it is written.
bool cir_graph_check_switches(const CirGraph *graph, CirSwitches switches,
                              CirDiagnostics *diagnostics);

// Its name; or else its shader's file, or its modifier's type.
const char *cir_graph_pass_title(const CirGraphPass *pass);

// Whether two uses share any layer of any level.
bool cir_graph_uses_overlap(const CirGraphUse *left, const CirGraphUse *right);

uint32_t cir_graph_use_layers(const CirGraph *graph, const CirGraphUse *use);

// As a shader sees it.
CirTextureShape cir_graph_use_shape(const CirGraph *graph, const CirGraphUse *use);

// Whether a tiny stand-in of zeros will do, while nothing has written the resource.
bool cir_graph_use_accepts_blank(const CirGraph *graph, const CirGraphUse *use);

static inline bool cir_extents_equal(CirExtent left, CirExtent right)
{
    return left.is_fixed == right.is_fixed && left.width == right.width &&
           left.height == right.height;
}

static inline bool cir_graph_pass_is_on(const CirGraphPass *pass, CirSwitches switches)
{
    return (pass->needs_on & ~switches) == 0 && (pass->needs_off & switches) == 0;
}

static inline bool cir_graph_pass_is_dormant(const CirGraphPass *pass, uint32_t scene_features)
{
    return (pass->needed_features & ~scene_features) != 0;
}

static inline bool cir_graph_pass_has_programs(const CirGraphPass *pass)
{
    return pass->kind == CIR_PASS_RASTER || pass->kind == CIR_PASS_COMPUTE;
}

static inline bool cir_graph_access_writes(CirGraphAccess access)
{
    return access != CIR_GRAPH_READ && access != CIR_GRAPH_DEPTH_TEST &&
           access != CIR_GRAPH_COPY_SOURCE;
}

static inline bool cir_graph_use_writes(const CirGraphUse *use)
{
    return cir_graph_access_writes(use->access) || use->writes_stencil;
}

// Drawn to, or tested against.
static inline bool cir_graph_access_is_attached(CirGraphAccess access)
{
    return access == CIR_GRAPH_COLOR || access == CIR_GRAPH_DEPTH || access == CIR_GRAPH_DEPTH_TEST;
}

static inline bool cir_graph_access_is_target(CirGraphAccess access)
{
    return cir_graph_access_is_attached(access) || access == CIR_GRAPH_RESOLVE;
}

static inline const char *cir_graph_resource_name(const CirGraph *graph, uint32_t resource)
{
    return cir_name_text(graph->resources[resource].desc->name.name);
}

static inline bool cir_graph_is_buffer(const CirGraph *graph, uint32_t resource)
{
    return graph->resources[resource].desc->type != CIR_FRAME_RENDER_TARGET;
}

// As the config asks. A device may give more or fewer.
static inline uint32_t cir_graph_samples(const CirGraph *graph, uint32_t resource)
{
    return CIR_MAX(graph->resources[resource].desc->samples, 1);
}

static inline CirPixelClass cir_graph_pixel_class(const CirGraph *graph, uint32_t resource)
{
    return cir_pixel_format_info(graph->resources[resource].desc->format)->pixel_class;
}

// As a shader sees it.
static inline CirPixelClass cir_graph_use_class(const CirGraph *graph, const CirGraphUse *use)
{
    return use->reads_stencil ? CIR_PIXEL_CLASS_INTEGER
                              : cir_graph_pixel_class(graph, use->resource);
}

// Reports an error at a place in the config, as an expression that is always false.
#define cir_graph_fail(diagnostics, graph, code, place, ...)                                       \
    cir_report(diagnostics, code, cir_config_position((graph)->config, place), __VA_ARGS__)
