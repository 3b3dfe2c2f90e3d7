// What Vulkan draws, in pixels worked out by hand.
#include <string.h>

#include "fixture.h"

static const char shape_vertex[] = "layout(location = 0) in vec2 position;\n"
                                   "layout(location = 1) in vec2 shift;\n"
                                   "layout(location = 2) in vec4 tint;\n"
                                   "layout(location = 0) out vec4 vertex_color;\n"
                                   "void main() {\n"
                                   "    vertex_color = tint;\n"
                                   "    gl_Position = vec4(position + shift, 0, 1);\n"
                                   "}\n";
static const char shape_fragment[] = "layout(location = 0) in vec4 vertex_color;\n"
                                     "layout(location = 0) out vec4 color;\n"
                                     "void main() { color = vertex_color; }\n";

static void y_points_up_and_streams_step_as_declared(void **state)
{
    Fixture *fixture = *state;
    const struct {
        float corners[4][2];
        uint16_t tint[4];
        uint16_t indices[6];
    } mesh = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, {0, 65535, 0, 65535}, {0, 1, 2, 0, 2, 3}};
    const CirGpuBuffer buffer =
        make_buffer(fixture, (CirGpuBufferDesc){.size = sizeof mesh, .data = &mesh});
    const CirGpuPipelineDesc desc = {
        .attributes = {{0, CIR_GPU_FLOAT2, 0, 0},
                       {1, CIR_GPU_FLOAT2, 0, 1},
                       {2, CIR_GPU_UNORM16X4, 0, 3}},
        .attribute_count = 3,
        .per_instance[1] = true,
    };
    const CirGpuPipeline pipeline = make_pipeline(fixture, desc, shape_vertex, shape_fragment);

    // The first instance is skipped; the others fill the top left and the bottom right.
    begin_frame(fixture);
    const float shifts[3][2] = {{0, 0}, {-1, 0}, {0, -1}};
    const CirGpuTransient instances = cir_gpu_transient(fixture->gpu, sizeof shifts);
    memcpy(instances.memory, shifts, sizeof shifts);

    CirGpuCommands *commands = fixture->commands;
    begin_back_pass(fixture);
    cir_gpu_bind_pipeline(commands, pipeline);
    cir_gpu_set_cull(commands, CIR_GPU_CULL_BACK, false);
    cir_gpu_bind_vertex_buffer(commands, 0, buffer, 0, 8);
    cir_gpu_bind_vertex_buffer(commands, 1, instances.range.buffer, instances.range.offset, 8);
    cir_gpu_bind_vertex_buffer(commands, 3, buffer, 32, 0);
    cir_gpu_bind_index_buffer(commands, buffer, 40, 2);
    cir_gpu_draw_indexed(commands, &(CirGpuDraw){6, .instance_count = 2, .first_instance = 1});

    const CirGpuImage image = finish_picture(fixture);
    assert_int_equal(color_at(image, 3, 4), 0x00ff00);
    assert_int_equal(color_at(image, 11, 12), 0x00ff00);
    assert_int_equal(color_at(image, 11, 4), 0);
    assert_int_equal(color_at(image, 3, 12), 0);
    assert_int_equal(cir_gpu_stats(fixture->gpu).frame.triangles, 4);
}

static void lines_and_points_draw_around_a_pipeline_with_no_vertices(void **state)
{
    Fixture *fixture = *state;
    const char *vertex =
        "layout(location = 0) in vec2 pixel;\n"
        "void main() {\n"
        "    gl_Position = vec4((pixel + 0.5) / vec2(8, -8) + vec2(-1, 1), 0, 1);\n"
        "    gl_PointSize = 1;\n"
        "}\n";
    CirGpuPipelineDesc desc = {.attributes = {{0, CIR_GPU_FLOAT2, 0, 2}}, .attribute_count = 1};
    desc.topology = CIR_GPU_LINES;
    const CirGpuPipeline lines = make_pipeline(fixture, desc, vertex, color_fragment);
    desc.topology = CIR_GPU_POINTS;
    const CirGpuPipeline points = make_pipeline(fixture, desc, vertex, color_fragment);
    const CirGpuPipelineDesc adding = {.colors[0].blend = CIR_GPU_BLEND_ADD};
    const CirGpuPipeline blue = make_fill(fixture, adding, (CirVec4){{0, 0, 1, 1}}, 0);

    const float pixels[][2] = {{2, 3}, {12, 3}, {5, 9}};
    const CirGpuBuffer buffer =
        make_buffer(fixture, (CirGpuBufferDesc){.size = sizeof pixels, .data = pixels});

    begin_frame(fixture);
    begin_back_pass(fixture);
    cir_gpu_bind_vertex_buffer(fixture->commands, 2, buffer, 0, sizeof pixels[0]);
    cir_gpu_bind_pipeline(fixture->commands, lines);
    cir_gpu_draw(fixture->commands, &(CirGpuDraw){.count = 2});
    draw_triangle(fixture, blue);
    cir_gpu_bind_pipeline(fixture->commands, points);
    cir_gpu_draw(fixture->commands, &(CirGpuDraw){.count = 1, .first = 2});

    const CirGpuImage image = finish_picture(fixture);
    assert_int_equal(color_at(image, 7, 3), 0xffffff);
    assert_int_equal(color_at(image, 5, 9), 0xffffff);
    assert_int_equal(color_at(image, 6, 9), 0x0000ff);
}

static void culling_follows_the_winding(void **state)
{
    Fixture *fixture = *state;
    const CirGpuPipeline white =
        make_fill(fixture, (CirGpuPipelineDesc){0}, (CirVec4){{1, 1, 1}}, 0);

    for (uint32_t i = 0; i < 4; i++) {
        const bool culls_front = (i & 1) != 0;
        const bool clockwise = (i & 2) != 0;
        begin_frame(fixture);
        begin_back_pass(fixture);
        cir_gpu_set_cull(fixture->commands, culls_front ? CIR_GPU_CULL_FRONT : CIR_GPU_CULL_BACK,
                         clockwise);
        draw_triangle(fixture, white);
        assert_int_equal(color_at(finish_picture(fixture), 8, 8),
                         culls_front == clockwise ? 0xffffff : 0);
    }
}

static void blends_follow_their_formulas(void **state)
{
    Fixture *fixture = *state;
    const CirPixelFormat format = CIR_PIXEL_R32G32B32A32F;
    const CirGpuTexture target = make_texture(
        fixture, (CirGpuTextureDesc){.format = format, .usage = CIR_GPU_TEXTURE_COLOR_TARGET});

    // A source of 0.5 with alpha 0.25, over 0.75.
    const float expected[] = {0.5f, 0.6875f, 1.0625f, 1.25f, 0.375f};
    for (CirGpuBlend blend = 0; blend < CIR_COUNT(expected); blend++) {
        const CirGpuPipelineDesc desc = {.colors = {{format, blend, CIR_GPU_GREEN}},
                                         .color_count = 1};
        const CirGpuPassDesc pass = {
            .colors = {{target, CIR_GPU_LOAD_CLEAR, .clear = {{0.75f, 0.75f, 0, 1}}}},
            .color_count = 1};
        begin_frame(fixture);
        move_texture(fixture, target, CIR_GPU_STATE_NONE, CIR_GPU_STATE_COLOR_TARGET);
        cir_gpu_begin_pass(fixture->commands, &pass);
        draw_triangle(fixture, make_fill(fixture, desc, (CirVec4){{0.5f, 0.5f, 0, 0.25f}}, 0));
        cir_gpu_end_pass(fixture->commands);
        end_frame(fixture);

        const CirGpuTextureRead read = {target, CIR_GPU_STATE_COLOR_TARGET};
        const float *texel = (const float *)read_texture(fixture, read).pixels;
        assert_float_equal(texel[0], expected[blend], 1e-6f);
        assert_float_equal(texel[1], 0.75f, 0);
    }
}

static void the_nearest_depth_wins_and_can_be_sampled(void **state)
{
    Fixture *fixture = *state;
    const CirGpuPipeline show = make_pipeline(
        fixture, (CirGpuPipelineDesc){.slots[5] = CIR_GPU_SLOT_TEXTURE}, fill_vertex,
        "layout(binding = 5) uniform sampler2D depth; layout(location = 0) in vec2 uv;\n"
        "layout(location = 0) out vec4 color; void main() { color = texture(depth, uv).rrrr; }");
    const CirGpuSampler nearest =
        make_sampler(fixture, (CirSamplerDesc){CIR_FILTER_NEAREST, CIR_MIP_FILTER_NONE});

    const CirPixelFormat formats[] = {CIR_PIXEL_D16, CIR_PIXEL_D32F, CIR_PIXEL_D24S8};
    CirGpuTexture depth = {0};
    for (uint32_t i = 0; i < CIR_COUNT(formats); i++) {
        const uint32_t usage = CIR_GPU_TEXTURE_DEPTH_TARGET | CIR_GPU_TEXTURE_SAMPLED;
        const CirGpuPipelineDesc desc = {
            .depth_format = formats[i], .depth_test = CIR_COMPARE_LESS, .depth_write = true};
        depth = make_texture(fixture, (CirGpuTextureDesc){.format = formats[i], .usage = usage});

        begin_frame(fixture);
        move_texture(fixture, depth, CIR_GPU_STATE_NONE, CIR_GPU_STATE_COPY_TARGET);
        cir_gpu_clear_texture(fixture->commands, depth, (CirVec4){{1}});
        move_texture(fixture, depth, CIR_GPU_STATE_COPY_TARGET, CIR_GPU_STATE_DEPTH_TARGET);
        cir_gpu_begin_pass(fixture->commands,
                           &(CirGpuPassDesc){.depth = {depth}, .area = {2, 1, 4, 3}});
        draw_triangle(fixture, make_fill(fixture, desc, (CirVec4){0}, 0.25f));
        draw_triangle(fixture, make_fill(fixture, desc, (CirVec4){0}, 0.5f));
        cir_gpu_end_pass(fixture->commands);

        move_texture(fixture, depth, CIR_GPU_STATE_DEPTH_TARGET, CIR_GPU_STATE_SAMPLED_GRAPHICS);
        begin_back_pass(fixture);
        cir_gpu_bind_texture(fixture->commands, 5, depth, nearest);
        draw_triangle(fixture, show);

        // sRGB encodes 0.25 as 137. Outside the area the cleared value stays.
        const CirGpuImage image = finish_picture(fixture);
        assert_in_range(color_at(image, 2, 1) & 255, 136, 138);
        assert_in_range(color_at(image, 5, 3) & 255, 136, 138);
        assert_int_equal(color_at(image, 6, 3), 0xffffff);
        assert_int_equal(color_at(image, 5, 4), 0xffffff);
    }

    const CirGpuTextureRead read = {depth, CIR_GPU_STATE_SAMPLED_GRAPHICS};
    assert_float_equal(((const float *)read_texture(fixture, read).pixels)[SIDE + 2], 0.25f, 1e-6f);
}

// Draws the value of a GLSL expression that reads `image`, and gives the colour at the top right.
static uint32_t sample(Fixture *fixture, CirGpuTextureDesc desc, const char *type,
                       const char *value)
{
    const char *fragment =
        cir_arena_format(&fixture->arena,
                         "layout(binding = 0) uniform %s image; layout(location = 0) in vec2 uv;\n"
                         "layout(location = 0) out vec4 color; void main() { color = %s; }",
                         type, value);
    const CirGpuPipelineDesc slots = {.slots = {CIR_GPU_SLOT_TEXTURE}};
    const CirGpuPipeline pipeline = make_pipeline(fixture, slots, fill_vertex, fragment);

    // Made and destroyed within the frame that uses it.
    begin_frame(fixture);
    const CirGpuTexture texture = make_texture(fixture, desc);
    const CirSamplerDesc sampler = {CIR_FILTER_NEAREST, CIR_MIP_FILTER_NEAREST, CIR_WRAP_REPEAT};
    begin_back_pass(fixture);
    cir_gpu_bind_texture(fixture->commands, 0, texture, make_sampler(fixture, sampler));
    draw_triangle(fixture, pipeline);
    cir_gpu_destroy_texture(fixture->gpu, texture);
    cir_gpu_destroy_pipeline(fixture->gpu, pipeline);
    return color_at(finish_picture(fixture), SIDE - 1, 0);
}

static void texels_come_from_their_place_in_the_data(void **state)
{
    // Texel i is pure red of value 8i, which an sRGB target gives back unchanged.
    uint8_t texels[30][4] = {0};
    for (uint32_t i = 0; i < CIR_COUNT(texels); i++) {
        texels[i][0] = (uint8_t)(8 * i);
    }
    CirGpuTextureDesc desc = {
        .format = CIR_PIXEL_R8G8B8A8_SRGB, .width = 2, .height = 2, .mip_count = 2, .data = texels};

    desc.data_size = 5 * 4;
    assert_int_equal(sample(*state, desc, "sampler2D", "texture(image, uv)") >> 16, 8 * 1);
    assert_int_equal(sample(*state, desc, "sampler2D", "texture(image, uv + .5)") >> 16, 8 * 2);
    assert_int_equal(sample(*state, desc, "sampler2D", "textureLod(image, uv, 1)") >> 16, 8 * 4);

    desc.shape = CIR_TEXTURE_ARRAY;
    desc.layer_count = 3;
    desc.data_size = 15 * 4;
    assert_int_equal(sample(*state, desc, "sampler2DArray", "texture(image, vec3(uv, 2))") >> 16,
                     8 * 9);

    desc.shape = CIR_TEXTURE_CUBE;
    desc.layer_count = 6;
    desc.data_size = 30 * 4;
    const char *below = "textureLod(image, vec3(0, -1, 0), 1)";
    assert_int_equal(sample(*state, desc, "samplerCube", below) >> 16, 8 * 27);

    // Two BC1 blocks of one colour each, red and blue, for an image of no whole number of blocks.
    const uint16_t blocks[2][4] = {{0xf800}, {0x001f}};
    const CirGpuTextureDesc compressed = {
        .format = CIR_PIXEL_BC1, .width = 6, .height = 3, .data = blocks, .data_size = 16};
    assert_int_equal(sample(*state, compressed, "sampler2D", "texture(image, uv)"), 0x0000ff);
}

static void compute_writes_images_and_buffers(void **state)
{
    Fixture *fixture = *state;
    const CirGpuPipelineDesc desc = {
        .slots = {CIR_GPU_SLOT_UNIFORM_BUFFER, CIR_GPU_SLOT_STORAGE_BUFFER,
                  CIR_GPU_SLOT_STORAGE_IMAGE},
        .compute = compile_shader(fixture, "compute",
                                  "layout(binding = 0) uniform Step { uint amount; };\n"
                                  "layout(binding = 1) buffer Sums { uint sums[]; };\n"
                                  "layout(binding = 2, r32ui) uniform uimage2D image;\n"
                                  "void main() {\n"
                                  "    uint x = gl_GlobalInvocationID.x;\n"
                                  "    sums[x] += amount * x;\n"
                                  "    imageStore(image, ivec2(x, 0), uvec4(sums[x] + 1));\n"
                                  "}\n"),
    };
    const CirGpuPipeline pipeline = make_pipeline(fixture, desc, NULL, NULL);
    const CirGpuBuffer sums =
        make_buffer(fixture, (CirGpuBufferDesc){.size = 12, .usage = CIR_GPU_BUFFER_STORAGE});
    const CirGpuTexture image = make_texture(
        fixture, (CirGpuTextureDesc){.format = CIR_PIXEL_R32UI, .usage = CIR_GPU_TEXTURE_STORAGE});

    begin_frame(fixture);
    CirGpuCommands *commands = fixture->commands;
    CirGpuState before = CIR_GPU_STATE_COPY_TARGET;
    cir_gpu_barriers(commands,
                     (CirGpuBarrier[]){{image, .after = before}, {.buffer = sums, .after = before}},
                     2);
    cir_gpu_clear_buffer(commands, sums);
    cir_gpu_clear_texture(commands, image, (CirVec4){{7}});

    for (uint32_t amount = 10; amount <= 100; amount *= 10) {
        const CirGpuState after = CIR_GPU_STATE_STORAGE_COMPUTE;
        const CirGpuBarrier barriers[] = {{image, {0}, before, after}, {{0}, sums, before, after}};
        cir_gpu_barriers(commands, barriers, 2);
        before = after;

        const CirGpuTransient step = cir_gpu_transient(fixture->gpu, sizeof amount);
        memcpy(step.memory, &amount, sizeof amount);
        cir_gpu_bind_pipeline(commands, pipeline);
        cir_gpu_bind_buffer(commands, 0, step.range);
        cir_gpu_bind_buffer(commands, 1, (CirGpuRange){sums});
        cir_gpu_bind_storage_image(commands, 2, image);
        cir_gpu_dispatch(commands, 3, 1, 1);
    }
    end_frame(fixture);

    uint32_t values[2];
    assert_true(cir_gpu_read_buffer(fixture->gpu, (CirGpuRange){sums, 4}, values, NULL));
    assert_memory_equal(values, ((uint32_t[]){110, 220}), sizeof values);
    assert_memory_equal(read_texture(fixture, (CirGpuTextureRead){image, before}).pixels,
                        ((uint32_t[]){1, 111, 221, 7}), 16);
}

static void bindings_outlive_a_change_of_pipeline(void **state)
{
    Fixture *fixture = *state;
    const CirGpuSlotKind uniform = CIR_GPU_SLOT_UNIFORM_BUFFER;
    const char *fragment = "layout(binding = 3) uniform Tint { vec4 tint; };\n"
                           "layout(location = 0) out vec4 color; void main() { color = tint; }";
    CirGpuPipelineDesc desc = {.slots[3] = uniform};
    desc.colors[0].kept_channels = CIR_GPU_GREEN | CIR_GPU_BLUE;
    const CirGpuPipeline red = make_pipeline(fixture, desc, fill_vertex, fragment);
    desc.colors[0].kept_channels = CIR_GPU_RED | CIR_GPU_BLUE;
    const CirGpuPipeline green = make_pipeline(fixture, desc, fill_vertex, fragment);
    desc.colors[0].kept_channels = CIR_GPU_RED | CIR_GPU_GREEN;
    desc.slots[0] = uniform;
    const CirGpuPipeline blue = make_pipeline(fixture, desc, fill_vertex, fragment);

    begin_frame(fixture);
    const CirGpuTransient black = cir_gpu_transient(fixture->gpu, sizeof(CirVec4));
    const CirGpuTransient white = cir_gpu_transient(fixture->gpu, sizeof(CirVec4));
    *(CirVec4 *)black.memory = (CirVec4){0};
    *(CirVec4 *)white.memory = (CirVec4){{1, 1, 1, 1}};
    cir_gpu_bind_buffer(fixture->commands, 0, black.range);
    cir_gpu_bind_buffer(fixture->commands, 3, white.range);

    begin_back_pass(fixture);
    draw_triangle(fixture, red);
    draw_triangle(fixture, green);
    draw_triangle(fixture, blue);
    assert_int_equal(color_at(finish_picture(fixture), 0, 0), 0xffffff);
}

static void scopes_nest_and_are_timed(void **state)
{
    Fixture *fixture = *state;
    const CirGpuPipeline fill = make_fill(fixture, (CirGpuPipelineDesc){0}, (CirVec4){0}, 0);
    const char *const names[] = {"first", "second", "third", "fourth"};
    uint32_t count = 0;

    for (uint32_t i = 0; i < CIR_COUNT(names); i++) {
        begin_frame(fixture);
        cir_gpu_begin_scope(fixture->commands, names[i]);
        begin_back_pass(fixture);
        cir_gpu_begin_scope(fixture->commands, "inner");
        draw_triangle(fixture, fill);
        cir_gpu_end_scope(fixture->commands);
        cir_gpu_end_pass(fixture->commands);
        cir_gpu_end_scope(fixture->commands);
        end_frame(fixture);
    }
    assert_string_equal(cir_gpu_timings(fixture->gpu, &count)[0].name, "second");

    assert_true(cir_gpu_wait_idle(fixture->gpu, NULL));
    const CirGpuTiming *timings = cir_gpu_timings(fixture->gpu, &count);
    assert_int_equal(count, 2);
    assert_string_equal(timings[0].name, "fourth");
    assert_int_equal(timings[1].depth, 1);
    assert_true(timings[1].milliseconds > 0 && timings[0].milliseconds >= timings[1].milliseconds);
}

static void validation_counts_a_missing_barrier(void **state)
{
    Fixture *fixture = *state;
    const CirGpuBuffer buffer = make_buffer(fixture, (CirGpuBufferDesc){.size = 16});

    begin_frame(fixture);
    cir_gpu_clear_buffer(fixture->commands, buffer);
    cir_gpu_clear_buffer(fixture->commands, buffer);
    end_frame(fixture);
    fixture->expected_errors = 1;
    assert_int_equal(cir_gpu_stats(fixture->gpu).validation_errors, 1);
}

int drawing_tests(void)
{
    const struct CMUnitTest tests[] = {
        VULKAN_TEST(y_points_up_and_streams_step_as_declared),
        VULKAN_TEST(lines_and_points_draw_around_a_pipeline_with_no_vertices),
        VULKAN_TEST(culling_follows_the_winding),
        VULKAN_TEST(blends_follow_their_formulas),
        VULKAN_TEST(the_nearest_depth_wins_and_can_be_sampled),
        VULKAN_TEST(texels_come_from_their_place_in_the_data),
        VULKAN_TEST(compute_writes_images_and_buffers),
        VULKAN_TEST(bindings_outlive_a_change_of_pipeline),
        VULKAN_TEST(scopes_nest_and_are_timed),
        VULKAN_TEST(validation_counts_a_missing_barrier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
