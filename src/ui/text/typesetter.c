#include "ui/text/typesetter.h"

#include "base/name.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define WIDEST_BOX 1e7f
#define WIDEST_SPACING 16.0f

const CirVariableDesc cir_fallback_font_variable = {
    .name = "text.fallback_font",
    .doc = "A font, or a `.font` chain, for the characters that any other font lacks.",
    .initial = {&cir_type_name},
};

void cir_typesetter_init(CirTypesetter *typesetter, CirContext *context)
{
    *typesetter = (CirTypesetter){
        .context = context,
        .fonts = {.context = context},
        .draft = {context->heap, &typesetter->fonts, typesetter->language},
        .cache = {.heap = context->heap},
        .fallback = cir_variables_find(context->variables, cir_fallback_font_variable.name),
        .version = 1,
    };
    cir_glyphs_init(&typesetter->glyphs, &typesetter->fonts);
    cir_text_colors_init(&typesetter->colors, context->variables);
}

static void free_draft(CirDraft *draft)
{
    if (draft->buffer != NULL) {
        draft->fonts->libraries.hb_buffer_destroy(draft->buffer);
    }
    CIR_ARRAY_FREE(draft->heap, draft->characters);
    CIR_ARRAY_FREE(draft->heap, draft->clusters);
    CIR_ARRAY_FREE(draft->heap, draft->shaped);
    CIR_ARRAY_FREE(draft->heap, draft->lines);
    CIR_ARRAY_FREE(draft->heap, draft->placed_lines);
    CIR_ARRAY_FREE(draft->heap, draft->placed_clusters);
    CIR_ARRAY_FREE(draft->heap, draft->placed_glyphs);
    CIR_ARRAY_FREE(draft->heap, draft->scratch);
}

void cir_typesetter_free(CirTypesetter *typesetter)
{
    free_draft(&typesetter->draft);
    cir_layout_cache_free(&typesetter->cache);
    cir_glyphs_free(&typesetter->glyphs);
    cir_fonts_free(&typesetter->fonts);
}

uint32_t cir_typesetter_version(const CirTypesetter *typesetter)
{
    return typesetter->version;
}

// True if any has changed.
static bool take_settings(CirTypesetter *typesetter, const char *language)
{
    const CirName fallback = typesetter->fallback->value.name;
    const bool has_changed =
        fallback != typesetter->fonts.fallback ||
        strncmp(typesetter->language, language, sizeof typesetter->language - 1) != 0;
    typesetter->fonts.fallback = fallback;
    (void)snprintf(typesetter->language, sizeof typesetter->language, "%s", language);
    return has_changed;
}

void cir_typesetter_refresh(CirTypesetter *typesetter, const char *language)
{
    typesetter->cache.frame++;

    const bool has_new_font = cir_fonts_reload(&typesetter->fonts);
    if (take_settings(typesetter, language) || has_new_font) {
        cir_layout_cache_clear(&typesetter->cache);
        cir_glyphs_clear(&typesetter->glyphs);
        typesetter->version++;
    }

    const uint32_t color_version = cir_text_colors_version(&typesetter->colors);
    if (cir_glyphs_make_room(&typesetter->glyphs) || color_version != typesetter->color_version) {
        typesetter->color_version = color_version;
        typesetter->version++;
    }
}

// NaN, like zero and what is negative, gives the default.
static float settle(float value, float usual, float most)
{
    return value > 0 ? fminf(value, most) : usual;
}

static CirTextDesc with_defaults(CirTextDesc desc)
{
    desc.text = desc.text == NULL ? "" : desc.text;
    desc.width = settle(desc.width, 0, WIDEST_BOX);
    desc.line_spacing = settle(desc.line_spacing, 1, WIDEST_SPACING);
    desc.size = settle(desc.size, CIR_TEXT_DEFAULT_SIZE, CIR_TEXT_LARGEST_SIZE);
    desc.is_scalable |= roundf(desc.size) > CIR_TEXT_LARGEST_BITMAP;
    desc.size = desc.is_scalable ? desc.size : fmaxf(roundf(desc.size), 1);
    return desc;
}

// Field by field, since a descriptor's padding may hold anything.
static uint64_t key_of(const CirTextDesc *desc)
{
    const float lengths[] = {desc->size, desc->width, desc->line_spacing};
    const uint64_t choices[] = {
        desc->font,      desc->max_lines,   desc->align,       desc->direction,   desc->is_plain,
        desc->is_masked, desc->never_wraps, desc->is_anchored, desc->is_scalable,
    };
    const uint64_t hash = cir_hash_more(cir_hash(lengths, sizeof lengths), choices, sizeof choices);
    return cir_hash_more(hash, desc->text, strlen(desc->text));
}

static bool finish(CirDraft *draft)
{
    draft->layout = (CirTextLayout){0};
    return cir_draft_read(draft) && cir_draft_find_directions(draft) && cir_draft_shape(draft) &&
           cir_draft_break_lines(draft) && cir_draft_place(draft);
}

const CirTextLayout *cir_text_lay_out(CirTypesetter *typesetter, const CirTextDesc *desc)
{
    static const CirTextLine no_line = {0};
    static const CirTextLayout nothing = {.lines = &no_line, .line_count = 1};

    CirDraft *draft = &typesetter->draft;
    draft->desc = with_defaults(*desc);
    const uint64_t key = key_of(&draft->desc);
    const CirTextLayout *cached = cir_layout_cache_find(&typesetter->cache, key);
    if (cached != NULL) {
        return cached;
    }

    draft->choice = cir_fonts_begin_choice(&typesetter->fonts, desc->font);
    if (draft->choice.first == NULL) {
        return &nothing;
    }
    if (!finish(draft)) {
        cir_report_memory(typesetter->context->diagnostics);
        return &nothing;
    }

    typesetter->layout_count++;
    cir_layout_cache_add(&typesetter->cache, key, &draft->layout);
    return &draft->layout;
}
