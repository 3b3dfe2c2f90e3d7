// compile/map/quake3/lumps.h: the tables of an IBSP 46 file, as they are written.
//
// Ownership: all lives in the job's arena.
#pragma once

#include "compile/job.h"

enum {
    CIR_IBSP_LIGHTMAP_SIDE = 128,
    CIR_IBSP_MAX_AREAS = 256,
};

typedef enum CirIbspFaceKind {
    CIR_IBSP_POLYGON = 1,
    CIR_IBSP_PATCH,
    CIR_IBSP_MESH,
} CirIbspFaceKind;

// Some items of another lump.
typedef struct CirIbspRange {
    uint32_t first;
    uint32_t count;
} CirIbspRange;

typedef struct CirIbspTexture {
    char name[64];
    uint32_t flags;
    uint32_t contents;
} CirIbspTexture;

typedef struct CirIbspPlane {
    float normal[3];
    float distance;
} CirIbspPlane;

typedef struct CirIbspNode {
    uint32_t plane;
    int32_t children[2]; // The front one first. Leaf N is -1 - N.
    int32_t min[3];
    int32_t max[3];
} CirIbspNode;

typedef struct CirIbspLeaf {
    int32_t cluster; // Below 0: none.
    int32_t area;    // Likewise.
    int32_t min[3];
    int32_t max[3];
    CirIbspRange marks;
    CirIbspRange brush_marks;
} CirIbspLeaf;

typedef struct CirIbspModel {
    float min[3];
    float max[3];
    CirIbspRange faces;
    CirIbspRange brushes;
} CirIbspModel;

typedef struct CirIbspBrush {
    CirIbspRange sides;
    uint32_t texture;
} CirIbspBrush;

typedef struct CirIbspSide {
    uint32_t plane;
    uint32_t texture;
} CirIbspSide;

typedef struct CirIbspVertex {
    CirVec3 position;
    float uv[2];
    float light_uv[2];
    CirVec3 normal;
    uint8_t color[4];
} CirIbspVertex;

typedef struct CirIbspFace {
    uint32_t texture;
    int32_t fog;
    uint32_t kind; // CirIbspFaceKind, or a flare.
    CirIbspRange vertices;
    CirIbspRange indices; // Which count from its first vertex. Triangles are clockwise.
    int32_t lightmap;     // Below 0: it is lit by its vertices' colours.
    int32_t lightmap_rectangle[4];
    float lightmap_axes[3][3];
    CirVec3 normal;
    uint32_t patch_width;
    uint32_t patch_height;
} CirIbspFace;

typedef struct CirIbspLightmap {
    uint8_t texels[CIR_IBSP_LIGHTMAP_SIDE * CIR_IBSP_LIGHTMAP_SIDE * 3];
} CirIbspLightmap;

typedef struct CirIbspProbe {
    uint8_t ambient[3];
    uint8_t directed[3];
    uint8_t polar_angle; // Of the way to the light, from +Z, in 256ths of a turn.
    uint8_t bearing;     // From +X.
} CirIbspProbe;

#define CIR_IBSP_LUMP(Item)                                                                        \
    struct {                                                                                       \
        Item *items;                                                                               \
        uint32_t count;                                                                            \
    }

typedef struct CirIbsp {
    CIR_IBSP_LUMP(char) entities;
    CIR_IBSP_LUMP(CirIbspTexture) textures;
    CIR_IBSP_LUMP(CirIbspPlane) planes;
    CIR_IBSP_LUMP(CirIbspNode) nodes;
    CIR_IBSP_LUMP(CirIbspLeaf) leaves;
    CIR_IBSP_LUMP(uint32_t) marks;
    CIR_IBSP_LUMP(CirIbspModel) models;
    CIR_IBSP_LUMP(CirIbspBrush) brushes;
    CIR_IBSP_LUMP(CirIbspSide) sides;
    CIR_IBSP_LUMP(CirIbspVertex) vertices;
    CIR_IBSP_LUMP(uint32_t) indices;
    CIR_IBSP_LUMP(CirIbspFace) faces;
    CIR_IBSP_LUMP(CirIbspLightmap) lightmaps;
    CIR_IBSP_LUMP(CirIbspProbe) probes;
    CIR_IBSP_LUMP(uint8_t) visibility;
} CirIbsp;

// Copies the lumps out of the file. Of another kind of .bsp file, the error says which it is.
bool cir_ibsp_read(CirArena *arena, CirSource source, CirIbsp *bsp, CirError *error);

// Once this has passed, each index that an importer follows is in range, the nodes are a tree, and
// positions and planes are finite.
bool cir_ibsp_check(CirArena *arena, const char *path, const CirIbsp *bsp, CirError *error);
