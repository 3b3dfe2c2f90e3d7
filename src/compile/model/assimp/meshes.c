// assimp splits a mesh by material, so the list of meshes on one of its nodes is one mesh here.
#include <math.h>

#include "base/math.h"
#include "compile/model/assimp/reader.h"

// Each function that copies gives NULL for NULL, and clears `valid` when memory runs out.

static CirVec3 *copy_vectors(CirImport *scene, const struct aiVector3D *vectors,
                             const struct aiVector3D *minus, uint32_t count, bool *valid)
{
    CirVec3 *copy = vectors != NULL ? CIR_IMPORT_NEW(scene, CirVec3, count) : NULL;
    *valid = *valid && (copy != NULL || vectors == NULL);
    for (uint32_t i = 0; copy != NULL && i < count; i++) {
        const struct aiVector3D base = minus != NULL ? minus[i] : (struct aiVector3D){0};
        copy[i] = (CirVec3){{vectors[i].x - base.x, vectors[i].y - base.y, vectors[i].z - base.z}};
    }
    return copy;
}

// assimp puts the origin at the bottom left of an image, for every format.
static CirVec2 *copy_uvs(CirImport *scene, const struct aiVector3D *uvs, uint32_t count,
                         bool *valid)
{
    CirVec2 *copy = uvs != NULL ? CIR_IMPORT_NEW(scene, CirVec2, count) : NULL;
    *valid = *valid && (copy != NULL || uvs == NULL);
    for (uint32_t i = 0; copy != NULL && i < count; i++) {
        copy[i] = (CirVec2){{uvs[i].x, 1 - uvs[i].y}};
    }
    return copy;
}

static float from_srgb(float value)
{
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

// These formats hold vertex colours as they were painted, in sRGB.
static CirVec4 *copy_colors(CirImport *scene, const struct aiColor4D *colors, uint32_t count,
                            bool *valid)
{
    CirVec4 *copy = colors != NULL ? CIR_IMPORT_NEW(scene, CirVec4, count) : NULL;
    *valid = *valid && (copy != NULL || colors == NULL);
    for (uint32_t i = 0; copy != NULL && i < count; i++) {
        const struct aiColor4D color = colors[i];
        copy[i] = (CirVec4){{from_srgb(color.r), from_srgb(color.g), from_srgb(color.b), color.a}};
    }
    return copy;
}

static bool read_morphs(CirImport *scene, const struct aiMesh *source, uint32_t target_count,
                        CirVertices *vertices)
{
    vertices->morph_count = source->mNumAnimMeshes > 0 ? target_count : 0;
    vertices->morphs = CIR_IMPORT_NEW(scene, CirMorphDeltas, vertices->morph_count);

    bool valid = vertices->morphs != NULL;
    for (uint32_t i = 0; valid && i < source->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *target = source->mAnimMeshes[i];
        CirMorphDeltas *morph = &vertices->morphs[i];
        const uint32_t count = vertices->count;
        if (target == NULL || target->mNumVertices != count) {
            continue;
        }

        morph->positions = copy_vectors(scene, target->mVertices, source->mVertices, count, &valid);
        if (source->mNormals != NULL) {
            morph->normals = copy_vectors(scene, target->mNormals, source->mNormals, count, &valid);
        }
    }
    return valid;
}

static bool read_faces(CirImport *scene, const struct aiMesh *source, CirImportPrimitive *primitive)
{
    static const CirImportMode modes[] = {CIR_IMPORT_POINTS, CIR_IMPORT_POINTS, CIR_IMPORT_LINES,
                                          CIR_IMPORT_TRIANGLES};

    // A cloud of points has no faces.
    const uint32_t corners = source->mNumFaces > 0 ? CIR_MIN(source->mFaces[0].mNumIndices, 3) : 0;
    primitive->mode = modes[corners];
    if (corners == 0) {
        return true;
    }

    primitive->indices = CIR_IMPORT_NEW(scene, uint32_t, (size_t)source->mNumFaces * corners);
    for (uint32_t i = 0; primitive->indices != NULL && i < source->mNumFaces; i++) {
        const struct aiFace *face = &source->mFaces[i];
        for (uint32_t k = 0; face->mNumIndices == corners && k < corners; k++) {
            primitive->indices[primitive->index_count++] = face->mIndices[k];
        }
    }
    return primitive->indices != NULL;
}

static bool read_primitive(CirImport *scene, const struct aiMesh *source, uint32_t target_count,
                           CirImportPrimitive *primitive)
{
    const uint32_t count = source->mNumVertices;
    CirVertices *vertices = &primitive->vertices;
    bool valid = true;

    primitive->material = source->mMaterialIndex;
    vertices->count = count;
    vertices->positions = copy_vectors(scene, source->mVertices, NULL, count, &valid);
    vertices->normals = copy_vectors(scene, source->mNormals, NULL, count, &valid);
    vertices->uvs[0] = copy_uvs(scene, source->mTextureCoords[0], count, &valid);
    vertices->uvs[1] = copy_uvs(scene, source->mTextureCoords[1], count, &valid);
    vertices->colors = copy_colors(scene, source->mColors[0], count, &valid);
    return valid && read_faces(scene, source, primitive) &&
           read_morphs(scene, source, target_count, vertices);
}

static const struct aiMesh *mesh_of(const CirAssimpReader *reader, uint32_t node, uint32_t index)
{
    return reader->source->mMeshes[reader->origins[node]->mMeshes[index]];
}

// assimp writes a weight of 1 for a target that has none, so only a fraction can be believed.
static bool read_targets(const CirAssimpReader *reader, uint32_t node, CirImportMesh *mesh)
{
    const struct aiMesh *richest = mesh_of(reader, node, 0);
    for (uint32_t i = 1; i < reader->origins[node]->mNumMeshes; i++) {
        const struct aiMesh *other = mesh_of(reader, node, i);
        richest = other->mNumAnimMeshes > richest->mNumAnimMeshes ? other : richest;
    }

    mesh->target_count = richest->mNumAnimMeshes;
    mesh->targets = CIR_IMPORT_NEW(reader->scene, CirMorphTarget, mesh->target_count);
    for (uint32_t i = 0; mesh->targets != NULL && i < mesh->target_count; i++) {
        const struct aiAnimMesh *target = richest->mAnimMeshes[i];
        mesh->targets[i].name =
            cir_import_name(target != NULL ? target->mName.data : "", "target", i);
        mesh->targets[i].weight = target != NULL && target->mWeight < 1 ? target->mWeight : 0;
    }
    return mesh->targets != NULL;
}

static uint32_t add_joint(CirImportSkin *skin, CirSkinJoint joint)
{
    uint32_t index = 0;
    while (index < skin->joint_count && skin->joints[index].node != joint.node) {
        index++;
    }
    if (index == skin->joint_count) {
        skin->joints[skin->joint_count++] = joint;
    }
    return index;
}

static void add_bone(const CirAssimpReader *reader, const struct aiBone *bone, CirImportSkin *skin,
                     const CirVertices *vertices)
{
    const uint32_t node = cir_assimp_find_node(reader, bone->mName.data, bone->mName.length);
    if (node == CIR_MODEL_NONE) {
        cir_import_warn(
            reader->scene, CIR_ERROR_UNKNOWN,
            "mesh \"%s\" is bound to the joint \"%s\", which the file lacks; export the "
            "skeleton too",
            cir_name_text(skin->name), cir_import_utf8(bone->mName.data).text);
        return;
    }

    const uint32_t joint =
        add_joint(skin, (CirSkinJoint){node, cir_assimp_affine(&bone->mOffsetMatrix)});
    for (uint32_t i = 0; i < bone->mNumWeights; i++) {
        const struct aiVertexWeight weight = bone->mWeights[i];
        if (weight.mVertexId < vertices->count) {
            cir_influences_add(&vertices->influences[weight.mVertexId], joint, weight.mWeight);
        }
    }
}

// In these formats a vertex with no weight stays with its mesh's node.
static void hold_unweighted_vertices(const CirImportMesh *mesh, uint32_t node, CirImportSkin *skin)
{
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const CirVertices *vertices = &mesh->primitives[i].vertices;
        for (uint32_t v = 0; v < vertices->count; v++) {
            if (vertices->influences[v].weights[0] == 0) {
                cir_influences_add(&vertices->influences[v], skin->joint_count, 1);
                skin->ends_with_holder = true;
            }
        }
    }
    if (skin->ends_with_holder || skin->joint_count == 0) {
        skin->joints[skin->joint_count++] = (CirSkinJoint){node, CIR_AFFINE_IDENTITY};
    }
}

static bool read_skin(const CirAssimpReader *reader, uint32_t node, const CirImportMesh *mesh)
{
    CirImport *scene = reader->scene;
    size_t bone_count = 0;
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        bone_count += mesh_of(reader, node, i)->mNumBones;
    }
    if (bone_count == 0) {
        return true;
    }

    CirImportSkin skin = {mesh->name, CIR_IMPORT_NEW(scene, CirSkinJoint, bone_count + 1)};
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const struct aiMesh *source = mesh_of(reader, node, i);
        CirVertices *vertices = &mesh->primitives[i].vertices;
        vertices->influences = CIR_IMPORT_NEW(scene, CirInfluences, vertices->count);
        if (skin.joints == NULL || vertices->influences == NULL) {
            return false;
        }
        for (uint32_t k = 0; k < source->mNumBones; k++) {
            add_bone(reader, source->mBones[k], &skin, vertices);
        }
    }

    hold_unweighted_vertices(mesh, node, &skin);
    scene->nodes[node].skin = scene->skin_count;
    scene->skins[scene->skin_count++] = skin;
    return true;
}

static bool read_mesh(const CirAssimpReader *reader, uint32_t node)
{
    CirImport *scene = reader->scene;
    const uint32_t count = reader->origins[node]->mNumMeshes;
    for (uint32_t i = 0; i < count; i++) {
        if (reader->origins[node]->mMeshes[i] >= reader->source->mNumMeshes) {
            return cir_import_fail(scene, CIR_ERROR_FORMAT,
                                   "node \"%s\" has a mesh that the file lacks; export it again",
                                   cir_name_text(scene->nodes[node].name));
        }
    }

    const uint32_t index = scene->mesh_count++;
    CirImportMesh *mesh = &scene->meshes[index];
    scene->nodes[node].mesh = index;
    mesh->name = cir_import_name(mesh_of(reader, node, 0)->mName.data, "mesh", index);
    mesh->primitives = CIR_IMPORT_NEW(scene, CirImportPrimitive, count);

    bool valid = mesh->primitives != NULL && read_targets(reader, node, mesh);
    for (uint32_t i = 0; valid && i < count; i++) {
        valid = read_primitive(scene, mesh_of(reader, node, i), mesh->target_count,
                               &mesh->primitives[mesh->primitive_count++]);
    }
    return valid && read_skin(reader, node, mesh);
}

// `firsts` has the first node that was seen with each list of meshes.
static bool read_or_share_mesh(const CirAssimpReader *reader, uint32_t node, CirMap *firsts)
{
    CirImport *scene = reader->scene;
    const struct aiNode *origin = reader->origins[node];
    const uint64_t key =
        cir_assimp_key((const char *)origin->mMeshes, sizeof *origin->mMeshes * origin->mNumMeshes);

    const CirImportNode *first = cir_map_pointer(firsts, key);
    if (first != NULL) {
        scene->nodes[node].mesh = first->mesh;
        scene->nodes[node].skin = first->skin;
        return true;
    }
    return cir_map_put(firsts, key, (CirMapValue){.pointer = &scene->nodes[node]})
               ? read_mesh(reader, node)
               : cir_import_fail(scene, CIR_ERROR_MEMORY, "out of memory");
}

bool cir_assimp_read_meshes(CirAssimpReader *reader)
{
    CirImport *scene = reader->scene;
    scene->meshes = CIR_IMPORT_NEW(scene, CirImportMesh, scene->node_count);
    scene->skins = CIR_IMPORT_NEW(scene, CirImportSkin, scene->node_count);

    CirMap firsts = {.heap = scene->job->heap};
    bool valid = scene->meshes != NULL && scene->skins != NULL;
    for (uint32_t i = 0; valid && i < scene->node_count; i++) {
        valid = reader->origins[i]->mNumMeshes == 0 || read_or_share_mesh(reader, i, &firsts);
    }
    cir_map_free(&firsts);
    return valid;
}
