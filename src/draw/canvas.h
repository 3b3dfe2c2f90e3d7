// draw/canvas.h: what has been drawn on the canvas, and the plain lists that it becomes.
//
// Calls add items, which keep text as text, so a tick loads no font. Once a frame src/ui paints the
// items into a picture: quads, and an image of their glyphs. The renderer reads only the picture.
#pragma once

#include "base/array.h"
#include "cirrate/worlds.h"

enum {
    CIR_CANVAS_MAX_ITEMS = 1 << 18,
    CIR_CANVAS_MAX_TEXT_BYTES = 1 << 22,
    CIR_CANVAS_MAX_QUADS = 1 << 20, // In each part of a picture.
};

typedef enum CirCanvasKind {
    CIR_CANVAS_LINE,
    CIR_CANVAS_LABEL,
    CIR_CANVAS_RECTANGLE,
    CIR_CANVAS_SCREEN_LINE,
    CIR_CANVAS_SCREEN_TEXT,
} CirCanvasKind;

// In pixels. The right and bottom edges are outside it.
typedef struct CirCanvasClip {
    uint16_t left;
    uint16_t top;
    uint16_t right;
    uint16_t bottom;
} CirCanvasClip;

#define CIR_CANVAS_NO_CLIP ((CirCanvasClip){0, 0, UINT16_MAX, UINT16_MAX})

typedef struct CirCanvasPen {
    CirName font;     // 0: the built-in sans.
    CirWorldId world; // Null: the current one. An item's pen has the one that it was drawn in.
    uint32_t font_size;
    float line_width;
    CirCanvasClip clip;
    bool ignores_markup;
} CirCanvasPen;

// An item stays while the tick is in this range, and for as long as it awaits a picture.
typedef struct CirCanvasLife {
    uint64_t first_tick;
    uint64_t end_tick;
    bool awaits_picture;
} CirCanvasLife;

typedef struct CirCanvasItem {
    CirCanvasKind kind;
    bool is_on_top;
    CirVec3 from; // Or where text is.
    CirVec3 to;   // Or the opposite corner.
    CirVec4 color;
    float wrap_width;
    uint32_t text;      // Where it starts in `texts`.
    uint32_t text_size; // With the zero that ends it. 0: it has none.
    CirCanvasPen pen;
    CirCanvasLife life;
} CirCanvasItem;

// Zero, with a heap, is empty. The arrays keep their memory, so a steady frame allocates nothing.
typedef struct CirCanvas {
    CirHeap *heap;
    CIR_ARRAY(CirCanvasItem) items; // In the order drawn.
    CIR_ARRAY(char) texts;
    uint64_t tick;
} CirCanvas;

// `text` may be NULL. False if the canvas is full, or memory has run out.
bool cir_canvas_add_item(CirCanvas *canvas, const CirCanvasItem *item, const char *text);

// Removes what has had its time. If the tick has gone back, so does all that was drawn since.
void cir_canvas_move_to_tick(CirCanvas *canvas, uint64_t tick);

// Removes what was only waiting for a picture.
void cir_canvas_end_picture(CirCanvas *canvas);

void cir_canvas_free(CirCanvas *canvas);

// The picture. core/shaders/canvas.glsl declares the same quad and flags.

typedef enum CirCanvasPart {
    CIR_CANVAS_WORLD,
    CIR_CANVAS_SCREEN,
    CIR_CANVAS_PART_COUNT,
} CirCanvasPart;

typedef enum CirQuadFlag {
    CIR_QUAD_LINE = 1 << 0,
    CIR_QUAD_GLYPH = 1 << 1,
    CIR_QUAD_IN_WORLD = 1 << 2,
    CIR_QUAD_ON_TOP = 1 << 3,
} CirQuadFlag;

typedef struct CirCanvasQuad {
    CirVec3 anchor;
    float line_width;
    CirVec4 extent; // A line's other end; or left, top, right and bottom in pixels from the anchor.
    CirVec4 color;
    uint32_t flags;
    uint16_t texel[2]; // A glyph's top left corner in the atlas.
    CirCanvasClip clip;
} CirCanvasQuad;

_Static_assert(sizeof(CirCanvasQuad) == 64, "canvas.glsl lays a quad out in 64 bytes");

typedef CIR_ARRAY(CirCanvasQuad) CirCanvasQuads;

// One byte of coverage for each texel.
typedef struct CirGlyphImage {
    uint8_t *texels; // NULL until there is a glyph.
    uint32_t width;
    uint32_t height;
    uint32_t version; // Goes up with each change.
} CirGlyphImage;

typedef struct CirQuadRange {
    uint32_t first;
    uint32_t count;
} CirQuadRange;

typedef struct CirCanvasPicture {
    CirCanvasQuads parts[CIR_CANVAS_PART_COUNT]; // Each is drawn in order.
    CirQuadRange worlds[CIR_MAX_WORLDS];         // Within the world's part, by cir_world_slot.
    const CirGlyphImage *glyphs;
} CirCanvasPicture;
