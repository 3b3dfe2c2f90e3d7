// Finds who is listening.
#include "audio/mixer/mixer.h"

#include "base/math.h"
#include "cirrate/transform.h"
#include "draw/area.h"
#include "play/player/audience.h"
#include "play/player/rig.h"
#include "world/state.h"

// Its speed is the carrier's, so that swinging a camera round a player bends no pitch.
static void add_ear(CirAudio *audio, CirEntity entity, CirEntity carrier, float volume)
{
    if (audio->ear_count == CIR_MOST_LISTENERS) {
        return;
    }

    CirContext *context = audio->context;
    audio->ears[audio->ear_count++] = (CirEar){
        .entity = entity,
        .world = cir_entity_world(context, entity),
        .position = cir_entity_position(context, entity),
        .rotation = cir_entity_rotation(context, entity),
        .velocity = cir_motion_velocity(context, carrier),
        .volume = volume,
    };
}

static void add_listeners(CirAudio *audio)
{
    const CirComponentArray all = cir_component_array(audio->context, &cir_listener_component);
    const CirListener *listeners = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        if (!cir_audience_excludes(audio->context, all.entities[i])) {
            add_ear(audio, all.entities[i], all.entities[i], listeners[i].volume);
        }
    }
}

// The cameras that drawing would choose, which must be found even where nothing is drawn: the
// players' rigs, or else the oldest that fills the screen, or else the oldest.
static void add_cameras(CirAudio *audio)
{
    CirContext *context = audio->context;
    const CirComponentArray all = cir_component_array(context, &cir_camera_component);
    const CirCamera *cameras = all.items;
    CirEntity oldest = CIR_NO_ENTITY;
    CirEntity oldest_plain = CIR_NO_ENTITY;

    for (uint32_t i = 0; i < all.count; i++) {
        const CirEntity entity = all.entities[i];
        if (!cir_partitions_is_in_current(&context->world->partitions, entity.index) ||
            cir_audience_excludes(context, entity)) {
            continue;
        }

        const bool is_plain = cir_camera_is_plain(&cameras[i]);
        const bool is_rig = cir_component_get(context, &cir_camera_rig_component, entity) != NULL;
        if (is_plain && is_rig && cir_rig_player(context, entity) != NULL) {
            add_ear(audio, entity, cir_entity_parent(context, entity), 1);
        }
        oldest = oldest.index == 0 ? entity : oldest;
        oldest_plain = oldest_plain.index == 0 && is_plain && !is_rig ? entity : oldest_plain;
    }

    const CirEntity camera = oldest_plain.index != 0 ? oldest_plain : oldest;
    if (audio->ear_count == 0 && camera.index != 0) {
        add_ear(audio, camera, camera, 1);
    }
}

void cir_listeners_follow(CirAudio *audio)
{
    audio->ear_count = 0;
    add_listeners(audio);
    if (audio->ear_count == 0) {
        add_cameras(audio);
    }

    // A world with no camera is seen from here.
    if (audio->ear_count == 0) {
        audio->ears[audio->ear_count++] = (CirEar){
            .world = cir_world_current(audio->context),
            .position = {{0, 0, 5}},
            .rotation = CIR_QUAT_IDENTITY,
            .volume = 1,
        };
    }
}
