// ui/text/typesetter.h: what text keeps from frame to frame. An engine has one, as a service.
#pragma once

#include "ui/text/cache.h"
#include "ui/text/colors.h"
#include "ui/text/draft.h"
#include "ui/text/glyphs.h"

enum {
    CIR_LANGUAGE_TAG_BYTES = 32
};

extern const CirVariableDesc cir_fallback_font_variable;

struct CirTypesetter {
    CirContext *context;
    CirFonts fonts;
    CirGlyphs glyphs;
    CirDraft draft;
    CirLayoutCache cache;
    CirTextColors colors;
    const CirVariable *fallback;
    char language[CIR_LANGUAGE_TAG_BYTES];
    uint32_t color_version;
    uint32_t version;
    uint64_t layout_count; // Those that were not found in the cache.
};

// It must stay at its address. The context needs a heap, diagnostics, assets, and the engine's
// variables. Nothing is allocated or loaded yet.
void cir_typesetter_init(CirTypesetter *typesetter, CirContext *context);
void cir_typesetter_free(CirTypesetter *typesetter);

// Call it between frames. It takes in edited fonts and settings, and makes room for new glyphs.
// The language, such as "pt_BR", chooses letter forms and rules for breaking lines.
void cir_typesetter_refresh(CirTypesetter *typesetter, const char *language);
