// ui/menu/actions.h: the attributes that tie a menu to its game, and the events that set them off.
#pragma once

#include "cirrate/schema.h"

typedef enum CirMenuEventKind {
    CIR_MENU_CLICK,
    CIR_MENU_CHANGE, // The player has changed the widget's value.
    CIR_MENU_SUBMIT,
    CIR_MENU_FOCUS,
    CIR_MENU_BLUR,
    CIR_MENU_BACK, // Of the root: Escape, or the like, that no widget took.
    CIR_MENU_EVENT_KIND_COUNT,
} CirMenuEventKind;

// Attributes of every widget.
typedef struct CirWidgetActions {
    CirWord bind;
    CirWord choice;
    CirWord handlers[CIR_MENU_EVENT_KIND_COUNT];
} CirWidgetActions;

// Attributes of <menu>.
typedef struct CirMenuActions {
    CirWord script;
    CirWord on_open;
    CirWord on_update;
    CirWord on_close;
    CirName layer;
    CirName click_sound;
    CirName focus_sound;
    bool pause;
    bool covers;
    bool personal;
} CirMenuActions;

extern const CirType cir_widget_actions_type;
extern const CirType cir_menu_actions_type;
