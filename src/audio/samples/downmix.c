#include "audio/samples/downmix.h"

#include <math.h>
#include <sndfile.h>

// Down 3 dB, which ITU-R BS.775 gives the centre and the surrounds.
#define HALF_POWER 0.70710678f

enum {
    LEFT = SF_CHANNEL_MAP_LEFT,
    RIGHT = SF_CHANNEL_MAP_RIGHT,
    CENTER = SF_CHANNEL_MAP_CENTER,
    BASS = SF_CHANNEL_MAP_LFE,
    REAR = SF_CHANNEL_MAP_REAR_CENTER,
    REAR_LEFT = SF_CHANNEL_MAP_REAR_LEFT,
    REAR_RIGHT = SF_CHANNEL_MAP_REAR_RIGHT,
    SIDE_LEFT = SF_CHANNEL_MAP_SIDE_LEFT,
    SIDE_RIGHT = SF_CHANNEL_MAP_SIDE_RIGHT,
};

typedef int Orders[CIR_SOUND_MOST_CHANNELS + 1][CIR_SOUND_MOST_CHANNELS];

// By the number of channels. FLAC has the same.
static const Orders wav_orders = {
    [3] = {LEFT, RIGHT, CENTER},
    [4] = {LEFT, RIGHT, REAR_LEFT, REAR_RIGHT},
    [5] = {LEFT, RIGHT, CENTER, REAR_LEFT, REAR_RIGHT},
    [6] = {LEFT, RIGHT, CENTER, BASS, REAR_LEFT, REAR_RIGHT},
    [7] = {LEFT, RIGHT, CENTER, BASS, REAR, SIDE_LEFT, SIDE_RIGHT},
    [8] = {LEFT, RIGHT, CENTER, BASS, REAR_LEFT, REAR_RIGHT, SIDE_LEFT, SIDE_RIGHT},
};

// Opus has the same.
static const Orders vorbis_orders = {
    [3] = {LEFT, CENTER, RIGHT},
    [4] = {LEFT, RIGHT, REAR_LEFT, REAR_RIGHT},
    [5] = {LEFT, CENTER, RIGHT, REAR_LEFT, REAR_RIGHT},
    [6] = {LEFT, CENTER, RIGHT, REAR_LEFT, REAR_RIGHT, BASS},
    [7] = {LEFT, CENTER, RIGHT, SIDE_LEFT, SIDE_RIGHT, REAR, BASS},
    [8] = {LEFT, CENTER, RIGHT, SIDE_LEFT, SIDE_RIGHT, REAR_LEFT, REAR_RIGHT, BASS},
};

typedef struct Pan {
    float left;
    float right;
} Pan;

static Pan pan_of(int speaker)
{
    switch (speaker) {
    case LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER:
        return (Pan){1, 0};
    case RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER:
        return (Pan){0, 1};
    case REAR_LEFT:
    case SIDE_LEFT:
    case SF_CHANNEL_MAP_TOP_FRONT_LEFT:
    case SF_CHANNEL_MAP_TOP_REAR_LEFT:
        return (Pan){HALF_POWER, 0};
    case REAR_RIGHT:
    case SIDE_RIGHT:
    case SF_CHANNEL_MAP_TOP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_TOP_REAR_RIGHT:
        return (Pan){0, HALF_POWER};
    case BASS:
        return (Pan){0, 0};
    default:
        return (Pan){HALF_POWER, HALF_POWER};
    }
}

CirDownmix cir_downmix_make(CirSoundFormat format, uint32_t channel_count, const int *speakers)
{
    CirDownmix downmix = {.input_count = channel_count, .output_count = CIR_MIN(channel_count, 2)};
    if (channel_count <= 2) {
        return downmix;
    }

    if (speakers == NULL) {
        const bool is_ogg = format == CIR_SOUND_FORMAT_VORBIS || format == CIR_SOUND_FORMAT_OPUS;
        speakers = is_ogg ? vorbis_orders[channel_count] : wav_orders[channel_count];
    }

    Pan total = {0, 0};
    for (uint32_t i = 0; i < channel_count; i++) {
        total.left += pan_of(speakers[i]).left;
        total.right += pan_of(speakers[i]).right;
    }

    // So that nothing clips, even with every channel at full scale.
    const float scale = 1 / fmaxf(1, fmaxf(total.left, total.right));
    for (uint32_t i = 0; i < channel_count; i++) {
        downmix.gains[0][i] = pan_of(speakers[i]).left * scale;
        downmix.gains[1][i] = pan_of(speakers[i]).right * scale;
    }
    return downmix;
}

static int16_t to_sample(float level)
{
    const float scaled = level * 0x1p15f;
    if (scaled >= INT16_MAX) {
        return INT16_MAX;
    }
    if (scaled <= INT16_MIN) {
        return INT16_MIN;
    }
    return (int16_t)(isnan(scaled) ? 0 : scaled + copysignf(0.5f, scaled));
}

void cir_downmix_apply(const CirDownmix *downmix, const float *input, int16_t *output,
                       uint32_t frame_count)
{
    if (downmix->input_count == downmix->output_count) {
        for (uint32_t i = 0; i < frame_count * downmix->input_count; i++) {
            output[i] = to_sample(input[i]);
        }
        return;
    }

    for (uint32_t frame = 0; frame < frame_count; frame++) {
        for (uint32_t side = 0; side < downmix->output_count; side++) {
            float level = 0;
            for (uint32_t i = 0; i < downmix->input_count; i++) {
                level += input[i] * downmix->gains[side][i];
            }
            *output++ = to_sample(level);
        }
        input += downmix->input_count;
    }
}
