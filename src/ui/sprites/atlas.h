// ui/sprites/atlas.h: what a .atlas file compiles to.
//
// Each sprite is a part, `hero.atlas|run`, which names the one texture that holds all their frames.
#pragma once

#include "cirrate/module.h"

#define CIR_ATLAS_TEXTURE_PART "texture/0"

typedef enum CirSpritePlay {
    CIR_SPRITE_LOOP,
    CIR_SPRITE_ONCE,
    CIR_SPRITE_BACK_AND_FORTH,
} CirSpritePlay;

typedef struct CirSpriteFrame {
    uint32_t left;
    uint32_t top;
    uint32_t width;
    uint32_t height;
    float end_seconds; // When the next takes over.
} CirSpriteFrame;

typedef struct CirAtlasSprite {
    CirName texture;
    CIR_LIST(CirSpriteFrame) frames; // At least one.
    CirVec4 border;                  // Whole texels, which leave some of each frame between them.
    CirVec2 pivot;
    CirSpritePlay play;
    bool is_tiled;
} CirAtlasSprite;

typedef struct CirSpriteAtlas {
    CirName texture;
    CIR_LIST(CirName) sprites;
} CirSpriteAtlas;

extern const CirResourceType cir_atlas_resource;
extern const CirResourceType cir_sprite_resource;
extern const CirType cir_type_sprite_play;

// A CirName for cir_sprite_find: an image file, or a sprite of an atlas. Reading one checks that
// its file exists.
extern const CirType cir_type_sprite;

// The index of the frame that shows at that time. One that loops may also run backwards from 0.
uint32_t cir_atlas_sprite_frame_at(const CirAtlasSprite *sprite, double seconds);

// Fails for the name of a whole atlas, which is an easy slip.
bool cir_sprite_check_name(const char *name, CirError *error);
