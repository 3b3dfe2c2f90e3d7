// `cirrate test`
#include "cli/pack/packing.h"
#include "cli/testing/suite.h"
#include "platform/program_file.h"

typedef struct Settings {
    CirSuiteFlags suite;
    const char *bundle;
} Settings;

static const CirOption options[] = {
    {"bundle", CIR_OPTION_TEXT, offsetof(Settings, bundle), "DIR",
     "Test this packed game, in its own player, in place of the project's sources."},
    {0},
};

static bool become_player(const Settings *settings, const char *project, const char *tests_pack,
                          CirError *error)
{
    const CirSuiteFlags *flags = &settings->suite;
    const CirPath player = cir_path_append(settings->bundle, CIR_BUNDLE_PLAYER);
    const CirPath seed = cir_path_format("--seed=%llu", (unsigned long long)flags->seed);
    const CirPath workers = cir_path_format("--workers=%u", flags->worker_count);
    const CirPath filter = cir_path_format("--filter=%s", flags->filter ? flags->filter : "");
    const CirPath junit = cir_path_format("--junit=%s", flags->junit ? flags->junit : "");

    const char *const words[] = {
        player.text,
        "test",
        seed.text,
        flags->worker_count > 0 ? workers.text : NULL,
        flags->filter != NULL ? filter.text : NULL,
        flags->junit != NULL ? junit.text : NULL,
        flags->accept ? "--accept" : NULL,
        "--",
        project,
        tests_pack,
    };
    const char *arguments[CIR_COUNT(words) + 1] = {NULL};
    for (uint32_t i = 0, count = 0; i < CIR_COUNT(words); i++) {
        arguments[count] = words[i];
        count += words[i] != NULL;
    }
    return cir_program_become(arguments, error);
}

// A bundle holds no tests and compiles nothing, so they are packed apart and mounted over it.
static CirExitStatus test_bundle(const CirInvocation *invocation)
{
    const Settings *settings = invocation->settings;
    const char *project = invocation->operand == NULL ? "." : invocation->operand;

    CirError error;
    CirRoots roots;
    CirArena arena = {.heap = invocation->heap};
    const bool is_open =
        cir_roots_open(&arena, &(CirAssetsDesc){.project = project}, &roots, &error);
    const CirPath pack = cir_path_append(cir_text(&roots.cache), "tests" CIR_PACK_EXTENSION);
    cir_arena_free(&arena);
    if (!is_open) {
        return cir_command_fail(&error);
    }

    const CirPackDesc desc = {CIR_PACK_TESTS, project, pack.text, settings->bundle,
                              .worker_count = settings->suite.worker_count};
    if (!cir_pack(invocation->heap, &desc)) {
        return CIR_EXIT_FAILED;
    }
    (void)become_player(settings, project, pack.text, &error);
    return cir_command_fail(&error);
}

static CirExitStatus run(const CirInvocation *invocation)
{
    const Settings *settings = invocation->settings;
    return settings->bundle != NULL ? test_bundle(invocation)
                                    : cir_suite_run(invocation, NULL, NULL);
}

const CirCommand cir_test_command = {
    .name = "test",
    .operand = "PROJECT",
    .summary = "Run the game's tests/*.lua without a screen.",
    .description = "PROJECT is a folder that holds project.sjson; by default, this one. Each test\n"
                   "has a game of its own. Only one that takes a picture needs a Vulkan driver.",
    .options = CIR_ALL(CirOption, cir_suite_options, options),
    .settings_size = sizeof(Settings),
    .run = run,
};
