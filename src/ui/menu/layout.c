// Measures and places widgets, and does neither again until something changes: see widget.h.
//
// Widths are settled before heights. A widget is measured with no limit, for the width that it
// would like, and then at the width that it gets, for its height. So nesting never doubles the
// work.
#include "ui/menu/cache.h"
#include "ui/menu/painter.h"

#include <math.h>
#include <string.h>

// Its own quads are made again, as are those of all around it, but its children's may be copied.
static void invalidate_quads(CirWidget *widget)
{
    widget->menu->cache->needs_paint = true;
    for (CirWidget *each = widget; each != NULL; each = each->parent) {
        each->cache->has_unpainted_inside = true;
    }
}

void cir_widget_invalidate(CirWidget *widget, CirWidgetChange change)
{
    widget->cache->needs_paint = true;
    invalidate_quads(widget);
    if (change == CIR_CHANGED_LOOK) {
        return;
    }

    bool resizes = change == CIR_CHANGED_SIZE;
    widget->cache->needs_arranging = true;
    for (CirWidget *each = widget; each != NULL; each = each->parent) {
        CirWidgetCache *cache = each->cache;

        // A kind that changes its descendants as it arranges them, as a list does, keeps its size.
        resizes &= each == widget || !cache->is_arranging;
        if (resizes) {
            memset(cache->measurements, 0, sizeof cache->measurements);
            cache->needs_arranging = true;
        }
        cache->has_unarranged_inside = true;
    }
}

bool cir_widget_is_placed(const CirWidget *widget)
{
    return widget->cache->is_placed;
}

bool cir_widget_is_mirrored(const CirWidget *widget)
{
    return widget->menu->is_mirrored && widget->style.layout.mirror == CIR_MIRROR_AUTO;
}

CirBox cir_widget_mirror(const CirWidget *widget, CirBox box)
{
    if (cir_widget_is_mirrored(widget)) {
        box.x = 2 * widget->box.x + widget->box.width - box.x - box.width;
    }
    return box;
}

static CirEdges frame_of(const CirWidget *widget)
{
    const CirEdges padding = widget->style.layout.padding;
    const float border = widget->style.layout.border_width;
    return (CirEdges){padding.top + border, padding.right + border, padding.bottom + border,
                      padding.left + border};
}

CirBox cir_widget_content(const CirWidget *widget)
{
    return cir_widget_mirror(widget, cir_box_inset(widget->box, frame_of(widget)));
}

CirBox cir_widget_inside(const CirWidget *widget)
{
    const float border = widget->style.layout.border_width;
    return cir_box_inset(widget->box, (CirEdges){border, border, border, border});
}

CirBox cir_widget_seen_box(const CirWidget *widget)
{
    const CirVec2 size = widget->menu->size;
    CirBox box = cir_box_intersect(widget->box, (CirBox){0, 0, size.x, size.y});
    for (; !widget->is_overlay && widget->parent != NULL; widget = widget->parent) {
        if (cir_widget_clips(widget->parent)) {
            box = cir_box_intersect(box, cir_widget_inside(widget->parent));
        }
    }
    return box;
}

static CirVec2 measure_content(CirWidget *widget, CirVec2 room)
{
    if (widget->kind->measure != NULL) {
        return widget->kind->measure(widget, room);
    }

    const CirVec2 children = cir_widget_measure_children(widget, room);
    const char *markup = cir_widget_text(widget);
    if (markup[0] == '\0' || widget->first_child != NULL) {
        return children;
    }

    const CirTextDesc text = cir_widget_describe_text(widget, &widget->style, markup, room.x);
    return cir_widget_measure_text(widget, &text);
}

// The size of its content and frame, when both together may be `width` wide.
static CirVec2 natural_size(CirWidget *widget, float width)
{
    CirMeasurement *known = widget->cache->measurements;
    for (uint32_t i = 0; i < CIR_COUNT(widget->cache->measurements); i++) {
        if (known[i].is_known && known[i].width == width) {
            return known[i].size;
        }
    }

    const CirEdges frame = frame_of(widget);
    const float sides = frame.left + frame.right;
    const CirVec2 content = measure_content(widget, (CirVec2){{fmaxf(width - sides, 0), INFINITY}});
    const CirVec2 size = {{content.x + sides, content.y + frame.top + frame.bottom}};
    widget->menu->counts.measures++;

    if (isinf(width)) {
        known[0] = (CirMeasurement){width, size, true};
    } else {
        known[2] = known[1];
        known[1] = (CirMeasurement){width, size, true};
    }
    return size;
}

float cir_widget_limit(const CirWidget *widget, int axis, float length, float whole)
{
    const CirStyleLayout *layout = &widget->style.layout;
    const float least = cir_length_resolve(layout->min_size[axis], whole, 0);
    const float most = cir_length_resolve(layout->max_size[axis], whole, INFINITY);
    return fmaxf(fminf(length, most), least);
}

float cir_widget_wanted_width(CirWidget *widget, float whole, float room)
{
    float width = cir_length_resolve(widget->style.layout.size[0], whole, NAN);
    if (isnan(width)) {
        width = fminf(natural_size(widget, INFINITY).x, room);
    }
    return cir_widget_limit(widget, 0, width, whole);
}

float cir_widget_wanted_height(CirWidget *widget, float whole, float width)
{
    float height = cir_length_resolve(widget->style.layout.size[1], whole, NAN);
    if (isnan(height)) {
        height = natural_size(widget, width).y;
    }
    return cir_widget_limit(widget, 1, height, whole);
}

CirVec2 cir_widget_measure(CirWidget *widget, CirVec2 room)
{
    cir_menu_restyle(widget->menu);

    const float width = cir_widget_wanted_width(widget, room.x, room.x);
    return (CirVec2){{width, cir_widget_wanted_height(widget, room.y, width)}};
}

static void arrange(CirWidget *widget)
{
    for (CirWidget *child = widget->first_child; child != NULL; child = child->next) {
        child->cache->is_placed = false;
    }

    const CirBox content = cir_widget_content(widget);
    if (widget->kind->arrange == NULL) {
        cir_widget_arrange_children(widget, content);
    } else {
        widget->cache->is_arranging = true;
        widget->kind->arrange(widget, content);
        widget->cache->is_arranging = false;
    }

    for (CirWidget *child = widget->first_child; child != NULL; child = child->next) {
        if (child->is_overlay && !child->cache->is_placed && cir_widget_is_present(child)) {
            cir_widget_place_overlay(child);
        }
    }
}

void cir_widget_place(CirWidget *widget, CirBox box)
{
    cir_menu_restyle(widget->menu);

    CirWidgetCache *cache = widget->cache;
    const CirBox old = widget->box;
    const bool has_moved =
        box.x != old.x || box.y != old.y || box.width != old.width || box.height != old.height;
    const bool needs_arranging = has_moved || cache->needs_arranging;
    const bool has_unarranged_inside = cache->has_unarranged_inside;

    widget->box = box;
    cache->is_placed = true;
    cache->needs_arranging = false;
    cache->has_unarranged_inside = false;

    if (needs_arranging) {
        // A kind that arranges its children may also change what they show, as a list does.
        cache->needs_paint |= has_moved || widget->kind->arrange != NULL;
        invalidate_quads(widget);
        arrange(widget);
    } else if (has_unarranged_inside) {
        for (CirWidget *child = widget->first_child; child != NULL; child = child->next) {
            if (child->cache->is_placed) {
                cir_widget_place(child, child->box);
            }
        }
    }
}

bool cir_menu_lay_out(CirMenu *menu)
{
    cir_menu_restyle(menu);
    if (!menu->root->cache->has_unarranged_inside) {
        return false;
    }

    const CirVec2 size = menu->size;
    const CirVec4 share = menu->share;
    cir_widget_place(menu->root, (CirBox){share.x * size.x, share.y * size.y, share.z * size.x,
                                          share.w * size.y});
    menu->counts.layouts++;
    return true;
}
