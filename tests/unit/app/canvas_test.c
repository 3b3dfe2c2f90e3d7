// The canvas, dynamic meshes and the HUD's errors, in an engine on the null device.
#include "cirrate/canvas.h"

#include "app/hud/faults.h"
#include "cirrate/dynamic_mesh.h"
#include "cirrate/engine.h"
#include "support/project.h"
#include "ui/canvas_service.h"
#include "ui/text/paint.h"

#include <string.h>

#define FRAGMENT "#version 450\nlayout(location = 0) out vec4 color;\n"
#define GOOD_FRAGMENT FRAGMENT "void main() { color = vec4(1); }"
#define GOOD_SCRIPT "return {}"

static const char config[] =
    "layer_configs = { default = [ { name = \"fill\" resource_generator = \"fill\" } ] }\n"
    "resource_generators = { fill = { modifiers = [\n"
    "  { type = \"fullscreen_pass\" shader = \"fill.frag\" outputs = \"back_buffer\" } ] } }\n"
    "viewports = { default = { layer_config = \"default\" } }";

typedef struct Fixture {
    CirTestProject *project;
    CirEngine *engine;
    CirContext *context;
    CirFaults faults;
} Fixture;

static void ignore(void *data, const CirError *error)
{
    (void)data;
    (void)error;
}

static int set_up(void **state)
{
    CirTestProject *project = cir_test_project_create(NULL);
    cir_test_project_write(project, "project.sjson",
                           "script = \"main.lua\" render_config = \"frame.render_config\"");
    cir_test_project_write(project, "main.lua", GOOD_SCRIPT);
    cir_test_project_write(project, "frame.render_config", config);
    cir_test_project_write(project, "fill.frag", GOOD_FRAGMENT);

    const CirEngineDesc desc = {
        .project = project->folder.text,
        .mode = CIR_ENGINE_NULL_GPU,
        .worker_count = 1,
        .report = ignore,
        .heap = &project->heap,
    };
    Fixture *fixture = cir_heap_allocate(&project->heap, sizeof *fixture);
    *fixture = (Fixture){project, cir_engine_create(&desc, NULL)};
    assert_non_null(fixture->engine);

    fixture->context = cir_engine_context(fixture->engine);
    cir_faults_start(&fixture->faults, fixture->engine);
    *state = fixture;
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    CirTestProject *project = fixture->project;
    const uint32_t validation_errors = cir_engine_stats(fixture->engine).validation_errors;

    cir_faults_stop(&fixture->faults);
    cir_engine_destroy(fixture->engine);
    cir_heap_free(&project->heap, fixture);
    cir_test_project_destroy(project);
    return (int)validation_errors;
}

static CirEngineStats step(Fixture *fixture)
{
    assert_true(cir_engine_step(fixture->engine, NULL));
    cir_faults_update(&fixture->faults);
    return cir_engine_stats(fixture->engine);
}

static void edit(Fixture *fixture, const char *path, const char *text)
{
    cir_test_project_write(fixture->project, path, text);
    cir_engine_refresh(fixture->engine);
    step(fixture);
}

// The config's own pass draws one triangle, and each quad is two.
static uint64_t quads_in_next_frame(Fixture *fixture)
{
    return (step(fixture).triangles - 1) / 2;
}

static void a_tick_draws_until_the_next_or_for_its_seconds(void **state)
{
    Fixture *fixture = *state;
    edit(fixture, "main.lua",
         "return { update = function()\n"
         "  if cir.time.tick() == 3 then\n"
         "    cir.canvas.rectangle({ 0, 0 }, { 1, 1 })\n"
         "    cir.canvas.rectangle({ 0, 0 }, { 1, 1 }, nil, 3 / 60)\n"
         "  end\n"
         "end }");

    static const uint64_t quads_from_tick_2[] = {0, 2, 1, 1, 0};
    for (uint32_t i = 0; i < CIR_COUNT(quads_from_tick_2); i++) {
        assert_int_equal(quads_in_next_frame(fixture), quads_from_tick_2[i]);
    }
    assert_int_equal(step(fixture).draw_calls, 1);

    // Between ticks, as from the console: the tick that comes first does not take it away.
    cir_canvas_box(fixture->context, (CirVec3){{0}}, (CirVec3){{1, 1, 1}}, CIR_CANVAS_WHITE, 0,
                   false, (CirQuat){{0}});
    assert_int_equal(quads_in_next_frame(fixture), 12);
    assert_int_equal(quads_in_next_frame(fixture), 0);
}

static void going_back_removes_what_was_drawn_since(void **state)
{
    Fixture *fixture = *state;
    CirSnapshot *start = cir_engine_snapshot(fixture->engine, NULL);
    step(fixture);
    step(fixture);
    cir_canvas_rectangle(fixture->context, (CirVec2){{0}}, (CirVec2){{1, 1}}, CIR_CANVAS_WHITE, 99);
    assert_int_equal(quads_in_next_frame(fixture), 1);

    assert_true(cir_engine_restore(fixture->engine, start, NULL));
    assert_int_equal(quads_in_next_frame(fixture), 0);
    cir_engine_free_snapshot(fixture->engine, start);
}

// DejaVu Sans Mono advances 1233/2048 of an em, which at 20 pixels rounds to 12.
static void assert_measures(Fixture *fixture, const char *text, float width, int columns, int lines)
{
    const float line_height = cir_canvas_measure(fixture->context, "", 0).y;
    const CirVec2 size = cir_canvas_measure(fixture->context, text, width);
    assert_in_range((int)line_height, 20, 26);
    assert_int_equal((int)size.x, columns * 12);
    assert_int_equal((int)size.y, lines * (int)line_height);
}

static void text_measures_what_it_shows(void **state)
{
    Fixture *fixture = *state;
    cir_canvas_set_font(fixture->context, "mono", 20);
    assert_measures(fixture, "^aż^^ó ", 0, 4, 1);
    assert_measures(fixture, "\xef\xbb\xbfx\r\nabc\n", 0, 3, 3);
    assert_measures(fixture, "a\xff\xc3", 0, 3, 1);
    assert_measures(fixture, "a|048b\tc", 0, 9, 1);
    assert_measures(fixture, "one two three", 7 * 12, 7, 2);
    assert_measures(fixture, "a abcdefg", 3 * 12, 3, 4);
    assert_measures(fixture, "a^>b", 10 * 12, 10, 1);

    cir_canvas_set_markup(fixture->context, false);
    assert_measures(fixture, "^a|048", 0, 6, 1);

    // The two slant the same way, so they are kerned.
    cir_canvas_set_font(fixture->context, "sans", 40);
    const float apart = cir_canvas_measure(fixture->context, "A", 0).x +
                        cir_canvas_measure(fixture->context, "V", 0).x;
    assert_true(cir_canvas_measure(fixture->context, "AV", 0).x < apart);
}

static void a_full_glyph_cache_starts_again(void **state)
{
    Fixture *fixture = *state;

    // Together these need several times the atlas's 8 Mi texels.
    static const char text[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for (int size = 256; size > 226; size--) {
        cir_canvas_set_font(fixture->context, "sans", (float)size);
        cir_canvas_screen_text(fixture->context, (CirVec2){{0}}, text, CIR_CANVAS_WHITE, 0, 0);
        assert_int_equal(quads_in_next_frame(fixture), strlen(text));
    }
}

static void text_loads_nothing_early_and_then_allocates_nothing(void **state)
{
    Fixture *fixture = *state;
    step(fixture);
    assert_null(cir_typesetter_image(cir_typesetter(fixture->context))->texels);

    edit(fixture, "main.lua",
         "return { draw = function()\n"
         "  cir.canvas.text({ 0, 0, 0 }, '^garmed')\n"
         "  cir.canvas.screen_text({ 0, 0 }, 'score')\n"
         "end }");
    for (int i = 0; i < 4; i++) {
        step(fixture);
    }

    // A label has a shadow under each glyph.
    assert_int_equal(quads_in_next_frame(fixture), 15);
    assert_int_equal(step(fixture).heap_allocations, 0);
}

static void a_mesh_with_an_index_past_its_vertices_is_refused(void **state)
{
    const Fixture *fixture = *state;
    const CirVec3 positions[] = {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}};
    uint32_t indices[] = {0, 1, 3};
    const CirDynamicMeshDesc desc = {positions, .vertex_count = 3, indices, .index_count = 3};

    CirError error;
    cir_dynamic_mesh_set_arrays(fixture->context, "sail", &desc);
    assert_true(cir_call_take_error(fixture->context, &error));
    assert_int_equal(error.code, CIR_ERROR_VALUE);
    assert_false(cir_dynamic_mesh_exists(fixture->context, "sail"));

    indices[2] = 2;
    cir_dynamic_mesh_set_arrays(fixture->context, "sail", &desc);
    assert_true(cir_dynamic_mesh_exists(fixture->context, "sail"));
    cir_dynamic_mesh_remove(fixture->context, "sail");
    assert_false(cir_dynamic_mesh_exists(fixture->context, "sail"));
}

static void assert_only_fault(const Fixture *fixture, const char *mentions)
{
    assert_int_equal(fixture->faults.all.count, 1);
    assert_non_null(strstr(fixture->faults.all.items[0].error.message, mentions));
}

static void each_error_stays_until_its_own_cause_is_mended(void **state)
{
    Fixture *fixture = *state;
    edit(fixture, "fill.frag", FRAGMENT "void main() { color = undeclared; }");
    assert_only_fault(fixture, "undeclared");

    edit(fixture, "main.lua", "return { update = function() error('first') end }");
    assert_int_equal(fixture->faults.all.count, 2);

    edit(fixture, "fill.frag", GOOD_FRAGMENT);
    assert_only_fault(fixture, "first");

    edit(fixture, "main.lua", "return { update = function() error('second') end }");
    assert_only_fault(fixture, "second");

    // This compiles, but does not fit its pass.
    edit(fixture, "fill.frag",
         FRAGMENT "uniform sampler2D absent;\nvoid main() { color = texture(absent, vec2(0)); }");
    edit(fixture, "main.lua", GOOD_SCRIPT);
    assert_only_fault(fixture, "absent");

    edit(fixture, "fill.frag", GOOD_FRAGMENT);
    assert_int_equal(fixture->faults.all.count, 0);
}

#define CANVAS_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int canvas_tests(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_tick_draws_until_the_next_or_for_its_seconds),
        CANVAS_TEST(going_back_removes_what_was_drawn_since),
        CANVAS_TEST(text_measures_what_it_shows),
        CANVAS_TEST(a_full_glyph_cache_starts_again),
        CANVAS_TEST(text_loads_nothing_early_and_then_allocates_nothing),
        CANVAS_TEST(a_mesh_with_an_index_past_its_vertices_is_refused),
        CANVAS_TEST(each_error_stays_until_its_own_cause_is_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
