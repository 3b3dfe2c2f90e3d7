// compile/model/import.h: what every importer fills, and the shared steps turn into a CirModel.
//
// An importer copies what its file says, in the file's own units and axes. It must keep to the
// sizes that are stated here, but may leave indices and numbers to cir_import_validate.
//
// Ownership: all lives in the job's arena, but for the vertices of a prepared primitive.
#pragma once

#include "asset/material.h"
#include "asset/model.h"
#include "asset/texture.h"
#include "base/path.h"
#include "compile/job.h"
#include "compile/model/vertices.h"

// In the order of glTF's modes.
typedef enum CirImportMode {
    CIR_IMPORT_POINTS,
    CIR_IMPORT_LINES,
    CIR_IMPORT_LINE_LOOP,
    CIR_IMPORT_LINE_STRIP,
    CIR_IMPORT_TRIANGLES,
    CIR_IMPORT_TRIANGLE_STRIP,
    CIR_IMPORT_TRIANGLE_FAN,
} CirImportMode;

typedef struct CirImportLod {
    uint32_t *indices;
    uint32_t index_count;
    float error; // As a CirPrimitiveLod's.
} CirImportLod;

typedef struct CirImportPrimitive {
    CirImportMode mode;
    uint32_t material; // CIR_MODEL_NONE: glTF's default material.
    CirVertices vertices;
    uint32_t *indices; // NULL: each vertex in turn.
    uint32_t index_count;
    CirArena arena; // Holds the vertices and indices once they are prepared.
    CirImportLod lods[CIR_MAX_LODS];
    uint32_t lod_count;
} CirImportPrimitive;

typedef struct CirImportMesh {
    CirName name;
    CirImportPrimitive *primitives; // Each has no morphs, or `target_count` of them.
    uint32_t primitive_count;
    CirMorphTarget *targets;
    uint32_t target_count;
} CirImportMesh;

typedef struct CirImportNode {
    CirName name;
    uint32_t parent;
    uint32_t mesh;
    uint32_t skin;
    bool hidden; // Hides its children too.
    CirVec3 position;
    CirQuat rotation;
    CirVec3 scale;
    CirAffine local; // The same as the three above, with any shear that they cannot hold.
    float *weights;  // Those that are not given are the mesh's.
    uint32_t weight_count;
    CirAffine *instances; // The mesh is drawn once for each, within the node. None: once.
    uint32_t instance_count;
} CirImportNode;

typedef struct CirImportSkin {
    CirName name;
    CirSkinJoint *joints;
    uint32_t joint_count;
    bool ends_with_holder; // The last joint is not the file's: it holds the unweighted vertices.
} CirImportSkin;

typedef struct CirImportClip {
    CirName name;
    float duration;
    CirTrack *tracks; // Their keys may be shared, so replace them and never write to them.
    uint32_t track_count;
} CirImportClip;

// Either `path` or `bytes`. With neither, the image is missing.
typedef struct CirImportImage {
    const char *name; // For messages.
    const char *path; // As the file spells it, less any escapes.
    const void *bytes;
    size_t size;
    CirPlace place;
} CirImportImage;

typedef enum CirImportSlot {
    CIR_SLOT_BASE_COLOR,
    CIR_SLOT_METALLIC_ROUGHNESS,
    CIR_SLOT_NORMAL,
    CIR_SLOT_OCCLUSION,
    CIR_SLOT_EMISSIVE,
    CIR_SLOT_SPECULAR, // Both masks are in alpha.
    CIR_SLOT_REFLECTION,
    CIR_SLOT_COUNT,
} CirImportSlot;

typedef struct CirImportTexture {
    uint32_t image;         // CIR_MODEL_NONE: the slot is empty.
    CirMaterialTexture use; // All but its `slot` and `texture`.
} CirImportTexture;

typedef enum CirImportAlpha {
    CIR_ALPHA_OPAQUE,
    CIR_ALPHA_MASK,
    CIR_ALPHA_BLEND,
} CirImportAlpha;

// The parameters of the standard shader.
typedef struct CirImportMaterial {
    CirName name;
    CirName resource; // A material that takes this one's place. 0: none.
    CirVec4 base_color;
    float metallic;
    float roughness;
    CirVec3 emissive;
    float emissive_strength;
    float normal_scale;
    float occlusion_strength;
    float specular; // Masks reflections too.
    CirImportAlpha alpha;
    float alpha_cutoff;
    bool double_sided;
    bool unlit;
    CirImportTexture textures[CIR_SLOT_COUNT];
} CirImportMaterial;

typedef struct CirImport {
    CirCompileJob *job;
    float metres_per_unit;
    CirAffine axes;          // Turns the file's axes into ours. It may mirror.
    uint32_t triangle_count; // As the file has them.
    uint32_t lightmap_width; // As a CirModel's.
    uint32_t lightmap_height;

    CirImportNode *nodes;
    CirImportMesh *meshes;
    CirImportSkin *skins;
    CirImportClip *clips;
    CirImportMaterial *materials;
    CirImportImage *images;
    CirModelLight *lights;       // Each `transform` is relative to the light's node.
    CirModelCamera *cameras;     // Likewise.
    CirModelCollider *colliders; // Only their shapes and nodes.
    uint32_t node_count;
    uint32_t mesh_count;
    uint32_t skin_count;
    uint32_t clip_count;
    uint32_t material_count;
    uint32_t image_count;
    uint32_t light_count;
    uint32_t camera_count;
    uint32_t collider_count;
} CirImport;

// An empty scene in metres, with Y up.
CirImport cir_import_make(CirCompileJob *job);

// Frees what the prepared primitives hold.
void cir_import_discard(CirImport *scene);

// Zeroed items in the job's arena. NULL, once that has been reported, when memory runs out.
#define CIR_IMPORT_NEW(scene, Type, count)                                                         \
    ((Type *)cir_import_allocate(scene, sizeof(Type) * (size_t)(count)))
void *cir_import_allocate(CirImport *scene, size_t size);

// Report a fault of the scene's file as a whole. The first is an expression that is always false.
#define cir_import_fail(scene, ...) (cir_import_error(scene, __VA_ARGS__), cir_failure())
void cir_import_error(CirImport *scene, CirErrorCode code, const char *format, ...) CIR_PRINTF(3);
void cir_import_warn(CirImport *scene, CirErrorCode code, const char *format, ...) CIR_PRINTF(3);

// Text from a file, with each byte that is not UTF-8 read as Latin-1, as older exporters write it.
CirPath cir_import_utf8(const char *text);

// A name from a file. An empty one becomes, say, "mesh3".
CirName cir_import_name(const char *text, const char *kind, uint32_t index);

// A root with nothing on it, at the origin.
CirImportNode cir_import_node(CirName name);

// Each sets both forms of a node's transform.
void cir_import_node_set_matrix(CirImportNode *node, const CirAffine *local);
void cir_import_node_set_parts(CirImportNode *node, CirVec3 position, CirQuat rotation,
                               CirVec3 scale);

// glTF's default material: white, rough metal.
CirImportMaterial cir_import_material(CirName name);

// The scene's steps, in the order that they run. Each reports what is wrong and gives false.

// validate.c: checks each index and number outside the vertices, and gives each node its weights.
bool cir_import_validate(CirImport *scene);

// hierarchy.c: puts parents before their children, and passes `hidden` down.
bool cir_import_sort_nodes(CirImport *scene);

// prepare.c: leaves each primitive as an indexed list with sound, complete and optimised vertices
// of its own. Drops the primitives that draw nothing.
bool cir_import_prepare(CirImport *scene);

// convert.c: applies `metres_per_unit` and `axes`.
bool cir_import_convert(CirImport *scene);
