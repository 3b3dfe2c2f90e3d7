// ui/text/freetype.h: FreeType, which is loaded only when a font is first opened.
//
// Its memory comes from the heap that it is given. Threads: one at a time for each CirFreeType.
#pragma once

#include <ft2build.h>

#include <freetype/freetype.h>
#include <freetype/ftmodapi.h>
#include <freetype/ftoutln.h>

#include "base/heap.h"
#include "cirrate/error.h"

#define CIR_FREETYPE_FUNCTIONS(FUNCTION)                                                           \
    FUNCTION(Add_Default_Modules)                                                                  \
    FUNCTION(Done_Face)                                                                            \
    FUNCTION(Done_Library)                                                                         \
    FUNCTION(Load_Glyph)                                                                           \
    FUNCTION(New_Library)                                                                          \
    FUNCTION(New_Memory_Face)                                                                      \
    FUNCTION(Outline_Decompose)                                                                    \
    FUNCTION(Outline_Get_CBox)                                                                     \
    FUNCTION(Outline_Render)                                                                       \
    FUNCTION(Set_Pixel_Sizes)

#define CIR_FREETYPE_MEMBER(name) __typeof__(FT_##name) *name;

typedef struct CirFreeType {
    CIR_FREETYPE_FUNCTIONS(CIR_FREETYPE_MEMBER)
    struct FT_MemoryRec_ memory;
    FT_Library library;
} CirFreeType;

// It must stay at its address until it is closed.
bool cir_freetype_open(CirFreeType *freetype, CirHeap *heap, CirError *error);

// Also closes its faces. Accepts one that is zero, or that failed to open.
void cir_freetype_close(CirFreeType *freetype);

// The bytes must outlive the face. NULL unless they are a font with outlines and Unicode.
FT_Face cir_freetype_open_face(CirFreeType *freetype, const void *bytes, size_t size,
                               CirError *error);
