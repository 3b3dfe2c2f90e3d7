// The service that owns the mixer, the system by which it watches the ticks, and their variables.
#include "audio/audio.h"

#include "audio/api.h"
#include "audio/mixer/mixer.h"
#include "cirrate/engine.h"
#include "cirrate/service.h"
#include "cirrate/system.h"
#include "platform/clock.h"
#include "world/world.h"

#define FRACTION(variable_name, value, text)                                                       \
    {                                                                                              \
        .name = (variable_name), .doc = (text), .initial = {&cir_type_float, {.number = (value)}}, \
        .max = 1                                                                                   \
    }

static const CirVariableDesc volume_variable = FRACTION("sound.volume", 1, "Of every sound.");

static const CirVariableDesc bus_variables[CIR_BUS_COUNT] = {
    [CIR_BUS_EFFECTS] = FRACTION("sound.effects_volume", 1, "Of the bus `effects`."),
    [CIR_BUS_MUSIC] = FRACTION("sound.music_volume", 1, "Of the bus `music`."),
    [CIR_BUS_SPEECH] = FRACTION("sound.speech_volume", 1, "Of the bus `speech`."),
    [CIR_BUS_AMBIENCE] = FRACTION("sound.ambience_volume", 1, "Of the bus `ambience`."),
    [CIR_BUS_MENU] = FRACTION("sound.menu_volume", 1, "Of the bus `menu`."),
};

static const CirVariableDesc speech_ducking_variable =
    FRACTION("sound.speech_ducking", 0.5f, "The least `ducking` of a sound on the bus `speech`.");

static const CirVariableDesc voices_variable = {
    .name = "sound.voices",
    .doc = "The most sounds that are mixed at once. The rest keep time in silence.",
    .initial = {&cir_type_uint, {.natural = 64}},
    .min = 1,
    .max = CIR_MOST_MIXED_VOICES,
};

static const CirVariableDesc hrtf_variable = {
    .name = "sound.hrtf",
    .doc = "Mixes for headphones, so that a sound can be heard to be above or behind.",
    .initial = {&cir_type_bool, {.boolean = false}},
};

static const CirScalar *value_of(const CirContext *context, const CirVariableDesc *variable)
{
    return &cir_variables_find(context->variables, variable->name)->value;
}

static CirAudioVariables find_variables(const CirContext *context)
{
    CirAudioVariables variables = {
        .volume = &value_of(context, &volume_variable)->number,
        .speech_ducking = &value_of(context, &speech_ducking_variable)->number,
        .voice_limit = &value_of(context, &voices_variable)->natural,
        .uses_hrtf = &value_of(context, &hrtf_variable)->boolean,
    };
    for (uint32_t i = 0; i < CIR_BUS_COUNT; i++) {
        variables.bus_volumes[i] = &value_of(context, &bus_variables[i])->number;
    }
    return variables;
}

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    const bool is_recorded = desc->audio_out != NULL;
    if (!is_recorded && desc->mode != CIR_ENGINE_WINDOW) {
        return true;
    }

    CirAudio *audio = data;
    *audio = (CirAudio){
        .context = context,
        .variables = find_variables(context),
        .device = {.heap = context->heap, .assets = context->assets, .is_loopback = is_recorded},
        .held_voices = {.heap = context->heap},
        .latest_choices = {.heap = context->heap},
    };
    return !is_recorded ||
           cir_wav_file_open(&audio->file, desc->audio_out, CIR_LOOPBACK_RATE, error);
}

static void destroy(CirContext *context, void *data)
{
    CirAudio *audio = data;
    if (audio->context == NULL) {
        return;
    }

    cir_voices_free(audio);
    CIR_ARRAY_FREE(context->heap, audio->cues);
    CIR_ARRAY_FREE(context->heap, audio->ranking);
    cir_device_close(&audio->device);
    cir_wav_file_close(&audio->file);
}

static const CirService service = {
    .name = "sound",
    .size = sizeof(CirAudio),
    .create = create,
    .destroy = destroy,
};

CirAudio *cir_audio_of(CirContext *context)
{
    CirAudio *audio = cir_service_data(context, &service);
    return audio != NULL && audio->context != NULL ? audio : NULL;
}

static void watch_tick(CirContext *context, void *data, float seconds)
{
    (void)data;
    (void)seconds;
    CirAudio *audio = cir_audio_of(context);
    if (audio != NULL) {
        audio->furthest_tick = CIR_MAX(audio->furthest_tick, cir_world_tick(context->world));
    }
}

static bool watch_restore(CirContext *context, void *data, CirStateReader *exact, CirError *error)
{
    (void)data;
    (void)exact;
    (void)error;
    CirAudio *audio = cir_audio_of(context);
    if (audio != NULL) {
        cir_timing_note_restore(audio);
    }
    return true;
}

// It has no state. Only a system hears of every tick and every restore, whoever makes them.
static const CirSystem watcher = {.name = "sound", .tick = watch_tick, .rebuild = watch_restore};

// The world is not at its present while it catches up with it.
static CirAudio *audio_to_update(CirContext *context)
{
    return context->phase == CIR_PHASE_TICK_AGAIN ? NULL : cir_audio_of(context);
}

void cir_audio_between_ticks(CirContext *context, bool is_paused)
{
    CirAudio *audio = audio_to_update(context);
    if (audio != NULL && audio->device.is_loopback) {
        cir_timing_follow(audio);
    } else if (audio != NULL) {
        audio->was_paused = is_paused;
        cir_mixer_update(audio, cir_clock_seconds(), is_paused);
    }
}

void cir_audio_after_tick(CirContext *context, bool is_paused)
{
    CirAudio *audio = audio_to_update(context);
    if (audio != NULL && audio->device.is_loopback) {
        // A file has no time but the ticks', so to it a step of a paused game is like any other.
        cir_mixer_record_tick(audio, false);
    } else if (audio != NULL) {
        // A step of a paused game passes time that nobody hears.
        audio->must_seek |= audio->was_paused;
        cir_mixer_update(audio, cir_clock_seconds(), is_paused);
    }
}

void cir_audio_note_new_game(CirContext *context)
{
    CirAudio *audio = cir_audio_of(context);
    if (audio != NULL) {
        cir_timing_note_new_game(audio);
    }
}

const CirModule cir_audio_module = {
    .name = "sound",
    .resource_types = CIR_ALL(CirResourceType, &cir_sound_resource),
    .components = CIR_ALL(CirComponentType, &cir_sound_component, &cir_listener_component,
                          &cir_reverb_zone_component),
    .systems = CIR_ALL(CirSystem, &watcher),
    .services = CIR_ALL(CirService, &service),
    .variables = CIR_ALL(CirVariableDesc, &volume_variable, &bus_variables[CIR_BUS_EFFECTS],
                         &bus_variables[CIR_BUS_MUSIC], &bus_variables[CIR_BUS_SPEECH],
                         &bus_variables[CIR_BUS_AMBIENCE], &bus_variables[CIR_BUS_MENU],
                         &speech_ducking_variable, &voices_variable, &hrtf_variable),
    .apis = CIR_ALL(CirApi, &cir_sound_api, &cir_sound_status_api),
};
