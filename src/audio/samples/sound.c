#include "audio/samples/sound.h"

#include <math.h>

#include "asset/resource_name.h"
#include "world/random.h"

#define LOUDEST 16
#define LOWEST_PITCH 0.125
#define HIGHEST_PITCH 8

const CirType cir_type_sound_format = {
    CIR_ENUM("sound_format", "wav", "vorbis", "opus", "flac", "mp3", "other")};

static const CirField recording_fields[] = {
    {CIR_FIELD(CirRecording, rate, &cir_type_uint)},
    {CIR_FIELD(CirRecording, channel_count, &cir_type_uint)},
    {CIR_FIELD(CirRecording, frame_count, &cir_type_uint)},
    {CIR_FIELD(CirRecording, loop_start, &cir_type_uint)},
    {CIR_FIELD(CirRecording, loop_end, &cir_type_uint)},
    {CIR_FIELD(CirRecording, format, &cir_type_sound_format)},
    {CIR_FIELD(CirRecording, file_channel_count, &cir_type_uint)},
    {CIR_FIELD(CirRecording, samples, &cir_type_bytes)},
    {CIR_FIELD(CirRecording, file, &cir_type_bytes)},
    {CIR_FIELD(CirRecording, loop_head, &cir_type_bytes)},
    {CIR_FIELD(CirRecording, loop_tail, &cir_type_bytes)},
};

static const CirType recording_type = {CIR_STRUCT("recording", CirRecording, recording_fields)};

static bool check_variation(const void *value, CirError *error)
{
    const CirSoundVariation *variation = value;
    const CirPath path = cir_resource_name_path(cir_name_text(variation->file));
    return (variation->file != 0 && !cir_extensions_match(CIR_EXTENSIONS(".sound"), path.text)) ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "a variation must be a sound file such as \"step.wav\", not \"%s\"", path.text);
}

static const CirField variation_fields[] = {
    {CIR_FIELD(CirSoundVariation, file, CIR_RESOURCE_OF(&cir_sound_resource)), .required = true,
     .doc = "A WAV, Ogg, Opus, FLAC or MP3 file."},
    {CIR_FIELD(CirSoundVariation, weight, &cir_type_float), .min = 0.001, .max = 1000,
     .doc = "How likely it is, against the others."},
    {CIR_FIELD(CirSoundVariation, volume, &cir_type_float), .min = 0, .max = LOUDEST,
     .doc = "Multiplies the sound's, to even out the recordings."},
};

static const CirType variation_type = {
    CIR_STRUCT("variation", CirSoundVariation, variation_fields),
    .doc = "One of the recordings that a sound may play.",
    .defaults = &(const CirSoundVariation){.weight = 1, .volume = 1},
    .shorthand = "file",
    .check = check_variation,
};

static bool check_has_variations(const void *value, CirError *error)
{
    const CirSound *sound = value;
    return sound->variations.count > 0 ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "\"variations\" is empty; list at least one file, as in [\"step.wav\"]");
}

static const CirField sound_fields[] = {
    {CIR_FIELD(CirSound, variations, CIR_LIST_OF(&variation_type)), .required = true,
     .doc = "One is picked each time that the sound is played."},
    {CIR_FIELD(CirSound, volume, &cir_type_range), .min = 0, .max = LOUDEST,
     .doc = "A number, or the least and the most to draw from."},
    {CIR_FIELD(CirSound, pitch, &cir_type_range), .min = LOWEST_PITCH, .max = HIGHEST_PITCH,
     .doc = "The same for its speed. 2 is an octave higher."},
    {CIR_FIELD(CirSound, recording, &recording_type), .derived = true},
};

static const CirType sound_type = {
    CIR_STRUCT("sound", CirSound, sound_fields),
    .doc = "A sound that differs a little each time.",
    .defaults = &(const CirSound){.volume = {1, 1}, .pitch = {1, 1}},
    .check = check_has_variations,
};

static bool is_recording_whole(const CirRecording *recording)
{
    const uint64_t size =
        (uint64_t)recording->frame_count * recording->channel_count * sizeof(int16_t);
    return recording->rate >= CIR_SOUND_LOWEST_RATE && recording->rate <= CIR_SOUND_HIGHEST_RATE &&
           (recording->channel_count == 1 || recording->channel_count == 2) &&
           recording->loop_start < recording->loop_end &&
           recording->loop_end <= recording->frame_count &&
           CIR_MAX(recording->loop_head.count, recording->loop_tail.count) <= size &&
           recording->samples.count == (cir_recording_is_streamed(recording) ? 0 : size);
}

static bool check_sound(const void *data, CirError *error)
{
    const CirSound *sound = data;
    return sound->variations.count > 0 || is_recording_whole(&sound->recording) ||
           cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "the compiled sound is damaged");
}

const CirResourceType cir_sound_resource = {
    .name = "sound",
    .doc = "A recording, or a `.sound` file that picks among several.",
    .extensions = CIR_EXTENSIONS(".sound", CIR_RECORDING_EXTENSIONS),
    .data = &sound_type,
    .is_local = true,
    .has_placeholder = true,
    .check = check_sound,
};

// At least 0, and below 1.
static float draw_share(CirRandom *random)
{
    return (float)(cir_random_next(random) >> 40) * 0x1p-24f;
}

// Each variation takes the place of the pick so far with its share of the weight so far, which
// gives every one its share of the whole.
static const CirSoundVariation *pick_variation(const CirSound *sound, CirRandom *random,
                                               CirName avoided)
{
    const CirSoundVariation *variations = CIR_ITEMS(sound->variations);
    const CirSoundVariation *picked = &variations[0];
    float total = 0;
    for (uint32_t i = 0; i < sound->variations.count; i++) {
        if (variations[i].file == avoided) {
            continue;
        }
        total += variations[i].weight;
        if (draw_share(random) * total <= variations[i].weight) {
            picked = &variations[i];
        }
    }
    return picked;
}

CirSoundChoice cir_sound_choose(const CirSound *sound, CirName name, uint64_t seed, CirName avoided)
{
    if (sound->variations.count == 0) {
        return (CirSoundChoice){.recording = name, .volume = 1, .pitch = 1};
    }

    CirRandom random = {seed};
    const float volume = cir_range_at(sound->volume, draw_share(&random));
    const float pitch = cir_range_at(sound->pitch, draw_share(&random));
    const CirSoundVariation *picked = pick_variation(sound, &random, avoided);
    return (CirSoundChoice){picked->file, volume * picked->volume, pitch};
}

uint32_t cir_recording_frame_at(const CirRecording *recording, double seconds, bool loops)
{
    const double frame = round(seconds * recording->rate);
    if (!isfinite(frame) || frame <= 0) {
        return 0;
    }
    if (!loops || frame < recording->loop_end) {
        return (uint32_t)fmin(frame, recording->frame_count);
    }

    const double loop_length = recording->loop_end - recording->loop_start;
    return recording->loop_start + (uint32_t)fmod(frame - recording->loop_start, loop_length);
}
