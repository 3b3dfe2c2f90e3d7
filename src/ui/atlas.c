#include "ui/atlas.h"

#include <string.h>

enum {
    WIDTH = 2048,
    FIRST_HEIGHT = 64,
    MOST_HEIGHT = 4096, // Every Vulkan device allows this.
};

static bool grow_to(CirAtlas *atlas, uint32_t bottom)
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
    *image = (CirGlyphImage){texels, WIDTH, height, image->version};
    return true;
}

// Glyphs are read texel for texel, with no filter, so they need no gap between them.
bool cir_atlas_add(CirAtlas *atlas, const CirAtlasBitmap *bitmap, uint16_t texel[2])
{
    if (bitmap->width > WIDTH || bitmap->height > MOST_HEIGHT) {
        return false;
    }
    if (atlas->next_x + bitmap->width > WIDTH) {
        atlas->row_top += atlas->row_height;
        atlas->row_height = 0;
        atlas->next_x = 0;
    }
    if (!grow_to(atlas, atlas->row_top + bitmap->height)) {
        atlas->is_full = true;
        return false;
    }

    uint8_t *corner = atlas->image.texels + (size_t)atlas->row_top * WIDTH + atlas->next_x;
    for (ptrdiff_t row = 0; row < bitmap->height; row++) {
        memcpy(corner + row * WIDTH, bitmap->top_row + row * bitmap->pitch, bitmap->width);
    }

    texel[0] = (uint16_t)atlas->next_x;
    texel[1] = (uint16_t)atlas->row_top;
    atlas->next_x += bitmap->width;
    atlas->row_height = CIR_MAX(atlas->row_height, bitmap->height);
    atlas->image.version++;
    return true;
}

void cir_atlas_clear(CirAtlas *atlas)
{
    *atlas = (CirAtlas){.heap = atlas->heap, .image = atlas->image};
}

void cir_atlas_free(CirAtlas *atlas)
{
    cir_heap_free(atlas->heap, atlas->image.texels);
    *atlas = (CirAtlas){.heap = atlas->heap};
}
