#include "fixture.h"

enum {
    RGB888 = 2,
    PALETTE = 7,
    DXT1 = 13,
    BGR565 = 17,
    IS_CUBE = 0x4000,
};

typedef struct Header {
    uint32_t minor_version;
    uint32_t format;
    uint32_t side;
    uint32_t mip_count;
    uint32_t frame_count;
    uint32_t flags;
} Header;

// With a thumbnail of one block.
static void write_header(CirBuffer *file, Header header)
{
    const uint32_t size = header.minor_version < 2 ? 64 : header.minor_version < 3 ? 80 : 96;
    cir_buffer_clear(file);
    cir_buffer_write(file, "VTF", 4);
    put(file, 7, 4);
    put(file, header.minor_version, 4);
    put(file, size, 4);
    put(file, header.side | header.side << 16, 4);
    put(file, header.flags, 4);
    put(file, header.frame_count, 4);
    cir_buffer_extend(file, 24);
    put(file, header.format, 4);
    put(file, header.mip_count, 1);
    put(file, DXT1, 4);
    put(file, 0x010404, 3);

    if (header.minor_version >= 3) {
        put(file, UINT64_C(2) << 32, 8);
        put(file, 0, 8);
        cir_buffer_write(file, (uint32_t[]){0x01, size, 0x30, size + 8}, 16);
    }
    cir_buffer_extend(file, size + 8 - file->size);
}

static void write_two_frames(CirBuffer *file, uint32_t minor_version)
{
    static const uint32_t texels[] = {0x30,     0xee, 0x10, 0x20, 0x2000,
                                      0x200000, 0xee, 0xee, 0xee, 0xee};
    write_header(file, (Header){minor_version, RGB888, 2, 2, 2});
    for (uint32_t i = 0; i < CIR_COUNT(texels); i++) {
        put(file, texels[i], 3);
    }
}

static void each_version_gives_the_levels_of_the_first_frame(void **state)
{
    Fixture *fixture = *state;
    for (uint32_t minor_version = 0; minor_version <= 5; minor_version++) {
        write_two_frames(&fixture->file, minor_version);
        const CirTexture *texture = import(fixture);
        assert_int_equal(texel(texture, 0, 0, 0), 0x100000ff);
        assert_int_equal(texel(texture, 0, 1, 1), 0x000020ff);
        assert_int_equal(texel(texture, 1, 0, 0), 0x300000ff);
    }
}

static void blocks_stay_compressed(void **state)
{
    Fixture *fixture = *state;
    write_header(&fixture->file, (Header){2, DXT1, 4, 1, 1});
    put(&fixture->file, 0x1122334455667788, 8);

    const CirTexture *texture = import(fixture);
    assert_int_equal(texture->format, CIR_PIXEL_BC1_SRGB);
    assert_memory_equal(CIR_ITEMS(texture->pixels), fixture->file.bytes + fixture->file.size - 8,
                        8);
}

static void the_seventh_face_of_an_older_cube_is_skipped(void **state)
{
    Fixture *fixture = *state;
    write_header(&fixture->file, (Header){4, BGR565, 2, 2, 1, IS_CUBE});
    for (uint32_t i = 0; i < 7 + 7 * 4; i++) {
        put(&fixture->file, i < 7 ? 0x001f : 0xf800, 2);
    }

    const CirTexture *texture = import(fixture);
    assert_int_equal(texture->shape, CIR_TEXTURE_CUBE);
    assert_int_equal(texel(texture, 0, 0, 0), 0xff0000ff);
}

static void what_cannot_be_read_is_named(void **state)
{
    Fixture *fixture = *state;
    write_header(&fixture->file, (Header){6, DXT1, 4, 1, 1});
    expect_refusal(fixture, CIR_ERROR_UNSUPPORTED, "version 7.6");
    write_header(&fixture->file, (Header){2, PALETTE, 4, 1, 1});
    expect_refusal(fixture, CIR_ERROR_UNSUPPORTED, "format 7");

    write_two_frames(&fixture->file, 5);
    expect_prefixes_refused(fixture, fixture->file.size);
    expect_damage_survived(fixture);
}

int vtf_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_version_gives_the_levels_of_the_first_frame),
        FIXTURE_TEST(blocks_stay_compressed),
        FIXTURE_TEST(the_seventh_face_of_an_older_cube_is_skipped),
        FIXTURE_TEST(what_cannot_be_read_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
