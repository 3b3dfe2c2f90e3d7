#include "audio/music/music.h"

#include "audio/mixer/mixer.h"
#include "audio/music/tracks.h"
#include "audio/samples/sound.h"
#include "cirrate/api_table.h"
#include "cirrate/resource.h"
#include "world/api/resource.h"
#include "world/world.h"

#define LOUDEST 16.0f
#define MOST_SECONDS 1e6f

static const CirField option_fields[] = {
    {CIR_FIELD(CirMusicOptions, fade, &cir_type_float),
     .doc = "The seconds in which it takes over from what was playing. Default: at once."},
    {CIR_FIELD(CirMusicOptions, volume, &cir_type_float),
     .doc = "Default: 1. For silence, use `music.stop`."},
    {CIR_FIELD(CirMusicOptions, start, &cir_type_float),
     .doc = "How many seconds into the track it begins."},
    {CIR_FIELD(CirMusicOptions, once, &cir_type_bool), .doc = "It does not loop."},
    {CIR_FIELD(CirMusicOptions, restart, &cir_type_bool),
     .doc = "It begins again, even if it is playing already."},
    {CIR_FIELD(CirMusicOptions, ignores_pause, &cir_type_bool),
     .doc = "It goes on through `engine.pause`."},
};

const CirType cir_type_music_options = {
    CIR_STRUCT("music_options", CirMusicOptions, option_fields),
    .doc = "How a track begins.",
};

static CirMusic *music_of(CirContext *context)
{
    return cir_system_data(context, &cir_music_system);
}

// Music belongs to no one world, so it keeps the game's own time.
static CirMusicTime time_of(const CirContext *context)
{
    return (CirMusicTime){(uint32_t)cir_world_tick(context->world),
                          cir_world_tick_seconds(context->world)};
}

static bool check_range(CirContext *context, const char *name, float number, float most)
{
    const bool is_valid = number >= 0 && number <= most;
    if (!is_valid) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"%s\" must be from 0 to %g, not %g", name, most,
                      number);
    }
    return is_valid;
}

// 0 after failing the call.
static CirName name_track(CirContext *context, const char *path)
{
    CirPath name;
    return cir_resource_clean_name(context, &cir_sound_resource, path, &name) ? cir_name(name.text)
                                                                              : 0;
}

// It is the mixer that loads a track, and so finds what is wrong with its file. The tick does not
// wait for this, so it learns nothing.
static void load_if_unheard(CirContext *context, CirName file)
{
    if (cir_audio_of(context) == NULL) {
        cir_resource_preload(context, cir_name_text(file));
    }
}

static void music_stop(CirContext *context, float fade)
{
    if (check_range(context, "fade", fade, MOST_SECONDS)) {
        cir_music_fade_out(music_of(context), time_of(context), fade);
    }
}

static void music_play(CirContext *context, const char *path, const CirMusicOptions *given)
{
    CirMusicOptions options = given == NULL ? (CirMusicOptions){0} : *given;
    options.volume = options.volume == 0 ? 1 : options.volume;
    if (path[0] == '\0') {
        music_stop(context, options.fade);
        return;
    }

    const CirName file = name_track(context, path);
    if (file != 0 && check_range(context, "fade", options.fade, MOST_SECONDS) &&
        check_range(context, "volume", options.volume, LOUDEST) &&
        check_range(context, "start", options.start, MOST_SECONDS)) {
        cir_music_choose(music_of(context), time_of(context), file, &options);
        load_if_unheard(context, file);
    }
}

static const char *music_current(CirContext *context)
{
    const CirMusicTrack *track = cir_music_chosen(music_of(context));
    return track == NULL ? "" : cir_name_text(track->file);
}

static float music_seconds(CirContext *context)
{
    const CirMusicTrack *track = cir_music_chosen(music_of(context));
    return track == NULL ? 0 : (float)cir_music_track_seconds(track, time_of(context));
}

static double seconds_of(const CirSound *sound)
{
    const bool is_recording = sound != NULL && sound->variations.count == 0;
    return is_recording ? cir_recording_seconds(&sound->recording) : 0;
}

static float music_length(CirContext *context, const char *path)
{
    const CirSound *sound =
        cir_resource_read(context, &cir_sound_resource, name_track(context, path));
    double longest = seconds_of(sound);
    for (uint32_t i = 0; sound != NULL && i < sound->variations.count; i++) {
        const CirName file = CIR_ITEMS(sound->variations)[i].file;
        const double seconds = seconds_of(cir_resource_read(context, &cir_sound_resource, file));
        longest = CIR_MAX(longest, seconds);
    }
    return (float)longest;
}

CIR_API_DEFINE(cir_music_api, CIR_MUSIC_API);

const CirModule cir_music_module = {
    .name = "music",
    .systems = CIR_ALL(CirSystem, &cir_music_system),
    .apis = CIR_ALL(CirApi, &cir_music_api),
};

bool cir_music_is_live(CirContext *context)
{
    const CirMusic *music = music_of(context);
    bool is_live = false;
    for (uint32_t i = 0; music != NULL && i < CIR_MUSIC_TRACK_COUNT; i++) {
        is_live |= cir_music_track_is_live(&music->tracks[i], time_of(context));
    }
    return is_live;
}

void cir_music_hold(CirContext *context, CirAudio *audio)
{
    const CirMusic *music = music_of(context);
    const CirMusicTime now = time_of(context);
    for (uint32_t i = 0; music != NULL && i < CIR_MUSIC_TRACK_COUNT; i++) {
        const CirMusicTrack *track = &music->tracks[i];
        if (!cir_music_track_is_live(track, now)) {
            continue;
        }

        const CirHeldSound sound = {
            .key = track->serial,
            .file = track->file,
            .seed = (uint64_t)track->serial << 32 | track->start_tick,
            .bus = CIR_BUS_MUSIC,
            .volume = cir_music_track_volume(track, now),
            .loops = track->loops,
            .ignores_pause = track->ignores_pause,
            .seconds = cir_music_track_seconds(track, now),
        };
        cir_audio_hold(audio, &sound);
    }
}
