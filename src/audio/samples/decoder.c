#include "audio/samples/decoder.h"

#include <string.h>

#include "platform/pages.h"

enum {
    FRAMES_AT_ONCE = 512,
    MOST_TOUCHED = 128 * 1024,
};

static void drop_pages(CirDecoder *decoder)
{
    if (decoder->source.mapping != NULL && decoder->touched_size > 0) {
        cir_mapping_drop_pages(decoder->source.mapping);
    }
    decoder->touched_size = 0;
}

static sf_count_t source_size(void *context)
{
    const CirDecoder *decoder = context;
    return (sf_count_t)decoder->source.size;
}

static sf_count_t source_position(void *context)
{
    const CirDecoder *decoder = context;
    return decoder->position;
}

static sf_count_t seek_source(sf_count_t offset, int whence, void *context)
{
    CirDecoder *decoder = context;
    decoder->position =
        cir_sndfile_seek_target(decoder->position, source_size(decoder), offset, whence);
    return decoder->position;
}

static sf_count_t read_source(void *bytes, sf_count_t wanted, void *context)
{
    CirDecoder *decoder = context;
    const sf_count_t size = CIR_MIN(wanted, source_size(decoder) - decoder->position);
    if (size <= 0) {
        return 0;
    }

    memcpy(bytes, decoder->source.bytes + decoder->position, (size_t)size);
    decoder->position += size;

    // One seek in an MP3 may walk through the whole file.
    decoder->touched_size += (size_t)size;
    if (decoder->touched_size > MOST_TOUCHED) {
        drop_pages(decoder);
    }
    return size;
}

static CirSoundFormat format_of(const SF_INFO *info)
{
    switch (info->format & SF_FORMAT_TYPEMASK) {
    case SF_FORMAT_WAV:
    case SF_FORMAT_WAVEX:
    case SF_FORMAT_RF64:
        return CIR_SOUND_FORMAT_WAV;
    case SF_FORMAT_OGG:
        return (info->format & SF_FORMAT_SUBMASK) == SF_FORMAT_OPUS ? CIR_SOUND_FORMAT_OPUS
                                                                    : CIR_SOUND_FORMAT_VORBIS;
    case SF_FORMAT_FLAC:
        return CIR_SOUND_FORMAT_FLAC;
    case SF_FORMAT_MPEG:
        return CIR_SOUND_FORMAT_MP3;
    default:
        return CIR_SOUND_FORMAT_OTHER;
    }
}

static bool check_info(const SF_INFO *info, CirError *error)
{
    if (info->channels < 1 || info->channels > CIR_SOUND_MOST_CHANNELS) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "the file has %d channels; mix it down to %d or fewer", info->channels,
                        CIR_SOUND_MOST_CHANNELS);
    }
    if (info->samplerate < CIR_SOUND_LOWEST_RATE || info->samplerate > CIR_SOUND_HIGHEST_RATE) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "the file's rate is %d Hz; save it at a rate from %d to %d",
                        info->samplerate, CIR_SOUND_LOWEST_RATE, CIR_SOUND_HIGHEST_RATE);
    }
    return true;
}

static CirDownmix choose_downmix(const CirDecoder *decoder)
{
    const uint32_t count = (uint32_t)decoder->info.channels;
    int speakers[CIR_SOUND_MOST_CHANNELS] = {0};
    const bool has_map = decoder->sndfile.command(decoder->file, SFC_GET_CHANNEL_MAP_INFO, speakers,
                                                  (int)(count * sizeof speakers[0]));

    // Many programs save 5.1 with a mask that names fewer speakers than there are channels.
    const bool is_whole = has_map && speakers[count - 1] != SF_CHANNEL_MAP_INVALID;
    return cir_downmix_make(decoder->format, count, is_whole ? speakers : NULL);
}

bool cir_decoder_open(CirDecoder *decoder, CirDecoderSource source, CirError *error)
{
    *decoder = (CirDecoder){.source = source};
    if (!cir_sndfile_load(&decoder->sndfile, error)) {
        return false;
    }

    SF_VIRTUAL_IO access = {
        .get_filelen = source_size,
        .seek = seek_source,
        .read = read_source,
        .tell = source_position,
    };
    decoder->file = decoder->sndfile.open_virtual(&access, SFM_READ, &decoder->info, decoder);
    drop_pages(decoder);
    if (decoder->file == NULL) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "this is not a WAV, Ogg Vorbis, Opus, FLAC or MP3 file, or it is cut off "
                        "or damaged; save it again as one of those");
    }
    if (!check_info(&decoder->info, error)) {
        return false;
    }

    decoder->format = format_of(&decoder->info);
    decoder->downmix = choose_downmix(decoder);
    return true;
}

void cir_decoder_close(CirDecoder *decoder)
{
    if (decoder->file != NULL) {
        decoder->sndfile.close(decoder->file);
        decoder->file = NULL;
    }
}

uint32_t cir_decoder_read(CirDecoder *decoder, int16_t *samples, uint32_t frame_count)
{
    // Floats, since libsndfile's own integers wrap round where a lossy file overshoots.
    float levels[FRAMES_AT_ONCE * CIR_SOUND_MOST_CHANNELS];
    uint32_t done = 0;
    while (done < frame_count && !decoder->has_failed) {
        const uint32_t wanted = CIR_MIN(frame_count - done, FRAMES_AT_ONCE);
        const sf_count_t count = decoder->sndfile.readf_float(decoder->file, levels, wanted);
        decoder->has_failed = decoder->sndfile.error(decoder->file) != SF_ERR_NO_ERROR;
        if (count <= 0) {
            break;
        }

        int16_t *next = samples + (size_t)done * decoder->downmix.output_count;
        cir_downmix_apply(&decoder->downmix, levels, next, (uint32_t)count);
        done += (uint32_t)count;
    }

    drop_pages(decoder);
    return done;
}

bool cir_decoder_seek(CirDecoder *decoder, uint32_t frame)
{
    decoder->has_failed = decoder->sndfile.seek(decoder->file, frame, SF_SEEK_SET) != frame;
    drop_pages(decoder);
    return !decoder->has_failed;
}
