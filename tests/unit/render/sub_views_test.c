// Sub-views, as seen in the commands that reach the device.
#include "stage.h"

#include "app/modules.h"
#include "render/modifier.h"
#include "render/view/sub_views.h"

#include <cglm/clipspace/persp_rh_zo.h>
#include <cglm/struct.h>

// A modifier that draws whatever sub-views the test has listed.
typedef struct Eyes {
    CirPlace place;
    CirWord output;
} Eyes;

static CirSubView wanted[4];
static uint32_t wanted_count;

static const CirField fields[] = {
    {CIR_FIELD(Eyes, place, &cir_type_place)},
    {CIR_FIELD(Eyes, output, &cir_type_word)},
};
static const CirType type = {CIR_STRUCT("eyes", Eyes, fields)};

static void declare(CirGraphBuilder *builder, const void *modifier)
{
    const Eyes *eyes = modifier;
    const CirPassDesc desc = {cir_name("unlit"), eyes->place};
    cir_graph_use(builder, cir_graph_add_meshes(builder, &desc), CIR_GRAPH_COLOR, &eyes->output, 0);
}

static void prepare(CirViewCall *call)
{
    for (uint32_t i = 0; i < wanted_count; i++) {
        assert_true(cir_sub_views_add(call->sub_views, call->first_pass, &wanted[i]));
    }
}

static const CirModifierType eyes_modifier = {&type, declare, prepare};
static const CirModule eyes_module = {
    .name = "eyes",
    .modifiers = CIR_ALL(CirModifierType, &eyes_modifier),
};

// It stands at the origin, and looks along +Z or -Z.
static CirSubView *add_eye(float z, uint32_t layer, CirSubViewArea area)
{
    CirSubView *eye = &wanted[wanted_count++];
    *eye = (CirSubView){
        .view = glms_look(GLMS_VEC3_ZERO, (CirVec3){{0, 0, z}}, GLMS_YUP),
        .area = area,
        .layer = layer,
    };
    glm_perspective_rh_zo(1, 1, 0.1f, 100, eye->projection.raw);
    eye->frustum = cir_frustum_from_matrix(glms_mat4_mul(eye->projection, eye->view));
    return eye;
}

// One cube lies ahead of the camera, and two behind it, of which one casts no shadow.
static void set_scene(Stage *stage)
{
    wanted_count = 0;
    stage_add_cube(stage, (CirVec3){{0, 0, -5}}, "");
    stage_add_cube(stage, (CirVec3){{0, 0, 5}}, "");
    stage_add_cube(stage, (CirVec3){{0, 0, 7}}, "")->casts_shadows = false;
    stage_configure(
        stage, "viewports = { default = { layer_config = \"all\" } }\n"
               "global_resources = [ { name = \"a\" format = \"R8G8B8A8\" width = 16 height = 8\n"
               "                       shape = \"array\" layers = 3 keep = true } ]\n"
               "layer_configs = { all = [ { name = \"all\" resource_generator = \"all\" } ] }\n"
               "resource_generators = { all = { modifiers = [\n"
               "{ type = \"eyes\" output = \"a\" }" COPY("a:0:1", "back_buffer") "] } }");
    assert_int_equal(stage->project->diagnostics.kept_count, 0);
    stage_draw(stage, "");
}

#define SCREEN "pass 64x32: back_buffer clear store\ndraw 3 x 1\n"

static void each_layer_has_one_gpu_pass_and_each_eye_its_own_meshes(void **state)
{
    Stage *stage = *state;
    set_scene(stage);
    add_eye(-1, 2, (CirSubViewArea){0, 0, 8, 8});
    add_eye(1, 0, (CirSubViewArea){0, 0, 4, 4});
    add_eye(1, 2, (CirSubViewArea){8, 0, 8, 8})->filter.casters_only = true;

    assert_string_equal(stage_draw(stage, "pass viewport draw"),
                        "pass 16x8: a:0[2] keep store\n"
                        "viewport 8x8\ndraw 36 x 1\n"
                        "viewport 8x8 at 8,0\ndraw 36 x 1\n"
                        "pass 16x8: a:0[0] keep store\n"
                        "viewport 4x4\ndraw 36 x 2\n" SCREEN);
}

static void an_eye_that_sees_nothing_still_clears_its_area_and_no_other(void **state)
{
    Stage *stage = *state;
    set_scene(stage);
    CirSubView *eye = add_eye(-1, 1, (CirSubViewArea){4, 2, 6, 6});
    eye->filter.light_sets = 2;
    eye->clears = true;

    assert_string_equal(stage_draw(stage, "pass clear draw"),
                        "pass 16x8: a:0[1] keep store\nclear 6x6 at 4,2\n" SCREEN);
}

int sub_views_tests(void)
{
    const CirModule *modules[64] = {&eyes_module};
    for (uint32_t i = 0; cir_builtin_registry.modules[i] != NULL; i++) {
        modules[i + 1] = cir_builtin_registry.modules[i];
    }
    CirRegistry registry = {modules};

#define EYES_TEST(name)                                                                            \
    cmocka_unit_test_prestate_setup_teardown(name, stage_set_up, stage_tear_down, &registry)
    const struct CMUnitTest tests[] = {
        EYES_TEST(each_layer_has_one_gpu_pass_and_each_eye_its_own_meshes),
        EYES_TEST(an_eye_that_sees_nothing_still_clears_its_area_and_no_other),
    };
    return cmocka_run_group_tests_name("sub_views", tests, NULL, NULL);
}
