// .distance_field files, against distances that are worked out by hand.
#include "fixture.h"

#include "support/project.h"

#include <math.h>

static int set_up(void **state)
{
    *state = cir_test_project_create(NULL);
    return 0;
}

static int tear_down(void **state)
{
    cir_test_project_destroy(*state);
    return 0;
}

// A square TGA of a disc with soft edges, whose radius is 0.4 of the side. Colours are 0xAARRGGBB.
static void write_disc(CirTestProject *project, uint32_t side, uint32_t inside, uint32_t outside)
{
    CirBuffer file = {.heap = &project->heap};
    put(&file, 2 << 16, 8);
    put(&file, 0, 4);
    put(&file, side | side << 16, 4);
    put(&file, 32 | 8 << 8, 2);

    const double middle = (side - 1) / 2.0;
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++) {
            const double depth = 0.4 * side - hypot(x - middle, y - middle);
            const double share = fmin(fmax(0.5 + depth / 2, 0), 1);
            for (uint32_t shift = 0; shift < 32; shift += 8) {
                const double from = outside >> shift & 0xff;
                put(&file, (uint64_t)lround(from + ((inside >> shift & 0xff) - from) * share), 1);
            }
        }
    }
    cir_test_project_write_bytes(project, "disc.tga", file.bytes, file.size);
    cir_buffer_free(&file);
}

static const CirTexture *compile(CirTestProject *project, const char *text)
{
    cir_test_project_write(project, "a.distance_field", text);
    return cir_test_project_compile(project, "a.distance_field?data");
}

// In texels, and more than 0 inside.
static float depth_at(const CirTexture *field, uint32_t x, uint32_t y, float spread)
{
    return ((float)(texel(field, 0, x, y) & 0xff) / 127.5f - 1) * spread;
}

static void a_disc_gives_its_distances_whatever_its_size_and_colours(void **state)
{
    static const uint32_t discs[][3] = {
        {200, 0xff000000, 0x00000000},
        {200, 0xffffffff, 0xff000000},
        {200, 0xff000000, 0xffffffff},
        {24, 0xffffffff, 0x00ffffff},
    };
    for (uint32_t i = 0; i < CIR_COUNT(discs); i++) {
        write_disc(*state, discs[i][0], discs[i][1], discs[i][2]);
        const CirTexture *field =
            compile(*state, "image = \"disc.tga\" width = 64 height = 42 spread = 6");
        assert_non_null(field);
        assert_int_equal(field->mip_count, 7);

        // The image is 30 texels across, so the radius is 12.
        for (uint32_t y = 0; y < 42; y++) {
            for (uint32_t x = 0; x < 64; x++) {
                const float depth = 12 - hypotf((float)x - 31.5f, (float)y - 20.5f);
                assert_float_equal(depth_at(field, x, y, 6), fminf(fmaxf(depth, -6), 6), 0.08f);
                assert_int_equal(texel(field, 0, x, y) >> 8, 0xffffff);
            }
        }
    }
}

static void text_fills_the_room_and_stands_upright(void **state)
{
    // An L is an upright on the left and a foot at the bottom.
    const CirTexture *field = compile(*state, "text = \"L\" width = 64 height = 64 spread = 4");
    assert_non_null(field);
    assert_true(depth_at(field, 17, 10, 4) > 1);
    assert_true(depth_at(field, 45, 57, 4) > 1);
    assert_float_equal(depth_at(field, 45, 10, 4), -4, 0.01f);

    // The foot ends at the margin, between rows 59 and 60.
    assert_float_equal(depth_at(field, 32, 59, 4), 0.5f, 0.05f);
    assert_float_equal(depth_at(field, 32, 62, 4), -2.5f, 0.05f);
}

static void a_chain_gives_the_first_font_that_has_the_text(void **state)
{
    cir_test_project_write(*state, "both.font",
                           "fonts = [\"core/fonts/mono.ttf\" \"core/fonts/japanese.ttf\"]");
    const CirTexture *field = compile(*state, "text = \"口\" font = \"both.font\"");

    // The character is a hollow square.
    assert_non_null(field);
    assert_true(depth_at(field, 64, 64, 8) < -7);
    assert_true(depth_at(field, 64, 12, 8) > 0);
}

static void each_slip_is_an_error_at_its_line(void **state)
{
    static const char *const slips[][2] = {
        {"\ntext = \"\"", "either"},
        {"text = \"A\"\nimage = \"disc.tga\"", "either"},
        {"\ntext = \"  \"", "draws nothing"},
        {"\ntext = \"A口\"", "U+53E3"},
        {"text = \"A\"\nfont = \"gone.ttf\"", "gone.ttf"},
        {"text = \"A\"\nspread = 64", "no room"},
        {"text = \"A\"\nheight = 16", "no room"},
        {"\nimage = \"gone.png\"", "gone.png"},
        {"\nimage = \"a.distance_field\"", "a.distance_field"},
        {"inside = \"light\"\nimage = \"disc.tga\"", "no part"},
    };

    CirTestProject *project = *state;
    write_disc(project, 8, 0xff000000, 0);
    for (uint32_t i = 0; i < CIR_COUNT(slips); i++) {
        assert_null(compile(project, slips[i][0]));
        const CirError *last = &project->diagnostics.kept[project->diagnostics.kept_count - 1];
        assert_contains(last->message, slips[i][1]);
        assert_int_equal(last->place.line, 2);
    }
}

int field_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disc_gives_its_distances_whatever_its_size_and_colours),
        cmocka_unit_test(text_fills_the_room_and_stands_upright),
        cmocka_unit_test(a_chain_gives_the_first_font_that_has_the_text),
        cmocka_unit_test(each_slip_is_an_error_at_its_line),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
