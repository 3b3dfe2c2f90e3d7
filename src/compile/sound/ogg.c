// Copies an Ogg file's first Vorbis or Opus stream, with no comments (RFC 3533 and RFC 7845).
#include <string.h>

#include "compile/sound/file.h"

enum {
    FLAGS_AT = 5,
    GRANULE_AT = 6,
    SERIAL_AT = 14,
    SEQUENCE_AT = 18,
    CHECKSUM_AT = 22,
    SEGMENT_COUNT_AT = 26,
    PAGE_HEADER_SIZE = 27,

    CONTINUES_PACKET = 1,
    STARTS_STREAM = 2,
    ENDS_STREAM = 4,

    FULL_SEGMENT = 255, // A shorter one ends its packet.
    MOST_SEGMENTS = 255,
    CHECKSUM_POLYNOMIAL = 0x04c11db7,
};

// The granule position of a page on which no packet ends.
#define NO_GRANULE UINT64_MAX

typedef struct Codec {
    const char *mark;         // Starts the first packet.
    const char *comment_mark; // Starts the second.
    bool has_framing_bit;     // After the comments.
    uint32_t header_count;
    uint32_t loop_rate;
} Codec;

static const Codec codecs[] = {
    {"\1vorbis", "\3vorbis", .has_framing_bit = true, .header_count = 3},
    {"OpusHead", "OpusTags", .header_count = 2, .loop_rate = 48000},
};

typedef struct Page {
    uint32_t flags;
    uint64_t granule;
    uint32_t serial;
    CirBytes segments; // The size of each.
    CirBytes body;
} Page;

typedef struct Copier {
    CirSoundFile *file;
    uint32_t checksum_table[256];

    const Codec *codec; // NULL until a stream is found.
    uint32_t serial;
    uint32_t header_count; // Read so far.
    CirBuffer packet;      // The header that is being read.

    uint32_t page_count; // Written so far.
    size_t last_start;   // Of the last page on which a packet ends.
    size_t last_end;
} Copier;

static void fill_checksum_table(uint32_t *table)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t sum = byte << 24;
        for (uint32_t bit = 0; bit < 8; bit++) {
            sum = (sum << 1) ^ ((sum >> 31) * CHECKSUM_POLYNOMIAL);
        }
        table[byte] = sum;
    }
}

// Its own four bytes count as zeros.
static uint32_t checksum(const Copier *copier, const uint8_t *page, size_t size)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        const uint8_t byte = i >= CHECKSUM_AT && i < CHECKSUM_AT + 4 ? 0 : page[i];
        sum = (sum << 8) ^ copier->checksum_table[(sum >> 24) ^ byte];
    }
    return sum;
}

static CirSoundFlaw take_page(const Copier *copier, CirBytes *rest, Page *page)
{
    if (rest->size < PAGE_HEADER_SIZE) {
        return CIR_SOUND_FLAW_CUT_OFF;
    }
    if (!cir_bytes_have(*rest, 0, "OggS")) {
        return CIR_SOUND_FLAW_DAMAGED;
    }

    const size_t segment_count = rest->start[SEGMENT_COUNT_AT];
    const size_t header_size = PAGE_HEADER_SIZE + segment_count;
    size_t size = header_size;
    for (size_t i = PAGE_HEADER_SIZE; i < CIR_MIN(header_size, rest->size); i++) {
        size += rest->start[i];
    }
    if (size > rest->size) {
        return CIR_SOUND_FLAW_CUT_OFF;
    }
    if (checksum(copier, rest->start, size) != cir_bytes_little_endian(*rest, CHECKSUM_AT, 4)) {
        return CIR_SOUND_FLAW_DAMAGED;
    }

    *page = (Page){
        .flags = rest->start[FLAGS_AT],
        .granule = cir_bytes_little_endian(*rest, GRANULE_AT, 8),
        .serial = (uint32_t)cir_bytes_little_endian(*rest, SERIAL_AT, 4),
        .segments = {rest->start + PAGE_HEADER_SIZE, segment_count},
        .body = {rest->start + header_size, size - header_size},
    };
    *rest = cir_bytes_from(*rest, size);
    return CIR_SOUND_FLAW_NONE;
}

static void seal_page(const Copier *copier, size_t start, size_t end)
{
    uint8_t *page = copier->file->tidied.bytes + start;
    cir_store_little_endian(page + CHECKSUM_AT, checksum(copier, page, end - start), 4);
}

static void write_page(Copier *copier, const Page *page)
{
    uint8_t header[PAGE_HEADER_SIZE] = "OggS";
    header[FLAGS_AT] = (uint8_t)(page->flags | (copier->page_count == 0 ? STARTS_STREAM : 0));
    cir_store_little_endian(header + GRANULE_AT, page->granule, 8);
    cir_store_little_endian(header + SERIAL_AT, copier->serial, 4);
    cir_store_little_endian(header + SEQUENCE_AT, copier->page_count++, 4);
    header[SEGMENT_COUNT_AT] = (uint8_t)page->segments.size;

    CirBuffer *output = &copier->file->tidied;
    const size_t start = output->size;
    cir_buffer_write(output, header, sizeof header);
    cir_buffer_write(output, page->segments.start, page->segments.size);
    cir_buffer_write(output, page->body.start, page->body.size);
    if (output->failed) {
        return;
    }

    seal_page(copier, start, output->size);
    if (page->granule != NO_GRANULE) {
        copier->last_start = start;
        copier->last_end = output->size;
    }
}

// On pages of its own.
static void write_header_packet(Copier *copier, CirBytes packet)
{
    uint8_t segments[MOST_SEGMENTS];
    memset(segments, FULL_SEGMENT, sizeof segments);
    Page page = {.granule = NO_GRANULE, .segments = {segments, MOST_SEGMENTS}};

    const size_t page_capacity = (size_t)MOST_SEGMENTS * FULL_SEGMENT;
    while (packet.size >= page_capacity) {
        page.body = (CirBytes){packet.start, page_capacity};
        write_page(copier, &page);
        page.flags = CONTINUES_PACKET;
        packet = cir_bytes_from(packet, page_capacity);
    }

    page.granule = 0;
    page.segments.size = packet.size / FULL_SEGMENT + 1;
    segments[page.segments.size - 1] = (uint8_t)(packet.size % FULL_SEGMENT);
    page.body = packet;
    write_page(copier, &page);
}

static void replace_comments(Copier *copier, CirBytes packet)
{
    const Codec *codec = copier->codec;
    const size_t mark_size = strlen(codec->comment_mark);
    cir_comments_read_loop(cir_bytes_from(packet, mark_size), &copier->file->loop);
    copier->file->loop.rate = codec->loop_rate;

    // The encoder's name and the number of comments. libsndfile refuses a name of no length.
    static const uint8_t nothing[] = {1, 0, 0, 0, '-', 0, 0, 0, 0};
    cir_buffer_clear(&copier->packet);
    cir_buffer_write_text(&copier->packet, codec->comment_mark);
    cir_buffer_write(&copier->packet, nothing, sizeof nothing);
    cir_buffer_write_text(&copier->packet, codec->has_framing_bit ? "\1" : "");
}

static void finish_header(Copier *copier)
{
    CirBuffer *packet = &copier->packet;
    if (++copier->header_count == 2) {
        replace_comments(copier, (CirBytes){packet->bytes, packet->size});
    }

    write_header_packet(copier, (CirBytes){packet->bytes, packet->size});
    copier->file->tidied.failed |= packet->failed;
    cir_buffer_clear(packet);
}

static void copy_page(Copier *copier, Page page)
{
    while (copier->header_count < copier->codec->header_count && page.segments.size > 0) {
        const size_t size = page.segments.start[0];
        cir_buffer_write(&copier->packet, page.body.start, size);
        page.segments = cir_bytes_from(page.segments, 1);
        page.body = cir_bytes_from(page.body, size);
        page.flags = 0;

        if (copier->packet.failed) {
            copier->file->tidied.failed = true;
            return;
        }
        if (size < FULL_SEGMENT) {
            finish_header(copier);
        }
    }

    if (page.segments.size > 0) {
        write_page(copier, &page);
    }
}

static void look_for_stream(Copier *copier, const Page *page)
{
    for (uint32_t i = 0; i < CIR_COUNT(codecs); i++) {
        if ((page->flags & STARTS_STREAM) && cir_bytes_have(page->body, 0, codecs[i].mark)) {
            copier->codec = &codecs[i];
            copier->serial = page->serial;
        }
    }
}

// Streams that are mixed with ours, such as a video's, all start before any of them ends.
static bool starts_another_stream(const Copier *copier, CirBytes rest)
{
    Page page;
    return take_page(copier, &rest, &page) == CIR_SOUND_FLAW_NONE && (page.flags & STARTS_STREAM);
}

static CirSoundFlaw copy_stream(Copier *copier)
{
    CirBytes rest = copier->file->bytes;
    for (;;) {
        Page page;
        const CirSoundFlaw flaw = take_page(copier, &rest, &page);
        if (flaw != CIR_SOUND_FLAW_NONE) {
            return flaw;
        }

        if (copier->codec == NULL) {
            look_for_stream(copier, &page);
        }
        if (copier->codec == NULL || page.serial != copier->serial) {
            continue;
        }

        copy_page(copier, page);
        if (page.flags & ENDS_STREAM) {
            return starts_another_stream(copier, rest) ? CIR_SOUND_FLAW_CHAINED
                                                       : CIR_SOUND_FLAW_NONE;
        }
    }
}

bool cir_ogg_prepare(CirSoundFile *file, CirError *error)
{
    Copier copier = {.file = file, .packet = {.heap = file->tidied.heap}};
    fill_checksum_table(copier.checksum_table);
    file->flaw = copy_stream(&copier);
    cir_buffer_free(&copier.packet);

    if (file->tidied.failed) {
        return cir_fail_memory(error);
    }
    if (copier.codec == NULL || copier.header_count < copier.codec->header_count) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "this Ogg file holds no Vorbis or Opus sound, or it is cut off or damaged; "
                        "save it again as one of those");
    }

    file->tidied.size = copier.last_end;
    file->tidied.bytes[copier.last_start + FLAGS_AT] |= ENDS_STREAM;
    seal_page(&copier, copier.last_start, copier.last_end);
    file->can_stream = true;
    return true;
}
