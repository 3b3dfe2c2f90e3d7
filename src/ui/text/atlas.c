#include "ui/text/atlas.h"

#include <string.h>

enum {
    WIDTH = 2048,
    FIRST_HEIGHT = 64,
    MOST_HEIGHT = 4096, // Every Vulkan device allows this.
    GAP = 1,            // Distance fields are filtered, which reads this far past their edges.
};

static bool grow_to(CirGlyphAtlas *atlas, uint32_t bottom)
{
    CirGlyphImage *image = &atlas->image;
    if (bottom <= image->height) {
        return true;
    }

    uint32_t height = FIRST_HEIGHT;
    while (height < bottom) {
        height *= 2;
    }
    uint8_t *texels = height > MOST_HEIGHT
                          ? NULL
                          : cir_heap_resize(atlas->heap, image->texels, (size_t)WIDTH * height);
    if (texels == NULL) {
        return false;
    }

    memset(texels + (size_t)WIDTH * image->height, 0, (size_t)WIDTH * (height - image->height));
    image->texels = texels;
    image->width = WIDTH;
    image->height = height;
    return true;
}

uint8_t *cir_glyph_atlas_add(CirGlyphAtlas *atlas, uint32_t width, uint32_t height,
                             uint16_t texel[2])
{
    if (width > CIR_GLYPH_LARGEST_SIDE || height > CIR_GLYPH_LARGEST_SIDE) {
        return NULL;
    }

    const uint32_t kind = (height + GAP - 1) / CIR_GLYPH_SHELF_STEP;
    CirGlyphShelf *shelf = &atlas->shelves[kind];
    if (shelf->room < width + GAP) {
        const uint32_t bottom = atlas->bottom + (kind + 1) * CIR_GLYPH_SHELF_STEP;
        if (!grow_to(atlas, bottom)) {
            return NULL;
        }
        *shelf = (CirGlyphShelf){(uint16_t)atlas->bottom, WIDTH};
        atlas->bottom = bottom;
    }

    texel[0] = (uint16_t)(WIDTH - shelf->room);
    texel[1] = shelf->top;
    shelf->room = (uint16_t)(shelf->room - width - GAP);
    atlas->image.version++;
    return atlas->image.texels + (size_t)texel[1] * WIDTH + texel[0];
}

bool cir_glyph_atlas_is_crowded(const CirGlyphAtlas *atlas)
{
    return atlas->bottom > MOST_HEIGHT * 3 / 4;
}

void cir_glyph_atlas_clear(CirGlyphAtlas *atlas)
{
    if (atlas->bottom > 0) {
        memset(atlas->image.texels, 0, (size_t)WIDTH * atlas->bottom);
    }
    *atlas = (CirGlyphAtlas){.heap = atlas->heap, .image = atlas->image};
}

void cir_glyph_atlas_free(CirGlyphAtlas *atlas)
{
    cir_heap_free(atlas->heap, atlas->image.texels);
    *atlas = (CirGlyphAtlas){.heap = atlas->heap};
}
