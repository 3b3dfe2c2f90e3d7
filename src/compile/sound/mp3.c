// Copies an MP3 file's frames, behind a new summary frame: the "Xing" and "LAME" tags.
//
// A decoder believes that summary. Without one it guesses the length from the first bit rate, and
// stops there. With it, it also drops the silence that the encoder added at each end.
#include <string.h>

#include "compile/sound/file.h"

enum {
    HEADER_SIZE = 4,
    SYNC_AND_LAYER_MASK = 0xffe6, // Of the header's first two bytes.
    SYNC_AND_LAYER_3 = 0xffe2,
    VERSION_RESERVED = 1,
    VERSION_1 = 3,
    MODE_MONO = 3,
    NO_CHECKSUM = 1 << 16,
    BIT_RATE_SHIFT = 12,
    HIGHEST_BIT_RATE = 14,
    IS_PADDED = 1 << 9,

    SURE_RUN = 3, // So many frames in a row are no accident.
    ID3V1_SIZE = 128,
    VBRI_AT = 36,

    XING_FIELDS_AT = 8,
    XING_HAS_FRAME_COUNT = 1,
    LAME_GAPS_AT = 21,
    GAP_BITS = 12,
};

typedef struct Frame {
    uint32_t header;
    uint32_t size; // 0: it is no frame.
    uint32_t rate;
    bool is_mono;
    uint32_t summary_at; // Past the side information.
} Frame;

typedef struct Summary {
    uint64_t frame_count; // 0: unknown.
    uint64_t delay;       // Samples added before the sound.
    uint64_t padding;     // And after it.
} Summary;

static Frame describe_frame(uint32_t header)
{
    static const uint32_t rates[4] = {44100, 48000, 32000};
    static const uint32_t rate_divisors[4] = {4, 1, 2, 1};
    static const uint32_t kilobits[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
    };
    static const uint32_t side_sizes[2][2] = {{17, 9}, {32, 17}};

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
        .header = header,
        .size = sample_count / 8 * bit_rate / rate + ((header & IS_PADDED) ? 1 : 0),
        .rate = rate,
        .is_mono = is_mono,
        .summary_at = HEADER_SIZE + side_sizes[is_version_1][is_mono],
    };
}

static Frame frame_at(CirBytes bytes)
{
    return describe_frame((uint32_t)cir_bytes_big_endian(bytes, 0, HEADER_SIZE));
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

// Takes the first frame away if it is a summary, and holds no sound.
static Summary take_summary(CirBytes *rest)
{
    const Frame frame = frame_at(*rest);
    const CirBytes whole = {rest->start, CIR_MIN(frame.size, rest->size)};
    const CirBytes xing = cir_bytes_from(whole, frame.summary_at);
    const bool has_xing = cir_bytes_have(xing, 0, "Xing") || cir_bytes_have(xing, 0, "Info");
    if (has_xing || cir_bytes_have(whole, VBRI_AT, "VBRI")) {
        *rest = cir_bytes_from(*rest, frame.size);
    }
    if (!has_xing) {
        return (Summary){0};
    }

    // The counts of frames and of bytes, a table for seeking, and a quality. Each has a flag.
    static const uint32_t field_sizes[] = {4, 4, 100, 4};
    const uint64_t flags = cir_bytes_big_endian(xing, 4, 4);
    CirBytes lame = cir_bytes_from(xing, XING_FIELDS_AT);
    for (uint32_t i = 0; i < CIR_COUNT(field_sizes); i++) {
        lame = cir_bytes_from(lame, ((flags >> i) & 1) ? field_sizes[i] : 0);
    }

    const bool has_count = flags & XING_HAS_FRAME_COUNT;
    const bool has_lame = lame.size > 0 && lame.start[0] != 0;
    const uint64_t gaps = has_lame ? cir_bytes_big_endian(lame, LAME_GAPS_AT, 3) : 0;
    return (Summary){
        .frame_count = has_count ? cir_bytes_big_endian(xing, XING_FIELDS_AT, 4) : 0,
        .delay = gaps >> GAP_BITS,
        .padding = gaps & ((1 << GAP_BITS) - 1),
    };
}

// At the highest bit rate there is always room for it.
static Frame summary_frame(Frame first)
{
    const uint32_t kept = first.header & ~(15U << BIT_RATE_SHIFT) & ~(uint32_t)IS_PADDED;
    return describe_frame(kept | NO_CHECKSUM | HIGHEST_BIT_RATE << BIT_RATE_SHIFT);
}

static void write_summary(uint8_t *bytes, Frame frame, Summary summary)
{
    static const uint8_t xing_mark[] = {'X', 'i', 'n', 'g', 0, 0, 0, XING_HAS_FRAME_COUNT};
    static const uint8_t lame_mark[] = {'L', 'A', 'M', 'E', '3', '.', '1', '0', '0'};
    uint8_t *xing = bytes + frame.summary_at;
    uint8_t *lame = xing + XING_FIELDS_AT + 4;

    cir_store_big_endian(bytes, frame.header, HEADER_SIZE);
    memcpy(xing, xing_mark, sizeof xing_mark);
    cir_store_big_endian(xing + XING_FIELDS_AT, summary.frame_count, 4);
    memcpy(lame, lame_mark, sizeof lame_mark);
    cir_store_big_endian(lame + LAME_GAPS_AT, summary.delay << GAP_BITS | summary.padding, 3);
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

    Summary summary = take_summary(&rest);
    const Frame leader = summary_frame(first);
    cir_buffer_extend(&file->tidied, leader.size);
    const uint64_t frame_count = copy_frames(file, rest, first);
    if (file->tidied.failed) {
        return;
    }

    // Some encoders count the summary as a frame.
    if (frame_count + 1 < summary.frame_count && file->flaw == CIR_SOUND_FLAW_NONE) {
        file->flaw = CIR_SOUND_FLAW_CUT_OFF;
    }
    summary.padding = file->flaw == CIR_SOUND_FLAW_NONE ? summary.padding : 0;
    summary.frame_count = frame_count;
    write_summary(file->tidied.bytes, leader, summary);
    file->can_stream = true;
}
