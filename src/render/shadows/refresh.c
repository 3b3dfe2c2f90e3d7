#include "render/shadows/refresh.h"

#include <cglm/struct.h>

// Of a map's side, for vertex shaders that move a mesh past its bounds.
#define DYNAMIC_MARGIN (1.0f / 16)

static bool keeps_its_pose(const CirRefresh *refresh)
{
    const CirShadow *shadow = refresh->shadow;
    return shadow->is_drawn && cir_shadow_pose_equals(&shadow->pose, &refresh->pose);
}

// A light that has just moved will likely move again, before a cached picture could be used.
static bool is_moving(const CirRefresh *refresh)
{
    const CirShadow *shadow = refresh->shadow;
    if (refresh->pose.shape == CIR_SHADOW_BOX) {
        return shadow->is_drawn && !cir_shadow_poses_face_alike(&shadow->pose, &refresh->pose);
    }
    return shadow->is_drawn && !keeps_its_pose(refresh);
}

static CirFaceSteps steps_of_face(const CirRefresh *refresh, uint32_t index, uint32_t frame)
{
    const CirShadowFace *face = &refresh->shadow->faces[index];
    const CirMeshCensus *census = &refresh->census[index];
    const bool has_dynamic = census->dynamic_count > 0;
    const bool keeps_static = keeps_its_pose(refresh) && face->static_hash == census->static_hash;
    const bool is_cached = keeps_static && face->is_cached;

    // An earlier view of this frame may have drawn it.
    const bool is_fresh = refresh->shadow->drawn_frame == frame;
    if (keeps_static && (is_fresh || (!has_dynamic && !face->has_dynamic))) {
        return (CirFaceSteps){0};
    }
    if (!is_cached && (census->static_count == 0 || !has_dynamic || is_moving(refresh))) {
        return (CirFaceSteps){.draws_all = true};
    }
    return (CirFaceSteps){.draws_static = !is_cached, .copies = true, .draws_dynamic = has_dynamic};
}

static CirGpuArea area_of(CirTile tile)
{
    return (CirGpuArea){tile.x, tile.y, tile.size, tile.size};
}

// A character covers little of a cascade, and cascades are large.
static CirGpuArea area_around(const CirShadowPose *pose, CirTile tile, const CirBounds *bounds)
{
    if (pose->shape != CIR_SHADOW_BOX || cir_bounds_is_empty(*bounds)) {
        return area_of(tile);
    }

    const CirBox box = cir_box_around(bounds, &CIR_AFFINE_IDENTITY);
    uint32_t first[2];
    uint32_t end[2];
    for (int i = 0; i < 2; i++) {
        const float side = 2 * pose->reach;
        const float middle =
            0.5f + (glms_vec3_dot(pose->axes[i], box.center) - pose->origin.raw[i]) / side;
        const float half =
            glms_vec3_dot(glms_vec3_abs(pose->axes[i]), box.half_size) / side + DYNAMIC_MARGIN;
        first[i] =
            (uint32_t)fminf(fmaxf(middle - half, 0) * (float)tile.size, (float)tile.size - 1);
        end[i] = (uint32_t)fmaxf(fminf(middle + half, 1) * (float)tile.size, (float)first[i] + 1);
    }
    return (CirGpuArea){tile.x + first[0], tile.y + first[1], end[0] - first[0], end[1] - first[1]};
}

static void plan(CirRefresh *refresh, uint32_t frame)
{
    refresh->face_count = 0;
    refresh->caster_count = 0;
    refresh->is_granted = false;

    for (uint32_t i = 0; i < refresh->shadow->face_count; i++) {
        const CirFaceSteps steps = steps_of_face(refresh, i, frame);
        const CirMeshCensus *census = &refresh->census[i];
        const CirShadowFace *face = &refresh->shadow->faces[i];
        const bool only_erases = face->has_dynamic && !steps.draws_static;
        refresh->steps[i] = steps;
        refresh->copies[i] = only_erases ? face->dynamic_area : area_of(face->tile);
        refresh->face_count += steps.copies || steps.draws_all;
        refresh->caster_count += steps.draws_static || steps.draws_all ? census->static_count : 0;
        refresh->caster_count += steps.draws_dynamic || steps.draws_all ? census->dynamic_count : 0;
    }
}

static uint64_t cost_of(const CirRefresh *refresh)
{
    return (uint64_t)refresh->caster_count + refresh->face_count * CIR_SHADOW_FACE_COST;
}

// Returns the cost.
static uint64_t grant(CirRefresh *refresh, uint32_t frame)
{
    CirShadow *shadow = refresh->shadow;
    for (uint32_t i = 0; i < shadow->face_count; i++) {
        CirShadowFace *face = &shadow->faces[i];
        face->is_cached =
            !refresh->steps[i].draws_all && (face->is_cached || refresh->steps[i].copies);
        face->dynamic_area =
            area_around(&refresh->pose, face->tile, &refresh->census[i].dynamic_bounds);
        face->static_hash = refresh->census[i].static_hash;
        face->has_dynamic = refresh->census[i].dynamic_count > 0;
    }

    shadow->is_drawn = true;
    shadow->pose = refresh->pose;
    shadow->drawn_frame = frame;
    refresh->is_granted = true;
    return cost_of(refresh);
}

// NULL if all are granted.
static CirRefresh *most_urgent(CirRefresh *refreshes, uint32_t count, uint32_t frame)
{
    CirRefresh *best = NULL;
    float best_urgency = -1;
    uint32_t rank = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (refreshes[i].is_granted) {
            continue;
        }

        const float urgency = (float)(frame - refreshes[i].shadow->drawn_frame) / (float)++rank;
        if (urgency > best_urgency) {
            best = &refreshes[i];
            best_urgency = urgency;
        }
    }
    return best;
}

void cir_refreshes_plan(CirRefresh *refreshes, uint32_t count, uint32_t budget, uint32_t frame)
{
    uint64_t spent = 0;
    for (uint32_t i = 0; i < count; i++) {
        CirRefresh *refresh = &refreshes[i];
        plan(refresh, frame);

        // A shadow that was out of view has a picture of long ago.
        const bool is_needed = refresh->pose.shape == CIR_SHADOW_BOX ||
                               !refresh->shadow->is_drawn || refresh->shadow->was_idle;
        if (is_needed || refresh->face_count == 0) {
            spent += grant(refresh, frame);
        }
    }

    CirRefresh *next = most_urgent(refreshes, count, frame);
    for (bool is_first = true; next != NULL && (is_first || spent + cost_of(next) <= budget);
         is_first = false) {
        spent += grant(next, frame);
        next = most_urgent(refreshes, count, frame);
    }
}
