// compile/map/vbsp/lumps.h: the tables of a VBSP file, as they are written.
//
// Ownership: all lives in the arena that is passed.
#pragma once

#include "base/arena.h"
#include "base/source.h"

enum {
    CIR_VBSP_STYLES = 4,
    CIR_VBSP_NO_STYLE = 255,
    CIR_VBSP_AREA_MASK = 0x1ff,
    CIR_VBSP_DEEPEST_TREE = 2048,
};

// Bits of a mapping's `flags`.
enum {
    CIR_VBSP_FLAT_SKY = 0x2,
    CIR_VBSP_SKY = 0x4,
    CIR_VBSP_WATER = 0x8,
    CIR_VBSP_TRIGGER = 0x40,
    CIR_VBSP_NO_DRAW = 0x80,
    CIR_VBSP_HINT = 0x100,
    CIR_VBSP_SKIP = 0x200,
    CIR_VBSP_BUMPED = 0x800, // Three more lightmaps follow each, for a normal map to mix.
};

// Some items of another lump.
typedef struct CirVbspRange {
    uint32_t first;
    uint32_t count;
} CirVbspRange;

typedef struct CirVbspShortRange {
    uint16_t first;
    uint16_t count;
} CirVbspShortRange;

typedef struct CirVbspPlane {
    CirVec3 normal;
    float distance;
    uint32_t kind;
} CirVbspPlane;

typedef struct CirVbspTexture {
    CirVec3 mean_color; // Linear.
    uint32_t name;      // An index into `name_offsets`.
    uint32_t width;
    uint32_t height;
    uint32_t shown_size[2];
} CirVbspTexture;

// Each axis is a direction and then an offset, and gives texels.
typedef struct CirVbspMapping {
    float texture_axes[2][4];
    float light_axes[2][4];
    uint32_t flags;
    int32_t texture; // Below 0: none.
} CirVbspMapping;

typedef struct CirVbspNode {
    uint32_t plane;
    int32_t children[2]; // The front one first. Leaf N is -1 - N.
    int16_t min[3];
    int16_t max[3];
    CirVbspShortRange faces;
    int16_t area;
    int16_t padding;
} CirVbspNode;

typedef struct CirVbspLeaf {
    uint32_t contents;
    int16_t cluster; // Below 0: none.
    uint16_t area_and_flags;
    int16_t min[3];
    int16_t max[3];
    CirVbspShortRange faces;
    CirVbspShortRange brushes;
    int16_t water;
    int16_t padding;
} CirVbspLeaf;

typedef struct CirVbspFace {
    uint16_t plane;
    uint8_t side;
    uint8_t is_on_node;
    uint32_t first_edge; // Of `face_edges`, which run clockwise.
    uint16_t edge_count;
    int16_t mapping;      // Below 0: none.
    int16_t displacement; // Likewise.
    int16_t fog;
    uint8_t styles[CIR_VBSP_STYLES];
    int32_t light_offset; // In bytes. Below 0: none.
    float area;
    int32_t light_min[2];
    uint32_t light_span[2]; // One less than the texels each way.
    int32_t original_face;
    uint16_t primitive_count; // The top bit is a flag.
    uint16_t first_primitive;
    uint32_t smoothing_groups;
} CirVbspFace;

typedef struct CirVbspEdge {
    uint16_t vertices[2];
} CirVbspEdge;

// Triangles over a face's own corners, where a fan would crack at a T-junction.
typedef struct CirVbspPrimitive {
    uint8_t is_strip;
    uint8_t padding;
    CirVbspShortRange indices;
    CirVbspShortRange vertices; // Only water has some of its own.
} CirVbspPrimitive;

typedef struct CirVbspModel {
    CirVec3 min;
    CirVec3 max;
    CirVec3 origin;
    int32_t root; // As a node's child.
    CirVbspRange faces;
} CirVbspModel;

typedef struct CirVbspBrush {
    CirVbspRange sides;
    uint32_t contents;
} CirVbspBrush;

typedef struct CirVbspSide {
    uint16_t plane;
    int16_t mapping;
    int16_t displacement;
    uint8_t is_bevel; // It only helps a box to slide along the brush.
    uint8_t is_thin;
} CirVbspSide;

typedef struct CirVbspArea {
    uint32_t portal_count;
    uint32_t first_portal;
} CirVbspArea;

typedef struct CirVbspAreaPortal {
    uint16_t key;
    uint16_t other_area;
    CirVbspShortRange corners;
    uint32_t plane;
} CirVbspAreaPortal;

typedef struct CirVbspDisplacement {
    CirVec3 start; // Near the corner of its face that its grid starts from.
    uint32_t first_offset;
    uint32_t first_triangle;
    uint32_t power; // Each side has 2 to this power of cells.
    uint32_t flags;
    uint8_t unused[148];
} CirVbspDisplacement;

typedef struct CirVbspOffset {
    CirVec3 direction;
    float distance;
    float alpha; // From 0 to 255.
} CirVbspOffset;

// Each channel is times 2 to the exponent.
typedef struct CirVbspColor {
    uint8_t channels[3];
    int8_t exponent;
} CirVbspColor;

typedef struct CirVbspSample {
    CirVbspColor sides[6]; // Facing +X, -X, +Y, -Y, +Z and -Z.
    uint8_t place[3];      // In its leaf's box, from 0 to 255.
    uint8_t padding;
} CirVbspSample;

typedef struct CirVbspLeafSamples {
    uint16_t count;
    uint16_t first;
} CirVbspLeafSamples;

#define CIR_VBSP_LUMP(Item)                                                                        \
    struct {                                                                                       \
        Item *items;                                                                               \
        uint32_t count;                                                                            \
    }

// Faces, light and samples are those for high dynamic range if the file has them.
typedef struct CirVbsp {
    uint32_t version;
    CIR_VBSP_LUMP(char) entities;
    CIR_VBSP_LUMP(CirVbspPlane) planes;
    CIR_VBSP_LUMP(CirVbspTexture) textures;
    CIR_VBSP_LUMP(CirVec3) vertices;
    CIR_VBSP_LUMP(uint8_t) visibility;
    CIR_VBSP_LUMP(CirVbspNode) nodes;
    CIR_VBSP_LUMP(CirVbspMapping) mappings;
    CIR_VBSP_LUMP(CirVbspFace) faces;
    CIR_VBSP_LUMP(CirVbspColor) light;
    CIR_VBSP_LUMP(CirVbspLeaf) leaves;
    CIR_VBSP_LUMP(CirVbspEdge) edges;
    CIR_VBSP_LUMP(int32_t) face_edges; // Below 0: the edge of that size, backwards.
    CIR_VBSP_LUMP(CirVbspModel) models;
    CIR_VBSP_LUMP(uint16_t) leaf_faces;
    CIR_VBSP_LUMP(uint16_t) leaf_brushes;
    CIR_VBSP_LUMP(CirVbspBrush) brushes;
    CIR_VBSP_LUMP(CirVbspSide) sides;
    CIR_VBSP_LUMP(CirVbspArea) areas;
    CIR_VBSP_LUMP(CirVbspAreaPortal) area_portals;
    CIR_VBSP_LUMP(CirVec3) portal_corners;
    CIR_VBSP_LUMP(CirVbspDisplacement) displacements;
    CIR_VBSP_LUMP(CirVbspOffset) offsets;
    CIR_VBSP_LUMP(CirVbspPrimitive) primitives;
    CIR_VBSP_LUMP(uint16_t) primitive_indices;
    CIR_VBSP_LUMP(uint8_t) zip;
    CIR_VBSP_LUMP(char) names; // Followed by a zero byte.
    CIR_VBSP_LUMP(uint32_t) name_offsets;
    CIR_VBSP_LUMP(CirVbspLeafSamples) leaf_samples; // One for each leaf, or none.
    CIR_VBSP_LUMP(CirVbspSample) samples;
} CirVbsp;

// Copies the lumps out of the file, and gives those of older versions the latest form.
bool cir_vbsp_read(CirArena *arena, CirSource source, CirVbsp *bsp, CirError *error);

// Once this has passed, each index that an importer follows is in range, the nodes are trees, and
// positions, planes and axes are finite.
bool cir_vbsp_check(CirArena *arena, const char *path, const CirVbsp *bsp, CirError *error);

static inline uint32_t cir_vbsp_primitive_count(const CirVbspFace *face)
{
    return face->primitive_count & 0x7fffu;
}

// The points along a side.
static inline uint32_t cir_vbsp_grid_side(const CirVbspDisplacement *displacement)
{
    return (1u << displacement->power) + 1;
}

static inline uint32_t cir_vbsp_style_count(const CirVbsp *bsp, const CirVbspFace *face)
{
    const bool is_lit = bsp->light.count > 0 && face->light_offset >= 0 && face->mapping >= 0;
    uint32_t count = 0;
    while (is_lit && count < CIR_VBSP_STYLES && face->styles[count] != CIR_VBSP_NO_STYLE) {
        count++;
    }
    return count;
}

// The colours from one style of a lit face to the next.
static inline uint64_t cir_vbsp_style_size(const CirVbsp *bsp, const CirVbspFace *face)
{
    const bool is_bumped = (bsp->mappings.items[face->mapping].flags & CIR_VBSP_BUMPED) != 0;
    return (uint64_t)(face->light_span[0] + 1) * (face->light_span[1] + 1) * (is_bumped ? 4 : 1);
}
