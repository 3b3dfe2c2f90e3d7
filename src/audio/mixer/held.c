// Keeps a voice for each sound that the state holds: the components', and the music's.
#include "audio/mixer/mixer.h"

#include "audio/music/music.h"
#include "base/name.h"
#include "cirrate/worlds.h"
#include "world/world.h"

static uint64_t key_of(uint64_t key, CirName file)
{
    return cir_hash_more(key, &file, sizeof file) | 1;
}

// NULL when memory runs out.
static CirVoice *hold(CirAudio *audio, const CirVoiceRequest *request)
{
    const CirMapValue *index = cir_map_find(&audio->held_voices, request->key);
    CirVoice *voice =
        index != NULL ? &audio->voices.items[index->number] : cir_voices_add(audio, request);
    if (voice != NULL) {
        voice->request.settings = request->settings;
        voice->request.is_placed = request->is_placed;
        voice->request.ignores_pause = request->ignores_pause;
        voice->is_wanted = true;
    }
    return voice;
}

void cir_audio_hold(CirAudio *audio, const CirHeldSound *sound)
{
    CirVoiceRequest request = {
        .origin = CIR_VOICE_HELD,
        .file = sound->file,
        .settings = CIR_SOUND_DEFAULTS,
        .key = key_of(sound->key, sound->file),
        .seed = sound->seed,
        .loops = sound->loops,
        .ignores_pause = sound->ignores_pause,
    };
    request.settings.volume = sound->volume;
    request.settings.bus = sound->bus;
    request.settings.priority = INT16_MAX;

    CirVoice *voice = hold(audio, &request);
    if (voice != NULL) {
        voice->held_seconds = sound->seconds;
    }
}

// A loop's place is no part of the state. One that starts with a loaded game takes it from the
// world's clock, and any other from when it was first seen.
static void hold_source(CirAudio *audio, CirEntity entity, const CirSoundSource *source)
{
    CirContext *context = audio->context;
    const CirWorldId world = cir_entity_world(context, entity);
    const double clock = cir_audio_clock(audio, world).ticks;
    const uint64_t identity = cir_hash(&entity, sizeof entity);
    const CirVoiceRequest request = {
        .origin = CIR_VOICE_HELD,
        .file = source->file,
        .settings = source->settings,
        .key = key_of(identity, source->file),
        .seed = identity,
        .clock = audio->must_seek ? CIR_MIN(clock, 1) : clock,
        .world = world,
        .entity = entity,
        .is_placed = !source->flat,
        .loops = true,
    };

    CirVoice *voice = hold(audio, &request);
    if (voice != NULL) {
        const double ticks = CIR_MAX(clock - voice->request.clock, 0);
        voice->held_seconds = ticks * cir_world_tick_seconds(context->world);
    }
}

static void index_held_voices(CirAudio *audio)
{
    cir_map_clear(&audio->held_voices);
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        CirVoice *voice = &audio->voices.items[i];
        voice->is_wanted = false;

        // One that there is no memory for is not found, so it ends and starts afresh.
        if (voice->request.origin == CIR_VOICE_HELD) {
            (void)cir_map_put(&audio->held_voices, voice->request.key, (CirMapValue){.number = i});
        }
    }
}

void cir_held_follow(CirAudio *audio)
{
    index_held_voices(audio);

    const CirComponentArray all = cir_component_array(audio->context, &cir_sound_component);
    const CirSoundSource *sources = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        if (sources[i].file != 0) {
            hold_source(audio, all.entities[i], &sources[i]);
        }
    }
    cir_music_hold(audio->context, audio);

    for (uint32_t i = audio->voices.count; i-- > 0;) {
        const CirVoice *voice = &audio->voices.items[i];
        if (voice->request.origin == CIR_VOICE_HELD && !voice->is_wanted) {
            cir_voices_remove(audio, i);
        }
    }
}
