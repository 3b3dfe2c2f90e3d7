#include "base/name.h"

#include "support/test.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static bool fills_up_and_keeps_what_it_has(void)
{
    char text[1001];
    CirName name = 0;
    CirError error = {0};
    for (int i = 0; i <= CIR_MADE_NAME_BYTES / 1000 && error.code == CIR_OK; i++) {
        snprintf(text, sizeof text, "%01000d", i);
        cir_name_intern_made(text, &name, &error);
    }

    snprintf(text, sizeof text, "%01000d", 7);
    return error.code == CIR_ERROR_LIMIT && cir_name_intern_made(text, &name, NULL) &&
           cir_name_intern("from a file", 11, &name, NULL);
}

// In a child, since the table belongs to the process.
CIR_TEST(names_that_a_game_makes_are_bounded)
{
    const pid_t child = fork();
    if (child == 0) {
        _exit(fills_up_and_keeps_what_it_has() ? 0 : 1);
    }

    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

int name_tests(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_that_a_game_makes_are_bounded)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
