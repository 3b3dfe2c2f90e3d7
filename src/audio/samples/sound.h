// audio/samples/sound.h: a compiled sound. A sound file gives a recording, and a `.sound` file
// gives a choice of recordings, so whatever takes one takes the other.
//
//     const CirSoundChoice choice = cir_sound_choose(sound, name, seed, previous);
//     const CirSound *recording = cir_assets_data(assets, &cir_sound_resource, choice.recording);
//
// A short recording holds its samples. A long one holds its file, for audio/samples/stream.h.
#pragma once

#include "base/range.h"
#include "cirrate/module.h"

#define CIR_RECORDING_EXTENSIONS ".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3"

enum {
    CIR_SOUND_MOST_CHANNELS = 8, // In a file. More than two are mixed down to two.
    CIR_SOUND_LOWEST_RATE = 1000,
    CIR_SOUND_HIGHEST_RATE = 384000,
    CIR_SEAM_FRAMES = 48,
};

typedef enum CirSoundFormat {
    CIR_SOUND_FORMAT_WAV,
    CIR_SOUND_FORMAT_VORBIS,
    CIR_SOUND_FORMAT_OPUS,
    CIR_SOUND_FORMAT_FLAC,
    CIR_SOUND_FORMAT_MP3,
    CIR_SOUND_FORMAT_OTHER, // Something else that libsndfile reads, under one of our extensions.
} CirSoundFormat;

// Lengths and places are in frames: one sample for each channel.
typedef struct CirRecording {
    uint32_t rate;          // Frames in a second.
    uint32_t channel_count; // As it is played: 1 or 2.
    uint32_t frame_count;
    uint32_t loop_start; // A loop plays up to `loop_end`, and goes on from here.
    uint32_t loop_end;   // Above `loop_start`. With no loop points, these are the two ends.

    CirSoundFormat format;
    uint32_t file_channel_count;

    // Exactly one of these has items.
    CIR_LIST(uint8_t) samples; // int16_t, with a frame's channels side by side.
    CIR_LIST(uint8_t) file;    // Compressed, with no tags.

    // Each is empty, or CIR_SEAM_FRAMES of samples that a loop plays in place of the file's first
    // or last. They mend a click that its encoder put there.
    CIR_LIST(uint8_t) loop_head;
    CIR_LIST(uint8_t) loop_tail;
} CirRecording;

typedef struct CirSoundVariation {
    CirName file; // A recording. It is loaded with the sound that names it.
    float weight;
    float volume;
} CirSoundVariation;

typedef struct CirSound {
    CIR_LIST(CirSoundVariation) variations; // Empty for a recording.
    CirRange volume;
    CirRange pitch;
    CirRecording recording; // Zero if there are variations.
} CirSound;

extern const CirType cir_type_sound_format;
extern const CirResourceType cir_sound_resource;

typedef struct CirSoundChoice {
    CirName recording; // A sound with no variations.
    float volume;
    float pitch;
} CirSoundChoice;

// Picks what to play for the sound called `name`. The same seed gives the same choice, and close
// seeds give unrelated ones. `avoided`, which may be 0, is picked only if there is no other.
CirSoundChoice cir_sound_choose(const CirSound *sound, CirName name, uint64_t seed,
                                CirName avoided);

static inline bool cir_recording_is_streamed(const CirRecording *recording)
{
    return recording->file.count > 0;
}

// Whether it must be played through a stream, rather than straight from its samples.
static inline bool cir_recording_needs_stream(const CirRecording *recording, bool loops)
{
    const bool is_mended = recording->loop_head.count > 0 || recording->loop_tail.count > 0;
    return cir_recording_is_streamed(recording) || (loops && is_mended);
}

static inline const int16_t *cir_recording_samples(const CirRecording *recording)
{
    return cir_span_items(&recording->samples.span);
}

static inline double cir_recording_seconds(const CirRecording *recording)
{
    return (double)recording->frame_count / recording->rate;
}

// The frame that is reached this long after the start. Past the end, that is within the loop; or
// `frame_count`, if it does not loop.
uint32_t cir_recording_frame_at(const CirRecording *recording, double seconds, bool loops);
