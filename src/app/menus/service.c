// Puts the menu service together, and takes its menus through each frame.
#include "app/menus/service.h"

#include "app/engine.h"
#include "app/input/input.h"
#include "app/menus/menus.h"
#include "cirrate/menu.h"
#include "play/player/audience.h"
#include "play/player/rig.h"
#include "ui/menu/navigation/navigation.h"
#include "ui/paint.h"
#include "world/world.h"

// Longer than any transition.
#define FOR_EVER_SECONDS 1000.0f

enum {
    MOST_TICKS_TO_CATCH_UP = 16
};

static const CirVariableDesc zoom_variable = {
    .name = "menu.zoom",
    .doc = "How much larger than their authors made them the player wants menus and HUDs.",
    .initial = {&cir_type_float, {.number = 1}},
    .min = 0.5,
    .max = 3,
};

static bool has_pictures(const CirMenuService *service)
{
    return service->context->engine->display.gpu != NULL;
}

CirVec2 cir_shown_size(const CirShownMenu *menu)
{
    CirContext *context = menu->service->context;
    if (menu->role == CIR_ROLE_SURFACE) {
        CirSprite sprite;
        cir_sprite_find(context, menu->texture, 0, &sprite);
        return (CirVec2){{sprite.size[0], sprite.size[1]}};
    }

    const CirWindowSize size = cir_display_size(&context->engine->display);
    return (CirVec2){{(float)size.width, (float)size.height}};
}

// A player's HUD keeps to that player's part of a split screen, even as it fades after its entity.
static CirVec4 share_of_screen(const CirShownMenu *menu)
{
    CirContext *context = menu->service->context;
    if (menu->role != CIR_ROLE_HUD || cir_entity_is_null(menu->entity) ||
        !cir_entity_exists(context, menu->entity)) {
        return menu->tree->share;
    }

    const CirPlayer *owner = cir_player_above(context, menu->entity);
    return owner == NULL ? (CirVec4){0} : cir_rigs_share_of_player(context, owner->index);
}

static void update_tree(CirShownMenu *menu, float seconds)
{
    CirMenuView view = {.size = cir_shown_size(menu), .share = share_of_screen(menu)};
    const CirWindow *window = menu->service->context->engine->display.window;
    if (menu->role != CIR_ROLE_SURFACE) {
        view.zoom = menu->service->zoom->value.number;
        view.display_scale = window == NULL ? 1 : cir_window_display_scale(window);
    }

    // Only loading.c may take a new version, since it has the script to check it against.
    if (cir_menu_tree_pending(menu->tree) != NULL) {
        cir_menu_tree_refuse(menu->tree);
    }
    cir_menu_tree_update(menu->tree, &view, seconds);
}

static bool is_update_due(const CirShownMenu *menu)
{
    const CirContext *context = menu->service->context;
    return menu->updated_frame != context->engine->frame_count ||
           menu->updated_tick != cir_world_tick(context->world);
}

// At most once for each frame and tick, however often it is asked.
static void update_script(CirShownMenu *menu)
{
    if (!is_update_due(menu) || menu->life != CIR_LIFE_SHOWING || !cir_shown_has_widgets(menu)) {
        return;
    }

    CirMenuService *service = menu->service;
    const uint64_t tick = cir_world_tick(service->context->world);
    const uint64_t ticks = tick > menu->updated_tick ? tick - menu->updated_tick : 0;
    menu->updated_frame = service->context->engine->frame_count;
    menu->updated_tick = tick;
    for (uint64_t i = 0; menu->script != NULL && i < CIR_MIN(ticks, MOST_TICKS_TO_CATCH_UP); i++) {
        CirShownMenu *outer = cir_shown_enter(menu);
        cir_local_script_pass_tick(menu->script);
        cir_shown_leave(menu, outer);
    }

    const CirAny seconds = {&cir_type_float, {.number = service->seconds}};
    cir_shown_call(menu, menu->tree->document->actions.on_update, &seconds, 1);
}

void cir_shown_lay_out(CirShownMenu *menu)
{
    cir_shown_read_bindings(menu);
    update_tree(menu, has_pictures(menu->service) ? 0 : FOR_EVER_SECONDS);
}

void cir_shown_refresh(CirShownMenu *menu)
{
    CirMenuService *service = menu->service;
    if (service->binding_depth > 0) {
        return;
    }

    cir_shown_start(menu);
    if (menu->tree == NULL || service->depth > 0) {
        return;
    }

    // A tool may have changed anything. A `draw` that sets many widgets must not pay for each.
    if (service->context->phase == CIR_PHASE_DRAW && !is_update_due(menu)) {
        return;
    }

    update_script(menu);
    cir_shown_lay_out(menu);
    if (menu == cir_menus_keyboard_owner(service)) {
        cir_menu_navigation_update(menu->tree, 0);
    }
    cir_shown_dispatch(menu);
}

static void finish(CirShownMenu *menu)
{
    if (menu->life == CIR_LIFE_CLOSED) {
        menu->life = CIR_LIFE_FADING;
        if (cir_shown_has_widgets(menu)) {
            cir_shown_call(menu, menu->tree->document->actions.on_close, NULL, 0);
            cir_widget_set_visible(menu->tree->root, false);
        }
    }

    const CirMenuService *service = menu->service;
    const bool is_watched = has_pictures(service) && !service->context->engine->is_stepping;
    if (!is_watched || !cir_shown_has_widgets(menu) || !cir_menu_tree_is_seen(menu->tree)) {
        menu->life = CIR_LIFE_OVER;
    }
}

static bool is_pause_wanted(const CirMenuService *service)
{
    for (uint32_t i = 0; i < service->shown.count; i++) {
        const CirShownMenu *menu = service->shown.items[i];
        if (menu->life == CIR_LIFE_SHOWING && cir_shown_has_widgets(menu) &&
            menu->tree->document->actions.pause) {
            return true;
        }
    }
    return false;
}

// A pause that someone else has made, before or since, is theirs to end.
static void follow_pause(CirMenuService *service)
{
    CirTimeline *timeline = &service->context->engine->timeline;
    const bool is_wanted =
        is_pause_wanted(service) && !cir_timeline_is_replaying(timeline) && !timeline->is_shared;
    if (is_wanted && !service->has_paused && !timeline->is_held) {
        service->has_paused = true;
        timeline->is_held = true;
        timeline->is_held_by_game = true;
    } else if (!is_wanted && service->has_paused) {
        service->has_paused = false;
        timeline->is_held &= !timeline->is_held_by_game;
    }
}

void cir_menus_serve(CirMenuService *service)
{
    if (service->depth > 0) {
        return;
    }

    // Those that a handler opens meanwhile get their turn too. There is a limit to how many.
    cir_menus_follow_components(service);
    for (uint32_t i = 0; i < service->shown.count; i++) {
        CirShownMenu *menu = service->shown.items[i];
        if (menu->life == CIR_LIFE_SHOWING) {
            cir_shown_start(menu);
            cir_shown_follow_edits(menu);
            cir_shown_dispatch(menu);
        }
    }
    for (uint32_t i = 0; i < service->shown.count; i++) {
        if (service->shown.items[i]->life != CIR_LIFE_SHOWING) {
            finish(service->shown.items[i]);
        }
    }

    // The canvas may be holding a menu's quads until this picture has started.
    if (service->context->phase != CIR_PHASE_DRAW) {
        cir_menus_sweep(service);
    }
    follow_pause(service);
    cir_menus_follow_caret(service);
}

static void between_ticks(CirContext *context, void *data)
{
    CirMenuService *service = data;
    cir_menus_serve(service);

    // A step draws nothing, but a test should see the same calls as a player's frames make.
    for (uint32_t i = 0; context->engine->is_stepping && i < service->shown.count; i++) {
        update_script(service->shown.items[i]);
    }
}

// With no window, a paused game is drawn only when asked, which would leave a menu half faded in.
static float transition_seconds(const CirMenuService *service)
{
    const CirEngine *engine = service->context->engine;
    const bool is_still = engine->display.window == NULL && engine->timeline.is_held;
    return is_still ? FOR_EVER_SECONDS : service->seconds;
}

static void advance(CirShownMenu *menu)
{
    CirMenuService *service = menu->service;
    update_script(menu);
    if (menu->life == CIR_LIFE_SHOWING) {
        cir_shown_read_bindings(menu);
    }

    // With no picture, no font is loaded until someone asks where things are.
    if (has_pictures(service)) {
        if (menu == cir_menus_keyboard_owner(service)) {
            cir_menu_navigation_update(menu->tree, service->seconds);
            cir_shown_dispatch(menu);
        }
        update_tree(menu, transition_seconds(service));
    }
}

static uint32_t find_lowest_seen(const CirMenuService *service, bool *is_covered)
{
    for (uint32_t i = service->shown.count; i-- > 0;) {
        const CirShownMenu *menu = service->shown.items[i];
        if (menu->role == CIR_ROLE_OPEN && menu->life == CIR_LIFE_SHOWING &&
            cir_shown_has_widgets(menu) && menu->tree->document->actions.covers) {
            *is_covered = true;
            return i;
        }
    }
    return 0;
}

static void show_each(CirMenuService *service, CirMenuRole role, uint32_t first)
{
    for (uint32_t i = first; i < service->shown.count; i++) {
        const CirShownMenu *menu = service->shown.items[i];
        if (menu->role == role && menu->life != CIR_LIFE_OVER && cir_shown_has_widgets(menu)) {
            const CirCanvasTarget target = {menu->tree->document->actions.layer, menu->texture};
            cir_canvas_show_list(service->context, &menu->tree->list, target);
        }
    }
}

static void draw(CirContext *context, void *data)
{
    CirMenuService *service = data;
    service->seconds = cir_input_measure_frame(context, &service->last_frame);
    cir_menus_serve(service);
    if (service->shown.count == 0) {
        return;
    }

    cir_menus_follow_pointer(service);
    for (uint32_t i = 0; i < service->shown.count; i++) {
        CirShownMenu *menu = service->shown.items[i];
        if (menu->tree != NULL && menu->life != CIR_LIFE_OVER) {
            advance(menu);
        }
    }
    if (!has_pictures(service)) {
        return;
    }

    bool is_covered = false;
    const uint32_t lowest = find_lowest_seen(service, &is_covered);
    show_each(service, CIR_ROLE_SURFACE, 0);
    if (!is_covered) {
        show_each(service, CIR_ROLE_HUD, 0);
    }
    show_each(service, CIR_ROLE_OPEN, lowest);
}

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)desc;
    (void)error;
    CirMenuService *service = data;
    *service = (CirMenuService){
        .context = context,
        .layer = {.level = CIR_FOCUS_MENU + 1, .data = service, .take = cir_menus_take_event},
        .zoom = cir_variables_find(context->variables, zoom_variable.name),
        .seconds = 1.0f / 60,
        .reported = {.heap = context->heap},
        .text = {.heap = context->heap},
        .json = {.heap = context->heap},
        .tree = {.heap = context->heap},
    };
    cir_focus_add(context, &service->layer);
    return true;
}

static void end_all(CirMenuService *service)
{
    service->pointer = (CirMenuPointer){0};
    for (uint32_t i = 0; i < service->shown.count; i++) {
        service->shown.items[i]->life = CIR_LIFE_OVER;
    }
}

static void destroy(CirContext *context, void *data)
{
    CirMenuService *service = data;
    end_all(service);
    cir_menus_sweep(service);
    CIR_ARRAY_FREE(context->heap, service->shown);
    cir_map_free(&service->reported);
    cir_buffer_free(&service->text);
    cir_buffer_free(&service->json);
    cir_arena_free(&service->tree);
}

static const CirService menu_service = {
    .name = "menus",
    .size = sizeof(CirMenuService),
    .create = create,
    .destroy = destroy,
    .between_ticks = between_ticks,
    .draw = draw,
};

CirMenuService *cir_menu_service(CirContext *context)
{
    CirMenuService *service = cir_service_data(context, &menu_service);
    if (service == NULL) {
        cir_call_fail(context, CIR_ERROR_ACCESS, "this world is not being run by an engine");
    }
    return service;
}

void cir_menus_clear(CirContext *context)
{
    CirMenuService *service = cir_service_data(context, &menu_service);
    if (service != NULL) {
        end_all(service);
        follow_pause(service);
        cir_focus_set(context, &service->layer, false);
        cir_input_follow_menus(context, false);
    }
}

void cir_menus_drop_scripts(CirContext *context)
{
    const CirMenuService *service = cir_service_data(context, &menu_service);
    for (uint32_t i = 0; service != NULL && i < service->shown.count; i++) {
        CirShownMenu *menu = service->shown.items[i];
        if (menu->script != NULL || menu->waiting_script != NULL) {
            cir_local_script_destroy(menu->script);
            cir_local_script_destroy(menu->waiting_script);
            menu->script = NULL;
            menu->waiting_script = NULL;
            menu->version = 0;
        }
    }
}

const CirModule cir_menus_module = {
    .name = "menus",
    .resource_types = CIR_ALL(CirResourceType, &cir_menu_resource, &cir_style_resource),
    .components = CIR_ALL(CirComponentType, &cir_menu_component),
    .services = CIR_ALL(CirService, &menu_service),
    .variables = CIR_ALL(CirVariableDesc, &zoom_variable),
    .apis = CIR_ALL(CirApi, &cir_menu_api, &cir_menu_widget_api),
};
