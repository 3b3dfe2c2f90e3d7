// Several lists of commands in one frame, each recorded by a thread of its own.
#include <string.h>

#include "fixture.h"
#include "platform/thread.h"

enum {
    LIST_COUNT = 4
};

typedef struct Painter {
    CirThread thread;
    CirGpu *gpu;
    CirGpuCommands *commands;
    CirGpuTexture target;
    CirGpuPipeline pipeline;
    uint32_t index;
} Painter;

// Paints from its own column to the right edge, with the three bits of its number as the colour.
static void paint(void *context)
{
    const Painter *painter = context;
    CirGpuCommands *commands = painter->commands;
    const uint32_t number = painter->index + 1;
    const float color[4] = {number >> 2 & 1, number >> 1 & 1, number & 1, 1};

    // So much that the pool grows while other threads use it.
    CirGpuTransient uniforms = cir_gpu_transient(painter->gpu, 1 << 20);
    memcpy(uniforms.memory, color, sizeof color);
    uniforms.range.size = sizeof color;

    const CirGpuState drawn = CIR_GPU_STATE_COLOR_TARGET;
    const CirGpuBarrier barrier = {painter->target, .before = drawn, .after = drawn};
    cir_gpu_begin_scope(commands, (char[]){(char)('a' + painter->index), 0});
    cir_gpu_barriers(commands, &barrier, 1);
    cir_gpu_begin_pass(commands, &(CirGpuPassDesc){{{painter->target}}, 1});
    cir_gpu_set_scissor(commands, (CirGpuArea){painter->index, 0, SIDE - painter->index, SIDE});
    cir_gpu_bind_pipeline(commands, painter->pipeline);
    cir_gpu_bind_buffer(commands, 0, uniforms.range);
    cir_gpu_draw(commands, &(CirGpuDraw){.count = 3});
    cir_gpu_end_pass(commands);
    cir_gpu_end_scope(commands);
}

static CirGpuImage paint_on_threads(Fixture *fixture)
{
    const CirGpuPipelineDesc desc = {.slots = {CIR_GPU_SLOT_UNIFORM_BUFFER}};
    const CirGpuPipeline pipeline =
        make_pipeline(fixture, desc, fill_vertex,
                      "layout(binding = 0) uniform Block { vec4 given; };\n"
                      "layout(location = 0) out vec4 color;\n"
                      "void main() { color = given; }\n");

    begin_frame(fixture);
    Painter painters[LIST_COUNT];
    for (uint32_t i = 0; i < LIST_COUNT; i++) {
        painters[i] = (Painter){.gpu = fixture->gpu,
                                cir_gpu_add_commands(fixture->gpu, NULL),
                                fixture->frame.back_buffer,
                                pipeline,
                                i};
        assert_non_null(painters[i].commands);
    }
    for (uint32_t i = LIST_COUNT; i-- > 0;) {
        assert_true(cir_thread_start(&painters[i].thread, paint, &painters[i], NULL));
    }
    for (uint32_t i = 0; i < LIST_COUNT; i++) {
        cir_thread_join(&painters[i].thread);
    }

    // The list that runs first is recorded last.
    cir_gpu_end_scope(painters[LIST_COUNT - 1].commands);
    cir_gpu_begin_scope(fixture->commands, "all");
    begin_back_pass(fixture);
    return finish_picture(fixture);
}

static void lists_run_in_order_with_their_scopes_and_counts(void **state)
{
    Fixture *fixture = *state;
    const uint32_t colors[LIST_COUNT] = {0x0000FF, 0x00FF00, 0x00FFFF, 0xFF0000};
    const CirGpuImage image = paint_on_threads(fixture);
    assert_int_equal(cir_gpu_stats(fixture->gpu).frame.draws, LIST_COUNT);

    uint32_t count = 0;
    const CirGpuTiming *timings = cir_gpu_timings(fixture->gpu, &count);
    assert_int_equal(count, 1 + LIST_COUNT);
    assert_string_equal(timings[0].name, "all");
    assert_true(timings[0].milliseconds > 0);
    for (uint32_t i = 0; i < LIST_COUNT; i++) {
        assert_int_equal(color_at(image, i, 0), colors[i]);
        assert_int_equal(timings[1 + i].name[0], 'a' + i);
        assert_int_equal(timings[1 + i].depth, 1);
        assert_true(timings[1 + i].milliseconds <= timings[0].milliseconds);
    }
}

static void states_are_followed_in_the_order_that_lists_run(void **state)
{
    Fixture *fixture = *state;
    paint_on_threads(fixture);
    assert_int_equal(cir_gpu_stats(fixture->gpu).validation_errors, 0);
    assert_contains(cir_buffer_text(&fixture->log), "back_buffer clear store\n"
                                                    "end pass\n"
                                                    "barrier back_buffer: color_target ->");

    const CirGpuBuffer buffer = make_buffer(fixture, (CirGpuBufferDesc){.size = 4});
    const CirGpuBarrier too_late = {.buffer = buffer, .after = CIR_GPU_STATE_COPY_TARGET};
    begin_frame(fixture);
    CirGpuCommands *earlier = cir_gpu_add_commands(fixture->gpu, NULL);
    cir_gpu_barriers(cir_gpu_add_commands(fixture->gpu, NULL), &too_late, 1);
    cir_gpu_clear_buffer(earlier, buffer);
    end_frame(fixture);
    fixture->expected_errors = 1;
}

int lists_tests(void)
{
    const struct CMUnitTest tests[] = {
        VULKAN_TEST(lists_run_in_order_with_their_scopes_and_counts),
        NULL_TEST(states_are_followed_in_the_order_that_lists_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
