// Reads a WAV file's loop, and mends the sizes of one that was never finished.
#include <ctype.h>

#include "compile/sound/file.h"

enum {
    RIFF_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    FORMAT_BLOCK_SIZE_AT = 12,
    SAMPLER_LOOP_COUNT_AT = 28,
    SAMPLER_LOOP_START_AT = 44,
    SAMPLER_LOOP_LAST_AT = 48,

    // A program that writes to a pipe cannot go back for the size, so it gives a huge one.
    LEAST_PLACEHOLDER_SIZE = 0x7fff0000,
};

static void read_loop(CirBytes sampler, CirLoopTags *loop)
{
    const uint64_t last = cir_bytes_little_endian(sampler, SAMPLER_LOOP_LAST_AT, 4);
    if (cir_bytes_little_endian(sampler, SAMPLER_LOOP_COUNT_AT, 4) > 0 && last > 0) {
        loop->start = cir_bytes_little_endian(sampler, SAMPLER_LOOP_START_AT, 4);
        loop->end = last + 1;
    }
}

static bool starts_with_chunk(CirBytes bytes)
{
    bool is_named = bytes.size >= CHUNK_HEADER_SIZE;
    for (uint32_t i = 0; i < 4 && is_named; i++) {
        is_named = isprint(bytes.start[i]);
    }
    return is_named && cir_bytes_little_endian(bytes, 4, 4) <= bytes.size - CHUNK_HEADER_SIZE;
}

// Makes the samples reach to the file's last whole block. Part of an ADPCM block would be noise.
static void mend_sizes(CirSoundFile *file, CirBytes samples, size_t block_size)
{
    const size_t offset = (size_t)(samples.start - file->bytes.start);
    const size_t size = samples.size - samples.size % CIR_MAX(block_size, 1);
    cir_buffer_write(&file->tidied, file->bytes.start, offset + size);
    if (!file->tidied.failed) {
        cir_store_little_endian(file->tidied.bytes + 4, offset + size - CHUNK_HEADER_SIZE, 4);
        cir_store_little_endian(file->tidied.bytes + offset - 4, size, 4);
    }
}

void cir_wav_prepare(CirSoundFile *file)
{
    size_t block_size = 1;
    CirBytes rest = cir_bytes_from(file->bytes, RIFF_HEADER_SIZE);
    while (rest.size >= CHUNK_HEADER_SIZE) {
        const size_t size = cir_bytes_little_endian(rest, 4, 4);
        const CirBytes after = cir_bytes_from(rest, CHUNK_HEADER_SIZE);
        const CirBytes body = {after.start, CIR_MIN(size, after.size)};

        // A recorder that crashes leaves the size at 0.
        const bool is_unfinished = size > after.size || (size == 0 && !starts_with_chunk(after));
        if (cir_bytes_have(rest, 0, "fmt ")) {
            block_size = cir_bytes_little_endian(body, FORMAT_BLOCK_SIZE_AT, 2);
        } else if (cir_bytes_have(rest, 0, "smpl")) {
            read_loop(body, &file->loop);
        } else if (cir_bytes_have(rest, 0, "data") && is_unfinished) {
            const bool states_size = size > 0 && size < LEAST_PLACEHOLDER_SIZE;
            file->flaw = states_size ? CIR_SOUND_FLAW_CUT_OFF : CIR_SOUND_FLAW_NONE;
            mend_sizes(file, after, block_size);
            return;
        }
        rest = cir_bytes_from(after, size + size % 2);
    }
}
