// The kinds that a menu's file may name: see widget.h.
#include "base/name.h"
#include "ui/menu/widget.h"

static const CirWidgetKind *const plain_kinds[] = {
    &cir_menu_kind,   &cir_row_kind,   &cir_column_kind, &cir_stack_kind,    &cir_panel_kind,
    &cir_spacer_kind, &cir_label_kind, &cir_image_kind,  &cir_progress_kind,
};

const CirWidgetKind *cir_widget_kind_at(uint32_t index)
{
    if (index < CIR_COUNT(plain_kinds)) {
        return plain_kinds[index];
    }

    const CirWidgetKind *const *control = cir_control_kinds;
    for (uint32_t i = CIR_COUNT(plain_kinds); i < index && *control != NULL; i++) {
        control++;
    }
    return *control;
}

const CirWidgetKind *cir_widget_kind_find(CirName name)
{
    for (uint32_t i = 0;; i++) {
        const CirWidgetKind *kind = cir_widget_kind_at(i);
        if (kind == NULL || cir_name_hash(kind->attributes->name) == name) {
            return kind;
        }
    }
}
