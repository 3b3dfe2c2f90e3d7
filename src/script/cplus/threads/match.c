// Sites are compared by ever looser likenesses. Where both versions have equally many that are
// alike, those pair off in order. A neighbour that pairs off by a closer likeness than the site
// itself narrows the search to one side of it, as the unique lines of a patience diff do.
#include "script/cplus/threads/match.h"

enum {
    NEIGHBOURS = 16 // On each side, which bounds the work for a function of any length.
};

#define BEFORE 0x00000000FFFFFFFFULL
#define AFTER 0xFFFFFFFF00000000ULL

// What two sites with the same callee must also have in common.
typedef struct Likeness {
    bool spelling;
    uint64_t surroundings;
} Likeness;

// Surroundings come before spelling, since it is the times in a cut scene that are edited most.
static const Likeness likenesses[] = {
    {true, BEFORE | AFTER}, {false, BEFORE | AFTER}, {true, AFTER}, {true, BEFORE}, {true, 0},
    {false, AFTER},         {false, BEFORE},         {false, 0},
};

typedef struct Sites {
    const CirCplusShapeSite *begin;
    const CirCplusShapeSite *end;
} Sites;

typedef struct Search {
    const CirCplusShapeSite *site;
    Sites old;
    Sites edited;
} Search;

static bool are_alike(const CirCplusShapeSite *left, const CirCplusShapeSite *right,
                      Likeness likeness)
{
    return left->callee == right->callee &&
           (!likeness.spelling || left->spelling == right->spelling) &&
           ((left->surroundings ^ right->surroundings) & likeness.surroundings) == 0;
}

static const CirCplusShapeSite *find_partner(const Search *search, const CirCplusShapeSite *site,
                                             Likeness likeness)
{
    uint32_t rank = 0;
    uint32_t old_count = 0;
    for (const CirCplusShapeSite *other = search->old.begin; other < search->old.end; other++) {
        rank = other == site ? old_count : rank;
        old_count += are_alike(site, other, likeness);
    }

    const CirCplusShapeSite *partner = NULL;
    uint32_t count = 0;
    for (const CirCplusShapeSite *other = search->edited.begin; other < search->edited.end;
         other++) {
        if (are_alike(site, other, likeness) && count++ == rank) {
            partner = other;
        }
    }
    return count == old_count ? partner : NULL;
}

// Whether the nearest neighbour that has a partner has narrowed the search.
static bool narrow(Search *search, Likeness likeness)
{
    for (ptrdiff_t distance = 1; distance <= NEIGHBOURS; distance++) {
        if (distance <= search->site - search->old.begin) {
            const CirCplusShapeSite *earlier = search->site - distance;
            const CirCplusShapeSite *partner = find_partner(search, earlier, likeness);
            if (partner != NULL) {
                search->old.begin = earlier + 1;
                search->edited.begin = partner + 1;
                return true;
            }
        }
        if (distance < search->old.end - search->site) {
            const CirCplusShapeSite *later = search->site + distance;
            const CirCplusShapeSite *partner = find_partner(search, later, likeness);
            if (partner != NULL) {
                search->old.end = later;
                search->edited.end = partner;
                return true;
            }
        }
    }
    return false;
}

static Sites sites_of(const CirCplusShape *shape, const CirCplusShapeFunction *function)
{
    const CirCplusShapeSite *first = &shape->sites[function->sites.first];
    return (Sites){first, first + function->sites.count};
}

static const CirCplusShapeSite *search_function(Search search)
{
    uint32_t round = 0;
    while (round < CIR_COUNT(likenesses)) {
        const CirCplusShapeSite *partner = find_partner(&search, search.site, likenesses[round]);
        if (partner != NULL) {
            return partner;
        }
        round = narrow(&search, likenesses[round]) ? 0 : round + 1;
    }
    return NULL;
}

const CirCplusShapeSite *cir_cplus_match_site(const CirCplusShape *old,
                                              const CirCplusShapeSite *site,
                                              const CirCplusShape *edited)
{
    for (uint32_t i = 0; i < edited->function_count; i++) {
        const CirCplusShapeFunction *function = &edited->functions[i];
        if (function->name == site->function->name) {
            return search_function(
                (Search){site, sites_of(old, site->function), sites_of(edited, function)});
        }
    }
    return NULL;
}
