// map_import/fixture.h: runs an importer of maps alone, and keeps what it gives.
#pragma once

#include "asset/material.h"
#include "asset/texture.h"
#include "compile/map/source/file.h"
#include "support/project.h"

typedef struct Fixture {
    CirTestProject *project;
    CirBuffer file;       // Write the map here.
    const char *settings; // Its import settings, or NULL.
    CirPath path;         // Of the last one that was read.

    CirArena arena;
    CirMapImport map; // Without its job.
    CirMapBrushSet *sets;
} Fixture;

#define FIXTURE_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

int fixture_set_up(void **state);
int fixture_tear_down(void **state);

// Saves the first `size` bytes of the file in `maps/`, as a .bsp file if it starts as one, and
// reads it. A failure must come with one error.
bool try_prefix(Fixture *fixture, size_t size);

// These read the whole file, and then empty it.
const CirMapImport *read_map(Fixture *fixture);
const CirError *read_error(Fixture *fixture, const char *mentions);

// Fills the file with a worldspawn that has a box for each texture. The list ends in NULL.
void write_boxes(Fixture *fixture, const char *keys, ...) __attribute__((sentinel));

// A part of the last map, such as "light".
const void *part_of(Fixture *fixture, const char *part);

// Of the last map's materials, the first with this name.
const CirMapMaterial *material_named(const Fixture *fixture, const char *name);
const CirMaterial *compiled_material(Fixture *fixture, const char *name);
const CirTexture *texture_in_slot(Fixture *fixture, const CirMaterial *material, const char *slot);
const CirLiteral *parameter_of(const CirMaterial *material, const char *key);

// Of a texture with four bytes to a texel, as 0xRRGGBBAA.
uint32_t texel_at(const CirTexture *texture, uint32_t x, uint32_t y);

// Appends the low `size` bytes of `value`, least significant first.
void put(CirBuffer *file, uint64_t value, uint32_t size);

uint32_t next_random(uint32_t *state);

// `short_count`, or many times that in a long test.
uint32_t round_count(uint32_t short_count);
