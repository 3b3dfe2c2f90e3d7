// The second step of a draft: which way each cluster runs. Unicode's annex 9 gives the rules.
#include "ui/text/draft.h"

// No character before Hebrew runs from right to left, or steers those that do.
enum {
    FIRST_BIDIRECTIONAL = 0x590
};

static bool may_be_mixed(const uint32_t *characters, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (characters[i] >= FIRST_BIDIRECTIONAL) {
            return true;
        }
    }
    return false;
}

// A level for each character, in the draft's scratch. NULL when memory runs out.
static const FriBidiLevel *find_levels(CirDraft *draft, const uint32_t *characters, uint32_t count,
                                       FriBidiParType *direction)
{
    if (!CIR_ARRAY_RESIZE(draft->heap, draft->scratch, 3 * (size_t)count)) {
        return NULL;
    }
    FriBidiCharType *types = draft->scratch.items;
    FriBidiBracketType *brackets = types + count;
    FriBidiLevel *levels = (FriBidiLevel *)(brackets + count);

    const CirTextLibraries *libraries = &draft->fonts->libraries;
    const FriBidiStrIndex length = (FriBidiStrIndex)count;
    libraries->fribidi_get_bidi_types(characters, length, types);
    libraries->fribidi_get_bracket_types(characters, length, types, brackets);
    const FriBidiLevel level_count =
        libraries->fribidi_get_par_embedding_levels_ex(types, brackets, length, direction, levels);
    return level_count == 0 ? NULL : levels;
}

// `last` is the newline, or the cluster that holds the text's end.
static bool direct_paragraph(CirDraft *draft, CirDraftCluster *first, CirDraftCluster *last)
{
    static const FriBidiParType directions[] = {
        [CIR_TEXT_BY_CONTENT] = FRIBIDI_PAR_ON,
        [CIR_TEXT_LEFT_TO_RIGHT] = FRIBIDI_PAR_LTR,
        [CIR_TEXT_RIGHT_TO_LEFT] = FRIBIDI_PAR_RTL,
    };
    FriBidiParType direction = directions[draft->desc.direction];

    const FriBidiLevel *levels = NULL;
    if (first < last) {
        const uint32_t *characters = draft->characters.items + first->first_character;
        const uint32_t count = last->first_character - first->first_character;
        if (direction == FRIBIDI_PAR_RTL || may_be_mixed(characters, count)) {
            levels = find_levels(draft, characters, count, &direction);
            if (levels == NULL) {
                return false;
            }
        }
    }

    for (CirDraftCluster *cluster = first; cluster <= last; cluster++) {
        cluster->paragraph_level = direction == FRIBIDI_PAR_RTL;
        cluster->level = cluster->paragraph_level;
        if (levels != NULL && cluster < last) {
            cluster->level = (uint8_t)levels[cluster->first_character - first->first_character];
        }
    }
    return true;
}

bool cir_draft_find_directions(CirDraft *draft)
{
    CirDraftCluster *first = draft->clusters.items;
    for (uint32_t i = 0; i <= draft->cluster_count; i++) {
        CirDraftCluster *cluster = &draft->clusters.items[i];
        if (cluster->is_newline || i == draft->cluster_count) {
            if (!direct_paragraph(draft, first, cluster)) {
                return false;
            }
            first = cluster + 1;
        }
    }
    return true;
}
