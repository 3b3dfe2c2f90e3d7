// cirrate(1), in roff.
#include "cirrate/version.h"
#include "cli/commands.h"
#include "cli/reference/pages.h"

static const char opening[] =
    ".TH CIRRATE 1 \"\" \"Cirrate " CIR_VERSION "\" \"User Commands\"\n"
    ".nh\n.ad l\n"
    ".SH NAME\n"
    "cirrate \\- a small 3D game engine\n"
    ".SH SYNOPSIS\n"
    ".B cirrate\n.I COMMAND\n.RI [ FLAGS ]\n"
    ".SH DESCRIPTION\n"
    "Makes, runs, tests and packs games. Start with\n.B cirrate new\n.IR DIR .\n"
    ".PP\n.I PROJECT\n"
    "is the folder that holds project.sjson, and is the working folder if left out.\n"
    "Every command has\n.BR \\-\\-help .\n"
    ".SH COMMANDS\n";

static const char closing[] =
    ".SH EXIT STATUS\n"
    "0 when done, 1 for bad content or a failure, and 2 for bad usage.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.B CIRRATE_CACHE\nThe URL or folder of a shared cache.\n"
    ".TP\n.B CIRRATE_BLENDER\nThe Blender that reads .blend files.\n"
    ".TP\n.B CIRRATE_PASSWORD\nThe password of a network match.\n"
    ".TP\n.B CC\nThe C compiler that makes native code of C+.\n"
    ".TP\n.B BROWSER\nWhat opens the tools.\n"
    ".SH SEE ALSO\n"
    "The manual, from share/doc/cirrate/README.md under the installation's prefix.\n";

static void write_escaped(CirBuffer *page, const char *text)
{
    for (const char *at = text; *at != '\0'; at++) {
        // A line that starts with either would be taken for a request.
        if ((at == text || at[-1] == '\n') && (*at == '.' || *at == '\'')) {
            cir_buffer_write_text(page, "\\&");
        }

        if (*at == '\\') {
            cir_buffer_write_text(page, "\\e");
        } else if (*at == '-') {
            cir_buffer_write_text(page, "\\-");
        } else if (*at == '`') {
            cir_buffer_write_text(page, "\\(ga");
        } else {
            cir_buffer_write(page, at, 1);
        }
    }
}

static void write_option(CirBuffer *page, const CirOption *option)
{
    cir_buffer_write_text(page, ".TP\n\\fB");
    if (option->short_name != NULL) {
        write_escaped(page, cir_path_format("%s, ", option->short_name).text);
    }
    write_escaped(page, cir_path_format("--%s", option->name).text);
    if (option->value_name != NULL) {
        cir_buffer_write_text(page, " \\fI");
        write_escaped(page, option->value_name);
    }

    cir_buffer_write_text(page, "\\fR\n");
    write_escaped(page, option->doc);
    cir_buffer_write_text(page, "\n");
}

static void write_command(CirBuffer *page, const CirCommand *command)
{
    cir_buffer_write_text(page, ".SS cirrate ");
    write_escaped(page, command->name);
    cir_buffer_format(page, " %s\n", cir_command_operand_usage(command).text);
    write_escaped(page, command->summary);

    // A description is already wrapped, and may hold a table.
    if (command->description != NULL) {
        cir_buffer_write_text(page, "\n.PP\n.nf\n");
        write_escaped(page, command->description);
        cir_buffer_write_text(page, "\n.fi");
    }
    cir_buffer_write_text(page, "\n");

    const CirOption *option = NULL;
    for (uint32_t i = 0; (option = cir_command_option(command, i)) != NULL; i++) {
        write_option(page, option);
    }
}

void cir_reference_write_manual_page(CirBuffer *page, const CirRegistry *registry)
{
    (void)registry;
    cir_buffer_write_text(page, opening);
    for (uint32_t i = 0; cir_commands[i] != NULL; i++) {
        write_command(page, cir_commands[i]);
    }
    cir_buffer_write_text(page, closing);
}
