#include "fixture.h"

#include <shaderc/shaderc.h>
#include <stdlib.h>
#include <string.h>

const char fill_vertex[] = "layout(constant_id = 0) const float depth = 0;\n"
                           "layout(location = 0) out vec2 uv;\n"
                           "void main() {\n"
                           "    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2;\n"
                           "    uv = vec2(corner.x, 1 - corner.y);\n"
                           "    gl_Position = vec4(corner * 2 - 1, depth, 1);\n"
                           "}\n";

const char color_fragment[] = "layout(constant_id = 0) const float r = 1;\n"
                              "layout(constant_id = 1) const float g = 1;\n"
                              "layout(constant_id = 2) const float b = 1;\n"
                              "layout(constant_id = 3) const float a = 1;\n"
                              "layout(location = 0) out vec4 color;\n"
                              "void main() { color = vec4(r, g, b, a); }\n";

void assert_done(bool is_done, const CirError *error)
{
    if (!is_done) {
        fail_msg("%s", error->message);
    }
}

Fixture *open_fixture(CirGpuDesc desc)
{
    Fixture *fixture = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    fixture->arena.heap = &fixture->heap;
    fixture->log.heap = &fixture->heap;
    desc.width = SIDE;
    desc.height = SIDE;
    desc.validate = true;
    desc.log = &fixture->log;

    CirError error = {0};
    fixture->gpu = cir_gpu_create(&fixture->heap, &desc, &error);
    assert_done(fixture->gpu != NULL, &error);
    return fixture;
}

int open_vulkan(void **state)
{
    *state = open_fixture((CirGpuDesc){0});
    return 0;
}

int open_null(void **state)
{
    *state = open_fixture((CirGpuDesc){.backend = CIR_GPU_NULL});
    return 0;
}

int close_fixture(void **state)
{
    Fixture *fixture = *state;
    const uint32_t errors = cir_gpu_destroy(fixture->gpu);
    cir_arena_free(&fixture->arena);
    cir_buffer_free(&fixture->log);

    assert_int_equal(errors, fixture->expected_errors);
    assert_int_equal(fixture->heap.live_bytes, 0);
    free(fixture);
    return 0;
}

CirGpuShader compile_shader(Fixture *fixture, const char *stage, const char *source)
{
    // Starting the compiler takes far longer than any of these shaders, so the tests share one.
    static shaderc_compiler_t compiler;
    if (compiler == NULL) {
        compiler = shaderc_compiler_initialize();
    }

    const char *text = cir_arena_format(
        &fixture->arena, "#version 450\n#pragma shader_stage(%s)\n%s", stage, source);
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        compiler, text, strlen(text), shaderc_glsl_infer_from_source, stage, "main", NULL);
    assert_string_equal(shaderc_result_get_error_message(result), "");

    const size_t size = shaderc_result_get_length(result);
    const void *code = cir_arena_copy(&fixture->arena, shaderc_result_get_bytes(result), size);
    shaderc_result_release(result);
    return (CirGpuShader){code, size};
}

static void set_code(Fixture *fixture, CirGpuShader *shader, const char *stage, const char *source)
{
    const CirGpuShader compiled = compile_shader(fixture, stage, source);
    shader->code = compiled.code;
    shader->size = compiled.size;
}

CirGpuPipeline make_pipeline(Fixture *fixture, CirGpuPipelineDesc desc, const char *vertex,
                             const char *fragment)
{
    if (vertex != NULL) {
        set_code(fixture, &desc.vertex, "vertex", vertex);
    }
    if (fragment != NULL) {
        set_code(fixture, &desc.fragment, "fragment", fragment);
    }
    if (desc.color_count == 0 && desc.depth_format == CIR_PIXEL_NONE) {
        desc.colors[desc.color_count++].format = cir_gpu_info(fixture->gpu)->back_buffer_format;
    }

    CirError error = {0};
    const CirGpuPipeline pipeline = cir_gpu_create_pipeline(fixture->gpu, &desc, &error);
    assert_done(pipeline.generation != 0, &error);
    return pipeline;
}

CirGpuPipeline make_fill(Fixture *fixture, CirGpuPipelineDesc desc, CirVec4 color, float depth)
{
    const CirGpuConstant at = {0, .number = depth};
    const CirGpuConstant channels[] = {{0, .number = color.x},
                                       {1, .number = color.y},
                                       {2, .number = color.z},
                                       {3, .number = color.w}};
    desc.vertex = (CirGpuShader){.constants = &at, .constant_count = 1};
    desc.fragment = (CirGpuShader){.constants = channels, .constant_count = 4};
    return make_pipeline(fixture, desc, fill_vertex, color_fragment);
}

CirGpuTexture make_texture(Fixture *fixture, CirGpuTextureDesc desc)
{
    if (desc.width == 0) {
        desc.width = SIDE;
        desc.height = SIDE;
    }

    CirError error = {0};
    const CirGpuTexture texture = cir_gpu_create_texture(fixture->gpu, &desc, &error);
    assert_done(texture.generation != 0, &error);
    return texture;
}

CirGpuBuffer make_buffer(Fixture *fixture, CirGpuBufferDesc desc)
{
    CirError error = {0};
    const CirGpuBuffer buffer = cir_gpu_create_buffer(fixture->gpu, &desc, &error);
    assert_done(buffer.generation != 0, &error);
    return buffer;
}

CirGpuSampler make_sampler(Fixture *fixture, CirSamplerDesc desc)
{
    CirError error = {0};
    const CirGpuSampler sampler = cir_gpu_sampler(fixture->gpu, &desc, &error);
    assert_done(sampler.generation != 0, &error);
    return sampler;
}

void begin_frame(Fixture *fixture)
{
    CirError error = {0};
    assert_done(cir_gpu_begin_frame(fixture->gpu, &fixture->frame, &error), &error);
    fixture->commands = fixture->frame.commands;
    assert_non_null(fixture->commands);
}

void end_frame(Fixture *fixture)
{
    CirError error = {0};
    assert_done(cir_gpu_end_frame(fixture->gpu, &error), &error);
}

void move_texture(Fixture *fixture, CirGpuTexture texture, CirGpuState before, CirGpuState after)
{
    const CirGpuBarrier barrier = {texture, .before = before, .after = after};
    cir_gpu_barriers(fixture->commands, &barrier, 1);
}

void begin_back_pass(Fixture *fixture)
{
    const CirGpuTexture target = fixture->frame.back_buffer;
    const CirGpuPassDesc pass = {.colors = {{target, CIR_GPU_LOAD_CLEAR}}, .color_count = 1};
    move_texture(fixture, target, CIR_GPU_STATE_NONE, CIR_GPU_STATE_COLOR_TARGET);
    cir_gpu_begin_pass(fixture->commands, &pass);
}

void draw_triangle(Fixture *fixture, CirGpuPipeline pipeline)
{
    cir_gpu_bind_pipeline(fixture->commands, pipeline);
    cir_gpu_draw(fixture->commands, &(CirGpuDraw){.count = 3});
}

CirGpuImage finish_picture(Fixture *fixture)
{
    cir_gpu_end_pass(fixture->commands);
    cir_gpu_request_capture(fixture->gpu);
    end_frame(fixture);

    CirError error = {0};
    CirGpuImage image = {0};
    assert_done(cir_gpu_read_capture(fixture->gpu, &fixture->arena, &image, &error), &error);
    return image;
}

CirGpuImage read_texture(Fixture *fixture, CirGpuTextureRead read)
{
    CirError error = {0};
    CirGpuImage image = {0};
    assert_done(cir_gpu_read_texture(fixture->gpu, &read, &fixture->arena, &image, &error), &error);
    return image;
}

uint32_t color_at(CirGpuImage image, uint32_t x, uint32_t y)
{
    assert_true(x < image.width && y < image.height);
    const uint8_t *pixel = image.pixels + 4 * (y * image.width + x);
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}
