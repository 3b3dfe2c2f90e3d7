// Recast's own sample queries, where CIRRATE_TEST_DATA names a folder that has them in nav/.
#include "ground.h"
#include "plain.h"

#include "platform/files.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_QUERIES = 64,
    LINE_SIZE = 256,
};

// The settings that the queries were recorded with.
#define SAMPLE_LEVEL                                                                               \
    LEVEL_OF("{ name = \"nav\" nav_mesh = { radius = 0.6 height = 2 step_height = 0.9\n"           \
             "  cell_size = 0.3 cell_height = 0.2 min_area = 5.76 tile_cells = %u } }\n"           \
             "{ collider = { shape = \"mesh\" model = \"sample.obj\" } }\n")

typedef struct Queries {
    CirPath model;
    CirVec3 ends[MOST_QUERIES][2];
    uint32_t count;
} Queries;

static void read_line(char *line, const char *folder, Queries *queries)
{
    line[strcspn(line, "\r\n")] = '\0';
    if (strncmp(line, "f ", 2) == 0) {
        queries->model = cir_path_join(folder, line + 2);
    } else if (strncmp(line, "pf ", 3) == 0) {
        assert_true(queries->count < MOST_QUERIES);
        char *next = line + 3;
        for (int i = 0; i < 6; i++) {
            queries->ends[queries->count][i / 3].raw[i % 3] = strtof(next, &next);
        }
        queries->count++;
    }
}

static bool read_queries(Queries *queries)
{
    const char *data = getenv("CIRRATE_TEST_DATA");
    const CirPath folder = cir_path_join(data == NULL ? "" : data, "nav");
    const CirPath path = cir_path_join(folder.text, "nav_mesh_test.txt");
    FILE *file = data == NULL ? NULL : fopen(path.text, "r");
    if (file == NULL) {
        print_message("CIRRATE_TEST_DATA does not name a folder with nav/nav_mesh_test.txt\n");
        return false;
    }

    char line[LINE_SIZE];
    while (fgets(line, sizeof line, file) != NULL) {
        read_line(line, folder.text, queries);
    }
    fclose(file);
    assert_true(queries->count > 0);
    return true;
}

static CirTestGame *load_model(const char *path, uint32_t tile_cells)
{
    CirHeap heap = {0};
    CirBuffer text = {.heap = &heap};
    CirError error;
    assert_true(cir_file_read(path, &text, &error));

    // The file names a library of materials that does not come with it.
    const char *geometry = strstr(cir_buffer_text(&text), "\nv ");
    assert_non_null(geometry);
    CirTestGame *game =
        CIR_TEST_LEVEL(cir_path_format(SAMPLE_LEVEL, tile_cells).text, "sample.obj", geometry);
    cir_buffer_free(&text);
    return game;
}

static void compare(uint32_t our_tile_cells, uint32_t plain_tile_cells)
{
    Queries queries = {0};
    if (!read_queries(&queries)) {
        skip();
    }

    CirTestGame *game = load_model(queries.model.text, our_tile_cells);
    CirNavSettings settings = mesh_of(game)->grid.settings;
    settings.tile_cells = plain_tile_cells;
    PlainMesh *plain = plain_mesh_create(queries.model.text, &settings);
    assert_non_null(plain);

    float lowest = INFINITY;
    float highest = 0;
    for (uint32_t i = 0; i < queries.count; i++) {
        const CirVec3 *ends = queries.ends[i];
        const float expected = plain_mesh_path_length(plain, ends[0], ends[1]);
        const CirNavPath *path = checked_path(game, ends[0], ends[1], NULL);
        assert_true(expected > 0);
        assert_false(path->is_partial);
        lowest = fminf(lowest, path->length / expected);
        highest = fmaxf(highest, path->length / expected);
    }

    print_message("%u paths are from %.4f to %.4f times as long as the plain ones\n", queries.count,
                  lowest, highest);
    plain_mesh_destroy(plain);
    cir_test_game_destroy(game);
    assert_true(lowest >= 0.98f && highest <= 1.02f);
}

CIR_TEST(sample_paths_are_within_2_percent_of_a_plain_build_with_the_same_tiles)
{
    compare(48, 48);
}

CIR_TEST(sample_paths_on_one_tile_are_within_2_percent_of_a_plain_build_in_one_piece)
{
    compare(320, 0);
}

CIR_TEST(sample_paths_on_tiles_are_within_2_percent_of_a_plain_build_in_one_piece)
{
    compare(48, 0);
}

int samples_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sample_paths_are_within_2_percent_of_a_plain_build_with_the_same_tiles),
        cmocka_unit_test(
            sample_paths_on_one_tile_are_within_2_percent_of_a_plain_build_in_one_piece),
        cmocka_unit_test(sample_paths_on_tiles_are_within_2_percent_of_a_plain_build_in_one_piece),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
