// The kinds that need nothing but the usual layout and painting: see widget.h.
#include "ui/menu/widget.h"

static const CirType scaling_type = {CIR_ENUM("scaling", "fit", "height", "display", "whole")};

static const CirField settings_fields[] = {
    {CIR_FIELD(CirMenuSettings, style,
               CIR_LIST_OF(CIR_RESOURCE_OF(&cir_style_resource), .words = true)),
     .doc = "Its `.style` files, with spaces between. A later one wins."},
    {CIR_FIELD(CirMenuSettings, base_style, CIR_RESOURCE_OF(&cir_style_resource)),
     .doc = "What lies under those, in place of `" CIR_DEFAULT_STYLE "`. \"\": nothing."},
    {CIR_FIELD(CirMenuSettings, scaling, &scaling_type),
     .doc = "How large a point is: such that `design_size` fits the picture, or that its height "
            "does; as the display's DPI says; or the most whole pixels that fit."},
    {CIR_FIELD(CirMenuSettings, design_size, &cir_type_vec2), .min = 1, .max = 16384,
     .doc = "The picture that it was laid out for, in points."},
};

static const CirType menu_type = {
    CIR_STRUCT("menu", CirMenuSettings, settings_fields),
    .doc = "The outermost element, which covers the whole picture.",
    .defaults = &(const CirMenuSettings){.design_size = {{1280, 720}}},
};

const CirWidgetKind cir_menu_kind = {.attributes = &menu_type, .children = CIR_CHILDREN_ANY};

const CirWidgetKind cir_row_kind = {
    .attributes =
        &(const CirType){CIR_NO_ATTRIBUTES("row"), .doc = "Lays its children out across."},
    .children = CIR_CHILDREN_ANY,
    .flow = CIR_FLOW_ROW,
};

const CirWidgetKind cir_column_kind = {
    .attributes =
        &(const CirType){CIR_NO_ATTRIBUTES("column"), .doc = "Lays its children out downwards."},
    .children = CIR_CHILDREN_ANY,
};

const CirWidgetKind cir_stack_kind = {
    .attributes =
        &(const CirType){
            CIR_NO_ATTRIBUTES("stack"),
            .doc = "Lays each child over the one before, and is as large as the largest."},
    .children = CIR_CHILDREN_ANY,
    .flow = CIR_FLOW_STACK,
};

const CirWidgetKind cir_panel_kind = {
    .attributes = &(const CirType){CIR_NO_ATTRIBUTES("panel"),
                                   .doc = "A column on a background: a colour, or a nine-slice by "
                                          "`background_image` and `slice`."},
    .children = CIR_CHILDREN_ANY,
};

static void set_spacer_defaults(CirStyle *style)
{
    style->layout.grow = 1;
}

const CirWidgetKind cir_spacer_kind = {
    .attributes =
        &(const CirType){CIR_NO_ATTRIBUTES("spacer"), .doc = "Takes up the spare room in a flow."},
    .set_defaults = set_spacer_defaults,
};

const CirWidgetKind cir_label_kind = {
    .attributes = &(const CirType){CIR_NO_ATTRIBUTES("label"), .doc = "Shows its `text`."},
};
