#include "compile/map/vbsp/lumps.h"

#include <assert.h>
#include <stddef.h>
#include <string.h>

#include "compile/map/vbsp/unpack.h"
#include "compile/texture/image.h"

static_assert(sizeof(CirVbspPlane) == 20 && sizeof(CirVbspTexture) == 32 &&
                  sizeof(CirVbspMapping) == 72 && sizeof(CirVbspNode) == 32 &&
                  sizeof(CirVbspLeaf) == 32 && sizeof(CirVbspFace) == 56 &&
                  sizeof(CirVbspPrimitive) == 10 && sizeof(CirVbspModel) == 48 &&
                  sizeof(CirVbspDisplacement) == 176 && sizeof(CirVbspSample) == 28,
              "records are read as they are written");

enum {
    LUMP_COUNT = 64,
    ENTRY_SIZE = 16,
    AT_ENTRIES = 8,
    HEADER_SIZE = AT_ENTRIES + LUMP_COUNT * ENTRY_SIZE + 4,
    AT_LZMA_PROPERTIES = 12, // After "LZMA", and the sizes unpacked and packed.

    LUMP_LEAVES = 10,
    LUMP_HDR_LIGHT = 53,

    // An older leaf holds its one sample, before its padding.
    OLD_LEAF_SIZE = 56,
    OLD_LEAF_AT_SAMPLE = 30,
    CUBE_SIZE = 24,
};

typedef struct Lump {
    uint8_t *items;
    uint32_t count;
} Lump;

typedef struct Entry {
    uint32_t offset;
    uint32_t size;
    uint32_t version;
    uint32_t unpacked_size; // 0: it is not packed.
} Entry;

typedef struct Reader {
    CirArena *arena;
    CirSource source;
    CirError *error;
    Entry entries[LUMP_COUNT];
} Reader;

typedef struct Table {
    const char *name;
    size_t at;
    size_t item_size;
    uint32_t lump;
    uint32_t hdr_lump; // 0: it has no twin.
} Table;

#define TABLE(field, name, ...)                                                                    \
    {                                                                                              \
        name, offsetof(CirVbsp, field), sizeof *((CirVbsp *)NULL)->field.items, __VA_ARGS__        \
    }

static const Table tables[] = {
    TABLE(entities, "entities", 0),
    TABLE(planes, "planes", 1),
    TABLE(textures, "textures", 2),
    TABLE(vertices, "vertices", 3),
    TABLE(visibility, "visibility", 4),
    TABLE(nodes, "nodes", 5),
    TABLE(mappings, "texture mappings", 6),
    TABLE(faces, "faces", 7, 58),
    TABLE(light, "light", 8, LUMP_HDR_LIGHT),
    TABLE(edges, "edges", 12),
    TABLE(face_edges, "faces' edges", 13),
    TABLE(models, "models", 14),
    TABLE(leaf_faces, "leaves' faces", 16),
    TABLE(leaf_brushes, "leaves' brushes", 17),
    TABLE(brushes, "brushes", 18),
    TABLE(sides, "brushes' sides", 19),
    TABLE(areas, "areas", 20),
    TABLE(area_portals, "area portals", 21),
    TABLE(displacements, "displacements", 26),
    TABLE(offsets, "displacements' vertices", 33),
    TABLE(primitives, "primitives", 37),
    TABLE(primitive_indices, "primitives' indices", 39),
    TABLE(zip, "embedded files", 40),
    TABLE(portal_corners, "area portals' corners", 41),
    TABLE(names, "textures' names", 43),
    TABLE(name_offsets, "offsets of textures' names", 44),
    TABLE(leaf_samples, "leaves' light samples", 52, 51),
};

static const Table samples_table = TABLE(samples, "light samples", 56, 55);

static uint32_t word_at(const Reader *reader, size_t offset)
{
    return cir_little_endian((const uint8_t *)reader->source.bytes + offset, 4);
}

static bool fail_cut_off(const Reader *reader, const char *where)
{
    return cir_fail(reader->error, CIR_ERROR_FORMAT, CIR_IN_FILE(reader->source.path),
                    "the file is cut off: it ends after %zu bytes, before the end of its %s; copy "
                    "or compile it again",
                    reader->source.size, where);
}

static bool read_version(const Reader *reader, uint32_t *version)
{
    const CirPosition file = CIR_IN_FILE(reader->source.path);
    if (memcmp(reader->source.bytes, "PSBV", 4) == 0) {
        return cir_fail(reader->error, CIR_ERROR_UNSUPPORTED, file,
                        "this is a Source map for a console, with its bytes in the other order; "
                        "use the one for the PC");
    }
    if (reader->source.size < AT_ENTRIES) {
        return fail_cut_off(reader, "header");
    }

    *version = word_at(reader, 4);
    return (*version >= 19 && *version <= 21) ||
           cir_fail(reader->error, CIR_ERROR_UNSUPPORTED, file,
                    "this is a Source map of VBSP version %u, and only versions 19 to 21 can be "
                    "read; compile it for a game that uses one of those",
                    *version);
}

// Left 4 Dead 2 puts each lump's version first, where no offset could be so small.
static bool has_versions_first(const Reader *reader)
{
    for (size_t i = 0; i < LUMP_COUNT; i++) {
        if (word_at(reader, AT_ENTRIES + i * ENTRY_SIZE) >= HEADER_SIZE) {
            return false;
        }
    }
    return true;
}

static bool read_entries(Reader *reader)
{
    if (reader->source.size < HEADER_SIZE) {
        return fail_cut_off(reader, "header");
    }

    const size_t shift = has_versions_first(reader) ? 4 : 0;
    for (size_t i = 0; i < LUMP_COUNT; i++) {
        const size_t at = AT_ENTRIES + i * ENTRY_SIZE;
        Entry *entry = &reader->entries[i];
        *entry = (Entry){word_at(reader, at + shift), word_at(reader, at + shift + 4),
                         word_at(reader, shift != 0 ? at : at + 8), word_at(reader, at + 12)};
        if (entry->size > 0 && (uint64_t)entry->offset + entry->size > reader->source.size) {
            return fail_cut_off(reader, "lumps");
        }
    }
    return true;
}

static bool read_bytes(const Reader *reader, const Entry *entry, const char *name, Lump *bytes)
{
    const uint8_t *stored = (const uint8_t *)reader->source.bytes;
    stored += entry->size > 0 ? entry->offset : 0;
    const bool is_packed = entry->unpacked_size != 0 && entry->size > AT_LZMA_PROPERTIES &&
                           memcmp(stored, "LZMA", 4) == 0;
    if (!is_packed) {
        *bytes = (Lump){cir_arena_copy(reader->arena, stored, entry->size), entry->size};
        return bytes->items != NULL || cir_fail_memory(reader->error);
    }

    bytes->count = cir_little_endian(stored + 4, 4);
    bytes->items = cir_lzma_unpack(reader->arena, stored + AT_LZMA_PROPERTIES,
                                   entry->size - AT_LZMA_PROPERTIES, bytes->count);
    return bytes->items != NULL ||
           cir_fail(reader->error, CIR_ERROR_FORMAT, CIR_IN_FILE(reader->source.path),
                    "the map is corrupt: its %s, at byte %u, cannot be unpacked; copy it again",
                    name, entry->offset);
}

static bool read_lump(const Reader *reader, uint32_t index, const char *name, size_t item_size,
                      Lump *lump)
{
    const Entry *entry = &reader->entries[index];
    if (!read_bytes(reader, entry, name, lump)) {
        return false;
    }
    if (lump->count % item_size != 0) {
        return cir_fail(reader->error, CIR_ERROR_FORMAT, CIR_IN_FILE(reader->source.path),
                        "the map is corrupt, or for a game with a format of its own: its %s, at "
                        "byte %u, take %u bytes, which is no multiple of %zu",
                        name, entry->offset, lump->count, item_size);
    }

    lump->count /= (uint32_t)item_size;
    return true;
}

static uint32_t choose_lump(const Reader *reader, const Table *table)
{
    const bool is_hdr = reader->entries[LUMP_HDR_LIGHT].size > 0 && table->hdr_lump != 0 &&
                        reader->entries[table->hdr_lump].size > 0;
    return is_hdr ? table->hdr_lump : table->lump;
}

static bool read_table(const Reader *reader, const Table *table, CirVbsp *bsp)
{
    Lump lump;
    if (!read_lump(reader, choose_lump(reader, table), table->name, table->item_size, &lump)) {
        return false;
    }

    memcpy((char *)bsp + table->at, &lump, sizeof lump);
    return true;
}

// Older maps have one sample for each leaf, which stands for its middle.
static bool spread_cubes(const Reader *reader, const uint8_t *cubes, size_t stride, CirVbsp *bsp)
{
    const uint32_t count = bsp->leaves.count;
    bsp->samples.items = CIR_ARENA_NEW(reader->arena, CirVbspSample, count);
    bsp->leaf_samples.items = CIR_ARENA_NEW(reader->arena, CirVbspLeafSamples, count);
    if (bsp->samples.items == NULL || bsp->leaf_samples.items == NULL) {
        return cir_fail_memory(reader->error);
    }

    bsp->samples.count = count;
    bsp->leaf_samples.count = count;
    for (uint32_t i = 0; i < count; i++) {
        bsp->samples.items[i] = (CirVbspSample){.place = {128, 128, 128}};
        memcpy(bsp->samples.items[i].sides, cubes + i * stride, CUBE_SIZE);
        bsp->leaf_samples.items[i] = (CirVbspLeafSamples){1, (uint16_t)i};
    }
    return true;
}

static bool read_samples(const Reader *reader, CirVbsp *bsp)
{
    if (bsp->leaf_samples.count > 0) {
        return read_table(reader, &samples_table, bsp);
    }

    Lump cubes;
    if (!read_lump(reader, choose_lump(reader, &samples_table), samples_table.name, 1, &cubes)) {
        return false;
    }
    return cubes.count != (uint64_t)bsp->leaves.count * CUBE_SIZE ||
           spread_cubes(reader, cubes.items, CUBE_SIZE, bsp);
}

static bool read_leaves(const Reader *reader, CirVbsp *bsp)
{
    const bool is_old = reader->entries[LUMP_LEAVES].version == 0;
    const size_t size = is_old ? OLD_LEAF_SIZE : sizeof(CirVbspLeaf);
    Lump lump;
    if (!read_lump(reader, LUMP_LEAVES, "leaves", size, &lump)) {
        return false;
    }

    bsp->leaves.items = CIR_ARENA_NEW(reader->arena, CirVbspLeaf, lump.count);
    if (bsp->leaves.items == NULL) {
        return cir_fail_memory(reader->error);
    }

    bsp->leaves.count = lump.count;
    for (uint32_t i = 0; i < lump.count; i++) {
        memcpy(&bsp->leaves.items[i], lump.items + i * size, sizeof(CirVbspLeaf));
    }
    return is_old && lump.count > 0
               ? spread_cubes(reader, lump.items + OLD_LEAF_AT_SAMPLE, size, bsp)
               : read_samples(reader, bsp);
}

bool cir_vbsp_read(CirArena *arena, CirSource source, CirVbsp *bsp, CirError *error)
{
    Reader reader = {arena, source, error};
    bool is_read = read_version(&reader, &bsp->version) && read_entries(&reader);
    for (uint32_t i = 0; is_read && i < CIR_COUNT(tables); i++) {
        is_read = read_table(&reader, &tables[i], bsp);
    }
    return is_read && read_leaves(&reader, bsp);
}
