// ui/menu/navigation/input.h: what navigation asks of a widget, through its kind's `handle`.
#pragma once

#include "cirrate/focus.h"
#include "ui/menu/menu.h"

// What a key or a controller means in a menu.
typedef enum CirMenuCommand {
    CIR_COMMAND_NONE,
    CIR_COMMAND_LEFT, // These four are as seen, even in a mirrored menu.
    CIR_COMMAND_RIGHT,
    CIR_COMMAND_UP,
    CIR_COMMAND_DOWN,
    CIR_COMMAND_NEXT, // In the order written.
    CIR_COMMAND_PREVIOUS,
    CIR_COMMAND_PAGE_UP,
    CIR_COMMAND_PAGE_DOWN,
    CIR_COMMAND_FIRST,
    CIR_COMMAND_LAST,
    CIR_COMMAND_NEXT_TAB,
    CIR_COMMAND_PREVIOUS_TAB,
    CIR_COMMAND_ACCEPT,
    CIR_COMMAND_BACK,
} CirMenuCommand;

typedef enum CirWidgetInputKind {
    // To the focused widget alone.
    CIR_WIDGET_TYPES, // `event`: a key going down, text, or a composition. A key that is not taken
                      // may come again as a command.
    CIR_WIDGET_GAINS_FOCUS,
    CIR_WIDGET_LOSES_FOCUS,

    // To the focused widget or the one under the pointer, and then outwards until one takes it.
    CIR_WIDGET_COMMAND, // `command`, `is_repeat`.
    CIR_WIDGET_SCROLL,  // `scroll`.
    CIR_WIDGET_POINT,   // `point`: the pointer has moved with no button down.
    CIR_WIDGET_PRESS,   // `point`, `click_count`, `extends`.

    // To the widget that took the press.
    CIR_WIDGET_DRAG,    // `point`, `click_count`.
    CIR_WIDGET_RELEASE, // `point`.
    CIR_WIDGET_CLICK,   // `point`, `click_count`: after a release that is still over it.

    CIR_WIDGET_PRESS_OUTSIDE, // To the topmost overlay, which keeps the press from all behind it.
    CIR_WIDGET_REVEAL,        // `box`: to each widget around the focus. Taken by those that scroll.
} CirWidgetInputKind;

struct CirWidgetInput {
    CirWidgetInputKind kind;
    const CirEvent *event;
    CirMenuCommand command;
    bool is_repeat;
    CirVec2 scroll; // In points, towards the right and the bottom.
    CirVec2 point;
    uint32_t click_count; // 2 for a double click, and so on.
    bool extends;         // Shift is held.
    CirBox box;
};

static inline bool cir_input_is_command(const CirWidgetInput *input, CirMenuCommand command)
{
    return input->kind == CIR_WIDGET_COMMAND && input->command == command;
}

// A click, or its like from a keyboard or a controller.
static inline bool cir_input_activates(const CirWidgetInput *input)
{
    return input->kind == CIR_WIDGET_CLICK || cir_input_is_command(input, CIR_COMMAND_ACCEPT);
}

// 1 for the arrow that points to the end of the widget's lines, -1 for the other, and otherwise 0.
int cir_input_sideways(const CirWidget *widget, const CirWidgetInput *input);

// It has an `on_click` or a `choice`.
bool cir_widget_has_click_action(const CirWidget *widget);

// Any such widget whose kind takes no input works as a button.
bool cir_widget_is_clickable(const CirWidget *widget);

// True if the widget takes it. One that is NULL or disabled takes nothing but the loss of focus.
bool cir_widget_offer(CirWidget *widget, const CirWidgetInput *input);

// Offers it to `widget` and those around it, as far as `last`. Gives the one that took it, or NULL.
CirWidget *cir_widget_offer_outwards(CirWidget *widget, const CirWidget *last,
                                     const CirWidgetInput *input);
