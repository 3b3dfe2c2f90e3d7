// cli/commands.h: every subcommand, for the help, the manual page and the shells' completion.
#pragma once

#include "cli/command.h"

// In the order of the help, and ended by NULL.
extern const CirCommand *const cir_commands[];

// A command's flags, from 0 on, and then NULL.
const CirOption *cir_command_option(const CirCommand *command, uint32_t index);
