// cirrate: picks the subcommand, and runs it.
#include <stdio.h>
#include <string.h>

#include "base/suggest.h"
#include "cirrate/version.h"
#include "cli/commands.h"

static void print_help(void)
{
    puts("Cirrate, a small 3D game engine.\n\nUsage: cirrate COMMAND [FLAGS]\n\nCommands:");
    for (uint32_t i = 0; cir_commands[i] != NULL; i++) {
        cir_options_print_row(cir_commands[i]->name,
                              cir_command_operand_usage(cir_commands[i]).text,
                              cir_commands[i]->summary);
    }

    puts("\nFlags:");
    cir_options_print_row("-h, --help", "", "Show this help, or after a command, its own.");
    cir_options_print_row("--version", "", "Show the version.");
    puts("\nExit status: 0 done, 1 bad content or a failure, 2 bad usage.");
}

static CirExitStatus run_command(const char *name, CirTextList words)
{
    CirSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; cir_commands[i] != NULL; i++) {
        if (strcmp(cir_commands[i]->name, name) == 0) {
            CirHeap heap = {0};
            return cir_command_run(cir_commands[i], &heap, words);
        }
        cir_suggestion_offer(&suggestion, cir_commands[i]->name);
    }

    return cir_command_misuse(NULL, "unknown command \"%s\"%s", name,
                              cir_suggestion_hint(&suggestion));
}

static CirExitStatus run(CirTextList words)
{
    if (words.count == 0) {
        return cir_command_misuse(NULL,
                                  "name a command, such as `cirrate new DIR` to start a game");
    }

    const char *first = words.items[0];
    if (strcmp(first, "--version") == 0) {
        puts("cirrate " CIR_VERSION);
        return CIR_EXIT_DONE;
    }
    if (strcmp(first, "help") == 0 && words.count > 1) {
        return run_command(words.items[1], (CirTextList){(const char *[]){"--help"}, 1});
    }
    if (strcmp(first, "help") == 0 || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0) {
        print_help();
        return CIR_EXIT_DONE;
    }
    return run_command(first, (CirTextList){words.items + 1, words.count - 1});
}

int main(int argument_count, char **arguments)
{
    const uint32_t word_count = argument_count > 0 ? (uint32_t)argument_count - 1 : 0;
    const CirExitStatus status = run((CirTextList){(const char **)arguments + 1, word_count});

    // A result that a full disk cut short must not pass for a whole one.
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return cir_command_fail(
            &(CirError){CIR_ERROR_SYSTEM, .message = "cannot write to standard output"});
    }
    return (int)status;
}
