// Sixty-four sounds go round a listener in a hall, and pass behind a wall.
#include <math.h>

#include "cirrate/sound.h"
#include "cirrate/transform.h"
#include "cirrate/world.h"
#include "workload.h"

enum {
    VOICE_COUNT = 64
};

static void init(CirContext *context, void *data)
{
    CirEntity *entities = data;
    CirSoundSource source = {cir_name("noise.wav"), CIR_SOUND_DEFAULTS};
    source.settings.volume = 0.1f;

    for (uint32_t i = 0; i < VOICE_COUNT; i++) {
        source.settings.pitch = 0.75f + 0.5f * (float)i / VOICE_COUNT;
        entities[i] = cir_entity_create(context, "", CIR_NO_ENTITY);
        cir_component_set(context, &cir_sound_component, entities[i], &source);
    }
}

static void update(CirContext *context, void *data, float seconds)
{
    (void)seconds;
    const CirEntity *entities = data;
    for (uint32_t i = 0; i < VOICE_COUNT; i++) {
        const float angle = cir_time_seconds(context) + (float)i;
        const float radius = 10 + 2 * sinf(3 * angle);
        cir_entity_set_position(context, entities[i],
                                (CirVec3){{radius * cosf(angle), 0, radius * sinf(angle)}});
    }
}

static double count_voices(CirEngine *engine, const void *data)
{
    (void)data;
    return cir_sound_voice_count(cir_engine_context(engine));
}

const Workload voices_workload = {
    .name = "voices",
    .mode = CIR_ENGINE_NO_RENDER,
    .is_heard = true,
    .data_size = VOICE_COUNT * sizeof(CirEntity),
    .init = init,
    .update = update,
    .untimed_steps = 60,
    .timed_steps = 600,
    .checksum = count_voices,
};
