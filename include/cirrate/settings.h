// cirrate/settings.h: variables whose values outlast the run: volumes, the language, video options.
//
// They are kept in XDG_CONFIG_HOME/cirrate/games/NAME/settings.sjson, and set before the game's
// `init`. `--set` wins over them. A run with no window neither reads nor writes the file.
#pragma once

#include "cirrate/api.h"

// clang-format off
#define CIR_SETTINGS_API(API)                                                                      \
    API(variable, keep, LOCAL, BOOL,                                                               \
        "Keeps each change to a variable, from now on, for the player's later runs. Gives false "  \
        "if there is no such variable, as when a render_config lacks a setting.",                  \
        (TEXT, name, "A local variable, such as `sound.volume`."))                                 \
    API(variable, reset, LOCAL, VOID,                                                              \
        "Gives a variable its default again, and forgets what was kept of it.",                    \
        (TEXT, name, "The variable."))
// clang-format on

CIR_SETTINGS_API(CIR_API_DECLARE)
