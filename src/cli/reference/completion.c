// Completion for bash, fish and zsh: commands, their flags, and then files.
#include <string.h>

#include "cli/commands.h"
#include "cli/reference/pages.h"

// Numbers never are. Other text may be, so files are offered for it.
static bool may_take_file(const CirOption *option)
{
    return option->kind == CIR_OPTION_TEXT || option->kind == CIR_OPTION_LIST;
}

// For use between apostrophes. Each character of `special` gets a backslash.
static void write_escaped(CirBuffer *page, const char *text, const char *special)
{
    for (; *text != '\0'; text++) {
        if (*text == '\'') {
            cir_buffer_write_text(page, "'\\''");
        } else {
            cir_buffer_format(page, "%s%c", strchr(special, *text) != NULL ? "\\" : "", *text);
        }
    }
}

static void write_bash_flags(CirBuffer *page, const CirCommand *command)
{
    cir_buffer_format(page, "        %s) words='--help", command->name);
    const CirOption *option = NULL;
    for (uint32_t i = 0; (option = cir_command_option(command, i)) != NULL; i++) {
        cir_buffer_format(page, " --%s", option->name);
    }
    cir_buffer_write_text(page, "' ;;\n");
}

void cir_reference_write_bash(CirBuffer *page, const CirRegistry *registry)
{
    (void)registry;
    cir_buffer_write_text(page, "# Written by `cirrate reference bash`.\n"
                                "_cirrate() {\n"
                                "    local word=${COMP_WORDS[COMP_CWORD]} words=\n"
                                "    if ((COMP_CWORD == 1)); then\n"
                                "        words='--help --version");
    for (uint32_t i = 0; cir_commands[i] != NULL; i++) {
        cir_buffer_format(page, " %s", cir_commands[i]->name);
    }

    cir_buffer_write_text(page, "'\n"
                                "    elif [[ $word == -* ]]; then\n"
                                "        case ${COMP_WORDS[1]} in\n");
    for (uint32_t i = 0; cir_commands[i] != NULL; i++) {
        write_bash_flags(page, cir_commands[i]);
    }
    cir_buffer_write_text(page, "        esac\n"
                                "    fi\n"
                                "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
                                "}\n"
                                "complete -o default -F _cirrate cirrate\n");
}

static void write_fish_description(CirBuffer *page, const char *text)
{
    cir_buffer_write_text(page, " -d '");
    write_escaped(page, text, "\\");
    cir_buffer_write_text(page, "'\n");
}

static void write_fish_command(CirBuffer *page, const CirCommand *command)
{
    cir_buffer_format(page, "\ncomplete -c cirrate -n __fish_use_subcommand -f -a %s",
                      command->name);
    write_fish_description(page, command->summary);

    const CirOption *option = NULL;
    for (uint32_t i = 0; (option = cir_command_option(command, i)) != NULL; i++) {
        cir_buffer_format(page, "complete -c cirrate -n '__cirrate_command_is %s' -l %s",
                          command->name, option->name);
        if (option->kind != CIR_OPTION_FLAG) {
            cir_buffer_write_text(page, may_take_file(option) ? " -r" : " -x");
        }
        write_fish_description(page, option->doc);
    }
}

void cir_reference_write_fish(CirBuffer *page, const CirRegistry *registry)
{
    (void)registry;
    cir_buffer_write_text(
        page, "# Written by `cirrate reference fish`.\n"
              "function __cirrate_command_is\n"
              "    set -l words (commandline -opc)\n"
              "    test \"$words[2]\" = $argv[1]\n"
              "end\n\n"
              "complete -c cirrate -l help -d 'Show help.'\n"
              "complete -c cirrate -n __fish_use_subcommand -l version -d 'Show the version.'\n");
    for (uint32_t i = 0; cir_commands[i] != NULL; i++) {
        write_fish_command(page, cir_commands[i]);
    }
}

static void write_zsh_option(CirBuffer *page, const CirOption *option)
{
    const bool has_value = option->kind != CIR_OPTION_FLAG;
    cir_buffer_format(page, " \\\n        '%s--%s%s[", option->kind == CIR_OPTION_LIST ? "*" : "",
                      option->name, has_value ? "=" : "");
    write_escaped(page, option->doc, "\\[]:");
    cir_buffer_write_text(page, "]");

    if (has_value) {
        cir_buffer_write_text(page, ":");
        write_escaped(page, option->value_name, "\\:");
        cir_buffer_write_text(page, may_take_file(option) ? ":_files" : ":");
    }
    cir_buffer_write_text(page, "'");
}

static void write_zsh_command(CirBuffer *page, const CirCommand *command)
{
    cir_buffer_format(page, "%s)\n    _arguments '--help[Show help.]'%s", command->name,
                      command->operand == NULL ? "" : " '*:file:_files'");

    const CirOption *option = NULL;
    for (uint32_t i = 0; (option = cir_command_option(command, i)) != NULL; i++) {
        write_zsh_option(page, option);
    }
    cir_buffer_write_text(page, " ;;\n");
}

void cir_reference_write_zsh(CirBuffer *page, const CirRegistry *registry)
{
    (void)registry;
    cir_buffer_write_text(page, "#compdef cirrate\n"
                                "# Written by `cirrate reference zsh`.\n\n"
                                "local -a subcommands=(\n");
    for (uint32_t i = 0; cir_commands[i] != NULL; i++) {
        cir_buffer_format(page, "    '%s:", cir_commands[i]->name);
        write_escaped(page, cir_commands[i]->summary, "\\");
        cir_buffer_write_text(page, "'\n");
    }

    cir_buffer_write_text(page, ")\n"
                                "if ((CURRENT == 2)); then\n"
                                "    _describe command subcommands\n"
                                "    return\n"
                                "fi\n\n"
                                "shift words\n"
                                "((CURRENT--))\n"
                                "case $words[1] in\n");
    for (uint32_t i = 0; cir_commands[i] != NULL; i++) {
        write_zsh_command(page, cir_commands[i]);
    }
    cir_buffer_write_text(page, "esac\n");
}
