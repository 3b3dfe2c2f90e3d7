#include "audio/samples/decoder.h"

enum {
    FRAMES_AT_ONCE = 512
};

static const CirCodec *find_codec(const CirByteSource *source)
{
    if (cir_mpeg_codec.matches(source)) {
        return &cir_mpeg_codec;
    }
    return cir_vorbis_codec.matches(source) ? &cir_vorbis_codec : &cir_sndfile_codec;
}

static bool check_info(const CirCodecInfo *info, CirError *error)
{
    if (info->channel_count < 1 || info->channel_count > CIR_SOUND_MOST_CHANNELS) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "the file has %u channels; mix it down to %d or fewer", info->channel_count,
                        CIR_SOUND_MOST_CHANNELS);
    }
    if (info->rate < CIR_SOUND_LOWEST_RATE || info->rate > CIR_SOUND_HIGHEST_RATE) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "the file's rate is %u Hz; save it at a rate from %d to %d", info->rate,
                        CIR_SOUND_LOWEST_RATE, CIR_SOUND_HIGHEST_RATE);
    }
    return true;
}

bool cir_decoder_open(CirDecoder *decoder, CirHeap *heap, CirByteSource source, CirError *error)
{
    const CirCodec *codec = find_codec(&source);
    *decoder = (CirDecoder){.heap = heap, .source = source, .codec = codec};
    decoder->codec_data = cir_heap_allocate(heap, codec->size);
    if (decoder->codec_data == NULL) {
        return cir_fail_memory(error);
    }
    if (!codec->load(decoder->codec_data, error)) {
        return false;
    }

    CirCodecInfo *info = &decoder->info;
    if (!codec->open(decoder->codec_data, &decoder->source, info)) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "this is not a WAV, Ogg Vorbis, Opus, FLAC or MP3 file, or it is cut off "
                        "or damaged; save it again as one of those");
    }
    cir_byte_source_drop_pages(&decoder->source);
    if (!check_info(info, error)) {
        return false;
    }

    // Many programs save 5.1 with a mask that names fewer speakers than there are channels.
    const bool has_speakers = info->speakers[info->channel_count - 1] != 0;
    decoder->downmix =
        cir_downmix_make(info->format, info->channel_count, has_speakers ? info->speakers : NULL);
    return true;
}

void cir_decoder_close(CirDecoder *decoder)
{
    if (decoder->codec_data != NULL) {
        decoder->codec->close(decoder->codec_data);
        cir_heap_free(decoder->heap, decoder->codec_data);
        decoder->codec_data = NULL;
    }
}

uint32_t cir_decoder_read(CirDecoder *decoder, int16_t *samples, uint32_t frame_count)
{
    float levels[FRAMES_AT_ONCE * CIR_SOUND_MOST_CHANNELS];
    uint32_t done = 0;
    while (done < frame_count && !decoder->has_stopped) {
        const uint32_t wanted = CIR_MIN(frame_count - done, FRAMES_AT_ONCE);
        const uint32_t count = decoder->codec->read(decoder->codec_data, levels, wanted);
        if (samples != NULL) {
            int16_t *next = samples + (size_t)done * decoder->downmix.output_count;
            cir_downmix_apply(&decoder->downmix, levels, next, count);
        }
        decoder->has_stopped = count < wanted;
        done += count;
    }

    cir_byte_source_drop_pages(&decoder->source);
    return done;
}

void cir_decoder_seek(CirDecoder *decoder, uint32_t frame)
{
    decoder->has_stopped = !decoder->codec->seek(decoder->codec_data, frame);
    cir_byte_source_drop_pages(&decoder->source);
}
