#include "app/net/looks/match_menus.h"

#include "app/engine.h"
#include "cirrate/focus.h"
#include "cirrate/menu.h"
#include "cirrate/net.h"
#include "cirrate/service.h"

static const CirType switch_type = {CIR_ENUM("net_menus", "auto", "always", "never")};

typedef enum Switch {
    SWITCH_AUTO,
    SWITCH_ALWAYS,
    SWITCH_NEVER,
} Switch;

static const CirVariableDesc menus_variable = {
    .name = "net.menus",
    .doc = "Whether a match shows its chat, and F2 opens its menu. `auto` is in a window.",
    .initial = {&switch_type, {.natural = SWITCH_AUTO}},
};

static const char chat_file[] = "core/menus/chat.menu";
static const char network_file[] = "core/menus/network.menu";

typedef struct MatchMenus {
    const CirVariable *choice;
    CirFocusLayer layer;
    bool shows_chat;
} MatchMenus;

// They outlast a match that has ended badly, to say why and to offer another try.
static bool are_wanted(CirContext *context, const MatchMenus *menus)
{
    const Switch choice = menus->choice->value.natural;
    const bool is_on =
        choice == SWITCH_AUTO ? context->engine->display.window != NULL : choice == SWITCH_ALWAYS;
    return is_on && cir_net_status(context)->phase != CIR_NET_IDLE;
}

static bool take_event(CirContext *context, void *data, const CirEvent *event)
{
    if (event->kind != CIR_EVENT_KEY || event->key != CIR_KEY_F2 || !are_wanted(context, data)) {
        return false;
    }
    if (!event->is_down || event->is_repeat) {
        return true;
    }

    if (cir_menu_is_open(context, network_file)) {
        cir_menu_close(context, network_file);
    } else {
        cir_menu_open(context, network_file);
    }
    return true;
}

// It asks in every frame, since a restart takes all menus away.
static void follow_match(CirContext *context, void *data)
{
    MatchMenus *menus = data;
    const bool is_wanted = are_wanted(context, menus);
    if (is_wanted) {
        cir_menu_show(context, chat_file);
    } else if (menus->shows_chat) {
        cir_menu_hide(context, chat_file);
    }
    menus->shows_chat = is_wanted;
}

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)desc;
    (void)error;

    MatchMenus *menus = data;
    menus->choice = cir_variables_find(context->variables, menus_variable.name);
    menus->layer = (CirFocusLayer){.level = CIR_FOCUS_MENU + 2, .data = menus, .take = take_event};
    cir_focus_add(context, &menus->layer);
    return true;
}

static void destroy(CirContext *context, void *data)
{
    MatchMenus *menus = data;
    cir_focus_remove(context, &menus->layer);
}

static const CirService match_menus_service = {
    .name = "match menus",
    .size = sizeof(MatchMenus),
    .create = create,
    .destroy = destroy,
    .between_ticks = follow_match,
};

const CirModule cir_match_menus_module = {
    .name = "match_menus",
    .services = CIR_ALL(CirService, &match_menus_service),
    .variables = CIR_ALL(CirVariableDesc, &menus_variable),
};
