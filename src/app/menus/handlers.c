// Turns what a player does to a widget into calls of handlers, and into choices.
#include "app/menus/service.h"

#include "app/input/input.h"
#include "cirrate/engine.h"
#include "cirrate/menu.h"
#include "cirrate/sound.h"
#include "script/local/convert.h"
#include "ui/menu/handlers.h"
#include "ui/menu/widgets/kinds.h"

enum {
    DEEPEST_CALL = 8,
    MOST_EVENTS_AT_ONCE = 1000,
};

// Checking

typedef struct Pair {
    CirShownMenu *menu;
    CirLocalScript *script;
} Pair;

static bool check_function(void *data, const char *name, uint32_t argument_count, CirError *error)
{
    const Pair *pair = data;
    return cir_local_script_check_function(pair->script, name, argument_count, error);
}

static void report_handler(void *data, CirPlace place, const CirError *error)
{
    const Pair *pair = data;
    cir_shown_report(pair->menu, place, error);
}

bool cir_shown_check_handlers(CirShownMenu *menu, const CirMenuDocument *document,
                              CirLocalScript *script)
{
    const CirHandlerCheck check = {
        .data = &(Pair){menu, script},
        .check_function = script == NULL ? NULL : check_function,
        .report = report_handler,
    };
    return cir_menu_check_handlers(document, &check);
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
    CirContext *context = menu->service->context;
    const CirBuiltInHandler built_in = cir_handler_find_built_in(name);
    const bool is_scripted =
        menu->script != NULL && (built_in == CIR_HANDLER_NOT_BUILT_IN ||
                                 cir_local_script_check_function(menu->script, name, count, NULL));

    if (built_in == CIR_HANDLER_OPEN) {
        cir_menu_open(context, cir_handler_file(name));
    } else if (is_scripted) {
        cir_local_script_call(menu->script, name, arguments, count);
    } else if (built_in == CIR_HANDLER_QUIT) {
        cir_engine_quit(context);
    } else if (built_in == CIR_HANDLER_CLOSE && cir_entity_is_null(menu->entity)) {
        // An entity's would only come straight back.
        cir_shown_close(menu);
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
    const CirAny arguments[CIR_HANDLER_ARGUMENTS] = {
        widget->value,
        cir_any_spell((CirAny){&cir_type_name, {.name = widget->common.id}}),
        {&cir_type_int, {.integer = (int32_t)menu->player}},
        {&cir_type_int, {.integer = widget->row}},
    };
    cir_shown_call(menu, handler, arguments, CIR_HANDLER_ARGUMENTS);
}

// The focus is heard to leave a widget, not to arrive, so that a menu opens in silence.
static void sound_event(CirShownMenu *menu, CirMenuEvent event)
{
    const CirMenuActions *actions = &menu->tree->document->actions;
    const bool is_sliding = event.widget->kind == &cir_slider_kind;
    const CirMenuEventKind using = is_sliding ? CIR_MENU_SUBMIT : choosing_event(event.widget);

    CirName sound = 0;
    if (event.kind == using && event.widget->kind != &cir_dialog_kind) {
        sound = actions->click_sound;
    } else if (event.kind == CIR_MENU_BLUR) {
        sound = actions->focus_sound;
    }
    if (sound == 0) {
        return;
    }

    CirSoundOptions options = {CIR_SOUND_DEFAULTS};
    options.settings.bus = CIR_BUS_MENU;
    cir_sound_play_flat(menu->service->context, cir_name_text(sound), &options);
    report_failed_call(menu, menu->tree->root->node->place);
}

static void handle(CirShownMenu *menu, CirMenuEvent event)
{
    const CirWidget *widget = event.widget;
    const CirWidgetActions *actions = &widget->node->actions;
    const bool ends_typing = event.kind == CIR_MENU_BACK || event.kind == CIR_MENU_SUBMIT;
    if (ends_typing && menu == menu->service->pointer.typed_in) {
        cir_menus_stop_typing(menu->service);
    }

    sound_event(menu, event);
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
