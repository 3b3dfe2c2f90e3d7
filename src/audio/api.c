#include "audio/api.h"

#include "asset/resource_name.h"
#include "audio/mixer/mixer.h"
#include "base/name.h"
#include "cirrate/api_table.h"
#include "cirrate/resource.h"
#include "cirrate/transform.h"
#include "world/api/resource.h"
#include "world/component_check.h"
#include "world/state.h"

static bool is_in_tick(const CirContext *context)
{
    return context->phase == CIR_PHASE_TICK || context->phase == CIR_PHASE_TICK_AGAIN;
}

// Keeps the file loaded for the next time, even where nothing is heard, so that a game meets the
// same errors in every mode. False after failing the call.
static bool load(CirContext *context, const char *path, CirName *file)
{
    CirError error;
    if (!cir_resource_make_name(context->registry, &cir_sound_resource, path, file, &error)) {
        cir_call_fail_with(context, &error);
        return false;
    }
    if (*file == 0 || !cir_extensions_match(cir_sound_resource.extensions, cir_name_text(*file))) {
        cir_call_fail(context, CIR_ERROR_TYPE,
                      "\"%s\" is not a sound; give a path such as \"sounds/shot.ogg\"", path);
        return false;
    }

    cir_resource_preload(context, cir_name_text(*file));
    return true;
}

static void give(CirContext *context, CirCue *cue)
{
    CirAudio *audio = cir_audio_of(context);
    if (audio == NULL || context->awaits_load) {
        return;
    }

    cue->request.origin = is_in_tick(context) ? CIR_VOICE_OF_TICK : CIR_VOICE_LOCAL;
    cue->request.tick = cir_world_tick(context->world);
    cue->request.clock = cir_audio_clock(audio, cue->request.world).ticks;
    cue->is_repeated = context->phase == CIR_PHASE_TICK_AGAIN;
    if (!cir_cues_add(audio, cue)) {
        cir_call_fail_memory(context);
    }
}

static void play(CirContext *context, const char *path, const CirSoundOptions *options,
                 CirVoiceRequest request)
{
    const CirSoundOptions *given = options != NULL ? options : cir_type_sound_options.defaults;
    CirError error;
    if (!cir_component_check_value(&cir_type_sound_options, given, NULL, &error)) {
        cir_call_fail_with(context, &error);
        return;
    }

    request.settings = given->settings;
    request.tag = given->tag;
    if (load(context, path, &request.file)) {
        give(context, &(CirCue){.request = request});
    }
}

static void sound_play(CirContext *context, const char *path, CirVec3 position,
                       const CirSoundOptions *options)
{
    const CirVoiceRequest request = {
        .world = cir_world_current(context),
        .position = position,
        .is_placed = true,
    };
    play(context, path, options, request);
}

static void sound_play_on(CirContext *context, const char *path, CirEntity entity,
                          const CirSoundOptions *options)
{
    if (!cir_world_check_entity(context, entity)) {
        return;
    }

    const CirVoiceRequest request = {
        .world = cir_entity_world(context, entity),
        .entity = entity,
        .position = cir_entity_position(context, entity),
        .is_placed = true,
    };
    play(context, path, options, request);
}

static void sound_play_flat(CirContext *context, const char *path, const CirSoundOptions *options)
{
    play(context, path, options, (CirVoiceRequest){.world = cir_world_current(context)});
}

// The entity may be gone, since its sounds outlast it.
static void sound_stop(CirContext *context, const char *tag, CirEntity entity)
{
    const CirVoiceRequest request = {.tag = cir_name_hash(tag), .entity = entity};
    give(context, &(CirCue){.request = request, .is_stop = true});
}

CIR_API_DEFINE(cir_sound_api, CIR_SOUND_API);

static uint32_t sound_voice_count(CirContext *context)
{
    const CirAudio *audio = cir_audio_of(context);
    uint32_t count = 0;
    for (uint32_t i = 0; audio != NULL && i < audio->voices.count; i++) {
        count += audio->voices.items[i].channel != NULL;
    }
    return count;
}

static bool sound_is_playing(CirContext *context, const char *tag)
{
    CirAudio *audio = cir_audio_of(context);
    const CirName name = cir_name_hash(tag);
    if (audio == NULL || name == 0) {
        return false;
    }

    cir_cues_resolve(audio);
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        if (audio->voices.items[i].request.tag == name) {
            return true;
        }
    }
    return false;
}

CIR_API_DEFINE(cir_sound_status_api, CIR_SOUND_STATUS_API);
