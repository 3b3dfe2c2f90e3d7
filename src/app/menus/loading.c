// Loads a menu with its script, and follows edits to either.
//
// The two are replaced only by a pair that fits, so a handler may be written or renamed in one file
// and then in the other, in either order, while the last good pair goes on.
#include "app/menus/service.h"

#include "app/engine.h"
#include "base/error_filter.h"
#include "base/name.h"
#include "ui/menu/navigation/navigation.h"
#include "world/world.h"

void cir_shown_report(CirShownMenu *menu, CirPlace place, const CirError *error)
{
    CirContext *context = menu->service->context;
    if (error->path[0] != '\0') {
        cir_diagnostics_add_once(context->diagnostics, &menu->reported, CIR_SAME_CAUSE, error);
        return;
    }

    // Finding the file asks the disk, which a fault in each frame must not.
    CirError placed = *error;
    placed.place = place;
    const uint64_t key =
        cir_hash(&(uint32_t[]){place.line, place.column, error->code}, 3 * sizeof(uint32_t));
    if (cir_map_find(&menu->reported, key) == NULL) {
        (void)cir_map_put(&menu->reported, key, (CirMapValue){0});
        const CirPath path = cir_assets_locate(context->assets, cir_name_text(menu->name));
        cir_error_set(&placed, error->code, (CirPosition){path.text, place}, "%s", error->message);
        placed.is_warning = error->is_warning;
        cir_diagnostics_add(context->diagnostics, &placed);
    }
}

static CirAssetsBlame blame_menu(void *blame, const CirResourceType *type)
{
    (void)type;
    return *(const CirAssetsBlame *)blame;
}

// 0 if it names none.
static CirName script_file_of(const CirMenuDocument *document)
{
    const CirName typed = document->actions.script.name;
    return typed == 0 ? 0 : cir_name(cir_path_normalize(cir_name_text(typed)).text);
}

static CirLocalScript *load_script(CirShownMenu *menu, const CirMenuDocument *document)
{
    CirContext *context = menu->service->context;
    CirAssetsBlame blame = {menu->name, document->actions.script.place};
    const CirAssetsAsker asker =
        cir_assets_set_asker(context->assets, (CirAssetsAsker){blame_menu, &blame});

    CirError error;
    CirShownMenu *outer = cir_shown_enter(menu);
    CirLocalScript *script = cir_local_script_create(context, script_file_of(document), &error);
    cir_shown_leave(menu, outer);
    cir_assets_set_asker(context->assets, asker);

    if (script == NULL) {
        cir_shown_report(menu, blame.place, &error);
    }
    return script;
}

// Leaves in `waiting_script` the latest version of the one that the document names, unless that is
// the one that runs. Gives whichever of the two it is.
static CirLocalScript *find_latest_script(CirShownMenu *menu, const CirMenuDocument *document,
                                          bool is_edited)
{
    const CirName file = script_file_of(document);
    CirLocalScript *latest = menu->waiting_script != NULL ? menu->waiting_script : menu->script;
    if (!is_edited && latest != NULL && cir_local_script_file(latest) == file) {
        return latest;
    }

    // The old one holds the file meanwhile, so that it is not loaded again.
    CirLocalScript *fresh = file == 0 ? NULL : load_script(menu, document);
    cir_local_script_destroy(menu->waiting_script);
    menu->waiting_script = fresh;
    return fresh;
}

static void call_on_open(CirShownMenu *menu)
{
    menu->is_fresh = true;
    menu->updated_frame = UINT64_MAX;
    menu->updated_tick = cir_world_tick(menu->service->context->world);
    cir_shown_call(menu, menu->tree->document->actions.on_open, NULL, 0);
}

static void take_pair(CirShownMenu *menu, CirLocalScript *script)
{
    const bool has_new_script = script != menu->script;
    if (has_new_script) {
        cir_local_script_destroy(menu->script);
        menu->script = script;
        menu->waiting_script = NULL;
    }

    cir_sources_forget(menu);
    cir_menu_tree_reload(menu->tree);
    cir_shown_forget_bound(menu);
    menu->service->context->engine->needs_drawing = true;
    if (has_new_script && menu->is_sound) {
        cir_shown_carry_values(menu);
    }
}

// While there has never been a good pair, the latest is better than nothing. False if it is
// refused.
static bool try_latest(CirShownMenu *menu, bool is_script_edited)
{
    const CirMenuDocument *document = cir_resource_data(menu->file);
    menu->version = cir_resource_version(menu->file);
    cir_map_clear(&menu->reported);
    if (document == NULL) {
        return false;
    }

    CirLocalScript *script = find_latest_script(menu, document, is_script_edited);
    const bool is_broken =
        script_file_of(document) != 0 && (script == NULL || cir_local_script_is_broken(script));
    const bool is_sound = !is_broken && cir_shown_check_handlers(menu, document, script);
    if (menu->is_sound && !is_sound) {
        return false;
    }

    take_pair(menu, script);
    menu->is_sound = is_sound;
    return cir_shown_has_widgets(menu);
}

void cir_shown_start(CirShownMenu *menu)
{
    if (menu->tree != NULL || menu->file == NULL || menu->life != CIR_LIFE_SHOWING) {
        return;
    }

    CirContext *context = menu->service->context;
    menu->tree = cir_menu_tree_create(context, menu->name);
    if (menu->tree == NULL) {
        (void)cir_report_memory(context->diagnostics);
        cir_shown_close(menu);
        return;
    }

    menu->tree->bind = cir_shown_bind_row;
    menu->tree->owner = menu;
    if (try_latest(menu, false)) {
        call_on_open(menu);
    }
}

static bool take_script_change(CirShownMenu *menu)
{
    const bool is_running_changed =
        menu->script != NULL && cir_local_script_take_change(menu->script);
    const bool is_waiting_changed =
        menu->waiting_script != NULL && cir_local_script_take_change(menu->waiting_script);
    return is_running_changed || is_waiting_changed;
}

void cir_shown_follow_edits(CirShownMenu *menu)
{
    if (menu->tree == NULL) {
        return;
    }

    const bool is_script_edited = take_script_change(menu);
    const bool is_edited = is_script_edited || cir_resource_version(menu->file) != menu->version;
    if (!is_edited || !try_latest(menu, is_script_edited)) {
        return;
    }

    // The player is in the middle of it, wherever `on_open` would have them begin.
    const CirName focused = menu->tree->focused == NULL ? 0 : menu->tree->focused->common.id;
    call_on_open(menu);
    const CirWidget *now = menu->tree->focused;
    CirWidget *before = focused == 0 ? NULL : cir_widget_find(menu->tree->root, focused);
    if (before != NULL && now != NULL && now->common.id != focused) {
        cir_menu_focus(menu->tree, before);
    }
}
