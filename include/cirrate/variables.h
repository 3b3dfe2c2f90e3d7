// cirrate/variables.h: named settings, and the log.
#pragma once

#include "cirrate/api.h"

// clang-format off
#define CIR_VARIABLE_API(API)                                                                      \
    API(variable, get, READS, ANY,                                                                 \
        "Gives a variable's value. A tick may read only the variables that are state.",            \
        (TEXT, name, "Such as `render.exposure`."))                                                \
    API(variable, set, EFFECT, VOID,                                                               \
        "Changes a local variable, such as a setting of the render_config.",                       \
        (TEXT, name, "Such as `render.exposure`."),                                                \
        (ANY, value, "A value of the variable's type."))                                           \
    API(variable, set_state, WRITES, VOID,                                                         \
        "Changes a variable that is part of the game's state.",                                    \
        (TEXT, name, "The variable."),                                                             \
        (ANY, value, "A value of the variable's type."))                                           \
    API(log, info, EFFECT, VOID, "Writes a line to the log.",                                      \
        (TEXT, text, "The line."))                                                                 \
    API(log, warning, EFFECT, VOID, "Writes a warning to the log.",                                \
        (TEXT, text, "The line."))
// clang-format on

CIR_VARIABLE_API(CIR_API_DECLARE)
