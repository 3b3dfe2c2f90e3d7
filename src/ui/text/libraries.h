// ui/text/libraries.h: HarfBuzz, FriBidi and libunibreak, which load when text is first laid out.
//
// Each member is the library's function of that name. Their memory is not the engine's heap.
#pragma once

#include <fribidi/fribidi.h>
#include <harfbuzz/hb.h>
#include <wordbreak.h>

#include "cirrate/error.h"

#define CIR_HARFBUZZ_FUNCTIONS(FUNCTION)                                                           \
    FUNCTION(hb_blob_create)                                                                       \
    FUNCTION(hb_blob_destroy)                                                                      \
    FUNCTION(hb_buffer_add_codepoints)                                                             \
    FUNCTION(hb_buffer_add_utf8)                                                                   \
    FUNCTION(hb_buffer_allocation_successful)                                                      \
    FUNCTION(hb_buffer_clear_contents)                                                             \
    FUNCTION(hb_buffer_create)                                                                     \
    FUNCTION(hb_buffer_destroy)                                                                    \
    FUNCTION(hb_buffer_get_glyph_infos)                                                            \
    FUNCTION(hb_buffer_get_glyph_positions)                                                        \
    FUNCTION(hb_buffer_guess_segment_properties)                                                   \
    FUNCTION(hb_buffer_set_segment_properties)                                                     \
    FUNCTION(hb_face_create)                                                                       \
    FUNCTION(hb_face_destroy)                                                                      \
    FUNCTION(hb_font_create)                                                                       \
    FUNCTION(hb_font_destroy)                                                                      \
    FUNCTION(hb_font_get_glyph_h_advance)                                                          \
    FUNCTION(hb_font_get_nominal_glyph)                                                            \
    FUNCTION(hb_language_from_string)                                                              \
    FUNCTION(hb_shape)                                                                             \
    FUNCTION(hb_unicode_funcs_get_default)                                                         \
    FUNCTION(hb_unicode_script)

#define CIR_FRIBIDI_FUNCTIONS(FUNCTION)                                                            \
    FUNCTION(fribidi_get_bidi_types)                                                               \
    FUNCTION(fribidi_get_bracket_types)                                                            \
    FUNCTION(fribidi_get_par_embedding_levels_ex)

#define CIR_UNIBREAK_FUNCTIONS(FUNCTION)                                                           \
    FUNCTION(init_linebreak)                                                                       \
    FUNCTION(init_wordbreak)                                                                       \
    FUNCTION(set_linebreaks_utf32)                                                                 \
    FUNCTION(set_wordbreaks_utf32)

#define CIR_TEXT_LIBRARY_MEMBER(name) __typeof__(name) *name;

typedef struct CirTextLibraries {
    CIR_HARFBUZZ_FUNCTIONS(CIR_TEXT_LIBRARY_MEMBER)
    CIR_FRIBIDI_FUNCTIONS(CIR_TEXT_LIBRARY_MEMBER)
    CIR_UNIBREAK_FUNCTIONS(CIR_TEXT_LIBRARY_MEMBER)
} CirTextLibraries;

// The error names the package to install. Nothing needs closing.
bool cir_text_libraries_open(CirTextLibraries *libraries, CirError *error);

// Its lengths are in the font's own units, so that one serves every size. The bytes of the
// font file must outlive it.
hb_font_t *cir_text_create_shaper(const CirTextLibraries *libraries, const void *bytes,
                                  uint32_t size);
