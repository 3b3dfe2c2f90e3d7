// gpu/pipeline.h: shaders with the fixed state that they draw with. Handles work as in resources.h.
#pragma once

#include "gpu/resources.h"

enum {
    CIR_GPU_MAX_SLOTS = 32,
    CIR_GPU_MAX_ATTRIBUTES = 16,
    CIR_GPU_MAX_VERTEX_BUFFERS = 16,
    CIR_GPU_MAX_COLOR_TARGETS = 8,
    CIR_GPU_MAX_CONSTANTS = 64,
    CIR_GPU_MAX_PATCH_SIZE = 32,
};

typedef struct CirGpuPipeline {
    uint32_t index;
    uint32_t generation;
} CirGpuPipeline;

// The value of `layout(constant_id = id) const ...`. A bool is 0 or 1.
typedef struct CirGpuConstant {
    uint32_t id;
    union {
        uint32_t natural;
        int32_t integer;
        float number;
    };
} CirGpuConstant;

// SPIR-V whose entry point is `main`.
typedef struct CirGpuShader {
    const void *code; // Aligned to 4.
    size_t size;      // In bytes.
    const CirGpuConstant *constants;
    uint32_t constant_count;
} CirGpuShader;

typedef enum CirGpuSlotKind {
    CIR_GPU_SLOT_NONE,
    CIR_GPU_SLOT_UNIFORM_BUFFER,
    CIR_GPU_SLOT_STORAGE_BUFFER,
    CIR_GPU_SLOT_TEXTURE, // With its sampler.
    CIR_GPU_SLOT_STORAGE_IMAGE,
    CIR_GPU_SLOT_TEXEL_BUFFER, // A `samplerBuffer` or a `usamplerBuffer`.
} CirGpuSlotKind;

typedef enum CirGpuVertexFormat {
    CIR_GPU_FLOAT1,
    CIR_GPU_FLOAT2,
    CIR_GPU_FLOAT3,
    CIR_GPU_FLOAT4,
    CIR_GPU_SNORM16X4,
    CIR_GPU_UNORM16X4,
    CIR_GPU_UINT16X4,
    CIR_GPU_UNORM8X4,
} CirGpuVertexFormat;

typedef struct CirGpuAttribute {
    uint32_t location;
    CirGpuVertexFormat format;
    uint32_t offset; // Within one vertex; below 2048.
    uint32_t buffer; // The index that cir_gpu_bind_vertex_buffer is given.
} CirGpuAttribute;

typedef enum CirGpuTopology {
    CIR_GPU_TRIANGLES,
    CIR_GPU_LINES,
    CIR_GPU_POINTS, // The vertex shader must write gl_PointSize.
} CirGpuTopology;

typedef enum CirGpuBlend {
    CIR_GPU_BLEND_NONE,
    CIR_GPU_BLEND_ALPHA,         // source * alpha + target * (1 - alpha)
    CIR_GPU_BLEND_PREMULTIPLIED, // source + target * (1 - alpha)
    CIR_GPU_BLEND_ADD,           // source + target
    CIR_GPU_BLEND_MULTIPLY,      // source * target
} CirGpuBlend;

typedef enum CirGpuChannel {
    CIR_GPU_RED = 1 << 0,
    CIR_GPU_GREEN = 1 << 1,
    CIR_GPU_BLUE = 1 << 2,
    CIR_GPU_ALPHA = 1 << 3,
    CIR_GPU_ALL_CHANNELS = 15,
} CirGpuChannel;

typedef struct CirGpuColorTarget {
    CirPixelFormat format;
    CirGpuBlend blend;
    uint32_t kept_channels; // CirGpuChannel bits that are not written.
} CirGpuColorTarget;

typedef enum CirGpuStencilOp {
    CIR_GPU_STENCIL_KEEP,
    CIR_GPU_STENCIL_ZERO,
    CIR_GPU_STENCIL_REPLACE,   // With the reference.
    CIR_GPU_STENCIL_INCREMENT, // Stops at 255.
    CIR_GPU_STENCIL_DECREMENT, // Stops at 0.
    CIR_GPU_STENCIL_INVERT,
    CIR_GPU_STENCIL_INCREMENT_WRAP,
    CIR_GPU_STENCIL_DECREMENT_WRAP,
} CirGpuStencilOp;

// For both sides of a triangle. Zero neither tests nor writes; anything else needs D24S8.
typedef struct CirGpuStencil {
    CirCompare test; // `reference TEST stored`; see cir_gpu_set_stencil_reference.
    CirGpuStencilOp pass;
    CirGpuStencilOp fail;
    CirGpuStencilOp depth_fail;
    uint32_t read_mask;  // 0: 255.
    uint32_t write_mask; // 0: 255.
} CirGpuStencil;

typedef struct CirGpuPipelineDesc {
    const char *name;
    CirGpuSlotKind slots[CIR_GPU_MAX_SLOTS]; // Indexed by binding, all in set 0.

    // A compute pipeline has this shader, and none of what follows.
    CirGpuShader compute;

    CirGpuShader vertex;
    CirGpuShader fragment; // May be left out, to draw only depth.
    CirGpuAttribute attributes[CIR_GPU_MAX_ATTRIBUTES];
    uint32_t attribute_count;
    bool per_instance[CIR_GPU_MAX_VERTEX_BUFFERS]; // Indexed by vertex buffer.
    CirGpuTopology topology;

    // The formats must be those of the passes that it draws in.
    CirGpuColorTarget colors[CIR_GPU_MAX_COLOR_TARGETS];
    uint32_t color_count;
    CirPixelFormat depth_format;
    CirCompare depth_test;
    bool depth_write; // Works with no test too.
    bool depth_clamp; // Flattens what the near and far planes would cut. Needs has_depth_clamp.
    CirGpuStencil stencil;
    uint32_t samples;       // As its passes' targets have. 0: 1.
    bool alpha_to_coverage; // From the first colour. Does nothing with one sample.

    // Both or neither; they need has_tessellation. Draws are then of patches, whatever `topology`
    // says. As in OpenGL, `layout(ccw)` keeps the winding of a patch.
    CirGpuShader tessellation_control;
    CirGpuShader tessellation_evaluation;
    uint32_t patch_size; // Vertices in a patch. 0: 3.
} CirGpuPipelineDesc;

CirGpuPipeline cir_gpu_create_pipeline(CirGpu *gpu, const CirGpuPipelineDesc *desc,
                                       CirError *error);
void cir_gpu_destroy_pipeline(CirGpu *gpu, CirGpuPipeline pipeline);
