// Keeps what the player and the scripts have done to a menu, when its file is edited: see cache.h.
#include "base/name.h"
#include "ui/menu/cache.h"

#include <string.h>

// Widgets of one kind are paired by each of these in turn, and in the order written among equals.
typedef enum Likeness {
    SAME_ID,
    SAME_PURPOSE, // No id, and the same text, `bind` and `choice`.
    SAME_KIND,    // No id.
    LIKENESS_COUNT,
} Likeness;

// 0 if the widget takes no part in this round.
static uint64_t key_of(const CirWidget *widget, Likeness likeness)
{
    const CirMenuNode *node = widget->node;
    const bool has_id = node->common.id != 0;
    if (!widget->cache->is_written || widget->cache->counterpart != NULL ||
        has_id != (likeness == SAME_ID)) {
        return 0;
    }

    CirName names[5] = {node->attributes.tag, node->common.id};
    if (likeness == SAME_PURPOSE) {
        names[2] = cir_hash(cir_text(&node->common.text), node->common.text.span.count);
        names[3] = node->actions.bind.name;
        names[4] = node->actions.choice.name;
    }
    return cir_hash(names, sizeof names) | 1;
}

// Chains the widgets of each key, so that the map gives the first.
static bool chain_alike(CirMap *firsts, CirWidget *widget, Likeness likeness)
{
    for (CirWidget *child = widget->last_child; child != NULL; child = child->previous) {
        if (!chain_alike(firsts, child, likeness)) {
            return false;
        }
    }

    const uint64_t key = key_of(widget, likeness);
    if (key == 0) {
        return true;
    }
    widget->cache->next_alike = cir_map_pointer(firsts, key);
    return cir_map_put(firsts, key, (CirMapValue){.pointer = widget});
}

static void pair(CirMap *firsts, CirWidget *root, Likeness likeness)
{
    for (CirWidget *each = root; each != NULL; each = cir_widget_following(each, root, true)) {
        const uint64_t key = key_of(each, likeness);
        CirMapValue *first = key == 0 ? NULL : cir_map_find(firsts, key);
        CirWidget *old = first == NULL ? NULL : first->pointer;
        if (old != NULL && old->kind == each->kind) {
            first->pointer = old->cache->next_alike;
            each->cache->counterpart = old;
            old->cache->counterpart = each;
        }
    }
}

static bool is_bound(const CirMenuNode *node, CirName attribute)
{
    for (uint32_t i = 0; i < node->bindings.count; i++) {
        if (CIR_ITEMS(node->bindings)[i].attribute == attribute) {
            return true;
        }
    }
    return false;
}

// What no longer fits, such as an argument that has gone, is dropped.
static void carry_settings(CirWidget *widget, const CirWidget *old)
{
    for (uint32_t i = 0; i < old->cache->settings.count; i++) {
        const CirWidgetSetting *setting = &old->cache->settings.items[i];
        if (is_bound(old->node, setting->name) && !is_bound(widget->node, setting->name)) {
            continue;
        }

        if (setting->is_phrase) {
            (void)cir_widget_set_phrase(widget, setting->value.as.text, NULL);
        } else {
            (void)cir_widget_set(widget, setting->name, setting->value, NULL);
        }
    }
}

static void carry_widget(CirWidget *widget, CirWidget *old)
{
    carry_settings(widget, old);

    // Whoever edits the starting value wants to see it.
    if (strcmp(cir_text(&widget->node->common.value), cir_text(&old->node->common.value)) == 0) {
        (void)cir_widget_set(widget, cir_name_hash("value"), old->value, NULL);
    }

    widget->scroll = old->scroll;
    if (widget->kind->carry != NULL) {
        widget->kind->carry(widget, old);
    }
}

static void carry_focus(CirMenu *menu, const CirWidget *old_root)
{
    const CirWidget *old = menu->focused;
    if (!cir_widget_is_inside(old, old_root)) {
        return;
    }

    // What a kind made itself has no counterpart, so the focus goes to that kind's widget.
    while (!old->cache->is_written) {
        old = old->parent;
    }
    menu->focused = old->cache->counterpart;
    if (menu->focused != NULL) {
        cir_widget_set_state(menu->focused, CIR_WIDGET_FOCUS, true);
    }
}

void cir_menu_carry(CirMenu *menu, CirWidget *old_root)
{
    CirWidget *root = menu->root;
    CirMap firsts = {.heap = menu->context->heap};
    for (Likeness likeness = SAME_ID; likeness < LIKENESS_COUNT; likeness++) {
        cir_map_clear(&firsts);
        if (!chain_alike(&firsts, old_root, likeness)) {
            (void)cir_report_memory(menu->context->diagnostics);
            break;
        }
        pair(&firsts, root, likeness);
    }
    cir_map_free(&firsts);

    carry_focus(menu, old_root);
    for (CirWidget *each = root; each != NULL; each = cir_widget_following(each, root, true)) {
        if (each->cache->counterpart != NULL) {
            carry_widget(each, each->cache->counterpart);
            each->cache->counterpart = NULL;
        }
    }

    // A menu that was closing goes on closing.
    if (!old_root->common.visible && old_root->node->common.visible) {
        cir_widget_set_visible(root, false);
    }
}
