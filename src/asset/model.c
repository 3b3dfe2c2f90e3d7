#include "asset/model.h"

#include "asset/blend.h"
#include "asset/block.h"
#include "asset/material.h"

#define STREAM_FIELD(key, stream)                                                                  \
    CIR_FIELD_NAMED(key, CirPrimitive, streams[stream], &cir_type_uint)

static const CirField morph_streams_fields[] = {
    {CIR_FIELD(CirMorphStreams, position, &cir_type_uint)},
    {CIR_FIELD(CirMorphStreams, normal, &cir_type_uint)},
    {CIR_FIELD(CirMorphStreams, tangent, &cir_type_uint)},
};
static const CirType morph_streams_type = {
    CIR_STRUCT("morph_streams", CirMorphStreams, morph_streams_fields)};

static const CirField lod_fields[] = {
    {CIR_FIELD(CirPrimitiveLod, indices, &cir_type_uint)},
    {CIR_FIELD(CirPrimitiveLod, index_count, &cir_type_uint)},
    {CIR_FIELD(CirPrimitiveLod, error, &cir_type_float)},
};
static const CirType lod_type = {CIR_STRUCT("primitive_lod", CirPrimitiveLod, lod_fields)};

static const CirType mode_type = {CIR_ENUM("primitive_mode", "triangles", "lines", "points")};

static const CirField primitive_fields[] = {
    {STREAM_FIELD("position", CIR_STREAM_POSITION)},
    {STREAM_FIELD("normal", CIR_STREAM_NORMAL)},
    {STREAM_FIELD("tangent", CIR_STREAM_TANGENT)},
    {STREAM_FIELD("uv0", CIR_STREAM_UV0)},
    {STREAM_FIELD("uv1", CIR_STREAM_UV1)},
    {STREAM_FIELD("color", CIR_STREAM_COLOR)},
    {STREAM_FIELD("joints", CIR_STREAM_JOINTS)},
    {STREAM_FIELD("weights", CIR_STREAM_WEIGHTS)},
    {CIR_FIELD(CirPrimitive, vertex_count, &cir_type_uint)},
    {CIR_FIELD(CirPrimitive, indices, &cir_type_uint)},
    {CIR_FIELD(CirPrimitive, index_count, &cir_type_uint)},
    {CIR_FIELD(CirPrimitive, index_size, &cir_type_uint)},
    {CIR_FIELD(CirPrimitive, mode, &mode_type)},
    {CIR_FIELD(CirPrimitive, material, &cir_type_uint)},
    {CIR_FIELD(CirPrimitive, bounds, &cir_type_bounds)},
    {CIR_FIELD(CirPrimitive, source, &cir_type_uint)},
    {CIR_FIELD(CirPrimitive, morphs, CIR_LIST_OF(&morph_streams_type))},
    {CIR_FIELD(CirPrimitive, lods, CIR_LIST_OF(&lod_type))},
};
static const CirType primitive_type = {CIR_STRUCT("primitive", CirPrimitive, primitive_fields)};

static const CirField material_fields[] = {
    {CIR_FIELD(CirModelMaterial, name, &cir_type_name)},
    {CIR_FIELD(CirModelMaterial, resource, CIR_RESOURCE_OF(&cir_material_resource))},
};
static const CirType material_type = {
    CIR_STRUCT("model_material", CirModelMaterial, material_fields)};

static const CirField part_fields[] = {
    {CIR_FIELD(CirModelPart, primitive, &cir_type_uint)},
    {CIR_FIELD(CirModelPart, node, &cir_type_uint)},
    {CIR_FIELD(CirModelPart, transform, &cir_type_affine)},
};
static const CirType part_type = {CIR_STRUCT("model_part", CirModelPart, part_fields)};

static const CirType light_kind_type = {
    CIR_ENUM("model_light_type", "directional", "point", "spot")};

static const CirField light_fields[] = {
    {CIR_FIELD(CirModelLight, name, &cir_type_name)},
    {CIR_FIELD(CirModelLight, type, &light_kind_type)},
    {CIR_FIELD(CirModelLight, color, &cir_type_vec3)},
    {CIR_FIELD(CirModelLight, intensity, &cir_type_float)},
    {CIR_FIELD(CirModelLight, range, &cir_type_float)},
    {CIR_FIELD(CirModelLight, inner_angle, &cir_type_float)},
    {CIR_FIELD(CirModelLight, outer_angle, &cir_type_float)},
    {CIR_FIELD(CirModelLight, node, &cir_type_uint)},
    {CIR_FIELD(CirModelLight, transform, &cir_type_affine)},
};
static const CirType light_type = {CIR_STRUCT("model_light", CirModelLight, light_fields)};

static const CirField camera_fields[] = {
    {CIR_FIELD(CirModelCamera, name, &cir_type_name)},
    {CIR_FIELD(CirModelCamera, orthographic, &cir_type_bool)},
    {CIR_FIELD(CirModelCamera, fov, &cir_type_float)},
    {CIR_FIELD(CirModelCamera, height, &cir_type_float)},
    {CIR_FIELD(CirModelCamera, aspect, &cir_type_float)},
    {CIR_FIELD(CirModelCamera, near_distance, &cir_type_float)},
    {CIR_FIELD(CirModelCamera, far_distance, &cir_type_float)},
    {CIR_FIELD(CirModelCamera, node, &cir_type_uint)},
    {CIR_FIELD(CirModelCamera, transform, &cir_type_affine)},
};
static const CirType camera_type = {CIR_STRUCT("model_camera", CirModelCamera, camera_fields)};

static const CirField node_fields[] = {
    {CIR_FIELD(CirModelNode, name, &cir_type_name)},
    {CIR_FIELD(CirModelNode, parent, &cir_type_uint)},
    {CIR_FIELD(CirModelNode, mesh, &cir_type_uint)},
    {CIR_FIELD(CirModelNode, skin, &cir_type_uint)},
    {CIR_FIELD(CirModelNode, hidden, &cir_type_bool)},
    {CIR_FIELD(CirModelNode, position, &cir_type_vec3)},
    {CIR_FIELD(CirModelNode, rotation, &cir_type_rotation)},
    {CIR_FIELD(CirModelNode, scale, &cir_type_vec3)},
    {CIR_FIELD(CirModelNode, weights, CIR_LIST_OF(&cir_type_float))},
};
static const CirType node_type = {CIR_STRUCT("model_node", CirModelNode, node_fields)};

static const CirField target_fields[] = {
    {CIR_FIELD(CirMorphTarget, name, &cir_type_name)},
    {CIR_FIELD(CirMorphTarget, weight, &cir_type_float)},
};
static const CirType target_type = {CIR_STRUCT("morph_target", CirMorphTarget, target_fields)};

static const CirField mesh_fields[] = {
    {CIR_FIELD(CirModelMesh, name, &cir_type_name)},
    {CIR_FIELD(CirModelMesh, first_primitive, &cir_type_uint)},
    {CIR_FIELD(CirModelMesh, primitive_count, &cir_type_uint)},
    {CIR_FIELD(CirModelMesh, targets, CIR_LIST_OF(&target_type))},
};
static const CirType mesh_type = {CIR_STRUCT("model_mesh", CirModelMesh, mesh_fields)};

static const CirField joint_fields[] = {
    {CIR_FIELD(CirSkinJoint, node, &cir_type_uint)},
    {CIR_FIELD(CirSkinJoint, inverse_bind, &cir_type_affine)},
};
static const CirType joint_type = {CIR_STRUCT("joint", CirSkinJoint, joint_fields)};

static const CirField skin_fields[] = {
    {CIR_FIELD(CirSkin, name, &cir_type_name)},
    {CIR_FIELD(CirSkin, joints, CIR_LIST_OF(&joint_type))},
};
static const CirType skin_type = {CIR_STRUCT("skin", CirSkin, skin_fields)};

static const CirType track_target_type = {
    CIR_ENUM("track_target", "position", "rotation", "scale", "weights")};
static const CirType interpolation_type = {CIR_ENUM("interpolation", "linear", "step", "cubic")};

static const CirField track_fields[] = {
    {CIR_FIELD(CirTrack, node, &cir_type_uint)},
    {CIR_FIELD(CirTrack, target, &track_target_type)},
    {CIR_FIELD(CirTrack, interpolation, &interpolation_type)},
    {CIR_FIELD(CirTrack, width, &cir_type_uint)},
    {CIR_FIELD(CirTrack, times, CIR_LIST_OF(&cir_type_float))},
    {CIR_FIELD(CirTrack, values, CIR_LIST_OF(&cir_type_float))},
};
static const CirType track_type = {CIR_STRUCT("track", CirTrack, track_fields)};

static const CirField clip_fields[] = {
    {CIR_FIELD(CirClip, name, &cir_type_name)},
    {CIR_FIELD(CirClip, duration, &cir_type_float)},
    {CIR_FIELD(CirClip, tracks, CIR_LIST_OF(&track_type))},
};
static const CirType clip_type = {CIR_STRUCT("clip", CirClip, clip_fields)};

const CirType cir_model_collider_shape_type = {
    CIR_ENUM("model_collider_shape", "mesh", "convex", "box", "sphere", "capsule", "cylinder")};

static const CirField collider_fields[] = {
    {CIR_FIELD(CirModelCollider, shape, &cir_model_collider_shape_type)},
    {CIR_FIELD(CirModelCollider, node, &cir_type_uint)},
    {CIR_FIELD(CirModelCollider, bounds, &cir_type_bounds)},
    {CIR_FIELD(CirModelCollider, transform, &cir_type_affine)},
};
static const CirType collider_type = {
    CIR_STRUCT("model_collider", CirModelCollider, collider_fields)};

static const CirField summary_fields[] = {
    {CIR_FIELD(CirModelSummary, triangles, &cir_type_uint)},
    {CIR_FIELD(CirModelSummary, vertices, &cir_type_uint)},
    {CIR_FIELD(CirModelSummary, joints, &cir_type_uint)},
    {CIR_FIELD(CirModelSummary, morph_targets, &cir_type_uint)},
    {CIR_FIELD(CirModelSummary, longest_clip_s, &cir_type_float)},
};
static const CirType summary_type = {CIR_STRUCT("model_summary", CirModelSummary, summary_fields)};

static const CirField model_fields[] = {
    {CIR_FIELD(CirModel, geometry, &cir_type_bytes), .derived = true},
    {CIR_FIELD(CirModel, primitives, CIR_LIST_OF(&primitive_type)), .derived = true},
    {CIR_FIELD(CirModel, materials, CIR_LIST_OF(&material_type)), .derived = true},
    {CIR_FIELD(CirModel, parts, CIR_LIST_OF(&part_type)), .derived = true},
    {CIR_FIELD(CirModel, lights, CIR_LIST_OF(&light_type)), .derived = true},
    {CIR_FIELD(CirModel, cameras, CIR_LIST_OF(&camera_type)), .derived = true},
    {CIR_FIELD(CirModel, bounds, &cir_type_bounds), .derived = true},
    {CIR_FIELD(CirModel, nodes, CIR_LIST_OF(&node_type)), .derived = true},
    {CIR_FIELD(CirModel, meshes, CIR_LIST_OF(&mesh_type)), .derived = true},
    {CIR_FIELD(CirModel, skins, CIR_LIST_OF(&skin_type)), .derived = true},
    {CIR_FIELD(CirModel, clips, CIR_LIST_OF(&clip_type)), .derived = true},
    {CIR_FIELD(CirModel, colliders, CIR_LIST_OF(&collider_type)), .derived = true},
    {CIR_FIELD(CirModel, summary, &summary_type), .derived = true},
    {CIR_FIELD(CirModel, lightmap_width, &cir_type_uint), .derived = true},
    {CIR_FIELD(CirModel, lightmap_height, &cir_type_uint), .derived = true},
    {CIR_FIELD(CirModel, layout_stamp, &cir_type_hash), .derived = true},
};
const CirType cir_model_type = {CIR_STRUCT("model", CirModel, model_fields)};

const CirResourceType cir_model_resource = {
    .name = "model",
    .doc = "Meshes with their materials, nodes, skins, morph targets and clips.",
    .extensions = CIR_EXTENSIONS(".gltf", ".glb", ".fbx", ".dae", ".obj", ".x", ".blend", ".shape"),
    .data = &cir_model_type,
    .check = cir_model_check,
};

const CirModule cir_model_module = {
    .name = "model",
    .resource_types = CIR_ALL(CirResourceType, &cir_model_resource, &cir_blend_export_resource),
};

CirPrimitiveLod cir_primitive_level(const CirPrimitive *primitive, uint32_t level)
{
    const uint32_t nearest = CIR_MIN(level, primitive->lods.count);
    return nearest > 0 ? CIR_ITEMS(primitive->lods)[nearest - 1]
                       : (CirPrimitiveLod){primitive->indices, primitive->index_count};
}
