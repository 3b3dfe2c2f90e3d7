// compile/model/vertices.h: vertices at full precision, and the ways of rearranging them.
//
// A function that takes an arena puts its new arrays there and leaves the old ones as they are. It
// gives false only when memory runs out.
#pragma once

#include "asset/material.h"
#include "base/arena.h"

enum {
    CIR_MAX_INFLUENCES = 4,
    CIR_VERTEX_CHANNELS = 7,
    CIR_MORPH_CHANNELS = 3,
};

// The strongest joints of a vertex, strongest first.
typedef struct CirInfluences {
    uint32_t joints[CIR_MAX_INFLUENCES];
    float weights[CIR_MAX_INFLUENCES];
} CirInfluences;

// What a morph target adds. Each may be NULL.
typedef union CirMorphDeltas {
    struct {
        CirVec3 *positions;
        CirVec3 *normals;
        CirVec3 *tangents;
    };
    void *channels[CIR_MORPH_CHANNELS];
} CirMorphDeltas;

// All but the positions may be NULL. An importer may share an array among primitives.
typedef struct CirVertices {
    uint32_t count;
    union {
        struct {
            CirVec3 *positions;
            CirVec3 *normals;
            CirVec4 *tangents;
            CirVec2 *uvs[2];
            CirVec4 *colors;
            CirInfluences *influences;
        };
        void *channels[CIR_VERTEX_CHANNELS];
    };
    CirMorphDeltas *morphs;
    uint32_t morph_count;
} CirVertices;

// Keeps the joint if it is among the strongest. Ignores a weight that is not a positive number.
void cir_influences_add(CirInfluences *influences, uint32_t joint, float weight);

// Makes `count` vertices, each a copy of the old vertex that `sources` names.
bool cir_vertices_gather(CirArena *arena, CirVertices *vertices, const uint32_t *sources,
                         uint32_t count);

// Keeps only the vertices that are used, in the order of their first use. Rewrites `indices`.
bool cir_vertices_compact(CirArena *arena, CirArena *scratch, CirVertices *vertices,
                          uint32_t *indices, uint32_t index_count);

// Joins the vertices that are equal in every channel. Rewrites `indices`.
bool cir_vertices_weld(CirArena *arena, CirVertices *vertices, uint32_t *indices,
                       uint32_t index_count);

// Scales `vector` to unit length. False if it has no direction, or is not finite.
bool cir_make_unit(CirVec3 *vector);

// normals.c: gives its triangle's normal to each corner that has none, or a zero one.
bool cir_vertices_add_flat_normals(CirArena *arena, CirVertices *vertices, uint32_t *indices,
                                   uint32_t index_count);

// tangents.c: makes tangents for triangles, along the U of a UV set under `transform`. Splits a
// vertex where the mapping is mirrored on one side of it.
bool cir_vertices_add_tangents(CirArena *arena, CirVertices *vertices, uint32_t *indices,
                               uint32_t index_count, uint32_t uv_set,
                               const CirUvTransform *transform);
