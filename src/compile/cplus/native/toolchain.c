#include "compile/cplus/native/toolchain.h"

#include <string.h>

#include "platform/files.h"
#include "platform/library_file.h"
#include "platform/tool.h"

enum {
    MOST_COMMAND_WORDS = 32,

    // A C compiler's time grows faster than a function does. These count instructions.
    LARGEST_FULLY_OPTIMISED = 3000,
    LARGEST_FUNCTION = 20000,
    LARGEST_PROGRAM = 250000,
};

// None of them names a processor, so the library runs wherever the engine does.
static const char *const options[] = {
    "-std=c17",
    "-shared",
    "-fPIC",
    "-nostdlib", // The few functions that it calls are found in the engine's process.
    "-fno-stack-protector",
    "-w",
    "-s",
    "-pipe",

    // One rounding to each operation, in the order written, whatever CC has asked for.
    "-fno-fast-math",
    "-ffp-contract=off",
    "-fno-math-errno",
    "-fno-trapping-math",
};

typedef struct Command {
    CirPath words;
    const char *arguments[MOST_COMMAND_WORDS + CIR_COUNT(options) + 5];
    uint32_t count;
} Command;

static void add(Command *command, const char *argument)
{
    command->arguments[command->count++] = argument;
}

static void add_compiler(Command *command)
{
    command->words = cir_path_format("%s", cir_tool_command("CC", "cc"));
    char *rest = command->words.text + strspn(command->words.text, " \t");

    while (*rest != '\0' && command->count < MOST_COMMAND_WORDS) {
        char *end = rest + strcspn(rest, " \t");
        add(command, rest);
        rest = end + strspn(end, " \t");
        *end = '\0';
    }
}

static uint32_t largest_function(const CirCplusProgram *program)
{
    uint32_t largest = 0;
    for (uint32_t i = 0; i < program->functions.count; i++) {
        largest = CIR_MAX(largest, CIR_ITEMS(program->functions)[i].code.count);
    }
    return largest;
}

// Adds the first line in which the compiler speaks of an error, or else its first.
static bool explain(CirHeap *heap, const char *log, const CirError *cause, CirError *error)
{
    CirBuffer output = {heap};
    cir_file_read(log, &output, NULL);
    const char *text = cir_buffer_text(&output);
    const char *mention = strstr(text, "error");
    const char *line = mention == NULL ? text : mention;
    const int length = (int)CIR_MIN(strcspn(line, "\n"), 200);

    cir_fail(error, cause->code, CIR_NOWHERE, "%s%s%.*s; set CC to a C compiler, such as gcc",
             cause->message, length == 0 ? "" : ": ", length, line);
    cir_buffer_free(&output);
    return false;
}

bool cir_cplus_build_library(const CirCplusToolchainDesc *desc, CirBuffer *library, CirError *error)
{
    const uint32_t largest = largest_function(desc->program);
    if (largest > LARGEST_FUNCTION || desc->program->instructions.count > LARGEST_PROGRAM) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "it is too large for a C compiler; split it, or its longest function");
    }

    const CirPath source = cir_path_append(desc->folder, "script.c");
    const CirPath output = cir_path_append(desc->folder, "script.so");
    const CirPath log = cir_path_append(desc->folder, "log.txt");
    if (!cir_file_write(source.text, desc->source->bytes, desc->source->size, error)) {
        return false;
    }

    Command command = {0};
    add_compiler(&command);
    add(&command, largest <= LARGEST_FULLY_OPTIMISED ? "-O2" : "-O1");
    for (size_t i = 0; i < CIR_COUNT(options); i++) {
        add(&command, options[i]);
    }
    add(&command, source.text);
    add(&command, "-o");
    add(&command, output.text);

    CirError cause;
    const CirToolDesc tool = {command.arguments, log.text, desc->is_wanted, desc->context};
    if (!cir_tool_run(&tool, &cause)) {
        return explain(library->heap, log.text, &cause, error);
    }
    if (!cir_file_read(output.text, library, NULL) ||
        !cir_library_check_whole("", library->bytes, library->size, NULL)) {
        cir_fail(&cause, CIR_ERROR_SYSTEM, CIR_NOWHERE, "\"%s\" made no library",
                 command.arguments[0]);
        return explain(library->heap, log.text, &cause, error);
    }
    return true;
}
