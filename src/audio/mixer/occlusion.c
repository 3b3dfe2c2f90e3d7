// Muffles a sound that has a collider between it and its listener.
#include "audio/mixer/mixer.h"

#include <cglm/struct/vec3.h>

#include "cirrate/character.h"
#include "cirrate/physics.h"
#include "cirrate/physics_query.h"
#include "world/state.h"

#define SECONDS_BETWEEN_RAYS 0.1
#define FADE_SECONDS 0.15

// In metres. The sound of a hit lies on a wall, and must not be taken to be behind it.
#define CLEARANCE 0.1f

typedef struct Ends {
    CirContext *context;
    CirEntity source;
    CirEntity listener;
} Ends;

// A car does not muffle its own engine, nor what its driver hears. A house does muffle the radio
// that is its child, since it is no body.
static bool carries(CirContext *context, CirEntity carrier, CirEntity entity)
{
    if (!cir_entity_exists(context, entity) ||
        !cir_transforms_is_within(&context->world->transforms, entity.index, carrier.index)) {
        return false;
    }
    return carrier.index == entity.index ||
           cir_component_get(context, &cir_body_component, carrier) != NULL;
}

static bool is_obstacle(void *user, CirEntity entity, CirEntity collider)
{
    (void)collider;
    const Ends *ends = user;
    return cir_component_get(ends->context, &cir_character_component, entity) == NULL &&
           !carries(ends->context, entity, ends->source) &&
           !carries(ends->context, entity, ends->listener);
}

static bool is_blocked(const CirAudio *audio, const CirVoice *voice)
{
    const CirEar *ear = &audio->ears[voice->hearing.listener];
    const float distance = glms_vec3_distance(voice->position, ear->position);
    if (distance <= CLEARANCE) {
        return false;
    }

    Ends ends = {audio->context, voice->request.entity, ear->entity};
    const CirQueryFilter filter = {
        .world = ear->world,
        .groups = CIR_GROUP_COLLISION,
        .accept = is_obstacle,
        .user = &ends,
    };

    // From the sound, since a ray passes out of a convex collider that it starts in.
    const CirVec3 from = glms_vec3_lerp(voice->position, ear->position, CLEARANCE / distance);
    CirHit hit;
    return cir_query_ray(audio->context, from, ear->position, &filter, &hit);
}

void cir_occlusion_update(CirAudio *audio, CirVoice *voice, double seconds)
{
    if (voice->request.settings.occlusion == 0) {
        voice->blockage = 0;
        return;
    }

    const bool is_first = voice->ray_time == 0;
    if (audio->now >= voice->ray_time) {
        voice->is_blocked = is_blocked(audio, voice);

        // Sounds that started together must not all cast their rays in one frame ever after.
        const double share = is_first ? (double)(voice->serial % 8 + 1) / 8 : 1;
        voice->ray_time = audio->now + share * SECONDS_BETWEEN_RAYS;
    }
    voice->blockage =
        cir_approach(voice->blockage, voice->is_blocked, is_first ? 1 : seconds / FADE_SECONDS);
}
