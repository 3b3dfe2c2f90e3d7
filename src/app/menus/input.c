// Decides which menu each event is for.
//
// The top menu takes them all. With none open, a HUD or a surface takes only the clicks on it, and
// the keyboard while one of its text fields is being typed in.
#include "app/menus/service.h"

#include "app/engine.h"
#include "app/input/input.h"
#include "ui/menu/navigation/input.h"
#include "ui/menu/navigation/navigation.h"

CirShownMenu *cir_menus_keyboard_owner(const CirMenuService *service)
{
    CirShownMenu *top = cir_menus_top(service);
    return top != NULL ? top : service->pointer.typed_in;
}

void cir_menus_stop_typing(CirMenuService *service)
{
    CirShownMenu *menu = service->pointer.typed_in;
    service->pointer.typed_in = NULL;
    if (menu != NULL) {
        cir_menu_focus(menu->tree, NULL);
    }
}

void cir_menus_follow_caret(CirMenuService *service)
{
    const CirShownMenu *menu = cir_menus_keyboard_owner(service);
    CirBox caret;
    const bool is_typing =
        menu != NULL && menu->tree != NULL && cir_menu_text_caret(menu->tree, &caret);
    if (!is_typing) {
        cir_menus_stop_typing(service);
    } else if (menu->role != CIR_ROLE_SURFACE) {
        cir_window_place_caret(service->context, (CirVec2){{caret.x, caret.y}}, caret.height);
    }
    cir_focus_set(service->context, &service->layer, is_typing);
}

void cir_menus_let_go(CirMenuService *service, CirShownMenu *menu)
{
    CirMenuPointer *pointer = &service->pointer;
    if (menu == NULL || menu == pointer->typed_in) {
        cir_menus_stop_typing(service);
    }

    menu = menu == NULL ? pointer->hovered : menu;
    if (menu == pointer->hovered) {
        pointer->hovered = NULL;
        pointer->is_holding = false;
    }
    if (menu != NULL && menu->tree != NULL) {
        cir_menu_let_go(menu->tree);
    }
}

static void deliver(CirShownMenu *menu, const CirEvent *event)
{
    menu->player = event->player;
    menu->service->context->engine->needs_drawing = true;
    cir_menu_take_event(menu->tree, event);
    cir_shown_dispatch(menu);
}

// With no menu open

// The rest of a HUD lets clicks through to the game.
static bool can_be_used_at(const CirMenu *tree, CirVec2 pixel)
{
    const CirVec2 point = {{pixel.x / tree->scale, pixel.y / tree->scale}};
    for (const CirWidget *widget = cir_menu_tree_hit(tree, point); widget != NULL;
         widget = widget->parent) {
        if (widget->kind->is_focusable || cir_widget_is_clickable(widget) || widget->is_overlay) {
            return true;
        }
    }
    return false;
}

static CirShownMenu *find_pointed(CirMenuService *service, CirVec2 *position)
{
    const CirMenuPointer *pointer = &service->pointer;
    *position = pointer->cursor;
    if (pointer->is_holding && pointer->hovered->role == CIR_ROLE_HUD) {
        return pointer->hovered;
    }

    const bool is_free =
        pointer->has_cursor && !pointer->is_holding && !cir_input_wants_mouse(service->context);
    for (uint32_t i = is_free ? service->shown.count : 0; i-- > 0;) {
        CirShownMenu *menu = service->shown.items[i];
        if (menu->role == CIR_ROLE_HUD && menu->life == CIR_LIFE_SHOWING &&
            cir_shown_has_widgets(menu) && can_be_used_at(menu->tree, pointer->cursor)) {
            return menu;
        }
    }
    return cir_menus_find_surface(service, position);
}

void cir_menus_follow_pointer(CirMenuService *service)
{
    CirMenuPointer *pointer = &service->pointer;
    if (cir_menus_top(service) != NULL) {
        return;
    }

    CirVec2 position;
    CirShownMenu *menu = find_pointed(service, &position);
    const bool has_moved = menu != pointer->hovered || position.x != pointer->position.x ||
                           position.y != pointer->position.y;
    if (menu != pointer->hovered && pointer->hovered != NULL) {
        cir_menu_let_go(pointer->hovered->tree);
        pointer->is_holding = false;
    }

    // Or its first control would light up as soon as the pointer came near.
    if (menu != NULL && menu != pointer->hovered && menu != pointer->typed_in) {
        cir_menu_focus(menu->tree, NULL);
    }

    pointer->hovered = menu;
    pointer->position = position;
    if (menu != NULL && has_moved) {
        deliver(menu, &(CirEvent){CIR_EVENT_MOTION, pointer->player, .position = position});
    }
}

static bool press(CirMenuService *service, CirEvent event)
{
    CirMenuPointer *pointer = &service->pointer;
    CirShownMenu *menu = pointer->hovered;
    if (event.is_down && menu != pointer->typed_in) {
        cir_menus_stop_typing(service);
    }
    if (menu == NULL || (!event.is_down && !pointer->is_holding)) {
        return false;
    }

    // Unless the press is on a text field, following the caret undoes the typing at once.
    pointer->is_holding = event.is_down;
    pointer->typed_in = menu;
    event.position = pointer->position;
    deliver(menu, &event);
    return true;
}

static bool is_from_mouse(const CirEvent *event)
{
    return event->kind == CIR_EVENT_BUTTON || event->kind == CIR_EVENT_MOTION ||
           event->kind == CIR_EVENT_WHEEL;
}

static void move_pointer(CirMenuService *service, const CirEvent *event)
{
    CirMenuPointer *pointer = &service->pointer;
    pointer->player = event->player;
    if (event->kind == CIR_EVENT_BUTTON || event->kind == CIR_EVENT_MOTION) {
        pointer->cursor = event->position;
        pointer->has_cursor = true;
    }

    // Where there are pictures, each frame has laid them out.
    const bool needs_boxes = service->context->engine->display.window == NULL;
    for (uint32_t i = 0; needs_boxes && i < service->shown.count; i++) {
        cir_shown_refresh(service->shown.items[i]);
    }
    cir_menus_follow_pointer(service);
}

static bool take_beside_game(CirMenuService *service, const CirEvent *event)
{
    CirMenuPointer *pointer = &service->pointer;
    const bool is_pad_click = event->kind == CIR_EVENT_PAD && event->pad == CIR_PAD_A;
    if (!is_from_mouse(event) && pointer->typed_in != NULL && !pointer->is_holding) {
        deliver(pointer->typed_in, event);
        return true;
    }
    if (!is_from_mouse(event) && !is_pad_click) {
        return false;
    }

    move_pointer(service, event);
    if (event->kind == CIR_EVENT_WHEEL && pointer->hovered != NULL) {
        CirEvent moved = *event;
        moved.position = pointer->position;
        deliver(pointer->hovered, &moved);
        return true;
    }
    if (is_pad_click && pointer->hovered != NULL && pointer->hovered->role == CIR_ROLE_SURFACE) {
        return press(service, (CirEvent){CIR_EVENT_BUTTON, event->player, .button = CIR_MOUSE_LEFT,
                                         .is_down = event->value > 0});
    }
    return event->kind == CIR_EVENT_BUTTON && press(service, *event);
}

// With one open

static bool is_escape(const CirEvent *event)
{
    return event->kind == CIR_EVENT_KEY && event->key == CIR_KEY_ESCAPE;
}

static void take_for_top(CirShownMenu *top, const CirEvent *event)
{
    cir_input_seat_in_menu(top->service->context, event);

    // The key that has opened a menu must not close it by being held.
    if (is_escape(event) && event->is_repeat) {
        return;
    }

    // A mouse sends many moves in a frame, and they change nothing that another would need.
    if (event->kind != CIR_EVENT_MOTION || top->is_fresh ||
        top->service->context->engine->display.window == NULL) {
        cir_shown_refresh(top);
    }

    const bool backs_out =
        (is_escape(event) && event->is_down) ||
        (event->kind == CIR_EVENT_PAD && event->pad == CIR_PAD_B && event->value > 0);
    if (cir_shown_has_widgets(top)) {
        deliver(top, event);
    } else if (backs_out) {
        cir_shown_close(top);
    }
}

bool cir_menus_take_event(CirContext *context, void *service, const CirEvent *event)
{
    (void)context;
    CirMenuService *menus = service;
    if (menus->shown.count == 0 || menus->binding_depth > 0) {
        return false;
    }

    cir_menus_serve(menus);
    CirShownMenu *top = cir_menus_top(menus);
    bool is_taken = top != NULL && top->file != NULL;
    if (is_taken) {
        take_for_top(top, event);
    } else if (top == NULL) {
        is_taken = take_beside_game(menus, event);
    }

    cir_menus_serve(menus);
    return is_taken;
}
