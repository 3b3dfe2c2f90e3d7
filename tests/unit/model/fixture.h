// What the tests of models share: a project for each test, and a way to write small glTF files.
#pragma once

#include "asset/material.h"
#include "asset/model.h"
#include "support/project.h"

// Declares a test whose body has a fresh `project`, and lists it.
#define MODEL_TEST(name)                                                                           \
    static void name##_body(CirTestProject *project);                                              \
    static void name(void **state)                                                                 \
    {                                                                                              \
        name##_body(*state);                                                                       \
    }                                                                                              \
    static void name##_body(CirTestProject *project)
#define model_test(name) cmocka_unit_test_setup_teardown(name, create_project, destroy_project)

int create_project(void **state);
int destroy_project(void **state);

// Fails the test, with the first diagnostic, unless the name compiles.
const void *compile(CirTestProject *project, const char *name);

// Checks that the name does not compile, and gives its first error.
const CirError *compile_error(CirTestProject *project, const char *name);

// Checks that the last compile gave exactly one diagnostic, a warning, and gives it.
const CirError *only_warning(const CirTestProject *project);

#define assert_floats(got, ...)                                                                    \
    check_floats(got, (const float[]){__VA_ARGS__}, CIR_COUNT(((const float[]){__VA_ARGS__})),     \
                 __FILE__, __LINE__)
#define assert_bounds(model, ...) assert_floats(&(model)->bounds, __VA_ARGS__)

// To within 0.001.
void check_floats(const void *got, const float *wanted, uint32_t count, const char *file, int line);

// The vertex at one place of a primitive's index list, with its numbers as the GPU would see them.
CirVec4 corner(const CirModel *model, uint32_t primitive, uint32_t place, CirStream stream);

// The bounds of a model with no skin, as the engine plays its first clip at `time`.
CirBounds played_bounds(CirTestProject *project, const char *path, float time);

// The material of a model's primitive, compiled.
const CirMaterial *material_of(CirTestProject *project, const CirModel *model, uint32_t primitive);
const CirLiteral *parameter(const CirMaterial *material, const char *name);

// The name of the texture in a slot, or "".
const char *texture_name(const CirMaterial *material, const char *slot);

// Reads a file from a folder under tests/, and gives its size.
size_t read_test_file(const char *folder, const char *name, uint8_t *bytes, size_t capacity);

// A PNG of one red pixel.
extern const uint8_t red_png[69];

// Zero is an empty file. Buffer views and accessors are numbered as they are added.
typedef struct Gltf {
    uint8_t bytes[2048];
    uint32_t size;
    char views[2048];
    char accessors[2048];
    uint32_t count;
} Gltf;

#define add_floats(gltf, type, ...)                                                                \
    add_accessor(gltf, type, 5126, (const float[]){__VA_ARGS__},                                   \
                 sizeof((const float[]){__VA_ARGS__}))
#define add_bytes(gltf, type, ...)                                                                 \
    add_accessor(gltf, type, 5121, (const uint8_t[]){__VA_ARGS__},                                 \
                 sizeof((const uint8_t[]){__VA_ARGS__}))

// Components are floats or unsigned bytes.
void add_accessor(Gltf *gltf, const char *type, int component_type, const void *bytes, size_t size);

// Adds accessor 0: the corners (0, 0), (1, 0) and (0, 1), facing +Z.
Gltf gltf_with_triangle(void);

// Writes model.gltf and model.bin. `rest` is more of the root object, with ' in place of ".
void write_gltf(CirTestProject *project, const Gltf *gltf, const char *rest);

// The usual start of `rest`.
#define TRIANGLE_MESH                                                                              \
    "'meshes': [{'name': 'sail', 'primitives': [{'attributes': {'POSITION': 0}}]}]"
#define ONE_NODE "'nodes': [{'mesh': 0}]"

// Has the Draco library compress the square from (0, 0) to (2, 2). Attribute 0 is its positions and
// 1 its colours, bytes of (255, 51, 0). Gives the size.
size_t encode_draco_square(uint8_t *bytes, size_t capacity);
