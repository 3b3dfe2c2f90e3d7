#include "render/shadows/shadows.h"

#include "base/name.h"
#include "render/shadows/values.h"

#include <cglm/struct.h>

enum {
    SMALL_VIEW_PIXELS = 512 * 512,
    SMALL_SUN_SIZE = 1024,
    LARGE_SUN_SIZE = 2048,
    SMALLEST_LIGHT_SIZE = 256,
};

typedef struct Planning {
    CirShadows *shadows;
    const CirViewCall *call;
    const CirShadowOptions *options;
    CirCascades cascades;
    uint32_t cascade_count;
    float strengths[CIR_MAX_SHADOWED_LIGHTS];
} Planning;

static uint64_t key_of(const Planning *planning, uint64_t owner, uint32_t part)
{
    const uint64_t words[] = {planning->call->scene->world_slot, owner, part};
    return cir_hash(words, sizeof words);
}

// A view that was not drawn in the last frame starts afresh, in the place of the stalest.
static CirShadowViewer *find_viewer(const Planning *planning)
{
    const uint32_t frame = planning->call->frame_number;
    const uint64_t key = key_of(planning, planning->call->view_id, 0);

    CirShadowViewer *found = planning->shadows->viewers;
    for (uint32_t i = 1; i < CIR_MAX_VIEWS && found->key != key && found->key != 0; i++) {
        CirShadowViewer *viewer = &planning->shadows->viewers[i];
        const bool is_staler = frame - viewer->used_frame > frame - found->used_frame;
        found = viewer->key == key || viewer->key == 0 || is_staler ? viewer : found;
    }

    if (found->key != key || frame - found->used_frame > 1) {
        found->choice.count = 0;
    }
    found->key = key;
    found->used_frame = frame;
    return found;
}

static void add_refresh(Planning *planning, CirShadow *shadow, CirShadowPose pose)
{
    CirRefresh *refresh = &planning->shadows->refreshes[planning->shadows->refresh_count++];
    *refresh = (CirRefresh){.shadow = shadow, .pose = pose};

    for (uint32_t face = 0; face < shadow->face_count; face++) {
        const CirShadowEye eye = cir_shadow_eye(&pose, face, cir_shadow_size(shadow));
        refresh->census[face] = cir_sub_views_census(planning->call->sub_views, &eye.frustum,
                                                     cir_shadow_casters(&pose, CIR_MOBILITY_ANY));
    }
}

// Halves a tile until `count` of them take no more than this view's part of a share of the atlas.
static uint32_t size_within_share(const Planning *planning, uint32_t size, uint32_t count,
                                  float share)
{
    const CirAtlas *atlas = &planning->shadows->store.atlas;
    const float room =
        (float)(atlas->width * atlas->height) * share / (float)planning->call->view_count;
    while (size > CIR_ATLAS_MIN_TILE && (float)(size * size) * (float)count > room) {
        size /= 2;
    }
    return size;
}

static uint32_t size_of_cascades(const Planning *planning)
{
    const CirViewCall *call = planning->call;
    const bool is_small = (uint64_t)call->width * call->height <= SMALL_VIEW_PIXELS;
    const uint32_t fitting = is_small ? SMALL_SUN_SIZE : LARGE_SUN_SIZE;
    const uint32_t asked = planning->options->sun_size;
    return size_within_share(planning, asked != 0 ? asked : fitting,
                             planning->options->cascade_count, 0.7f);
}

static void add_cascades(Planning *planning, const CirViewLight *sun)
{
    const CirViewCall *call = planning->call;
    const bool is_orthographic = call->camera->values.orthographic_height > 0;
    const CirCascadesDesc desc = {
        .camera = call->camera,
        .aspect = (float)call->width / (float)call->height,
        .distance = planning->options->distance,
        .count = planning->options->cascade_count,
        .scene = is_orthographic ? cir_sub_views_scene_bounds(call->sub_views) : CIR_BOUNDS_EMPTY,
    };
    planning->cascades = cir_cascades_split(&desc);

    for (uint32_t i = 0; i < desc.count; i++) {
        const CirShadowRequest request = {key_of(planning, call->view_id, 1 + i), CIR_SHADOW_BOX,
                                          size_of_cascades(planning), call->frame_number};
        CirShadow *shadow = cir_shadow_store_obtain(&planning->shadows->store, &request);
        if (shadow == NULL) {
            return;
        }

        const CirSphere bounds = planning->cascades.items[i].bounds;
        add_refresh(planning, shadow,
                    cir_cascade_pose(bounds, sun, cir_shadow_size(shadow), &shadow->pose));
        planning->cascade_count++;
    }
}

// About one texel for each pixel that the light covers, within an equal share of the room.
static uint32_t size_of_light(const Planning *planning, const CirViewLight *light,
                              CirShadowShape shape, uint32_t light_count)
{
    const CirViewCall *call = planning->call;
    const CirVec3 eye = cir_affine_column(&call->camera->transform, 3);
    const bool is_orthographic = call->camera->values.orthographic_height > 0;
    const float distance =
        fmaxf(glms_vec3_distance(eye, light->bounds.center), light->bounds.radius);
    const float pixels = (float)call->height * call->values->projection[1].y *
                         light->bounds.radius / (is_orthographic ? 1 : distance);

    const float texels = fmaxf(shape == CIR_SHADOW_CUBE ? pixels / 2 : pixels, SMALLEST_LIGHT_SIZE);
    const uint32_t size = CIR_MIN(cir_tile_size_for(texels), planning->options->light_size);
    return size_within_share(planning, size, light_count * cir_shadow_face_count(shape),
                             planning->cascade_count > 0 ? 1.0f / 3 : 0.75f);
}

static void add_lights(Planning *planning)
{
    const CirViewCall *call = planning->call;
    const uint32_t budget = planning->options->light_count;
    CirShadowChoice *choice = &find_viewer(planning)->choice;
    cir_shadow_choose(choice, call->lights, budget, call->is_captured);

    for (uint32_t i = 0; i < choice->count; i++) {
        CirShadowCandidate *candidate = &choice->items[i];
        if (candidate->strength == 0) {
            continue;
        }

        CirViewLight *light = &call->lights->ranked.items[candidate->light];
        const CirShadowPose pose = cir_shadow_pose_of_light(light);
        const CirShadowRequest request = {
            .key = key_of(planning, light->id, 0),
            .shape = pose.shape,
            .size = size_of_light(planning, light, pose.shape, CIR_MIN(choice->count, budget)),
            .frame = call->frame_number,
        };
        CirShadow *shadow = cir_shadow_store_obtain(&planning->shadows->store, &request);
        if (shadow == NULL) {
            candidate->strength = 0;
            continue;
        }

        const uint32_t index = planning->shadows->refresh_count - planning->cascade_count;
        light->shadow_index = (int32_t)index;
        planning->strengths[index] = (float)candidate->strength / CIR_SHADOW_FADE_FRAMES;
        add_refresh(planning, shadow, pose);
    }
}

void cir_shadows_plan(CirShadows *shadows, const CirViewCall *call, const CirShadowOptions *options)
{
    Planning planning = {shadows, call, options};
    shadows->refresh_count = 0;

    const bool has_cascades = options->cascade_count > 0 && options->distance > 0;
    if (has_cascades && call->lights->directional_count > 0) {
        const CirViewLight *sun = cir_view_lights_sun(call->lights);
        if (sun->wants_shadows) {
            add_cascades(&planning, sun);
        }
    }
    add_lights(&planning);

    // A picture that is kept shows no shadow that lags.
    cir_refreshes_plan(shadows->refreshes, shadows->refresh_count,
                       call->is_captured ? UINT32_MAX : options->budget, call->frame_number);

    for (uint32_t i = 0; i < planning.cascade_count; i++) {
        cir_shadow_fill_cascade(call->values, &planning.cascades, i, shadows->refreshes[i].shadow);
    }
    for (uint32_t i = 0; planning.cascade_count + i < shadows->refresh_count; i++) {
        cir_shadow_fill_light(call->values, i,
                              shadows->refreshes[planning.cascade_count + i].shadow,
                              planning.strengths[i]);
    }
}
