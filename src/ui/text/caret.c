#include "ui/text/caret.h"

#include <math.h>

// Where a caret stands: on one side of a cluster, unless its line has none.
typedef struct Place {
    uint32_t line;
    const CirTextCluster *cluster;
    bool is_at_end; // Of the cluster, in the order typed.
} Place;

static uint32_t line_of(const CirTextLayout *layout, CirCaret caret)
{
    uint32_t line = 0;
    while (line + 1 < layout->line_count && layout->lines[line + 1].start <= caret.offset) {
        line++;
    }

    const bool is_at_wrap = line > 0 && layout->lines[line - 1].end == caret.offset;
    return line - (is_at_wrap && caret.is_trailing);
}

static Place place_of(const CirTextLayout *layout, CirCaret caret)
{
    Place place = {line_of(layout, caret)};
    const CirTextLine *line = &layout->lines[place.line];
    const uint32_t offset = CIR_MIN(CIR_MAX(caret.offset, line->start), line->end);
    const bool looks_back = offset == line->end || (caret.is_trailing && offset > line->start);

    const uint32_t byte = offset - looks_back;
    for (uint32_t i = 0; i < line->cluster_count; i++) {
        const CirTextCluster *cluster = &layout->clusters[line->first_cluster + i];
        if (byte >= cluster->start && byte < cluster->end) {
            place.cluster = cluster;
            place.is_at_end = offset == cluster->end;
        }
    }
    return place;
}

static float x_of(const CirTextLayout *layout, Place place)
{
    if (place.cluster == NULL) {
        return layout->lines[place.line].origin;
    }
    const bool is_right = place.is_at_end != place.cluster->is_right_to_left;
    return is_right ? place.cluster->right : place.cluster->left;
}

static CirCaret caret_beside(const CirTextCluster *cluster, bool is_right)
{
    const bool is_at_end = is_right != cluster->is_right_to_left;
    return (CirCaret){is_at_end ? cluster->end : cluster->start, is_at_end};
}

static CirCaret caret_of(const CirTextLayout *layout, Place place)
{
    if (place.cluster == NULL) {
        return (CirCaret){layout->lines[place.line].start};
    }
    return (CirCaret){place.is_at_end ? place.cluster->end : place.cluster->start, place.is_at_end};
}

static CirTextBox box_on_line(const CirTextLayout *layout, uint32_t line, float left, float right)
{
    const float top = (float)line * layout->line_height;
    return (CirTextBox){left, top, right, top + layout->line_height};
}

CirTextBox cir_caret_box(const CirTextLayout *layout, CirCaret caret)
{
    const Place place = place_of(layout, caret);
    const float x = x_of(layout, place);
    return box_on_line(layout, place.line, x, x);
}

static CirCaret nearest_on_line(const CirTextLayout *layout, const CirTextLine *line, float x)
{
    CirCaret nearest = {line->start};
    float least = INFINITY;
    for (uint32_t i = 0; i < line->cluster_count; i++) {
        const CirTextCluster *cluster = &layout->clusters[line->first_cluster + i];
        const float away = fmaxf(cluster->left - x, x - cluster->right);
        if (away < least) {
            least = away;
            nearest = caret_beside(cluster, x > (cluster->left + cluster->right) / 2);
        }
    }
    return nearest;
}

CirCaret cir_caret_at_point(const CirTextLayout *layout, CirVec2 point)
{
    const float row = point.y > 0 ? point.y / layout->line_height : 0;
    const uint32_t line = (uint32_t)fminf(row, (float)(layout->line_count - 1));
    return nearest_on_line(layout, &layout->lines[line], point.x);
}

static CirCaret edge_of_line(const CirTextLayout *layout, const CirTextLine *line, bool is_right)
{
    if (line->cluster_count == 0) {
        return (CirCaret){line->start};
    }
    const uint32_t index = line->first_cluster + (is_right ? line->cluster_count - 1 : 0);
    return caret_beside(&layout->clusters[index], is_right);
}

// Crosses the next cluster that can be seen. Past the end of the line, it goes on as a reader
// would.
static CirCaret move_sideways(const CirTextLayout *layout, Place place, bool is_right)
{
    const CirTextLine *line = &layout->lines[place.line];
    if (place.cluster != NULL) {
        const int64_t step = is_right ? 1 : -1;
        const bool has_crossed = (place.is_at_end != place.cluster->is_right_to_left) == is_right;
        const CirTextCluster *clusters = layout->clusters + line->first_cluster;
        for (int64_t i = place.cluster - clusters + (has_crossed ? step : 0);
             i >= 0 && i < line->cluster_count; i += step) {
            if (clusters[i].right > clusters[i].left) {
                return caret_beside(&clusters[i], is_right);
            }
        }
    }

    const bool is_onwards = is_right != line->is_right_to_left;
    if (place.line == (is_onwards ? layout->line_count - 1 : 0)) {
        return caret_of(layout, place);
    }
    const CirTextLine *next = is_onwards ? line + 1 : line - 1;
    return edge_of_line(layout, next, is_onwards == next->is_right_to_left);
}

static CirCaret move_vertically(const CirTextLayout *layout, Place place, bool is_down)
{
    if (place.line == (is_down ? layout->line_count - 1 : 0)) {
        return caret_of(layout, place);
    }
    const CirTextLine *line = &layout->lines[is_down ? place.line + 1 : place.line - 1];
    return nearest_on_line(layout, line, x_of(layout, place));
}

typedef enum Stops {
    AT_CLUSTERS,
    AT_WORDS,
    AT_WORDS_AND_GAPS,
} Stops;

// The nearest stops on each side of an offset. A side that has none keeps the offset.
typedef struct Neighbours {
    uint32_t offset;
    uint32_t before;
    uint32_t after;
} Neighbours;

static void consider(Neighbours *found, uint32_t stop)
{
    if (stop < found->offset && (found->before == found->offset || stop > found->before)) {
        found->before = stop;
    }
    if (stop > found->offset && (found->after == found->offset || stop < found->after)) {
        found->after = stop;
    }
}

// The ends of each paragraph are always stops.
static Neighbours find_stops(const CirTextLayout *layout, uint32_t offset, Stops stops)
{
    Neighbours found = {offset, offset, offset};
    for (uint32_t i = 0; i < layout->cluster_count; i++) {
        const CirTextCluster *cluster = &layout->clusters[i];
        const bool is_wanted = stops == AT_WORDS_AND_GAPS || !cluster->is_space;
        if (stops == AT_CLUSTERS || (cluster->starts_word && is_wanted)) {
            consider(&found, cluster->start);
        }
    }

    const CirTextLine *lines = layout->lines;
    for (uint32_t i = 0; i < layout->line_count; i++) {
        if (i == 0 || lines[i - 1].end != lines[i].start) {
            consider(&found, lines[i].start);
        }
        if (i + 1 == layout->line_count || lines[i].end != lines[i + 1].start) {
            consider(&found, lines[i].end);
        }
    }
    return found;
}

static CirCaret move_to_stop(const CirTextLayout *layout, Place place, Stops stops, bool is_onwards)
{
    const Neighbours found = find_stops(layout, caret_of(layout, place).offset, stops);
    return (CirCaret){is_onwards ? found.after : found.before, stops == AT_CLUSTERS};
}

CirCaret cir_caret_move(const CirTextLayout *layout, CirCaret caret, CirCaretMove move)
{
    const Place place = place_of(layout, caret);
    const CirTextLine *line = &layout->lines[place.line];

    switch (move) {
    case CIR_CARET_LEFT:
    case CIR_CARET_RIGHT:
        return move_sideways(layout, place, move == CIR_CARET_RIGHT);
    case CIR_CARET_UP:
    case CIR_CARET_DOWN:
        return move_vertically(layout, place, move == CIR_CARET_DOWN);
    case CIR_CARET_WORD_LEFT:
        return move_to_stop(layout, place, AT_WORDS, line->is_right_to_left);
    case CIR_CARET_WORD_RIGHT:
        return move_to_stop(layout, place, AT_WORDS, !line->is_right_to_left);
    case CIR_CARET_LINE_START:
        return (CirCaret){line->start};
    case CIR_CARET_LINE_END:
        return (CirCaret){line->end, true};
    case CIR_CARET_PREVIOUS:
    case CIR_CARET_NEXT:
        return move_to_stop(layout, place, AT_CLUSTERS, move == CIR_CARET_NEXT);
    default:
        return move_to_stop(layout, place, AT_WORDS, move == CIR_CARET_NEXT_WORD);
    }
}

CirTextRange cir_caret_word(const CirTextLayout *layout, CirCaret caret)
{
    const Place place = place_of(layout, caret);
    if (place.cluster == NULL) {
        const uint32_t start = layout->lines[place.line].start;
        return (CirTextRange){start, start};
    }

    return (CirTextRange){
        find_stops(layout, place.cluster->end, AT_WORDS_AND_GAPS).before,
        find_stops(layout, place.cluster->start, AT_WORDS_AND_GAPS).after,
    };
}

static bool is_selected(const CirTextCluster *cluster, CirTextRange range)
{
    const uint32_t start = CIR_MIN(range.start, range.end);
    const uint32_t end = CIR_MAX(range.start, range.end);
    return start < end && cluster->start < end && cluster->end > start;
}

bool cir_selection_next_box(const CirTextLayout *layout, CirTextRange range, uint32_t *next,
                            CirTextBox *box)
{
    const CirTextCluster *clusters = layout->clusters;
    uint32_t first = *next;
    while (first < layout->cluster_count && !is_selected(&clusters[first], range)) {
        first++;
    }
    if (first >= layout->cluster_count) {
        return false;
    }

    const uint32_t line = line_of(layout, (CirCaret){clusters[first].start});
    const uint32_t line_end = layout->lines[line].first_cluster + layout->lines[line].cluster_count;
    uint32_t end = first + 1;
    while (end < line_end && is_selected(&clusters[end], range) &&
           clusters[end].left == clusters[end - 1].right) {
        end++;
    }

    *box = box_on_line(layout, line, clusters[first].left, clusters[end - 1].right);
    *next = end;
    return true;
}
