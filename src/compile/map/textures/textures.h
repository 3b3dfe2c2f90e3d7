// compile/map/textures/textures.h: finds what each texture's name in a .map file stands for.
#pragma once

#include "compile/map/import.h"

// The same bit in both of the later games.
#define CIR_FACE_CONTENTS_DETAIL 0x8000000u

typedef enum CirMapGame {
    CIR_MAP_GAME_QUAKE, // And Half-Life: names say all.
    CIR_MAP_GAME_QUAKE2,
    CIR_MAP_GAME_QUAKE3,
} CirMapGame;

// The three numbers that may end a face, in the game's own bits.
typedef struct CirMapFaceFlags {
    bool are_given;
    uint32_t contents;
    uint32_t surface;
    uint32_t value;
} CirMapFaceFlags;

typedef struct CirMapTextureUse {
    const char *name;
    CirMapFaceFlags flags;
    bool is_hidden;
    bool is_double_sided;
    float opacity; // 0: the texture's own.
    CirPlace place;
} CirMapTextureUse;

typedef struct CirMapTextures CirMapTextures;

// The map has its worldspawn, and no materials yet. Gives NULL, having reported why, on a failure.
CirMapTextures *cir_map_textures_create(CirMapImport *map, CirMapGame game);

// Accepts NULL. The map keeps its materials.
void cir_map_textures_destroy(CirMapTextures *textures);

// Gives an index into the map's `materials`, which grow and move as new uses are met.
bool cir_map_textures_find(CirMapTextures *textures, const CirMapTextureUse *use, uint32_t *index);
