// compile/model/assimp/reader.h: what the files that copy assimp's scene into ours share.
#pragma once

#include <assimp/scene.h>

#include "base/map.h"
#include "compile/model/import.h"

typedef enum CirAssimpFormat {
    CIR_ASSIMP_FBX,
    CIR_ASSIMP_COLLADA,
    CIR_ASSIMP_OBJ,
    CIR_ASSIMP_X,
} CirAssimpFormat;

typedef struct CirAssimpReader {
    CirImport *scene;
    const struct aiScene *source;
    CirAssimpFormat format;
    const struct aiNode **origins; // For each node of the scene.
    CirMap nodes_by_name;          // By cir_assimp_key.
} CirAssimpReader;

// A key for a CirMap.
uint64_t cir_assimp_key(const char *name, size_t length);

// The first node with the name, or CIR_MODEL_NONE.
uint32_t cir_assimp_find_node(const CirAssimpReader *reader, const char *name, size_t length);

// Whether the node is one of those that assimp makes of an FBX pivot, offset or pre-rotation. They
// lie above the real node, and are folded into it.
bool cir_assimp_is_helper(const struct aiNode *node);

CirAffine cir_assimp_affine(const struct aiMatrix4x4 *matrix);

// In this order, each from the file of that name.
bool cir_assimp_read_materials(CirAssimpReader *reader);
bool cir_assimp_read_nodes(CirAssimpReader *reader);
bool cir_assimp_read_meshes(CirAssimpReader *reader);
bool cir_assimp_read_clips(CirAssimpReader *reader);

// morph_tracks.c: adds a track to `clip`, which has room for it, unless the channel moves nothing.
bool cir_assimp_read_morph_track(CirAssimpReader *reader, const struct aiMeshMorphAnim *channel,
                                 double ticks_per_second, CirImportClip *clip);

// Sorts times, drops the repeats, and gives how many are left.
uint32_t cir_assimp_merge_times(float *times, uint32_t count);
