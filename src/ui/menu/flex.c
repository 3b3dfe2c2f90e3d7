// Rows, columns, stacks and anchors: see widget.h.
//
// A layout first fills each child's slot, as if from left to right and unscrolled. Measuring stops
// there, and arranging goes on to scroll, mirror and place them.
#include "ui/menu/cache.h"

#include <math.h>

enum {
    ACROSS,
    DOWN,
    HALVINGS = 48, // Enough to find any share to within a float's last bit.
};

typedef struct Flex {
    CirWidget *widget;
    const CirStyleLayout *layout;
    CirVec2 room; // Infinite where it is being measured.
    int along;
} Flex;

// Neighbours that share one line, up to but without `end`.
typedef struct Line {
    CirWidget *first;
    CirWidget *end;
    uint32_t count;
    float spacing; // Its gaps and margins.
} Line;

static bool flows(const CirWidget *child)
{
    return cir_widget_is_present(child) && !child->is_overlay &&
           child->style.layout.anchor == CIR_ANCHOR_NONE;
}

// `child` itself if it flows, or the next that does.
static CirWidget *flowing(CirWidget *child)
{
    while (child != NULL && !flows(child)) {
        child = child->next;
    }
    return child;
}

static float margin_before(const CirWidget *child, int axis)
{
    const CirEdges *margin = &child->style.layout.margin;
    return axis == ACROSS ? margin->left : margin->top;
}

static float margins(const CirWidget *child, int axis)
{
    const CirEdges *margin = &child->style.layout.margin;
    return axis == ACROSS ? margin->left + margin->right : margin->top + margin->bottom;
}

// Lines of text cannot get lower, so only what scrolls, or holds something that does, gives way.
static bool can_get_lower(const CirWidget *widget)
{
    if (widget->style.layout.size[DOWN].unit == CIR_LENGTH_POINTS) {
        return false;
    }
    if (widget->kind->scrolls[DOWN] || widget->style.clip) {
        return true;
    }

    for (CirWidget *child = flowing(widget->first_child); child != NULL;
         child = flowing(child->next)) {
        if (can_get_lower(child)) {
            return true;
        }
    }
    return false;
}

static CirFlexAlign alignment_of(const Flex *flex, const CirWidget *child)
{
    const CirFlexAlign own = child->style.layout.align_self;
    const CirFlexAlign align = own == CIR_FLEX_AUTO ? flex->layout->align : own;
    return align == CIR_FLEX_AUTO ? CIR_FLEX_STRETCH : align;
}

// Sizes and places a child on one axis of a band, which may be infinite. Its width comes first.
static void fit(const Flex *flex, CirWidget *child, int axis, float band, CirFlexAlign align)
{
    CirFlexSlot *slot = &child->cache->slot;
    const float whole = flex->room.raw[axis];
    const float room = fmaxf(band - margins(child, axis), 0);
    const bool scrolls = flex->widget != NULL && flex->widget->kind->scrolls[axis];
    const bool stretches = align == CIR_FLEX_STRETCH && isfinite(room) &&
                           child->style.layout.size[axis].unit == CIR_LENGTH_AUTO;

    float size = room;
    if (!stretches || scrolls) {
        size = axis == ACROSS ? cir_widget_wanted_width(child, whole, scrolls ? INFINITY : room)
                              : cir_widget_wanted_height(child, whole, slot->size.x);
    }
    if (stretches) {
        size = fmaxf(size, room);
    } else if (axis == DOWN && size > room && !scrolls && can_get_lower(child)) {
        size = room;
    }
    size = cir_widget_limit(child, axis, size, whole);

    const float share = align == CIR_FLEX_CENTER ? 0.5F : (float)(align == CIR_FLEX_END);
    const float spare = isfinite(room) && !(scrolls && size > room) ? room - size : 0;
    slot->size.raw[axis] = size;
    slot->position.raw[axis] = margin_before(child, axis) + spare * share;
}

// Gives a child the length that it wants along the flow, and the limits within which that may flex.
static void start_slot(const Flex *flex, CirWidget *child)
{
    CirFlexSlot *slot = &child->cache->slot;
    const int along = flex->along;
    const float whole = flex->room.raw[along];
    if (along == ACROSS) {
        slot->size.x = cir_widget_wanted_width(child, whole, INFINITY);
    } else {
        fit(flex, child, ACROSS, flex->room.x, alignment_of(flex, child));
        slot->size.y = cir_widget_wanted_height(child, whole, slot->size.x);
    }

    slot->least = cir_widget_limit(child, along, 0, whole);
    slot->most = cir_widget_limit(child, along, INFINITY, whole);
}

static Line take_line(const Flex *flex, CirWidget *first)
{
    const int along = flex->along;
    const bool wraps = flex->layout->wraps && along == ACROSS;

    // The allowance keeps a row that was measured to fit from wrapping over a rounding error.
    const float room = flex->room.raw[along] + 0.01F;
    Line line = {.first = first, .end = first};
    for (float length = 0; line.end != NULL; line.end = flowing(line.end->next)) {
        start_slot(flex, line.end);
        const float spacing = margins(line.end, along) + (line.count > 0 ? flex->layout->gap : 0);
        length += spacing + line.end->cache->slot.size.raw[along];
        if (wraps && line.count > 0 && length > room) {
            break;
        }

        line.spacing += spacing;
        line.count++;
    }
    return line;
}

// A child's length when each gains `level` times its `grow`.
static float grown(const CirWidget *child, int along, double level)
{
    const CirFlexSlot *slot = &child->cache->slot;
    return (float)fmin(slot->size.raw[along] + level * child->style.layout.grow, slot->most);
}

// Its length when none may pass `level` over its `shrink`. So the longest give way first, and a
// button is not squeezed for the sake of the paragraph beside it.
static float shrunk(const CirWidget *child, int along, double level)
{
    const CirFlexSlot *slot = &child->cache->slot;
    const float size = slot->size.raw[along];
    return slot->least >= size
               ? size
               : (float)fmax(fmin(size, level / child->style.layout.shrink), slot->least);
}

typedef float Flexing(const CirWidget *child, int along, double level);

static double flexed_length(const Line *line, int along, Flexing *flexing, double level)
{
    double length = 0;
    for (CirWidget *child = line->first; child != line->end; child = flowing(child->next)) {
        length += flexing(child, along, level);
    }
    return length;
}

// Both ways of flexing rise with the level, so halving finds the highest that fits, whatever
// limits the children meet on the way.
static void flex_to(const Line *line, int along, Flexing *flexing, double room, double highest)
{
    double lowest = 0;
    for (uint32_t i = 0; i < HALVINGS; i++) {
        const double level = (lowest + highest) / 2;
        *(flexed_length(line, along, flexing, level) <= room ? &lowest : &highest) = level;
    }

    for (CirWidget *child = line->first; child != line->end; child = flowing(child->next)) {
        child->cache->slot.size.raw[along] = flexing(child, along, lowest);
    }
}

static void grow_line(const Line *line, int along, double room)
{
    double highest = 0;
    for (CirWidget *child = line->first; child != line->end; child = flowing(child->next)) {
        const float grow = child->style.layout.grow;
        highest = grow > 0 ? fmax(highest, room / grow) : highest;
    }

    if (highest > 0) {
        flex_to(line, along, grown, room, highest);
    }
}

static void shrink_line(const Line *line, int along, double room)
{
    double highest = 0;
    for (CirWidget *child = line->first; child != line->end; child = flowing(child->next)) {
        const CirStyleLayout *layout = &child->style.layout;
        const CirLengthUnit unit = layout->size[along].unit;
        const bool yields = along == ACROSS ? unit != CIR_LENGTH_POINTS
                                            : unit == CIR_LENGTH_PERCENT || can_get_lower(child);

        CirFlexSlot *slot = &child->cache->slot;
        if (yields && layout->shrink > 0) {
            highest = fmax(highest, (double)slot->size.raw[along] * layout->shrink);
        } else {
            slot->least = slot->size.raw[along];
        }
    }

    if (highest > 0) {
        flex_to(line, along, shrunk, room, highest);
    }
}

static void flex_line(const Flex *flex, const Line *line)
{
    const double room = flex->room.raw[flex->along] - line->spacing;
    const double length = flexed_length(line, flex->along, grown, 0);
    if (isfinite(room) && length < room) {
        grow_line(line, flex->along, room);
    } else if (length > room && !flex->widget->kind->scrolls[flex->along]) {
        shrink_line(line, flex->along, room);
    }
}

static void justify_line(const Flex *flex, const Line *line)
{
    const int along = flex->along;
    const float room = flex->room.raw[along] - line->spacing;
    const float length = (float)flexed_length(line, along, grown, 0);
    const float spare = isfinite(room) ? fmaxf(room - length, 0) : 0;

    float position = 0;
    float gap = flex->layout->gap;
    switch (flex->layout->justify) {
    case CIR_JUSTIFY_START:
        break;
    case CIR_JUSTIFY_CENTER:
        position = spare / 2;
        break;
    case CIR_JUSTIFY_END:
        position = spare;
        break;
    case CIR_JUSTIFY_BETWEEN:
        gap += spare / (float)CIR_MAX(line->count - 1, 1);
        break;
    case CIR_JUSTIFY_EVENLY:
        position = spare / (float)(line->count + 1);
        gap += position;
        break;
    }

    for (CirWidget *child = line->first; child != line->end; child = flowing(child->next)) {
        CirFlexSlot *slot = &child->cache->slot;
        slot->position.raw[along] = position + margin_before(child, along);
        position += slot->size.raw[along] + margins(child, along) + gap;
    }
}

// Gives the children of a row's line their heights, and returns the line's own.
static float fit_row(const Flex *flex, const Line *line, float top)
{
    float height = flex->room.y;
    if (flex->layout->wraps || isinf(height)) {
        height = 0;
        for (CirWidget *child = line->first; child != line->end; child = flowing(child->next)) {
            const float width = child->cache->slot.size.x;
            const float wanted = cir_widget_wanted_height(child, flex->room.y, width);
            height = fmaxf(height, wanted + margins(child, DOWN));
        }
    }

    for (CirWidget *child = line->first; child != line->end; child = flowing(child->next)) {
        fit(flex, child, DOWN, height, alignment_of(flex, child));
        child->cache->slot.position.y += top;
    }
    return height;
}

static void fill_lines(const Flex *flex)
{
    float top = 0;
    for (CirWidget *first = flowing(flex->widget->first_child); first != NULL;) {
        const Line line = take_line(flex, first);
        flex_line(flex, &line);
        justify_line(flex, &line);
        if (flex->along == ACROSS) {
            top += fit_row(flex, &line, top) + flex->layout->gap;
        }
        first = line.end;
    }
}

static void fit_anchored(const Flex *flex, CirWidget *child, CirAnchor anchor)
{
    const uint32_t cell = anchor - CIR_ANCHOR_TOP_LEFT;
    const bool fills = anchor == CIR_ANCHOR_FILL;
    fit(flex, child, ACROSS, flex->room.x, fills ? CIR_FLEX_STRETCH : CIR_FLEX_START + cell % 3);
    fit(flex, child, DOWN, flex->room.y, fills ? CIR_FLEX_STRETCH : CIR_FLEX_START + cell / 3);
}

// Fills the slots of the children that take room, and gives how far they reach.
static CirVec2 fill_slots(CirWidget *widget, CirVec2 room)
{
    const CirStyleLayout *layout = &widget->style.layout;
    const Flex flex = {widget, layout, room, layout->flow == CIR_FLOW_ROW ? ACROSS : DOWN};
    const bool is_stack = layout->flow == CIR_FLOW_STACK;
    if (!is_stack) {
        fill_lines(&flex);
    }

    CirVec2 reach = {{0, 0}};
    for (CirWidget *child = widget->first_child; child != NULL; child = child->next) {
        if (!cir_widget_is_present(child) || child->is_overlay) {
            continue;
        }

        const CirAnchor anchor = child->style.layout.anchor;
        if (anchor != CIR_ANCHOR_NONE) {
            fit_anchored(&flex, child, anchor);
        } else if (is_stack) {
            fit(&flex, child, ACROSS, room.x, alignment_of(&flex, child));
            fit(&flex, child, DOWN, room.y, alignment_of(&flex, child));
        }

        if (is_stack || anchor == CIR_ANCHOR_NONE) {
            const CirFlexSlot *slot = &child->cache->slot;
            const CirEdges *margin = &child->style.layout.margin;
            reach.x = fmaxf(reach.x, slot->position.x + slot->size.x + margin->right);
            reach.y = fmaxf(reach.y, slot->position.y + slot->size.y + margin->bottom);
        }
    }
    return reach;
}

CirVec2 cir_widget_measure_children(CirWidget *widget, CirVec2 room)
{
    cir_menu_restyle(widget->menu);
    return fill_slots(widget, room);
}

static void place_slot(CirWidget *child, CirBox content, CirVec2 scroll, bool is_mirrored)
{
    const CirFlexSlot *slot = &child->cache->slot;
    const CirVec2 offset = child->style.layout.offset;
    const float x = slot->position.x + offset.x - scroll.x;
    const float y = slot->position.y + offset.y - scroll.y;
    const float left = is_mirrored ? content.width - x - slot->size.x : x;
    cir_widget_place(child, (CirBox){content.x + left, content.y + y, slot->size.x, slot->size.y});
}

void cir_widget_arrange_children(CirWidget *widget, CirBox content)
{
    const CirVec2 room = {{content.width, content.height}};
    widget->content_size = cir_widget_measure_children(widget, room);
    for (int axis = ACROSS; axis <= DOWN; axis++) {
        const float furthest = widget->content_size.raw[axis] - room.raw[axis];
        widget->scroll.raw[axis] = fmaxf(fminf(widget->scroll.raw[axis], furthest), 0);
    }

    const bool is_mirrored = cir_widget_is_mirrored(widget);
    for (CirWidget *child = widget->first_child; child != NULL; child = child->next) {
        if (cir_widget_is_present(child) && !child->is_overlay) {
            place_slot(child, content, flows(child) ? widget->scroll : (CirVec2){{0, 0}},
                       is_mirrored);
        }
    }
}

void cir_widget_place_overlay(CirWidget *widget)
{
    const CirVec2 size = widget->menu->size;
    const CirAnchor anchor = widget->style.layout.anchor;
    fit_anchored(&(Flex){.room = size}, widget,
                 anchor == CIR_ANCHOR_NONE ? CIR_ANCHOR_CENTER : anchor);
    place_slot(widget, (CirBox){0, 0, size.x, size.y}, (CirVec2){{0, 0}},
               cir_widget_is_mirrored(widget->parent));
}
