// Flipping a condition in play, on the null device.
#include "stage.h"

#include "base/math.h"

#include <string.h>

#define TARGET(format, condition) "{ name = \"a\" format = \"" format "\" if = \"" condition "\" }"

static void draw_with(Stage *stage, const char *level)
{
    assert_true(cir_variables_set_text(&stage->variables, "render.level", level, NULL));
    assert_string_equal(stage_draw(stage, "pipeline"), "pipeline fill.frag\npipeline copy.frag\n");
}

static void a_setting_that_picks_a_resource_builds_no_pipeline(void **state)
{
    Stage *stage = *state;
    stage_configure(
        stage,
        "settings = { level = 1 } viewports = { default = { layer_config = \"all\" } }\n"
        "global_resources = [" TARGET("R8", "level > 1")
            TARGET("R16F", "level <= 1") "]\n"
                                         "layer_configs = { all = [ { name = \"a\" "
                                         "resource_generator = \"a\" } ] }\n"
                                         "resource_generators = { a = { modifiers = [" FILL("a")
                                             COPY("a", "back_buffer") "] } }");
    assert_int_equal(stage->project->diagnostics.kept_count, 0);

    const uint32_t at_load = cir_gpu_stats(stage->gpu).pipelines_created;
    draw_with(stage, "1");
    draw_with(stage, "4");
    draw_with(stage, "1");
    assert_int_equal(cir_gpu_stats(stage->gpu).pipelines_created, at_load);
}

static void on_a_gpu_the_first_light_of_its_kind_builds_no_pipeline(void **state)
{
    Stage *stage = *state;
    stage_add_cube(stage, (CirVec3){{0, 0, -5}}, "");
    stage_configure(stage, "extend = \"core/pipelines/forward.render_config\"");
    const uint32_t at_load = cir_gpu_stats(stage->gpu).pipelines_created;
    assert_null(strstr(stage_draw(stage, "pass"), "shadow"));

    CirLight lamp = CIR_LIGHT_DEFAULTS;
    lamp.type = CIR_LIGHT_POINT;
    lamp.range = 10;
    lamp.shadows = true;
    *CIR_ARRAY_PUSH(stage->scene.heap, stage->scene.lights) =
        (CirSceneLight){CIR_AFFINE_IDENTITY, lamp};
    assert_contains(stage_draw(stage, "pass"), "shadow");
    assert_int_equal(cir_gpu_stats(stage->gpu).pipelines_created, at_load);
}

int switching_tests(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_setting_that_picks_a_resource_builds_no_pipeline),
        STAGE_TEST(on_a_gpu_the_first_light_of_its_kind_builds_no_pipeline),
    };
    return cmocka_run_group_tests_name("switching", tests, NULL, NULL);
}
