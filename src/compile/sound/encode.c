#include "compile/sound/encode.h"

#include <string.h>

static sf_count_t output_size(void *context)
{
    const CirEncoder *encoder = context;
    return (sf_count_t)encoder->output->size;
}

static sf_count_t output_position(void *context)
{
    const CirEncoder *encoder = context;
    return encoder->position;
}

static sf_count_t seek_output(sf_count_t offset, int whence, void *context)
{
    CirEncoder *encoder = context;
    if (whence == SF_SEEK_SET) {
        encoder->position = 0;
    } else if (whence == SF_SEEK_END) {
        encoder->position = output_size(encoder);
    }
    encoder->position += offset;
    return encoder->position;
}

static sf_count_t write_output(const void *bytes, sf_count_t size, void *context)
{
    CirEncoder *encoder = context;
    CirBuffer *output = encoder->output;
    const size_t end = (size_t)(encoder->position + size);
    if (end > output->size) {
        cir_buffer_extend(output, end - output->size);
    }
    if (output->failed || size == 0) {
        return 0;
    }

    memcpy(output->bytes + encoder->position, bytes, (size_t)size);
    encoder->position += size;
    return size;
}

bool cir_encoder_open(CirEncoder *encoder, SF_INFO info, CirBuffer *output, CirError *error)
{
    *encoder = (CirEncoder){.output = output};
    if (!cir_sndfile_load(&encoder->sndfile, error)) {
        return false;
    }

    SF_VIRTUAL_IO access = {
        .get_filelen = output_size,
        .seek = seek_output,
        .write = write_output,
        .tell = output_position,
    };
    encoder->file = encoder->sndfile.open_virtual(&access, SFM_WRITE, &info, encoder);
    return encoder->file != NULL ||
           cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                    "the sound cannot be compressed at %d Hz; save it at 48000", info.samplerate);
}

void cir_encoder_write(CirEncoder *encoder, const int16_t *samples, uint32_t frame_count)
{
    encoder->sndfile.writef_short(encoder->file, samples, frame_count);
}

void cir_encoder_close(CirEncoder *encoder)
{
    encoder->sndfile.close(encoder->file);
    encoder->file = NULL;
}
