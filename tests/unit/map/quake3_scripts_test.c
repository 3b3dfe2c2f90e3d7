// Reads the bodies of Quake 3's shaders, as people really write them.
#include <stdlib.h>
#include <string.h>

#include "compile/map/quake3/directives.h"
#include "map/bsp.h"
#include "support/project.h"

static const char lava[] = "  qer_editorImage textures/lava.tga // A comment { with a brace.\r\n"
                           "  SurfaceParm lava\r\n"
                           "  cull disable\r\n"
                           "  q3map_sun 1 1 1 /* and\r\n } more */\r\n"
                           "  {map \"textures/a.tga\"\r\n"
                           "    tcMod scroll .5 0\r\n"
                           "    tcMod Scale 4 2\r\n"
                           "    rgbGen const (0.5 0.25 1)}\r\n"
                           "  {\r\n"
                           "    animMap 8 b.tga c.tga\r\n"
                           "    blendFunc GL_SRC_ALPHA gl_one\r\n"
                           "    alphaGen wave sawtooth 0 1 nan 8\r\n"
                           "  }\r\n"
                           "}";

// From a copy of exactly that size, so that the sanitiser sees an overread.
static CirQuake3Shader read_body(CirArena *arena, const char *text, size_t size)
{
    char *copy = malloc(size);
    memcpy(copy, text, size);

    CirQuake3Shader shader;
    cir_quake3_read_shader(arena, &(CirQuake3Words){copy, copy + size, 1}, &shader);
    free(copy);
    return shader;
}

CIR_TEST(directives_are_read_in_any_case_and_spacing)
{
    CirArena arena = {.heap = &(CirHeap){0}};
    const CirQuake3Shader shader = read_body(&arena, lava, strlen(lava));
    assert_string_equal(shader.image, "textures/lava.tga");
    assert_int_equal(shader.contents, CIR_CONTENTS_LAVA);
    assert_true(shader.is_drawn && shader.is_double_sided && !shader.has_lightmap);
    assert_int_equal(shader.stage_count, 2);

    // A scale that follows a scroll speeds it up.
    const CirQuake3Stage *first = &shader.stages[0];
    assert_string_equal(first->frames[0], "textures/a.tga");
    assert_float_equal(first->motion.scroll.x, 2, 0);
    assert_float_equal(first->motion.rows[1].y, 2, 0);
    assert_float_equal(first->color.y, 0.25, 0);

    const CirQuake3Stage *second = &shader.stages[1];
    assert_int_equal(second->frame_count, 2);
    assert_int_equal(second->source, CIR_QUAKE3_SOURCE_ALPHA);
    assert_int_equal(second->target, CIR_QUAKE3_ONE);
    assert_int_equal(second->alpha_wave.shape, CIR_QUAKE3_SAWTOOTH);
    assert_true(second->alpha_wave.phase == 0 && second->alpha_wave.frequency == 8);
    cir_arena_free(&arena);
}

CIR_TEST(a_script_that_is_cut_off_keeps_the_stages_that_it_has_begun)
{
    CirArena arena = {.heap = &(CirHeap){0}};
    const size_t first = (size_t)(strstr(lava, "{map") - lava);
    const size_t second = (size_t)(strstr(lava, "{\r\n    anim") - lava);
    for (size_t size = 1; size < strlen(lava); size++) {
        assert_int_equal(read_body(&arena, lava, size).stage_count,
                         (size > first) + (size > second));
    }
    cir_arena_free(&arena);
}

CIR_TEST(a_fog_volume_is_neither_drawn_nor_solid)
{
    static const char fog[] = "surfaceparm fog\n fogparms ( 1 0 0 ) 256\n }";
    CirArena arena = {.heap = &(CirHeap){0}};
    const CirQuake3Shader shader = read_body(&arena, fog, strlen(fog));
    assert_false(shader.is_drawn);
    assert_int_equal(shader.contents, 0);
    cir_arena_free(&arena);
}

CIR_TEST(a_build_passes_over_quake_s_scripts_but_not_the_engine_s_own_shaders)
{
    CirTestProject *project = cir_test_project_create(NULL);
    cir_test_project_write(project, "scripts/walls.shader", "// Mine.\ntextures/a\n{\n}\n");
    cir_test_project_write(project, "scripts/empty.shader", "// Nothing yet.\n");
    assert_int_equal(cir_test_project_build(project).errors, 0);

    cir_test_project_write(project, "scripts/own.shader", "no_such_key = { }");
    assert_true(cir_test_project_build(project).errors > 0);
    assert_string_equal(project->diagnostics.kept[0].path, "scripts/own.shader");
    cir_test_project_destroy(project);
}

int quake3_scripts_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(directives_are_read_in_any_case_and_spacing),
        cmocka_unit_test(a_script_that_is_cut_off_keeps_the_stages_that_it_has_begun),
        cmocka_unit_test(a_fog_volume_is_neither_drawn_nor_solid),
        cmocka_unit_test(a_build_passes_over_quake_s_scripts_but_not_the_engine_s_own_shaders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
