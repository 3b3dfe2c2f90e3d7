#include "fixture.h"

#include <stdlib.h>
#include <string.h>

int fixture_set_up(void **state)
{
    Fixture *fixture = test_calloc(1, sizeof *fixture);
    fixture->arena.heap = &fixture->heap;
    fixture->file.heap = &fixture->heap;
    fixture->jobs = cir_jobs_create(&fixture->heap, 3, NULL);
    fixture->settings = (CirTextureSettings){CIR_TEXTURE_SETTINGS_FIELDS};
    *state = fixture;
    return fixture->jobs == NULL;
}

int fixture_tear_down(void **state)
{
    Fixture *fixture = *state;
    cir_jobs_destroy(fixture->jobs);
    cir_buffer_free(&fixture->file);
    cir_arena_free(&fixture->arena);

    const bool leaked = fixture->heap.live_bytes != 0;
    test_free(fixture);
    return leaked;
}

bool import_prefix(Fixture *fixture, size_t size)
{
    char *copy = malloc(CIR_MAX(size, 1));
    assert_non_null(copy);
    memcpy(copy, fixture->file.bytes, size);

    cir_arena_free(&fixture->arena);
    const CirTextureImport request = {
        .arena = &fixture->arena,
        .jobs = fixture->jobs,
        .diagnostics = cir_test_diagnostics(&fixture->diagnostics),
        .usage = fixture->usage,
        .settings = &fixture->settings,
    };
    const bool imported =
        cir_texture_import(&request, (CirSource){"image", copy, size}, &fixture->texture);
    free(copy);

    assert_int_equal(fixture->diagnostics.sink.error_count, imported ? 0 : 1);
    assert_true(!imported || cir_texture_resource.check(&fixture->texture, NULL));
    return imported;
}

const CirTexture *import(Fixture *fixture)
{
    if (!import_prefix(fixture, fixture->file.size)) {
        fail_msg("%s", fixture->diagnostics.kept[0].message);
    }
    return &fixture->texture;
}

void expect_refusal(Fixture *fixture, CirErrorCode code, const char *text)
{
    assert_false(import_prefix(fixture, fixture->file.size));
    assert_contains(fixture->diagnostics.kept[0].message, text);
    assert_int_equal(fixture->diagnostics.kept[0].code, code);
    assert_string_equal(fixture->diagnostics.kept[0].path, "image");
}

void expect_prefixes_refused(Fixture *fixture, size_t size)
{
    for (size_t prefix = 0; prefix < size; prefix++) {
        if (import_prefix(fixture, prefix)) {
            fail_msg("the first %zu of %zu bytes were accepted", prefix, size);
        }
        assert_int_equal(fixture->diagnostics.kept[0].code, CIR_ERROR_FORMAT);
    }
    assert_contains(fixture->diagnostics.kept[0].message, "cut off");
}

void expect_damage_survived(Fixture *fixture)
{
    uint32_t seed = 1;
    for (int round = 0; round < 200; round++) {
        seed = seed * 1664525 + 1013904223;
        uint8_t *byte = &fixture->file.bytes[(seed >> 8) % fixture->file.size];
        const uint8_t original = *byte;
        *byte ^= (uint8_t)(1u << (seed >> 29));
        import_prefix(fixture, fixture->file.size);
        *byte = original;
    }
}

uint32_t texel(const CirTexture *texture, uint32_t level, uint32_t x, uint32_t y)
{
    const uint64_t start = cir_pixel_texture_size(texture->format, texture->width, texture->height,
                                                  texture->layer_count, level);
    const uint8_t *bytes = CIR_ITEMS(texture->pixels) + start +
                           ((size_t)y * cir_mip_side(texture->width, level) + x) * 4;
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

void expect_near(uint32_t actual, uint32_t expected, int tolerance)
{
    for (int shift = 0; shift < 32; shift += 8) {
        if (abs((int)(actual >> shift & 255) - (int)(expected >> shift & 255)) > tolerance) {
            fail_msg("%08x is not within %d of %08x", actual, tolerance, expected);
        }
    }
}

void put(CirBuffer *file, uint64_t value, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        cir_buffer_write(file, &(uint8_t){(uint8_t)(value >> (8 * i))}, 1);
    }
}

void write_image(Fixture *fixture, uint32_t width, uint32_t height, const uint32_t *colors)
{
    CirBuffer *file = &fixture->file;
    cir_buffer_clear(file);
    cir_buffer_write(file, (const uint8_t[12]){0, 0, 2}, 12);
    put(file, width, 2);
    put(file, height, 2);
    put(file, 32, 1);
    put(file, 0x28, 1); // The top row comes first, and there are 8 bits of alpha.
    for (size_t i = 0; i < (size_t)width * height; i++) {
        put(file, colors[i] >> 8 | colors[i] << 24, 4);
    }
}
