#include "audio/device/wav_file.h"

#include <math.h>

enum {
    CHANNEL_COUNT = 2,
    FRAME_BYTES = CHANNEL_COUNT * sizeof(int16_t),
    SAMPLES_AT_ONCE = 2048,
};

// Little-endian, as every machine that the engine runs on is.
typedef struct Header {
    char riff[4];
    uint32_t riff_size;
    char wave[4];
    char format[4];
    uint32_t format_size;
    uint16_t encoding;
    uint16_t channel_count;
    uint32_t rate;
    uint32_t bytes_per_second;
    uint16_t frame_bytes;
    uint16_t sample_bits;
    char data[4];
    uint32_t data_size;
} Header;

// Readers take the largest size to mean "to the end of the file".
static Header header_of(uint32_t rate, uint64_t frame_count)
{
    const uint64_t size = frame_count * FRAME_BYTES;
    return (Header){
        .riff = {'R', 'I', 'F', 'F'},
        .riff_size = (uint32_t)CIR_MIN(size + sizeof(Header) - offsetof(Header, wave), UINT32_MAX),
        .wave = {'W', 'A', 'V', 'E'},
        .format = {'f', 'm', 't', ' '},
        .format_size = offsetof(Header, data) - offsetof(Header, encoding),
        .encoding = 1, // Whole numbers.
        .channel_count = CHANNEL_COUNT,
        .rate = rate,
        .bytes_per_second = rate * FRAME_BYTES,
        .frame_bytes = FRAME_BYTES,
        .sample_bits = 16,
        .data = {'d', 'a', 't', 'a'},
        .data_size = (uint32_t)CIR_MIN(size, UINT32_MAX),
    };
}

// A pipe cannot be patched, and keeps the first header, which has no end.
static void update_header(CirWavFile *file)
{
    const Header header = header_of(file->rate, file->frame_count);
    (void)cir_output_file_patch(&file->output, 0, &header, sizeof header);
}

bool cir_wav_file_open(CirWavFile *file, const char *path, uint32_t rate, CirError *error)
{
    *file = (CirWavFile){.path = cir_path_format("%s", path), .rate = rate};
    const Header endless = header_of(rate, UINT32_MAX);
    if (!cir_output_file_open(&file->output, file->path.text, error) ||
        !cir_output_file_write(&file->output, &endless, sizeof endless, error)) {
        return false;
    }

    update_header(file);
    return true;
}

static int16_t quantize(float sample)
{
    const long whole = lrintf(sample * 32768);
    return (int16_t)CIR_MAX(CIR_MIN(whole, INT16_MAX), INT16_MIN);
}

bool cir_wav_file_write(CirWavFile *file, const float *samples, uint32_t frame_count,
                        CirError *error)
{
    if (file->output.path == NULL) {
        return true;
    }

    const size_t total = (size_t)frame_count * CHANNEL_COUNT;
    for (size_t done = 0; done < total; done += SAMPLES_AT_ONCE) {
        int16_t whole[SAMPLES_AT_ONCE];
        const size_t count = CIR_MIN(total - done, SAMPLES_AT_ONCE);
        for (size_t i = 0; i < count; i++) {
            whole[i] = quantize(samples[done + i]);
        }
        if (!cir_output_file_write(&file->output, whole, count * sizeof *whole, error)) {
            cir_wav_file_close(file);
            return false;
        }
    }

    file->frame_count += frame_count;
    update_header(file);
    return true;
}

void cir_wav_file_close(CirWavFile *file)
{
    cir_output_file_close(&file->output, NULL);
}
