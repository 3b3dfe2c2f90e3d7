// Walks each chain of portals that a straight line could pass through, narrowing it at each.
#include "compile/map/visibility/sight.h"

typedef struct Search {
    const CirSight *sight;
    const CirPassage *start;
    uint64_t *seen;
    uint32_t steps_left;
} Search;

// The lines that have come through a chain of passages.
typedef struct Chain {
    const CirPassage *last;
    CirWindow source; // Where they may have crossed the first passage,
    CirWindow pass;   // and the last.
    uint64_t *open;   // The clusters that each passage so far may see, but for those on the chain.
    uint32_t length;

    CirBeam beam; // From `source` through `pass`. Most chains end before they need it.
    bool has_beam;
} Chain;

// Gives false if nothing that is open beyond the passage is still to be found.
static bool narrow_open(const Search *search, const uint64_t *open, const CirPassage *next,
                        uint64_t *narrowed)
{
    uint64_t unseen = 0;
    for (uint32_t i = 0; i < search->sight->row_words; i++) {
        narrowed[i] = open[i] & next->beyond[i];
        unseen |= narrowed[i] & ~search->seen[i];
    }
    cir_row_remove(narrowed, next->to_cluster);
    return unseen != 0;
}

static bool is_outside_beam(const CirBeam *beam, const CirPassage *passage)
{
    for (uint32_t i = 0; i < beam->count; i++) {
        if (cir_sight_height(&beam->planes[i], passage->center) < -passage->radius) {
            return true;
        }
    }
    return false;
}

// Keeps the part of a window, which is on the passage `later`, that is ahead of `earlier`.
static bool clip_ahead(CirWindow *window, const CirPassage *later, const CirPassage *earlier)
{
    return cir_window_clip(window, &earlier->plane) || cir_passage_is_level_with(earlier, later);
}

// Finds the part of the next passage that the chain's lines reach.
static bool narrow_pass(const Search *search, Chain *chain, Chain *longer)
{
    if (!chain->has_beam) {
        chain->beam.count = 0;
        chain->has_beam = true;
        if (!cir_passage_is_level_with(search->start, chain->last)) {
            cir_beam_make(&chain->source, &chain->pass, &chain->beam);
        }
    }
    if (is_outside_beam(&chain->beam, longer->last)) {
        return false;
    }

    cir_window_copy(longer->last->window, &longer->pass);
    return clip_ahead(&longer->pass, longer->last, search->start) &&
           clip_ahead(&longer->pass, longer->last, chain->last) &&
           cir_window_clip_to_beam(&longer->pass, &chain->beam);
}

// Looks back the same way, for the part of the first passage that those lines came through.
static bool narrow_source(const Search *search, const Chain *chain, Chain *longer)
{
    const CirSightPlane behind = cir_sight_plane_flip(&longer->last->plane);
    cir_window_copy(&chain->source, &longer->source);
    if (!cir_window_clip(&longer->source, &behind)) {
        return cir_passage_is_level_with(longer->last, search->start);
    }
    if (cir_passage_is_level_with(search->start, chain->last) ||
        cir_passage_is_level_with(chain->last, longer->last)) {
        return true;
    }

    CirBeam backwards;
    cir_beam_make(&longer->pass, &chain->pass, &backwards);
    return cir_window_clip_to_beam(&longer->source, &backwards);
}

static void give_up(Search *search, const Chain *chain)
{
    for (uint32_t i = 0; i < search->sight->row_words; i++) {
        search->seen[i] |= chain->open[i];
    }
}

static void extend(Search *search, Chain *chain)
{
    const CirSight *sight = search->sight;
    const uint32_t cluster = chain->last->to_cluster;
    cir_row_add(search->seen, cluster);

    Chain longer;
    longer.open = chain->open + sight->row_words;
    longer.length = chain->length + 1;
    for (uint32_t i = sight->first_passage[cluster]; i < sight->first_passage[cluster + 1]; i++) {
        if (search->steps_left == 0 || chain->length == CIR_SIGHT_MAX_DEPTH) {
            give_up(search, chain);
            return;
        }

        longer.last = &sight->passages[i];
        longer.has_beam = false;
        if (!cir_row_has(chain->open, longer.last->to_cluster) ||
            !narrow_open(search, chain->open, longer.last, longer.open)) {
            continue;
        }

        search->steps_left--;
        if (narrow_pass(search, chain, &longer) && narrow_source(search, chain, &longer)) {
            extend(search, &longer);
        }
    }
}

void cir_sight_search(const CirSight *sight, const CirPassage *start, uint64_t *scratch,
                      uint64_t *seen)
{
    Search search = {sight, start, seen, sight->step_budget};
    Chain chain = {start, *start->window, .open = scratch, .length = 1};
    narrow_open(&search, start->beyond, start, scratch);
    extend(&search, &chain);
}
