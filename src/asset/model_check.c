// Checks each index and range of a compiled model, so that nothing that uses one has to.
#include "asset/model.h"

#include <math.h>

static bool fits(const CirModel *model, uint32_t offset, uint32_t count, uint32_t stride)
{
    return offset % 16 == 0 && offset + (uint64_t)count * stride <= model->geometry.count;
}

static bool is_index_or_none(uint32_t index, uint32_t count)
{
    return index < count || index == CIR_MODEL_NONE;
}

// The largest of `count` numbers of `size` bytes each.
static uint32_t largest(const CirModel *model, uint32_t offset, size_t count, uint32_t size)
{
    const void *numbers = CIR_ITEMS(model->geometry) + offset;
    uint32_t result = 0;

    if (size == sizeof(uint16_t)) {
        for (size_t i = 0; i < count; i++) {
            result = CIR_MAX(result, ((const uint16_t *)numbers)[i]);
        }
    } else {
        for (size_t i = 0; i < count; i++) {
            result = CIR_MAX(result, ((const uint32_t *)numbers)[i]);
        }
    }
    return result;
}

static bool streams_are_valid(const CirModel *model, const CirPrimitive *primitive)
{
    const uint32_t *streams = primitive->streams;
    const uint32_t count = primitive->vertex_count;

    bool valid = streams[CIR_STREAM_POSITION] != 0 && streams[CIR_STREAM_NORMAL] != 0 &&
                 (streams[CIR_STREAM_JOINTS] == 0) == (streams[CIR_STREAM_WEIGHTS] == 0);
    for (CirStream stream = 0; stream < CIR_STREAM_COUNT; stream++) {
        valid = valid && fits(model, streams[stream], count, cir_stream_stride(stream));
    }
    for (uint32_t i = 0; i < primitive->morphs.count; i++) {
        const CirMorphStreams morph = CIR_ITEMS(primitive->morphs)[i];
        valid = valid && fits(model, morph.position, count, sizeof(CirVec3)) &&
                fits(model, morph.normal, count, sizeof(CirVec3)) &&
                fits(model, morph.tangent, count, sizeof(CirVec3));
    }
    return valid;
}

static bool indices_are_valid(const CirModel *model, const CirPrimitive *primitive, uint32_t offset,
                              uint32_t count)
{
    static const uint32_t corners[] = {
        [CIR_PRIMITIVE_TRIANGLES] = 3, [CIR_PRIMITIVE_LINES] = 2, [CIR_PRIMITIVE_POINTS] = 1};
    const uint32_t size = primitive->index_size;

    return (size == 2 || size == 4) && count > 0 && count % corners[primitive->mode] == 0 &&
           fits(model, offset, count, size) &&
           largest(model, offset, count, size) < primitive->vertex_count;
}

static bool primitive_is_valid(const CirModel *model, uint32_t index)
{
    const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[index];
    for (uint32_t i = 0; i < primitive->lods.count; i++) {
        const CirPrimitiveLod *lod = &CIR_ITEMS(primitive->lods)[i];
        if (i >= CIR_MAX_LODS ||
            !indices_are_valid(model, primitive, lod->indices, lod->index_count)) {
            return false;
        }
    }

    return primitive->material < model->materials.count && primitive->source <= index &&
           streams_are_valid(model, primitive) &&
           indices_are_valid(model, primitive, primitive->indices, primitive->index_count);
}

static bool mesh_is_valid(const CirModel *model, uint32_t index)
{
    const CirModelMesh *mesh = &CIR_ITEMS(model->meshes)[index];
    if ((uint64_t)mesh->first_primitive + mesh->primitive_count > model->primitives.count) {
        return false;
    }

    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[mesh->first_primitive + i];
        if (primitive->morphs.count != 0 && primitive->morphs.count != mesh->targets.count) {
            return false;
        }
    }
    return true;
}

static bool skin_is_valid(const CirModel *model, uint32_t index)
{
    const CirSkin *skin = &CIR_ITEMS(model->skins)[index];
    for (uint32_t i = 0; i < skin->joints.count; i++) {
        if (CIR_ITEMS(skin->joints)[i].node >= model->nodes.count) {
            return false;
        }
    }
    return true;
}

static bool skin_covers(const CirModel *model, const CirSkin *skin, const CirModelMesh *mesh)
{
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[mesh->first_primitive + i];
        const uint32_t joints = primitive->streams[CIR_STREAM_JOINTS];
        const size_t count = (size_t)primitive->vertex_count * 4;
        if (joints != 0 && largest(model, joints, count, sizeof(uint16_t)) >= skin->joints.count) {
            return false;
        }
    }
    return true;
}

static bool node_is_valid(const CirModel *model, uint32_t index)
{
    const CirModelNode *node = &CIR_ITEMS(model->nodes)[index];
    if (!is_index_or_none(node->parent, index) ||
        !is_index_or_none(node->mesh, model->meshes.count) ||
        !is_index_or_none(node->skin, model->skins.count)) {
        return false;
    }
    if (node->mesh == CIR_MODEL_NONE) {
        return node->weights.count == 0;
    }

    const CirModelMesh *mesh = &CIR_ITEMS(model->meshes)[node->mesh];
    return node->weights.count == mesh->targets.count &&
           (node->skin == CIR_MODEL_NONE ||
            skin_covers(model, &CIR_ITEMS(model->skins)[node->skin], mesh));
}

static bool track_is_valid(const CirModel *model, const CirTrack *track)
{
    if (track->node >= model->nodes.count || track->times.count == 0) {
        return false;
    }

    const float *times = CIR_ITEMS(track->times);
    for (uint32_t i = 0; i < track->times.count; i++) {
        if (!isfinite(times[i]) || (i > 0 && times[i] < times[i - 1])) {
            return false;
        }
    }

    const uint32_t widths[] = {
        [CIR_TRACK_POSITION] = 3,
        [CIR_TRACK_ROTATION] = 4,
        [CIR_TRACK_SCALE] = 3,
        [CIR_TRACK_WEIGHTS] = CIR_ITEMS(model->nodes)[track->node].weights.count,
    };
    const uint64_t values_per_key = track->interpolation == CIR_INTERPOLATION_CUBIC ? 3 : 1;
    return track->width == widths[track->target] &&
           track->values.count == values_per_key * track->width * track->times.count;
}

static bool clip_is_valid(const CirModel *model, uint32_t index)
{
    const CirClip *clip = &CIR_ITEMS(model->clips)[index];
    for (uint32_t i = 0; i < clip->tracks.count; i++) {
        if (!track_is_valid(model, &CIR_ITEMS(clip->tracks)[i])) {
            return false;
        }
    }
    return isfinite(clip->duration) && clip->duration >= 0;
}

static bool part_is_valid(const CirModel *model, uint32_t index)
{
    const CirModelPart *part = &CIR_ITEMS(model->parts)[index];
    return part->primitive < model->primitives.count && part->node < model->nodes.count;
}

static bool light_is_valid(const CirModel *model, uint32_t index)
{
    return CIR_ITEMS(model->lights)[index].node < model->nodes.count;
}

static bool camera_is_valid(const CirModel *model, uint32_t index)
{
    return CIR_ITEMS(model->cameras)[index].node < model->nodes.count;
}

static bool collider_is_valid(const CirModel *model, uint32_t index)
{
    const uint32_t node = CIR_ITEMS(model->colliders)[index].node;
    return node < model->nodes.count && CIR_ITEMS(model->nodes)[node].mesh != CIR_MODEL_NONE;
}

bool cir_model_check(const void *data, CirError *error)
{
    const CirModel *model = data;
    if (model->geometry.count == 0) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "the compiled model has no geometry");
    }

    // Each row may rely on those above it.
    const struct {
        const char *name;
        uint32_t count;
        bool (*is_valid)(const CirModel *model, uint32_t index);
    } lists[] = {
        {"primitive", model->primitives.count, primitive_is_valid},
        {"mesh", model->meshes.count, mesh_is_valid},
        {"skin", model->skins.count, skin_is_valid},
        {"node", model->nodes.count, node_is_valid},
        {"clip", model->clips.count, clip_is_valid},
        {"part", model->parts.count, part_is_valid},
        {"light", model->lights.count, light_is_valid},
        {"camera", model->cameras.count, camera_is_valid},
        {"collider", model->colliders.count, collider_is_valid},
    };
    for (uint32_t list = 0; list < CIR_COUNT(lists); list++) {
        for (uint32_t i = 0; i < lists[list].count; i++) {
            if (!lists[list].is_valid(model, i)) {
                return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                                "%s %u of the compiled model is damaged", lists[list].name, i);
            }
        }
    }
    return true;
}
