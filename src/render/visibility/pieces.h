// render/visibility/pieces.h: gathers the surfaces of maps that are in view into a few draws.
//
// A piece has the surfaces of one material within one band of depths, as a list of indices that is
// written anew for each view. Opaque ones have wide bands and go nearest first. Blended ones have
// narrow bands and go farthest first, so that they also sort among other blended things. Where an
// opaque material has a cheaper pass for what no live light reaches, each band is two pieces.
//
// What is hidden plays no part in that order, so faces that lie in one plane do not swap as it
// changes.
//
// Zero is empty. The arrays keep their memory from view to view.
#pragma once

#include "render/view/lights.h"
#include "render/view/mesh_materials.h"
#include "render/view/sort.h"
#include "render/visibility/sight.h"

typedef struct CirPiece {
    const CirFrameMap *map;
    uint32_t primitive;
    uint32_t first_surface; // Its surfaces are a range of the pieces' own.
    uint32_t surface_count;
    uint32_t index_count;
    size_t offset; // In `indices`.
    float depth;
    bool is_lit; // A live light may reach it. Known only if its material asks.
} CirPiece;

typedef struct CirPiecesInput {
    CirHeap *heap;
    CirMeshMaterials materials;
    const CirScene *scene;
    const CirFrustum *frustum;
    const CirSight *sight;       // May be NULL.
    const CirViewLights *lights; // NULL: any may reach it.
    bool is_whole;               // The order does not matter, so a material needs only one piece.
} CirPiecesInput;

typedef struct CirPieces {
    CIR_ARRAY(CirPiece) items;
    CIR_ARRAY(uint32_t) surfaces;
    size_t index_bytes;
    CirGpuTransient indices; // The caller gives this room for those.

    CIR_ARRAY(CirSortEntry) entries; // Working memory.
} CirPieces;

void cir_pieces_clear(CirPieces *pieces);

// Makes room for all of a map, so that nothing grows as the camera moves. Like the next, it is
// false when memory runs out.
bool cir_pieces_reserve(CirPieces *pieces, CirHeap *heap, const CirFrameMap *map);

bool cir_pieces_add(CirPieces *pieces, const CirPiecesInput *input, const CirFrameMap *map);

void cir_pieces_write_indices(const CirPieces *pieces);

void cir_pieces_free(CirPieces *pieces, CirHeap *heap);
