#include "ui/menu/navigation/navigation.h"

#include "base/context.h"
#include "ui/menu/navigation/commands.h"
#include "ui/menu/navigation/focus.h"
#include "ui/menu/navigation/pointer.h"
#include "ui/menu/widgets/text_field.h"

// How long a key or a controller shows a widget as pressed.
#define FLASH_SECONDS 0.1f

typedef struct CirMenuNavigation {
    CirFocusHistory history;
    CirMenuPointer pointer;
    CirPadCommands pad;
    float flash_seconds;
    uint64_t work_seen;  // The menu's styling and layout, as of the last mending.
    bool wants_no_focus; // A script has cleared it, and the player has not yet asked for it.
    bool owes_reveal;
} CirMenuNavigation;

// NULL if the menu has no widgets, or memory has run out.
static CirMenuNavigation *navigation_of(CirMenu *menu)
{
    if (menu->root == NULL) {
        return NULL;
    }

    if (menu->navigation == NULL) {
        menu->navigation = cir_heap_allocate(menu->context->heap, sizeof *menu->navigation);
    }
    if (menu->navigation == NULL) {
        cir_diagnostics_error(menu->context->diagnostics, CIR_ERROR_MEMORY, CIR_NOWHERE,
                              "out of memory");
    }
    return menu->navigation;
}

// Only styling and layout can change what is usable, so an unchanged menu is never searched.
static void catch_up(CirMenu *menu, CirMenuNavigation *navigation)
{
    cir_menu_tree_settle(menu);

    // Until its first update a menu has no size, and nothing is where it will be.
    const uint64_t work = menu->counts.styles + menu->counts.layouts;
    if (work == navigation->work_seen || menu->size.y == 0) {
        return;
    }

    navigation->work_seen = work;
    navigation->wants_no_focus &= menu->focused == NULL;
    if (!navigation->wants_no_focus) {
        cir_focus_mend(menu, &navigation->history);
    }
    if (navigation->owes_reveal) {
        navigation->owes_reveal = false;
        cir_focus_reveal(menu);
    }
    cir_pointer_hover(menu, &navigation->pointer);
}

// For the commands that work from anywhere, such as the shoulder buttons outside their tabs.
static bool offer_to_any(CirWidget *scope, const CirWidgetInput *input)
{
    for (CirWidget *widget = scope; widget != NULL;
         widget = cir_widget_following(widget, scope, widget->common.visible)) {
        if (widget->kind->handle != NULL && cir_widget_is_usable(widget) &&
            cir_widget_offer(widget, input)) {
            return true;
        }
    }
    return false;
}

static CirWidget *offer_from_focus(CirMenu *menu, const CirWidgetInput *input)
{
    CirWidget *scope = cir_focus_scope(menu);
    return cir_widget_offer_outwards(menu->focused != NULL ? menu->focused : scope, scope, input);
}

static void flash(CirMenu *menu, CirMenuNavigation *navigation, CirWidget *widget)
{
    if (!navigation->pointer.is_down) {
        cir_pointer_show_pressed(menu, widget);
        navigation->flash_seconds = FLASH_SECONDS;
    }
}

static bool obey(CirMenu *menu, CirMenuNavigation *navigation, CirMenuCommand command,
                 bool is_repeat)
{
    if (command == CIR_COMMAND_NONE) {
        return false;
    }

    // A pointer that has been left lying would seem to be a second focus.
    if (!navigation->pointer.is_down) {
        navigation->pointer.is_known = false;
        cir_pointer_hover(menu, &navigation->pointer);
    }

    const CirWidgetInput input = {CIR_WIDGET_COMMAND, .command = command, .is_repeat = is_repeat};
    CirWidget *taker = offer_from_focus(menu, &input);
    if (taker != NULL) {
        if (command == CIR_COMMAND_ACCEPT) {
            flash(menu, navigation, taker);
        }
        return true;
    }

    if (command == CIR_COMMAND_BACK) {
        cir_widget_emit(menu->root, CIR_MENU_BACK);
        return true;
    }
    if (command == CIR_COMMAND_NEXT_TAB || command == CIR_COMMAND_PREVIOUS_TAB) {
        return offer_to_any(cir_focus_scope(menu), &input);
    }

    if (navigation->wants_no_focus) {
        navigation->wants_no_focus = false;
        cir_focus_mend(menu, &navigation->history);
        return menu->focused != NULL;
    }

    // What is held stops at the end, so that the player does not overshoot it.
    return cir_focus_move(menu, command, !is_repeat);
}

static bool take_key(CirMenu *menu, CirMenuNavigation *navigation, const CirEvent *key)
{
    if (key->key == CIR_KEY_LEFT_SHIFT || key->key == CIR_KEY_RIGHT_SHIFT) {
        navigation->pointer.has_shift = key->is_down;
    }
    if (key->is_down &&
        cir_widget_offer(menu->focused, &(CirWidgetInput){CIR_WIDGET_TYPES, .event = key})) {
        return true;
    }
    return obey(menu, navigation, cir_key_command(key), key->is_repeat);
}

static bool take(CirMenu *menu, CirMenuNavigation *navigation, const CirEvent *event)
{
    switch (event->kind) {
    case CIR_EVENT_KEY:
        return take_key(menu, navigation, event);
    case CIR_EVENT_TEXT:
    case CIR_EVENT_COMPOSITION:
        return cir_widget_offer(menu->focused, &(CirWidgetInput){CIR_WIDGET_TYPES, .event = event});
    case CIR_EVENT_PAD:
        return obey(menu, navigation, cir_pad_command(&navigation->pad, event), false);
    default:
        break;
    }

    if (event->kind == CIR_EVENT_BUTTON && event->button == CIR_MOUSE_BACK && event->is_down) {
        return obey(menu, navigation, CIR_COMMAND_BACK, false);
    }
    return cir_pointer_take(menu, &navigation->pointer, event);
}

bool cir_menu_take_event(CirMenu *menu, const CirEvent *event)
{
    CirMenuNavigation *navigation = navigation_of(menu);
    if (navigation == NULL) {
        return false;
    }

    catch_up(menu, navigation);
    const bool is_used = take(menu, navigation, event);
    catch_up(menu, navigation);
    return is_used;
}

static void scroll_by_stick(CirMenu *menu, CirVec2 scroll)
{
    const CirWidgetInput input = {CIR_WIDGET_SCROLL, .scroll = scroll};
    if ((scroll.x != 0 || scroll.y != 0) && offer_from_focus(menu, &input) == NULL) {
        offer_to_any(cir_focus_scope(menu), &input);
    }
}

void cir_menu_navigation_update(CirMenu *menu, float seconds)
{
    CirMenuNavigation *navigation = navigation_of(menu);
    if (navigation == NULL) {
        return;
    }

    catch_up(menu, navigation);
    navigation->pointer.seconds_since_press += seconds;
    if (navigation->flash_seconds > 0) {
        navigation->flash_seconds -= seconds;
        if (navigation->flash_seconds <= 0 && !navigation->pointer.is_down) {
            cir_pointer_show_pressed(menu, NULL);
        }
    }

    obey(menu, navigation, cir_pad_repeat(&navigation->pad, seconds), true);
    scroll_by_stick(menu, cir_pad_scroll(&navigation->pad, seconds));
}

void cir_menu_let_go(CirMenu *menu)
{
    if (menu->navigation != NULL && menu->root != NULL) {
        menu->navigation->pad = (CirPadCommands){0};
        cir_pointer_let_go(menu, &menu->navigation->pointer);
    }
}

bool cir_menu_focus(CirMenu *menu, CirWidget *widget)
{
    CirMenuNavigation *navigation = navigation_of(menu);
    if (navigation == NULL) {
        return false;
    }

    // A menu that has no focus must not give it to another widget on the way.
    const bool wanted_no_focus = navigation->wants_no_focus;
    navigation->wants_no_focus = true;
    catch_up(menu, navigation);
    if (widget != NULL && !cir_widget_can_focus(widget)) {
        navigation->wants_no_focus = wanted_no_focus;
        navigation->work_seen = 0;
        return false;
    }

    cir_focus_give(menu, widget);
    navigation->wants_no_focus = widget == NULL;
    navigation->owes_reveal = true;
    navigation->work_seen = 0;
    catch_up(menu, navigation);
    return true;
}

bool cir_menu_activate(CirMenu *menu, CirWidget *widget)
{
    CirMenuNavigation *navigation = navigation_of(menu);
    if (navigation == NULL) {
        return false;
    }

    catch_up(menu, navigation);
    if (!cir_widget_is_usable(widget)) {
        return false;
    }
    if (cir_widget_can_focus(widget)) {
        cir_focus_give(menu, widget);
    }

    const CirWidgetInput input = {CIR_WIDGET_COMMAND, .command = CIR_COMMAND_ACCEPT};
    const bool is_taken = cir_widget_offer(widget, &input);
    catch_up(menu, navigation);
    return is_taken;
}

bool cir_menu_text_caret(CirMenu *menu, CirBox *caret)
{
    if (menu->focused == NULL || menu->focused->kind != &cir_text_field_kind) {
        return false;
    }

    const CirBox box = cir_text_field_caret(menu->focused);
    const float scale = menu->scale;
    *caret = (CirBox){box.x * scale, box.y * scale, box.width * scale, box.height * scale};
    return true;
}
