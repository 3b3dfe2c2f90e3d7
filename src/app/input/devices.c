// Opens the devices that are wanted, and passes their events to the focus stack.
#include "app/engine.h"
#include "app/input/hub.h"
#include "app/input/input.h"
#include "app/net/seats.h"
#include "base/log.h"
#include "base/name.h"
#include "cirrate/action.h"
#include "cirrate/api_table.h"
#include "fx/cues.h"

typedef enum ControllerUse {
    CONTROLLERS_AUTO,
    CONTROLLERS_ON,
    CONTROLLERS_OFF,
} ControllerUse;

static const CirType controller_use_type = {CIR_ENUM("controller_use", "auto", "on", "off")};

const CirVariableDesc cir_controller_use_variable = {
    .name = "input.controllers",
    .doc = "Whether game controllers are read. `auto`: in a window, if the game uses one.",
    .initial = {&controller_use_type, {.natural = CONTROLLERS_AUTO}},
};

const CirVariableDesc cir_several_mice_variable = {
    .name = "input.several_mice",
    .doc = "Whether each mouse is a player with a cursor, in the order that they are first used.",
    .initial = {&cir_type_bool, {.boolean = false}},
};

void cir_devices_init(CirContext *context, CirDevices *devices)
{
    const CirVariables *variables = context->variables;
    devices->controller_use = cir_variables_find(variables, cir_controller_use_variable.name);
    devices->several_mice = cir_variables_find(variables, cir_several_mice_variable.name);
}

void cir_devices_close(CirDevices *devices)
{
    cir_mice_destroy(devices->mice);
    cir_controllers_destroy(devices->controllers);
}

static bool wants_controllers(CirContext *context, CirInputHub *hub)
{
    const CirDevices *devices = &hub->devices;
    const ControllerUse use = devices->controller_use->value.natural;
    if (use != CONTROLLERS_AUTO) {
        return use == CONTROLLERS_ON;
    }

    // Looking for controllers is slow, so the first picture does not wait for it.
    return context->engine->display.window != NULL && devices->has_polled &&
           (devices->game_uses_controller || hub->uses_stock ||
            cir_hub_bindings(context, hub)->uses_controller);
}

static void follow_controllers(CirContext *context, CirInputHub *hub)
{
    CirDevices *devices = &hub->devices;
    const bool is_wanted = wants_controllers(context, hub);
    if (is_wanted == devices->has_tried_controllers) {
        return;
    }

    devices->has_tried_controllers = is_wanted;
    CirError error;
    if (!is_wanted) {
        cir_controllers_destroy(devices->controllers);
        devices->controllers = NULL;
        cir_hub_release_all(hub);
    } else if ((devices->controllers = cir_controllers_create(context->heap, &error)) == NULL) {
        cir_log(CIR_LOG_WARNING, "%s", error.message);
    }
}

static void follow_mice(CirContext *context, CirInputHub *hub)
{
    CirDevices *devices = &hub->devices;
    const CirWindow *window = context->engine->display.window;
    const bool is_wanted = window != NULL && devices->several_mice->value.boolean;
    if (is_wanted == devices->has_tried_mice) {
        return;
    }

    devices->has_tried_mice = is_wanted;
    cir_hub_release_all(hub);
    CirError error;
    if (!is_wanted) {
        cir_mice_destroy(devices->mice);
        devices->mice = NULL;
    } else if ((devices->mice = cir_mice_create(context->heap, window, &error)) == NULL) {
        cir_log(CIR_LOG_WARNING, "%s", error.message);
    }
}

static bool is_from_mouse(const CirEvent *event)
{
    return event->kind == CIR_EVENT_BUTTON || event->kind == CIR_EVENT_MOTION ||
           event->kind == CIR_EVENT_WHEEL;
}

// With `skips_mouse`, leaves out the desktop's one pointer, which all the mice move together.
static bool poll_window(CirContext *context, CirInputHub *hub, bool skips_mouse)
{
    bool is_open = true;
    for (CirWindowEvent event; cir_display_next_event(&context->engine->display, &event);) {
        is_open = is_open && event.kind != CIR_WINDOW_CLOSE;
        if (event.kind == CIR_WINDOW_FOCUS_LOST) {
            cir_hub_release_all(hub);
        }
        if (event.kind == CIR_WINDOW_INPUT && !(skips_mouse && is_from_mouse(&event.input))) {
            cir_focus_send(context, &event.input);
        }
    }
    return is_open;
}

// Whether a layer that is not the game's own, such as the console, has the focus.
static bool tool_has_focus(const CirInputHub *hub)
{
    for (const CirFocusLayer *layer = hub->top_layer; layer != NULL; layer = layer->below) {
        if (layer->has_focus && layer != &hub->menus.layer && layer != &hub->listener) {
            return true;
        }
    }
    return false;
}

bool cir_input_poll(CirContext *context, bool is_paused)
{
    CirInputHub *hub = cir_hub(context);
    CirDevices *devices = &hub->devices;
    CirDisplay *display = &context->engine->display;
    follow_controllers(context, hub);
    follow_mice(context, hub);
    devices->has_polled = true;

    const bool splits_mice = devices->mice != NULL && !is_paused && !tool_has_focus(hub);
    const bool is_open = poll_window(context, hub, splits_mice);
    for (CirEvent event; cir_controllers_poll(devices->controllers, &event);) {
        cir_focus_send(context, &event);
    }
    for (CirEvent event; cir_mice_poll(devices->mice, &event);) {
        if (splits_mice) {
            cir_focus_send(context, &event);
        }
    }

    // An input method may swallow keys, so text is on only while someone wants it.
    const bool has_tool = tool_has_focus(hub);
    const bool game_has_focus = !has_tool && !hub->menus.layer.has_focus;
    const bool wants_mouse = cir_pointer_is_wanted(&hub->pointer);
    const bool has_mouse = splits_mice || (wants_mouse && game_has_focus && !is_paused);
    cir_display_apply(display, has_mouse, has_tool || hub->game_wants_text);

    // A layer has no caller to give the errors of its own calls to.
    CirError error;
    if (cir_call_take_error(context, &error)) {
        cir_diagnostics_add(context->diagnostics, &error);
    }
    return is_open;
}

void cir_input_use_controllers(CirContext *context)
{
    cir_hub(context)->devices.game_uses_controller = true;
}

// NULL while there are none, and for a player at another machine. Asking has them looked for.
static CirControllers *controllers_for(CirContext *context, uint32_t player, uint32_t *seat)
{
    CirInputHub *hub = cir_hub_for_player(context, player);
    if (hub == NULL) {
        return NULL;
    }

    hub->devices.game_uses_controller = true;
    return cir_seat_of_player(context, player, seat) ? hub->devices.controllers : NULL;
}

static void controller_rumble(CirContext *context, float low, float high, float seconds,
                              uint32_t player)
{
    const CirEffectCue cue = {.key = cir_name_hash("controller.rumble") + player};
    if (!context->awaits_load && cir_cue_is_due(context, cue)) {
        uint32_t seat = 0;
        CirControllers *controllers = controllers_for(context, player, &seat);
        cir_controllers_rumble(controllers, seat, low, high, seconds);
    }
}

static const char *controller_name(CirContext *context, uint32_t player)
{
    uint32_t seat = 0;
    CirControllers *controllers = controllers_for(context, player, &seat);
    const char *name = cir_controllers_name(controllers, seat);
    return name == NULL ? "" : name;
}

static bool controller_is_in_use(CirContext *context, uint32_t player)
{
    const CirInputHub *hub = cir_hub_for_player(context, player);
    return hub != NULL && hub->uses_controller[player];
}

static void controller_swap(CirContext *context, uint32_t player, uint32_t other)
{
    uint32_t seat = 0;
    uint32_t other_seat = 0;
    CirControllers *controllers = controllers_for(context, player, &seat);
    if (controllers_for(context, other, &other_seat) != NULL) {
        cir_controllers_swap(controllers, seat, other_seat);
    }
}

CIR_API_DEFINE(cir_controller_api, CIR_CONTROLLER_API);
