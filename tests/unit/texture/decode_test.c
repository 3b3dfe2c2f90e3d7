// JPEG, WebP, TGA and HDR.
#include "fixture.h"

#include <string.h>
#include <turbojpeg.h>
#include <webp/encode.h>

enum {
    SIDE = 16
};

// The top half has the first four bytes in each pixel, and the bottom half the rest.
static void write_jpeg(Fixture *fixture, const uint8_t halves[8], int format, int subsampling,
                       int flags)
{
    uint8_t pixels[SIDE * SIDE * 4];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = halves[i % 4 + (i < sizeof pixels / 2 ? 0 : 4)];
    }

    unsigned char *bytes = NULL;
    unsigned long size = 0;
    tjhandle encoder = tjInitCompress();
    assert_int_equal(
        tjCompress2(encoder, pixels, SIDE, 0, SIDE, format, &bytes, &size, subsampling, 98, flags),
        0);
    cir_buffer_clear(&fixture->file);
    cir_buffer_write(&fixture->file, bytes, size);
    tjFree(bytes);
    tjDestroy(encoder);
}

static void expect_halves(Fixture *fixture, uint32_t top, uint32_t bottom)
{
    const CirTexture *texture = import(fixture);
    expect_near(texel(texture, 0, 5, 2), top, 3);
    expect_near(texel(texture, 0, 5, 13), bottom, 3);
}

static const uint8_t orange_and_blue[8] = {240, 128, 16, 0, 32, 64, 224, 0};

static void every_kind_of_jpeg_decodes(void **state)
{
    write_jpeg(*state, orange_and_blue, TJPF_RGBX, TJSAMP_420, 0);
    expect_halves(*state, 0xf08010ff, 0x2040e0ff);

    write_jpeg(*state, orange_and_blue, TJPF_RGBX, TJSAMP_444, TJFLAG_PROGRESSIVE);
    expect_halves(*state, 0xf08010ff, 0x2040e0ff);

    write_jpeg(*state, (uint8_t[]){48, 48, 48, 0, 192, 192, 192, 0}, TJPF_RGBX, TJSAMP_GRAY, 0);
    expect_halves(*state, 0x303030ff, 0xc0c0c0ff);

    // 255 is no ink: full magenta and yellow make red, and half black halves white.
    write_jpeg(*state, (uint8_t[]){255, 0, 0, 255, 255, 255, 255, 128}, TJPF_CMYK, TJSAMP_444, 0);
    expect_halves(*state, 0xff0000ff, 0x808080ff);
}

static void a_broken_jpeg_is_refused(void **state)
{
    Fixture *fixture = *state;
    for (int progressive = 0; progressive < 2; progressive++) {
        write_jpeg(fixture, orange_and_blue, TJPF_RGBX, TJSAMP_420,
                   progressive * TJFLAG_PROGRESSIVE);
        expect_prefixes_refused(fixture, fixture->file.size - 2);
        expect_damage_survived(fixture);
    }
}

static void stray_bytes_in_a_jpeg_are_tolerated_but_do_not_hide_a_cut(void **state)
{
    Fixture *fixture = *state;
    const size_t after_jfif_segment = 20;
    write_jpeg(fixture, orange_and_blue, TJPF_RGBX, TJSAMP_444, 0);

    CirBuffer *file = &fixture->file;
    const size_t rest = file->size - after_jfif_segment;
    cir_buffer_extend(file, 3);
    memmove(file->bytes + after_jfif_segment + 3, file->bytes + after_jfif_segment, rest);
    memset(file->bytes + after_jfif_segment, 7, 3);

    expect_halves(fixture, 0xf08010ff, 0x2040e0ff);
    assert_false(import_prefix(fixture, file->size - 10));
}

static void webp_keeps_colour_and_alpha(void **state)
{
    Fixture *fixture = *state;
    uint8_t *bytes = NULL;
    const size_t size =
        WebPEncodeLosslessRGBA((uint8_t[]){1, 2, 3, 4, 5, 6, 7, 255}, 1, 2, 4, &bytes);
    cir_buffer_write(&fixture->file, bytes, size);
    WebPFree(bytes);

    assert_int_equal(texel(import(fixture), 0, 0, 0), 0x01020304);
    assert_int_equal(texel(import(fixture), 0, 0, 1), 0x050607ff);
    expect_prefixes_refused(fixture, size);
    expect_damage_survived(fixture);
}

#define WRITE_FILE(fixture, ...)                                                                   \
    write_file(fixture, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

// All of a TGA header from its origin on.
#define TGA_SIZE(width, height, bits, flags) 0, 0, 0, 0, width, 0, height, 0, bits, flags
#define TGA_PLAIN(type) 0, 0, type, 0, 0, 0, 0, 0

static void write_file(Fixture *fixture, const uint8_t *bytes, size_t size)
{
    cir_buffer_clear(&fixture->file);
    cir_buffer_write(&fixture->file, bytes, size);
}

static void expect_first_texel(Fixture *fixture, uint32_t color)
{
    assert_int_equal(texel(import(fixture), 0, 0, 0), color);
    expect_prefixes_refused(fixture, fixture->file.size);
    expect_damage_survived(fixture);
}

static void tga_rows_and_columns_run_either_way(void **state)
{
    WRITE_FILE(*state, TGA_PLAIN(3), TGA_SIZE(2, 2, 8, 0x00), 1, 2, 3, 4);
    expect_first_texel(*state, 0x030303ff);
    WRITE_FILE(*state, TGA_PLAIN(3), TGA_SIZE(2, 2, 8, 0x20), 1, 2, 3, 4);
    expect_first_texel(*state, 0x010101ff);
    WRITE_FILE(*state, TGA_PLAIN(3), TGA_SIZE(2, 2, 8, 0x30), 1, 2, 3, 4);
    expect_first_texel(*state, 0x020202ff);
}

static void tga_runs_palettes_and_short_pixels_decode(void **state)
{
    WRITE_FILE(*state, TGA_PLAIN(10), TGA_SIZE(4, 1, 24, 0), 0x82, 1, 2, 3, 0x00, 4, 5, 6);
    assert_int_equal(texel(import(*state), 0, 3, 0), 0x060504ff);
    expect_first_texel(*state, 0x030201ff);

    WRITE_FILE(*state, 0, 1, 1, 0, 0, 2, 0, 24, TGA_SIZE(1, 1, 8, 0), 1, 2, 3, 4, 5, 6, 1);
    expect_first_texel(*state, 0x060504ff);

    WRITE_FILE(*state, TGA_PLAIN(2), TGA_SIZE(1, 1, 16, 0), 0x00, 0x7c);
    expect_first_texel(*state, 0xff0000ff);
}

static void tga_padding_is_not_taken_for_alpha(void **state)
{
    WRITE_FILE(*state, TGA_PLAIN(2), TGA_SIZE(1, 1, 32, 0), 1, 2, 3, 0);
    expect_first_texel(*state, 0x030201ff);
    WRITE_FILE(*state, TGA_PLAIN(2), TGA_SIZE(1, 1, 32, 0), 1, 2, 3, 4);
    expect_first_texel(*state, 0x03020104);
    WRITE_FILE(*state, TGA_PLAIN(2), TGA_SIZE(1, 1, 32, 8), 1, 2, 3, 0);
    expect_first_texel(*state, 0x03020100);
}

static void write_hdr(Fixture *fixture, const char *size, const uint8_t *rows, size_t rows_size)
{
    cir_buffer_clear(&fixture->file);
    cir_buffer_format(&fixture->file, "#?RADIANCE\n# A comment\nFORMAT=32-bit_rle_rgbe\n\n%s\n",
                      size);
    cir_buffer_write(&fixture->file, rows, rows_size);
}

static void hdr_becomes_half_floats_with_linear_mips(void **state)
{
    // (4, 2, 1), and below it a value far past the largest half.
    const uint8_t rows[] = {128, 64, 32, 131, 0, 0, 0, 0, 128, 0, 0, 200, 0, 0, 0, 0};
    write_hdr(*state, "-Y 1 +X 2", rows, 8);
    const CirTexture *texture = import(*state);
    assert_int_equal(texture->format, CIR_PIXEL_R16G16B16A16F);

    const uint16_t expected[] = {0x4400, 0x4000, 0x3c00, 0x3c00, 0,      0,
                                 0,      0x3c00, 0x4000, 0x3c00, 0x3800, 0x3c00};
    assert_int_equal(texture->pixels.count, sizeof expected);
    assert_memory_equal(CIR_ITEMS(texture->pixels), expected, sizeof expected);

    write_hdr(*state, "+Y 2 +X 2", rows, sizeof rows);
    assert_memory_equal(CIR_ITEMS(import(*state)->pixels), &(uint16_t){0x7bff}, 2);
}

static void hdr_runs_decode_and_must_fit(void **state)
{
    Fixture *fixture = *state;
    uint8_t row[] = {2, 2, 0, 8, 128 + 7, 0, 1, 128, 128 + 8, 64, 128 + 8, 0, 128 + 8, 129};
    write_hdr(fixture, "-Y 1 +X 8", row, sizeof row);
    const uint16_t last[] = {0x3c00, 0x3800, 0, 0x3c00};
    assert_memory_equal(CIR_ITEMS(import(fixture)->pixels) + 7 * sizeof last, last, sizeof last);
    expect_prefixes_refused(fixture, fixture->file.size);
    expect_damage_survived(fixture);

    row[4] = 128 + 9;
    write_hdr(fixture, "-Y 1 +X 8", row, sizeof row);
    expect_refusal(fixture, CIR_ERROR_FORMAT, "run");
    write_hdr(fixture, "+X 8 -Y 1", row, sizeof row);
    expect_refusal(fixture, CIR_ERROR_FORMAT, "size");
    write_hdr(fixture, "-Y 16384 +X 16384", row, sizeof row);
    expect_refusal(fixture, CIR_ERROR_LIMIT, "MiB");
}

static void other_files_are_named_for_what_they_are(void **state)
{
    write_file(*state, (const uint8_t *)"GIF89a", 6);
    expect_refusal(*state, CIR_ERROR_UNSUPPORTED, "GIF");
    write_file(*state, (const uint8_t *)"<!doctype html><title>Not found", 31);
    expect_refusal(*state, CIR_ERROR_FORMAT, "not a PNG");
    WRITE_FILE(*state, TGA_PLAIN(2), TGA_SIZE(0, 1, 24, 0));
    expect_refusal(*state, CIR_ERROR_FORMAT, "width or height is 0");
}

int decode_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_kind_of_jpeg_decodes),
        FIXTURE_TEST(a_broken_jpeg_is_refused),
        FIXTURE_TEST(stray_bytes_in_a_jpeg_are_tolerated_but_do_not_hide_a_cut),
        FIXTURE_TEST(webp_keeps_colour_and_alpha),
        FIXTURE_TEST(tga_rows_and_columns_run_either_way),
        FIXTURE_TEST(tga_runs_palettes_and_short_pixels_decode),
        FIXTURE_TEST(tga_padding_is_not_taken_for_alpha),
        FIXTURE_TEST(hdr_becomes_half_floats_with_linear_mips),
        FIXTURE_TEST(hdr_runs_decode_and_must_fit),
        FIXTURE_TEST(other_files_are_named_for_what_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
