// Every error that a frame graph can have, with the line that it names.
#include "stage.h"

#include <stdio.h>

typedef struct Fault {
    const char *resources; // Line 3.
    const char *layers;    // Line 5.
    const char *modifiers; // Line 7.
    uint32_t line;
    const char *mentions;
} Fault;

#define TARGET(keys) "{ name = \"extra\" format = \"R8G8B8A8\" " keys " }"
#define BUFFER "{ name = \"sums\" type = \"buffer\" size = 4 }"
#define FINISH FILL("back_buffer")

static void configure(Stage *stage, const Fault *fault)
{
    static char config[1 << 16];
    snprintf(config, sizeof config,
             "settings = { glow = true level = 2 }\n"
             "global_resources = [ { name = \"scene\" format = \"R8G8B8A8\" hint_needs_clearing = "
             "true } { name = \"depth\" format = \"D32F\" }\n%s ]\n"
             "layer_configs = { default = [\n%s\n"
             "{ name = \"post\" resource_generator = \"post\" } ] } resource_generators = { post = "
             "{ modifiers = [\n%s ] } }\n"
             "viewports = { default = { layer_config = \"default\" resources = [\n"
             "{ name = \"history\" format = \"R8\" } ] } }\n",
             fault->resources, fault->layers, fault->modifiers);
    stage_configure(stage, config);
}

static void assert_faults(Stage *stage, const Fault *faults, uint32_t count)
{
    const CirTestDiagnostics *diagnostics = &stage->project->diagnostics;
    configure(stage, &(Fault){"", "", FINISH});
    assert_int_equal(diagnostics->kept_count, 0);

    for (uint32_t i = 0; i < count; i++) {
        configure(stage, &faults[i]);
        assert_contains(diagnostics->kept[0].message, faults[i].mentions);
        assert_contains(diagnostics->kept[0].path, STAGE_CONFIG);
        assert_int_equal(diagnostics->kept[0].place.line, faults[i].line);
        assert_int_equal(diagnostics->sink.error_count, 1);
        assert_string_equal(stage_draw(stage, "pipeline"), "pipeline fill.frag\n");
    }
}

static void unknown_keys_and_names_get_the_nearest_one(void **state)
{
    static const Fault faults[] = {
        {TARGET("w_scal = 1"), "", FINISH, 3, "did you mean \"w_scale\""},
        {"{ name = \"x\" format = \"R8G8B8A9\" }", "", FINISH, 3, "did you mean \"R8G8B8A8\""},
        {TARGET("depends_on = \"backbuffer\""), "", FINISH, 3, "did you mean \"back_buffer\""},
        {"", "{ name = \"a\" render_targets = \"sceen\" }", FINISH, 5, "did you mean \"scene\""},
        {"", "{ name = \"a\" resource_generator = \"pots\" }", FINISH, 5, "did you mean \"post\""},
        {"", "{ name = \"a\" render_targets = \"scene\" sort = \"FRONT\" }", FINISH, 5,
         "FRONT_BACK"},
        {"", "", "{ type = \"fullscreen\" }", 7, "did you mean \"fullscreen_pass\""},
        {"", "", "{ type = \"branch\" if = \"glo\" }", 7, "did you mean \"glow\""},
        {"", "", COPY("scen", "back_buffer"), 7, "did you mean \"scene\""},
        {"", "", "{ type = \"fullscreen_pass\" shader = \"fil.frag\" outputs = \"scene\" }", 7,
         "fil.frag"},
    };
    assert_faults(*state, faults, CIR_COUNT(faults));
}

static void a_read_needs_an_earlier_write_in_every_branch(void **state)
{
    static const Fault faults[] = {
        {"", "", COPY("scene", "back_buffer") FILL("scene"), 7, "\"scene\" is read before"},
        {"", "",
         "{ type = \"branch\" if = \"glow\" then = [" FILL("scene") "] }" COPY("scene",
                                                                               "back_buffer"),
         7, "when \"glow\" is false"},
        {"", "", COPY("history", "back_buffer"), 7, "\"history\" is read before"},
        {"", "",
         "{ type = \"fullscreen_pass\" shader = \"fill.frag\" outputs = \"back_buffer\" "
         "depth_stencil_target = \"depth\" }",
         7, "\"depth\" is read before"},
        {"", "", FILL("scene"), 8, "draws to \"back_buffer\""},
    };
    assert_faults(*state, faults, CIR_COUNT(faults));
}

static void a_pass_cannot_read_what_it_writes(void **state)
{
    static const Fault faults[] = {
        {"", "", FILL("scene") COPY("scene", "scene") FINISH, 7,
         "\"scene\", which is its own target"},
        {"", "{ name = \"a\" depth_stencil_target = \"depth\" inputs = { shadow = \"depth\" } }",
         FINISH, 5, "\"depth\", which is its own target"},
        {"", "{ name = \"a\" render_targets = \"scene scene\" }", FINISH, 5, "twice"},
        {"", "", FINISH COPY("back_buffer", "scene"), 7, "can only be drawn to"},
    };
    assert_faults(*state, faults, CIR_COUNT(faults));
}

static void formats_and_sizes_must_be_able_to_work(void **state)
{
    static const Fault faults[] = {
        {"{ name = \"x\" }", "", FINISH, 3, "needs a \"format\""},
        {"{ name = \"x\" format = \"BC1\" }", "", FINISH, 3, "compressed"},
        {"{ name = \"scene\" format = \"R8\" }", "", FINISH, 3, "already"},
        {"{ name = \"x\" type = \"buffer\" size = 6 }", "", FINISH, 3, "multiple of 4"},
        {TARGET("w_scale = 0"), "", FINISH, 3, "at least"},
        {TARGET("width = 8"), "", FINISH, 3, "both"},
        {TARGET("width = 100000 height = 8"), "", FINISH, 3, "at most"},
        {TARGET("width = 8 height = 8 w_scale = 2"), "", FINISH, 3, "fixed size"},
        {TARGET("depends_on = \"extra\""), "", FINISH, 3, "loop"},
        {BUFFER TARGET("depends_on = \"sums\""), "", FINISH, 3, "a buffer"},
        {TARGET("width = 9000 height = 8") "{ name = \"x\" format = \"R8\" depends_on = \"extra\" "
                                           "w_scale = 2 }",
         "", FINISH, 3, "18000x8"},
        {TARGET("w_scale = 0.5"),
         "{ name = \"a\" render_targets = \"extra\" depth_stencil_target = \"depth\" }", FINISH, 5,
         "same size"},
        {"", "{ name = \"a\" render_targets = \"depth\" }", FINISH, 5, "depth format"},
        {"", "{ name = \"a\" depth_stencil_target = \"scene\" }", FINISH, 5, "D32F"},
        {BUFFER, "{ name = \"a\" render_targets = \"sums\" }", FINISH, 5, "is a buffer"},
        {"", "{ name = \"a\" }", FINISH, 5, "does nothing"},
        {"", "", "{ type = \"branch\" if = \"level == high\" }", 7, "has no choices"},
        {"", "", "{ type = \"compute\" shader = \"fill.comp\" outputs = { target = \"depth\" } }",
         7, "compute cannot write"},
    };
    assert_faults(*state, faults, CIR_COUNT(faults));
}

static void a_shader_must_fit_its_pass(void **state)
{
    static const Fault faults[] = {
        {"", "", "{ type = \"fullscreen_pass\" shader = \"copy.frag\" outputs = \"back_buffer\" }",
         7, "copy.frag:3 uses \"source\""},
        {"", "", "{ type = \"fullscreen_pass\" shader = \"fill.comp\" outputs = \"back_buffer\" }",
         7, "needs a .frag file"},
        {"", "", FILL("back_buffer scene"), 7, "writes nothing to \"scene\""},
        {"{ name = \"x\" format = \"R32F\" }", "",
         "{ type = \"compute\" shader = \"fill.comp\" outputs = { target = \"x\" } }" COPY(
             "x", "back_buffer"),
         7, "another format"},
        {"", "",
         FILL("scene") "{ type = \"fullscreen_pass\" shader = \"show.frag\" inputs = { sums = "
                       "\"scene\" } outputs = \"back_buffer\" }",
         7, "sampler2D"},
    };
    assert_faults(*state, faults, CIR_COUNT(faults));
}

// `before`, a number and `after`, once for each number below `count`.
static const char *repeat(CirArena *arena, int count, const char *before, const char *after)
{
    const char *text = "";
    for (int i = 0; i < count; i++) {
        text = cir_arena_format(arena, "%s %s%d%s", text, before, i, after);
    }
    return text;
}

static void each_limit_of_count_is_an_error(void **state)
{
    Stage *stage = *state;
    CirArena arena = {.heap = &stage->project->heap};
    const char *name = "{ format = \"R8\" name = \"t";
    const char *targets = repeat(&arena, 33, name, "\" }");
    const char *layer = "{ name = \"a\" render_targets = \"";
    const char *nine = cir_arena_format(&arena, "%s%s\" }", layer, repeat(&arena, 9, "t", ""));
    const char *all = cir_arena_format(&arena, "%s%s\" }", layer, repeat(&arena, 33, "t", ""));
    const char *layers = repeat(&arena, 256, "{ render_targets = \"scene\" name = \"a", "\" }");

    const Fault faults[] = {
        {targets, nine, FINISH, 5, "at most 8 colour targets"},
        {targets, all, FINISH, 5, "at most 32 resources"},
        {repeat(&arena, 253, name, "\" }"), "", FINISH, 9, "at most 256 resources"},
        {"", layers, FINISH, 7, "at most 256 passes"},
    };
    assert_faults(stage, faults, CIR_COUNT(faults));

    stage_configure(
        stage, cir_arena_format(
                   &arena,
                   "settings = { %s } viewports = { default = { layer_config = \"all\" } }\n"
                   "layer_configs = { all = [ { name = \"a\" resource_generator = \"a\" } ] }\n"
                   "resource_generators = { a = { modifiers = [ %s %s ] } }",
                   repeat(&arena, 65, "s", " = true"),
                   repeat(&arena, 65, "{ type = \"branch\" if = \"s", "\" }"), FINISH));
    assert_contains(stage->project->diagnostics.kept[0].message, "at most 64 conditions");
    assert_int_equal(stage->project->diagnostics.kept[0].place.line, 3);
    cir_arena_free(&arena);
}

int graph_errors_tests(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(unknown_keys_and_names_get_the_nearest_one),
        STAGE_TEST(a_read_needs_an_earlier_write_in_every_branch),
        STAGE_TEST(a_pass_cannot_read_what_it_writes),
        STAGE_TEST(formats_and_sizes_must_be_able_to_work),
        STAGE_TEST(a_shader_must_fit_its_pass),
        STAGE_TEST(each_limit_of_count_is_an_error),
    };
    return cmocka_run_group_tests_name("graph errors", tests, NULL, NULL);
}
