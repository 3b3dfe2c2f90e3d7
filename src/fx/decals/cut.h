// fx/decals/cut.h: cuts the triangles that a decal covers out of a model.
//
// A face that is not square to the decal is unfolded into its plane, as a sticker bends round a
// corner, so the picture is not stretched on it.
#pragma once

#include "asset/model.h"
#include "cirrate/decal.h"
#include "draw/decals.h"
#include "fx/decals/blocks.h"

enum {
    CIR_DECAL_MAX_TRIANGLES = 8192 // Of one decal on one model.
};

typedef CIR_ARRAY(CirDecalVertex) CirDecalVertices;

typedef struct CirDecalCut {
    CirHeap *heap;
    const CirDecal *decal;
    const CirModel *model;
    uint64_t checksum; // Of the model's resource.
    CirDecalBlocks *blocks;
    CirAffine to_decal; // From the model's space to the decal's, which is in metres.

    // What is cut is added to these, in the model's space, with no tint.
    CirDecalVertices *vertices;
    uint32_t triangle_count; // So far.
    bool is_too_fine;        // It stopped at the most triangles.
} CirDecalCut;

// A quick test of their boxes.
bool cir_decal_may_reach_part(const CirDecalCut *cut, const CirModelPart *part);

// False when memory runs out.
bool cir_decal_cut_part(CirDecalCut *cut, const CirModelPart *part);

// The box that it reaches, in its own space.
CirBounds cir_decal_bounds(const CirDecal *decal);

// The matrix that keeps normals square to what a transform moves. It changes their lengths.
CirAffine cir_decal_normal_matrix(const CirAffine *transform);
