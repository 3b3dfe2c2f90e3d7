// Turns what a player does to a widget into calls of handlers, and into choices.
#include "app/menus/service.h"

#include "app/input/input.h"
#include "cirrate/engine.h"
#include "cirrate/menu.h"
#include "script/local/convert.h"
#include "ui/menu/widgets/kinds.h"

#include <string.h>

#define OPEN_PREFIX "open:"

enum {
    WIDGET_ARGUMENTS = 4, // Its value, its id, the player and the row.
    DEEPEST_CALL = 8,
    MOST_EVENTS_AT_ONCE = 1000,
};

// Built-in handlers

static void close_menu(CirShownMenu *menu)
{
    // An entity's would only come straight back.
    if (cir_entity_is_null(menu->entity)) {
        cir_shown_close(menu);
    }
}

static void quit(CirShownMenu *menu)
{
    cir_engine_quit(menu->service->context);
}

static void stay(CirShownMenu *menu)
{
    (void)menu;
}

typedef struct BuiltIn {
    const char *name;
    void (*call)(CirShownMenu *menu);
} BuiltIn;

static const BuiltIn built_ins[] = {{"close", close_menu}, {"quit", quit}, {"stay", stay}};

static const BuiltIn *find_built_in(const char *name)
{
    for (uint32_t i = 0; i < CIR_COUNT(built_ins); i++) {
        if (strcmp(built_ins[i].name, name) == 0) {
            return &built_ins[i];
        }
    }
    return NULL;
}

// NULL unless the handler is `open:FILE`.
static const char *file_to_open(const char *name)
{
    return strncmp(name, OPEN_PREFIX, strlen(OPEN_PREFIX)) == 0 ? name + strlen(OPEN_PREFIX) : NULL;
}

// Checking

static bool check_name(CirLocalScript *script, const char *name, uint32_t argument_count,
                       CirError *error)
{
    const char *file = file_to_open(name);
    if (file != NULL) {
        return cir_path_has_extension(file, ".menu") ||
               cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"%s\" must name a .menu file, as \"open:options.menu\" does", name);
    }
    if (find_built_in(name) != NULL) {
        return true;
    }
    if (script != NULL) {
        return cir_local_script_check_function(script, name, argument_count, error);
    }

    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                    "there is no handler \"%s\"; give <menu> a `script` that has it, or use close, "
                    "quit, stay or open:FILE",
                    name);
}

static bool check_handler(CirShownMenu *menu, CirLocalScript *script, CirWord handler,
                          uint32_t argument_count)
{
    CirError error;
    const bool is_good = handler.name == 0 ||
                         check_name(script, cir_name_text(handler.name), argument_count, &error);
    if (!is_good) {
        cir_shown_report(menu, handler.place, &error);
    }
    return is_good;
}

static bool check_choice(CirShownMenu *menu, CirWord choice)
{
    CirError error;
    const bool is_good = choice.name == 0 || cir_choice_make(cir_name_text(choice.name),
                                                             (CirAny){0}, &(CirChoice){0}, &error);
    if (!is_good) {
        cir_shown_report(menu, choice.place, &error);
    }
    return is_good;
}

bool cir_shown_check_handlers(CirShownMenu *menu, const CirMenuDocument *document,
                              CirLocalScript *script)
{
    bool are_good = check_handler(menu, script, document->actions.on_open, 0);
    are_good &= check_handler(menu, script, document->actions.on_update, 1);
    are_good &= check_handler(menu, script, document->actions.on_close, 0);

    for (uint32_t i = 0; i < document->nodes.count; i++) {
        const CirWidgetActions *actions = &CIR_ITEMS(document->nodes)[i].actions;
        are_good &= check_choice(menu, actions->choice);
        for (uint32_t kind = 0; kind < CIR_MENU_EVENT_KIND_COUNT; kind++) {
            are_good &= check_handler(menu, script, actions->handlers[kind], WIDGET_ARGUMENTS);
        }
    }
    return are_good;
}

// Calling

static void report_failed_call(CirShownMenu *menu, CirPlace place)
{
    CirError error;
    if (cir_call_take_error(menu->service->context, &error)) {
        cir_shown_report(menu, place, &error);
    }
}

static void call(CirShownMenu *menu, const char *name, const CirAny *arguments, uint32_t count)
{
    const BuiltIn *built_in = find_built_in(name);
    const bool is_replaced = built_in != NULL && menu->script != NULL &&
                             cir_local_script_check_function(menu->script, name, count, NULL);

    if (file_to_open(name) != NULL) {
        cir_menu_open(menu->service->context, file_to_open(name));
    } else if (built_in != NULL && !is_replaced) {
        built_in->call(menu);
    } else if (menu->script != NULL) {
        cir_local_script_call(menu->script, name, arguments, count);
    }
}

void cir_shown_call(CirShownMenu *menu, CirWord handler, const CirAny *arguments, uint32_t count)
{
    if (handler.name == 0) {
        return;
    }

    CirShownMenu *outer = cir_shown_enter(menu);
    if (menu->service->depth > DEEPEST_CALL) {
        cir_call_fail(menu->service->context, CIR_ERROR_LIMIT,
                      "menus keep opening each other from their handlers");
    } else {
        call(menu, cir_name_text(handler.name), arguments, count);
    }
    cir_shown_leave(menu, outer);
    report_failed_call(menu, handler.place);
}

bool cir_widget_is_editable(const CirWidget *widget)
{
    const CirWidgetKind *kind = widget->kind;
    return kind->handle != NULL && (kind->value_type != NULL || kind == &cir_drop_down_kind);
}

// Moving through a list, or typing, is not yet choosing.
static CirMenuEventKind choosing_event(const CirWidget *widget)
{
    if (!cir_widget_is_editable(widget)) {
        return CIR_MENU_CLICK;
    }
    const bool needs_confirming =
        widget->kind == &cir_list_kind || widget->kind == &cir_text_field_kind;
    return needs_confirming ? CIR_MENU_SUBMIT : CIR_MENU_CHANGE;
}

static void choose(CirShownMenu *menu, const CirWidget *widget)
{
    CirContext *context = menu->service->context;
    const CirWord choice = widget->node->actions.choice;
    const char *name = cir_name_text(choice.name);

    // A mouse moves more often than the game ticks, and only where it has got to matters.
    if (widget->kind == &cir_slider_kind) {
        cir_input_withdraw_choice(context, name, menu->player);
    }
    cir_input_choose(context, name, widget->value, menu->player);
    report_failed_call(menu, choice.place);
}

static void call_for_widget(CirShownMenu *menu, CirWord handler, const CirWidget *widget)
{
    const CirAny arguments[WIDGET_ARGUMENTS] = {
        widget->value,
        cir_any_spell((CirAny){&cir_type_name, {.name = widget->common.id}}),
        {&cir_type_int, {.integer = (int32_t)menu->player}},
        {&cir_type_int, {.integer = widget->row}},
    };
    cir_shown_call(menu, handler, arguments, WIDGET_ARGUMENTS);
}

static void handle(CirShownMenu *menu, CirMenuEvent event)
{
    const CirWidget *widget = event.widget;
    const CirWidgetActions *actions = &widget->node->actions;
    const bool ends_typing = event.kind == CIR_MENU_BACK || event.kind == CIR_MENU_SUBMIT;
    if (ends_typing && menu == menu->service->pointer.typed_in) {
        cir_menus_stop_typing(menu->service);
    }

    if (event.kind == CIR_MENU_CHANGE) {
        cir_shown_write_binding(menu, widget);
    }
    if (actions->choice.name != 0 && event.kind == choosing_event(widget)) {
        choose(menu, widget);
    }

    if (actions->handlers[event.kind].name != 0) {
        call_for_widget(menu, actions->handlers[event.kind], widget);
    } else if (event.kind == CIR_MENU_BACK && menu->role == CIR_ROLE_OPEN) {
        cir_shown_close(menu);
    }
}

void cir_shown_dispatch(CirShownMenu *menu)
{
    if (menu->tree == NULL || menu->service->depth > 0) {
        return;
    }

    // Handlers that keep setting each other off are left some for the next frame.
    CirMenuEvent event;
    for (uint32_t i = 0; i < MOST_EVENTS_AT_ONCE && menu->life != CIR_LIFE_OVER &&
                         cir_menu_tree_next_event(menu->tree, &event);
         i++) {
        handle(menu, event);
    }
}
