// signals.h: sound files of a known sweep, in any format, and ways to compare what they give.
#pragma once

#include <sndfile.h>

#include "audio/samples/sound.h"
#include "support/project.h"

enum {
    SIGNAL_WAV = SF_FORMAT_WAV | SF_FORMAT_PCM_16,
    SIGNAL_FLAC = SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
    SIGNAL_VORBIS = SF_FORMAT_OGG | SF_FORMAT_VORBIS,
    SIGNAL_OPUS = SF_FORMAT_OGG | SF_FORMAT_OPUS,
    SIGNAL_MP3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III,
};

typedef struct Signal {
    int format;
    uint32_t rate;
    uint32_t channel_count;
    uint32_t frame_count;
    double (*level)(uint32_t channel, double seconds); // NULL: signal_sweep.
} Signal;

// It never repeats, and differs between channels, so a sample that is out of place shows.
double signal_sweep(uint32_t channel, double seconds);

// It hardly compresses, so it fills many of a file's pages.
double signal_hiss(uint32_t channel, double seconds);

// Free what these two give with cir_buffer_free.
CirBuffer signal_encode(CirHeap *heap, Signal signal);
CirBuffer signal_fixture(CirHeap *heap, const char *name);

void signal_write(CirTestProject *project, const char *path, Signal signal);

// Writes the file, and fails unless it compiles.
const CirRecording *signal_compile(CirTestProject *project, const char *path, const void *bytes,
                                   size_t size);

// The root mean square of the difference from the sweep, whose own is 0.28. `samples` starts at
// `first_frame`, and has the recording's rate and channels.
double signal_error(const CirRecording *recording, const int16_t *samples, uint32_t first_frame,
                    uint32_t frame_count);

// For cmocka: a test's state is a CirTestProject.
int signal_set_up(void **state);
int signal_tear_down(void **state);
