// The third step of a draft: from characters to glyphs.
//
// HarfBuzz takes a run of one face, script and direction at a time. A change of colour does not end
// a run, so a word that is partly coloured stays joined.
#include "ui/text/draft.h"

#include <math.h>

// HarfBuzz's answer for a run, from left to right.
typedef struct Shaped {
    hb_glyph_info_t *glyphs; // `cluster` is the index of one of the draft's.
    const hb_glyph_position_t *positions;
    uint32_t count;
} Shaped;

float cir_draft_pixels(const CirDraft *draft, float ems)
{
    const float pixels = ems * draft->desc.size;
    return draft->desc.is_scalable ? pixels : roundf(pixels);
}

static float pixels_of(const CirDraft *draft, const CirFace *face, hb_position_t units)
{
    return cir_draft_pixels(draft, (float)units * face->ems_per_unit);
}

CirDraftMark cir_draft_mark(CirDraft *draft, uint32_t character)
{
    const CirTextLibraries *libraries = &draft->fonts->libraries;
    const CirFace *face = cir_fonts_choose(draft->fonts, &draft->choice, &character, 1);
    hb_codepoint_t index = 0;
    if (face == NULL || !libraries->hb_font_get_nominal_glyph(face->shaper, character, &index)) {
        return (CirDraftMark){0};
    }

    const hb_position_t advance = libraries->hb_font_get_glyph_h_advance(face->shaper, index);
    return (CirDraftMark){{.face = face->id, .index = (uint16_t)index},
                          pixels_of(draft, face, advance)};
}

// A letter and its accents come from one face if any has them all, since only then do they fit.
static const CirFace *choose_face(CirDraft *draft, const CirDraftCluster *cluster)
{
    uint32_t *characters = draft->characters.items + cluster->first_character;
    const uint32_t count = cluster[1].first_character - cluster->first_character;

    const CirFace *face = cir_fonts_choose(draft->fonts, &draft->choice, characters, count);
    if (face == NULL && count > 1) {
        face = cir_fonts_choose(draft->fonts, &draft->choice, characters, 1);
    }
    if (face == NULL) {
        characters[0] = CIR_REPLACEMENT_CHARACTER;
        face = cir_fonts_choose(draft->fonts, &draft->choice, characters, 1);
    }
    return face == NULL ? draft->choice.first : face;
}

// Spaces, digits and punctuation take the script of what comes before them, or at first of what
// follows.
static void find_scripts(CirDraft *draft)
{
    const CirTextLibraries *libraries = &draft->fonts->libraries;
    hb_unicode_funcs_t *unicode = libraries->hb_unicode_funcs_get_default();
    CirDraftCluster *clusters = draft->clusters.items;

    hb_script_t latest = HB_SCRIPT_COMMON;
    for (uint32_t i = 0; i < draft->cluster_count; i++) {
        const uint32_t character = draft->characters.items[clusters[i].first_character];
        const hb_script_t script = libraries->hb_unicode_script(unicode, character);
        const bool is_its_own = script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED &&
                                script != HB_SCRIPT_UNKNOWN;

        for (uint32_t j = 0; is_its_own && latest == HB_SCRIPT_COMMON && j < i; j++) {
            clusters[j].script = script;
        }
        latest = is_its_own ? script : latest;
        clusters[i].script = latest;
    }
}

static bool call_harfbuzz(CirDraft *draft, uint32_t first, uint32_t end, Shaped *shaped)
{
    const CirTextLibraries *libraries = &draft->fonts->libraries;
    const CirDraftCluster *clusters = draft->clusters.items;
    const hb_segment_properties_t properties = {
        .direction = clusters[first].level % 2 == 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR,
        .script = clusters[first].script,
        .language = libraries->hb_language_from_string(draft->language, -1),
    };

    // It is given the whole text, since the letters beside a run decide how the run's ends join.
    const uint32_t start = clusters[first].first_character;
    libraries->hb_buffer_clear_contents(draft->buffer);
    libraries->hb_buffer_set_segment_properties(draft->buffer, &properties);
    libraries->hb_buffer_add_codepoints(draft->buffer, draft->characters.items,
                                        (int)draft->characters.count, start,
                                        (int)(clusters[end].first_character - start));

    hb_glyph_info_t *input = libraries->hb_buffer_get_glyph_infos(draft->buffer, &shaped->count);
    for (uint32_t i = 0, cluster = first; i < shaped->count; i++) {
        cluster += start + i == clusters[cluster + 1].first_character;
        input[i].cluster = cluster;
    }

    // In a font of columns, "fi" must still fill two.
    const CirFace *face = clusters[first].face;
    const hb_feature_t no_ligatures = {HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END};
    const bool has_columns = FT_IS_FIXED_WIDTH(face->outlines) && clusters[first].level % 2 == 0;
    libraries->hb_shape(face->shaper, draft->buffer, &no_ligatures, has_columns);

    shaped->glyphs = libraries->hb_buffer_get_glyph_infos(draft->buffer, &shaped->count);
    shaped->positions = libraries->hb_buffer_get_glyph_positions(draft->buffer, NULL);
    return libraries->hb_buffer_allocation_successful(draft->buffer);
}

// Adds the glyphs from `*next` on that are of one cluster, for which there is room, and gives their
// width. An accent is placed from where its letter was drawn, before anything is rounded.
static float add_glyphs(CirDraft *draft, const Shaped *shaped, uint32_t *next)
{
    const uint32_t cluster = shaped->glyphs[*next].cluster;
    const CirFace *face = draft->clusters.items[cluster].face;

    float ems = 0;
    for (; *next < shaped->count && shaped->glyphs[*next].cluster == cluster; (*next)++) {
        const hb_glyph_position_t *position = &shaped->positions[*next];
        draft->shaped.items[draft->shaped.count++] = (CirTextGlyph){
            .x = cir_draft_pixels(draft, ems + (float)position->x_offset * face->ems_per_unit),
            .y = -pixels_of(draft, face, position->y_offset),
            .face = face->id,
            .index = (uint16_t)shaped->glyphs[*next].codepoint,
        };
        ems += (float)position->x_advance * face->ems_per_unit;
    }
    return cir_draft_pixels(draft, fmaxf(ems, 0));
}

// The clusters of a ligature get even shares of it, so that a caret can stand inside "fi".
static void share_advance(CirDraft *draft, uint32_t first, uint32_t end, float advance)
{
    float taken = 0;
    for (uint32_t i = first; i < end; i++) {
        float edge = advance * (float)(i + 1 - first) / (float)(end - first);
        edge = draft->desc.is_scalable ? edge : roundf(edge);
        draft->clusters.items[i].advance = edge - taken;
        draft->clusters.items[i].is_joined = i > first;
        taken = edge;
    }
}

static bool shape_run(CirDraft *draft, uint32_t run_first, uint32_t run_end)
{
    Shaped shaped = {0};
    if (!call_harfbuzz(draft, run_first, run_end, &shaped) ||
        !CIR_ARRAY_RESERVE(draft->heap, draft->shaped, draft->shaped.count + shaped.count)) {
        return false;
    }

    // Glyphs stand for the clusters from their own to the next that has any, in the order typed.
    const bool is_reversed = draft->clusters.items[run_first].level % 2 == 1;
    uint32_t previous = run_end;
    for (uint32_t next = 0; next < shaped.count;) {
        const uint32_t first = shaped.glyphs[next].cluster;
        const uint32_t first_glyph = draft->shaped.count;
        const float advance = add_glyphs(draft, &shaped, &next);

        const uint32_t following = next < shaped.count ? shaped.glyphs[next].cluster : run_end;
        const uint32_t end = CIR_MAX(is_reversed ? previous : following, first + 1);
        share_advance(draft, first, end, advance);
        previous = first;

        CirDraftCluster *leftmost = &draft->clusters.items[is_reversed ? end - 1 : first];
        leftmost->first_glyph = first_glyph;
        leftmost->glyph_count = draft->shaped.count - first_glyph;
    }
    return true;
}

static bool share_a_run(const CirDraftCluster *one, const CirDraftCluster *other)
{
    return one->face == other->face && one->script == other->script && one->level == other->level &&
           one->align == other->align;
}

bool cir_draft_shape(CirDraft *draft)
{
    if (draft->buffer == NULL) {
        draft->buffer = draft->fonts->libraries.hb_buffer_create();
    }

    CirDraftCluster *clusters = draft->clusters.items;
    for (uint32_t i = 0; i < draft->cluster_count; i++) {
        const bool has_glyphs = !clusters[i].is_newline && !clusters[i].is_tab;
        clusters[i].face = has_glyphs ? choose_face(draft, &clusters[i]) : NULL;
    }
    find_scripts(draft);

    draft->shaped.count = 0;
    for (uint32_t first = 0, end = 0; first < draft->cluster_count; first = end) {
        while (end < draft->cluster_count && share_a_run(&clusters[first], &clusters[end])) {
            end++;
        }
        if (clusters[first].face != NULL && !shape_run(draft, first, end)) {
            return false;
        }
    }
    return true;
}
