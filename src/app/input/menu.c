// The focus layer of a game's menus. It has seats of its own, whose records last one frame.
#include "cirrate/menu.h"

#include <string.h>

#include "app/engine.h"
#include "app/input/hub.h"
#include "cirrate/api_table.h"
#include "platform/clock.h"
#include "world/world.h"

#define LONGEST_FRAME_SECONDS 0.1

static bool take(CirContext *context, void *data, const CirEvent *event)
{
    CirMenus *menus = data;
    if (menus->count == 0) {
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

static float measure_frame(CirContext *context, CirMenus *menus)
{
    if (context->engine->display.window == NULL) {
        return (float)cir_world_tick_seconds(context->world);
    }

    const double now = cir_clock_seconds();
    const double seconds = CIR_MIN(now - menus->taken_at, LONGEST_FRAME_SECONDS);
    menus->taken_at = now;
    return (float)seconds;
}

void cir_menus_begin_frame(CirContext *context, CirInputHub *hub)
{
    CirMenus *menus = &hub->menus;
    if (menus->count == 0) {
        memset(menus->this_frame, 0, sizeof menus->this_frame);
        return;
    }

    const CirBindings *bindings = cir_hub_bindings(context, hub);
    const float seconds = measure_frame(context, menus);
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

static void menu_open(CirContext *context, const char *name)
{
    CirInputHub *hub = cir_hub(context);
    if (hub == NULL) {
        return;
    }

    CirMenus *menus = &hub->menus;
    if (name[0] == '\0' || strlen(name) > CIR_MAX_MENU_NAME) {
        cir_call_fail(context, CIR_ERROR_VALUE, "a menu's name must be 1 to %d bytes long",
                      CIR_MAX_MENU_NAME);
        return;
    }
    if (menus->count == CIR_MAX_MENUS) {
        cir_call_fail(context, CIR_ERROR_LIMIT,
                      "cannot open \"%s\" over %d other menus; close one first", name,
                      CIR_MAX_MENUS);
        return;
    }

    for (uint32_t i = 0; menus->count == 0 && i < CIR_MAX_PLAYERS; i++) {
        cir_seat_clear(&menus->seats[i]);
        hand_cursor(&hub->seats[i].record, &menus->seats[i].record);
        menus->this_frame[i] = menus->seats[i].record;
    }
    memcpy(menus->names[menus->count++], name, strlen(name) + 1);
    forget_presses(menus);
    cir_focus_set(context, &menus->layer, true);
}

static void menu_close(CirContext *context)
{
    CirInputHub *hub = cir_hub(context);
    if (hub == NULL || hub->menus.count == 0) {
        return;
    }

    CirMenus *menus = &hub->menus;
    menus->count--;
    for (uint32_t i = 0; menus->count == 0 && i < CIR_MAX_PLAYERS; i++) {
        hand_cursor(&menus->seats[i].record, &hub->seats[i].record);
    }
    forget_presses(menus);
    cir_focus_set(context, &menus->layer, menus->count > 0);
}

static const char *menu_top(CirContext *context)
{
    const CirInputHub *hub = cir_hub(context);
    return hub == NULL || hub->menus.count == 0 ? "" : hub->menus.names[hub->menus.count - 1];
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

CIR_API_DEFINE(cir_menu_api, CIR_MENU_API);
