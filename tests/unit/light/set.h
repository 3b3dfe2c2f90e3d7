// A scene of quads and lights, to bake and then to read as the renderer would.
#pragma once

#include "compile/light/bake.h"
#include "support/test.h"

#define V(x, y, z) ((CirVec3){{x, y, z}})

// To within a share of what is expected.
#define assert_near(actual, expected, share)                                                       \
    assert_float_equal(actual, expected, (expected) * (share))

enum {
    SET_CAPACITY = 64
};

// Each quad is a mesh, with a material, of the same index.
typedef struct Set {
    CirHeap heap;
    CirArena arena;
    CirBakeScene scene;
    CirBakeDesc desc;
    CirBakedLight baked;
    float density;         // Texels to the metre, for the quads that are added next.
    uint32_t worker_count; // 0: 1.

    CirBakeTriangle triangles[2 * SET_CAPACITY];
    CirBakeMesh meshes[SET_CAPACITY];
    CirBakeMaterial materials[SET_CAPACITY];
    CirBakeLight lights[SET_CAPACITY];
    CirBakeSky sky;
} Set;

// The fixture: a black sky, and low quality with no bounces or occlusion.
int set_create(void **state);
int set_destroy(void **state);

#define SET_TEST(name) cmocka_unit_test_setup_teardown(name, set_create, set_destroy)

// Half grey. Its front is towards the cross product of the two sides.
uint32_t set_quad(Set *set, CirVec3 corner, CirVec3 across, CirVec3 along);

// Level, facing up, and centred on the Y axis.
uint32_t set_floor(Set *set, float height, float side);

// Six quads, from -X, +X, -Y and on. Gives the first.
uint32_t set_room(Set *set, CirVec3 least, CirVec3 most);
uint32_t set_box(Set *set, CirVec3 least, CirVec3 most);

// White and baked. `place` is a directional light's direction.
CirBakeLight *set_light(Set *set, CirLightType type, CirVec3 place, float intensity);

void set_even_sky(Set *set, float radiance);

// False if it was cancelled or ran out of memory.
bool set_try_bake(Set *set, CirError *error);
void set_bake(Set *set);

// The lightmap's filtered value at a point of a quad.
CirVec3 set_color_at(const Set *set, uint32_t quad, CirVec3 point);

// The red of that.
float set_light_at(const Set *set, uint32_t quad, CirVec3 point);

// The red that a style adds there.
float set_style_at(const Set *set, const char *style, uint32_t quad, CirVec3 point);

// The index of the probe that is nearest to a point.
uint32_t set_probe_near(const Set *set, CirVec3 point);
