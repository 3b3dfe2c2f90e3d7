// render/link/link.h: joins programs to what they read and write, by name.
//
// A uniform or a constant takes the first of these that has its name: a parameter of the material,
// a parameter of the layer or modifier, a setting, a value of the view. A sampler or a buffer takes
// a texture of the material, or an input or output of the pass. Linking needs no device, so
// `cirrate build` finds the same errors as a running game.
//
// Ownership: a link lives in the arena, and points into nothing that it was made from.
#pragma once

#include "asset/material.h"
#include "render/graph/graph.h"

#define CIR_LINK_NO_RESOURCE UINT32_MAX

// In place of a resource: the canvas's quads if the slot is a buffer, and else its glyphs.
#define CIR_LINK_CANVAS (UINT32_MAX - 1)

// In place of a resource: the page that the canvas's small images share, and a draw's large one.
#define CIR_LINK_CANVAS_PAGE (UINT32_MAX - 10)
#define CIR_LINK_CANVAS_IMAGE (UINT32_MAX - 11)

static inline bool cir_link_is_of_canvas(uint32_t resource)
{
    return resource == CIR_LINK_CANVAS || resource == CIR_LINK_CANVAS_PAGE ||
           resource == CIR_LINK_CANVAS_IMAGE;
}

// In place of a resource: the image of the view's sky.
#define CIR_LINK_SKY (UINT32_MAX - 3)

// In place of a resource: a mesh's lightmap if the slot is a texture, and else a CirBakedInstance
// for each instance.
#define CIR_LINK_BAKED (UINT32_MAX - 4)

// In place of a resource: the frame's poses, and a model's rig. See poses/rig.h.
#define CIR_LINK_POSES (UINT32_MAX - 8)
#define CIR_LINK_RIG (UINT32_MAX - 9)

// In place of a resource: an optional input that the pass does not give.
#define CIR_LINK_ABSENT (UINT32_MAX - 2)

// The vertex buffer that holds one CirInstance for each object. Those before it are the streams.
enum {
    CIR_INSTANCE_BUFFER = 8,
    CIR_PREVIOUS_ROWS_BUFFER, // A CirAffine for each object, only where some shader reads it.
};

typedef struct CirInstance {
    CirAffine transform;
    CirVec4 tint;
    CirVec4 custom;
    uint16_t light_sets[2]; // Only the first is used.
    uint32_t pose_record;   // Read as the rest of the same attribute.
} CirInstance;

// What moves the vertices of a part that has a pose. A material has a variant for each set of these
// that it has been asked to draw.
typedef enum CirPosing {
    CIR_POSING_SKIN = 1 << 0,
    CIR_POSING_SHAPES = 1 << 1,
    CIR_POSING_SET_COUNT = 1 << 2,
} CirPosing;

// Fills one member of a uniform block from rows of floats.
typedef struct CirUniformCopy {
    uint32_t row;
    uint32_t offset;
    uint32_t scalar; // CirProgramScalar
    uint32_t components;
    uint32_t columns;
    uint32_t items;
    uint32_t matrix_stride;
    uint32_t array_stride;
} CirUniformCopy;

typedef struct CirLinkedBlock {
    const uint8_t *bytes; // With every value that never changes already in place.
    uint32_t size;
    const CirUniformCopy *copies; // From the frame's table: see view/values.h.
    uint32_t copy_count;
} CirLinkedBlock;

typedef struct CirLinkedSlot {
    CirGpuSlotKind kind;
    CirDeclaration declaration;
    uint64_t signature; // Slots that have the same one are bound alike.
    CirLinkedBlock block;
    uint32_t resource; // Of the graph.
    uint32_t use;      // Of the pass, if it is.
    CirPixelFormat texel_format;
    CirSamplerDesc sampler;
    CirPixelClass pixel_class; // With `shape`, what GLSL expects.

    // A texture that is no resource of the graph: an image, or else the fallback.
    CirMaterialTexture image;
    CirTextureShape shape;
    CirTextureUsage usage;
    CirTextureFallback fallback;
    bool is_filtered_quickly; // The layer has the parameter `quick_filtering`.
    uint32_t setting;         // If it is not 0, the image is that of the setting before this one.
} CirLinkedSlot;

typedef struct CirLinkage {
    CirGpuPipelineDesc pipeline; // All but its topology and the back buffer's real format.
    uint32_t color_resources[CIR_GPU_MAX_COLOR_TARGETS];
    CirLinkedSlot slots[CIR_GPU_MAX_SLOTS];
    uint32_t slot_count;
    uint32_t streams; // A bit for each CirStream that the vertex program reads.
    uint32_t workgroup_size[3];
    CirGpuCull cull;
    bool blends;
    bool draws_points;
    bool reads_previous_rows;
    bool reads_baked_light;
    bool reads_poses;
    bool asks_for_live_light; // A program has the constant `has_live_light`.
    bool may_leave_gaps;      // Some pixel or channel of a target may be left as it was.
} CirLinkage;

// One pass of a graph; and, if that draws meshes, one pass of a material's shader.
typedef struct CirLinkSubject {
    const CirGraph *graph;
    uint32_t pass;
    const CirMaterial *material;
    const CirShader *shader;
    const CirShaderPass *shader_pass;
    bool is_distant; // The material's cheaper variant, in which GLSL's `is_distant` is true. It is
                     // never tessellated.
    bool lacks_live_light;   // Its variant for a mesh that no light reaches: see `has_live_light`.
    uint32_t posing;         // CirPosing bits.
    uint32_t scene_features; // See render/features.h.
} CirLinkSubject;

// The places of a pass's programs.
enum {
    CIR_LINK_VERTEX, // Or compute.
    CIR_LINK_FRAGMENT,
    CIR_LINK_CONTROL,
    CIR_LINK_EVALUATION,
    CIR_LINK_PROGRAM_COUNT,
};

// The programs that linking needs. Any but the first may be 0.
void cir_link_program_names(const CirLinkSubject *subject, CirName names[CIR_LINK_PROGRAM_COUNT]);

// Steps `subject` through each pass that its material draws in its graph. Start with `pass` 0 and
// no `shader_pass`.
bool cir_link_next_material_pass(CirLinkSubject *subject);

// Warns if the config has a layer for none of the passes that the subject's material has, or if
// it has none.
void cir_link_warn_if_undrawn(const CirLinkSubject *subject, CirDiagnostics *diagnostics);

// NULL after reporting what is wrong. Positions hold paths within the project.
const CirLinkage *cir_link(const CirLinkSubject *subject,
                           const CirProgram *const programs[CIR_LINK_PROGRAM_COUNT],
                           CirArena *arena, CirDiagnostics *diagnostics);

// Writes the member that `copy` describes into a block. `rows` starts at the copy's own row.
void cir_uniform_copy(const CirUniformCopy *copy, const CirVec4 *rows, uint8_t *block);

CirGpuStencil cir_link_stencil(const CirStencil *stencil);
