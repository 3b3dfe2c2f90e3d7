// The built-in pipelines with all that they can do, on the null device. It follows the state of
// attachments, which the synchronisation checks of older Vulkan layers do not.
#include "stage.h"

#include "base/math.h"

#include <stdio.h>

enum {
    // Enough for every map to be made a step at a time, and for every mesh to become static.
    SETTLING_FRAMES = 80
};

static void add_light(Stage *stage, CirLightType type, CirVec3 position)
{
    CirSceneLight light = {
        .transform = cir_affine_compose(position, CIR_QUAT_IDENTITY, (CirVec3){{1, 1, 1}}),
        .values = CIR_LIGHT_DEFAULTS,
        .entity = {stage->scene.lights.count + 1, 1},
    };
    light.values.type = type;
    light.values.range = 10;
    light.values.shadows = true;
    *CIR_ARRAY_PUSH(stage->scene.heap, stage->scene.lights) = light;
}

static void add_probe(Stage *stage, CirVec3 position)
{
    const CirSceneProbe probe = {
        .transform = cir_affine_compose(position, CIR_QUAT_IDENTITY, (CirVec3){{1, 1, 1}}),
        .values = CIR_REFLECTION_PROBE_DEFAULTS,
        .entity = {stage->scene.probes.count + 10, 1},
    };
    *CIR_ARRAY_PUSH(stage->scene.heap, stage->scene.probes) = probe;
}

static void set_scene(Stage *stage)
{
    cir_test_project_write(stage->project, "glass.material", "alpha = \"blend\"");
    stage_add_cube(stage, (CirVec3){{0, 0, -5}}, "");
    stage_add_cube(stage, (CirVec3){{2, 0, -5}}, "");
    stage_add_cube(stage, (CirVec3){{-2, 0, -5}}, "glass.material");

    add_light(stage, CIR_LIGHT_DIRECTIONAL, (CirVec3){{0, 0, 0}});
    add_light(stage, CIR_LIGHT_POINT, (CirVec3){{0, 2, -5}});
    add_light(stage, CIR_LIGHT_SPOT, (CirVec3){{0, 0, -1}});
    add_probe(stage, (CirVec3){{-1, 1, -4}});
    add_probe(stage, (CirVec3){{1, 1, -4}});

    stage->scene.sky = (CirSky)CIR_SKY_DEFAULTS;
    stage->scene.sky.atmosphere = true;
    stage->scene.cameras.items[0].values.focal_length = 20;
    stage->scene.cameras.items[0].values.aperture = 2;
}

static void use_pipeline(Stage *stage, const char *name, const char *settings)
{
    char config[512];
    snprintf(config, sizeof config,
             "extend = \"core/pipelines/%s.render_config\"\n"
             "settings = { fxaa = true taa = true adaptation = 1 bloom = 0.1 fog = 0.1 ssao = 1\n"
             "             ssr = 1 %s }",
             name, settings);
    stage_configure(stage, config);
    assert_int_equal(stage->project->diagnostics.kept_count, 0);
}

// Draws a frame as the main loop does, with an update before it.
static const char *play_frame(Stage *stage, const char *first_words)
{
    stage_settle(stage);
    return stage_draw(stage, first_words);
}

static void play_until_settled(Stage *stage)
{
    for (uint32_t i = 0; i < SETTLING_FRAMES; i++) {
        cir_renderer_update(stage->renderer, cir_assets_update(stage->assets));
        stage_draw(stage, "");
    }
}

// A screenshot captures every probe in one frame, and a moving mesh brings in the shadows' cache.
static void every_effect_of_every_pipeline_has_its_barriers(void **state)
{
    static const char *const pipelines[][2] = {
        {"forward", ""}, {"forward", "msaa = true"}, {"deferred", ""}, {"light_prepass", ""},
        {"toon", ""},
    };

    Stage *stage = *state;
    set_scene(stage);
    stage->scene.meshes.items[0].is_marked_static = true;
    for (uint32_t i = 0; i < CIR_COUNT(pipelines); i++) {
        use_pipeline(stage, pipelines[i][0], pipelines[i][1]);
        cir_gpu_request_capture(stage->gpu);
        assert_contains(play_frame(stage, "pass"), "probe_faces:0[1]");

        for (uint32_t frame = 0; frame < 3; frame++) {
            stage->scene.meshes.items[1].transform.rows[1].w += 0.01f;
            play_frame(stage, "");
        }
        assert_int_equal(stage->project->diagnostics.kept_count, 0);
        assert_int_equal(cir_gpu_stats(stage->gpu).validation_errors, 0);
    }
}

static void only_what_is_drawn_spoils_cached_shadows_skies_and_probes(void **state)
{
    Stage *stage = *state;
    set_scene(stage);
    use_pipeline(stage, "forward", "");
    play_until_settled(stage);

    char settled[1024];
    snprintf(settled, sizeof settled, "%s", play_frame(stage, "pass"));
    assert_int_equal(cir_renderer_shadow_counts(stage->renderer).redrawn, 0);

    cir_test_project_write(stage->project, "empty.unit", "name = \"empty\"");
    cir_assets_acquire(stage->assets, NULL, cir_name("empty.unit"));
    assert_string_equal(play_frame(stage, "pass"), settled);

    cir_test_project_write(stage->project, "glass.material", "alpha = \"mask\"");
    assert_contains(play_frame(stage, "pass"), "probe_faces");
    assert_true(cir_renderer_shadow_counts(stage->renderer).redrawn > 0);
}

static uint32_t pipelines_built_by_a_full_scene(Stage *stage)
{
    cir_test_project_write(stage->project, "glass.material", "alpha = \"blend\"");
    stage_add_cube(stage, (CirVec3){{0, 2, -5}}, "");
    stage_add_cube(stage, (CirVec3){{2, 2, -5}}, "glass.material");
    use_pipeline(stage, "deferred", "");
    play_frame(stage, "");
    const uint32_t at_load = cir_gpu_stats(stage->gpu).pipelines_created;

    set_scene(stage);
    play_until_settled(stage);
    return cir_gpu_stats(stage->gpu).pipelines_created - at_load;
}

static void skies_and_probes_are_built_when_first_used(void **state)
{
    assert_true(pipelines_built_by_a_full_scene(*state) > 0);
}

static void building_ahead_leaves_nothing_to_build_in_play(void **state)
{
    Stage *stage = *state;
    assert_true(cir_variables_set_text(&stage->variables, "render.build_ahead", "true", NULL));
    assert_int_equal(pipelines_built_by_a_full_scene(stage), 0);
}

int pipelines_tests(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(every_effect_of_every_pipeline_has_its_barriers),
        STAGE_TEST(only_what_is_drawn_spoils_cached_shadows_skies_and_probes),
        STAGE_TEST(skies_and_probes_are_built_when_first_used),
        STAGE_TEST(building_ahead_leaves_nothing_to_build_in_play),
    };
    return cmocka_run_group_tests_name("pipelines", tests, NULL, NULL);
}
