// Mip levels, compression and the import settings.
#include "fixture.h"

#include "compile/texture/half.h"
#include "support/project.h"

#include <math.h>

enum {
    BLACK = 0xff,
};

static const uint32_t checker[] = {BLACK, 0xffffffff, 0xffffffff, BLACK};

static uint32_t mip_of_pair(Fixture *fixture, uint32_t left, uint32_t right)
{
    write_image(fixture, 2, 1, (uint32_t[]){left, right});
    return texel(import(fixture), 1, 0, 0);
}

static void colours_average_in_linear_light_and_data_as_it_is(void **state)
{
    Fixture *fixture = *state;
    write_image(fixture, 2, 2, checker);
    assert_int_equal(texel(import(fixture), 1, 0, 0), 0xbcbcbcff); // 188

    fixture->usage = CIR_TEXTURE_USAGE_DATA;
    assert_int_equal(mip_of_pair(fixture, 0x00102000, 0xfe3060fe), 0x7f20407f);
    assert_int_equal(fixture->texture.format, CIR_PIXEL_R8G8B8A8);
}

static void every_flat_colour_survives_every_level(void **state)
{
    uint32_t colors[7 * 5];
    for (uint32_t value = 0; value < 256; value++) {
        const uint32_t color = value << 24 | (255 - value) << 16 | 0xff00 | value;
        for (uint32_t i = 0; i < CIR_COUNT(colors); i++) {
            colors[i] = color;
        }
        write_image(*state, 7, 5, colors);
        assert_int_equal(texel(import(*state), 2, 0, 0), color);
    }
}

static void what_is_transparent_does_not_bleed(void **state)
{
    assert_int_equal(mip_of_pair(*state, 0xff0000fe, 0x00ff0000), 0xff00007f);

    // With nothing to see, the colours still average, for a material that ignores alpha.
    assert_int_equal(mip_of_pair(*state, 0xff000000, 0x00ff0000), 0xbcbc0000);
}

static void odd_sides_are_shared_out_by_area(void **state)
{
    // Each of the two texels covers two and a half of the five.
    Fixture *fixture = *state;
    const uint32_t line[] = {100, 0, 250, 0, 50};
    fixture->usage = CIR_TEXTURE_USAGE_DATA;
    for (uint32_t is_column = 0; is_column < 2; is_column++) {
        write_image(fixture, is_column ? 1 : 5, is_column ? 5 : 1, line);
        const CirTexture *texture = import(fixture);
        assert_int_equal(texture->mip_count, 3);
        assert_int_equal(texel(texture, 1, 0, 0), 90);
        assert_int_equal(texel(texture, 1, !is_column, is_column), 70);
        assert_int_equal(texel(texture, 2, 0, 0), 80);
    }
}

static void a_large_image_has_no_seams_between_tiles_or_tasks(void **state)
{
    enum {
        WIDTH = 600,
        HEIGHT = 260
    };
    Fixture *fixture = *state;
    uint32_t *colors = test_malloc(sizeof(uint32_t) * WIDTH * HEIGHT);
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        colors[i] = (i % WIDTH / 2 % 256) << 24 | (i / WIDTH / 2) << 16;
    }
    write_image(fixture, WIDTH, HEIGHT, colors);
    test_free(colors);

    fixture->usage = CIR_TEXTURE_USAGE_DATA;
    const CirTexture *texture = import(fixture);
    for (uint32_t y = 0; y < HEIGHT / 2; y++) {
        for (uint32_t x = 0; x < WIDTH / 2; x++) {
            assert_int_equal(texel(texture, 1, x, y), (x % 256) << 24 | y << 16);
        }
    }
}

static void normals_keep_unit_length(void **state)
{
    // Halfway between +X and +Z, each is 0.707, which is stored as 218.
    Fixture *fixture = *state;
    fixture->usage = CIR_TEXTURE_USAGE_NORMAL;
    assert_int_equal(mip_of_pair(fixture, 0xff8080ff, 0x8080ffff), 0xda80daff);
    assert_int_equal(mip_of_pair(fixture, 0xff8080ff, 0x008080ff), 0x8080ffff);
}

static void max_size_halves_with_or_without_mips(void **state)
{
    Fixture *fixture = *state;
    write_image(fixture, 4, 1, checker);
    fixture->settings.max_size = 3;
    assert_int_equal(import(fixture)->width, 2);
    assert_int_equal(fixture->texture.mip_count, 2);

    fixture->settings.mipmaps = false;
    assert_int_equal(import(fixture)->mip_count, 1);
    assert_int_equal(texel(&fixture->texture, 0, 1, 0), 0xbcbcbcff);
}

static CirPixelFormat compress_flat(Fixture *fixture, CirTextureCompression compression,
                                    uint32_t color)
{
    write_image(fixture, 5, 1, (uint32_t[]){color, color, color, color, color});
    fixture->settings.compression = compression;
    return import(fixture)->format;
}

static void compression_follows_usage_and_alpha(void **state)
{
    Fixture *fixture = *state;

    // Two blocks, then one for each smaller level. Both ends of each are red, as 5:6:5.
    assert_int_equal(compress_flat(fixture, CIR_COMPRESSION_AUTO, 0xff0000ff), CIR_PIXEL_BC1_SRGB);
    assert_int_equal(fixture->texture.pixels.count, 4 * 8);
    for (size_t block = 0; block < 4; block++) {
        assert_memory_equal(CIR_ITEMS(fixture->texture.pixels) + block * 8, "\0\xf8\0\xf8", 4);
    }

    assert_int_equal(compress_flat(fixture, CIR_COMPRESSION_AUTO, 0xff000040), CIR_PIXEL_BC3_SRGB);
    assert_int_equal(CIR_ITEMS(fixture->texture.pixels)[0], 0x40);
    assert_int_equal(compress_flat(fixture, CIR_COMPRESSION_BC1, 0xff000040), CIR_PIXEL_BC1_SRGB);
    assert_int_equal(compress_flat(fixture, CIR_COMPRESSION_BC5, 0xff0000ff), CIR_PIXEL_BC1_SRGB);

    fixture->usage = CIR_TEXTURE_USAGE_NORMAL;
    assert_int_equal(compress_flat(fixture, CIR_COMPRESSION_AUTO, 0x6090f0ff), CIR_PIXEL_BC5);
    assert_int_equal(CIR_ITEMS(fixture->texture.pixels)[0], 0x60);
    assert_int_equal(CIR_ITEMS(fixture->texture.pixels)[8], 0x90);
}

static void each_failed_allocation_is_an_error(void **state)
{
    Fixture *fixture = *state;
    fixture->settings.compression = CIR_COMPRESSION_AUTO;
    write_image(fixture, 2, 2, checker);

    for (size_t nth = 1;; nth++) {
        fixture->heap.fail_at = fixture->heap.allocation_count + nth;
        if (import_prefix(fixture, fixture->file.size)) {
            assert_true(nth > 1);
            break;
        }
        assert_int_equal(fixture->diagnostics.kept[0].code, CIR_ERROR_MEMORY);
    }
}

CIR_TEST(every_finite_half_survives_a_round_trip)
{
    for (uint32_t half = 0; half < 0x10000; half++) {
        if ((half & 0x7fff) <= CIR_HALF_MAX) {
            assert_int_equal(cir_half_from_float(cir_half_to_float((uint16_t)half)), half);
        }
    }
    assert_int_equal(cir_half_from_float(1.0f / 3), 0x3555);
    assert_int_equal(cir_half_from_float(-0x1p-24f), 0x8001);
    assert_int_equal(cir_half_from_float(INFINITY), CIR_HALF_MAX);
    assert_int_equal(cir_half_from_float(NAN), 0);
}

static void a_project_gives_usage_by_name_and_settings_by_file(void **state)
{
    Fixture *fixture = *state;
    CirTestProject *project = cir_test_project_create(NULL);
    write_image(fixture, 2, 2, checker);
    cir_test_project_write_bytes(project, "Mislabelled.PNG", fixture->file.bytes,
                                 fixture->file.size);

    const CirNode *json = cir_test_project_inspect(project, "Mislabelled.PNG");
    assert_int_equal(cir_node_find(json, "width")->number, 2);
    assert_int_equal(cir_node_find(json, "mips")->number, 2);
    assert_string_equal(cir_node_find(json, "format")->text, "R8G8B8A8_SRGB");

    const CirTexture *data = cir_test_project_compile(project, "Mislabelled.PNG?data");
    assert_int_equal(data->format, CIR_PIXEL_R8G8B8A8);
    assert_int_equal(data->sampler.wrap_u, CIR_WRAP_REPEAT);

    cir_test_project_write(project, "Mislabelled.PNG.import",
                           "mipmaps = false filter = \"nearest\" wrap = \"mirror\"");
    const CirTexture *normal = cir_test_project_compile(project, "Mislabelled.PNG?normal");
    assert_int_equal(normal->usage, CIR_TEXTURE_USAGE_NORMAL);
    assert_int_equal(normal->mip_count, 1);
    assert_int_equal(normal->sampler.filter, CIR_FILTER_NEAREST);
    assert_int_equal(normal->sampler.wrap_v, CIR_WRAP_MIRROR);

    assert_null(cir_test_project_compile(project, "Mislabelled.PNG?linear"));
    assert_contains(project->diagnostics.kept[0].message, "\"linear\"");
    cir_test_project_destroy(project);
}

static void the_check_refuses_a_size_that_the_pixels_do_not_have(void **state)
{
    write_image(*state, 2, 2, checker);
    const CirTexture good = *import(*state);
    CirTexture bad[] = {good, good, good, good};
    bad[0].width = 3;
    bad[1].mip_count = 0;
    bad[2].shape = CIR_TEXTURE_CUBE;
    bad[3].format = CIR_PIXEL_D32F;
    for (uint32_t i = 0; i < CIR_COUNT(bad); i++) {
        assert_false(cir_texture_resource.check(&bad[i], NULL));
    }
}

int import_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(colours_average_in_linear_light_and_data_as_it_is),
        FIXTURE_TEST(every_flat_colour_survives_every_level),
        FIXTURE_TEST(what_is_transparent_does_not_bleed),
        FIXTURE_TEST(odd_sides_are_shared_out_by_area),
        FIXTURE_TEST(a_large_image_has_no_seams_between_tiles_or_tasks),
        FIXTURE_TEST(normals_keep_unit_length),
        FIXTURE_TEST(max_size_halves_with_or_without_mips),
        FIXTURE_TEST(compression_follows_usage_and_alpha),
        FIXTURE_TEST(each_failed_allocation_is_an_error),
        cmocka_unit_test(every_finite_half_survives_a_round_trip),
        FIXTURE_TEST(a_project_gives_usage_by_name_and_settings_by_file),
        FIXTURE_TEST(the_check_refuses_a_size_that_the_pixels_do_not_have),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
