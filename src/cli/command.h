// cli/command.h: one subcommand of `cirrate`. Each has a file, and a line in cli/commands.c.
//
//     const CirCommand cir_build_command = {
//         .name = "build", .operand = "PROJECT", .summary = "Compile everything.",
//         .options = CIR_ALL(CirOption, build_options), .settings_size = sizeof(Settings),
//         .run = run_build};
#pragma once

#include "base/buffer.h"
#include "base/path.h"
#include "cirrate/module.h"
#include "cli/options.h"

typedef enum CirExitStatus {
    CIR_EXIT_DONE,
    CIR_EXIT_FAILED, // Bad content, or a failure.
    CIR_EXIT_USAGE,
} CirExitStatus;

typedef struct CirCommand CirCommand;

typedef struct CirInvocation {
    const CirCommand *command;
    CirHeap *heap;
    const char *operand; // NULL if it was left out.
    void *settings;      // The defaults, with the flags written over them.
    CirArguments arguments;
} CirInvocation;

struct CirCommand {
    const char *name;
    const char *operand; // Such as "FILE". NULL: takes none.
    bool needs_operand;
    uint32_t extra_operands; // How many more it takes, which are in the invocation's arguments.
    const char *summary;     // One line, for the list of commands.
    const char *description; // More for the command's own help, already wrapped. May be NULL.

    const CirOption *const *options; // Tables ended by NULL, so that commands can share some.
    size_t settings_size;
    const void *defaults; // NULL: all zero.

    CirExitStatus (*run)(const CirInvocation *invocation);
    const char *program; // NULL: "cirrate". The name may then be empty.
};

// The row of a flag that several commands have. cir_command_run acts on it.
#define CIR_VISUAL_STUDIO_OPTION(offset)                                                           \
    {                                                                                              \
        "visual-studio", CIR_OPTION_FLAG, offset, NULL,                                            \
            "Print the places of errors as path(line,col), which Visual Studio reads."             \
    }

// Parses the words after the command's name, then runs it or shows its help.
CirExitStatus cir_command_run(const CirCommand *command, CirHeap *heap, CirTextList words);

// Prints a usage error and where to find help, and gives CIR_EXIT_USAGE. `command` may be NULL.
CirExitStatus cir_command_misuse(const CirCommand *command, const char *format, ...) CIR_PRINTF(2);

// Prints the error, and gives CIR_EXIT_FAILED.
CirExitStatus cir_command_fail(const CirError *error);

// Writes a command's result to standard output, and ends its last line.
CirExitStatus cir_command_print(const CirBuffer *text);

// "FILE", or "[FILE]" if it may be left out, or "".
CirPath cir_command_operand_usage(const CirCommand *command);

extern const CirCommand cir_build_command;
extern const CirCommand cir_console_command;
extern const CirCommand cir_debug_command;
extern const CirCommand cir_dependencies_command;
extern const CirCommand cir_diff_command;
extern const CirCommand cir_doctor_command;
extern const CirCommand cir_extract_command;
extern const CirCommand cir_file_server_command;
extern const CirCommand cir_graph_command;
extern const CirCommand cir_id_command;
extern const CirCommand cir_inspect_command;
extern const CirCommand cir_json_command;
extern const CirCommand cir_new_command;
extern const CirCommand cir_pack_command;
extern const CirCommand cir_reference_command;
extern const CirCommand cir_rename_command;
extern const CirCommand cir_run_command;
extern const CirCommand cir_schema_command;
extern const CirCommand cir_script_command;
extern const CirCommand cir_serve_command;
extern const CirCommand cir_test_command;
extern const CirCommand cir_tools_command;
extern const CirCommand cir_trenchbroom_command;
extern const CirCommand cir_view_command;
