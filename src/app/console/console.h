// app/console/console.h: the service that holds the console together. cirrate/console.h and
// docs/console.md are the manual.
#pragma once

#include "app/console/bindings.h"
#include "app/console/panel.h"
#include "base/path.h"

enum {
    CIR_CONSOLE_MAX_PRESSED = 32
};

typedef struct CirConsole {
    CirPanel panel;
    CirKeyBindings bindings;
    CirFocusLayer bindings_layer;
    CirPath first_file; // To run once the game has started. Empty: none, or done.

    // Copies of the bindings that were pressed and have yet to run, oldest first.
    CirKeyBinding pressed[CIR_CONSOLE_MAX_PRESSED];
    uint32_t pressed_count;
    bool is_running_pressed;

    CirBuffer result; // The text that the latest command gave.
    uint32_t depth;   // Of lines that run lines.
} CirConsole;

// Fails the call in progress, and gives NULL, if no engine runs this context.
CirConsole *cir_console_of(CirContext *context);

// Adds the line's answer to `answer`. Fails the call in progress if the line fails, if this is not
// between ticks, or if lines have run lines too deeply.
void cir_console_run_line(CirContext *context, const char *line, CirBuffer *answer);

extern const CirApi cir_console_api;
extern const CirModule cir_console_module;
