// shader/fixture.h: a temporary project for each test.
#pragma once

#include "asset/material.h"
#include "support/project.h"

#define PROJECT_TEST(name) cmocka_unit_test_setup_teardown(name, project_set_up, project_tear_down)

int project_set_up(void **state);
int project_tear_down(void **state);

// Writes the file of a name and compiles the name. Any error or warning fails the test.
const void *compile(CirTestProject *project, const char *name, const char *text);

// Writes and compiles likewise, and expects just one error. `where` is `path:line:column`.
void expect_error(CirTestProject *project, const char *name, const char *text, const char *where,
                  const char *message);

void expect_position(CirPosition position, const char *where);

typedef struct ErrorCase {
    const char *text;
    const char *place; // `line:column` in the file itself.
    const char *message;
} ErrorCase;

void expect_errors(CirTestProject *project, const char *path, const ErrorCase *cases,
                   uint32_t count);
