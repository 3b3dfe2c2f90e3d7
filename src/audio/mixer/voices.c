// The lists of voices: those that play, and those that are remembered.
#include "audio/mixer/mixer.h"

#include "base/name.h"

enum {
    MOST_VOICES = 1024, // Past it, a sound that is played must displace another.
    MOST_ENDED = 512,
};

static void forget(CirAudio *audio, const CirVoiceRequest *request)
{
    if (request->origin == CIR_VOICE_OF_TICK) {
        audio->forgotten_tick = CIR_MAX(audio->forgotten_tick, request->tick);
    }
}

static bool matters_less(const CirVoice *left, const CirVoice *right)
{
    const int32_t difference = left->request.settings.priority - right->request.settings.priority;
    return difference != 0 ? difference < 0 : left->serial < right->serial;
}

// Ends the oldest of the lowest priority, unless that is above the newcomer's.
static bool make_room(CirAudio *audio, const CirVoiceRequest *request)
{
    const CirVoice *weakest = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        const CirVoice *voice = &audio->voices.items[i];
        if (voice->request.origin != CIR_VOICE_HELD) {
            weakest = weakest == NULL || matters_less(voice, weakest) ? voice : weakest;
            count++;
        }
    }

    if (count < MOST_VOICES) {
        return true;
    }
    if (weakest->request.settings.priority > request->settings.priority) {
        return false;
    }
    cir_voices_end(audio, (uint32_t)(weakest - audio->voices.items));
    return true;
}

CirVoice *cir_voices_add(CirAudio *audio, const CirVoiceRequest *request)
{
    const bool has_room = audio->voices.count < MOST_VOICES || request->origin == CIR_VOICE_HELD ||
                          make_room(audio, request);
    CirVoice *voice = has_room ? CIR_ARRAY_PUSH(audio->context->heap, audio->voices) : NULL;
    if (voice == NULL) {
        forget(audio, request);
        return NULL;
    }

    *voice = (CirVoice){
        .request = *request,
        .serial = ++audio->latest_serial,
        .file = cir_assets_acquire(audio->context->assets, &cir_sound_resource, request->file),
        .position = request->position,
    };
    return voice;
}

void cir_voice_silence(CirAudio *audio, CirVoice *voice)
{
    if (voice->channel != NULL) {
        cir_channel_release(&audio->device, voice->channel);
        voice->channel = NULL;
    }
}

void cir_voices_remove(CirAudio *audio, uint32_t index)
{
    CirVoice *voice = &audio->voices.items[index];
    cir_voice_silence(audio, voice);
    cir_assets_release(audio->context->assets, voice->file);
    *voice = audio->voices.items[--audio->voices.count];
}

static void remember(CirAudio *audio, const CirVoice *voice)
{
    if (!CIR_ARRAY_RESERVE(audio->context->heap, audio->ended, MOST_ENDED)) {
        forget(audio, &voice->request);
        return;
    }

    uint32_t index = audio->ended.count;
    if (index < MOST_ENDED) {
        audio->ended.count++;
    } else {
        index = audio->oldest_ended;
        audio->oldest_ended = (index + 1) % MOST_ENDED;
        forget(audio, &audio->ended.items[index].request);
    }

    CirVoice *ended = &audio->ended.items[index];
    *ended = *voice;
    ended->file = NULL;
    ended->channel = NULL;
}

void cir_voices_end(CirAudio *audio, uint32_t index)
{
    if (audio->voices.items[index].request.origin == CIR_VOICE_OF_TICK) {
        remember(audio, &audio->voices.items[index]);
    }
    cir_voices_remove(audio, index);
}

void cir_voices_revive(CirAudio *audio, CirVoice *ended)
{
    const CirVoice old = *ended;
    *ended = (CirVoice){0};

    CirVoice *voice = cir_voices_add(audio, &old.request);
    if (voice != NULL) {
        voice->choice = old.choice;
        voice->length = old.length;
    }
}

// A held sound must come out the same after a load, so it alone may repeat the last variation.
static void choose(CirAudio *audio, CirVoice *voice, const CirSound *sound)
{
    const CirVoiceRequest *request = &voice->request;
    if (request->origin == CIR_VOICE_HELD || sound->variations.count == 0) {
        voice->choice = cir_sound_choose(sound, request->file, request->seed, 0);
        return;
    }

    const CirMapValue *latest = cir_map_find(&audio->latest_choices, request->file);
    const uint64_t seed = cir_hash_more(request->tick, &voice->serial, sizeof voice->serial);
    voice->choice =
        cir_sound_choose(sound, request->file, seed, latest == NULL ? 0 : latest->number);

    // Without the memory, the worst that happens is a repeat.
    (void)cir_map_put(&audio->latest_choices, request->file,
                      (CirMapValue){.number = voice->choice.recording});
}

static CirResource *find_recording(const CirAudio *audio, const CirVoice *voice)
{
    CirResource *resource = voice->choice.recording == voice->request.file
                                ? voice->file
                                : cir_assets_find(audio->context->assets, voice->choice.recording);
    const CirSound *sound = cir_resource_data(resource);
    const bool is_usable = sound != NULL && cir_resource_type(resource) == &cir_sound_resource &&
                           sound->recording.frame_count > 0;
    return is_usable ? resource : NULL;
}

CirResource *cir_voice_recording(CirAudio *audio, CirVoice *voice)
{
    const CirSound *sound = cir_resource_data(voice->file);
    if (sound == NULL) {
        return NULL;
    }

    // An edit may have taken away the variation that it had.
    CirResource *recording = voice->choice.recording == 0 ? NULL : find_recording(audio, voice);
    if (recording == NULL) {
        choose(audio, voice, sound);
        recording = find_recording(audio, voice);
    }
    return recording;
}

void cir_voices_free(CirAudio *audio)
{
    while (audio->voices.count > 0) {
        cir_voices_remove(audio, 0);
    }

    CIR_ARRAY_FREE(audio->context->heap, audio->voices);
    CIR_ARRAY_FREE(audio->context->heap, audio->ended);
    cir_map_free(&audio->held_voices);
    cir_map_free(&audio->latest_choices);
}
