// audio/music/tracks.h: the music's state: the track that was chosen, and those that are fading.
//
// It changes only when a game asks. Places and volumes follow from the tick, so it never ticks.
#pragma once

#include "cirrate/music.h"
#include "cirrate/system.h"

enum {
    CIR_MUSIC_TRACK_COUNT = 4 // With no room, the faintest is cut.
};

typedef struct CirMusicTrack {
    CirName file;    // 0: none.
    uint32_t serial; // Tells one playing of a file from the next.
    uint32_t start_tick;
    float start_seconds; // Where in the file it was then.

    uint32_t fade_tick;
    float fade_seconds;
    float faded_from;
    float volume; // That it fades to. Above 0 only for the chosen track.

    bool loops;
    bool ignores_pause;
    uint8_t reserved[2];
} CirMusicTrack;

typedef struct CirMusic {
    CirMusicTrack tracks[CIR_MUSIC_TRACK_COUNT];
} CirMusic;

typedef struct CirMusicTime {
    uint32_t tick;
    double tick_seconds;
} CirMusicTime;

extern const CirSystem cir_music_system;

// `options` has been checked, and has its volume filled in.
void cir_music_choose(CirMusic *music, CirMusicTime now, CirName file,
                      const CirMusicOptions *options);

void cir_music_fade_out(CirMusic *music, CirMusicTime now, float seconds);

// NULL if there is none.
const CirMusicTrack *cir_music_chosen(const CirMusic *music);

float cir_music_track_volume(const CirMusicTrack *track, CirMusicTime now);
double cir_music_track_seconds(const CirMusicTrack *track, CirMusicTime now);

// True if it is chosen, or has yet to fade away.
bool cir_music_track_is_live(const CirMusicTrack *track, CirMusicTime now);
