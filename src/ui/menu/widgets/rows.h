// ui/menu/widgets/rows.h: any number of rows of one height, with widgets only for those in view.
//
// The widgets are a ring, in which row N is shown by widget N modulo their number. So scrolling by
// a row gives a new row to one of them, and nothing depends on how many rows there are. A kind that
// uses this has CirRows at the start of its state, and no other children.
#pragma once

#include "ui/menu/painter.h"
#include "ui/menu/widgets/scroller.h"

enum {
    CIR_ROWS_MAX_COUNT = 1 << 30
};

// What a row that has no widgets or text of its own shows.
typedef struct CirRowText {
    const char *text;
    bool is_markup;
} CirRowText;

typedef struct CirRows {
    CirScroller scroller;
    CirWidgets ring;
    uint32_t count;
    float height;
    bool shows_selected_next; // It jumps to the selected row when it is next arranged.
    CirRowText (*text)(const CirWidget *owner, uint32_t row);
} CirRows;

typedef struct CirRowWindow {
    uint32_t first;
    uint32_t count;
} CirRowWindow;

// The rows that need widgets. Their number does not depend on the offset, so none comes or goes.
CirRowWindow cir_rows_window(const CirRows *rows);

// Set `count` and `height` first. `item` is the template of a row, and may be NULL.
void cir_rows_arrange(CirWidget *owner, CirBox content, const CirMenuNode *item, int32_t selected);

// -1 if no row is there.
int32_t cir_rows_at(const CirWidget *owner, CirVec2 point);

// The row that a command leads to from `selected`, or -1 if it is not one for rows.
int32_t cir_rows_step(const CirRows *rows, int32_t selected, CirMenuCommand command);

// Glides until the row is in view.
void cir_rows_show(CirWidget *owner, int32_t row);

// Callbacks for the kind.
void cir_rows_update(CirWidget *owner, float seconds);
void cir_rows_paint_over(CirWidget *owner, CirMenuPainter *painter);
void cir_rows_destroy(CirWidget *owner);

// Paints one line in the widget's own style.
void cir_row_text_paint(const CirWidget *widget, CirRowText text, CirMenuPainter *painter,
                        CirBox box);
