// Blends the reverb zones around the first listener into the device's one reverb.
#include "audio/mixer/mixer.h"

#include <cglm/struct/vec3.h>

#include "base/math.h"
#include "base/sort.h"
#include "world/state.h"

enum {
    MOST_OVERLAPPING_ZONES = 8
};

// For a zone with no `fade`, or a listener who leaps.
#define FADE_SECONDS 0.2

typedef struct Influence {
    const CirReverbZone *zone;
    float weight; // From 0, beyond its fade, to 1, in its box.
    float cubic_metres;
} Influence;

static Influence influence_of(const CirReverbZone *zone, const CirAffine *matrix, CirVec3 point)
{
    const CirAffine inverse = cir_affine_inverse(matrix);
    const CirVec3 local = glms_vec3_abs(cir_affine_point(&inverse, point));
    const CirVec3 beyond = glms_vec3_sub(local, glms_vec3_scale(zone->size, 0.5f));
    const CirVec3 gap = cir_affine_direction(matrix, glms_vec3_maxv(beyond, glms_vec3_zero()));
    const float distance = glms_vec3_norm(gap);

    const float scale = fabsf(cir_affine_determinant(matrix));
    const float faded = distance < zone->fade ? 1 - distance / zone->fade : 0;
    return (Influence){
        .zone = zone,
        .weight = distance == 0 && scale > 0 ? 1 : faded,
        .cubic_metres = zone->size.x * zone->size.y * zone->size.z * scale,
    };
}

static int compare_largest_first(const void *left, const void *right)
{
    const float difference =
        ((const Influence *)right)->cubic_metres - ((const Influence *)left)->cubic_metres;
    return (difference > 0) - (difference < 0);
}

static uint32_t find_influences(const CirAudio *audio, Influence found[MOST_OVERLAPPING_ZONES])
{
    CirContext *context = audio->context;
    const CirEar *ear = &audio->ears[0];
    const CirComponentArray all = cir_component_array(context, &cir_reverb_zone_component);
    const CirReverbZone *zones = all.items;

    uint32_t count = 0;
    for (uint32_t i = 0; i < all.count && count < MOST_OVERLAPPING_ZONES; i++) {
        const CirEntity entity = all.entities[i];
        const CirAffine matrix = cir_transforms_matrix(&context->world->transforms, entity.index);
        found[count] = influence_of(&zones[i], &matrix, ear->position);
        count += found[count].weight > 0 &&
                 cir_entity_equals(cir_entity_world(context, entity), ear->world);
    }

    cir_sort(found, count, sizeof *found, compare_largest_first);
    return count;
}

// If none is, there is nothing to ease a change for, and the next must have its full echo.
static bool is_any_heard(const CirAudio *audio)
{
    for (uint32_t i = 0; i < audio->ranking.count; i++) {
        const CirVoice *voice = audio->ranking.items[i];
        if (voice->channel != NULL && voice->request.is_placed) {
            return true;
        }
    }
    return false;
}

void cir_zones_update(CirAudio *audio, double seconds)
{
    Influence influences[MOST_OVERLAPPING_ZONES];
    const uint32_t count = find_influences(audio, influences);

    // Each is laid over the larger ones. The open air has no sound of its own to blend from.
    CirReverb reverb = {0};
    float wetness = 0;
    for (uint32_t i = 0; i < count; i++) {
        const CirReverbZone *zone = influences[i].zone;
        const float own = influences[i].weight * zone->volume;
        wetness = wetness * (1 - influences[i].weight) + own;
        if (own > 0) {
            const CirReverb room = cir_reverb_of_room(zone->room, zone->decay);
            reverb = cir_reverb_blend(&reverb, &room, own / wetness);
        }
    }

    const double step = is_any_heard(audio) ? seconds / FADE_SECONDS : 1;
    audio->wetness = cir_approach(audio->wetness, wetness, step);
    cir_device_set_reverb(&audio->device, wetness > 0 ? &reverb : NULL);
}
