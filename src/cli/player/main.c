// The player: runs the packed game in its own folder, where it is called `play`.
#include <stdio.h>
#include <string.h>

#include "app/state/user_files.h"
#include "asset/bundle.h"
#include "cirrate/version.h"
#include "cli/testing/suite.h"
#include "platform/crash.h"
#include "platform/library.h"

static CirPath bundle_folder;
static const CirOption *const suite_options[] = {cir_suite_options, NULL};

static CirExitStatus run_with_bundle(const CirCommand *command, const CirInvocation *invocation)
{
    CirInvocation with_bundle = *invocation;
    with_bundle.operand = bundle_folder.text;
    return command->run(&with_bundle);
}

static CirExitStatus play(const CirInvocation *invocation)
{
    return run_with_bundle(&cir_run_command, invocation);
}

static CirExitStatus serve(const CirInvocation *invocation)
{
    return run_with_bundle(&cir_serve_command, invocation);
}

// `cirrate test --bundle` starts this, once it has packed the tests.
static CirExitStatus test(const CirInvocation *invocation)
{
    if (invocation->arguments.operands.count < 2) {
        return cir_command_misuse(invocation->command, "use `cirrate test PROJECT --bundle DIR`");
    }
    return cir_suite_run(invocation, bundle_folder.text, invocation->arguments.operands.items[1]);
}

// Takes the word that names it, if there is one.
static CirCommand choose_command(CirTextList *words)
{
    const char *first = words->count == 0 ? "" : words->items[0];
    CirCommand command = cir_run_command;
    command.name = "";
    command.operand = NULL;
    command.summary = "Play the game. `play serve` is a server for it, with no window.";
    command.description = "F11 or Alt+Enter switches to full screen and back.";
    command.run = play;

    if (strcmp(first, "serve") == 0) {
        command = cir_serve_command;
        command.operand = NULL;
        command.description = "Players join with `play --join HOST:PORT`.";
        command.run = serve;
    } else if (strcmp(first, "test") == 0) {
        command = (CirCommand){.name = "test",
                               .operand = "PROJECT TESTS.pack",
                               .extra_operands = 1,
                               .summary = "For `cirrate test --bundle`.",
                               .options = suite_options,
                               .settings_size = sizeof(CirSuiteFlags),
                               .run = test};
    }

    const uint32_t taken = command.name[0] != '\0';
    *words = (CirTextList){words->items + taken, words->count - taken};
    command.program = CIR_BUNDLE_PLAYER;
    return command;
}

// With no home to write in, the report goes to standard error.
static void start_crash_log(const CirBundleInfo *info, const char *title)
{
    CirPath folder = {""};
    if (cir_user_state_folder(&folder, NULL)) {
        folder = cir_user_game_folder(folder.text, cir_text(&info->name));
        (void)cir_folder_make(folder.text, NULL);
    }
    cir_crash_log_start(folder.text[0] ? cir_path_append(folder.text, "crash.log").text : "",
                        title);
}

static CirExitStatus run(CirArena *arena, CirTextList words)
{
    CirError error;
    CirPath program;
    if (!cir_executable_path(&program, &error)) {
        return cir_command_fail(&error);
    }

    CirBundleInfo info;
    bundle_folder = cir_path_folder(program.text);
    if (!cir_bundle_read_info(arena, bundle_folder.text, &info, &error)) {
        return cir_command_fail(&error);
    }

    const char *release = cir_text(&info.release);
    const CirPath title = cir_path_format("%s%s%s (Cirrate " CIR_VERSION ")", cir_text(&info.name),
                                          release[0] == '\0' ? "" : " ", release);
    if (words.count > 0 && strcmp(words.items[0], "--version") == 0) {
        puts(title.text);
        return CIR_EXIT_DONE;
    }

    start_crash_log(&info, title.text);
    cir_library_use_spares(cir_path_append(bundle_folder.text, CIR_BUNDLE_SPARE_LIBRARIES).text);
    const CirCommand command = choose_command(&words);
    return cir_command_run(&command, arena->heap, words);
}

int main(int argument_count, char **arguments)
{
    CirHeap heap = {0};
    CirArena arena = {.heap = &heap};
    const uint32_t word_count = argument_count > 0 ? (uint32_t)argument_count - 1 : 0;
    const CirExitStatus status =
        run(&arena, (CirTextList){(const char **)arguments + 1, word_count});
    cir_arena_free(&arena);
    return (int)status;
}
