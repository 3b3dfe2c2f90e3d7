// ui/sprites/library.h: holds each sprite that has been asked for, and numbers their textures.
//
// Zero, with a context, is empty. A number lasts for ever, but its texture need not. Kept lists of
// quads do not ask again for what they show, so once many new texels have come, a *census* has them
// all made again, and lets go of what no one has asked for by its end.
#pragma once

#include "base/context.h"
#include "draw/canvas.h"
#include "ui/sprites/sprites.h"

enum {
    CIR_SPRITE_CENSUS_TEXELS = 16 << 20,
    CIR_SPRITE_CENSUS_PICTURES = 600,
};

typedef struct CirHeldSprite {
    struct CirResource *resource; // NULL once it has been let go of.
    uint64_t checksum;            // Of it and its texture, when that was last looked at.
    bool has_been_found;
    bool has_been_reported;
    bool is_wanted; // Since the latest census began.
} CirHeldSprite;

typedef struct CirSpriteLibrary {
    CirContext *context;
    CIR_ARRAY(CirHeldSprite) held;
    CirMap indices;       // Into `held`, by name.
    CirMap image_numbers; // By the texture's name.
    CirCanvasImages images;
    uint64_t reload_count;

    CirMap new_textures; // Those that have come since the latest census began.
    uint64_t new_texels;
    uint32_t census_pictures; // That are left of it.
} CirSpriteLibrary;

// Which frame to give.
typedef struct CirSpriteMoment {
    double seconds;
    uint32_t frame; // Counted from 1, and round again past the last. 0: by `seconds`.
} CirSpriteMoment;

// Turns what a script typed into a name. With `starts_loading`, a missing file is blamed on the
// call in progress. Gives 0 after failing that call.
CirName cir_sprite_library_name(CirSpriteLibrary *library, const char *typed, bool starts_loading);

// As cir_sprite_find.
bool cir_sprite_library_find(CirSpriteLibrary *library, CirName name, CirSpriteMoment moment,
                             CirSprite *sprite);

// Brings `images.version` up to date.
void cir_sprite_library_refresh(CirSpriteLibrary *library);

// Once for each picture, after it has been painted.
void cir_sprite_library_end_picture(CirSpriteLibrary *library);

void cir_sprite_library_free(CirSpriteLibrary *library);
