// .atlas files: what is cut and packed, which frame shows when, and what is refused.
#include "ui/sprites/atlas.h"

#include "asset/texture.h"
#include "images.h"

#include <math.h>

static int set_up(void **state)
{
    CirTestProject *project = cir_test_project_create(NULL);
    cir_test_write_image(project, "sheet.tga", 23, 11, 1);
    cir_test_write_image(project, "icons/key.tga", 9, 3, 2);
    cir_test_write_image(project, "icons/gem.tga", 2, 17, 3);
    cir_test_project_write(project, "icons/notes.txt", "not an image");
    *state = project;
    return 0;
}

static int tear_down(void **state)
{
    cir_test_project_destroy(*state);
    return 0;
}

static const void *compile_part(CirTestProject *project, const char *part)
{
    const void *data = cir_test_project_compile(project, cir_path_format("a.atlas|%s", part).text);
    assert_non_null(data);
    return data;
}

// `cut` is its left, top, width and height in the image that has that blue.
static void assert_frame(const CirTexture *texture, const CirAtlasSprite *sprite, uint32_t index,
                         const uint32_t cut[4], uint8_t blue)
{
    const CirSpriteFrame *frame = &CIR_ITEMS(sprite->frames)[index];
    assert_int_equal(frame->width, cut[2]);
    assert_int_equal(frame->height, cut[3]);
    assert_true(frame->left + frame->width <= texture->width);
    assert_true(frame->top + frame->height <= texture->height);

    for (uint32_t y = 0; y < frame->height; y++) {
        for (uint32_t x = 0; x < frame->width; x++) {
            const size_t at = ((size_t)(frame->top + y) * texture->width + frame->left + x) * 4;
            const uint8_t expected[] = {(uint8_t)(cut[0] + x), (uint8_t)(cut[1] + y), blue, 255};
            assert_memory_equal(CIR_ITEMS(texture->pixels) + at, expected, sizeof expected);
        }
    }
}

static void every_frame_keeps_its_texels(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(
        project, "a.atlas",
        "folders = [\"icons/\"] sprites = {\n"
        "  whole = \"sheet.tga\"\n"
        "  run = { image = \"sheet.tga\" area = [2 1 20 9] grid = [6 4] spacing = 1\n"
        "          frames = [6 2 6] }\n"
        "  both = { images = [\"icons/gem.tga\" \"icons\\\\key.tga\"] }\n"
        "  key = { image = \"icons/key.tga\" border = [1 1 2 0] } }");
    const CirTexture *texture = compile_part(project, CIR_ATLAS_TEXTURE_PART);
    assert_frame(texture, compile_part(project, "whole"), 0, (uint32_t[]){0, 0, 23, 11}, 1);
    assert_frame(texture, compile_part(project, "gem"), 0, (uint32_t[]){0, 0, 2, 17}, 3);
    assert_frame(texture, compile_part(project, "both"), 1, (uint32_t[]){0, 0, 9, 3}, 2);

    const CirAtlasSprite *run = compile_part(project, "run");
    assert_int_equal(run->frames.count, 3);
    assert_frame(texture, run, 0, (uint32_t[]){16, 6, 6, 4}, 1);
    assert_frame(texture, run, 1, (uint32_t[]){9, 1, 6, 4}, 1);

    // A piece is packed once, and a sprite that is listed takes the place of the folder's.
    assert_int_equal(CIR_ITEMS(run->frames)[2].left, CIR_ITEMS(run->frames)[0].left);
    assert_int_equal(CIR_ITEMS(run->frames)[2].top, CIR_ITEMS(run->frames)[0].top);
    const CirAtlasSprite *key = compile_part(project, "key");
    assert_true(key->border.z == 2);
    const CirSpriteAtlas *atlas = cir_test_project_compile(project, "a.atlas");
    assert_int_equal(atlas->sprites.count, 5);
}

// `expected` has a digit for each tenth of a second, from a fifth before the start.
static void assert_plays(const CirAtlasSprite *sprite, const char *expected)
{
    for (int i = 0; expected[i] != '\0'; i++) {
        const float seconds = (float)(i - 2) / 10;
        assert_int_equal(cir_atlas_sprite_frame_at(sprite, seconds), expected[i] - '0');
    }
    assert_true(cir_atlas_sprite_frame_at(sprite, NAN) < sprite->frames.count);
    assert_true(cir_atlas_sprite_frame_at(sprite, 1e300) < sprite->frames.count);
}

static void frames_follow_the_time(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(
        project, "a.atlas",
        "sprites = { loop = { image = \"sheet.tga\" grid = [5 11] }\n"
        "  once = { image = \"sheet.tga\" grid = [7 11] play = \"once\" fps = 5 }\n"
        "  swing = { image = \"sheet.tga\" grid = [5 11] play = \"back_and_forth\"\n"
        "            seconds = [0.1 0.2 0.1 0.1] }\n"
        "  still = { image = \"sheet.tga\" play = \"back_and_forth\" } }");
    assert_plays(compile_part(project, "loop"), "230123012301");
    assert_plays(compile_part(project, "once"), "000011222222");
    assert_plays(compile_part(project, "swing"), "11011232110112");
    assert_plays(compile_part(project, "still"), "000000");
}

static void each_slip_is_one_error_at_its_line(void **state)
{
    static const char *const cases[][2] = {
        {"sprites = { a = \"shete.tga\" }", "shete.tga"},
        {"sprites = { a = { fps = 2 } }", "needs either"},
        {"sprites = { \"a|b\" = \"sheet.tga\" }", "cannot name"},
        {"sprites = { a = { image = \"sheet.tga\" area = [20 0 4 4] } }", "only 23x11"},
        {"sprites = { a = { image = \"sheet.tga\" area = [2 2 0 4] } }", "above 0"},
        {"sprites = { a = { image = \"sheet.tga\" grid = [4 12] } }", "does not fit"},
        {"sprites = { a = { image = \"sheet.tga\" grid = [4.5 4] } }", "whole numbers"},
        {"sprites = { a = { image = \"sheet.tga\" grid = [8 8] frames = [0] } }", "1 to 2"},
        {"sprites = { a = { image = \"sheet.tga\" grid = [8 8] frames = [3] } }", "1 to 2"},
        {"sprites = { a = { image = \"sheet.tga\" seconds = [1 2] } }", "1, not 2"},
        {"sprites = { a = { image = \"sheet.tga\" seconds = [0] } }", "0.001"},
        {"sprites = { a = { image = \"sheet.tga\" border = [0 5 0 6] } }", "nothing to stretch"},
        {"sprites = { a = { image = \"sheet.tga\" piviot = [0 0] } }", "\"pivot\""},
        {"sprites = { a = { image = \"wide.tga\" grid = [1 1] } }", "65536 frames"},
        {"folders = [\"iconz\"]", "no image in"},
        {"folders = [\"icons\" \"more\"]", "rename one"},
    };
    CirTestProject *project = *state;
    cir_test_write_image(project, "more/key.tga", 1, 1, 0);
    cir_test_write_image(project, "wide.tga", 8200, 8, 0);

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        cir_test_project_write(project, "a.atlas", cir_path_format("\n%s", cases[i][0]).text);
        assert_null(cir_test_project_compile(project, "a.atlas"));
        assert_int_equal(project->diagnostics.kept_count, 1);
        assert_contains(project->diagnostics.kept[0].message, cases[i][1]);
        assert_int_equal(project->diagnostics.kept[0].place.line, 2);
    }

    cir_test_project_write(project, "a.atlas", "sprites = { a = \"wide.tga\" }");
    assert_null(cir_test_project_compile(project, "a.atlas"));
    assert_int_equal(project->diagnostics.kept[0].code, CIR_ERROR_LIMIT);
}

int atlas_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_keeps_its_texels),
        cmocka_unit_test(frames_follow_the_time),
        cmocka_unit_test(each_slip_is_one_error_at_its_line),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
