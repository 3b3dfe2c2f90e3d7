// What a widget says, and how much room that takes: see painter.h.
#include "base/markup.h"

#include "base/schema_type.h"
#include "ui/locale/template.h"
#include "ui/menu/cache.h"
#include "ui/menu/painter.h"

#include <math.h>

// Text that was set, unlike what was written, may be the player's.
static CirTextKind kind_of(const CirWidget *widget, const char *text)
{
    for (uint32_t i = 0; i < widget->cache->settings.count; i++) {
        const CirWidgetSetting *setting = &widget->cache->settings.items[i];
        if ((const char *)setting->text.bytes == text) {
            return setting->is_phrase ? CIR_TEXT_IS_PHRASE : widget->common.text_is;
        }
    }
    return CIR_TEXT_IS_PHRASE;
}

static void write_plain(const char *text, CirBuffer *markup)
{
    const size_t length = cir_markup_escape(NULL, 0, text);
    char *escaped = cir_buffer_extend(markup, length);
    if (escaped != NULL) {
        cir_markup_escape(escaped, length + 1, text);
    }
}

static CirPhraseArgument argument_from(const char *name, const CirAny *value)
{
    CirPhraseArgument argument = {.name = name};
    if (!cir_any_number(value, &argument.number)) {
        // Only a number is ever put into digits.
        argument.text = cir_menu_value_text(value, NULL);
    }
    return argument;
}

static void write_phrase(const CirWidget *widget, const char *text, const char *plural,
                         CirBuffer *markup)
{
    const CirTextKind kind = kind_of(widget, text);
    if (kind == CIR_TEXT_IS_MARKUP) {
        cir_buffer_write_text(markup, text);
        return;
    }
    if (text[0] == '\0' || kind == CIR_TEXT_IS_PLAIN) {
        write_plain(text, markup);
        return;
    }

    CirPhraseArgument arguments[CIR_MENU_MAX_ARGUMENTS + 1] = {
        argument_from("value", &widget->value)};
    const uint32_t count = widget->node->arguments.count;
    for (uint32_t i = 0; i < count; i++) {
        const CirName name = CIR_ITEMS(widget->node->arguments)[i].name;
        CirAny value = {0};
        (void)cir_widget_get(widget, name, &value, NULL);
        arguments[i + 1] = argument_from(cir_name_text(name), &value);
    }

    const CirPhrase phrase = {text, plural, cir_text(&widget->common.context), arguments,
                              count + 1};
    if (widget->common.translate) {
        cir_locale_write(widget->menu->context, &phrase, markup);
        return;
    }

    const CirPhraseArgument *number =
        cir_phrase_find_argument(&phrase, CIR_PHRASE_COUNT, sizeof CIR_PHRASE_COUNT - 1);
    const CirNumberFormat format = cir_template_find_format(plural, CIR_PHRASE_COUNT);
    const bool is_plural =
        plural[0] != '\0' && number != NULL &&
        (cir_number_as_shown(number->number, format) != 1 || format.decimals > 0);
    cir_template_fill(is_plural ? plural : text, &phrase, markup);
}

void cir_widget_translate(const CirWidget *widget, const char *phrase, CirBuffer *markup)
{
    write_phrase(widget, phrase, "", markup);
}

const char *cir_widget_text(CirWidget *widget)
{
    CirWidgetCache *cache = widget->cache;
    const CirWidgetCommon *common = &widget->common;
    if (common->text.span.count == 0) {
        return "";
    }

    if (!cache->has_markup) {
        cir_buffer_clear(&cache->markup);
        write_phrase(widget, cir_text(&common->text), cir_text(&common->plural), &cache->markup);
        cache->has_markup = !cache->markup.failed;
    }
    return cir_buffer_text(&cache->markup);
}

// Text lies by the menu's direction, not its own, so that a column of mixed names lines up.
static CirTextAlign text_align_of(const CirWidget *widget, const CirStyleLayout *layout)
{
    if (layout->text_align == CIR_STYLE_TEXT_CENTER) {
        return CIR_TEXT_CENTER;
    }

    const bool is_at_start = layout->text_align == CIR_STYLE_TEXT_START;
    return is_at_start == cir_widget_is_mirrored(widget) ? CIR_TEXT_RIGHT : CIR_TEXT_LEFT;
}

CirTextDesc cir_widget_describe_text(const CirWidget *widget, const CirStyle *style,
                                     const char *markup, float width)
{
    const CirStyleLayout *layout = &style->layout;
    const float scale = widget->menu->scale;
    return (CirTextDesc){
        .text = markup,
        .font = layout->font,
        .size = fminf(fmaxf(layout->font_size * scale, 1), CIR_TEXT_LARGEST_SIZE),
        .width = isfinite(width) ? fmaxf(roundf(width * scale), 1) : 0,
        .max_lines = layout->text_overflow == CIR_STYLE_ELLIPSIS ? 1 : 0,
        .align = text_align_of(widget, layout),
        .never_wraps = layout->text_overflow == CIR_STYLE_OVERFLOW,
    };
}

CirVec2 cir_widget_measure_text(const CirWidget *widget, const CirTextDesc *text)
{
    CirTypesetter *typesetter = cir_typesetter(widget->menu->context);
    if (typesetter == NULL) {
        return (CirVec2){{0, 0}};
    }

    // Whole pixels survive the trip to points and back, so text given its own width never wraps.
    const CirVec2 pixels = cir_text_lay_out(typesetter, text)->size;
    const float scale = widget->menu->scale;
    return (CirVec2){{ceilf(pixels.x) / scale, ceilf(pixels.y) / scale}};
}

void cir_widget_paint_text(CirWidget *widget, CirMenuPainter *painter, CirBox box)
{
    const char *markup = cir_widget_text(widget);
    if (markup[0] != '\0') {
        const CirTextDesc text =
            cir_widget_describe_text(widget, &widget->style, markup, box.width);
        if (widget->style.look.text_shadow.w > 0) {
            cir_menu_paint_text_shadow(painter, &text, box, widget->style.look.text_shadow);
        }
        cir_menu_paint_text(painter, &text, box, widget->style.look.color);
    }
}
