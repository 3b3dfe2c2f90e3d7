#include "render/surroundings/probes.h"

#include "render/view/lights.h"

#include <cglm/struct.h>

#define MIN_BLEND_DISTANCE 0.01f

typedef bool Precedes(const CirViewProbe *left, const CirViewProbe *right);

static bool is_more_important(const CirViewProbe *left, const CirViewProbe *right)
{
    if (left->importance != right->importance) {
        return left->importance > right->importance;
    }
    return left->source->entity.index < right->source->entity.index;
}

static bool wins_over(const CirViewProbe *left, const CirViewProbe *right)
{
    const CirReflectionProbe *one = &left->source->values;
    const CirReflectionProbe *other = &right->source->values;
    if (one->priority != other->priority) {
        return one->priority > other->priority;
    }

    const float volume = one->size.x * one->size.y * one->size.z;
    const float other_volume = other->size.x * other->size.y * other->size.z;
    if (volume != other_volume) {
        return volume < other_volume;
    }
    return left->source->entity.index < right->source->entity.index;
}

// The first `count` are in order. If there is no room for one more, the last is dropped.
static void insert(CirViewProbe *items, uint32_t count, CirViewProbe probe, Precedes *precedes)
{
    uint32_t place = count;
    for (; place > 0 && precedes(&probe, &items[place - 1]); place--) {
        if (place < CIR_MAX_RANKED_PROBES) {
            items[place] = items[place - 1];
        }
    }
    if (place < CIR_MAX_RANKED_PROBES) {
        items[place] = probe;
    }
}

CirBox cir_probe_reach(const CirSceneProbe *probe)
{
    const CirVec3 half_size = glms_vec3_scale(probe->values.size, 0.5f);
    const CirVec3 corner = glms_vec3_adds(half_size, probe->values.blend_distance);
    return cir_box_around(&(CirBounds){glms_vec3_negate(corner), corner}, &probe->transform);
}

// Near to the share of the view that it fills.
static float importance_of(const CirBox *reach, CirVec3 eye)
{
    const float radius_squared = glms_vec3_norm2(reach->half_size);
    return radius_squared / (radius_squared + glms_vec3_distance2(reach->center, eye));
}

void cir_probes_choose(CirViewProbes *probes, const CirScene *scene, const CirFrustum *frustum,
                       CirVec3 eye, uint32_t budget)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->probes.count; i++) {
        const CirBox reach = cir_probe_reach(&scene->probes.items[i]);
        const CirViewProbe probe = {&scene->probes.items[i], importance_of(&reach, eye)};
        if (cir_box_is_finite(&reach) && probe.importance > 0 &&
            cir_frustum_touches(frustum, &reach)) {
            insert(probes->items, count, probe, is_more_important);
            count = CIR_MIN(count + 1, CIR_MAX_RANKED_PROBES);
        }
    }

    probes->count = CIR_MIN(count, budget);
    for (uint32_t i = 0; i < probes->count; i++) {
        probes->items[i].strength = cir_budget_fade(i, count, budget);
    }
}

void cir_probes_sort_by_priority(CirViewProbes *probes)
{
    for (uint32_t i = 1; i < probes->count; i++) {
        insert(probes->items, i, probes->items[i], wins_over);
    }
}

CirProbeTexels cir_probe_texels(const CirViewProbe *probe)
{
    const CirReflectionProbe *values = &probe->source->values;
    return (CirProbeTexels){
        .to_box = cir_affine_inverse(&probe->source->transform),
        .half_size = glms_vec4(glms_vec3_scale(values->size, 0.5f),
                               fmaxf(values->blend_distance, MIN_BLEND_DISTANCE)),
        .eye = glms_vec4(cir_probe_eye(probe->source), (float)probe->layer),
        .options = {{probe->strength, values->intensity, values->box_projection ? 1.0f : 0.0f,
                     values->interior ? 1.0f : 0.0f}},
    };
}
