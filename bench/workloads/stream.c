// `stream`: how much memory a long track takes while it plays.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cirrate/music.h"
#include "cirrate/sound.h"
#include "workload.h"

enum {
    TRACK_COUNT = 3,
    WARM_TICKS = 60,
    PLAYED_TICKS = 3600,
    TICKS_PER_SAMPLE = 7,
};

typedef struct Stream {
    uint32_t tick;
    double first_kibibytes;
    double most_kibibytes;
} Stream;

// All that the process has in memory: the libraries' own heaps, and the pages of mapped files.
static double resident_kibibytes(void)
{
    FILE *file = fopen("/proc/self/smaps_rollup", "r");
    if (file == NULL) {
        return 0;
    }

    char line[256];
    double size = 0;
    while (fgets(line, sizeof line, file) != NULL) {
        if (strncmp(line, "Rss:", 4) == 0) {
            size = strtod(line + 4, NULL);
        }
    }
    fclose(file);
    return size;
}

// The fade is so slow that every track plays on. A file's contents tell its format, not its name.
static void add_track(CirContext *context, uint32_t index)
{
    char path[32];
    snprintf(path, sizeof path, "track%u.ogg", index);
    cir_music_play(context, path, &(CirMusicOptions){.fade = 1000, .start = 60.0f * (float)index});
}

// The first track is not counted: it brings in the libraries and the device.
static void update(CirContext *context, void *data, float seconds)
{
    (void)seconds;
    Stream *stream = data;
    const uint32_t tick = stream->tick++;
    if (tick == WARM_TICKS) {
        stream->first_kibibytes = resident_kibibytes();
    }
    if (tick % WARM_TICKS == 0 && tick / WARM_TICKS <= TRACK_COUNT) {
        add_track(context, tick / WARM_TICKS);
    }
    if (tick > (TRACK_COUNT + 1) * WARM_TICKS && tick % TICKS_PER_SAMPLE == 0) {
        const double size = resident_kibibytes();
        stream->most_kibibytes = CIR_MAX(stream->most_kibibytes, size);
    }
}

static double count_voices(CirEngine *engine, const void *data)
{
    const Stream *stream = data;
    const double growth = stream->most_kibibytes - stream->first_kibibytes;
    fprintf(stderr, "@figure track_mib=%f\n", growth / 1024 / TRACK_COUNT);
    return cir_sound_voice_count(cir_engine_context(engine));
}

const Workload stream_workload = {
    .name = "stream",
    .mode = CIR_ENGINE_NO_RENDER,
    .is_heard = true,
    .data_size = sizeof(Stream),
    .update = update,
    .untimed_steps = (TRACK_COUNT + 1) * WARM_TICKS,
    .timed_steps = PLAYED_TICKS,
    .checksum = count_voices,
};
