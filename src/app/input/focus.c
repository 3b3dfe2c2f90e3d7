// The focus stack.
#include <stdio.h>

#include "app/input/hub.h"
#include "app/input/input.h"

void cir_focus_add(CirContext *context, CirFocusLayer *layer)
{
    CirInputHub *hub = cir_hub(context);
    if (hub == NULL) {
        return;
    }

    CirFocusLayer **link = &hub->top_layer;
    while (*link != NULL && (*link)->level > layer->level) {
        link = &(*link)->below;
    }
    layer->below = *link;
    *link = layer;
}

void cir_focus_remove(CirContext *context, CirFocusLayer *layer)
{
    CirInputHub *hub = cir_hub(context);
    if (hub == NULL) {
        return;
    }

    CirFocusLayer **link = &hub->top_layer;
    while (*link != NULL && *link != layer) {
        link = &(*link)->below;
    }
    if (*link != NULL) {
        *link = layer->below;
    }
    layer->has_focus = false;
}

CirFocusLayer *cir_focus_top(CirContext *context)
{
    const CirInputHub *hub = cir_hub(context);
    return hub == NULL ? NULL : hub->top_layer;
}

void cir_hub_release_all(CirInputHub *hub)
{
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        cir_seat_release_all(&hub->seats[i]);
        cir_seat_release_all(&hub->menus.seats[i]);
    }
}

void cir_focus_set(CirContext *context, CirFocusLayer *layer, bool has_focus)
{
    CirInputHub *hub = cir_hub(context);
    if (hub == NULL || layer->has_focus == has_focus) {
        return;
    }

    layer->has_focus = has_focus;
    hub->focus_moves++;
    hub->composition[0] = '\0';
    if (has_focus) {
        cir_hub_release_all(hub);
    }
}

bool cir_event_is_release(const CirEvent *event)
{
    const bool has_two_states = event->kind == CIR_EVENT_KEY || event->kind == CIR_EVENT_BUTTON;
    return has_two_states ? !event->is_down : event->kind == CIR_EVENT_PAD && event->value == 0;
}

static bool offer_to_layers(CirContext *context, const CirInputHub *hub, const CirEvent *event)
{
    for (const CirFocusLayer *layer = hub->top_layer; layer != NULL; layer = layer->below) {
        if (layer->take != NULL && layer->take(context, layer->data, event)) {
            return true;
        }
    }
    return false;
}

// A drifting stick or a nudged mouse does not count.
static void note_device(CirInputHub *hub, const CirEvent *event)
{
    const bool has_two_states = event->kind == CIR_EVENT_KEY || event->kind == CIR_EVENT_BUTTON;
    if (has_two_states && event->is_down) {
        hub->uses_controller[event->player] = false;
    } else if (event->kind == CIR_EVENT_PAD && event->value >= CIR_PAD_PRESS_POINT) {
        hub->uses_controller[event->player] = true;
    }
}

void cir_focus_send(CirContext *context, const CirEvent *event)
{
    CirInputHub *hub = cir_hub_for_player(context, event->player);
    if (hub == NULL || (event->kind == CIR_EVENT_TEXT && hub->drops_text)) {
        return;
    }

    note_device(hub, event);

    const uint32_t moves_before = hub->focus_moves;
    const bool is_taken = offer_to_layers(context, hub, event);
    if (event->kind == CIR_EVENT_KEY) {
        hub->drops_text = event->is_down && hub->focus_moves != moves_before;
    }

    const CirBindings *bindings = cir_hub_bindings(context, hub);
    const CirVec2 picture = cir_hub_picture(context);
    if (!is_taken || cir_event_is_release(event)) {
        CirEvent filtered = *event;
        cir_pointer_filter(&hub->pointer, &filtered);
        cir_seat_add_event(&hub->seats[event->player], bindings, &filtered, picture);
    }
    if (cir_event_is_release(event)) {
        cir_seat_add_event(&hub->menus.seats[event->player], bindings, event, picture);
    }

    if (event->kind == CIR_EVENT_TEXT || event->kind == CIR_EVENT_COMPOSITION) {
        const char *unfinished = event->kind == CIR_EVENT_TEXT ? "" : event->text;
        snprintf(hub->composition, sizeof hub->composition, "%s", unfinished);
    }
}
