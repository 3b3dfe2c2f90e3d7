// ui/menu/widgets/kinds.h: the kinds of widget that a player works. docs/widgets.md describes them.
#pragma once

#include "ui/menu/widget.h"

typedef struct CirButtonAttributes {
    CirWord opens;
    bool closes;
} CirButtonAttributes;

extern const CirWidgetKind cir_button_kind;
extern const CirWidgetKind cir_check_box_kind;
extern const CirWidgetKind cir_slider_kind;
extern const CirWidgetKind cir_text_field_kind;
extern const CirWidgetKind cir_list_kind;
extern const CirWidgetKind cir_item_kind;
extern const CirWidgetKind cir_drop_down_kind;
extern const CirWidgetKind cir_option_kind;
extern const CirWidgetKind cir_scroll_kind;
extern const CirWidgetKind cir_side_scroll_kind;
extern const CirWidgetKind cir_tabs_kind;
extern const CirWidgetKind cir_tab_kind;
extern const CirWidgetKind cir_dialog_kind;

// The attributes of a kind that has none of its own.
#define CIR_BARE_ELEMENT(kind_name, kind_doc)                                                      \
    (&(const CirType){CIR_NO_ATTRIBUTES(kind_name), .doc = (kind_doc)})

// The states that a widget shares with the parts that it paints.
static inline uint32_t cir_widget_part_states(const CirWidget *widget)
{
    return widget->states & ~(uint32_t)CIR_WIDGET_HIDDEN;
}

// A part's width and height in points, or `otherwise` for one that its style leaves open.
static inline CirVec2 cir_part_size(const CirStyle *part, float otherwise)
{
    return (CirVec2){{cir_length_resolve(part->layout.size[0], otherwise, otherwise),
                      cir_length_resolve(part->layout.size[1], otherwise, otherwise)}};
}

// The height of one line of text in the widget's own style.
float cir_widget_line_height(const CirWidget *widget);
