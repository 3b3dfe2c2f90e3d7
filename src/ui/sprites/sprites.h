// ui/sprites/sprites.h: finds the images that the canvas draws, by name.
//
//     CirSprite coin;
//     cir_sprite_find(context, cir_name("items.atlas|coin"), seconds, &coin);
//
// A name is an image file, a .view_texture, or `FILE.atlas|SPRITE`. The first use of a file waits
// for it. Threads: the main one.
#pragma once

#include "cirrate/types.h"

// One frame. Lengths are in texels.
typedef struct CirSprite {
    uint32_t image; // For a quad. It stands for the same file for as long as the engine runs.
    uint16_t texel[2];
    uint16_t size[2];
    uint16_t border[4]; // Left, top, right and bottom: what a nine-slice does not stretch.
    CirVec2 pivot;      // As fractions of the size.
    uint32_t frame_count;
    float seconds; // That all its frames take. 0: it is not animated.
    bool is_pixelated;
    bool is_tiled; // A nine-slice repeats its edges and its middle.
} CirSprite;

// Gives the frame that shows `seconds` into the animation. One that is missing or broken is
// reported once, and gives false and a chequer that can be drawn in its place.
bool cir_sprite_find(CirContext *context, CirName name, double seconds, CirSprite *sprite);

// Changes when a file that was asked for has been edited, and before unused ones are let go of.
// Sprites that were found before, and quads that were made of them, must then be made again.
uint32_t cir_sprites_version(CirContext *context);
