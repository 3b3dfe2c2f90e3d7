// compile/map/quake3/steps.h: the steps of importing an IBSP file, in their order.
#pragma once

#include "compile/map/quake3/lumps.h"
#include "compile/map/quake3/materials.h"
#include "map/baked_light.h"

// Bits of a texture's `contents` and `flags`.
enum {
    CIR_IBSP_SOLID = 0x1,
    CIR_IBSP_LAVA = 0x8,
    CIR_IBSP_SLIME = 0x10,
    CIR_IBSP_WATER = 0x20,
    CIR_IBSP_AREA_PORTAL = 0x8000,
    CIR_IBSP_PLAYER_CLIP = 0x10000,
    CIR_IBSP_MONSTER_CLIP = 0x20000,
    CIR_IBSP_BOT_CLIP = 0x400000,
    CIR_IBSP_TRIGGER = 0x40000000,

    CIR_IBSP_FLAG_LADDER = 0x8,
    CIR_IBSP_FLAG_NO_DRAW = 0x80,
};

// Where a lightmap is in the atlas: at its own coordinates times `scale`, plus `offset`.
typedef struct CirIbspTile {
    CirVec2 scale;
    CirVec2 offset;
} CirIbspTile;

typedef struct CirIbspImport {
    CirMapImport *map;
    CirIbsp bsp;
    CirQuake3Scripts scripts;
    CirQuake3VertexNeeds *needs; // For each texture.

    CirIbspTile *tiles; // For each lightmap. The scale is zero if it is absent.
    uint32_t tile_count;
    CirVec2 brightest_uv; // A texel of the brightest light, for vertices' colours to dim.
} CirIbspImport;

// Packs the lightmaps, and emits them with the probes as the part "light".
bool cir_ibsp_emit_light(CirIbspImport *import);

// For the step above. A map whose probes do not fit its size gets none.
bool cir_ibsp_convert_probes(const CirIbspImport *import, CirProbeGrid *grid);

// Each of the model's faces becomes a surface, though it may be an empty one.
bool cir_ibsp_convert_faces(const CirIbspImport *import, uint32_t model);

bool cir_ibsp_convert_brushes(const CirIbspImport *import, uint32_t model);

// With its clusters, their visibility, its areas and their portals.
bool cir_ibsp_convert_tree(const CirIbspImport *import);
