#include "ui/menu/widgets/kinds.h"

#include <math.h>

#include "ui/menu/painter.h"

const CirWidgetKind *const cir_control_kinds[] = {
    &cir_button_kind,    &cir_check_box_kind,
    &cir_slider_kind,    &cir_text_field_kind,
    &cir_list_kind,      &cir_item_kind,
    &cir_drop_down_kind, &cir_option_kind,
    &cir_scroll_kind,    &cir_side_scroll_kind,
    &cir_tabs_kind,      &cir_tab_kind,
    &cir_dialog_kind,    NULL,
};

float cir_widget_line_height(const CirWidget *widget)
{
    const CirTextDesc text = cir_widget_describe_text(widget, &widget->style, " ", INFINITY);
    return cir_widget_measure_text(widget, &text).y;
}
