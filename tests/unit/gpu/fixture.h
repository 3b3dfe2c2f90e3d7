// A device with validation on, and short ways to draw with it and look at the result.
#pragma once

#include "gpu/gpu.h"
#include "support/test.h"

enum {
    SIDE = 16 // Of the back buffer.
};

typedef struct Fixture {
    CirHeap heap;
    CirArena arena;
    CirBuffer log;
    CirGpu *gpu;
    CirGpuFrame frame;
    CirGpuCommands *commands;
    uint32_t expected_errors;
} Fixture;

// Covers the target with one counter-clockwise triangle at the depth in constant 0. Gives `uv`.
extern const char fill_vertex[];

// Writes the floats in constants 0 to 3.
extern const char color_fragment[];

// Set-ups and the tear-down, which checks the count of validation errors and the heap.
int open_vulkan(void **state);
int open_null(void **state);
int close_fixture(void **state);
Fixture *open_fixture(CirGpuDesc desc);

#define VULKAN_TEST(name) cmocka_unit_test_setup_teardown(name, open_vulkan, close_fixture)
#define NULL_TEST(name) cmocka_unit_test_setup_teardown(name, open_null, close_fixture)

// Fails the test with the error's message unless `is_done`.
void assert_done(bool is_done, const CirError *error);

// GLSL without its `#version` line. `stage` is "vertex", "fragment" or "compute".
CirGpuShader compile_shader(Fixture *fixture, const char *stage, const char *source);

// With no targets in `desc`, it draws to the back buffer.
CirGpuPipeline make_pipeline(Fixture *fixture, CirGpuPipelineDesc desc, const char *vertex,
                             const char *fragment);
CirGpuPipeline make_fill(Fixture *fixture, CirGpuPipelineDesc desc, CirVec4 color, float depth);
CirGpuTexture make_texture(Fixture *fixture, CirGpuTextureDesc desc);
CirGpuBuffer make_buffer(Fixture *fixture, CirGpuBufferDesc desc);
CirGpuSampler make_sampler(Fixture *fixture, CirSamplerDesc desc);

void begin_frame(Fixture *fixture);
void end_frame(Fixture *fixture);
void move_texture(Fixture *fixture, CirGpuTexture texture, CirGpuState before, CirGpuState after);

// Begins a pass that clears the back buffer to black.
void begin_back_pass(Fixture *fixture);
void draw_triangle(Fixture *fixture, CirGpuPipeline pipeline);

// Ends the pass and the frame, and gives the back buffer.
CirGpuImage finish_picture(Fixture *fixture);
CirGpuImage read_texture(Fixture *fixture, CirGpuTextureRead read);

// 0xRRGGBB
uint32_t color_at(CirGpuImage image, uint32_t x, uint32_t y);
