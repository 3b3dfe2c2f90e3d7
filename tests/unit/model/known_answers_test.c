// Whole files whose answers were worked out without this engine: tests/cases, and other people's
// models where CIRRATE_TEST_DATA names a folder of them.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fixture.h"

#define CASES CIR_TEST_SOURCE_DIR "/tests/cases"

static void check_number(const char *file, const char *key, const CirNode *got, double wanted)
{
    if (got == NULL || !(fabs(got->number - wanted) <= 0.001)) {
        fail_msg("%s: %s is %s, not %g", file, key, got != NULL ? got->text : "absent", wanted);
    }
}

static const CirNode *inspect(CirTestProject *project, const char *file)
{
    const CirNode *got = cir_test_project_inspect(project, file);
    if (got == NULL) {
        fail_msg("%s: %s", file, project->diagnostics.kept[0].message);
    }
    return got;
}

static void check_case(CirTestProject *project, const CirNode *row)
{
    const char *file = cir_node_find(row, "file")->text;
    const CirNode *mentions = cir_node_find(cir_node_find(row, "error"), "mentions");
    if (mentions != NULL) {
        assert_contains(compile_error(project, file)->message, mentions->text);
        return;
    }

    const CirNode *got = inspect(project, file);
    assert_int_equal(project->diagnostics.kept_count, 0);

    const CirNode *wanted = cir_node_find(row, "inspect");
    for (wanted = wanted != NULL ? wanted->first_child : NULL; wanted; wanted = wanted->next) {
        const char *key = wanted->key->text;
        const CirNode *value = cir_node_find(got, key);
        if (wanted->kind == CIR_NODE_NUMBER) {
            check_number(file, key, value, wanted->number);
            continue;
        }

        assert_int_equal(value->child_count, wanted->child_count);
        value = value->first_child;
        for (const CirNode *item = wanted->first_child; item != NULL; item = item->next) {
            check_number(file, key, value, item->number);
            value = value->next;
        }
    }
}

CIR_TEST(each_case_gives_its_counts_bounds_or_error)
{
    static char text[32768];
    FILE *file = fopen(CASES "/expected.json", "rb");
    assert_non_null(file);
    const CirSource source = {"expected.json", text, fread(text, 1, sizeof text - 1, file)};
    fclose(file);

    CirHeap heap = {0};
    CirArena arena = {.heap = &heap};
    const CirNode *rows = cir_sjson_parse_value(&arena, source, &(CirDiagnostics){0});
    assert_true(rows->child_count > 0);

    CirTestProject *project = cir_test_project_create(&(CirTestProjectDesc){.mount = CASES});
    for (const CirNode *row = rows->first_child; row != NULL; row = row->next) {
        if (!cir_path_has_extension(cir_node_find(row, "file")->text, ".map")) {
            check_case(project, row);
        }
    }
    cir_test_project_destroy(project);
    cir_arena_free(&arena);
}

static void check_row(CirTestProject *project, char *line)
{
    static const char *const keys[] = {"triangles", "joints", "clips", "morph_targets",
                                       "longest_clip_s"};
    const char *file = strtok(line, "\t");
    const CirNode *got = inspect(project, file);

    for (uint32_t i = 0; i < CIR_COUNT(keys); i++) {
        const char *wanted = strtok(NULL, "\t\n");
        if (wanted[0] != '-') {
            check_number(file, keys[i], cir_node_find(got, keys[i]), strtod(wanted, NULL));
        }
    }
}

CIR_TEST(real_models_give_the_counts_in_their_table)
{
    const char *data = getenv("CIRRATE_TEST_DATA");
    const CirPath folder = cir_path_append(data != NULL ? data : "", "models");
    FILE *table =
        data != NULL ? fopen(cir_path_append(folder.text, "expected.tsv").text, "r") : NULL;
    if (table == NULL) {
        print_message("CIRRATE_TEST_DATA does not name a folder with models/expected.tsv\n");
        skip();
    }

    CirTestProject *project = cir_test_project_create(&(CirTestProjectDesc){.mount = folder.text});
    char line[1024];
    uint32_t line_count = 0;
    while (fgets(line, sizeof line, table) != NULL) {
        if (line_count++ > 0) {
            check_row(project, line);
        }
    }
    assert_true(line_count > 1);
    fclose(table);
    cir_test_project_destroy(project);
}

int known_answers_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_case_gives_its_counts_bounds_or_error),
        cmocka_unit_test(real_models_give_the_counts_in_their_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
