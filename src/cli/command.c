#include "cli/command.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/error_lines.h"
#include "base/log.h"

// The words that start it. Accepts NULL.
static CirPath call_of(const CirCommand *command)
{
    const char *program =
        command == NULL || command->program == NULL ? "cirrate" : command->program;
    const char *name = command == NULL ? "" : command->name;
    return cir_path_format("%s%s%s", program, name[0] == '\0' ? "" : " ", name);
}

CirExitStatus cir_command_misuse(const CirCommand *command, const char *format, ...)
{
    CirError error = {.code = CIR_ERROR_VALUE};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);

    cir_error_print(&error);
    cir_log(CIR_LOG_ERROR, "See `%s --help`.", call_of(command).text);
    return CIR_EXIT_USAGE;
}

CirExitStatus cir_command_fail(const CirError *error)
{
    cir_error_print(error);
    return CIR_EXIT_FAILED;
}

CirExitStatus cir_command_print(const CirBuffer *text)
{
    if (text->failed) {
        return cir_command_fail(&(CirError){CIR_ERROR_MEMORY, .message = "out of memory"});
    }

    // cli/main.c checks that standard output took it all.
    const char *bytes = cir_buffer_text(text);
    fwrite(bytes, 1, text->size, stdout);
    if (text->size > 0 && bytes[text->size - 1] != '\n') {
        putchar('\n');
    }
    return CIR_EXIT_DONE;
}

CirPath cir_command_operand_usage(const CirCommand *command)
{
    if (command->operand == NULL) {
        return (CirPath){""};
    }
    return cir_path_format(command->needs_operand ? "%s" : "[%s]", command->operand);
}

static void print_help(const CirCommand *command)
{
    printf("Usage: %s %s%s\n\n%s\n", call_of(command).text, cir_command_operand_usage(command).text,
           command->options == NULL ? "" : " [FLAGS]", command->summary);

    const char *description = command->description;
    if (description != NULL && description[0] != '\0') {
        printf("\n%s%s", description, description[strlen(description) - 1] == '\n' ? "" : "\n");
    }

    puts("\nFlags:");
    cir_options_print(command->options);
}

static CirExitStatus run_parsed(CirInvocation *invocation)
{
    const CirCommand *command = invocation->command;
    const CirTextList operands = invocation->arguments.operands;
    const uint32_t most = command->operand == NULL ? 0 : 1 + command->extra_operands;

    if (invocation->arguments.wants_help) {
        print_help(command);
        return CIR_EXIT_DONE;
    }
    if (operands.count > most) {
        return cir_command_misuse(command, "unexpected argument \"%s\"", operands.items[most]);
    }

    invocation->operand = operands.count == 0 ? NULL : operands.items[0];
    if (command->needs_operand && (operands.count == 0 || operands.items[0][0] == '\0')) {
        return cir_command_misuse(command, "`%s` needs a %s", command->name, command->operand);
    }

    if (cir_arguments_have(&invocation->arguments, "visual-studio")) {
        cir_error_set_form(CIR_ERROR_FORM_VISUAL_STUDIO);
    }
    return command->run(invocation);
}

CirExitStatus cir_command_run(const CirCommand *command, CirHeap *heap, CirTextList words)
{
    CirArena arena = {.heap = heap};
    CirInvocation invocation = {command, heap,
                                .settings = cir_arena_push(&arena, command->settings_size)};
    if (invocation.settings == NULL) {
        return cir_command_fail(&(CirError){CIR_ERROR_MEMORY, .message = "out of memory"});
    }
    if (command->defaults != NULL) {
        memcpy(invocation.settings, command->defaults, command->settings_size);
    }

    CirError error;
    const bool is_parsed = cir_options_parse(&arena, command->options, words, invocation.settings,
                                             &invocation.arguments, &error);
    const CirExitStatus status =
        is_parsed ? run_parsed(&invocation) : cir_command_misuse(command, "%s", error.message);

    cir_arena_free(&arena);
    return status;
}
