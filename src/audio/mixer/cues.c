// Turns what the game has asked for into voices, once only however often a tick is simulated.
//
// A restore leaves the voices of all later ticks playing, but unconfirmed. When those ticks run
// again, each cue looks for one of them to claim, and starts a voice only if there is none. Other
// input moves a footstep by a tick and a few centimetres, so a claim need not be exact.
#include "audio/mixer/mixer.h"

#include <math.h>

#include "world/world.h"

enum {
    MOST_WAITING_CUES = 512
};

// How far a sound may be from its earlier self.
#define MOST_SHIFT_SECONDS 0.1
#define MOST_SHIFT_METRES 2.0

static bool is_same_sound(const CirVoiceRequest *left, const CirVoiceRequest *right)
{
    return left->file == right->file && left->tag == right->tag &&
           left->is_placed == right->is_placed && cir_entity_equals(left->world, right->world);
}

// 0 for the very same cue, and infinite for another.
static double difference_between(const CirAudio *audio, const CirVoiceRequest *left,
                                 const CirVoiceRequest *right)
{
    if (!is_same_sound(left, right)) {
        return INFINITY;
    }

    const double ticks = fabs((double)left->tick - (double)right->tick);
    const double time = ticks * cir_world_tick_seconds(audio->context->world) / MOST_SHIFT_SECONDS;
    if (left->entity.index != 0 && cir_entity_equals(left->entity, right->entity)) {
        return time <= 1 ? time : INFINITY;
    }

    // What the new run has spawned may have another handle.
    double squares = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double offset = (double)left->position.raw[axis] - right->position.raw[axis];
        squares += offset * offset;
    }
    const double space = sqrt(squares) / MOST_SHIFT_METRES;
    return time <= 1 && space <= 1 ? time + space : INFINITY;
}

// Counts through the voices that play, and then through those that have ended.
static CirVoice *nth_voice(CirAudio *audio, uint32_t index)
{
    return index < audio->voices.count ? &audio->voices.items[index]
                                       : &audio->ended.items[index - audio->voices.count];
}

static void claim(CirAudio *audio, CirCue *cue, bool must_be_exact)
{
    CirVoice *nearest = NULL;
    double least = INFINITY;
    for (uint32_t i = 0; i < audio->voices.count + audio->ended.count && least > 0; i++) {
        CirVoice *voice = nth_voice(audio, i);
        const double difference = voice->is_unconfirmed
                                      ? difference_between(audio, &voice->request, &cue->request)
                                      : INFINITY;
        if (difference < least) {
            nearest = voice;
            least = difference;
        }
    }
    if (nearest == NULL || (must_be_exact && least > 0)) {
        return;
    }

    nearest->is_unconfirmed = false;
    nearest->request.tick = cue->request.tick;
    nearest->request.clock = cue->request.clock;
    nearest->request.entity = cue->request.entity;
    cue->match = nearest->serial;
}

static void claim_all(CirAudio *audio, bool must_be_exact)
{
    for (uint32_t i = 0; i < audio->cues.count; i++) {
        CirCue *cue = &audio->cues.items[i];
        if (!cue->is_stop && cue->match == 0 && cue->request.origin == CIR_VOICE_OF_TICK) {
            claim(audio, cue, must_be_exact);
        }
    }
}

static bool has_unconfirmed_voices(CirAudio *audio)
{
    for (uint32_t i = 0; i < audio->voices.count + audio->ended.count; i++) {
        if (nth_voice(audio, i)->is_unconfirmed) {
            return true;
        }
    }
    return false;
}

// A stop that is run again must spare what was played after it.
static bool comes_after(const CirAudio *audio, const CirVoice *voice, uint32_t stop_index)
{
    const CirVoiceRequest *stop = &audio->cues.items[stop_index].request;
    if (voice->request.origin == CIR_VOICE_LOCAL) {
        return audio->cues.items[stop_index].is_repeated;
    }

    for (uint32_t i = stop_index + 1; i < audio->cues.count; i++) {
        if (audio->cues.items[i].match == voice->serial) {
            return true;
        }
    }
    return voice->request.tick > stop->tick ||
           (voice->is_unconfirmed && voice->request.tick == stop->tick);
}

static void stop_voices(CirAudio *audio, uint32_t stop_index)
{
    const CirVoiceRequest *stop = &audio->cues.items[stop_index].request;
    for (uint32_t i = audio->voices.count; i-- > 0;) {
        CirVoice *voice = &audio->voices.items[i];
        const bool is_named =
            voice->request.origin != CIR_VOICE_HELD &&
            (stop->tag == 0 || stop->tag == voice->request.tag) &&
            (stop->entity.index == 0 || cir_entity_equals(stop->entity, voice->request.entity));
        if (is_named && !comes_after(audio, voice, stop_index)) {
            voice->is_stopped = true;
            voice->stop_tick = stop->tick;
            cir_voices_end(audio, i);
        }
    }
}

static void start_voice(CirAudio *audio, const CirCue *cue)
{
    CirVoice *voice = cir_voices_add(audio, &cue->request);
    if (voice != NULL && cue->is_repeated) {
        const uint64_t ticks_late = audio->furthest_tick - cue->request.tick;
        voice->delay = (double)ticks_late * cir_world_tick_seconds(audio->context->world);
    }
}

void cir_cues_resolve(CirAudio *audio)
{
    // Exact claims go first, so that a newcomer cannot take the voice of a sound beside it.
    if (audio->cues.count > 0 && has_unconfirmed_voices(audio)) {
        claim_all(audio, true);
        claim_all(audio, false);
    }

    for (uint32_t i = 0; i < audio->cues.count; i++) {
        const CirCue *cue = &audio->cues.items[i];
        const bool may_have_played = cue->is_repeated && cue->request.tick <= audio->forgotten_tick;
        if (cue->is_stop) {
            stop_voices(audio, i);
        } else if (cue->match == 0 && !may_have_played) {
            start_voice(audio, cue);
        }
    }
    audio->cues.count = 0;
}

bool cir_cues_add(CirAudio *audio, const CirCue *cue)
{
    if (audio->cues.count == MOST_WAITING_CUES) {
        cir_cues_resolve(audio);
    }
    if (!CIR_ARRAY_RESERVE(audio->context->heap, audio->cues, MOST_WAITING_CUES)) {
        return false;
    }

    audio->cues.items[audio->cues.count++] = *cue;
    return true;
}
