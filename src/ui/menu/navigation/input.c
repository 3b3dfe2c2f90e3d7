#include "ui/menu/navigation/input.h"

int cir_input_sideways(const CirWidget *widget, const CirWidgetInput *input)
{
    const int rightwards = cir_input_is_command(input, CIR_COMMAND_RIGHT) -
                           cir_input_is_command(input, CIR_COMMAND_LEFT);
    return cir_widget_is_mirrored(widget) ? -rightwards : rightwards;
}

bool cir_widget_has_click_action(const CirWidget *widget)
{
    const CirWidgetActions *actions = &widget->node->actions;
    return actions->handlers[CIR_MENU_CLICK].name != 0 || actions->choice.name != 0;
}

bool cir_widget_is_clickable(const CirWidget *widget)
{
    return widget->kind->handle == NULL && cir_widget_has_click_action(widget);
}

bool cir_widget_offer(CirWidget *widget, const CirWidgetInput *input)
{
    if (widget == NULL) {
        return false;
    }
    if ((widget->states & CIR_WIDGET_DISABLED) != 0 && input->kind != CIR_WIDGET_LOSES_FOCUS) {
        return false;
    }
    if (!cir_widget_is_clickable(widget)) {
        return widget->kind->handle != NULL && widget->kind->handle(widget, input);
    }

    if (cir_input_activates(input)) {
        cir_widget_emit(widget, CIR_MENU_CLICK);
        return true;
    }
    return input->kind == CIR_WIDGET_PRESS;
}

CirWidget *cir_widget_offer_outwards(CirWidget *widget, const CirWidget *last,
                                     const CirWidgetInput *input)
{
    for (; widget != NULL; widget = widget == last ? NULL : widget->parent) {
        if (cir_widget_offer(widget, input)) {
            return widget;
        }
    }
    return NULL;
}
