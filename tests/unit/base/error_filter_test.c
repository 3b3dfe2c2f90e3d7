#include "base/error_filter.h"

#include "support/test.h"

static bool is_new(CirMap *seen, CirSameness sameness, uint32_t line, const char *message)
{
    CirError error;
    cir_error_set(&error, CIR_ERROR_VALUE, (CirPosition){"a.lua", {line, 1}}, "%s", message);
    return cir_error_is_new(seen, sameness, &error);
}

CIR_TEST(each_text_passes_once_until_the_filter_is_cleared)
{
    CirMap seen = {.heap = &(CirHeap){0}};
    assert_true(is_new(&seen, CIR_SAME_TEXT, 3, "size 1"));
    assert_true(is_new(&seen, CIR_SAME_TEXT, 3, "size 2"));
    assert_true(is_new(&seen, CIR_SAME_TEXT, 4, "size 1"));
    assert_false(is_new(&seen, CIR_SAME_TEXT, 3, "size 1"));

    cir_map_clear(&seen);
    assert_true(is_new(&seen, CIR_SAME_TEXT, 3, "size 1"));
    cir_map_free(&seen);
}

CIR_TEST(a_cause_is_a_line_or_else_a_message_without_its_numbers)
{
    CirMap seen = {.heap = &(CirHeap){0}};
    assert_true(is_new(&seen, CIR_SAME_CAUSE, 3, "a bat"));
    assert_false(is_new(&seen, CIR_SAME_CAUSE, 3, "a rat"));

    assert_true(is_new(&seen, CIR_SAME_CAUSE, 0, "entity 9 is gone"));
    assert_true(is_new(&seen, CIR_SAME_CAUSE, 0, "entity 9 is null"));
    assert_false(is_new(&seen, CIR_SAME_CAUSE, 0, "entity -10.5 is gone"));
    cir_map_free(&seen);
}

int error_filter_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_text_passes_once_until_the_filter_is_cleared),
        cmocka_unit_test(a_cause_is_a_line_or_else_a_message_without_its_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
