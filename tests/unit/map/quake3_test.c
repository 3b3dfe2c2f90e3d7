// Imports a small IBSP file that is written here, whole and then damaged.
#include <stdlib.h>
#include <string.h>

#include "compile/map/quake3/lumps.h"
#include "map/baked_light.h"
#include "map/bsp.h"
#include "support/project.h"

#define ENTITIES                                                                                   \
    "{ \"classname\" \"worldspawn\" }"                                                             \
    "{ \"classname\" \"info_player_deathmatch\" \"origin\" \"32 0 24\" }"                          \
    "{ \"classname\" \"func_static\" \"model\" \"*1\" \"origin\" \"0 0 64\" }"

#define SCRIPT "textures/floor { { map $whiteimage } { map $lightmap blendFunc filter } }"

// A floor that a portal at x = 0 parts into two areas, a patch, and a brush entity.
typedef struct File {
    char magic[4];
    uint32_t version;
    CirIbspRange lumps[17];

    char entities[sizeof ENTITIES];
    CirIbspTexture textures[2];
    CirIbspPlane planes[9];
    CirIbspNode nodes[1];
    CirIbspLeaf leaves[2];
    uint32_t marks[3];
    CirIbspModel models[2];
    CirIbspBrush brushes[3];
    CirIbspSide sides[12];
    CirIbspVertex vertices[13];
    uint32_t indices[6];
    CirIbspFace faces[3];
    CirIbspProbe probes[9];
    uint8_t visibility[12];
    CirIbspLightmap lightmaps[3]; // The second is a deluxe map's directions.
} File;

// clang-format off
static const File tables = {
    .magic = "IBSP",
    .version = 46,
    .entities = ENTITIES,
    .textures = {{"textures/floor", 0, 1}, {"textures/portal", 0x80, 0x8000}},
    .planes = {
        {{-1, 0, 0}, 64}, {{1, 0, 0}, 64}, {{0, -1, 0}, 64}, {{0, 1, 0}, 64}, {{0, 0, -1}, 16},
        {{0, 0, 1}, 0}, {{-1, 0, 0}, 4}, {{1, 0, 0}, 4}, {{1, 0, 0}, 0},
    },
    .nodes = {{8, {-1, -2}}},
    .leaves = {
        {0, 0, {0, -64, 0}, {64, 64, 64}, {0, 2}},
        {1, 1, {-64, -64, 0}, {0, 64, 64}, {2, 1}},
    },
    .marks = {0, 1, 0},
    .models = {
        {{-64, -64, -16}, {64, 64, 64}, {0, 2}, {0, 2}},
        {{-64, -64, -16}, {64, 64, 0}, {2, 1}, {2, 1}},
    },
    .brushes = {{{0, 6}, 0}, {{6, 6}, 1}, {{0, 6}, 0}},
    .sides = {{0}, {1}, {2}, {3}, {4}, {5}, {6}, {7}, {2}, {3}, {4}, {5}},
    .indices = {0, 2, 1, 1, 2, 3},
    .faces = {
        {0, -1, CIR_IBSP_POLYGON, {0, 4}, {0, 6}, 0},
        {0, -1, CIR_IBSP_PATCH, {4, 9}, {0, 0}, 2, .patch_width = 3, .patch_height = 3},
        {0, -1, CIR_IBSP_MESH, {0, 4}, {0, 6}, -3},
    },
    // The first is at (-64, -64, 0), and is lit from above.
    .probes = {{.directed = {64, 64, 64}}},
    .visibility = {2, 0, 0, 0, 2, 0, 0, 0, 1, 0, 3, 0},
};
// clang-format on

#define LUMP(member) ((CirIbspRange){offsetof(File, member), sizeof tables.member})

static CirIbspVertex vertex_at(float x, float y, float z)
{
    return (CirIbspVertex){{{x, y, z}}, .light_uv = {0.5f, 0.5f}, .normal = {{0, 0, 1}}};
}

static File *make_file(void)
{
    const CirIbspRange lumps[17] = {
        LUMP(entities),
        LUMP(textures),
        LUMP(planes),
        LUMP(nodes),
        LUMP(leaves),
        LUMP(marks),
        {0},
        LUMP(models),
        LUMP(brushes),
        LUMP(sides),
        LUMP(vertices),
        LUMP(indices),
        {0},
        LUMP(faces),
        LUMP(lightmaps),
        LUMP(probes),
        LUMP(visibility),
    };

    File *file = test_malloc(sizeof *file);
    *file = tables;
    memcpy(file->lumps, lumps, sizeof lumps);
    for (int i = 0; i < 4; i++) {
        file->vertices[i] = vertex_at(i % 2 == 0 ? -64 : 64, i < 2 ? -64 : 64, 0);
    }
    for (int i = 0; i < 9; i++) {
        const int row = i / 3;
        file->vertices[4 + i] =
            vertex_at((float)(i % 3 * 16), (float)(row * 16), i % 3 == 1 ? 32 : 8);
    }

    memset(&file->lightmaps[0], 64, sizeof file->lightmaps[0]);
    memset(&file->lightmaps[1], 1, sizeof file->lightmaps[1]);
    memset(&file->lightmaps[2], 255, sizeof file->lightmaps[2]);
    return file;
}

static const void *compile(CirTestProject *project, const File *file, const char *name)
{
    cir_test_project_write(project, "scripts/a.shader", SCRIPT);
    cir_test_project_write_bytes(project, "a.bsp", file, sizeof *file);
    return cir_test_project_compile(project, name);
}

CIR_TEST(the_tree_its_areas_and_its_visible_sets_are_kept)
{
    CirTestProject *project = cir_test_project_create(NULL);
    File *file = make_file();
    const CirBsp *bsp = compile(project, file, "a.bsp|bsp");
    assert_non_null(bsp);
    assert_int_equal(project->diagnostics.kept_count, 0);

    assert_int_equal(bsp->summary.version, 46);
    assert_int_equal(bsp->summary.patches, 1);
    assert_int_equal(cir_bsp_find_leaf(bsp, (CirVec3){{1, 1, 0}})->mark_count, 2);
    assert_int_equal(cir_bsp_find_leaf(bsp, (CirVec3){{-1, 1, 0}})->cluster, 1);

    assert_int_equal(bsp->area_portals.count, 1);
    assert_float_equal(CIR_ITEMS(bsp->area_portals)[0].bounds.max.x, 4 / 32.0f, 1e-6);

    const CirVisibility *sets = cir_test_project_compile(project, cir_name_text(bsp->visibility));
    assert_int_equal(CIR_ITEMS(sets->rows)[0], 1);
    assert_int_equal(CIR_ITEMS(sets->rows)[cir_visibility_row_size(2)], 3);
    test_free(file);
    cir_test_project_destroy(project);
}

static float probe_light(const CirProbeGrid *grid, uint32_t probe, uint32_t side)
{
    return cir_rgb9e5_unpack(CIR_ITEMS(grid->sides)[probe * CIR_PROBE_SIDES + side]).x;
}

CIR_TEST(a_byte_of_64_is_full_light_and_directions_are_left_out)
{
    CirTestProject *project = cir_test_project_create(NULL);
    File *file = make_file();
    const CirBakedLight *light = compile(project, file, "a.bsp|light");
    assert_non_null(light);

    uint32_t full_count = 0;
    uint32_t dim_count = 0;
    for (uint32_t i = 0; i < light->texels.count; i++) {
        const float red = cir_rgb9e5_unpack(CIR_ITEMS(light->texels)[i]).x;
        full_count += red > 0.98f && red < 1.02f;
        dim_count += red > 0 && red < 0.5f;
    }
    assert_int_equal(full_count, 128 * 128);
    assert_int_equal(dim_count, 0);

    // The map's least Y is the engine's greatest Z.
    const CirProbeGrid *grid = &light->grid;
    assert_int_equal(grid->size_x * 100 + grid->size_y * 10 + grid->size_z, 313);
    assert_float_equal(grid->origin.z, -2, 1e-6);
    assert_false(CIR_ITEMS(grid->is_buried)[6]);
    assert_float_equal(probe_light(grid, 6, 2), 1, 0.02);
    assert_float_equal(probe_light(grid, 6, 3), 0, 0.02);

    assert_true(CIR_ITEMS(grid->is_buried)[7]);
    assert_float_equal(probe_light(grid, 7, 2), 1, 0.02);
    test_free(file);
    cir_test_project_destroy(project);
}

// Reads a copy of exactly that size, so that the sanitiser sees an overread.
static CirError read_error(const void *bytes, size_t size)
{
    CirHeap heap = {0};
    CirArena arena = {.heap = &heap};
    char *copy = malloc(size);
    memcpy(copy, bytes, size);

    CirIbsp bsp;
    CirError error = {0};
    assert_false(cir_ibsp_read(&arena, (CirSource){"a.bsp", copy, size}, &bsp, &error));
    free(copy);
    cir_arena_free(&arena);
    return error;
}

CIR_TEST(a_file_cut_off_anywhere_says_so)
{
    File *file = make_file();
    const size_t tables_size = offsetof(File, lightmaps);
    for (size_t size = 1; size < sizeof *file; size += size < tables_size ? 1 : 4099) {
        const CirError error = read_error(file, size);
        assert_int_equal(error.code, CIR_ERROR_FORMAT);
        assert_contains(error.message, "cut off");
    }
    test_free(file);
}

CIR_TEST(another_kind_of_map_is_named)
{
    static const struct {
        char start[9];
        const char *mention;
    } kinds[] = {
        {"\x1D", "Quake map (BSP version 29)"},
        {"\x1E", "Half-Life"},
        {"BSP2", "BSP2"},
        {"RBSP\x01", "RBSP"},
        {"IBSP\x26", "Quake 2"},
        {"IBSP\x2F", "version 47"},
        {"IBSP\x04", "IBSP version 4,"},
    };
    for (uint32_t i = 0; i < CIR_COUNT(kinds); i++) {
        const CirError error = read_error(kinds[i].start, 8);
        assert_int_equal(error.code, CIR_ERROR_UNSUPPORTED);
        assert_contains(error.message, kinds[i].mention);
    }
}

CIR_TEST(a_node_that_is_its_own_child_is_corrupt)
{
    CirTestProject *project = cir_test_project_create(NULL);
    File *file = make_file();
    file->nodes[0].children[1] = 0;

    assert_null(compile(project, file, "a.bsp"));
    assert_contains(project->diagnostics.kept[0].message, "corrupt: node 0");
    test_free(file);
    cir_test_project_destroy(project);
}

static uint32_t next_random(uint32_t *state)
{
    *state = *state * 1664525u + 1013904223u;
    return *state >> 8;
}

CIR_TEST(a_damaged_file_loads_or_gives_an_error)
{
    // Small numbers, the ends of the ranges, and NaN, infinity, a large and a tiny float.
    static const uint32_t values[] = {0,          1,          2,          3,          7,
                                      255,        UINT32_MAX, INT32_MAX,  0x80000000, 0x7FC00000,
                                      0x7F800000, 0x4B000000, 0x7E000000, 0x00800000};
    const uint32_t round_count = getenv("CIRRATE_TEST_LONG") != NULL ? 1000 : 60;
    CirTestProject *project = cir_test_project_create(NULL);
    uint32_t random = 46;
    uint32_t refused_count = 0;

    for (uint32_t round = 0; round < round_count; round++) {
        File *file = make_file();
        for (uint32_t i = 0; i <= round % 4; i++) {
            const size_t word = next_random(&random) % (offsetof(File, lightmaps) / 4);
            memcpy((char *)file + 4 * word, &values[next_random(&random) % CIR_COUNT(values)], 4);
        }

        const bool is_refused = compile(project, file, "a.bsp") == NULL;
        assert_int_equal(is_refused, project->diagnostics.sink.error_count > 0);
        refused_count += is_refused;
        test_free(file);
    }

    assert_in_range(refused_count, 1, round_count - 1);
    cir_test_project_destroy(project);
}

int quake3_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_its_areas_and_its_visible_sets_are_kept),
        cmocka_unit_test(a_byte_of_64_is_full_light_and_directions_are_left_out),
        cmocka_unit_test(a_file_cut_off_anywhere_says_so),
        cmocka_unit_test(another_kind_of_map_is_named),
        cmocka_unit_test(a_node_that_is_its_own_child_is_corrupt),
        cmocka_unit_test(a_damaged_file_loads_or_gives_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
