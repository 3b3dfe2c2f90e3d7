// ui/menu/navigation/pointer.h: hovering, pressing, dragging and the wheel.
#pragma once

#include "ui/menu/navigation/input.h"

// Zero is a pointer that has not been seen.
typedef struct CirMenuPointer {
    CirVec2 point;
    bool is_known;
    bool is_down;
    bool has_shift;

    // For telling a double click.
    CirVec2 press_point;
    float seconds_since_press;
    uint32_t click_count;
} CirMenuPointer;

// For motion, a button or the wheel. False if the pointer is over no widget.
bool cir_pointer_take(CirMenu *menu, CirMenuPointer *pointer, const CirEvent *event);

// Finds what is under it again, as it must once widgets have moved.
void cir_pointer_hover(CirMenu *menu, const CirMenuPointer *pointer);

// Ends any drag with no click, and hovers over nothing until it next moves.
void cir_pointer_let_go(CirMenu *menu, CirMenuPointer *pointer);

// Shows `widget`, which may be NULL, as the one that is pressed.
void cir_pointer_show_pressed(CirMenu *menu, CirWidget *widget);
