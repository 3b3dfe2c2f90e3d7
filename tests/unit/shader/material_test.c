// .shader and .material files.
#include "fixture.h"

#include "base/schema_type.h"
#include "compile/shader/shader_source.h"
#include "compile/texture/import.h"

static const char leaf_shader[] =
    "parameters = {\n"
    "    tint = [1 1 1 1]\n"
    "    gloss = { default = 0.5 min = 0 max = 1 }\n"
    "    two_sided = false\n"
    "    alpha = { choices = [\"opaque\" \"mask\" \"blend\"] }\n"
    "    season = { choices = [\"spring\" \"autumn\"] default = \"autumn\" }\n"
    "}\n"
    "textures = {\n"
    "    albedo = {}\n"
    "    bumps = { usage = \"normal\" }\n"
    "    mask = { usage = \"data\" fallback = \"black\" image = \"a.png\" }\n"
    "}\n"
    "passes = [\n"
    "    { layer = \"opaque\" vertex = \"a.vert\" fragment = \"a.frag\" defines = [\"N=4\" "
    "\"FOG\"]\n"
    "      when = { alpha = [\"opaque\" \"mask\"] } }\n"
    "    { layer = \"glass\" vertex = \"a.vert\" fragment = \"a.frag\" blend = \"alpha\"\n"
    "      when = { alpha = \"blend\" two_sided = true } cull = \"none\" depth_test = \"always\" "
    "}\n"
    "    { layer = \"shadow\" vertex = \"a.vert\" depth_write = false }\n"
    "]\n";

#define LEAF "shader = \"leaf.shader\"\n"

// The programs and the image are only named, so they may be anything.
static const CirShader *compile_leaf(CirTestProject *project)
{
    cir_test_project_write(project, "a.vert", "broken");
    cir_test_project_write(project, "a.frag", "broken");
    cir_test_project_write_bytes(project, "a.png",
                                 (const uint8_t[19]){[2] = 3, [12] = 1, [14] = 1, [16] = 8}, 19);
    return compile(project, "leaf.shader", leaf_shader);
}

static CirVec4 value_of(const CirMaterial *material, const CirShader *shader, const char *name)
{
    const CirShaderParameter *parameter = cir_shader_find_parameter(shader, cir_name(name));
    assert_non_null(parameter);
    return cir_material_value(material, parameter);
}

static void expect_numbers(const float *actual, const float *expected, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        assert_float_equal(actual[i], expected[i], 1e-6);
    }
}

static void passes_name_their_programs_and_have_defaults(void **state)
{
    const CirShader *shader = compile_leaf(*state);
    const CirShaderPass *passes = CIR_ITEMS(shader->passes);
    assert_int_equal(shader->passes.count, 3);

    assert_string_equal(cir_name_text(passes[0].vertex), "a.vert?FOG,N=4");
    assert_string_equal(cir_name_text(passes[0].fragment), "a.frag?FOG,N=4");
    assert_int_equal(passes[0].layer.place.line, 14);
    assert_int_equal(passes[0].depth_test, CIR_COMPARE_LESS_EQUAL);
    assert_int_equal(passes[0].cull, CIR_SHADER_CULL_BACK);
    assert_true(passes[0].depth_write);

    assert_int_equal(passes[1].blend, CIR_SHADER_BLEND_ALPHA);
    assert_int_equal(passes[1].depth_test, CIR_COMPARE_ALWAYS);
    assert_int_equal(passes[1].cull, CIR_SHADER_CULL_NONE);
    assert_false(passes[1].depth_write);

    assert_int_equal(passes[2].fragment, 0);
    assert_false(passes[2].depth_write);
}

static void the_programs_of_layers_that_no_config_has_are_not_compiled(void **state)
{
    cir_test_project_write(*state, "a.frag", "broken");
    const CirShader *shader =
        compile(*state, "a.shader", "passes = [{ layer = \"nowhere\" fragment = \"a.frag\" }]");
    assert_string_equal(cir_name_text(CIR_ITEMS(shader->passes)[0].vertex),
                        "core/shaders/mesh.vert");
    assert_int_equal(cir_test_project_build(*state).errors, 0);
}

static void slots_have_a_usage_and_something_to_fall_back_on(void **state)
{
    const CirShader *shader = compile_leaf(*state);
    const CirShaderTexture *slots = CIR_ITEMS(shader->textures);
    assert_int_equal(slots[0].usage, CIR_TEXTURE_USAGE_COLOR);
    assert_int_equal(slots[0].fallback, CIR_FALLBACK_WHITE);
    assert_int_equal(slots[1].fallback, CIR_FALLBACK_NORMAL);
    assert_int_equal(slots[2].fallback, CIR_FALLBACK_BLACK);
    assert_string_equal(cir_name_text(slots[2].image), "a.png?data");
}

#define PASS(keys)                                                                                 \
    "parameters = { lit = true gain = 1 mode = { choices = [\"low\" \"high\"] } }\n"               \
    "passes = [{ layer = \"a\" vertex = \"a.vert\"\n" keys " }]"

static void each_fault_in_a_shader_has_its_place(void **state)
{
    compile_leaf(*state);
    const ErrorCase cases[] = {
        {"paramters = {}", "1:1", "did you mean \"parameters\""},
        {"parameters = { a = {} }", "1:16", "needs a \"default\""},
        {"parameters = { a = \"on\" }", "1:16", "needs its choices"},
        {"parameters = { a = { default = true max = 1 } }", "1:16", "not a number"},
        {"parameters = { a = { default = 1 min = 2 max = 0 } }", "1:16", "above its"},
        {"parameters = { a = { default = -1 min = 0 } }", "1:32", "at least 0, not -1"},
        {"parameters = { a = { default = \"c\" choices = [\"b\"] } }", "1:32", "cannot be \"c\""},
        {"parameters = { a = { choices = [\"b\" \"b\"] } }", "1:37", "twice"},
        {"parameters = { base-color = 1 }", "1:16", "name in GLSL"},
        {"parameters = { shader = 1 }", "1:16", "another name"},
        {"parameters = { a = 1 } textures = { a = {} }", "1:37", "both"},
        {"textures = { a = { usage = \"colour\" } }", "1:28", "did you mean \"color\""},
        {"extend = \"a.shader\"", "1:10", "extend itself"},
        {"extend = \"absent.shader\"", "1:10", "absent.shader"},
        {"extend = \"leaf.shader\" parameters = { gloss = 2 }", "1:47", "from 0 to 1"},
        {"surface = \"absent.glsl\"", "1:11", "absent.glsl"},
        {"tessellation = { control = \"a.tesc\" evaluation = \"a.tese\"\nreach = \"far\" }", "2:9",
         "one number"},
        {"", "1:1", "add extend = \"core/shaders/passes.shader\""},
        {"parameters = { a = 1 }\nsurface = \"a.frag\"", "2:11", "has no passes"},
        {"passes = [{}]", "1:11", "\"layer\""},
        {PASS("fragment = \"a.vert\""), "3:12", "ends in .frag"},
        {PASS("fragment = \"absent.frag\""), "3:12", "absent.frag"},
        {PASS("blend = \"add\""), "2:11", "no \"fragment\""},
        {PASS("defines = [\"A=f(1,2)\"]"), "3:12", "cannot be a define"},
        {PASS("defines = [\"A=1\" \"A\"]"), "3:18", "defined twice"},
        {PASS("when = { mod = \"low\" }"), "3:10", "did you mean \"mode\""},
        {PASS("when = { gain = 1 }"), "3:10", "only bools and choices"},
        {PASS("when = { mode = [] }"), "3:10", "never draw"},
        {PASS("when = { mode = [\"low\" \"hihg\"] }"), "3:24", "did you mean \"high\""},
        {PASS("when = { lit = 1 }"), "3:16", "true or false"},
    };
    expect_errors(*state, "a.shader", cases, CIR_COUNT(cases));
}

static void a_shader_inherits_what_it_does_not_declare_again(void **state)
{
    compile_leaf(*state);
    cir_test_project_write(*state, "my moss.glsl", "");
    const CirShader *shader = compile(*state, "moss.shader",
                                      "extend = \"leaf.shader\" surface = \"my moss.glsl\"\n"
                                      "parameters = { gloss = 0.25 alpha = \"mask\" damp = 2 }\n"
                                      "passes = [{ layer = \"glass\" fragment = \"a.frag\" }]");
    assert_int_equal(shader->parameters.count, 6);
    assert_int_equal(shader->textures.count, 3);
    assert_float_equal(cir_shader_find_parameter(shader, cir_name("gloss"))->max, 1, 0);

    const CirMaterial *material = compile(*state, "a.material", "shader = \"moss.shader\"");
    assert_float_equal(value_of(material, shader, "gloss").x, 0.25, 0);
    assert_float_equal(value_of(material, shader, "alpha").x, 1, 0);

    const CirShaderPass *passes = CIR_ITEMS(shader->passes);
    assert_int_equal(shader->passes.count, 3);
    assert_string_equal(cir_name_text(passes[0].path), "leaf.shader");
    assert_string_equal(cir_name_text(passes[0].vertex), "a.vert?FOG,N=4");
    assert_string_equal(cir_name_text(passes[0].fragment),
                        "a.frag?FOG,N=4,SURFACE=\"my moss.glsl\"");
    assert_int_equal(passes[2].layer.name, cir_name("glass"));
    assert_int_equal(passes[2].blend, CIR_SHADER_BLEND_NONE);
}

static void a_fault_is_reported_in_the_file_that_holds_it(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "base.shader",
                           "\npasses = [{ layer = \"a\" vertex = \"gone.vert\" }]");
    cir_test_project_write(project, "a.shader", "extend = \"base.shader\"");
    assert_null(cir_test_project_compile(project, "a.shader"));
    assert_string_equal(project->diagnostics.kept[0].path, "base.shader");
    assert_int_equal(project->diagnostics.kept[0].place.line, 2);
}

static void one_line_or_none_is_a_whole_material(void **state)
{
    const CirShader *standard = cir_test_project_compile(*state, CIR_STANDARD_SHADER);
    const CirMaterial *empty = compile(*state, "empty.material", "");
    assert_int_equal(empty->shader, cir_name(CIR_STANDARD_SHADER));
    assert_int_equal(empty->parameters.count, 0);
    assert_float_equal(value_of(empty, standard, "roughness").x, 0.5, 0);

    const CirMaterial *red = compile(*state, "red.material", "base_color = [1 0 0]");
    expect_numbers(value_of(red, standard, "base_color").raw, (float[]){1, 0, 0, 1}, 4);

    compile(*state, "short.material", "shader = \"core/shaders/standard\" metallic = 1");
    assert_non_null(cir_test_project_compile(*state, CIR_DEFAULT_MATERIAL));
}

static void choices_and_bools_pick_the_passes(void **state)
{
    static const struct {
        const char *text;
        float alpha;
        bool draws[3];
    } cases[] = {
        {LEAF, 0, {true, false, true}},
        {LEAF "alpha = \"mask\" two_sided = true", 1, {true, false, true}},
        {LEAF "alpha = \"blend\"", 2, {false, false, true}},
        {LEAF "alpha = \"blend\" two_sided = true", 2, {false, true, true}},
    };

    const CirShader *shader = compile_leaf(*state);
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        const CirMaterial *material = compile(*state, "a.material", cases[i].text);
        assert_float_equal(value_of(material, shader, "alpha").x, cases[i].alpha, 0);
        assert_float_equal(value_of(material, shader, "season").x, 1, 0);
        for (uint32_t pass = 0; pass < 3; pass++) {
            assert_int_equal(
                cir_material_uses_pass(material, shader, &CIR_ITEMS(shader->passes)[pass]),
                cases[i].draws[pass]);
        }
    }
}

static void a_value_that_no_longer_fits_gives_way_to_the_default(void **state)
{
    compile_leaf(*state);
    const CirMaterial *old = compile(*state, "a.material", LEAF "gloss = 1 alpha = \"blend\"");
    const CirShader *edited = compile(
        *state, "leaf.shader",
        "parameters = { gloss = [2 3] alpha = { choices = [\"a\" \"b\"] default = \"b\" } }\n"
        "passes = [{ layer = \"opaque\" }]");
    expect_numbers(value_of(old, edited, "gloss").raw, (float[]){2, 3, 0, 0}, 4);
    assert_float_equal(value_of(old, edited, "alpha").x, 1, 0);

    // The material depends on the shader, so compiling it again finds both faults.
    CirTestProject *project = *state;
    assert_null(cir_test_project_compile(project, "a.material"));
    assert_int_equal(project->diagnostics.sink.error_count, 2);
}

static void textures_take_usage_from_the_slot_and_the_rest_from_the_material(void **state)
{
    compile_leaf(*state);
    const CirMaterial *material =
        compile(*state, "a.material",
                LEAF "bumps = \"a.png\"\n"
                     "albedo = { image = \"a.png\" uv_set = 1 offset = [5 6] scale = [2 3]\n"
                     "           rotation = 90 wrap = \"clamp\" }");
    assert_null(cir_material_find_texture(material, cir_name("mask")));

    const CirMaterialTexture *bumps = cir_material_find_texture(material, cir_name("bumps"));
    assert_string_equal(cir_name_text(bumps->texture), "a.png?normal");
    expect_numbers(bumps->uv_transform.rows[0].raw, (float[]){1, 0, 0}, 3);
    expect_numbers(bumps->uv_transform.rows[1].raw, (float[]){0, 1, 0}, 3);

    // A quarter turn takes +U to -V, which is up the image, and +V to +U.
    const CirMaterialTexture *albedo = cir_material_find_texture(material, cir_name("albedo"));
    assert_string_equal(cir_name_text(albedo->texture), "a.png");
    assert_int_equal(albedo->uv_set, 1);
    expect_numbers(albedo->uv_transform.rows[0].raw, (float[]){0, 3, 5}, 3);
    expect_numbers(albedo->uv_transform.rows[1].raw, (float[]){-2, 0, 6}, 3);

    const CirTexture pixel_art = {
        .sampler = {CIR_TEXTURE_SAMPLER_FIELDS, .filter = CIR_FILTER_NEAREST}};
    assert_int_equal(cir_material_sampler(bumps, &pixel_art).wrap_u, CIR_WRAP_REPEAT);
    assert_int_equal(cir_material_sampler(albedo, &pixel_art).wrap_u, CIR_WRAP_CLAMP);
    assert_int_equal(cir_material_sampler(albedo, &pixel_art).filter, CIR_FILTER_NEAREST);
}

static void a_missing_texture_is_only_a_warning(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.material", "\nnormal_texture = \"absent.png\"");
    const CirMaterial *material = cir_test_project_compile(project, "a.material");
    assert_string_equal(cir_name_text(CIR_ITEMS(material->textures)[0].texture),
                        "absent.png?normal");
    assert_int_equal(project->diagnostics.sink.warning_count, 1);
    assert_int_equal(project->diagnostics.kept[0].place.line, 2);
}

static void each_fault_in_a_material_has_its_place(void **state)
{
    compile_leaf(*state);
    const ErrorCase cases[] = {
        {"base_colour = [1 0 0 1]", "1:1", "did you mean \"base_color\""},
        {LEAF "base_color = [1 0 0 1]", "2:1", "leaf.shader"},
        {LEAF "tint = 1", "2:8", "a list of 4 numbers, not a number"},
        {LEAF "tint = [1 0]", "2:8", "a list of 4 numbers"},
        {LEAF "gloss = 1.5", "2:9", "from 0 to 1, not 1.5"},
        {LEAF "two_sided = 1", "2:13", "true or false"},
        {LEAF "alpha = \"blnd\"", "2:9", "did you mean \"blend\""},
        {LEAF "alpha = 0.5", "2:9", "opaque, mask, blend"},
        {LEAF "albedo = 3", "2:10", "text in quotes"},
        {LEAF "albedo = \"a.frag\"", "2:10", "a.frag"},
        {LEAF "albedo = { scale = [2 2] }", "2:10", "\"image\""},
        {LEAF "albedo = { image = \"a.png\" uv_set = 2 }", "2:37", "uv_set"},
        {"shader = \"absent.shader\"", "1:10", "absent.shader"},
        {"shader = \"a.frag\"", "1:10", "a.frag"},
    };
    expect_errors(*state, "a.material", cases, CIR_COUNT(cases));
}

static void a_broken_shader_is_reported_once_however_many_use_it(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "leaf.shader", "parameters = { tint = {} }");
    cir_test_project_write(project, "a.material", LEAF "tint = 1");
    cir_test_project_write(project, "b.material", LEAF "tint = 2");
    assert_true(cir_test_project_build(project).errors > 0);
    assert_int_equal(project->diagnostics.kept_count, 1);
    assert_string_equal(project->diagnostics.kept[0].path, "leaf.shader");
}

CIR_TEST(the_schemas_match_their_structs)
{
    const CirType *types[] = {cir_texture_resource.data,  cir_program_resource.data,
                              cir_shader_resource.data,   cir_material_resource.data,
                              &cir_type_texture_settings, &cir_type_shader_source};
    for (uint32_t i = 0; i < CIR_COUNT(types); i++) {
        CirError error = {0};
        if (!cir_type_check_layout(types[i], NULL, &error)) {
            fail_msg("%s", error.message);
        }
    }
}

int material_tests(void)
{
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(passes_name_their_programs_and_have_defaults),
        PROJECT_TEST(the_programs_of_layers_that_no_config_has_are_not_compiled),
        PROJECT_TEST(slots_have_a_usage_and_something_to_fall_back_on),
        PROJECT_TEST(each_fault_in_a_shader_has_its_place),
        PROJECT_TEST(a_shader_inherits_what_it_does_not_declare_again),
        PROJECT_TEST(a_fault_is_reported_in_the_file_that_holds_it),
        PROJECT_TEST(one_line_or_none_is_a_whole_material),
        PROJECT_TEST(choices_and_bools_pick_the_passes),
        PROJECT_TEST(a_value_that_no_longer_fits_gives_way_to_the_default),
        PROJECT_TEST(textures_take_usage_from_the_slot_and_the_rest_from_the_material),
        PROJECT_TEST(a_missing_texture_is_only_a_warning),
        PROJECT_TEST(each_fault_in_a_material_has_its_place),
        PROJECT_TEST(a_broken_shader_is_reported_once_however_many_use_it),
        cmocka_unit_test(the_schemas_match_their_structs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
