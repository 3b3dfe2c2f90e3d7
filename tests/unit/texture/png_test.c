#include "fixture.h"

#include <png.h>

typedef struct PngDesc {
    uint32_t width;
    uint32_t height;
    int depth;
    int type;
    bool is_interlaced;
    const uint8_t *rows; // As PNG packs them.
    png_color_16 *transparent;
} PngDesc;

static void append(png_structp png, png_bytep bytes, size_t size)
{
    cir_buffer_write(png_get_io_ptr(png), bytes, size);
}

// Every file claims a gamma of 1, which must make no difference.
static void write_png(Fixture *fixture, const PngDesc *desc)
{
    cir_buffer_clear(&fixture->file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &fixture->file, append, NULL);
    png_set_IHDR(png, info, desc->width, CIR_MAX(desc->height, 1), desc->depth, desc->type,
                 desc->is_interlaced, 0, 0);
    png_set_gAMA_fixed(png, info, PNG_GAMMA_LINEAR);
    if (desc->type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, (const png_color[]){{10, 20, 30}, {40, 50, 60}}, 2);
        png_set_tRNS(png, info, (const png_byte[]){0x80}, 1, NULL);
    } else if (desc->transparent != NULL) {
        png_set_tRNS(png, info, NULL, 0, desc->transparent);
    }
    png_write_info(png, info);

    for (int pass = png_set_interlace_handling(png); pass > 0; pass--) {
        for (uint32_t y = 0; y < CIR_MAX(desc->height, 1); y++) {
            png_write_row(png, desc->rows + y * png_get_rowbytes(png, info));
        }
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
}

static void every_depth_and_colour_type_becomes_srgb_rgba(void **state)
{
    static const struct {
        int depth;
        int type;
        uint8_t row[16];
        uint32_t expected[2];
    } cases[] = {
        {1, PNG_COLOR_TYPE_GRAY, {0x40}, {0x000000ff, 0xffffffff}},
        {2, PNG_COLOR_TYPE_GRAY, {0x60}, {0x555555ff, 0xaaaaaaff}},
        {4, PNG_COLOR_TYPE_GRAY, {0x3c}, {0x333333ff, 0xccccccff}},
        {8, PNG_COLOR_TYPE_GRAY, {0x12, 0x80}, {0x121212ff, 0x808080ff}},
        {16, PNG_COLOR_TYPE_GRAY, {0x12, 0x12, 0x80, 0x80}, {0x121212ff, 0x808080ff}},
        {8, PNG_COLOR_TYPE_GA, {1, 2, 3, 4}, {0x01010102, 0x03030304}},
        {16, PNG_COLOR_TYPE_GA, {1, 1, 2, 2, 3, 3, 4, 4}, {0x01010102, 0x03030304}},
        {8, PNG_COLOR_TYPE_RGB, {1, 2, 3, 4, 5, 6}, {0x010203ff, 0x040506ff}},
        {16, PNG_COLOR_TYPE_RGB, {220, 220, 40, 40, 30, 30}, {0xdc281eff, 0x000000ff}},
        {8, PNG_COLOR_TYPE_RGBA, {1, 2, 3, 0, 5, 6, 7, 8}, {0x01020300, 0x05060708}},
        {16, PNG_COLOR_TYPE_RGBA, {1, 1, 2, 2, 3, 3, 4, 4}, {0x01020304, 0}},
        {1, PNG_COLOR_TYPE_PALETTE, {0x40}, {0x0a141e80, 0x28323cff}},
        {2, PNG_COLOR_TYPE_PALETTE, {0x10}, {0x0a141e80, 0x28323cff}},
        {4, PNG_COLOR_TYPE_PALETTE, {0x01}, {0x0a141e80, 0x28323cff}},
        {8, PNG_COLOR_TYPE_PALETTE, {0, 1}, {0x0a141e80, 0x28323cff}},
    };

    for (uint32_t i = 0; i < CIR_COUNT(cases) * 2; i++) {
        write_png(*state, &(PngDesc){2, 1, cases[i / 2].depth, cases[i / 2].type,
                                     .is_interlaced = i % 2, .rows = cases[i / 2].row});
        const CirTexture *texture = import(*state);
        assert_int_equal(texture->format, CIR_PIXEL_R8G8B8A8_SRGB);
        assert_int_equal(texel(texture, 0, 0, 0), cases[i / 2].expected[0]);
        assert_int_equal(texel(texture, 0, 1, 0), cases[i / 2].expected[1]);
    }
}

static void a_colour_key_becomes_alpha(void **state)
{
    write_png(*state, &(PngDesc){2, 1, 8, PNG_COLOR_TYPE_RGB, .rows = (uint8_t[]){1, 2, 3, 4, 5, 6},
                                 .transparent = &(png_color_16){.red = 4, .green = 5, .blue = 6}});
    const CirTexture *texture = import(*state);
    assert_int_equal(texel(texture, 0, 0, 0), 0x010203ff);
    assert_int_equal(texel(texture, 0, 1, 0), 0x04050600);
}

static void write_ramp(Fixture *fixture)
{
    uint8_t rows[11 * 9];
    for (uint32_t i = 0; i < CIR_COUNT(rows); i++) {
        rows[i] = (uint8_t)i;
    }
    write_png(fixture,
              &(PngDesc){11, 9, 8, PNG_COLOR_TYPE_GRAY, .is_interlaced = true, .rows = rows});
}

static void all_seven_interlaced_passes_land_in_place(void **state)
{
    write_ramp(*state);
    const CirTexture *texture = import(*state);
    for (uint32_t i = 0; i < 11 * 9; i++) {
        assert_int_equal(texel(texture, 0, i % 11, i / 11), i * 0x01010100 + 0xff);
    }
}

static void a_broken_png_is_refused(void **state)
{
    Fixture *fixture = *state;
    const size_t end_chunk_size = 12;
    write_ramp(fixture);
    expect_prefixes_refused(fixture, fixture->file.size - end_chunk_size);
    expect_damage_survived(fixture);

    fixture->file.bytes[fixture->file.size - end_chunk_size - 1] ^= 1;
    expect_refusal(fixture, CIR_ERROR_FORMAT, "CRC");
}

static void a_side_past_the_limit_is_refused(void **state)
{
    static const uint8_t row[CIR_TEXTURE_MAX_SIDE / 8 + 1];
    write_png(*state, &(PngDesc){CIR_TEXTURE_MAX_SIDE, 1, 1, PNG_COLOR_TYPE_GRAY, .rows = row});
    assert_int_equal(import(*state)->mip_count, 15);

    write_png(*state, &(PngDesc){CIR_TEXTURE_MAX_SIDE + 1, 1, 1, PNG_COLOR_TYPE_GRAY, .rows = row});
    expect_refusal(*state, CIR_ERROR_LIMIT, "16385x1");
}

int png_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_depth_and_colour_type_becomes_srgb_rgba),
        FIXTURE_TEST(a_colour_key_becomes_alpha),
        FIXTURE_TEST(all_seven_interlaced_passes_land_in_place),
        FIXTURE_TEST(a_broken_png_is_refused),
        FIXTURE_TEST(a_side_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
