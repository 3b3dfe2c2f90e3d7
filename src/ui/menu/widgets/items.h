// ui/menu/widgets/items.h: the texts that a script gives to a list or a drop-down.
//
//     CirItems *items = cir_widget_replace_items(widget);
//     cir_items_add(items, "Polski", "pl");
//
// They are copied, outlast a reload, and are neither translated nor read as markup.
#pragma once

#include "ui/menu/widget.h"

typedef struct CirItems {
    CirBuffer texts; // Each item's text and then its value, with a zero after each.
    CIR_ARRAY(uint32_t) starts;
} CirItems;

// Empties the widget's items, to be filled before the menu is next updated. NULL if it is of a kind
// that has none.
CirItems *cir_widget_replace_items(CirWidget *widget);

// `value` is what a drop-down takes when the item is chosen. NULL: its text. False when memory runs
// out.
bool cir_items_add(CirItems *items, const char *text, const char *value);

const char *cir_items_text(const CirItems *items, uint32_t index);
const char *cir_items_value(const CirItems *items, uint32_t index);

void cir_items_free(CirItems *items);

// Leaves `from` empty.
void cir_items_move(CirItems *to, CirItems *from);

// Where each of the two kinds keeps them.
CirItems *cir_list_items(const CirWidget *list);
CirItems *cir_drop_down_items(const CirWidget *drop_down);
