// Making, walking and removing widgets: see widget.h.
#include "base/name.h"
#include "ui/menu/attributes.h"

#include <string.h>

enum {
    // Kinds may make parts of their own below the deepest element.
    MAX_LIVE_DEPTH = CIR_MENU_MAX_DEPTH + 16,
    BLOCK_ALIGNMENT = 16,
};

// One allocation, which the kind's attributes and state follow.
typedef struct Block {
    CirWidget widget;
    CirWidgetCache cache;
} Block;

static const CirMenuNode blank_node = {
    .common = {.translate = true, .visible = true, .enabled = true},
};

bool cir_widgets_add(CirWidgets *widgets, CirWidget *widget)
{
    const CirContext *context = widget->menu->context;
    CirWidget **added = CIR_ARRAY_PUSH(context->heap, *widgets);
    if (added == NULL) {
        return cir_report_memory(context->diagnostics);
    }

    *added = widget;
    return true;
}

void cir_widgets_remove(CirWidgets *widgets, const CirWidget *widget)
{
    // Trees are taken down from their end, so the search is short.
    for (uint32_t i = widgets->count; i-- > 0;) {
        if (widgets->items[i] == widget) {
            widgets->count--;
            memmove(&widgets->items[i], &widgets->items[i + 1],
                    (widgets->count - i) * sizeof(CirWidget *));
            return;
        }
    }
}

static size_t aligned(size_t size)
{
    return (size + BLOCK_ALIGNMENT - 1) / BLOCK_ALIGNMENT * BLOCK_ALIGNMENT;
}

static bool is_bound(const CirMenuNode *node)
{
    return node->bindings.count > 0 || node->actions.bind.name != 0;
}

static bool has_room(CirMenu *menu, const CirWidget *parent)
{
    const bool is_too_deep = parent != NULL && parent->cache->depth == MAX_LIVE_DEPTH;

    // Both trees exist during a reload.
    if (!is_too_deep && menu->cache->widget_count < 2 * CIR_MENU_MAX_WIDGETS) {
        return true;
    }

    cir_menu_report_limit(menu, "the menu makes too many widgets, so some are left out");
    return false;
}

static void attach(CirWidget *widget, CirWidget *parent)
{
    widget->parent = parent;
    widget->previous = parent->last_child;
    *(parent->last_child == NULL ? &parent->first_child : &parent->last_child->next) = widget;
    parent->last_child = widget;

    widget->cache->depth = parent->cache->depth + 1;
    widget->states = parent->states & CIR_WIDGET_DISABLED;
}

static void detach(CirWidget *widget)
{
    CirWidget *parent = widget->parent;
    *(widget->previous == NULL ? &parent->first_child : &widget->previous->next) = widget->next;
    *(widget->next == NULL ? &parent->last_child : &widget->next->previous) = widget->previous;
}

// Gives a widget in the tree, with no children, whose kind has not yet heard of it.
static CirWidget *make(CirMenu *menu, CirWidget *parent, const CirWidgetKind *kind,
                       const CirMenuNode *node, const char *classes)
{
    if (!has_room(menu, parent)) {
        return NULL;
    }

    const size_t attributes_at = aligned(sizeof(Block));
    const size_t state_at = attributes_at + aligned(kind->attributes->size);
    Block *block = cir_heap_allocate(menu->context->heap, state_at + kind->state_size);
    if (block == NULL) {
        (void)cir_report_memory(menu->context->diagnostics);
        return NULL;
    }

    menu->cache->widget_count++;
    CirWidget *widget = &block->widget;
    widget->menu = menu;
    widget->kind = kind;
    widget->node = node;
    widget->cache = &block->cache;
    widget->cache->kind_name = cir_name_hash(kind->attributes->name);
    widget->state = (char *)block + state_at;
    widget->row = -1;
    widget->style = cir_style_inherit(parent == NULL ? NULL : &parent->style);
    if (parent != NULL) {
        attach(widget, parent);
    }

    cir_widget_invalidate_style(widget);
    cir_widget_invalidate(widget, CIR_CHANGED_SIZE);
    const bool is_made =
        cir_widget_start_attributes(widget, (char *)block + attributes_at, classes) &&
        (!is_bound(node) || cir_widgets_add(&menu->bound, widget));
    if (!is_made) {
        cir_widget_remove(widget);
        return NULL;
    }
    return widget;
}

static CirWidget *finish(CirWidget *widget)
{
    widget->cache->is_created = true;
    if (widget->kind->create != NULL && !widget->kind->create(widget)) {
        (void)cir_report_memory(widget->menu->context->diagnostics);
        cir_widget_remove(widget);
        return NULL;
    }
    return widget;
}

static CirWidget *make_tree(CirMenu *menu, CirWidget *parent, const CirMenuNode *node,
                            bool is_written)
{
    const CirWidgetKind *kind = cir_widget_kind_find(node->attributes.tag);
    CirWidget *widget = make(menu, parent, kind, node, NULL);
    if (widget == NULL) {
        return NULL;
    }

    widget->cache->is_written = is_written;
    const uint32_t count = kind->children == CIR_CHILDREN_ANY ? node->descendant_count : 0;
    for (uint32_t i = 1; i <= count; i += 1 + node[i].descendant_count) {
        if (make_tree(menu, widget, &node[i], is_written) == NULL) {
            cir_widget_remove(widget);
            return NULL;
        }
    }
    return finish(widget);
}

CirWidget *cir_widget_create_root(CirMenu *menu, const CirMenuNode *node)
{
    return make_tree(menu, NULL, node, true);
}

CirWidget *cir_widget_instantiate(CirWidget *parent, const CirMenuNode *node)
{
    return make_tree(parent->menu, parent, node, false);
}

CirWidget *cir_widget_add(CirWidget *parent, const CirWidgetKind *kind, const char *classes)
{
    CirWidget *widget = make(parent->menu, parent, kind, &blank_node, classes);
    return widget == NULL ? NULL : finish(widget);
}

static void forget(CirMenu *menu, const CirWidget *widget)
{
    CirWidget **const pointers[] = {&menu->focused, &menu->hovered, &menu->pressed, &menu->root};
    for (uint32_t i = 0; i < CIR_COUNT(pointers); i++) {
        if (*pointers[i] == widget) {
            *pointers[i] = NULL;
        }
    }

    CirMenuCache *cache = menu->cache;
    if (is_bound(widget->node)) {
        cir_widgets_remove(&menu->bound, widget);
    }
    if (widget->is_awake) {
        cir_widgets_remove(&cache->awake, widget);
    }
    if (widget->cache->transition.is_running) {
        cir_widgets_remove(&cache->moving, widget);
    }
    cir_widgets_remove(&menu->overlays, widget);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < cache->events.count; i++) {
        if (cache->events.items[i].widget != widget) {
            cache->events.items[kept++] = cache->events.items[i];
        }
    }
    cache->events.count = kept;
}

void cir_widget_remove(CirWidget *widget)
{
    if (widget == NULL) {
        return;
    }

    if (widget->cache->is_created && widget->kind->destroy != NULL) {
        widget->kind->destroy(widget);
    }
    while (widget->last_child != NULL) {
        cir_widget_remove(widget->last_child);
    }

    CirMenu *menu = widget->menu;
    cir_widget_invalidate(widget, CIR_CHANGED_SIZE);
    if (widget->parent != NULL) {
        detach(widget);
    }
    forget(menu, widget);

    menu->cache->widget_count--;
    cir_widget_free_attributes(widget);
    cir_heap_free(menu->context->heap, widget);
}

CirWidget *cir_widget_following(const CirWidget *widget, const CirWidget *root, bool enters)
{
    if (enters && widget->first_child != NULL) {
        return widget->first_child;
    }

    for (; widget != root && widget != NULL; widget = widget->parent) {
        if (widget->next != NULL) {
            return widget->next;
        }
    }
    return NULL;
}

CirWidget *cir_widget_find(CirWidget *root, CirName id)
{
    CirWidget *widget = id == 0 ? NULL : root;
    while (widget != NULL && widget->common.id != id) {
        widget = cir_widget_following(widget, root, true);
    }
    return widget;
}

bool cir_widget_is_inside(const CirWidget *widget, const CirWidget *outer)
{
    while (widget != NULL && widget != outer) {
        widget = widget->parent;
    }
    return widget != NULL;
}

bool cir_widget_is_shown(const CirWidget *widget)
{
    while (widget != NULL && widget->common.visible) {
        widget = widget->parent;
    }
    return widget == NULL;
}

void cir_widget_set_awake(CirWidget *widget, bool is_awake)
{
    CirWidgets *awake = &widget->menu->cache->awake;
    if (is_awake && !widget->is_awake) {
        widget->is_awake = cir_widgets_add(awake, widget);
    } else if (!is_awake && widget->is_awake) {
        cir_widgets_remove(awake, widget);
        widget->is_awake = false;
    }
}

void cir_widget_rebind(CirWidget *widget)
{
    CirMenu *menu = widget->menu;
    CirWidget *inner = menu->bind == NULL ? NULL : widget;
    for (; inner != NULL; inner = cir_widget_following(inner, widget, true)) {
        if (is_bound(inner->node)) {
            menu->bind(menu->owner, inner);
        }
    }
}
