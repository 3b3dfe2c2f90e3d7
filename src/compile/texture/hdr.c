// Radiance pictures. stb_image reads these too, but it cannot tell that a file is cut off, and
// walking the runs to find that out is all but the whole of decoding them.
#include "compile/texture/half.h"
#include "compile/texture/image.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum {
    LINE_SIZE = 128,
    RUN = 128, // A count above this repeats one byte; any other copies that many.
    EXPONENT_BIAS = 128 + 8,
};

typedef struct HdrRead {
    const CirImageDecode *decode;
    size_t offset;
    bool is_bottom_up;
} HdrRead;

static size_t remaining(const HdrRead *read)
{
    return read->decode->size - read->offset;
}

// Keeps as much of the line as fits.
static bool read_line(HdrRead *read, char line[LINE_SIZE])
{
    size_t length = 0;
    while (remaining(read) > 0) {
        const char character = (char)read->decode->bytes[read->offset++];
        if (character == '\n') {
            line[length] = '\0';
            return true;
        }
        if (character != '\r' && length < LINE_SIZE - 1) {
            line[length++] = character;
        }
    }
    cir_image_fail_cut_off(read->decode);
    return false;
}

// Reads `axis` and the number after it, such as "-Y 512".
static bool read_side(const char **text, const char *axis, uint32_t *side)
{
    const size_t length = strlen(axis);
    if (strncmp(*text, axis, length) != 0 || !isdigit((unsigned char)(*text)[length])) {
        return false;
    }

    char *end = NULL;
    const unsigned long long number = strtoull(*text + length, &end, 10);
    *side = (uint32_t)CIR_MIN(number, UINT32_MAX);
    *text = end;
    return true;
}

static bool read_header(HdrRead *read, CirImage *shape)
{
    const CirImageDecode *decode = read->decode;
    char line[LINE_SIZE] = {0};
    do {
        if (!read_line(read, line)) {
            return false;
        }
        if (strncmp(line, "FORMAT=", 7) == 0 && strstr(line, "rle_rgbe") == NULL) {
            return cir_fail(decode->error, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(decode->path),
                            "the HDR image has \"%s\"; export it as RGBE", line);
        }
    } while (line[0] != '\0');

    if (!read_line(read, line)) {
        return false;
    }

    const char *text = line;
    read->is_bottom_up = line[0] == '+';
    if (!read_side(&text, read->is_bottom_up ? "+Y " : "-Y ", &shape->height) ||
        !read_side(&text, " +X ", &shape->width)) {
        return cir_image_fail_damaged(decode, "its size is not of the form \"-Y 512 +X 1024\"");
    }
    return true;
}

// Fills every fourth byte from `channel` on.
static bool read_runs(HdrRead *read, uint8_t *channel, uint32_t width)
{
    for (uint32_t x = 0; x < width;) {
        if (remaining(read) == 0) {
            return cir_image_fail_cut_off(read->decode);
        }

        const uint8_t *packet = read->decode->bytes + read->offset;
        const bool is_run = packet[0] > RUN;
        const uint32_t count = is_run ? packet[0] - RUN : packet[0];
        const size_t packet_size = 1 + (is_run ? 1 : count);
        if (count == 0 || count > width - x) {
            return cir_image_fail_damaged(read->decode, "a run does not fit its row");
        }
        if (packet_size > remaining(read)) {
            return cir_image_fail_cut_off(read->decode);
        }

        for (uint32_t i = 0; i < count; i++) {
            channel[(x + i) * 4] = packet[is_run ? 1 : 1 + i];
        }
        read->offset += packet_size;
        x += count;
    }
    return true;
}

static bool read_row(HdrRead *read, uint8_t *row, uint32_t width)
{
    const uint8_t *start = read->decode->bytes + read->offset;
    const bool has_runs = width >= 8 && remaining(read) >= 4 && start[0] == 2 && start[1] == 2 &&
                          (uint32_t)(start[2] << 8 | start[3]) == width;
    if (has_runs) {
        read->offset += 4;
        return read_runs(read, row, width) && read_runs(read, row + 1, width) &&
               read_runs(read, row + 2, width) && read_runs(read, row + 3, width);
    }

    const size_t size = (size_t)width * 4;
    if (size > remaining(read)) {
        return cir_image_fail_cut_off(read->decode);
    }
    memcpy(row, start, size);
    read->offset += size;
    return true;
}

static void convert_row(const uint8_t *row, uint32_t width, uint16_t *halves)
{
    for (size_t pixel = 0; pixel < (size_t)width * 4; pixel += 4) {
        const int exponent = row[pixel + 3];
        const float scale = exponent == 0 ? 0 : ldexpf(1, exponent - EXPONENT_BIAS);
        for (size_t channel = 0; channel < 3; channel++) {
            halves[pixel + channel] = cir_half_from_float((float)row[pixel + channel] * scale);
        }
        halves[pixel + 3] = CIR_HALF_ONE;
    }
}

bool cir_image_decode_hdr(const CirImageDecode *decode)
{
    HdrRead read = {.decode = decode};
    CirImage shape = {.format = CIR_PIXEL_R16G16B16A16F};
    if (!read_header(&read, &shape) || !cir_image_allocate(decode, shape)) {
        return false;
    }

    uint8_t *row = CIR_ARENA_NEW(decode->arena, uint8_t, shape.width * 4);
    if (row == NULL) {
        return cir_fail_memory(decode->error);
    }

    uint16_t *halves = (uint16_t *)decode->image->pixels;
    for (size_t y = 0; y < shape.height; y++) {
        if (!read_row(&read, row, shape.width)) {
            return false;
        }

        const size_t image_y = read.is_bottom_up ? shape.height - 1 - y : y;
        convert_row(row, shape.width, halves + image_y * shape.width * 4);
    }
    return true;
}
