// The checks and the filter that both back ends share, and the null back end's own.
#include "fixture.h"

// Checks that exactly one more validation error has been raised.
static void assert_misuse(Fixture *fixture)
{
    assert_int_equal(cir_gpu_stats(fixture->gpu).validation_errors, ++fixture->expected_errors);
}

static void the_log_holds_what_gets_past_the_filter(void **state)
{
    Fixture *fixture = *state;
    const CirGpuPipeline lit = make_fill(fixture, (CirGpuPipelineDesc){"lit"}, (CirVec4){0}, 0);

    begin_frame(fixture);
    begin_back_pass(fixture);
    for (uint32_t i = 0; i < 2; i++) {
        cir_gpu_set_cull(fixture->commands, CIR_GPU_CULL_BACK, false);
        draw_triangle(fixture, lit);
    }
    cir_gpu_end_pass(fixture->commands);
    end_frame(fixture);

    assert_string_equal(cir_buffer_text(&fixture->log),
                        "barrier back_buffer: none -> color_target\n"
                        "pass 16x16: back_buffer clear store\n"
                        "pipeline lit\n"
                        "draw 3 x 1\n"
                        "draw 3 x 1\n"
                        "end pass\n");
    assert_int_equal(cir_gpu_stats(fixture->gpu).frame.filtered, 2);
    assert_int_equal(cir_gpu_stats(fixture->gpu).frame.draws, 2);
}

static void missing_and_wrong_barriers_are_caught(void **state)
{
    Fixture *fixture = *state;
    const uint32_t usage = CIR_GPU_TEXTURE_COLOR_TARGET | CIR_GPU_TEXTURE_SAMPLED;
    const CirGpuTexture scene =
        make_texture(fixture, (CirGpuTextureDesc){"scene", .format = CIR_PIXEL_R8, .usage = usage});
    const CirGpuPipelineDesc desc = {.slots = {CIR_GPU_SLOT_TEXTURE}};

    begin_frame(fixture);
    move_texture(fixture, scene, CIR_GPU_STATE_SAMPLED, CIR_GPU_STATE_COLOR_TARGET);
    assert_misuse(fixture);
    move_texture(fixture, scene, CIR_GPU_STATE_COLOR_TARGET, CIR_GPU_STATE_STORAGE_COMPUTE);
    assert_misuse(fixture);

    for (uint32_t i = 0; i < 2; i++) {
        cir_gpu_begin_pass(fixture->commands, &(CirGpuPassDesc){{{scene}}, 1});
        cir_gpu_end_pass(fixture->commands);
    }
    assert_misuse(fixture);

    begin_back_pass(fixture);
    cir_gpu_bind_texture(fixture->commands, 0, scene, make_sampler(fixture, (CirSamplerDesc){0}));
    draw_triangle(fixture, make_fill(fixture, desc, (CirVec4){0}, 0));
    assert_misuse(fixture);
    finish_picture(fixture);
}

static void misuse_is_counted_and_skipped(void **state)
{
    Fixture *fixture = *state;
    const CirGpuBuffer stale = make_buffer(fixture, (CirGpuBufferDesc){.size = 4});
    cir_gpu_destroy_buffer(fixture->gpu, stale);
    const CirGpuBuffer indices = make_buffer(fixture, (CirGpuBufferDesc){.size = 4, .data = "abc"});
    assert_int_equal(indices.index, stale.index);
    cir_gpu_destroy_buffer(fixture->gpu, stale);
    assert_misuse(fixture);

    const CirGpuPipelineDesc slotted = {.slots = {CIR_GPU_SLOT_UNIFORM_BUFFER}};
    const CirGpuPipelineDesc deep = {.depth_format = CIR_PIXEL_D16};
    begin_frame(fixture);
    draw_triangle(fixture, make_fill(fixture, (CirGpuPipelineDesc){0}, (CirVec4){0}, 0));
    assert_misuse(fixture);

    begin_back_pass(fixture);
    cir_gpu_bind_index_buffer(fixture->commands, indices, 0, 2);
    cir_gpu_draw_indexed(fixture->commands, &(CirGpuDraw){.count = 3});
    assert_misuse(fixture);
    draw_triangle(fixture, make_fill(fixture, slotted, (CirVec4){0}, 0));
    assert_misuse(fixture);
    draw_triangle(fixture, make_fill(fixture, deep, (CirVec4){0}, 0));
    assert_misuse(fixture);

    end_frame(fixture);
    assert_misuse(fixture);
    assert_int_equal(cir_gpu_stats(fixture->gpu).frame.draws, 0);
}

static void the_back_buffer_follows_its_size(void **state)
{
    Fixture *fixture = *state;
    cir_gpu_set_off_screen_size(fixture->gpu, 0, 0);
    assert_true(cir_gpu_begin_frame(fixture->gpu, &fixture->frame, NULL));
    assert_null(fixture->frame.commands);

    cir_gpu_set_off_screen_size(fixture->gpu, 40, 30);
    begin_frame(fixture);
    end_frame(fixture);
    assert_contains(cir_buffer_text(&fixture->log), "pass 40x30: back_buffer clear store");
}

static void equal_samplers_are_one(void **state)
{
    const CirSamplerDesc repeat = {.wrap_u = CIR_WRAP_REPEAT};
    const uint32_t index = make_sampler(*state, repeat).index;
    assert_int_not_equal(make_sampler(*state, (CirSamplerDesc){0}).index, index);
    assert_int_equal(make_sampler(*state, repeat).index, index);
}

int null_tests(void)
{
    const struct CMUnitTest tests[] = {
        NULL_TEST(the_log_holds_what_gets_past_the_filter),
        NULL_TEST(missing_and_wrong_barriers_are_caught),
        NULL_TEST(misuse_is_counted_and_skipped),
        NULL_TEST(the_back_buffer_follows_its_size),
        NULL_TEST(equal_samplers_are_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
