#include "compile/sound/seam.h"

#include <math.h>

enum {
    SIDE_FRAMES = 1024, // Read on each side, with those that are replaced.
    ORDER = 32,         // How many samples predict the next.
};

// Fits a predictor by Burg's method, which never gives one that runs away. The error in predicting
// x[n] is then the sum of weights[k] * x[n - k], and weights[0] is 1.
static void fit_predictor(const double *samples, uint32_t count, double weights[ORDER + 1])
{
    double forward[SIDE_FRAMES] = {0};
    double backward[SIDE_FRAMES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        forward[i] = samples[i];
        backward[i] = samples[i];
    }

    weights[0] = 1;
    for (uint32_t order = 1; order <= ORDER; order++) {
        double shared = 0;
        double energy = 1; // So that silence divides too.
        for (uint32_t i = order; i < count; i++) {
            shared += forward[i] * backward[i - 1];
            energy += forward[i] * forward[i] + backward[i - 1] * backward[i - 1];
        }
        const double reflection = -2 * shared / energy;

        for (uint32_t i = count; i-- > order;) {
            backward[i] = backward[i - 1] + reflection * forward[i];
            forward[i] += reflection * backward[i - 1];
        }

        weights[order] = 0;
        for (uint32_t k = 0; k <= order / 2; k++) {
            const double low = weights[k];
            const double high = weights[order - k];
            weights[k] = low + reflection * high;
            weights[order - k] = high + reflection * low;
        }
    }
}

// Carries on from `count` samples that lie `stride` apart. A negative one runs time backwards.
static void predict(const int16_t *first, ptrdiff_t stride, uint32_t count, double *predicted,
                    uint32_t predicted_count)
{
    double samples[SIDE_FRAMES + 2 * CIR_SEAM_FRAMES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        samples[i] = first[i * stride];
    }

    double weights[ORDER + 1];
    fit_predictor(samples, count, weights);
    for (uint32_t i = count; i < count + predicted_count; i++) {
        for (uint32_t k = 1; k <= CIR_MIN(i, ORDER); k++) {
            samples[i] -= weights[k] * samples[i - k];
        }
        predicted[i - count] = samples[i];
    }
}

typedef struct Sides {
    uint32_t channel_count;
    int16_t before[SIDE_FRAMES * 2]; // Up to the loop's end.
    int16_t after[SIDE_FRAMES * 2];  // From its start.
    uint32_t tail_count;             // The frames of each that are to be replaced.
    uint32_t head_count;
} Sides;

// Fades from the past's prediction to the future's.
static void bridge(const Sides *sides, uint32_t channel, int16_t *samples)
{
    const ptrdiff_t stride = sides->channel_count;
    const uint32_t count = sides->tail_count + sides->head_count;
    const int16_t *latest = sides->after + (SIDE_FRAMES - 1) * stride + channel;
    double onward[2 * CIR_SEAM_FRAMES] = {0};
    double backward[2 * CIR_SEAM_FRAMES] = {0};
    predict(sides->before + channel, stride, SIDE_FRAMES - sides->tail_count, onward, count);
    predict(latest, -stride, SIDE_FRAMES - sides->head_count, backward, count);

    for (uint32_t i = 0; i < count; i++) {
        const double share = (i + 0.5) / count;
        const double eased = share * share * (3 - 2 * share);
        const double level = onward[i] * (1 - eased) + backward[count - 1 - i] * eased;
        samples[i * stride + channel] = (int16_t)round(fmin(fmax(level, INT16_MIN), INT16_MAX));
    }
}

static bool read_side(CirDecoder *decoder, uint32_t first_frame, int16_t *samples)
{
    cir_decoder_seek(decoder, first_frame);
    return cir_decoder_read(decoder, samples, SIDE_FRAMES) == SIDE_FRAMES;
}

void cir_seam_mend(CirSeam *seam, CirDecoder *decoder, CirRecording *recording)
{
    Sides sides = {
        .channel_count = recording->channel_count,
        .tail_count = recording->loop_end == recording->frame_count ? CIR_SEAM_FRAMES : 0,
        .head_count = recording->loop_start == 0 ? CIR_SEAM_FRAMES : 0,
    };
    const bool rings =
        recording->format == CIR_SOUND_FORMAT_MP3 || recording->format == CIR_SOUND_FORMAT_OPUS;
    if (!rings || sides.tail_count + sides.head_count == 0 ||
        recording->loop_end - recording->loop_start < SIDE_FRAMES ||
        !read_side(decoder, recording->loop_start, sides.after) ||
        !read_side(decoder, recording->loop_end - SIDE_FRAMES, sides.before)) {
        return;
    }

    for (uint32_t channel = 0; channel < sides.channel_count; channel++) {
        bridge(&sides, channel, seam->samples);
    }

    const uint32_t frame_size = sides.channel_count * sizeof(int16_t);
    const uint8_t *tail = (const uint8_t *)seam->samples;
    CIR_SET_ITEMS(recording->loop_tail, tail, sides.tail_count * frame_size);
    CIR_SET_ITEMS(recording->loop_head, tail + recording->loop_tail.count,
                  sides.head_count * frame_size);
}
