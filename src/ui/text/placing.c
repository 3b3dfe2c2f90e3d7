// The last step of a draft: puts each line in the order seen, aligns it, and writes the layout.
#include "ui/text/draft.h"

#include <math.h>

typedef struct Placer {
    CirDraft *draft;
    float box_width;
    float baseline; // Of the present line.
    float leftmost;
    float rightmost;
} Placer;

static float width_of(const CirDraft *draft, uint32_t first, uint32_t end)
{
    float width = 0;
    for (uint32_t i = first; i < end; i++) {
        width += draft->clusters.items[i].advance;
    }
    return width;
}

static float box_width_of(const CirDraft *draft)
{
    if (draft->desc.width > 0 || draft->desc.is_anchored) {
        return draft->desc.width;
    }

    float widest = 0;
    for (uint32_t i = 0; i < draft->lines.count; i++) {
        const CirDraftLine *line = &draft->lines.items[i];
        widest = fmaxf(widest, width_of(draft, line->first, line->hanging) + line->ending.advance);
    }
    return widest;
}

// Where something of this width starts, if it is aligned as the cluster is.
static float aligned_left(const Placer *placer, const CirDraftCluster *cluster, float width)
{
    const float start = cluster->paragraph_level;
    const float shares[] = {
        [CIR_TEXT_START] = start, [CIR_TEXT_CENTER] = 0.5f, [CIR_TEXT_END] = 1 - start,
        [CIR_TEXT_LEFT] = 0,      [CIR_TEXT_RIGHT] = 1,
    };
    const float left = (placer->box_width - width) * shares[cluster->align];
    return placer->draft->desc.is_scalable ? left : floorf(left);
}

static void reverse(uint32_t *items, uint32_t count)
{
    for (uint32_t i = 0; i < count / 2; i++) {
        const uint32_t kept = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = kept;
    }
}

// Lists the clusters from left to right, by rule L2 of Unicode's annex 9: from the highest level
// down, each stretch at that level or above is reversed.
static void put_in_order(const CirDraft *draft, uint32_t first, uint32_t count, uint32_t *order)
{
    const CirDraftCluster *clusters = draft->clusters.items;
    uint8_t highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        order[i] = first + i;
        highest = CIR_MAX(highest, clusters[first + i].level);
    }

    for (uint8_t level = highest; level > 0; level--) {
        for (uint32_t start = 0, end = 0; start < count; start = ++end) {
            while (end < count && clusters[order[end]].level >= level) {
                end++;
            }
            reverse(order + start, end - start);
        }
    }
}

static void add_glyph(Placer *placer, CirTextGlyph glyph, float x, char color)
{
    glyph.x += x;
    glyph.y += placer->baseline;
    glyph.color = color;
    placer->draft->placed_glyphs.items[placer->draft->placed_glyphs.count++] = glyph;
}

static void add_cluster(Placer *placer, const CirDraftCluster *cluster, float x)
{
    CirDraft *draft = placer->draft;
    draft->placed_clusters.items[draft->placed_clusters.count++] = (CirTextCluster){
        .start = cluster->offset,
        .end = cluster[1].offset,
        .left = x,
        .right = x + cluster->advance,
        .is_right_to_left = cluster->level % 2 == 1,
        .starts_word = cluster->starts_word,
        .is_space = cluster->is_space,
    };
    for (uint32_t i = 0; i < cluster->glyph_count && !cluster->is_space; i++) {
        add_glyph(placer, draft->shaped.items[cluster->first_glyph + i], x, cluster->color);
    }
}

// `part` is a stretch of a line that has one alignment.
static void place_part(Placer *placer, const CirDraftLine *part)
{
    CirDraft *draft = placer->draft;
    const CirDraftCluster *clusters = draft->clusters.items;
    const float width = width_of(draft, part->first, part->hanging) + part->ending.advance;
    const float left = aligned_left(placer, &clusters[part->first], width);
    if (width > 0) {
        placer->leftmost = fminf(placer->leftmost, left);
        placer->rightmost = fmaxf(placer->rightmost, left + width);
    }

    const bool is_reversed = clusters[part->first].paragraph_level == 1;
    const uint32_t count = part->end - part->first;
    float x = left;
    if (is_reversed) {
        x += part->ending.advance - width_of(draft, part->hanging, part->end);
    }
    put_in_order(draft, part->first, count, draft->scratch.items);
    for (uint32_t i = 0; i < count; i++) {
        const CirDraftCluster *cluster = &clusters[draft->scratch.items[i]];
        add_cluster(placer, cluster, x);
        x += cluster->advance;
    }

    if (part->ending.advance > 0) {
        const char color = clusters[count > 0 ? part->end - 1 : part->first].color;
        const float ending_left = is_reversed ? left : left + width - part->ending.advance;
        add_glyph(placer, part->ending.glyph, ending_left, color);
    }
}

static void place_parts(Placer *placer, const CirDraftLine *line)
{
    const CirDraftCluster *clusters = placer->draft->clusters.items;
    CirDraftLine rest = *line;
    for (uint32_t i = line->first + 1; i < line->hanging; i++) {
        if (clusters[i].align != clusters[i - 1].align) {
            place_part(placer, &(CirDraftLine){rest.first, i, i});
            rest.first = i;
        }
    }
    place_part(placer, &rest);
}

static CirTextLine place_line(Placer *placer, const CirDraftLine *line)
{
    CirDraft *draft = placer->draft;
    CirDraftCluster *clusters = draft->clusters.items;

    // Rule L1: the spaces that end a line go at its paragraph's own end.
    for (uint32_t i = line->hanging; i < line->end; i++) {
        clusters[i].level = clusters[i].paragraph_level;
    }

    const uint32_t first_cluster = draft->placed_clusters.count;
    place_parts(placer, line);
    return (CirTextLine){
        .start = clusters[line->first].offset,
        .end = clusters[line->end].offset,
        .first_cluster = first_cluster,
        .cluster_count = line->end - line->first,
        .origin = aligned_left(placer, &clusters[line->first], 0),
        .is_right_to_left = clusters[line->first].paragraph_level == 1,
    };
}

// Only the first font counts, so that a line does not jump when one character comes from another.
static void measure_lines(const CirDraft *draft, CirTextLayout *layout)
{
    const CirFace *face = draft->choice.first;
    const FT_FaceRec *font = face->outlines;
    const float pixels_per_unit = face->ems_per_unit * draft->desc.size;
    float ascent = (float)font->ascender * pixels_per_unit;
    float descent = (float)-font->descender * pixels_per_unit;
    if (!draft->desc.is_scalable) {
        ascent = ceilf(ascent);
        descent = ceilf(descent);
    }

    const float spaced = cir_draft_pixels(draft, (float)font->height * face->ems_per_unit);
    const float natural = fmaxf(spaced, ascent + descent);
    const float extra = natural * (draft->desc.line_spacing - 1);
    layout->line_height = fmaxf(natural + (draft->desc.is_scalable ? extra : roundf(extra)), 1);
    layout->baseline = ascent + (draft->desc.is_scalable ? extra / 2 : roundf(extra / 2));
}

static bool make_room(CirDraft *draft)
{
    draft->placed_clusters.count = 0;
    draft->placed_glyphs.count = 0;
    const size_t glyph_count = (size_t)draft->shaped.count + draft->lines.count;
    return CIR_ARRAY_RESIZE(draft->heap, draft->placed_lines, draft->lines.count) &&
           CIR_ARRAY_RESERVE(draft->heap, draft->placed_clusters, draft->clusters.count) &&
           CIR_ARRAY_RESERVE(draft->heap, draft->placed_glyphs, glyph_count) &&
           CIR_ARRAY_RESERVE(draft->heap, draft->scratch, draft->clusters.count);
}

bool cir_draft_place(CirDraft *draft)
{
    if (!make_room(draft)) {
        return false;
    }

    CirTextLayout *layout = &draft->layout;
    measure_lines(draft, layout);
    Placer placer = {draft, box_width_of(draft), .leftmost = INFINITY, .rightmost = -INFINITY};
    for (uint32_t i = 0; i < draft->lines.count; i++) {
        placer.baseline = (float)i * layout->line_height + layout->baseline;
        draft->placed_lines.items[i] = place_line(&placer, &draft->lines.items[i]);
    }

    layout->size.x = fmaxf(placer.rightmost - placer.leftmost, 0);
    layout->size.y = (float)draft->lines.count * layout->line_height;
    layout->font_size = draft->desc.size;
    layout->is_scalable = draft->desc.is_scalable;
    layout->lines = draft->placed_lines.items;
    layout->line_count = draft->placed_lines.count;
    layout->clusters = draft->placed_clusters.items;
    layout->cluster_count = draft->placed_clusters.count;
    layout->glyphs = draft->placed_glyphs.items;
    layout->glyph_count = draft->placed_glyphs.count;
    return true;
}
