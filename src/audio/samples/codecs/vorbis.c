// Ogg Vorbis, by libvorbisfile.
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <string.h>
#include <vorbis/vorbisfile.h>

#include "audio/samples/codecs/codec.h"
#include "platform/library.h"

// Past the first page's header, and its table of one segment.
enum {
    FIRST_PACKET_AT = 28
};

// Named without their prefix, `ov_`.
#define FUNCTIONS(FUNCTION)                                                                        \
    FUNCTION(clear)                                                                                \
    FUNCTION(info)                                                                                 \
    FUNCTION(open_callbacks)                                                                       \
    FUNCTION(pcm_seek)                                                                             \
    FUNCTION(read_float)

#define MEMBER(name) __typeof__(ov_##name) *name;
#define LOOK_UP(name) is_whole &= CIR_LIBRARY_BIND(library, vorbis->name, "ov_" #name);

typedef struct Vorbis {
    FUNCTIONS(MEMBER)
    OggVorbis_File file;
    bool is_open;
    uint32_t channel_count;
} Vorbis;

static bool matches(const CirByteSource *source)
{
    static const char mark[] = "\1vorbis";
    return source->size >= FIRST_PACKET_AT + strlen(mark) &&
           memcmp(source->bytes, "OggS", 4) == 0 &&
           memcmp(source->bytes + FIRST_PACKET_AT, mark, strlen(mark)) == 0;
}

static bool load_functions(Vorbis *vorbis, CirLibrary *library)
{
    bool is_whole = true;
    FUNCTIONS(LOOK_UP)
    return is_whole;
}

static bool load(void *data, CirError *error)
{
    CirError cause = {.message = "the one installed is too old"};
    CirLibrary *library = cir_library_open("vorbisfile", 3, &cause);
    return (library != NULL && load_functions(data, library)) ||
           cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                    "Vorbis files need libvorbisfile; install the package 'libvorbisfile3' (%s)",
                    cause.message);
}

static size_t read_source(void *bytes, size_t size, size_t count, void *source)
{
    return (size_t)cir_byte_source_read(source, bytes, (int64_t)(size * count)) / size;
}

static int seek_source(void *source, ogg_int64_t offset, int whence)
{
    return cir_byte_source_seek(source, offset, whence) < 0 ? -1 : 0;
}

static long source_position(void *source)
{
    return ((const CirByteSource *)source)->position;
}

static bool open_file(void *data, CirByteSource *source, CirCodecInfo *info)
{
    Vorbis *vorbis = data;
    const ov_callbacks access = {read_source, seek_source, NULL, source_position};
    vorbis->is_open = vorbis->open_callbacks(source, &vorbis->file, NULL, 0, access) == 0;
    if (!vorbis->is_open) {
        return false;
    }

    const vorbis_info *found = vorbis->info(&vorbis->file, 0);
    vorbis->channel_count = (uint32_t)found->channels;
    *info = (CirCodecInfo){CIR_SOUND_FORMAT_VORBIS, (uint32_t)found->rate, vorbis->channel_count};
    return true;
}

static void close_file(void *data)
{
    Vorbis *vorbis = data;
    if (vorbis->is_open) {
        vorbis->clear(&vorbis->file);
    }
}

static uint32_t read_frames(void *data, float *levels, uint32_t frame_count)
{
    Vorbis *vorbis = data;
    uint32_t done = 0;
    while (done < frame_count) {
        float **channels = NULL;
        int link = 0;
        const long count =
            vorbis->read_float(&vorbis->file, &channels, (int)(frame_count - done), &link);

        // A second stream in the chain could have other channels.
        if (count <= 0 || link != 0) {
            break;
        }

        for (long frame = 0; frame < count; frame++) {
            for (uint32_t i = 0; i < vorbis->channel_count; i++) {
                *levels++ = channels[i][frame];
            }
        }
        done += (uint32_t)count;
    }
    return done;
}

static bool seek_frame(void *data, uint32_t frame)
{
    Vorbis *vorbis = data;
    return vorbis->pcm_seek(&vorbis->file, frame) == 0;
}

const CirCodec cir_vorbis_codec = {
    .size = sizeof(Vorbis),
    .matches = matches,
    .load = load,
    .open = open_file,
    .close = close_file,
    .read = read_frames,
    .seek = seek_frame,
};
