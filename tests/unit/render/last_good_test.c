// What keeps drawing when an edit cannot be used.
#include "stage.h"

#include <stdio.h>

static void configure(Stage *stage, const char *settings, const char *modifiers)
{
    char config[1024];
    snprintf(config, sizeof config,
             "settings = { %s } global_resources = [ { name = \"a\" format = \"R8G8B8A8\" } ]\n"
             "layer_configs = { all = [ { name = \"post\" resource_generator = \"post\" }\n"
             "                          { name = \"own\" render_targets = \"back_buffer\" } ] }\n"
             "resource_generators = { post = { modifiers = [ %s ] } }\n"
             "viewports = { default = { layer_config = \"all\" } }\n",
             settings, modifiers);
    stage_configure(stage, config);
}

static void write_fragment(Stage *stage, const char *path, const char *body)
{
    char text[256];
    snprintf(text, sizeof text, "layout(location = 0) out vec4 color;\n%s", body);
    cir_test_project_write(stage->project, path, text);
}

static void add_own_cube(Stage *stage, const char *pass_keys)
{
    char shader[256];
    snprintf(shader, sizeof shader, "passes = [ { layer = \"own\" fragment = \"own.frag\" %s } ]",
             pass_keys);
    cir_test_project_write(stage->project, "own.shader", shader);
    cir_test_project_write(stage->project, "own.material", "shader = \"own.shader\"");
    write_fragment(stage, "own.frag",
                   "uniform B { float glow; }; void main() { color = vec4(glow); }");
    stage_add_cube(stage, (CirVec3){{0, 0, -5}}, "own.material");
}

static float glow_of(const Stage *stage)
{
    return cir_variables_find(&stage->variables, "render.glow")->value.number;
}

static void a_refused_config_changes_no_setting(void **state)
{
    Stage *stage = *state;
    configure(stage, "glow = 1", "");
    write_fragment(stage, "late.frag", "not yet");
    configure(stage, "glow = 2",
              "{ type = \"fullscreen_pass\" shader = \"late.frag\" outputs = \"back_buffer\" }");
    assert_float_equal(glow_of(stage), 1, 0);
    assert_string_equal(stage_draw(stage, "pipeline"), "");

    write_fragment(stage, "late.frag", "void main() { color = vec4(1); }");
    stage_settle(stage);
    assert_float_equal(glow_of(stage), 2, 0);
    assert_string_equal(stage_draw(stage, "pipeline"), "pipeline late.frag\n");
}

static void a_config_waits_for_the_materials_that_it_would_lose(void **state)
{
    Stage *stage = *state;
    add_own_cube(stage, "");
    configure(stage, "glow = 1", "");
    assert_string_equal(stage_draw(stage, "pipeline"), "pipeline own.frag\n");

    configure(stage, "gloom = 1", FILL("back_buffer"));
    assert_contains(stage->project->diagnostics.kept[0].message, "\"glow\"");
    assert_string_equal(stage_draw(stage, "pipeline"), "pipeline own.frag\n");

    write_fragment(stage, "own.frag",
                   "uniform B { float gloom; }; void main() { color = vec4(gloom); }");
    stage_settle(stage);
    assert_int_equal(stage->project->diagnostics.kept_count, 0);
    assert_string_equal(stage_draw(stage, "pipeline"), "pipeline fill.frag\npipeline own.frag\n");
}

static void a_pass_that_discards_starts_from_a_cleared_target(void **state)
{
    Stage *stage = *state;
    configure(stage, "", FILL("a") COPY("a", "back_buffer"));
    assert_contains(stage_draw(stage, "pass"), "a dont_care");

    write_fragment(stage, "fill.frag",
                   "void main() { color = vec4(1); if (gl_FragCoord.x < 4) discard; }");
    stage_settle(stage);
    assert_contains(stage_draw(stage, "pass"), "a clear");
}

static void points_are_drawn_only_by_a_shader_that_gives_them_a_size(void **state)
{
    Stage *stage = *state;
    cir_test_project_write(stage->project, "dots.obj", "v 0 0 0\nv 1 0 0\np 1 2\n");
    cir_test_project_write(stage->project, "own.vert", "void main() { gl_Position = vec4(1); }");
    add_own_cube(stage, "vertex = \"own.vert\"");
    stage->scene.meshes.items[0].model = cir_name("dots.obj");
    cir_assets_acquire(stage->assets, NULL, cir_name("dots.obj"));
    configure(stage, "glow = 1", "");
    assert_string_equal(stage_draw(stage, "draw"), "");

    cir_test_project_write(stage->project, "own.vert",
                           "void main() { gl_Position = vec4(1); gl_PointSize = 1; }");
    stage_settle(stage);
    assert_string_equal(stage_draw(stage, "draw"), "draw 2 x 1\n");
}

int last_good_tests(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_refused_config_changes_no_setting),
        STAGE_TEST(a_config_waits_for_the_materials_that_it_would_lose),
        STAGE_TEST(a_pass_that_discards_starts_from_a_cleared_target),
        STAGE_TEST(points_are_drawn_only_by_a_shader_that_gives_them_a_size),
    };
    return cmocka_run_group_tests_name("last good", tests, NULL, NULL);
}
