#include "ui/menu/menu.h"

#include "base/schema_pack.h"
#include "ui/locale/locale.h"
#include "ui/menu/cache.h"
#include "ui/menu/painter.h"
#include "ui/paint.h"

#include <math.h>
#include <string.h>

enum {
    // A kind may change what it holds as it is arranged. What is left waits for the next frame.
    MOST_LAYOUT_PASSES = 4,
};

#define LEAST_SCALE 0.01F

void cir_menu_report_limit(CirMenu *menu, const char *message)
{
    if (!menu->cache->has_reported_limit) {
        const CirPath path = cir_assets_locate(menu->context->assets, cir_name_text(menu->name));
        cir_diagnostics_error(menu->context->diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(path.text),
                              "%s", message);
    }
    menu->cache->has_reported_limit = true;
}

// Notes the new version, and says whether it is one.
static bool take_version(uint32_t *known, uint32_t version)
{
    const bool is_new = *known != version;
    *known = version;
    return is_new;
}

static void release_sheets(CirMenu *menu)
{
    for (uint32_t i = 0; i < menu->cache->sheets.count; i++) {
        cir_assets_release(menu->context->assets, menu->cache->sheets.items[i].resource);
    }
    menu->cache->sheets.count = 0;
}

static void hold_sheet(CirMenu *menu, CirName name)
{
    CirContext *context = menu->context;
    CirResource *resource = cir_assets_acquire(context->assets, &cir_style_resource, name);
    if (resource == NULL) {
        return;
    }

    CirMenuSheet *sheet = CIR_ARRAY_PUSH(context->heap, menu->cache->sheets);
    if (sheet == NULL) {
        (void)cir_report_memory(context->diagnostics);
        cir_assets_release(context->assets, resource);
        return;
    }
    *sheet = (CirMenuSheet){resource, cir_resource_version(resource)};
}

static void hold_sheets(CirMenu *menu)
{
    const CirMenuSettings *settings = menu->root->attributes;
    release_sheets(menu);
    hold_sheet(menu, settings->base_style);
    for (uint32_t i = 0; i < settings->style.count; i++) {
        hold_sheet(menu, CIR_ITEMS(settings->style)[i]);
    }
}

const CirMenuDocument *cir_menu_tree_pending(const CirMenu *menu)
{
    const CirResource *resource = menu->cache->resource;
    const bool is_new =
        resource != NULL && cir_resource_version(resource) != menu->cache->seen_version;
    return is_new ? cir_resource_data(resource) : NULL;
}

void cir_menu_tree_refuse(CirMenu *menu)
{
    if (menu->cache->resource != NULL) {
        menu->cache->seen_version = cir_resource_version(menu->cache->resource);
    }
}

void cir_menu_tree_reload(CirMenu *menu)
{
    const CirResource *resource = menu->cache->resource;
    const CirMenuDocument *latest = cir_resource_data(resource);
    if (latest == NULL ||
        !take_version(&menu->cache->taken_version, cir_resource_version(resource))) {
        return;
    }
    menu->cache->seen_version = menu->cache->taken_version;

    // The widgets point into the document, and may outlive the loader's copy if an edit is refused.
    CirError error;
    CirBuffer copy = {.heap = menu->context->heap};
    CirWidget *root = NULL;
    if (cir_schema_pack(&(CirPacker){0}, cir_menu_resource.data, latest, &copy, &error)) {
        root = cir_widget_create_root(menu, CIR_ITEMS(((CirMenuDocument *)copy.bytes)->nodes));
    } else {
        cir_diagnostics_add(menu->context->diagnostics, &error);
    }
    if (root == NULL) {
        cir_buffer_free(&copy);
        return;
    }

    CirWidget *old_root = menu->root;
    menu->root = root;
    menu->document = (const CirMenuDocument *)copy.bytes;
    menu->generation++;
    hold_sheets(menu);

    menu->cache->is_reloading = old_root != NULL;
    if (old_root != NULL) {
        cir_menu_carry(menu, old_root);
        cir_widget_remove(old_root);
    }
    cir_buffer_free(&menu->cache->document);
    menu->cache->document = copy;
}

CirMenu *cir_menu_tree_create(CirContext *context, CirName name)
{
    CirMenu *menu = cir_heap_allocate(context->heap, sizeof *menu);
    CirMenuCache *cache = cir_heap_allocate(context->heap, sizeof *cache);
    if (menu == NULL || cache == NULL) {
        cir_heap_free(context->heap, menu);
        cir_heap_free(context->heap, cache);
        return NULL;
    }

    *menu = (CirMenu){
        .context = context, .name = name, .scale = 1, .list.heap = context->heap, .cache = cache};
    cache->document.heap = context->heap;
    cache->resource = cir_assets_acquire(context->assets, &cir_menu_resource, name);
    (void)cir_assets_wait(context->assets, cache->resource);
    cir_menu_tree_reload(menu);
    return menu;
}

void cir_menu_tree_destroy(CirMenu *menu)
{
    if (menu == NULL) {
        return;
    }

    CirHeap *heap = menu->context->heap;
    CirMenuCache *cache = menu->cache;
    cir_widget_remove(menu->root);
    release_sheets(menu);
    cir_assets_release(menu->context->assets, cache->resource);

    cir_buffer_free(&cache->document);
    CIR_ARRAY_FREE(heap, cache->sheets);
    CIR_ARRAY_FREE(heap, cache->awake);
    CIR_ARRAY_FREE(heap, cache->moving);
    CIR_ARRAY_FREE(heap, cache->events);
    CIR_ARRAY_FREE(heap, cache->earlier_quads);
    cir_heap_free(heap, cache);

    CIR_ARRAY_FREE(heap, menu->bound);
    CIR_ARRAY_FREE(heap, menu->overlays);
    cir_canvas_list_free(&menu->list);
    cir_heap_free(heap, menu->navigation);
    cir_heap_free(heap, menu);
}

static CirVec4 share_of(const CirMenuView *view)
{
    return view->share.z > 0 && view->share.w > 0 ? view->share : (CirVec4){{0, 0, 1, 1}};
}

static bool is_same_share(CirVec4 first, CirVec4 second)
{
    return first.x == second.x && first.y == second.y && first.z == second.z && first.w == second.w;
}

static float scale_for(const CirMenuSettings *settings, const CirMenuView *view)
{
    const CirVec4 share = share_of(view);
    const float by_height = view->size.y * share.w / settings->design_size.y;
    const float fitting = fminf(view->size.x * share.z / settings->design_size.x, by_height);
    const float zoom = view->zoom > 0 ? view->zoom : 1;
    switch (settings->scaling) {
    case CIR_MENU_SCALE_HEIGHT:
        return by_height * zoom;
    case CIR_MENU_SCALE_DISPLAY:
        return (view->display_scale > 0 ? view->display_scale : 1) * zoom;
    case CIR_MENU_SCALE_WHOLE:
        return fmaxf(floorf(fitting * zoom), 1);
    default:
        return fitting * zoom;
    }
}

// Everything is measured again if the view, the language, a font or an image has changed.
static void follow_surroundings(CirMenu *menu, const CirMenuView *view)
{
    CirContext *context = menu->context;
    CirMenuCache *cache = menu->cache;
    const CirTypesetter *typesetter = cir_typesetter(context);
    const float scale = fmaxf(scale_for(menu->root->attributes, view), LEAST_SCALE);
    const CirVec2 size = {{view->size.x / scale, view->size.y / scale}};
    const bool is_mirrored = cir_locale_is_mirrored(context);

    bool has_changed = scale != menu->scale || size.x != menu->size.x || size.y != menu->size.y ||
                       is_mirrored != menu->is_mirrored ||
                       !is_same_share(share_of(view), menu->share);
    has_changed |= take_version(&cache->locale_version, cir_locale_version(context));
    has_changed |= take_version(&cache->sprites_version, cir_sprites_version(context));
    if (typesetter != NULL) {
        has_changed |= take_version(&cache->typesetter_version, cir_typesetter_version(typesetter));
    }
    if (!has_changed) {
        return;
    }

    menu->scale = scale;
    menu->size = size;
    menu->share = share_of(view);
    menu->is_mirrored = is_mirrored;
    for (CirWidget *each = menu->root; each != NULL;
         each = cir_widget_following(each, NULL, true)) {
        each->cache->has_markup = false;
        cir_widget_invalidate(each, CIR_CHANGED_SIZE);
    }
}

static void follow_sheets(CirMenu *menu)
{
    for (uint32_t i = 0; i < menu->cache->sheets.count; i++) {
        CirMenuSheet *sheet = &menu->cache->sheets.items[i];
        if (take_version(&sheet->version, cir_resource_version(sheet->resource))) {
            cir_widget_invalidate_style(menu->root);
        }
    }
}

static void wake_widgets(CirMenu *menu, float seconds)
{
    // Backwards, and checking the count, since an update may put any widget to sleep.
    const CirWidgets *awake = &menu->cache->awake;
    for (uint32_t i = awake->count; i-- > 0;) {
        if (i < awake->count && awake->items[i]->kind->update != NULL) {
            awake->items[i]->kind->update(awake->items[i], seconds);
        }
    }
}

static bool is_drawn(const CirWidget *widget)
{
    while (widget != NULL && widget->cache->is_placed && cir_widget_is_present(widget)) {
        widget = widget->parent;
    }
    return widget == NULL;
}

// They lie in the order in which they appeared.
static void gather_overlays(CirMenu *menu)
{
    for (uint32_t i = menu->overlays.count; i-- > 0;) {
        CirWidget *overlay = menu->overlays.items[i];
        if (!overlay->is_overlay || !is_drawn(overlay)) {
            overlay->cache->is_listed_overlay = false;
            cir_widgets_remove(&menu->overlays, overlay);
        }
    }

    for (CirWidget *each = menu->root; each != NULL;) {
        const bool is_there = each->cache->is_placed && cir_widget_is_present(each);
        if (is_there && each->is_overlay && !each->cache->is_listed_overlay) {
            each->cache->is_listed_overlay = cir_widgets_add(&menu->overlays, each);
        }
        each = cir_widget_following(each, NULL, is_there);
    }
}

void cir_menu_tree_settle(CirMenu *menu)
{
    if (menu->root == NULL) {
        return;
    }

    uint32_t passes = 0;
    while (passes < MOST_LAYOUT_PASSES && cir_menu_lay_out(menu)) {
        passes++;
    }
    if (passes > 0) {
        gather_overlays(menu);
    }
}

void cir_menu_tree_update(CirMenu *menu, const CirMenuView *view, float seconds)
{
    if (cir_menu_tree_pending(menu) != NULL) {
        cir_menu_tree_reload(menu);
    }
    if (menu->root == NULL) {
        return;
    }

    follow_surroundings(menu, view);
    follow_sheets(menu);
    cir_transitions_advance(menu, seconds);
    wake_widgets(menu, seconds);
    cir_menu_tree_settle(menu);
    menu->cache->is_reloading = false;

    if (menu->cache->needs_paint) {
        cir_menu_paint(menu);
    }
}

bool cir_menu_tree_is_seen(const CirMenu *menu)
{
    // Whether a root that has just been hidden takes time to leave is known once it is styled.
    const CirWidget *root = menu->root;
    return root != NULL && (cir_widget_is_present(root) || root->cache->needs_style);
}

void cir_widget_emit(CirWidget *widget, CirMenuEventKind kind)
{
    const CirContext *context = widget->menu->context;
    CirMenuEvent *event = CIR_ARRAY_PUSH(context->heap, widget->menu->cache->events);
    if (event == NULL) {
        (void)cir_report_memory(context->diagnostics);
        return;
    }
    *event = (CirMenuEvent){kind, widget};
}

bool cir_menu_tree_next_event(CirMenu *menu, CirMenuEvent *event)
{
    CirMenuCache *cache = menu->cache;
    if (cache->events.count == 0) {
        return false;
    }

    *event = cache->events.items[0];
    cache->events.count--;
    memmove(cache->events.items, cache->events.items + 1, cache->events.count * sizeof *event);
    return true;
}

static CirWidget *hit(CirWidget *widget, CirVec2 point)
{
    if (!widget->common.visible || !widget->cache->is_placed) {
        return NULL;
    }

    if (!cir_widget_clips(widget) || cir_box_contains(cir_widget_inside(widget), point)) {
        for (CirWidget *child = widget->last_child; child != NULL; child = child->previous) {
            CirWidget *found = child->is_overlay ? NULL : hit(child, point);
            if (found != NULL) {
                return found;
            }
        }
    }
    return widget->parent != NULL && cir_box_contains(widget->box, point) ? widget : NULL;
}

CirWidget *cir_menu_tree_hit(const CirMenu *menu, CirVec2 point)
{
    for (uint32_t i = menu->overlays.count; i-- > 0;) {
        CirWidget *overlay = menu->overlays.items[i];
        CirWidget *found = cir_widget_is_shown(overlay) ? hit(overlay, point) : NULL;
        if (found != NULL) {
            return found;
        }
    }
    return menu->root == NULL ? NULL : hit(menu->root, point);
}
