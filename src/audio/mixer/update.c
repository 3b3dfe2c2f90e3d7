// One update of the mixer: follows the game, chooses the voices to be heard, and tells the device.
#include "audio/mixer/mixer.h"

#include <math.h>

#include "base/sort.h"
#include "world/world.h"

// About 70 dB down. A fainter voice is not mixed.
#define FAINTEST_GAIN 3e-4f

// A voice must be this much louder to take another's channel, or two alike would keep swapping.
#define INCUMBENT_ADVANTAGE 1.25f

enum {
    FRAMES_AT_ONCE = CIR_LOOPBACK_RATE / 50 // See CIR_STREAMER_REFILL_SECONDS.
};

// A file must come out the same in every run, however long its sounds take to load.
static void wait_for_files(CirAudio *audio)
{
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        const CirResource *file = audio->voices.items[i].file;
        if (file != NULL && cir_resource_state(file) == CIR_RESOURCE_LOADING) {
            cir_assets_wait_all(audio->context->assets);
            return;
        }
    }
}

// False if it has nothing to play yet.
static bool follow_file(CirAudio *audio, CirVoice *voice)
{
    const CirResource *resource = cir_voice_recording(audio, voice);
    voice->is_loading = cir_resource_data(voice->file) == NULL;
    if (voice->is_loading) {
        return false;
    }

    const CirSound *sound = cir_resource_data(resource);
    voice->length = sound == NULL ? 0 : cir_recording_seconds(&sound->recording);
    if (voice->start != CIR_START_DONE) {
        cir_timing_start(audio, voice);
    }
    if (voice->checksum != cir_resource_checksum(resource)) {
        voice->checksum = cir_resource_checksum(resource);
        cir_voice_silence(audio, voice);
    }
    return sound != NULL;
}

static bool has_more_to_play(CirAudio *audio, const CirVoice *voice)
{
    if (voice->request.loops || voice->cursor < voice->length) {
        return true;
    }

    // The device's time lags a little, and it is the one that is heard.
    return voice->channel != NULL && !cir_channel_has_ended(&audio->device, voice->channel);
}

static void assess(CirAudio *audio, CirVoice *voice, bool is_paused)
{
    voice->speed = 0;
    voice->loudness = 0;
    if (!follow_file(audio, voice)) {
        return;
    }

    cir_hearing_update(audio, voice);
    const CirSoundSettings *settings = &voice->request.settings;
    const CirHearing *hearing = &voice->hearing;
    voice->speed = cir_timing_rate(audio, voice, is_paused) * settings->pitch *
                   voice->choice.pitch * hearing->pitch;

    if (voice->speed > 0 && has_more_to_play(audio, voice)) {
        voice->loudness = settings->volume * voice->choice.volume * hearing->gain *
                          hearing->distance_gain * cir_buses_volume(audio, settings->bus);
    }
}

static float claim_of(const CirVoice *voice)
{
    return voice->loudness * (voice->channel != NULL ? INCUMBENT_ADVANTAGE : 1);
}

static int compare_most_wanted_first(const void *left_item, const void *right_item)
{
    const CirVoice *left = *(CirVoice *const *)left_item;
    const CirVoice *right = *(CirVoice *const *)right_item;
    if (left->request.settings.priority != right->request.settings.priority) {
        return left->request.settings.priority > right->request.settings.priority ? -1 : 1;
    }
    if (claim_of(left) != claim_of(right)) {
        return claim_of(left) > claim_of(right) ? -1 : 1;
    }
    return (left->serial < right->serial) - (left->serial > right->serial);
}

// Leaves in `ranking` the voices that are to be mixed, and silences the rest.
static void rank(CirAudio *audio)
{
    audio->ranking.count = 0;
    const bool has_room =
        CIR_ARRAY_RESERVE(audio->context->heap, audio->ranking, audio->voices.capacity);
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        CirVoice *voice = &audio->voices.items[i];
        if (has_room && claim_of(voice) >= FAINTEST_GAIN) {
            audio->ranking.items[audio->ranking.count++] = voice;
        } else {
            cir_voice_silence(audio, voice);
        }
    }

    const uint32_t limit = *audio->variables.voice_limit;
    if (audio->ranking.count > limit) {
        cir_sort(audio->ranking.items, audio->ranking.count, sizeof(CirVoice *),
                 compare_most_wanted_first);
    }
    while (audio->ranking.count > limit) {
        cir_voice_silence(audio, audio->ranking.items[--audio->ranking.count]);
    }
}

static CirChannelMix mix_of(const CirAudio *audio, const CirVoice *voice)
{
    const CirSoundSettings *settings = &voice->request.settings;
    const float gain = voice->loudness * (1 - audio->ducked[settings->bus]);
    if (!voice->request.is_placed) {
        return (CirChannelMix){.dry_gain = gain, .treble = 1, .pitch = voice->speed};
    }

    // Echoes fill a room, so they fall more slowly with distance, and some get round a wall.
    const float passing = 1 - settings->occlusion * voice->blockage;
    const float echoing = sqrtf(passing / voice->hearing.distance_gain);
    return (CirChannelMix){
        .dry_gain = gain * passing,
        .wet_gain = gain * echoing * settings->reverb * audio->wetness,
        .treble = passing * passing,
        .pitch = voice->speed,
        .direction = voice->hearing.direction,
        .is_placed = true,
    };
}

static void mix(CirAudio *audio, CirVoice *voice, double seconds)
{
    if (voice->request.is_placed) {
        voice->ray_time = voice->channel == NULL ? 0 : voice->ray_time;
        cir_occlusion_update(audio, voice, seconds);
    }

    const CirChannelMix wanted = mix_of(audio, voice);
    if (voice->channel != NULL) {
        cir_channel_set(&audio->device, voice->channel, &wanted);
        return;
    }

    const CirChannelDesc desc = {
        .recording = cir_voice_recording(audio, voice),
        .seconds = voice->cursor,
        .loops = voice->request.loops,
        .mix = wanted,
    };
    voice->channel = cir_channel_start(&audio->device, &desc);
}

// Its channels go with a device that is lost, and the voices go on without them.
static void follow_device(CirAudio *audio)
{
    if (cir_device_is_lost(&audio->device)) {
        for (uint32_t i = 0; i < audio->voices.count; i++) {
            audio->voices.items[i].channel = NULL;
        }
        cir_device_give_up(&audio->device, audio->now);
    }
}

void cir_mixer_update(CirAudio *audio, double now, bool is_paused)
{
    const double seconds = now - audio->now;
    audio->now = now;

    follow_device(audio);
    cir_timing_follow(audio);
    cir_timing_advance(audio, seconds);
    cir_held_follow(audio);
    if (audio->must_seek) {
        cir_timing_note_leap(audio);
    }
    if (audio->device.is_loopback) {
        wait_for_files(audio);
    }

    if (audio->voices.count > 0) {
        cir_device_prepare(&audio->device, now, *audio->variables.uses_hrtf);
    }
    if (audio->voices.count > 0 || cir_device_is_open(&audio->device)) {
        cir_listeners_follow(audio);
    }
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        assess(audio, &audio->voices.items[i], is_paused);
    }

    if (cir_device_is_open(&audio->device)) {
        cir_device_begin_update(&audio->device, now);
        rank(audio);
        cir_buses_duck(audio, seconds);
        cir_zones_update(audio, seconds);
        for (uint32_t i = 0; i < audio->ranking.count; i++) {
            mix(audio, audio->ranking.items[i], seconds);
        }
        cir_device_end_update(&audio->device);
    }
    audio->must_seek = false;
}

static bool record_frames(CirAudio *audio, uint64_t frame_count, CirError *error)
{
    for (uint64_t left = frame_count; left > 0;) {
        float samples[FRAMES_AT_ONCE * 2];
        const uint32_t count = (uint32_t)CIR_MIN(left, FRAMES_AT_ONCE);
        cir_device_render(&audio->device, samples, count);
        if (!cir_wav_file_write(&audio->file, samples, count, error)) {
            return false;
        }
        left -= count;
    }
    return true;
}

void cir_mixer_record_tick(CirAudio *audio, bool is_paused)
{
    const double tick_seconds = cir_world_tick_seconds(audio->context->world);
    const double began = (double)audio->recorded_ticks++ * tick_seconds;
    cir_mixer_update(audio, began, is_paused);

    // By their totals, since a tick need not be a whole number of frames.
    const uint64_t first = (uint64_t)llround(began * CIR_LOOPBACK_RATE);
    const uint64_t end =
        (uint64_t)llround((double)audio->recorded_ticks * tick_seconds * CIR_LOOPBACK_RATE);
    CirError error;
    if (!record_frames(audio, end - first, &error)) {
        cir_diagnostics_add(audio->context->diagnostics, &error);
    }
}
