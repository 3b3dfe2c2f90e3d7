#include "app/hud/panels.h"

#include "cirrate/canvas.h"

#include <math.h>
#include <stdio.h>

// In units of cir_hud_scale.
enum {
    MARGIN = 12,
    GAP = 6,
    EDGE = 2,
    FONT_SIZE = 13,
};

// The panel keeps to this share of the picture's height, so that the game can still be seen.
#define MOST_HEIGHT 0.4f

static const CirVec4 background = {{0.02f, 0.003f, 0.004f, 0.96f}};
static const CirVec4 red = {{1, 0.1f, 0.09f, 1}};
static const CirVec4 yellow = {{1, 0.68f, 0.2f, 1}};
static const CirVec4 white = {{0.9f, 0.87f, 0.87f, 1}};

// The text is gone through twice: to measure it, and then to draw it.
typedef struct Column {
    CirContext *context;
    CirVec2 next;
    float width;
    bool draws;
} Column;

static void add_text(Column *column, const char *text, CirVec4 color)
{
    if (column->draws) {
        cir_canvas_screen_text(column->context, column->next, text, color, 0, column->width);
    }
    column->next.y += cir_canvas_measure(column->context, text, column->width).y;
}

static void add_fault(Column *column, const CirError *error)
{
    char place[sizeof error->path + 32];
    if (error->place.line > 0) {
        snprintf(place, sizeof place, "%s:%u:%u", error->path, error->place.line,
                 CIR_MAX(error->place.column, 1));
        add_text(column, place, yellow);
    } else if (error->path[0] != '\0') {
        add_text(column, error->path, yellow);
    }
    add_text(column, error->message, white);
}

// Stops once it is past `bottom`.
static void add_faults(Column *column, const CirFaults *faults, const char *title, float gap,
                       float bottom)
{
    add_text(column, title, red);
    for (uint32_t i = 0; i < faults->all.count && column->next.y < bottom; i++) {
        column->next.y += gap;
        add_fault(column, &faults->all.items[i].error);
    }
}

void cir_hud_draw_faults(CirContext *context, const CirFaults *faults, bool is_paused,
                         CirVec2 screen)
{
    const float scale = cir_hud_scale(screen);
    const float margin = MARGIN * scale;
    const uint32_t count = faults->all.count;

    char title[128];
    snprintf(title, sizeof title, "%u %s%s", count, count == 1 ? "error" : "errors",
             is_paused ? ". Paused: save a fix to go on, or press Ctrl+F5 to start afresh" : "");

    // Paths and messages quote what users wrote.
    cir_canvas_reset(context);
    cir_canvas_set_markup(context, false);
    cir_canvas_set_font(context, "mono", FONT_SIZE * scale);

    const float most_height = floorf(screen.y * MOST_HEIGHT) - 2 * margin;
    Column column = {context, .width = fmaxf(screen.x - 2 * margin, 1)};
    add_faults(&column, faults, title, GAP * scale, most_height);

    const float height = fmaxf(fminf(column.next.y, most_height), 0);
    const CirVec2 corner = {{0, screen.y - height - 2 * margin}};
    cir_canvas_rectangle(context, corner, screen, background, 0);
    cir_canvas_rectangle(context, corner, (CirVec2){{screen.x, EDGE * scale}}, red, 0);

    column.next = (CirVec2){{margin, corner.y + margin}};
    column.draws = true;
    add_faults(&column, faults, title, GAP * scale, screen.y);
}
