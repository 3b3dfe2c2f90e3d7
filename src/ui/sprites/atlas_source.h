// ui/sprites/atlas_source.h: a .atlas file, as it is typed.
#pragma once

#include "base/pixel_format.h"
#include "ui/sprites/atlas.h"

enum {
    CIR_ATLAS_MAX_SIDE = 8192,
    CIR_ATLAS_MAX_FRAMES = 65536, // Of all its sprites together.
};

typedef struct CirSpriteSource {
    CirWord image;
    CIR_LIST(CirWord) images;
    CirVec4 area;
    CirVec2 grid;
    uint32_t spacing;
    CIR_LIST(uint32_t) frames;
    float fps;
    CIR_LIST(float) seconds;
    CirSpritePlay play;
    CirVec2 pivot;
    CirVec4 border;
    bool tiled;
    CirPlace place;
} CirSpriteSource;

typedef struct CirNamedSpriteSource {
    CirWord name;
    CirSpriteSource sprite;
} CirNamedSpriteSource;

typedef struct CirAtlasSource {
    CIR_LIST(CirNamedSpriteSource) sprites;
    CIR_LIST(CirWord) folders;
    CirFilter filter;
} CirAtlasSource;

extern const CirSpriteSource cir_sprite_source_defaults;
extern const CirType cir_type_atlas_source;
