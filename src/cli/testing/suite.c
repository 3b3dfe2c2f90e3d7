#include "cli/testing/suite.h"

#include <stdio.h>
#include <string.h>

#include "cli/testing/junit.h"
#include "cli/testing/session.h"
#include "platform/files.h"

#define TESTS_FOLDER "tests"

const CirOption cir_suite_options[] = {
    {"filter", CIR_OPTION_TEXT, offsetof(CirSuiteFlags, filter), "TEXT",
     "Run only the tests whose `FILE: NAME` holds this text."},
    {"junit", CIR_OPTION_TEXT, offsetof(CirSuiteFlags, junit), "F.xml",
     "Write the results as JUnit XML."},
    {"accept", CIR_OPTION_FLAG, offsetof(CirSuiteFlags, accept), NULL,
     "Make each picture that is new or differs the reference."},
    {"seed", CIR_OPTION_UINT64, offsetof(CirSuiteFlags, seed), "N",
     "For tests that name no seed of their own. Default: 0."},
    {"workers", CIR_OPTION_UINT, offsetof(CirSuiteFlags, worker_count), "N",
     "Threads for jobs. Default: one for each core.", 1, 256},
    {0},
};

// Editors keep hidden files beside those that are open.
static bool is_test_file(const CirFolderEntry *entry)
{
    return entry->kind == CIR_FILE_REGULAR && entry->name[0] != '.' &&
           cir_path_has_extension(entry->name, ".lua");
}

static bool find_files(CirArena *arena, const char *project, CirTextList *files, CirError *error)
{
    const CirPath folder = cir_path_append(project, TESTS_FOLDER);
    CirListing listing = {0};
    if (cir_file_info(folder.text).kind != CIR_FILE_ABSENT &&
        !cir_folder_list(arena, folder.text, &listing, error)) {
        return false;
    }

    *files = (CirTextList){CIR_ARENA_NEW(arena, const char *, listing.count)};
    if (files->items == NULL) {
        return cir_fail_memory(error);
    }
    for (uint32_t i = 0; i < listing.count; i++) {
        const char *path = cir_arena_format(arena, TESTS_FOLDER "/%s", listing.entries[i].name);
        if (path == NULL) {
            return cir_fail_memory(error);
        }
        if (is_test_file(&listing.entries[i])) {
            files->items[files->count++] = path;
        }
    }
    return true;
}

static CirPath title_of(const CirTestCase *test)
{
    return cir_path_format("%s: %s", test->file, test->name);
}

// A file that did not load is always kept, since it may hold the tests that were asked for.
static void apply_filter(CirTestCases *cases, const char *filter)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cases->count; i++) {
        const CirTestCase *test = &cases->items[i];
        if (filter == NULL || test->has_failed || strstr(title_of(test).text, filter) != NULL) {
            cases->items[kept++] = *test;
        }
    }
    cases->count = kept;
}

// One line whatever the name holds, and flushed, so that the reason comes after it.
static void print_result(const CirTestCase *test)
{
    CirPath title = title_of(test);
    for (char *character = title.text; *character != '\0'; character++) {
        *character = (char)((uint8_t)*character < ' ' ? ' ' : *character);
    }

    printf("%s %s\n", test->has_failed ? "FAIL" : "ok  ", title.text);
    fflush(stdout);
    if (test->has_failed) {
        cir_error_print(&test->failure);
    }
}

static uint32_t run_all(const CirTestPlan *plan, CirTestCases *cases)
{
    uint32_t failed_count = 0;
    for (uint32_t i = 0; i < cases->count; i++) {
        CirTestCase *test = &cases->items[i];
        if (!test->has_failed) {
            cir_test_run(plan, test);
        }
        print_result(test);
        failed_count += test->has_failed;
    }
    return failed_count;
}

static bool write_junit(CirHeap *heap, const CirTestCases *cases, const char *path, CirError *error)
{
    CirBuffer xml = {.heap = heap};
    cir_junit_write(&xml, cases->items, cases->count);
    const bool written =
        xml.failed ? cir_fail_memory(error) : cir_file_write(path, xml.bytes, xml.size, error);
    cir_buffer_free(&xml);
    return written;
}

static bool check_some_ran(const CirTestPlan *plan, const CirTestCases *cases, const char *filter,
                           CirError *error)
{
    const CirPath folder = cir_path_append(plan->project, TESTS_FOLDER);
    if (cases->count > 0) {
        return true;
    }
    if (filter != NULL) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(folder.text),
                        "no tests found whose file or name holds \"%s\"", filter);
    }
    return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(folder.text),
                    "no tests found; put a .lua file here that calls test.case");
}

static CirExitStatus test_project(const CirSuiteFlags *settings, const CirTestPlan *plan,
                                  CirArena *arena, CirTestCases *cases)
{
    CirError error;
    CirTextList files;
    if (!find_files(arena, plan->project, &files, &error) ||
        !cir_tests_list(plan, files.items, files.count, arena, cases, &error)) {
        return cir_command_fail(&error);
    }

    apply_filter(cases, settings->filter);
    const uint32_t failed_count = run_all(plan, cases);

    CirExitStatus status = failed_count == 0 ? CIR_EXIT_DONE : CIR_EXIT_FAILED;
    if (!check_some_ran(plan, cases, settings->filter, &error)) {
        status = cir_command_fail(&error);
    }
    if (settings->junit != NULL && !write_junit(arena->heap, cases, settings->junit, &error)) {
        status = cir_command_fail(&error);
    }
    printf("%u passed, %u failed\n", cases->count - failed_count, failed_count);
    return status;
}

CirExitStatus cir_suite_run(const CirInvocation *invocation, const char *bundle,
                            const char *tests_pack)
{
    const CirSuiteFlags *settings = invocation->settings;
    const char *project = invocation->operand == NULL ? "." : invocation->operand;
    CirMap warnings = {.heap = invocation->heap};
    const CirTestPlan plan = {
        .project = project,
        .engine.project = bundle == NULL ? project : bundle,
        .engine.mounts = &tests_pack,
        .engine.mount_count = tests_pack != NULL,
        .engine.seed = settings->seed,
        .engine.worker_count = settings->worker_count,
        .engine.heap = invocation->heap,
        .accepts_pictures = settings->accept,
        .warnings = &warnings,
    };

    CirArena arena = {.heap = invocation->heap};
    CirTestCases cases = {0};
    const CirExitStatus status = test_project(settings, &plan, &arena, &cases);

    cir_map_free(&warnings);
    CIR_ARRAY_FREE(invocation->heap, cases);
    cir_arena_free(&arena);
    return status;
}
