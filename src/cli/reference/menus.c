// The page that lists widgets, attributes and style keys: see pages.h.
#include "cli/reference/pages.h"

#include "ui/menu/widget.h"

static void write_kind(CirBuffer *page, const CirWidgetKind *kind)
{
    const CirType *attributes = kind->attributes;
    cir_buffer_format(page, "\n## %s\n\n%s", attributes->name, attributes->doc);
    if (kind->value_type != NULL) {
        cir_buffer_format(page, " Its value is of type %s.", kind->value_type->name);
    }
    for (uint32_t i = 0; kind->parts != NULL && kind->parts[i] != NULL; i++) {
        cir_buffer_format(page, "%s`::%s`%s", i == 0 ? " Parts: " : ", ", kind->parts[i],
                          kind->parts[i + 1] == NULL ? "." : "");
    }
    cir_buffer_write_text(page, "\n");

    if (attributes->field_count > 0) {
        cir_reference_write_table(page, "Attribute", attributes);
    }
    if (kind == &cir_menu_kind) {
        cir_reference_write_rows(page, &cir_menu_actions_type);
    }
}

void cir_reference_write_menus(CirBuffer *page, const CirRegistry *registry)
{
    (void)registry;

    cir_buffer_write_text(page, "Every element and attribute of a [`.menu` file](../menus.md), and "
                                "every key of a `.style` file.\n\n## Every widget\n");
    cir_reference_write_table(page, "Attribute", &cir_widget_common_type);
    cir_reference_write_rows(page, &cir_widget_actions_type);

    cir_buffer_write_text(page, "\n## Style keys\n\nEach is also an attribute of every widget.\n");
    cir_reference_write_table(page, "Key", &cir_style_type);

    for (uint32_t i = 0; cir_widget_kind_at(i) != NULL; i++) {
        write_kind(page, cir_widget_kind_at(i));
    }
}
