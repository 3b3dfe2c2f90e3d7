#include "audio/music/tracks.h"

#include <math.h>

#include "audio/samples/sound.h"

#define TRACK_FIELD(index, member, type)                                                           \
    {                                                                                              \
        CIR_FIELD_NAMED(#member "_" #index, CirMusic, tracks[index].member, type)                  \
    }

#define TRACK_FIELDS(index)                                                                        \
    TRACK_FIELD(index, file, CIR_RESOURCE_OF(&cir_sound_resource)),                                \
        TRACK_FIELD(index, serial, &cir_type_uint),                                                \
        TRACK_FIELD(index, start_tick, &cir_type_uint),                                            \
        TRACK_FIELD(index, start_seconds, &cir_type_float),                                        \
        TRACK_FIELD(index, fade_tick, &cir_type_uint),                                             \
        TRACK_FIELD(index, fade_seconds, &cir_type_float),                                         \
        TRACK_FIELD(index, faded_from, &cir_type_float),                                           \
        TRACK_FIELD(index, volume, &cir_type_float), TRACK_FIELD(index, loops, &cir_type_bool),    \
        TRACK_FIELD(index, ignores_pause, &cir_type_bool)

_Static_assert(CIR_MUSIC_TRACK_COUNT == 4, "each track's fields are listed");
static const CirField music_fields[] = {
    TRACK_FIELDS(0),
    TRACK_FIELDS(1),
    TRACK_FIELDS(2),
    TRACK_FIELDS(3),
};

static const CirType music_type = {CIR_STRUCT("music", CirMusic, music_fields)};

const CirSystem cir_music_system = {.name = "music", CIR_PLAIN_STATE(CirMusic, &music_type)};

static double seconds_since(uint32_t tick, CirMusicTime now)
{
    return (double)(now.tick - tick) * now.tick_seconds;
}

// Power is what is blended, so two unrelated tracks are as loud together as either alone. Easing
// it keeps the volume, which is its square root, from leaping at either end.
float cir_music_track_volume(const CirMusicTrack *track, CirMusicTime now)
{
    const double elapsed = seconds_since(track->fade_tick, now);
    if (!(elapsed < track->fade_seconds)) {
        return track->volume;
    }

    const double share = elapsed / track->fade_seconds;
    const double eased = share * share * (3 - 2 * share);
    const double first_power = (double)track->faded_from * track->faded_from;
    const double last_power = (double)track->volume * track->volume;
    return (float)sqrt(first_power * (1 - eased) + last_power * eased);
}

double cir_music_track_seconds(const CirMusicTrack *track, CirMusicTime now)
{
    return track->start_seconds + seconds_since(track->start_tick, now);
}

bool cir_music_track_is_live(const CirMusicTrack *track, CirMusicTime now)
{
    return track->volume > 0 || cir_music_track_volume(track, now) > 0;
}

const CirMusicTrack *cir_music_chosen(const CirMusic *music)
{
    for (uint32_t i = 0; i < CIR_MUSIC_TRACK_COUNT; i++) {
        if (music->tracks[i].volume > 0) {
            return &music->tracks[i];
        }
    }
    return NULL;
}

// A fade that is already on its way there is left alone, unless this one would end sooner. So a
// game may ask again in every tick.
static void fade_to(CirMusicTrack *track, CirMusicTime now, float volume, float seconds)
{
    const double seconds_left = track->fade_seconds - seconds_since(track->fade_tick, now);
    if (track->volume == volume && seconds_left <= seconds) {
        return;
    }

    track->faded_from = cir_music_track_volume(track, now);
    track->fade_tick = now.tick;
    track->fade_seconds = seconds;
    track->volume = volume;
}

void cir_music_fade_out(CirMusic *music, CirMusicTime now, float seconds)
{
    for (uint32_t i = 0; i < CIR_MUSIC_TRACK_COUNT; i++) {
        fade_to(&music->tracks[i], now, 0, seconds);
    }
}

// The latest playing of the file that can still be heard, or NULL.
static CirMusicTrack *find_playing(CirMusic *music, CirMusicTime now, CirName file, bool loops)
{
    CirMusicTrack *latest = NULL;
    for (uint32_t i = 0; i < CIR_MUSIC_TRACK_COUNT; i++) {
        CirMusicTrack *track = &music->tracks[i];
        const bool matches = track->file == file && track->loops == loops;
        if (matches && cir_music_track_is_live(track, now) &&
            (latest == NULL || track->serial > latest->serial)) {
            latest = track;
        }
    }
    return latest;
}

static CirMusicTrack *start_track(CirMusic *music, CirMusicTime now, CirName file,
                                  const CirMusicOptions *options)
{
    CirMusicTrack *faintest = &music->tracks[0];
    uint32_t last_serial = 0;
    for (uint32_t i = 0; i < CIR_MUSIC_TRACK_COUNT; i++) {
        CirMusicTrack *track = &music->tracks[i];
        last_serial = CIR_MAX(last_serial, track->serial);
        if (cir_music_track_volume(track, now) < cir_music_track_volume(faintest, now)) {
            faintest = track;
        }
    }

    *faintest = (CirMusicTrack){
        .file = file,
        .serial = last_serial + 1,
        .start_tick = now.tick,
        .start_seconds = options->start,
        .loops = !options->once,
    };
    return faintest;
}

void cir_music_choose(CirMusic *music, CirMusicTime now, CirName file,
                      const CirMusicOptions *options)
{
    CirMusicTrack *chosen =
        options->restart ? NULL : find_playing(music, now, file, !options->once);
    if (chosen == NULL) {
        chosen = start_track(music, now, file, options);
    }
    chosen->ignores_pause = options->ignores_pause;

    for (uint32_t i = 0; i < CIR_MUSIC_TRACK_COUNT; i++) {
        CirMusicTrack *track = &music->tracks[i];
        fade_to(track, now, track == chosen ? options->volume : 0, options->fade);
    }
}
