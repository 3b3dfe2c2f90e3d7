#include <math.h>

#include "ui/menu/menu.h"
#include "ui/menu/widgets/text_field.h"

#define DEFAULT_WIDTH_IN_EMS 12.0f
#define DEFAULT_CARET_WIDTH 1.5f
#define UNDERLINE_HEIGHT 1.5f

static CirTextDesc describe(const CirWidget *widget)
{
    const CirTextFieldAttributes *attributes = widget->attributes;
    const CirTextField *field = widget->state;
    const char *shown = cir_text_field_is_composing(field) ? cir_buffer_text(&field->composed)
                                                           : cir_editor_text(&field->editor);

    // What a player types goes its own way, whatever the language of the menu.
    CirTextDesc text = cir_widget_describe_text(widget, &widget->style, shown, INFINITY);
    text.direction = CIR_TEXT_BY_CONTENT;
    text.align = CIR_TEXT_LEFT;
    text.max_lines = 0;
    text.is_plain = true;
    text.is_masked = attributes->secret;
    text.never_wraps = true;
    return text;
}

const CirTextLayout *cir_text_field_layout(const CirWidget *widget)
{
    const CirTextDesc text = describe(widget);
    return cir_text_lay_out(cir_typesetter(widget->menu->context), &text);
}

static CirCaret shown_caret(const CirTextField *field)
{
    if (cir_text_field_is_composing(field)) {
        return (CirCaret){field->composition_caret, .is_trailing = true};
    }
    return (CirCaret){cir_editor_caret(&field->editor), field->is_caret_trailing};
}

// The top left of the text, in points. Text that fits lies where the style aligns it.
static CirVec2 origin_of(const CirWidget *widget, const CirTextLayout *layout)
{
    static const float shares[] = {
        [CIR_STYLE_TEXT_START] = 0, [CIR_STYLE_TEXT_CENTER] = 0.5f, [CIR_STYLE_TEXT_END] = 1};

    const CirTextField *field = widget->state;
    const CirBox content = cir_widget_content(widget);
    const float scale = widget->menu->scale;
    const float share = shares[widget->style.layout.text_align];
    const float spare = fmaxf(content.width - layout->size.x / scale, 0);
    const float indent = spare * (cir_widget_is_mirrored(widget) ? 1 - share : share);
    return (CirVec2){{content.x + indent - field->scroll / scale,
                      content.y + (content.height - layout->size.y / scale) / 2}};
}

static CirBox to_points(const CirWidget *widget, CirVec2 origin, CirTextBox box)
{
    const float scale = widget->menu->scale;
    return (CirBox){origin.x + box.left / scale, origin.y + box.top / scale,
                    (box.right - box.left) / scale, (box.bottom - box.top) / scale};
}

CirCaret cir_text_field_caret_at(const CirWidget *widget, CirVec2 point)
{
    const CirTextLayout *layout = cir_text_field_layout(widget);
    const float x = (point.x - origin_of(widget, layout).x) * widget->menu->scale;
    return cir_caret_at_point(layout, (CirVec2){{x, layout->line_height / 2}});
}

CirBox cir_text_field_caret(const CirWidget *widget)
{
    const CirTextLayout *layout = cir_text_field_layout(widget);
    const CirTextBox caret = cir_caret_box(layout, shown_caret(widget->state));
    return to_points(widget, origin_of(widget, layout), caret);
}

CirVec2 cir_text_field_measure(CirWidget *widget, CirVec2 room)
{
    (void)room;
    return (CirVec2){
        {DEFAULT_WIDTH_IN_EMS * widget->style.layout.font_size, cir_widget_line_height(widget)}};
}

void cir_text_field_arrange(CirWidget *widget, CirBox content)
{
    CirTextField *field = widget->state;
    const CirTextLayout *layout = cir_text_field_layout(widget);
    const float view = content.width * widget->menu->scale;

    // Once it is left, it shows how its text begins.
    const bool is_editing = (widget->states & CIR_WIDGET_FOCUS) != 0;
    const float x = cir_caret_box(layout, is_editing ? shown_caret(field) : (CirCaret){0}).left;
    const float showing = fminf(fmaxf(field->scroll, x - view), x);
    field->scroll = fmaxf(fminf(showing, fmaxf(layout->size.x, x) - view), 0);
}

// `height` is that of a line along the bottom. 0: the whole of the text.
static void paint_range(const CirWidget *widget, CirMenuPainter *painter, CirTextRange range,
                        const CirStyle *style, float height)
{
    const CirTextLayout *layout = cir_text_field_layout(widget);
    const CirVec2 origin = origin_of(widget, layout);
    CirTextBox covered;
    for (uint32_t next = 0; cir_selection_next_box(layout, range, &next, &covered);) {
        const CirBox box = to_points(widget, origin, covered);
        const CirEdges above = {.top = height > 0 ? box.height - height : 0};
        cir_menu_paint_box(painter, style, cir_box_inset(box, above));
    }
}

static void paint_placeholder(CirWidget *widget, CirMenuPainter *painter)
{
    const CirTextFieldAttributes *attributes = widget->attributes;
    CirTextField *field = widget->state;
    cir_buffer_clear(&field->placeholder);
    cir_widget_translate(widget, cir_text(&attributes->placeholder), &field->placeholder);

    const CirStyle style = cir_widget_part_style(widget, "placeholder", 0);
    const CirBox box = cir_widget_content(widget);
    CirTextDesc text =
        cir_widget_describe_text(widget, &style, cir_buffer_text(&field->placeholder), box.width);
    text.max_lines = 1;
    cir_menu_paint_text(painter, &text, box, style.look.color);
}

static void paint_text(const CirWidget *widget, CirMenuPainter *painter)
{
    const CirTextDesc text = describe(widget);
    CirBox box = cir_widget_content(widget);
    box.x = origin_of(widget, cir_text_field_layout(widget)).x;
    cir_menu_paint_text(painter, &text, box, widget->style.look.color);
}

void cir_text_field_paint(CirWidget *widget, CirMenuPainter *painter)
{
    const CirTextField *field = widget->state;
    const bool is_editing = (widget->states & CIR_WIDGET_FOCUS) != 0;
    const CirStyle caret = cir_widget_part_style(widget, "caret", 0);

    CirBox view = cir_widget_content(widget);
    view.y = widget->box.y;
    view.height = widget->box.height;
    const CirBox outer_clip = cir_menu_paint_clip(painter, view);
    if (cir_text_field_is_composing(field)) {
        paint_range(widget, painter, field->composition, &caret, UNDERLINE_HEIGHT);
    } else if (cir_editor_text(&field->editor)[0] == '\0') {
        paint_placeholder(widget, painter);
    } else if (is_editing) {
        const CirStyle selection = cir_widget_part_style(widget, "selection", 0);
        paint_range(widget, painter, cir_editor_selection(&field->editor), &selection, 0);
    }
    paint_text(widget, painter);
    cir_menu_paint_unclip(painter, outer_clip);

    if (is_editing && !field->is_caret_hidden) {
        CirBox box = cir_text_field_caret(widget);
        box.width = cir_part_size(&caret, DEFAULT_CARET_WIDTH).x;
        box.x -= box.width / 2;
        cir_menu_paint_box(painter, &caret, box);
    }
}
