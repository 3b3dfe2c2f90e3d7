// texture/fixture.h: imports images from memory, and writes the files that the tests import.
#pragma once

#include "base/buffer.h"
#include "compile/texture/import.h"
#include "support/test.h"

typedef struct Fixture {
    CirHeap heap;
    CirArena arena;
    CirJobs *jobs;
    CirTestDiagnostics diagnostics;

    // Set these, then call `import`.
    CirBuffer file;
    CirTextureUsage usage;
    CirTextureSettings settings;

    CirTexture texture;
} Fixture;

#define FIXTURE_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

int fixture_set_up(void **state);
int fixture_tear_down(void **state);

// Imports the first `size` bytes of the file, from a copy of just that size.
bool import_prefix(Fixture *fixture, size_t size);

// Imports the whole file, and fails the test if that does not work.
const CirTexture *import(Fixture *fixture);

// Expects one error that has this code and holds this text.
void expect_refusal(Fixture *fixture, CirErrorCode code, const char *text);

// Expects every prefix shorter than `size` to be refused, the last as cut off.
void expect_prefixes_refused(Fixture *fixture, size_t size);

// Changes seeded bytes of the file many times over; each must import or give one error.
void expect_damage_survived(Fixture *fixture);

// Of a texture with four bytes to a texel, as 0xRRGGBBAA.
uint32_t texel(const CirTexture *texture, uint32_t level, uint32_t x, uint32_t y);

void expect_near(uint32_t actual, uint32_t expected, int tolerance);

// Appends the low `size` bytes of `value`, least significant first.
void put(CirBuffer *file, uint64_t value, uint32_t size);

// Replaces the file with a 32-bit TGA of 0xRRGGBBAA colours.
void write_image(Fixture *fixture, uint32_t width, uint32_t height, const uint32_t *colors);
