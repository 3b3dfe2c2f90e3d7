#include "render/view/lights.h"

#include "render/poses/poses.h"
#include "render/visibility/sight.h"

#include <cglm/struct.h>
#include <float.h>
#include <string.h>

// A light with no range of its own ends where it would give this many lux.
#define FAINTEST_LUX (1.0f / 256)

// Limits that keep the squares and products of a light's numbers finite.
#define MIN_RANGE 1e-4f
#define MAX_RANGE 1e7f
#define MAX_INTENSITY 1e20f
#define MAX_COORDINATE 1e12f
#define MAX_SPOT_COSINE 0.99999f

// With more than this in view, few places are out of their reach.
enum {
    MOST_LIGHTS_TESTED = 32
};

typedef struct Gathering {
    CirViewLights *lights;
    CirHeap *heap;
    const CirFrustum *frustum;
    const CirSight *sight;
    const CirViewValues *values;
    bool lacks_memory;
} Gathering;

// The smallest sphere around a cone with a round end. A point light's cosine gives its own sphere.
static CirSphere bounds_of(const CirViewLight *light)
{
    const float cosine = fmaxf(light->outer_cosine, 0);
    const bool is_wide = cosine < GLM_SQRT1_2f;
    const float along = is_wide ? cosine : 0.5f / cosine;
    const float radius = is_wide ? sqrtf(1 - cosine * cosine) : along;

    const CirVec3 offset = glms_vec3_scale(light->direction, along * light->range);
    return (CirSphere){glms_vec3_add(light->position, offset), radius * light->range};
}

// From 1 with the sphere's centre in view, to 0 as the last of it leaves.
static float share_in_view(const CirFrustum *frustum, const CirSphere *sphere)
{
    float share = 1;
    for (uint32_t i = 0; i < CIR_COUNT(frustum->planes); i++) {
        const CirVec4 plane = frustum->planes[i];
        const float distance = cir_plane_distance(plane, sphere->center);
        if (distance < 0) {
            share =
                fminf(share, 1 + distance / (glms_vec3_norm(glms_vec3(plane)) * sphere->radius));
        }
    }
    return share;
}

// It changes smoothly as the light or the camera moves, and is not above 0 out of view.
static float importance_of(const Gathering *gathering, const CirViewLight *light)
{
    const CirViewValues *values = gathering->values;
    const CirVec3 camera = glms_vec3(values->camera_position[0]);
    const float radius_squared = light->bounds.radius * light->bounds.radius;
    const float distance_squared = glms_vec3_distance2(light->bounds.center, camera);
    const float coverage = radius_squared / (radius_squared + distance_squared);

    // The eye's response is nearer to the root of a brightness than to the brightness.
    const float brightness = sqrtf(glms_vec3_max(light->color));
    return brightness * coverage * share_in_view(gathering->frustum, &light->bounds);
}

static CirViewLight describe(const CirLight *source, const CirAffine *transform, uint64_t id)
{
    CirViewLight light = {
        .id = id,
        .type = source->type,
        .position = cir_affine_column(transform, 3),
        .direction = glms_vec3_negate(glms_vec3_normalize(cir_affine_column(transform, 2))),
        .inner_cosine = -1,
        .outer_cosine = -1,
        .importance = FLT_MAX,
        .shadow_index = CIR_NO_SHADOW,
        .light_sets = (uint8_t)source->light_sets,
        .wants_shadows = source->shadows,
    };
    for (int i = 0; i < 3; i++) {
        light.color.raw[i] = glm_clamp(source->color.raw[i] * source->intensity, 0, MAX_INTENSITY);
    }

    // A model's node may be scaled to nothing, and then faces nowhere.
    if (!(glms_vec3_norm2(light.direction) > 0.5f)) {
        light.direction = (CirVec3){{0, 0, -1}};
    }
    if (light.type == CIR_LIGHT_SPOT) {
        light.outer_cosine = glm_clamp(cosf(source->outer_angle * CIR_DEGREES), 0, MAX_SPOT_COSINE);
        light.inner_cosine = fmaxf(cosf(source->inner_angle * CIR_DEGREES), light.outer_cosine);
    }
    if (light.type != CIR_LIGHT_DIRECTIONAL) {
        const float visible_range = sqrtf(glms_vec3_max(light.color) / FAINTEST_LUX);
        const float range = source->range > 0 ? source->range : visible_range;
        light.range = glm_clamp(range, MIN_RANGE, MAX_RANGE);
        light.bounds = bounds_of(&light);
    }
    return light;
}

// A light without shadows shines through walls, so what counts is where it reaches.
static bool is_hidden(const Gathering *gathering, const CirViewLight *light)
{
    const CirBox reach = {light->bounds.center, glms_vec3_fill(light->bounds.radius)};
    return light->type != CIR_LIGHT_DIRECTIONAL &&
           !cir_sight_reaches(gathering->sight, &reach, NULL);
}

static void offer(Gathering *gathering, const CirLight *source, const CirAffine *transform,
                  uint64_t id)
{
    CirViewLight light = describe(source, transform, id);
    if (light.type != CIR_LIGHT_DIRECTIONAL) {
        const bool is_placed = glms_vec3_norm(light.position) < MAX_COORDINATE;
        light.importance = is_placed ? importance_of(gathering, &light) : 0;
    }
    const bool is_baked_sun =
        light.type == CIR_LIGHT_DIRECTIONAL && source->mode == CIR_LIGHT_BAKED;
    const bool has_use = light.light_sets != 0 || is_baked_sun;
    if (!(light.importance > 0 && glms_vec3_max(light.color) > 0) || !has_use ||
        is_hidden(gathering, &light)) {
        return;
    }

    CirViewLight *found = CIR_ARRAY_PUSH(gathering->heap, gathering->lights->found);
    if (found == NULL) {
        gathering->lacks_memory = true;
        return;
    }
    *found = light;
}

// `number` is 0 for an entity's own light, and counts those of its model from 1.
static uint64_t id_of(CirEntity entity, uint32_t number)
{
    return (uint64_t)entity.index << 32 | (entity.generation & 0xffff) << 16 | (number & 0xffff);
}

static void offer_model_lights(Gathering *gathering, const CirModel *model,
                               const CirSceneMesh *mesh, const CirPosedMesh *posed)
{
    static const CirLightType types[] = {
        [CIR_MODEL_LIGHT_DIRECTIONAL] = CIR_LIGHT_DIRECTIONAL,
        [CIR_MODEL_LIGHT_POINT] = CIR_LIGHT_POINT,
        [CIR_MODEL_LIGHT_SPOT] = CIR_LIGHT_SPOT,
    };
    for (uint32_t i = 0; i < model->lights.count; i++) {
        const CirModelLight *source = &CIR_ITEMS(model->lights)[i];
        const CirAffine in_model = posed == NULL
                                       ? source->transform
                                       : cir_affine_multiply(&posed->matrices[source->node],
                                                             &posed->model->rig->lights[i]);
        const CirAffine placed = cir_affine_multiply(&mesh->transform, &in_model);
        const CirLight light = {
            .type = types[source->type],
            .color = source->color,
            .intensity = source->intensity,
            .range = source->range,
            .inner_angle = source->inner_angle / CIR_DEGREES,
            .outer_angle = source->outer_angle / CIR_DEGREES,
            .light_sets = mesh->light_sets,
        };
        offer(gathering, &light, &placed, id_of(mesh->entity, i + 1));
    }
}

// Smallest first. From the top: its class, its weight inverted, and its entity's index.
static uint64_t key_of(const CirViewLight *light)
{
    const bool is_directional = light->type == CIR_LIGHT_DIRECTIONAL;
    const uint64_t class = !is_directional ? 2 : !light->wants_shadows;
    const float weight = is_directional ? glms_vec3_max(light->color) : light->importance;

    // The bits of positive floats are in the order of their values.
    uint32_t weight_bits;
    memcpy(&weight_bits, &weight, sizeof weight_bits);
    return class << 62 | (uint64_t)(INT32_MAX - weight_bits) << 31 | (light->id >> 32 & INT32_MAX);
}

static bool rank(CirViewLights *lights, CirHeap *heap)
{
    const uint32_t count = lights->found.count;
    const uint32_t kept_count = CIR_MIN(count, CIR_MAX_VIEW_LIGHTS);
    if (count == 0) {
        return true;
    }
    if (!CIR_ARRAY_RESERVE(heap, lights->entries, (size_t)count * 2) ||
        !CIR_ARRAY_RESERVE(heap, lights->ranked, kept_count)) {
        return false;
    }

    CirSortEntry *entries = lights->entries.items;
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = (CirSortEntry){key_of(&lights->found.items[i]), i};
    }

    const CirSortEntry *order = cir_sort_entries(entries, entries + count, count);
    for (uint32_t i = 0; i < kept_count; i++) {
        lights->ranked.items[i] = lights->found.items[order[i].index];
        lights->directional_count += lights->ranked.items[i].type == CIR_LIGHT_DIRECTIONAL;
    }
    lights->ranked.count = kept_count;
    return true;
}

static void fill_values(const CirViewLights *lights, CirViewValues *values)
{
    const CirViewLight *sun = cir_view_lights_sun(lights);
    const CirVec3 to_sun = sun == NULL ? (CirVec3){{0, 1, 0}} : glms_vec3_negate(sun->direction);
    values->sun_direction[0] = glms_vec4(to_sun, 0);
    values->sun_color[0] = sun == NULL ? (CirVec4){{0}} : glms_vec4(sun->color, 0);
    values->sun_light_sets[0].x = sun == NULL ? 0 : sun->light_sets;
    values->sun_count[0].x = sun != NULL;

    values->shadow_light_count[0].x = 0;
    for (uint32_t i = 0; i < lights->ranked.count; i++) {
        values->shadow_light_count[0].x += lights->ranked.items[i].wants_shadows;
    }
}

bool cir_view_lights_gather(CirViewLights *lights, const CirDevice *device, const CirScene *scene,
                            const CirFrustum *frustum, const CirSight *sight, CirViewValues *values)
{
    Gathering gathering = {lights, device->heap, frustum, sight, values, false};
    lights->found.count = 0;
    lights->ranked.count = 0;
    lights->directional_count = 0;
    lights->are_drawn = false;

    for (uint32_t i = 0; i < scene->lights.count; i++) {
        const CirSceneLight *light = &scene->lights.items[i];
        offer(&gathering, &light->values, &light->transform, id_of(light->entity, 0));
    }
    for (uint32_t i = 0; device->lit_model_count > 0 && i < scene->meshes.count; i++) {
        const CirSceneMesh *mesh = &scene->meshes.items[i];
        const CirDeviceModel *model = cir_map_pointer(&device->models, mesh->model);
        if (model != NULL) {
            offer_model_lights(&gathering, model->data, mesh, cir_poses_find(device->poses, mesh));
        }
    }

    const bool is_ranked = !gathering.lacks_memory && rank(lights, device->heap);
    fill_values(lights, values);
    return is_ranked;
}

bool cir_view_lights_may_reach(const CirViewLights *lights, const CirBox *box)
{
    bool reaches = lights->ranked.count > MOST_LIGHTS_TESTED;
    for (uint32_t i = 0; !reaches && i < lights->ranked.count; i++) {
        const CirViewLight *light = &lights->ranked.items[i];
        const CirVec3 offset = glms_vec3_abs(glms_vec3_sub(light->bounds.center, box->center));
        const CirVec3 gap = glms_vec3_maxv(glms_vec3_sub(offset, box->half_size), glms_vec3_zero());
        reaches = light->light_sets != 0 && (light->type == CIR_LIGHT_DIRECTIONAL ||
                                             glms_vec3_norm(gap) <= light->bounds.radius);
    }
    return reaches;
}

float cir_budget_fade(uint32_t place, uint32_t count, uint32_t budget)
{
    if (place >= budget) {
        return 0;
    }

    const uint32_t excess = count - CIR_MIN(count, budget);
    const uint32_t dimmed_count = CIR_MIN(excess, budget / 4);
    return fminf((float)(budget - place) / (float)(dimmed_count + 1), 1);
}

void cir_view_lights_free(CirViewLights *lights, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, lights->ranked);
    CIR_ARRAY_FREE(heap, lights->found);
    CIR_ARRAY_FREE(heap, lights->entries);
}
