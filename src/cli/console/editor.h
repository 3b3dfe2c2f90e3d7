// cli/console/editor.h: reads lines from a terminal with libedit, which loads on first use.
//
// The game supplies the completions, and the history is the one that its own console has.
#pragma once

#include "app/socket/log_stream.h"

typedef struct CirEditor CirEditor;

CirEditor *cir_editor_create(CirHeap *heap, CirLogStream *stream, CirError *error);
void cir_editor_destroy(CirEditor *editor);

// Shows the game's log above the line meanwhile. Valid until the next call. NULL after Ctrl+D, or
// once the game has ended.
const char *cir_editor_read(CirEditor *editor);

// Writes to standard output, with a space for each control character that could steer a terminal.
void cir_editor_print(const char *text);

// The same, as a whole line and at once.
void cir_editor_print_line(const char *line);
