// render/device/technique.h: one pass, linked and built on the device, ready to be bound.
//
// A technique points into no resource, so it goes on drawing after a broken edit of its sources.
#pragma once

#include "render/device/device.h"
#include "render/link/link.h"

enum {
    CIR_PRIMITIVE_MODE_COUNT = CIR_PRIMITIVE_POINTS + 1,

    // Of a modifier whose pass has `marking`. It has the same vertex stage and bindings, passes
    // where it is nearer than the scene, and writes only the stencil.
    CIR_MARKING_PIPELINE = 1,

    // Of a pass that draws the canvas. Each draws lines, rectangles and at most one more kind of
    // quad. Only a software device has them: it runs the code for every kind at every pixel.
    CIR_PLAIN_CANVAS_PIPELINE = 1,
    CIR_BOX_CANVAS_PIPELINE,
    CIR_IMAGE_CANVAS_PIPELINE,

    CIR_TECHNIQUE_PIPELINE_COUNT,
};

typedef struct CirTechnique {
    CirArena arena;
    const CirLinkage *link;
    CirGpuPipeline pipelines[CIR_TECHNIQUE_PIPELINE_COUNT]; // A modifier draws with the first.
    uint64_t pipeline_keys[CIR_TECHNIQUE_PIPELINE_COUNT];
    CirGpuSampler samplers[CIR_GPU_MAX_SLOTS];
    CirGpuTexture stand_ins[CIR_GPU_MAX_SLOTS]; // For a slot whose image is not on the device.
} CirTechnique;

// All that some techniques are made from. They need making again when the hash is new.
typedef struct CirIngredients {
    uint64_t hash;
    bool are_loading;
} CirIngredients;

// Asks for the subject's programs, and adds them and the images that its pass reads.
void cir_ingredients_add_pass(CirIngredients *ingredients, CirDevice *device,
                              const CirLinkSubject *subject);

// Adds the version of a resource. Accepts the name 0.
void cir_ingredients_add(CirIngredients *ingredients, const CirDevice *device, CirName name);

// NULL if a program has failed, which the compiler has reported; or after reporting what is wrong.
CirTechnique *cir_technique_create(CirDevice *device, const CirLinkSubject *subject);

// Accepts NULL.
void cir_technique_destroy(CirDevice *device, CirTechnique *technique);
