// audio/samples/codecs/codec.h: what each decoding library is made to look like.
//
// libsndfile reads all that the other two do not claim. It could read those as well, through the
// same libraries, but its seeks in them miss their mark, which a loop would make heard.
#pragma once

#include "audio/samples/codecs/source.h"
#include "audio/samples/sound.h"

typedef struct CirCodecInfo {
    CirSoundFormat format;
    uint32_t rate;
    uint32_t channel_count;
    uint64_t stated_frame_count;           // Where a shortfall would show damage. Otherwise 0.
    int speakers[CIR_SOUND_MOST_CHANNELS]; // SF_CHANNEL_MAP_ values, or zeros.
} CirCodecInfo;

typedef struct CirCodec {
    size_t size;                                  // Of its data, which starts as zeros.
    bool (*matches)(const CirByteSource *source); // NULL: any.

    // Loads the library, unless that has been done.
    bool (*load)(void *data, CirError *error);

    // `close` is also called after either of these two has failed.
    bool (*open)(void *data, CirByteSource *source, CirCodecInfo *info);
    void (*close)(void *data);

    // Writes a frame's channels side by side. Gives fewer frames only at the end, or at damage.
    uint32_t (*read)(void *data, float *levels, uint32_t frame_count);
    bool (*seek)(void *data, uint32_t frame);
} CirCodec;

extern const CirCodec cir_mpeg_codec;
extern const CirCodec cir_vorbis_codec;
extern const CirCodec cir_sndfile_codec;
