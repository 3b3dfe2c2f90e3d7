#include "compile/map/textures/indexed.h"

#include <string.h>

#include "compile/map/words.h"
#include "compile/texture/image.h"

enum {
    WAD_HEADER_SIZE = 12,
    WAD_AT_COUNT = 4,
    WAD_AT_DIRECTORY = 8,

    ENTRY_SIZE = 32,
    ENTRY_AT_SIZE = 4,
    ENTRY_AT_TYPE = 12,
    ENTRY_AT_COMPRESSION = 13,
    ENTRY_AT_NAME = 16,
    NAME_SIZE = 16,

    TYPE_PALETTE = 0x40,
    TYPE_HALF_LIFE_TEXTURE = 0x43,
    TYPE_QUAKE_TEXTURE = 0x44,

    // Both kinds of image have a name, and then a width, a height and the offsets of four levels.
    WAL_AT_WIDTH = 32,
    WAL_AT_FLAGS = 88,
    WAL_HEADER_SIZE = 100,
    LEVELS_HEADER_SIZE = 24,
    LARGEST_SIDE = 8192,
};

static uint32_t word_at(const uint8_t *bytes)
{
    return cir_little_endian(bytes, 4);
}

static bool is_within(size_t size, uint64_t offset, uint64_t length)
{
    return offset <= size && length <= size - offset;
}

static bool read_first_level(const uint8_t *bytes, size_t size, size_t at_width,
                             CirIndexedImage *image)
{
    if (!is_within(size, at_width, LEVELS_HEADER_SIZE)) {
        return false;
    }

    const uint32_t width = word_at(bytes + at_width);
    const uint32_t height = word_at(bytes + at_width + 4);
    const uint32_t offset = word_at(bytes + at_width + 8);
    const bool has_size = width > 0 && height > 0 && CIR_MAX(width, height) <= LARGEST_SIDE;
    if (!has_size || offset == 0 || !is_within(size, offset, (uint64_t)width * height)) {
        return false;
    }

    *image = (CirIndexedImage){width, height, bytes + offset};
    return true;
}

bool cir_wad_open(CirSource file, CirWad *wad, CirError *error)
{
    const uint8_t *bytes = (const uint8_t *)file.bytes;
    if (file.size < 4 || (memcmp(bytes, "WAD2", 4) != 0 && memcmp(bytes, "WAD3", 4) != 0)) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(file.path),
                        "this is not a WAD2 or WAD3 file of textures, or its start is damaged");
    }
    if (file.size < WAD_HEADER_SIZE ||
        !is_within(file.size, word_at(bytes + WAD_AT_DIRECTORY),
                   (uint64_t)word_at(bytes + WAD_AT_COUNT) * ENTRY_SIZE)) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(file.path),
                        "the WAD file is cut off after %zu bytes; copy it again", file.size);
    }

    *wad = (CirWad){file, bytes + word_at(bytes + WAD_AT_DIRECTORY), word_at(bytes + WAD_AT_COUNT)};
    for (uint32_t i = 0; i < wad->count; i++) {
        const uint8_t *entry = wad->directory + (size_t)i * ENTRY_SIZE;
        if (entry[ENTRY_AT_TYPE] == TYPE_PALETTE &&
            word_at(entry + ENTRY_AT_SIZE) == CIR_PALETTE_SIZE &&
            is_within(file.size, word_at(entry), CIR_PALETTE_SIZE)) {
            wad->palette = bytes + word_at(entry);
        }
    }
    return true;
}

// Half-Life's palette follows the smallest level and a count of two bytes.
static bool read_own_palette(const uint8_t *bytes, size_t size, CirIndexedImage *image)
{
    const uint64_t smallest = word_at(bytes + NAME_SIZE + LEVELS_HEADER_SIZE - 4);
    const uint64_t offset = smallest + (uint64_t)(image->width / 8) * (image->height / 8) + 2;
    if (!is_within(size, offset, CIR_PALETTE_SIZE)) {
        return false;
    }

    image->palette = bytes + offset;
    return true;
}

static bool read_entry(const CirWad *wad, const uint8_t *entry, CirIndexedImage *image)
{
    const uint32_t offset = word_at(entry);
    if (entry[ENTRY_AT_COMPRESSION] != 0 || offset > wad->file.size) {
        return false;
    }

    // Some tools give the wrong size for an entry, so only the file's end bounds it.
    const uint8_t *bytes = (const uint8_t *)wad->file.bytes + offset;
    const size_t size = wad->file.size - offset;
    if (!read_first_level(bytes, size, NAME_SIZE, image)) {
        return false;
    }

    image->palette = wad->palette;
    return entry[ENTRY_AT_TYPE] != TYPE_HALF_LIFE_TEXTURE || read_own_palette(bytes, size, image);
}

static bool is_texture(const uint8_t *entry)
{
    const uint8_t type = entry[ENTRY_AT_TYPE];
    return type == TYPE_QUAKE_TEXTURE || type == TYPE_HALF_LIFE_TEXTURE;
}

CirPath cir_wad_texture_name(const CirWad *wad, uint32_t index)
{
    const uint8_t *entry = wad->directory + (size_t)index * ENTRY_SIZE;
    CirPath name = {""};
    memcpy(name.text, entry + ENTRY_AT_NAME, is_texture(entry) ? NAME_SIZE : 0);
    return name;
}

bool cir_wad_find(const CirWad *wad, const char *name, CirIndexedImage *image, CirError *error)
{
    *image = (CirIndexedImage){0};
    for (uint32_t i = 0; i < wad->count; i++) {
        const uint8_t *entry = wad->directory + (size_t)i * ENTRY_SIZE;
        char entry_name[NAME_SIZE + 1] = {0};
        memcpy(entry_name, entry + ENTRY_AT_NAME, NAME_SIZE);

        if (is_texture(entry) && cir_words_match(entry_name, name)) {
            return read_entry(wad, entry, image) ||
                   cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(wad->file.path),
                            "the texture \"%s\" at byte %u is damaged or cut off; copy or build "
                            "the WAD file again",
                            name, word_at(entry));
        }
    }
    return true;
}

bool cir_wal_read(CirSource file, CirIndexedImage *image, CirWalFlags *flags, CirError *error)
{
    const uint8_t *bytes = (const uint8_t *)file.bytes;
    if (file.size < WAL_HEADER_SIZE || !read_first_level(bytes, file.size, WAL_AT_WIDTH, image)) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(file.path),
                        "this is not a texture of Quake 2, or it is damaged or cut off; copy it "
                        "again");
    }

    const uint8_t *words = bytes + WAL_AT_FLAGS;
    *flags = (CirWalFlags){word_at(words), word_at(words + 4), word_at(words + 8)};
    return true;
}
