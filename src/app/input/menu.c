// The focus layer of a game's menus. It has seats of its own, whose records last one frame.
#include "cirrate/menu.h"

#include <string.h>

#include "app/engine.h"
#include "app/input/hub.h"
#include "app/input/input.h"
#include "cirrate/api_table.h"
#include "platform/clock.h"
#include "world/world.h"

#define LONGEST_FRAME_SECONDS 0.1

static bool take(CirContext *context, void *data, const CirEvent *event)
{
    CirMenus *menus = data;
    if (!menus->layer.has_focus) {
        return false;
    }

    CirSeat *seat = &menus->seats[event->player];
    const CirBindings *bindings = cir_hub_bindings(context, cir_hub(context));
    cir_seat_add_event(seat, bindings, event, cir_hub_picture(context));

    // A key presses again as it repeats, though the actions that it is bound to do not.
    if (event->is_repeat && cir_buttons_have_key(&seat->record.held, event->key)) {
        cir_input_set_key(&seat->record, event->key, false);
        cir_input_set_key(&seat->record, event->key, true);
    }
    return true;
}

void cir_menus_init(CirContext *context, CirMenus *menus)
{
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        menus->seats[i].text.heap = context->heap;
    }

    menus->layer = (CirFocusLayer){.level = CIR_FOCUS_MENU, .data = menus, .take = take};
    cir_focus_add(context, &menus->layer);
}

float cir_input_measure_frame(CirContext *context, double *last_frame)
{
    if (context->engine->display.window == NULL) {
        return (float)cir_world_tick_seconds(context->world);
    }

    const double now = cir_clock_seconds();
    const double seconds = CIR_MIN(now - *last_frame, LONGEST_FRAME_SECONDS);
    *last_frame = now;
    return (float)seconds;
}

void cir_menus_begin_frame(CirContext *context, CirInputHub *hub)
{
    CirMenus *menus = &hub->menus;
    if (!menus->layer.has_focus) {
        memset(menus->this_frame, 0, sizeof menus->this_frame);
        return;
    }

    const CirBindings *bindings = cir_hub_bindings(context, hub);
    const float seconds = cir_input_measure_frame(context, &menus->taken_at);
    const CirVec2 picture = cir_hub_picture(context);
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        menus->this_frame[i] = cir_seat_take(&menus->seats[i], bindings, seconds, picture);
    }
}

static void hand_cursor(const CirInput *from, CirInput *to)
{
    to->mouse_position = from->mouse_position;
    to->mouse_point = from->mouse_point;
    to->flags = from->flags;
}

// The press that opens or closes one menu must not also act on the next that is drawn.
static void forget_presses(CirMenus *menus)
{
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        cir_input_next_tick(&menus->this_frame[i]);
    }
}

void cir_input_follow_menus(CirContext *context, bool is_any_open)
{
    CirInputHub *hub = cir_hub(context);
    CirMenus *menus = &hub->menus;
    const bool was_any_open = menus->layer.has_focus;

    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        if (is_any_open && !was_any_open) {
            cir_seat_clear(&menus->seats[i]);
            hand_cursor(&hub->seats[i].record, &menus->seats[i].record);
            menus->this_frame[i] = menus->seats[i].record;
        } else if (was_any_open && !is_any_open) {
            hand_cursor(&menus->seats[i].record, &hub->seats[i].record);
        }
    }

    // If it was Escape that opened the menu, the player did not mean to leave the game.
    hub->pointer.has_escaped &= !was_any_open;
    forget_presses(menus);
    cir_focus_set(context, &menus->layer, is_any_open);
}

void cir_input_seat_in_menu(CirContext *context, const CirEvent *event)
{
    take(context, &cir_hub(context)->menus, event);
}

static const CirInput *record_of(CirContext *context, uint32_t player)
{
    static const CirInput nothing;
    const CirInputHub *hub = cir_hub_for_player(context, player);
    return hub == NULL ? &nothing : &hub->menus.this_frame[player];
}

static bool menu_pressed(CirContext *context, const char *action, uint32_t player)
{
    return cir_hub_has_action(context, &record_of(context, player)->pressed, action);
}

static bool menu_held(CirContext *context, const char *action, uint32_t player)
{
    return cir_hub_has_action(context, &record_of(context, player)->held, action);
}

static CirVec2 menu_vector(CirContext *context, const char *name, uint32_t player)
{
    const CirAxis *axis = cir_hub_find_axis(context, name);
    return axis == NULL ? (CirVec2){0} : cir_axis_value(axis, record_of(context, player));
}

static bool menu_key(CirContext *context, CirKey key, uint32_t player)
{
    return cir_buttons_have_key(&record_of(context, player)->pressed, key);
}

static bool menu_clicked(CirContext *context, CirMouseButton button, uint32_t player)
{
    return cir_buttons_have_mouse(&record_of(context, player)->pressed, button);
}

static CirVec2 menu_cursor(CirContext *context, uint32_t player)
{
    return record_of(context, player)->mouse_position;
}

static const char *menu_text(CirContext *context, uint32_t player)
{
    return record_of(context, player)->text;
}

CIR_API_DEFINE(cir_menu_input_api, CIR_MENU_INPUT_API);
