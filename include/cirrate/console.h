// cirrate/console.h: the console's commands. docs/console.md describes the lines that it reads.
//
//     cir_console_bind(context, "ctrl+alt+f", "toggle window.full_screen");
//     puts(cir_console_run(context, "entity.position crate"));
//
// A command is a function of the API table, so a game adds one by adding a function.
#pragma once

#include "cirrate/api.h"

// clang-format off
#define CIR_CONSOLE_API(API)                                                                       \
    API(console, run, TOOL, TEXT,                                                                  \
        "Runs a line between ticks. Gives what was logged meanwhile, and then its answer.",        \
        (TEXT, line, "A command, a function, a variable or Lua."))                                 \
    API(console, answer, TOOL, TEXT,                                                               \
        "As `run`, but gives only the answer: for a client that follows the log already.",         \
        (TEXT, line, "A command, a function, a variable or Lua."))                                 \
    API(console, exec, TOOL, TEXT, "Runs each line of a file, and stops at the first error.",      \
        (TEXT, path, "The file. Lines that start with // or # are comments."))                     \
    API(console, complete, LOCAL, TEXT,                                                            \
        "Gives the words that a line's last word could become, in order, one on each line.",       \
        (TEXT, line, "What has been typed, up to the caret."))                                     \
    API(console, help, LOCAL, TEXT, "Lists the commands, or explains something.",                  \
        (TEXT, topic, "A command, a function or a variable, or how their names start.",            \
         .optional = true))                                                                        \
    API(console, set, LOCAL, VOID, "Changes a variable.",                                          \
        (TEXT, variable, "Such as `render.exposure`."),                                            \
        (TEXT, value, "As --set takes it."))                                                       \
    API(console, toggle, LOCAL, ANY, "Flips a variable, or moves it to its next choice.",          \
        (TEXT, variable, "Such as `window.vsync`."))                                               \
    API(console, bind, TOOL, VOID,                                                                 \
        "Runs a line whenever some keys are pressed.",                                             \
        (TEXT, keys, "A key, after any of ctrl, alt, shift and super: `ctrl+alt+f`."),             \
        (TEXT, line, "What to run."))                                                              \
    API(console, unbind, TOOL, VOID, "Undoes `bind`, if these keys were bound.",                   \
        (TEXT, keys, "Such as `ctrl+alt+f`."))                                                     \
    API(console, binds, LOCAL, TEXT, "Lists what `bind` has bound.")                                    \
    API(console, show, EFFECT, VOID, "Opens or closes the console in the game.",                   \
        (BOOL, shown, "False closes it."))                                                         \
    API(console, clear, EFFECT, VOID, "Empties the console in the game.")
// clang-format on

CIR_CONSOLE_API(CIR_API_DECLARE)
