// ui/menu/handlers.h: checks the handlers and choices that a menu names. `cirrate build` does so
// by what can be seen of its script, and a game by the script that has run.
#pragma once

#include "ui/menu/document.h"

enum {
    CIR_HANDLER_ARGUMENTS = 4, // A widget's value, its id, the player and the row.
};

typedef enum CirBuiltInHandler {
    CIR_HANDLER_CLOSE,
    CIR_HANDLER_QUIT,
    CIR_HANDLER_STAY,
    CIR_HANDLER_OPEN,
    CIR_HANDLER_NOT_BUILT_IN,
} CirBuiltInHandler;

CirBuiltInHandler cir_handler_find_built_in(const char *name);

// The file in `open:FILE`.
const char *cir_handler_file(const char *name);

typedef struct CirHandlerCheck {
    void *data;

    // NULL: the menu has no script.
    bool (*check_function)(void *data, const char *name, uint32_t argument_count, CirError *error);

    // For the file of an `open:FILE`. May be NULL.
    bool (*check_file)(void *data, const char *path, CirError *error);

    void (*report)(void *data, CirPlace place, const CirError *error);
} CirHandlerCheck;

// Reports each fault, and gives true if there is none.
bool cir_menu_check_handlers(const CirMenuDocument *document, const CirHandlerCheck *check);
