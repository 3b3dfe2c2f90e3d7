#include "asset/assets.h"
#include "base/context.h"
#include "ui/menu/navigation/input.h"
#include "ui/menu/widgets/kinds.h"

static const CirField fields[] = {
    {CIR_FIELD(CirButtonAttributes, opens, &cir_type_word),
     .doc = "The `id` of a dialog that it opens."},
    {CIR_FIELD(CirButtonAttributes, closes, &cir_type_bool),
     .doc = "It closes the dialog that it is in."},
};

static const CirType button_type = {
    CIR_STRUCT("button", CirButtonAttributes, fields),
    .doc = "Something to press. It shows its text, or else the widgets inside it.",
};

// The compiler has checked what is written, but a script or a binding may set these too.
static CirPath file_of(const CirMenu *menu)
{
    return cir_assets_locate(menu->context->assets, cir_name_text(menu->name));
}

static void open_dialog(const CirWidget *widget, CirWord id)
{
    CirMenu *menu = widget->menu;
    CirWidget *dialog = cir_widget_find(menu->root, id.name);
    if (dialog == NULL || dialog->kind != &cir_dialog_kind) {
        const CirPath path = file_of(menu);
        cir_diagnostics_error(
            menu->context->diagnostics, CIR_ERROR_UNKNOWN, (CirPosition){path.text, id.place},
            "`opens` names \"%s\", but no <dialog> has that id", cir_name_text(id.name));
        return;
    }
    cir_widget_change(dialog, (CirAny){&cir_type_bool, {.boolean = true}});
}

static void close_dialog(const CirWidget *widget)
{
    CirWidget *dialog = widget->parent;
    while (dialog != NULL && dialog->kind != &cir_dialog_kind) {
        dialog = dialog->parent;
    }

    if (dialog == NULL) {
        const CirPath path = file_of(widget->menu);
        cir_diagnostics_error(widget->menu->context->diagnostics, CIR_ERROR_VALUE,
                              (CirPosition){path.text, widget->node->place},
                              "`closes` is for a button in a <dialog>; to close the whole menu, "
                              "write on_click=\"close\"");
        return;
    }
    cir_widget_change(dialog, (CirAny){&cir_type_bool, {.boolean = false}});
}

static bool handle(CirWidget *widget, const CirWidgetInput *input)
{
    if (!cir_input_activates(input)) {
        return input->kind == CIR_WIDGET_PRESS;
    }

    const CirButtonAttributes *button = widget->attributes;
    cir_widget_emit(widget, CIR_MENU_CLICK);
    if (button->closes) {
        close_dialog(widget);
    }
    if (button->opens.name != 0) {
        open_dialog(widget, button->opens);
    }
    return true;
}

const CirWidgetKind cir_button_kind = {
    .attributes = &button_type,
    .children = CIR_CHILDREN_ANY,
    .flow = CIR_FLOW_ROW,
    .is_focusable = true,
    .handle = handle,
};
