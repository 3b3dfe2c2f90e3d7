// Copies an MP3 file's frames, and nothing else.
//
// The first may be a summary, the "Xing" and "LAME" tags. From that the decoder knows how much
// silence the encoder added at each end, and drops it.
#include "compile/sound/file.h"

enum {
    HEADER_SIZE = 4,
    SYNC_AND_LAYER_MASK = 0xffe6, // Of the header's first two bytes.
    SYNC_AND_LAYER_3 = 0xffe2,
    VERSION_RESERVED = 1,
    VERSION_1 = 3,
    MODE_MONO = 3,
    BIT_RATE_SHIFT = 12,
    IS_PADDED = 1 << 9,

    SURE_RUN = 3, // So many frames in a row are no accident.
    ID3V1_SIZE = 128,
    XING_FLAGS_AT = 4,
    XING_COUNT_AT = 8,
    XING_HAS_FRAME_COUNT = 1,
};

typedef struct Frame {
    uint32_t size; // 0: it is no frame.
    uint32_t rate;
    bool is_mono;
    uint32_t summary_at; // Past the side information.
} Frame;

static Frame frame_at(CirBytes bytes)
{
    static const uint32_t rates[4] = {44100, 48000, 32000};
    static const uint32_t rate_divisors[4] = {4, 1, 2, 1};
    static const uint32_t kilobits[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
    };
    static const uint32_t side_sizes[2][2] = {{17, 9}, {32, 17}};

    const uint32_t header = (uint32_t)cir_bytes_big_endian(bytes, 0, HEADER_SIZE);
    const uint32_t version = (header >> 19) & 3;
    const bool is_version_1 = version == VERSION_1;
    const uint32_t bit_rate = kilobits[is_version_1][(header >> BIT_RATE_SHIFT) & 15] * 1000;
    const uint32_t rate = rates[(header >> 10) & 3] / rate_divisors[version];
    if (((header >> 16) & SYNC_AND_LAYER_MASK) != SYNC_AND_LAYER_3 || version == VERSION_RESERVED ||
        bit_rate == 0 || rate == 0) {
        return (Frame){0};
    }

    const uint32_t sample_count = is_version_1 ? 1152 : 576;
    const bool is_mono = ((header >> 6) & 3) == MODE_MONO;
    return (Frame){
        .size = sample_count / 8 * bit_rate / rate + ((header & IS_PADDED) ? 1 : 0),
        .rate = rate,
        .is_mono = is_mono,
        .summary_at = HEADER_SIZE + side_sizes[is_version_1][is_mono],
    };
}

static bool is_like(Frame frame, Frame first)
{
    return frame.size > 0 && frame.rate == first.rate && frame.is_mono == first.is_mono;
}

static bool starts_run(CirBytes bytes)
{
    const Frame first = frame_at(bytes);
    for (uint32_t i = 0; i < SURE_RUN; i++) {
        const Frame frame = frame_at(bytes);
        if (!is_like(frame, first)) {
            return false;
        }
        bytes = cir_bytes_from(bytes, frame.size);
    }
    return true;
}

// Gives no bytes if there is none.
static CirBytes find_run(CirBytes bytes)
{
    while (bytes.size > 0 && (bytes.start[0] != 0xff || !starts_run(bytes))) {
        bytes = cir_bytes_from(bytes, 1);
    }
    return bytes;
}

// How many frames the summary says there are, or 0.
static uint64_t stated_count(CirBytes frames)
{
    const CirBytes xing = cir_bytes_from(frames, frame_at(frames).summary_at);
    const bool is_summary = cir_bytes_have(xing, 0, "Xing") || cir_bytes_have(xing, 0, "Info");
    const bool has_count = cir_bytes_big_endian(xing, XING_FLAGS_AT, 4) & XING_HAS_FRAME_COUNT;
    return is_summary && has_count ? cir_bytes_big_endian(xing, XING_COUNT_AT, 4) : 0;
}

// Files that were joined end to end have tags between their frames.
static CirBytes skip_tags(CirBytes bytes)
{
    return cir_skip_id3(cir_bytes_from(bytes, cir_bytes_have(bytes, 0, "TAG") ? ID3V1_SIZE : 0));
}

// Gives how many there were.
static uint64_t copy_frames(CirSoundFile *file, CirBytes rest, Frame first)
{
    uint64_t count = 0;
    for (Frame frame = frame_at(rest); is_like(frame, first); frame = frame_at(rest)) {
        if (frame.size > rest.size) {
            file->flaw = CIR_SOUND_FLAW_CUT_OFF;
            break;
        }

        // Damage that took the next header may have begun within this frame.
        const CirBytes next = skip_tags(cir_bytes_from(rest, frame.size));
        if (!is_like(frame_at(next), first) && find_run(next).size > 0) {
            file->flaw = CIR_SOUND_FLAW_DAMAGED;
            break;
        }

        cir_buffer_write(&file->tidied, rest.start, frame.size);
        count++;
        rest = next;
    }
    return count;
}

void cir_mp3_prepare(CirSoundFile *file)
{
    // A file that is cut off may be too short for a run.
    CirBytes rest = find_run(file->bytes);
    rest = rest.size > 0 ? rest : file->bytes;
    const Frame first = frame_at(rest);
    if (first.size == 0) {
        return;
    }

    const uint64_t count = copy_frames(file, rest, first);
    const uint64_t stated = stated_count(rest);
    if (count < stated && file->flaw == CIR_SOUND_FLAW_NONE) {
        file->flaw = CIR_SOUND_FLAW_CUT_OFF;
    }

    // Joined files have the first one's count, and a seek past that would miss its mark.
    const size_t count_at = first.summary_at + XING_COUNT_AT;
    if (stated > 0 && count > stated + 1 && count_at + 4 <= file->tidied.size) {
        cir_store_big_endian(file->tidied.bytes + count_at, count - 1, 4);
    }
    file->can_stream = count > 0;
}
