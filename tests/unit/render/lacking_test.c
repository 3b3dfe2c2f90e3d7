// A device that lacks a format or a feature: the config falls back, or its line is named.
#include "stage.h"

#include "base/path.h"
#include "gpu/device.h"

// The resource is on line 2.
static void configure(Stage *stage, const char *resource, const char *modifiers)
{
    const CirPath config = cir_path_format(
        "viewports = { default = { layer_config = \"all\" } }\n"
        "global_resources = [ { name = \"a\" %s } ]\n"
        "layer_configs = { all = [ { name = \"all\" resource_generator = \"all\" } ] }\n"
        "resource_generators = { all = { modifiers = [ %s " COPY("a", "back_buffer") " ] } }",
        resource, modifiers);
    stage_configure(stage, config.text);
}

static void assert_refused(Stage *stage, const char *mention)
{
    const CirTestDiagnostics *diagnostics = &stage->project->diagnostics;
    assert_int_equal(diagnostics->kept_count, 1);
    assert_contains(diagnostics->kept[0].path, STAGE_CONFIG);
    assert_int_equal(diagnostics->kept[0].place.line, 2);
    assert_contains(diagnostics->kept[0].message, mention);
}

static uint64_t bytes_in_a_pixel(Stage *stage)
{
    assert_int_equal(stage->project->diagnostics.kept_count, 0);
    assert_string_equal(stage_draw(stage, "pipeline"), "pipeline fill.frag\npipeline copy.frag\n");
    return cir_renderer_target_memory(stage->renderer).used_bytes / (64 * 32);
}

static void a_list_of_formats_takes_the_first_that_the_device_has(void **state)
{
    Stage *stage = *state;
    configure(stage, "format = [\"R11G11B10F\" \"R16G16B16A16\"]", FILL("a"));
    assert_int_equal(bytes_in_a_pixel(stage), 4);

    stage->gpu->format_usages[CIR_PIXEL_R11G11B10F] &= ~(uint32_t)CIR_GPU_TEXTURE_BLENDED;
    configure(stage, "format = [\"R11G11B10F\" \"R32G32B32A32F\"]", FILL("a"));
    assert_int_equal(bytes_in_a_pixel(stage), 16);
}

static void too_many_samples_become_the_most_that_the_device_has(void **state)
{
    Stage *stage = *state;
    stage->gpu->info.sample_counts = 1 | 2;
    stage->gpu->info.max_samples = 2;
    configure(stage, "format = \"R8\" } { name = \"b\" format = \"R8\" samples = 8",
              "{ type = \"fullscreen_pass\" shader = \"fill.frag\" outputs = \"b\" "
              "resolve = { b = \"a\" } }");
    assert_int_equal(bytes_in_a_pixel(stage), 1 + 2);
}

static void what_cannot_fall_back_is_named_and_the_last_config_draws_on(void **state)
{
    Stage *stage = *state;
    configure(stage, "format = \"R8\"", FILL("a"));
    stage->gpu->format_usages[CIR_PIXEL_R32F] = CIR_GPU_TEXTURE_SAMPLED;
    stage->gpu->format_usages[CIR_PIXEL_R8G8B8A8] &= ~(uint32_t)CIR_GPU_TEXTURE_STORAGE;
    stage->gpu->info.max_texture_side = 4096;

    configure(stage, "format = \"R32F\"", FILL("a"));
    assert_refused(stage, "cannot draw to the format \"R32F\"");
    configure(stage, "format = \"R8G8B8A8\"",
              "{ type = \"compute\" shader = \"fill.comp\" outputs = { target = \"a\" } }");
    assert_refused(stage, "cannot have compute write");
    configure(stage, "format = \"R8\" width = 8192 height = 1", FILL("a"));
    assert_refused(stage, "allows 4096");

    assert_string_equal(stage_draw(stage, "pipeline"), "pipeline fill.frag\npipeline copy.frag\n");
}

int lacking_tests(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_list_of_formats_takes_the_first_that_the_device_has),
        STAGE_TEST(too_many_samples_become_the_most_that_the_device_has),
        STAGE_TEST(what_cannot_fall_back_is_named_and_the_last_config_draws_on),
    };
    return cmocka_run_group_tests_name("lacking", tests, NULL, NULL);
}
