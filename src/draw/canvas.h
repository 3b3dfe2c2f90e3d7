// draw/canvas.h: what has been drawn on the canvas, and the plain lists that it becomes.
//
// Calls add items, which keep text as text, so a tick loads no font. Once a frame src/ui paints the
// items into a picture: quads, and the images that they show. The renderer reads only the picture.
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
    CIR_CANVAS_BOX,
    CIR_CANVAS_SPRITE,
    CIR_CANVAS_LIST,
} CirCanvasKind;

// In pixels. The right and bottom edges are outside it.
typedef struct CirCanvasClip {
    uint16_t left;
    uint16_t top;
    uint16_t right;
    uint16_t bottom;
} CirCanvasClip;

#define CIR_CANVAS_NO_CLIP ((CirCanvasClip){0, 0, UINT16_MAX, UINT16_MAX})

// Where on the canvas something flat goes. Zero is the screen.
typedef struct CirCanvasTarget {
    CirName layer;   // For the render_config's `canvas` modifier of that layer, if it has one.
    CirName surface; // A .view_texture, in place of the screen. Positions are in its texels.
} CirCanvasTarget;

// Takes a point to `origin + x * right + y * down`.
typedef struct CirCanvasTransform {
    CirVec2 origin;
    CirVec2 right;
    CirVec2 down;
} CirCanvasTransform;

#define CIR_CANVAS_NO_TRANSFORM ((CirCanvasTransform){.right = {{1, 0}}, .down = {{0, 1}}})

// A place in the world for what is flat. Zero is none.
typedef struct CirCanvasPlane {
    CirVec3 origin;
    CirVec3 right; // One pixel, in metres.
    CirVec3 down;
    uint32_t flags; // CirQuadFlag bits for all that lies on it.
} CirCanvasPlane;

typedef struct CirCanvasPen {
    CirName font;     // 0: the built-in sans.
    CirWorldId world; // Null: the current one. An item's pen has the one that it was drawn in.
    uint32_t font_size;
    float line_width;
    CirCanvasClip clip;
    bool ignores_markup;
    bool is_pixelated;
    bool is_additive;
    CirVec4 tint;
    CirCanvasTransform transform;
    CirCanvasPlane plane;
    CirCanvasTarget target;
} CirCanvasPen;

typedef struct CirCanvasBoxItem {
    CirVec4 border_color;
    CirVec4 bottom_color;
    float radius;
    float border_width;
    float softness;
    bool has_gradient;
} CirCanvasBoxItem;

// Its sprite is looked up only when it is painted, so a tick waits for no image.
typedef struct CirCanvasSpriteItem {
    CirName name;
    CirVec4 area; // Left, top, width and height within the frame. Zero: all of it.
    CirVec2 size; // A side of 0 follows from the other, or else is the sprite's own.
    CirVec2 cell; // Of a tile: how many of its sizes it lies from the item's position.
    float scale;
    float angle;
    float seconds;
    uint32_t frame; // Counted from 1. 0: by `seconds`.
    bool is_flipped[2];
    bool is_centered;
    bool is_tile; // Its pivot and its border are ignored.
} CirCanvasSpriteItem;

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
    union {
        CirCanvasBoxItem box;
        CirCanvasSpriteItem sprite;
        const struct CirCanvasList *list;
    };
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

    // For the renderer: those of the screen's layers that have passes of their own.
    CIR_CANVAS_LAYERS = CIR_CANVAS_PART_COUNT,
} CirCanvasPart;

// With none of the first five, a quad is a plain rectangle of its colour.
typedef enum CirQuadFlag {
    CIR_QUAD_LINE = 1 << 0,
    CIR_QUAD_GLYPH = 1 << 1,          // Coverage from the glyph image, one texel to a pixel.
    CIR_QUAD_DISTANCE_FIELD = 1 << 2, // Distances from the glyph image, at any size.
    CIR_QUAD_IMAGE = 1 << 3,          // Texels of `image`, times the colour.
    CIR_QUAD_BOX = 1 << 4,            // With smooth edges, `radius`, `softness` and a border.

    CIR_QUAD_IN_WORLD = 1 << 5,
    CIR_QUAD_ON_TOP = 1 << 6,
    CIR_QUAD_TRANSFORMED = 1 << 7, // `extent` is along `right` and `down`, and is not snapped.
    CIR_QUAD_FACES_EYE = 1 << 8,   // In the world, `right` and `down` are in the view's space.
    CIR_QUAD_PIXELATED = 1 << 9,   // An image's texels show as squares.
    CIR_QUAD_GRADIENT = 1 << 10,   // A box fades to `second_color` at its bottom.
    CIR_QUAD_ADDITIVE = 1 << 11,

    // Four bits for a box's corners that are not rounded, clockwise from the top left.
    CIR_QUAD_FIRST_SQUARE_CORNER = 1 << 12,
} CirQuadFlag;

// A distance field holds 128 on the outline, 255 this many texels inside it, and 0 as far outside.
#define CIR_DISTANCE_FIELD_SPREAD 8

// Colours are linear, and are not multiplied by their alpha.
typedef struct CirCanvasQuad {
    CirVec3 anchor;
    float line_width; // Of a line, a box's border, or a distance field's outline. In `extent`'s
                      // units.
    CirVec4 extent;   // A line's other end; or left, top, right and bottom from the anchor.
    CirVec4 color;
    uint32_t flags;
    uint16_t texel[2];  // The top left corner of a glyph or a sprite, in its image.
    CirCanvasClip clip; // Zero shows nothing: see CIR_CANVAS_NO_CLIP.

    CirVec4 second_color; // Of a border, an outline, or a gradient's end.
    CirVec3 right;
    float radius;
    CirVec3 down;
    float softness;         // How far the edge of a box or a distance field is blurred, each way.
    uint16_t texel_size[2]; // Of a distance field or a sprite. `extent` reversed flips it.
    uint32_t image;         // Counted from 1: see ui/sprites/sprites.h.
    CirVec2 eye_offset;     // Of one that faces the eye, from its anchor, in the view's space.
} CirCanvasQuad;

_Static_assert(sizeof(CirCanvasQuad) == 128, "canvas.vert lays a quad out in 128 bytes");

typedef CIR_ARRAY(CirCanvasQuad) CirCanvasQuads;

// Quads that their owner keeps from picture to picture. The device keeps a copy, and reads them
// again only when `version` has changed. Zero, with a heap, is empty. ui/paint.h fills one, and
// cir_canvas_show_list puts it in a picture.
typedef struct CirCanvasList {
    CirHeap *heap;
    CirCanvasQuads quads;
    uint64_t version; // Shared with no other list, nor with this one's past. 0: not yet shown.
} CirCanvasList;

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

// A stretch of the screen's part, or a whole list.
typedef struct CirCanvasRun {
    CirCanvasTarget target;
    const CirCanvasList *list; // May be NULL.
    CirQuadRange range;
} CirCanvasRun;

// The textures that quads name by number.
typedef struct CirCanvasImages {
    CIR_ARRAY(CirName) textures;
    uint32_t version; // Goes up when one of them is edited.
} CirCanvasImages;

typedef struct CirCanvasPicture {
    CirCanvasQuads parts[CIR_CANVAS_PART_COUNT]; // Each is drawn in order.
    CirQuadRange worlds[CIR_MAX_WORLDS];         // Within the world's part, by cir_world_slot.
    CIR_ARRAY(CirCanvasRun) runs;                // All that is not in the world, in order.
    const CirGlyphImage *glyphs;
    const CirCanvasImages *images;
} CirCanvasPicture;
