#include "ui/menu/widgets/options.h"

#include <string.h>

#include "ui/menu/cache.h"
#include "ui/menu/widgets/items.h"
#include "ui/menu/widgets/kinds.h"

static CirWidget *offered_from(CirWidget *child)
{
    while (child != NULL &&
           (child->kind != &cir_option_kind || !child->common.visible || !child->common.enabled)) {
        child = child->next;
    }
    return child;
}

// If there are too few, gives NULL and leaves `index` counting among the items.
static CirWidget *written_option(const CirWidget *drop_down, uint32_t *index)
{
    CirWidget *option = offered_from(drop_down->first_child);
    for (; option != NULL && *index > 0; --*index) {
        option = offered_from(option->next);
    }
    return option;
}

uint32_t cir_options_count(const CirWidget *drop_down)
{
    uint32_t count = cir_drop_down_items(drop_down)->starts.count;
    for (const CirWidget *option = offered_from(drop_down->first_child); option != NULL;
         option = offered_from(option->next)) {
        count++;
    }
    return CIR_MIN(count, CIR_ROWS_MAX_COUNT);
}

CirRowText cir_options_text(const CirWidget *drop_down, uint32_t index)
{
    CirWidget *option = written_option(drop_down, &index);
    if (option != NULL) {
        return (CirRowText){cir_widget_text(option), .is_markup = true};
    }

    const CirItems *items = cir_drop_down_items(drop_down);
    return (CirRowText){.text = index < items->starts.count ? cir_items_text(items, index) : ""};
}

// "2" is a number, as it would be in the menu's file, but "007" stays as it is.
static CirAny item_value(const char *text)
{
    CirNumberText digits;
    const CirAny guess = cir_menu_value_guess(text);
    const bool loses_nothing = strcmp(cir_menu_value_text(&guess, &digits), text) == 0;
    return loses_nothing ? guess : (CirAny){&cir_type_text, {.text = text}};
}

CirAny cir_options_value(const CirWidget *drop_down, uint32_t index)
{
    const CirWidget *option = written_option(drop_down, &index);
    if (option == NULL) {
        return item_value(cir_items_value(cir_drop_down_items(drop_down), index));
    }
    return option->value.type != NULL ? option->value : item_value(cir_text(&option->common.text));
}

int32_t cir_options_find_chosen(const CirWidget *drop_down)
{
    CirNumberText chosen_digits;
    const char *chosen = cir_menu_value_text(&drop_down->value, &chosen_digits);
    const uint32_t count = drop_down->value.type == NULL ? 0 : cir_options_count(drop_down);
    for (uint32_t i = 0; i < count; i++) {
        CirNumberText digits;
        const CirAny value = cir_options_value(drop_down, i);
        if (strcmp(cir_menu_value_text(&value, &digits), chosen) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

const CirWidgetKind cir_option_kind = {
    .attributes = CIR_BARE_ELEMENT(
        "option", "One choice of a drop-down. With no `value`, that is its text as written."),
    .only_parent = "drop_down",
};
