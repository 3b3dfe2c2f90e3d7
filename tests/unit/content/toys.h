// Small resource types, so that the pipeline is tested apart from any real importer.
//
// A `.thing` is SJSON, read by its schema alone. A `.pic` has a placeholder and a compiler, which
// treats some contents as orders: "crash" kills the process, and "wait PATH" waits for that file.
//
// A `.sum` lists names, and compiles to a thing that adds up the things that it needs. It passes
// over one that has `-` in front and is broken, and takes a `.pic` as its picture. Its part "copy"
// has the same number. `THING?bake=PATH` is made in the background from a thing: a draft with its
// number, and once the file PATH exists, a hundred times that.
#pragma once

#include <stdatomic.h>

#include "support/project.h"

typedef struct Thing {
    uint32_t number;
    CirName other;
    CirName later; // Lazy. A build compiles it only if `number` is 1.
    CirName picture;
    CirName baked; // Lazy.
} Thing;

// Its part "half" is a thing that holds half its size.
typedef struct Picture {
    uint32_t size; // Of its file, times the import setting `scale`, plus the option `extra`.
    CirName half;
} Picture;

extern const CirResourceType thing_resource;
extern const CirResourceType picture_resource;
extern const CirResourceType bake_resource;

// How often each compiler has started in this process, since the last toy_project_create.
typedef struct ToyCounts {
    atomic_uint pictures;
    atomic_uint bakes;
    atomic_uint cancelled_bakes;
} ToyCounts;

extern ToyCounts toy_counts;

CirTestProject *toy_project_create(void);

// As cir_test_project_desc, but the compiler is a process, which can die.
CirAssetsDesc toy_process_desc(CirTestProject *project);

// The process that runs the compiler now, or 0.
int toy_process_id(void);

// Fails the test unless the resource is a loaded thing.
uint32_t number_of(const CirResource *resource);

// Updates until `condition` holds, and fails the test if that never happens.
#define UPDATE_UNTIL(assets, condition)                                                            \
    for (uint32_t tries = 0; !(condition); tries++) {                                              \
        toy_pause(tries);                                                                          \
        cir_assets_update(assets);                                                                 \
    }

void toy_pause(uint32_t tries);

int toy_set_up(void **state);
int toy_tear_down(void **state);

#define TOY_TEST(test) cmocka_unit_test_setup_teardown(test, toy_set_up, toy_tear_down)
