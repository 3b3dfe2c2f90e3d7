// Which menus are shown, and the functions that change that.
#include "app/menus/service.h"

#include "app/engine.h"
#include "app/input/input.h"
#include "base/name.h"
#include "cirrate/api_table.h"
#include "cirrate/menu.h"
#include "play/player/audience.h"

#include <string.h>

enum {
    MOST_OPEN = 16,
    MOST_IN_ALL = 256,
    LONGEST_OWN_NAME = 63,
};

static bool is_file(const char *name)
{
    return cir_path_has_extension(name, ".menu");
}

CirShownMenu *cir_menus_add(CirMenuService *service, CirName name, CirMenuRole role)
{
    CirContext *context = service->context;
    if (service->shown.count == MOST_IN_ALL) {
        cir_call_fail(context, CIR_ERROR_LIMIT,
                      "cannot show \"%s\", since %d menus are shown or closing already",
                      cir_name_text(name), MOST_IN_ALL);
        return NULL;
    }

    CirShownMenu *menu = cir_heap_allocate(context->heap, sizeof *menu);
    if (menu == NULL || !CIR_ARRAY_RESERVE(context->heap, service->shown, MOST_IN_ALL)) {
        cir_heap_free(context->heap, menu);
        cir_call_fail_memory(context);
        return NULL;
    }

    // Asking now, though nothing waits yet, blames a missing file on the line that named it.
    *menu = (CirShownMenu){service,
                           name,
                           role,
                           .sources = {.heap = context->heap},
                           .source_arena = {.heap = context->heap},
                           .reported = {.heap = context->heap}};
    if (is_file(cir_name_text(name))) {
        menu->file = cir_assets_acquire(context->assets, &cir_menu_resource, name);
    }

    menu->player = service->running == NULL ? 0 : service->running->player;
    service->shown.items[service->shown.count++] = menu;
    context->engine->needs_drawing = true;
    return menu;
}

void cir_shown_close(CirShownMenu *menu)
{
    CirMenuService *service = menu->service;
    if (menu->life != CIR_LIFE_SHOWING) {
        return;
    }

    menu->life = CIR_LIFE_CLOSED;
    service->context->engine->needs_drawing = true;
    cir_menus_let_go(service, menu);
    if (menu->role == CIR_ROLE_OPEN) {
        cir_input_follow_menus(service->context, cir_menus_top(service) != NULL);
    }
}

static void destroy(CirShownMenu *menu)
{
    CirContext *context = menu->service->context;
    cir_local_script_destroy(menu->waiting_script);
    cir_local_script_destroy(menu->script);
    cir_menu_tree_destroy(menu->tree);
    cir_assets_release(context->assets, menu->file);
    CIR_ARRAY_FREE(context->heap, menu->bound_hashes);
    cir_map_free(&menu->sources);
    cir_arena_free(&menu->source_arena);
    cir_map_free(&menu->reported);
    cir_heap_free(context->heap, menu);
}

void cir_menus_sweep(CirMenuService *service)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < service->shown.count; i++) {
        CirShownMenu *menu = service->shown.items[i];
        if (menu->life == CIR_LIFE_OVER) {
            destroy(menu);
        } else {
            service->shown.items[kept++] = menu;
        }
    }
    service->shown.count = kept;
}

static bool is_open(const CirShownMenu *menu)
{
    return menu->role == CIR_ROLE_OPEN && menu->life == CIR_LIFE_SHOWING;
}

CirShownMenu *cir_menus_top(const CirMenuService *service)
{
    for (uint32_t i = service->shown.count; i-- > 0;) {
        if (is_open(service->shown.items[i])) {
            return service->shown.items[i];
        }
    }
    return NULL;
}

static CirPath spell(const char *name)
{
    return is_file(name) ? cir_path_normalize(name) : cir_path_format("%s", name);
}

static CirShownMenu *find(const CirMenuService *service, const char *name, bool includes_components)
{
    const CirName wanted = cir_name_hash(spell(name).text);
    for (uint32_t i = service->shown.count; i-- > 0;) {
        CirShownMenu *menu = service->shown.items[i];
        if (menu->name == wanted && menu->life == CIR_LIFE_SHOWING &&
            (includes_components || cir_entity_is_null(menu->entity))) {
            return menu;
        }
    }
    return NULL;
}

CirShownMenu *cir_menus_find(const CirMenuService *service, const char *name)
{
    return find(service, name, true);
}

// A file that is there already stays as it is, or is made anew if it is to have another role.
static bool add_named(CirMenuService *service, const char *name, CirMenuRole role)
{
    CirShownMenu *earlier = is_file(name) ? find(service, name, false) : NULL;
    if (earlier != NULL && earlier->role == role) {
        return false;
    }
    if (earlier != NULL) {
        cir_shown_close(earlier);
    }

    CirName interned = 0;
    CirError error;
    if (!cir_name_intern_made(spell(name).text, &interned, &error)) {
        cir_call_fail_with(service->context, &error);
        return false;
    }
    return cir_menus_add(service, interned, role) != NULL;
}

static bool check_can_open(CirMenuService *service, const char *name)
{
    if (!is_file(name) && (name[0] == '\0' || strlen(name) > LONGEST_OWN_NAME)) {
        cir_call_fail(service->context, CIR_ERROR_VALUE, "a menu's name must be 1 to %d bytes long",
                      LONGEST_OWN_NAME);
        return false;
    }

    // It would take all input, and show nothing.
    if (!is_file(name) && strchr(name, '/') != NULL) {
        cir_call_fail(service->context, CIR_ERROR_VALUE,
                      "\"%s\" is a path, but not of a .menu file; did you mean \"%s.menu\"?", name,
                      name);
        return false;
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < service->shown.count; i++) {
        count += is_open(service->shown.items[i]);
    }
    if (count == MOST_OPEN) {
        cir_call_fail(service->context, CIR_ERROR_LIMIT,
                      "cannot open \"%s\" over %d other menus; close one first", name, MOST_OPEN);
    }
    return count < MOST_OPEN;
}

static void open_here(CirContext *context, const char *name)
{
    CirMenuService *service = cir_menu_service(context);
    if (service == NULL || !check_can_open(service, name)) {
        return;
    }

    // A recording holds what the player chose in the menu, but not the closing of it.
    if (is_file(name) && context->phase == CIR_PHASE_TICK &&
        cir_timeline_is_replaying(&context->engine->timeline)) {
        return;
    }

    CirShownMenu *below = cir_menus_top(service);
    if (add_named(service, name, CIR_ROLE_OPEN)) {
        cir_menus_let_go(service, below);
        cir_input_follow_menus(context, true);
    }
    if (is_file(name)) {
        cir_input_use_controllers(context);
    }
}

// It has to be known at once, since even a menu that never shows would take the players' input.
static bool is_personal(CirContext *context, const char *name)
{
    CirName file = 0;
    if (!is_file(name) || !cir_name_intern_made(spell(name).text, &file, &(CirError){0})) {
        return false;
    }

    CirResource *resource = cir_assets_acquire(context->assets, &cir_menu_resource, file);
    const bool is_loaded = resource != NULL && cir_assets_wait(context->assets, resource);
    const CirMenuDocument *document = is_loaded ? cir_resource_data(resource) : NULL;
    const bool personal = document != NULL && document->actions.personal;
    cir_assets_release(context->assets, resource);
    return personal;
}

static void menu_open(CirContext *context, const char *name)
{
    const bool is_in_tick =
        context->phase == CIR_PHASE_TICK || context->phase == CIR_PHASE_TICK_AGAIN;
    if (!is_in_tick || cir_audience_has(context, 0) || !is_personal(context, name)) {
        open_here(context, name);
    }
}

static void menu_open_for(CirContext *context, const char *name, uint32_t player)
{
    if (cir_input_check_player(context, player) && cir_audience_has(context, player)) {
        open_here(context, name);
    }
}

static void menu_close(CirContext *context, const char *name)
{
    CirMenuService *service = cir_menu_service(context);
    if (service == NULL) {
        return;
    }

    CirShownMenu *menu = name[0] == '\0' ? cir_menus_top(service) : find(service, name, false);
    if (menu != NULL) {
        cir_shown_close(menu);
    }
}

static bool check_is_file(CirContext *context, const char *file)
{
    if (!is_file(file)) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"%s\" must be a .menu file", file);
    }
    return is_file(file);
}

static void menu_show(CirContext *context, const char *file)
{
    CirMenuService *service = cir_menu_service(context);
    if (service != NULL && check_is_file(context, file)) {
        add_named(service, file, CIR_ROLE_HUD);
    }
}

static void menu_hide(CirContext *context, const char *file)
{
    if (check_is_file(context, file)) {
        menu_close(context, file);
    }
}

static const char *menu_top(CirContext *context)
{
    const CirMenuService *service = cir_menu_service(context);
    const CirShownMenu *top = service == NULL ? NULL : cir_menus_top(service);
    return top == NULL ? "" : cir_name_text(top->name);
}

static bool menu_is_open(CirContext *context, const char *file)
{
    CirMenuService *service = cir_menu_service(context);
    if (service == NULL) {
        return false;
    }

    cir_menus_serve(service);
    return cir_menus_find(service, file) != NULL;
}

static void menu_choose(CirContext *context, const char *name, CirAny value)
{
    const CirMenuService *service = cir_menu_service(context);
    if (service != NULL) {
        const CirShownMenu *menu = service->running;
        cir_input_choose(context, name, value, menu == NULL ? 0 : menu->player);
    }
}

CIR_API_DEFINE(cir_menu_api, CIR_MENU_API);
