// Draws the console from the bottom up: the prompt, any choices, then as many lines as fit.
#include "app/console/panel.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "base/variables.h"
#include "cirrate/canvas.h"
#include "cirrate/engine.h"

enum {
    MARGIN = 8,
    MAX_CHOICE_ROWS = 4,
};

static const CirVec4 BACKGROUND = {{0.004F, 0.005F, 0.008F, 0.97F}};
static const CirVec4 STRIP = {{0.014F, 0.017F, 0.026F, 1}};
static const CirVec4 CHOSEN = {{0.03F, 0.1F, 0.25F, 1}};

static const CirVec4 tone_colors[] = {
    [CIR_TONE_PLAIN] = {{0.85F, 0.85F, 0.85F, 1}}, [CIR_TONE_QUIET] = {{0.4F, 0.43F, 0.48F, 1}},
    [CIR_TONE_TYPED] = {{0.25F, 0.6F, 1, 1}},      [CIR_TONE_WARNING] = {{1, 0.7F, 0.12F, 1}},
    [CIR_TONE_ERROR] = {{1, 0.18F, 0.15F, 1}},
};

const CirVariableDesc cir_panel_height_variable = {
    .name = "console.height",
    .doc = "How much of the picture the console covers.",
    .initial = {&cir_type_float, {.number = 0.5F}},
    .min = 0.1,
    .max = 1,
};

const CirVariableDesc cir_panel_font_size_variable = {
    .name = "console.font_size",
    .doc = "The size of the console's text, in pixels.",
    .initial = {&cir_type_float, {.number = 14}},
    .min = 6,
    .max = 96,
};

typedef struct Layout {
    CirContext *context;
    float width;
    float bottom; // All below this has been drawn.
    CirVec2 cell; // The size of one character.
} Layout;

static float setting(const CirContext *context, const CirVariableDesc *desc)
{
    return cir_variables_find(context->variables, desc->name)->value.number;
}

static void fill(const Layout *layout, CirVec2 corner, CirVec2 size, CirVec4 color)
{
    cir_canvas_rectangle(layout->context, corner, size, color, 0);
}

// Takes a band from the bottom of what is left, and gives where its text starts.
static float take_strip(Layout *layout, uint32_t rows)
{
    const float height = (float)rows * layout->cell.y + MARGIN;
    layout->bottom -= height;
    fill(layout, (CirVec2){{0, layout->bottom}}, (CirVec2){{layout->width, height}}, STRIP);
    return layout->bottom + MARGIN / 2.0F;
}

// Gives where the text ends.
static float write_at(const Layout *layout, CirVec2 at, const char *text, CirTone tone)
{
    cir_canvas_screen_text(layout->context, at, text, tone_colors[tone], 0, 0);
    return at.x + cir_canvas_measure(layout->context, text, 0).x;
}

static void draw_prompt(Layout *layout, const CirPanel *panel)
{
    CirContext *context = layout->context;
    CirPrompt head = panel->prompt;
    head.text[head.caret] = '\0';

    // A long line slides left, to keep the caret in sight.
    const float to_caret = 2 * layout->cell.x + cir_canvas_measure(context, head.text, 0).x +
                           cir_canvas_measure(context, panel->composition, 0).x;
    CirVec2 at = {{fminf(MARGIN, layout->width - MARGIN - to_caret), take_strip(layout, 1)}};

    write_at(layout, at, ">", CIR_TONE_TYPED);
    at.x += 2 * layout->cell.x;
    at.x = write_at(layout, at, head.text, CIR_TONE_PLAIN);
    at.x = write_at(layout, at, panel->composition, CIR_TONE_WARNING);
    write_at(layout, at, panel->prompt.text + head.caret, CIR_TONE_PLAIN);

    fill(layout, at, (CirVec2){{2, layout->cell.y}}, tone_colors[CIR_TONE_TYPED]);
    cir_window_place_caret(context, at, layout->cell.y);
}

// Shows the page of them that holds the chosen one.
static void draw_choices(Layout *layout, const CirChoices *choices)
{
    const float column_width = (float)(cir_choices_widest(choices) + 2) * layout->cell.x;
    const uint32_t columns = (uint32_t)fmaxf((layout->width - 2 * MARGIN) / column_width, 1);
    const uint32_t all_rows = (choices->count + columns - 1) / columns;
    const uint32_t rows = CIR_MIN(all_rows, (uint32_t)MAX_CHOICE_ROWS);
    const uint32_t page = columns * rows;
    const uint32_t first = choices->has_chosen ? choices->chosen / page * page : 0;
    const uint32_t end = CIR_MIN(first + page, choices->count);

    if (all_rows > rows) {
        char note[64];
        snprintf(note, sizeof note, "%u to %u of %u", first + 1, end, choices->count);
        write_at(layout, (CirVec2){{MARGIN, take_strip(layout, 1)}}, note, CIR_TONE_QUIET);
    }

    const float top = take_strip(layout, rows);
    for (uint32_t i = first; i < end; i++) {
        const uint32_t row = (i - first) / columns;
        const CirVec2 at = {{MARGIN + (float)((i - first) % columns) * column_width,
                             top + (float)row * layout->cell.y}};
        const bool is_chosen = choices->has_chosen && i == choices->chosen;
        if (is_chosen) {
            fill(layout, at, (CirVec2){{column_width - layout->cell.x, layout->cell.y}}, CHOSEN);
        }
        write_at(layout, at, cir_choices_at(choices, i),
                 is_chosen ? CIR_TONE_PLAIN : CIR_TONE_QUIET);
    }
}

// New lines do not move what someone has scrolled back to read.
static void hold_scroll(CirPanel *panel)
{
    const uint32_t count = cir_scrollback_count(&panel->scrollback);
    if (panel->scroll > 0 && count > panel->seen_count) {
        panel->scroll += count - panel->seen_count;
    }
    panel->scroll = CIR_MIN(panel->scroll, CIR_MAX(count, 1U) - 1);
    panel->seen_count = count;
}

static void draw_lines(Layout *layout, CirPanel *panel)
{
    hold_scroll(panel);
    if (panel->scroll > 0) {
        char note[64];
        snprintf(note, sizeof note, "%u more below", panel->scroll);
        write_at(layout, (CirVec2){{MARGIN, take_strip(layout, 1)}}, note, CIR_TONE_QUIET);
    }

    const float width = fmaxf(layout->width - 2 * MARGIN, layout->cell.x);
    float top = layout->bottom - MARGIN / 2.0F;
    CirShownLine line;

    panel->page_lines = 0;
    while (top > 0 &&
           cir_scrollback_get(&panel->scrollback, panel->scroll + panel->page_lines, &line)) {
        top -= fmaxf(cir_canvas_measure(layout->context, line.text, width).y, layout->cell.y);
        cir_canvas_screen_text(layout->context, (CirVec2){{MARGIN, top}}, line.text,
                               tone_colors[line.tone], 0, width);
        panel->page_lines++;
    }
}

void cir_panel_draw(CirContext *context, CirPanel *panel)
{
    if (!panel->layer.has_focus) {
        return;
    }

    // All that it shows comes from players, scripts and files, so none of it is markup.
    cir_canvas_reset(context);
    cir_canvas_set_font(context, "mono", setting(context, &cir_panel_font_size_variable));
    cir_canvas_set_markup(context, false);

    const CirVec2 picture = cir_window_picture_size(context);
    Layout layout = {
        .context = context,
        .width = picture.x,
        .bottom = roundf(picture.y * setting(context, &cir_panel_height_variable)),
        .cell = cir_canvas_measure(context, "M", 0),
    };

    // There is no cell without a font, which the canvas reports.
    if (layout.cell.x > 0 && layout.cell.y > 0) {
        fill(&layout, (CirVec2){{0, 0}}, (CirVec2){{layout.width, layout.bottom}}, BACKGROUND);
        draw_prompt(&layout, panel);
        if (panel->choices.count > 0) {
            draw_choices(&layout, &panel->choices);
        }
        draw_lines(&layout, panel);
    }
    cir_canvas_reset(context);
}
