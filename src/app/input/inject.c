// Input with no device behind it.
#include "cirrate/inject.h"

#include <string.h>
#include <utf8proc.h>

#include "app/input/hub.h"
#include "app/input/input.h"
#include "cirrate/api_table.h"

// NULL after failing the call.
static CirInputHub *begin(CirContext *context, uint32_t player)
{
    CirInputHub *hub = cir_hub_for_player(context, player);
    if (hub != NULL) {
        hub->has_injection = true;
        hub->injected_seats |= 1u << player;
    }
    return hub;
}

static void send(CirContext *context, CirEvent event)
{
    if (begin(context, event.player) != NULL) {
        cir_focus_send(context, &event);
    }
}

static void inject_action(CirContext *context, const char *name, bool down, uint32_t player)
{
    CirInputHub *hub = begin(context, player);
    uint32_t action = 0;
    if (hub == NULL ||
        !cir_bindings_find_action(context, cir_hub_bindings(context, hub), name, &action)) {
        return;
    }

    CirSeat *seat = &hub->seats[player];
    const uint64_t mask = UINT64_C(1) << action;
    seat->injected_actions = down ? seat->injected_actions | mask : seat->injected_actions & ~mask;
    cir_seat_update_actions(seat, &hub->bindings);
}

static void inject_axis(CirContext *context, const char *name, float x, float y, uint32_t player)
{
    CirInputHub *hub = begin(context, player);
    const CirAxis *axis = cir_hub_find_axis(context, name);
    if (hub == NULL || axis == NULL) {
        return;
    }
    if (axis->dimensions == 1 && y != 0) {
        cir_call_fail(context, CIR_ERROR_VALUE, "the axis \"%s\" has one dimension, so y must be 0",
                      name);
        return;
    }

    const float values[] = {x, y};
    memcpy(&hub->seats[player].injected_axes[axis->first_value], values,
           axis->dimensions * sizeof(float));
}

static void inject_choice(CirContext *context, const char *name, CirAny value, uint32_t player)
{
    cir_input_choose(context, name, value, player);
}

// Notes a modifier key, and gives the CirModifier bits that are then in force.
static uint32_t follow_modifiers(CirInputHub *hub, CirKey key, bool is_down)
{
    // The left four, then the right four, are each in the order of CirModifier.
    if (key >= CIR_KEY_LEFT_CONTROL && key <= CIR_KEY_RIGHT_SUPER) {
        const uint32_t mask = 1u << (key - CIR_KEY_LEFT_CONTROL);
        hub->injected_modifiers =
            is_down ? hub->injected_modifiers | mask : hub->injected_modifiers & ~mask;
    }
    return (hub->injected_modifiers | hub->injected_modifiers >> 4) & 0xf;
}

// On a US layout.
static uint32_t character_of(CirKey key)
{
    if (key >= CIR_KEY_A && key <= CIR_KEY_9) {
        return (uint32_t)cir_control_name(key)[0];
    }
    if (key >= CIR_KEY_SPACE && key <= CIR_KEY_SLASH) {
        return (uint32_t) " -=[]\\;'`,./"[key - CIR_KEY_SPACE];
    }
    return 0;
}

static void inject_key(CirContext *context, CirKey key, bool down, uint32_t player)
{
    CirInputHub *hub = begin(context, player);
    if (hub == NULL) {
        return;
    }

    const CirEvent event = {
        .kind = CIR_EVENT_KEY,
        .player = player,
        .key = key,
        .character = character_of(key),
        .modifiers = follow_modifiers(hub, key, down),
        .is_down = down,
    };
    cir_focus_send(context, &event);
    hub->drops_text = false; // No text follows from this key.
}

static void send_at_cursor(CirContext *context, CirEvent event)
{
    const CirInputHub *hub = begin(context, event.player);
    if (hub != NULL) {
        const CirSeat *seats = hub->menus.layer.has_focus ? hub->menus.seats : hub->seats;
        event.position = seats[event.player].record.mouse_position;
        cir_focus_send(context, &event);
    }
}

static void inject_mouse_button(CirContext *context, CirMouseButton button, bool down,
                                uint32_t player)
{
    send_at_cursor(context,
                   (CirEvent){CIR_EVENT_BUTTON, player, .button = button, .is_down = down});
}

static void inject_mouse_position(CirContext *context, CirVec2 position, uint32_t player)
{
    send(context, (CirEvent){CIR_EVENT_MOTION, player, .position = position});
}

static void inject_mouse_motion(CirContext *context, CirVec2 motion, uint32_t player)
{
    send_at_cursor(context, (CirEvent){CIR_EVENT_MOTION, player, .delta = motion});
}

static void inject_mouse_wheel(CirContext *context, CirVec2 notches, uint32_t player)
{
    send_at_cursor(context, (CirEvent){CIR_EVENT_WHEEL, player, .delta = notches});
}

static void inject_text(CirContext *context, const char *text, uint32_t player)
{
    const uint8_t *bytes = (const uint8_t *)text;
    if (utf8proc_decompose(bytes, 0, NULL, 0, UTF8PROC_NULLTERM) < 0) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"text\" must be UTF-8");
        return;
    }
    send(context, (CirEvent){CIR_EVENT_TEXT, player, .text = text});
}

static void inject_reset(CirContext *context)
{
    CirInputHub *hub = cir_hub(context);
    if (hub == NULL) {
        return;
    }

    cir_input_restart(context);
    hub->injected_seats = 0;
    hub->injected_modifiers = 0;
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        cir_seat_clear(&hub->seats[i]);
    }
}

CIR_API_DEFINE(cir_inject_api, CIR_INJECT_API);
