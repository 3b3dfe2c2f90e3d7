// cli/console/editor.h: reads lines from a terminal with libedit, which loads on first use.
//
// The game supplies the completions, and the history is the one that its own console has.
#pragma once

#include "app/socket/client.h"

typedef struct CirEditor CirEditor;

CirEditor *cir_editor_create(CirHeap *heap, CirClient *client, CirError *error);
void cir_editor_destroy(CirEditor *editor);

// Valid until the next call. NULL after Ctrl+D.
const char *cir_editor_read(CirEditor *editor);

// Writes to standard output, with a space for each control character that could steer a terminal.
void cir_editor_print(const char *text);
