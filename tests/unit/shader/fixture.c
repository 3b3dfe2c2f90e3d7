#include "fixture.h"

#include <string.h>

int project_set_up(void **state)
{
    *state = cir_test_project_create(NULL);
    return 0;
}

int project_tear_down(void **state)
{
    cir_test_project_destroy(*state);
    return 0;
}

static const void *write_and_compile(CirTestProject *project, const char *name, const char *text,
                                     uint32_t expected_reports)
{
    const CirPath path = cir_path_format("%.*s", (int)strcspn(name, "?"), name);
    cir_test_project_write(project, path.text, text);
    const void *data = cir_test_project_compile(project, name);

    const CirTestDiagnostics *diagnostics = &project->diagnostics;
    if (diagnostics->kept_count != expected_reports) {
        for (uint32_t i = 0; i < diagnostics->kept_count; i++) {
            cir_error_print(&diagnostics->kept[i]);
        }
        fail_msg("expected %u reports for:\n%s", expected_reports, text);
    }
    return data;
}

const void *compile(CirTestProject *project, const char *name, const char *text)
{
    const void *data = write_and_compile(project, name, text, 0);
    assert_non_null(data);
    return data;
}

void expect_position(CirPosition position, const char *where)
{
    const CirPath actual =
        cir_path_format("%s:%u:%u", position.path, position.place.line, position.place.column);
    assert_string_equal(actual.text, where);
}

void expect_error(CirTestProject *project, const char *name, const char *text, const char *where,
                  const char *message)
{
    assert_null(write_and_compile(project, name, text, 1));
    const CirError *error = &project->diagnostics.kept[0];
    assert_contains(error->message, message);
    expect_position((CirPosition){error->path, error->place}, where);
}

void expect_errors(CirTestProject *project, const char *path, const ErrorCase *cases,
                   uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const CirPath where = cir_path_format("%s:%s", path, cases[i].place);
        expect_error(project, path, cases[i].text, where.text, cases[i].message);
    }
}
