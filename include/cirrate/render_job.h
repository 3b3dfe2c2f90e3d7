// cirrate/render_job.h: work on the CPU that fills a buffer or a texture of a render_config.
//
//     static bool fill_ramp(const CirRenderJobCall *call, CirError *error)
//     {
//         ... write `call->size` bytes to `call->memory` ...
//         return true;
//     }
//     const CirModifierType ramp_job = {&ramp_type, .fill = fill_ramp}; // List it in a module.
//
// A config then runs it with { type = "job"  run = { type = "ramp" }  output = "ramp" }.
// Threads: it runs on any worker, beside other jobs, so it writes nothing but `memory`.
#pragma once

#include "cirrate/error.h"

typedef struct CirRenderJobCall {
    const void *job; // Its value in the config: the struct that its type describes.
    void *memory; // Write all of it, and never read it. An image is rows, with the top one first.
    size_t size;
    uint32_t width; // Of an image. A buffer is 1 by 1.
    uint32_t height;
    const char *format; // As a config writes it; "none" for a storage buffer.
    uint32_t texel_size;
    uint32_t frame_number;
    float time; // As shaders see it.
} CirRenderJobCall;
