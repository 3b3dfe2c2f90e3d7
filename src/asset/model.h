// asset/model.h: a compiled model: geometry, what to draw of it, and what will animate it.
//
//     for (uint32_t i = 0; i < model->parts.count; i++) {
//         const CirModelPart *part = &CIR_ITEMS(model->parts)[i];
//         const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[part->primitive];
//         draw(primitive, CIR_ITEMS(model->materials)[primitive->material].resource,
//              &part->transform);
//     }
//
// Everything is in metres, Y up and right-handed, whatever the source was. Front faces wind
// counter-clockwise, and UV (0, 0) is an image's top left. A model that has loaded has passed
// its `check`, so every index and range in it, vertex indices included, can be trusted.
//
// The `parts`, `lights`, `cameras` and `bounds` are those of the rest pose. The name option
// `?lightmapped` replaces the second UVs with a lightmap's. Clips have their tracks only with
// `?tracks`, which leaves out the primitives.
#pragma once

#include "cirrate/module.h"

// In place of an index: no parent, no mesh, no skin.
#define CIR_MODEL_NONE UINT32_MAX

typedef enum CirStream {
    CIR_STREAM_POSITION, // 3 floats. Always there.
    CIR_STREAM_NORMAL,   // 4 snorm16, the last unused. Always there.
    CIR_STREAM_TANGENT,  // 4 snorm16. The bitangent is cross(normal, tangent.xyz) * tangent.w.
    CIR_STREAM_UV0,      // 2 floats.
    CIR_STREAM_UV1,      // 2 floats.
    CIR_STREAM_COLOR,    // 4 unorm16, in linear light.
    CIR_STREAM_JOINTS,   // 4 uint16 that index the joints of the node's skin.
    CIR_STREAM_WEIGHTS,  // 4 unorm16 that sum to one, largest first.
    CIR_STREAM_COUNT,
} CirStream;

// The bytes that one vertex takes in a stream.
static inline uint32_t cir_stream_stride(CirStream stream)
{
    return stream == CIR_STREAM_POSITION ? 12 : 8;
}

typedef enum CirPrimitiveMode {
    CIR_PRIMITIVE_TRIANGLES,
    CIR_PRIMITIVE_LINES,
    CIR_PRIMITIVE_POINTS,
} CirPrimitiveMode;

// What one morph target adds to each vertex at weight 1: offsets of 3 floats a vertex, or 0.
typedef struct CirMorphStreams {
    uint32_t position;
    uint32_t normal;
    uint32_t tangent;
} CirMorphStreams;

enum {
    CIR_MAX_LODS = 12
};

// A coarser list of triangles, with the primitive's own vertices and size of index.
typedef struct CirPrimitiveLod {
    uint32_t indices; // An offset.
    uint32_t index_count;
    float error; // How far it strays, as a share of the radius of the primitive's bounds.
} CirPrimitiveLod;

// One indexed draw. Offsets count bytes from the start of the model's `geometry`, and are multiples
// of 16. Nothing lies at offset 0, so that stands for a stream that the primitive lacks.
typedef struct CirPrimitive {
    uint32_t streams[CIR_STREAM_COUNT];
    uint32_t vertex_count;
    uint32_t indices;     // An offset.
    uint32_t index_count; // Above 0.
    uint32_t index_size;  // 2 or 4.
    CirPrimitiveMode mode;
    uint32_t material; // Indexes the model's `materials`.
    CirBounds bounds;

    // For a copy that is baked in a pose: the primitive that it was made from. Else its own index.
    uint32_t source;
    CIR_LIST(CirMorphStreams) morphs; // None, or one for each morph target of the mesh.
    CIR_LIST(CirPrimitiveLod) lods;   // Finest first. Their errors never fall.
} CirPrimitive;

// Level 0 is the primitive itself. Past its coarsest, this gives that one.
CirPrimitiveLod cir_primitive_level(const CirPrimitive *primitive, uint32_t level);

typedef struct CirModelMaterial {
    CirName name;     // As the source file calls it.
    CirName resource; // A material: a part of the model, or the file that it is remapped to.
} CirModelMaterial;

// One entry of the draw list. A transform that mirrors turns the front faces clockwise.
typedef struct CirModelPart {
    uint32_t primitive;
    uint32_t node;
    CirAffine transform; // From the primitive's space to the model's.
} CirModelPart;

typedef enum CirModelLightType {
    CIR_MODEL_LIGHT_DIRECTIONAL,
    CIR_MODEL_LIGHT_POINT,
    CIR_MODEL_LIGHT_SPOT,
} CirModelLightType;

typedef struct CirModelLight {
    CirName name;
    CirModelLightType type;
    CirVec3 color;
    float intensity;   // Lux if directional, else candela.
    float range;       // 0: no limit.
    float inner_angle; // Radians from a spot's axis to where it starts to fade,
    float outer_angle; // and to where it is dark.
    uint32_t node;
    CirAffine transform; // Into the model's space, without scale. The light faces -Z.
} CirModelLight;

typedef struct CirModelCamera {
    CirName name;
    bool orthographic;
    float fov;    // Vertical, in radians. Perspective only.
    float height; // Of what is seen. Orthographic only.
    float aspect; // Width over height. 0: the viewport's.
    float near_distance;
    float far_distance; // 0: no limit.
    uint32_t node;
    CirAffine transform; // Into the model's space, without scale. The camera faces -Z.
} CirModelCamera;

// Parents come before their children.
typedef struct CirModelNode {
    CirName name;
    uint32_t parent;
    uint32_t mesh;
    uint32_t skin;
    bool hidden; // Outside the default scene, or only a collider: its mesh is not drawn.
    CirVec3 position;
    CirQuat rotation;
    CirVec3 scale;
    CIR_LIST(float) weights; // In the rest pose: one for each morph target of the mesh.
} CirModelNode;

typedef struct CirMorphTarget {
    CirName name;
    float weight; // The mesh's default.
} CirMorphTarget;

typedef struct CirModelMesh {
    CirName name;
    uint32_t first_primitive;
    uint32_t primitive_count;
    CIR_LIST(CirMorphTarget) targets;
} CirModelMesh;

typedef struct CirSkinJoint {
    uint32_t node;
    CirAffine inverse_bind; // From the mesh's space to the joint's.
} CirSkinJoint;

// Skinning gives vertices in the model's space: the transform of the mesh's own node plays no part.
typedef struct CirSkin {
    CirName name;
    CIR_LIST(CirSkinJoint) joints;
} CirSkin;

typedef enum CirTrackTarget {
    CIR_TRACK_POSITION, // 3 floats a value.
    CIR_TRACK_ROTATION, // 4 floats a value.
    CIR_TRACK_SCALE,    // 3 floats a value.
    CIR_TRACK_WEIGHTS,  // A float for each morph target of the node's mesh.
} CirTrackTarget;

typedef enum CirInterpolation {
    CIR_INTERPOLATION_LINEAR, // Spherical for rotations, by the short way.
    CIR_INTERPOLATION_STEP,
    CIR_INTERPOLATION_CUBIC, // As glTF's: each key holds an in-tangent, a value and an out-tangent.
} CirInterpolation;

typedef struct CirTrack {
    uint32_t node;
    CirTrackTarget target;
    CirInterpolation interpolation;
    uint32_t width;        // Floats in one value.
    CIR_LIST(float) times; // At least one, in seconds, never falling.
    CIR_LIST(float) values;
} CirTrack;

typedef struct CirClip {
    CirName name;
    float duration;
    CIR_LIST(CirTrack) tracks;
} CirClip;

typedef enum CirModelColliderShape {
    CIR_MODEL_COLLIDER_MESH,
    CIR_MODEL_COLLIDER_CONVEX,
    CIR_MODEL_COLLIDER_BOX,
    CIR_MODEL_COLLIDER_SPHERE,
    CIR_MODEL_COLLIDER_CAPSULE,
    CIR_MODEL_COLLIDER_CYLINDER,
} CirModelColliderShape;

// A shape that the import settings ask to have fitted to the mesh of a node.
typedef struct CirModelCollider {
    CirModelColliderShape shape;
    uint32_t node;
    CirBounds bounds;    // Of the mesh, in its own space.
    CirAffine transform; // From that space to the model's.
} CirModelCollider;

// What `cirrate inspect` counts.
typedef struct CirModelSummary {
    uint32_t triangles;     // Over all meshes, each once, drawn or not.
    uint32_t vertices;      // Likewise, after welding.
    uint32_t joints;        // Distinct nodes, over all skins.
    uint32_t morph_targets; // The most on one mesh.
    float longest_clip_s;
} CirModelSummary;

typedef struct CirModel {
    CIR_LIST(uint8_t) geometry; // Every stream and index list, for one GPU buffer. Never empty.
    CIR_LIST(CirPrimitive) primitives;
    CIR_LIST(CirModelMaterial) materials;

    // The default scene, as it is drawn.
    CIR_LIST(CirModelPart) parts;
    CIR_LIST(CirModelLight) lights;
    CIR_LIST(CirModelCamera) cameras;
    CirBounds bounds; // Exact. All zero if there are no parts.

    CIR_LIST(CirModelNode) nodes;
    CIR_LIST(CirModelMesh) meshes;
    CIR_LIST(CirSkin) skins;
    CIR_LIST(CirClip) clips;
    CIR_LIST(CirModelCollider) colliders;
    CirModelSummary summary;

    // The texels of the lightmap that the second UVs are laid out for, with no two triangles on the
    // same ones and two between charts. 0: they are not.
    uint32_t lightmap_width;
    uint32_t lightmap_height;
    uint64_t layout_stamp; // Of such a model or a map's: a hash of its geometry. Else 0.
} CirModel;

extern const CirType cir_model_collider_shape_type;
extern const CirType cir_model_type;
extern const CirResourceType cir_model_resource;
extern const CirModule cir_model_module;

// The `check` of cir_model_resource.
bool cir_model_check(const void *data, CirError *error);
