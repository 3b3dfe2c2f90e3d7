// What a graph derives: barriers, loads and stores, the passes that run, and shared memory.
#include "stage.h"

#include <stdio.h>
#include <string.h>

#define TARGET(name, keys) "{ name = \"" name "\" format = \"R8G8B8A8\" " keys " }"
#define CLEARED "hint_needs_clearing = true"
#define BACK_BUFFER "barrier back_buffer: none -> color_target, discard\n"

static void configure(Stage *stage, const char *globals, const char *kept, const char *modifiers)
{
    char config[2048];
    snprintf(config, sizeof config,
             "settings = { glow = true } global_resources = [ %s ]\n"
             "layer_configs = { all = [ { name = \"post\" resource_generator = \"post\" } ] }\n"
             "resource_generators = { post = { modifiers = [ %s ] } }\n"
             "viewports = { default = { layer_config = \"all\" resources = [ %s ] } }\n",
             globals, modifiers, kept);
    stage_configure(stage, config);
    assert_string_equal(stage->project->diagnostics.kept[0].message, "");
}

static void a_target_is_made_readable_and_then_writable_in_the_next_frame(void **state)
{
    configure(*state, TARGET("a", "w_scale = 0.5"), "", FILL("a") COPY("a", "back_buffer"));
    assert_string_equal(stage_draw(*state, "barrier pass"),
                        "barrier a: none -> color_target, discard\n"
                        "pass 32x32: a dont_care store\n"
                        "barrier a: color_target -> sampled_graphics\n" BACK_BUFFER
                        "pass 64x32: back_buffer clear store\n");
    assert_contains(stage_draw(*state, "barrier"),
                    "barrier a: sampled_graphics -> color_target, discard\n");
}

static void a_second_read_needs_no_barrier_and_a_second_write_does(void **state)
{
    configure(*state, TARGET("a", CLEARED) TARGET("b", ""), "",
              FILL("a") COPY("a", "back_buffer") COPY("a", "b") COPY("b", "a")
                  COPY("a", "back_buffer"));
    assert_string_equal(stage_draw(*state, "barrier pass"),
                        "barrier a: none -> color_target, discard\n"
                        "pass 64x32: a clear store\n"
                        "barrier a: color_target -> sampled_graphics\n" BACK_BUFFER
                        "pass 64x32: back_buffer clear store\n"
                        "barrier b: none -> color_target, discard\n"
                        "pass 64x32: b dont_care store\n"
                        "barrier b: color_target -> sampled_graphics\n"
                        "barrier a: sampled_graphics -> color_target\n"
                        "pass 64x32: a keep store\n"
                        "barrier a: color_target -> sampled_graphics\n"
                        "barrier back_buffer: color_target -> color_target\n"
                        "pass 64x32: back_buffer keep store\n");
}

static void compute_is_ordered_against_drawing_and_against_itself(void **state)
{
    configure(*state, TARGET("a", "") "{ name = \"sums\" type = \"buffer\" size = 4 " CLEARED " }",
              "",
              "{ type = \"compute\" shader = \"fill.comp\" outputs = { target = \"a\" } }"
              "{ type = \"compute\" shader = \"fill.comp\" outputs = { target = \"a\" } }"
              "{ type = \"compute\" shader = \"sum.comp\" inputs = { source = \"a\" } "
              "  outputs = { sums = \"sums\" } groups = [2 3 4] }" COPY(
                  "a", "back_buffer") "{ type = \"fullscreen_pass\" shader = \"show.frag\" inputs "
                                      "= { sums = \"sums\" } "
                                      "  outputs = \"back_buffer\" }");
    assert_string_equal(stage_draw(*state, "barrier pass clear dispatch"),
                        "barrier a: none -> storage_compute, discard\n"
                        "dispatch 8 4 1\n"
                        "barrier a: storage_compute -> storage_compute\n"
                        "dispatch 8 4 1\n"
                        "barrier sums: none -> copy_target, discard\n"
                        "clear sums\n"
                        "barrier a: storage_compute -> sampled_compute\n"
                        "barrier sums: copy_target -> storage_compute\n"
                        "dispatch 2 3 4\n"
                        "barrier a: sampled_compute -> sampled_graphics\n" BACK_BUFFER
                        "barrier sums: storage_compute -> storage_graphics\n"
                        "pass 64x32: back_buffer clear store\n");
}

static void the_forward_pipeline_draws_its_scene_in_one_pass_and_drops_its_depth(void **state)
{
    Stage *stage = *state;
    cir_renderer_set_config(stage->renderer, cir_name("core/pipelines/forward.render_config"));
    stage_settle(stage);
    assert_string_equal(stage_draw(stage, "barrier pass"),
                        "barrier radiance: none -> color_target, discard\n"
                        "barrier depth: none -> depth_target, discard\n"
                        "pass 64x32: radiance clear store, depth clear discard\n"
                        "barrier radiance: color_target -> sampled_graphics\n" BACK_BUFFER
                        "pass 64x32: back_buffer clear store\n");
}

static void depth_is_stored_for_a_later_layer_and_for_sampling(void **state)
{
    stage_configure(
        *state,
        "global_resources = [ { name = \"depth\" format = \"D24S8\" }" TARGET(
            "a",
            "") " ]\n"
                "layer_configs = { all = [ { name = \"early\" depth_stencil_target = \"depth\" }\n"
                "{ name = \"late\" render_targets = \"a\" depth_stencil_target = \"depth\" }\n"
                "{ name = \"show\" resource_generator = \"show\" } ] }\n"
                "resource_generators = { show = { modifiers = [" COPY(
                    "depth", "back_buffer") "] } }\n"
                                            "viewports = { default = { layer_config = \"all\" } }");
    assert_string_equal(stage_draw(*state, "barrier pass"),
                        "barrier depth: none -> depth_target, discard\n"
                        "pass 64x32: depth clear store\n"
                        "barrier a: none -> color_target, discard\n"
                        "barrier depth: depth_target -> depth_target\n"
                        "pass 64x32: a clear discard, depth keep store\n"
                        "barrier depth: depth_target -> sampled_graphics\n" BACK_BUFFER
                        "pass 64x32: back_buffer clear store\n");
}

static void what_a_viewport_keeps_is_cleared_once_and_never_discarded(void **state)
{
    configure(*state, "", TARGET("history", CLEARED),
              COPY("history", "back_buffer") FILL("history"));
    assert_contains(stage_draw(*state, "barrier clear"),
                    "clear history\nbarrier history: copy_target -> sampled_graphics\n");
    assert_string_equal(stage_draw(*state, "barrier pass clear"),
                        "barrier history: color_target -> sampled_graphics\n" BACK_BUFFER
                        "pass 64x32: back_buffer clear store\n"
                        "barrier history: sampled_graphics -> color_target\n"
                        "pass 64x32: history keep store\n");
}

static void targets_whose_lives_do_not_overlap_share_memory(void **state)
{
    Stage *stage = *state;
    configure(stage, TARGET("a", "") TARGET("b", "") TARGET("c", "") TARGET("d", "h_scale = 0.5"),
              "", FILL("a") COPY("a", "b") COPY("b", "c") COPY("c", "d") COPY("d", "back_buffer"));
    stage_draw(stage, "");

    // Each turn starts from no state, which waits for whatever had the memory before.
    assert_contains(stage_draw(stage, "barrier"), "barrier c: none -> color_target, discard\n");

    // Only two are alive at once: c lies on a, and d on b.
    const CirTargetMemory memory = cir_renderer_target_memory(stage->renderer);
    assert_int_equal(memory.used_bytes, 2 * 64 * 32 * 4);
    assert_int_equal(memory.saved_bytes, 64 * 32 * 4 + 64 * 16 * 4);
}

static void only_the_mip_levels_that_a_pass_uses_change_state(void **state)
{
    configure(*state, TARGET("a", "mips = 3"), "",
              FILL("a") COPY("a:0", "a:1") COPY("a:1", "a:2") COPY("a", "back_buffer"));
    assert_string_equal(stage_draw(*state, "barrier"),
                        "barrier a:0: none -> color_target, discard\n"
                        "barrier a:0: color_target -> sampled_graphics\n"
                        "barrier a:1: none -> color_target, discard\n"
                        "barrier a:1: color_target -> sampled_graphics\n"
                        "barrier a:2: none -> color_target, discard\n"
                        "barrier a:2: color_target -> sampled_graphics\n" BACK_BUFFER);
}

static void a_job_fills_what_is_kept_once_unless_it_runs_every_frame(void **state)
{
    configure(*state,
              TARGET("once", "width = 8 height = 8 keep = true")
                  TARGET("each", "width = 8 height = 8 keep = true"),
              "",
              "{ type = \"job\" run = { type = \"blue_noise\" } output = \"once\" }"
              "{ type = \"job\" run = { type = \"blue_noise\" } output = \"each\" every_frame = "
              "true }" FILL("back_buffer"));
    assert_contains(stage_draw(*state, "copy"), "once");

    const char *second = stage_draw(*state, "copy");
    assert_contains(second, "each");
    assert_null(strstr(second, "once"));
}

static void a_pass_runs_only_while_something_uses_its_result(void **state)
{
    Stage *stage = *state;
    configure(stage, TARGET("a", "") TARGET("b", ""), "",
              FILL("a") COPY("a", "b") "{ type = \"branch\" if = \"glow\" then = [" COPY(
                  "b", "back_buffer") "] else = [" FILL("back_buffer") "] }");
    assert_string_equal(stage_draw(stage, "pipeline"),
                        "pipeline fill.frag\npipeline copy.frag\npipeline copy.frag\n");

    // Each frame in flight makes its own transient memory.
    stage_draw(stage, "");
    const uint32_t object_count = cir_gpu_stats(stage->gpu).object_count;

    // The other branch was built at load, so flipping to it makes nothing new.
    assert_true(cir_variables_set_text(&stage->variables, "render.glow", "false", NULL));
    assert_string_equal(stage_draw(stage, "pass pipeline"),
                        "pass 64x32: back_buffer clear store\npipeline fill.frag\n");
    assert_int_equal(cir_gpu_stats(stage->gpu).object_count, object_count);
}

static void targets_follow_the_size_of_the_back_buffer(void **state)
{
    Stage *stage = *state;
    configure(stage,
              TARGET("a", "w_scale = 0.1 h_scale = 0.5")
                  TARGET("b", "depends_on = \"a\" h_scale = 0.001")
                      TARGET("c", "width = 7 height = 9"),
              "", FILL("a") COPY("a", "b") COPY("b", "c") COPY("c", "back_buffer"));
    stage_draw(stage, "");
    cir_gpu_set_off_screen_size(stage->gpu, 100, 51);
    assert_string_equal(stage_draw(stage, "pass"), "pass 10x26: a dont_care store\n"
                                                   "pass 10x1: b dont_care store\n"
                                                   "pass 7x9: c dont_care store\n"
                                                   "pass 100x51: back_buffer clear store\n");
}

int barriers_tests(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_target_is_made_readable_and_then_writable_in_the_next_frame),
        STAGE_TEST(a_second_read_needs_no_barrier_and_a_second_write_does),
        STAGE_TEST(compute_is_ordered_against_drawing_and_against_itself),
        STAGE_TEST(the_forward_pipeline_draws_its_scene_in_one_pass_and_drops_its_depth),
        STAGE_TEST(depth_is_stored_for_a_later_layer_and_for_sampling),
        STAGE_TEST(what_a_viewport_keeps_is_cleared_once_and_never_discarded),
        STAGE_TEST(targets_whose_lives_do_not_overlap_share_memory),
        STAGE_TEST(only_the_mip_levels_that_a_pass_uses_change_state),
        STAGE_TEST(a_job_fills_what_is_kept_once_unless_it_runs_every_frame),
        STAGE_TEST(a_pass_runs_only_while_something_uses_its_result),
        STAGE_TEST(targets_follow_the_size_of_the_back_buffer),
    };
    return cmocka_run_group_tests_name("barriers", tests, NULL, NULL);
}
