// cirrate/music.h: the game's music, and fades from one track to the next. See docs/music.md.
//
//     cir_music_play(context, "battle.ogg", &(CirMusicOptions){.fade = 2});
//
// What is playing, and since which tick, is state: a load or a rewind finds the same place in it.
#pragma once

#include "cirrate/api.h"

// Zero is the default of each, and NULL of all.
typedef struct CirMusicOptions {
    float fade;   // The seconds in which it takes over from what was playing.
    float volume; // 0: 1.
    float start;  // How many seconds into the track it begins.
    bool once;    // It does not loop.
    bool restart; // Even if it is playing already.
    bool ignores_pause;
} CirMusicOptions;

extern const CirType cir_type_music_options;
#define CIR_API_TYPE_MUSIC_OPTIONS                                                                 \
    (const CirMusicOptions *, cir_type_music_options, scalar.record, PLAIN)

// clang-format off
#define CIR_MUSIC_API(API)                                                                         \
    API(music, play, WRITES, VOID, "Makes a track the music. One that is playing goes on.",        \
        (TEXT, path, "A sound file, or a `.sound`. \"\" stops the music."),                        \
        (MUSIC_OPTIONS, options, "Such as `fade`, `volume` and `once`.", .optional = true))        \
    API(music, stop, WRITES, VOID, "Ends the music.",                                              \
        (FLOAT, fade, "The seconds in which it dies away.", .optional = true))                     \
    API(music, current, READS, TEXT, "Gives the path last played, or \"\" after `music.stop`.")    \
    API(music, seconds, READS, FLOAT, "Gives how far the music has got, counting every loop.")     \
    API(music, length, LOCAL, FLOAT,                                                               \
        "Gives the seconds in a track, which may differ by language, and waits for it to load.",   \
        (TEXT, path, "Of a `.sound`, the longest variation counts. A missing file gives 0."))
// clang-format on

CIR_MUSIC_API(CIR_API_DECLARE)
