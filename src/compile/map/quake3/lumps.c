#include "compile/map/quake3/lumps.h"

#include <string.h>

#include "compile/texture/image.h"

#define WHAT_IS_READ "Quake 3's IBSP 46 and Source's VBSP 19 to 21 can be read"

enum {
    VERSION = 46,
    LUMP_COUNT = 17,
    HEADER_SIZE = 8 + 8 * LUMP_COUNT,
};

_Static_assert(sizeof(CirIbspVertex) == 44 && sizeof(CirIbspFace) == 104, "as in the file");

typedef struct Reader {
    CirArena *arena;
    CirSource source;
    CirError *error;
    bool has_failed;
} Reader;

static uint32_t number_at(CirSource source, size_t offset)
{
    return cir_little_endian((const uint8_t *)source.bytes + offset, 4);
}

// NULL if it is no kind that is known.
static const char *other_kind(CirSource source)
{
    static const struct {
        char start[9];
        uint32_t size;
        const char *name;
    } kinds[] = {
        {"\x1D\0\0\0", 4, "a Quake map (BSP version 29)"},
        {"\x1E\0\0\0", 4, "a Half-Life map (BSP version 30)"},
        {"BSP2", 4, "a Quake map in the format BSP2"},
        {"2PSB", 4, "a Quake map in the format 2PSB"},
        {"QBSP", 4, "a Quake 2 map in the format QBSP"},
        {"RBSP", 4, "a Raven Software map (RBSP)"},
        {"FBSP", 4, "a Qfusion map (FBSP)"},
        {"rBSP", 4, "a Respawn map (rBSP)"},
        {"PSBV", 4, "a Source map for a console (PSBV)"},
        {"IBSP\x26\0\0\0", 8, "a Quake 2 map (IBSP version 38)"},
        {"IBSP\x2F\0\0\0", 8, "a Wolfenstein or Quake Live map (IBSP version 47)"},
    };

    for (uint32_t i = 0; i < CIR_COUNT(kinds); i++) {
        if (source.size >= kinds[i].size &&
            memcmp(source.bytes, kinds[i].start, kinds[i].size) == 0) {
            return kinds[i].name;
        }
    }
    return NULL;
}

static bool check_header(CirSource source, CirError *error)
{
    const CirPosition position = CIR_IN_FILE(source.path);
    const char *kind = other_kind(source);
    if (kind != NULL) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, position,
                        "this is %s, and only " WHAT_IS_READ "; use its .map file instead", kind);
    }
    if (memcmp(source.bytes, "IBSP", CIR_MIN(source.size, 4)) != 0) {
        return cir_fail(error, CIR_ERROR_FORMAT, position,
                        "this is corrupt, or is not a compiled map: " WHAT_IS_READ);
    }
    if (source.size >= 8 && number_at(source, 4) != VERSION) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, position,
                        "this is IBSP version %u, and only " WHAT_IS_READ, number_at(source, 4));
    }
    if (source.size < HEADER_SIZE) {
        return cir_fail(error, CIR_ERROR_FORMAT, position,
                        "the file is cut off in its header, at byte %zu; copy it again",
                        source.size);
    }
    return true;
}

// A lump may start at any byte, so it is copied to where its items are aligned.
static void *read_lump(Reader *reader, uint32_t index, const char *name, size_t item_size,
                       uint32_t *count)
{
    const CirPosition position = CIR_IN_FILE(reader->source.path);
    const size_t size = number_at(reader->source, 12 + 8 * index);
    const size_t offset = size == 0 ? 0 : number_at(reader->source, 8 + 8 * index);
    void *items = NULL;

    if (reader->has_failed) {
        return NULL;
    }
    if (offset > INT32_MAX || size > INT32_MAX || size % item_size != 0) {
        cir_error_set(reader->error, CIR_ERROR_FORMAT, position,
                      "the file is corrupt: its %s cannot be the %zu bytes from byte %zu", name,
                      size, offset);
    } else if (offset + size > reader->source.size) {
        cir_error_set(reader->error, CIR_ERROR_FORMAT, position,
                      "the file is cut off at byte %zu, and its %s end at byte %zu; copy it again",
                      reader->source.size, name, offset + size);
    } else {
        items = cir_arena_copy(reader->arena, reader->source.bytes + offset, size);
        *count = (uint32_t)(size / item_size);
        if (items == NULL) {
            (void)cir_fail_memory(reader->error);
        }
    }

    reader->has_failed = items == NULL;
    return items;
}

#define READ_LUMP(reader, index, name, lump)                                                       \
    ((lump).items = read_lump(reader, index, name, sizeof *(lump).items, &(lump).count))

bool cir_ibsp_read(CirArena *arena, CirSource source, CirIbsp *bsp, CirError *error)
{
    *bsp = (CirIbsp){0};
    if (!check_header(source, error)) {
        return false;
    }

    // Lumps 6 and 12, the leaves' brushes and the fogs, are not needed.
    Reader reader = {arena, source, error};
    READ_LUMP(&reader, 0, "entities", bsp->entities);
    READ_LUMP(&reader, 1, "textures", bsp->textures);
    READ_LUMP(&reader, 2, "planes", bsp->planes);
    READ_LUMP(&reader, 3, "nodes", bsp->nodes);
    READ_LUMP(&reader, 4, "leaves", bsp->leaves);
    READ_LUMP(&reader, 5, "leaves' faces", bsp->marks);
    READ_LUMP(&reader, 7, "models", bsp->models);
    READ_LUMP(&reader, 8, "brushes", bsp->brushes);
    READ_LUMP(&reader, 9, "brushes' sides", bsp->sides);
    READ_LUMP(&reader, 10, "vertices", bsp->vertices);
    READ_LUMP(&reader, 11, "indices", bsp->indices);
    READ_LUMP(&reader, 13, "faces", bsp->faces);
    READ_LUMP(&reader, 14, "lightmaps", bsp->lightmaps);
    READ_LUMP(&reader, 15, "light probes", bsp->probes);
    READ_LUMP(&reader, 16, "visible sets", bsp->visibility);
    return !reader.has_failed;
}
