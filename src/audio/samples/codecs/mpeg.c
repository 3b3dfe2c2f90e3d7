// MP3, and the two layers before it, by libmpg123.
#include <mpg123.h>
#include <stdio.h>

#include "audio/samples/codecs/codec.h"
#include "platform/library.h"

// A frame's data may start in earlier frames, so a seek decodes these first. They cover the
// furthest that it can reach back at the lowest bit rate, which a silence has.
enum {
    LOWEST_VERSION_1_RATE = 32000,
    VERSION_1_LEAD_IN = 12,
    VERSION_2_LEAD_IN = 96,
};

// Named without their prefix, `mpg123_`.
#define FUNCTIONS(FUNCTION)                                                                        \
    FUNCTION(delete)                                                                               \
    FUNCTION(format)                                                                               \
    FUNCTION(format_none)                                                                          \
    FUNCTION(getformat)                                                                            \
    FUNCTION(new)                                                                                  \
    FUNCTION(open_handle)                                                                          \
    FUNCTION(param)                                                                                \
    FUNCTION(read)                                                                                 \
    FUNCTION(replace_reader_handle)                                                                \
    FUNCTION(seek)

#define MEMBER(name) __typeof__(mpg123_##name) *name;
#define LOOK_UP(name) is_whole &= CIR_LIBRARY_BIND(library, mpeg->name, "mpg123_" #name);

typedef struct Mpeg {
    FUNCTIONS(MEMBER)
    mpg123_handle *handle;
    uint32_t channel_count;
} Mpeg;

static bool load_functions(Mpeg *mpeg, CirLibrary *library)
{
    bool is_whole = true;
    FUNCTIONS(LOOK_UP)
    return is_whole;
}

static bool load(void *data, CirError *error)
{
    CirError cause = {.message = "the one installed is too old"};
    CirLibrary *library = cir_library_open("mpg123", 0, &cause);
    return (library != NULL && load_functions(data, library)) ||
           cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                    "MP3 files need libmpg123; install the package 'libmpg123-0' (%s)",
                    cause.message);
}

static bool matches(const CirByteSource *source)
{
    return source->size >= 2 && source->bytes[0] == 0xff && source->bytes[1] >= 0xe0;
}

static mpg123_ssize_t read_source(void *source, void *bytes, size_t size)
{
    return cir_byte_source_read(source, bytes, (int64_t)size);
}

static off_t seek_source(void *source, off_t offset, int whence)
{
    return cir_byte_source_seek(source, offset, whence);
}

static bool open_file(void *data, CirByteSource *source, CirCodecInfo *info)
{
    Mpeg *mpeg = data;
    mpg123_handle *handle = mpeg->new (NULL, NULL);
    mpeg->handle = handle;
    if (handle == NULL) {
        return false;
    }

    // Looking for frames in what is not one would turn damage into noise.
    const long flags = MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT | MPG123_NO_RESYNC;
    mpeg->param(handle, MPG123_FLAGS, flags, 0);
    mpeg->replace_reader_handle(handle, read_source, seek_source, NULL);

    long rate = 0;
    int channel_count = 0;
    int encoding = 0;
    if (mpeg->open_handle(handle, source) != MPG123_OK ||
        mpeg->getformat(handle, &rate, &channel_count, &encoding) != MPG123_OK ||
        encoding != MPG123_ENC_FLOAT_32) {
        return false;
    }
    mpeg->channel_count = (uint32_t)channel_count;
    *info = (CirCodecInfo){CIR_SOUND_FORMAT_MP3, (uint32_t)rate, mpeg->channel_count};

    // So that no later frame can change them.
    mpeg->format_none(handle);
    mpeg->format(handle, rate, channel_count, encoding);
    mpeg->param(handle, MPG123_PREFRAMES,
                rate < LOWEST_VERSION_1_RATE ? VERSION_2_LEAD_IN : VERSION_1_LEAD_IN, 0);
    return true;
}

static void close_file(void *data)
{
    Mpeg *mpeg = data;
    if (mpeg->handle != NULL) {
        mpeg->delete (mpeg->handle);
    }
}

static uint32_t read_frames(void *data, float *levels, uint32_t frame_count)
{
    Mpeg *mpeg = data;
    const size_t frame_size = mpeg->channel_count * sizeof *levels;
    size_t size = 0;
    mpeg->read(mpeg->handle, levels, frame_count * frame_size, &size);
    return (uint32_t)(size / frame_size);
}

static bool seek_frame(void *data, uint32_t frame)
{
    Mpeg *mpeg = data;
    return mpeg->seek(mpeg->handle, frame, SEEK_SET) == frame;
}

const CirCodec cir_mpeg_codec = {
    .size = sizeof(Mpeg),
    .matches = matches,
    .load = load,
    .open = open_file,
    .close = close_file,
    .read = read_frames,
    .seek = seek_frame,
};
