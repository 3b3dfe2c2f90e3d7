// Fits a capsule to the surface that each part of a ragdoll moves.
#include "compile/anim/limbs/fit.h"

#include "asset/triangles.h"

enum {
    MOST_TRIANGLES = 50000, // Of a model with more, evenly spaced ones are taken.
    AXIS_PASSES = 32,
};

// These are shares of the size of the whole.
#define LEAST_RADIUS 0.015f
#define BARE_RADIUS 0.04f // For a part with no surface.

// A triangle's corner. It stands for its area, so that a finely cut face counts for no more.
typedef struct Point {
    CirVec3 position;
    float area;
    uint32_t part;
} Point;

typedef struct Cloud {
    const CirLimbFit *fit;
    const uint32_t *part_of_joint;
    Point *points;
    uint32_t count;
    uint64_t stride;
    uint64_t seen;
} Cloud;

// A vertex goes with the joint that weighs most on it.
static Point read_point(const Cloud *cloud, uint32_t node, const CirPrimitive *primitive,
                        uint32_t corner)
{
    const CirModel *model = cloud->fit->model;
    const uint8_t *geometry = CIR_ITEMS(model->geometry);
    const size_t vertex = cir_primitive_vertex(model, primitive, corner);
    const void *positions = geometry + primitive->streams[CIR_STREAM_POSITION];
    CirVec3 position = ((const CirVec3 *)positions)[vertex];

    const uint32_t skin = CIR_ITEMS(model->nodes)[node].skin;
    if (skin != CIR_MODEL_NONE && primitive->streams[CIR_STREAM_JOINTS] != 0) {
        const void *joints = geometry + primitive->streams[CIR_STREAM_JOINTS];
        const uint16_t first = ((const uint16_t *)joints)[4 * vertex];
        const CirSkinJoint *joint = &CIR_ITEMS(CIR_ITEMS(model->skins)[skin].joints)[first];
        position = cir_affine_point(&joint->inverse_bind, position);
        node = joint->node;
    }
    return (Point){.position = cir_affine_point(&cloud->fit->poses[node], position),
                   .part = cloud->part_of_joint[node]};
}

// With no `points`, it only counts the triangles.
static void add_primitive(Cloud *cloud, uint32_t node, const CirPrimitive *primitive)
{
    const uint64_t count =
        primitive->mode == CIR_PRIMITIVE_TRIANGLES ? primitive->index_count / 3 : 0;
    const uint64_t first = (cloud->stride - cloud->seen % cloud->stride) % cloud->stride;
    cloud->seen += count;

    for (uint64_t i = first; cloud->points != NULL && i < count; i += cloud->stride) {
        Point *corners = &cloud->points[cloud->count];
        for (uint32_t corner = 0; corner < 3; corner++) {
            corners[corner] = read_point(cloud, node, primitive, (uint32_t)(3 * i) + corner);
        }

        const CirVec3 normal =
            glms_vec3_cross(glms_vec3_sub(corners[1].position, corners[0].position),
                            glms_vec3_sub(corners[2].position, corners[0].position));
        for (uint32_t corner = 0; corner < 3; corner++) {
            corners[corner].area = glms_vec3_norm(normal);
        }
        cloud->count += 3;
    }
}

static void add_meshes(Cloud *cloud)
{
    const CirModel *model = cloud->fit->model;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const CirModelNode *node = &CIR_ITEMS(model->nodes)[i];
        if (node->mesh == CIR_MODEL_NONE || node->hidden) {
            continue;
        }

        const CirModelMesh *mesh = &CIR_ITEMS(model->meshes)[node->mesh];
        for (uint32_t j = 0; j < mesh->primitive_count; j++) {
            add_primitive(cloud, i, &CIR_ITEMS(model->primitives)[mesh->first_primitive + j]);
        }
    }
}

static bool gather(Cloud *cloud, const CirRagdollPartDesc *parts, uint32_t count)
{
    const CirSkeleton *skeleton = cloud->fit->skeleton;
    CirCompileJob *job = cloud->fit->job;
    add_meshes(cloud);
    cloud->stride = cloud->seen / MOST_TRIANGLES + 1;
    cloud->points = CIR_ARENA_NEW(job->arena, Point, 3 * (cloud->seen / cloud->stride + 1));
    cloud->seen = 0;

    uint32_t *part_of_joint = CIR_ARENA_NEW(job->arena, uint32_t, skeleton->joints.count);
    if (cloud->points == NULL || part_of_joint == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    uint32_t next = 0;
    for (uint32_t i = 0; i < skeleton->joints.count; i++) {
        const uint32_t parent = CIR_ITEMS(skeleton->joints)[i].parent;
        part_of_joint[i] = parent == CIR_MODEL_NONE ? CIR_MODEL_NONE : part_of_joint[parent];
        if (next < count && parts[next].joint.index == i) {
            part_of_joint[i] = next++;
        }
    }

    cloud->part_of_joint = part_of_joint;
    add_meshes(cloud);
    return true;
}

// Gives the area.
static float find_centre(const Cloud *cloud, uint32_t part, CirVec3 *centre)
{
    float area = 0;
    CirVec3 sum = {0};
    for (const Point *point = cloud->points; point < cloud->points + cloud->count; point++) {
        if (point->part == part) {
            sum = glms_vec3_muladds(point->position, point->area, sum);
            area += point->area;
        }
    }

    *centre = area > 0 ? glms_vec3_divs(sum, area) : sum;
    return area;
}

// The direction in which the points spread most, by power iteration on their covariance.
static CirVec3 find_axis(const Cloud *cloud, uint32_t part, CirVec3 centre)
{
    CirAffine covariance = {0};
    for (const Point *point = cloud->points; point < cloud->points + cloud->count; point++) {
        const CirVec3 offset = glms_vec3_sub(point->position, centre);
        for (int row = 0; point->part == part && row < 3; row++) {
            covariance.rows[row] = glms_vec4_muladds(
                glms_vec4(offset, 0), offset.raw[row] * point->area, covariance.rows[row]);
        }
    }

    // No model is likely to be symmetrical about this.
    CirVec3 axis = {{0.41f, 0.79f, 0.45f}};
    for (int pass = 0; pass < AXIS_PASSES; pass++) {
        axis = cir_direction_or(cir_affine_direction(&covariance, axis), GLMS_YUP);
    }
    return axis;
}

// False if the part has no surface.
static bool fit_to_surface(const Cloud *cloud, uint32_t index, CirRagdollPartDesc *part)
{
    CirVec3 centre;
    const float area = find_centre(cloud, index, &centre);
    if (!(area > 0) || !glms_vec3_isvalid(centre)) {
        return false;
    }

    const CirVec3 axis = find_axis(cloud, index, centre);
    float least = 0;
    float most = 0;
    float radius = 0;
    for (const Point *point = cloud->points; point < cloud->points + cloud->count; point++) {
        if (point->part == index) {
            const CirVec3 offset = glms_vec3_sub(point->position, centre);
            least = glm_min(least, glms_vec3_dot(offset, axis));
            most = glm_max(most, glms_vec3_dot(offset, axis));
            radius += glms_vec3_norm(cir_vec3_across(offset, axis)) * point->area / area;
        }
    }

    part->radius = part->radius > 0 ? part->radius : radius;
    const float inset = glm_min(part->radius, (most - least) / 2);
    part->ends[0] = glms_vec3_muladds(axis, least + inset, centre);
    part->ends[1] = glms_vec3_muladds(axis, most - inset, centre);
    return true;
}

// From the joint to its first child.
static void fit_to_bone(const CirLimbFit *fit, CirRagdollPartDesc *part, float size)
{
    const CirSkeletonJoint *joints = CIR_ITEMS(fit->skeleton->joints);
    uint32_t child = part->joint.index;
    while (child < fit->skeleton->joints.count && joints[child].parent != part->joint.index) {
        child++;
    }

    child = child < fit->skeleton->joints.count ? child : part->joint.index;
    part->ends[0] = cir_affine_origin(&fit->poses[part->joint.index]);
    part->ends[1] = cir_affine_origin(&fit->poses[child]);
    part->radius = part->radius > 0 ? part->radius : BARE_RADIUS * size;
}

// A thigh whose skin nearly all goes with the hips would be a bead between two heavy bodies.
static void cover_bone(const CirLimbFit *fit, CirRagdollPartDesc *part,
                       const CirRagdollPartDesc *child)
{
    const CirVec3 start = cir_affine_origin(&fit->poses[part->joint.index]);
    const CirVec3 end = cir_affine_origin(&fit->poses[child->joint.index]);
    const float length = glms_vec3_distance(part->ends[0], part->ends[1]) + 2 * part->radius;
    if (length < glms_vec3_distance(start, end) / 2) {
        part->ends[0] = start;
        part->ends[1] = end;
    }
}

static float find_size(const Cloud *cloud)
{
    CirBounds bounds = CIR_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < cloud->fit->skeleton->joints.count; i++) {
        if (cloud->part_of_joint[i] != CIR_MODEL_NONE) {
            bounds = cir_bounds_add_point(bounds, cir_affine_origin(&cloud->fit->poses[i]));
        }
    }
    return glm_max(glms_vec3_distance(bounds.min, bounds.max), 1e-3f);
}

bool cir_fit_capsules(const CirLimbFit *fit, CirRagdollPartDesc *parts, uint32_t count)
{
    Cloud cloud = {.fit = fit, .stride = 1};
    if (!gather(&cloud, parts, count)) {
        return false;
    }

    const float size = find_size(&cloud);
    for (uint32_t i = 0; i < count; i++) {
        const float least = parts[i].radius > 0 ? 0 : LEAST_RADIUS * size;
        if (!fit_to_surface(&cloud, i, &parts[i])) {
            fit_to_bone(fit, &parts[i], size);
        }
        parts[i].radius = glm_max(parts[i].radius, least);
        if (i > 0) {
            cover_bone(fit, &parts[parts[i].parent], &parts[i]);
        }
    }
    return true;
}
