// Keeps the voices to the game's time, through pauses, loads and rewinds.
#include "audio/mixer/mixer.h"

#include "world/state.h"

// A sound that is later than this joins in where it would have got to, if it is not over by then.
#define LATEST_START_SECONDS 0.5

CirAudioClock cir_audio_clock(const CirAudio *audio, CirWorldId world)
{
    const CirWorld *whole = audio->context->world;
    if (world.generation == 0) {
        return (CirAudioClock){(double)cir_world_tick(whole), 1, true};
    }

    uint32_t index = 0;
    if (!cir_partitions_resolve(&whole->partitions, world, &index)) {
        return (CirAudioClock){0};
    }
    const CirPartition *partition = &whole->partitions.items[index];
    return (CirAudioClock){partition->ticks, cir_partition_rate(partition), true};
}

static bool keeps_own_time(const CirVoice *voice)
{
    return voice->request.origin == CIR_VOICE_LOCAL || voice->request.settings.bus == CIR_BUS_MENU;
}

float cir_timing_rate(const CirAudio *audio, const CirVoice *voice, bool is_paused)
{
    if (keeps_own_time(voice) || voice->request.ignores_pause) {
        return 1;
    }
    return is_paused ? 0 : cir_audio_clock(audio, voice->request.world).rate;
}

static void unconfirm_after(CirVoice *voices, uint32_t count, uint64_t tick)
{
    for (uint32_t i = 0; i < count; i++) {
        const CirVoiceRequest *request = &voices[i].request;
        voices[i].is_unconfirmed |= request->origin == CIR_VOICE_OF_TICK && request->tick > tick;
    }
}

void cir_timing_note_restore(CirAudio *audio)
{
    cir_cues_resolve(audio);

    const uint64_t tick = cir_world_tick(audio->context->world);
    unconfirm_after(audio->voices.items, audio->voices.count, tick);
    unconfirm_after(audio->ended.items, audio->ended.count, tick);
    audio->must_seek |= tick > audio->furthest_tick;
    audio->furthest_tick = CIR_MAX(audio->furthest_tick, tick);
}

void cir_timing_note_new_game(CirAudio *audio)
{
    cir_cues_resolve(audio);
    for (uint32_t i = audio->voices.count; i-- > 0;) {
        const CirVoice *voice = &audio->voices.items[i];
        if (!keeps_own_time(voice)) {
            cir_voices_remove(audio, i);
        } else if (voice->request.origin == CIR_VOICE_OF_TICK) {
            audio->voices.items[i].request.origin = CIR_VOICE_LOCAL;
            audio->voices.items[i].is_unconfirmed = false;
        }
    }

    audio->ended.count = 0;
    audio->oldest_ended = 0;
    audio->forgotten_tick = 0;
    audio->furthest_tick = cir_world_tick(audio->context->world);
    audio->must_seek = audio->furthest_tick > 0;
}

// How far into its recording the game's time has taken a voice.
static double cursor_by_game(const CirAudio *audio, const CirVoice *voice)
{
    const CirVoiceRequest *request = &voice->request;
    const double ticks = cir_audio_clock(audio, request->world).ticks - request->clock;
    const double seconds = request->origin == CIR_VOICE_HELD
                               ? voice->held_seconds
                               : CIR_MAX(ticks, 0) * cir_world_tick_seconds(audio->context->world);
    return seconds * request->settings.pitch * voice->choice.pitch;
}

// What is still unconfirmed was never part of the past that the game has gone back to.
static bool is_undone(const CirVoice *voice, uint64_t tick)
{
    return voice->request.origin == CIR_VOICE_OF_TICK &&
           (voice->request.tick > tick || voice->is_unconfirmed);
}

static void go_back_to(CirAudio *audio, uint64_t tick)
{
    for (uint32_t i = audio->voices.count; i-- > 0;) {
        if (is_undone(&audio->voices.items[i], tick)) {
            cir_voices_remove(audio, i);
        }
    }

    for (uint32_t i = 0; i < audio->ended.count; i++) {
        CirVoice *voice = &audio->ended.items[i];
        const bool was_stopped = voice->is_stopped && voice->stop_tick <= tick;
        if (is_undone(voice, tick)) {
            *voice = (CirVoice){0};
        } else if (!was_stopped && !keeps_own_time(voice) &&
                   cursor_by_game(audio, voice) < voice->length) {
            cir_voices_revive(audio, voice);
        }
    }

    audio->forgotten_tick = CIR_MIN(audio->forgotten_tick, tick);
    audio->furthest_tick = tick;
    audio->must_seek = true;
}

void cir_timing_follow(CirAudio *audio)
{
    cir_cues_resolve(audio);

    const uint64_t tick = cir_world_tick(audio->context->world);
    if (tick < audio->furthest_tick) {
        go_back_to(audio, tick);
    }
}

static bool is_over(CirAudio *audio, const CirVoice *voice)
{
    const bool has_failed =
        voice->file == NULL || cir_resource_state(voice->file) == CIR_RESOURCE_FAILED;
    const bool has_lost_world =
        !keeps_own_time(voice) && !cir_audio_clock(audio, voice->request.world).exists;
    if (has_failed || has_lost_world) {
        return true;
    }
    if (voice->channel != NULL) {
        return cir_channel_has_ended(&audio->device, voice->channel);
    }

    return voice->start == CIR_START_DONE && voice->cursor >= voice->length;
}

void cir_timing_advance(CirAudio *audio, double seconds)
{
    for (uint32_t i = audio->voices.count; i-- > 0;) {
        CirVoice *voice = &audio->voices.items[i];
        voice->cursor += seconds * voice->speed;
        voice->delay += voice->is_loading ? seconds : 0;

        // A held voice stays, in silence, so that it is not taken for a new one.
        if (voice->request.origin != CIR_VOICE_HELD && is_over(audio, voice)) {
            cir_voices_end(audio, i);
        }
    }
}

void cir_timing_note_leap(CirAudio *audio)
{
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        CirVoice *voice = &audio->voices.items[i];
        if (!keeps_own_time(voice)) {
            cir_voice_silence(audio, voice);
            voice->start = CIR_START_BY_GAME;
        }
    }
}

void cir_timing_start(const CirAudio *audio, CirVoice *voice)
{
    const bool is_too_late = voice->delay > LATEST_START_SECONDS;
    if (voice->start == CIR_START_BY_GAME || voice->request.origin == CIR_VOICE_HELD) {
        voice->cursor = cursor_by_game(audio, voice);
    } else if (is_too_late) {
        voice->cursor = voice->delay * voice->request.settings.pitch * voice->choice.pitch;
    }
    voice->start = CIR_START_DONE;
}
