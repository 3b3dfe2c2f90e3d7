#include "compile/model/output.h"

#include "base/name.h"
#include "compile/model/compiler.h"
#include "compile/model/geometry.h"

static bool add_lods(CirImport *scene, CirBuffer *geometry, const CirImportPrimitive *given,
                     CirPrimitive *primitive)
{
    CirPrimitiveLod *lods = CIR_IMPORT_NEW(scene, CirPrimitiveLod, given->lod_count);
    if (lods == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < given->lod_count; i++) {
        const CirImportLod *lod = &given->lods[i];
        CirPrimitive coarser = *primitive;
        cir_geometry_add_indices(geometry, lod->indices, lod->index_count, &coarser);
        lods[i] = (CirPrimitiveLod){coarser.indices, coarser.index_count, lod->error};
    }
    CIR_SET_ITEMS(primitive->lods, lods, given->lod_count);
    return true;
}

static bool add_primitive(CirImport *scene, CirBuffer *geometry, const CirImportPrimitive *given,
                          CirPrimitive *primitive)
{
    static const CirPrimitiveMode modes[] = {
        [CIR_IMPORT_POINTS] = CIR_PRIMITIVE_POINTS,
        [CIR_IMPORT_LINES] = CIR_PRIMITIVE_LINES,
        [CIR_IMPORT_TRIANGLES] = CIR_PRIMITIVE_TRIANGLES,
    };
    const CirVertices *vertices = &given->vertices;
    CirMorphStreams *morphs = CIR_IMPORT_NEW(scene, CirMorphStreams, vertices->morph_count);
    if (morphs == NULL) {
        return false;
    }

    primitive->mode = modes[given->mode];
    primitive->material = given->material;
    cir_geometry_add_vertices(geometry, vertices, primitive);
    cir_geometry_add_indices(geometry, given->indices, given->index_count, primitive);
    for (uint32_t i = 0; i < vertices->morph_count; i++) {
        morphs[i] = cir_geometry_add_morph(geometry, &vertices->morphs[i], vertices->count);
    }
    CIR_SET_ITEMS(primitive->morphs, morphs, vertices->morph_count);
    return add_lods(scene, geometry, given, primitive);
}

static size_t most_primitives(const CirImport *scene)
{
    size_t count = 0;
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        count += scene->meshes[i].primitive_count;
    }
    for (uint32_t i = 0; i < scene->node_count; i++) {
        const uint32_t mesh = scene->nodes[i].mesh;
        for (uint32_t k = 0; mesh != CIR_MODEL_NONE && k < scene->meshes[mesh].primitive_count;
             k++) {
            count += cir_model_pose_deforms(scene, i, &scene->meshes[mesh].primitives[k].vertices);
        }
    }
    return count;
}

static bool add_meshes(CirImport *scene, CirBuffer *geometry, CirPrimitive *primitives,
                       CirModel *model)
{
    CirModelMesh *meshes = CIR_IMPORT_NEW(scene, CirModelMesh, scene->mesh_count);
    if (meshes == NULL) {
        return false;
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        const CirImportMesh *mesh = &scene->meshes[i];
        meshes[i] = (CirModelMesh){mesh->name, count, mesh->primitive_count};
        CIR_SET_ITEMS(meshes[i].targets, mesh->targets, mesh->target_count);
        model->summary.morph_targets = CIR_MAX(model->summary.morph_targets, mesh->target_count);

        for (uint32_t k = 0; k < mesh->primitive_count; k++, count++) {
            if (!add_primitive(scene, geometry, &mesh->primitives[k], &primitives[count])) {
                return false;
            }
            primitives[count].source = count;
            model->summary.vertices += primitives[count].vertex_count;
        }
    }

    CIR_SET_ITEMS(model->meshes, meshes, scene->mesh_count);
    CIR_SET_ITEMS(model->primitives, primitives, count);
    return true;
}

static bool add_nodes(CirImport *scene, CirModel *model)
{
    CirModelNode *nodes = CIR_IMPORT_NEW(scene, CirModelNode, scene->node_count);
    if (nodes == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < scene->node_count; i++) {
        const CirImportNode *node = &scene->nodes[i];
        nodes[i] = (CirModelNode){
            .name = node->name,
            .parent = node->parent,
            .mesh = node->mesh,
            .skin = node->skin,
            .hidden = node->hidden,
            .position = node->position,
            .rotation = node->rotation,
            .scale = node->scale,
        };
        CIR_SET_ITEMS(nodes[i].weights, node->weights, node->weight_count);
    }
    CIR_SET_ITEMS(model->nodes, nodes, scene->node_count);
    return true;
}

static bool add_skins(CirImport *scene, CirModel *model)
{
    CirSkin *skins = CIR_IMPORT_NEW(scene, CirSkin, scene->skin_count);
    bool *is_joint = CIR_IMPORT_NEW(scene, bool, scene->node_count);
    if (skins == NULL || is_joint == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < scene->skin_count; i++) {
        const CirImportSkin *skin = &scene->skins[i];
        skins[i].name = skin->name;
        CIR_SET_ITEMS(skins[i].joints, skin->joints, skin->joint_count);

        for (uint32_t k = 0; k + skin->ends_with_holder < skin->joint_count; k++) {
            model->summary.joints += !is_joint[skin->joints[k].node];
            is_joint[skin->joints[k].node] = true;
        }
    }
    CIR_SET_ITEMS(model->skins, skins, scene->skin_count);
    return true;
}

static bool add_clips(CirImport *scene, CirModel *model)
{
    const bool keeps_tracks = cir_job_option(scene->job, CIR_MODEL_TRACKS_OPTION) != NULL;
    CirClip *clips = CIR_IMPORT_NEW(scene, CirClip, scene->clip_count);
    if (clips == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < scene->clip_count; i++) {
        const CirImportClip *clip = &scene->clips[i];
        clips[i] = (CirClip){clip->name, clip->duration};
        if (keeps_tracks) {
            CIR_SET_ITEMS(clips[i].tracks, clip->tracks, clip->track_count);
        }
        model->summary.longest_clip_s = CIR_MAX(model->summary.longest_clip_s, clip->duration);
    }
    CIR_SET_ITEMS(model->clips, clips, scene->clip_count);
    return true;
}

static bool set_geometry(CirImport *scene, CirBuffer *geometry, CirModel *model)
{
    cir_buffer_align(geometry, sizeof(uint32_t));
    if (geometry->failed) {
        return cir_import_fail(scene, CIR_ERROR_MEMORY, "out of memory");
    }
    if (geometry->size > UINT32_MAX) {
        return cir_import_fail(scene, CIR_ERROR_LIMIT,
                               "the model has more than 4 GB of geometry; split it");
    }

    CIR_SET_ITEMS(model->geometry, geometry->bytes, (uint32_t)geometry->size);
    if (scene->lightmap_width > 0) {
        model->lightmap_width = scene->lightmap_width;
        model->lightmap_height = scene->lightmap_height;
        model->layout_stamp = cir_hash(geometry->bytes, geometry->size);
    }
    return true;
}

bool cir_import_emit(CirImport *scene, const CirRestPose *pose, const CirTextureSettings *settings)
{
    CirModel model = {.summary = {.triangles = scene->triangle_count}};
    CirPrimitive *primitives = CIR_IMPORT_NEW(scene, CirPrimitive, most_primitives(scene));
    if (primitives == NULL || !cir_import_emit_materials(scene, settings, &model)) {
        return false;
    }

    CirBuffer geometry = {.heap = scene->job->heap};
    cir_geometry_begin(&geometry);
    const bool emitted = add_meshes(scene, &geometry, primitives, &model) &&
                         cir_import_build_draw_list(scene, pose, &geometry, primitives, &model) &&
                         add_nodes(scene, &model) && add_skins(scene, &model) &&
                         add_clips(scene, &model) && set_geometry(scene, &geometry, &model) &&
                         cir_job_emit(scene->job, &model);
    cir_buffer_free(&geometry);
    return emitted;
}
