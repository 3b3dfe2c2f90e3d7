// Works out each widget's style from the rules that match it: see widget.h.
#include "base/name.h"
#include "ui/menu/cache.h"

#include <string.h>

// What a style is wanted for.
typedef struct Subject {
    const CirWidget *widget;
    uint32_t states;
    CirName part;
    uint32_t part_states;
} Subject;

static bool has_class(const CirWidget *widget, CirName name)
{
    for (uint32_t i = 0; i < widget->cache->classes.count; i++) {
        if (widget->cache->classes.items[i] == name) {
            return true;
        }
    }
    return false;
}

static bool step_matches(const CirSelectorStep *step, const CirWidget *widget, uint32_t states)
{
    if ((step->kind != 0 && step->kind != widget->cache->kind_name) ||
        (step->id != 0 && step->id != widget->common.id) || (step->states & ~states) != 0) {
        return false;
    }

    for (uint32_t i = 0; i < step->classes.count; i++) {
        if (!has_class(widget, CIR_ITEMS(step->classes)[i])) {
            return false;
        }
    }
    return true;
}

static bool rule_matches(const CirStyleRule *rule, const Subject *subject)
{
    if (rule->part != subject->part || (rule->part_states & ~subject->part_states) != 0) {
        return false;
    }

    const CirSelectorStep *steps = CIR_ITEMS(rule->steps);
    uint32_t remaining = rule->steps.count - 1;
    if (!step_matches(&steps[remaining], subject->widget, subject->states)) {
        return false;
    }

    // The nearest match leaves the most ancestors for the steps before it, so none is tried twice.
    const CirWidget *outer = subject->widget->parent;
    for (; remaining > 0 && outer != NULL; outer = outer->parent) {
        if (step_matches(&steps[remaining - 1], outer, outer->states)) {
            remaining--;
        }
    }
    return remaining == 0;
}

static void apply_rules(CirStyle *style, const Subject *subject)
{
    const CirMenuCache *cache = subject->widget->menu->cache;
    for (uint32_t i = 0; i < cache->sheets.count; i++) {
        const CirStyleSheet *sheet = cir_resource_data(cache->sheets.items[i].resource);
        if (sheet == NULL) {
            continue;
        }

        const CirStyleRule *rules = CIR_ITEMS(sheet->rules);
        for (uint32_t j = 0; j < sheet->rules.count; j++) {
            if (rule_matches(&rules[j], subject)) {
                cir_style_apply(style, &rules[j].patch);
            }
        }
    }
}

static CirStyle style_in_states(const CirWidget *widget, uint32_t states)
{
    const CirWidget *parent = widget->parent;
    CirStyle style = cir_style_inherit(parent == NULL ? NULL : &parent->style);
    if (parent != NULL) {
        // A child takes the colours that its parent is heading for, in its own time.
        style.look.color = parent->cache->transition.to.color;
        style.look.accent = parent->cache->transition.to.accent;
        style.look.text_shadow = parent->cache->transition.to.text_shadow;
    }
    const CirVec4 inherited_accent = style.look.accent;

    style.layout.flow = widget->kind->flow;
    if (widget->kind->set_defaults != NULL) {
        widget->kind->set_defaults(&style);
    }

    apply_rules(&style, &(Subject){widget, states});
    cir_style_apply(&style, &widget->node->style);
    if (widget->cache->overrides != NULL) {
        cir_style_apply(&style, widget->cache->overrides);
    }
    cir_style_resolve_accent(&style, inherited_accent);
    return style;
}

CirStyle cir_widget_part_style(const CirWidget *widget, const char *part, uint32_t states)
{
    CirStyle style = cir_style_inherit(&widget->style);
    apply_rules(&style, &(Subject){widget, widget->states, cir_name_hash(part), states});
    cir_style_resolve_accent(&style, widget->style.look.accent);
    return style;
}

static CirStyleLook first_look(const CirWidget *widget, const CirStyle *style)
{
    const bool makes_entrance = style->transition > 0 && !widget->menu->cache->is_reloading;
    return makes_entrance ? style_in_states(widget, widget->states | CIR_WIDGET_HIDDEN).look
                          : style->look;
}

static void update_style(CirWidget *widget)
{
    CirWidgetCache *cache = widget->cache;
    const CirStyle style = style_in_states(widget, widget->states);
    const CirStyleLook look = cache->is_styled ? widget->style.look : first_look(widget, &style);
    const bool moves = memcmp((const char *)&style.layout, (const char *)&widget->style.layout,
                              sizeof style.layout) != 0 ||
                       style.clip != widget->style.clip;

    widget->style = style;
    widget->style.look = look;
    cir_transition_start(widget, &style.look);
    cache->is_styled = true;
    cache->is_leaving = !widget->common.visible && cache->transition.is_running && cache->is_placed;

    // The styles of its parts are not kept, so any of them may have changed its size.
    const bool may_resize = moves || widget->kind->parts != NULL;
    cir_widget_invalidate(widget, may_resize ? CIR_CHANGED_SIZE : CIR_CHANGED_LOOK);
    widget->menu->counts.styles++;
}

static void restyle(CirWidget *widget, bool is_forced)
{
    CirWidgetCache *cache = widget->cache;
    is_forced |= cache->needs_style;
    if (!is_forced && !cache->has_unstyled_inside) {
        return;
    }

    cache->needs_style = false;
    cache->has_unstyled_inside = false;
    if (is_forced) {
        update_style(widget);
    }
    for (CirWidget *child = widget->first_child; child != NULL; child = child->next) {
        restyle(child, is_forced);
    }
}

void cir_menu_restyle(CirMenu *menu)
{
    if (menu->root != NULL) {
        restyle(menu->root, false);
    }
}

void cir_widget_invalidate_style(CirWidget *widget)
{
    widget->cache->needs_style = true;
    for (CirWidget *outer = widget->parent; outer != NULL; outer = outer->parent) {
        outer->cache->has_unstyled_inside = true;
    }
}

void cir_widget_set_state(CirWidget *widget, CirWidgetState state, bool is_on)
{
    const uint32_t states = is_on ? widget->states | state : widget->states & ~(uint32_t)state;
    if (states != widget->states) {
        widget->states = states;
        cir_widget_invalidate_style(widget);
    }
}
