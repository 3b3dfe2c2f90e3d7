#include "ui/menu/navigation/focus.h"

#include <math.h>

#include "ui/menu/navigation/spatial.h"

static bool belongs_to_focus(const CirWidget *overlay)
{
    return overlay->parent == overlay->menu->focused &&
           (overlay->parent->states & CIR_WIDGET_OPEN) != 0;
}

static CirWidget *top_overlay(const CirMenu *menu, bool counts_those_of_focus)
{
    for (uint32_t i = menu->overlays.count; i-- > 0;) {
        CirWidget *overlay = menu->overlays.items[i];
        if (cir_widget_is_shown(overlay) && (counts_those_of_focus || !belongs_to_focus(overlay))) {
            return overlay;
        }
    }
    return menu->root;
}

CirWidget *cir_pointer_scope(const CirMenu *menu)
{
    return top_overlay(menu, true);
}

CirWidget *cir_focus_scope(const CirMenu *menu)
{
    return top_overlay(menu, false);
}

static bool is_present(const CirWidget *widget)
{
    return widget->common.visible && (widget->states & CIR_WIDGET_DISABLED) == 0 &&
           cir_widget_is_placed(widget);
}

bool cir_widget_is_usable(const CirWidget *widget)
{
    const CirWidget *scope = cir_focus_scope(widget->menu);
    for (; widget != NULL && is_present(widget); widget = widget->parent) {
        if (widget == scope) {
            return true;
        }
    }
    return false;
}

static bool scrolls_children(const CirWidget *widget)
{
    const CirWidgetKind *kind = widget->kind;
    return (kind->scrolls[0] || kind->scrolls[1]) && kind->children == CIR_CHILDREN_ANY;
}

// A list's rows are used again as it scrolls, so it takes the focus for all of them.
static bool is_control(const CirWidget *widget)
{
    return widget->row < 0 && (widget->kind->is_focusable || cir_widget_is_clickable(widget));
}

// The next widget within `root` that is present, as is all between the two.
static CirWidget *next_present(const CirWidget *widget, const CirWidget *root)
{
    CirWidget *next = cir_widget_following(widget, root, true);
    while (next != NULL && !is_present(next)) {
        next = cir_widget_following(next, root, false);
    }
    return next;
}

// An area with controls scrolls by following them. One of text alone needs the focus itself.
static bool needs_focus_to_scroll(const CirWidget *area)
{
    const CirBox view = cir_widget_content(area);
    if (area->content_size.x <= view.width + 1 && area->content_size.y <= view.height + 1) {
        return false;
    }

    for (const CirWidget *inner = next_present(area, area); inner != NULL;
         inner = next_present(inner, area)) {
        if (is_control(inner)) {
            return false;
        }
    }
    return true;
}

static bool is_stop(const CirWidget *widget)
{
    return is_control(widget) ||
           (widget->row < 0 && scrolls_children(widget) && needs_focus_to_scroll(widget));
}

static CirWidget *next_stop(const CirWidget *widget, const CirWidget *root)
{
    CirWidget *next = next_present(widget, root);
    while (next != NULL && !is_stop(next)) {
        next = next_present(next, root);
    }
    return next;
}

bool cir_widget_can_focus(const CirWidget *widget)
{
    return cir_widget_is_usable(widget) && is_stop(widget);
}

CirBox cir_widget_focus_box(const CirWidget *widget)
{
    return widget->kind->focus_box == NULL ? widget->box : widget->kind->focus_box(widget);
}

void cir_focus_give(CirMenu *menu, CirWidget *widget)
{
    CirWidget *old = menu->focused;
    if (widget == old) {
        return;
    }

    menu->focused = widget;
    if (old != NULL) {
        cir_widget_set_state(old, CIR_WIDGET_FOCUS, false);
        cir_widget_offer(old, &(CirWidgetInput){.kind = CIR_WIDGET_LOSES_FOCUS});
        cir_widget_emit(old, CIR_MENU_BLUR);
    }
    if (widget != NULL) {
        cir_widget_set_state(widget, CIR_WIDGET_FOCUS, true);
        cir_widget_offer(widget, &(CirWidgetInput){.kind = CIR_WIDGET_GAINS_FOCUS});
        cir_widget_emit(widget, CIR_MENU_FOCUS);
    }
}

void cir_focus_reveal(CirMenu *menu)
{
    if (menu->focused == NULL) {
        return;
    }

    CirWidgetInput input = {.kind = CIR_WIDGET_REVEAL, .box = cir_widget_focus_box(menu->focused)};
    for (CirWidget *inner = menu->focused; inner->parent != NULL && !inner->is_overlay;
         inner = inner->parent) {
        if (cir_widget_offer(inner->parent, &input)) {
            input.box = inner->parent->box;
        }
    }
}

// Either way, it comes round again at the end.
static CirWidget *find_in_order(const CirWidget *scope, const CirWidget *from, bool forwards)
{
    CirWidget *first = next_stop(scope, scope);
    if (forwards) {
        CirWidget *next = next_stop(from, scope);
        return next != NULL ? next : first;
    }

    CirWidget *last = NULL;
    for (CirWidget *stop = first; stop != NULL; stop = next_stop(stop, scope)) {
        if (stop == from && last != NULL) {
            break;
        }
        last = stop;
    }
    return last;
}

static const CirWidget *area_around(const CirWidget *widget, const CirWidget *scope)
{
    do {
        widget = widget->parent;
    } while (widget != scope && !scrolls_children(widget));
    return widget;
}

static void search_area(CirSpatialSearch *search, const CirWidget *area, const CirWidget *skipped)
{
    for (CirWidget *stop = next_stop(area, area); stop != NULL; stop = next_stop(stop, area)) {
        if (skipped != NULL && cir_widget_is_inside(stop, skipped)) {
            continue;
        }

        // What an inner area has scrolled away is reached through that area.
        const CirWidget *inner = area_around(stop, area);
        CirBox box = cir_widget_focus_box(stop);
        if (inner != area) {
            box = cir_box_intersect(box, inner->box);
        }
        if (box.width > 0 && box.height > 0) {
            cir_spatial_consider(search, box, stop);
        }
    }
}

// Looks through each scrolling area around the focus before it looks outside that.
static CirWidget *find_towards(const CirWidget *scope, const CirWidget *from, CirMenuCommand way)
{
    CirBox box = cir_widget_focus_box(from);
    const CirWidget *searched = NULL;
    for (const CirWidget *area = from; area != scope; searched = area) {
        area = area_around(area, scope);
        CirSpatialSearch search = {.from = box, .direction = way};
        search_area(&search, area, searched);
        if (cir_spatial_best(&search) != NULL) {
            return cir_spatial_best(&search);
        }

        box.x = fminf(fmaxf(box.x, area->box.x), area->box.x + area->box.width - box.width);
        box.y = fminf(fmaxf(box.y, area->box.y), area->box.y + area->box.height - box.height);
    }
    return NULL;
}

// The topmost or the lowest stop, however far it has been scrolled.
static CirWidget *find_by_wrapping(const CirWidget *scope, const CirWidget *from,
                                   CirMenuCommand way)
{
    const CirBox start = cir_widget_focus_box(from);
    CirSpatialSearch search = {.from = start, .direction = way};
    search.from.y = way == CIR_COMMAND_DOWN ? scope->box.y - start.height - 1
                                            : scope->box.y + scope->box.height + 1;
    search_area(&search, scope, NULL);

    CirWidget *found = cir_spatial_best(&search);
    for (CirWidget *further = found; further != NULL && further != from;) {
        found = further;
        further =
            find_towards(scope, found, way == CIR_COMMAND_DOWN ? CIR_COMMAND_UP : CIR_COMMAND_DOWN);
        if (further != NULL && area_around(further, scope) != area_around(found, scope)) {
            break;
        }
    }
    return found;
}

bool cir_focus_move(CirMenu *menu, CirMenuCommand command, bool may_wrap)
{
    const CirWidget *scope = cir_focus_scope(menu);
    const CirWidget *from = menu->focused;
    if (from == NULL) {
        return false;
    }

    CirWidget *found = NULL;
    if (command == CIR_COMMAND_NEXT || command == CIR_COMMAND_PREVIOUS) {
        found = find_in_order(scope, from, command == CIR_COMMAND_NEXT);
    } else if (command >= CIR_COMMAND_LEFT && command <= CIR_COMMAND_DOWN) {
        found = find_towards(scope, from, command);
    }
    if (found == NULL && may_wrap && (command == CIR_COMMAND_UP || command == CIR_COMMAND_DOWN)) {
        found = find_by_wrapping(scope, from, command);
    }
    if (found == NULL || found == from) {
        return false;
    }

    cir_focus_give(menu, found);
    cir_focus_reveal(menu);
    return true;
}

// `wanted` if that is a stop, or else the one that asks for the focus, or else the first.
static CirWidget *find_entry(const CirWidget *scope, const CirWidget *wanted)
{
    CirWidget *entry = next_stop(scope, scope);
    for (CirWidget *stop = entry; stop != NULL; stop = next_stop(stop, scope)) {
        if (stop == wanted) {
            return stop;
        }
        if (stop->common.autofocus && !entry->common.autofocus) {
            entry = stop;
        }
    }
    return entry;
}

static CirWidget *find_nearest(const CirWidget *scope, CirBox box)
{
    CirWidget *nearest = NULL;
    float least = INFINITY;
    for (CirWidget *stop = next_stop(scope, scope); stop != NULL; stop = next_stop(stop, scope)) {
        const CirBox other = cir_widget_focus_box(stop);
        const float distance = hypotf(other.x + other.width / 2 - box.x - box.width / 2,
                                      other.y + other.height / 2 - box.y - box.height / 2);
        if (distance < least) {
            least = distance;
            nearest = stop;
        }
    }
    return nearest;
}

// Gives the widget that had the focus when it was last in `scope`, if it has been there before.
static const CirWidget *change_scope(CirMenu *menu, CirFocusHistory *history,
                                     const CirWidget *scope)
{
    const CirFocusReturn left = {history->scope, menu->focused};
    history->scope = scope;
    for (uint32_t i = 0; i < history->return_count; i++) {
        if (history->returns[i].scope == scope) {
            history->return_count = i;
            return history->returns[i].focused;
        }
    }

    if (left.scope != NULL && history->return_count < CIR_MENU_MAX_OPEN_DIALOGS) {
        history->returns[history->return_count++] = left;
    }
    return NULL;
}

void cir_focus_mend(CirMenu *menu, CirFocusHistory *history)
{
    if (history->generation != menu->generation) {
        *history = (CirFocusHistory){.generation = menu->generation};
    }

    const CirWidget *scope = cir_focus_scope(menu);
    const bool has_moved = scope != history->scope;
    const CirWidget *earlier = has_moved ? change_scope(menu, history, scope) : NULL;
    if (menu->focused == NULL || !cir_widget_can_focus(menu->focused)) {
        const bool stays_near = history->had_focus && !has_moved;
        cir_focus_give(menu, stays_near ? find_nearest(scope, history->last_box)
                                        : find_entry(scope, earlier));
        cir_focus_reveal(menu);
    }

    history->had_focus = menu->focused != NULL;
    if (history->had_focus) {
        history->last_box = cir_widget_focus_box(menu->focused);
    }
}
