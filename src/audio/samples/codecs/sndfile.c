#include "audio/samples/codecs/sndfile.h"

#include "audio/samples/codecs/codec.h"
#include "platform/library.h"

typedef struct Reader {
    CirSndfile sndfile;
    SNDFILE *file;
    bool has_met_damage;
} Reader;

#define LOOK_UP(name) is_whole &= CIR_LIBRARY_BIND(library, sndfile->name, "sf_" #name);

static bool load_functions(CirSndfile *sndfile, CirLibrary *library)
{
    bool is_whole = true;
    CIR_SNDFILE_FUNCTIONS(LOOK_UP)
    return is_whole;
}

bool cir_sndfile_load(CirSndfile *sndfile, CirError *error)
{
    CirError cause = {.message = "the one installed is too old"};
    CirLibrary *library = cir_library_open("sndfile", 1, &cause);
    return (library != NULL && load_functions(sndfile, library)) ||
           cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                    "sound files need libsndfile; install the package 'libsndfile1' (%s)",
                    cause.message);
}

static bool load(void *data, CirError *error)
{
    Reader *reader = data;
    return cir_sndfile_load(&reader->sndfile, error);
}

static sf_count_t source_size(void *source)
{
    return (sf_count_t)((const CirByteSource *)source)->size;
}

static sf_count_t source_position(void *source)
{
    return ((const CirByteSource *)source)->position;
}

static sf_count_t seek_source(sf_count_t offset, int whence, void *source)
{
    return cir_byte_source_seek(source, offset, whence);
}

static sf_count_t read_source(void *bytes, sf_count_t wanted, void *source)
{
    return cir_byte_source_read(source, bytes, wanted);
}

static CirSoundFormat format_of(const SF_INFO *info)
{
    switch (info->format & SF_FORMAT_TYPEMASK) {
    case SF_FORMAT_WAV:
    case SF_FORMAT_WAVEX:
    case SF_FORMAT_RF64:
        return CIR_SOUND_FORMAT_WAV;
    case SF_FORMAT_OGG:
        return CIR_SOUND_FORMAT_OPUS;
    case SF_FORMAT_FLAC:
        return CIR_SOUND_FORMAT_FLAC;
    default:
        return CIR_SOUND_FORMAT_OTHER;
    }
}

static bool open_file(void *data, CirByteSource *source, CirCodecInfo *info)
{
    Reader *reader = data;
    SF_VIRTUAL_IO access = {
        .get_filelen = source_size,
        .seek = seek_source,
        .read = read_source,
        .tell = source_position,
    };
    SF_INFO found = {0};
    reader->file = reader->sndfile.open_virtual(&access, SFM_READ, &found, source);
    if (reader->file == NULL) {
        return false;
    }

    *info = (CirCodecInfo){format_of(&found), (uint32_t)found.samplerate, (uint32_t)found.channels};
    if (info->format == CIR_SOUND_FORMAT_FLAC && found.frames != SF_COUNT_MAX) {
        info->stated_frame_count = (uint64_t)found.frames;
    }
    if (info->channel_count <= CIR_SOUND_MOST_CHANNELS) {
        reader->sndfile.command(reader->file, SFC_GET_CHANNEL_MAP_INFO, info->speakers,
                                (int)(info->channel_count * sizeof info->speakers[0]));
    }
    return true;
}

static void close_file(void *data)
{
    Reader *reader = data;
    if (reader->file != NULL) {
        reader->sndfile.close(reader->file);
    }
}

// Floats, since libsndfile's own integers wrap round where a file goes past full scale.
static uint32_t read_frames(void *data, float *levels, uint32_t frame_count)
{
    Reader *reader = data;
    if (reader->has_met_damage) {
        return 0;
    }

    const sf_count_t count = reader->sndfile.readf_float(reader->file, levels, frame_count);
    reader->has_met_damage = reader->sndfile.error(reader->file) != SF_ERR_NO_ERROR;
    return (uint32_t)CIR_MAX(count, 0);
}

static bool seek_frame(void *data, uint32_t frame)
{
    Reader *reader = data;
    reader->has_met_damage = false;
    return reader->sndfile.seek(reader->file, frame, SF_SEEK_SET) == frame;
}

const CirCodec cir_sndfile_codec = {
    .size = sizeof(Reader),
    .load = load,
    .open = open_file,
    .close = close_file,
    .read = read_frames,
    .seek = seek_frame,
};
