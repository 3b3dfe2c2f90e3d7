// Depth, stencil, several samples and tessellation.
#include <math.h>

#include "fixture.h"

static CirGpuTexture make_depth(Fixture *fixture, CirPixelFormat format, uint32_t samples)
{
    const uint32_t usage = CIR_GPU_TEXTURE_DEPTH_TARGET | CIR_GPU_TEXTURE_SAMPLED;
    return make_texture(fixture,
                        (CirGpuTextureDesc){.format = format, .usage = usage, .samples = samples});
}

static float depth_at(Fixture *fixture, CirGpuTexture texture, uint32_t x)
{
    const CirGpuTextureRead read = {texture, CIR_GPU_STATE_DEPTH_TARGET};
    return ((const float *)read_texture(fixture, read).pixels)[x];
}

static void depth_is_biased_and_clamped(void **state)
{
    Fixture *fixture = *state;
    const CirGpuTexture depth = make_depth(fixture, CIR_PIXEL_D32F, 1);
    const CirGpuPipelineDesc desc = {
        .depth_format = CIR_PIXEL_D32F, .depth_write = true, .depth_clamp = true};
    const CirGpuPipeline sloped =
        make_pipeline(fixture, desc,
                      "void main() {\n"
                      "    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2;\n"
                      "    gl_Position = vec4(corner * 2 - 1, corner.x / 2, 1);\n"
                      "}\n",
                      NULL);
    const CirGpuPipeline too_near = make_fill(fixture, desc, (CirVec4){0}, -3);

    begin_frame(fixture);
    move_texture(fixture, depth, CIR_GPU_STATE_NONE, CIR_GPU_STATE_DEPTH_TARGET);
    const CirGpuPassDesc pass = {.depth = {depth, CIR_GPU_LOAD_CLEAR, .clear = {.x = 1}}};
    cir_gpu_begin_pass(fixture->commands, &pass);
    cir_gpu_set_depth_bias(fixture->commands, (CirGpuDepthBias){.slope = 4});
    draw_triangle(fixture, sloped);
    cir_gpu_set_depth_bias(fixture->commands, (CirGpuDepthBias){0});
    cir_gpu_set_scissor(fixture->commands, (CirGpuArea){0, 0, 1, 1});
    draw_triangle(fixture, too_near);
    cir_gpu_set_scissor(fixture->commands, (CirGpuArea){0});
    cir_gpu_clear_area(fixture->commands,
                       &(CirGpuAreaClear){{9, 0, 1, 1}, .clears_depth = true, .depth = 0.75F});
    cir_gpu_end_pass(fixture->commands);
    end_frame(fixture);

    // Depth rises by 1/32 a pixel, and is taken at each one's centre.
    assert_true(fabsf(depth_at(fixture, depth, 5) - (5.5F + 4) / 32) < 1e-3F);
    assert_true(depth_at(fixture, depth, 0) == 0);
    assert_true(depth_at(fixture, depth, 9) == 0.75F);
}

// Leaves a depth of 0.5 everywhere, and a stencil of 7 in the left half.
static void mark_left_half(Fixture *fixture, CirGpuTexture depth)
{
    const CirGpuPipelineDesc desc = {.depth_format = CIR_PIXEL_D24S8,
                                     .stencil.pass = CIR_GPU_STENCIL_REPLACE};
    const CirGpuPassDesc pass = {
        .depth = {depth, CIR_GPU_LOAD_CLEAR, .clear = {.x = 0.5F, .y = 2}}};

    move_texture(fixture, depth, CIR_GPU_STATE_NONE, CIR_GPU_STATE_DEPTH_TARGET);
    cir_gpu_begin_pass(fixture->commands, &pass);
    cir_gpu_set_scissor(fixture->commands, (CirGpuArea){0, 0, SIDE / 2, SIDE});
    cir_gpu_set_stencil_reference(fixture->commands, 7);
    draw_triangle(fixture, make_pipeline(fixture, desc, fill_vertex, NULL));
    cir_gpu_end_pass(fixture->commands);
}

static void read_only_depth_is_tested_and_compared_at_once(void **state)
{
    Fixture *fixture = *state;
    const CirGpuTexture depth = make_depth(fixture, CIR_PIXEL_D24S8, 1);
    const CirGpuPipelineDesc desc = {
        .slots = {CIR_GPU_SLOT_TEXTURE},
        .colors = {{cir_gpu_info(fixture->gpu)->back_buffer_format}},
        .color_count = 1,
        .depth_format = CIR_PIXEL_D24S8,
        .depth_test = CIR_COMPARE_LESS,
        .stencil.test = CIR_COMPARE_EQUAL,
    };
    const CirGpuPipeline compare =
        make_pipeline(fixture, desc, fill_vertex,
                      "layout(binding = 0) uniform sampler2DShadow depth;\n"
                      "layout(location = 0) in vec2 uv;\n"
                      "layout(location = 0) out vec4 color;\n"
                      "void main() { color = vec4(texture(depth, vec3(uv, uv.y)), 0, 1, 1); }\n");
    const CirSamplerDesc less = {CIR_FILTER_NEAREST, CIR_MIP_FILTER_NONE,
                                 .compare = CIR_COMPARE_LESS};

    begin_frame(fixture);
    mark_left_half(fixture, depth);
    const CirGpuTexture target = fixture->frame.back_buffer;
    move_texture(fixture, depth, CIR_GPU_STATE_DEPTH_TARGET, CIR_GPU_STATE_DEPTH_READ);
    move_texture(fixture, target, CIR_GPU_STATE_NONE, CIR_GPU_STATE_COLOR_TARGET);
    const CirGpuPassDesc pass = {{{target, CIR_GPU_LOAD_CLEAR}}, 1, {depth, .read_only = true}};
    cir_gpu_begin_pass(fixture->commands, &pass);
    cir_gpu_bind_texture(fixture->commands, 0, depth, make_sampler(fixture, less));
    draw_triangle(fixture, compare);

    const CirGpuImage image = finish_picture(fixture);
    assert_int_equal(color_at(image, 2, 2), 0xFF00FF);
    assert_int_equal(color_at(image, 2, 13), 0x0000FF);
    assert_int_equal(color_at(image, 13, 2), 0);
}

static void samples_are_covered_by_alpha_and_resolved(void **state)
{
    Fixture *fixture = *state;
    const uint32_t samples = cir_gpu_sample_count(fixture->gpu, 3);
    assert_int_equal(samples, 4);

    CirGpuTextureDesc color = {.format = CIR_PIXEL_R8G8B8A8, .usage = CIR_GPU_TEXTURE_COLOR_TARGET};
    const CirGpuTexture resolved = make_texture(fixture, color);
    color.samples = samples;
    const CirGpuPassDesc pass = {
        .colors = {{make_texture(fixture, color), CIR_GPU_LOAD_CLEAR, .resolve = resolved}},
        .color_count = 1,
        .depth = {make_depth(fixture, CIR_PIXEL_D32F, samples), CIR_GPU_LOAD_CLEAR,
                  .clear = {.x = 0.25F}, .resolve = make_depth(fixture, CIR_PIXEL_D32F, 1)},
    };
    const CirGpuPipelineDesc desc = {
        .colors = {{color.format}},
        .color_count = 1,
        .depth_format = CIR_PIXEL_D32F,
        .samples = samples,
        .alpha_to_coverage = true,
    };

    begin_frame(fixture);
    move_texture(fixture, pass.colors[0].texture, CIR_GPU_STATE_NONE, CIR_GPU_STATE_COLOR_TARGET);
    move_texture(fixture, resolved, CIR_GPU_STATE_NONE, CIR_GPU_STATE_COLOR_TARGET);
    move_texture(fixture, pass.depth.texture, CIR_GPU_STATE_NONE, CIR_GPU_STATE_DEPTH_TARGET);
    move_texture(fixture, pass.depth.resolve, CIR_GPU_STATE_NONE, CIR_GPU_STATE_DEPTH_TARGET);
    cir_gpu_begin_pass(fixture->commands, &pass);
    draw_triangle(fixture, make_fill(fixture, desc, (CirVec4){.x = 1, .w = 0.5F}, 0));
    cir_gpu_end_pass(fixture->commands);
    end_frame(fixture);

    // Half of the four samples, give or take the one that a device may dither.
    const CirGpuTextureRead read = {resolved, CIR_GPU_STATE_COLOR_TARGET};
    assert_in_range(read_texture(fixture, read).pixels[0], 63, 192);
    assert_true(depth_at(fixture, pass.depth.resolve, 3) == 0.25F);
}

static void a_patch_is_divided_and_keeps_its_winding(void **state)
{
    Fixture *fixture = *state;
    const CirGpuPipelineDesc desc = {
        .tessellation_control = compile_shader(
            fixture, "tesscontrol",
            "layout(vertices = 3) out;\n"
            "void main() {\n"
            "    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;\n"
            "    gl_TessLevelInner[0] = 4;\n"
            "    gl_TessLevelOuter[gl_InvocationID] = 4;\n"
            "}\n"),
        .tessellation_evaluation =
            compile_shader(fixture, "tesseval",
                           "layout(triangles, ccw) in;\n"
                           "void main() {\n"
                           "    gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position,\n"
                           "                         gl_in[2].gl_Position) * gl_TessCoord;\n"
                           "    gl_Position.x += 1;\n"
                           "}\n"),
    };
    const CirGpuPipeline shifted = make_fill(fixture, desc, (CirVec4){.y = 1}, 0);
    assert_int_equal(cir_gpu_stats(fixture->gpu).pipelines_created, 1);

    begin_frame(fixture);
    begin_back_pass(fixture);
    cir_gpu_set_cull(fixture->commands, CIR_GPU_CULL_BACK, false);
    draw_triangle(fixture, shifted);

    const CirGpuImage image = finish_picture(fixture);
    assert_int_equal(color_at(image, 4, 8), 0);
    assert_int_equal(color_at(image, 12, 8), 0x00FF00);
}

int raster_tests(void)
{
    const struct CMUnitTest tests[] = {
        VULKAN_TEST(depth_is_biased_and_clamped),
        VULKAN_TEST(read_only_depth_is_tested_and_compared_at_once),
        VULKAN_TEST(samples_are_covered_by_alpha_and_resolved),
        VULKAN_TEST(a_patch_is_divided_and_keeps_its_winding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
