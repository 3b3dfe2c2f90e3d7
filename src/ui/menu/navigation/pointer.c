#include "ui/menu/navigation/pointer.h"

#include <math.h>

#include "ui/menu/navigation/focus.h"

#define DOUBLE_CLICK_SECONDS 0.4f
#define DOUBLE_CLICK_POINTS 5.0f
#define POINTS_PER_NOTCH 64.0f

// The innermost widget at the pointer, unless a dialog or an open drop-down is in the way.
static CirWidget *hit(const CirMenu *menu, const CirMenuPointer *pointer)
{
    CirWidget *widget = pointer->is_known ? cir_menu_tree_hit(menu, pointer->point) : NULL;
    return widget != NULL && cir_widget_is_inside(widget, cir_pointer_scope(menu)) ? widget : NULL;
}

// The label in a button is hit, but it is the button that hovers.
static CirWidget *control_around(CirWidget *widget)
{
    for (CirWidget *outer = widget; outer != NULL; outer = outer->parent) {
        if (outer->kind->handle != NULL || cir_widget_is_clickable(outer)) {
            return outer;
        }
    }
    return widget;
}

static void move_state(CirWidget **holder, CirWidget *widget, CirWidgetState state)
{
    if (*holder != NULL && *holder != widget) {
        cir_widget_set_state(*holder, state, false);
    }
    *holder = widget;
    if (widget != NULL) {
        cir_widget_set_state(widget, state, true);
    }
}

void cir_pointer_show_pressed(CirMenu *menu, CirWidget *widget)
{
    move_state(&menu->pressed, widget, CIR_WIDGET_PRESSED);
}

void cir_pointer_hover(CirMenu *menu, const CirMenuPointer *pointer)
{
    CirWidget *control = control_around(hit(menu, pointer));
    const bool is_elsewhere = pointer->is_down && menu->pressed != NULL && control != NULL &&
                              !cir_widget_is_inside(control, menu->pressed);
    const bool is_disabled = control != NULL && (control->states & CIR_WIDGET_DISABLED) != 0;
    move_state(&menu->hovered, is_elsewhere || is_disabled ? NULL : control, CIR_WIDGET_HOVER);
}

static CirWidgetInput describe(const CirMenuPointer *pointer, CirWidgetInputKind kind)
{
    return (CirWidgetInput){
        .kind = kind,
        .point = pointer->point,
        .click_count = pointer->click_count,
        .extends = pointer->has_shift,
    };
}

static void count_click(CirMenuPointer *pointer)
{
    const float distance = hypotf(pointer->point.x - pointer->press_point.x,
                                  pointer->point.y - pointer->press_point.y);
    const bool follows =
        pointer->seconds_since_press < DOUBLE_CLICK_SECONDS && distance < DOUBLE_CLICK_POINTS;
    pointer->click_count = follows ? pointer->click_count + 1 : 1;
    pointer->press_point = pointer->point;
    pointer->seconds_since_press = 0;
}

static void focus_under(CirMenu *menu, CirWidget *widget, CirVec2 point)
{
    for (; widget != NULL && !widget->is_overlay; widget = widget->parent) {
        if (cir_widget_can_focus(widget) && cir_box_contains(cir_widget_focus_box(widget), point)) {
            cir_focus_give(menu, widget);
            return;
        }
    }
}

static void press(CirMenu *menu, CirMenuPointer *pointer)
{
    CirWidget *scope = cir_pointer_scope(menu);
    CirWidget *widget = hit(menu, pointer);
    count_click(pointer);
    pointer->is_down = true;
    if (widget == NULL) {
        const CirWidgetInput outside = describe(pointer, CIR_WIDGET_PRESS_OUTSIDE);
        cir_pointer_show_pressed(menu, NULL);
        cir_widget_offer(scope, &outside);
        return;
    }

    const CirWidgetInput input = describe(pointer, CIR_WIDGET_PRESS);
    focus_under(menu, widget, pointer->point);
    cir_pointer_show_pressed(menu, cir_widget_offer_outwards(widget, scope, &input));
}

static void release(CirMenu *menu, CirMenuPointer *pointer, bool may_click)
{
    if (!pointer->is_down) {
        return;
    }

    CirWidget *pressed = menu->pressed;
    const CirWidget *under = hit(menu, pointer);
    pointer->is_down = false;
    cir_pointer_show_pressed(menu, NULL);

    CirWidgetInput input = describe(pointer, CIR_WIDGET_RELEASE);
    cir_widget_offer(pressed, &input);
    if (may_click && pressed != NULL && under != NULL && cir_widget_is_inside(under, pressed)) {
        input.kind = CIR_WIDGET_CLICK;
        cir_widget_offer(pressed, &input);
    }
}

static void move(CirMenu *menu, const CirMenuPointer *pointer)
{
    if (pointer->is_down) {
        const CirWidgetInput input = describe(pointer, CIR_WIDGET_DRAG);
        cir_widget_offer(menu->pressed, &input);
    } else {
        const CirWidgetInput input = describe(pointer, CIR_WIDGET_POINT);
        cir_widget_offer_outwards(hit(menu, pointer), cir_pointer_scope(menu), &input);
    }
}

static void turn_wheel(CirMenu *menu, const CirMenuPointer *pointer, CirVec2 notches)
{
    CirWidgetInput input = describe(pointer, CIR_WIDGET_SCROLL);
    input.scroll = (CirVec2){{notches.x * POINTS_PER_NOTCH, -notches.y * POINTS_PER_NOTCH}};
    if (isfinite(input.scroll.x) && isfinite(input.scroll.y)) {
        cir_widget_offer_outwards(hit(menu, pointer), cir_pointer_scope(menu), &input);
    }
}

bool cir_pointer_take(CirMenu *menu, CirMenuPointer *pointer, const CirEvent *event)
{
    if (event->kind != CIR_EVENT_WHEEL) {
        const CirVec2 point = {{event->position.x / menu->scale, event->position.y / menu->scale}};
        if (!isfinite(point.x) || !isfinite(point.y)) {
            return false;
        }
        pointer->point = point;
        pointer->is_known = true;
    }

    const bool is_used = menu->pressed != NULL || cir_pointer_scope(menu) != menu->root ||
                         hit(menu, pointer) != NULL;
    if (event->kind == CIR_EVENT_WHEEL) {
        turn_wheel(menu, pointer, event->delta);
    } else if (event->kind == CIR_EVENT_MOTION) {
        move(menu, pointer);
    } else if (event->button == CIR_MOUSE_LEFT && event->is_down) {
        press(menu, pointer);
    } else if (event->button == CIR_MOUSE_LEFT) {
        release(menu, pointer, true);
    }

    cir_menu_tree_settle(menu);
    cir_pointer_hover(menu, pointer);
    return is_used;
}

void cir_pointer_let_go(CirMenu *menu, CirMenuPointer *pointer)
{
    release(menu, pointer, false);
    pointer->is_known = false;
    pointer->has_shift = false;
    pointer->click_count = 0;
    cir_pointer_show_pressed(menu, NULL);
    cir_pointer_hover(menu, pointer);
}
