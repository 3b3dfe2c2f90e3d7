#include "render/poses/rig.h"

#include "base/math.h"
#include "base/name.h"

#include <cglm/struct.h>
#include <math.h>

enum {
    INFLUENCE_COUNT = 4
};

// How far a transform may be from its node's, as a share of its size, and still be taken for it.
#define ROUNDING 1e-4f

typedef struct Rigger {
    CirDevice *device;
    const CirModel *model;
    CirRig *rig;
    CirAffine *rest_matrices; // For each node.
    uint32_t *first_shapes;   // Likewise.
    CIR_ARRAY(CirVec4) texels;
} Rigger;

static const void *geometry_at(const Rigger *rigger, uint32_t offset)
{
    return CIR_ITEMS(rigger->model->geometry) + offset;
}

static void walk_nodes(const Rigger *rigger)
{
    for (uint32_t i = 0; i < rigger->model->nodes.count; i++) {
        const CirModelNode *node = &CIR_ITEMS(rigger->model->nodes)[i];
        const CirAffine local = cir_affine_compose(node->position, node->rotation, node->scale);
        rigger->rest_matrices[i] =
            node->parent == CIR_MODEL_NONE
                ? local
                : cir_affine_multiply(&rigger->rest_matrices[node->parent], &local);

        rigger->first_shapes[i] = rigger->rig->shape_count;
        rigger->rig->shape_count += node->weights.count;
    }
}

// Only instances and shear make a transform differ from its node's. All else must come out as the
// identity even where the node rests at a scale of zero, and so has no inverse.
static CirAffine within_node(const CirAffine *node, const CirAffine *transform)
{
    float difference = 0;
    float size = 0;
    for (int row = 0; row < 3; row++) {
        difference += glms_vec4_distance(node->rows[row], transform->rows[row]);
        size += glms_vec4_norm(node->rows[row]);
    }
    if (difference <= ROUNDING * size || !isfinite(1 / cir_affine_determinant(node))) {
        return CIR_AFFINE_IDENTITY;
    }

    const CirAffine to_node = cir_affine_inverse(node);
    return cir_affine_multiply(&to_node, transform);
}

// NULL when memory runs out.
static CirVec4 *add_texels(Rigger *rigger, size_t count, uint32_t *first)
{
    *first = rigger->texels.count;
    const bool has_room = CIR_ARRAY_RESIZE(rigger->device->heap, rigger->texels, *first + count);
    return has_room ? rigger->texels.items + *first : NULL;
}

static bool add_influences(Rigger *rigger, const CirPrimitive *primitive, uint32_t *first)
{
    const uint16_t *joints = geometry_at(rigger, primitive->streams[CIR_STREAM_JOINTS]);
    const uint16_t *weights = geometry_at(rigger, primitive->streams[CIR_STREAM_WEIGHTS]);
    CirVec4 *texels = add_texels(rigger, 2 * (size_t)primitive->vertex_count, first);

    for (size_t i = 0; texels != NULL && i < primitive->vertex_count; i++) {
        for (size_t k = 0; k < INFLUENCE_COUNT; k++) {
            // A joint with no weight may have a matrix that is not finite, so it is never read.
            const uint16_t weight = weights[i * INFLUENCE_COUNT + k];
            texels[2 * i].raw[k] = joints[i * INFLUENCE_COUNT + (weight > 0 ? k : 0)];
            texels[2 * i + 1].raw[k] = (float)weight / UINT16_MAX;
        }
    }
    return texels != NULL;
}

// Adds nothing for a stream that is absent or all zero, as many that exporters write are.
static bool add_offsets(Rigger *rigger, uint32_t stream, uint32_t count, uint32_t *first,
                        float *reach)
{
    const CirVec3 *offsets = geometry_at(rigger, stream);
    *reach = 0;
    for (uint32_t i = 0; stream != 0 && i < count; i++) {
        *reach = fmaxf(*reach, glms_vec3_norm(offsets[i]));
    }
    if (*reach == 0) {
        return true;
    }

    CirVec4 *texels = add_texels(rigger, count, first);
    for (uint32_t i = 0; texels != NULL && i < count; i++) {
        texels[i] = glms_vec4(offsets[i], 0);
    }
    return texels != NULL;
}

static bool add_shapes(Rigger *rigger, const CirPrimitive *primitive, CirRigPrimitive *rigged)
{
    const uint32_t count = primitive->vertex_count;
    const bool has_tangents = primitive->streams[CIR_STREAM_TANGENT] != 0;
    rigged->shapes = CIR_ARENA_NEW(&rigger->rig->arena, CirRigShape, primitive->morphs.count);

    bool is_added = rigged->shapes != NULL;
    for (uint32_t i = 0; is_added && i < primitive->morphs.count; i++) {
        const CirMorphStreams morph = CIR_ITEMS(primitive->morphs)[i];
        CirRigShape *shape = &rigged->shapes[i];
        float turn = 0;
        is_added =
            add_offsets(rigger, morph.position, count, &shape->positions, &shape->reach) &&
            add_offsets(rigger, morph.normal, count, &shape->normals, &turn) &&
            add_offsets(rigger, has_tangents ? morph.tangent : 0, count, &shape->tangents, &turn);
    }
    return is_added;
}

static bool add_skin(const Rigger *rigger, uint32_t index)
{
    CirRig *rig = rigger->rig;
    CirRigSkin *skin = &rig->skins[index];
    const uint32_t count = CIR_ITEMS(rigger->model->skins)[index].joints.count;
    if (skin->joints != NULL) {
        return true;
    }

    skin->joints = CIR_ARENA_NEW(&rig->arena, CirRigJoint, count);
    for (uint32_t i = 0; skin->joints != NULL && i < count; i++) {
        skin->joints[i].bounds = CIR_BOUNDS_EMPTY;
    }
    skin->first_texel = rig->pose_texel_count;
    rig->pose_texel_count += count * CIR_TEXELS_OF_JOINT;
    return skin->joints != NULL;
}

// A skinned vertex is a mean of the places that its joints would each give it. So it never leaves
// the box around theirs.
static void bound_joints(const Rigger *rigger, const CirPrimitive *primitive, CirRigJoint *bounded)
{
    const CirVec3 *positions = geometry_at(rigger, primitive->streams[CIR_STREAM_POSITION]);
    const uint16_t *joints = geometry_at(rigger, primitive->streams[CIR_STREAM_JOINTS]);
    const uint16_t *weights = geometry_at(rigger, primitive->streams[CIR_STREAM_WEIGHTS]);

    for (size_t i = 0; i < (size_t)primitive->vertex_count * INFLUENCE_COUNT; i++) {
        CirRigJoint *joint = &bounded[joints[i]];
        if (weights[i] > 0) {
            joint->bounds = cir_bounds_add_point(joint->bounds, positions[i / INFLUENCE_COUNT]);
            joint->lead_count += i % INFLUENCE_COUNT == 0;
        }
    }
}

// Whether the node's mesh has this primitive, which is what the model's check has vouched for.
static bool is_of_node(const CirModel *model, const CirModelNode *node, uint32_t primitive)
{
    const CirModelMesh *mesh =
        node->mesh == CIR_MODEL_NONE ? NULL : &CIR_ITEMS(model->meshes)[node->mesh];
    return mesh != NULL && primitive - mesh->first_primitive < mesh->primitive_count;
}

static bool add_part(Rigger *rigger, const CirModelPart *part, CirRigPart *rigged)
{
    const CirModel *model = rigger->model;
    const CirModelNode *node = &CIR_ITEMS(model->nodes)[part->node];
    const uint32_t source = CIR_ITEMS(model->primitives)[part->primitive].source;
    const bool may_deform = is_of_node(model, node, source);
    *rigged = (CirRigPart){
        .primitive = may_deform ? source : part->primitive,
        .skin = node->skin,
        .first_shape = rigger->first_shapes[part->node],
        .within_node = within_node(&rigger->rest_matrices[part->node], &part->transform),
    };

    const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[rigged->primitive];
    CirRigPrimitive *shared = &rigger->rig->primitives[rigged->primitive];
    if (may_deform && primitive->morphs.count > 0) {
        rigged->posing |= CIR_POSING_SHAPES;
        if (shared->shapes == NULL && !add_shapes(rigger, primitive, shared)) {
            return false;
        }
    }

    if (may_deform && node->skin != CIR_MODEL_NONE && primitive->streams[CIR_STREAM_JOINTS] != 0) {
        rigged->posing |= CIR_POSING_SKIN;
        if (!add_skin(rigger, node->skin) ||
            (shared->influences == 0 && !add_influences(rigger, primitive, &shared->influences))) {
            return false;
        }
        bound_joints(rigger, primitive, rigger->rig->skins[node->skin].joints);
    }
    return true;
}

// False if one pose would not fit in a buffer.
static bool place_records(const Rigger *rigger)
{
    CirRig *rig = rigger->rig;
    size_t next = rig->pose_texel_count;
    for (uint32_t i = 0; i < rigger->model->parts.count; i++) {
        CirRigPart *part = &rig->parts[i];
        if (part->posing != 0) {
            part->record = (uint32_t)next;
            next += 1 + CIR_ITEMS(rigger->model->primitives)[part->primitive].morphs.count;
        }
    }
    rig->pose_texel_count = (uint32_t)next;
    return next <= cir_most_pose_texels(rigger->device);
}

// False when memory runs out.
static bool fill(Rigger *rigger)
{
    const CirModel *model = rigger->model;
    CirRig *rig = rigger->rig;
    CirArena *arena = &rig->arena;
    rigger->rest_matrices = CIR_ARENA_NEW(arena, CirAffine, model->nodes.count);
    rigger->first_shapes = CIR_ARENA_NEW(arena, uint32_t, model->nodes.count);
    rig->skins = CIR_ARENA_NEW(arena, CirRigSkin, model->skins.count);
    rig->primitives = CIR_ARENA_NEW(arena, CirRigPrimitive, model->primitives.count);
    rig->parts = CIR_ARENA_NEW(arena, CirRigPart, model->parts.count);
    rig->lights = CIR_ARENA_NEW(arena, CirAffine, model->lights.count);

    uint32_t zero = 0;
    if (rigger->rest_matrices == NULL || rigger->first_shapes == NULL || rig->skins == NULL ||
        rig->primitives == NULL || rig->parts == NULL || rig->lights == NULL ||
        add_texels(rigger, 1, &zero) == NULL) {
        return false;
    }

    walk_nodes(rigger);
    for (uint32_t i = 0; i < model->lights.count; i++) {
        const CirModelLight *light = &CIR_ITEMS(model->lights)[i];
        rig->lights[i] = within_node(&rigger->rest_matrices[light->node], &light->transform);
    }

    bool is_filled = true;
    for (uint32_t i = 0; is_filled && i < model->parts.count; i++) {
        is_filled = add_part(rigger, &CIR_ITEMS(model->parts)[i], &rig->parts[i]);
    }
    return is_filled;
}

static bool upload(const Rigger *rigger, const char *name)
{
    CirDevice *device = rigger->device;
    if (!place_records(rigger) || rigger->texels.count > cir_most_pose_texels(device)) {
        return cir_report(&device->diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(name),
                          "its skins and blend shapes are too large for this device, so it is "
                          "drawn at rest; split it, or give it fewer shapes");
    }
    if (rigger->rig->pose_texel_count == 0) {
        return true;
    }

    const CirGpuBufferDesc desc = {name, rigger->texels.count * sizeof(CirVec4),
                                   CIR_GPU_BUFFER_TEXELS, rigger->texels.items};
    CirError error;
    rigger->rig->texels = cir_gpu_create_buffer(device->gpu, &desc, &error);
    return rigger->rig->texels.generation != 0 ||
           cir_device_report(device, CIR_IN_FILE(name), &error);
}

CirRig *cir_rig_create(CirDevice *device, const CirDeviceModel *model)
{
    CirRig *rig = cir_heap_allocate(device->heap, sizeof *rig);
    if (rig == NULL) {
        cir_report_memory(&device->diagnostics);
        return NULL;
    }

    rig->arena.heap = device->heap;
    Rigger rigger = {device, model->data, rig};
    const bool is_made = (fill(&rigger) || cir_report_memory(&device->diagnostics)) &&
                         upload(&rigger, cir_name_text(model->name));
    CIR_ARRAY_FREE(device->heap, rigger.texels);
    if (!is_made) {
        cir_rig_destroy(device, rig);
        return NULL;
    }
    return rig;
}

void cir_rig_destroy(CirDevice *device, CirRig *rig)
{
    if (rig != NULL) {
        cir_gpu_destroy_buffer(device->gpu, rig->texels);
        cir_arena_free(&rig->arena);
        cir_heap_free(device->heap, rig);
    }
}
