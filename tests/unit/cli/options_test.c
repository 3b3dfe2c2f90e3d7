#include "support/test.h"

#include "cli/options.h"

typedef struct Settings {
    bool quiet;
    uint32_t frames;
    uint64_t seed;
    uint32_t size[2];
    CirVec3 eye;
    CirTextList mounts;
} Settings;

static const CirOption options[] = {
    {"quiet", CIR_OPTION_FLAG, offsetof(Settings, quiet)},
    {"frames", CIR_OPTION_UINT, offsetof(Settings, frames), "N"},
    {"seed", CIR_OPTION_UINT64, offsetof(Settings, seed), "N"},
    {"size", CIR_OPTION_SIZE, offsetof(Settings, size), "WxH", .min = 1, .max = 100},
    {"eye", CIR_OPTION_VEC3, offsetof(Settings, eye), "X,Y,Z"},
    {"mount", CIR_OPTION_LIST, offsetof(Settings, mounts), "DIR"},
    {0},
};
static const CirOption *const tables[] = {options, NULL};

CIR_TEST(flags_fill_their_settings_in_any_order)
{
    const char *words[] = {
        "--frames", "1",       "game", "--frames=20", "--eye",
        "-1,0.5,2", "--mount", "a",    "--mount=b=c", "--seed=18446744073709551615",
        "--size",   "64x32",   "--",   "--quiet"};
    CirHeap heap = {0};
    CirArena arena = {&heap};
    Settings settings = {0};
    CirArguments arguments;
    assert_true(cir_options_parse(&arena, tables, (CirTextList){words, CIR_COUNT(words)}, &settings,
                                  &arguments, NULL));

    assert_int_equal(settings.frames, 20);
    assert_true(settings.seed == UINT64_MAX);
    assert_true(settings.eye.x == -1 && settings.eye.y == 0.5F && settings.eye.z == 2);
    assert_true(settings.size[0] == 64 && settings.size[1] == 32);
    assert_int_equal(settings.mounts.count, 2);
    assert_string_equal(settings.mounts.items[1], "b=c");
    assert_int_equal(arguments.operands.count, 2);
    assert_string_equal(arguments.operands.items[1], "--quiet");
    assert_true(cir_arguments_have(&arguments, "eye"));
    assert_false(cir_arguments_have(&arguments, "quiet"));
    cir_arena_free(&arena);
}

CIR_TEST(a_bad_flag_is_refused_and_quoted)
{
    static const char *const cases[][2] = {
        {"--frmes=1", "did you mean \"--frames\""},
        {"-frames", "did you mean \"--frames\""},
        {"--frames", "needs a value"},
        {"--frames=-1", "\"-1\""},
        {"--frames=1.5", "\"1.5\""},
        {"--frames=4294967296", "\"4294967296\""},
        {"--seed=18446744073709551616", "whole number"},
        {"--size=0x5", "from 1 to 100"},
        {"--size=5", "\"5\""},
        {"--eye=1,2", "three numbers"},
        {"--eye=1,2,nan", "three numbers"},
        {"--quiet=yes", "takes no value"},
    };

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        CirHeap heap = {0};
        CirArena arena = {&heap};
        CirError error;
        const char *word = cases[i][0];
        assert_false(cir_options_parse(&arena, tables, (CirTextList){&word, 1}, &(Settings){0},
                                       &(CirArguments){0}, &error));
        assert_contains(error.message, cases[i][1]);
        cir_arena_free(&arena);
    }
}

int options_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_fill_their_settings_in_any_order),
        cmocka_unit_test(a_bad_flag_is_refused_and_quoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
