// Distance, cones and the Doppler shift.
//
// OpenAL could work these out, but only for a sound that it is mixing, and for one listener. The
// mixer needs every voice's loudness to choose which to mix, and its speed to keep its time.
#include "audio/mixer/mixer.h"

#include <cglm/struct/quat.h>
#include <cglm/struct/vec3.h>

#include "base/math.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"

#define SPEED_OF_SOUND 343.0f // In metres a second.
#define FADING_SHARE_OF_RANGE 0.25f

static void follow_entity(CirAudio *audio, CirVoice *voice)
{
    CirContext *context = audio->context;
    const CirEntity entity = voice->request.entity;
    if (!cir_entity_exists(context, entity)) {
        voice->velocity = glms_vec3_zero();
        return;
    }

    voice->request.world = cir_entity_world(context, entity);
    voice->position = cir_entity_position(context, entity);
    voice->velocity = cir_motion_velocity(context, entity);
    if (voice->request.settings.cone < 360) {
        const CirVec3 ahead = {{0, 0, -1}};
        voice->forward = glms_quat_rotatev(cir_entity_rotation(context, entity), ahead);
    }
}

// NULL if nobody listens in its world.
static const CirEar *nearest_ear(const CirAudio *audio, const CirVoice *voice)
{
    const CirEar *nearest = NULL;
    float least = INFINITY;
    for (uint32_t i = 0; i < audio->ear_count; i++) {
        const CirEar *ear = &audio->ears[i];
        const float square = glms_vec3_distance2(ear->position, voice->position);
        if (cir_entity_equals(ear->world, voice->request.world) && square < least) {
            nearest = ear;
            least = square;
        }
    }
    return nearest;
}

static float distance_gain(const CirSoundSettings *settings, float distance)
{
    const float spreading = settings->radius / CIR_MAX(distance, settings->radius);
    const float fading = (settings->range - distance) / (FADING_SHARE_OF_RANGE * settings->range);
    return spreading * glm_clamp_zo(fading);
}

// `outward` is of length 1, from the listener to the sound.
static float cone_gain(const CirVoice *voice, CirVec3 outward)
{
    const CirSoundSettings *settings = &voice->request.settings;
    if (settings->cone >= 360 || glms_vec3_norm2(voice->forward) == 0) {
        return 1;
    }

    const float cosine = glm_clamp(-glms_vec3_dot(voice->forward, outward), -1, 1);
    const float edge = settings->cone / 2;
    const float beyond = (acosf(cosine) / CIR_DEGREES - edge) / (180 - edge);
    return glm_lerp(1, settings->rear_volume, glm_clamp_zo(beyond));
}

static float doppler_pitch(const CirVoice *voice, const CirEar *ear, CirVec3 outward)
{
    const float scale = voice->request.settings.doppler;
    const float most = SPEED_OF_SOUND / 2;
    const float approach = scale * glms_vec3_dot(ear->velocity, outward);
    const float retreat = scale * glms_vec3_dot(voice->velocity, outward);
    return (SPEED_OF_SOUND + glm_clamp(approach, -most, most)) /
           (SPEED_OF_SOUND + glm_clamp(retreat, -most, most));
}

void cir_hearing_update(CirAudio *audio, CirVoice *voice)
{
    follow_entity(audio, voice);

    CirHearing *hearing = &voice->hearing;
    *hearing = (CirHearing){.distance_gain = 1, .gain = 1, .pitch = 1};
    const CirEar *ear = nearest_ear(audio, voice);
    if (ear == NULL || !voice->request.is_placed) {
        const bool is_in_a_world = voice->request.is_placed || voice->request.entity.index != 0;
        hearing->gain = ear == NULL && is_in_a_world ? 0 : 1;
        return;
    }

    const CirVec3 offset = glms_vec3_sub(voice->position, ear->position);
    const float distance = glms_vec3_norm(offset);
    hearing->listener = (uint32_t)(ear - audio->ears);
    hearing->direction = glms_quat_rotatev(glms_quat_conjugate(ear->rotation), offset);
    hearing->distance_gain = distance_gain(&voice->request.settings, distance);
    hearing->gain = ear->volume;

    if (distance > 1e-3f) {
        const CirVec3 outward = glms_vec3_divs(offset, distance);
        hearing->gain *= cone_gain(voice, outward);
        hearing->pitch = doppler_pitch(voice, ear, outward);
    }
}
