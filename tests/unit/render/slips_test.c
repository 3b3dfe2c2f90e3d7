// Slips in making a look, which would otherwise show as a wrong picture and no message.
#include "stage.h"

#include "base/path.h"
#include "base/pixel_format_alias.h"

#define FORWARD "extend = \"core/pipelines/forward.render_config\"\n"
#define STOCK_PASSES "extend = \"core/shaders/passes.shader\"\n"
#define GLOW(modifiers) "resource_generators = { glow = { modifiers = [\n" modifiers " ] } }\n"
#define INSERT(generator, side)                                                                    \
    "edits = [ { insert = { name = \"mine\" resource_generator = \"" generator "\" } " side        \
    " = \"tone_map\" } ]\n"
#define SPARE "global_resources = [ { name = \"spare\" format = \"R16G16B16A16\" } ]\n"
#define UNDER(condition, modifier)                                                                 \
    "{ type = \"branch\" if = \"" condition "\" then = [" modifier "] }"

typedef struct Slip {
    const char *text;
    uint32_t line; // 0: it is no slip, and nothing may be said.
    const char *mentions;
} Slip;

static void assert_one_report(const Stage *stage, const char *path, uint32_t line,
                              const char *mentions)
{
    const CirTestDiagnostics *diagnostics = &stage->project->diagnostics;
    assert_int_equal(diagnostics->kept_count, 1);
    assert_contains(diagnostics->kept[0].message, mentions);
    assert_contains(diagnostics->kept[0].path, path);
    assert_int_equal(diagnostics->kept[0].place.line, line);
}

static void assert_slips(Stage *stage, const char *path, bool are_warnings, const Slip *slips,
                         uint32_t count)
{
    const CirTestDiagnostics *diagnostics = &stage->project->diagnostics;
    for (uint32_t i = 0; i < count; i++) {
        cir_test_project_write(stage->project, path, slips[i].text);
        const bool compiles = cir_test_project_compile(stage->project, path) != NULL;
        assert_int_equal(compiles, are_warnings || slips[i].line == 0);

        if (slips[i].line != 0) {
            assert_one_report(stage, path, slips[i].line, slips[i].mentions);
        } else if (diagnostics->kept_count > 0) {
            fail_msg("case %u: %s", i, diagnostics->kept[0].message);
        }
    }
}

static void what_a_frame_can_never_show_is_a_warning(void **state)
{
    static const Slip slips[] = {
        {FORWARD GLOW(FILL("radiance")) INSERT("glow", "before")},
        {FORWARD GLOW(FILL("back_buffer")) INSERT("glow", "after")},
        {FORWARD GLOW(FILL("radiance")) INSERT("glow", "after"), 3,
         "uses \"radiance\"; put the layer \"mine\" before \"tone_map\""},
        {FORWARD GLOW(COPY("radiance", "spare") "\n" COPY("spare", "radiance"))
             INSERT("glow", "after") SPARE,
         4, "uses \"radiance\""},
        {FORWARD GLOW(FILL("spare")) INSERT("glow", "before") SPARE, 3, "read it in a later pass"},
        {FORWARD INSERT("fog", "after"), 2, "before \"tone_map\""},

        // Used under one setting is used; but not if the two passes are never on together.
        {FORWARD GLOW(FILL("spare") UNDER("fxaa", COPY("spare", "radiance")))
             INSERT("glow", "before") SPARE},
        {FORWARD GLOW(UNDER("!fxaa", FILL("spare")) UNDER(
             "fxaa", FILL("spare") COPY("spare", "radiance"))) INSERT("glow", "before") SPARE,
         3, "uses \"spare\""},

        {FORWARD GLOW(FILL("radiance")), 2, "no layer runs the generator \"glow\""},
        {FORWARD "layer_configs = { menu = [] }", 2, "layer_config = \"menu\""},
        {FORWARD "edits = [ { remove = \"sky\" } { remove = \"lights\" } ]"},
        {GLOW(FILL("radiance"))},
    };
    assert_slips(*state, "a.render_config", true, slips, CIR_COUNT(slips));
}

static void the_built_in_pipelines_have_no_warnings(void **state)
{
    static const char *const names[] = {"forward", "deferred", "light_prepass",
                                        "toon",    "unlit",    "overlay"};
    const Stage *stage = *state;
    for (uint32_t i = 0; i < CIR_COUNT(names); i++) {
        const CirPath path = cir_path_format("core/pipelines/%s.render_config", names[i]);
        assert_non_null(cir_test_project_compile(stage->project, path.text));
        assert_int_equal(stage->project->diagnostics.kept_count, 0);
    }
}

static void a_parameter_that_no_glsl_can_read_is_a_warning(void **state)
{
    static const Slip slips[] = {
        {STOCK_PASSES "parameters = { glow = 1 more = 2 }", 2, "add surface = "},
        {STOCK_PASSES "textures = { moss = {} }", 2, "nothing reads \"moss\""},
        {"extend = \"core/shaders/standard.shader\"\nparameters = { roughness = 1\nmoss = 1 }", 3,
         "nothing reads \"moss\""},
        {STOCK_PASSES "parameters = { alpha = \"mask\" }"},
        {STOCK_PASSES "parameters = { toon_bands = 5 }"},
        {STOCK_PASSES "parameters = { glow = 1 } surface = \"fill.frag\""},
        {STOCK_PASSES "parameters = { glow = 1 } deform = \"fill.frag\""},
        {STOCK_PASSES "parameters = { glow = 1 } passes = [ { layer = \"a\" } ]"},
    };
    assert_slips(*state, "a.shader", true, slips, CIR_COUNT(slips));
}

static void a_material_that_meets_no_passes_condition_is_a_warning(void **state)
{
    Stage *stage = *state;
    cir_test_project_write(stage->project, "a.shader",
                           "parameters = { lit = false }\npasses = [ { layer = \"a\" "
                           "fragment = \"fill.frag\" when = { lit = true } } ]");
    cir_test_project_write(stage->project, "a.material", "shader = \"a.shader\"");
    stage_add_cube(stage, (CirVec3){{0, 0, -5}}, "a.material");
    stage_configure(stage, "viewports = { default = { layer_config = \"all\" } } layer_configs = "
                           "{ all = [ { name = \"a\" render_targets = \"back_buffer\" } ] }");
    stage_draw(stage, "");
    assert_one_report(stage, "a.shader", 2, "\"when\" of no pass");
}

static void a_cameras_area_in_pixels_is_an_error(void **state)
{
    static const Slip slips[] = {
        {"entities = [\n{ camera = { area = [640 0 640 720] } } ]", 2, "not pixels"},
        {"entities = [\n{ camera = { area = [-0.5 -0.5 2 2] } } ]"},
    };
    assert_slips(*state, "a.level", false, slips, CIR_COUNT(slips));
}

static void a_broken_config_is_blamed_in_place_of_an_environment(void **state)
{
    static const char *const configs[] = {
        FORWARD "settings = { sonar = 1 ]",
        FORWARD "settings = { sonar = { valeu = 1 } }",
    };
    Stage *stage = *state;
    cir_test_project_write(stage->project, "a.shading_environment", "sonar = 2");

    for (uint32_t i = 0; i < CIR_COUNT(configs); i++) {
        cir_test_project_write(stage->project, "b.render_config", configs[i]);
        assert_null(cir_test_project_compile(stage->project, "a.shading_environment"));
        assert_one_report(stage, "b.render_config", 2, "");
    }

    cir_test_project_write(stage->project, "b.render_config", FORWARD "settings = { sonar = 1 }");
    assert_non_null(cir_test_project_compile(stage->project, "a.shading_environment"));
}

static void a_format_from_another_interface_gets_its_name_here(void **state)
{
    static const Slip slips[] = {
        {"global_resources = [ { name = \"a\" format = \"RGBA16F\" } ]", 1,
         "did you mean \"R16G16B16A16\""},
        {FORWARD "edits = [ { insert = { name = \"a\" resource_generator = \"fog\" "
                 "if = \"device.format.RGBA16F\" } before = \"tone_map\" } ]",
         2, "did you mean \"R16G16B16A16\""},
    };
    assert_slips(*state, "a.render_config", false, slips, CIR_COUNT(slips));

    assert_int_equal(cir_pixel_format_meant("GL_DEPTH_COMPONENT32F"), CIR_PIXEL_D32F);
    assert_int_equal(cir_pixel_format_meant("VK_FORMAT_R16G16_SFLOAT"), CIR_PIXEL_R16G16F);
    assert_int_equal(cir_pixel_format_meant("DXGI_FORMAT_D24_UNORM_S8_UINT"), CIR_PIXEL_D24S8);
    assert_int_equal(cir_pixel_format_meant("rgba8unorm-srgb"), CIR_PIXEL_R8G8B8A8_SRGB);
    assert_int_equal(cir_pixel_format_meant("r11f_g11f_b10f"), CIR_PIXEL_R11G11B10F);
    assert_int_equal(cir_pixel_format_meant("R8G8B8A9"), CIR_PIXEL_NONE);
    for (CirPixelFormat format = 0; format < CIR_PIXEL_FORMAT_COUNT; format++) {
        assert_int_equal(cir_pixel_format_meant(cir_pixel_format_info(format)->name), format);
    }
}

static void a_view_texture_has_a_default_size_and_every_mip_level(void **state)
{
    const Stage *stage = *state;
    cir_test_project_write(stage->project, "a.view_texture", "height = 64");
    const CirNode *facts = cir_test_project_inspect(stage->project, "a.view_texture");
    assert_int_equal(cir_node_find(facts, "width")->number, 256);
    assert_int_equal(cir_node_find(facts, "mips")->number, 9);
}

int slips_tests(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(what_a_frame_can_never_show_is_a_warning),
        STAGE_TEST(the_built_in_pipelines_have_no_warnings),
        STAGE_TEST(a_parameter_that_no_glsl_can_read_is_a_warning),
        STAGE_TEST(a_material_that_meets_no_passes_condition_is_a_warning),
        STAGE_TEST(a_cameras_area_in_pixels_is_an_error),
        STAGE_TEST(a_broken_config_is_blamed_in_place_of_an_environment),
        STAGE_TEST(a_format_from_another_interface_gets_its_name_here),
        STAGE_TEST(a_view_texture_has_a_default_size_and_every_mip_level),
    };
    return cmocka_run_group_tests_name("slips", tests, NULL, NULL);
}
