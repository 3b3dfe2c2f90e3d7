// Blends a widget from one look to the next: see cache.h.
#include "ui/menu/cache.h"

#include <string.h>

static bool looks_equal(const CirStyleLook *first, const CirStyleLook *second)
{
    return memcmp((const char *)first, (const char *)second, sizeof *first) == 0;
}

static float mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

// Weighted by alpha, so that a fade from nothing does not pass through black.
static CirVec4 mix_colors(CirVec4 from, CirVec4 to, float share)
{
    const float alpha = mix(from.w, to.w, share);
    const float weight = alpha > 0 ? to.w * share / alpha : share;
    return (CirVec4){
        {mix(from.x, to.x, weight), mix(from.y, to.y, weight), mix(from.z, to.z, weight), alpha}};
}

static CirStyleLook mix_looks(const CirStyleLook *from, const CirStyleLook *to, float share)
{
    return (CirStyleLook){
        .background = mix_colors(from->background, to->background, share),
        .border_color = mix_colors(from->border_color, to->border_color, share),
        .color = mix_colors(from->color, to->color, share),
        .accent = mix_colors(from->accent, to->accent, share),
        .tint = mix_colors(from->tint, to->tint, share),
        .shadow_color = mix_colors(from->shadow_color, to->shadow_color, share),
        .text_shadow = mix_colors(from->text_shadow, to->text_shadow, share),
        .shadow = mix(from->shadow, to->shadow, share),
        .shift = {{mix(from->shift.x, to->shift.x, share), mix(from->shift.y, to->shift.y, share)}},
        .radius = mix(from->radius, to->radius, share),
        .opacity = mix(from->opacity, to->opacity, share),
    };
}

static void finish(CirWidget *widget)
{
    CirWidgetCache *cache = widget->cache;
    if (cache->transition.is_running) {
        cir_widgets_remove(&widget->menu->cache->moving, widget);
    }
    cache->transition.is_running = false;
    widget->style.look = cache->transition.to;

    if (cache->is_leaving) {
        cache->is_leaving = false;
        cir_widget_invalidate(widget, CIR_CHANGED_SIZE);
    }
}

void cir_transition_start(CirWidget *widget, const CirStyleLook *target)
{
    CirTransition *transition = &widget->cache->transition;
    if (transition->is_running && looks_equal(target, &transition->to)) {
        return;
    }

    transition->from = widget->style.look;
    transition->to = *target;
    transition->elapsed = 0;

    CirMenuCache *menu_cache = widget->menu->cache;
    const bool takes_time = widget->style.transition > 0 && !menu_cache->is_reloading &&
                            !looks_equal(target, &transition->from);
    if (takes_time && (transition->is_running || cir_widgets_add(&menu_cache->moving, widget))) {
        transition->is_running = true;
    } else {
        finish(widget);
    }
}

void cir_transitions_advance(CirMenu *menu, float seconds)
{
    // Backwards, since one that finishes leaves the list.
    for (uint32_t i = menu->cache->moving.count; i-- > 0;) {
        CirWidget *widget = menu->cache->moving.items[i];
        CirTransition *transition = &widget->cache->transition;
        cir_widget_invalidate(widget, CIR_CHANGED_LOOK);

        transition->elapsed += seconds;
        if (transition->elapsed >= widget->style.transition) {
            finish(widget);
            continue;
        }

        // It starts fast and slows, so that it answers the player at once.
        const float remaining = 1 - transition->elapsed / widget->style.transition;
        const float share = 1 - remaining * remaining;
        widget->style.look = mix_looks(&transition->from, &transition->to, share);
    }
}
