// ui/menu/document.h: what a `.menu` file compiles to.
//
// An element's attributes are dealt out among four schemas: its kind's, the common ones, the
// actions, and the style keys. One whose whole value is `{a.path}` becomes a binding instead. One
// that the element's text names, as `gold` in "Gold: {gold}", is an argument.
#pragma once

#include "ui/menu/actions.h"
#include "ui/menu/style.h"

enum {
    CIR_MENU_MAX_DEPTH = 48,
    CIR_MENU_MAX_WIDGETS = 1 << 16,
    CIR_MENU_MAX_ARGUMENTS = 16, // Of one widget.
};

// CirText that is translated, and may hold markup and arguments.
extern const CirType cir_type_phrase;

typedef enum CirTextKind {
    CIR_TEXT_IS_PLAIN,
    CIR_TEXT_IS_MARKUP,
    CIR_TEXT_IS_PHRASE,
} CirTextKind;

// Attributes of every widget.
typedef struct CirWidgetCommon {
    CirName id;
    CirText classes;     // With spaces between.
    CirText text;        // A phrase.
    CirText plural;      // Its plural, chosen by the argument `count`.
    CirText context;     // Of all its phrases.
    CirText note;        // For translators.
    CirText value;       // As typed. Read CirWidget.value instead.
    CirTextKind text_is; // Of a text that is bound or set.
    bool translate;
    bool visible;
    bool enabled;
    bool autofocus;
} CirWidgetCommon;

typedef struct CirMenuBinding {
    CirName attribute; // Or an argument's name. Give it to cir_widget_set.
    CirText source;    // What was between the braces.
    CirPlace place;
} CirMenuBinding;

typedef struct CirMenuArgument {
    CirName name;
    CirText value; // Empty if it is bound.
} CirMenuArgument;

typedef struct CirMenuNode {
    CirPlace place;
    uint32_t descendant_count; // They follow it, so its next sibling is 1 + this further on.
    CirVariant attributes;     // Tagged with the name of its kind.
    CirWidgetCommon common;
    CirWidgetActions actions;
    CirStylePatch style;
    CIR_LIST(CirMenuBinding) bindings;
    CIR_LIST(CirMenuArgument) arguments;
} CirMenuNode;

typedef enum CirMenuScaling {
    CIR_MENU_SCALE_FIT,
    CIR_MENU_SCALE_HEIGHT,
    CIR_MENU_SCALE_DISPLAY,
    CIR_MENU_SCALE_WHOLE,
} CirMenuScaling;

// The attributes of the kind `menu`.
typedef struct CirMenuSettings {
    CIR_LIST(CirName) style;
    CirName base_style;
    CirMenuScaling scaling;
    CirVec2 design_size;
} CirMenuSettings;

typedef struct CirMenuDocument {
    CIR_LIST(CirMenuNode) nodes; // In the order written. The first is <menu>.
    CirMenuActions actions;
} CirMenuDocument;

// What a menu starts from, unless it has another `base_style`.
#define CIR_DEFAULT_STYLE "core/menus/default.style"

// Where every widget, attribute and style key is listed.
#define CIR_MENU_REFERENCE "docs/reference/menus.md"

// Whether an attribute may be bound or set, once its widget has been made.
bool cir_attribute_can_change(const CirField *attribute);

extern const CirType cir_widget_common_type;
extern const CirResourceType cir_menu_resource;
