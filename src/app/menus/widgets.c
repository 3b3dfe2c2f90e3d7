// The functions by which a script, a test or the socket reads and works a menu's widgets.
#include "app/menus/service.h"

#include "app/engine.h"
#include "base/name.h"
#include "base/sjson.h"
#include "cirrate/api_table.h"
#include "cirrate/menu.h"
#include "script/local/convert.h"
#include "ui/menu/navigation/focus.h"
#include "ui/menu/navigation/input.h"
#include "ui/menu/navigation/navigation.h"
#include "ui/menu/widgets/items.h"

#include <stdio.h>

static bool find_to_change(CirContext *context, const char *text, CirMenuTarget *target)
{
    if (!cir_menus_find_widget(context, text, target)) {
        return false;
    }
    if (target->menu->service->binding_depth > 0) {
        cir_call_fail(context, CIR_ERROR_ACCESS,
                      "a function that a binding names may only read widgets; change them in "
                      "`on_update`");
        return false;
    }

    context->engine->needs_drawing = true;
    return true;
}

// Reading

static CirAny menu_get(CirContext *context, const char *widget)
{
    CirMenuTarget target;
    if (!cir_menus_find_widget(context, widget, &target)) {
        return (CirAny){0};
    }

    if (target.attribute == cir_name_hash("text")) {
        CirBuffer *text = &target.menu->service->text;
        cir_buffer_clear(text);
        cir_widget_write_plain_text(target.widget, text);
        return (CirAny){&cir_type_text, {.text = cir_buffer_text(text)}};
    }

    CirAny value = {0};
    CirError error;
    if (!cir_widget_get(target.widget, target.attribute, &value, &error)) {
        cir_call_fail_with(context, &error);
    }
    return cir_any_spell(value);
}

static const char *menu_focused(CirContext *context)
{
    CirMenuService *service = cir_menu_service(context);
    if (service == NULL) {
        return "";
    }

    cir_menus_serve(service);
    CirShownMenu *menu = cir_menus_keyboard_owner(service);
    if (menu != NULL) {
        cir_shown_refresh(menu);
    }

    const CirWidget *focused = menu == NULL || menu->tree == NULL ? NULL : menu->tree->focused;
    return focused == NULL || focused->common.id == 0 ? "" : cir_name_text(focused->common.id);
}

static const CirNode *menu_inspect(CirContext *context, const char *widget)
{
    CirMenuService *service = cir_menu_service(context);
    CirMenuTarget target = {0};
    if (service != NULL && (widget[0] == '\0' || cir_path_has_extension(widget, ".menu"))) {
        target.widget = cir_menus_find_root(service, widget);
    } else if (service == NULL || !cir_menus_find_widget(context, widget, &target)) {
        return NULL;
    }
    if (target.widget == NULL) {
        return NULL;
    }

    cir_buffer_clear(&service->json);
    cir_widget_write_json(service, target.widget);
    if (service->json.failed) {
        cir_call_fail_memory(context);
        return NULL;
    }

    cir_arena_reset(&service->tree);
    const CirSource source = {"menu", cir_buffer_text(&service->json), service->json.size};
    return cir_sjson_parse_value(&service->tree, source, context->diagnostics);
}

// Changing

static void menu_set(CirContext *context, const char *widget, CirAny value)
{
    CirMenuTarget target;
    CirError error;
    if (!find_to_change(context, widget, &target)) {
        return;
    }

    // A binding of that attribute overrides this, though its value has not changed.
    if (target.widget->node->bindings.count > 0 || target.widget->node->actions.bind.name != 0) {
        cir_shown_forget_bound(target.menu);
    }
    if (!cir_widget_set_loosely(target.widget, target.attribute, value, &error)) {
        cir_call_fail_with(context, &error);
    } else if (target.attribute == cir_name_hash("value")) {
        // Or its `bind` would undo this.
        cir_shown_write_binding(target.menu, target.widget);
    }
}

// NULL for what has no text.
static const char *spell_node(const CirNode *node, CirNumberText *room)
{
    if (node != NULL && node->kind == CIR_NODE_NUMBER) {
        snprintf(room->text, sizeof room->text, "%.14g", node->number);
        return room->text;
    }
    return node != NULL && node->kind == CIR_NODE_STRING ? node->text : NULL;
}

static bool read_items(CirContext *context, const CirNode *list, CirItems *items)
{
    // An empty table of Lua's comes as an object.
    if (list == NULL || (list->kind != CIR_NODE_ARRAY &&
                         (list->kind != CIR_NODE_OBJECT || list->child_count > 0))) {
        cir_call_fail(context, CIR_ERROR_TYPE, "\"items\" must be a list");
        return false;
    }

    for (const CirNode *item = list->first_child; item != NULL; item = item->next) {
        CirNumberText rooms[2];
        const CirNode *label = item->kind == CIR_NODE_OBJECT ? cir_node_find(item, "text") : item;
        const char *text = spell_node(label, &rooms[0]);
        if (text == NULL) {
            cir_call_fail(context, CIR_ERROR_TYPE,
                          "each item must be text, or have a `text` and perhaps a `value`");
            return false;
        }
        if (!cir_items_add(items, text, spell_node(cir_node_find(item, "value"), &rooms[1]))) {
            cir_call_fail_memory(context);
            return false;
        }
    }
    return true;
}

// Swaps them for the ones that it had.
static void give_items(CirContext *context, const char *widget, CirItems *items)
{
    CirMenuTarget target;
    if (!find_to_change(context, widget, &target)) {
        return;
    }

    CirItems *own = cir_widget_replace_items(target.widget);
    if (own == NULL) {
        cir_call_fail(context, CIR_ERROR_TYPE, "\"%s\" is a %s, not a list or a drop_down", widget,
                      target.widget->kind->attributes->name);
        return;
    }

    const CirItems old = *own;
    *own = *items;
    *items = old;
}

static void menu_set_items(CirContext *context, const char *widget, const CirNode *items)
{
    // Finding the widget may run Lua, which reuses the memory of the tree.
    CirItems copy = {.texts = {.heap = context->heap}};
    if (read_items(context, items, &copy)) {
        give_items(context, widget, &copy);
    }
    cir_items_free(&copy);
}

// Using

static bool is_control(const CirWidget *widget)
{
    return widget->kind->is_focusable || cir_widget_is_clickable(widget);
}

static void fail_unusable(CirContext *context, const char *text, const CirMenuTarget *target)
{
    const CirShownMenu *top = cir_menus_top(target->menu->service);
    const char *reason = target->widget->row >= 0 && cir_widget_is_usable(target->widget)
                             ? "is in a list, where only the list takes the focus"
                             : "is behind a dialog or on another tab";
    if (!is_control(target->widget)) {
        reason = "is not a control";
    } else if (!cir_widget_is_shown(target->widget)) {
        reason = "is hidden";
    } else if (target->widget->states & CIR_WIDGET_DISABLED) {
        reason = "is disabled";
    } else if (top != NULL && top != target->menu) {
        reason = "is under another menu";
    }
    cir_call_fail(context, CIR_ERROR_ACCESS, "a player could not use \"%s\", which %s", text,
                  reason);
}

// A handler may just have made the widget visible. Laying out may remove it, so it is found again.
static bool find_placed(CirContext *context, const char *text, CirMenuTarget *target)
{
    if (!find_to_change(context, text, target)) {
        return false;
    }
    if (target->menu->service->depth == 0 && context->phase == CIR_PHASE_OUTSIDE) {
        return true;
    }

    cir_shown_lay_out(target->menu);
    return find_to_change(context, text, target);
}

static void menu_set_focus(CirContext *context, const char *widget)
{
    CirMenuTarget target;
    if (!find_placed(context, widget, &target)) {
        return;
    }

    CirMenuService *service = target.menu->service;
    if (!cir_menu_focus(target.menu->tree, target.widget)) {
        fail_unusable(context, widget, &target);
        return;
    }

    if (cir_menus_top(service) == NULL && service->pointer.typed_in != target.menu) {
        cir_menus_stop_typing(service);
        service->pointer.typed_in = target.menu;
    }
    cir_menus_serve(service);
}

static bool begin_use(CirContext *context, const char *widget, uint32_t player,
                      CirMenuTarget *target)
{
    if (!cir_input_check_player(context, player) || !find_placed(context, widget, target)) {
        return false;
    }

    const CirShownMenu *top = cir_menus_top(target->menu->service);
    if ((top != NULL && top != target->menu) || !is_control(target->widget) ||
        !cir_widget_is_usable(target->widget)) {
        fail_unusable(context, widget, target);
        return false;
    }

    // What is in a list takes no focus.
    (void)cir_menu_focus(target->menu->tree, target->widget);
    target->menu->player = player;
    return true;
}

static void end_use(CirShownMenu *menu)
{
    // A HUD keeps no focus.
    if (menu != cir_menus_keyboard_owner(menu->service)) {
        cir_menu_focus(menu->tree, NULL);
    }
    cir_shown_dispatch(menu);
    cir_menus_serve(menu->service);
}

static void menu_click(CirContext *context, const char *widget, uint32_t player)
{
    CirMenuTarget target;
    if (begin_use(context, widget, player, &target)) {
        cir_menu_activate(target.menu->tree, target.widget);
        end_use(target.menu);
    }
}

static void menu_submit(CirContext *context, const char *widget, CirAny value, uint32_t player)
{
    CirMenuTarget target;
    if (!begin_use(context, widget, player, &target)) {
        return;
    }

    if (!cir_widget_is_editable(target.widget)) {
        cir_call_fail(context, CIR_ERROR_TYPE, "a player cannot change the value of \"%s\", a %s",
                      widget, target.widget->kind->attributes->name);
        return;
    }

    CirNumberText room;
    const CirType *type = target.widget->kind->value_type;
    value = cir_any_convert(value, type == NULL ? CIR_KIND_ANY : type->kind, &room);
    if (type != NULL && value.type->kind != type->kind) {
        cir_call_fail(context, CIR_ERROR_TYPE, "the value of \"%s\" must be of type %s", widget,
                      type->name);
        return;
    }

    cir_widget_change(target.widget, value);
    cir_widget_emit(target.widget, CIR_MENU_SUBMIT);
    end_use(target.menu);
}

CIR_API_DEFINE(cir_menu_widget_api, CIR_MENU_WIDGET_API);
