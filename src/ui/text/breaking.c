// The fourth step of a draft: where each line ends. A line takes as many words as fit.
//
// Each stretch of one alignment is measured from 0, so that one line can have a left and a right.
#include "ui/text/draft.h"

#include <math.h>

#define SLACK 0.01f // Lets text fit its own measured width, however the sums were rounded.

enum {
    SPACES_IN_A_TAB = 4,
    ELLIPSIS = 0x2026,
};

static bool ends_paragraph(const CirDraft *draft, uint32_t index)
{
    return index == draft->cluster_count || draft->clusters.items[index].is_newline;
}

static float tab_advance(CirDraft *draft, const CirDraftCluster *tab, float x)
{
    if (tab->tab_stop != CIR_NO_TAB_STOP) {
        return fmaxf((float)tab->tab_stop - x, 0);
    }
    const float step = fmaxf(cir_draft_mark(draft, ' ').advance * SPACES_IN_A_TAB, 1);
    return (floorf((x + SLACK) / step) + 1) * step - x;
}

// Where a cluster of the line that starts at `first` ends, if the one before it ended at `x`.
static float advance_over(CirDraft *draft, uint32_t first, uint32_t index, float x)
{
    CirDraftCluster *cluster = &draft->clusters.items[index];
    if (index > first && cluster->align != cluster[-1].align) {
        x = 0;
    }
    if (cluster->is_tab) {
        cluster->advance = tab_advance(draft, cluster, x);
    }
    return x + cluster->advance;
}

static uint32_t before_spaces(const CirDraft *draft, uint32_t first, uint32_t end)
{
    while (end > first && draft->clusters.items[end - 1].is_space) {
        end--;
    }
    return end;
}

// Keeps a ligature whole.
static uint32_t before_ligature(const CirDraft *draft, uint32_t first, uint32_t end)
{
    while (end > first && draft->clusters.items[end].is_joined) {
        end--;
    }
    return end;
}

static CirDraftLine line_ending_at(CirDraft *draft, uint32_t first, uint32_t end)
{
    CirDraftLine line = {first, before_spaces(draft, first, end), end};
    if (draft->clusters.items[end - 1].is_soft_hyphen) {
        line.ending = cir_draft_mark(draft, '-');
    }
    return line;
}

// A word that is wider than a whole line is broken, but a line always takes something.
static CirDraftLine break_word(CirDraft *draft, uint32_t first, uint32_t overflowing)
{
    uint32_t end = CIR_MAX(before_ligature(draft, first, overflowing), first + 1);
    while (draft->clusters.items[end].is_joined || draft->clusters.items[end].is_space) {
        end++;
    }
    return (CirDraftLine){first, before_spaces(draft, first, end), end};
}

static CirDraftLine fill_line(CirDraft *draft, uint32_t first, float width)
{
    CirDraftLine best = {0};
    bool has_ink = false;
    float x = 0;

    uint32_t next = first;
    for (; !ends_paragraph(draft, next); next++) {
        const CirDraftCluster *cluster = &draft->clusters.items[next];
        if (has_ink && cluster->may_start_line && !cluster->is_joined && !cluster->is_space) {
            const CirDraftLine line = line_ending_at(draft, first, next);
            best = line.ending.advance == 0 || x + line.ending.advance <= width ? line : best;
        }

        x = advance_over(draft, first, next, x);
        if (x > width && !cluster->is_space && cluster->advance > 0) {
            return best.end > 0 ? best : break_word(draft, first, next);
        }
        has_ink |= !cluster->is_space && cluster->advance > 0;
    }

    // Spaces that end a paragraph take room if there is any, as one that was just typed should.
    return (CirDraftLine){first, x > width ? before_spaces(draft, first, next) : next, next};
}

// As much of the paragraph as fits beside an ellipsis.
static CirDraftLine cut_line(CirDraft *draft, uint32_t first, float width)
{
    const CirDraftMark ellipsis = cir_draft_mark(draft, ELLIPSIS);
    uint32_t end = first;
    for (float x = 0; !ends_paragraph(draft, end); end++) {
        x = advance_over(draft, first, end, x);
        if (x + ellipsis.advance > width) {
            break;
        }
    }

    end = before_spaces(draft, first, before_ligature(draft, first, end));
    draft->layout.is_cut = true;
    return (CirDraftLine){first, end, end, ellipsis};
}

static uint32_t end_of_paragraph(const CirDraft *draft, uint32_t index)
{
    while (!ends_paragraph(draft, index)) {
        index++;
    }
    return index;
}

bool cir_draft_break_lines(CirDraft *draft)
{
    const CirTextDesc *desc = &draft->desc;
    const float width = desc->width > 0 ? desc->width + SLACK : INFINITY;
    const bool may_overflow = desc->never_wraps && desc->max_lines == 0;
    draft->lines.count = 0;

    for (uint32_t first = 0; first <= draft->cluster_count;) {
        CirDraftLine *line = CIR_ARRAY_PUSH(draft->heap, draft->lines);
        if (line == NULL) {
            return false;
        }
        *line = fill_line(draft, first, may_overflow ? INFINITY : width);

        const uint32_t end = desc->never_wraps ? end_of_paragraph(draft, line->end) : line->end;
        const uint32_t next = end + ends_paragraph(draft, end);
        const bool is_last = draft->lines.count == desc->max_lines;
        if (end != line->end || (is_last && next < draft->cluster_count)) {
            *line = cut_line(draft, first, width);
        }
        if (is_last) {
            break;
        }
        first = next;
    }
    return true;
}
