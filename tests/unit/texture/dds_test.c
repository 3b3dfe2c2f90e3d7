#include "fixture.h"

#include <string.h>

enum {
    HAS_ALPHA = 0x1,
    HAS_CODE = 0x4,
    IS_RGB = 0x40,
    IS_LUMINANCE = 0x20000,
    WHOLE_CUBE = 0xfe00,
    VOLUME = 0x200000,
};

typedef struct DdsDesc {
    uint32_t width;
    uint32_t height;
    uint32_t mip_count;
    const char *code;
    uint32_t flags;
    uint32_t bits;
    uint32_t masks[4];
    uint32_t capabilities;
    uint32_t dxgi_format; // Not 0: the file has a DX10 header.
    uint32_t array_size;
    bool is_dx10_cube;
} DdsDesc;

// Writes the headers, and gives the file for the pixels to be added.
static CirBuffer *write_dds(Fixture *fixture, DdsDesc desc)
{
    const char *code = desc.dxgi_format != 0 ? "DX10" : desc.code;
    uint32_t words[37] = {
        [1] = 124,
        [3] = desc.height,
        [4] = desc.width,
        [7] = desc.mip_count,
        [19] = 32,
        [20] = code != NULL ? HAS_CODE : desc.flags,
        [22] = desc.bits,
        [28] = desc.capabilities,
        [32] = desc.dxgi_format,
        [33] = 3,
        [34] = desc.is_dx10_cube ? 4 : 0,
        [35] = CIR_MAX(desc.array_size, 1),
    };
    memcpy(&words[0], "DDS ", 4);
    memcpy(&words[21], code != NULL ? code : "\0\0\0", 4);
    memcpy(&words[23], desc.masks, sizeof desc.masks);

    cir_buffer_clear(&fixture->file);
    cir_buffer_write(&fixture->file, words, desc.dxgi_format != 0 ? 148 : 128);
    return &fixture->file;
}

static void compressed_blocks_pass_through_and_usage_decides_srgb(void **state)
{
    static const struct {
        const char *code;
        uint32_t dxgi_format;
        CirPixelFormat color;
        CirPixelFormat data;
        uint32_t block_size;
    } cases[] = {
        {"DXT1", 0, CIR_PIXEL_BC1_SRGB, CIR_PIXEL_BC1, 8},
        {"DXT3", 0, CIR_PIXEL_BC2_SRGB, CIR_PIXEL_BC2, 16},
        {"DXT5", 0, CIR_PIXEL_BC3_SRGB, CIR_PIXEL_BC3, 16},
        {"ATI1", 0, CIR_PIXEL_BC4, CIR_PIXEL_BC4, 8},
        {"ATI2", 0, CIR_PIXEL_BC5, CIR_PIXEL_BC5, 16},
        {"BC5S", 0, CIR_PIXEL_BC5_SIGNED, CIR_PIXEL_BC5_SIGNED, 16},
        {NULL, 72, CIR_PIXEL_BC1_SRGB, CIR_PIXEL_BC1, 8},
        {NULL, 95, CIR_PIXEL_BC6H, CIR_PIXEL_BC6H, 16},
        {NULL, 98, CIR_PIXEL_BC7_SRGB, CIR_PIXEL_BC7, 16},
    };

    Fixture *fixture = *state;
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        // 6x5 is four blocks, and 3x2 and 1x1 are one each.
        const uint32_t size = 6 * cases[i].block_size;
        CirBuffer *file = write_dds(
            fixture, (DdsDesc){6, 5, 3, cases[i].code, .dxgi_format = cases[i].dxgi_format});
        for (uint32_t byte = 0; byte < size; byte++) {
            put(file, byte, 1);
        }

        fixture->usage = CIR_TEXTURE_USAGE_COLOR;
        assert_int_equal(import(fixture)->format, cases[i].color);
        fixture->usage = CIR_TEXTURE_USAGE_DATA;
        const CirTexture *texture = import(fixture);
        assert_int_equal(texture->format, cases[i].data);
        assert_int_equal(texture->pixels.count, size);
        assert_memory_equal(CIR_ITEMS(texture->pixels), file->bytes + file->size - size, size);
    }
    expect_prefixes_refused(fixture, fixture->file.size);
    expect_damage_survived(fixture);
}

static void packed_pixels_become_rgba(void **state)
{
    static const struct {
        DdsDesc desc;
        uint64_t pixel;
        uint32_t expected;
    } cases[] = {
        {{.flags = IS_RGB | HAS_ALPHA, .bits = 32, .masks = {0xff0000, 0xff00, 0xff, 0xff000000}},
         0x04010203,
         0x01020304},
        {{.flags = IS_RGB, .bits = 24, .masks = {0xff0000, 0xff00, 0xff}}, 0x010203, 0x010203ff},
        {{.flags = IS_RGB, .bits = 16, .masks = {0xf800, 0x7e0, 0x1f}}, 0xf810, 0xff0084ff},
        {{.flags = IS_LUMINANCE | HAS_ALPHA, .bits = 16, .masks = {0xff, 0, 0, 0xff00}},
         0x2010,
         0x10101020},
        {{.dxgi_format = 28, .bits = 32}, 0x04030201, 0x01020304},
        {{.dxgi_format = 88, .bits = 32}, 0x00010203, 0x010203ff},
        {{.dxgi_format = 11, .bits = 64}, 0xffff808000001212, 0x120080ff},
    };

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        DdsDesc desc = cases[i].desc;
        desc.width = 1;
        desc.height = 1;
        put(write_dds(*state, desc), cases[i].pixel, desc.bits / 8);
        assert_int_equal(texel(import(*state), 0, 0, 0), cases[i].expected);
    }
}

static void floats_keep_their_format_and_get_mips(void **state)
{
    cir_buffer_write(write_dds(*state, (DdsDesc){2, 1, .dxgi_format = 41}), (float[]){1, 1000}, 8);
    const CirTexture *texture = import(*state);
    assert_int_equal(texture->format, CIR_PIXEL_R32F);
    assert_memory_equal(CIR_ITEMS(texture->pixels), ((float[]){1, 1000, 500.5f}), 12);
}

// Each layer is 2x2 and has the colour of its index; its own second level, if any, is 100 more.
static void write_layers(CirBuffer *file, uint32_t count, bool with_mips)
{
    for (uint32_t layer = 0; layer < count; layer++) {
        for (uint32_t i = 0; i < (with_mips ? 5u : 4u); i++) {
            put(file, layer + (i < 4 ? 0 : 100), 4);
        }
    }
}

static void cubes_and_arrays_are_reordered_by_level(void **state)
{
    const DdsDesc cube = {
        2, 2, 2, .flags = IS_RGB, .bits = 32, .masks = {0xff}, .capabilities = WHOLE_CUBE};
    write_layers(write_dds(*state, cube), 6, true);
    const CirTexture *texture = import(*state);
    assert_int_equal(texture->shape, CIR_TEXTURE_CUBE);
    for (uint32_t face = 0; face < 6; face++) {
        assert_int_equal(texel(texture, 0, 1, face * 2 + 1) >> 24, face);
        assert_int_equal(texel(texture, 1, 0, face) >> 24, face + 100);
    }

    write_layers(write_dds(*state, (DdsDesc){2, 2, .dxgi_format = 28, .array_size = 3}), 3, false);
    texture = import(*state);
    assert_int_equal(texture->shape, CIR_TEXTURE_ARRAY);
    assert_int_equal(texture->layer_count, 3);
    assert_int_equal(texel(texture, 1, 0, 2) >> 24, 2);

    write_layers(write_dds(*state, (DdsDesc){2, 2, .dxgi_format = 28, .is_dx10_cube = true}), 6,
                 false);
    assert_int_equal(import(*state)->shape, CIR_TEXTURE_CUBE);
}

static void max_size_uses_a_compressed_files_own_levels(void **state)
{
    Fixture *fixture = *state;
    fixture->settings.max_size = 4;
    CirBuffer *file = write_dds(fixture, (DdsDesc){8, 8, 2, "DXT1"});
    cir_buffer_extend(file, 32);
    put(file, 0x42, 8);
    assert_int_equal(import(fixture)->width, 4);
    assert_int_equal(CIR_ITEMS(fixture->texture.pixels)[0], 0x42);
    assert_int_equal(fixture->diagnostics.sink.warning_count, 0);

    fixture->settings.max_size = 2;
    assert_int_equal(import(fixture)->width, 4);
    assert_int_equal(fixture->diagnostics.sink.warning_count, 1);
}

static void what_is_not_supported_is_named(void **state)
{
    static const struct {
        DdsDesc desc;
        CirErrorCode code;
        const char *text;
    } cases[] = {
        {{4, 4, 1, "UYVY"}, CIR_ERROR_UNSUPPORTED, "\"UYVY\""},
        {{4, 4, .dxgi_format = 103}, CIR_ERROR_UNSUPPORTED, "DXGI format 103"},
        {{4, 4, 1, "DXT1", .capabilities = VOLUME}, CIR_ERROR_UNSUPPORTED, "volume"},
        {{4, 4, 1, "DXT1", .capabilities = 0x600}, CIR_ERROR_UNSUPPORTED, "six faces"},
        {{4, 4, .dxgi_format = 71, .array_size = 2, .is_dx10_cube = true},
         CIR_ERROR_UNSUPPORTED,
         "array of cube maps"},
        {{4, 8, 1, "DXT1", .capabilities = WHOLE_CUBE}, CIR_ERROR_FORMAT, "not square"},
        {{4, 4, 4, "DXT1"}, CIR_ERROR_FORMAT, "mip levels"},
        {{4, 4, .dxgi_format = 71, .array_size = 5000}, CIR_ERROR_LIMIT, "5000 layers"},
    };
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        write_dds(*state, cases[i].desc);
        expect_refusal(*state, cases[i].code, cases[i].text);
    }
}

int dds_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(compressed_blocks_pass_through_and_usage_decides_srgb),
        FIXTURE_TEST(packed_pixels_become_rgba),
        FIXTURE_TEST(floats_keep_their_format_and_get_mips),
        FIXTURE_TEST(cubes_and_arrays_are_reordered_by_level),
        FIXTURE_TEST(max_size_uses_a_compressed_files_own_levels),
        FIXTURE_TEST(what_is_not_supported_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
