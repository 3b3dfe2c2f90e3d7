// app/console/panel.h: the console in the game. panel.c takes its keys, and panel_draw.c draws it.
#pragma once

#include "app/console/history.h"
#include "app/console/prompt.h"
#include "app/console/scrollback.h"
#include "cirrate/module.h"

typedef struct CirPanel {
    CirFocusLayer layer; // It is open while this has the focus.
    CirLogListener log_listener;

    CirPrompt prompt;
    char composition[128]; // What an input method has so far.
    CirChoices choices;
    size_t choice_start; // Where in the prompt the word being chosen starts.

    CirTypedLines history;
    uint32_t history_age; // Of the line that the prompt shows. 0: a new one.
    CirPrompt draft;      // The new one, while an old one is shown.

    CirScrollback scrollback;
    uint32_t scroll;     // The lines that are hidden below the last one shown.
    uint32_t seen_count; // Of lines, when it was last drawn.
    uint32_t page_lines; // How many were shown then.
} CirPanel;

// The panel must stay at its address.
void cir_panel_init(CirContext *context, CirPanel *panel);
void cir_panel_free(CirContext *context, CirPanel *panel);

void cir_panel_show(CirContext *context, CirPanel *panel, bool is_shown);

// Runs a line, and adds its answer or its error to the panel.
void cir_panel_run(CirContext *context, CirPanel *panel, const char *line);

// Does nothing while it is closed.
void cir_panel_draw(CirContext *context, CirPanel *panel);

extern const CirVariableDesc cir_panel_height_variable;
extern const CirVariableDesc cir_panel_font_size_variable;
