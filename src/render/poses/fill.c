// Turns each mesh's pose into joints and records for the GPU, and into bounds for culling.
#include "render/poses/poses.h"

#include "base/math.h"
#include "base/name.h"
#include "render/view/camera.h"

#include <cglm/struct.h>

enum {
    FILL_GRAIN = 32
};

typedef struct Filler {
    const CirPoses *poses;
    const CirModel *model;
    const CirRig *rig;
    const CirPosedMesh *mesh;
    const CirPosedMesh *before; // NULL if it was not in the frame before.
} Filler;

static CirBounds bounds_of_box(CirBox box)
{
    return (CirBounds){glms_vec3_sub(box.center, box.half_size),
                       glms_vec3_add(box.center, box.half_size)};
}

static CirBounds joined(CirBounds first, CirBounds second)
{
    return (CirBounds){glms_vec3_minv(first.min, second.min),
                       glms_vec3_maxv(first.max, second.max)};
}

static CirBounds grown(CirBounds bounds, float margin)
{
    return (CirBounds){glms_vec3_subs(bounds.min, margin), glms_vec3_adds(bounds.max, margin)};
}

// The most that any one coordinate changes when a point is moved by 1.
static float largest_scale(const CirAffine *transform)
{
    float squared = 0;
    for (int row = 0; row < 3; row++) {
        squared = fmaxf(squared, glms_vec3_norm2(glms_vec3(transform->rows[row])));
    }
    return sqrtf(squared);
}

static CirVec4 *texels_of(const Filler *filler, uint32_t first)
{
    return &filler->poses->current.texels.items[filler->mesh->first_texel + first];
}

static CirPosedSkin fill_skin(const Filler *filler, const CirSkin *skin, const CirRigSkin *rigged)
{
    CirAffine *matrices = (CirAffine *)texels_of(filler, rigged->first_texel);
    CirPosedSkin posed = {CIR_BOUNDS_EMPTY};
    int64_t mirrored_lead = 0;

    for (uint32_t i = 0; i < skin->joints.count; i++) {
        const CirSkinJoint *joint = &CIR_ITEMS(skin->joints)[i];
        const CirRigJoint *moved = &rigged->joints[i];
        if (cir_bounds_is_empty(moved->bounds)) {
            continue;
        }

        const CirAffine matrix =
            cir_affine_multiply(&filler->mesh->matrices[joint->node], &joint->inverse_bind);
        matrices[i] = matrix;
        posed.bounds = joined(posed.bounds, bounds_of_box(cir_box_around(&moved->bounds, &matrix)));
        mirrored_lead +=
            (cir_affine_determinant(&matrix) < 0 ? 1 : -1) * (int64_t)moved->lead_count;
        if (filler->rig->shape_count > 0) {
            posed.largest_scale = fmaxf(posed.largest_scale, largest_scale(&matrix));
        }
    }

    // A mirrored skeleton would turn the triangles inside out. So the mirror is taken from the
    // joints and left in the part's transform, where drawing allows for it.
    posed.is_mirrored = mirrored_lead > 0;
    for (uint32_t i = 0; posed.is_mirrored && i < skin->joints.count; i++) {
        matrices[i].rows[0] = glms_vec4_negate(matrices[i].rows[0]);
    }
    return posed;
}

// Gives the farthest that the shapes can move a vertex, before any joint does.
static float fill_record(const Filler *filler, const CirRigPart *part)
{
    const CirRigPrimitive *rigged = &filler->rig->primitives[part->primitive];
    const uint32_t shape_count = CIR_ITEMS(filler->model->primitives)[part->primitive].morphs.count;
    CirVec4 *record = texels_of(filler, part->record);

    uint32_t count = 0;
    float reach = 0;
    for (uint32_t i = 0; i < shape_count; i++) {
        const CirRigShape *shape = &rigged->shapes[i];
        const float weight = filler->mesh->shapes[part->first_shape + i];
        if (weight != 0 && (shape->positions | shape->normals | shape->tangents) != 0) {
            record[++count] = (CirVec4){
                {(float)shape->positions, (float)shape->normals, (float)shape->tangents, weight}};
            reach += fabsf(weight) * shape->reach;
        }
    }

    const bool is_skinned = (part->posing & CIR_POSING_SKIN) != 0;
    const uint32_t joints = is_skinned ? filler->rig->skins[part->skin].first_texel : 0;
    const uint32_t previous_pose =
        filler->before == NULL ? filler->mesh->first_texel
                               : filler->poses->current.texels.count + filler->before->first_texel;
    record[0] = (CirVec4){{(float)(part->record - joints), (float)rigged->influences, (float)count,
                           (float)(previous_pose + part->record)}};
    return reach;
}

static void fill_part(const Filler *filler, uint32_t index, CirPosedPart *posed)
{
    const CirPoses *poses = filler->poses;
    const CirModelPart *rest = &CIR_ITEMS(filler->model->parts)[index];
    const CirRigPart *rigged = &filler->rig->parts[index];
    *posed = (CirPosedPart){
        .part = {rigged->primitive, rest->node, CIR_AFFINE_IDENTITY},
        .rest_part = rest,
        .posing = rigged->posing,
        .record = filler->mesh->first_texel + rigged->record,
    };

    CirAffine *transform = &posed->part.transform;
    const float reach = rigged->posing == 0 ? 0 : fill_record(filler, rigged);
    if ((rigged->posing & CIR_POSING_SKIN) != 0) {
        const CirPosedSkin *skin =
            &poses->current.skins.items[filler->mesh->first_skin + rigged->skin];
        transform->rows[0].x = skin->is_mirrored ? -1.0f : 1.0f;
        posed->bounds = grown(skin->bounds, reach * skin->largest_scale);
    } else {
        const CirPrimitive *primitive = &CIR_ITEMS(filler->model->primitives)[rigged->primitive];
        const CirBounds bounds = grown(primitive->bounds, reach);
        *transform = cir_affine_multiply(&filler->mesh->matrices[rest->node], &rigged->within_node);
        posed->bounds = bounds_of_box(cir_box_around(&bounds, transform));
    }

    posed->previous_transform =
        filler->before == NULL
            ? *transform
            : poses->previous.parts.items[filler->before->first_part + index].part.transform;
}

static void fill_mesh(const CirPoses *poses, CirPosedMesh *mesh)
{
    const CirModel *model = mesh->model->data;
    const CirRig *rig = mesh->model->rig;
    const CirPosedMesh *before = cir_posed_frame_find(&poses->previous, mesh->slot);
    const bool follows_on = before != NULL && cir_entity_equals(before->entity, mesh->entity) &&
                            before->model_version == mesh->model_version;
    const Filler filler = {poses, model, rig, mesh, follows_on ? before : NULL};

    mesh->hash = cir_hash(mesh->matrices, model->nodes.count * sizeof(CirAffine));
    if (rig->shape_count > 0) {
        mesh->hash = cir_hash_more(mesh->hash, mesh->shapes, rig->shape_count * sizeof(float));
    }
    mesh->has_changed = follows_on && before->hash != mesh->hash;

    for (uint32_t i = 0; i < model->skins.count; i++) {
        if (rig->skins[i].joints != NULL) {
            poses->current.skins.items[mesh->first_skin + i] =
                fill_skin(&filler, &CIR_ITEMS(model->skins)[i], &rig->skins[i]);
        }
    }

    mesh->bounds = model->bounds;
    for (uint32_t i = 0; i < model->parts.count; i++) {
        CirPosedPart *part = &poses->current.parts.items[mesh->first_part + i];
        fill_part(&filler, i, part);
        mesh->bounds = i == 0 ? part->bounds : joined(mesh->bounds, part->bounds);
    }
}

static void fill_range(void *context, uint32_t begin, uint32_t end)
{
    const CirPoses *poses = context;
    for (uint32_t i = begin; i < end; i++) {
        fill_mesh(poses, &poses->current.meshes.items[i]);
    }
}

void cir_poses_fill(CirPoses *poses, CirJobs *jobs)
{
    const CirTaskDesc task = {fill_range, poses, poses->current.meshes.count, FILL_GRAIN,
                              .name = "fill poses"};
    if (task.count > 0) {
        cir_jobs_wait(jobs, cir_jobs_add(jobs, &task));
    }
}
