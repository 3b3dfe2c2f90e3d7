// app/console/console.h: the service that holds the console together. cirrate/console.h and
// docs/console.md are the manual.
#pragma once

#include "app/console/bindings.h"
#include "app/console/panel.h"
#include "base/path.h"

typedef struct CirConsole {
    CirPanel panel;
    CirKeyBindings bindings;
    CirFocusLayer bindings_layer;
    CirPath first_file; // To run once the game has started. Empty: none, or done.

    CirBuffer result; // The text that the latest command gave.
    uint32_t depth;   // Of lines that run lines.
} CirConsole;

// Fails the call in progress, and gives NULL, if no engine runs this context.
CirConsole *cir_console_of(CirContext *context);

extern const CirApi cir_console_api;
extern const CirModule cir_console_module;
